//! The page's side: a pool of workers, and jobs as futures. Dropping such a future stops its worker at once.

use std::cell::RefCell;

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ErrorEvent, Event, MessageEvent};

use super::any_job::AnyJob;
use super::jobs::{Job, WarmUp};
use super::parcel;
use super::protocol::{Reply, Request};
use crate::browser::files::Content;
use crate::browser::{describe, page};

const MOST_WORKERS: usize = 6;

/// WebAssembly never gives memory back, so a worker that has grown past this is replaced.
const MOST_IDLE_MEMORY: u32 = 96 << 20;

thread_local!(static IDLE: RefCell<Vec<Worker>> = RefCell::default());

struct Worker {
    handle: web_sys::Worker,
    replies: UnboundedReceiver<Reply>,
    _listener: Closure<dyn Fn(Event)>,
}

impl Worker {
    fn spawn() -> Result<Self, JsValue> {
        let handle = page::spawn_worker()?;
        let (sender, replies) = unbounded();
        let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            let reply =
                event.dyn_ref().and_then(|message: &MessageEvent| serde_wasm_bindgen::from_value(message.data()).ok());
            let failure = || event.dyn_ref().map_or("the worker could not start".into(), ErrorEvent::message);
            event.prevent_default();
            _ = sender.unbounded_send(reply.unwrap_or_else(|| Reply::Failed(failure())));
        });
        handle.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        handle.set_onerror(Some(listener.as_ref().unchecked_ref()));
        Ok(Self { handle, replies, _listener: listener })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.handle.set_onmessage(None);
        self.handle.set_onerror(None);
        self.handle.terminate();
    }
}

/// How many jobs it pays to run side by side.
pub fn pool_size() -> usize {
    page::cores().clamp(1, MOST_WORKERS)
}

/// Starts workers ahead of need: those of the pool, and one that stores the work meanwhile.
pub fn warm_up() {
    IDLE.with_borrow_mut(|idle| idle.extend((0..=pool_size()).filter_map(|_| Worker::spawn().ok())));
    wasm_bindgen_futures::spawn_local(async { _ = run(WarmUp, |_| ()).await });
}

/// Has a worker do a job. The error is a sentence for the user.
pub async fn run<J: Job + Into<AnyJob>>(job: J, progress: impl Fn(f64)) -> Result<J::Output, String> {
    run_on(job, &[], progress).await
}

/// Like [`run`], for a job that reads files.
pub async fn run_on<J: Job + Into<AnyJob>>(
    job: J,
    files: &[Content],
    progress: impl Fn(f64),
) -> Result<J::Output, String> {
    let output = exchange(parcel::pack_job(job, J::into).await, files, &progress).await.map_err(|error| {
        let cause = describe(&error);
        format!("The computation broke off ({cause}). Your work is intact. If memory ran out, try fewer files at once.")
    })?;
    Ok(parcel::unpack_output::<J>(output).await)
}

async fn exchange(job: Array, files: &[Content], progress: &dyn Fn(f64)) -> Result<Array, JsValue> {
    // Read here, because in WebKit a worker of a page on disk can read no blob.
    let reads: Array = files.iter().map(|file| file.blob().array_buffer()).collect();
    // Even a wait for nothing would let the page draw its views before the worker has begun.
    let files = if files.is_empty() { reads } else { JsFuture::from(Promise::all(&reads)).await?.unchecked_into() };
    let request = Request { job, files };
    let transfer = request.job.concat(&request.files);
    let mut worker = IDLE.with_borrow_mut(Vec::pop).map_or_else(Worker::spawn, Ok)?;
    worker.handle.post_message_with_transfer(&serde_wasm_bindgen::to_value(&request)?, &transfer)?;
    loop {
        match worker.replies.next().await.ok_or("the worker is gone")? {
            Reply::Progress(share) => progress(share),
            Reply::Failed(cause) => return Err(cause.into()),
            Reply::Done { output, memory } => {
                IDLE.with_borrow_mut(|idle| {
                    idle.extend((memory < MOST_IDLE_MEMORY && idle.len() <= pool_size()).then_some(worker))
                });
                return Ok(output);
            }
        }
    }
}
