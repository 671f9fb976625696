//! The third step: a reading for each stack of like tables, and names for what only a file's path names.
//!
//! Each of the `forms` proposes plans from a `survey` of the columns, and `weigh` judges them by the study that they give.

mod attempt;
mod codes;
mod copies;
mod forms;
mod names;
mod offers;
mod plan;
mod rebroken;
mod stack;
mod survey;
mod table;
mod weigh;

use crowdseg_core::Corpus;

use crate::Choices;
use crate::read::parsed::{ParsedFile, Tally};

/// `tally` is what the files hold so far against the limits.
pub(crate) fn readings(parsed_files: &mut [ParsedFile], tally: Tally, base: &Corpus, choices: &Choices) {
    names::keep_one_level(parsed_files);
    stack::read_tables(parsed_files, tally);
    rebroken::adopt(parsed_files);
    copies::adopt_unmarked(parsed_files);
    names::name(parsed_files, base, choices);
}
