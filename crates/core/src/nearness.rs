//! What counts as near. On a time axis it is judged on a grid of its own, so that the width of the bins changes no score.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Annotation, Conversation, Corpus, Timeline};

/// Time grows with sites × near, so near is never more sites than this.
pub const FARTHEST_NEAR: u32 = 100;
/// Near is this many steps of the grid.
const STEPS: f64 = 2.0;
const MOST_STEPS: f64 = 1e6;

/// How far apart two marks may be and still mean one boundary.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Near {
    pub sites: u32,
    /// What takes its place where the axis is time. With 0, marks must fall on one site of the bins.
    pub seconds: f64,
}

impl Default for Near {
    fn default() -> Self {
        Self { sites: 1, seconds: 2.0 }
    }
}

impl Near {
    /// A conversation's grid, where its axis is time.
    pub fn grid(self, conversation: &Conversation) -> Option<Timeline> {
        let bins = conversation.timeline?;
        let step = (self.seconds / STEPS).max(bins.duration / MOST_STEPS);
        Some(if self.seconds > 0.0 { Timeline::new(bins.duration, step) } else { bins })
    }

    /// How many sites of a conversation's grid are near.
    pub fn steps(self, conversation: &Conversation) -> u32 {
        let steps = self.grid(conversation).map(|grid| (self.seconds / grid.bin_seconds + 1e-9) as u32);
        steps.unwrap_or(self.sites).min(FARTHEST_NEAR)
    }

    /// The site of a conversation's bins that is nearest to one of its grid.
    pub fn site_of(self, conversation: &Conversation, step: u32) -> u32 {
        conversation.timeline.zip(self.grid(conversation)).map_or(step, |(bins, grid)| bins.site(grid.seconds(step)))
    }

    /// Some labels of a conversation, on its grid.
    pub fn labels_on_grid<'a>(self, conversation: &Conversation, labels: &'a Annotation) -> Cow<'a, Annotation> {
        match conversation.timeline.zip(self.grid(conversation)) {
            Some((bins, grid)) if bins != grid => Cow::Owned(bins.moved(labels, grid)),
            _ => Cow::Borrowed(labels),
        }
    }

    pub fn on_grid(self, conversation: &Conversation) -> Cow<'_, Conversation> {
        let moved = self.grid(conversation).and_then(|grid| conversation.with_bins(grid.bin_seconds));
        moved.map_or(Cow::Borrowed(conversation), Cow::Owned)
    }

    pub fn corpus_on_grid(self, corpus: &Corpus) -> Corpus {
        let mut moved = corpus.clone();
        for conversation in &mut moved.conversations {
            if let Cow::Owned(on_grid) = self.on_grid(conversation) {
                *conversation = Arc::new(on_grid);
            }
        }
        moved
    }
}
