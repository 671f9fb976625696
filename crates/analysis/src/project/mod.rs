//! The only ground state: the corpus as read, the settings, and what the user laid over it.

mod bins;
mod differences;
mod edits;
mod excluding;
pub mod exclusion;
mod file;
mod following;
mod merging;
mod neutral;
mod people;
mod places;
mod rulings;
mod stand_ins;
pub mod stored;
mod textless;
mod trials;
mod type_choices;
mod validate;
mod waiting;

use std::collections::BTreeMap;
use std::sync::Arc;

use crowdseg_core::{Annotation, Corpus, Nouns};
use serde::{Deserialize, Serialize};

use self::places::ByPlace;
use self::type_choices::TypeChoice;
use crate::review::Ruling;
use crate::{Analysis, Input, Settings};

pub use self::differences::Difference;
pub(crate) use self::differences::Tally;
pub use self::edits::{Edited, Edits, Role, cast};
pub use self::file::{EXTENSION, MOST_BYTES, ProjectError, check_size, conversations_json, is_project};
pub use self::merging::MixedParts;
pub use self::validate::fault as corpus_fault;
pub use self::waiting::Waiting;
pub use crate::review::Review;

/// All that a user has brought and done. Cheap to clone. Files and the browser keep it as a [`stored::Project`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Project {
    pub title: String,
    /// Where the data comes from and what it is not: shown with the results.
    pub credit: String,
    pub settings: Settings,
    /// Changes to annotators, which leave `corpus` as it is.
    pub edits: Edits,
    /// By conversation, so that they outlive any refit.
    rulings: Arc<BTreeMap<String, ByPlace<Ruling>>>,
    type_choices: Arc<BTreeMap<String, Vec<TypeChoice>>>,
    trials: trials::Trials,
    pub corpus: Corpus,
}

impl Project {
    pub fn new(corpus: Corpus) -> Self {
        Self { corpus, ..Self::default() }
    }

    /// The corpus as the analysis sees it: in the bins of the settings, and with the edits and trials applied.
    pub fn edited(&self) -> Edited {
        if self.edits.neutral_names {
            // What is on show is then what a saved file gives, since both come from one copy.
            return self.without_names().edited();
        }
        let mut edits = self.edits.clone();
        edits.roles.extend(self.trials.left_out.iter().map(|name| (name.clone(), Role::LeftOut)));
        let mut edited = edits.apply(&self.binned(), &self.flips());
        edited.conflicts.extend(self.settings.bin_seconds.and_then(|width| self.bins_fault(width)));
        if self.settings.reaction_seconds > 0.0 && self.corpus.conversations.iter().any(|one| !one.has_timed_marks()) {
            edited.conflicts.push("A reaction time is taken off only those marks that were given as times.".into());
        }
        if self.settings.learn_from_decisions {
            self.make_decisions_known(&mut edited.corpus);
        }
        edited
    }

    /// A decision takes the place of any other known label at its site.
    fn make_decisions_known(&self, corpus: &mut Corpus) {
        let review = self.review();
        for conversation in &mut corpus.conversations {
            let decided = Vec::from_iter(review.decisions(conversation));
            if !decided.is_empty() {
                let labels = BTreeMap::from_iter(conversation.known.labels().chain(decided));
                Arc::make_mut(conversation).known = Annotation::from_sites("", labels);
            }
        }
    }

    /// The user's words for a conversation and an utterance.
    pub fn nouns(&self) -> Nouns {
        self.settings.nouns(&self.corpus)
    }

    /// All that its results follow from.
    pub fn input(&self) -> Input {
        self.edited().into_input(self.settings.clone())
    }

    pub fn analysis(&self) -> Analysis {
        Analysis::of(self.input()).with_review(self.review())
    }

    /// A copy with only what the fits depend on: no notes or types, and decisions only if they are learnt from.
    pub fn as_fitted(&self) -> Self {
        let rulings = if self.settings.learn_from_decisions { self.decisions_alone() } else { BTreeMap::new() };
        Self { rulings: Arc::new(rulings), type_choices: Arc::default(), ..self.clone() }
    }
}
