//! Boundaries matched one to one with marks that they never saw.

use crowdseg_core::agreement::near_pairs;

/// Neighbouring sites are not independent, so this many are resampled together.
pub(crate) const STRETCH: usize = 20;

#[derive(Clone, Copy, Default)]
struct Totals {
    matches: f64,
    /// Boundaries and marks together.
    items: f64,
}

/// The counts in each stretch of sites.
#[derive(Clone)]
pub(crate) struct Matches(Vec<Totals>);

impl Matches {
    pub(super) fn new(stretches: usize) -> Self {
        Self(vec![Totals::default(); stretches])
    }

    /// Adds one annotator's marks, in a conversation whose first stretch is `first`. Both lists ascend.
    pub(super) fn add(&mut self, first: usize, boundaries: &[u32], marks: &[u32], near: u32) {
        let stretch = |site: u32| first + site as usize / STRETCH;
        boundaries.iter().chain(marks).for_each(|&site| self.0[stretch(site)].items += 1.0);
        for (boundary, mark) in near_pairs(boundaries, marks, near) {
            // Half at each end, so that no resample has more matches than items.
            self.0[stretch(boundary)].matches += 0.5;
            self.0[stretch(mark)].matches += 0.5;
        }
    }

    /// With each stretch counted `weights` times.
    pub(super) fn f1(&self, weights: &[f64]) -> f64 {
        let total =
            |part: fn(&Totals) -> f64| self.0.iter().zip(weights).map(|(one, weight)| weight * part(one)).sum::<f64>();
        2.0 * total(|one| one.matches) / total(|one| one.items).max(1.0)
    }
}
