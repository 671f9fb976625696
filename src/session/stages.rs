//! Slow stages, run in workers when a view asks for them.

use crowdseg_analysis::{Method, Stage};
use leptos::prelude::*;

use super::Session;
use super::fitting::label_in_slices;
use super::task::{SETTLING_MILLISECONDS, Task};
use crate::browser::time;
use crate::worker;
use crate::worker::jobs::{Compute, Subject};

impl Session {
    /// Whether a stage's result is in the analysis on show. Reactive.
    pub fn has(self, stage: Stage) -> bool {
        self.stage_arrived.track();
        self.analysis.read().has(stage)
    }

    /// Whether a stage was cancelled or failed. Reactive.
    pub fn is_stopped(self, stage: Stage) -> bool {
        self.stopped.read().contains(&stage)
    }

    /// Starts a stage, unless it is in, under way or stopped.
    pub fn need(self, stage: Stage) {
        let analysis = self.analysis.get_untracked();
        let known =
            self.running.read_untracked().contains_key(&stage) || self.stopped.read_untracked().contains(&stage);
        if known || analysis.has(stage) || analysis.is_provisional() {
            return;
        }
        let report = move |share| self.running.update(|running| _ = running.insert(stage, share));
        report(0.0);
        let work = async move {
            time::sleep(SETTLING_MILLISECONDS).await;
            match worker::run(Compute { subject: Subject::of(&analysis), stage }, report).await {
                Ok(result) => analysis.store(result),
                Err(message) => {
                    self.alert(message);
                    self.stopped.write().push(stage);
                }
            }
            if Method::ALL.iter().any(|method| method.stage() == Some(stage)) {
                label_in_slices(&analysis).await;
                // Every view goes through the list of methods, which has just grown.
                self.analysis.update(|shown| *shown = shown.renewed());
            }
            self.running.write().remove(&stage);
            self.stage_arrived.notify();
        };
        self.stage_tasks.write_value().insert(stage, Task::spawn(work));
    }

    pub fn cancel_stage(self, stage: Stage) {
        self.stage_tasks.write_value().remove(&stage);
        self.running.write().remove(&stage);
        self.stopped.write().push(stage);
    }

    pub fn resume_stage(self, stage: Stage) {
        self.stopped.write().retain(|&stopped| stopped != stage);
        self.need(stage);
    }

    pub(super) fn stop_stages(self) {
        self.stage_tasks.write_value().clear();
        self.running.write().clear();
        self.stopped.write().clear();
    }
}
