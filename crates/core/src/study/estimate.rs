//! Scores with their 95% intervals.

use serde::{Deserialize, Serialize};

use crate::jackknife::{Doubt, t_95};
use crate::score::Confusion;
use crate::summary::Summary;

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
    pub(super) fn new(value: f64, doubt: Option<Doubt>) -> Self {
        Self { value, interval: doubt.map(|doubt| doubt.interval(value)) }
    }

    /// A share with Wilson's interval.
    pub fn share(part: u64, whole: u64) -> Option<Self> {
        let value = crate::score::share(part, whole)?;
        let part = part as f64;
        let spread = Z * libm::sqrt(part * (1.0 - value) + Z * Z / 4.0);
        let end = |offset: f64| ((part + Z * Z / 2.0 + offset) / (whole as f64 + Z * Z)).clamp(0.0, 1.0);
        Some(Self { value, interval: Some([end(-spread), end(spread)]) })
    }

    /// Whether it is shown to be above a bound, or shown to be below. `None` if its interval holds the bound.
    pub fn is_above(&self, bound: f64) -> Option<bool> {
        let [low, high] = self.interval?;
        (low > bound || high < bound).then_some(low > bound)
    }

    pub fn low(&self) -> Option<f64> {
        self.interval.map(|ends| ends[0])
    }

    pub fn high(&self) -> Option<f64> {
        self.interval.map(|ends| ends[1])
    }

    /// F1 = 2 J / (1 + J), where J is the share of hits among hits, false alarms and misses. J has Wilson's interval.
    pub(super) fn f_score(counts: Confusion) -> Option<Self> {
        let share = Self::share(counts.hits, counts.hits + counts.false_alarms + counts.misses)?;
        let interval = share.interval.map(|ends| ends.map(|share| 2.0 * share / (1.0 + share)));
        Some(Self { value: counts.f_score()?, interval })
    }

    /// In other units.
    pub fn times(self, factor: f64) -> Self {
        Self { value: self.value * factor, interval: self.interval.map(|ends| ends.map(|end| end * factor)) }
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
        let t = t_95((self.parts - 1) as f64);
        Estimate { value, interval: Some([value - t * error, value + t * error]) }
    }
}
