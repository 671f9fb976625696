//! The study that a reading gives, over all its files: whether it looks like one, and a picture of it.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use crowdseg_core::words::count;
use crowdseg_core::{Annotation, count_distinct};

use super::agreement::Agreement;
use super::parsed::ParsedFile;
use super::part::{Labels, Part, Timing, Track};
use crate::report::excerpt;
use crate::{FileChoices, Reading, Strip};

/// With fewer sites or marks than this, any pattern may be meant.
const TELLING: usize = 12;
const MOST_STRIPS: usize = 8;
const MOST_MARKS: usize = 300;
const MOST_PAIRS: usize = 400;

/// What a file's path says where its content does not.
#[derive(Clone, Default)]
pub(crate) struct Names {
    pub conversation: String,
    pub annotator: String,
    pub conditions: Vec<(String, String)>,
}

/// One annotator's marks on one conversation.
struct Pass<'a> {
    annotator: String,
    part: &'a Part,
    track: &'a Track,
}

pub(crate) struct Study<'a> {
    /// Each conversation under each condition.
    items: Vec<Vec<Pass<'a>>>,
}

impl<'a> Study<'a> {
    pub(crate) fn of(files: impl IntoIterator<Item = (&'a ParsedFile, Names)>) -> Self {
        let mut items = BTreeMap::<_, Vec<Pass>>::new();
        for (file, names) in files {
            for part in file.parts.iter().filter(|part| !part.tracks.is_empty()) {
                let or = |own: &String, other: &String| if own.is_empty() { other.clone() } else { own.clone() };
                let item =
                    (or(&part.conversation, &names.conversation), part.conditions.clone(), names.conditions.clone());
                let pass = |track: &'a Track| Pass { annotator: or(&track.annotator, &names.annotator), part, track };
                items.entry(item).or_default().extend(part.tracks.iter().map(pass));
            }
        }
        let mut items: Vec<Vec<Pass>> = items.into_values().collect();
        // Where nobody marks a time, the rows were instructions or the like.
        items
            .retain(|passes| passes.iter().any(|pass| pass.track.labels.spans().is_none_or(|spans| !spans.is_empty())));
        Self { items }
    }

    fn passes(&self) -> impl Iterator<Item = &Pass<'a>> + Clone {
        self.items.iter().flatten()
    }

    pub(crate) fn has_marks(&self) -> bool {
        self.passes().any(|pass| !marks(pass.track).0.is_empty())
    }

    /// Whether it is one pass, which may well share its conversation with other files.
    pub(crate) fn is_lone(&self) -> bool {
        self.passes().count() == 1
    }

    /// Whether two people have marked the same thing.
    pub(crate) fn is_shared(&self) -> bool {
        self.items.iter().any(|passes| passes.iter().any(|pass| pass.annotator != passes[0].annotator))
    }

    /// Of each pass with the next on its conversation.
    pub(crate) fn agreement(&self) -> Agreement {
        let mut agreement = Agreement::default();
        for pair in self.items.iter().flat_map(|passes| passes.windows(2)).take(MOST_PAIRS) {
            let ((own, end), (others, other_end)) = (marks(pair[0].track), marks(pair[1].track));
            agreement.add(&own, &others, end.max(other_end));
        }
        agreement
    }

    /// The same for two readings that group the same marks alike, whatever they call things.
    pub(crate) fn signature(&self) -> u64 {
        let hash = |value: &dyn Fn(&mut DefaultHasher)| {
            let mut hasher = DefaultHasher::new();
            value(&mut hasher);
            hasher.finish()
        };
        let of_pass = |pass: &Pass| {
            let places = marks(pass.track).0.into_iter().map(|mark| (mark * 1000.0).round() as i64);
            let kind = (judged(pass).map(Annotation::judged_sites), pass.track.labels.spans().is_some());
            hash(&|hasher| (Vec::from_iter(places.clone()), kind).hash(hasher))
        };
        let of_item =
            |passes: &Vec<Pass>| hash(&|hasher| passes.iter().map(of_pass).fold(0, u64::wrapping_add).hash(hasher));
        self.items.iter().map(of_item).fold(self.annotators() as u64, u64::wrapping_add)
    }

