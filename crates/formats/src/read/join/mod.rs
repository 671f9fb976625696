//! The last step: the parts of all files to one corpus.

mod answers;
mod assemble;
mod cast;
mod checks;
mod conditions;
mod finish;
mod matching;
mod non_studies;
mod nouns;
mod prepare;
pub(crate) mod recordings;
mod resolve;
mod strays;
mod timing;
mod types;
mod utterances;
mod wording;

use crowdseg_core::Corpus;

use crate::read::parsed::ParsedFile;
use crate::{Choices, Import, Note};

/// The corpus, in an import that has no reports yet.
pub(crate) fn corpus(
    parsed_files: &mut [ParsedFile],
    base: &Corpus,
    choices: &Choices,
    notes: &mut Vec<Note>,
) -> Import {
    matching::match_names(parsed_files, base, choices);
    non_studies::ask_about(parsed_files, base, choices);
    parsed_files.sort_by_key(|parsed| choices.giving_way.contains(&parsed.report.source));
    let answers = answers::settle(parsed_files, base, choices, notes);
    let mut import = assemble::corpus(parsed_files, &answers.base, choices, notes);
    import.corpus.collection = answers.collection(parsed_files).into();
    import.corpus.nouns = nouns::nouns(&import.corpus, parsed_files, base);
    import
}
