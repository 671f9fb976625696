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

/// Some consecutive conversations to fit, with all that it takes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FitJob {
    /// The first one's position in the corpus.
    pub start: usize,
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
    /// The fitting that is still to do, as jobs of about this many utterances; one job if rates are pooled.
    pub fn fit_jobs(&self, utterances: u64) -> Vec<FitJob> {
        let mut jobs = Vec::<FitJob>::new();
        let mut filled = 0;
        let pooled = self.settings().pooled;
        if (0..self.conversations().len()).all(|index| self.is_fitted(index)) {
            return jobs;
        }
        for (index, conversation) in self.conversations().iter().enumerate() {
            if self.is_fitted(index) && !pooled {
                continue;
            }
            match jobs.last_mut() {
                Some(job) if pooled || (filled < utterances && job.start + job.conversations.len() == index) => {
                    job.conversations.push(conversation.without_text());
                }
                _ => {
                    jobs.push(self.fit_job(index));
                    filled = 0;
                }
            }
            filled += u64::from(conversation.utterances);
        }
        jobs
    }

    fn fit_job(&self, index: usize) -> FitJob {
        let conversations = vec![self.conversations()[index].without_text()];
        let roster = self.roster().clone();
        FitJob {
            start: index,
            conversations,
            roster,
            settings: self.settings().clone(),
            hazard: self.hazard().cloned(),
        }
    }

    /// Fits whatever has not been fitted, here and now.
    pub fn fit(&self, progress: Progress) {
        let jobs = self.fit_jobs(10_000);
        for (done, job) in jobs.iter().enumerate() {
            self.store_fits(job.start, job.run(&mut |share| progress((done as f64 + share) / jobs.len() as f64)));
        }
    }

    /// A conversation's fits, made now if they have not been stored. They list annotators by number.
    pub fn fits(&self, conversation: usize) -> &Fits {
        if self.settings().pooled && !self.is_fitted(conversation) {
            self.fit(&mut |_| ());
        }
        self.0.fits[conversation].get_or_init(|| self.fit_job(conversation).run(&mut |_| ()).remove(0))
    }

    /// Takes in the results of the [`FitJob`] that starts at this conversation.
    pub fn store_fits(&self, start: usize, fits: Vec<Fits>) {
        self.0.fits.iter().skip(start).zip(fits).for_each(|(slot, fits)| _ = slot.set(fits));
    }

    fn is_fitted(&self, conversation: usize) -> bool {
        self.0.fits[conversation].get().is_some()
    }
}
