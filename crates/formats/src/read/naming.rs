//! Names conversations and annotators after files and folders, where the content names none.

use std::collections::{BTreeMap, BTreeSet};

use crowdseg_core::Corpus;

use super::document::{Document, Labels, Length, Part};
use super::words;
use crate::report::quoted;
use crate::{Choices, Form, Note};

const SEPARATORS: [char; 4] = ['_', '-', ' ', '.'];

/// A name without the extensions of the file and of the zips that it is in.
pub(super) fn path_of(name: &str) -> String {
    let name = name.replace('\\', "/").replace(".zip/", "/");
    let is_extension = |end: &str| {
        (1..=8).contains(&end.len()) && end.starts_with(char::is_alphabetic) && end.chars().all(char::is_alphanumeric)
    };
    name.rsplit_once('.')
        .filter(|(stem, end)| !stem.is_empty() && is_extension(end))
        .map_or(name.as_str(), |(stem, _)| stem)
        .into()
}

/// The file's stem for 0, its folder for 1, and so on.
fn component(path: &str, level: usize) -> Option<&str> {
    path.rsplit('/').nth(level).filter(|name| !name.is_empty() && *name != "." && *name != "..")
}

fn stem(document: &Document) -> &str {
    component(&document.path, 0).unwrap_or("conversation")
}

/// What is left of a name without case, punctuation and words such as "transcript".
fn key(name: &str) -> String {
    words::split(name).into_iter().filter(|word| !words::is_content(word)).collect::<Vec<_>>().join(" ")
}

/// Gives every part a conversation and every track an annotator.
pub(super) fn name(documents: &mut [Document], base: &Corpus, choices: &Choices) {
    let mut documents: Vec<&mut Document> =
        documents.iter_mut().filter(|document| !document.parts.is_empty()).collect();
    for document in &mut documents {
        let (conversation, annotator) = (document.choices.conversation.clone(), document.choices.annotator.clone());
        fill(document, conversation.as_deref(), annotator.as_deref(), false);
    }
    let mut known: BTreeSet<String> = base.conversations.iter().map(|conversation| conversation.name.clone()).collect();
    known.extend(choices.lengths.keys().cloned());
    known.extend(documents.iter().flat_map(|document| &document.parts).map(|part| part.conversation.clone()));
    known.remove("");
    name_anonymous(&mut documents, &known);
    let mut stems = BTreeMap::<String, usize>::new();
    documents.iter().for_each(|document| *stems.entry(stem(document).into()).or_default() += 1);
    for document in &mut documents {
        let folder =
            component(&document.path, 1).filter(|_| words::is_generic(stem(document)) && stems[stem(document)] > 1);
        let name = folder.map_or_else(|| without_annotator(document), String::from);
        fill(document, Some(&name), None, true);
    }
    match_up(&mut documents, known, base);
    for document in &mut documents {
        document.report.conversations = document.parts.iter().map(|part| part.conversation.clone()).collect();
        if let Some(part) = document.parts.iter().find(|part| part.is_named_by_file) {
            document.report.resolved.conversation = Some(part.conversation.clone());
        }
    }
}

/// Fills in the names that are still empty.
fn fill(document: &mut Document, conversation: Option<&str>, annotator: Option<&str>, is_guess: bool) {
    for part in &mut document.parts {
        if let Some(name) = conversation.filter(|_| part.conversation.is_empty()) {
            (part.conversation, part.is_named_by_file) = (name.into(), is_guess);
            document.report.resolved.conversation = Some(name.into());
        }
        for track in part.tracks.iter_mut().filter(|track| track.annotator.is_empty()) {
            track.annotator = annotator.unwrap_or_default().into();
            document.report.resolved.annotator = annotator.map(String::from);
        }
    }
}

/// The stem, less the name of the file's only annotator: `call01` for `call01_ann`.
fn without_annotator(document: &Document) -> String {
    let stem = stem(document);
    let rest = match document.parts[0].tracks.as_slice() {
        [track] if track.annotator == stem => component(&document.path, 1).or(Some("conversation")),
        [track] => (stem.strip_suffix(&track.annotator).and_then(|rest| rest.strip_suffix(SEPARATORS)))
            .or_else(|| stem.strip_prefix(&track.annotator)?.strip_prefix(SEPARATORS)),
        _ => None,
    };
    rest.filter(|rest| !rest.is_empty()).unwrap_or(stem).into()
}

