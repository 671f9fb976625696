//! Sorting and counting.

use std::collections::BTreeSet;

/// The standard stable sort under another name.
pub trait Order<T> {
    /// Like [`slice::sort_by_key`].
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Order<T> for [T] {
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        self.sort_by_key(key);
    }
}

/// How many different items there are.
pub fn count_distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> usize {
    BTreeSet::from_iter(items).len()
}
