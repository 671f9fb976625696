//! One conversation's share of the state of EM.

use super::evidence::Evidence;
use super::hidden::{Expected, Hidden, Ratios};
use super::{Dynamics, Model, independent};
use crate::{Conversation, Votes};

pub(super) struct ConversationState<'a> {
    pub conversation: &'a Conversation,
    pub votes: Vec<Votes>,
    /// Where each annotator's channels start.
    pub first_channels: Vec<u32>,
    pub evidence: Evidence,
    pub dynamics: Dynamics,
    pub expected: Expected,
    /// The expected number of boundaries among each pattern's sites.
    pub boundaries: Vec<f64>,
    /// For each site or, where `by_pattern`, for each pattern.
    pub posterior: Vec<f64>,
    /// Independent sites with one pattern have one posterior, so Dawid-Skene's many iterations need not visit sites.
    by_pattern: bool,
}

impl<'a> ConversationState<'a> {
    pub(super) fn new(
        conversation: &'a Conversation,
        votes: Vec<Votes>,
        first_channels: Vec<u32>,
        model: Model,
    ) -> Self {
        let evidence = Evidence::new(conversation, &first_channels, model.contexts());
        let by_pattern = matches!(model, Model::DawidSkene);
        let patterns = evidence.occurrences.len();
        Self {
            dynamics: Dynamics::Independent { prevalence: 0.5 },
            expected: Expected { sites: votes.len() as f64, ..Expected::default() },
            boundaries: vec![0.0; patterns],
            posterior: vec![0.0; if by_pattern { patterns } else { votes.len() }],
            conversation,
            votes,
            first_channels,
            evidence,
            by_pattern,
        }
    }

    /// Starts from what `from_share` makes of each site and its vote share, with neighbouring sites taken as independent.
    pub(super) fn start(&mut self, from_share: &mut dyn FnMut(usize, f64) -> f64) {
        let mut start = vec![0.0; self.posterior.len()];
        for (site, (votes, &pattern)) in self.votes.iter().zip(&self.evidence.sites).enumerate() {
            let guess = from_share(site, votes.share());
            let known = self.evidence.known[pattern as usize];
            start[if self.by_pattern { pattern as usize } else { site }] = known.map_or(guess, f64::from);
        }
        self.expected.transitions = start.windows(2).fold([[0.0; 2]; 2], |steps, pair| {
            let [from, to] = [pair[0], pair[1]].map(|boundary| [1.0 - boundary, boundary]);
            [0, 1].map(|i| [0, 1].map(|j| steps[i][j] + from[i] * to[j]))
        });
        self.adopt(&start);
    }

    /// Fills in `posterior` from each pattern's likelihood ratio; see [`Hidden::infer`].
    pub(super) fn infer(&mut self, hidden: &mut dyn Hidden, by_pattern: &[f64], posterior: &mut [f64]) -> f64 {
        if !self.by_pattern {
            let ratios = Ratios { sites: &self.evidence.sites, by_pattern };
            return hidden.infer(self.dynamics, ratios, posterior, &mut self.expected.transitions);
        }
        let at_pattern = |((posterior, &ratio), occurrences): ((&mut f64, &f64), &f64)| {
            let log_total;
            (*posterior, log_total) = independent::bayes(self.dynamics.first(), ratio);
            occurrences * log_total
        };
        posterior.iter_mut().zip(by_pattern).zip(&self.evidence.occurrences).map(at_pattern).sum()
    }

    /// Takes on new posteriors, and returns the furthest that one moved.
    pub(super) fn adopt(&mut self, posterior: &[f64]) -> f64 {
        // Bit patterns order as these numbers do, and comparing them makes no step wait for the last.
        let moves = self.posterior.iter().zip(posterior).map(|(old, new)| (old - new).abs().to_bits());
        let change = f64::from_bits(moves.max().unwrap_or(0));
        self.posterior.copy_from_slice(posterior);
        self.expected.first = posterior[0];
        if self.by_pattern {
            let expected = posterior.iter().zip(&self.evidence.occurrences).map(|(each, sites)| each * sites);
            self.boundaries.iter_mut().zip(expected).for_each(|(boundaries, expected)| *boundaries = expected);
        } else {
            self.boundaries.fill(0.0);
            let sites = self.evidence.sites.iter().zip(posterior);
            sites.for_each(|(&pattern, boundary)| self.boundaries[pattern as usize] += boundary);
        }
        change
    }

    pub(crate) fn site_posterior(&self) -> Vec<f64> {
        match self.by_pattern {
            true => self.evidence.sites.iter().map(|&pattern| self.posterior[pattern as usize]).collect(),
            false => self.posterior.clone(),
        }
    }
}
