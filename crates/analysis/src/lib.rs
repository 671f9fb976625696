//! A corpus and settings to results and named tables. The app and the command line get every number from here.
//!
//! This crate may change in any release. Other programs use the `crowdseg` crate.
#![warn(unreachable_pub)]

mod ascending;
mod axis;
pub mod columns;
mod conditions;
pub mod export;
mod fitting;
mod method;
pub mod project;
pub mod questions;
mod review;
mod revision;
mod roster;
mod scope;
mod settings;
pub mod tables;
pub mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use crowdseg_core::hazard::Hazard;
use crowdseg_core::intervals::Intervals;
use crowdseg_core::score::Confusion;
use crowdseg_core::{Conversation, Corpus, Nouns, Votes, consensus};
use serde::{Deserialize, Serialize};

pub use self::axis::Axis;
use self::conditions::{Condition, Home};
pub use self::fitting::{FitJob, Fits};
pub use self::method::Method;
pub use self::project::Project;
use self::questions::Stages;
pub use self::questions::{Stage, StageResult};
use self::review::Review;
use self::roster::Roster;
pub use self::scope::Scope;
pub use self::settings::{Settings, SettingsError};

/// All that results follow from.
#[derive(Clone, Serialize, Deserialize)]
pub struct Input {
    pub corpus: Corpus,
    /// They should have passed [`Settings::validate`].
    pub settings: Settings,
    roster: Arc<Roster>,
    /// What the consensus learnt in each condition at another grain, and need not learn again; or nothing.
    learnt: Vec<Arc<consensus::Model>>,
}

impl Input {
    pub fn new(corpus: Corpus, settings: Settings) -> Self {
        let roster = Roster::of(&corpus, &BTreeMap::new());
        Self::with_roster(corpus, roster, settings)
    }

    fn with_roster(corpus: Corpus, roster: Roster, settings: Settings) -> Self {
        Self { corpus, settings, roster: Arc::new(roster), learnt: Vec::new() }
    }
}

/// Results, computed when first asked for or stored from elsewhere, and never changed after that.
///
/// Clones share them, and only clones are equal. Conversations are addressed by their position in the corpus, and one
/// that is not there is a panic. Each of the [`questions`] adds what it answers.
#[derive(Clone)]
pub struct Analysis(Arc<Shared>);

/// Filled once, and shared by the analyses for which it holds.
type Slot<T> = Arc<OnceLock<T>>;

/// One for each method, holding `None` where that is undefined.
type MethodSlots<T> = Arc<[OnceLock<Option<T>>; Method::ALL.len()]>;

/// From `homes` on, the lists have an entry for each conversation.
#[derive(Clone)]
struct Shared {
    input: Input,
    review: Arc<Review>,
    is_provisional: bool,
    conditions: Vec<Condition>,
    /// The results that set conditions against each other.
    across_conditions: Stages,
    homes: Arc<[Home]>,
    votes: Vec<Slot<Vec<Votes>>>,
    fits: Vec<Slot<Fits>>,
    boundaries: Vec<MethodSlots<Vec<u32>>>,
    /// In the order of the names on show, unlike all the rest.
    scores: Vec<MethodSlots<Vec<Confusion>>>,
}

impl Shared {
    fn new(input: Input) -> Self {
        let conditions = Condition::all_of(&input.corpus, &input.settings);
        Self {
            review: Arc::default(),
            homes: Home::of_each(&conditions),
            conditions,
            is_provisional: false,
            votes: empty_slots(&input.corpus),
            fits: empty_slots(&input.corpus),
            boundaries: empty_slots(&input.corpus),
            scores: empty_slots(&input.corpus),
            across_conditions: Stages::default(),
            input,
        }
    }
}

fn empty_slots<T: Default>(corpus: &Corpus) -> Vec<T> {
    corpus.conversations.iter().map(|_| T::default()).collect()
}

impl PartialEq for Analysis {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Analysis {
    pub fn new(corpus: Corpus, settings: Settings) -> Self {
        Self::of(Input::new(corpus, settings))
    }

    pub fn of(input: Input) -> Self {
        Self(Arc::new(Shared::new(input)))
    }

    /// These results, with what a person has laid over single sites.
    pub fn with_review(&self, review: Arc<Review>) -> Self {
        Self(Arc::new(Shared { review, ..Shared::clone(&self.0) }))
    }

