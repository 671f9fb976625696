//! A reading that was guessed must give a study: people who share a conversation, and marks.

use std::collections::{BTreeMap, BTreeSet};

use crowdseg_core::Corpus;

use crate::read::parsed::{ParsedFile, ask};
use crate::read::study::{Names, Study};
use crate::{Choice, Choices, FileChoices, Form, Refusal};

/// Asks about like files whose reading was guessed, if it leaves them sharing no conversation with anyone or unmarked.
pub(crate) fn ask_about(parsed_files: &mut [ParsedFile], base: &Corpus, choices: &Choices) {
    let mut crowds = BTreeMap::<String, BTreeSet<String>>::new();
    for one in &base.conversations {
        let stimulus = if one.stimulus.is_empty() { &one.name } else { &one.stimulus };
        crowds.entry(stimulus.clone()).or_default().extend(one.everyone().take(2).map(|it| it.annotator.clone()));
    }
    for part in parsed_files.iter().flat_map(|parsed| &parsed.parts) {
        crowds
            .entry(part.stimulus().into())
            .or_default()
            .extend(part.tracks.iter().take(2).map(|it| it.annotator.clone()));
    }
    let mut stacks = BTreeMap::<String, Vec<&mut ParsedFile>>::new();
    for parsed in parsed_files
        .iter_mut()
        .filter(|parsed| parsed.is_read() && parsed.is_guessed && parsed.tracks().next().is_some())
    {
        stacks.entry(parsed.report.first_alike.clone()).or_default().push(parsed);
    }
    let has_crowd = crowds.values().any(|crowd| crowd.len() > 1);
    let has_company = stacks.len() > 1 || !base.conversations.is_empty();
    for files in stacks.values_mut().filter(|files| !choices.is_piece_of_study && !files[0].choices.holds_systems) {
        let study = Study::of(files.iter().map(|file| (&**file, Names::default())));
        // Beside a study, labels on another conversation are just that, whereas bare numbers may be anything.
        let is_bare =
            files[0].report.form.is_some_and(|form| [Form::Marks, Form::Presses, Form::Segments].contains(&form));
        let is_shared = files.iter().flat_map(|file| &file.parts).any(|part| crowds[part.stimulus()].len() > 1);
        let (found, remedy) = if !is_shared && (is_bare || !has_crowd) {
            (
                "in this reading of the file, no two annotators worked on the same item (story, film, …)",
                "Add the other annotators' files, say which column is what, or leave this file out.",
            )
        } else if !study.has_marks() && !has_company && files.len() > 1 {
            ("in this reading of the file, nobody marks anything", "Say which columns hold the marks.")
        } else {
            continue;
        };
        let form = files[0].report.form;
        let as_read = study.offer(
            form.map_or("", |form| form.label()).to_owned() + ".",
            FileChoices { form, ..FileChoices::default() },
        );
        let mut offers = Vec::from_iter(files.iter().flat_map(|file| file.offers.clone()).take(3));
        if files[0].report.sentence.is_empty() && study.has_marks() {
            offers.insert(0, as_read);
        }
        ask(files, &Refusal::new(found, remedy).settled_by(Choice::Roles), offers);
    }
}
