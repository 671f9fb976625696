//! A study's own questions: whom to exclude, whether groups differ, and whether a system is as good as a person.
//!
//! `docs/studies.md` has the definitions, and how often the tests and intervals are right.

pub mod camps;
pub mod density;
mod estimate;
pub mod groups;
pub mod index;
mod means;
pub mod nesting;
mod others;
mod pairs;
mod permutation;
pub mod predictions;
pub mod screening;
pub mod systems;
mod weightings;

pub use estimate::{Bootstrap, Estimate};
pub use means::Means;
pub use others::Others;
pub use weightings::Weightings;

use crate::Near;

/// What the tests share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    pub near: Near,
    pub seed: u64,
    /// How many draws a test makes. Unset, as many as it can afford.
    pub draws: Option<u32>,
    /// The standard deviation of the density's bumps, in seconds or in utterances.
    pub kernel: f64,
}

impl Options {
    /// From 199 draws to `most`, within a budget of steps. One more is a round number, as p is (1 + hits) / (1 + draws).
    fn draws_within(&self, budget: f64, steps_per_draw: f64, most: u32) -> u32 {
        let hundreds = (budget / steps_per_draw.max(1.0) / 100.0).min(1e6) as u32;
        self.draws.unwrap_or((hundreds.max(2) * 100 - 1).min(most))
    }
}

/// The p of a result that so many draws reached.
fn p_value(reached: u32, draws: u32) -> f64 {
    f64::from(reached + 1) / f64::from(draws + 1)
}

/// Sums in another order differ by less than this, and must count as ties.
const ROUNDING: f64 = 1e-10;

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    let upper = *values.get(values.len() / 2)?;
    Some(upper.midpoint(values[(values.len() - 1) / 2]))
}
