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

/// A small number for each player, in a field of `BITS` bits, so that one subtraction changes them all.
type Fields = u64;
const BITS: u32 = 5;
/// The highest bit of a field. A number from −16 to 15 is held with this added, so the bit is set unless it is negative.
const NOT_NEGATIVE: Fields = 1 << (BITS - 1);

/// A place in an order, and who is below it.
#[derive(Clone, Copy)]
struct Cut {
    /// The set that is still to be ranked.
    rest: u16,
    /// The same, with `NOT_NEGATIVE` in the field of each member.
    rest_fields: Fields,
    /// How many inconsistent pairs span it.
    crossing: u32,
    /// No best order has a player whom a move to the very bottom or the very top would help. So whoever comes next
    /// dominates, on balance, those below and not those above. This is the smaller of their two leads.
    leads: Fields,
}

pub(super) struct Exact {
    /// For each player, as a set of bits: whom they dominate, and who dominates them.
    beats: [u16; MOST_EXACT],
    beaten_by: [u16; MOST_EXACT],
    /// For each player, the sign of everyone against them.
    columns: [Fields; MOST_EXACT],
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
        Self { beats: [0; _], beaten_by: [0; _], columns: [0; _], costs: vec![0; sets], firsts: vec![0; sets], sizes }
    }

    /// Rearranges `order` and returns its I and SI. Of equally good orders, it takes the first in `order`'s terms.
    pub(super) fn sort(&mut self, signs: &[i8], order: &mut [usize]) -> (u64, u64) {
        let size = order.len();
        let mut start = [0; MOST_EXACT];
        start[..size].copy_from_slice(order);
        let mut top = Cut { rest: (self.costs.len() - 1) as u16, rest_fields: 0, crossing: 0, leads: 0 };
        for (place, &player) in order.iter().enumerate() {
            let row = &signs[player * size..];
            let against = || order.iter().rev().map(|&other| row[other]);
            let those = |sign| against().fold(0, |set, own| set << 1 | u16::from(own == sign));
            self.beats[place] = those(1);
            self.beaten_by[place] = those(-1);
            self.columns[place] =
                against().fold(0, |all: Fields, own| (all << BITS).wrapping_add_signed((-own).into()));
            let lead = against().sum::<i8>().min(0);
            top.rest_fields |= NOT_NEGATIVE << (BITS * place as u32);
            top.leads |= NOT_NEGATIVE.wrapping_add_signed(lead.into()) << (BITS * place as u32);
        }
        self.costs.fill(UNKNOWN);
        self.costs[0] = 0;
        let cost = self.cost(top);
        let mut rest = top.rest;
        for place in order {
            let first = self.firsts[usize::from(rest)];
            *place = start[usize::from(first)];
            rest &= !(1 << first);
        }
        (u64::from(cost / PER_INCONSISTENCY), u64::from(cost % PER_INCONSISTENCY))
    }

    /// The least cost of ranking the rest below everyone else.
    #[inline(always)]
    fn cost(&mut self, cut: Cut) -> Cost {
        match self.costs[usize::from(cut.rest)] {
            UNKNOWN => self.find_cost(cut),
            known => known,
        }
    }

    fn find_cost(&mut self, Cut { rest, rest_fields, crossing, leads }: Cut) -> Cost {
        let mut best = DEAD_END;
        let mut first = 0;
        let mut untried = leads & rest_fields;
        while untried != 0 {
            let field = untried & untried.wrapping_neg();
            untried ^= field;
            let next = (field.trailing_zeros() / BITS) as usize;
            let size = |set: u16| u32::from(self.sizes[usize::from(set)]);
            let opened = size(self.beaten_by[next] & rest);
            let closed = size(self.beats[next] & !rest);
            let least = opened * PER_INCONSISTENCY;
            if least >= best {
                continue;
            }
            let below = Cut {
                rest: rest & !(1 << next),
                rest_fields: rest_fields ^ field,
                crossing: crossing + opened - closed,
                leads: leads.wrapping_sub(self.columns[next]),
            };
            let cost = least + below.crossing + self.cost(below);
            (best, first) = std::hint::select_unpredictable(cost < best, (cost, next), (best, first));
        }
        self.firsts[usize::from(rest)] = first as u8;
        self.costs[usize::from(rest)] = best;
        best
    }
}
