//! Whether marks coincide with other people's more than they do when shifted round the conversation.

use std::collections::BTreeMap;

use super::Options;
use super::series::{on_grid, tapered};
use crate::{Annotation, Corpus, Votes};

/// The spread under chance is measured on at most this many evenly spaced shifts.
const SHIFTS: usize = 64;
/// A crowd is better than chance from this many standard deviations above it: 2% by luck.
const CROWD_Z: f64 = 2.05;
/// The score that one annotator must reach. It is higher than the crowd's because a guesser who passes by luck does harm, and many are tested.
const ANNOTATOR_Z: f64 = 3.0;
/// A guesser falls this many standard deviations short of someone half as good as the real annotators.
const SHORTFALL_Z: f64 = 2.0;
/// There are sites enough to tell if that someone would stand this far above chance.
const TELLING_Z: f64 = 2.5;
/// Fewer marks than this can all miss by bad luck.
const FEWEST_MARKS: f64 = 10.0;

/// How some marks score. A mark scores the others' vote share at its site, and less of it at sites near by.
#[derive(Clone, Copy, Default)]
struct Score {
    sites: f64,
    marks: f64,
    /// Their score minus its mean over every shift.
    excess: f64,
    /// The variance of that over shifts.
    variance: f64,
}

impl Score {
    fn of(annotation: &Annotation, votes: &[Votes], near: usize) -> Self {
        // Shifts go round the sites that they and somebody else judged.
        let shared = || annotation.labels().filter(|&(site, _)| votes[site as usize].judged > 1);
        let mut others: Vec<f64> = votes.iter().map(|site| site.share()).collect();
        for (site, is_mark) in annotation.labels() {
            let Votes { marks, judged } = votes[site as usize];
            others[site as usize] = Votes { marks: marks - u32::from(is_mark), judged: judged - 1 }.share();
        }
        // The wide taper forgives a near miss. The narrow one keeps dense marks from blurring into a level.
        let score = |site: usize| tapered(&others, site, near + 1) + tapered(&others, site, near.max(1));
        let scores: Vec<f64> = shared().map(|(site, _)| score(site as usize)).collect();
        let marks: Vec<usize> = shared().enumerate().filter(|(_, label)| label.1).map(|(place, _)| place).collect();
        if marks.is_empty() {
            return Self::default();
        }

        let mean = marks.len() as f64 * scores.iter().sum::<f64>() / scores.len() as f64;
        let excess =
            |shift: usize| marks.iter().map(|place| scores[(place + shift) % scores.len()]).sum::<f64>() - mean;
        // Shifts by no more than near still match, and would pass off agreement as the spread of chance.
        let far = (near + 1..scores.len().saturating_sub(near)).step_by(scores.len().div_ceil(SHIFTS));
        let squares = far.clone().map(|shift| excess(shift) * excess(shift));
        match far.len() {
            0 => Self::default(),
            shifts => Self {
                sites: scores.len() as f64,
                marks: marks.len() as f64,
                excess: on_grid(excess(0)),
                variance: on_grid(squares.sum::<f64>() / shifts as f64),
            },
        }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            sites: self.sites + other.sites,
            marks: self.marks + other.marks,
            excess: self.excess + other.excess,
            variance: self.variance + other.variance,
        }
    }

    /// The excess in standard deviations. It is about r × √sites, where r is the marks' correlation with the others'.
    fn z(self) -> f64 {
        if self.variance > 0.0 { self.excess / libm::sqrt(self.variance) } else { 0.0 }
    }

    fn beats_chance(self) -> bool {
        self.z() > ANNOTATOR_Z
    }
}

/// Each annotator's score, over the corpus.
pub(super) struct Scores<'a>(BTreeMap<&'a str, Score>);

impl<'a> Scores<'a> {
    pub(super) fn new(corpus: &'a Corpus, options: &Options) -> Self {
        let mut scores = BTreeMap::<&str, Score>::new();
        for conversation in &corpus.conversations {
            let votes = conversation.votes();
            let near = options.near_in(conversation) as usize;
            for annotation in &conversation.annotations {
                let total = scores.entry(&annotation.annotator).or_default();
                *total = total.plus(Score::of(annotation, &votes, near));
            }
        }
        Self(scores)
    }

    /// False where no shift would change anything, as with one annotator or no marks.
    pub(crate) fn look_like_chance(&self) -> bool {
        let total = self.0.values().copied().fold(Score::default(), Score::plus);
        // Every coincidence is in two people's scores, which doubles the variance of their sum.
        total.variance > 0.0 && total.excess < CROWD_Z * libm::sqrt(2.0 * total.variance)
    }

    /// Those who do not beat chance, and are clearly less than half as good as those who do.
    pub(super) fn guessers(&self) -> Vec<&'a str> {
        let real = || self.0.values().filter(|score| score.beats_chance());
        let real_sites: f64 = real().map(|score| score.sites).sum();
        let total: f64 = real().map(|score| on_grid(score.z() * libm::sqrt(score.sites))).sum();
        let real_correlation = total / real_sites.max(1.0);
        let is_guessing = |score: &Score| {
            let half_as_good = real_correlation / 2.0 * libm::sqrt(score.sites);
            let falls_short = half_as_good - score.z() > SHORTFALL_Z && half_as_good > TELLING_Z;
            let marks_everything = score.marks == score.sites && real_sites > 0.0;
            score.marks >= FEWEST_MARKS && !score.beats_chance() && (falls_short || marks_everything)
        };
        self.0.iter().filter(|(_, score)| is_guessing(score)).map(|(&name, _)| name).collect()
    }
}
