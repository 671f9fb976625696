//! Where two groups' densities differ by more than the largest difference that permutations give anywhere.

use serde::{Deserialize, Serialize};

use super::{Design, Pass, Shared};
use crate::study::density::Bumps;
use crate::study::permutation::Permutations;
use crate::study::{ROUNDING, p_value};

const LEVEL: f64 = 0.05;

/// A run of sites on which one group marks more.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// The item's position.
    pub conversation: usize,
    /// The site of the largest difference.
    pub site: u32,
    pub first: u32,
    pub last: u32,
    /// The first group's density per person at `site`, minus the second's.
    pub difference: f64,
    /// The share of permutations with as large a difference anywhere in the corpus.
    pub p: f64,
}

/// Each person's curve in one item.
struct Curves<'a> {
    people: Vec<(Pass<'a>, Vec<(u32, f64)>)>,
    everyone: Sums,
}

/// At each site, over some of the people.
#[derive(Default)]
struct Sums {
    density: Vec<f64>,
    judges: Vec<f64>,
}

#[derive(Clone, Copy, Default)]
struct Gap {
    difference: f64,
    /// difference² × n₁ n₂ / (n₁ + n₂), so that a conversation with few people does not have every largest difference.
    size: f64,
}

impl<'a> Curves<'a> {
    fn new(item: &Shared<'a>, kernel: f64) -> Self {
        let bumps = Bumps::of(item.conversation, kernel);
        let people = item.passes.iter().map(|&pass| (pass, bumps.curve(pass.labels))).collect();
        let mut curves = Self { people, everyone: Sums::default() };
        curves.everyone = curves.sums(item.conversation.sites() as usize, |_| true);
        curves
    }

    /// About how many steps one permutation takes.
    fn steps(&self) -> usize {
        self.people.iter().map(|(_, curve)| curve.len()).sum::<usize>() / 2 + 6 * self.everyone.density.len()
    }

    fn sums(&self, sites: usize, takes: impl Fn(&Pass) -> bool) -> Sums {
        let mut density = vec![0.0; sites];
        let mut judges = vec![0.0; sites + 1];
        for (pass, curve) in self.people.iter().filter(|(pass, _)| takes(pass)) {
            curve.iter().for_each(|&(site, height)| density[site as usize] += height);
            for range in &pass.labels.judged {
                judges[range.start as usize] += 1.0;
                judges[range.end as usize] -= 1.0;
            }
        }
        (1..sites).for_each(|site| judges[site] += judges[site - 1]);
        Sums { density, judges }
    }

    fn gaps(&self, changed: &[bool]) -> impl Iterator<Item = Gap> {
        let sites = self.everyone.density.len();
        let first = self.sums(sites, |pass| pass.side(changed) == 0);
        (0..sites).map(move |site| {
            let ours = first.judges[site];
            let theirs = self.everyone.judges[site] - ours;
            if ours * theirs == 0.0 {
                return Gap::default();
            }
            let difference = first.density[site] / ours - (self.everyone.density[site] - first.density[site]) / theirs;
            Gap { difference, size: difference * difference * ours * theirs / (ours + theirs) }
        })
    }
}

impl Design<'_> {
    /// In the order of the items. `budget` is about how many steps it may take.
    pub fn places(&self, budget: f64) -> Vec<Place> {
        let all = Vec::from_iter(self.items.iter().map(|item| Curves::new(item, self.options.kernel)));
        let draws = self.options.draws_within(budget, all.iter().map(Curves::steps).sum::<usize>() as f64, 9999);
        let mut permutations = Permutations::new(&self.seats, self.options.seed);
        let largest_gap = |changed: Vec<bool>| {
            all.iter().flat_map(|curves| curves.gaps(&changed)).fold(0.0, |largest, gap| gap.size.max(largest))
        };
        let mut drawn = Vec::from_iter((0..draws).map(|_| largest_gap(permutations.deal())));
        drawn.sort_by(f64::total_cmp);
        let p = |gap: &Gap| {
            let reached = drawn.len() - drawn.partition_point(|&size| size < gap.size - ROUNDING);
            p_value(reached as u32, drawn.len() as u32)
        };
        let mut places = Vec::new();
        let unchanged = vec![false; self.seats.len()];
        for (conversation, curves) in self.items.iter().map(|item| item.position).zip(&all) {
            let clear: Vec<(u32, Gap)> =
                (0..).zip(curves.gaps(&unchanged)).filter(|(_, gap)| p(gap) <= LEVEL).collect();
            for run in clear.chunk_by(|a, b| a.0 + 1 == b.0 && a.1.difference * b.1.difference > 0.0) {
                let (site, gap) =
                    run.iter().fold(run[0], |top, &next| if next.1.size > top.1.size { next } else { top });
                let last = run[run.len() - 1].0;
                let first = run[0].0;
                places.push(Place { conversation, site, first, last, difference: gap.difference, p: p(&gap) });
            }
        }
        places
    }
}
