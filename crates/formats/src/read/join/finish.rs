//! The last step: the joined conversations, the base's others and what is known of the annotators become a corpus.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crowdseg_core::names::natural_order;
use crowdseg_core::{Conversation, Corpus, count_distinct};

use super::checks::stray_utterance;
use crate::read::parsed::ParsedFile;
use crate::read::words;
use crate::report::{listed, quoted};
use crate::{Choices, Import, Note, Role};

pub(crate) fn finish(
    mut conversations: Vec<Conversation>,
    base: &Corpus,
    choices: &Choices,
    notes: &mut Vec<Note>,
) -> Import {
    let mut unlabelled = Vec::new();
    let is_labelled = |conversation: &Conversation| conversation.everyone().next().is_some();
    notes.extend(conversations.iter().filter_map(stray_utterance).take(20));
    if let [only] = &conversations[..]
        && only.timeline.is_none()
        && only.annotations.len() > 3
        && only.annotations.iter().all(|one| one.marks.first() == Some(&0))
        && choices.all.mark_at.is_none()
    {
        let text = "everyone ends a segment after the very first unit. If your marks show where segments start, \
            choose 'A mark starts a segment'";
        notes.push(Note::new(text).caution());
    }
    if conversations.iter().any(is_labelled) {
        let is_kept =
            |conversation: &Conversation| is_labelled(conversation) || base.position(&conversation.name).is_some();
        unlabelled.extend(conversations.extract_if(.., |conversation| !is_kept(conversation)).map(Arc::new));
        let idle = Vec::from_iter(unlabelled.iter().map(|conversation| &conversation.name));
        notes.extend((!idle.is_empty()).then(|| {
            Note::new(format!(
                "there is a transcript but no labels for {}, which crowdseg therefore left out",
                listed("item", &idle)
            ))
        }));
    }
    let mut corpus = Corpus::new(conversations);
    let guessed: Vec<&str> = corpus
        .references()
        .into_iter()
        .filter(|&name| words::is_reference(name) && !choices.references.contains_key(name))
        .collect();
    notes.extend(
        guessed.iter().map(|name| Note::new(format!("{} was read as a reference, which does not vote", quoted(name)))),
    );
    let untouched: Vec<Arc<Conversation>> =
        base.conversations.iter().filter(|old| corpus.position(&old.name).is_none()).cloned().collect();
    corpus.conversations.extend(untouched);
    corpus.conversations.sort_by(|left, right| natural_order(&left.name, &right.name));
    Import { corpus, unlabelled, ..Import::default() }
}

/// What the base and the files say of those who are in the corpus.
pub(crate) fn attributes(
    corpus: &Corpus,
    parsed_files: &[ParsedFile],
    base: &Corpus,
    notes: &mut Vec<Note>,
) -> Arc<BTreeMap<String, BTreeMap<String, String>>> {
    let mut attributes = base.attributes.clone();
    let telling: Vec<&ParsedFile> =
        parsed_files.iter().filter(|parsed| parsed.is_read() && !parsed.attributes.is_empty()).collect();
    let names: BTreeSet<&str> = if telling.is_empty() { BTreeSet::new() } else { corpus.names().into_iter().collect() };
    let personal = personal_attributes(&telling, base);
    if !personal.is_empty() {
        let columns = listed("column", &Vec::from_iter(&personal));
        notes.push(Note::new(format!(
            "{columns} cannot form groups, because every annotator has a different value there"
        )));
    }
    for parsed in telling {
        let (known, unknown): (Vec<_>, Vec<_>) =
            parsed.attributes.iter().partition(|(name, _)| names.contains(name.as_str()));
        for (name, own) in known {
            for (attribute, value) in own.iter().filter(|(attribute, _)| !personal.contains(attribute)) {
                Arc::make_mut(&mut attributes)
                    .entry(name.clone())
                    .or_default()
                    .insert(attribute.clone(), value.clone());
            }
        }
        if parsed.parts.is_empty() && !unknown.is_empty() && !names.is_empty() {
            let unknown: Vec<&String> = unknown.into_iter().map(|(name, _)| name).collect();
            notes.push(
                Note::new(format!(
                    "no file has labels from {}, so what this file says of them is not used",
                    listed("annotator", &unknown)
                ))
                .in_file(&parsed.report.name),
            );
        }
    }
    attributes
}

/// The attributes of which no two people share a value, such as an address, unless the user calls them groups.
fn personal_attributes<'a>(telling: &[&'a ParsedFile], base: &'a Corpus) -> BTreeSet<&'a String> {
    let mut values = BTreeMap::<&String, BTreeMap<&String, &String>>::new();
    for (name, own) in telling.iter().flat_map(|parsed| &parsed.attributes) {
        own.iter().for_each(|(attribute, value)| _ = values.entry(attribute).or_default().insert(name, value));
    }
    let saved = BTreeSet::from_iter(base.attributes.values().flat_map(BTreeMap::keys));
    values.retain(|attribute, by_person| {
        let is_chosen = telling.iter().any(|parsed| parsed.choices.role(attribute) == Some(Role::Group));
        let all_differ = by_person.len() > 1 && count_distinct(by_person.values()) == by_person.len();
        all_differ && !is_chosen && !saved.contains(attribute)
    });
    values.into_keys().collect()
}
