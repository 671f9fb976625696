//! One conversation, questioned or refitted while all that the whole corpus taught stays as it is.

use std::sync::Arc;

use crowdseg_core::Conversation;
use crowdseg_core::consensus::{Model, Sites};
use crowdseg_core::estimate::{self, Run};
use crowdseg_core::hazard::Hazard;
use serde::{Deserialize, Serialize};

use crate::fitting::estimators;
use crate::roster::Roster;
use crate::{Analysis, Fits, Settings};

/// One conversation's labels with what the models learnt: small enough to send to a worker for each question.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CloseUp {
    pub(super) conversation: Conversation,
    pub(super) roster: Arc<Roster>,
    pub(super) settings: Settings,
    pub(super) hazard: Option<Hazard>,
    /// For each of [`Method::FITTED`].
    pub(super) runs: Vec<Option<Run>>,
    pub(super) consensus: Option<Arc<Model>>,
}

/// Every model's view of a changed conversation, for [`Analysis::provisional`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Refit {
    pub(crate) fits: Fits,
    pub(crate) consensus: Option<Arc<Sites>>,
}

impl Analysis {
    pub fn close_up(&self, index: usize) -> CloseUp {
        let conversation = &self.conversations()[index];
        let condition = self.condition_of(index);
        CloseUp {
            conversation: conversation.with_voters(conversation.annotations.clone()),
            roster: self.roster().clone(),
            settings: self.settings().clone(),
            hazard: condition.hazard.as_deref().cloned(),
            runs: self.fits(index).0.iter().map(|fit| fit.run.clone().ok()).collect(),
            consensus: condition.stages.consensus.get().map(|consensus| consensus.model.clone()),
        }
    }
}

impl CloseUp {
    /// Fits a changed version of the conversation, with the hazard, any pooled rates and the consensus's model as they are.
    pub fn refit(&self, changed: &Conversation) -> Refit {
        let before = self.roster.voters(&self.conversation);
        let changed = self.roster.with_all_of(changed).voters(changed);
        let options = &self.settings.em;
        let mut fits = Vec::new();
        for (model, run) in estimators(self.hazard.as_ref()).into_iter().zip(&self.runs) {
            fits.push(match run {
                Some(run) if self.settings.pooled => {
                    estimate::fit_holding_rates(&changed, model, options, (&before, run))
                }
                _ => estimate::fit(&changed, model, options, self.settings.seed),
            });
        }
        Refit { fits: Fits(fits), consensus: self.consensus.as_ref().map(|model| Arc::new(model.infer(&changed))) }
    }
}