    /// These results under a new identity, for telling those who compare analyses that more has come in.
    pub fn renewed(&self) -> Self {
        Self(Arc::new(Shared::clone(&self.0)))
    }

    /// This analysis with numbers for its names, and no text: what stages compute from. It fills the same slots.
    fn numbered(&self) -> Self {
        let corpus = self.roster().corpus(self.corpus());
        let scores = empty_slots(&corpus);
        let input = Input { learnt: self.0.input.learnt.clone(), ..Input::new(corpus, self.settings().clone()) };
        Self(Arc::new(Shared { input, scores, ..Shared::clone(&self.0) }))
    }

    fn roster(&self) -> &Arc<Roster> {
        &self.0.input.roster
    }

    /// The name on show of someone whom a stage's result knows by number.
    fn name(&self, number: &str) -> String {
        self.roster().name(number).into()
    }

    pub fn input(&self) -> &Input {
        &self.0.input
    }

    pub fn corpus(&self) -> &Corpus {
        &self.0.input.corpus
    }

    pub fn conversations(&self) -> &[Arc<Conversation>] {
        &self.corpus().conversations
    }

    pub fn axis(&self) -> Axis {
        Axis::of_corpus(self.corpus(), self.nouns().unit)
    }

    /// The axis of one of its conversations.
    pub fn axis_of(&self, conversation: &Conversation) -> Axis {
        Axis::of(conversation, self.settings().unit_noun.unwrap_or(self.corpus().nouns.unit))
    }

    /// The user's words for a conversation and an utterance.
    pub fn nouns(&self) -> Nouns {
        self.settings().nouns(self.corpus())
    }

    /// Some of crowdseg's own text in the user's terms: their nouns, and "F1 within 2 s" for "near F1". It must hold none
    /// of the user's text or names.
    pub fn reword(&self, text: &str) -> String {
        let text = self.nouns().reword(text);
        if !text.contains("ear F1") {
            return text;
        }
        let within = self.near_f1();
        text.replace("Near F1", &within).replace("near F1", &within)
    }

    /// The score that allows for near misses, as people read it: `F1 within 2 s`.
    pub fn near_f1(&self) -> String {
        format!("F1 within {}", self.near())
    }

    /// A conversation's name as it can stand by itself: `song 2` for a name that is only a number.
    pub fn title_of(&self, conversation: usize) -> String {
        let name = &self.conversations()[conversation].name;
        if name.chars().all(|letter| letter.is_ascii_digit()) {
            format!("{} {name}", self.nouns().item)
        } else {
            name.clone()
        }
    }

    /// A number of conversations, in the user's word: `16 stories`.
    pub fn items(&self, number: impl TryInto<u64>) -> String {
        self.nouns().item.count(number)
    }

    /// The axis on which nearness is judged.
    pub(crate) fn grid_axis(&self) -> Axis {
        let grid = self.conversations().first().and_then(|one| self.settings().nearness().grid(one));
        match (self.axis(), grid) {
            (Axis::Time(_), Some(grid)) => Axis::Time(grid.bin_seconds),
            (axis, _) => axis,
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.0.input.settings
    }

    /// No method's labels depend on it. Decisions that are learnt from are in the corpus, as known labels.
    pub fn review(&self) -> &Arc<Review> {
        &self.0.review
    }

    /// The annotators' intervals, pooled over one condition.
    pub fn intervals(&self) -> &Intervals {
        debug_assert!(!self.has_conditions(), "conditions are never pooled");
        &self.0.conditions[0].intervals
    }

    /// The hazard of one condition.
    pub fn hazard(&self) -> Option<&Hazard> {
        self.only_condition()?.hazard.as_deref()
    }

    pub fn votes(&self, conversation: usize) -> &[Votes] {
        self.0.votes[conversation].get_or_init(|| self.conversations()[conversation].votes())
    }

    /// What counts as near in the corpus, in words.
    pub fn near(&self) -> String {
        let near = self.settings().nearness();
        let words = |one: &Arc<Conversation>| match near.grid(one) {
            Some(_) if near.seconds == 0.0 => "the same bin".into(),
            Some(grid) => Axis::Time(grid.bin_seconds).span(near.steps(one)),
            None => self.axis_of(one).span(near.steps(one)),
        };
        Vec::from_iter(BTreeSet::from_iter(self.conversations().iter().map(words))).join(" or ")
    }
}
