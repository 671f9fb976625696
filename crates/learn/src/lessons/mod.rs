//! The lessons. A claim must hold on the step's one crowd and when pooled over many, and `tests/it/claims.rs` holds
//! each against the engine.

mod counting;
mod limits;
mod sequence;
mod weighing;

use crate::Part;

/// One idea, in a few steps of which the last is a question.
#[derive(Debug)]
pub struct Lesson {
    /// Its name in links.
    pub key: &'static str,
    pub title: &'static str,
    /// What all of its steps share, as in a link.
    pub(crate) preset: &'static str,
    pub steps: &'static [Step],
}

/// One picture, and what to see in it.
#[derive(Debug)]
pub struct Step {
    pub title: &'static str,
    /// How it differs from its lesson's preset, as in a link.
    pub(crate) change: &'static str,
    pub text: &'static str,
    pub shows: &'static [Part],
    /// Hidden until it is asked for. Empty where the text asks nothing.
    pub answer: &'static str,
    /// What comes on screen with the answer.
    pub reveals: &'static [Part],
    /// What the answer does to the picture, as in a link, for those who have not done it themselves.
    pub(crate) demonstration: &'static str,
    /// What the student is to do on the picture before asking.
    pub question: Option<Question>,
}

/// What ends a lesson. `marking.rs` says what answers each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    MostDivided,
    BreakEven,
    FewestMistakes,
    StrongestMark,
    Overruled,
    LowerPeak,
    CheapMark,
    Due,
    FromAfar,
    FewestCopycats,
    SplitVote,
    EmptyAgreement,
}

/// What a step leaves unsaid.
const STEP: Step =
    Step { title: "", change: "", text: "", shows: &[], answer: "", reveals: &[], demonstration: "", question: None };

/// In the order in which they are taught.
pub const LESSONS: &[Lesson] = &[
    counting::TEXT,
    counting::MAJORITY,
    counting::THRESHOLD,
    weighing::ANNOTATOR,
    weighing::TRUST,
    weighing::STARTS,
    sequence::CHAIN,
    sequence::LENGTHS,
    sequence::MESSAGES,
    limits::FAILURE,
    limits::NEAR_MISSES,
    limits::AGREEMENT,
];
