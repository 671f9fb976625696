//! Which stages of the results on show are wanted, and so which must start and which stop.
//!
//! While nothing else is under way, the stages of other views are computed *ahead*, one at a time. Such work gives way to
//! any other, and the user learns nothing of it until a view asks for the same stage.

use std::collections::BTreeMap;

use crowdseg_analysis::questions::people::consistency::MOST_UNASKED;
use crowdseg_analysis::{Analysis, Stage, StageResult};

use super::State;
use super::document::Bytes;
use super::effect::Effect;

/// What views wait for as they open, the quickest first.
const AHEAD: [Stage; 14] = [
    Stage::Agreement,
    Stage::Splits,
    Stage::People,
    Stage::Rankings,
    Stage::Groups,
    Stage::Camps,
    Stage::Systems,
    Stage::Conditions,
    Stage::VoteTests,
    Stage::Density,
    Stage::RepeatCheck,
    Stage::HeldOut,
    Stage::Consistency,
    Stage::Stability,
];

/// With more labels, or more annotators, results that may never be looked at would cost too much time and memory.
const MOST_LABELS_AHEAD: u64 = 500_000;
const MOST_ANNOTATORS_AHEAD: usize = 500;

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    /// For its turn, or for a stage that it needs.
    Waiting,
    Running,
    /// Cancelled or failed. It starts again only when the user says so.
    Stopped,
    /// Running, though nobody has asked for it.
    Ahead,
    /// That failed. It is tried again when somebody asks.
    FailedAhead,
}

impl Progress {
    fn is_asked_for(self) -> bool {
        !matches!(self, Self::Ahead | Self::FailedAhead)
    }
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
        let wanted = self.stages.entry(stage).or_insert(Wanted { of, progress: Progress::Waiting });
        wanted.progress = match wanted.progress {
            Progress::Ahead => Progress::Running,
            Progress::FailedAhead => Progress::Waiting,
            progress => progress,
        };
        wanted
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
            Err(message) if is_on_show => match self.stages.get_mut(&stage) {
                Some(wanted) if !wanted.progress.is_asked_for() => wanted.progress = Progress::FailedAhead,
                _ => {
                    self.need(stage).progress = Progress::Stopped;
                    self.notices.alert(message);
                }
            },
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
            } else if matches!(wanted.progress, Progress::Running | Progress::Ahead) {
                self.effects.push(Effect::StopComputing(stage));
            }
        }
        if !can_run {
            return;
        }
        // Every view shows the consensus.
        let asked_for = self.stages.iter().filter(|(_, wanted)| wanted.progress.is_asked_for());
        let goals = Vec::from_iter(asked_for.map(|(&stage, _)| stage).chain([Stage::Consensus]));
        for stage in goals.into_iter().filter_map(|goal| shown.next_towards(goal)) {
            let wanted = self.need(stage);
            if wanted.progress == Progress::Waiting {
                wanted.progress = Progress::Running;
                self.effects.push(Effect::Compute { analysis: shown.clone(), stage });
            }
        }
        match self.stage_ahead() {
            Some(stage) if !self.is_idle() => {
                self.stages.remove(&stage);
                self.effects.push(Effect::StopComputing(stage));
            }
            None if self.next_ahead().is_some() => self.effects.push(Effect::AwaitQuiet),
            _ => {}
        }
    }

    pub(super) fn compute_ahead(&mut self) {
        if let Some(stage) = self.next_ahead().filter(|_| self.stage_ahead().is_none()) {
            let analysis = self.analysis().clone();
            self.stages.insert(stage, Wanted { of: analysis.clone(), progress: Progress::Ahead });
            self.effects.push(Effect::Compute { analysis, stage });
        }
    }

    fn stage_ahead(&self) -> Option<Stage> {
        self.stages.iter().find(|(_, wanted)| wanted.progress == Progress::Ahead).map(|(&stage, _)| stage)
    }

    /// Whether results are on show, and the user waits for nothing.
    fn is_idle(&self) -> bool {
        let awaits_baseline = self.shown_basis().project.has_trials() && self.baseline().is_none();
        let is_waiting = self.is_busy() || self.is_computing() || awaits_baseline || !self.waiting_exports.is_empty();
        self.screen().needs_results() && !self.analysis().is_provisional() && !is_waiting
    }

    /// Never one that has failed, nor one that needs such a stage.
    fn next_ahead(&self) -> Option<Stage> {
        let shown = self.analysis();
        // Whoever has stopped a stage wants the machine's time for something else.
        if !self.is_idle() || !self.stopped_stages().is_empty() || shown.corpus().labels() > MOST_LABELS_AHEAD {
            return None;
        }
        let annotators = shown.corpus().annotators().len();
        let most_annotators = |goal| if goal == Stage::Consistency { MOST_UNASKED } else { MOST_ANNOTATORS_AHEAD };
        let goals = AHEAD.into_iter().filter(|&goal| annotators <= most_annotators(goal));
        goals.filter_map(|goal| shown.next_towards(goal)).find(|stage| !self.stages.contains_key(stage))
    }
}
