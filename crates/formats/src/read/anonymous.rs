//! Names for files that hold one annotator's work and do not say whose.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hasher;

use crowdseg_core::count_distinct;
use fnv::FnvHasher;

use super::parsed::ParsedFile;
use super::part::{Labels, Part, Track};
use super::paths::{SEPARATORS, component, key, path_of};
use super::words;
use crate::report::quoted;
use crate::{Form, Note};

/// `known` are the conversations that something else has named.
pub(super) fn name_anonymous(parsed_files: &mut [&mut ParsedFile], known: &BTreeSet<String>, swaps: bool) {
    let is_anonymous =
        |parsed: &ParsedFile| parsed.parts.iter().flat_map(|part| &part.tracks).any(|track| track.annotator.is_empty());
    adopt_unbroken(parsed_files);
    parsed_files.iter_mut().filter(|parsed| is_anonymous(parsed)).for_each(|parsed| take_grain(parsed));
    let mut keys: BTreeSet<String> = known.iter().map(|name| key(name)).collect();
    keys.extend(parsed_files.iter().filter(|parsed| !is_anonymous(parsed)).map(|parsed| key(parsed.stem())));
    keys.remove("");
    let (mut named, mut unnamed): (Vec<_>, Vec<_>) = parsed_files
        .iter_mut()
        .filter(|parsed| is_anonymous(parsed))
        .partition(|parsed| !parsed.parts[0].conversation.is_empty());
    let paths: Vec<String> = named.iter().map(|parsed| without_conversation(parsed)).collect();
    for (name, parsed) in
        distinct_parts(&Vec::from_iter(paths.iter().map(String::as_str))).1.into_iter().zip(&mut named)
    {
        parsed.fill_names(None, Some(&name), true);
    }
    let files: Vec<&ParsedFile> = unnamed.iter().map(|parsed| &***parsed).collect();
    let names = split_paths(&files, &keys);
    let is_crossed = count_distinct(names.iter().map(|names| &names.0)) > 1
        && count_distinct(names.iter().map(|names| &names.1)) > 1;
    for (at, (names, parsed)) in names.into_iter().zip(&mut unnamed).enumerate() {
        let (conversation, annotator) = if swaps { (names.1, names.0) } else { names };
        parsed.fill_names(Some(&conversation), Some(&annotator), true);
        if at == 0 && is_crossed {
            let conversation = quoted(&conversation);
            let annotator = quoted(&annotator);
            parsed.note(Note::new(format!("{conversation} taken as the conversation and {annotator} as the annotator, and likewise in the other files; the names can be swapped")));
        }
    }
}

/// Makes a word such as `coarse` in a file's name or folders a condition, and no part of anyone's name.
fn take_grain(parsed: &mut ParsedFile) {
    let is_separator = |character: char| SEPARATORS.contains(&character) || character == '/';
    let pieces: Vec<&str> = parsed.path.split_inclusive(is_separator).collect();
    let Some(at) = pieces.iter().rposition(|piece| words::is_grain(piece.trim_end_matches(is_separator))) else {
        return;
    };
    let grain = pieces[at].trim_end_matches(is_separator).to_lowercase();
    let before = pieces[..at].concat();
    let after = pieces[at + 1..].concat();
    // Only the file's own name and the two folders above it are the study's.
    if after.matches('/').count() < 3 && !(before.is_empty() && after.is_empty()) {
        parsed.parts.iter_mut().for_each(|part| part.conditions.push(("grain".into(), grain.clone())));
        let ends_name = after.is_empty() || (pieces[at].ends_with('/') && !before.ends_with('/'));
        let before = if ends_name { before.trim_end_matches(is_separator) } else { &before };
        parsed.path =
            format!("{before}{}{after}", if ends_name && !after.is_empty() && !before.is_empty() { "/" } else { "" });
    }
}

/// A file's path without the name of its one conversation, so that one person's files have the same.
fn without_conversation(parsed: &ParsedFile) -> String {
    let name = path_of(&parsed.parts[0].conversation);
    let (folder, stem) = parsed.path.rsplit_once('/').unwrap_or(("", &parsed.path));
    let rest = stem
        .strip_prefix(&name)
        .and_then(|rest| rest.strip_prefix(SEPARATORS))
        .or_else(|| stem.strip_suffix(&name)?.strip_suffix(SEPARATORS));
    rest.filter(|rest| parsed.parts.len() == 1 && !rest.is_empty())
        .map_or(parsed.path.clone(), |rest| format!("{folder}/{rest}"))
}

