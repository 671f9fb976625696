//! What the models cannot do.

use crowdseg_analysis::Method::{Consensus, DawidSkene, DcdHmm, IdHmm, Majority};

use super::{Lesson, STEP, Step};
use crate::Column::{F1, False, Found, Trust};
use crate::Dial::{Copycats, FalseAlarms};
use crate::Part::{Agreement, Alpha, Column, Dial, Grades, Method, NewCrowd, PickingSite, Truth};
use crate::{Part, Question};

const SCORED: &[Part] =
    &[Method(Majority), Method(DawidSkene), Method(DcdHmm), Method(IdHmm), Column(F1), Column(Trust)];

pub(super) const FAILURE: Lesson = Lesson {
    key: "failure",
    title: "What defeats them all",
    preset: "n=5&recall=80&false=3&slip=0&seed=4",
    steps: &[
        Step {
            title: "Three spammers",
            change: "spammers=3",
            text: "Five people work with care. Three more guess, each by themselves. Do the guessers harm the three \
                   models?",
            shows: &[Truth],
            answer: "Hardly. The models all but ignore them. That rests on an assumption: people make their mistakes \
                     independently.",
            reveals: SCORED,
            ..STEP
        },
        Step {
            title: "Let them copy",
            change: "copycats=3",
            text: "Now the three hand in one and the same random answer. Whom will the models trust?",
            shows: &[Truth, NewCrowd],
            answer: "The copycats. Perfect agreement looks like skill, and all three models do worse than the plain \
                     majority.",
            reveals: SCORED,
            ..STEP
        },
        Step {
            title: "Only guessers",
            change: "n=7&recall=8&false=8",
            text: "Nobody in this crowd has read the text. Will the models notice that the marks mean nothing?",
            shows: &[Truth, NewCrowd],
            answer: "No. They still report boundaries, most of them false. A posterior is only as good as the \
                     assumptions behind it.",
            reveals: &[Method(DawidSkene), Method(DcdHmm), Method(IdHmm), Column(Found), Column(False)],
            ..STEP
        },
        Step {
            title: "How many does it take?",
            text: "The five careful people are back. Add copycats, one at a time. Stop at the smallest number that \
                   makes Dawid-Skene score worse than the majority.",
            shows: &[Truth, Method(Majority), Method(DawidSkene), Column(F1), Column(Trust), Dial(Copycats)],
            answer: "The copycats need no majority. Once their perfect agreement explains more of the marks than the \
                     careful people's rough agreement does, the model follows them.",
            demonstration: "copycats=3",
            question: Some(Question::FewestCopycats),
            ..STEP
        },
    ],
};

pub(super) const NEAR_MISSES: Lesson = Lesson {
    key: "near-misses",
    title: "Near misses",
    preset: "n=3&recall=90&false=1&slip=0&seed=4",
    steps: &[
        Step {
            title: "One place off",
            change: "n=9&slip=50",
            text: "Everyone notices most boundaries, but half of the marks land one place early or late. Every method \
                   so far takes that for disagreement. Can one do better?",
            shows: &[Truth, Method(Majority), Method(DcdHmm), Method(IdHmm), Column(F1)],
            answer: "Yes. The consensus, which is crowdseg's own answer, counts nearby marks towards one boundary. It \
                     scores highest here.",
            reveals: &[Method(Consensus)],
            ..STEP
        },
        Step {
            title: "Lumpers",
            change: "lumpers=4",
            text: "Four lumpers mark only the major boundaries, the tall ones in the truth. Three people mark the \
                   minor ones too. What becomes of the minor boundaries?",
            shows: &[Truth, Grades],
            answer: "The majority loses them. Dawid-Skene keeps nearly all, as a lumper's silence says little. The \
                     consensus aims to match a typical annotator, and lies between the two.",
            reveals: &[Method(Majority), Method(DawidSkene), Method(Consensus), Column(Found)],
            ..STEP
        },
        Step {
            title: "Splitters",
            change: "splitters=4",
            text: "Four splitters also mark small shifts within segments, and agree on them. Can any method tell that \
                   those are not what you wanted?",
            shows: &[Truth],
            answer: "No. All accept some, and the consensus fewest. The marks cannot say how fine you meant the \
                     segments to be. Your instructions must.",
            reveals: &[Method(Majority), Method(DawidSkene), Method(Consensus), Column(Found), Column(False)],
            ..STEP
        },
        Step {
            title: "Find what the vote missed",
            change: "n=9&slip=50&seed=5",
            text: "The truth is hidden, and the marks slip again. Find a boundary that the majority has missed, and \
                   click the place where you would put it.",
            shows: &[Method(Majority), PickingSite],
            answer: "Look for marks from most people, spread over three neighbouring places. No one place has a \
                     majority, but together they show one boundary, most likely in the middle.",
            reveals: &[Truth, Method(Consensus)],
            demonstration: "focus=0.34",
            question: Some(Question::SplitVote),
        },
    ],
};

pub(super) const AGREEMENT: Lesson = Lesson {
    key: "agreement",
    title: "90% agreement can mean little",
    preset: "n=7&recall=8&false=8&slip=0&seed=1",
    steps: &[
        Step {
            title: "Would you publish this?",
            change: "truth=0",
            text: "Over 90% of this crowd's labels agree with the majority. Are these good annotators?",
            shows: &[Agreement],
            answer: "They never read the text. They agree because nearly every label is “no boundary”. \
                     Krippendorff's α allows for chance: 1 is perfect agreement, and guessers get about 0.",
            reveals: &[Truth, Alpha],
            ..STEP
        },
        Step {
            title: "Careful readers",
            change: "recall=90&false=1",
            text: "This crowd reads with care. How far will each of the two figures rise?",
            shows: &[Truth],
            answer: "Agreement gains only a few points, while α climbs above 0.7. When boundaries are rare, read α, \
                     and do so before you believe any model.",
            reveals: &[Agreement, Alpha],
            ..STEP
        },
        Step {
            title: "Agree without knowing",
            change: "recall=0&false=20",
            text: "These seven never mark a true boundary: every mark is one of their false alarms. Move the slider \
                   until their agreement is above 95% all the same.",
            shows: &[Truth, Agreement, Dial(FalseAlarms)],
            answer: "The less they mark, the more their silences agree. α is not fooled. It stays near 0, and is \
                     undefined if nobody marks at all.",
            reveals: &[Alpha],
            demonstration: "false=3",
            question: Some(Question::EmptyAgreement),
        },
    ],
};
