//! The chance that a segment ends at each length, given that it has lasted so long.

use serde::{Deserialize, Serialize};

use crate::intervals::Intervals;
use crate::summary::Summary;

/// Past this length the hazard is constant and the ID HMM's states merge, so that its time stays linear.
pub(crate) const LONGEST_TRACKED: u32 = 1000;

/// A parametric hazard stays this far from 0 and 1, and is constant once fewer segments than this survive. Without
/// that a Poisson would rule out segments that the annotators plainly marked.
pub(crate) const PARAMETRIC_FLOOR: f64 = 1e-12;

/// Where the hazard comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HazardKind {
    /// The observed intervals, as in the 2015 paper.
    #[default]
    Empirical,
    /// The observed intervals, averaged over neighbouring lengths.
    Smoothed,
    /// 1 plus a Poisson count, with the observed mean.
    Poisson,
    /// The same chance at every length.
    Geometric,
    /// 1 plus a negative binomial count. Where the spread is below a Poisson's, that is used.
    NegativeBinomial {
        /// The mean length, or the observed one.
        mean: Option<f64>,
        /// The lengths' standard deviation, or the observed one.
        sd: Option<f64>,
    },
}

/// The fixed transition probabilities of the interval-dependent HMM, all strictly between 0 and 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hazard {
    by_length: Vec<f64>,
    beyond: f64,
}

impl Hazard {
    /// The hazard of some intervals; undefined unless one is longer than 1.
    pub fn new(intervals: &Intervals, kind: HazardKind) -> Option<Self> {
        let observed = intervals.summary().filter(|lengths| lengths.max > 1.0)?;
        let rate = 1.0 / observed.mean;
        let from_counts = |counts: Vec<LifeRow>| Self {
            by_length: counts.iter().map(|row| (row.ended + rate) / (row.at_risk + 1.0)).collect(),
            beyond: rate,
        };
        Some(match kind {
            HazardKind::Empirical => from_counts(life_table(intervals)),
            HazardKind::Smoothed => from_counts(smooth(&life_table(intervals), bandwidth(intervals))),
            HazardKind::Geometric => Self { by_length: vec![rate], beyond: rate },
            HazardKind::Poisson => Self::negative_binomial(observed.mean, 0.0),
            HazardKind::NegativeBinomial { mean, sd } => {
                Self::negative_binomial(mean.unwrap_or(observed.mean), sd.or(observed.sd()).unwrap_or(0.0))
            }
        })
    }

    /// Lengths of 1 plus a negative binomial count, or plus a Poisson count where `sd` is too small for one.
    pub fn negative_binomial(mean: f64, sd: f64) -> Self {
        let count = (mean - 1.0).clamp(1e-6, 1e6);
        let variance = (sd * sd).max(count).min(1e12);
        let success = count / variance;
        let failure = 1.0 - count / variance;
        let next_over_this = |k: u32| (count * success + f64::from(k) * failure) / f64::from(k + 1);

        // 1 / hazard obeys a recurrence that is stable downwards, from far out where the tail is nearly geometric.
        let far = LONGEST_TRACKED + (2.0 * count + 40.0 / success).min(4e6) as u32;
        let mut inverse = 1.0 / (1.0 - next_over_this(far));
        let mut by_length = vec![0.0; LONGEST_TRACKED as usize];
        for k in (0..far).rev() {
            inverse = 1.0 + next_over_this(k) * inverse;
            if let Some(hazard) = by_length.get_mut(k as usize) {
                *hazard = (1.0 / inverse).clamp(PARAMETRIC_FLOOR, 1.0 - PARAMETRIC_FLOOR);
            }
        }

        let mut survival = 1.0;
        let exhausted = by_length.iter().position(|hazard| {
            survival *= 1.0 - hazard;
            survival < PARAMETRIC_FLOOR
        });
        by_length.truncate(exhausted.map_or(usize::MAX, |last| last + 1));
        Self { beyond: exhausted.map_or(1.0 / (count + 1.0), |last| by_length[last]), by_length }
    }

    /// P(a segment has `length` utterances | it has at least that many), for a length of 1 or more.
    pub fn at(&self, length: u32) -> f64 {
        self.by_length.get(length.saturating_sub(1) as usize).copied().unwrap_or(self.beyond)
    }

    /// P(a segment has 1, 2, 3, … utterances), without end.
    pub fn length_probabilities(&self) -> impl Iterator<Item = f64> + '_ {
        (1..).scan(1.0, |survival, length| {
            let ends = *survival * self.at(length);
            *survival *= 1.0 - self.at(length);
            Some(ends)
        })
    }

    /// The length past which the hazard is constant: at least 1.
    pub(crate) fn tracked(&self) -> u32 {
        self.by_length.len() as u32
    }
}

/// How many intervals end at one length, and how many last at least so long.
#[derive(Default)]
struct LifeRow {
    ended: f64,
    at_risk: f64,
}

/// A row for each length from 1.
fn life_table(intervals: &Intervals) -> Vec<LifeRow> {
    let mut at_risk = intervals.total();
    let row = |length| {
        let row = LifeRow { ended: intervals.count(length) as f64, at_risk: at_risk as f64 };
        at_risk -= intervals.count(length);
        row
    };
    (1..=intervals.longest().min(LONGEST_TRACKED)).map(row).collect()
}

/// Silverman's rule of thumb on the logs of the lengths, and never so narrow that nothing is smoothed.
fn bandwidth(intervals: &Intervals) -> f64 {
    let logs: Vec<_> = intervals.counts().map(|(length, count)| (libm::log(f64::from(length)), count)).collect();
    let sd = Summary::of_counted(&logs).and_then(|logs| logs.sd()).unwrap_or(0.0);
    (1.06 * sd * libm::pow(intervals.total() as f64, -0.2)).max(0.1)
}

fn smooth(table: &[LifeRow], bandwidth: f64) -> Vec<LifeRow> {
    let scaled: Vec<f64> = (1..=table.len()).map(|length| libm::log(length as f64) / bandwidth).collect();
    let around = |centre: &f64| {
        scaled.iter().zip(table).fold(LifeRow::default(), |sum, (place, row)| {
            let weight = libm::exp(-0.5 * (place - centre) * (place - centre));
            LifeRow { ended: sum.ended + weight * row.ended, at_risk: sum.at_risk + weight * row.at_risk }
        })
    };
    scaled.iter().map(around).collect()
}
