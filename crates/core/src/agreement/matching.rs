//! One segmentation scored against another, forgiving small slips.

use std::borrow::Cow;

use crate::Annotation;
use crate::score::Confusion;

/// Scores `hypothesis` against `reference` on the sites that both judged. A mark is a hit if it can be paired with a
/// boundary at most `near` sites away; nothing is paired twice, and no pairing has more hits.
///
/// ```
/// use crowdseg_core::{Annotation, agreement::matched};
/// let (marks, reference) = (Annotation::complete("A", 9, [3, 5]), Annotation::complete("gold", 9, [4]));
/// assert_eq!((matched(&marks, &reference, 0).hits, matched(&marks, &reference, 1).hits), (0, 1));
/// ```
pub fn matched(hypothesis: &Annotation, reference: &Annotation, near: u32) -> Confusion {
    let marks = marks_within(hypothesis, reference);
    let boundaries = marks_within(reference, hypothesis);
    let hits = near_pairs(&marks, &boundaries, near).count() as u64;
    let false_alarms = marks.len() as u64 - hits;
    let misses = boundaries.len() as u64 - hits;
    let rejections = shared_sites(hypothesis, reference) - hits - false_alarms - misses;
    Confusion { hits, false_alarms, misses, rejections }
}

/// Pairs the sites of two ascending lists that are at most `near` apart. Nothing is paired twice, and no pairing has more.
pub fn near_pairs<'a>(first: &'a [u32], second: &'a [u32], near: u32) -> impl Iterator<Item = (u32, u32)> + 'a {
    let mut in_first = 0;
    let mut in_second = 0;
    std::iter::from_fn(move || {
        loop {
            let one = *first.get(in_first)?;
            let other = *second.get(in_second)?;
            // On a line, pairing the earliest two that are in reach never costs a later pair.
            if one.abs_diff(other) <= near {
                in_first += 1;
                in_second += 1;
                return Some((one, other));
            } else if one < other {
                in_first += 1;
            } else {
                in_second += 1;
            }
        }
    })
}

/// The marks of `one` at sites that `other` judged.
pub fn marks_within<'a>(one: &'a Annotation, other: &Annotation) -> Cow<'a, [u32]> {
    if one.judged == other.judged {
        return Cow::Borrowed(&one.marks);
    }
    let mut ranges = other.judged.iter().peekable();
    let judged = |site: &u32| {
        while ranges.next_if(|range| range.end <= *site).is_some() {}
        ranges.peek().is_some_and(|range| range.contains(site))
    };
    one.marks.iter().copied().filter(judged).collect()
}

pub(crate) fn shared_sites(one: &Annotation, other: &Annotation) -> u64 {
    let mut ours = 0;
    let mut theirs = 0;
    let mut shared = 0;
    while let (Some(left), Some(right)) = (one.judged.get(ours), other.judged.get(theirs)) {
        shared += u64::from(left.end.min(right.end).saturating_sub(left.start.max(right.start)));
        ours += usize::from(left.end <= right.end);
        theirs += usize::from(right.end <= left.end);
    }
    shared
}
