//! Why a site has its posterior.

use serde::{Deserialize, Serialize};

use super::evidence::{Evidence, log_rates};
use super::hidden::{LOG_RATIO_LIMIT, Ratios, SCALE};
use super::{Context, Model, Parameters};
use crate::Conversation;

/// A site's posterior log-odds, as a sum.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    /// The log-odds with this site's own labels left out.
    pub context: f64,
    /// What each annotator who judged the site adds.
    pub pushes: Vec<Push>,
}

/// What one annotator's mark or silence says about a site.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Push {
    /// The annotator's position in the conversation.
    pub annotator: usize,
    pub marked: bool,
    /// log P(their label | boundary) − log P(their label | none).
    pub log_ratio: f64,
}

impl Explanation {
    pub fn log_odds(&self) -> f64 {
        self.context + self.pushes.iter().map(|push| push.log_ratio).sum::<f64>()
    }
}

/// Takes apart the log-odds that `parameters`, learnt by `model` from this conversation, give one site.
pub fn explain(conversation: &Conversation, model: Model, parameters: &Parameters, site: u32) -> Option<Explanation> {
    let mut hidden = model.hidden()?;
    let (mut patterns, mut by_pattern) =
        site_ratios(conversation, parameters).filter(|_| site < conversation.sites())?;

    // An overwhelming ratio in place of the site's own leaves only the sequences with, or without, a boundary there.
    // Their sums are compared in logs, which stays exact where the posterior itself rounds to 0 or 1.
    let mut unused = vec![0.0; patterns.len()];
    let mut log_sum_with = |ratio: f64| {
        patterns[site as usize] = by_pattern.len() as u32;
        by_pattern.push(ratio);
        let ratios = Ratios { sites: &patterns, by_pattern: &by_pattern };
        hidden.infer(parameters.dynamics, ratios, &mut unused, &mut [[0.0; 2]; 2])
    };
    let context = log_sum_with(SCALE) - LOG_RATIO_LIMIT - log_sum_with(1.0 / SCALE);

    let pushes = conversation.annotations.iter().enumerate().filter_map(|(annotator, annotation)| {
        let marked = annotation.label(site)?;
        let log = log_rates(parameters.rates(annotator, Context::at(annotation, site)))[usize::from(marked)];
        Some(Push { annotator, marked, log_ratio: log[1] - log[0] })
    });
    Some(Explanation { context, pushes: pushes.collect() })
}

/// Each site's pattern, and each pattern's likelihood ratio. `None` if the parameters are those of another crowd.
pub(super) fn site_ratios(conversation: &Conversation, parameters: &Parameters) -> Option<(Vec<u32>, Vec<f64>)> {
    let contexts = parameters.contexts;
    if parameters.rates.len() != conversation.annotations.len() * contexts {
        return None;
    }
    let first_channels: Vec<u32> = (0..).step_by(contexts).take(conversation.annotations.len()).collect();
    let evidence = Evidence::new(conversation, &first_channels, contexts);
    let mut by_pattern = Vec::new();
    evidence.ratios(&parameters.rates.iter().copied().map(log_rates).collect::<Vec<_>>(), &mut by_pattern);
    Some((evidence.sites, by_pattern))
}
