//! Questions about one conversation, answered while all that is corpus-wide is held.

use std::sync::Arc;

use crowdseg_core::estimate::{self, Run};
use crowdseg_core::hazard::Hazard;
use crowdseg_core::{Conversation, Corpus, Progress, graded};
use serde::{Deserialize, Serialize};

use crate::tables::corpus::missing_from;
use crate::{Analysis, Fits, Method, Settings, StageResult, stages};

/// One conversation's labels with what the models learnt: small enough to send to a worker for each question.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Held {
    conversation: Conversation,
    settings: Settings,
    hazard: Option<Hazard>,
    /// For each of [`Method::FITTED`].
    runs: Vec<Option<Run>>,
    graded: Option<Arc<graded::Model>>,
}

/// Every model's view of a changed conversation, for [`Analysis::provisional`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Refit {
    pub(crate) fits: Fits,
    pub(crate) graded: Option<Arc<graded::Sites>>,
}

/// A site's posterior log-odds, taken apart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reasons {
    /// The model.
    pub method: Method,
    /// The site.
    pub site: u32,
    /// The log-odds from everything but the site's own labels.
    pub context: f64,
    /// Each annotator who judged the site, whether they marked it, and what that adds.
    pub pushes: Vec<(String, bool, f64)>,
    /// The remainder, in a model whose annotators interact.
    pub together: Option<f64>,
    /// The sum of all of these.
    pub log_odds: f64,
}

impl Reasons {
    /// The posterior that the log-odds amount to.
    pub fn probability(&self) -> f64 {
        1.0 / (1.0 + (-self.log_odds).exp())
    }
}

/// What leaving out one annotator does to one method's boundaries.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Effect {
    /// Who is left out.
    pub annotator: String,
    /// The method.
    pub method: Method,
    /// The boundaries that come, and those that go; `None` where the method is undefined with or without them.
    pub change: Option<[Vec<u32>; 2]>,
}

impl Analysis {
    /// What it takes to question one conversation.
    pub fn held(&self, index: usize) -> Held {
        let conversation = &self.conversations()[index];
        Held {
            conversation: Conversation::new(
                &conversation.name,
                conversation.utterances,
                conversation.annotations.clone(),
            ),
            settings: self.settings().clone(),
            hazard: self.hazard().cloned(),
            runs: self.fits(index).0.iter().map(|fit| fit.run.clone().ok()).collect(),
            graded: self.graded().map(|graded| graded.model.clone()),
        }
    }

    /// The boundaries that a conversation has gained and lost since an earlier analysis of it.
    pub fn changes_since(&self, earlier: &Self, index: usize, method: Method) -> Option<[Vec<u32>; 2]> {
        let before = earlier.boundaries(earlier.corpus().position(&self.conversations()[index].name)?, method)?;
        let after = self.boundaries(index, method)?;
        Some([missing_from(after, before).collect(), missing_from(before, after).collect()])
    }
}

impl Held {
    /// Fits a changed version of the conversation, with the hazard, any pooled rates and the graded model as they are.
    pub fn refit(&self, changed: &Conversation) -> Refit {
        let refit = |(method, run): (&Method, &Option<Run>)| {
            let (model, options) = (method.model(self.hazard.as_ref())?, &self.settings.em);
            Some(match run.as_ref().filter(|_| self.settings.pooled) {
                Some(run) => estimate::fit_holding_rates(changed, model, options, (&self.conversation, run)),
                None => estimate::fit(changed, model, options, self.settings.seed),
            })
        };
        let fits = Fits(Method::FITTED.iter().zip(&self.runs).filter_map(refit).collect());
        Refit { fits, graded: self.graded.as_ref().map(|model| model.infer(changed).into()) }
    }

    /// Why a model gives a site its posterior; `None` for a method that has none, or was not fitted.
    pub fn explain(&self, method: Method, site: u32) -> Option<Reasons> {
        let explanation = match Method::FITTED.iter().position(|&fitted| fitted == method) {
            Some(at) => {
                let (model, run) = (method.model(self.hazard.as_ref())?, self.runs[at].as_ref()?);
                estimate::explain(&self.conversation, model, &run.parameters, site)?
            }
            None => self.graded.as_ref().filter(|_| method == Method::Graded)?.explain(&self.conversation, site)?,
        };
        let name = |position: usize| self.conversation.annotations[position].annotator.clone();
        let pushes =
            explanation.pushes.iter().map(|push| (name(push.annotator), push.marked, push.log_ratio)).collect();
        let (context, together, log_odds) = (explanation.context, explanation.together, explanation.log_odds());
        Some(Reasons { method, site, context, pushes, together, log_odds })
    }

    /// The effect of leaving out each annotator in turn, on each method.
    pub fn leave_each_out(&self, progress: Progress) -> Vec<Effect> {
        let (whole, annotations) = (self.alone(self.conversation.clone()), &self.conversation.annotations);
        let mut effects = Vec::new();
        for (position, annotation) in annotations.iter().enumerate() {
            let mut rest = self.conversation.clone();
            rest.annotations.remove(position);
            let without = self.alone(rest);
            let annotator = &annotation.annotator;
            let effect = |method| Effect {
                annotator: annotator.clone(),
                method,
                change: without.changes_since(&whole, 0, method),
            };
            effects.extend(whole.methods().into_iter().map(effect));
            progress((position + 1) as f64 / annotations.len() as f64);
        }
        effects
    }

    /// An analysis that holds only a version of the conversation, fitted with the held values.
    fn alone(&self, version: Conversation) -> Analysis {
        let Refit { fits, graded } = self.refit(&version);
        let graded = self
            .graded
            .clone()
            .zip(graded)
            .map(|(model, sites)| stages::graded::Output { conversations: vec![sites], model });
        let analysis = Analysis::new(Corpus::new([version]), self.settings.clone());
        analysis.store_fits(0, vec![fits]);
        graded.into_iter().for_each(|graded| analysis.store(StageResult::Graded(graded.into())));
        analysis
    }
}
