//! Which of the words on segments are types. A label track's or a tier's labels may be codes, or free descriptions.

use std::collections::{BTreeMap, BTreeSet};

use crowdseg_core::{Annotation, Conversation, count_distinct};

use super::wording::JOINT;
use crate::read::parsed::ParsedFile;
use crate::read::words;
use crate::{ColumnReport, Form, Note, Role};

const MOST_WORDS: usize = 3;
const MOST_LETTERS: usize = 40;

pub(super) fn settle(conversations: &mut [Conversation], parsed_files: &[ParsedFile], notes: &mut Vec<Note>) {
    let described = parsed_files.iter().filter(|parsed| parsed.is_read() && has_free_descriptions(parsed));
    let described = BTreeSet::from_iter(described.flat_map(|parsed| &parsed.parts).map(|part| &part.conversation));
    let open = conversations.iter_mut().filter(|conversation| !described.contains(&conversation.name));
    let mut labelled = Vec::from_iter(open.flat_map(Conversation::everyone_mut).filter(|one| !is_numbered(one)));
    if are_codes(&labelled) {
        labelled.retain(|one| one.types.is_empty() && !one.descriptions.is_empty());
        if !labelled.is_empty() {
            notes.push(Note::new(
                "the segments' labels were read as their types, because most are short and occur several times",
            ));
        }
        for annotation in labelled {
            annotation.types = labels(annotation).map(|(last, label)| (last, label.into())).collect();
        }
    }
    unify_spellings(conversations);
}

/// Whether people were asked for their own words, or a heading or the user says so.
fn has_free_descriptions(parsed: &ParsedFile) -> bool {
    let is_stated = |column: &ColumnReport| {
        let stated = parsed.choices.role(&column.name).or(words::hint(&column.name).map(|hint| hint.role));
        column.role == Role::Description && stated == Some(Role::Description)
    };
    matches!(parsed.report.form, Some(Form::Answer | Form::Mturk | Form::BrokenText))
        || parsed.report.columns.iter().any(is_stated)
}

/// Where a bin ends several segments, only the first of them has any bins.
fn labels(annotation: &Annotation) -> impl Iterator<Item = (u32, &str)> {
    annotation.descriptions.iter().map(|(&last, text)| (last, text.split(JOINT).next().unwrap_or(text)))
}

/// Whether the labels only count the segments, as `1`, `2` or `event 1`, `event 2` do.
fn is_numbered(annotation: &Annotation) -> bool {
    let all = Vec::from_iter(labels(annotation).map(|(_, label)| label));
    let stems = all.iter().map(|label| label.trim_end_matches(|last: char| last.is_ascii_digit()));
    count_distinct(stems) == 1
        && count_distinct(&all) == all.len()
        && all[0].ends_with(|last: char| last.is_ascii_digit())
}

/// Whether most segments have a short label that another has too, and there are several such.
fn are_codes(annotations: &[&mut Annotation]) -> bool {
    let mut uses = BTreeMap::<String, usize>::new();
    for (_, label) in annotations.iter().flat_map(|one| labels(one)) {
        *uses.entry(label.to_lowercase()).or_default() += 1;
    }
    let is_short =
        |label: &str| label.split_whitespace().count() <= MOST_WORDS && label.chars().count() <= MOST_LETTERS;
    let coded: usize = uses.iter().filter(|&(label, &uses)| uses > 1 && is_short(label)).map(|(_, uses)| uses).sum();
    uses.len() > 1 && 2 * coded > uses.values().sum()
}

/// One person's `Verse` is another's `verse`, unless somebody tells `A` from `a` within a conversation.
fn unify_spellings(conversations: &mut [Conversation]) {
    let mut spellings = BTreeMap::<String, BTreeMap<String, usize>>::new();
    for annotation in conversations.iter().flat_map(Conversation::everyone) {
        let own = BTreeSet::from_iter(annotation.types.values());
        if count_distinct(own.iter().map(|name| name.to_lowercase())) < own.len() {
            return;
        }
        for name in annotation.types.values() {
            *spellings.entry(name.to_lowercase()).or_default().entry(name.clone()).or_default() += 1;
        }
    }
    for name in conversations.iter_mut().flat_map(Conversation::everyone_mut).flat_map(|one| one.types.values_mut()) {
        if let Some((commonest, _)) = spellings[&name.to_lowercase()].iter().max_by_key(|&(_, uses)| uses) {
            name.clone_from(commonest);
        }
    }
}
