//! The only ground state: the corpus as read, the settings, and what the user laid over it.

mod bins;
mod differences;
mod edits;
mod excluding;
pub mod exclusion;
mod file;
mod people;
mod places;
mod redact;
mod rulings;
pub mod stored;
mod trials;
mod validate;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crowdseg_core::{Annotation, Corpus};
use serde::{Deserialize, Serialize};

use self::places::ByPlace;
use crate::review::Ruling;
use crate::{Analysis, Input, Settings};

pub use self::differences::Difference;
pub(crate) use self::differences::Tally;
pub use self::edits::{Edited, Edits, Role, cast};
pub use self::file::{EXTENSION, MOST_BYTES, ProjectError, check_size, conversations_json, is_project};
pub use self::validate::fault as corpus_fault;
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
    trials: trials::Trials,
    pub corpus: Corpus,
}

impl Project {
    pub fn new(corpus: Corpus) -> Self {
        Self { corpus, ..Self::default() }
    }

    /// The corpus as the analysis sees it: in the bins of the settings, and with the edits and trials applied.
    pub fn edited(&self) -> Edited {
        let mut edits = self.edits.clone();
        edits.roles.extend(self.trials.left_out.iter().map(|name| (name.clone(), Role::LeftOut)));
        let mut edited = edits.apply(&self.binned(), &self.flips());
        edited.conflicts.extend(self.settings.bin_seconds.and_then(|width| self.bins_fault(width)));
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

    /// All that its results follow from.
    pub fn input(&self) -> Input {
        self.edited().into_input(self.settings.clone())
    }

    pub fn analysis(&self) -> Analysis {
        Analysis::of(self.input()).with_review(self.review())
    }

    /// A copy with only what the fits depend on: no notes, and decisions only if they are learnt from.
    pub fn as_fitted(&self) -> Self {
        let mut fitted = self.clone();
        if self.settings.learn_from_decisions {
            fitted.drop_notes();
        } else {
            fitted.rulings = Arc::default();
        }
        fitted
    }

    /// Drops whatever was done to annotators and conversations that are not in the corpus.
    pub fn drop_orphans(&mut self) {
        let corpus = &self.corpus;
        let names = BTreeSet::from_iter(corpus.names());
        self.edits.names.retain(|name, _| names.contains(name.as_str()));
        self.edits.roles.retain(|name, _| names.contains(name.as_str()));
        self.edits.groups.retain(|name, _| names.contains(name.as_str()));
        self.edits.exclusions.retain(|done| done.people.iter().flatten().any(|name| names.contains(name.as_str())));
        self.trials.left_out.retain(|name| names.contains(name.as_str()));

        let is_there = |conversation: &String| corpus.position(conversation).is_some();
        self.trials.flips.retain(|conversation, by_annotator| {
            by_annotator.retain(|name, _| names.contains(name.as_str()));
            is_there(conversation) && !by_annotator.is_empty()
        });
        Arc::make_mut(&mut self.rulings).retain(|conversation, _| is_there(conversation));
    }
}