/// Files that each hold one annotator's work, and do not say whose.
fn name_anonymous(documents: &mut [&mut Document], known: &BTreeSet<String>) {
    let is_anonymous = |document: &Document| {
        document.parts.iter().flat_map(|part| &part.tracks).any(|track| track.annotator.is_empty())
    };
    adopt_unbroken(documents);
    let mut keys: BTreeSet<String> = known.iter().map(|name| key(name)).collect();
    keys.extend(documents.iter().filter(|document| !is_anonymous(document)).map(|document| key(stem(document))));
    keys.remove("");
    let (mut named, mut unnamed): (Vec<_>, Vec<_>) = documents
        .iter_mut()
        .filter(|document| is_anonymous(document))
        .partition(|document| !document.parts[0].conversation.is_empty());
    let paths: Vec<&str> = named.iter().map(|document| document.path.as_str()).collect();
    for (name, document) in distinct_parts(&paths).1.into_iter().zip(&mut named) {
        fill(document, None, Some(&name), true);
    }
    let files: Vec<&Document> = unnamed.iter().map(|document| &***document).collect();
    for ((conversation, annotator), document) in split_paths(&files, &keys).into_iter().zip(&mut unnamed) {
        fill(document, Some(&conversation), Some(&annotator), true);
    }
}

/// A copy of a text in which an annotator put no separator is that annotator's work, if it is named like the others.
fn adopt_unbroken(documents: &mut [&mut Document]) {
    let texts: BTreeMap<_, _> = documents
        .iter()
        .filter(|document| document.report.form == Some(Form::Separated))
        .map(|document| (fingerprint(document), key(stem(document))))
        .collect();
    let shape = |name: &str| words::split(name).len();
    for document in documents
        .iter_mut()
        .filter(|document| document.report.form == Some(Form::Transcript) && document.choices.form.is_none())
    {
        let is_plain = !texts.is_empty()
            && document.report.columns.is_empty()
            && !words::split(stem(document)).iter().any(|word| words::is_content(word));
        let is_alike = |other: &String| {
            shape(other) == shape(stem(document)) && component(&document.path, 1) != Some(stem(document))
        };
        if is_plain && texts.get(&fingerprint(document)).is_some_and(is_alike) {
            let length = document.parts[0].transcript.len() as u32;
            document.parts[0].tracks.push(super::document::Track::new("", Labels::complete(length, [])));
            document.set_form(Form::Separated);
            document.note(Note::new("no separator, so taken as an annotator who marked nothing"));
        }
    }
}

/// The length of a file's conversation and a hash of its words, as far as they are known.
type Fingerprint = (Option<u32>, Option<u64>);

