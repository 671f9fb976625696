//! Annotators differ, and EM learns by how much.

use crowdseg_analysis::Method::{DawidSkene, Majority};

use super::{Lesson, STEP, Step};
use crate::Column::{False, Found, Trust};
use crate::Panel::Annotator;
use crate::Part::{
    Column, EStep, Em, MStep, Method, NewCrowd, Objective, Panel, PickingAnnotator, PickingSite, PickingStart,
    Shuffled, Truth,
};
use crate::Question;

const TO_THE_END: &str = "moment=200";

pub(super) const ANNOTATOR: Lesson = Lesson {
    key: "annotator",
    title: "An annotator is a 2 × 2 table",
    preset: "n=3&recall=85&false=4&slip=0&seed=1&focus=0.0",
    steps: &[
        Step {
            title: "Two rates",
            text: "The table sorts A's 60 labels by the truth. The hit rate is how often A marks a boundary. The \
                   false-alarm rate is how often A marks any other place. Click another row for that person's table. \
                   What is one mark worth?",
            shows: &[Truth, Panel(Annotator), PickingAnnotator],
            answer: "The hit rate divided by the false-alarm rate. For these three, a mark is over ten times as likely \
                     at a boundary as elsewhere. That makes it strong evidence.",
            ..STEP
        },
        Step {
            title: "Someone who guesses",
            change: "spammers=1&focus=3.0",
            text: "A spammer marks at random, without reading, and hits some boundaries by luck. What is a spammer's \
                   mark worth?",
            shows: &[Truth, Panel(Annotator), PickingAnnotator],
            answer: "Next to nothing. The two rates are about the same, so a mark is as likely without a boundary as \
                     with one. Yet the majority counts it in full.",
            ..STEP
        },
        Step {
            title: "Whose mark counts most?",
            change: "n=5&recall=60&false=10&seed=6",
            text: "Five people have marked a new text. Click each row to see their table. Then pick the person whose \
                   mark is the strongest evidence of a boundary.",
            shows: &[Truth, Panel(Annotator), PickingAnnotator],
            answer: "What counts is the ratio of the two rates. Someone who seldom raises a false alarm is worth \
                     hearing, even if others have more hits.",
            demonstration: "focus=2.0",
            question: Some(Question::StrongestMark),
            ..STEP
        },
    ],
};

pub(super) const TRUST: Lesson = Lesson {
    key: "trust",
    title: "Trust without an answer key",
    preset: "n=3&recall=90&false=2&slip=0&spammers=4&seed=4",
    steps: &[
        Step {
            title: "No key",
            change: "truth=0",
            text: "In real work nobody has the truth, so the tables cannot be filled in. Four of these seven people \
                   mark at random. Can you tell which?",
            shows: &[Shuffled],
            answer: "Careful people agree with each other, and guessers with nobody. The Dawid-Skene model uses that \
                     to learn everyone's two rates, without the truth. Trust shows the gap between the two: near 0 for \
                     a guesser, and 1 for someone perfect.",
            reveals: &[Truth, Column(Trust)],
            ..STEP
        },
        Step {
            title: "Weigh the votes",
            text: "The majority gives a spammer the same say as anyone. Dawid-Skene weighs each mark and each silence \
                   by that person's rates. Which will do better?",
            shows: &[Truth, Column(Trust), NewCrowd],
            answer: "Dawid-Skene makes fewer mistakes. It follows the three whom it trusts, even where the four \
                     spammers outvote them.",
            reveals: &[Method(Majority), Method(DawidSkene), Column(Found), Column(False)],
            ..STEP
        },
        Step {
            title: "From a guess to the rates",
            text: "How does it learn, never seeing the truth? By a loop called EM, for expectation and maximisation. \
                   First it guesses: a place is as much of a boundary as its share of the votes. The M step then fills \
                   in everyone's table, as if that guess were true. Press Step once.",
            shows: &[Em, Truth, MStep, PickingAnnotator],
            ..STEP
        },
        Step {
            title: "From the rates to a better guess",
            change: "moment=2&focus=0.22",
            text: "The E step takes the rates for true. It works in odds: the chance for, divided by the chance \
                   against. It starts from the odds of any place being a boundary, and multiplies by what each mark and \
                   silence is worth. That gives a new probability, the posterior. Press Play to repeat both steps. \
                   Where does it end?",
            shows: &[Em, Truth, EStep, PickingSite],
            answer: "The bars move towards 0 or 1. The careful three end with high hit rates and few false alarms.",
            demonstration: TO_THE_END,
            ..STEP
        },
        Step {
            title: "Overrule the vote",
            change: "seed=2",
            text: "Here is a new crowd, with the truth hidden. Use the Trust column to find a boundary that the \
                   majority rejects but Dawid-Skene will accept. Click its place.",
            shows: &[Shuffled, Column(Trust), Method(Majority), PickingSite],
            answer: "Three marks of seven lose the vote. But if they come from the trusted three, they outweigh four \
                     silences that say next to nothing.",
            reveals: &[Truth, Method(DawidSkene)],
            demonstration: "focus=0.14",
            question: Some(Question::Overruled),
        },
    ],
};

pub(super) const STARTS: Lesson = Lesson {
    key: "starts",
    title: "Where EM starts",
    preset: "n=5&recall=90&false=2&slip=0&seed=4",
    steps: &[
        Step {
            title: "A bad start",
            change: "spammers=1&start=5",
            text: "EM must start somewhere. This time its first guess is the spammer's marks. The objective says how \
                   well the model explains all the marks. Will EM recover? Guess, and then press Play.",
            shows: &[Em, Truth, Objective],
            answer: "Yes. No round of EM can lower the objective, and the five careful people pull it up to the same \
                     height as a start from the votes.",
            demonstration: TO_THE_END,
            ..STEP
        },
        Step {
            title: "A lower peak",
            change: "copycats=2&start=3",
            text: "Two copycats have handed in the same random answer, and EM starts from their marks. Will it recover \
                   this time? Press Play.",
            shows: &[Em, Truth, Objective],
            answer: "No. The two confirm each other, so EM stops on a lower peak, a local optimum. It can only climb, \
                     and the way to the higher peak leads down. The remedy is to try several starts, and keep the \
                     highest.",
            demonstration: TO_THE_END,
            ..STEP
        },
        Step {
            title: "Swapped labels",
            change: "start=reversed",
            text: "Now the first guess is upside down: the fewer marks a place has, the more of a boundary it is. Where \
                   will EM end? Press Play.",
            shows: &[Em, Truth, Objective],
            answer: "Just as high, with the answer upside down. The model finds two kinds of place, and cannot know \
                     their names. So crowdseg calls “boundary” the kind that people mark more often.",
            demonstration: TO_THE_END,
            ..STEP
        },
        Step {
            title: "Lead EM astray",
            change: "copycats=2&spammers=1&seed=9&moment=200&truth=0",
            text: "The names are hidden. Click a row to start EM from that person's marks: the picture shows where it \
                   ends. Find a start that leaves it on a lower peak.",
            shows: &[Em, Objective, PickingStart],
            answer: "A copycat's marks are a trap, because a second row repeats them. The objective gives the trap \
                     away, with no need for the truth.",
            reveals: &[Truth],
            demonstration: "start=3&moment=200",
            question: Some(Question::LowerPeak),
        },
    ],
};
