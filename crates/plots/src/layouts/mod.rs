//! Arrangements that several figures share.

pub(crate) mod crowd;
pub(crate) mod heat;
pub(crate) mod ranked;
pub(crate) mod scatter;
pub(crate) mod strips;
pub(crate) mod track;

use std::ops::Range;

/// `range` cut into at most `most` runs of nearly equal length, so that a long series is drawn to the pixel.
pub(crate) fn bins(range: Range<u32>, most: f64) -> impl Iterator<Item = Range<u32>> {
    let length = range.len() as u64;
    let count = length.min(most.max(1.0) as u64);
    let edge = move |bin: u64| range.start + (bin * length / count) as u32;
    (0..count).map(move |bin| edge(bin)..edge(bin + 1))
}

/// At most `most` of the positions below `all`, evenly spaced and with both ends.
pub(crate) fn evenly(all: usize, most: usize) -> impl Iterator<Item = usize> {
    let kept = all.min(most);
    (0..kept).map(move |place| (place as u64 * (all as u64 - 1) / (kept as u64 - 1).max(1)) as usize)
}
