//! Boundaries matched one to one with marks that they never saw.

use crowdseg_core::Annotation;
use crowdseg_core::agreement::{marks_within, near_pairs};
use crowdseg_core::study::Weightings;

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

    /// Under each weighting of the stretches.
    pub(super) fn f1(&self, weightings: &Weightings) -> Vec<f64> {
        let matches = weightings.totals(self.0.iter().map(|one| one.matches));
        let items = weightings.totals(self.0.iter().map(|one| one.items));
        matches.iter().zip(items).map(|(matches, items)| 2.0 * matches / items.max(1.0)).collect()
    }
}
