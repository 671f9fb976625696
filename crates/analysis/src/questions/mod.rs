//! What can be asked of an [`Analysis`]: a module for each question, with its computation, tables and sentences.
//!
//! Work that is too slow to hold back the first figures is a *stage*: a line at the foot of this file, and a module with
//!
//! - `Output`, its result, in which people have numbers and not names;
//! - `STAGE`, a [`Work`];
//! - `inputs(&Settings)`, the settings that it depends on, so that it outlives a change to any other;
//! - `compute(&Analysis, Progress) -> Output`.
//!
//! A stage is computed on each condition's analysis apart, except the one that compares them.
//!
//! Asking an analysis for a stage's result never computes it: the app has workers do that, as [`sharing`] describes.

pub mod agreement;
pub mod answer;
pub mod checks;
pub mod claims;
pub mod corpus;
pub mod cues;
pub mod groups;
pub mod intervals;
pub mod models;
pub mod people;
pub mod reference;
mod share;
pub mod sharing;
pub mod systems;

use std::sync::Arc;

use crowdseg_core::Progress;
use serde::{Deserialize, Serialize};

use crate::{Analysis, Input, Settings, Slot};

/// What is known of a stage before it runs.
struct Work {
    label: &'static str,
    /// All the stages that must come first, in their order.
    needs: &'static [Stage],
    reads: Reads,
}

/// How much of the corpus a stage reads, so that it outlives a change to the rest.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reads {
    /// The voters' labels, with the conditions and any known labels.
    Votes,
    /// Those, and references, systems, stimuli and attributes.
    Study,
    /// The voters' labels and the text.
    Text,
}

macro_rules! stages {
    ($($variant:ident => $($module:ident)::+, $visibility:vis fn $getter:ident;)*) => {
        /// A piece of slow work.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Stage {
            $($variant,)*
        }

        /// A stage's result, on its way from one [`Analysis`] to another of the same input: one for each condition.
        #[derive(Clone, Serialize, Deserialize)]
        pub enum StageResult {
            $($variant(Vec<Arc<$($module)::+::Output>>),)*
        }

        #[derive(Clone, Default)]
        pub(crate) struct Stages {
            $(pub $getter: Slot<Arc<$($module)::+::Output>>,)*
        }

        impl Stage {
            /// Every stage, each after those that it needs.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            fn work(self) -> Work {
                match self {
                    $(Self::$variant => $($module)::+::STAGE,)*
                }
            }
        }

        impl Stages {
            /// Those that a change of settings, and of what they do not read, leaves as they are.
            pub(crate) fn kept(&self, old: &Settings, new: &Settings, is_unchanged: impl Fn(Reads) -> bool) -> Self {
                let mut kept = Self::default();
                $(if is_unchanged(Stage::$variant.work().reads) && $($module)::+::inputs(old) == $($module)::+::inputs(new) {
                    kept.$getter = self.$getter.clone();
                })*
                kept
            }
        }

        impl Analysis {
            $($visibility fn $getter(&self) -> Option<&Arc<$($module)::+::Output>> {
                let [stages] = self.stages_for(Stage::$variant)[..] else { return None };
                stages.$getter.get()
            })*

            pub fn has(&self, stage: Stage) -> bool {
                match stage {
                    $(Stage::$variant => self.stages_for(stage).iter().all(|one| one.$getter.get().is_some()),)*
                }
            }

            pub fn result(&self, stage: Stage) -> Option<StageResult> {
                let each = self.stages_for(stage).into_iter();
                match stage {
                    $(Stage::$variant => Option::from_iter(each.map(|one| one.$getter.get().cloned())).map(StageResult::$variant),)*
                }
            }

            /// Takes in a result that was computed elsewhere.
            pub fn store(&self, result: StageResult) {
                match result {
                    $(StageResult::$variant(outputs) => {
                        let each = self.stages_for(Stage::$variant).into_iter().zip(outputs);
                        each.for_each(|(one, output)| _ = one.$getter.set(output));
                    })*
                }
            }

            /// Whether a stage's result, in or not, is one and the same in both analyses.
            pub fn shares(&self, stage: Stage, other: &Self) -> bool {
                let mut each = self.stages_for(stage).into_iter().zip(other.stages_for(stage));
                match stage {
                    $(Stage::$variant => each.all(|(ours, theirs)| Arc::ptr_eq(&ours.$getter, &theirs.$getter)),)*
                }
            }

            /// On the analysis of one condition, unless the stage compares them.
            fn run(&self, stage: Stage, progress: Progress) {
                // Text is too large to copy, and what is found in it names nobody.
                let source = if stage.work().reads == Reads::Text { self.clone() } else { self.numbered() };
                match stage {
                    $(Stage::$variant => {
                        self.stages_for(stage)[0].$getter.get_or_init(|| Arc::new($($module)::+::compute(&source, progress)));
                    })*
                }
            }
        }
    };
}

impl Stage {
    pub fn label(self) -> &'static str {
        self.work().label
    }

    /// All the stages that must come first, in their order.
    pub fn needs(self) -> &'static [Self] {
        self.work().needs
    }
}

impl Analysis {
    /// Where a stage's results go.
    fn stages_for(&self, stage: Stage) -> Vec<&Stages> {
        match stage {
            Stage::Conditions => vec![&self.0.across_conditions],
            _ => self.0.conditions.iter().map(|condition| &condition.stages).collect(),
        }
    }

    /// What must run next for a stage's result to come in: one that it needs, or itself. `None` if it is in.
    pub fn next_towards(&self, stage: Stage) -> Option<Stage> {
        if self.has(stage) {
            return None;
        }
        Some(stage.needs().iter().copied().find(|&needed| !self.has(needed)).unwrap_or(stage))
    }

    /// Computes a stage here and now, after those that it needs, unless its result is in. Each reports from 0 to 1.
    pub fn compute(&self, stage: Stage, progress: Progress) {
        while let Some(next) = self.next_towards(stage) {
            if next == Stage::Conditions {
                self.run(next, progress);
                continue;
            }
            let conditions = self.each_condition();
            let count = conditions.len() as f64;
            for (done, condition) in conditions.enumerate() {
                condition.run(next, &mut |share| progress((done as f64 + share) / count));
            }
        }
    }

    /// As much of the input as a stage reads, to send to a worker.
    pub fn input_for(&self, stage: Stage) -> Input {
        let mut input = self.input().clone();
        if stage.work().reads != Reads::Text {
            input.corpus.conversations.iter_mut().for_each(|conversation| *conversation = conversation.without_text());
        }
        input
    }
}

stages! {
    Consensus => answer::consensus, pub(crate) fn consensus;
    Influence => answer::influence, pub(crate) fn influence;
    Others => people::others, pub(crate) fn others;
    People => people::standings, pub(crate) fn people;
    Rankings => people::rankings, pub(crate) fn rankings;
    Consistency => people::consistency, pub fn consistency;
    Groups => groups::attributes, pub fn groups;
    Conditions => groups::conditions, pub fn conditions;
    Camps => groups::camps, pub(crate) fn camps;
    Systems => systems, pub(crate) fn systems;
    References => reference::audit, pub(crate) fn references;
    Agreement => agreement::coefficients, pub fn agreement;
    VoteTests => agreement::votes, pub fn vote_tests;
    Density => agreement::density, pub fn density;
    Splits => intervals::splits, pub fn splits;
    Cues => cues, pub fn cues;
    HeldOut => checks::held_out, pub fn held_out;
    RepeatCheck => checks::repeat, pub fn repeat_check;
    Stability => checks::stability, pub fn stability;
}
