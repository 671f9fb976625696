//! Does what the state asks for, and tells it the outcome.

use std::collections::BTreeMap;

use crowdseg_analysis::Stage;
use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::{Event, Session, Task};
use crate::browser::files::Content;
use crate::browser::{page, storage, time};
use crate::state::effect::{Addressing, Effect, Export};

const ADDRESS_DELAY_MILLISECONDS: i32 = 100;

/// One of each at a time: a new one drops the last, and with it any worker that it waits for.
#[derive(Default)]
pub(super) struct Tasks {
    address: Option<Task>,
    reading: Option<Task>,
    fitting: Option<Task>,
    baseline: Option<Task>,
    stages: BTreeMap<Stage, Task>,
    /// When each was last started, in milliseconds.
    pub stage_starts: BTreeMap<Stage, f64>,
    quiet: Option<Task>,
    pub exports: Vec<(Export, Task)>,
}

/// How far the work under way is. It changes too often to be part of the state, and nothing depends on it.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// Shares that are done.
    pub reading: RwSignal<f64>,
    pub fitting: RwSignal<f64>,
    pub stages: RwSignal<BTreeMap<Stage, f64>>,
    /// What an export is doing, and the share of that which is done.
    pub export: RwSignal<Option<(&'static str, f64)>>,
    pub has_just_copied: RwSignal<bool>,
    pub questions: RwSignal<usize>,
}

impl Session {
    pub(super) fn run(self, effect: Effect<Content>) {
        let tasks = || self.tasks.write_value();
        match effect {
            Effect::Address(route, Addressing::ReplaceAtRest) => {
                tasks().address = Some(Task::spawn(async move {
                    time::sleep(ADDRESS_DELAY_MILLISECONDS).await;
                    if *self.route.read_untracked() == route {
                        page::set_fragment(&route.href(), false);
                    }
                }));
            }
            Effect::Address(route, addressing) => page::set_fragment(&route.href(), addressing == Addressing::Push),
            Effect::Read { ticket, job } => {
                self.progress.reading.set(0.0);
                tasks().reading = Some(Task::spawn(async move {
                    self.send(Event::Read { ticket, outcome: self.read(job).await.map(Box::new) });
                }));
            }
            Effect::StopReading => tasks().reading = None,
            Effect::Fit(basis) => {
                self.progress.fitting.set(0.0);
                tasks().fitting = Some(Task::spawn(async move {
                    let outcome = self.fit(&basis).await;
                    self.send(Event::Fitted { basis, outcome });
                }));
            }
            Effect::StopFitting => tasks().fitting = None,
            Effect::FitBaseline { basis, earlier } => {
                tasks().baseline = Some(Task::spawn(async move {
                    match super::fitting::fit_whole(&basis, &earlier).await {
                        Ok(Some(analysis)) => self.send(Event::BaselineFitted { basis, analysis }),
                        Ok(None) => {}
                        Err(message) => self.alert(message),
                    }
                }));
            }
            Effect::Compute { analysis, stage } => {
                let task = self.start_stage(analysis, stage);
                tasks().stages.insert(stage, task);
            }
            Effect::StopComputing(stage) => _ = tasks().stages.remove(&stage),
            Effect::AwaitQuiet => tasks().quiet = Some(self.await_quiet()),
            Effect::Export { export, basis, analysis, method } => {
                let task = self.export(export.clone(), basis, analysis, method);
                tasks().exports.retain(|(other, _)| *other != export);
                tasks().exports.push((export, task));
            }
            Effect::StopExporting => {
                tasks().exports.clear();
                self.progress.export.set(None);
            }
            Effect::Load { shelf, revision, known } => spawn_local(self.load(shelf, revision, known)),
            Effect::Vacate(shelf, revision) => spawn_local(self.vacate(shelf, revision)),
            Effect::Persist => storage::persist(),
            Effect::Store(write) => spawn_local(self.store(write)),
            Effect::StoreTab(tab) => self.store_tab(&tab),
            Effect::StorePreferences(preferences) => self.store_preferences(preferences),
            Effect::StoreKeep(keep) => self.store_keep(keep),
        }
    }

    /// The share of the reading or fitting that is done. Reactive.
    pub fn progress(self) -> f64 {
        let is_reading = self.status.get() == crate::state::status::Status::Reading;
        if is_reading { self.progress.reading.get() } else { self.progress.fitting.get() }
    }

    /// Whether a stage, or an answer that a view waits for, is on its way. Reactive.
    pub fn is_computing(self) -> bool {
        self.has_stage_running.get() || self.progress.questions.get() > 0
    }
}
