//! The dominance matrix, and the choice of how to order it.

use std::cmp::Reverse;

use super::exact::Exact;
use super::{MOST_EXACT, Round, local_search};

/// How often each player scored above each other.
pub(super) struct Dominance {
    size: usize,
    /// The length of a row, padded so that rows are filled by whole vectors.
    stride: usize,
    wins: Vec<u32>,
}

const LANES: usize = 4;

impl Dominance {
    pub(super) fn new(size: usize) -> Self {
        let stride = size.next_multiple_of(LANES);
        Self { size, stride, wins: vec![0; size * stride] }
    }

    pub(super) fn wins(&self, winner: usize, loser: usize) -> u32 {
        self.wins[winner * self.stride + loser]
    }

    pub(super) fn set(&mut self, winner: usize, loser: usize, wins: u32) {
        self.wins[winner * self.stride + loser] = wins;
    }

    /// How many comparisons had a winner.
    pub(super) fn decided(&self) -> u64 {
        self.wins.iter().map(|&wins| u64::from(wins)).sum()
    }

    /// Replaces the counts by those of `rounds`.
    pub(super) fn count(&mut self, rounds: &[Round]) {
        self.wins.fill(0);
        let mut everyone = vec![0; self.stride];
        for round in rounds {
            let entries = || round.players.iter().map(|&player| player as usize).zip(round.ranks.iter().copied());
            let crowded = round.players.len() * LANES >= self.size;
            if crowded {
                everyone.fill(i32::MAX);
                entries().for_each(|(player, rank)| everyone[player] = rank);
            }
            for (player, rank) in entries() {
                let row = &mut self.wins[player * self.stride..][..self.stride];
                if crowded {
                    for (wins, others) in row.as_chunks_mut::<LANES>().0.iter_mut().zip(everyone.as_chunks::<LANES>().0)
                    {
                        *wins = std::array::from_fn(|lane| wins[lane].wrapping_add(u32::from(others[lane] < rank)));
                    }
                } else {
                    entries().for_each(|(other, theirs)| row[other] += u32::from(theirs < rank));
                }
            }
        }
    }
}

/// Orders one matrix after another in the same buffers.
pub(super) struct Sorter {
    /// The players of the last matrix, best first.
    pub order: Vec<usize>,
    /// Its Σ |x(i, j) − x(j, i)| over pairs.
    pub imbalance: u64,
    /// Row by row: 1 where the row's player won more often than the column's, −1 where less, else 0.
    signs: Vec<i8>,
    /// Each player's net dominated opponents, then net wins.
    merits: Vec<(i32, i64)>,
    exact: Option<Exact>,
}

impl Sorter {
    pub(super) fn new(size: usize) -> Self {
        Self {
            order: Vec::new(),
            imbalance: 0,
            signs: vec![0; size * size],
            merits: vec![(0, 0); size],
            exact: (size <= MOST_EXACT).then(|| Exact::new(size)),
        }
    }

    /// Finds the best order and returns its I and SI.
    pub(super) fn sort(&mut self, dominance: &Dominance) -> (u64, u64) {
        let size = dominance.size;
        let mut twice_imbalance = 0;
        for (player, merit) in self.merits.iter_mut().enumerate() {
            let mut dominated = 0;
            let mut net = 0;
            for (other, sign) in self.signs[player * size..][..size].iter_mut().enumerate() {
                let margin = i64::from(dominance.wins(player, other)) - i64::from(dominance.wins(other, player));
                *sign = margin.signum() as i8;
                dominated += i32::from(*sign);
                net += margin;
                twice_imbalance += margin.unsigned_abs();
            }
            *merit = (dominated, net);
        }
        self.imbalance = twice_imbalance / 2;
        self.order.clear();
        self.order.extend(0..size);
        self.order.sort_by_key(|&player| Reverse(self.merits[player]));
        match &mut self.exact {
            Some(exact) => exact.sort(&self.signs, &mut self.order),
            None => local_search::sort(&self.signs, &mut self.order),
        }
    }
}
