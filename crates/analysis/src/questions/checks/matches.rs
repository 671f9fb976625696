//! Boundaries matched one to one with marks that they never saw.

use crowdseg_core::Annotation;
use crowdseg_core::agreement::{marks_within, near_pairs};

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
pub(crate) struct Hits(Vec<Totals>);

impl Hits {
    pub(super) fn new(stretches: usize) -> Self {
        Self(vec![Totals::default(); stretches])
    }

    /// Adds one annotator's marks against some boundaries, on the sites that both judged.
    pub(super) fn add(&mut self, labels: &Annotation, person: &Annotation, near: u32, stretch: impl Fn(u32) -> usize) {
        let boundaries = marks_within(labels, person);
        let marks = marks_within(person, labels);
        boundaries.iter().chain(marks.iter()).for_each(|&site| self.0[stretch(site)].items += 1.0);
        for (boundary, mark) in near_pairs(&boundaries, &marks, near) {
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
