//! Zips, and the files in a folder that hold no data.

use std::io::{self, Cursor, Read};

use crowdseg_core::Progress;
use zip::ZipArchive;

use super::{File, Reader, has_extension, is_recording, words};
use crate::{Refusal, limits};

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
    } else if is_recording(name) {
        Some("recording")
    } else {
        (words::among(stem, "readme license licence copying") && !has_extension(name, "csv tsv eaf textgrid json"))
            .then_some("read-me file")
    }
}

pub(super) fn damaged(error: impl std::fmt::Display) -> Refusal {
    let found =
        format!("a damaged, locked or unusual zip or workbook ({})", crate::report::excerpt(&error.to_string(), 100));
    Refusal::new(found, "Save or pack it again, with no password.")
}

impl Reader<'_> {
    /// Reads a workbook, or each member of a zip. An error refuses the whole archive.
    pub(super) fn archive(&mut self, file: File, bytes: &[u8], progress: Progress) -> Result<(), Refusal> {
        limits::check(file.depth, 3, "zips within zips")?;
        if bytes.len() > limits::BYTES && file.depth > 0 {
            return Err(limits::too_many_bytes());
        }
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        limits::check(self.documents.len() + archive.len(), limits::FILES, "files")?;
        let has = |name: &str| archive.index_for_name(name).is_some();
        if has("[Content_Types].xml") || (has("mimetype") && has("content.xml")) {
            return self.workbook(file, bytes, archive);
        }
        let (mut members, mut declared) = (Vec::new(), 0_u64);
        for index in 0..archive.len() {
            let member = archive.by_index_raw(index).map_err(damaged)?;
            let name = format!("{}/{}", file.name, member.name().map_err(damaged)?.replace('\\', "/"));
            if !member.is_dir() && !self.passes_over(File { name: &name, ..file }) {
                declared = declared.saturating_add(member.size());
                members.push((index, name));
            }
        }
        if archive.is_empty() {
            return Err(super::empty());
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
                Err(refusal) => self.document(inner, |_| Err(refusal)),
            }
        }
        Ok(())
    }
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
