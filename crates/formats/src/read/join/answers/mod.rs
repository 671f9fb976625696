//! Task files and answer files, held against each other.

mod identities;
mod receipts;
mod texts;

use std::borrow::Cow;

use crowdseg_core::Corpus;
use crowdseg_core::collection::Collection;

use crate::read::parsed::ParsedFile;
use crate::{Choices, Note};

/// What is settled about the answers before the files are joined.
pub(crate) struct Settled<'a> {
    /// The base, less the labels of answers that no longer count.
    pub base: Cow<'a, Corpus>,
    collection: Collection,
    /// The position of each receipt's file, unless it is the base's.
    files: Vec<Option<usize>>,
}

/// Refuses answers to other texts, and leaves in the files only the labels that count, under their people's names.
pub(crate) fn settle<'a>(
    parsed_files: &mut [ParsedFile],
    base: &'a Corpus,
    choices: &Choices,
    notes: &mut Vec<Note>,
) -> Settled<'a> {
    let collection = Collection { tasks: texts::tasks(parsed_files, base), receipts: Vec::new() };
    texts::compare(parsed_files, base, &collection, choices);
    let settled = receipts::settle(parsed_files, base, collection, choices, notes);
    texts::give_transcripts(parsed_files);
    texts::drop_spare_transcripts(parsed_files, base);
    settled
}

impl Settled<'_> {
    /// The tasks and the answers, less any whose file the joining has refused.
    pub(crate) fn collection(mut self, parsed_files: &[ParsedFile]) -> Collection {
        let mut files = self.files.into_iter();
        self.collection.receipts.retain(|_| files.next().flatten().is_none_or(|at| parsed_files[at].is_read()));
        self.collection
    }
}
