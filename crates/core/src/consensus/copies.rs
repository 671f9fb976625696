//! Annotators who are near copies of each other.
//!
//! Being alike is not enough, for two excellent annotators are alike. But then each also agrees with the rest of the
//! crowd better than the rest agree among themselves. If people share nothing but the boundaries, the correlations obey
//!
//! ```text
//! r(member, member) = r(member, outsider)² / r(outsider, outsider)
//! ```
//!
//! and copies are those who are far more alike than that.

use std::collections::{BTreeMap, BTreeSet};

use super::series::on_grid;
use crate::names::natural_order;
use crate::people::{Person, conversation_lots, people};
use crate::random::fingerprint;
use crate::{Corpus, Votes};

/// Two people are alike from this exact F1 on the sites that both judged, with this many marks in common.
const ALIKE: f64 = 0.8;
const FEWEST_MARKS: u32 = 8;
/// Up to this many people, every pair is compared. Beyond, those who are neighbours in one of so many orders.
const ALL_PAIRS: usize = 64;
const ORDERS: u64 = 24;
/// Copies' correlation is at least this much above the expected one, and that excess is worth this many marks.
const EXCESS: f64 = 0.3;
const EXCESS_MARKS: f64 = 7.0;
/// Below this correlation, outsiders share nothing by which to measure the group.
const FAINT: f64 = 0.05;

/// The groups of annotators who are far more alike than independent people in this corpus would be.
///
/// Each group starts with the member who judged most, and the groups are in the natural order of those. It takes two
/// other annotators on the same sites to tell, so a crowd that is all alike has no copies.
pub(super) fn copies(corpus: &Corpus) -> Vec<Vec<String>> {
    let lots = conversation_lots(corpus);
    let people = people(corpus);
    let votes: Vec<Vec<Votes>> = corpus.conversations.iter().map(|conversation| conversation.votes()).collect();
    let groups = alike_groups(&people, &lots).into_iter().filter(|group| Tally::of(group, &votes).shows_copies());
    let mut groups: Vec<Vec<String>> = groups.map(|group| group.iter().map(|one| one.name.into()).collect()).collect();
    groups.sort_by(|a, b| natural_order(&a[0], &b[0]));
    groups
}

/// The groups of two or more that chains of alike pairs connect.
fn alike_groups<'a>(people: &'a [Person<'a>], lots: &[u64]) -> Vec<Vec<&'a Person<'a>>> {
    let mut leaders: Vec<usize> = (0..people.len()).collect();
    for [one, other] in pairs_to_compare(people, lots) {
        let first = leader(&mut leaders, one);
        let second = leader(&mut leaders, other);
        if first != second && are_alike(&people[one], &people[other]) {
            leaders[first.max(second)] = first.min(second);
        }
    }
    let mut groups = vec![Vec::new(); people.len()];
    for (position, person) in people.iter().enumerate() {
        groups[leader(&mut leaders, position)].push(person);
    }
    groups.retain(|group| group.len() > 1);
    groups
}

/// Union-find's root, halving the path on the way.
fn leader(leaders: &mut [usize], mut member: usize) -> usize {
    while leaders[member] != member {
        leaders[member] = leaders[leaders[member]];
        member = leaders[member];
    }
    member
}

/// In a large crowd, people are sorted by the lowest hashes of their marks (MinHash). Exact copies are then always
/// neighbours, and near copies often.
fn pairs_to_compare(people: &[Person], lots: &[u64]) -> BTreeSet<[usize; 2]> {
    if people.len() <= ALL_PAIRS {
        return (0..people.len()).flat_map(|other| (0..other).map(move |one| [one, other])).collect();
    }
    let mut pairs = BTreeSet::new();
    for seed in 0..ORDERS {
        let mut order: Vec<usize> = (0..people.len()).collect();
        order.sort_by_cached_key(|&person| {
            let mut hashes = Vec::new();
            for (&position, annotation) in &people[person].annotations {
                hashes.extend(annotation.marks.iter().map(|&site| fingerprint([seed, lots[position], site.into()])));
            }
            hashes.sort();
            hashes
        });
        pairs.extend(order.windows(2).map(|pair| [pair[0].min(pair[1]), pair[0].max(pair[1])]));
    }
    pairs
}

