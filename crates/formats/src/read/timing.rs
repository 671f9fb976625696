//! Marks in time, where there are no timed utterances: how long each stimulus lasts, and which bins its marks fall in.

use std::collections::BTreeMap;

use crowdseg_core::{Annotation, Corpus, Timeline};

use super::parsed::{ParsedFile, PartIndex, by_conversation};
use super::part::{Extent, Labels, Length, Part, Span, Timing};
use super::paths::key;
use super::recordings::Recordings;
use super::words;
use crate::report::quoted;
use crate::{Choice, Choices, Note, Refusal, limits};

/// Two segments less than this many seconds apart meet at one boundary. So does a segment with an end of its tier.
const SLACK: f64 = 1.0;

/// What the user, tables of lengths and recordings say of how long conversations are.
pub(super) struct Extents<'a> {
    choices: &'a Choices,
    listed: BTreeMap<String, Extent>,
    recorded: Recordings<f64>,
}

impl<'a> Extents<'a> {
    pub(super) fn of(parsed_files: &[ParsedFile], choices: &'a Choices) -> Self {
        let listed = parsed_files.iter().filter(|parsed| parsed.is_read()).flat_map(|parsed| &parsed.extents);
        let listed = listed.flat_map(|(name, extent)| [(key(name), *extent), (name.clone(), *extent)]).collect();
        Self {
            choices,
            listed,
            recorded: Recordings::new(choices.recordings.iter().map(|(file, &seconds)| (file, seconds))),
        }
    }

    /// What a column or a table says of a part's conversation.
    pub(super) fn stated(&self, part: &Part) -> Option<Extent> {
        let names = [&*part.conversation, part.stimulus()].into_iter().flat_map(|name| [name.to_owned(), key(name)]);
        part.extent.or_else(|| names.filter(|name| !name.is_empty()).find_map(|name| self.listed.get(&name).copied()))
    }

    /// The duration of a part's stimulus, from the firmest source that has one.
    fn seconds(&self, part: &Part) -> Option<f64> {
        let chosen =
            [&*part.conversation, part.stimulus()].into_iter().find_map(|name| self.choices.durations.get(name));
        let stated = || {
            self.stated(part).map(|extent| match extent {
                Extent::Seconds(seconds) => seconds,
                Extent::Count(count) => count.into(),
            })
        };
        let recorded = || self.recorded.named_after(part.stimulus());
        let seconds = chosen.copied().or(self.choices.duration).or_else(stated).or_else(recorded).or(part.duration);
        seconds.filter(|seconds| seconds.is_finite() && *seconds > 0.0)
    }
}

/// Makes time the axis of every conversation that has marks in time and no utterances.
pub(super) fn make_bins(parsed_files: &mut [ParsedFile], base: &Corpus, extents: &Extents, notes: &mut Vec<Note>) {
    let mut conversations: Vec<Vec<PartIndex>> = by_conversation(parsed_files).into_values().collect();
    conversations.retain(|parts| parts.iter().any(|&(parsed, part)| parsed_files[parsed].parts[part].is_timed()));
    let mut latest = BTreeMap::<String, f64>::new();
    for parts in &conversations {
        drop_edges_of_points(parsed_files, parts);
        for part in parts.iter().map(|&(parsed, part)| &parsed_files[parsed].parts[part]) {
            let ends = part.tracks.iter().filter_map(|track| track.labels.spans()).flatten().map(|span| span.end);
            let known = latest.entry(part.stimulus().into()).or_default();
            *known = ends.fold(*known, f64::max);
        }
    }
    let mut unstated = 0;
    for parts in conversations {
        let all = || parts.iter().map(|&(parsed, part)| &parsed_files[parsed].parts[part]);
        let Some(first) = all().next() else { continue };
        let saved = base.position(&first.conversation).map(|position| &base.conversations[position]);
        let width = parts.iter().find_map(|&(parsed, _)| parsed_files[parsed].choices.bin_seconds);
        let has_other_labels = all().any(|part| part.tracks.iter().any(|track| track.labels.spans().is_none()));
        let has_utterances =
            all().any(|part| !part.transcript.is_empty()) || saved.is_some_and(|saved| saved.timeline.is_none());
        if has_utterances || (has_other_labels && width.is_none()) {
            continue;
        }
        let stated = all().filter_map(|part| extents.seconds(part)).reduce(f64::max);
        let are_presses =
            all().flat_map(|part| &part.tracks).all(|track| matches!(track.labels, Labels::Times(_, Timing::Presses)));
        unstated += usize::from(stated.is_none() && saved.is_none() && are_presses);
        let duration = stated.unwrap_or(latest[first.stimulus()]);
        let timeline = Timeline::new(duration, width.unwrap_or(Timeline::DEFAULT_BIN_SECONDS));
        let timeline = saved.and_then(|saved| saved.timeline).unwrap_or(timeline);
        let fault = fault(timeline, &first.conversation);
        for (parsed, part) in parts {
            match &fault {
                Some(refusal) => parsed_files[parsed].refuse(refusal.clone()),
                None => bin(&mut parsed_files[parsed], part, timeline),
            }
        }
    }
    notes.extend((unstated > 0).then(|| {
        Note::counted(unstated, "conversation", "with no stated duration taken to last until the stimulus's last mark")
    }));
}

