//! One worker's part of a list.

use serde::{Deserialize, Serialize};

/// What one of some workers takes of a list: every so-manyth item.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Share {
    first: usize,
    step: usize,
}

impl Share {
    pub(super) const WHOLE: Self = Self { first: 0, step: 1 };

    /// All the shares of so many workers.
    pub(super) fn each(step: usize) -> Vec<Self> {
        (0..step).map(|first| Self { first, step }).collect()
    }

    pub(super) fn of<T>(self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        items.into_iter().skip(self.first).step_by(self.step).collect()
    }
}
