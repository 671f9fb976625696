//! The consensus that each annotator had no vote in.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::pairs::sample;
use crate::{Annotation, Conversation, consensus};

/// A larger crowd is left out a tenth at a time, so that time grows with the crowd and not with its square.
const MOST_FOLDS: usize = 10;

/// For one conversation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Others {
    /// The fold of each annotator.
    folds: Vec<usize>,
    /// The consensus without each fold, on the sites that the rest judged and that are not known.
    boundaries: Vec<Annotation>,
}

impl Others {
    /// The conversation is on its grid. The model stays as it was taught, and someone's copies are left out with them.
    pub fn new(conversation: &Conversation, model: &consensus::Model) -> Self {
        let mut dealt = BTreeMap::new();
        let mut folds = vec![0; conversation.annotations.len()];
        for position in sample(conversation, usize::MAX) {
            let name = &conversation.annotations[position].annotator;
            let next = dealt.len() % MOST_FOLDS;
            folds[position] = *dealt.entry(model.crowd.account(name).copy_of.as_ref().unwrap_or(name)).or_insert(next);
        }
        let without = |fold: usize| {
            let kept = conversation.annotations.iter().zip(&folds).filter(|(_, own)| **own != fold);
            let rest = conversation.with_voters(kept.map(|(annotation, _)| annotation.clone()).collect());
            Self::labels(&rest, &model.infer(&rest))
        };
        Self { boundaries: (0..dealt.len().min(MOST_FOLDS)).map(without).collect(), folds }
    }

    /// A consensus as something to score against: known sites, and those that nobody judged, are unjudged.
    pub fn labels(conversation: &Conversation, consensus: &consensus::Sites) -> Annotation {
        let judged = (0..).zip(conversation.votes()).filter(|(_, votes)| votes.judged > 0);
        let open = judged.filter(|&(site, _)| conversation.known.label(site).is_none());
        Annotation::from_sites("", open.map(|(site, _)| (site, consensus.boundary_at(site).is_some())))
    }

    /// What the annotator at this position is scored against.
    pub fn of(&self, annotator: usize) -> &Annotation {
        &self.boundaries[self.folds[annotator]]
    }
}
