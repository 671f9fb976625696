//! A null distribution, small enough to send and draw.

use serde::{Deserialize, Serialize};

const MOST_BINS: u64 = 40;

/// Counts in bins of equal width.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Histogram {
    /// The lower edge of the first bin.
    pub start: f64,
    pub width: f64,
    pub counts: Vec<u32>,
}

impl Histogram {
    /// Bins `values` × `unit`. Every bin spans equally many values that can occur, or the bars would form a comb.
    pub(super) fn of(values: &[u64], unit: f64) -> Self {
        let low = values.iter().copied().min().unwrap_or(0);
        let high = values.iter().copied().max().unwrap_or(0);
        let step = if high > low && values.iter().all(|value| (value - low) % 2 == 0) { 2 } else { 1 };
        let width = step * ((high - low) / step + 1).div_ceil(MOST_BINS);
        let mut counts = vec![0; ((high - low) / width + 1) as usize];
        values.iter().for_each(|value| counts[((value - low) / width) as usize] += 1);
        Self { start: (low as f64 - step as f64 / 2.0) * unit, width: width as f64 * unit, counts }
    }

    /// Each bin's lower edge, upper edge and count.
    pub fn bins(&self) -> impl Iterator<Item = (f64, f64, u32)> + '_ {
        let edge = |bin: usize| self.start + bin as f64 * self.width;
        self.counts.iter().enumerate().map(move |(bin, &count)| (edge(bin), edge(bin + 1), count))
    }
}
