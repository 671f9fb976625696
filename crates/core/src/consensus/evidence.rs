//! How well each person's marks meet the others', as they stand and when shifted.
//!
//! A mark scores the others' marks on its site and, less, near it. With z the score's distance above its mean over
//! shifts, in their standard deviations, z / √sites is about the correlation of the person with the others.

use std::collections::BTreeMap;

use super::series::Taper;
use crate::chance::{Ring, some_far_shifts};
use crate::{Annotation, Conversation, Near, exact};

const SHIFTS: u32 = 64;
/// A lag is looked for up to this many times near, and never beyond so many sites.
const LAG_IN_NEARS: u32 = 5;
const FARTHEST_LAG: u32 = 30;
/// Marks that are moved by a lag stand this many standard deviations above chance,
const LAG_Z: f64 = 3.5;
/// this many above where they stood,
const LAG_GAIN_Z: f64 = 3.0;
/// and score this many times as much. In a long study a slight leaning would pass the other two.
const LAG_GAIN: f64 = 1.4;
/// A second timing scores this share of the first.
const SECOND_TIMING: f64 = 0.5;

/// One person's sums over their conversations.
#[derive(Clone, Debug, Default)]
pub(super) struct Evidence {
    /// The sites that they and somebody else judged.
    pub sites: f64,
    pub marks: f64,
    /// How many marks the others made there, on a weighted average.
    pub usual_marks: f64,
    /// Their score less its mean over shifts.
    excess: f64,
    /// The second and third moments of that over shifts.
    variance: f64,
    third_moment: f64,
    /// Their excess if they were taken to lag by so many sites, where two others can say which timing is the usual one.
    by_lag: BTreeMap<i32, f64>,
}

impl Evidence {
    /// An excess as a normal score. A few marks that hit are less rare than a normal curve has them, so it goes by the
    /// gamma distribution with the shifts' moments (Wilson & Hilferty, 1931).
    fn normal_score(&self, excess: f64) -> f64 {
        let skew = (self.third_moment / libm::pow(self.variance, 1.5)).max(1e-3);
        let cube = 1.0 + skew * excess / libm::sqrt(self.variance) / 2.0;
        6.0 / skew * (libm::cbrt(cube.max(0.0)) - 1.0) + skew / 6.0
    }

    /// `None` where no shift changes their score.
    pub(super) fn z(&self) -> Option<f64> {
        (self.variance > 0.0).then(|| self.excess / libm::sqrt(self.variance))
    }

    /// The chance of scoring as well by luck.
    pub(super) fn p(&self) -> Option<f64> {
        (self.variance > 0.0).then(|| libm::erfc(self.normal_score(self.excess) / std::f64::consts::SQRT_2) / 2.0)
    }

    /// By how many sites they are steadily late, or with a negative number early. Mostly 0.
    pub(super) fn lag(&self) -> i32 {
        let best = self.by_lag.iter().max_by(|a, b| a.1.total_cmp(b.1));
        let Some(((&lag, &moved), &unmoved)) = best.zip(self.by_lag.get(&0)) else { return 0 };
        let sd = libm::sqrt(self.variance);
        let is_clear = sd > 0.0 && self.normal_score(moved) > LAG_Z && moved - unmoved > LAG_GAIN_Z * sd;
        if is_clear && moved > LAG_GAIN * unmoved { lag } else { 0 }
    }

    /// By how many sites they are late, where a large part of the crowd is as late as they are. They then meet the others
    /// both as they stand and when moved earlier. Regular boundaries would have them meet when moved later too.
    pub(super) fn lag_behind_half(&self) -> i32 {
        let sd = libm::sqrt(self.variance);
        let score = |lag: i32| self.by_lag.get(&lag).copied().unwrap_or(0.0);
        let is_second_timing = |&lag: &i32| {
            let moved = score(lag);
            let is_own_peak = (1..lag).any(|between| score(between) < moved);
            let stands_out = is_own_peak && moved - score(-lag) > LAG_GAIN_Z * sd;
            stands_out && self.normal_score(moved) > LAG_Z && moved > SECOND_TIMING * score(0)
        };
        let lags = self.by_lag.keys().copied().filter(|&lag| sd > 0.0 && lag > 0).filter(is_second_timing);
        lags.max_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap_or(0)
    }

