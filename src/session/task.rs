//! Work in the background that stops when nobody wants it any more.

use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;

use crate::browser::time;
use crate::worker::jobs::Job;
use crate::worker::{self, AnyJob};

/// Lets new figures be painted, and a slider come to rest, before further work takes a core.
pub const SETTLING_MILLISECONDS: i32 = 60;

/// Dropping this drops the future, and with it any worker that the future waits for.
pub struct Task(AbortHandle);

impl Task {
    pub fn spawn(work: impl Future<Output = ()> + 'static) -> Self {
        let (work, handle) = abortable(work);
        wasm_bindgen_futures::spawn_local(async move { _ = work.await });
        Self(handle)
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// A worker's answer to a question that a view keeps asking.
pub struct Computed<T> {
    /// The last answer, which stays up while the next is on its way.
    pub output: RwSignal<Option<T>>,
    /// How far the next one is, if one is on its way.
    pub progress: RwSignal<Option<f64>>,
}

/// Counts as one open question until it is dropped.
struct Asking(RwSignal<usize>);

impl Asking {
    fn begin(questions: RwSignal<usize>) -> Self {
        *questions.write() += 1;
        Self(questions)
    }
}

impl Drop for Asking {
    fn drop(&mut self) {
        self.0.try_update(|questions| *questions -= 1);
    }
}

/// Runs `job` anew whenever a signal that it reads changes, for as long as the calling component lives.
pub fn computed<J: Job<Output: Send + Sync> + Into<AnyJob> + 'static>(
    job: impl Fn() -> Option<J> + 'static,
) -> Computed<J::Output> {
    let session = super::session();
    let output = RwSignal::new(None);
    let progress = RwSignal::new(None);
    let task = StoredValue::new(None);
    Effect::new(move || {
        let work = job().map(|job| (job, Asking::begin(session.progress.questions))).map(|(job, asking)| async move {
            // A held key would otherwise start and stop a worker for each repeat.
            time::sleep(15).await;
            let answer = worker::run(job, |share| _ = progress.try_set(Some(share))).await;
            output.try_set(answer.map_err(|message| session.alert(message)).ok());
            progress.try_set(None);
            drop(asking);
        });
        progress.set(work.is_some().then_some(0.0));
        if work.is_none() {
            output.set(None);
        }
        task.set_value(work.map(Task::spawn));
    });
    Computed { output, progress }
}
