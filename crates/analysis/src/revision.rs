//! From one analysis to the next, keeping each result that the change cannot affect.

use std::sync::Arc;

use crowdseg_core::{Conversation, Corpus};

use crate::questions::Reads;
use crate::questions::answer::close_up::Refit;
use crate::{Analysis, Input, Shared};

impl Analysis {
    /// The analysis of another input. It gives what a fresh one would.
    pub fn revised(&self, input: Input) -> Self {
        let old = &*self.0;
        let mut next = Shared::new(input);
        if old.is_provisional || !have_same_votes(&old.input, &next.input) {
            return Self(Arc::new(next));
        }
        let before = &old.input.settings;
        let after = &next.input.settings;
        next.votes = old.votes.clone();
        if before.for_fitting() == after.for_fitting() {
            next.fits = old.fits.clone();
        }
        if before.for_labelling() == after.for_labelling() {
            next.boundaries = old.boundaries.clone();
        }
        if (before.near, before.near_seconds) == (after.near, after.near_seconds) {
            let fitted = old.conditions.iter().map(|one| Some(one.stages.consensus.get()?.model.clone()));
            next.input.learnt = Option::from_iter(fitted).unwrap_or_else(|| old.input.learnt.clone());
        }
        let same_study = have_same_study(&old.input, &next.input);
        let same_text = have_same_text(&old.input.corpus, &next.input.corpus);
        let is_unchanged = |reads| match reads {
            Reads::Votes => true,
            Reads::Study => same_study,
            Reads::Text => same_text,
        };
        for (next, old) in next.conditions.iter_mut().zip(&old.conditions) {
            next.stages = old.stages.kept(before, after, is_unchanged);
        }
        next.across_conditions = old.across_conditions.kept(before, after, is_unchanged);
        Self(Arc::new(next))
    }

    /// A quick answer to an edit: one conversation is replaced by its refit, and all that is corpus-wide stays as it
    /// was. Stages other than the consensus are a moment old.
    pub fn provisional(&self, index: usize, changed: Arc<Conversation>, refit: Refit) -> Self {
        let mut next = Shared::clone(&self.0);
        next.is_provisional = true;
        next.input.roster = Arc::new(self.roster().with_all_of(&changed));
        next.input.corpus.conversations[index] = changed;
        next.votes[index] = Arc::default();
        next.fits[index] = Arc::new(refit.fits.into());
        next.boundaries[index] = Arc::default();
        next.scores[index] = Arc::default();
        let home = self.home(index);
        let slot = &mut next.conditions[home.condition].stages.consensus;
        if let Some((mut consensus, sites)) = std::mem::take(slot).get().cloned().zip(refit.consensus) {
            Arc::make_mut(&mut consensus).conversations[home.position] = sites;
            *slot = Arc::new(consensus.into());
        }
        Self(Arc::new(next))
    }

    pub fn is_provisional(&self) -> bool {
        self.0.is_provisional
    }
}

/// Whether each pair of conversations is one and the same, or else passes a test.
fn each_pair(old: &Input, new: &Input, are_alike: impl Fn(&Conversation, &Conversation) -> bool) -> bool {
    let has_same_numbers = old.roster == new.roster;
    let mut pairs = old.corpus.conversations.iter().zip(&new.corpus.conversations);
    pairs.all(|(old, new)| (has_same_numbers && Arc::ptr_eq(old, new)) || are_alike(old, new))
}

fn have_same_votes(old: &Input, new: &Input) -> bool {
    old.corpus.conversations.len() == new.corpus.conversations.len()
        && each_pair(old, new, |before, after| old.roster.voters(before) == new.roster.voters(after))
}

fn have_same_study(old: &Input, new: &Input) -> bool {
    let is_untouched = old.corpus.attributes == new.corpus.attributes && each_pair(old, new, |_, _| false);
    is_untouched || old.roster.corpus(&old.corpus) == new.roster.corpus(&new.corpus)
}

fn have_same_text(old: &Corpus, new: &Corpus) -> bool {
    let mut pairs = old.conversations.iter().zip(&new.conversations);
    pairs.all(|(old, new)| {
        Arc::ptr_eq(old, new) || (old.transcript == new.transcript && old.noun_phrases == new.noun_phrases)
    })
}
