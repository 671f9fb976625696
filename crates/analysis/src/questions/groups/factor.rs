//! What groups and conditions have in common: some values side by side, tested two at a time.

use std::collections::BTreeMap;

use crowdseg_core::study::Means;
use crowdseg_core::study::groups::{Comparison, Place};
use crowdseg_core::study::nesting::Nesting;
use serde::{Deserialize, Serialize};

/// Of more values than this, only some are compared.
pub const MOST_GROUPS: usize = 6;
/// Two sides differ at this adjusted p or less.
pub(super) const LEVEL: f64 = 0.05;
/// About how many steps the permutations of one factor may take.
pub(super) const BUDGET: f64 = 1e8;

/// An attribute of the annotators, or something that sets passes apart, such as the grain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Factor {
    pub name: String,
    /// In the natural order of their values.
    pub groups: Vec<Group>,
    /// How many values are not among them.
    pub other_values: usize,
    pub pairs: Vec<Pair>,
}

/// Some annotators, or the passes in one condition.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub value: String,
    pub means: Means,
    /// The positions of its conversations.
    pub conversations: Vec<usize>,
    /// A group's own consensus in each of those. A condition's is the corpus's.
    pub boundaries: BTreeMap<usize, Vec<u32>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    /// Their positions among the factor's groups.
    pub groups: [usize; 2],
    pub comparison: Comparison,
    /// Where two groups that are shown to differ do so, in the sites of the bins.
    pub places: Vec<Place>,
    /// For a coarse and a fine condition of the same people.
    pub nesting: Option<Nesting>,
}

impl Factor {
    /// The positions of each two of its groups.
    pub(super) fn couples(&self) -> Vec<[usize; 2]> {
        let count = self.groups.len();
        (0..count).flat_map(|one| (one + 1..count).map(move |other| [one, other])).collect()
    }

    pub fn values(&self, pair: &Pair) -> [&str; 2] {
        pair.groups.map(|group| self.groups[group].value.as_str())
    }

    /// One of its tests' p, adjusted for all of them by Holm's method.
    pub fn adjusted(&self, p: f64) -> f64 {
        let all = self.pairs.iter().flat_map(|pair| pair.comparison.tests).flatten();
        let mut all: Vec<f64> = all.map(|test| test.p).collect();
        all.sort_by(f64::total_cmp);
        let steps = all.iter().zip((1..=all.len()).rev()).take_while(|(other, _)| **other <= p);
        steps.map(|(p, left)| p * left as f64).fold(0.0, f64::max).min(1.0)
    }

    /// Whether even the clearest difference would not pass.
    pub fn has_too_few_people(&self) -> bool {
        let tests = self.pairs.iter().flat_map(|pair| pair.comparison.tests).flatten().count();
        self.pairs.iter().all(|pair| pair.comparison.least_p * tests as f64 > LEVEL)
    }

    pub fn differs(&self, pair: &Pair) -> bool {
        pair.comparison.tests.iter().flatten().any(|test| self.adjusted(test.p) <= LEVEL)
    }
}
