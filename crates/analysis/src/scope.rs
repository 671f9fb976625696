//! What a table, a figure or a view is of.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use crowdseg_core::Conversation;

use crate::{Analysis, Axis, Method};

#[derive(Clone, PartialEq)]
pub struct Scope {
    pub analysis: Analysis,
    /// The method whose boundaries are listed, and that annotators are scored against.
    pub method: Method,
    /// A conversation's position, or `None` for the whole corpus.
    pub conversation: Option<usize>,
}

impl Scope {
    pub fn whole(analysis: &Analysis, method: Method) -> Self {
        Self { analysis: analysis.clone(), method, conversation: None }
    }

    /// The picked conversation, or else the first.
    pub fn index(&self) -> usize {
        self.conversation.unwrap_or(0)
    }

    /// The positions of the conversations in it.
    pub fn range(&self) -> Range<usize> {
        self.conversation.map_or(0..self.analysis.conversations().len(), |index| index..index + 1)
    }

    pub fn conversations(&self) -> &[Arc<Conversation>] {
        &self.analysis.conversations()[self.range()]
    }

    pub fn axis(&self) -> Axis {
        self.conversation.map_or_else(|| self.analysis.axis(), |index| Axis::of(&self.analysis.conversations()[index]))
    }

    /// What counts as near in it, in words.
    pub fn near(&self) -> String {
        let spans = self.conversations().iter().map(|one| Axis::of(one).span(self.analysis.near_in(one)));
        Vec::from_iter(BTreeSet::from_iter(spans)).join(" or ")
    }

    pub fn title(&self) -> String {
        self.conversation.map_or("Whole corpus".into(), |index| self.analysis.conversations()[index].name.clone())
    }

    pub fn file_stem(&self, what: &str) -> String {
        self.conversation.map_or(what.into(), |_| format!("{what}-{}", self.title()))
    }
}
