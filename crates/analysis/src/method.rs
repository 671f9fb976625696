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
            Self::Final => "Both HMMs",
            Self::Consensus => "Consensus",
        }
    }

    /// Its name as the subject or object of a sentence.
    pub fn in_sentence(self) -> &'static str {
        match self {
            Self::Majority => "the majority vote",
            Self::DawidSkene => "Dawid-Skene",
            Self::DcdHmm => "the DCD HMM",
            Self::IdHmm => "the ID HMM",
            Self::Final => "the two HMMs together",
            Self::Consensus => "the consensus",
        }
    }

    /// What it does, in a sentence.
    pub fn about(self) -> &'static str {
        match self {
            Self::Majority => "A boundary wherever at least half of the annotators marked.",
            Self::DawidSkene => "Learns how reliable each annotator is, and judges each place by itself.",
            Self::DcdHmm => {
                "A hidden Markov model that weighs annotators, and learns how a boundary or a mark depends on the one just before."
            }
            Self::IdHmm => "A hidden Markov model that weighs annotators, and knows how long segments tend to be.",
            Self::Final => "The boundaries that both HMMs accept: the 2015 paper's answer.",
            Self::Consensus => {
                "crowdseg's answer. It gathers marks that lie near each other into one boundary, and weighs each annotator."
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
