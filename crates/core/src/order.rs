//! Names from the first release for what the standard library does.

use std::cmp::Ordering;
use std::collections::BTreeSet;

/// The standard stable sorts under other names.
pub trait Order<T> {
    /// Like [`slice::sort_by`].
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// Like [`slice::sort_by_key`].
    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|left, right| key(left).cmp(&key(right)));
    }

    /// Like [`slice::sort_by_cached_key`].
    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    /// Like [`slice::sort`].
    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering) {
        self.sort_by(compare);
    }

    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        self.sort_by_cached_key(key);
    }
}

/// How many different items there are.
pub fn count_distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> usize {
    BTreeSet::from_iter(items).len()
}
