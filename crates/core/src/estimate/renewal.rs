//! The hidden side of the interval-dependent HMM (2015, section 6): the chance of a boundary depends on the number of
//! sites since the last one, through a fixed hazard.
//!
//! E step: only the boundary state is kept. The weight of a boundary at a site is the sum, over earlier sites, of
//! their weight times the probability of a segment of that length. Read from the right, the same recursion is the
//! backward pass. M step: only π is learnt.

use std::array::from_fn;

use super::hidden::{Expected, Hidden, LOG_RATIO_LIMIT, Ratios, SCALE, SCALE_BITS};
use super::{Dynamics, Options};
use crate::hazard::Hazard;

/// Sites whose sums over earlier sites are formed together, which lets the compiler keep them in vector registers.
const BLOCK: usize = 16;

pub(super) struct Renewal {
    lengths: Lengths,
    ratios: Vec<f64>,
    weights: Vec<f64>,
    forward: Vec<Scaled>,
    backward: Vec<Scaled>,
}

/// `value` × `SCALE`^`scales`.
#[derive(Clone, Copy, Default)]
struct Scaled {
    value: f64,
    scales: i32,
}

struct Lengths {
    /// P(length = k) for k up to the tracked length, then a block of zeros.
    exactly: Vec<f64>,
    /// P(length > k) for k up to the tracked length.
    over: Vec<f64>,
    /// The hazard past the tracked length.
    beyond: f64,
    /// What a boundary 1, 2, 3, … steps before a block adds to each of its steps. Whole rows let the sums vectorise.
    ahead: Vec<[f64; BLOCK]>,
    /// What a boundary at each step of a block adds to each of its steps.
    within_block: [[f64; BLOCK]; BLOCK],
    /// Earlier weights below this share of a later one are skipped: together they add under 1e-12 of what it does.
    negligible: f64,
}

/// What the edge of the conversation adds to a pass.
struct Edge<'a> {
    /// To each step within the tracked length.
    near: &'a [f64],
    /// To the merged state of long segments, after those steps.
    far: f64,
}

impl Renewal {
    pub fn new(hazard: &Hazard) -> Self {
        let (mut exactly, mut over) = (vec![0.0], vec![1.0]);
        for length in 1..=hazard.tracked() {
            let reached = over[length as usize - 1];
            exactly.push(reached * hazard.at(length));
            over.push(reached * (1.0 - hazard.at(length)));
        }
        let negligible = 1e-12 * exactly[1..].iter().fold(1.0, |least, &chance| chance.min(least));
        exactly.extend([0.0; BLOCK]);
        let ahead = exactly[1..].windows(BLOCK).map(|lengths| from_fn(|offset| lengths[offset])).collect();
        let within_block = from_fn(|from| from_fn(|to| exactly[to.saturating_sub(from)]));
        let lengths =
            Lengths { exactly, over, beyond: hazard.at(hazard.tracked() + 1), ahead, within_block, negligible };
        Self { lengths, ratios: vec![], weights: vec![], forward: vec![], backward: vec![] }
    }
}

impl Hidden for Renewal {
    fn learn(&self, expected: &Expected, options: &Options) -> Dynamics {
        Dynamics::Renewal { first: options.rate(expected.first, 1.0) }
    }

