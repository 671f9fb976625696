//! Fitting the papers' models, in jobs that workers or threads can share.

use std::sync::Arc;

use crowdseg_core::estimate::{Fit, Model, fit_pooled};
use crowdseg_core::hazard::Hazard;
use crowdseg_core::{Conversation, Progress};
use serde::{Deserialize, Serialize};

use crate::roster::Roster;
use crate::{Analysis, Method, Settings};

/// One conversation's fit by each of [`Method::FITTED`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fits(pub(crate) Vec<Fit>);

/// The estimator behind each of [`Method::FITTED`].
pub(crate) fn estimators(hazard: Option<&Hazard>) -> [Model<'_>; Method::FITTED.len()] {
    [Model::DawidSkene, Model::DoubleChain, Model::IntervalDependent(hazard)]
}

impl Method {
    pub fn model(self, hazard: Option<&Hazard>) -> Option<Model<'_>> {
        Some(estimators(hazard)[self.among_fitted()?])
    }

    /// Its position among [`Method::FITTED`].
    pub(crate) fn among_fitted(self) -> Option<usize> {
        Self::FITTED.iter().position(|&fitted| fitted == self)
    }
}

impl Fits {
    /// The fit of a method, if it has one of its own.
    pub fn of(&self, method: Method) -> Option<&Fit> {
        self.0.get(method.among_fitted()?)
    }
}

/// Some conversations of one condition to fit, with all that it takes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FitJob {
    /// Their positions in the corpus.
    pub positions: Vec<usize>,
    conversations: Vec<Arc<Conversation>>,
    /// Numbering copies every label, so that is left to whoever runs the job.
    roster: Arc<Roster>,
    settings: Settings,
    hazard: Option<Hazard>,
}

impl FitJob {
    /// A measure of its work.
    pub fn utterances(&self) -> u64 {
        self.conversations.iter().map(|conversation| u64::from(conversation.utterances)).sum()
    }

    pub fn run(&self, progress: Progress) -> Vec<Fits> {
        let numbered = Vec::from_iter(self.conversations.iter().map(|one| self.roster.voters(one)));
        let conversations = Vec::from_iter(&numbered);
        let group_size = if self.settings.pooled { conversations.len().max(1) } else { 1 };
        let parts = (conversations.len().div_ceil(group_size) * Method::FITTED.len()) as f64;
        let mut all = vec![Fits(Vec::new()); conversations.len()];
        let mut done = 0.0;
        for (group, fits) in conversations.chunks(group_size).zip(all.chunks_mut(group_size)) {
            for model in estimators(self.hazard.as_ref()) {
                let report = &mut |share| progress((done + share) / parts);
                let fitted = fit_pooled(group, model, &self.settings.em, self.settings.seed, report);
                fits.iter_mut().zip(fitted).for_each(|(fits, fit)| fits.0.push(fit));
                done += 1.0;
            }
        }
        all
    }
}

impl Analysis {
    /// The fitting that is still to do, as jobs of about this many utterances; one for each condition if rates are pooled.
    pub fn fit_jobs(&self, utterances: u64) -> Vec<FitJob> {
        let pooled = self.settings().pooled;
        let mut by_condition = vec![Vec::new(); self.0.conditions.len()];
        (0..self.conversations().len()).for_each(|index| by_condition[self.home(index).condition].push(index));
        let mut jobs = Vec::new();
        for positions in by_condition.iter().filter(|positions| !positions.iter().all(|&index| self.is_fitted(index))) {
            let mut batch = Vec::new();
            let mut filled = 0;
            for &index in positions.iter().filter(|&&index| pooled || !self.is_fitted(index)) {
                if filled >= utterances.max(1) && !pooled {
                    jobs.push(self.fit_job(&std::mem::take(&mut batch)));
                    filled = 0;
                }
                batch.push(index);
                filled += u64::from(self.conversations()[index].utterances);
            }
            jobs.push(self.fit_job(&batch));
        }
        jobs
    }

    fn fit_job(&self, positions: &[usize]) -> FitJob {
        FitJob {
            positions: positions.into(),
            conversations: positions.iter().map(|&index| self.conversations()[index].without_text()).collect(),
            roster: self.roster().clone(),
            settings: self.settings().clone(),
            hazard: self.condition_of(positions[0]).hazard.as_deref().cloned(),
        }
    }

    /// Fits whatever has not been fitted, here and now.
    pub fn fit(&self, progress: Progress) {
        let jobs = self.fit_jobs(10_000);
        for (done, job) in jobs.iter().enumerate() {
            self.store_fits(&job.positions, job.run(&mut |share| progress((done as f64 + share) / jobs.len() as f64)));
        }
    }

    /// A conversation's fits, made now if they have not been stored. They list annotators by number.
    pub fn fits(&self, conversation: usize) -> &Fits {
        if self.settings().pooled && !self.is_fitted(conversation) {
            self.fit(&mut |_| ());
        }
        self.0.fits[conversation].get_or_init(|| self.fit_job(&[conversation]).run(&mut |_| ()).remove(0))
    }

    /// Takes in the results of the [`FitJob`] with these positions.
    pub fn store_fits(&self, positions: &[usize], fits: Vec<Fits>) {
        positions.iter().zip(fits).for_each(|(&position, fits)| _ = self.0.fits[position].set(fits));
    }

    fn is_fitted(&self, conversation: usize) -> bool {
        self.0.fits[conversation].get().is_some()
    }
}
