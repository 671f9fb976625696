//! Marks in time, where there are no timed utterances: how long each stimulus lasts, and which bins its marks fall in.

use std::collections::BTreeMap;

use crowdseg_core::{Annotation, Corpus, Timeline};

use super::cast;
use super::recordings::recordings_of;
use super::wording::Words;
use crate::read::parsed::{ParsedFile, PartIndex, by_conversation};
use crate::read::part::{Extent, Labels, Length, Part, Span, Timing, Track, timeline_fault};
use crate::read::paths::key;
use crate::read::words;
use crate::{Choices, Note};

/// Two segments less than this many seconds apart meet at one boundary. So does a segment with an end of its tier.
const SLACK: f64 = 1.0;

/// What the user, tables of lengths and recordings say of how long conversations are.
pub(crate) struct Extents<'a> {
    choices: &'a Choices,
    listed: BTreeMap<String, Extent>,
    recorded: BTreeMap<String, f64>,
}

impl<'a> Extents<'a> {
    pub(crate) fn of(parsed_files: &[ParsedFile], choices: &'a Choices) -> Self {
        let listed = parsed_files.iter().filter(|parsed| parsed.is_read()).flat_map(|parsed| &parsed.extents);
        let listed = listed.flat_map(|(name, extent)| [(key(name), *extent), (name.clone(), *extent)]).collect();
        let stimuli = parsed_files.iter().flat_map(|parsed| &parsed.parts).map(Part::stimulus);
        let recorded = recordings_of(stimuli, choices.recordings.iter().map(|(file, &seconds)| (file, seconds)));
        Self { choices, listed, recorded }
    }

    /// What a column or a table says of a part's conversation.
    pub(crate) fn stated(&self, part: &Part) -> Option<Extent> {
        let names = [&*part.conversation, part.stimulus()].into_iter().flat_map(|name| [name.to_owned(), key(name)]);
        part.extent.or_else(|| names.filter(|name| !name.is_empty()).find_map(|name| self.listed.get(&name).copied()))
    }

    /// Whether the user, a table or a recording gives a duration for this very stimulus.
    pub(crate) fn names(&self, part: &Part) -> bool {
        self.stated(part).is_some()
            || self.choices.durations.contains_key(part.stimulus())
            || self.recorded.contains_key(part.stimulus())
    }

    /// The duration of a part's stimulus, from the firmest source that has one.
    pub(crate) fn seconds(&self, part: &Part) -> Option<f64> {
        let chosen =
            [&*part.conversation, part.stimulus()].into_iter().find_map(|name| self.choices.durations.get(name));
        let stated = || {
            self.stated(part).map(|extent| match extent {
                Extent::Seconds(seconds) => seconds,
                Extent::Count(count) => count.into(),
            })
        };
        let recorded = || self.recorded.get(part.stimulus()).copied();
        let seconds = chosen.copied().or(self.choices.duration).or_else(stated).or_else(recorded).or(part.duration);
        seconds.filter(|seconds| seconds.is_finite() && *seconds > 0.0)
    }
}

