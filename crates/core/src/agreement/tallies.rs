//! The measures that need only each site's tally: percent agreement, Krippendorff's α and Fleiss's κ.

use std::collections::BTreeMap;

use rand_distr::{Binomial, Distribution};
use serde::{Deserialize, Serialize};

use super::{Measure, Undefined, beyond_chance, ratio};
use crate::Votes;
use crate::random::stream;

const RESAMPLES: usize = 1000;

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

    /// The middle 95% of α over 1,000 resamplings of those sites, leaving out any in which it is undefined.
    pub fn alpha_interval(&self, seed: u64) -> Result<(f64, f64), Undefined> {
        self.alpha()?;
        let pairable: Vec<_> = self.pairable().collect();
        let total: u64 = pairable.iter().map(|tally| tally.1).sum();
        let mut generator = stream(seed, "alpha");
        // One multinomial draw over the distinct tallies is a resampling of the sites, however many they are.
        let resample = |_| {
            let mut to_draw = total;
            let mut unseen = total;
            let drawn = pairable.iter().map(|&(votes, sites)| {
                let binomial = Binomial::new(to_draw, sites as f64 / unseen as f64);
                let count = binomial.map_or(0, |binomial| binomial.sample(&mut generator));
                to_draw -= count;
                unseen -= sites;
                (votes, count)
            });
            Coincidences::of(drawn).alpha().ok()
        };
        let mut alphas: Vec<f64> = (0..RESAMPLES).filter_map(resample).collect();
        alphas.sort_by(f64::total_cmp);
        let tail = alphas.len() / 40;
        let low = *alphas.get(tail).ok_or(Undefined::NoVariation)?;
        Ok((low, alphas[alphas.len() - 1 - tail]))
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
#[derive(Default)]
struct Coincidences {
    labels: f64,
    marks: f64,
    /// The cell that pairs a mark with a non-mark.
    mixed: f64,
}

impl Coincidences {
    fn of(tallies: impl Iterator<Item = (Votes, u64)>) -> Self {
        let mut total = Self::default();
        for (votes, sites) in tallies {
            let marks = f64::from(votes.marks);
            let judged = f64::from(votes.judged);
            let sites = sites as f64;
            total.labels += sites * judged;
            total.marks += sites * marks;
            total.mixed += sites * marks * (judged - marks) / (judged - 1.0);
        }
        total
    }

    fn alpha(&self) -> Measure {
        let reason = if self.labels > 0.0 { Undefined::NoVariation } else { Undefined::NoOverlap };
        Ok(1.0 - ratio((self.labels - 1.0) * self.mixed, self.marks * (self.labels - self.marks), reason)?)
    }
}
