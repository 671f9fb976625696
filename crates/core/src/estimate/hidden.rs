//! The hidden side of a model, as EM sees it.

use super::{Dynamics, Options};

/// The recursions keep their numbers within 2^±`SCALE_BITS` by exact powers of two.
pub(super) const SCALE_BITS: i32 = 200;
pub(super) const SCALE: f64 = f64::from_bits((1023 + SCALE_BITS as u64) << 52);

/// A site's log-likelihood ratio is held within ± this (odds of 1e60), so that a large crowd cannot overflow the
/// recursions. No posterior above 1e-20 changes by it.
pub(super) const LOG_RATIO_LIMIT: f64 = SCALE_BITS as f64 * std::f64::consts::LN_2;

/// Each site's likelihood ratio, stored once per pattern.
#[derive(Clone, Copy)]
pub(super) struct Ratios<'a> {
    pub sites: &'a [u32],
    pub by_pattern: &'a [f64],
}

impl Ratios<'_> {
    #[inline]
    pub(super) fn at(&self, site: usize) -> f64 {
        self.by_pattern[self.sites[site] as usize]
    }
}

/// What the E step hands to the M step, besides the posteriors.
#[derive(Clone, Copy, Default)]
pub(super) struct Expected {
    /// P(the first site is a boundary).
    pub first: f64,
    pub boundaries: f64,
    pub sites: f64,
    /// The number of steps from one state to another, as `[from][to]`.
    pub transitions: [[f64; 2]; 2],
}

/// A distribution over label sequences, with the buffers that its inference needs.
pub(super) trait Hidden {
    /// The M step.
    fn learn(&self, expected: &Expected, options: &Options) -> Dynamics;

    /// The E step: fills in `posterior`, and `transitions` if it learns from them. Returns the log of the sum, over all
    /// sequences, of a sequence's probability times the ratios at its boundaries.
    fn infer(
        &mut self,
        dynamics: Dynamics,
        ratios: Ratios,
        posterior: &mut [f64],
        transitions: &mut [[f64; 2]; 2],
    ) -> f64;
}

impl Dynamics {
    /// P(the first site is a boundary).
    pub(super) fn first(self) -> f64 {
        let (Self::Independent { prevalence: first } | Self::Chain { first, .. } | Self::Renewal { first }) = self;
        first
    }

    /// Σ log p + log(1 − p) over the learnt probabilities.
    pub(super) fn log_prior(self) -> f64 {
        let spread = |p: f64| p * (1.0 - p);
        let transitions = if let Self::Chain { after, .. } = self { spread(after[0]) * spread(after[1]) } else { 1.0 };
        libm::log(spread(self.first()) * transitions)
    }

    /// This distribution with the states' names exchanged, if they are symmetric.
    pub(super) fn swapped(self) -> Option<Self> {
        match self {
            Self::Independent { prevalence } => Some(Self::Independent { prevalence: 1.0 - prevalence }),
            Self::Chain { first, after } => {
                Some(Self::Chain { first: 1.0 - first, after: [1.0 - after[1], 1.0 - after[0]] })
            }
            Self::Renewal { .. } => None,
        }
    }
}
