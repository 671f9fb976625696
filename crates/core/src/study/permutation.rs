//! Dealing people between two groups at random, among those who did the same conversations.

use std::collections::BTreeMap;

use rand::RngExt;

use crate::people::Person;
use crate::random::{Generator, stream};

pub(super) struct Permutations {
    /// People change places only within one of these.
    strata: Vec<Vec<usize>>,
    is_first: Vec<bool>,
    generator: Generator,
    /// Whether the design kept the groups apart, so that everyone had to be dealt together.
    pub is_confounded: bool,
}

impl Permutations {
    pub(super) fn new(people: &[Person], is_first: &[bool], seed: u64) -> Self {
        let mut by_conversations = BTreeMap::<Vec<usize>, Vec<usize>>::new();
        for (position, person) in people.iter().enumerate() {
            by_conversations.entry(person.annotations.keys().copied().collect()).or_default().push(position);
        }
        // Those who did what nobody else did are dealt among themselves.
        let (mut strata, alone): (Vec<_>, Vec<_>) = by_conversations.into_values().partition(|same| same.len() > 1);
        strata.push(alone.concat());
        strata.iter_mut().for_each(|stratum| stratum.sort());
        strata.sort();
        strata.retain(|stratum| stratum.iter().any(|&person| is_first[person] != is_first[stratum[0]]));

        let is_confounded = strata.is_empty();
        if is_confounded {
            strata.push((0..people.len()).collect());
        }
        Self { strata, is_first: is_first.to_vec(), generator: stream(seed, "groups"), is_confounded }
    }

    /// Who is in the first group after another deal.
    pub(super) fn deal(&mut self) -> &[bool] {
        for stratum in &self.strata {
            for place in 1..stratum.len() as u32 {
                let other = self.generator.random_range(0..=place);
                self.is_first.swap(stratum[place as usize], stratum[other as usize]);
            }
        }
        &self.is_first
    }
}
