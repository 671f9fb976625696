//! The lengths of annotators' segments (Huang, Zhong & Passonneau 2015, section 6).

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Annotation;
use crate::summary::Summary;

/// Whether an annotator marked over half of what they judged. One who ticks everything would spoil every
/// conversation's fit, so such an annotation gives no intervals.
pub fn marks_too_much(annotation: &Annotation) -> bool {
    2 * annotation.marks.len() > annotation.judged_sites() as usize
}

/// One length per mark: back to the annotator's previous mark or to the start, across unjudged sites.
pub fn lengths(annotation: &Annotation) -> impl Iterator<Item = u32> + '_ {
    let marks = if marks_too_much(annotation) { &[] } else { &annotation.marks[..] };
    marks.iter().scan(0, |start, &mark| Some(mark + 1 - std::mem::replace(start, mark + 1)))
}

/// How often each length occurs.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Intervals {
    counts: BTreeMap<u32, u64>,
}

impl Intervals {
    pub fn of<'a>(annotations: impl IntoIterator<Item = &'a Annotation>) -> Self {
        const COMMON: usize = 256;
        let mut common = [0; COMMON];
        let mut counts = BTreeMap::new();
        for length in annotations.into_iter().flat_map(lengths) {
            *common.get_mut(length as usize).unwrap_or_else(|| counts.entry(length).or_default()) += 1;
        }
        counts.extend((0..).zip(common).filter(|&(_, count)| count > 0));
        Self { counts }
    }

    pub fn count(&self, length: u32) -> u64 {
        self.counts.get(&length).copied().unwrap_or(0)
    }

    /// Each length that occurs, ascending, with its count.
    pub fn counts(&self) -> impl Iterator<Item = (u32, u64)> + '_ {
        self.counts.iter().map(|(&length, &count)| (length, count))
    }

    pub fn total(&self) -> u64 {
        self.counts.values().sum()
    }

    /// The longest length, or 0.
    pub fn longest(&self) -> u32 {
        self.counts.keys().next_back().copied().unwrap_or(0)
    }

    /// The shortest length that at least this share of the intervals does not exceed, or 0.
    pub fn quantile(&self, share: f64) -> u32 {
        let mut missing = share * self.total() as f64;
        let reached = |&(_, count): &(u32, u64)| {
            missing -= count as f64;
            missing <= 0.0
        };
        self.counts().find(reached).map_or(0, |(length, _)| length)
    }

    /// The lengths' mean and spread, if there are any.
    pub fn summary(&self) -> Option<Summary> {
        Summary::of_counted(&self.counts().map(|(length, count)| (f64::from(length), count)).collect::<Vec<_>>())
    }
}
