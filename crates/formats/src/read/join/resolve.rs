//! Turns a track into an annotation, once its conversation's length and transcript are known.

use crowdseg_core::gaps::{Gaps, extent};
use crowdseg_core::{Annotation, TimedMark, Utterance};

use super::wording::Words;
use crate::Refusal;
use crate::read::parse::units;
use crate::read::part::{Labels, Span, Timing, position};
use crate::report::quoted;

/// What a track is resolved against.
#[derive(Clone)]
pub(crate) struct Frame<'a> {
    pub conversation: &'a str,
    pub length: u32,
    /// Where the length comes from, for a message.
    pub length_source: &'a str,
    pub transcript: &'a [Utterance],
    /// Where the lines of a plain transcript start, in characters.
    pub offsets: &'a [usize],
    /// The conversation's position for each of the part's, where the part names its utterances.
    pub positions: Option<Vec<u32>>,
    pub origin: u32,
    pub marks_start: bool,
}

impl Frame<'_> {
    /// The conversation's position for one of the part's.
    pub(crate) fn place(&self, position: u32) -> Result<u32, Refusal> {
        let position =
            self.positions.as_ref().and_then(|positions| positions.get(position as usize).copied()).unwrap_or(position);
        if position < self.length {
            return Ok(position);
        }
        let name = quoted(self.conversation);
        let length = self.length;
        let source = self.length_source;
        let found = format!(
            "unit {} is past the end of {name}, which has {length} units according to {source}",
            position + self.origin
        );
        Err(Refusal::new(
            found,
            "Correct the number or the length, or check whether the units are numbered from 0 or 1.",
        ))
    }

    /// The annotation of someone who has no say in the length, less any labels past the end.
    pub(crate) fn cut_annotation(&self, name: &str, labels: &Labels) -> Result<(Annotation, usize), Refusal> {
        let reach = labels.reach(self.origin);
        if reach <= self.length {
            return self.annotation(name, labels);
        }
        let (whole, outside) = Frame { length: reach, ..self.clone() }.annotation(name, labels)?;
        let mut cut = Annotation::from_sites(name, whole.labels().take_while(|&(site, _)| site < self.length - 1));
        cut.descriptions = whole.descriptions;
        cut.descriptions.retain(|&last, _| last < self.length);
        cut.types = whole.types;
        cut.types.retain(|&last, _| last < self.length);
        Ok((cut, outside))
    }

    /// The annotation, and how many marks in time lay outside the utterances.
    pub(crate) fn annotation(&self, name: &str, labels: &Labels) -> Result<(Annotation, usize), Refusal> {
        let sites = self.length - 1;
        let shift = u32::from(self.marks_start);
        let site = |position: u32| position.checked_sub(shift).filter(|&site| site < sites);
        let mut words = Words::default();
        let mut outside = 0;
        let mut annotation = match labels {
            Labels::Judged(given) | Labels::Ticks(given) => {
                for (&position, text) in &given.descriptions {
                    self.place(position).into_iter().for_each(|position| words.add(position, text, ""));
                }
                for (&position, name) in &given.types {
                    self.place(position).into_iter().for_each(|position| words.add(position, "", name));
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
                        labels.sort();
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
                        // Labels that were changed after their export have lost their times.
                        let mut timed = Vec::from_iter(given.times.iter().map(|mark| mark.site));
                        timed.dedup();
                        if timed == annotation.marks {
                            annotation.times = given.times.clone();
                        }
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
                    words.add(position, &mark.description, &mark.segment_type);
                }
                Annotation::complete(name, sites, positions)
            }
            Labels::Times(spans, timing) => {
                let times = Speech::of(self)?.marks(spans, &mut words);
                let mut times: Vec<TimedMark> = times.into_iter().filter(|mark| mark.site < sites).collect();
                outside = if *timing == Timing::Presses { spans.len() - times.len() } else { 0 };
                times.sort_by(|left, right| left.seconds.total_cmp(&right.seconds));
                if *timing != Timing::Presses {
                    times.dedup_by_key(|mark| mark.site);
                }
                let mut annotation = Annotation::complete(name, sites, times.iter().map(|mark| mark.site));
                // Where utterances overlap, the order of the times may not be that of their sites.
                if times.is_sorted_by_key(|mark| mark.site) {
                    annotation.times = times;
                }
                annotation
            }
            Labels::Regions(_) if self.offsets.is_empty() => return Err(no_text(self.conversation)),
            Labels::Regions(regions) => {
                return self.annotation(name, &Labels::Judged(units::annotation(regions, self.offsets)?));
            }
            Labels::Binned(binned) => {
                let mut annotation = binned.clone();
                annotation.annotator = name.into();
                return Ok((annotation, 0));
            }
        };
        words.put_on(&mut annotation, sites);
        Ok((annotation, outside))
    }
}

/// When a conversation's utterances are spoken.
struct Speech {
    gaps: Gaps,
    /// Each middle in order, with the utterance's position.
    middles: Vec<(f64, u32)>,
}

impl Speech {
    fn of(frame: &Frame) -> Result<Self, Refusal> {
        let middle = |position: usize| {
            extent(frame.transcript, position).map(|[start, end]| ((start + end) / 2.0, position as u32))
        };
        let mut middles = Vec::from_iter((0..frame.transcript.len()).filter_map(middle));
        if middles.is_empty() {
            return Err(no_timeline(frame.conversation));
        }
        middles.sort_by(|left, right| left.0.total_cmp(&right.0));
        Ok(Self { gaps: Gaps::of(frame.transcript), middles })
    }

    /// How many utterances lie mostly before a time.
    fn before(&self, time: f64) -> usize {
        self.middles.partition_point(|&(middle, _)| middle < time)
    }

    /// Each mark, with the last utterance too as a site.
    fn marks<'a>(&self, spans: &'a [Span], words: &mut Words<'a>) -> Vec<TimedMark> {
        let mut marks = Vec::new();
        let mut covered = 0;
        for span in spans {
            // A start counts only after utterances that no segment covers; otherwise it is the end before, less exactly.
            let first = self.before(span.start);
            if first > covered && span.start < span.end {
                marks.push(TimedMark { seconds: span.start, site: self.middles[first - 1].1 });
            }
            covered = covered.max(self.before(span.end));
            if let Some(site) = self.gaps.nearest(span.end) {
                marks.push(TimedMark { seconds: span.end, site });
                words.add(site, &span.text, &span.segment_type);
            }
        }
        marks
    }
}

pub(crate) fn no_timeline(conversation: &str) -> Refusal {
    let found = format!("the marks are times, but the words or sentences of {} have no times", quoted(conversation));
    Refusal::new(found, "Add a transcript with times, or leave out the files that give positions in the text.")
}

pub(crate) fn no_text(conversation: &str) -> Refusal {
    let found = format!("spans are given in characters, but the text of {} is not in the export", quoted(conversation));
    Refusal::new(found, "Add the text file that was annotated, under that name.")
}
