//! Dealing people between two sides at random, as the design of the study allows.

use std::collections::BTreeMap;

use rand::RngExt;

use crate::random::{Generator, stream};

/// What the design says of one person.
pub(super) struct Seat {
    /// Whether they are on the first side. `None` if they are on both, as with two conditions of the same people.
    pub is_first: Option<bool>,
    /// The items that they did.
    pub items: Vec<usize>,
}

/// Someone on both sides has the two exchanged by the toss of a coin. The rest change places with people who did the
/// same items or, where none of those is on the other side, with others who have no such match.
pub(super) struct Permutations {
    strata: Vec<Vec<usize>>,
    at_first: Vec<Option<bool>>,
    sides: Vec<Option<bool>>,
    generator: Generator,
}

impl Permutations {
    pub(super) fn new(seats: &[Seat], seed: u64) -> Self {
        let sides = Vec::from_iter(seats.iter().map(|seat| seat.is_first));
        let mut by_items = BTreeMap::<&[usize], Vec<usize>>::new();
        for (person, seat) in seats.iter().enumerate().filter(|(_, seat)| seat.is_first.is_some()) {
            by_items.entry(&seat.items).or_default().push(person);
        }
        let has_both_sides = |stratum: &Vec<usize>| stratum.iter().any(|&person| sides[person] != sides[stratum[0]]);
        let (mut strata, unmatched): (Vec<_>, Vec<_>) = by_items.into_values().partition(has_both_sides);
        strata.push(unmatched.concat());
        strata.iter_mut().for_each(|stratum| stratum.sort());
        strata.sort();
        Self { strata, at_first: sides.clone(), sides, generator: stream(seed, "groups") }
    }

    /// The share of deals that give the same two sides again, either way round. No p can be expected below it.
    pub(super) fn least_p(&self) -> f64 {
        let paired = self.at_first.iter().filter(|side| side.is_none()).count();
        let mut share = libm::pow(0.5, paired as f64);
        let mut can_mirror = true;
        for stratum in &self.strata {
            let in_first = stratum.iter().filter(|&&person| self.at_first[person] == Some(true)).count();
            share *=
                (0..in_first).map(|taken| (in_first - taken) as f64 / (stratum.len() - taken) as f64).product::<f64>();
            can_mirror &= 2 * in_first == stratum.len();
        }
        if can_mirror { (2.0 * share).min(1.0) } else { share }
    }

    /// For each person, whether another deal has them change sides.
    pub(super) fn deal(&mut self) -> Vec<bool> {
        for stratum in &self.strata {
            for place in 1..stratum.len() as u32 {
                let other = self.generator.random_range(0..=place);
                self.sides.swap(stratum[place as usize], stratum[other as usize]);
            }
        }
        let has_changed = |(now, at_first): (&Option<bool>, &Option<bool>)| match at_first {
            Some(_) => now != at_first,
            None => self.generator.random(),
        };
        self.sides.iter().zip(&self.at_first).map(has_changed).collect()
    }
}
