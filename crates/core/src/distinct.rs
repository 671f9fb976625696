//! Counting different items.

use std::collections::BTreeSet;

pub fn count_distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> usize {
    BTreeSet::from_iter(items).len()
}