    fn add(&mut self, annotation: &Annotation, scores: &[f64], near: u32, farthest_lag: u32) {
        let ring = Ring::of(annotation);
        let score = |shift: u32| ring.shifted(shift).map(|site| scores[site]).sum::<f64>();
        let shifted = Vec::from_iter(some_far_shifts(ring.length, near, SHIFTS).map(score));
        let Some(count) = Some(shifted.len() as f64).filter(|&count| count > 1.0) else { return };
        let mean = shifted.iter().sum::<f64>() / count;
        let moment = |power: i32| shifted.iter().map(|score| (score - mean).powi(power)).sum::<f64>() / count;
        self.excess += exact::rounded(score(0) - mean);
        self.variance += exact::rounded(moment(2));
        self.third_moment += exact::rounded(moment(3));
        for lag in (-(farthest_lag as i32)..=farthest_lag as i32).filter(|_| farthest_lag > 0) {
            let undone = (-lag).rem_euclid(ring.length as i32) as u32;
            *self.by_lag.entry(lag).or_default() += exact::rounded(score(undone) - mean);
        }
    }
}

/// Everyone's evidence, against the others as `trust` weighs them. Lags are tried only if `tries_lags`.
pub(super) fn gather<'a>(
    conversations: &[&'a Conversation],
    near: Near,
    trust: impl Fn(&str) -> f64,
    tries_lags: bool,
) -> BTreeMap<&'a str, Evidence> {
    let mut all = BTreeMap::<&str, Evidence>::new();
    for conversation in conversations {
        let near = near.steps(conversation);
        let taper = Taper::new(near);
        let votes = conversation.votes();
        let people = Vec::from_iter(conversation.annotations.iter().zip(mark_weights(conversation)));
        let mut everyone = vec![0.0; votes.len()];
        let mut trusted_marks = 0.0;
        let mut trusted_labels = 0.0;
        for &(one, weight) in &people {
            let trust = trust(&one.annotator);
            add_marks(&mut everyone, one, trust * weight);
            trusted_marks += trust * one.marks.len() as f64;
            trusted_labels += trust * f64::from(one.judged_sites());
        }
        let has_two_others = people.iter().filter(|(one, _)| !one.marks.is_empty()).count() > 2;
        let farthest_lag =
            if tries_lags && has_two_others { (LAG_IN_NEARS * near.max(1)).min(FARTHEST_LAG) } else { 0 };
        for &(one, weight) in &people {
            let shared = one.judged.iter().cloned().flatten().filter(|&site| votes[site as usize].judged > 1).count();
            let evidence = all.entry(&one.annotator).or_default();
            if shared == 0 {
                continue;
            }
            evidence.sites += shared as f64;
            evidence.marks += one.marks.len() as f64;
            evidence.usual_marks += exact::rounded(f64::from(one.judged_sites()) * trusted_marks / trusted_labels);
            let mut others = everyone.clone();
            add_marks(&mut others, one, -trust(&one.annotator) * weight);
            evidence.add(one, &taper.smoothed(&others), near, farthest_lag);
        }
    }
    all
}

/// Adds someone's labels less their mean, so that a site which they did not judge gets no more than any other.
fn add_marks(series: &mut [f64], annotation: &Annotation, weight: f64) {
    let rate = annotation.marks.len() as f64 / f64::from(annotation.judged_sites().max(1));
    let mean = exact::rounded(weight * rate);
    for range in &annotation.judged {
        series[range.start as usize..range.end as usize].iter_mut().for_each(|value| *value -= mean);
    }
    annotation.marks.iter().for_each(|&site| series[site as usize] += exact::rounded(weight));
}

/// What one mark of each annotator weighs when marks are set against each other. Those of someone who marks more than
/// the crowd weigh less, as in a correlation, or their noise would drown the rest.
fn mark_weights(conversation: &Conversation) -> impl Iterator<Item = f64> {
    let people = &conversation.annotations;
    let rate = |marks: usize, labels: u64| marks as f64 / labels.max(1) as f64;
    let marks = people.iter().map(|one| one.marks.len()).sum();
    let usual = rate(marks, people.iter().map(|one| u64::from(one.judged_sites())).sum());
    people.iter().map(move |one| {
        let own = rate(one.marks.len(), one.judged_sites().into());
        if own > usual { exact::rounded(libm::sqrt(usual / own)) } else { 1.0 }
    })
}
