//! How far each person can be trusted.
//!
//! A person is careful or guesses. A guesser's correlation with the others is 0, careful people's scatter round a
//! typical value, and each is seen with an error of 1 / √sites. EM learns the typical value and the share of guessers.
//! The others are then weighed by their trust, and everyone is measured again, until that changes little.

use std::collections::BTreeMap;

use super::coincidence::LEVEL;
use super::evidence::{Evidence, gather};
use crate::{Conversation, Near, exact};

/// Among many guessers everyone looks mediocre at first. So unless all stand this many standard deviations above chance,
/// a few rounds first weigh people by their correlation alone, which finds those who agree.
const PLAIN_Z: f64 = 3.0;
const SHARPENING_ROUNDS: usize = 3;
const MOST_ROUNDS: usize = 5;
const SETTLED: f64 = 0.05;
const EM_STEPS: usize = 12;
/// The standard deviation of careful people's correlations.
const SPREAD: f64 = 0.1;
/// Before any evidence, it is as if so many careful people and guessers had been seen.
const PSEUDO_CAREFUL: f64 = 4.0;
const PSEUDO_GUESSERS: f64 = 1.0;
/// Someone counts in full from this share of the correlation that is expected of them.
const GOOD_ENOUGH: f64 = 0.3;
/// Someone is shown to guess if they lie this many standard errors below half of it, and do not beat chance.
const SHORTFALL_Z: f64 = 2.3;
/// Nobody has less, so that a site which only guessers judged still has a vote.
const LEAST_TRUST: f64 = 1.0 / 128.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Trust {
    pub is_guesser: bool,
    /// What their vote counts for, from nearly 0 to 1.
    pub weight: f64,
    /// The chance of meeting the others' marks as well by luck.
    pub p: Option<f64>,
}

/// What is seen of one person.
struct Seen {
    correlation: f64,
    variance: f64,
    /// The share of the typical correlation that their number of marks allows. A careful person may mark only a few, or
    /// very many.
    reach: f64,
}

impl Seen {
    fn of(evidence: &Evidence) -> Option<Self> {
        let marks_everything = evidence.marks >= evidence.sites && 2.0 * evidence.usual_marks < evidence.marks;
        let z = evidence.z().or(marks_everything.then_some(0.0)).filter(|_| evidence.sites > 0.0)?;
        let silences = |marks: f64| (evidence.sites - marks).max(1.0);
        Some(Self {
            correlation: z / libm::sqrt(evidence.sites),
            variance: 1.0 / evidence.sites,
            reach: libm::sqrt(
                (evidence.marks / evidence.usual_marks).min(silences(evidence.marks) / silences(evidence.usual_marks)),
            ),
        })
    }
}

/// What the crowd is like.
struct Mixture {
    typical: f64,
    careful_share: f64,
}

impl Mixture {
    fn learn(people: &[&Seen]) -> Option<Self> {
        let mut correlations = Vec::from_iter(people.iter().map(|one| one.correlation));
        correlations.sort_by(f64::total_cmp);
        let high = *correlations.get(correlations.len() * 4 / 5)?;
        let mut mixture = Self { typical: high, careful_share: PSEUDO_CAREFUL / (PSEUDO_CAREFUL + PSEUDO_GUESSERS) };
        for _ in 0..EM_STEPS {
            let total = |term: fn(&Seen) -> f64| -> f64 {
                people.iter().map(|one| exact::rounded(mixture.careful(one) * term(one))).sum()
            };
            mixture = Self {
                typical: total(|one| one.correlation * one.reach) / total(|one| one.reach * one.reach).max(1e-9),
                careful_share: (total(|_| 1.0) + PSEUDO_CAREFUL)
                    / (people.len() as f64 + PSEUDO_CAREFUL + PSEUDO_GUESSERS),
            };
        }
        Some(mixture).filter(|mixture| mixture.typical > 0.0)
    }

    /// The correlation that a careful person would have in their place.
    fn expected(&self, one: &Seen) -> f64 {
        self.typical * one.reach
    }

    /// The chance that someone is careful.
    fn careful(&self, one: &Seen) -> f64 {
        // To be below 0 is no more careful than to be at it.
        let seen = one.correlation.max(0.0);
        let log_density =
            |mean: f64, variance: f64| -0.5 * ((seen - mean) * (seen - mean) / variance + libm::log(variance));
        let against = log_density(0.0, one.variance) - log_density(self.expected(one), SPREAD * SPREAD + one.variance);
        1.0 / (1.0 + libm::exp(against) * (1.0 - self.careful_share) / self.careful_share)
    }

    fn falls_short(&self, one: &Seen) -> bool {
        one.correlation.max(0.0) + SHORTFALL_Z * libm::sqrt(one.variance) < self.expected(one) / 2.0
    }

    fn weight(&self, one: &Seen) -> f64 {
        let mean = self.expected(one);
        let if_careful = mean + (one.correlation - mean) * SPREAD * SPREAD / (SPREAD * SPREAD + one.variance);
        self.careful(one) * (if_careful / (GOOD_ENOUGH * mean).max(1e-9)).clamp(0.0, 1.0)
    }
}

/// The trust of each person of these conversations. Someone of whom nothing can be seen counts in full.
pub(super) fn weigh<'a>(conversations: &[&'a Conversation], near: Near) -> BTreeMap<&'a str, Trust> {
    let measure = |weights: &BTreeMap<&str, f64>| {
        gather(conversations, near, |name| weights.get(name).map_or(1.0, |&it| it), false)
    };
    let mut weights = BTreeMap::new();
    let mut evidence = measure(&weights);
    if evidence.values().any(|one| one.z().is_some_and(|z| z < PLAIN_Z)) {
        for _ in 0..SHARPENING_ROUNDS {
            weights = by_correlation(&evidence);
            evidence = measure(&weights);
        }
    }
    let mut trusts = by_mixture(&evidence);
    for _ in 1..MOST_ROUNDS {
        if trusts.iter().all(|(name, trust)| (trust.weight - weights.get(name).unwrap_or(&1.0)).abs() < SETTLED) {
            break;
        }
        weights = trusts.iter().map(|(&name, trust)| (name, trust.weight)).collect();
        trusts = by_mixture(&measure(&weights));
    }
    trusts
}

fn by_correlation<'a>(evidence: &BTreeMap<&'a str, Evidence>) -> BTreeMap<&'a str, f64> {
    let weight =
        |one: &Evidence| Seen::of(one).map_or(0.0, |seen| exact::rounded(seen.correlation)).clamp(LEAST_TRUST, 1.0);
    evidence.iter().map(|(&name, one)| (name, weight(one))).collect()
}

fn by_mixture<'a>(evidence: &BTreeMap<&'a str, Evidence>) -> BTreeMap<&'a str, Trust> {
    let seen = Vec::from_iter(evidence.values().map(Seen::of));
    let mixture = Mixture::learn(&Vec::from_iter(seen.iter().flatten()));
    let trust = |(evidence, seen): (&Evidence, &Option<Seen>)| {
        let p = evidence.p();
        let Some((mixture, seen)) = mixture.as_ref().zip(seen.as_ref()) else {
            return Trust { is_guesser: false, weight: 1.0, p };
        };
        let is_guesser = mixture.falls_short(seen) && p.is_none_or(|p| p > LEVEL);
        let weight = if is_guesser { 0.0 } else { exact::rounded(mixture.weight(seen)) };
        Trust { is_guesser, weight: weight.max(LEAST_TRUST), p }
    };
    evidence.keys().copied().zip(evidence.values().zip(&seen).map(trust)).collect()
}
