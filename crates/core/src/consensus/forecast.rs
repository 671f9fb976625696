//! What a new annotator would mark, and so what a boundary at each site would gain.

use std::ops::Range;

use super::Crowd;
use super::series::{Sums, tapered, window};
use crate::{Annotation, Conversation, Votes, exact};

/// The chance of a mark is a blend. The graded model is the best forecast by itself, but a small crowd leaves its
/// parameters unsure, and the votes at the site and around it assume nothing.
const GRADED_WEIGHT: f64 = 0.55;
const VOTE_WEIGHT: f64 = 0.3;
const SURROUNDINGS_WEIGHT: f64 = 0.15;
/// The surroundings reach this many times as far as near does.
const SURROUNDINGS: usize = 6;
/// What an exact match is worth on top of a near one.
const EXACT_BONUS: f64 = 0.25;
/// More than all the boundaries that could compete with one are worth together.
const KNOWN_BONUS: f64 = 64.0;
/// No chance comes nearer than this to 1, so that its complement can be divided by.
const MARGIN: f64 = 1e-6;

/// A site's tally, in which each vote counts for as much as its annotator is trusted.
#[derive(Clone, Copy, Default)]
pub(super) struct Weighed {
    pub marks: f64,
    pub judged: f64,
}

impl Weighed {
    pub(super) fn votes(conversation: &Conversation, crowd: &Crowd) -> Vec<Self> {
        let mut votes = vec![Self::default(); conversation.sites() as usize];
        for annotation in &conversation.annotations {
            let weight = crowd.account(&annotation.annotator).weight;
            annotation.judged.iter().cloned().flatten().for_each(|site| votes[site as usize].judged += weight);
            annotation.marks.iter().for_each(|&site| votes[site as usize].marks += weight);
        }
        votes
    }
}

/// A new, careful annotator's marks on one conversation.
///
/// They are a Markov chain with the chance `mark` at each site, in which two marks in a row are as rare as those
/// chances allow: marks side by side mostly come from different people who mean one boundary.
pub(super) struct Forecast {
    /// The votes of those whom the graded model reads.
    pub votes: Vec<Votes>,
    pub weighed: Vec<Weighed>,
    /// In sites.
    pub near: usize,
    pub mark: Vec<f64>,
    /// P(a mark near the site) + EXACT_BONUS × P(a mark on it).
    pub gain: Vec<f64>,
    /// Whether the site can be a boundary. One that nobody marked may stand for scattered marks near it, but not for a
    /// site that most marked.
    pub is_candidate: Vec<bool>,
    /// The label that each site is known to have, if any.
    pub known: Vec<Option<bool>>,
    /// P(a mark at t | none at t − 1).
    onset: Vec<f64>,
    /// ln(1 − onset).
    log_silence: Sums,
}

impl Forecast {
    pub(super) fn new(votes: Vec<Votes>, weighed: Vec<Weighed>, graded: &[f64], near: usize) -> Self {
        let sites = votes.len();
        let marks = Sums::new(weighed.iter().map(|site| site.marks));
        let judged = Sums::new(weighed.iter().map(|site| site.judged));
        let blend = |site: usize| {
            let graded = graded.get(site).copied().unwrap_or(votes[site].share());
            if votes[site].judged == 0 {
                return graded;
            }
            let around = window(site, SURROUNDINGS * near.max(1), sites);
            let surroundings = marks.over(around.clone()) / judged.over(around);
            let share = weighed[site].marks / weighed[site].judged;
            GRADED_WEIGHT * graded + VOTE_WEIGHT * share + SURROUNDINGS_WEIGHT * surroundings
        };
        let mark: Vec<f64> = (0..sites).map(|site| exact::rounded(blend(site).min(1.0 - MARGIN))).collect();

        // P(mark at t | none at t − 1) = mark[t] / (1 − mark[t − 1]), or 1 where the two chances sum to more.
        let before = |site: usize| site.checked_sub(1).map_or(0.0, |before| mark[before]);
        let onset: Vec<f64> = (0..sites).map(|site| (mark[site] / (1.0 - before(site))).min(1.0 - MARGIN)).collect();
        let log_silence = Sums::new(onset.iter().map(|onset| exact::rounded(libm::log1p(-onset))));
        let marks = Sums::new(votes.iter().map(|site| f64::from(site.marks)));
        let majorities = Sums::new(weighed.iter().map(|site| f64::from(2.0 * site.marks > site.judged)));
        let may_be_boundary = |site: usize| {
            let around = window(site, near, sites);
            let stands_between = marks.over(around.clone()) > 0.0 && majorities.over(around) == 0.0;
            votes[site].judged > 0 && (votes[site].marks > 0 || stands_between)
        };
        let is_candidate = (0..sites).map(may_be_boundary).collect();

        let known = vec![None; sites];
        let mut forecast =
            Self { votes, weighed, near, mark, gain: Vec::new(), is_candidate, known, onset, log_silence };
        // In bins finer than near, "on the site" spreads over as much time as one bin of that width would hold.
        let exact = |site: usize| tapered(&forecast.mark, site, near.max(1));
        forecast.gain =
            (0..sites).map(|site| exact::rounded(forecast.mark_near(site) + EXACT_BONUS * exact(site))).collect();
        forecast
    }

