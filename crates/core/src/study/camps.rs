//! The best division of a crowd into two camps that mark different places.
//!
//! It goes by kinship, so people who are merely better than others, or mark more, are no camp. Any crowd can be cut so
//! that the parts look apart, so camps are found on one half of every conversation and tested on the other.

use std::collections::BTreeMap;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::pairs::{Couple, MOST_COMPARED, Total, couples, within};
use super::permutation::{Permutations, Seat};
use super::{Options, ROUNDING, p_value};
use crate::chance::Matches;
use crate::names::natural_order;
use crate::people::{Person, conversation_lots, people};
use crate::random::stream;
use crate::{Corpus, Progress};

const FEWEST_IN_CAMP: usize = 3;
const LEVEL: f64 = 0.01;
/// In a large crowd the faintest leaning is significant. Camps agree within at least this many times as well as across.
const LEAST_RATIO: f64 = 1.2;
const DRAWS: u32 = 999;
const POWER_STEPS: u32 = 300;

/// Two camps, the larger first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camps {
    /// Each one's names, in natural order.
    pub members: [Vec<String>; 2],
    /// Near F1 within each.
    pub within: [f64; 2],
    /// That across the two.
    pub across: f64,
    /// Of the test on the half that the camps were not found on, doubled for the two halves.
    pub p: f64,
}

/// The camps, if the test finds any. Only people who have met can be placed, so they are those of the conversation that
/// has most.
pub fn find(corpus: &Corpus, options: &Options, progress: Progress) -> Option<Camps> {
    let lots = conversation_lots(corpus);
    let fullest = (0..lots.len()).max_by_key(|&at| (corpus.conversations[at].annotations.len(), lots[at]))?;
    let mut people = people(corpus);
    people.retain(|person| person.annotations.contains_key(&fullest));
    people.truncate(MOST_COMPARED);
    people.get(2 * FEWEST_IN_CAMP - 1)?;
    let [first, second, whole] = [[0, 1], [1, 2], [0, 2]].map(|halves| couples_in(corpus, &people, halves, options));
    progress(0.5);
    let tested =
        |found: &[Couple], held_out| test(held_out, &people, &split(found, people.len(), options.seed), options.seed);
    let p = 2.0 * tested(&first, &second).min(tested(&second, &first));
    if p > LEVEL {
        return None;
    }

    let mut is_first = split(&whole, people.len(), options.seed);
    if 2 * is_first.iter().filter(|&&first| first).count() < people.len() {
        is_first.iter_mut().for_each(|first| *first = !*first);
    }
    let members = [true, false].map(|side| {
        let camp = people.iter().zip(&is_first).filter(|(_, first)| **first == side);
        let mut names: Vec<String> = camp.map(|(person, _)| person.name.into()).collect();
        names.sort_by(|a, b| natural_order(a, b));
        names
    });
    let near_f1 = |in_first: usize| {
        let chosen = whole.iter().filter(|couple| couple.ends.iter().filter(|&&end| is_first[end]).count() == in_first);
        chosen.map(|couple| couple.matches).sum::<Matches>().near_f1()
    };
    let camps = Camps { members, within: [near_f1(2)?, near_f1(0)?], across: near_f1(1)?, p };
    let is_clear = camps.within.iter().all(|&within| within >= LEAST_RATIO * camps.across);
    (is_clear && camps.members[1].len() >= FEWEST_IN_CAMP).then_some(camps)
}

/// The couples of every conversation, between two of its start (0), middle (1) and end (2). Their ends are people.
fn couples_in(corpus: &Corpus, people: &[Person], [from, to]: [u32; 2], options: &Options) -> Vec<Couple> {
    let mut by_conversation = BTreeMap::<usize, Vec<usize>>::new();
    for (position, person) in people.iter().enumerate() {
        person.annotations.keys().for_each(|&index| by_conversation.entry(index).or_default().push(position));
    }
    let mut all = Vec::new();
    for (index, present) in by_conversation {
        let conversation = &corpus.conversations[index];
        let stretch = from * conversation.sites() / 2..to * conversation.sites() / 2;
        let labels = Vec::from_iter(present.iter().map(|&person| within(people[person].annotations[&index], &stretch)));
        let own = couples(&Vec::from_iter(&labels), options.near.steps(conversation));
        all.extend(own.into_iter().map(|couple| Couple { ends: couple.ends.map(|end| present[end]), ..couple }));
    }
    all
}

/// The signs of the leading eigenvector of the summed kinships, by the power method.
fn split(couples: &[Couple], people: usize, seed: u64) -> Vec<bool> {
    let mut matrix = vec![vec![0.0; people]; people];
    for &Couple { ends: [one, other], kinship, .. } in couples {
        matrix[one][other] += kinship;
        matrix[other][one] += kinship;
    }
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    // Added to the diagonal, it makes every eigenvalue positive, so that the highest is also the largest.
    let shift = libm::sqrt(matrix.iter().map(|row| dot(row, row)).sum());
    let mut generator = stream(seed, "camps");
    let mut vector: Vec<f64> = (0..people).map(|_| generator.random()).collect();
    for _ in 0..POWER_STEPS {
        let next: Vec<f64> = matrix.iter().zip(&vector).map(|(row, own)| dot(row, &vector) + shift * own).collect();
        let mean = next.iter().sum::<f64>() / people as f64;
        let length = libm::sqrt(dot(&next, &next)).max(f64::MIN_POSITIVE);
        vector = next.into_iter().map(|value| (value - mean) / length).collect();
    }
    vector.into_iter().map(|value| value > 0.0).collect()
}

fn test(couples: &[Couple], people: &[Person], is_first: &[bool], seed: u64) -> f64 {
    let placement = |changed: &[bool]| {
        let mut kinship = [Total::default(); 2];
        for couple in couples {
            let [one, other] = couple.ends.map(|end| is_first[end] != changed[end]);
            kinship[usize::from(one != other)].add(couple.kinship, 1.0);
        }
        Some(kinship[0].mean()? - kinship[1].mean()?)
    };
    let Some(observed) = placement(&vec![false; people.len()]) else { return 1.0 };
    let seat = |(person, &first): (&Person, &bool)| Seat {
        is_first: Some(first),
        items: person.annotations.keys().copied().collect(),
    };
    let mut permutations = Permutations::new(&Vec::from_iter(people.iter().zip(is_first).map(seat)), seed);
    let mut reaches = || placement(&permutations.deal()).is_none_or(|it| it >= observed - ROUNDING);
    p_value((0..DRAWS).filter(|_| reaches()).count() as u32, DRAWS)
}