fn fingerprint(document: &Document) -> Fingerprint {
    let Part { length, transcript, .. } = &document.parts[0];
    let bytes = transcript.iter().flat_map(|utterance| utterance.text.bytes()).filter(u8::is_ascii_alphanumeric);
    let hash = bytes.fold(None, |hash: Option<u64>, byte| {
        Some((hash.unwrap_or(0) ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    });
    (length.known(), hash)
}

/// A conversation and an annotator for each file: the way of splitting all paths that the evidence favours.
fn split_paths(files: &[&Document], known: &BTreeSet<String>) -> Vec<(String, String)> {
    let prints: Vec<Fingerprint> = files.iter().map(|file| fingerprint(file)).collect();
    let mut ways: Vec<Option<Vec<(&str, &str)>>> = Vec::new();
    for separator in SEPARATORS {
        ways.push(files.iter().map(|file| stem(file).rsplit_once(separator)).collect());
        ways.push(files.iter().map(|file| stem(file).split_once(separator)).collect());
    }
    for level in 0..2 {
        ways.push(
            files.iter().map(|file| Some((component(&file.path, level + 1)?, component(&file.path, level)?))).collect(),
        );
    }
    let swapped =
        |way: &Vec<(&str, &str)>| way.iter().map(|&(first, second)| (second.to_string(), first.to_string())).collect();
    let ways = ways.iter().flatten().flat_map(|way| {
        [way.iter().map(|&(first, second)| (first.to_string(), second.to_string())).collect(), swapped(way)]
    });
    let scored = ways.filter_map(|way: Vec<(String, String)>| Some((score(&way, &prints, known)?, way)));
    let best = scored.reduce(|best, other| if other.0 > best.0 { other } else { best });
    best.map_or_else(|| by_fingerprint(files, &prints, known), |(_, way)| way)
}

/// `None` where a way of splitting contradicts the files' content or has nothing to speak for it.
fn score(way: &[(String, String)], prints: &[Fingerprint], known: &BTreeSet<String>) -> Option<i32> {
    let (mut by_name, mut by_text) = (BTreeMap::new(), BTreeMap::new());
    let (mut is_even, mut is_same_text) = (true, true);
    for ((conversation, annotator), print) in way.iter().zip(prints) {
        let is_empty = key(conversation).is_empty() || key(annotator).is_empty();
        if is_empty || print.1.is_some_and(|text| *by_text.entry(text).or_insert(conversation) != conversation) {
            return None;
        }
        let first = by_name.entry(conversation).or_insert(print);
        (is_even, is_same_text) = (is_even && first.0 == print.0, is_same_text && first.1 == print.1);
    }
    let all = |test: &dyn Fn(&(String, String)) -> bool| i32::from(way.iter().all(test));
    let is_conversation = |name: &str| {
        words::hint(&name.replace(char::is_numeric, "")).is_some_and(|hint| hint.role == crate::Role::Conversation)
    };
    let hints = 8 * all(&|(conversation, _)| known.contains(&key(conversation)))
        + 3 * all(&|(_, annotator)| words::is_person(annotator))
        + 2 * all(&|(conversation, _)| is_conversation(conversation))
        - 6 * all(&|(conversation, _)| words::is_person(conversation))
        - 6 * all(&|(_, annotator)| is_conversation(annotator) || known.contains(&key(annotator)));
    let is_shared = by_name.len() < way.len();
    let is_whole_crowd = way.iter().map(|(_, annotator)| annotator).collect::<BTreeSet<_>>().len() < way.len();
    let total = hints
        + 2 * i32::from(is_shared)
        + i32::from(is_whole_crowd)
        + if is_even && is_same_text {
            0
        } else if is_shared && hints > 0 {
            -3
        } else {
            -20
        };
    (way.iter().collect::<BTreeSet<_>>().len() == way.len() && total > 0).then_some(total)
}

/// Files with the same text, or else the same length, are one conversation, named by their names' common part.
fn by_fingerprint(files: &[&Document], prints: &[Fingerprint], known: &BTreeSet<String>) -> Vec<(String, String)> {
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    for (index, file) in files.iter().enumerate() {
        let own = Some(key(stem(file))).filter(|key| known.contains(key));
        let is_person = words::is_person(stem(file)) && prints[index].1.is_none();
        groups.entry((own, if is_person { (None, None) } else { prints[index] })).or_default().push(index);
    }
    let (mut names, mut taken) = (vec![Default::default(); files.len()], BTreeSet::new());
    for members in groups.values() {
        let paths: Vec<&str> = members.iter().map(|&index| files[index].path.as_str()).collect();
        let (common, annotators) = distinct_parts(&paths);
        let common = crate::write::unique_name(&common, 200, &mut taken);
        members.iter().zip(annotators).for_each(|(&index, annotator)| names[index] = (common.clone(), annotator));
    }
    names
}

/// What paths have in common, and what tells each from the others.
fn distinct_parts(paths: &[&str]) -> (String, Vec<String>) {
    let at = |level: usize| paths.iter().map(|path| component(path, level).unwrap_or_default()).collect::<Vec<_>>();
    let is_distinct =
        |names: &Vec<&str>| names.iter().collect::<BTreeSet<_>>().len() == paths.len() && !names.contains(&"");
    let Some((level, names)) = (0..4).map(|level| (level, at(level))).find(|(_, names)| is_distinct(names)) else {
        return ("conversation".into(), paths.iter().map(|path| path.to_string()).collect());
    };
    let pieces: Vec<Vec<&str>> = names.iter().map(|name| name.split_inclusive(SEPARATORS).collect()).collect();
    let Some(first) = pieces.first().filter(|_| pieces.len() > 1) else {
        return (names.first().map_or("", |name| name).into(), names.iter().map(|name| name.to_string()).collect());
    };
    let shortest = pieces.iter().map(Vec::len).min().unwrap_or(1);
    let mut head =
        (0..shortest - 1).take_while(|&index| pieces.iter().all(|other| other[index] == first[index])).count();
    let tail = (1..shortest - head)
        .take_while(|&back| pieces.iter().all(|other| other[other.len() - back] == first[first.len() - back]))
        .count();
    // In `coder_1`, the word belongs to the name.
    head -= usize::from(head > 0 && words::is_person(first[head - 1]));
    let joined = |pieces: &[&str]| pieces.concat().trim_matches(SEPARATORS).to_string();
    let common = joined(&[&first[..head], &first[first.len() - tail..]].concat());
    let around = if level > 0 { component(paths[0], 0) } else { component(paths[0], 1) };
    let common = if common.is_empty() { around.unwrap_or("conversation").into() } else { common };
    let own = |(pieces, name): (&Vec<&str>, &&str)| {
        Some(joined(&pieces[head..pieces.len() - tail])).filter(|own| !own.is_empty()).unwrap_or(name.to_string())
    };
    (common, pieces.iter().zip(&names).map(own).collect())
}

/// Lets a name that came from a file give way to the conversation that it plainly means.
fn match_up(documents: &mut [&mut Document], mut known: BTreeSet<String>, base: &Corpus) {
    let mut by_key: BTreeMap<String, String> = known.iter().map(|name| (key(name), name.clone())).collect();
    // Labels name a conversation before its transcript does.
    for has_tracks in [true, false] {
        let parts = documents.iter_mut().flat_map(|document| &mut document.parts);
        let mut own = Vec::new();
        for part in parts.filter(|part| {
            part.is_named_by_file && part.tracks.is_empty() != has_tracks && !known.contains(&part.conversation)
        }) {
            match by_key.get(&key(&part.conversation)).filter(|name| !key(name).is_empty()) {
                Some(name) => part.conversation = name.clone(),
                None => own.push(part.conversation.clone()),
            }
        }
        by_key.extend(own.iter().map(|name| (key(name), name.clone())));
        known.extend(own);
    }
    let parts = || documents.iter().flat_map(|document| &document.parts);
    let names = |test: &dyn Fn(&Part) -> bool| {
        parts().filter(|part| test(part)).map(|part| part.conversation.clone()).collect::<BTreeSet<_>>()
    };
    let (mut labelled, mut others) = (names(&|part| !part.tracks.is_empty()), names(&|part| part.tracks.is_empty()));
    let needs_length = !parts().any(|part| !part.tracks.is_empty() && part.length != Length::Unknown);
    for conversation in &base.conversations {
        let side = if labelled.is_empty() || (!needs_length && !conversation.annotations.is_empty()) {
            &mut labelled
        } else {
            &mut others
        };
        side.insert(conversation.name.clone());
    }
    if labelled.is_empty() {
        labelled.extend(others.iter().filter(|name| !key(name).is_empty()).cloned());
    }
    // With one conversation in all, its transcript and its labels belong together whatever the files are called.
    let fixed: BTreeSet<String> = names(&|part| !part.is_named_by_file)
        .into_iter()
        .chain(base.conversations.iter().map(|conversation| conversation.name.clone()))
        .collect();
    let telling = others.iter().filter(|name| !key(name).is_empty() && !labelled.contains(*name)).count();
    let is_placed = labelled.iter().any(|name| others.contains(name));
    if labelled.len() != 1 || fixed.len() > 1 || telling > usize::from(!is_placed) {
        return;
    }
    let all = || {
        fixed
            .iter()
            .chain(labelled.iter().chain(&others).filter(|name| !key(name).is_empty() && *name != "conversation"))
            .chain(&labelled)
    };
    let Some(name) = all().next() else { return };
    for document in documents {
        if let Some(part) = document.parts.iter_mut().find(|part| part.conversation != *name) {
            part.conversation = name.clone();
            document.note(Note::new(format!("taken to be about the conversation {}", quoted(name))));
        }
    }
}
