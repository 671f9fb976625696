//! Gives one name to a conversation that files name differently, or do not name at all.

use std::collections::{BTreeMap, BTreeSet};

use crowdseg_core::{Corpus, count_distinct};

use crate::read::parsed::{ParsedFile, known_conversations};
use crate::read::part::{Length, Part};
use crate::read::paths::{component, has_extension, is_recording, key, path_of};
use crate::read::words;
use crate::report::quoted;
use crate::{Choices, Note};

pub(crate) fn match_names(parsed_files: &mut [ParsedFile], base: &Corpus, choices: &Choices) {
    drop_folders_of_recordings(parsed_files);
    drop_extensions(parsed_files, base);
    let known = known_conversations(parsed_files, base, choices);
    let mut parsed_files: Vec<&mut ParsedFile> =
        parsed_files.iter_mut().filter(|parsed| !parsed.parts.is_empty()).collect();
    let mut stems = BTreeMap::<String, usize>::new();
    parsed_files.iter().for_each(|parsed| *stems.entry(parsed.stem().into()).or_default() += 1);
    for parsed in &mut parsed_files {
        let folder =
            component(&parsed.path, 1).filter(|_| words::is_generic(parsed.stem()) && stems[parsed.stem()] > 1);
        let name = folder.unwrap_or(parsed.stem()).to_owned();
        parsed.fill_names(Some(&name), None, true);
    }
    match_up(&mut parsed_files, known, base);
    for parsed in &mut parsed_files {
        parsed.report_conversations();
        if let Some(part) = parsed.parts.iter().find(|part| part.is_named_by_file) {
            parsed.report.resolved.conversation = Some(part.conversation.clone());
        }
    }
}

/// Each person's computer has its own path to a recording. Where nobody has two paths to one name, it is one recording.
fn drop_folders_of_recordings(parsed_files: &mut [ParsedFile]) {
    let file_name = |part: &Part| part.conversation.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
    let mut paths = BTreeMap::<String, BTreeSet<(String, String)>>::new();
    for part in parsed_files.iter().flat_map(|parsed| &parsed.parts).filter(|part| is_recording(&part.conversation)) {
        let own = part.tracks.iter().map(|track| (track.annotator.clone(), part.conversation.clone()));
        paths.entry(file_name(part)).or_default().extend(own);
    }
    let is_absolute = |path: &String| path.starts_with('/') || path.contains(':');
    paths.retain(|_, own| {
        let is_one_each = count_distinct(own.iter().map(|(annotator, _)| annotator)) == own.len();
        is_one_each
            && count_distinct(own.iter().map(|(_, path)| path)) > 1
            && own.iter().all(|(_, path)| is_absolute(path))
    });
    for part in
        parsed_files.iter_mut().flat_map(|parsed| &mut parsed.parts).filter(|part| paths.contains_key(&file_name(part)))
    {
        part.conversation = file_name(part);
    }
}

/// A program names its input `story1.txt`, where people's files say `story1`.
fn drop_extensions(parsed_files: &mut [ParsedFile], base: &Corpus) {
    let known = known_conversations(parsed_files, base, &Choices::default());
    for parsed in parsed_files {
        let own = BTreeSet::from_iter(parsed.parts.iter().map(|part| part.conversation.clone()));
        for part in &mut parsed.parts {
            let bare = path_of(&part.conversation);
            if !own.contains(&bare)
                && known.contains(&bare)
                && has_extension(&part.conversation, "txt csv json md docx")
            {
                part.conversation = bare;
            }
        }
    }
}

/// Lets a name that came from a file give way to the conversation that it plainly means.
fn match_up(parsed_files: &mut [&mut ParsedFile], mut known: BTreeSet<String>, base: &Corpus) {
    let mut by_key: BTreeMap<String, String> = known.iter().map(|name| (key(name), name.clone())).collect();
    // Labels name a conversation before its transcript does.
    for has_tracks in [true, false] {
        let parts = parsed_files.iter_mut().flat_map(|parsed| &mut parsed.parts);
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
    let parts = || parsed_files.iter().flat_map(|parsed| &parsed.parts);
    let names = |test: &dyn Fn(&Part) -> bool| {
        parts().filter(|part| test(part)).map(|part| part.conversation.clone()).collect::<BTreeSet<_>>()
    };
    let mut labelled = names(&|part| !part.tracks.is_empty());
    let mut others = names(&|part| part.tracks.is_empty());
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
    // Bare marks lean on the transcript, and take its name.
    let (first, second) = if needs_length { (&others, &labelled) } else { (&labelled, &others) };
    let all = || {
        fixed
            .iter()
            .chain(first.iter().chain(second).filter(|name| !key(name).is_empty() && *name != "conversation"))
            .chain(&labelled)
    };
    let Some(name) = all().next() else { return };
    for parsed in parsed_files {
        if let Some(part) = parsed.parts.iter_mut().find(|part| part.conversation != *name) {
            part.conversation = name.clone();
            parsed.note(Note::new(format!("this file was taken to be about {}", quoted(name))));
        }
    }
}