/// A copy of a text in which an annotator put no separator is that annotator's work, if it is named like the others.
fn adopt_unbroken(parsed_files: &mut [&mut ParsedFile]) {
    let texts: BTreeMap<_, _> = parsed_files
        .iter()
        .filter(|parsed| parsed.report.form == Some(Form::Separated))
        .map(|parsed| (fingerprint(parsed), key(parsed.stem())))
        .collect();
    let shape = |name: &str| words::split(name).len();
    for parsed in parsed_files
        .iter_mut()
        .filter(|parsed| parsed.report.form == Some(Form::Transcript) && parsed.choices.form.is_none())
    {
        let is_plain = !texts.is_empty()
            && parsed.report.columns.is_empty()
            && !words::split(parsed.stem()).iter().any(|word| words::is_content(word));
        let is_alike =
            |other: &String| shape(other) == shape(parsed.stem()) && component(&parsed.path, 1) != Some(parsed.stem());
        if is_plain && texts.get(&fingerprint(parsed)).is_some_and(is_alike) {
            let length = parsed.parts[0].transcript.len() as u32;
            parsed.parts[0].tracks.push(Track::new("", Labels::complete(length, [])));
            parsed.set_form(Form::Separated);
            parsed.note(Note::new("no separator, so taken as an annotator who marked nothing"));
        }
    }
}

/// The length of a file's conversation and a hash of its words, as far as they are known.
type Fingerprint = (Option<u32>, Option<u64>);

fn fingerprint(parsed: &ParsedFile) -> Fingerprint {
    let Part { length, transcript, .. } = &parsed.parts[0];
    let bytes = transcript.iter().flat_map(|utterance| utterance.text.bytes()).filter(u8::is_ascii_alphanumeric);
    let mut hasher = None;
    for byte in bytes {
        hasher.get_or_insert_with(FnvHasher::default).write_u8(byte);
    }
    (length.known(), hasher.map(|hasher| hasher.finish()))
}

/// Each file's. One whose text is alone, but nearly that of several others, has theirs: joining them shows what differs.
fn fingerprints(files: &[&ParsedFile]) -> Vec<Fingerprint> {
    let mut prints: Vec<Fingerprint> = files.iter().map(|file| fingerprint(file)).collect();
    let mut copies = BTreeMap::<Fingerprint, Vec<usize>>::new();
    prints
        .iter()
        .enumerate()
        .filter(|(_, print)| print.1.is_some())
        .for_each(|(at, print)| copies.entry(*print).or_default().push(at));
    let lines = |at: usize| files[at].parts[0].transcript.iter().map(|said| said.text.as_str());
    let mut owners = BTreeMap::<&str, Fingerprint>::new();
    for (print, files) in copies.iter().filter(|(_, files)| files.len() > 1) {
        owners.extend(lines(files[0]).map(|line| (line, *print)));
    }
    for at in copies.values().filter(|files| files.len() == 1).map(|files| files[0]) {
        let mut shared = BTreeMap::<Fingerprint, usize>::new();
        lines(at).filter_map(|line| owners.get(line)).for_each(|print| *shared.entry(*print).or_default() += 1);
        let nearest = shared.into_iter().find(|(_, count)| count * 10 >= lines(at).count() * 7);
        prints[at] = nearest.map_or(prints[at], |(print, _)| print);
    }
    prints
}

/// A conversation and an annotator for each file: the way of splitting all paths that the evidence favours.
fn split_paths(files: &[&ParsedFile], known: &BTreeSet<String>) -> Vec<(String, String)> {
    let prints = fingerprints(files);
    let mut ways: Vec<Option<Vec<(&str, &str)>>> = Vec::new();
    for separator in SEPARATORS {
        ways.push(files.iter().map(|file| file.stem().rsplit_once(separator)).collect());
        ways.push(files.iter().map(|file| file.stem().split_once(separator)).collect());
    }
    for (outer, inner) in [(1, 0), (2, 1), (2, 0), (3, 0)] {
        ways.push(
            files.iter().map(|file| Some((component(&file.path, outer)?, component(&file.path, inner)?))).collect(),
        );
    }
    let swapped =
        |way: &Vec<(&str, &str)>| way.iter().map(|&(first, second)| (second.to_string(), first.to_string())).collect();
    let ways = ways.iter().flatten().flat_map(|way| {
        [way.iter().map(|&(first, second)| (first.to_string(), second.to_string())).collect(), swapped(way)]
    });
    // One person's file at two grains is one name twice.
    let passes: Vec<&[(String, String)]> = files.iter().map(|file| file.parts[0].conditions.as_slice()).collect();
    let scored = ways.filter_map(|way: Vec<(String, String)>| Some((score(&way, &prints, &passes, known)?, way)));
    let best = scored.reduce(|best, other| {
        let agrees_more = || other.0 == best.0 && closeness(files, &other.1) > 1.5 * closeness(files, &best.1);
        if other.0 > best.0 || agrees_more() { other } else { best }
    });
    // Where every text comes in several copies, those speak louder than anything but a name that is known.
    let mut copies = BTreeMap::<_, usize>::new();
    prints.iter().for_each(|print| *copies.entry(print.1).or_default() += 1);
    let has_copies = copies.iter().all(|(text, &count)| text.is_some() && count > 1);
    best.filter(|&(score, _)| !has_copies || score >= 8)
        .map_or_else(|| by_fingerprint(files, &prints, known), |(_, way)| way)
}