/// Makes time the axis of every conversation that has marks in time and no utterances.
pub(crate) fn make_bins(parsed_files: &mut [ParsedFile], base: &Corpus, extents: &Extents, notes: &mut Vec<Note>) {
    let mut conversations: Vec<Vec<PartIndex>> = by_conversation(parsed_files).into_values().collect();
    conversations.retain(|parts| parts.iter().any(|&(parsed, part)| parsed_files[parsed].parts[part].is_timed()));
    conversations.iter().for_each(|parts| drop_edges_of_points(parsed_files, parts));
    let last_marks = last_marks(parsed_files);
    let mut unstated = 0;
    for parts in conversations {
        let part = |&(parsed, part): &PartIndex| &parsed_files[parsed].parts[part];
        let first = part(&parts[0]);
        let saved = base.position(&first.conversation).map(|position| &base.conversations[position]);
        let with_a_say = cast::with_a_say(parsed_files, &parts, false);
        let said = || with_a_say.iter().map(part);
        let width = with_a_say.iter().find_map(|&(parsed, _)| parsed_files[parsed].choices.bin_seconds);
        let settled = saved.and_then(|saved| saved.timeline).or(said().find_map(|part| part.timeline));
        let has_other_labels = said().any(|part| part.tracks.iter().any(|track| track.labels.spans().is_none()));
        let has_utterances = parts.iter().any(|index| !part(index).transcript.is_empty())
            || saved.is_some_and(|saved| saved.timeline.is_none());
        if has_utterances || (has_other_labels && width.is_none() && settled.is_none()) {
            continue;
        }
        let stated = said().filter_map(|part| extents.seconds(part)).reduce(f64::max);
        let mut tracks = said().flat_map(|part| &part.tracks).filter(|track| track.votes);
        let are_presses = tracks.all(|track| matches!(track.labels, Labels::Times(_, Timing::Presses)));
        unstated += usize::from(stated.is_none() && settled.is_none() && are_presses);
        let duration = stated.or(last_marks.get(first.stimulus()).copied()).unwrap_or(0.0);
        let timeline = settled.unwrap_or(Timeline::new(duration, width.unwrap_or(Timeline::DEFAULT_BIN_SECONDS)));
        let fault = timeline_fault(timeline, &first.conversation);
        for (parsed, part) in parts {
            match &fault {
                Some(refusal) => parsed_files[parsed].refuse(refusal.clone()),
                None => bin(&mut parsed_files[parsed], part, timeline, stated.is_some()),
            }
        }
    }
    notes.extend((unstated > 0).then(|| {
        Note::counted(unstated, "item", "with no stated duration was taken to end at the last mark that anyone made")
    }));
}

/// The time of the voters' last mark on each stimulus, or of anyone's where they made none.
fn last_marks(parsed_files: &[ParsedFile]) -> BTreeMap<String, f64> {
    let mut last = BTreeMap::<&str, (bool, f64)>::new();
    for part in parsed_files.iter().filter(|parsed| parsed.is_read()).flat_map(|parsed| &parsed.parts) {
        for track in &part.tracks {
            let Some(end) = track.labels.spans().into_iter().flatten().map(|span| span.end).reduce(f64::max) else {
                continue;
            };
            let known = last.entry(part.stimulus()).or_default();
            if (track.votes, end) > *known {
                *known = (track.votes, end);
            }
        }
    }
    last.into_iter().map(|(stimulus, (_, seconds))| (stimulus.into(), seconds)).collect()
}

/// Whether several lists of points all start at 0, and whether they also end alike.
struct SharedEdges {
    start: bool,
    end: bool,
}

impl SharedEdges {
    fn of<'a>(tracks: impl Iterator<Item = &'a Track>) -> Self {
        let lists = Vec::from_iter(tracks.filter_map(|track| track.labels.spans()).filter(|points| !points.is_empty()));
        let start = lists.len() > 1 && lists.iter().all(|points| points[0].start == 0.0);
        let ends = || lists.iter().filter(|points| points.len() > 1).map(|points| points[points.len() - 1].end);
        let end = start && ends().count() > 1 && ends().fold(0.0, f64::max) - ends().fold(f64::MAX, f64::min) <= 0.1;
        Self { start, end }
    }
}

/// Lists of points that start at 0 are label tracks. Their ends, where they have one, give the duration.
fn drop_edges_of_points(parsed_files: &mut [ParsedFile], parts: &[PartIndex]) {
    let tracks = || parts.iter().flat_map(|&(parsed, part)| &parsed_files[parsed].parts[part].tracks);
    let of_voters = SharedEdges::of(tracks().filter(|track| track.votes));
    let of_everyone = SharedEdges::of(tracks());
    for &(parsed, part) in parts {
        let part = &mut parsed_files[parsed].parts[part];
        let has_voters = part.has_voters();
        for track in &mut part.tracks {
            let Labels::Times(points, timing @ Timing::Presses) = &mut track.labels else { continue };
            let Some((first, last)) = points.first().zip(points.last()) else { continue };
            let shared = if track.votes { &of_voters } else { &of_everyone };
            let has_start = first.start == 0.0 && (shared.start || !first.text.is_empty());
            let has_end = points.len() > 1 && (shared.end || words::among(&last.text.to_ascii_lowercase(), "end"));
            if has_start && has_end {
                *points = points.windows(2).map(|pair| Span { end: pair[1].start, ..pair[0].clone() }).collect();
                *timing = Timing::LabelTrack;
            } else if has_start {
                // A label names what starts at its point, and so what the next one ends.
                *points = points.windows(2).map(|pair| pair[0].at(pair[1].start)).collect();
            } else if has_end {
                let end = points.pop().map(|end| end.start);
                if track.votes || !has_voters {
                    part.duration = end;
                }
            }
        }
    }
}

