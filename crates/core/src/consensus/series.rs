//! Arithmetic on series that have a number for each site.

use std::ops::Range;

use crate::exact;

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

/// How much two marks count as meeting, by their distance. A wide taper forgives a near miss, and a narrow one on top
/// of it keeps dense marks from blurring into a level.
pub(super) struct Taper(Vec<f64>);

impl Taper {
    pub(super) fn new(near: u32) -> Self {
        let slope = |distance: u32, width: u32| (1.0 - f64::from(distance) / f64::from(width)).max(0.0);
        Self(
            (0..=near)
                .map(|distance| exact::rounded(slope(distance, near + 1) + slope(distance, near.max(1))))
                .collect(),
        )
    }

    /// Over every distance, to both sides.
    pub(super) fn sum_of_powers(&self, power: i32) -> f64 {
        2.0 * self.0.iter().map(|weight| weight.powi(power)).sum::<f64>() - self.0[0].powi(power)
    }

    /// Spreads a mark of some weight over a series.
    pub(super) fn add(&self, series: &mut [f64], site: usize, weight: f64) {
        for other in window(site, self.0.len() - 1, series.len()) {
            series[other] += weight * self.0[other.abs_diff(site)];
        }
    }

    pub(super) fn smoothed(&self, series: &[f64]) -> Vec<f64> {
        let mut smoothed = Vec::from_iter(series.iter().map(|value| value * self.0[0]));
        for (distance, weight) in self.0.iter().enumerate().take(series.len()).skip(1) {
            smoothed.iter_mut().zip(&series[distance..]).for_each(|(sum, value)| *sum += weight * value);
            smoothed[distance..].iter_mut().zip(series).for_each(|(sum, value)| *sum += weight * value);
        }
        smoothed
    }
}