    /// This forecast, where some sites must be boundaries and others must not.
    pub(super) fn holding(mut self, known: &Annotation) -> Self {
        for (site, is_boundary) in known.labels() {
            self.known[site as usize] = Some(is_boundary);
            self.is_candidate[site as usize] = is_boundary;
        }
        self
    }

    /// What a known boundary is worth beyond its gain, so that every best set has it.
    pub(crate) fn bonus(&self, site: usize) -> f64 {
        if self.known[site] == Some(true) { KNOWN_BONUS } else { 0.0 }
    }

    pub(super) fn sites(&self) -> usize {
        self.votes.len()
    }

    /// The sites near this one, itself included.
    pub(super) fn around(&self, site: usize) -> Range<usize> {
        window(site, self.near, self.sites())
    }

    /// How many marks they are expected to make on the sites that somebody judged.
    pub(crate) fn expected_marks(&self) -> f64 {
        self.mark.iter().zip(&self.votes).filter(|(_, votes)| votes.judged > 0).map(|(mark, _)| mark).sum()
    }

    /// P(at least one mark near the site).
    pub(super) fn mark_near(&self, site: usize) -> f64 {
        1.0 - self.silence(self.around(site))
    }

    /// Whether two boundaries in a row may stand at these sites. If they are near each other, or share more than two
    /// of their near sites, they are one boundary, unless the annotator would probably mark both.
    pub(crate) fn may_pair(&self, earlier: usize, later: usize) -> bool {
        let distance = later - earlier;
        let are_apart = distance > self.near && distance + 1 >= 2 * self.near;
        let are_known = self.known[earlier] == Some(true) && self.known[later] == Some(true);
        are_apart || are_known || self.mark[earlier].min(self.mark[later]) > 0.5
    }

    /// P(there is just one mark near either site, and it is near both): the match that their gains count twice.
    pub(super) fn overlap(&self, earlier: usize, later: usize) -> f64 {
        let first = self.around(earlier);
        let second = self.around(later);
        let lone_mark: f64 = (second.start..first.end).map(|site| self.lone_odds(site)).sum();
        exact::rounded(self.silence(first.start..second.end) * lone_mark)
    }

    /// P(no mark on these sites).
    fn silence(&self, sites: Range<usize>) -> f64 {
        (1.0 - self.mark[sites.start]) * libm::exp(self.log_silence.over(sites.start + 1..sites.end))
    }

    /// P(a stretch's only mark is at this site inside it) / P(it has no mark).
    fn lone_odds(&self, site: usize) -> f64 {
        let odds = self.onset[site] / (1.0 - self.onset[site]);
        let Some(&next) = self.mark.get(site + 1) else { return odds };
        // P(no mark at t + 1 | a mark at t).
        let pause = ((1.0 - next) / self.mark[site]).min(1.0);
        odds * pause / (1.0 - self.onset[site + 1])
    }
}
