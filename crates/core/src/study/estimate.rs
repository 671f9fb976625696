//! Scores with their 95% intervals.

use rand::RngExt;
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::pairs::Total;
use crate::random::stream;
use crate::score::Confusion;
use crate::summary::Summary;

const RESAMPLES: u32 = 1000;
/// Fewer parts say too little about their own spread.
const FEWEST_PARTS: usize = 3;
const Z: f64 = 1.959964;

/// A number, and its interval where the data allow one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    pub interval: Option<[f64; 2]>,
}

impl Estimate {
    pub fn low(&self) -> Option<f64> {
        self.interval.map(|ends| ends[0])
    }

    pub fn high(&self) -> Option<f64> {
        self.interval.map(|ends| ends[1])
    }

    /// F1 = 2 J / (1 + J), where J is the share of hits among hits, false alarms and misses. J has Wilson's interval.
    pub(super) fn f_score(counts: Confusion) -> Option<Self> {
        let value = counts.f_score()?;
        let events = (counts.hits + counts.false_alarms + counts.misses) as f64;
        let hits = counts.hits as f64;
        let spread = Z * libm::sqrt(hits * (events - hits) / events + Z * Z / 4.0);
        let ends = [-spread, spread].map(|offset| ((hits + Z * Z / 2.0 + offset) / (events + Z * Z)).clamp(0.0, 1.0));
        Some(Self { value, interval: Some(ends.map(|share| 2.0 * share / (1.0 + share))) })
    }

    /// The mean of some parts, with the interval from resampling them.
    pub(super) fn of_parts(value: f64, mut parts: Vec<Total>, seed: u64) -> Self {
        parts.sort_by(|a, b| a.sum.total_cmp(&b.sum).then(a.weight.total_cmp(&b.weight)));
        let count = parts.len() as u32;
        let mut generator = stream(seed, "resample");
        let mut resample = || (0..count).map(|_| parts[generator.random_range(0..count) as usize]).sum::<Total>();
        let resampled = (0..RESAMPLES).filter_map(|_| resample().mean()).collect();
        Bootstrap { value, resampled, parts: parts.len() }.estimate()
    }

    /// Keeps the interval between the bounds that the number has.
    pub fn between(self, least: f64, most: f64) -> Self {
        Self { interval: self.interval.map(|ends| ends.map(|end| end.clamp(least, most))), ..self }
    }
}

/// A number on the data as they are, and on each resample of their parts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bootstrap {
    pub value: f64,
    pub resampled: Vec<f64>,
    /// How many parts each resample drew from.
    pub parts: usize,
}

impl Bootstrap {
    /// This number less another on the same resamples. The difference is known better than either.
    pub fn minus(&self, other: &Self) -> Self {
        let resampled = self.resampled.iter().zip(&other.resampled).map(|(ours, theirs)| ours - theirs).collect();
        Self { value: self.value - other.value, resampled, parts: self.parts }
    }

    pub fn standard_error(&self) -> Option<f64> {
        if self.parts < FEWEST_PARTS {
            return None;
        }
        let sd = Summary::of(self.resampled.iter().copied())?.sd()?;
        Some(sd * libm::sqrt(self.parts as f64 / (self.parts - 1) as f64))
    }

    /// The value ± Student's t × the standard error. Percentiles of the resamples would be too narrow with the handful
    /// of parts that most studies have.
    pub fn estimate(&self) -> Estimate {
        let value = self.value;
        let Some(error) = self.standard_error() else { return Estimate { value, interval: None } };
        let t = StudentsT::new(0.0, 1.0, (self.parts - 1) as f64).map_or(Z, |t| t.inverse_cdf(0.975));
        // Platforms differ in t's last digits.
        let t = libm::round(t * 1e4) / 1e4;
        Estimate { value, interval: Some([value - t * error, value + t * error]) }
    }
}