/// Turns a part's times into labels on the bins.
fn bin(parsed: &mut ParsedFile, part: usize, timeline: Timeline, is_duration_stated: bool) {
    let mut outside = 0;
    let part = &mut parsed.parts[part];
    if part.is_timed() || part.timeline.is_none() {
        part.timeline = Some(timeline);
    }
    if part.is_timed() {
        part.length = Length::Exactly(timeline.bins());
    }
    for track in &mut part.tracks {
        let Labels::Times(spans, timing) = &track.labels else { continue };
        // Regions that start late cover only the inner segments, where the whole is known to be longer.
        let is_inner =
            is_duration_stated && *timing == Timing::LabelTrack && spans.first().is_some_and(|it| it.start > SLACK);
        let (mut marks, closing) = marks(spans, if is_inner { Timing::Tier } else { *timing }, timeline.duration);
        let given = marks.len();
        marks.retain(|mark| (0.0..=timeline.duration).contains(&mark.start));
        outside += given - marks.len();
        track.labels = Labels::Binned(annotation(&marks, closing, timeline));
    }
    parsed.report.resolved.bin_seconds = Some(timeline.bin_seconds);
    parsed.count(outside, "mark", "before the start or after the end was left out");
}

/// A track's marks in order, each with the words for the segment that it ends; and the last segment.
fn marks(spans: &[Span], timing: Timing, duration: f64) -> (Vec<Span>, Option<&Span>) {
    if timing == Timing::Presses {
        return (spans.to_vec(), None);
    }
    let first = spans.first().map_or(0.0, |span| span.start);
    let last = spans.iter().map(|span| span.end).fold(first, f64::max);
    let is_inner = |seconds: f64| match timing {
        Timing::Tier => seconds >= SLACK && seconds <= duration - SLACK || (seconds > first && seconds < last),
        _ => seconds > first && seconds < last - 1e-3,
    };
    let mut ends: Vec<f64> = spans.iter().map(|span| span.end).collect();
    ends.sort_by(f64::total_cmp);
    let follows_an_end =
        |start: f64| ends.get(ends.partition_point(|&end| end < start - SLACK)).is_some_and(|&end| end <= start + 0.05);
    let mut marks = Vec::new();
    let mut closing = None;
    for span in spans {
        let is_point = span.start == span.end;
        if !is_point && is_inner(span.start) && !follows_an_end(span.start) {
            marks.push(Span::point(span.start, ""));
        }
        match is_inner(span.end) || (is_point && span.end > 0.0 && span.end < duration) {
            true => marks.push(span.at(span.end)),
            false => closing = Some(span),
        }
    }
    marks.sort_by(|left, right| left.start.total_cmp(&right.start));
    marks.dedup_by(|later, earlier| later.start == earlier.start);
    (marks, closing)
}

fn annotation(marks: &[Span], closing: Option<&Span>, timeline: Timeline) -> Annotation {
    let mut annotation = timeline.annotation("", marks.iter().map(|mark| mark.start));
    let last = timeline.bins() - 1;
    let mut words = Words::default();
    for (position, span) in
        marks.iter().map(|mark| (timeline.site(mark.start), mark)).chain(closing.map(|it| (last, it)))
    {
        words.add(position, &span.text, &span.segment_type);
    }
    words.put_on(&mut annotation, last);
    annotation
}
