//! Matches that are pooled so that any part of the material, or any annotator, can be taken out again.

use std::collections::{BTreeMap, BTreeSet};

use crate::chance::Matches;
use crate::jackknife::Doubt;

#[derive(Default)]
pub(super) struct Tally<'a> {
    pub total: Matches,
    /// What each conversation, or each stretch of one, adds to it.
    pub parts: Vec<Matches>,
    /// What it would lose without each annotator.
    pub people: BTreeMap<&'a str, Matches>,
}

/// A number that follows from some tallies of the same parts, with its variance over other material and other annotators.
pub(super) fn jackknife<const N: usize>(
    tallies: [&Tally; N],
    measure: impl Fn([Matches; N]) -> Option<f64>,
) -> Option<(f64, Option<Doubt>)> {
    let without = |lost: [Matches; N]| {
        let rest = std::array::from_fn(|at| tallies[at].total - lost[at]);
        measure(rest).filter(|_| lost.iter().any(|matches| matches.marks > 0.0))
    };
    let parts = (0..tallies[0].parts.len()).map(|part| tallies.map(|tally| tally.parts[part]));
    let names = BTreeSet::from_iter(tallies.iter().flat_map(|tally| tally.people.keys()));
    let people = names.into_iter().map(|name| tallies.map(|tally| tally.people.get(name).copied().unwrap_or_default()));
    let doubt = Doubt::of(parts.filter_map(without)).map(|doubt| doubt.and(Doubt::of(people.filter_map(without))));
    Some((measure(tallies.map(|tally| tally.total))?, doubt))
}
