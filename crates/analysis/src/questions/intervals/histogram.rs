//! Segment lengths in bars (the 2015 paper's Figure 4), with what the hazard in use and a Poisson would expect.

use crowdseg_core::hazard::{Hazard, HazardKind};
use crowdseg_core::intervals::Intervals;

/// Where an axis of lengths ends: early, if a few very long segments would squeeze the rest.
pub fn longest_shown(intervals: &Intervals) -> u32 {
    intervals.longest().min(intervals.quantile(0.99).max(10) * 5 / 4).max(2)
}

/// The intervals whose lengths lie in one range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    pub shortest: u32,
    pub longest: u32,
    pub observed: u64,
    /// How many the hazard expects, if it is defined.
    pub by_hazard: Option<f64>,
    /// How many a Poisson of their own mean expects.
    pub by_poisson: Option<f64>,
}

/// Bars of one width, from length 1 on.
pub struct Histogram {
    /// At least one.
    pub bars: Vec<Bar>,
    /// How many intervals are longer than the last bar's.
    pub beyond: u64,
}

impl Histogram {
    /// There are about 3√n bars for n intervals, and no more than `most_bars`.
    pub fn of(intervals: &Intervals, in_use: Option<&Hazard>, most_bars: f64) -> Self {
        let total = intervals.total() as f64;
        let shown = longest_shown(intervals);
        let wanted = (3.0 * total.sqrt()).max(12.0).min(most_bars.max(1.0));
        let width = (f64::from(shown) / wanted).ceil() as u32;
        let count = shown.div_ceil(width);

        let expected = |hazard: &Hazard| -> Vec<f64> {
            let each: Vec<f64> = hazard.length_probabilities().take((count * width) as usize).collect();
            each.chunks(width as usize).map(|bar| bar.iter().sum::<f64>() * total).collect()
        };
        let by_hazard = in_use.map(expected);
        let by_poisson = Hazard::new(intervals, HazardKind::Poisson).as_ref().map(expected);
        let empty = |bar: u32| Bar {
            shortest: bar * width + 1,
            longest: (bar + 1) * width,
            observed: 0,
            by_hazard: by_hazard.as_ref().map(|counts| counts[bar as usize]),
            by_poisson: by_poisson.as_ref().map(|counts| counts[bar as usize]),
        };

        let mut histogram = Self { bars: (0..count).map(empty).collect(), beyond: 0 };
        for (length, intervals) in intervals.counts() {
            match histogram.bars.get_mut(((length - 1) / width) as usize) {
                Some(bar) => bar.observed += intervals,
                None => histogram.beyond += intervals,
            }
        }
        histogram
    }
}
