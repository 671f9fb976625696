//! Task files and answer files. Each is first read alone, and then held against the others.

mod identities;
mod parts;
mod receipts;
mod texts;

use std::borrow::Cow;

use crowdseg_core::Corpus;
use crowdseg_core::collection::Collection;

use super::parsed::ParsedFile;
use crate::collect::{self, Answer};
use crate::{Choices, Form, Note, Refusal};

/// Reads a text if it is a task's or an answer's.
pub(super) fn read(text: &str, parsed: &mut ParsedFile) -> Option<Result<(), Refusal>> {
    let form = if Answer::is_in(text) {
        Form::Answer
    } else if collect::is_task(text) {
        Form::Task
    } else if text.starts_with('<') && text.contains("<script id=\"crowdseg-task\"") {
        let remedy = "Ask the annotator to open it, press 'Save my answers', and send the file that this gives.";
        return Some(Err(Refusal::new("this is a task's page, which holds no answers", remedy)));
    } else {
        return None;
    };
    parsed.set_form(form);
    Some(match parsed.choices.form {
        Some(chosen) if chosen != form => Err(super::not_of_form(chosen)),
        _ if form == Form::Answer => Answer::open(text).and_then(|answer| parts::add_answer(answer, parsed)),
        _ => collect::open_task(text).and_then(|issued| parts::add_task(issued, parsed)),
    })
}

/// What is settled about the answers before the files are joined.
pub(super) struct Settled<'a> {
    /// The base, less the labels of answers that no longer count.
    pub base: Cow<'a, Corpus>,
    collection: Collection,
    /// The position of each receipt's file, unless it is the base's.
    files: Vec<Option<usize>>,
}

/// Refuses answers to other texts, and leaves in the files only the labels that count, under their people's names.
pub(super) fn settle<'a>(
    parsed_files: &mut [ParsedFile],
    base: &'a Corpus,
    choices: &Choices,
    notes: &mut Vec<Note>,
) -> Settled<'a> {
    let collection = Collection { tasks: texts::tasks(parsed_files, base), receipts: Vec::new() };
    texts::compare(parsed_files, base, &collection, choices);
    let settled = receipts::settle(parsed_files, base, collection, choices, notes);
    texts::drop_spare_transcripts(parsed_files, base);
    settled
}

impl Settled<'_> {
    /// The tasks and the answers, less any whose file the joining has refused.
    pub(super) fn collection(mut self, parsed_files: &[ParsedFile]) -> Collection {
        let mut files = self.files.into_iter();
        self.collection.receipts.retain(|_| files.next().flatten().is_none_or(|at| parsed_files[at].is_read()));
        self.collection
    }
}
