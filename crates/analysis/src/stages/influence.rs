//! Leaving each annotator out of each conversation in turn.

use crowdseg_core::Progress;

use crate::{Analysis, Effect, Settings, Stage};

/// The effects in each conversation.
pub type Output = Vec<Vec<Effect>>;

pub(super) const LABEL: &str = "Leaving out each annotator";
pub(super) const NEEDS: &[Stage] = &[Stage::Graded];

pub(super) fn inputs(settings: &Settings) -> impl PartialEq {
    settings.for_labelling()
}

pub(super) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    let count = analysis.conversations().len();
    let effects =
        |index| analysis.held(index).leave_each_out(&mut |share| progress((index as f64 + share) / count as f64));
    (0..count).map(effects).collect()
}
