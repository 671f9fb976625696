//! Files that show no marks, and are named like those that do: people who marked nothing.

use std::collections::{BTreeMap, BTreeSet};

use crate::read::parsed::ParsedFile;
use crate::read::part::{Labels, Part, Timing, Track};
use crate::read::paths::{component, key};
use crate::read::words;
use crate::{Form, Note, Outcome, Refusal};

pub(crate) fn adopt_unmarked(parsed_files: &mut [ParsedFile]) {
    adopt_unbroken(parsed_files);
    adopt_empty(parsed_files);
}

/// A copy of a text in which an annotator put no separator.
fn adopt_unbroken(parsed_files: &mut [ParsedFile]) {
    let is = |parsed: &ParsedFile, form: Form| parsed.is_read() && parsed.report.form == Some(form);
    let text = |parsed: &ParsedFile| {
        String::from_iter(
            parsed.parts[0].transcript.iter().flat_map(|said| said.text.chars()).filter(|it| it.is_alphanumeric()),
        )
    };
    let shape = |name: &str| words::split(name).len();
    let separated = parsed_files.iter().filter(|parsed| is(parsed, Form::Separated));
    let shapes = BTreeMap::from_iter(separated.map(|parsed| (text(parsed), shape(&key(parsed.stem())))));
    for parsed in parsed_files.iter_mut().filter(|parsed| is(parsed, Form::Transcript) && !shapes.is_empty()) {
        let is_plain = parsed.choices.form.is_none()
            && parsed.report.columns.is_empty()
            && !words::split(parsed.stem()).iter().any(|word| words::is_content(word))
            && component(&parsed.path, 1) != Some(parsed.stem());
        if is_plain && shapes.get(&text(parsed)) == Some(&shape(parsed.stem())) {
            let length = parsed.parts[0].transcript.len() as u32;
            parsed.parts[0].tracks.push(Track::new("", Labels::complete(length, [])));
            parsed.set_form(Form::Separated);
            parsed
                .note(Note::new("the text has no separator, so it was read as the work of someone who marked nothing"));
        }
    }
}

/// An empty file among lists of times with no heading, as Audacity saves a track with no labels.
fn adopt_empty(parsed_files: &mut [ParsedFile]) {
    let pattern = |parsed: &ParsedFile| {
        (words::split(parsed.stem()).len(), parsed.report.name.rsplit('.').next().map(String::from))
    };
    let is_bare = |parsed: &&ParsedFile| {
        parsed.is_read()
            && parsed.parts.iter().any(Part::is_timed)
            && parsed.report.columns.iter().all(|it| it.name.starts_with("column "))
    };
    let patterns = BTreeSet::from_iter(parsed_files.iter().filter(is_bare).map(pattern));
    for parsed in parsed_files.iter_mut().filter(|parsed| !patterns.is_empty() && patterns.contains(&pattern(parsed))) {
        if parsed.refusal.take_if(|refusal| refusal.found == Refusal::empty_file().found).is_some() {
            parsed.report.outcome = Outcome::Read;
            parsed.set_form(Form::Presses);
            parsed.parts = vec![Part {
                tracks: vec![Track::new("", Labels::Times(Vec::new(), Timing::Presses))],
                ..Part::default()
            }];
            parsed.note(Note::counted(1, "empty file", "was read as the work of someone who marked nothing").caution());
        }
    }
}
