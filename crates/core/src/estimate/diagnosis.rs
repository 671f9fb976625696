//! When a fit is not worth making, and when it cannot mean much.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::{Conversation, Votes};

const HANDFUL_OF_MARKS: usize = 10;

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unfitted {
    /// One utterance.
    #[error("it is too short to have a place for a boundary")]
    NoSites,
    /// Every label is 0, or every label is 1.
    #[error("all labels are the same, so there is nothing to learn; the vote shares stand in")]
    AllEqual,
    /// Nobody can be compared with anybody.
    #[error("no place was judged by two annotators, so there is nothing to learn, and the vote stands in")]
    NoOverlap,
    /// The interval-dependent HMM lacks a hazard.
    #[error("every segment is as short as can be, so the ID HMM has no lengths to learn from")]
    NoHazard,
    /// Every start of the interval-dependent HMM ended the wrong way round.
    #[error("the ID HMM put its boundaries where annotators mark least, so its fit was discarded; try restarts")]
    Swapped,
}

impl Unfitted {
    /// Why no model can learn from a conversation with this tally, if that is so.
    pub fn of(votes: &[Votes]) -> Option<Self> {
        if votes.is_empty() {
            Some(Self::NoSites)
        } else if votes.iter().all(|site| site.judged < 2) {
            Some(Self::NoOverlap)
        } else if votes.iter().all(|site| site.marks == 0) || votes.iter().all(|site| site.marks == site.judged) {
            Some(Self::AllEqual)
        } else {
            None
        }
    }
}

/// Why a fit cannot mean much.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weakness {
    /// No site has three judges.
    #[error("with two annotators, nothing shows which is right when they differ")]
    TwoAnnotators,
    #[error("there are fewer than ten marks to learn each annotator's rates from")]
    FewMarks,
    /// Most judged sites have one judge.
    #[error("most places were judged by one annotator alone, so annotators can hardly be compared")]
    LittleOverlap,
    /// Boundaries are marked less than twice as often as other sites.
    #[error("it could not tell boundaries from other places, as they are marked less than twice as often")]
    NotSeparated,
}

/// The share of labels that are marks, where there is no boundary and where there is one.
pub(super) fn marking_by_state<'a>(sites: impl Iterator<Item = (&'a Votes, &'a f64)>) -> [f64; 2] {
    let mut marks = [0.0; 2];
    let mut judged = [0.0; 2];
    for (votes, &boundary) in sites {
        for (state, weight) in [1.0 - boundary, boundary].into_iter().enumerate() {
            marks[state] += weight * f64::from(votes.marks);
            judged[state] += weight * f64::from(votes.judged);
        }
    }
    [0, 1].map(|state| marks[state] / judged[state].max(f64::MIN_POSITIVE))
}

pub(super) fn weaknesses(conversation: &Conversation, votes: &[Votes], posterior: &[f64]) -> Vec<Weakness> {
    let with_judges = |least: u32| votes.iter().filter(|site| site.judged >= least).count();
    let marks: usize = conversation.annotations.iter().map(|annotation| annotation.marks.len()).sum();
    let [elsewhere, on_boundaries] = marking_by_state(votes.iter().zip(posterior));
    [
        (Weakness::TwoAnnotators, with_judges(3) == 0),
        (Weakness::FewMarks, marks < HANDFUL_OF_MARKS),
        (Weakness::LittleOverlap, 2 * with_judges(2) < with_judges(1)),
        (Weakness::NotSeparated, on_boundaries < 2.0 * elsewhere),
    ]
    .into_iter()
    .filter_map(|(weakness, holds)| holds.then_some(weakness))
    .collect()
}
