//! Forward-backward written out state by state, for showing how a posterior comes about.
//!
//! Every model is a ladder. Its state at a site is the length k that the segment has so far. With the chance h(k) the
//! segment ends there, and k falls to 1; else k rises by one, as far as the top rung. The ID HMM's h is its hazard. The
//! double chain has two rungs, and Dawid-Skene one. With r(t) for the likelihood ratio of the labels at site t:
//!
//! ```text
//! p(t, k) = P(the length at t is k | the labels before t)
//! b(t, k) ∝ P(the labels after t | the length at t + 1 is k)
//!
//! forward(t)  = Σ p(t, k) h(k) / Σ p(t, k) (1 − h(k))
//! backward(t) = b(t, 1) / the mean of b(t, k + 1), weighted by p(t, k) (1 − h(k))
//! odds(t)     = forward(t) r(t) backward(t)
//! ```

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::explain::site_ratios;
use super::{Dynamics, Model, Parameters};
use crate::Conversation;

/// A level hazard needs no more than two rungs, which would not look like a ladder.
const FEWEST_RUNGS: u32 = 10;

/// The three factors of a site's posterior odds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Messages {
    /// The odds of a boundary, given the labels before the site.
    pub forward: f64,
    /// How much likelier the site's own labels are with a boundary than without.
    pub own: f64,
    /// The same for the labels after the site.
    pub backward: f64,
    /// p(t, k), from k = 1.
    pub lengths: Vec<f64>,
}

impl Messages {
    pub fn odds(&self) -> f64 {
        self.forward * self.own * self.backward
    }

    pub fn posterior(&self) -> f64 {
        self.odds() / (1.0 + self.odds())
    }
}

/// h(k), from k = 1. The last stands for all longer segments too. `None` where the model is undefined.
pub fn ladder(model: Model, dynamics: Dynamics) -> Option<Vec<f64>> {
    match (dynamics, model) {
        (Dynamics::Independent { prevalence }, _) => Some(vec![prevalence]),
        (Dynamics::Chain { after, .. }, _) => Some(vec![after[1], after[0]]),
        (Dynamics::Renewal { .. }, Model::IntervalDependent(Some(hazard))) => {
            Some((1..=(hazard.tracked() + 1).max(FEWEST_RUNGS)).map(|length| hazard.at(length)).collect())
        }
        (Dynamics::Renewal { .. }, _) => None,
    }
}

/// The messages at some sites, under the `parameters` that `model` learnt from this conversation.
pub fn messages(
    conversation: &Conversation,
    model: Model,
    parameters: &Parameters,
    sites: Range<u32>,
) -> Option<Vec<Messages>> {
    let (patterns, ratios) = site_ratios(conversation, parameters).filter(|_| sites.end <= conversation.sites())?;
    let ratio = |site: u32| ratios[patterns[site as usize] as usize];
    let later = ladder(model, parameters.dynamics)?;
    let first = vec![parameters.dynamics.first(); later.len()];
    let hazards = |site: u32| if site == 0 { &first } else { &later };
    let top = later.len() - 1;
    let above = |rung: usize| (rung + 1).min(top);

    let mut all = Vec::new();
    let mut lengths = vec![0.0; later.len()];
    lengths[0] = 1.0;
    for site in 0..sites.end {
        let mut next = vec![0.0; lengths.len()];
        let mut ends = 0.0;
        let mut goes_on = 0.0;
        for (rung, (chance, hazard)) in lengths.iter().zip(hazards(site)).enumerate() {
            ends += chance * hazard;
            goes_on += chance * (1.0 - hazard);
            next[above(rung)] += chance * (1.0 - hazard);
        }
        next[0] += ends * ratio(site);
        if sites.contains(&site) {
            all.push(Messages { forward: ends / goes_on, own: ratio(site), backward: 1.0, lengths });
        }
        lengths = normalised(next);
    }

    let mut ahead = vec![1.0; later.len()];
    for site in (sites.start..conversation.sites()).rev() {
        let hazards = hazards(site);
        if let Some(here) = all.get_mut((site - sites.start) as usize) {
            let going_on = Vec::from_iter(here.lengths.iter().zip(hazards).map(|(p, hazard)| p * (1.0 - hazard)));
            let without: f64 = normalised(going_on).iter().enumerate().map(|(rung, p)| p * ahead[above(rung)]).sum();
            here.backward = ahead[0] / without;
        }
        let ending = ratio(site) * ahead[0];
        let from = |(rung, hazard): (usize, &f64)| hazard * ending + (1.0 - hazard) * ahead[above(rung)];
        ahead = normalised(hazards.iter().enumerate().map(from).collect());
    }
    Some(all)
}

fn normalised(mut weights: Vec<f64>) -> Vec<f64> {
    let per_total = 1.0 / weights.iter().sum::<f64>();
    weights.iter_mut().for_each(|weight| *weight *= per_total);
    weights
}
