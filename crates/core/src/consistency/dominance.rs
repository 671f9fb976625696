//! The dominance matrix, and the choice of how to order it.

use std::cmp::Reverse;

use super::exact::Exact;
use super::{MOST_EXACT, Round, local_search};

/// How often each player scored above each other.
pub(super) struct Dominance {
    size: usize,
    wins: Vec<u32>,
}

impl Dominance {
    pub(super) fn of(size: usize, rounds: &[Round]) -> Self {
        let mut wins = vec![0; size * size];
        for round in rounds {
            for (player, rank) in round.entries() {
                let row = &mut wins[player * size..][..size];
                round.entries().for_each(|(other, theirs)| row[other] += u32::from(theirs < rank));
            }
        }
        Self { size, wins }
    }

    pub(super) fn wins(&self, winner: usize, loser: usize) -> u32 {
        self.wins[winner * self.size + loser]
    }

    /// How many comparisons had a winner.
    pub(super) fn decided(&self) -> u64 {
        self.wins.iter().map(|&wins| u64::from(wins)).sum()
    }
}

/// How much more often each player scored above each other than below. An order depends on nothing else.
pub(super) struct Margins {
    size: usize,
    /// The length of a row, padded so that rows are filled by whole vectors.
    stride: usize,
    margins: Vec<i32>,
}

const LANES: usize = 4;

impl Margins {
    pub(super) fn of(size: usize, rounds: &[Round]) -> Self {
        let stride = size.next_multiple_of(LANES);
        let mut margins = Self { size, stride, margins: vec![0; size * stride] };
        margins.count(rounds);
        margins
    }

    pub(super) fn set(&mut self, player: usize, other: usize, margin: i32) {
        self.margins[player * self.stride + other] = margin;
        self.margins[other * self.stride + player] = -margin;
    }

    /// Replaces the margins by those of `rounds`.
    pub(super) fn count(&mut self, rounds: &[Round]) {
        self.margins.fill(0);
        // Everyone's rank, twice: those who took no part are never beaten in the first, and never win in the second.
        let mut as_losers = vec![0; self.stride];
        let mut as_winners = vec![0; self.stride];
        for round in rounds {
            let is_crowded = round.players.len() * LANES >= self.size;
            if is_crowded {
                as_losers.fill(i32::MAX);
                as_winners.fill(i32::MIN);
                round.entries().for_each(|(player, rank)| (as_losers[player], as_winners[player]) = (rank, rank));
            }
            for (player, rank) in round.entries() {
                let row = &mut self.margins[player * self.stride..][..self.stride];
                let gain = |loser: i32, winner: i32| i32::from(loser < rank) - i32::from(winner > rank);
                if is_crowded {
                    let others = as_losers.as_chunks::<LANES>().0.iter().zip(as_winners.as_chunks::<LANES>().0);
                    for (margins, (losers, winners)) in row.as_chunks_mut::<LANES>().0.iter_mut().zip(others) {
                        *margins = std::array::from_fn(|lane| margins[lane] + gain(losers[lane], winners[lane]));
                    }
                } else {
                    round.entries().for_each(|(other, theirs)| row[other] += gain(theirs, theirs));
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
    merits: Vec<(i32, i32)>,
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
    pub(super) fn sort(&mut self, margins: &Margins) -> (u64, u64) {
        let size = margins.size;
        let mut twice_imbalance = 0;
        for (player, merit) in self.merits.iter_mut().enumerate() {
            let mut dominated = 0;
            let mut net = 0;
            let mut imbalance = 0;
            let row = &margins.margins[player * margins.stride..][..size];
            for (sign, &margin) in self.signs[player * size..][..size].iter_mut().zip(row) {
                let wide_sign = i32::from(margin > 0) - i32::from(margin < 0);
                *sign = wide_sign as i8;
                dominated += wide_sign;
                net += margin;
                imbalance += margin.unsigned_abs();
            }
            *merit = (dominated, net);
            twice_imbalance += u64::from(imbalance);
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
