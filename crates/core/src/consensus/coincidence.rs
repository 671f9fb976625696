//! Whether a crowd's marks coincide more than they do when each person's are shifted by themselves.
//!
//! Each pair of people scores how far their marks meet above what their numbers predict, in standard deviations. A high
//! score counts extra, so that three who agree are not lost among four who guess.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::series::Taper;
use crate::chance::{Ring, far_shifts};
use crate::random::{Generator, lot, stream};
use crate::summary::Summary;
use crate::{Conversation, Near, exact};

/// Marks coincide more than chance, and a person meets the others better than chance, at this p or less.
pub const LEVEL: f64 = 0.01;
/// Everyone is paired with at most this many others, so that time grows with the crowd and not with its square.
const PARTNERS: usize = 10;
/// A score counts extra by the square of what it has above this.
const HIGH_Z: f64 = 2.0;
const DRAWS: u32 = 199;
/// After this many draws, a score that lies so many standard deviations above theirs needs no more.
const FIRST_DRAWS: u32 = 19;
const PLAIN_Z: f64 = 7.0;
const WIPED_PER_MARK: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Coincidence {
    /// The share of draws that coincide as much. It is never below 1 in 200.
    pub p: f64,
    /// How many standard deviations the marks lie above those draws.
    pub z: f64,
    /// The sites of all pairs together. In crowds that agree alike, z grows with its root.
    pub meetings: f64,
}

/// One conversation, with the scores that it has had. Its test and that of the whole corpus rest on the same draws.
pub(super) struct Item {
    people: Vec<Ring>,
    near: u32,
    taper: Taper,
    generator: Generator,
    /// What a mark would score at each site, against one person. All 0 between two people.
    field: Vec<f64>,
    /// That of the marks as they stand, and then that of each draw so far.
    scores: Vec<f64>,
}

impl Item {
    pub(super) fn new(conversation: &Conversation, near: Near) -> Self {
        let near = near.steps(conversation);
        let mut people = Vec::from_iter(conversation.annotations.iter().filter(|one| !one.marks.is_empty()));
        people.sort_by_cached_key(|&one| lot(0, [one]));
        Self {
            generator: stream(lot(0, people.iter().copied()), "coincidence"),
            people: people.into_iter().map(Ring::of).collect(),
            near,
            taper: Taper::new(near),
            field: vec![0.0; conversation.sites() as usize],
            scores: Vec::new(),
        }
    }

    pub(super) fn meetings(&self) -> f64 {
        (0..self.people.len()).map(|person| person.min(PARTNERS) * self.field.len()).sum::<usize>() as f64
    }

    /// Draw 0 leaves the marks as they stand.
    fn score(&mut self, draw: u32) -> f64 {
        while self.scores.len() <= draw as usize {
            let score = self.next_score();
            self.scores.push(score);
        }
        self.scores[draw as usize]
    }

    fn next_score(&mut self) -> f64 {
        let mut shift = |ring: &Ring| match far_shifts(ring.length, self.near) {
            far if !self.scores.is_empty() && !far.is_empty() => self.generator.random_range(far),
            _ => 0,
        };
        let marks = Vec::from_iter(self.people.iter().map(|ring| Vec::from_iter(ring.shifted(shift(ring)))));
        let sites = self.field.len() as f64;
        let [area, squares] = [1, 2].map(|power| self.taper.sum_of_powers(power));
        let mut score = 0.0;
        for (person, own) in marks.iter().enumerate().skip(1) {
            own.iter().for_each(|&site| self.taper.add(&mut self.field, site, 1.0));
            for other in &marks[person.saturating_sub(PARTNERS)..person] {
                let by_chance = own.len() as f64 * other.len() as f64 / sites;
                let z = (other.iter().map(|&site| self.field[site]).sum::<f64>() - by_chance * area)
                    / libm::sqrt(by_chance * squares);
                score += z + (z - HIGH_Z).max(0.0).powi(2);
            }
            // Wiping a site costs far less than taking a mark back.
            if self.field.len() < WIPED_PER_MARK * own.len() {
                self.field.fill(0.0);
            } else {
                own.iter().for_each(|&site| self.taper.add(&mut self.field, site, -1.0));
            }
        }
        // A longer conversation shows the same agreement more plainly.
        exact::rounded(score * libm::sqrt(sites))
    }
}

impl Coincidence {
    /// Over some conversations together. `None` where no shift changes anything, as with one annotator or no marks.
    pub(super) fn of(items: &mut [Item]) -> Option<Self> {
        let meetings = items.iter().map(Item::meetings).sum();
        let mut score = |draw| items.iter_mut().map(|item| item.score(draw)).sum::<f64>();
        let observed = score(0);
        let z_among = |drawn: &[f64]| {
            let chance = Summary::of(drawn.iter().copied()).filter(|chance| chance.min < chance.max)?;
            Some((observed - chance.mean) / chance.sd()?)
        };
        let mut drawn = Vec::from_iter((1..=FIRST_DRAWS).map(&mut score));
        if z_among(&drawn).is_none_or(|z| z < PLAIN_Z) {
            drawn.extend((FIRST_DRAWS + 1..=DRAWS).map(score));
        }
        let reached = drawn.iter().filter(|&&drawn| drawn >= observed).count();
        if reached == drawn.len() && drawn.iter().all(|&drawn| drawn == observed) {
            return None;
        }
        Some(Self {
            p: (reached + 1) as f64 / f64::from(DRAWS + 1),
            z: z_among(&drawn).unwrap_or(if reached == 0 { PLAIN_Z } else { 0.0 }),
            meetings,
        })
    }
}
