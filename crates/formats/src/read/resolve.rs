//! Turns a track into an annotation, once its conversation's length and transcript are known.

use std::collections::BTreeMap;

use crowdseg_core::{Annotation, Order, Utterance};

use super::document::{Labels, Span, position};
use crate::report::quoted;
use crate::{Choice, Refusal};

/// What a track is resolved against.
pub(super) struct Frame<'a> {
    pub conversation: &'a str,
    pub length: u32,
    /// Where the length comes from, for a message.
    pub length_source: &'a str,
    pub transcript: &'a [Utterance],
    /// The conversation's position for each of the part's, where the part names its utterances.
    pub positions: Option<Vec<u32>>,
    pub origin: u32,
    pub marks_start: bool,
}

impl Frame<'_> {
    /// The conversation's position for one of the part's.
    pub fn place(&self, position: u32) -> Result<u32, Refusal> {
        let position =
            self.positions.as_ref().and_then(|positions| positions.get(position as usize).copied()).unwrap_or(position);
        if position < self.length {
            return Ok(position);
        }
        let (name, length, source) = (quoted(self.conversation), self.length, self.length_source);
        let found = format!(
            "utterance {} is past the end of {name}, which has {length} utterances according to {source}",
            position + self.origin
        );
        Err(Refusal::new(found, "Correct the number or the length, or check whether utterances count from 0 or 1."))
    }

    pub fn annotation(&self, name: &str, labels: &Labels) -> Result<Annotation, Refusal> {
        let (sites, shift) = (self.length - 1, u32::from(self.marks_start));
        let site = |position: u32| position.checked_sub(shift).filter(|&site| site < sites);
        let mut described = Vec::new();
        let mut annotation = match labels {
            Labels::Judged(given) | Labels::Ticks(given) => {
                for (&position, text) in &given.descriptions {
                    described.extend(self.place(position).ok().map(|position| (position, text.as_str())));
                }
                match (labels, &self.positions) {
                    (Labels::Ticks(_), _) => {
                        let marks = given.marks.iter().map(|&mark| self.place(mark)).collect::<Result<Vec<_>, _>>()?;
                        Annotation::complete(name, sites, marks.into_iter().filter_map(site))
                    }
                    (_, Some(_)) => {
                        let mut labels = given
                            .labels()
                            .map(|(position, label)| Ok((self.place(position)?, label)))
                            .collect::<Result<Vec<_>, Refusal>>()?;
                        labels.order();
                        labels.dedup_by_key(|&mut (position, _)| position);
                        Annotation::from_sites(
                            name,
                            labels.into_iter().filter_map(|(position, label)| Some((site(position)?, label))),
                        )
                    }
                    (_, None) => {
                        given.judged.last().map(|range| self.place(range.end - 1)).transpose()?;
                        let mut annotation =
                            Annotation::complete(name, sites, given.marks.iter().filter_map(|&mark| site(mark)));
                        let shifted = given
                            .judged
                            .iter()
                            .map(|range| range.start.saturating_sub(shift)..(range.end - shift).min(sites));
                        annotation.judged = shifted.filter(|range| !range.is_empty()).collect();
                        annotation
                    }
                }
            }
            Labels::Marks(marks) => {
                let mut positions = Vec::new();
                for mark in marks {
                    let placed = position(mark.number.into(), self.origin).and_then(|position| self.place(position));
                    let position = placed.map_err(|refusal| refusal.at_row(mark.row))?;
                    positions.extend(site(position));
                    described.push((position, mark.description.as_str()));
                }
                Annotation::complete(name, sites, positions)
            }
            Labels::Times(spans) => Annotation::complete(name, sites, Timeline::of(self)?.marks(spans, &mut described)),
        };
        annotation.descriptions = by_segment(described, &annotation.marks, sites);
        Ok(annotation)
    }
}

