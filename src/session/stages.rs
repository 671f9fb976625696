//! Has workers compute the stages that the state asks for.

use std::cell::RefCell;

use crowdseg_analysis::{Analysis, Method, Stage, StageResult};
use futures::future::try_join_all;
use leptos::prelude::*;

use super::task::{SETTLING_MILLISECONDS, Task};
use super::{Event, Session};
use crate::browser::time::{self, Pace};
use crate::worker;
use crate::worker::compute::Compute;

/// A stage that is started again within this time is probably following a slider.
const RESTLESS_MILLISECONDS: f64 = 500.0;

/// Up to this many labels, an edit's refit waits for the consensus, so that it does not blink out of the views.
pub(super) const QUICK_LABELS: u64 = 1_000_000;

impl Session {
    /// Whether a stage's result is in the analysis on show. Reactive.
    pub fn has(self, stage: Stage) -> bool {
        self.next_towards(stage).is_none()
    }

    /// What must run next for that, unless it is in. Reactive.
    pub fn next_towards(self, stage: Stage) -> Option<Stage> {
        self.finished_stages.track();
        self.analysis.read().next_towards(stage)
    }

    /// The share of a stage that is done. Reactive.
    pub fn stage_progress(self, stage: Stage) -> f64 {
        self.progress.stages.read().get(&stage).copied().unwrap_or(0.0)
    }

    pub(super) fn start_stage(self, analysis: Analysis, stage: Stage) -> Task {
        let report = move |share| _ = self.progress.stages.write().insert(stage, share);
        report(0.0);
        let last_start = self.tasks.write_value().stage_starts.insert(stage, time::now());
        Task::spawn(async move {
            if last_start.is_some_and(|last| time::now() - last < RESTLESS_MILLISECONDS) {
                time::sleep(SETTLING_MILLISECONDS).await;
            }
            if let Err(message) = self.compute(&analysis, stage, report).await {
                self.send(Event::Computed { analysis, stage, outcome: Err(message) });
            }
        })
    }

    pub(super) fn await_quiet(self) -> Task {
        Task::spawn(async move {
            time::sleep(SETTLING_MILLISECONDS).await;
            while self.progress.questions.get_untracked() > 0 || !self.tasks.read_value().exports.is_empty() {
                time::sleep(SETTLING_MILLISECONDS).await;
            }
            self.send(Event::Quiet);
        })
    }

    /// Computes a stage that has all it needs, and hands the result to the state.
    pub(super) async fn compute(self, analysis: &Analysis, stage: Stage, progress: impl Fn(f64)) -> Result<(), String> {
        let result = share_out(analysis, stage, progress).await?;
        if stage == Stage::Consensus {
            // Scored before the views hear of it, as they would do that all at once.
            score_in_slices(analysis).await;
        }
        self.send(Event::Computed { analysis: analysis.clone(), stage, outcome: Ok(result) });
        Ok(())
    }
}

/// Has as many workers compute a stage as can share it, and stores the result in the analysis.
pub(super) async fn share_out(
    analysis: &Analysis,
    stage: Stage,
    progress: impl Fn(f64),
) -> Result<StageResult, String> {
    // Each worker gets a copy of the corpus, and of any fits that it would otherwise make again.
    let is_small = analysis.corpus().labels() <= QUICK_LABELS;
    let shares = analysis.shares_of(stage, if is_small { worker::pool_size() } else { 1 });
    let done = RefCell::new(vec![0.0; shares.len()]);
    let report = |worker: usize, own: f64| {
        let mut done = done.borrow_mut();
        done[worker] = own;
        progress(done.iter().sum::<f64>() / done.len() as f64);
    };
    let parts = shares.into_iter().enumerate().map(|(worker, share)| {
        let job = Compute::of(analysis, stage, share);
        worker::run(if is_small { job.with_fits(analysis) } else { job }, move |own| report(worker, own))
    });
    analysis.store_parts(stage, try_join_all(parts).await?);
    Ok(analysis.result(stage).expect("every part is in"))
}

/// Works out every method's boundaries and scores a few conversations at a time, which views would otherwise do all at once.
pub(super) async fn score_in_slices(analysis: &Analysis) {
    let mut pace = Pace::new();
    for index in 0..analysis.conversations().len() {
        for &method in Method::ALL {
            analysis.scores(index, method);
        }
        pace.yield_if_due().await;
    }
}
