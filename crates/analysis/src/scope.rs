//! What a table, a figure or a view is of.

use std::ops::Range;
use std::sync::Arc;

use crowdseg_core::Conversation;

use crate::words::capitalised;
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
        self.conversation
            .map_or_else(|| self.analysis.axis(), |index| self.analysis.axis_of(&self.analysis.conversations()[index]))
    }

    /// This scope within one condition: that of its conversation, if it has one.
    pub fn in_condition(&self, otherwise: usize) -> Self {
        let home = self.conversation.map(|index| self.analysis.home(index));
        Self {
            analysis: self.analysis.in_condition(home.map_or(otherwise, |home| home.condition)),
            method: self.method,
            conversation: home.map(|home| home.position),
        }
    }

    pub fn title(&self) -> String {
        match self.conversation {
            Some(index) => self.analysis.conversations()[index].name.clone(),
            None => self
                .analysis
                .condition_label()
                .map_or_else(|| format!("All {}", self.analysis.nouns().item.plural()), capitalised),
        }
    }

    pub fn file_stem(&self, what: &str) -> String {
        match (self.conversation, self.analysis.condition_label()) {
            (Some(_), _) => format!("{what}-{}", self.title()),
            (None, Some(condition)) => format!("{what}-{condition}"),
            (None, None) => what.into(),
        }
    }
}
