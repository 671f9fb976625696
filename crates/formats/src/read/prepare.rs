//! The choices that depend on several documents at once, settled before they are joined.

use std::collections::{BTreeMap, BTreeSet};

use super::assemble::by_conversation;
use super::document::{Document, Labels, Length, Part};
use super::{resolve, words};
use crate::{CountFrom, Note};

/// Gives time bins to a conversation that has segments in time and no timed utterances, if a width is chosen.
pub(super) fn make_bins(documents: &mut [Document]) {
    for parts in by_conversation(documents).into_values().collect::<Vec<_>>() {
        let all = || parts.iter().map(|&(document, part)| &documents[document].parts[part]);
        let spans = all()
            .flat_map(|part| &part.tracks)
            .flat_map(|track| if let Labels::Times(spans) = &track.labels { spans.as_slice() } else { &[] });
        let duration = spans.map(|span| span.end).chain(all().filter_map(|part| part.duration)).reduce(f64::max);
        let chosen =
            parts.iter().find_map(|&(document, part)| Some((document, part, documents[document].choices.bin_seconds?)));
        let (Some(duration), Some((index, part, width)), true) =
            (duration, chosen, all().all(|part| part.transcript.is_empty()))
        else {
            continue;
        };
        let document = &mut documents[index];
        match resolve::bins(width, duration).and_then(|bins| document.tally.add_entries(bins.len()).map(|()| bins)) {
            Ok(bins) => {
                (document.parts[part].length, document.parts[part].transcript) =
                    (Length::Exactly(bins.len() as u32), bins)
            }
            Err(refusal) => document.refuse(refusal),
        }
        parts.iter().for_each(|&(document, _)| documents[document].report.resolved.bin_seconds = Some(width));
    }
}

/// Bare marks count from 0 if any file about the same conversations has a 0.
pub(super) fn resolve_origins(documents: &mut [Document]) {
    let with_zero = documents.iter().filter(|document| document.has_zero && document.is_read());
    let from_zero: BTreeSet<String> = with_zero.flat_map(|document| document.report.conversations.clone()).collect();
    for document in documents {
        let has_marks = |part: &Part| {
            part.ids.is_empty() && part.tracks.iter().any(|track| matches!(track.labels, Labels::Marks(_)))
        };
        if document.parts.iter().any(has_marks) {
            let has_zero = document.report.conversations.iter().any(|name| from_zero.contains(name));
            let guess = if has_zero { CountFrom::Zero } else { CountFrom::One };
            document.report.resolved.count_from = document.choices.count_from.or(Some(guess));
        }
        if document.choices.count_from.is_none() && document.report.resolved.count_from == Some(CountFrom::Zero) {
            document.note(Note::new("utterances counted from 0"));
        }
    }
}

/// Adds the file's name to each annotator's name that another file has too.
pub(super) fn separate_names(documents: &mut [Document]) {
    let names = |document: &Document| {
        document
            .parts
            .iter()
            .flat_map(|part| &part.tracks)
            .map(|track| track.annotator.clone())
            .collect::<BTreeSet<_>>()
    };
    let (mut files, mut stems) = (BTreeMap::<String, usize>::new(), BTreeSet::new());
    documents.iter().flat_map(names).for_each(|name| *files.entry(name).or_default() += 1);
    for document in documents.iter_mut().filter(|document| !document.parts.is_empty()) {
        let stem = crate::write::unique_name(document.path.rsplit('/').next().unwrap_or_default(), 200, &mut stems);
        for track in document.parts.iter_mut().flat_map(|part| &mut part.tracks) {
            if files[&track.annotator] > 1 && !words::is_reference(&track.annotator) {
                track.annotator = format!("{} ({stem})", track.annotator);
            }
        }
    }
}
