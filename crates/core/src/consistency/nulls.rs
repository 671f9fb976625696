//! How consistent annotators look when none is better than another.

use rand::Rng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::dominance::{Margins, Sorter};
use super::{Histogram, Tournament};
use crate::Progress;
use crate::random::{Generator, stream};

/// What "by chance" means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Null {
    /// Each conversation's F-scores are dealt out again among its annotators.
    Shuffle,
    /// A fair coin decides each comparison (Leiva et al. 2008). Real scores are transitive within a conversation and
    /// coins are not, so this finds consistency too often.
    Coin,
}

impl Null {
    pub fn name(self) -> &'static str {
        match self {
            Self::Shuffle => "shuffle",
            Self::Coin => "coin",
        }
    }
}

/// The observed consistency against one null.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NullTest {
    pub draws: u32,
    /// The chance of an (I, SI) no greater than the observed one.
    pub isi_p: f64,
    /// The chance of a DC no smaller.
    pub dc_p: f64,
    pub inconsistencies: Histogram,
    pub dc: Histogram,
}

impl Tournament {
    /// 9,999 draws, or fewer where they would take more than some seconds: at most 999 above 50 annotators.
    pub fn affordable_draws(&self) -> u32 {
        const BUDGET: u64 = 2_000_000_000;
        let square = |size: usize| (size as u64).pow(2);
        let counting = self.rounds.iter().map(|round| square(round.players.len()) / 2 + 8 * round.players.len() as u64);
        let work = counting.sum::<u64>() + 25 * square(self.annotators());
        let most = if self.annotators() > 50 { 999 } else { 9999 };
        [9999, 999, 199].into_iter().find(|&draws| draws <= most && u64::from(draws) * work <= BUDGET).unwrap_or(99)
    }

    /// Simulates `draws` matrices and orders each as the observed one was. Undefined where no comparison had a winner.
    pub fn test(&self, null: Null, draws: u32, seed: u64, progress: Progress) -> Option<NullTest> {
        let size = self.annotators();
        let observed = self.observed();
        // Both nulls keep this total, so DC is compared by its whole-number numerator.
        let decided = observed.decided();
        if decided == 0 {
            return None;
        }
        let mut sorter = Sorter::new(size);
        let mut margins = Margins::of(size, &self.rounds);
        let observed_isi = sorter.sort(&margins);
        let observed_imbalance = sorter.imbalance;
        let meetings: Vec<(usize, usize, u32)> = (0..size)
            .flat_map(|one| (0..one).map(move |other| (one, other)))
            .map(|(one, other)| (one, other, observed.wins(one, other) + observed.wins(other, one)))
            .filter(|meeting| null == Null::Coin && meeting.2 > 0)
            .collect();
        let mut generator = stream(seed, null.name());
        let mut rounds = self.rounds.clone();
        let mut inconsistencies = Vec::new();
        let mut imbalances = Vec::new();
        let mut as_ordered = 0;
        for draw in 0..draws {
            if draw % draws.div_ceil(100) == 0 {
                progress(f64::from(draw) / f64::from(draws));
            }
            if null == Null::Shuffle {
                rounds.iter_mut().for_each(|round| round.ranks.shuffle(&mut generator));
                margins.count(&rounds);
            }
            for &(one, other, tosses) in &meetings {
                margins.set(one, other, 2 * heads(tosses, &mut generator) as i32 - tosses as i32);
            }
            let isi = sorter.sort(&margins);
            as_ordered += usize::from(isi <= observed_isi);
            inconsistencies.push(isi.0);
            imbalances.push(sorter.imbalance);
        }
        progress(1.0);
        let p = |as_extreme: usize| (1.0 + as_extreme as f64) / (1.0 + f64::from(draws));
        Some(NullTest {
            draws,
            isi_p: p(as_ordered),
            dc_p: p(imbalances.iter().filter(|&&imbalance| imbalance >= observed_imbalance).count()),
            inconsistencies: Histogram::of(&inconsistencies, 1.0),
            dc: Histogram::of(&imbalances, 1.0 / decided as f64),
        })
    }
}

fn heads(tosses: u32, generator: &mut Generator) -> u32 {
    let whole_batches: u32 = (0..(tosses - 1) / 32).map(|_| generator.next_u32().count_ones()).sum();
    whole_batches + (generator.next_u32() >> (tosses.wrapping_neg() % 32)).count_ones()
}
