//! Work in the background that stops when nobody wants it any more.

use futures::future::{AbortHandle, abortable};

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
