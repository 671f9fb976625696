//! Arithmetic on series that have a number for each site.

use std::ops::Range;

/// Chances and gains are multiples of this. Their sums are then exact, so the order of summing cannot decide a tie.
const GRID: f64 = 1.0 / (1 << 24) as f64;

pub(super) fn on_grid(value: f64) -> f64 {
    libm::round(value / GRID) * GRID
}

/// Halfway between two points of the grid, so that no gain ever equals it.
pub(super) fn off_grid(value: f64) -> f64 {
    (libm::floor(value / GRID) + 0.5) * GRID
}

/// The sites, of so many, that are at most `reach` from `site`.
pub(super) fn window(site: usize, reach: usize, sites: usize) -> Range<usize> {
    site.saturating_sub(reach)..(site + reach + 1).min(sites)
}

/// The sum of any stretch of a series, in constant time.
pub(super) struct Sums(Vec<f64>);

impl Sums {
    pub(super) fn new(values: impl IntoIterator<Item = f64>) -> Self {
        let mut total = 0.0;
        let mut totals = vec![total];
        for value in values {
            total += value;
            totals.push(total);
        }
        Self(totals)
    }

    pub(super) fn over(&self, sites: Range<usize>) -> f64 {
        self.0[sites.end] - self.0[sites.start]
    }
}

/// Σ value × (1 − distance / width) over the sites less than `width` from `site`. A width of 1 is the site alone.
pub(super) fn tapered(values: &[f64], site: usize, width: usize) -> f64 {
    let weight = |other: usize| 1.0 - other.abs_diff(site) as f64 / width as f64;
    window(site, width - 1, values.len()).map(|other| values[other] * weight(other)).sum()
}
