//! How far annotators agree: the measures of Passonneau & Litman 1993, and those in use since.
//!
//! ```
//! use crowdseg_core::agreement::Agreement;
//! use crowdseg_core::{Annotation, Conversation};
//! let annotations = vec![Annotation::complete("A", 4, [0, 3]), Annotation::complete("B", 4, [0])];
//! let agreement = Agreement::of(&Conversation::new("call", 5, annotations));
//! assert_eq!(agreement.tallies.percent(true).all, Ok(7.0 / 8.0));
//! ```

mod alpha_interval;
mod cochran;
mod matching;
mod pair;
mod pairwise;
mod tallies;
mod threshold;
mod types;

use serde::{Deserialize, Serialize};

use crate::random::fingerprint;
use crate::{Annotation, Conversation};
pub use alpha_interval::alpha_interval;
pub use cochran::{Cochran, Part};
pub(crate) use matching::shared_sites;
pub use matching::{marks_within, matched, near_pairs};
pub use pair::{Pair, window};
pub use pairwise::Pairwise;
pub use tallies::{Percent, Tallies};
pub use threshold::{Level, SIGNIFICANCE, VoteTest};
pub use types::TypeAgreement;

pub type Measure = Result<f64, Undefined>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, thiserror::Error)]
pub enum Undefined {
    #[error("no place was judged")]
    NoLabels,
    #[error("no place was judged by two annotators")]
    NoOverlap,
    /// The measure needs whole segmentations.
    #[error("fewer than two annotators judged every place")]
    Incomplete,
    /// Chance alone predicts perfect agreement.
    #[error("every label is the same, so chance alone predicts perfect agreement")]
    NoVariation,
    /// Shuffling an annotator's marks changes nothing.
    #[error("each annotator marked either no place or every place")]
    NothingToShuffle,
    #[error("nobody marked a boundary")]
    NoMarks,
    /// The majority accepts no site.
    #[error("no place has a majority for a boundary")]
    NoBoundaries,
    /// The majority accepts every site.
    #[error("every place has a majority for a boundary")]
    OnlyBoundaries,
    /// No window fits.
    #[error("it is no longer than the window")]
    TooShort,
}

fn ratio(part: f64, whole: f64, otherwise: Undefined) -> Measure {
    if whole > 0.0 { Ok(part / whole) } else { Err(otherwise) }
}

fn beyond_chance(observed: f64, expected: f64) -> Measure {
    ratio(observed - expected, 1.0 - expected, Undefined::NoVariation)
}

/// The annotators who judged every site.
fn complete(conversation: &Conversation) -> impl Iterator<Item = &Annotation> {
    conversation.annotations.iter().filter(|one| conversation.sites() > 0 && one.is_complete(conversation.sites()))
}

/// Annotations in an order that their labels decide, so that no name moves a sampled result.
fn by_content<'a>(annotations: impl Iterator<Item = &'a Annotation>) -> Vec<&'a Annotation> {
    let mut annotations: Vec<_> = annotations.collect();
    annotations.sort_by_cached_key(|annotation| {
        let judged = annotation.judged.iter().flat_map(|range| [&range.start, &range.end]);
        fingerprint(annotation.marks.iter().chain(judged).map(|&site| u64::from(site)))
    });
    annotations
}

/// The measures of one conversation that take time in proportion to its labels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Agreement {
    /// Everyone's votes, for percent agreement and α.
    pub tallies: Tallies,
    /// The votes of those who judged every site, for Fleiss's κ.
    pub complete: Tallies,
    /// Cochran's test over those annotators.
    pub cochran: Result<Cochran, Undefined>,
}

impl Agreement {
    pub fn of(conversation: &Conversation) -> Self {
        let whole: Vec<&Annotation> = complete(conversation).collect();
        let mut votes = vec![crate::Votes { marks: 0, judged: whole.len() as u32 }; conversation.sites() as usize];
        whole.iter().flat_map(|annotation| &annotation.marks).for_each(|&site| votes[site as usize].marks += 1);
        let complete = Tallies::of(&votes);
        let cochran = Cochran::of(&whole, &complete);
        Self { tallies: Tallies::of(&conversation.votes()), complete, cochran }
    }
}
