//! Agreement on the types of segments. A unit, which is an utterance or a bin, takes the type of its segment.

use std::collections::BTreeMap;

use crate::Conversation;

/// Counts over the units to which at least two annotators gave a type.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TypeAgreement<'a> {
    pub units: u64,
    /// Those on which all gave one type.
    pub agreed: u64,
    /// How often two annotators gave a unit these two types, which are in order and may be the same.
    pub pairs: BTreeMap<[&'a str; 2], u64>,
    /// How often each type was given.
    pub given: BTreeMap<&'a str, u64>,
    /// The sum of Krippendorff's coincidences between different types.
    differing: f64,
}

impl<'a> TypeAgreement<'a> {
    pub fn of(conversations: impl IntoIterator<Item = &'a Conversation>) -> Self {
        let mut all = Self::default();
        for conversation in conversations {
            // Each segment's edges: the unit, whether the segment starts there, and its type.
            let mut edges = Vec::new();
            for (units, name) in conversation.annotations.iter().flat_map(|one| one.typed_segments()) {
                edges.extend([(units.start, true, name), (units.end, false, name)]);
            }
            edges.sort();
            let mut votes = BTreeMap::<&str, u64>::new();
            let mut reached = 0;
            for (unit, starts, name) in edges {
                all.add(&votes, u64::from(unit - reached));
                reached = unit;
                let count = votes.entry(name).or_default();
                *count = if starts { *count + 1 } else { *count - 1 };
                votes.retain(|_, count| *count > 0);
            }
        }
        all
    }

    /// Takes in so many units that got the same votes.
    fn add(&mut self, votes: &BTreeMap<&'a str, u64>, units: u64) {
        let judges: u64 = votes.values().sum();
        if judges < 2 || units == 0 {
            return;
        }
        self.units += units;
        self.agreed += if votes.len() == 1 { units } else { 0 };
        for (&one, &count) in votes {
            *self.given.entry(one).or_default() += units * count;
            self.differing += (units * count * (judges - count)) as f64 / (judges - 1) as f64;
            for (&other, &other_count) in votes.range(one..) {
                let pairs = if one == other { count * (count - 1) / 2 } else { count * other_count };
                if pairs > 0 {
                    *self.pairs.entry([one, other]).or_default() += units * pairs;
                }
            }
        }
    }

    /// Krippendorff's nominal α = 1 − (n − 1) Σ_{c≠k} o_ck / (n² − Σ n_c²). It needs two types.
    pub fn alpha(&self) -> Option<f64> {
        if self.given.len() < 2 {
            return None;
        }
        let all = self.given.values().sum::<u64>() as f64;
        let alike: f64 = self.given.values().map(|&count| count as f64 * count as f64).sum();
        Some(1.0 - (all - 1.0) * self.differing / (all * all - alike))
    }
}