/// The share of marks in time that another file of the same conversation has too, within two seconds.
fn closeness(files: &[&ParsedFile], way: &[(String, String)]) -> f64 {
    let times = |file: &ParsedFile| {
        Vec::from_iter(file.tracks().filter_map(|track| track.labels.spans()).flatten().map(|span| span.end))
    };
    let mut latest = BTreeMap::<&str, Vec<f64>>::new();
    let mut near = 0;
    let mut all = 1;
    for (file, (conversation, _)) in files.iter().zip(way).take(400) {
        let own = times(file);
        let Some(others) = latest.insert(conversation, own.clone()) else { continue };
        let is_near = |&&time: &&f64| {
            others.get(others.partition_point(|&other| other < time - 2.0)).is_some_and(|&other| other <= time + 2.0)
        };
        near += own.iter().filter(is_near).count();
        all += own.len();
    }
    near as f64 / all as f64
}

/// `None` where a way of splitting contradicts the files' content or has nothing to speak for it.
fn score(
    way: &[(String, String)],
    prints: &[Fingerprint],
    passes: &[&[(String, String)]],
    known: &BTreeSet<String>,
) -> Option<i32> {
    let mut by_name = BTreeMap::new();
    let mut by_text = BTreeMap::new();
    let mut is_even = true;
    let mut is_same_text = true;
    for ((conversation, annotator), print) in way.iter().zip(prints) {
        let is_empty = key(conversation).is_empty() || key(annotator).is_empty();
        if is_empty || print.1.is_some_and(|text| *by_text.entry(text).or_insert(conversation) != conversation) {
            return None;
        }
        let first = by_name.entry(conversation).or_insert(print);
        is_even = is_even && first.0 == print.0;
        is_same_text = is_same_text && first.1 == print.1;
    }
    let all = |test: &dyn Fn(&(String, String)) -> bool| i32::from(way.iter().all(test));
    let is_conversation = |name: &str| {
        words::hint(&name.replace(char::is_numeric, "")).is_some_and(|hint| hint.role == crate::Role::Conversation)
    };
    let is_person = |name: &str| words::is_person(name) || words::is_numbered_person(name);
    let hints = 8 * all(&|(conversation, _)| known.contains(&key(conversation)))
        + 3 * all(&|(_, annotator)| is_person(annotator))
        + 2 * all(&|(conversation, _)| is_conversation(conversation))
        - 6 * all(&|(conversation, _)| is_person(conversation))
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
    (count_distinct(way.iter().zip(passes)) == way.len() && total > 0).then_some(total)
}

/// Files with the same text, or else the same length, are one conversation, named by their names' common part.
fn by_fingerprint(files: &[&ParsedFile], prints: &[Fingerprint], known: &BTreeSet<String>) -> Vec<(String, String)> {
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    for (index, file) in files.iter().enumerate() {
        let own = Some(key(file.stem())).filter(|key| known.contains(key));
        let is_person =
            (words::is_person(file.stem()) || !file.stem().contains(char::is_numeric)) && prints[index].1.is_none();
        groups.entry((own, if is_person { (None, None) } else { prints[index] })).or_default().push(index);
    }
    let mut names = vec![Default::default(); files.len()];
    let mut taken = BTreeSet::new();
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
    let is_distinct = |names: &Vec<&str>| count_distinct(names) == count_distinct(paths) && !names.contains(&"");
    let Some((level, names)) = (0..4).map(|level| (level, at(level))).find(|(_, names)| is_distinct(names)) else {
        return ("conversation".into(), paths.iter().map(|path| path.to_string()).collect());
    };
    let pieces: Vec<Vec<&str>> = names.iter().map(|name| name.split_inclusive(SEPARATORS).collect()).collect();
    let Some(first) = pieces.first().filter(|_| count_distinct(paths) > 1) else {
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
