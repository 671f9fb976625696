//! The best order by dynamic programming over the set of players ranked so far.
//!
//! SI is the sum, over the cuts of an order, of the inconsistent pairs across the cut. That number depends only on
//! which players are above the cut, so I and SI both add up along a chain of growing sets.

use super::MOST_EXACT;

/// I and SI in one number, so that comparing costs compares I first.
type Cost = u32;
const PER_INCONSISTENCY: Cost = 1 << 16;
const DEAD_END: Cost = 1 << 30;
const UNKNOWN: Cost = Cost::MAX;

pub(super) struct Exact {
    /// For each player, as a set of bits: whom they dominate, and who dominates them.
    beats: [u16; MOST_EXACT],
    beaten_by: [u16; MOST_EXACT],
    /// For each set still to be ranked: the least cost of ranking it, and who then comes first.
    costs: Vec<Cost>,
    firsts: Vec<u8>,
    /// The size of each set. Processors without a bit-counting instruction are still the default target.
    sizes: Vec<u8>,
}

impl Exact {
    pub(super) fn new(size: usize) -> Self {
        let sets = 1 << size;
        let sizes = (0..sets).map(|set: usize| set.count_ones() as u8).collect();
        Self { beats: [0; _], beaten_by: [0; _], costs: vec![0; sets], firsts: vec![0; sets], sizes }
    }

    /// Rearranges `order` and returns its I and SI. Of equally good orders, it takes the first in `order`'s terms.
    pub(super) fn sort(&mut self, signs: &[i8], order: &mut [usize]) -> (u64, u64) {
        let start = order.to_vec();
        for (place, &player) in start.iter().enumerate() {
            let row = &signs[player * start.len()..];
            let those = |sign| start.iter().rev().fold(0, |set, &other| set << 1 | u16::from(row[other] == sign));
            self.beats[place] = those(1);
            self.beaten_by[place] = those(-1);
        }
        self.costs.fill(UNKNOWN);
        self.costs[0] = 0;
        let mut rest = (self.costs.len() - 1) as u16;
        let cost = self.cost(rest, 0);
        for place in order {
            let first = self.firsts[usize::from(rest)];
            *place = start[usize::from(first)];
            rest &= !(1 << first);
        }
        (u64::from(cost / PER_INCONSISTENCY), u64::from(cost % PER_INCONSISTENCY))
    }

    /// The least cost of ranking `rest` below everyone else, when `crossing` inconsistent pairs span that cut.
    fn cost(&mut self, rest: u16, crossing: u32) -> Cost {
        if self.costs[usize::from(rest)] != UNKNOWN {
            return self.costs[usize::from(rest)];
        }
        let mut best = DEAD_END;
        let mut untried = rest;
        while untried != 0 {
            let next = untried.trailing_zeros() as usize;
            untried &= untried - 1;
            let size = |set: u16| u32::from(self.sizes[usize::from(set)]);
            let beats = self.beats[next];
            let beaten_by = self.beaten_by[next];
            let opened = size(beaten_by & rest);
            let closed = size(beats & !rest);
            let least = opened * PER_INCONSISTENCY;
            // No best order has a player whom a move to the very bottom or the very top would help.
            if least >= best || opened > size(beats & rest) || closed > size(beaten_by & !rest) {
                continue;
            }
            let crossing = crossing + opened - closed;
            let cost = least + crossing + self.cost(rest & !(1 << next), crossing);
            if cost < best {
                best = cost;
                self.firsts[usize::from(rest)] = next as u8;
            }
        }
        self.costs[usize::from(rest)] = best;
        best
    }
}
