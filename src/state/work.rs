//! The user's own work, and the examples that may lie on top of it. Each has its own history.

use std::collections::BTreeMap;

use super::document::{Bytes, Document};
use super::history::History;

/// The `files_id` of an example as it ships, which can be read again at any time.
pub const AS_SHIPPED: &str = "example";

#[derive(Clone, Default)]
pub struct Work<C> {
    pub own: History<Document<C>>,
    /// By title. One that is closed keeps what was done to it.
    pub examples: BTreeMap<String, History<Document<C>>>,
    pub open_example: Option<String>,
}

impl<C: Bytes> Work<C> {
    /// An example's history, or with `None` that of the user's own work.
    pub fn history_mut(&mut self, example: Option<&str>) -> &mut History<Document<C>> {
        match example {
            Some(title) => self.examples.entry(title.into()).or_default(),
            None => &mut self.own,
        }
    }

    pub fn open(&self) -> &History<Document<C>> {
        self.open_example.as_ref().and_then(|title| self.examples.get(title)).unwrap_or(&self.own)
    }

    pub fn open_mut(&mut self) -> &mut History<Document<C>> {
        self.history_mut(self.open_example.clone().as_deref())
    }

    pub fn reviewed_examples(&self) -> impl Iterator<Item = (&String, &Document<C>)> {
        let all = self.examples.iter().map(|(title, history)| (title, history.present()));
        all.filter(|(_, document)| document.project.reviewed_sites() > 0)
    }
}
