//! The methods that every view, table and export goes through.

use serde::{Deserialize, Serialize};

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
    /// The boundaries of both HMMs: the 2015 paper's answer.
    Final,
    /// One place for each boundary, allowing for near misses, copies and guessers: crowdseg's answer.
    #[default]
    Consensus,
}

impl Method {
    /// Every method, in the order in which they are shown.
    pub const ALL: &[Self] =
        &[Self::Majority, Self::DawidSkene, Self::DcdHmm, Self::IdHmm, Self::Final, Self::Consensus];

    /// The methods that EM fits to each conversation.
    pub const FITTED: &[Self] = &[Self::DawidSkene, Self::DcdHmm, Self::IdHmm];

    /// Its name in tables and flags.
    pub fn name(self) -> &'static str {
        match self {
            Self::Majority => "majority",
            Self::DawidSkene => "dawid_skene",
            Self::DcdHmm => "dcd_hmm",
            Self::IdHmm => "id_hmm",
            Self::Final => "final",
            Self::Consensus => "consensus",
        }
    }

    /// Its name for people.
    pub fn label(self) -> &'static str {
        match self {
            Self::Majority => "Majority",
            Self::DawidSkene => "Dawid-Skene",
            Self::DcdHmm => "DCD HMM",
            Self::IdHmm => "ID HMM",
            Self::Final => "Final",
            Self::Consensus => "Consensus",
        }
    }

    /// What it does, in a sentence.
    pub fn about(self) -> &'static str {
        match self {
            Self::Majority => "A boundary wherever at least half of the annotators marked.",
            Self::DawidSkene => "Learns how reliable each annotator is, and judges each site by itself.",
            Self::DcdHmm => "Weighs annotators, and learns how a boundary or a mark depends on the one just before.",
            Self::IdHmm => "Weighs annotators, and knows how long segments tend to be.",
            Self::Final => "The boundaries that both HMMs accept: the 2015 paper's answer.",
            Self::Consensus => {
                "One place for each boundary: those expected to match a new annotator best, near misses counting."
            }
        }
    }

    /// The method with this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|method| method.name() == name)
    }

    /// Those of [`FITTED`](Self::FITTED) that its labels come from.
    pub(crate) fn rests_on(self) -> &'static [Self] {
        match self {
            Self::Majority | Self::Consensus => &[],
            Self::DawidSkene => &[Self::DawidSkene],
            Self::DcdHmm => &[Self::DcdHmm],
            Self::IdHmm => &[Self::IdHmm],
            Self::Final => &[Self::DcdHmm, Self::IdHmm],
        }
    }

    pub(crate) fn pairs(methods: &[Self]) -> impl Iterator<Item = (Self, Self)> {
        methods.iter().enumerate().flat_map(|(at, &first)| methods[at + 1..].iter().map(move |&second| (first, second)))
    }
}
