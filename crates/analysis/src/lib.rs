//! A corpus and settings to results and named tables. The app and the command line get every number from here.
//!
//! This crate may change in any release. Other programs use the `crowdseg` crate.
#![warn(unreachable_pub)]

mod ascending;
mod axis;
pub mod columns;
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

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use crowdseg_core::hazard::Hazard;
use crowdseg_core::intervals::Intervals;
use crowdseg_core::score::Confusion;
use crowdseg_core::{Conversation, Corpus, Votes, consensus};
use serde::{Deserialize, Serialize};

pub use self::axis::Axis;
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
    /// What the consensus learnt from these labels at another grain, and need not learn again.
    learnt: Option<Arc<consensus::Model>>,
}

impl Input {
    pub fn new(corpus: Corpus, settings: Settings) -> Self {
        let roster = Roster::of(&corpus, &BTreeMap::new());
        Self::with_roster(corpus, roster, settings)
    }

    fn with_roster(corpus: Corpus, roster: Roster, settings: Settings) -> Self {
        Self { corpus, settings, roster: Arc::new(roster), learnt: None }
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

/// The lists have an entry for each conversation.
#[derive(Clone)]
struct Shared {
    input: Input,
    review: Arc<Review>,
    intervals: Intervals,
    hazard: Option<Hazard>,
    is_provisional: bool,
    votes: Vec<Slot<Vec<Votes>>>,
    fits: Vec<Slot<Fits>>,
    boundaries: Vec<MethodSlots<Vec<u32>>>,
    /// In the order of the names on show, unlike all the rest.
    scores: Vec<MethodSlots<Vec<Confusion>>>,
    stages: Stages,
}

impl Shared {
    fn new(input: Input) -> Self {
        let intervals = Intervals::of(input.corpus.annotations());
        Self {
            review: Arc::default(),
            hazard: Hazard::new(&intervals, input.settings.hazard),
            intervals,
            is_provisional: false,
            votes: empty_slots(&input.corpus),
            fits: empty_slots(&input.corpus),
            boundaries: empty_slots(&input.corpus),
            scores: empty_slots(&input.corpus),
            stages: Stages::default(),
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
        Axis::of_corpus(self.corpus())
    }

    pub fn settings(&self) -> &Settings {
        &self.0.input.settings
    }

    /// No method's labels depend on it. Decisions that are learnt from are in the corpus, as known labels.
    pub fn review(&self) -> &Arc<Review> {
        &self.0.review
    }

    /// The annotators' intervals, pooled over the corpus.
    pub fn intervals(&self) -> &Intervals {
        &self.0.intervals
    }

    pub fn hazard(&self) -> Option<&Hazard> {
        self.0.hazard.as_ref()
    }

    pub fn votes(&self, conversation: usize) -> &[Votes] {
        self.0.votes[conversation].get_or_init(|| self.conversations()[conversation].votes())
    }

    /// How many sites count as near in a conversation, for the consensus and for every near F1.
    pub fn near_in(&self, conversation: &Conversation) -> u32 {
        self.settings().for_consensus().near_in(conversation)
    }

    /// What counts as near in the corpus, in words.
    pub fn near(&self) -> String {
        Scope::whole(self, Method::default()).near()
    }
}
