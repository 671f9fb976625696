//! Annotators who are near copies of each other.
//!
//! Being alike is not enough, for two excellent annotators are alike. Copies also share their *strays*: marks on sites
//! that the rest of the crowd marks no more than any other. Independent people stray each in their own way, but for
//! the few real boundaries that the rest happen to miss.

use std::collections::{BTreeMap, BTreeSet};

use statrs::distribution::{Binomial, DiscreteCDF};

use crate::names::natural_order;
use crate::people::{Person, conversation_lots, people};
use crate::random::fingerprint;
use crate::{Corpus, Votes, exact};

/// Two people are alike from this exact F1 on the sites that both judged, with this many marks in common.
const ALIKE: f64 = 0.8;
const FEWEST_MARKS: u32 = 8;
/// In a crowd that is all alike, copies are looked for among those who reach this.
const NEARLY_SAME: f64 = 0.95;
/// Up to this many people, every pair is compared. Beyond, those who are neighbours in one of so many orders.
const ALL_PAIRS: usize = 64;
const ORDERS: u64 = 24;
/// Copies share at least this part of their strays,
const SHARED_STRAYS: f64 = 0.7;
/// and more than the rest would miss of real boundaries: by this many standard deviations, and as many marks again.
const EXCESS: f64 = 2.0;
/// Where the rest mark each other's sites less than this above their rate, they can tell no stray from a boundary.
const FAINT: f64 = 0.05;
/// Then it takes this many nearly identical marks.
const FEWEST_WITHOUT_WITNESS: f64 = 15.0;

/// The groups of copies. Each starts with the member who judged most, and they are in the natural order of those.
///
/// It takes two other annotators on the same sites to tell, so a crowd that is all the same has no copies.
pub(super) fn copies(corpus: &Corpus) -> Vec<Vec<String>> {
    let people = people(corpus);
    let pairs = pairs_to_compare(&people, &conversation_lots(corpus));
    let likeness = Vec::from_iter(pairs.into_iter().map(|pair| (pair, likeness(&people[pair[0]], &people[pair[1]]))));
    let votes: Vec<Vec<Votes>> = corpus.conversations.iter().map(|conversation| conversation.votes()).collect();
    let mut groups = Vec::<Vec<String>>::new();
    let mut found = BTreeSet::new();
    for least in [ALIKE, NEARLY_SAME] {
        let alike = likeness.iter().filter(|(_, likeness)| *likeness >= least).map(|&(pair, _)| pair);
        for group in connected(&people, alike) {
            if !found.contains(group[0].name) && Strays::of(&group, &votes).show_copies(least >= NEARLY_SAME) {
                found.extend(group.iter().map(|one| one.name));
                groups.push(group.iter().map(|one| one.name.into()).collect());
            }
        }
    }
    groups.sort_by(|a, b| natural_order(&a[0], &b[0]));
    groups
}

/// The groups of two or more that chains of these pairs connect.
fn connected<'a>(people: &'a [Person<'a>], pairs: impl Iterator<Item = [usize; 2]>) -> Vec<Vec<&'a Person<'a>>> {
    let mut leaders: Vec<usize> = (0..people.len()).collect();
    for [one, other] in pairs {
        let first = leader(&mut leaders, one);
        let second = leader(&mut leaders, other);
        leaders[first.max(second)] = first.min(second);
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

/// Their exact F1, or 0 with too few marks in common.
fn likeness(one: &Person, other: &Person) -> f64 {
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
    if common >= FEWEST_MARKS { 2.0 * f64::from(common) / marks as f64 } else { 0.0 }
}

/// The labels on a site that two members of a group judged, and two outsiders.
struct Site {
    members: Votes,
    outsiders: Votes,
}

/// The chance that two of some people both mark a site.
fn both_mark(votes: Votes) -> f64 {
    votes.share() * Votes { marks: votes.marks.saturating_sub(1), judged: votes.judged - 1 }.share()
}

/// Expected counts for one member, or for two.
struct Strays {
    own: f64,
    shared: f64,
    /// How many of their shared marks would pass for strays if all were real boundaries.
    missed_by_outsiders: f64,
    shared_marks: f64,
    /// Whether the outsiders are the majority, and yet share nothing.
    lacks_witness: bool,
}

impl Strays {
    fn of(group: &[&Person], votes: &[Vec<Votes>]) -> Self {
        let sites = witnessed_sites(group, votes);
        let total = |term: &dyn Fn(&Site) -> f64| sites.iter().map(|site| exact::rounded(term(site))).sum::<f64>();
        let outsiders_marks = total(&|site| site.outsiders.share());
        let rate = outsiders_marks / sites.len().max(1) as f64;
        // How often one outsider marks where another does. They mark a real boundary at least that often.
        let recall = (total(&|site| both_mark(site.outsiders)) / outsiders_marks.max(1e-9)).min(1.0);
        let most_at_stray = |site: &Site| (rate * f64::from(site.outsiders.judged)) as u32;
        let strays = |site: &Site| f64::from(site.outsiders.marks <= most_at_stray(site));
        let missed = |site: &Site| {
            let marks = Binomial::new(recall, site.outsiders.judged.into());
            if site.members.marks > 1 { marks.map_or(1.0, |marks| marks.cdf(most_at_stray(site).into())) } else { 0.0 }
        };
        let is_minority = total(&|site| site.members.judged.into()) <= total(&|site| site.outsiders.judged.into());
        Self {
            own: total(&|site| strays(site) * site.members.share()),
            shared: total(&|site| strays(site) * both_mark(site.members)),
            missed_by_outsiders: total(&|site| missed(site) * both_mark(site.members)),
            shared_marks: total(&|site| both_mark(site.members)),
            lacks_witness: is_minority && recall < rate + FAINT,
        }
    }

    fn show_copies(&self, are_nearly_same: bool) -> bool {
        if self.lacks_witness {
            return are_nearly_same && self.shared_marks >= FEWEST_WITHOUT_WITNESS;
        }
        let by_luck = self.missed_by_outsiders + EXCESS * (libm::sqrt(self.missed_by_outsiders) + 1.0);
        self.shared >= SHARED_STRAYS * self.own && self.shared >= by_luck
    }
}

fn witnessed_sites(group: &[&Person], votes: &[Vec<Votes>]) -> Vec<Site> {
    let mut own = BTreeMap::<usize, Vec<Votes>>::new();
    for (&position, annotation) in group.iter().flat_map(|person| &person.annotations) {
        let own = own.entry(position).or_insert_with(|| vec![Votes::default(); votes[position].len()]);
        for (site, is_mark) in annotation.labels() {
            own[site as usize].judged += 1;
            own[site as usize].marks += u32::from(is_mark);
        }
    }
    let mut sites = Vec::new();
    for (&members, all) in own.iter().flat_map(|(&position, own)| own.iter().zip(&votes[position])) {
        let outsiders = Votes { marks: all.marks - members.marks, judged: all.judged - members.judged };
        if members.judged > 1 && outsiders.judged > 1 {
            sites.push(Site { members, outsiders });
        }
    }
    sites
}
