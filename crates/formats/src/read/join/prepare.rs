//! The choices that depend on several files at once, settled before they are joined.

use std::collections::{BTreeMap, BTreeSet};

use crate::read::parsed::ParsedFile;
use crate::read::part::{Labels, Part};
use crate::read::words;
use crate::{CountFrom, Note};

/// Bare marks count from 0 if any file about the same conversations has a 0, other than a system's or a reference's.
pub(crate) fn resolve_origins(parsed_files: &mut [ParsedFile]) {
    let with_zero = parsed_files.iter().filter(|parsed| parsed.has_zero && parsed.is_read());
    let with_zero = with_zero.filter(|parsed| parsed.parts.iter().any(Part::has_a_say));
    let from_zero: BTreeSet<String> = with_zero.flat_map(|parsed| parsed.report.conversations.clone()).collect();
    for parsed in parsed_files {
        let has_marks = |part: &Part| {
            part.ids.is_empty() && part.tracks.iter().any(|track| matches!(track.labels, Labels::Marks(_)))
        };
        if parsed.parts.iter().any(has_marks) {
            let has_zero = parsed.has_zero || parsed.report.conversations.iter().any(|name| from_zero.contains(name));
            let guess = if has_zero { CountFrom::Zero } else { CountFrom::One };
            parsed.report.resolved.count_from = parsed.choices.count_from.or(Some(guess));
        }
        if parsed.choices.count_from.is_none() && parsed.report.resolved.count_from == Some(CountFrom::Zero) {
            parsed.note(Note::new("the units were read as numbered from 0"));
        }
    }
}

/// Adds the file's name to each annotator's name that another file has too.
pub(crate) fn separate_names(parsed_files: &mut [ParsedFile]) {
    let names = |parsed: &ParsedFile| {
        parsed.parts.iter().flat_map(|part| &part.tracks).map(|track| track.annotator.clone()).collect::<BTreeSet<_>>()
    };
    let mut files = BTreeMap::<String, usize>::new();
    let mut stems = BTreeSet::new();
    parsed_files.iter().flat_map(names).for_each(|name| *files.entry(name).or_default() += 1);
    for parsed in parsed_files.iter_mut().filter(|parsed| !parsed.parts.is_empty()) {
        let stem = crate::write::unique_name(parsed.path.rsplit('/').next().unwrap_or_default(), 200, &mut stems);
        for track in parsed.parts.iter_mut().flat_map(|part| &mut part.tracks) {
            if files[&track.annotator] > 1 && !words::is_reference(&track.annotator) {
                let apart = format!("{} ({stem})", track.annotator);
                if let Some(attributes) = parsed.attributes.get(&track.annotator).cloned() {
                    parsed.attributes.insert(apart.clone(), attributes);
                }
                track.annotator = apart;
            }
        }
    }
}
