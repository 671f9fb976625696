//! Each annotator against the consensus of the others, and who deserves a second look.

use std::collections::BTreeMap;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use statrs::distribution::{Binomial, DiscreteCDF};

use super::index::Index;
use super::{Estimate, Options, Others, median, p_value};
use crate::agreement::{matched, near_pairs};
use crate::consensus::Crowd;
use crate::random::{lot, stream};
use crate::score::Confusion;
use crate::summary::Summary;
use crate::{Annotation, Conversation, Corpus, Progress};

/// Someone is better than chance, or steadily off, at this p or less.
pub const LEVEL: f64 = 0.01;
/// Nearly silent is at most this share of the marks that the median annotator makes.
const SILENT_SHARE: f64 = 0.2;
/// A shortfall or an excess of fewer marks than this can be luck.
const FEWEST_MARKS: f64 = 6.0;
/// Steadily off is at least this share of the matched marks on one side.
const STEADY_SHARE: f64 = 2.0 / 3.0;
/// Marks that are scattered evenly within two sites of a boundary put this share on each side.
const SHARE_BY_LUCK: f64 = 0.4;

/// A reason for a second look. Stored in project files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flag {
    /// No better than their own marks shifted, and clearly below the median annotator.
    Chance,
    /// Far fewer marks than the others.
    Silent,
    /// Marks on most sites, and far more than the others.
    Most,
    /// Steadily just before the others, or just after.
    Off,
    /// A near copy of another.
    Copy,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub name: String,
    pub conversations: u32,
    pub judged: u64,
    pub marks: u64,
    /// How many the median annotator of each conversation would have marked there.
    pub usual_marks: f64,
    /// Near F1 against the consensus of the others.
    pub score: Option<Estimate>,
    /// The mean score of their marks shifted round each conversation.
    pub chance: Option<f64>,
    /// The share of such shifts that score as well as they do.
    pub p: Option<f64>,
    /// Their marks near the others' boundaries: before one, on it, and after it.
    pub timing: Timing,
    /// Their agreement index in each conversation where it is defined.
    pub indices: Vec<f64>,
    pub copy_of: Option<String>,
    /// Why they deserve a second look, if they do.
    pub flags: Vec<Flag>,
}

/// Counts of marks by where they lie from the nearest boundary.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    /// Just before it.
    pub early: u64,
    /// On it.
    pub exact: u64,
    /// Just after it.
    pub late: u64,
}

impl Timing {
    pub fn total(self) -> u64 {
        self.early + self.exact + self.late
    }

    fn count(&mut self, marks: &[u32], boundaries: &[u32], near: u32) {
        for &mark in marks {
            let next = boundaries.partition_point(|&boundary| boundary < mark);
            let ahead = boundaries.get(next).map_or(u32::MAX, |boundary| boundary - mark);
            let behind = boundaries[..next].last().map_or(u32::MAX, |boundary| mark - boundary);
            self.exact += u64::from(ahead == 0);
            self.early += u64::from((1..=near).contains(&ahead) && ahead < behind);
            self.late += u64::from(behind <= near && behind < ahead);
        }
    }

    fn is_steadily_off(self) -> bool {
        let side = self.early.max(self.late);
        let by_luck = Binomial::new(SHARE_BY_LUCK, self.total()).map_or(1.0, |coin| coin.sf(side.saturating_sub(1)));
        side > 0 && side as f64 >= STEADY_SHARE * self.total() as f64 && by_luck <= LEVEL
    }
}

impl Standing {
    pub fn index(&self) -> Option<f64> {
        Summary::of(self.indices.iter().copied()).map(|indices| indices.mean)
    }

    pub fn beats_chance(&self) -> bool {
        self.p.is_some_and(|p| p <= LEVEL)
    }

    fn flag(&mut self, median_score: f64, is_guesser: bool) {
        let marks = self.marks as f64;
        let judged = self.judged as f64;
        let is_silent = self.usual_marks >= FEWEST_MARKS && marks <= SILENT_SHARE * self.usual_marks;
        let marks_most = marks >= judged.midpoint(self.usual_marks).max(self.usual_marks + FEWEST_MARKS);
        let is_far_behind = self.score.and_then(|score| score.high()).is_some_and(|high| high < median_score);
        let is_at_chance = !self.beats_chance() && is_far_behind && !is_silent && !marks_most;
        let flags = [
            (Flag::Chance, is_guesser || is_at_chance),
            (Flag::Silent, is_silent),
            (Flag::Most, marks_most),
            (Flag::Off, self.timing.is_steadily_off()),
            (Flag::Copy, self.copy_of.is_some()),
        ];
        self.flags = flags.into_iter().filter_map(|(flag, is_raised)| is_raised.then_some(flag)).collect();
    }
}

