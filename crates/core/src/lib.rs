//! Corpus types, estimators and statistics for segmentations marked by several people.
//!
//! Nothing here touches a file, a clock or a source of entropy. Utterances and sites count from 0, and site `t`
//! lies after utterance `t`; tables and pages add 1.
#![warn(unreachable_pub)]

pub mod agreement;
mod binning;
mod chacha;
pub mod chance;
pub mod collection;
pub mod consensus;
pub mod consistency;
pub mod corpus;
pub mod cues;
mod distinct;
pub mod estimate;
mod exact;
pub mod gaps;
pub mod hazard;
pub mod intervals;
mod jackknife;
pub mod names;
mod nearness;
mod nouns;
mod packed;
mod people;
pub mod random;
pub mod score;
pub mod simulate;
pub mod splits;
pub mod study;
pub mod summary;
mod timeline;
pub mod words;

pub use corpus::{Annotation, Conversation, Corpus, NounPhrase, Utterance, Votes};
pub use distinct::count_distinct;
pub use nearness::{FARTHEST_NEAR, Near};
pub use nouns::{Noun, Nouns};
pub use timeline::{TimedMark, Timeline};

/// Told the share of some long work that is done, from 0 to 1.
pub type Progress<'a> = &'a mut dyn FnMut(f64);
