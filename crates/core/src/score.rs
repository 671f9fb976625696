//! One set of boundaries scored against another.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::Annotation;

/// `part / whole`, undefined where `whole` is 0.
pub fn share(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

/// The four cells of Passonneau & Litman's Table 2. Add them up to pool conversations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Confusion {
    /// Sites that both call a boundary.
    pub hits: u64,
    /// Sites that only the one being scored calls a boundary.
    pub false_alarms: u64,
    /// Sites that only the target calls a boundary.
    pub misses: u64,
    pub rejections: u64,
}

impl Confusion {
    /// Scores an annotator's marks against ascending `boundaries`, on the sites that the annotator judged.
    pub fn of(annotation: &Annotation, boundaries: &[u32]) -> Self {
        let below = |site: u32| boundaries.partition_point(|&boundary| boundary < site) as u64;
        let targets: u64 = annotation.judged.iter().map(|range| below(range.end) - below(range.start)).sum();
        let hits = annotation.marks.iter().filter(|mark| boundaries.binary_search(mark).is_ok()).count() as u64;
        let false_alarms = annotation.marks.len() as u64 - hits;
        let rejections = u64::from(annotation.judged_sites()) - targets - false_alarms;
        Self { hits, false_alarms, misses: targets - hits, rejections }
    }

    pub fn precision(&self) -> Option<f64> {
        share(self.hits, self.hits + self.false_alarms)
    }

    pub fn recall(&self) -> Option<f64> {
        share(self.hits, self.hits + self.misses)
    }

    /// 2 hits / (marks + boundaries).
    pub fn f_score(&self) -> Option<f64> {
        share(2 * self.hits, 2 * self.hits + self.false_alarms + self.misses)
    }

    pub fn fallout(&self) -> Option<f64> {
        share(self.false_alarms, self.false_alarms + self.rejections)
    }

    /// The share of sites on which the two differ.
    pub fn error(&self) -> Option<f64> {
        let wrong = self.false_alarms + self.misses;
        share(wrong, wrong + self.hits + self.rejections)
    }
}

impl AddAssign for Confusion {
    fn add_assign(&mut self, other: Self) {
        self.hits += other.hits;
        self.false_alarms += other.false_alarms;
        self.misses += other.misses;
        self.rejections += other.rejections;
    }
}

impl std::iter::Sum for Confusion {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |mut total, part| {
            total += part;
            total
        })
    }
}
