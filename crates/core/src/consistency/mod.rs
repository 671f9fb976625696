//! Whether the same annotators do better from one conversation to the next (Huang, Zhong & Passonneau, section 7).
//!
//! A [`Tournament`] holds each conversation's F-scores. [`Tournament::ranking`] gives the dominance matrix, its best
//! order, de Vries's I&SI and the directional consistency DC; [`Tournament::test`] compares those with a [`Null`].
//!
//! ```
//! use crowdseg_core::consistency::Tournament;
//! let ranking = Tournament::new(vec![vec![(0, 0.4), (1, 0.9)], vec![(0, 0.5), (1, 0.7)]]).ranking();
//! assert_eq!((ranking.order, ranking.inconsistencies, ranking.dc), (vec![1, 0], 0, Some(1.0)));
//! ```

mod dominance;
mod exact;
mod histogram;
mod local_search;
mod nulls;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::random::fingerprint;
use crate::score::share;
use dominance::{Dominance, Margins, Sorter};
pub use histogram::Histogram;
pub use nulls::{Null, NullTest};
use serde::{Deserialize, Serialize};

/// The most annotators whose best order is found exactly. Above it, a local search stands in.
pub const MOST_EXACT: usize = 12;

/// The most annotators that are ranked, since the matrix is square. Those with the most scores are kept.
pub const MOST_RANKED: usize = 2000;

/// The F-scores of annotators who met in conversations.
#[derive(Clone, Debug, PartialEq)]
pub struct Tournament {
    /// The caller's number for each player.
    players: Vec<u32>,
    rounds: Vec<Round>,
    left_out: usize,
}

/// One conversation: who took part, and how many of them each one beat.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Round {
    players: Vec<u32>,
    ranks: Vec<i32>,
}

impl Round {
    fn entries(&self) -> impl Iterator<Item = (usize, i32)> {
        self.players.iter().map(|&player| player as usize).zip(self.ranks.iter().copied())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ranking {
    /// The annotators who met another, best first.
    pub order: Vec<u32>,
    /// I: the pairs in which the lower annotator won more often.
    pub inconsistencies: u64,
    /// SI: the sum of those pairs' rank distances.
    pub strength: u64,
    /// DC, undefined where no comparison had a winner.
    pub dc: Option<f64>,
    /// Whether no order is better. Otherwise it is the best that a local search found.
    pub exact: bool,
    /// How many annotators were past [`MOST_RANKED`].
    pub left_out: usize,
    #[serde(with = "crate::packed")]
    wins: Vec<u32>,
}

impl Ranking {
    /// In how many conversations the annotator at rank `winner` scored above the one at rank `loser`.
    pub fn wins(&self, winner: usize, loser: usize) -> u32 {
        self.wins[winner * self.order.len() + loser]
    }

    /// Whether, of these two ranks, the lower won more often.
    pub fn is_inconsistent(&self, one: usize, other: usize) -> bool {
        let upper = one.min(other);
        let lower = one.max(other);
        self.wins(lower, upper) > self.wins(upper, lower)
    }
}

impl Tournament {
    /// Takes, for each conversation, the distinct annotators whose F is defined: any number for each, and the F.
    pub fn new(mut scores: Vec<Vec<(u32, f64)>>) -> Self {
        scores.retain(|conversation| conversation.len() > 1);
        // Players and rounds are put in an order that their content decides, so that no name moves a p-value.
        let mut records = BTreeMap::<u32, (Reverse<u32>, u64)>::new();
        for conversation in &scores {
            let hash = |score: f64| fingerprint([score.to_bits()]);
            let company = conversation.iter().fold(0, |sum: u64, entry| sum.wrapping_add(hash(entry.1)));
            for &(annotator, score) in conversation {
                let (Reverse(count), sum) = records.entry(annotator).or_default();
                *count += 1;
                *sum = sum.wrapping_add(fingerprint([company, score.to_bits()]));
            }
        }
        let mut players: Vec<u32> = records.keys().copied().collect();
        players.sort_by_key(|annotator| records[annotator]);
        players.truncate(MOST_RANKED);
        let player_of: BTreeMap<u32, u32> = players.iter().copied().zip(0..).collect();
        let round = |conversation: Vec<(u32, f64)>| {
            let mut kept: Vec<_> =
                conversation.iter().filter_map(|(who, f)| Some((*player_of.get(who)?, *f))).collect();
            kept.sort_by_key(|entry| entry.0);
            let mut sorted: Vec<f64> = kept.iter().map(|entry| entry.1).collect();
            sorted.sort_by(f64::total_cmp);
            let (players, ranks) =
                kept.iter().map(|&(who, f)| (who, sorted.partition_point(|&x| x < f) as i32)).unzip();
            Round { players, ranks }
        };
        let mut rounds: Vec<Round> = scores.into_iter().map(round).collect();
        rounds.sort();
        Self { left_out: records.len() - players.len(), players, rounds }
    }

    pub fn annotators(&self) -> usize {
        self.players.len()
    }

    /// The observed matrix, its best order and its two measures.
    pub fn ranking(&self) -> Ranking {
        let dominance = self.observed();
        let mut sorter = Sorter::new(self.annotators());
        let (inconsistencies, strength) = sorter.sort(&Margins::of(self.annotators(), &self.rounds));
        let order = &sorter.order;
        let dominance = &dominance;
        Ranking {
            order: order.iter().map(|&player| self.players[player]).collect(),
            inconsistencies,
            strength,
            dc: share(sorter.imbalance, dominance.decided()),
            exact: self.annotators() <= MOST_EXACT,
            left_out: self.left_out,
            wins: order.iter().flat_map(|&row| order.iter().map(move |&column| dominance.wins(row, column))).collect(),
        }
    }

    fn observed(&self) -> Dominance {
        Dominance::of(self.annotators(), &self.rounds)
    }
}
