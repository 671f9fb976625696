//! For each annotator, the consensus that they had no vote in.

use crowdseg_core::Progress;
use crowdseg_core::study::Others;

use crate::questions::{Reads, Work};
use crate::{Analysis, Settings, Stage};

pub type Output = Vec<Others>;

pub(in crate::questions) const STAGE: Work =
    Work { label: "Finding the consensus without each annotator", needs: &[Stage::Consensus], reads: Reads::Votes };

pub(in crate::questions) fn inputs(settings: &Settings) -> impl PartialEq {
    settings.for_consensus()
}

pub(in crate::questions) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    let Some(consensus) = analysis.consensus() else { return Vec::new() };
    let mut all = Vec::new();
    for conversation in analysis.conversations() {
        progress(all.len() as f64 / analysis.conversations().len() as f64);
        all.push(Others::new(&analysis.settings().nearness().on_grid(conversation), &consensus.model));
    }
    all
}
