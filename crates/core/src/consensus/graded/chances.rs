//! The model's view of one conversation.

use super::pass::Pass;
use super::weight::NEGLIGIBLE;
use crate::Votes;
use crate::estimate::Unfitted;

/// Three chances for each site. Where there was nothing to learn, all are the vote shares.
pub(in crate::consensus) struct Chances {
    /// That a new annotator marks exactly this site.
    pub mark: Vec<f64>,
    /// That a minor or major boundary is at this site.
    pub boundary: Vec<f64>,
    /// That a major one is.
    pub major: Vec<f64>,
    /// Why the model was not used, if it was not.
    pub unfitted: Option<Unfitted>,
}

impl Chances {
    pub(super) fn from_votes(votes: &[Votes], reason: Unfitted) -> Self {
        let shares: Vec<f64> = votes.iter().map(|site| site.share()).collect();
        Self { mark: shares.clone(), boundary: shares.clone(), major: shares, unfitted: Some(reason) }
    }

    pub(super) fn from_pass(pass: &Pass, mark: Vec<f64>, first_major: usize) -> Self {
        let from_level = |level: usize| {
            let at = |site: usize| pass.spans.iter().flat_map(move |spans| &spans[site][level..]);
            (0..pass.sites())
                .map(|site| at(site).filter(|&&chance| chance >= NEGLIGIBLE).sum::<f64>().min(1.0))
                .collect()
        };
        Self { mark, boundary: from_level(0), major: from_level(first_major), unfitted: None }
    }
}
