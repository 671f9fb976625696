//! From the project to the analysis on show. The old results stay up until the new ones are whole.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use crowdseg_analysis::{Analysis, FitJob, Stage};
use futures::future::try_join_all;
use leptos::prelude::*;

use super::stages::{QUICK_LABELS, score_in_slices, share_out};
use super::task::SETTLING_MILLISECONDS;
use super::{Document, Event, Session};
use crate::browser::time::{self, Pace};
use crate::worker;
use crate::worker::jobs::Refit;

impl Session {
    /// `None` if nobody is left to vote.
    pub(super) async fn fit(self, basis: &Document) -> Result<Option<Analysis>, String> {
        let edited = basis.project.edited();
        edited.conflicts.iter().take(3).for_each(|conflict| self.alert(conflict.clone()));
        if edited.corpus.annotations().next().is_none() {
            return Ok(None);
        }

        let mut pace = Pace::new();
        let shown = self.analysis.get_untracked();
        let next = shown.revised(edited.into_input(basis.project.settings.clone()));
        pace.yield_if_due().await;
        let jobs = fit_jobs(&next);
        // What leaves the fits as they are, such as the grain, is an edit too.
        let mut is_edit = jobs.is_empty() && shown.has(Stage::Consensus);
        if !jobs.is_empty() {
            is_edit = self.show_provisional(basis, &next).await;
            self.send(Event::Fitting);
            let end_measure = time::measure("crowdseg:fit");
            fit_conversations(&next, jobs, |share| self.progress.fitting.set(share)).await?;
            end_measure();
        }
        if is_edit && next.corpus().labels() <= QUICK_LABELS {
            find_consensus(&next).await?;
        }
        score_in_slices(&next).await;
        Ok(Some(next))
    }

    /// Where an edit touched the open conversation, refits that one first with all that is corpus-wide as it was.
    /// Says whether the results on show are now provisional ones of these conversations.
    async fn show_provisional(self, basis: &Document, next: &Analysis) -> bool {
        let scope = self.scope.get_untracked();
        let index = scope.index();
        let shown = scope.analysis;
        let Some((old, new)) = shown.conversations().get(index).zip(next.conversations().get(index)) else {
            return false;
        };
        let comparable = self.has_results.get_untracked()
            && shown.settings() == next.settings()
            && shown.conversations().len() == next.conversations().len()
            && (&old.name, old.utterances) == (&new.name, new.utterances);
        if !comparable || Arc::ptr_eq(old, new) || old == new {
            return comparable && shown.is_provisional();
        }
        let Ok(fits) =
            worker::run(Refit { close_up: shown.close_up(index), changed: new.without_text() }, |_| ()).await
        else {
            return false;
        };
        self.send(Event::Provisional { basis: basis.clone(), analysis: shown.provisional(index, new.clone(), fits) });
        time::sleep(SETTLING_MILLISECONDS).await;
        true
    }
}

/// Every method's results for a basis that is not on show. `None` if nobody votes in it.
pub(super) async fn fit_whole(basis: &Document, earlier: &Analysis) -> Result<Option<Analysis>, String> {
    time::sleep(SETTLING_MILLISECONDS).await;
    let analysis = earlier.revised(basis.project.input());
    if analysis.corpus().annotations().next().is_none() {
        return Ok(None);
    }
    fit_conversations(&analysis, fit_jobs(&analysis), |_| ()).await?;
    find_consensus(&analysis).await?;
    Ok(Some(analysis))
}

fn utterances(analysis: &Analysis) -> u64 {
    analysis.conversations().iter().map(|conversation| u64::from(conversation.utterances)).sum()
}

/// What is still to fit. A worker that has finished a job must wait for the page to give it the next, so a small corpus
/// comes in one piece for each.
fn fit_jobs(analysis: &Analysis) -> Vec<FitJob> {
    analysis.fit_jobs(utterances(analysis).div_ceil(worker::pool_size() as u64).clamp(500, 20_000))
}

async fn fit_conversations(analysis: &Analysis, jobs: Vec<FitJob>, progress: impl Fn(f64)) -> Result<(), String> {
    let all = utterances(analysis) as f64;
    let queue = RefCell::new(jobs);
    let done = Cell::new(0.0);
    let next_job = || queue.borrow_mut().pop();
    let work_off = async || {
        while let Some(job) = next_job() {
            let positions = job.positions.clone();
            let weight = job.utterances() as f64 / all;
            let so_far = Cell::new(0.0);
            let report = |share: f64| {
                done.set(done.get() + weight * (share - so_far.replace(share)));
                progress(done.get());
            };
            analysis.store_fits(&positions, worker::run(job, report).await?);
            report(1.0);
        }
        Ok::<_, String>(())
    };
    try_join_all((0..worker::pool_size()).map(|_| work_off())).await.map(|_| ())
}

async fn find_consensus(analysis: &Analysis) -> Result<(), String> {
    if !analysis.has(Stage::Consensus) {
        share_out(analysis, Stage::Consensus, |_| ()).await?;
    }
    Ok(())
}