/// Descriptions by the last utterance of the segment that they lie in.
fn by_segment(described: Vec<(u32, &str)>, marks: &[u32], last: u32) -> BTreeMap<u32, String> {
    let (mut descriptions, mut previous) = (BTreeMap::<u32, String>::new(), None);
    for (position, text) in described.into_iter().filter(|(_, text)| !text.is_empty()) {
        let end = marks.get(marks.partition_point(|&mark| mark < position)).copied().unwrap_or(last);
        if previous.replace((end, text)) != Some((end, text)) {
            descriptions.entry(end).and_modify(|known| known.extend(["; ", text])).or_insert_with(|| text.into());
        }
    }
    descriptions
}

/// The times of a conversation's utterances, each kind in order, with the utterance's position.
struct Timeline {
    ends: Vec<(f64, u32)>,
    middles: Vec<(f64, u32)>,
}

impl Timeline {
    fn of(frame: &Frame) -> Result<Self, Refusal> {
        let transcript = frame.transcript;
        let times = |(index, utterance): (usize, &Utterance)| {
            let end = utterance.end.or_else(|| transcript.get(index + 1).map_or(utterance.start, |next| next.start))?;
            Some(((end, index as u32), ((utterance.start.unwrap_or(end) + end) / 2.0, index as u32)))
        };
        let (mut ends, mut middles): (Vec<_>, Vec<_>) = transcript.iter().enumerate().filter_map(times).unzip();
        if ends.is_empty() {
            return Err(no_timeline(frame.conversation));
        }
        for times in [&mut ends, &mut middles] {
            times.order_by(|left, right| left.0.total_cmp(&right.0));
        }
        Ok(Self { ends, middles })
    }

    /// The utterance whose end is nearest.
    fn nearest_end(&self, time: f64) -> u32 {
        let after = self.ends.partition_point(|&(end, _)| end <= time);
        let around = &self.ends[after.saturating_sub(1)..self.ends.len().min(after + 1)];
        around
            .iter()
            .min_by(|left, right| (left.0 - time).abs().total_cmp(&(right.0 - time).abs()))
            .map_or(0, |&(_, position)| position)
    }

    /// How many utterances lie mostly before a time.
    fn before(&self, time: f64) -> usize {
        self.middles.partition_point(|&(middle, _)| middle < time)
    }

    fn marks<'a>(&self, spans: &'a [Span], described: &mut Vec<(u32, &'a str)>) -> Vec<u32> {
        let (mut marks, mut covered) = (Vec::new(), 0);
        for span in spans {
            // A start counts only after utterances that no segment covers; otherwise it is the end before, less exactly.
            let first = self.before(span.start);
            if first > covered && span.start < span.end {
                marks.push(self.middles[first - 1].1);
            }
            covered = covered.max(self.before(span.end));
            if self.before(span.end) > 0 {
                marks.push(self.nearest_end(span.end));
                described.push((self.nearest_end(span.end), &span.text));
            }
        }
        marks
    }
}

pub(super) fn no_timeline(conversation: &str) -> Refusal {
    let found = format!("segments are given in time, but {} has no utterances with times", quoted(conversation));
    Refusal::new(
        found,
        "Add a transcript with times, say which tier holds the utterances, or choose a width for time bins.",
    )
    .settled_by(Choice::BinSeconds)
}

/// Bins of equal width that stand for utterances, up to `duration`.
pub(super) fn bins(width: f64, duration: f64) -> Result<Vec<Utterance>, Refusal> {
    let count = (duration / width - 1e-9).ceil().max(1.0);
    if !(width > 0.0 && width.is_finite() && count <= crate::limits::UTTERANCES.into()) {
        let found = format!("bins of {width} s do not cut {duration} s into between 1 and 1,000,000 utterances");
        return Err(Refusal::new(found, "Choose a larger width.").settled_by(Choice::BinSeconds));
    }
    let bin = |index: u32| {
        let mut bin = Utterance::default();
        (bin.start, bin.end) = (Some(f64::from(index) * width), Some(f64::from(index + 1) * width));
        bin
    };
    Ok((0..count as u32).map(bin).collect())
}
