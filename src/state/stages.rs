//! Which stages of the results on show are wanted, and so which must start and which stop.

use std::collections::BTreeMap;

use crowdseg_analysis::{Analysis, Stage, StageResult};

use super::State;
use super::document::Bytes;
use super::effect::Effect;

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    /// For its turn, or for a stage that it needs.
    Waiting,
    Running,
    /// Cancelled or failed. It starts again only when the user says so.
    Stopped,
}

/// A stage whose result is not yet in.
pub(super) struct Wanted {
    /// It stays wanted for as long as the results on show share the stage with these.
    of: Analysis,
    progress: Progress,
}

pub(super) type Stages = BTreeMap<Stage, Wanted>;

impl<C: Bytes> State<C> {
    /// Those whose results are in the analysis on show.
    pub fn finished_stages(&self) -> Vec<Stage> {
        Stage::ALL.iter().copied().filter(|&stage| self.analysis().has(stage)).collect()
    }

    pub fn stopped_stages(&self) -> Vec<Stage> {
        self.stages.iter().filter(|(_, wanted)| wanted.progress == Progress::Stopped).map(|(&stage, _)| stage).collect()
    }

    pub fn is_computing(&self) -> bool {
        self.stages.values().any(|wanted| wanted.progress == Progress::Running)
    }

    pub(super) fn need(&mut self, stage: Stage) -> &mut Wanted {
        let of = self.analysis().clone();
        self.stages.entry(stage).or_insert(Wanted { of, progress: Progress::Waiting })
    }

    pub(super) fn stop_stage(&mut self, stage: Stage) {
        self.need(stage).progress = Progress::Stopped;
        self.effects.push(Effect::StopComputing(stage));
    }

    pub(super) fn restart_stage(&mut self, stage: Stage) {
        let wanted = self.need(stage);
        if wanted.progress == Progress::Stopped {
            wanted.progress = Progress::Waiting;
        }
    }

    /// A result goes into the analysis that it was computed for, so one that comes late is never taken for another's.
    pub(super) fn finish_stage(&mut self, of: &Analysis, stage: Stage, outcome: Result<StageResult, String>) {
        let is_on_show = self.analysis().shares(stage, of);
        match outcome {
            Ok(result) => {
                of.store(result);
                if is_on_show && stage == Stage::Consensus {
                    self.renew_results();
                }
            }
            Err(message) if is_on_show => {
                self.need(stage).progress = Progress::Stopped;
                self.notices.alert(message);
            }
            Err(_) => {}
        }
    }

    pub(super) fn start_stages(&mut self) {
        let shown = self.analysis().clone();
        let can_run = self.has_results() && !shown.is_provisional();
        for (stage, wanted) in std::mem::take(&mut self.stages) {
            if wanted.of.has(stage) {
                continue;
            } else if can_run && shown.shares(stage, &wanted.of) {
                self.stages.insert(stage, wanted);
            } else if wanted.progress == Progress::Running {
                self.effects.push(Effect::StopComputing(stage));
            }
        }
        if !can_run {
            return;
        }
        // Every view shows the consensus.
        let goals = Vec::from_iter(self.stages.keys().copied().chain([Stage::Consensus]));
        for stage in goals.into_iter().filter_map(|goal| shown.next_towards(goal)) {
            let wanted = self.need(stage);
            if wanted.progress == Progress::Waiting {
                wanted.progress = Progress::Running;
                self.effects.push(Effect::Compute { analysis: shown.clone(), stage });
            }
        }
    }
}