    fn infer(&mut self, dynamics: Dynamics, ratios: Ratios, posterior: &mut [f64], _: &mut [[f64; 2]; 2]) -> f64 {
        let (lengths, sites, first) = (&self.lengths, posterior.len(), dynamics.first());
        let tracked = lengths.over.len() - 1;

        // A segment starts with the conversation, but the first site follows π, not the hazard. That is one more
        // factor in its ratio, and a constant.
        let constant = (1.0 - first) / lengths.over[1];
        self.ratios.clear();
        self.ratios.extend((0..sites).map(|site| ratios.at(site)));
        self.ratios[0] *= first / (constant * lengths.exactly[1]);
        let start = Edge { near: &lengths.exactly[1..=tracked], far: lengths.over[tracked] };
        lengths.pass(&self.ratios, start, &mut self.weights, &mut self.forward);

        // The last segment is cut short. One step past the first site, the backward pass holds the whole sum.
        self.ratios.reverse();
        self.ratios.push(1.0);
        let end = Edge { near: &lengths.over[..tracked], far: lengths.over[tracked] / lengths.beyond };
        lengths.pass(&self.ratios, end, &mut self.weights, &mut self.backward);
        let whole = self.backward[sites];

        let mut unit = Scaled { value: 1.0 / whole.value, scales: whole.scales };
        let from_the_right = self.backward[..sites].iter().zip(&self.ratios[..sites]).rev();
        for ((posterior, forward), (backward, ratio)) in posterior.iter_mut().zip(&self.forward).zip(from_the_right) {
            let scales = forward.scales + backward.scales;
            if scales != unit.scales {
                unit = Scaled { value: libm::scalbn(1.0 / whole.value, SCALE_BITS * (scales - whole.scales)), scales };
            }
            *posterior = (forward.value * ratio * backward.value * unit.value).min(1.0);
        }
        libm::log(constant * whole.value) + f64::from(whole.scales) * LOG_RATIO_LIMIT
    }
}

impl Lengths {
    /// Sets `arrivals` to the weight of all ways of reaching a boundary at each step, before that step's own ratio.
    fn pass(&self, ratios: &[f64], edge: Edge, weights: &mut Vec<f64>, arrivals: &mut Vec<Scaled>) {
        let tracked = edge.near.len();
        weights.resize(ratios.len(), 0.0);
        arrivals.resize(ratios.len(), Scaled::default());
        let (mut edge_weight, mut long_segments, mut scales) = (1.0, 0.0, 0);
        let (mut oldest, mut heaviest) = (0, 0);
        for start in (0..ratios.len()).step_by(BLOCK) {
            oldest = oldest.max(start.saturating_sub(tracked));
            heaviest = heaviest.max(oldest);
            while oldest < heaviest && weights[oldest] < self.negligible * weights[heaviest] {
                oldest += 1;
            }
            let mut sums = sums_ahead(&weights[oldest..start], &self.ahead);
            for (offset, step) in (start..ratios.len().min(start + BLOCK)).enumerate() {
                let from_edge = edge.near.get(step).map_or(0.0, |near| near * edge_weight);
                let arrival = from_edge + long_segments * self.beyond + sums[offset];
                let weight = arrival * ratios[step];
                (arrivals[step], weights[step]) = (Scaled { value: arrival, scales }, weight);
                add_scaled(&mut sums, weight, &self.within_block[offset]);
                if weight >= weights[heaviest] {
                    heaviest = step;
                }

                long_segments *= 1.0 - self.beyond;
                if step >= tracked {
                    long_segments += weights[step - tracked] * self.over[tracked];
                } else if step + 1 == tracked {
                    long_segments += edge.far * edge_weight;
                }

                if weight > SCALE || (weight < 1.0 / SCALE && arrival < 1.0 / SCALE) {
                    let (factor, change) = if weight > SCALE { (1.0 / SCALE, 1) } else { (SCALE, -1) };
                    weights[step.saturating_sub(tracked)..=step].iter_mut().for_each(|weight| *weight *= factor);
                    sums = sums.map(|sum| sum * factor);
                    (edge_weight, long_segments, scales) =
                        (edge_weight * factor, long_segments * factor, scales + change);
                }
            }
        }
    }
}

#[inline(always)]
fn add_scaled(sums: &mut [f64; BLOCK], weight: f64, lengths: &[f64; BLOCK]) {
    for offset in 0..BLOCK {
        sums[offset] += weight * lengths[offset];
    }
}

/// What the `earlier` weights, which end just before a block, add to each of its steps.
#[inline(never)]
fn sums_ahead(earlier: &[f64], lengths: &[[f64; BLOCK]]) -> [f64; BLOCK] {
    let mut sums = [0.0; BLOCK];
    earlier.iter().rev().zip(lengths).for_each(|(&weight, lengths)| add_scaled(&mut sums, weight, lengths));
    sums
}
