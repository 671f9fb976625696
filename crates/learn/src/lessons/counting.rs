//! Marks, and counting them.

use crowdseg_analysis::Method::Majority;

use super::{Lesson, STEP, Step};
use crate::Column::{False, Found, Missed};
use crate::Panel::{CrowdSize, PrecisionAndRecall, TrueShare};
use crate::Part::{Column, Dial, Method, NewCrowd, Panel, PickingSite, Story, StoryCrowd, StoryGrid, Truth};
use crate::{Dial::Recall, Question};

pub(super) const TEXT: Lesson = Lesson {
    key: "text",
    title: "Where does a segment end?",
    preset: "seed=1",
    steps: &[
        Step {
            title: "Try it yourself",
            text: "Someone is telling a story, one sentence to a line. Cut it into segments, so that in each the \
                   speaker is doing one thing. Tick every line that ends a segment, and then go on. There is no answer \
                   key.",
            shows: &[Story],
            ..STEP
        },
        Step {
            title: "Six others try",
            text: "A person who does this job is an annotator, and each tick is a mark. Six simulated annotators, A \
                   to F, marked the same story. Will they agree with you, or with each other?",
            shows: &[Story],
            answer: "Only in part. Nearly all mark lines 3 and 8, where the topic changes. Elsewhere they differ. This \
                     lecture is about getting one answer out of such marks.",
            reveals: &[StoryCrowd],
            ..STEP
        },
        Step {
            title: "The same marks as a grid",
            text: "Turn the page on its side. Each row is now a person. Each column is a place between two lines. A place where a segment really ends is a boundary. Click the place at which A to F are most \
                   evenly split.",
            shows: &[StoryGrid, PickingSite],
            answer: "After line 6 the speaker comes back from an aside. Some hear a new segment there, and some do \
                     not. Such places are why we need a method.",
            demonstration: "focus=0.5",
            question: Some(Question::MostDivided),
            ..STEP
        },
    ],
};

pub(super) const MAJORITY: Lesson = Lesson {
    key: "majority",
    title: "A majority can be wrong",
    preset: "n=7&recall=90&false=1&slip=0&seed=2",
    steps: &[
        Step {
            title: "A keen crowd",
            text: "This text has 60 places. It is simulated, so we know the truth. Seven annotators each notice 90% of \
                   the boundaries. The majority accepts a place if at least half of them mark it. How many boundaries \
                   will it find?",
            shows: &[Truth],
            answer: "All, or nearly all. One person's miss is outvoted by the others. The column Found counts the \
                     true boundaries that were accepted.",
            reveals: &[Method(Majority), Column(Found)],
            ..STEP
        },
        Step {
            title: "A tired crowd",
            change: "recall=40",
            text: "The same people are tired, and each notices only 40% of the boundaries. Nobody is cheating, and \
                   nearly every mark is right. How many will the majority find now?",
            shows: &[Truth, NewCrowd],
            answer: "Under half. Most boundaries get fewer than four marks, so the silent annotators outvote those \
                     who noticed.",
            reveals: &[Method(Majority), Column(Found)],
            ..STEP
        },
        Step {
            title: "Hire more people",
            change: "recall=40",
            text: "Each annotator still notices 40% of the boundaries. If you hired 25 of them, would the majority \
                   find more?",
            shows: &[Truth, Method(Majority), Column(Found)],
            answer: "No, fewer. On average one person finds 40%, seven find 29%, and 25 find 15%. A large crowd only \
                     makes it surer that under half will mark.",
            reveals: &[Panel(CrowdSize)],
            ..STEP
        },
        Step {
            title: "Where does a crowd start to help?",
            change: "recall=80",
            text: "The slider, Recall, sets how many of the boundaries each annotator notices. Move it, and watch the \
                   curve. Find the level between 10% and 90% at which 25 annotators are no better and no worse than \
                   one.",
            shows: &[Truth, Method(Majority), Column(Found), Panel(CrowdSize), Dial(Recall)],
            answer: "At 50% each vote on a boundary is a coin toss, and so is the majority. Above that a larger crowd \
                     finds more, and below it fewer.",
            demonstration: "recall=50",
            question: Some(Question::BreakEven),
            ..STEP
        },
    ],
};

pub(super) const THRESHOLD: Lesson = Lesson {
    key: "threshold",
    title: "Why cut at 0.5?",
    preset: "n=9&recall=45&false=6&slip=0&seed=3",
    steps: &[
        Step {
            title: "Move the threshold",
            text: "A place need not have half of the votes. Drag the threshold. Recall is the share of the boundaries \
                   that are found, and not missed. Precision is the share of accepted places that are true, and not \
                   false. What happens at each end?",
            shows: &[Truth, Panel(PrecisionAndRecall), Column(Found), Column(False), Column(Missed)],
            answer: "Ask for one vote, and you find nearly all, among many false ones. Ask for six, and what you \
                     accept is true, but you miss most.",
            ..STEP
        },
        Step {
            title: "Half of what?",
            text: "Here are the places of 50 such crowds, sorted by their votes. The height is the probability that \
                   such a place is a boundary. Which threshold makes the fewest mistakes?",
            shows: &[Truth, Panel(TrueShare), Column(False), Column(Missed)],
            answer: "Three votes of nine. Accept a place when it is more likely a boundary than not. So 0.5 is the \
                     right cut for a probability, but not for a share of the votes. The models to come work out that \
                     probability.",
            demonstration: "needed=3",
            ..STEP
        },
        Step {
            title: "A crowd that marks too much",
            change: "recall=90&false=30&needed=2",
            text: "These nine notice nearly every boundary, but also mark many other places. Drag the threshold to \
                   where it makes the fewest mistakes in the long run.",
            shows: &[Truth, Panel(TrueShare)],
            answer: "The probability first passes 0.5 at seven votes. Below that, accepting a place is wrong more \
                     often than right. This crowd needs more than a majority, and the last one needed less.",
            reveals: &[Column(False), Column(Missed)],
            demonstration: "needed=7",
            question: Some(Question::FewestMistakes),
        },
    ],
};
