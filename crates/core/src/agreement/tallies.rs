//! The measures that need only each site's tally: percent agreement, Krippendorff's α and Fleiss's κ.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Measure, Undefined, beyond_chance, ratio};
use crate::Votes;

/// How many sites have each tally. Add them up to pool conversations.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tallies(BTreeMap<(u32, u32), u64>);

/// The share of labels that equal the majority's: Passonneau & Litman's Table 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Percent {
    pub all: Measure,
    pub boundary: Measure,
    pub non_boundary: Measure,
    pub boundary_sites: u64,
    pub non_boundary_sites: u64,
}

impl Tallies {
    pub(super) fn of(votes: &[Votes]) -> Self {
        let mut tallies = BTreeMap::new();
        for site in votes.iter().filter(|site| site.judged > 0) {
            *tallies.entry((site.marks, site.judged)).or_default() += 1;
        }
        Self(tallies)
    }

    /// Each tally that occurs, by rising marks, with its number of sites.
    pub(super) fn iter(&self) -> impl Iterator<Item = (Votes, u64)> + '_ {
        self.0.iter().map(|(&(marks, judged), &sites)| (Votes { marks, judged }, sites))
    }

    fn pairable(&self) -> impl Iterator<Item = (Votes, u64)> + '_ {
        self.iter().filter(|(votes, _)| votes.judged > 1)
    }

    pub fn percent(&self, ties_are_boundaries: bool) -> Percent {
        let mut agreed = [0.0; 2];
        let mut labels = [0.0; 2];
        let mut sites = [0; 2];
        for (votes, count) in self.iter() {
            let side = usize::from(votes.is_majority() && (ties_are_boundaries || !votes.is_tie()));
            agreed[side] += count as f64 * f64::from([votes.judged - votes.marks, votes.marks][side]);
            labels[side] += count as f64 * f64::from(votes.judged);
            sites[side] += count;
        }
        let all = ratio(agreed[0] + agreed[1], labels[0] + labels[1], Undefined::NoLabels);
        Percent {
            all,
            boundary: all.and(ratio(agreed[1], labels[1], Undefined::NoBoundaries)),
            non_boundary: all.and(ratio(agreed[0], labels[0], Undefined::OnlyBoundaries)),
            boundary_sites: sites[1],
            non_boundary_sites: sites[0],
        }
    }

    /// Krippendorff's α for nominal labels, over the sites that two or more judged.
    pub fn alpha(&self) -> Measure {
        Coincidences::of(self.pairable()).alpha()
    }

    /// Fleiss's κ, for the tallies of annotators who judged every site.
    pub fn fleiss_kappa(&self) -> Measure {
        let Coincidences { labels, marks, mixed } = Coincidences::of(self.pairable());
        let rate = ratio(marks, labels, Undefined::Incomplete)?;
        beyond_chance(1.0 - 2.0 * mixed / labels, rate * rate + (1.0 - rate) * (1.0 - rate))
    }
}

impl<'a> std::iter::Sum<&'a Self> for Tallies {
    fn sum<I: Iterator<Item = &'a Self>>(parts: I) -> Self {
        let mut total = BTreeMap::new();
        parts.flat_map(|part| &part.0).for_each(|(&tally, sites)| *total.entry(tally).or_default() += sites);
        Self(total)
    }
}

/// Krippendorff's coincidence matrix for two values.
#[derive(Clone, Copy, Default)]
pub(super) struct Coincidences {
    pub labels: f64,
    marks: f64,
    /// The cell that pairs a mark with a non-mark.
    mixed: f64,
}

impl Coincidences {
    fn of(tallies: impl Iterator<Item = (Votes, u64)>) -> Self {
        tallies.fold(Self::default(), |total, (votes, sites)| total.plus(Self::at(votes), sites as f64))
    }

    /// Those of one site: none, unless two judged it.
    pub(super) fn at(votes: Votes) -> Self {
        let marks = f64::from(votes.marks);
        let labels = f64::from(votes.judged);
        if votes.judged < 2 {
            Self::default()
        } else {
            Self { labels, marks, mixed: marks * (labels - marks) / (labels - 1.0) }
        }
    }

    pub(super) fn plus(self, other: Self, times: f64) -> Self {
        Self {
            labels: self.labels + times * other.labels,
            marks: self.marks + times * other.marks,
            mixed: self.mixed + times * other.mixed,
        }
    }

    pub(super) fn alpha(&self) -> Measure {
        let reason = if self.labels > 0.0 { Undefined::NoVariation } else { Undefined::NoOverlap };
        Ok(1.0 - ratio((self.labels - 1.0) * self.mixed, self.marks * (self.labels - self.marks), reason)?)
    }
}