fn are_alike(one: &Person, other: &Person) -> bool {
    let mut common = 0;
    let mut marks = 0;
    for (position, first) in &one.annotations {
        let Some(second) = other.annotations.get(position) else { continue };
        for is_mark in first.marks.iter().filter_map(|&site| second.label(site)) {
            common += u32::from(is_mark);
            marks += 1;
        }
        marks += second.marks.iter().filter_map(|&site| first.label(site)).count();
    }
    common >= FEWEST_MARKS && 2.0 * f64::from(common) >= ALIKE * marks as f64
}

/// Sums over the sites that two members and two outsiders judged.
#[derive(Default)]
struct Tally {
    sites: f64,
    members: Side,
    outsiders: Side,
    /// Σ P(a member and an outsider both mark the site).
    across: f64,
}

#[derive(Default)]
struct Side {
    labels: f64,
    /// Σ P(one of them marks the site).
    marks: f64,
    /// Σ P(two of them both mark it).
    pairs: f64,
}

impl Side {
    fn add(&mut self, votes: Votes) {
        let second = Votes { marks: votes.marks.saturating_sub(1), judged: votes.judged - 1 };
        self.labels += f64::from(votes.judged);
        self.marks += on_grid(votes.share());
        self.pairs += on_grid(votes.share() * second.share());
    }
}

impl Tally {
    fn of(group: &[&Person], votes: &[Vec<Votes>]) -> Self {
        let mut own = BTreeMap::<usize, Vec<Votes>>::new();
        for (&position, annotation) in group.iter().flat_map(|person| &person.annotations) {
            let own = own.entry(position).or_insert_with(|| vec![Votes::default(); votes[position].len()]);
            for (site, is_mark) in annotation.labels() {
                own[site as usize].judged += 1;
                own[site as usize].marks += u32::from(is_mark);
            }
        }
        let mut tally = Self::default();
        for (members, all) in own.iter().flat_map(|(&position, own)| own.iter().zip(&votes[position])) {
            let outsiders = Votes { marks: all.marks - members.marks, judged: all.judged - members.judged };
            if members.judged > 1 && outsiders.judged > 1 {
                tally.sites += 1.0;
                tally.members.add(*members);
                tally.outsiders.add(outsiders);
                tally.across += on_grid(members.share() * outsiders.share());
            }
        }
        tally
    }

    /// The correlation of two people's labels, given on how many sites both mark. 0 where either never varies.
    fn correlation(&self, both: f64, one: &Side, other: &Side) -> f64 {
        let variances = one.marks * (self.sites - one.marks) * other.marks * (self.sites - other.marks);
        if variances > 0.0 { (both * self.sites - one.marks * other.marks) / libm::sqrt(variances) } else { 0.0 }
    }

    fn shows_copies(&self) -> bool {
        let within = self.correlation(self.members.pairs, &self.members, &self.members);
        let outside = self.correlation(self.outsiders.pairs, &self.outsiders, &self.outsiders);
        let across = self.correlation(self.across, &self.members, &self.outsiders);
        let expected = across * across / outside.max(FAINT);
        let excess = within - expected;
        // Copies differ less than a third as much as they should.
        let is_too_alike = excess >= EXCESS && 3.0 * (1.0 - within) < 1.0 - expected;
        // Most of a crowd may simply be right, if the rest share nothing or are copies themselves.
        let is_outweighed = self.members.labels <= self.outsiders.labels || (4.0 * FAINT..ALIKE).contains(&outside);
        is_too_alike && is_outweighed && excess * self.members.marks >= EXCESS_MARKS
    }
}
