//! One stage's work, shared among workers. The result is the same however many there are.
//!
//! A slow stage that repeats its work, over draws or tests, has those dealt out in every condition. Of any other, each
//! worker takes some of the conditions.

use std::collections::BTreeMap;

use crowdseg_core::Progress;
use serde::{Deserialize, Serialize};

use super::checks::{repeat, stability};
use super::people::consistency;
pub use super::share::Share;
use crate::{Analysis, Stage, StageResult};

/// What one share comes to, by condition.
#[derive(Serialize, Deserialize)]
pub struct Part(Vec<(usize, Piece)>);

#[derive(Serialize, Deserialize)]
enum Piece {
    Whole(StageResult),
    Repeat(repeat::Draws),
    Stability(stability::Output),
    Consistency(consistency::Output),
}

impl Part {
    /// Those that no other part adds to.
    pub fn whole_results(&mut self) -> impl Iterator<Item = &mut StageResult> {
        self.0.iter_mut().filter_map(|(_, piece)| if let Piece::Whole(result) = piece { Some(result) } else { None })
    }
}

impl Piece {
    fn joined(self, other: Self) -> Self {
        match (self, other) {
            (Self::Repeat(ours), Self::Repeat(theirs)) => Self::Repeat(ours.joined(theirs)),
            (Self::Stability(ours), Self::Stability(theirs)) => Self::Stability(stability::joined(ours, theirs)),
            (Self::Consistency(ours), Self::Consistency(theirs)) => {
                Self::Consistency(consistency::joined(ours, theirs))
            }
            (whole, _) => whole,
        }
    }

    fn into_result(self) -> StageResult {
        match self {
            Self::Whole(result) => result,
            Self::Repeat(draws) => StageResult::RepeatCheck(vec![draws.into_output().into()]),
            Self::Stability(output) => StageResult::Stability(vec![output.into()]),
            Self::Consistency(output) => StageResult::Consistency(vec![output.into()]),
        }
    }
}

impl Stage {
    /// Whether it reads the fits of the papers' models. A worker that is not sent those must make them again.
    pub fn reads_fits(self) -> bool {
        matches!(self, Self::Influence | Self::Rankings | Self::Consistency)
    }

    /// Among how many workers it pays to deal out the work within a condition, if it can be.
    fn most_shares(self) -> Option<usize> {
        match self {
            Self::RepeatCheck => Some(repeat::DRAWS as usize),
            Self::Stability | Self::Consistency => Some(4),
            _ => None,
        }
    }
}

impl Analysis {
    /// One for each of at most so many workers.
    pub fn shares_of(&self, stage: Stage, workers: usize) -> Vec<Share> {
        Share::each(stage.most_shares().unwrap_or(self.stages_for(stage).len()).min(workers))
    }

    /// The stages that it needs should be in.
    pub fn compute_part(&self, stage: Stage, share: Share, progress: Progress) -> Part {
        let of_conditions = if stage.most_shares().is_some() { Share::WHOLE } else { share };
        let conditions = of_conditions.of(0..self.stages_for(stage).len());
        let piece = |(done, &condition): (usize, &usize)| {
            let progress = &mut |own| progress((done as f64 + own) / conditions.len() as f64);
            let one = self.home_of(stage, condition);
            let piece = match stage {
                Stage::RepeatCheck => Piece::Repeat(repeat::Draws::run(&one.numbered(), share, progress)),
                Stage::Stability => Piece::Stability(stability::compute_share(&one.numbered(), share, progress)),
                Stage::Consistency => Piece::Consistency(consistency::compute_share(&one.numbered(), share, progress)),
                _ => {
                    one.compute(stage, progress);
                    Piece::Whole(one.result(stage).expect("it has just been computed"))
                }
            };
            (condition, piece)
        };
        Part(conditions.iter().enumerate().map(piece).collect())
    }

    /// Takes in the part of every share of a stage.
    pub fn store_parts(&self, stage: Stage, parts: Vec<Part>) {
        let mut by_condition = BTreeMap::<usize, Vec<Piece>>::new();
        for (condition, piece) in parts.into_iter().flat_map(|part| part.0) {
            by_condition.entry(condition).or_default().push(piece);
        }
        for (condition, pieces) in by_condition {
            if let Some(whole) = pieces.into_iter().reduce(Piece::joined) {
                self.home_of(stage, condition).store(whole.into_result());
            }
        }
    }

    /// The analysis that holds a stage's result for a condition.
    fn home_of(&self, stage: Stage, condition: usize) -> Self {
        if stage == Stage::Conditions { self.clone() } else { self.in_condition(condition) }
    }
}
