//! The models written as plainly as they can be, to hold the fast recursions against.

use crowdseg_core::Conversation;
use crowdseg_core::estimate::{Context, Dynamics, Parameters};
use crowdseg_core::hazard::Hazard;

pub fn context(previous: Option<bool>) -> Context {
    match previous {
        None => Context::Fresh,
        Some(true) => Context::AfterMark,
        Some(false) => Context::AfterSilence,
    }
}

fn log_chance(probability: f64, happens: bool) -> f64 {
    if happens { probability.ln() } else { (1.0 - probability).ln() }
}

pub fn log_sum(logs: impl IntoIterator<Item = f64>) -> f64 {
    let logs: Vec<f64> = logs.into_iter().collect();
    let highest = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    highest + logs.iter().map(|log| (log - highest).exp()).sum::<f64>().ln()
}

fn log_emission(conversation: &Conversation, parameters: &Parameters, site: u32, boundary: bool) -> f64 {
    let of_annotator = conversation.annotations.iter().enumerate().filter_map(|(annotator, annotation)| {
        let rates = parameters.rates(annotator, context(site.checked_sub(1).and_then(|s| annotation.label(s))));
        Some(log_chance(if boundary { rates.hit } else { rates.false_alarm }, annotation.label(site)?))
    });
    of_annotator.sum()
}

/// P(boundary at `site`), when the last one lies `age` sites before the previous site.
fn chance_of_boundary(dynamics: Dynamics, hazard: &Hazard, site: u32, age: u32) -> f64 {
    match dynamics {
        Dynamics::Independent { prevalence } => prevalence,
        Dynamics::Chain { first, .. } | Dynamics::Renewal { first } if site == 0 => first,
        Dynamics::Chain { after, .. } => after[usize::from(age == 0)],
        _ => hazard.at(age + 1),
    }
}

/// The log joint probability of the labels and each sequence of true labels, whose bit `t` is site `t`.
pub fn enumerate(conversation: &Conversation, parameters: &Parameters, hazard: &Hazard) -> Vec<f64> {
    let log_joint = |sequence: u32| {
        let (mut total, mut age) = (0.0, 0);
        for site in 0..conversation.sites() {
            let boundary = sequence >> site & 1 == 1;
            total += log_chance(chance_of_boundary(parameters.dynamics, hazard, site, age), boundary);
            total += log_emission(conversation, parameters, site, boundary);
            age = if boundary { 0 } else { age + 1 };
        }
        total
    };
    (0..1 << conversation.sites()).map(log_joint).collect()
}

/// Forward-backward in logs over every age, with none merged or dropped. Returns the posteriors.
pub fn plain_posterior(conversation: &Conversation, parameters: &Parameters, hazard: &Hazard) -> Vec<f64> {
    let sites = conversation.sites() as usize;
    let emissions: Vec<_> =
        (0..sites as u32).map(|site| [false, true].map(|z| log_emission(conversation, parameters, site, z))).collect();
    let step = |site: usize, age: usize, boundary: bool| {
        let chance = chance_of_boundary(parameters.dynamics, hazard, site as u32, age as u32);
        log_chance(chance, boundary) + emissions[site][usize::from(boundary)]
    };
    let (mut forward, mut at_boundary) = (vec![0.0], Vec::new());
    for site in 0..sites {
        at_boundary.push(log_sum(forward.iter().enumerate().map(|(age, mass)| mass + step(site, age, true))));
        let older = forward.iter().enumerate().map(|(age, mass)| mass + step(site, age, false));
        forward = std::iter::once(at_boundary[site]).chain(older).collect();
    }
    let (whole, mut backward) = (log_sum(forward), vec![0.0; sites + 1]);
    for site in (0..sites).rev() {
        at_boundary[site] = (at_boundary[site] + backward[0] - whole).exp();
        let from = |age| log_sum([step(site, age, true) + backward[0], step(site, age, false) + backward[age + 1]]);
        backward = (0..=site).map(from).collect();
    }
    at_boundary
}
