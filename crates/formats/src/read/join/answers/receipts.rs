//! Which answers count, and under which names. No outcome depends on the order of the files.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crowdseg_core::Corpus;
use crowdseg_core::collection::{Collection, Effort, Qualification, Receipt};
use crowdseg_core::names::natural_order;

use super::{Settled, identities};

use crate::collect::{Work, tag};
use crate::read::parsed::ParsedFile;
use crate::report::{excerpt, listed};
use crate::{Choices, Note};

/// A receipt, and the position of its file unless it is the base's.
struct Entry {
    receipt: Receipt,
    file: Option<usize>,
}

pub(crate) fn settle<'a>(
    parsed_files: &mut [ParsedFile],
    base: &'a Corpus,
    mut collection: Collection,
    choices: &Choices,
    notes: &mut Vec<Note>,
) -> Settled<'a> {
    let mut entries = latest(parsed_files, base, notes);
    name_people(&mut entries, base, notes);
    entries.sort_by(|a, b| natural_order(&a.receipt.annotator, &b.receipt.annotator));
    qualify(&mut entries, &collection, choices, notes);
    count_each_conversation_once(&mut entries, notes);
    for Entry { receipt, file } in &entries {
        let Some(parsed) = file.map(|at| &mut parsed_files[at]) else { continue };
        let counted = BTreeSet::from_iter(counted(receipt).map(|(conversation, _)| conversation));
        parsed.parts.retain(|part| counted.contains(part.conversation.as_str()));
        for track in parsed.parts.iter_mut().flat_map(|part| &mut part.tracks) {
            track.annotator = receipt.annotator.clone();
        }
        let is_begun = |effort: &&Effort| !effort.is_finished && effort.marks > 0;
        let (partly, wholly): (Vec<_>, Vec<_>) = receipt.efforts.iter().filter(is_begun).partition(|it| it.is_counted);
        parsed.count(partly.len(), "unfinished item", "was used only as far as the last tick");
        parsed.count(wholly.len(), "unfinished item", "was not used");
    }
    let base = without_outdated(base, &entries);
    let files = entries.iter().map(|entry| entry.file).collect();
    collection.receipts = entries.into_iter().map(|entry| entry.receipt).collect();
    Settled { base, collection, files }
}

fn receipt(parsed: &ParsedFile, person: String) -> Option<Receipt> {
    let answer = parsed.answer.as_ref().filter(|_| parsed.is_read())?;
    let labelled = BTreeSet::from_iter(parsed.parts.iter().map(|part| &part.conversation));
    let effort = |work: &Work| Effort {
        conversation: work.item.name.clone(),
        is_finished: work.finished,
        marks: work.marks.len(),
        seconds: work.seconds_spent,
        is_counted: labelled.contains(&work.item.name),
    };
    let qualifying = answer.work.iter().find(|work| work.item.qualifying);
    Some(Receipt {
        task_id: answer.task.id.clone(),
        task_title: answer.task.title.clone(),
        person,
        annotator: identities::name_in_corpus(&answer.annotator.name),
        saved: answer.saved.clone(),
        share: answer.share,
        efforts: answer.work.iter().filter(|work| !work.item.qualifying).map(effort).collect(),
        qualifying: qualifying.map(effort),
        qualifying_marks: qualifying.map(Work::places).unwrap_or_default(),
        is_waived: false,
    })
}

/// Each person's last answer to each task. The other files are skipped.
fn latest(parsed_files: &mut [ParsedFile], base: &Corpus, notes: &mut Vec<Note>) -> Vec<Entry> {
    let saved = base.collection.receipts.iter().map(|receipt| Entry { receipt: receipt.clone(), file: None });
    let people = identities::people(parsed_files, base, notes).into_iter();
    let read =
        people.filter_map(|(at, person)| Some(Entry { receipt: receipt(&parsed_files[at], person)?, file: Some(at) }));
    let mut all = Vec::from_iter(read.chain(saved));
    all.sort_by(|a, b| b.receipt.saved.cmp(&a.receipt.saved));
    let mut seen = BTreeMap::new();
    all.retain(|Entry { receipt, file }| {
        let Some(kept) = seen.get(&(receipt.task_id.clone(), receipt.person.clone())) else {
            seen.insert((receipt.task_id.clone(), receipt.person.clone()), receipt.saved.clone());
            return true;
        };
        let noun = if *kept == receipt.saved { "second copy of an answer" } else { "older version of an answer" };
        file.iter().for_each(|&at| parsed_files[at].skip(noun));
        false
    });
    all
}