    fn annotators(&self) -> usize {
        count_distinct(self.passes().map(|pass| &pass.annotator))
    }

    fn times(&self) -> impl Iterator<Item = f64> + Clone {
        self.passes().filter_map(|pass| pass.track.labels.spans()).flatten().map(|span| span.end)
    }

    /// What is odd about the marks, as a clause.
    pub(crate) fn doubt(&self) -> Option<&'static str> {
        let labelled = || self.passes().filter_map(judged);
        let is_telling = labelled().map(|labels| labels.judged_sites() as usize).sum::<usize>() >= TELLING;
        // The last utterance is marked as a matter of course.
        let is_silent = |labels: &Annotation| {
            labels.marks.iter().all(|&mark| labels.judged.last().is_some_and(|range| mark + 1 == range.end))
        };
        let is_full = |labels: &Annotation| labels.marks.len() as u32 == labels.judged_sites();
        let counts_up = |pass: &Pass| match &pass.track.labels {
            Labels::Marks(marks) => {
                marks.len() > 2 && marks.windows(2).all(|pair| pair[1].number == pair[0].number + 1)
            }
            _ => false,
        };
        let has_several = labelled().count() > 1;
        Some(match () {
            _ if self.items.len() > 3 && self.passes().all(|pass| pass.part.length.known() == Some(1)) => {
                "every item would be only one unit long"
            }
            _ if is_telling && has_several && labelled().all(is_silent) => "nobody marks anything",
            _ if is_telling && labelled().all(is_full) => "every place that was judged is marked as a boundary",
            _ if is_telling && has_several && labelled().all(|own| is_full(own) || is_silent(own)) => {
                "no annotator's labels ever vary"
            }
            _ if is_telling && self.items.iter().all(|passes| has_no_overlap(passes)) => {
                "no two annotators judged the same place"
            }
            _ if !self.items.is_empty() && self.passes().all(counts_up) => {
                "the marks only count up, as a row's number does"
            }
            _ if self.times().count() > 3 && self.times().all(|seconds| seconds <= 1.0) => {
                "every time is within the first second"
            }
            _ if !is_telling && self.agreement().is_perfect() => "everyone marks the very same places",
            _ => return None,
        })
    }

    /// Why marks that were taken to end their segments may start them, if they may.
    pub(crate) fn sign_of_starts(&self) -> Option<&'static str> {
        let opens = |labels: &Annotation| labels.marks.first() == Some(&0) && labels.judged_sites() > 5;
        let closes = |labels: &Annotation| {
            labels.judged.last().is_some_and(|range| labels.marks.last() == Some(&(range.end - 1)))
        };
        let passes = || self.passes().map(judged);
        // Those who mark starts seldom mark the last utterance, and those who mark ends nearly always do.
        let most_close = || 2 * passes().flatten().filter(|own| closes(own)).count() > passes().count();
        // In one conversation whose segments are a few words long, the first may well be one word.
        let is_dense = |own: &Annotation| own.marks.len() >= 10 && 6 * own.marks.len() > own.judged_sites() as usize;
        let may_be_luck =
            || self.items.len() == 1 && 2 * passes().flatten().filter(|own| is_dense(own)).count() > passes().count();
        if passes().count() > 3 && passes().all(|own| own.is_some_and(opens)) && !most_close() && !may_be_luck() {
            return Some("everyone marks the first unit, so a mark may mean that a segment starts there");
        }
        let (mut all, mut first_words) = (0, 0);
        for pass in self.passes().take(MOST_PAIRS) {
            let ends_sentence = |at: u32| {
                pass.part.transcript.get(at as usize).is_some_and(|said| said.text.ends_with(['.', '!', '?', '。']))
            };
            let marks = judged(pass).map_or(&[][..], |labels| &labels.marks);
            all += marks.len();
            first_words +=
                marks.iter().filter(|&&mark| (mark > 0 && ends_sentence(mark - 1)) && !ends_sentence(mark)).count();
        }
        (all >= 6 && first_words * 10 >= all * 7)
            .then_some("most marks are on the first word of a sentence, so a mark may mean that a segment starts there")
    }

    /// An offer of this study.
    pub(crate) fn offer(&self, sentence: String, choices: FileChoices) -> Reading {
        let total: usize = self.passes().map(|pass| marks(pass.track).0.len()).sum();
        let until =
            self.times().reduce(f64::max).map_or(String::new(), |seconds| format!(", the last at {seconds:.0} s"));
        let counts = [count(self.items.len(), "item"), count(self.annotators(), "annotator"), count(total, "mark")];
        let outcome = if self.items.is_empty() { "no marks".into() } else { counts.join(", ") + &until };
        let fullest = self.items.iter().rev().max_by_key(|passes| passes.len().min(MOST_STRIPS));
        Reading { sentence, outcome, choices, strips: fullest.map_or(Vec::new(), |passes| strips(passes)) }
    }
}

