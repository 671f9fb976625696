//! Zips, and the files in a folder that hold no data.

use std::io::{self, Cursor, Read, Seek};

use crowdseg_core::Progress;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{File, FileReader};
use crate::read::parse::decode;
use crate::read::paths::{has_extension, is_recording};
use crate::read::words;
use crate::{Choice, Refusal, limits};

/// Where the zip of all results keeps the annotators' labels.
const OWN_LABELS: &str = "tables/labels.csv";

/// What the rest of that zip, or of the workbook of all results, is called.
pub(super) const RESULTS: &str = "piece of crowdseg's own results";

pub(super) type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// What a file is, if its name shows that it is not data.
pub(super) fn without_data(name: &str) -> Option<&'static str> {
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name).to_ascii_lowercase();
    let stem = file.split('.').next().unwrap_or_default();
    if name.split(['/', '\\']).any(|folder| words::among(folder, "__MACOSX .git .ipynb_checkpoints"))
        || file.starts_with(['.', '~'])
        || words::among(&file, "thumbs.db desktop.ini")
        || has_extension(name, "pfsx pfs")
    {
        Some("system file")
    } else if file.ends_with('~')
        || has_extension(name, "bak")
        || file.rsplit_once(".eaf.").is_some_and(|(_, end)| end.parse::<u16>().is_ok())
    {
        Some("backup file")
    } else if is_recording(name) {
        Some("recording")
    } else {
        (words::among(stem, "readme license licence copying") && !has_extension(name, "csv tsv eaf textgrid json"))
            .then_some("read-me file")
    }
}

pub(super) fn damaged(error: impl std::fmt::Display) -> Refusal {
    let found = format!(
        "this zip or workbook is damaged, locked or of an unusual kind ({})",
        crate::report::excerpt(&error.to_string(), 100)
    );
    Refusal::new(found, "Save or pack it again, with no password.")
}

impl FileReader<'_> {
    /// Reads a workbook, or each member of a zip. An error refuses the whole archive.
    pub(super) fn archive(&mut self, file: File, bytes: &[u8], progress: Progress) -> Result<(), Refusal> {
        limits::check(file.depth, 3, "zips within zips")?;
        if bytes.len() > limits::BYTES && file.depth > 0 {
            return Err(limits::too_many_bytes());
        }
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        limits::check(self.parsed_files.len() + archive.len(), limits::FILES, "files")?;
        let has = |name: &str| archive.index_for_name(name).is_some();
        if has("[Content_Types].xml") || (has("mimetype") && has("content.xml")) {
            return self.workbook(file, bytes, archive);
        }
        let is_results = ["methods.txt", "settings.json", OWN_LABELS].into_iter().all(has);
        let mut members = Vec::new();
        let mut declared = 0_u64;
        let encoding = self.choices.for_file(file.name).encoding;
        for index in 0..archive.len() {
            let member = archive.by_index_raw(index).map_err(damaged)?;
            let name = member_name(member.name_raw(), &member.name().map_err(damaged)?, encoding.as_deref())?;
            let is_result = is_results && name != OWN_LABELS;
            let name = format!("{}/{}", file.name, name.replace('\\', "/"));
            if is_result {
                self.skip(File { name: &name, ..file }, RESULTS);
            } else if !name.ends_with('/') && !self.passes_over(File { name: &name, ..file }) {
                declared = declared.saturating_add(member.size());
                members.push((index, name));
            }
        }
        if archive.is_empty() {
            return Err(Refusal::empty_file());
        } else if declared > self.bytes_left as u64 {
            return Err(limits::too_many_bytes());
        }
        for (done, (index, name)) in members.iter().enumerate() {
            let inner = File { name, depth: file.depth + 1, ..file };
            match member(&mut archive, *index) {
                Ok(bytes) => {
                    // A zip within is held while its own members are unpacked.
                    self.take_bytes(if bytes.starts_with(b"PK") { bytes.len() } else { 0 })?;
                    self.file(inner, &bytes, &mut |share| progress((done as f64 + share) / members.len() as f64));
                }
                Err(refusal) => self.parsed(inner, |_| Err(refusal)),
            }
        }
        Ok(())
    }
}

/// A name that is not UTF-8 is in the code page of the machine that packed it, which the zip does not state.
/// `standard` is the zip library's reading of `raw`: UTF-8, or else the format's own code page.
fn member_name(raw: &[u8], standard: &str, chosen: Option<&str>) -> Result<String, Refusal> {
    if let Ok(name) = std::str::from_utf8(raw) {
        return Ok(name.into());
    }
    if let Some(label) = chosen {
        if decode::is_zip_code_page(label) {
            return Ok(standard.into());
        }
        let encoding = decode::named(label)?;
        if encoding.is_ascii_compatible()
            && let Some(name) = encoding.decode_without_bom_handling_and_without_replacement(raw)
        {
            return Ok(name.into_owned());
        }
    }
    let found = format!("the names of the files in it are not in the encoding {}", chosen.unwrap_or("UTF-8"));
    let remedy =
        "Choose their encoding, such as IBM437 for Western letters or Shift_JIS for Japanese, or unpack the zip.";
    Err(Refusal::new(found, remedy).settled_by(Choice::Encoding))
}

/// A zip with the recordings in it emptied, so that they take no memory. `None` for anything else, or if it is still too large.
pub fn without_recordings(zip: impl Read + Seek) -> Option<Vec<u8>> {
    let mut archive = ZipArchive::new(zip).ok().filter(|archive| archive.len() <= limits::FILES)?;
    let mut slim = ZipWriter::new(Cursor::new(Vec::new()));
    let mut size = 0;
    for index in 0..archive.len() {
        let member = archive.by_index_raw(index).ok()?;
        let name = member.name().ok()?.into_owned();
        if is_recording(&name) {
            slim.start_file(name, SimpleFileOptions::default()).ok()?;
            continue;
        }
        size = member.compressed_size().checked_add(size).filter(|&size| size <= limits::BYTES as u64)?;
        slim.raw_copy_file(member).ok()?;
    }
    Some(slim.finish().ok()?.into_inner())
}

/// A member's bytes, whose declared size is within the limit.
pub(super) fn member(archive: &mut Archive, index: usize) -> Result<Vec<u8>, Refusal> {
    let mut bytes = Vec::new();
    limits::reserve(&mut bytes, archive.by_index_raw(index).map_err(damaged)?.size() as usize)?;
    copy_member(archive, index, &mut bytes)?;
    Ok(bytes)
}

/// Unpacks no more than a member declares, and refuses one that holds more.
pub(super) fn copy_member(archive: &mut Archive, index: usize, out: &mut impl io::Write) -> Result<(), Refusal> {
    let mut member = archive.by_index(index).map_err(damaged)?;
    let declared = member.size();
    io::copy(&mut member.by_ref().take(declared), out).map_err(damaged)?;
    // Reading on to the end is also what checks the checksum.
    match member.read(&mut [0]).map_err(damaged)? {
        0 => Ok(()),
        _ => Err(damaged("a file is larger than it claims")),
    }
}
