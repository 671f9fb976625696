//! Times that are not a part of the study: screens on which nobody presses, and marks that are slips of the pen.

use std::collections::BTreeSet;

use crowdseg_core::Corpus;

use super::timing::Extents;
use crate::Note;
use crate::read::parsed::{ParsedFile, by_conversation};
use crate::read::part::{Labels, Part, Timing};
use crate::report::listed;

/// Leaves out what a log names as a stimulus, but on which nobody has a mark and of which nothing else is known.
pub(crate) fn drop_unmarked(parsed_files: &mut [ParsedFile], base: &Corpus, extents: &Extents, notes: &mut Vec<Note>) {
    let is_void = |part: &Part| {
        part.transcript.is_empty()
            && part.duration.is_none()
            && !extents.names(part)
            && part.is_timed()
            && part.tracks.iter().all(|track| track.labels.spans().is_some_and(<[_]>::is_empty))
    };
    let all = by_conversation(parsed_files);
    let void = all.iter().filter(|(name, parts)| {
        base.position(name).is_none() && parts.iter().all(|&(file, part)| is_void(&parsed_files[file].parts[part]))
    });
    let void = BTreeSet::from_iter(void.map(|(name, _)| name.to_string()));
    if !void.is_empty() && void.len() < all.len() {
        notes.push(Note::new(format!(
            "nobody marks anything in {}, which crowdseg therefore left out",
            listed("item", &Vec::from_iter(&void))
        )));
        for parsed in parsed_files {
            parsed.parts.retain(|part| !void.contains(&part.conversation));
            parsed.report_conversations();
        }
    }
}

/// Leaves out a press or two far beyond everyone's others, which would else become the stimulus's length.
pub(crate) fn drop_far_marks(parsed_files: &mut [ParsedFile], extents: &Extents) {
    const FAR: f64 = 3.0;
    for parts in by_conversation(parsed_files).into_values().collect::<Vec<_>>() {
        if parts.iter().any(|&(file, part)| extents.seconds(&parsed_files[file].parts[part]).is_some()) {
            continue;
        }
        let tracks = || parts.iter().flat_map(|&(file, part)| &parsed_files[file].parts[part].tracks);
        let mut times =
            Vec::from_iter(tracks().filter_map(|track| track.labels.spans()).flatten().map(|span| span.end));
        times.sort_by(|left, right| right.total_cmp(left));
        let is_leap = |&at: &usize| {
            times.len() >= at + 10 && tracks().count() > 2 && times[at] > 0.0 && times[at - 1] > FAR * times[at]
        };
        let Some(limit) = (1..=2).rev().find(is_leap).map(|at| times[at]) else { continue };
        for (file, part) in parts {
            let mut rows = Vec::new();
            for track in &mut parsed_files[file].parts[part].tracks {
                if let Labels::Times(spans, Timing::Presses) = &mut track.labels {
                    rows.extend(spans.extract_if(.., |span| span.end > limit && span.row > 0).map(|span| span.row));
                }
            }
            let text = "was left out as a likely mistake, for being over three times as late as any other";
            rows.first()
                .into_iter()
                .for_each(|_| parsed_files[file].note(Note::on_rows(&rows, "mark", text).caution()));
        }
    }
}
