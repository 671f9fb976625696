//! The estimators of Huang, Zhong & Passonneau 2015, and Dawid-Skene as their baseline.
//!
//! All three share one EM loop (`em`). The annotators' side of a model (`evidence`) reduces each site to one
//! likelihood ratio; the hidden side (`independent`, `chain` or `renewal`) turns those ratios into posteriors and knows
//! nothing of annotators.

mod chain;
mod conversation_state;
mod diagnosis;
mod em;
mod evidence;
mod explain;
mod exponential;
mod hidden;
mod independent;
mod messages;
mod renewal;

use serde::{Deserialize, Serialize};

pub use diagnosis::{Unfitted, Weakness};
pub use em::{fit, fit_holding_rates, fit_pooled, steps};
pub use explain::{Explanation, Push, explain};
pub use messages::{Messages, ladder, messages};

use crate::Annotation;
use crate::hazard::Hazard;
use chain::Chain;
use hidden::Hidden;
use independent::Independent;
use renewal::Renewal;

#[derive(Clone, Copy, Debug)]
pub enum Model<'a> {
    /// Independent sites with a learnt prevalence (Dawid & Skene 1979).
    DawidSkene,
    /// The double chain: a two-state Markov chain, and marks that also depend on the annotator's previous label
    /// (2015, section 5).
    DoubleChain,
    /// The interval-dependent HMM: the chance of a boundary depends on how long the segment has lasted (2015,
    /// section 6). Without a hazard it is undefined.
    IntervalDependent(Option<&'a Hazard>),
}

impl Model<'_> {
    /// Its hidden side; `None` where the model is undefined.
    fn hidden(self) -> Option<Box<dyn Hidden>> {
        Some(match self {
            Self::DawidSkene => Box::new(Independent),
            Self::DoubleChain => Box::new(Chain::default()),
            Self::IntervalDependent(hazard) => Box::new(Renewal::new(hazard?)),
        })
    }

    fn contexts(self) -> usize {
        if matches!(self, Self::DoubleChain) { 3 } else { 1 }
    }
}

/// How EM runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// Added to each outcome's expected count in every M step. Must be positive.
    pub pseudo_count: f64,
    /// EM has converged when no posterior moves by this much.
    pub tolerance: f64,
    /// Where EM gives up.
    pub max_iterations: u32,
    /// How many random starts to try besides the vote shares. The best objective wins.
    pub restarts: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self { pseudo_count: 0.01, tolerance: 1e-6, max_iterations: 5000, restarts: 0 }
    }
}

impl Options {
    fn rate(&self, ones: f64, seen: f64) -> f64 {
        (ones + self.pseudo_count) / (seen + 2.0 * self.pseudo_count)
    }
}

/// An annotator's previous label, on which their next one depends in the double chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    /// They left the site before unmarked.
    AfterSilence,
    /// They marked the site before.
    AfterMark,
    /// There is no site before, or they did not judge it: the paper's γ.
    Fresh,
}

impl Context {
    /// That of an annotator's label at a site.
    pub fn at(annotation: &Annotation, site: u32) -> Self {
        let previous = site.checked_sub(1).and_then(|before| annotation.label(before));
        previous.map_or(Self::Fresh, |marked| if marked { Self::AfterMark } else { Self::AfterSilence })
    }
}

/// How often an annotator marks a site.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rates {
    /// P(mark | no boundary).
    pub false_alarm: f64,
    /// P(mark | boundary).
    pub hit: f64,
}

/// What a model learnt about where boundaries fall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Dynamics {
    /// Dawid-Skene.
    Independent {
        /// P(boundary).
        prevalence: f64,
    },
    /// The double chain.
    Chain {
        /// P(the first site is a boundary): the paper's π.
        first: f64,
        /// P(boundary | none at the site before), then P(boundary | one at the site before).
        after: [f64; 2],
    },
    /// The interval-dependent HMM, whose hazard is fixed.
    Renewal {
        /// P(the first site is a boundary): the paper's π.
        first: f64,
    },
}

/// Everything that a model learnt from one conversation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameters {
    /// Where boundaries fall.
    pub dynamics: Dynamics,
    contexts: usize,
    rates: Vec<Rates>,
}

impl Parameters {
    /// The rates of the annotator at this position in the conversation. Only the double chain tells contexts apart.
    pub fn rates(&self, annotator: usize, context: Context) -> Rates {
        self.rates[annotator * self.contexts + context as usize % self.contexts]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fit {
    /// P(boundary | all labels) at each site; the vote shares where there was nothing to learn; `None` where the model
    /// is undefined.
    #[serde(with = "crate::packed::optional")]
    pub posterior: Option<Vec<f64>>,
    /// How EM went, or why it did not run.
    pub run: Result<Run, Unfitted>,
}

/// A finished run of EM.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// The parameters that give the posteriors.
    pub parameters: Parameters,
    /// The log-likelihood plus the pseudo-counts' log-prior, after each iteration. When pooled, it is the corpus's.
    #[serde(with = "crate::packed")]
    pub objective: Vec<f64>,
    /// Whether the posteriors came to rest before the cap on iterations.
    pub converged: bool,
    pub weaknesses: Vec<Weakness>,
}

/// One iteration of EM, for showing it at work.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// What the M step made of the previous posteriors, or at first of the vote shares.
    pub parameters: Parameters,
    /// What the E step made of those parameters.
    pub posterior: Vec<f64>,
    pub objective: f64,
}
