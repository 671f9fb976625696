//! Where two groups' densities differ by more than the largest difference that permutations give anywhere.

use serde::{Deserialize, Serialize};

use crate::Corpus;
use crate::people::Person;
use crate::study::density::Bumps;
use crate::study::pairs::{Member, members};
use crate::study::{ROUNDING, p_value};

const LEVEL: f64 = 0.05;

/// A run of sites on which one group marks more.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// The conversation's position.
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

/// Each person's curve in each conversation.
pub(super) struct Curves<'a>(Vec<Crowd<'a>>);

struct Crowd<'a> {
    members: Vec<(Member<'a>, Vec<(u32, f64)>)>,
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

impl Crowd<'_> {
    fn sums(&self, sites: usize, takes: impl Fn(usize) -> bool) -> Sums {
        let mut density = vec![0.0; sites];
        let mut judges = vec![0.0; sites + 1];
        for (member, curve) in self.members.iter().filter(|(member, _)| takes(member.person)) {
            curve.iter().for_each(|&(site, height)| density[site as usize] += height);
            for range in &member.annotation.judged {
                judges[range.start as usize] += 1.0;
                judges[range.end as usize] -= 1.0;
            }
        }
        (1..sites).for_each(|site| judges[site] += judges[site - 1]);
        Sums { density, judges }
    }

    fn gaps(&self, is_first: &[bool]) -> impl Iterator<Item = Gap> {
        let sites = self.everyone.density.len();
        let first = self.sums(sites, |person| is_first[person]);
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

impl<'a> Curves<'a> {
    pub(super) fn new(corpus: &Corpus, people: &[Person<'a>]) -> Self {
        let mut crowds = Vec::new();
        for (conversation, members) in corpus.conversations.iter().zip(members(corpus, people)) {
            let bumps = Bumps::of(conversation);
            let sites = if members.len() > 1 { conversation.sites() as usize } else { 0 };
            let members = members.into_iter().filter(|_| sites > 0).map(|one| (one, bumps.curve(one.annotation)));
            let mut crowd = Crowd { members: members.collect(), everyone: Sums::default() };
            crowd.everyone = crowd.sums(sites, |_| true);
            crowds.push(crowd);
        }
        Self(crowds)
    }

    /// About how many steps one permutation takes.
    pub(super) fn steps(&self) -> f64 {
        let points = |crowd: &Crowd| crowd.members.iter().map(|(_, curve)| curve.len()).sum::<usize>();
        self.0.iter().map(|crowd| (points(crowd) / 2 + 6 * crowd.everyone.density.len()) as f64).sum()
    }

    pub(crate) fn largest_gap(&self, is_first: &[bool]) -> f64 {
        self.0.iter().flat_map(|crowd| crowd.gaps(is_first)).fold(0.0, |largest, gap| gap.size.max(largest))
    }

    /// `drawn` has the largest gap of each permutation.
    pub(super) fn places(&self, is_first: &[bool], mut drawn: Vec<f64>) -> Vec<Place> {
        drawn.sort_by(f64::total_cmp);
        let p = |gap: &Gap| {
            let reached = drawn.len() - drawn.partition_point(|&size| size < gap.size - ROUNDING);
            p_value(reached as u32, drawn.len() as u32)
        };
        let mut places = Vec::new();
        for (conversation, crowd) in self.0.iter().enumerate() {
            let clear: Vec<(u32, Gap)> = (0..).zip(crowd.gaps(is_first)).filter(|(_, gap)| p(gap) <= LEVEL).collect();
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
