//! The first step: sources to files and sheets, each of which is handed to its parser.

mod ods;
mod workbook;
pub(crate) mod zips;

use std::collections::BTreeMap;
use std::sync::Arc;

use crowdseg_core::Progress;
use crowdseg_core::collection::Line;

use crate::read::parse::{answers, content, decode};
use crate::read::parsed::{ParsedFile, Tally};
use crate::{Choices, Outcome, Refusal, Source, limits};

/// Every file, member of a zip and sheet, and what they hold so far against the limits.
pub(crate) fn files(sources: &[&Source], choices: &Choices, progress: Progress) -> (Vec<ParsedFile>, Tally) {
    let total = sources.iter().map(|source| source.bytes.len() as f64).sum::<f64>().max(1.0);
    let mut reader = FileReader {
        choices,
        parsed_files: Vec::new(),
        tally: Tally::default(),
        bytes_left: limits::BYTES,
        answered_texts: BTreeMap::new(),
    };
    let mut done = 0.0;
    for source in sources {
        let size = source.bytes.len() as f64;
        let file = File { name: &source.name, source: &source.name, depth: 0 };
        reader.file(file, &source.bytes, &mut |share| progress((done + share * size) / total));
        done += size;
        progress(done / total);
    }
    (reader.parsed_files, reader.tally)
}

/// A source, or a member of a zip that lies `depth` zips deep in it.
#[derive(Clone, Copy)]
struct File<'a> {
    name: &'a str,
    source: &'a str,
    depth: usize,
}

/// Reads files in turn, within the limits that hold for all together.
struct FileReader<'a> {
    choices: &'a Choices,
    parsed_files: Vec<ParsedFile>,
    tally: Tally,
    bytes_left: usize,
    answered_texts: BTreeMap<String, Arc<[Line]>>,
}

impl FileReader<'_> {
    fn file(&mut self, file: File, bytes: &[u8], progress: Progress) {
        if self.passes_over(file) {
            return;
        }
        if !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"PK\x05\x06") {
            let taken = self.take_bytes(bytes.len());
            // An encoding that was chosen for a whole zip may be meant for its names, or for its other members.
            let has_own_encoding = self.choices.files.get(file.name).is_some_and(|own| own.encoding.is_some());
            let is_utf8_member = file.depth > 0 && !has_own_encoding && decode::is_utf8(bytes);
            return self.parsed(file, |parsed| {
                taken?;
                if is_utf8_member {
                    parsed.choices.encoding = None;
                }
                content(bytes, parsed, progress)
            });
        }
        let before = self.parsed_files.len();
        let tally = self.tally;
        let bytes_left = self.bytes_left;
        if let Err(refusal) = self.archive(file, bytes, progress) {
            self.parsed_files.truncate(before);
            self.tally = tally;
            self.bytes_left = bytes_left;
            self.parsed(file, |_| Err(refusal));
        }
    }

    /// Reports a file that its name alone rules out.
    fn passes_over(&mut self, file: File) -> bool {
        let is_left_out = self.choices.left_out.contains(file.name);
        let kind = zips::without_data(file.name);
        match kind {
            Some(kind) => self.skip(file, kind),
            None if is_left_out => self.parsed(file, |parsed| {
                parsed.report.outcome = Outcome::LeftOut;
                Ok(())
            }),
            None => {}
        }
        is_left_out || kind.is_some()
    }

    fn skip(&mut self, file: File, noun: &str) {
        self.parsed(file, |parsed| {
            parsed.skip(noun);
            Ok(())
        });
    }

    fn take_bytes(&mut self, count: usize) -> Result<(), Refusal> {
        self.bytes_left = self.bytes_left.checked_sub(count).ok_or_else(limits::too_many_bytes)?;
        Ok(())
    }

    fn parsed(&mut self, file: File, read: impl FnOnce(&mut ParsedFile) -> Result<(), Refusal>) {
        let mut parsed = ParsedFile::new(file.name, file.source, self.choices, self.tally);
        match read(&mut parsed).and_then(|()| answers::share_texts(&mut parsed, &mut self.answered_texts)) {
            Ok(()) => self.tally = parsed.tally,
            Err(refusal) => {
                parsed.refuse(refusal);
                parsed.parts = Vec::new();
            }
        }
        self.parsed_files.push(parsed);
    }
}
