//! Whose each answer is. An id is made by a browser, and on a shared computer somebody else may go on under it.

use std::collections::{BTreeMap, BTreeSet};

use crowdseg_core::Corpus;

use crate::Note;
use crate::collect::tag;
use crate::read::parsed::ParsedFile;
use crate::report::{excerpt, listed};

const LONGEST_NAME: usize = 80;
/// Stands between an id and the name of someone else who went on under it.
const SUCCESSOR: &str = " as ";

pub(crate) fn name_in_corpus(typed: &str) -> String {
    excerpt(typed.trim(), LONGEST_NAME)
}

fn without_case_and_spaces(name: &str) -> String {
    name_in_corpus(name).to_lowercase().split_whitespace().collect()
}

/// The person behind each answer, by its file's position. Answers with one id are one person's only if they have one
/// name, or one of them says that its name corrects the other's. Whoever had the id first keeps it.
pub(crate) fn people(parsed_files: &[ParsedFile], base: &Corpus, notes: &mut Vec<Note>) -> BTreeMap<usize, String> {
    let mut by_id = BTreeMap::<&str, BTreeMap<String, String>>::new();
    for receipt in &base.collection.receipts {
        let id = receipt.person.split(SUCCESSOR).next().unwrap_or_default();
        let name = receipt.annotator.strip_suffix(&format!(" ({})", tag(id))).unwrap_or(&receipt.annotator);
        by_id.entry(id).or_default().insert(without_case_and_spaces(name), receipt.person.clone());
    }
    let read = parsed_files.iter().enumerate().filter(|(_, parsed)| parsed.is_read());
    let mut answers = Vec::from_iter(read.filter_map(|(at, parsed)| Some((at, parsed.answer.as_ref()?))));
    answers.sort_by_key(|(_, answer)| &answer.saved);

    let mut people = BTreeMap::new();
    let mut successors = BTreeSet::new();
    for (at, answer) in answers {
        let signed = &answer.annotator;
        let known = by_id.entry(&signed.id).or_default();
        let names = [&signed.name].into_iter().chain(&signed.former_names);
        let names = Vec::from_iter(names.map(|name| without_case_and_spaces(name)));
        let person = match names.iter().find_map(|name| known.get(name)) {
            Some(person) => person.clone(),
            None if known.is_empty() => signed.id.clone(),
            None => {
                successors.insert(name_in_corpus(&signed.name));
                format!("{}{SUCCESSOR}{}", signed.id, names[0])
            }
        };
        names.into_iter().for_each(|name| _ = known.entry(name).or_insert(person.clone()));
        people.insert(at, person);
    }
    if !successors.is_empty() {
        let who = listed("annotator", &Vec::from_iter(successors));
        let text = "continued work that was saved under another name. Both answers are used, so if they are \
            one person, leave one out";
        notes.push(Note::new(format!("{who} {text}")).caution());
    }
    people
}