/// A person has one name: the base's, else that of their last answer, with the start of their id if it is shared.
fn name_people(entries: &mut [Entry], base: &Corpus, notes: &mut Vec<Note>) {
    let named = |receipt: &Receipt| (receipt.person.clone(), receipt.annotator.clone());
    let mut names = BTreeMap::from_iter(base.collection.receipts.iter().map(named));
    // The entries come latest first, so the last answer's name is the one that stays.
    let mut newcomers = BTreeMap::new();
    newcomers.extend(entries.iter().rev().map(|entry| named(&entry.receipt)));
    newcomers.retain(|person, _| !names.contains_key(person));

    let mut bearers = BTreeMap::<String, usize>::new();
    names.values().chain(newcomers.values()).for_each(|name| *bearers.entry(name.clone()).or_default() += 1);
    // Namesakes in the base are there under their longer names.
    let shortened = names.iter().filter_map(|(person, name)| name.strip_suffix(&format!(" ({})", tag(person))));
    shortened.for_each(|name| *bearers.entry(name.into()).or_default() += 1);
    let mut taken = BTreeSet::from_iter(bearers.keys().cloned());
    let mut shared = BTreeSet::new();
    for (person, mut name) in newcomers {
        if bearers[&name] > 1 {
            shared.insert(name.clone());
            let longer = format!("{name} ({})", tag(&person));
            name = if taken.insert(longer.clone()) { longer } else { format!("{name} ({})", excerpt(&person, 40)) };
        }
        names.insert(person, name);
    }
    if !shared.is_empty() {
        let shared = listed("name", &Vec::from_iter(shared));
        notes.push(Note::new(format!("different people gave {shared}, and are told apart by the start of their ids")));
    }
    entries.iter_mut().for_each(|entry| entry.receipt.annotator = names[&entry.receipt.person].clone());
}

fn qualify(entries: &mut [Entry], collection: &Collection, choices: &Choices, notes: &mut Vec<Note>) {
    let mut barred = Vec::new();
    let mut unscored = 0;
    for Entry { receipt, .. } in entries {
        let qualification = collection.qualification(receipt);
        receipt.is_waived |= choices.references.get(&receipt.annotator) == Some(&false);
        unscored += usize::from(qualification == Qualification::Unscored);
        if qualification.bars() && !receipt.is_waived {
            receipt.efforts.iter_mut().for_each(|effort| effort.is_counted = false);
            barred.push(receipt.annotator.clone());
        }
    }
    if !barred.is_empty() {
        notes.push(
            Note::new(format!("{} did not qualify, so their answers were left out", listed("annotator", &barred)))
                .caution(),
        );
    }
    if unscored > 0 {
        let text =
            "was used without checking the qualifying item, because the task's file with the answer key is not here";
        notes.push(Note::counted(unscored, "answer", text).caution());
    }
}

/// Where someone did a conversation in two tasks, finished work comes first, and then the later.
fn count_each_conversation_once(entries: &mut [Entry], notes: &mut Vec<Note>) {
    let mut efforts = Vec::new();
    for Receipt { person, saved, efforts: own, .. } in entries.iter_mut().map(|entry| &mut entry.receipt) {
        efforts.extend(own.iter_mut().filter(|effort| effort.is_counted).map(|effort| (effort, &*person, &*saved)));
    }
    efforts.sort_by_key(|(effort, _, saved)| std::cmp::Reverse((effort.is_finished, *saved)));
    let mut seen = BTreeSet::new();
    let mut repeats = 0;
    for (effort, person, _) in efforts {
        effort.is_counted = seen.insert((person, effort.conversation.clone()));
        repeats += usize::from(!effort.is_counted);
    }
    if repeats > 0 {
        notes.push(Note::counted(repeats, "item", "that one person did in two tasks was counted once"));
    }
}

/// The conversation and the annotator of each piece of work that is in the corpus.
fn counted(receipt: &Receipt) -> impl Iterator<Item = (&str, &str)> {
    let counted = receipt.efforts.iter().filter(|effort| effort.is_counted);
    counted.map(|effort| (effort.conversation.as_str(), receipt.annotator.as_str()))
}

fn without_outdated<'a>(base: &'a Corpus, entries: &[Entry]) -> Cow<'a, Corpus> {
    let staying = entries.iter().filter(|entry| entry.file.is_none());
    let staying = BTreeSet::from_iter(staying.flat_map(|entry| counted(&entry.receipt)));
    let mut corpus = Cow::Borrowed(base);
    for (name, annotator) in base.collection.receipts.iter().flat_map(counted).filter(|it| !staying.contains(it)) {
        if let Some(at) = base.position(name) {
            let conversation = Arc::make_mut(&mut corpus.to_mut().conversations[at]);
            for group in [&mut conversation.annotations, &mut conversation.references, &mut conversation.systems] {
                group.retain(|annotation| annotation.annotator != annotator);
            }
        }
    }
    corpus
}
