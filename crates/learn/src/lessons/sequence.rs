//! The two HMMs of Huang, Zhong & Passonneau 2015.

use crowdseg_analysis::Method::{DawidSkene, DcdHmm, IdHmm};

use super::{Lesson, STEP, Step};
use crate::Column::{F1, False, Found};
use crate::Panel::{Chain, Ladder, Messages};
use crate::Part::{Chances, Column, Flipping, Method, NewCrowd, Panel, PickingAnnotator, PickingSite, Truth};
use crate::Question;

pub(super) const CHAIN: Lesson = Lesson {
    key: "sequence",
    title: "The double chain",
    preset: "n=9&recall=90&false=1&slip=0&echo=35&seed=1",
    steps: &[
        Step {
            title: "Double marks",
            text: "These annotators often mark the place after a boundary as well. Dawid-Skene judges each place alone, \
                   and does not know their order. What will it make of the second marks?",
            shows: &[Truth],
            answer: "It takes many of them for boundaries. Several trusted people agree there, and that is all that \
                     it can see.",
            reveals: &[Method(DawidSkene), Column(Found), Column(False)],
            ..STEP
        },
        Step {
            title: "Two chains",
            change: "focus=0.5",
            text: "A hidden Markov model (HMM) links each place to the one before. This is the DCD HMM, for “double \
                   chain dynamic”. In the top chain, the chance of a boundary depends on whether the last place was \
                   one. Below, each person has a chain of their own. Their rates change after a mark, which is a \
                   filled circle: see the bold arrows. Click the grid to look elsewhere.",
            shows: &[Truth, Panel(Chain), PickingSite, PickingAnnotator],
            ..STEP
        },
        Step {
            title: "Does it help?",
            text: "The DCD HMM has learnt that these people raise more false alarms just after a mark of their own. \
                   Will it be fooled as often as Dawid-Skene?",
            shows: &[Truth, Method(DawidSkene), Column(Found), Column(False), NewCrowd],
            answer: "Less often. It expects second marks, so it counts them for less.",
            reveals: &[Method(DcdHmm)],
            ..STEP
        },
        Step {
            title: "The price",
            change: "echo=0&slip=50",
            text: "In this crowd nobody marks twice, but half of the marks slip one place early or late. What will the \
                   DCD HMM do where people split between two neighbouring places?",
            shows: &[Truth, NewCrowd],
            answer: "It often accepts both. Someone who has just marked is expected to be silent, so their silence \
                     hardly counts against the next place.",
            reveals: &[Method(DcdHmm), Column(Found), Column(False)],
            ..STEP
        },
        Step {
            title: "Where is a mark cheap?",
            change: "focus=0.3",
            text: "Back to the crowd that marks twice. Click a cell in A's row where the model most expects a false \
                   alarm from A. The arrows show the rates.",
            shows: &[Truth, Panel(Chain), PickingSite, PickingAnnotator],
            answer: "The place is just after a mark by A. There A often marks again with no boundary, so such a mark \
                     is weak evidence.",
            demonstration: "focus=0.5",
            question: Some(Question::CheapMark),
            ..STEP
        },
    ],
};

pub(super) const LENGTHS: Lesson = Lesson {
    key: "lengths",
    title: "Segment lengths",
    preset: "n=5&recall=60&false=10&slip=0&seed=5&focus=0.13",
    steps: &[
        Step {
            title: "A ladder of lengths",
            change: "prior=flat",
            text: "The ID HMM, for “interval dependent”, counts how long the segment has lasted. At each place it \
                   either climbs one rung, or ends the segment and starts again. The chance of ending is the hazard. \
                   Here it is the same on every rung, so length says nothing. Note the F1, a score that reaches 1 with \
                   nothing false or missed.",
            shows: &[Truth, Method(IdHmm), Column(F1), Panel(Ladder), PickingSite],
            ..STEP
        },
        Step {
            title: "The true lengths",
            change: "prior=true",
            text: "Now the model is told that segments last about seven lines. The hazard is low on the first rungs, \
                   and then rises. The votes are the same. Can its answer change?",
            shows: &[Truth, Panel(Ladder), PickingSite],
            answer: "Yes. Its F1 rises from 0.75 to 0.93. It doubts a boundary that comes too soon, and expects one \
                     that is due.",
            reveals: &[Method(IdHmm), Column(F1)],
            ..STEP
        },
        Step {
            title: "The wrong lengths",
            change: "prior=wrong",
            text: "This time it is told that segments last three times as long as they do. Is a wrong belief about \
                   lengths better than none?",
            shows: &[Truth, Panel(Ladder), PickingSite],
            answer: "No. Its F1 falls below the 0.75 that it had with none. To keep its segments long, it throws over \
                     half of the true boundaries away.",
            reveals: &[Method(IdHmm), Column(F1)],
            ..STEP
        },
        Step {
            title: "Lengths from the marks",
            change: "prior=marks",
            text: "In real work nobody knows the lengths, so the hazard is counted from the gaps between people's \
                   marks. Is that as good as knowing?",
            shows: &[Truth, Panel(Ladder), PickingSite],
            answer: "Not from one short, noisy text: misses and false alarms blur the gaps, and the gain is lost. The \
                     2015 paper that proposed both HMMs pooled fifty conversations.",
            reveals: &[Method(IdHmm), Column(F1)],
            ..STEP
        },
        Step {
            title: "When is a boundary due?",
            change: "prior=true&focus=0.0",
            text: "The model knows the true lengths again. Click a place where it gives a boundary a chance of at \
                   least 0.25 before it has seen that place's votes. The filled rungs show where it thinks it stands.",
            shows: &[Truth, Method(IdHmm), Panel(Ladder), PickingSite],
            answer: "That chance is the hazard of the rungs that it stands on. It is low just after a boundary, and \
                     grows the longer the segment lasts.",
            demonstration: "focus=0.12",
            question: Some(Question::Due),
            ..STEP
        },
    ],
};

pub(super) const MESSAGES: Lesson = Lesson {
    key: "messages",
    title: "Forward and backward",
    preset: "n=5&recall=60&false=10&slip=0&seed=5&prior=true&focus=0.13",
    steps: &[
        Step {
            title: "Three factors",
            text: "An HMM hears from both sides of a place. The forward message carries the odds of a boundary, from \
                   all the votes before. The place's own votes multiply them. The backward message multiplies them \
                   again, by how well a boundary fits all the votes after. Click any place, and read down its column.",
            shows: &[Method(IdHmm), Chances, Panel(Messages(IdHmm)), PickingSite],
            ..STEP
        },
        Step {
            title: "Flip a vote",
            text: "Now a click in the grid flips that vote, and the model is fitted again. Place 14 is a boundary. Add \
                   marks at place 16, until that is one too. Does place 14 notice?",
            shows: &[Method(IdHmm), Chances, Panel(Messages(IdHmm)), Flipping],
            answer: "Yes. Segments of two lines are rare, so its backward message shrinks, and its posterior falls. \
                     The dashes show where each bar was.",
            demonstration: "flips=0.15_1.15_2.15_3.15_4.15",
            ..STEP
        },
        Step {
            title: "Change it from afar",
            text: "Place 14 is a boundary: its posterior is above 0.5. Bring that below 0.5 by flipping only votes to \
                   its left.",
            shows: &[Method(IdHmm), Chances, Panel(Messages(IdHmm)), Flipping],
            answer: "A strong boundary one or two places before would leave a very short segment. So the forward \
                     message now speaks against place 14.",
            demonstration: "flips=0.11_1.11_2.11_4.11",
            question: Some(Question::FromAfar),
            ..STEP
        },
    ],
};
