//! Names for files that hold one annotator's work and do not say whose.

use std::collections::{BTreeMap, BTreeSet};

use crowdseg_core::count_distinct;

use super::document::{Document, Labels, Part};
use super::naming::{SEPARATORS, component, fill, key, stem};
use super::words;
use crate::{Form, Note};

/// `known` are the conversations that something else has named.
pub(super) fn name_anonymous(documents: &mut [&mut Document], known: &BTreeSet<String>) {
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
    // Where every text comes in several copies, those speak louder than anything but a name that is known.
    let mut copies = BTreeMap::<_, usize>::new();
    prints.iter().for_each(|print| *copies.entry(print.1).or_default() += 1);
    let has_copies = copies.iter().all(|(text, &count)| text.is_some() && count > 1);
    best.filter(|&(score, _)| !has_copies || score >= 8)
        .map_or_else(|| by_fingerprint(files, &prints, known), |(_, way)| way)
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
    let is_whole_crowd = count_distinct(way.iter().map(|(_, annotator)| annotator)) < way.len();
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
    (count_distinct(way) == way.len() && total > 0).then_some(total)
}

/// Files with the same text, or else the same length, are one conversation, named by their names' common part.
fn by_fingerprint(files: &[&Document], prints: &[Fingerprint], known: &BTreeSet<String>) -> Vec<(String, String)> {
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    for (index, file) in files.iter().enumerate() {
        let own = Some(key(stem(file))).filter(|key| known.contains(key));
        let is_person =
            (words::is_person(stem(file)) || !stem(file).contains(char::is_numeric)) && prints[index].1.is_none();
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
    let is_distinct = |names: &Vec<&str>| count_distinct(names) == paths.len() && !names.contains(&"");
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
    let joined =
        |pieces: &[&str]| pieces.concat().trim_matches(SEPARATORS).trim_matches(['(', ')', '[', ']']).to_string();
    let common = joined(&[&first[..head], &first[first.len() - tail..]].concat());
    let around = if level > 0 { component(paths[0], 0) } else { component(paths[0], 1) };
    let common = if common.is_empty() { around.unwrap_or("conversation").into() } else { common };
    let own = |(pieces, name): (&Vec<&str>, &&str)| {
        Some(joined(&pieces[head..pieces.len() - tail])).filter(|own| !own.is_empty()).unwrap_or(name.to_string())
    };
    (common, pieces.iter().zip(&names).map(own).collect())
}