fn fault(Timeline { duration, bin_seconds: width, .. }: Timeline, conversation: &str) -> Option<Refusal> {
    if duration <= 0.0 {
        let found = format!("nobody marks a time in {}, so it is not known how long it lasts", quoted(conversation));
        return Some(Refusal::new(found, "Give its duration, or leave it out."));
    }
    let fits = width > 0.0 && width.is_finite() && duration / width <= limits::UTTERANCES.into();
    let found = format!("bins of {width} s do not cut {duration} s into between 1 and 1,000,000 parts");
    (!fits).then(|| {
        Refusal::new(found, "Choose a larger width, or check the unit of the times.").settled_by(Choice::BinSeconds)
    })
}

/// Lists of points that start at 0 are label tracks. Their ends, where they have one, give the duration.
fn drop_edges_of_points(parsed_files: &mut [ParsedFile], parts: &[PartIndex]) {
    let tracks = || {
        let tracks = parts.iter().flat_map(|&(parsed, part)| &parsed_files[parsed].parts[part].tracks);
        tracks.filter_map(|track| track.labels.spans()).filter(|points| !points.is_empty())
    };
    let all_start_at_zero = tracks().count() > 1 && tracks().all(|points| points[0].start == 0.0);
    let ends = || tracks().filter(|points| points.len() > 1).map(|points| points[points.len() - 1].end);
    let all_end_alike =
        all_start_at_zero && ends().count() > 1 && ends().fold(0.0, f64::max) - ends().fold(f64::MAX, f64::min) <= 0.1;
    for &(parsed, part) in parts {
        let part = &mut parsed_files[parsed].parts[part];
        for track in &mut part.tracks {
            let Labels::Times(points, timing @ Timing::Presses) = &mut track.labels else { continue };
            let Some((first, last)) = points.first().zip(points.last()) else { continue };
            let has_start = first.start == 0.0 && (all_start_at_zero || !first.text.is_empty());
            let has_end = points.len() > 1 && (all_end_alike || words::among(&last.text.to_ascii_lowercase(), "end"));
            if has_start && has_end {
                *points = points.windows(2).map(|pair| Span { end: pair[1].start, ..pair[0].clone() }).collect();
                *timing = Timing::LabelTrack;
            } else if has_start {
                // A label names what starts at its point, and so what the next one ends.
                *points = points.windows(2).map(|pair| Span::point(pair[1].start, &pair[0].text)).collect();
            } else if has_end {
                part.duration = points.pop().map(|end| end.start);
            }
        }
    }
}

/// Turns a part's times into labels on the bins.
fn bin(parsed: &mut ParsedFile, part: usize, timeline: Timeline) {
    let mut outside = 0;
    let part = &mut parsed.parts[part];
    part.timeline = Some(timeline);
    if part.is_timed() {
        part.length = Length::Exactly(timeline.bins());
    }
    for track in &mut part.tracks {
        let Labels::Times(spans, timing) = &track.labels else { continue };
        let (mut marks, closing) = marks(spans, *timing, timeline.duration);
        let given = marks.len();
        marks.retain(|mark| (0.0..=timeline.duration).contains(&mark.start));
        outside += given - marks.len();
        track.labels = Labels::Binned(annotation(&marks, closing, timeline));
    }
    parsed.report.resolved.bin_seconds = Some(timeline.bin_seconds);
    parsed.count(outside, "mark", "before the start or after the end left out");
}

/// A track's marks in order, each with the words for the segment that it ends; and the words for the last segment.
fn marks(spans: &[Span], timing: Timing, duration: f64) -> (Vec<Span>, &str) {
    if timing == Timing::Presses {
        return (spans.to_vec(), "");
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
    let mut closing = "";
    for span in spans {
        let is_point = span.start == span.end;
        if !is_point && is_inner(span.start) && !follows_an_end(span.start) {
            marks.push(Span::point(span.start, ""));
        }
        match is_inner(span.end) || (is_point && span.end > 0.0 && span.end < duration) {
            true => marks.push(Span::point(span.end, &span.text)),
            false => closing = &span.text,
        }
    }
    marks.sort_by(|left, right| left.start.total_cmp(&right.start));
    marks.dedup_by(|later, earlier| later.start == earlier.start);
    (marks, closing)
}

fn annotation(marks: &[Span], closing: &str, timeline: Timeline) -> Annotation {
    let mut annotation = timeline.annotation("", marks.iter().map(|mark| mark.start));
    let described =
        marks.iter().map(|mark| (timeline.site(mark.start), &*mark.text)).chain([(timeline.bins() - 1, closing)]);
    annotation.descriptions = super::resolve::by_segment(described.collect(), &annotation.marks, timeline.bins() - 1);
    annotation
}
