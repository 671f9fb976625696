//! One stable sort for all types.
//!
//! The standard sorts are compiled anew for each call, which would add a twentieth to the app's download. They remain
//! the choice in inner loops.

use std::cmp::Ordering;

/// Stable sorting that shares its code between types.
///
/// ```
/// use crowdseg_core::Order;
/// let mut words = ["pause", "np", "vote", "cue", "mark"];
/// words.order_by_key(|word| word.len());
/// assert_eq!(words, ["np", "cue", "vote", "mark", "pause"]);
/// ```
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
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let sources = sorted_positions(self.len(), &mut |left, right| compare(&self[left], &self[right]));
        rearrange(sources, &mut |left, right| self.swap(left, right));
    }

    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        let sources = sorted_positions(self.len(), &mut |left, right| keys[left].cmp(&keys[right]));
        rearrange(sources, &mut |left, right| self.swap(left, right));
    }
}

/// How many different items there are.
pub fn count_distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> usize {
    let mut items: Vec<T> = items.into_iter().collect();
    items.order();
    items.dedup();
    items.len()
}

/// Where each item of the sorted list stands now; nothing if the list is in order.
#[inline(never)]
fn sorted_positions(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..length).all(|position| compare(position - 1, position).is_le()) {
        return Vec::new();
    }
    let mut positions: Vec<usize> = (0..length).collect();
    positions.sort_by(|&left, &right| compare(left, right));
    positions
}

/// Brings each item from its source, a cycle of the permutation at a time.
#[inline(never)]
fn rearrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::Order;

    #[test]
    fn it_equals_the_standard_stable_sort() {
        let mut generator = crate::random::stream(1, "order");
        for length in 0..200 {
            let items: Vec<(u32, usize)> = (0..length).map(|at| (generator.random_range(0..12), at)).collect();
            let (mut expected, mut plain, mut cached) = (items.clone(), items.clone(), items);
            expected.sort_by_key(|item| item.0);
            plain.order_by_key(|item| item.0);
            cached.order_by_cached_key(|item| item.0);
            assert_eq!((&plain, &cached), (&expected, &expected));
        }
    }
}
