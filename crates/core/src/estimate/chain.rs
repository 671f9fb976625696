//! The hidden side of the double-chain HMM (2015, section 5): two states and a learnt transition matrix.
//!
//! E step: forward-backward, to which the paper's junction tree reduces on a chain. M step: each transition
//! probability is its expected count's share, and π comes from the first site.

use super::hidden::{Expected, Hidden, LOG_RATIO_LIMIT, Ratios, SCALE};
use super::{Dynamics, Options};

#[derive(Default)]
pub(super) struct Chain {
    /// Proportional to P(state, labels up to here) at each site.
    forward: Vec<[f64; 2]>,
}

impl Hidden for Chain {
    fn learn(&self, expected: &Expected, options: &Options) -> Dynamics {
        let after = expected.transitions.map(|to| options.rate(to[1], to[0] + to[1]));
        Dynamics::Chain { first: options.rate(expected.first, 1.0), after }
    }

    fn infer(&mut self, dynamics: Dynamics, ratios: Ratios, posterior: &mut [f64], counts: &mut [[f64; 2]; 2]) -> f64 {
        let first = dynamics.first();
        let after = if let Dynamics::Chain { after, .. } = dynamics { after } else { [first; 2] };
        // Written out state by state, since `array::map` is not reliably inlined in these loops.
        let [[stay, rise], [fall, repeat]] = [[1.0 - after[0], after[0]], [1.0 - after[1], after[1]]];

        let (mut predicted, mut scales) = ([1.0 - first, first], 0);
        self.forward.resize(posterior.len(), [0.0; 2]);
        for (site, forward) in self.forward.iter_mut().enumerate() {
            let [plain, boundary] = rescaled([predicted[0], predicted[1] * ratios.at(site)], &mut scales);
            predicted = [plain * stay + boundary * fall, plain * rise + boundary * repeat];
            *forward = [plain, boundary];
        }

        // `ahead` is proportional to P(later labels | state at the next site), times that site's own evidence.
        let (mut ahead, mut steps) = ([1.0; 2], [0.0; 4]);
        for (site, (here, posterior)) in self.forward.iter().zip(posterior).enumerate().rev() {
            let backward = [stay * ahead[0] + rise * ahead[1], fall * ahead[0] + repeat * ahead[1]];
            let share = 1.0 / (here[0] * backward[0] + here[1] * backward[1]);
            let [plain, boundary] = [here[0] * share, here[1] * share];
            *posterior = (boundary * backward[1]).min(1.0);
            if site + 1 < self.forward.len() {
                steps[0] += plain * ahead[0];
                steps[1] += plain * ahead[1];
                steps[2] += boundary * ahead[0];
                steps[3] += boundary * ahead[1];
            }
            ahead = rescaled([backward[0], backward[1] * ratios.at(site)], &mut 0);
        }
        *counts = [[steps[0] * stay, steps[1] * rise], [steps[2] * fall, steps[3] * repeat]];
        libm::log(predicted[0] + predicted[1]) + f64::from(scales) * LOG_RATIO_LIMIT
    }
}

#[inline(always)]
fn rescaled(mass: [f64; 2], scales: &mut i32) -> [f64; 2] {
    let total = mass[0] + mass[1];
    if (1.0 / SCALE..=SCALE).contains(&total) {
        return mass;
    }
    let (factor, change) = if total > SCALE { (1.0 / SCALE, 1) } else { (SCALE, -1) };
    *scales += change;
    [mass[0] * factor, mass[1] * factor]
}
