//! What a reading comes to: whether it looks like a segmentation, and a picture of it.

use crowdseg_core::count_distinct;
use crowdseg_core::words::count;

use crate::Strip;
use crate::read::parsed::ParsedFile;
use crate::read::part::{Labels, Part, Track};
use crate::report::excerpt;

/// With fewer sites than this, any pattern of marks may be meant.
const TELLING_SITES: u32 = 12;
const MOST_STRIPS: usize = 6;
const MOST_MARKS: usize = 300;

/// What is odd about the labels, as a clause.
pub(crate) fn doubt(parsed: &ParsedFile) -> Option<&'static str> {
    let judged = || {
        parsed.tracks().filter_map(|track| match &track.labels {
            Labels::Judged(annotation) | Labels::Ticks(annotation) => Some(annotation),
            _ => None,
        })
    };
    let is_telling = judged().map(|annotation| annotation.judged_sites()).sum::<u32>() >= TELLING_SITES;
    // The last utterance is marked as a matter of course.
    let is_silent = |annotation: &crowdseg_core::Annotation| {
        annotation.marks.iter().all(|&mark| annotation.judged.last().is_some_and(|range| mark + 1 == range.end))
    };
    let is_full = |annotation: &crowdseg_core::Annotation| annotation.marks.len() as u32 == annotation.judged_sites();
    let labelled = || parsed.parts.iter().filter(|part| !part.tracks.is_empty());
    let times = || parsed.tracks().filter_map(|track| track.labels.spans()).flatten().map(|span| span.end);
    let counts_up = |track: &Track| match &track.labels {
        Labels::Marks(marks) => marks.len() > 2 && marks.windows(2).all(|pair| pair[1].number == pair[0].number + 1),
        _ => false,
    };
    if labelled().count() > 3 && labelled().all(|part| part.length.known() == Some(1)) {
        Some("every conversation has one utterance")
    } else if is_telling && judged().count() > 1 && judged().all(is_silent) {
        Some("nobody marks anything")
    } else if is_telling && judged().all(is_full) {
        Some("every site that is judged is marked")
    } else if is_telling
        && judged().all(|annotation| is_full(annotation) || is_silent(annotation))
        && judged().count() > 1
    {
        Some("no annotator's labels ever vary")
    } else if is_telling && labelled().all(has_no_overlap) {
        Some("no two annotators judge the same site")
    } else if parsed.tracks().next().is_some() && parsed.tracks().all(counts_up) {
        Some("the marks only count up, as a row's number does")
    } else {
        (times().count() > 3 && times().all(|seconds| seconds <= 1.0))
            .then_some("every time is within the first second")
    }
}

/// Whether a conversation has several annotators, each of whom judged a stretch of their own.
fn has_no_overlap(part: &Part) -> bool {
    let stretch = |track: &Track| match &track.labels {
        Labels::Judged(annotation) => Some((annotation.judged.first()?.start, annotation.judged.last()?.end)),
        _ => None,
    };
    let mut stretches: Vec<(u32, u32)> = part.tracks.iter().filter_map(stretch).collect();
    stretches.sort_unstable();
    stretches.len() > 1 && stretches.windows(2).all(|pair| pair[0].1 <= pair[1].0)
}

/// A track's marks, in whatever it counts in, and how far it reaches.
fn marks(track: &Track) -> (Vec<f64>, f64) {
    let marks: Vec<f64> = match &track.labels {
        Labels::Judged(given) | Labels::Ticks(given) | Labels::Binned(given) => {
            let end = given.judged.last().map_or(0, |range| range.end);
            let marks = given.marks.iter().filter(|&&mark| mark + 1 < end);
            return (marks.map(|&mark| f64::from(mark) + 1.0).collect(), end.into());
        }
        Labels::Marks(marks) => marks.iter().map(|mark| mark.number.into()).collect(),
        Labels::Times(spans, _) => spans.iter().map(|span| span.end).collect(),
        Labels::Regions(regions) => regions.iter().map(|region| region.end as f64).collect(),
    };
    let end = marks.iter().copied().fold(0.0, f64::max);
    (marks, end * 1.02)
}

/// The first few annotators of a conversation.
pub(crate) fn strips(part: &Part) -> Vec<Strip> {
    let tracks: Vec<_> = part.tracks.iter().take(MOST_STRIPS).map(|track| (&track.annotator, marks(track))).collect();
    let end = tracks.iter().map(|(_, (_, end))| *end).fold(1e-9, f64::max);
    let strip = |(annotator, (marks, _)): (&String, (Vec<f64>, f64))| {
        let shown = marks.iter().step_by(marks.len().div_ceil(MOST_MARKS).max(1)).filter(|&&mark| mark >= 0.0);
        Strip { annotator: excerpt(annotator, 40), marks: shown.map(|mark| mark / end).collect() }
    };
    tracks.into_iter().map(strip).collect()
}

/// Such as `2 conversations, 7 annotators, 85 marks`.
pub(crate) fn summary(parsed: &ParsedFile) -> String {
    if parsed.tracks().next().is_none() {
        return "no marks".into();
    }
    let annotators = count_distinct(parsed.tracks().map(|track| &track.annotator));
    let total: usize = parsed.tracks().map(|track| marks(track).0.len()).sum();
    let last = parsed.tracks().filter_map(|track| track.labels.spans()).flatten().map(|span| span.end).reduce(f64::max);
    let until = last.map_or(String::new(), |seconds| format!(", the last at {seconds:.0} s"));
    let conversations = count(parsed.parts.len(), "conversation");
    let annotators = count(annotators, "annotator");
    format!("{conversations}, {annotators}, {}{until}", count(total, "mark"))
}
