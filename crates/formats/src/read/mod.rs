//! Files to a corpus, in four steps: unpack, parse, choose a reading, and join.

mod choose;
mod common;
mod join;
mod parse;
mod unpack;

use common::{agreement, grid, lines, parsed, part, paths, study, value};
pub(crate) use common::{facts, words};
use crowdseg_core::names::natural_order;
use crowdseg_core::{Corpus, Progress};
pub use join::recordings::recordings_of;
pub use parse::decode::{ENCODINGS, is_encoding};
use parsed::ParsedFile;
pub use paths::{is_film, is_recording, path_of, stem};
pub use unpack::zips::without_recordings;

use crate::{Choices, Import, Note, Source};

/// Reads files and adds them to `base`. A bad file is left out whole and named; the rest are read.
///
/// ```
/// use crowdseg_formats::{Choices, Source, read};
///
/// let file = Source::new("call.csv", b"utterance,ann,bob\n1,0,1\n2,1,1\n3,1,1\n".to_vec());
/// let import = read(&[file], &Default::default(), &Choices::default(), &mut |_| {});
/// assert_eq!(import.summary(), "1 call, 2 annotators");
/// assert_eq!(import.corpus.conversations[0].annotations[1].marks, [0, 1]);
/// ```
pub fn read(sources: &[Source], base: &Corpus, choices: &Choices, progress: Progress) -> Import {
    let mut sorted: Vec<&Source> = sources.iter().rev().collect();
    sorted.sort_by(|left, right| natural_order(&left.name, &right.name));
    sorted.dedup_by_key(|source| &source.name);
    let mut notes = Vec::new();
    if sorted.len() < sources.len() {
        notes.push(Note::counted(sources.len() - sorted.len(), "file", "was replaced by a later one of the same name"));
    }
    let (mut parsed_files, tally) = unpack::files(&sorted, choices, &mut |share| progress(0.85 * share));
    let by_name = |left: &ParsedFile, right: &ParsedFile| natural_order(&left.report.name, &right.report.name);
    parsed_files.sort_by(by_name);
    choose::readings(&mut parsed_files, tally, base, choices);
    progress(0.95);
    let mut import = join::corpus(&mut parsed_files, base, choices, &mut notes);
    parsed_files.sort_by(by_name);
    for parsed in parsed_files {
        import.notes.extend(parsed.notes.into_iter().filter(|_| parsed.refusal.is_none()));
        import.refusals.extend(parsed.refusal);
        import.files.push(parsed.report);
    }
    import.notes.append(&mut notes);
    progress(1.0);
    import
}