fn judged<'a>(pass: &Pass<'a>) -> Option<&'a Annotation> {
    match &pass.track.labels {
        Labels::Judged(annotation) | Labels::Ticks(annotation) => Some(annotation),
        _ => None,
    }
}

/// Whether a conversation has several annotators, each of whom judged a stretch of their own.
fn has_no_overlap(passes: &[Pass]) -> bool {
    let stretch = |labels: &Annotation| Some((labels.judged.first()?.start, labels.judged.last()?.end));
    let mut stretches: Vec<(u32, u32)> = passes.iter().filter_map(judged).filter_map(stretch).collect();
    stretches.sort_unstable();
    stretches.len() > 1 && stretches.windows(2).all(|pair| pair[0].1 <= pair[1].0)
}

/// A track's marks in order, in whatever it counts in, and how far it reaches.
fn marks(track: &Track) -> (Vec<f64>, f64) {
    let mut marks: Vec<f64> = match &track.labels {
        Labels::Judged(given) | Labels::Ticks(given) | Labels::Binned(given) => {
            let end = given.judged.last().map_or(0, |range| range.end);
            let marks = given.marks.iter().filter(|&&mark| mark + 1 < end);
            return (marks.map(|&mark| f64::from(mark) + 1.0).collect(), end.into());
        }
        Labels::Marks(marks) => marks.iter().map(|mark| mark.number.into()).collect(),
        Labels::Times(spans, _) => spans.iter().map(|span| span.end).filter(|&time| time > 0.0).collect(),
        Labels::Regions(regions) => regions.iter().map(|region| region.end as f64).collect(),
    };
    marks.sort_by(f64::total_cmp);
    marks.dedup();
    let end = marks.last().map_or(0.0, |last| last * 1.02);
    if matches!(track.labels, Labels::Times(_, Timing::LabelTrack)) && marks.len() > 1 {
        marks.pop();
    }
    (marks, end)
}

/// The first few annotators of a conversation.
fn strips(passes: &[Pass]) -> Vec<Strip> {
    let tracks: Vec<_> = passes.iter().take(MOST_STRIPS).map(|pass| (&pass.annotator, marks(pass.track))).collect();
    let end = tracks.iter().map(|(_, (_, end))| *end).fold(1e-9, f64::max);
    let strip = |(annotator, (marks, _)): (&String, (Vec<f64>, f64))| {
        let shown = marks.iter().step_by(marks.len().div_ceil(MOST_MARKS).max(1));
        Strip { annotator: excerpt(annotator, 40), marks: shown.map(|mark| mark / end).collect() }
    };
    tracks.into_iter().map(strip).collect()
}
