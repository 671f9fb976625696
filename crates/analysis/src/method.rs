//! The list of methods that every view, table and export goes through.

use serde::{Deserialize, Serialize};

use crate::Stage;

/// A way of deciding where the boundaries are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Method {
    /// At least half of the annotators.
    Majority,
    /// The baseline that weighs annotators and ignores sequence.
    DawidSkene,
    /// The double-chain HMM.
    DcdHmm,
    /// The interval-dependent HMM.
    IdHmm,
    /// The boundaries of both HMMs.
    #[default]
    Final,
    /// This project's model of near misses and granularity.
    Graded,
}

impl Method {
    /// Every method, in the order in which they are shown.
    pub const ALL: &[Self] = &[Self::Majority, Self::DawidSkene, Self::DcdHmm, Self::IdHmm, Self::Final, Self::Graded];

    /// The methods that have a [`Fit`](crowdseg_core::estimate::Fit) for each conversation.
    pub const FITTED: &[Self] = &[Self::DawidSkene, Self::DcdHmm, Self::IdHmm];

    /// Its name in tables and flags.
    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    /// Its name for people.
    pub fn label(self) -> &'static str {
        self.words()[1]
    }

    /// What it does, in a sentence.
    pub fn about(self) -> &'static str {
        self.words()[2]
    }

    /// The method with this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|method| method.name() == name)
    }

    /// The stage that it waits for, if it does not come with the first fit.
    pub fn stage(self) -> Option<Stage> {
        (self == Self::Graded).then_some(Stage::Graded)
    }

    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Majority => ["majority", "Majority", "A boundary wherever at least half of the annotators marked."],
            Self::DawidSkene => {
                ["dawid_skene", "Dawid-Skene", "Learns how reliable each annotator is, and judges each site by itself."]
            }
            Self::DcdHmm => [
                "dcd_hmm",
                "DCD HMM",
                "Weighs annotators, and learns how a boundary or a mark depends on the one just before.",
            ],
            Self::IdHmm => ["id_hmm", "ID HMM", "Weighs annotators, and knows how long segments tend to be."],
            Self::Final => ["final", "Final", "The boundaries that both HMMs accept: the 2015 paper's answer."],
            Self::Graded => [
                "graded",
                "Graded",
                "Allows for near misses, for major and minor boundaries, and for lumpers and splitters.",
            ],
        }
    }
}