/// What is added up over someone's conversations.
#[derive(Default)]
struct Tally {
    standing: Standing,
    counts: Confusion,
    /// Their hits when not shifted, and then under each draw of shifts.
    hits: Vec<u64>,
}

/// Everyone's standing, in the natural order of their names. `others` has an entry for each conversation.
pub fn screen(
    corpus: &Corpus,
    others: &[Others],
    crowd: &Crowd,
    options: &Options,
    progress: Progress,
) -> Vec<Standing> {
    let marks: usize = corpus.annotations().map(|one| one.marks.len()).sum();
    let draws = options.draws_within(1e8, marks as f64, 999);
    let mut tallies = BTreeMap::<&str, Tally>::new();
    for (done, (conversation, others)) in corpus.conversations.iter().zip(others).enumerate() {
        let near = options.consensus.near_in(conversation);
        let index = Index::new(conversation);
        let usual_rate = usual_rate(conversation);
        let seed = lot(options.seed, &conversation.annotations);
        for (position, annotation) in conversation.annotations.iter().enumerate() {
            let within = position as f64 / conversation.annotations.len() as f64;
            progress((done as f64 + within) / corpus.conversations.len() as f64);
            let target = others.of(position);
            let tally = tallies.entry(&annotation.annotator).or_default();
            let standing = &mut tally.standing;
            standing.conversations += 1;
            standing.judged += u64::from(annotation.judged_sites());
            standing.marks += annotation.marks.len() as u64;
            standing.usual_marks +=
                usual_rate.map_or(annotation.marks.len() as f64, |rate| rate * f64::from(annotation.judged_sites()));
            standing.timing.count(&annotation.marks, &target.marks, near.max(1));
            standing.indices.extend(index.of(annotation));
            tally.counts += matched(annotation, target, near);
            tally.hits.resize(draws as usize + 1, 0);
            add_shifted_hits(&mut tally.hits, annotation, target, near, lot(seed, [annotation]));
        }
    }
    for group in &crowd.copies {
        for copy in &group[1..] {
            tallies.entry(copy).or_default().standing.copy_of = Some(group[0].clone());
        }
    }

    let finish = |name: &str| tallies.remove(name).unwrap_or_default().finish(name, draws);
    let mut standings: Vec<Standing> = corpus.annotators().into_iter().map(finish).collect();
    let median_score = median(standings.iter().filter_map(|one| Some(one.score?.value)).collect()).unwrap_or(0.0);
    for standing in &mut standings {
        standing.flag(median_score, crowd.guessers.contains(&standing.name));
    }
    standings
}

impl Tally {
    fn finish(self, name: &str, draws: u32) -> Standing {
        let score = Estimate::f_score(self.counts);
        let both = (2 * self.counts.hits + self.counts.false_alarms + self.counts.misses) as f64;
        let shifted = self.hits.split_first().filter(|_| score.is_some());
        Standing {
            name: name.into(),
            score,
            chance: shifted.map(|(_, hits)| 2.0 * hits.iter().sum::<u64>() as f64 / f64::from(draws) / both),
            p: shifted.map(|(own, hits)| p_value(hits.iter().filter(|&hits| hits >= own).count() as u32, draws)),
            ..self.standing
        }
    }
}

/// The median share of sites marked. Of two people, neither is the usual one.
fn usual_rate(conversation: &Conversation) -> Option<f64> {
    let judges = conversation.annotations.iter().filter(|one| !one.judged.is_empty());
    let rates: Vec<f64> = judges.map(|one| one.marks.len() as f64 / f64::from(one.judged_sites())).collect();
    if rates.len() < 3 { None } else { median(rates) }
}

/// Shifts go round the sites that both judged. The first is by nothing.
fn add_shifted_hits(hits: &mut [u64], annotation: &Annotation, target: &Annotation, near: u32, seed: u64) {
    let mut marks = Vec::new();
    let mut boundaries = Vec::new();
    let mut sites = 0;
    for (site, is_mark) in annotation.labels() {
        let Some(is_boundary) = target.label(site) else { continue };
        marks.extend(is_mark.then_some(sites));
        boundaries.extend(is_boundary.then_some(sites));
        sites += 1;
    }
    if marks.is_empty() || boundaries.is_empty() {
        return;
    }
    let mut generator = stream(seed, "shifts");
    let mut shifted = Vec::new();
    for (draw, hits) in hits.iter_mut().enumerate() {
        let shift = if draw == 0 { 0 } else { generator.random_range(0..sites) };
        let (staying, wrapping) = marks.split_at(marks.partition_point(|mark| mark + shift < sites));
        shifted.clear();
        shifted.extend(wrapping.iter().map(|mark| mark + shift - sites));
        shifted.extend(staying.iter().map(|mark| mark + shift));
        *hits += near_pairs(&shifted, &boundaries, near).count() as u64;
    }
}
