//! Dawid & Skene 1979: every site is a boundary with the same probability, whatever its neighbours are.
//!
//! E step: Bayes's rule at each site. M step: the prevalence is the mean posterior.

use super::hidden::{Expected, Hidden, Ratios};
use super::{Dynamics, Options};

pub(super) struct Independent;

impl Hidden for Independent {
    fn learn(&self, expected: &Expected, options: &Options) -> Dynamics {
        Dynamics::Independent { prevalence: options.rate(expected.boundaries, expected.sites) }
    }

    fn infer(&mut self, dynamics: Dynamics, ratios: Ratios, posterior: &mut [f64], _: &mut [[f64; 2]; 2]) -> f64 {
        let at_site = |(site, posterior): (usize, &mut f64)| {
            let log_total;
            (*posterior, log_total) = bayes(dynamics.first(), ratios.at(site));
            log_total
        };
        posterior.iter_mut().enumerate().map(at_site).sum()
    }
}

/// One site's posterior, and its term of the log-likelihood.
pub(super) fn bayes(prevalence: f64, ratio: f64) -> (f64, f64) {
    let total = prevalence * ratio + (1.0 - prevalence);
    (prevalence * ratio / total, libm::log(total))
}
