//! Has workers compute the stages that the state asks for.

use crowdseg_analysis::{Analysis, Stage};
use leptos::prelude::*;

use super::fitting::score_in_slices;
use super::task::{SETTLING_MILLISECONDS, Task};
use super::{Event, Session};
use crate::browser::time;
use crate::worker;
use crate::worker::compute::Compute;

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
        Task::spawn(async move {
            time::sleep(SETTLING_MILLISECONDS).await;
            if let Err(message) = self.compute(&analysis, stage, report).await {
                self.send(Event::Computed { analysis, stage, outcome: Err(message) });
            }
        })
    }

    /// Computes a stage that has all it needs, and hands the result to the state.
    pub(super) async fn compute(self, analysis: &Analysis, stage: Stage, progress: impl Fn(f64)) -> Result<(), String> {
        let result = worker::run(Compute::of(analysis, stage), progress).await?;
        if stage == Stage::Consensus {
            // Scored before the views hear of it, as they would do that all at once.
            analysis.store(result.clone());
            score_in_slices(analysis).await;
        }
        self.send(Event::Computed { analysis: analysis.clone(), stage, outcome: Ok(result) });
        Ok(())
    }
}
