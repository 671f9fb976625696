//! One scope: each condition is analysed by itself, as if the others had not been loaded.
//!
//! An analysis of several conditions answers only for single conversations. Whatever is pooled comes from the analysis
//! of one, which [`Analysis::in_condition`] gives.

use std::collections::BTreeMap;
use std::sync::Arc;

use crowdseg_core::Corpus;
use crowdseg_core::hazard::Hazard;
use crowdseg_core::intervals::Intervals;

use crate::questions::Stages;
use crate::words::condition_label;
use crate::{Analysis, Input, Settings, Shared};

/// The conversations that have the same conditions, and all that is pooled over them.
#[derive(Clone)]
pub(crate) struct Condition {
    /// Such as `grain coarse`. `None` where the corpus has no other.
    label: Option<String>,
    /// Their positions in the whole corpus, ascending.
    pub positions: Arc<[usize]>,
    pub intervals: Arc<Intervals>,
    pub hazard: Option<Arc<Hazard>>,
    pub stages: Stages,
}

impl Condition {
    /// There is at least one.
    pub(crate) fn all_of(corpus: &Corpus, settings: &Settings) -> Vec<Self> {
        let mut by_values = BTreeMap::<_, Vec<usize>>::new();
        for (position, conversation) in corpus.conversations.iter().enumerate() {
            by_values.entry(&conversation.conditions).or_default().push(position);
        }
        let mut all = Vec::from_iter(by_values.into_values());
        all.sort();
        let are_several = all.len() > 1;
        all.resize(all.len().max(1), Vec::new());
        let condition = |positions: Vec<usize>| {
            let intervals = Intervals::of(positions.iter().flat_map(|&at| &corpus.conversations[at].annotations));
            Self {
                label: are_several.then(|| condition_label(&corpus.conversations[positions[0]].conditions)),
                positions: positions.into(),
                hazard: Hazard::new(&intervals, settings.hazard).map(Arc::new),
                intervals: Arc::new(intervals),
                stages: Stages::default(),
            }
        };
        all.into_iter().map(condition).collect()
    }
}

/// Where a conversation belongs.
#[derive(Clone, Copy, Default)]
pub struct Home {
    pub condition: usize,
    /// Its position in that condition's analysis.
    pub position: usize,
}

impl Home {
    pub(crate) fn of_each(conditions: &[Condition]) -> Arc<[Self]> {
        let mut homes = vec![Self::default(); conditions.iter().map(|one| one.positions.len()).sum()];
        for (condition, one) in conditions.iter().enumerate() {
            (0..).zip(&*one.positions).for_each(|(position, &at)| homes[at] = Self { condition, position });
        }
        homes.into()
    }
}

impl Analysis {
    pub fn has_conditions(&self) -> bool {
        self.0.conditions.len() > 1
    }

    /// The name of each condition, if there are several, or if this is the analysis of one among several.
    pub fn condition_labels(&self) -> Vec<&str> {
        self.0.conditions.iter().filter_map(|condition| condition.label.as_deref()).collect()
    }

    /// Which condition this is the analysis of, if the corpus has others.
    pub fn condition_label(&self) -> Option<&str> {
        self.only_condition()?.label.as_deref()
    }

    pub fn home(&self, conversation: usize) -> Home {
        self.0.homes[conversation]
    }

    /// Where one of a condition's conversations stands in the whole corpus.
    pub fn position_in_whole(&self, conversation: usize) -> usize {
        self.only_condition().map_or(conversation, |condition| condition.positions[conversation])
    }

    pub(crate) fn only_condition(&self) -> Option<&Condition> {
        self.0.conditions.first().filter(|_| !self.has_conditions())
    }

    pub(crate) fn condition_of(&self, conversation: usize) -> &Condition {
        &self.0.conditions[self.home(conversation).condition]
    }

    pub fn each_condition(&self) -> impl ExactSizeIterator<Item = Self> {
        (0..self.0.conditions.len()).map(|condition| self.in_condition(condition))
    }

    /// The analysis of one condition. It shares its results with this one.
    pub fn in_condition(&self, condition: usize) -> Self {
        if !self.has_conditions() {
            return self.clone();
        }
        let whole = &*self.0;
        let own = &whole.conditions[condition];
        fn picked<T: Clone>(all: &[T], positions: &[usize]) -> Vec<T> {
            positions.iter().map(|&at| all[at].clone()).collect()
        }
        let mut corpus = Corpus::default();
        corpus.conversations = picked(self.conversations(), &own.positions);
        corpus.attributes = self.corpus().attributes.clone();
        corpus.nouns = self.corpus().nouns;
        let learnt = Vec::from_iter(whole.input.learnt.get(condition).cloned());
        Self(Arc::new(Shared {
            input: Input { corpus, learnt, settings: self.settings().clone(), roster: self.roster().clone() },
            review: whole.review.clone(),
            is_provisional: whole.is_provisional,
            conditions: vec![own.clone()],
            homes: (0..own.positions.len()).map(|position| Home { condition: 0, position }).collect(),
            across_conditions: whole.across_conditions.clone(),
            votes: picked(&whole.votes, &own.positions),
            fits: picked(&whole.fits, &own.positions),
            boundaries: picked(&whole.boundaries, &own.positions),
            scores: picked(&whole.scores, &own.positions),
        }))
    }

    /// A sentence about this analysis, which says first of which condition, if there are others.
    pub fn of_condition(&self, sentence: &str) -> String {
        match self.condition_label() {
            Some(label) => format!("{}: {sentence}", crate::words::capitalised(label)),
            None => sentence.into(),
        }
    }
}
