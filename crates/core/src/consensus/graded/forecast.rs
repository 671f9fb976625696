//! What a further annotator would mark.

use serde::{Deserialize, Serialize};

use super::em::Activity;
use super::parameters::{FARTHEST, LEVELS, Parameters, REACHES, WINDOW};
use super::pass::Pass;

/// A new annotator: the mean of those seen, each weighed by their labels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Newcomer {
    /// P(they mark this position of the window | a boundary of this width and level).
    marks: [[[f64; WINDOW]; LEVELS]; REACHES.len()],
    false_alarm: f64,
}

impl Newcomer {
    pub(super) fn new(parameters: &Parameters, activity: &[Activity]) -> Self {
        // The crowd counts as one label, which keeps this defined for an empty corpus.
        let total = 1.0 + activity.iter().map(|one| one.judged).sum::<f64>();
        let members = parameters.members.iter().zip(activity).map(|(marking, one)| (marking, one.judged));
        let mut newcomer = Self::default();
        for (marking, labels) in members.chain([(&parameters.crowd, 1.0)]) {
            newcomer.false_alarm += marking.false_alarm[1] * labels / total;
            for (width, levels) in newcomer.marks.iter_mut().enumerate() {
                let slip = marking.slip(&parameters.layout, width);
                for (marks, [_, yes]) in levels.iter_mut().zip(marking.notice) {
                    marks.iter_mut().zip(slip).for_each(|(mark, share)| *mark += yes * share * labels / total);
                }
            }
        }
        newcomer
    }

    pub(crate) fn forecast(&self, pass: &Pass) -> Vec<f64> {
        let mut aimed = vec![0.0; pass.sites()];
        for ((spans, marks), reach) in pass.spans.iter().zip(&self.marks).zip(REACHES) {
            let inside = spans.get(reach..).unwrap_or_default();
            for (first, position) in (FARTHEST - reach..=FARTHEST + reach).enumerate() {
                let [low, middle, high] = marks.map(|of_level| of_level[position]);
                for (site, chances) in aimed.iter_mut().skip(first).zip(inside) {
                    *site += chances[0] * low + chances[1] * middle + chances[2] * high;
                }
            }
        }
        aimed.into_iter().map(|aimed: f64| (aimed + (1.0 - aimed) * self.false_alarm).min(1.0)).collect()
    }
}
