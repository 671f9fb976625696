//! The hidden side of the interval-dependent HMM (2015, section 6): the chance of a boundary depends on the number of
//! sites since the last one, through a fixed hazard.
//!
//! Sites are t = 0, …, T − 1, and r(t) = P(the site's labels | boundary) / P(its labels | none). The hazard h(k) has
//! the constant value b past the tracked length K.
//!
//! ```text
//! S(k) = (1 − h(1)) ⋯ (1 − h(k))                         P(length > k)
//! f(k) = S(k − 1) h(k)                                   P(length = k)
//! ```
//!
//! A segment starts with the conversation, but the first site is a boundary with a learnt chance π in place of h(1).
//! That comes to a constant C on every sequence, and one more factor in the first ratio:
//!
//! ```text
//! C    = (1 − π) / S(1)
//! r(0) ← r(0) π / (C f(1))
//! ```
//!
//! The E step keeps only the boundary state. α(t) weighs all ways of reaching a boundary at t, and β(t) all ways of
//! going on from one, of which the last segment is cut short. Neither includes r(t).
//!
//! ```text
//! α(t) = f(t + 1)     + Σ_{s < t} α(s) r(s) f(t − s)     forward
//! β(t) = S(T − 1 − t) + Σ_{s > t} β(s) r(s) f(s − t)     backward
//! Z    = C β(−1)                                         the sum over all sequences
//! γ(t) = α(t) r(t) β(t) / β(−1)                          P(a boundary at t | all labels)
//! ```
//!
//! Read from the right, β obeys the same recursion as α, so [`Lengths::pass`] computes both, in time O(T K).
//!
//! The M step learns only π = (γ(0) + c) / (1 + 2c), with the pseudo-count c.

use std::array::from_fn;

use super::hidden::{Expected, Hidden, LOG_RATIO_LIMIT, Ratios, SCALE, SCALE_BITS};
use super::{Dynamics, Options};
use crate::hazard::Hazard;

/// Sites whose sums over earlier sites are formed together, which lets the compiler keep them in vector registers.
const BLOCK: usize = 16;

/// Each earlier weight that is skipped would add under this share of what a later one adds.
const TOLERANCE: f64 = 1e-12;

pub(super) struct Renewal {
    lengths: Lengths,
    /// r, in the order of the pass under way.
    ratios: Vec<f64>,
    /// w of the pass under way: see [`Lengths::pass`].
    weights: Vec<f64>,
    /// α(0), …, α(T − 1).
    forward: Vec<Scaled>,
    /// β(T − 1), …, β(0), β(−1).
    backward: Vec<Scaled>,
}

/// `value` × `SCALE`^`scales`.
#[derive(Clone, Copy, Default)]
struct Scaled {
    value: f64,
    scales: i32,
}

/// The distribution of a segment's length, laid out for the recursion.
struct Lengths {
    /// f(k) for k = 0, …, K, where f(0) = 0; then a block of zeros.
    exactly: Vec<f64>,
    /// S(k) for k = 0, …, K.
    over: Vec<f64>,
    /// b.
    beyond: f64,
    /// `ahead[d][i]` = `exactly[d + 1 + i]`: what a boundary d + 1 steps before a block adds to its step i. Whole rows
    /// let the sums vectorise.
    ahead: Vec<[f64; BLOCK]>,
    /// `within_block[j][i]` = `exactly[i − j]`, and 0 unless i > j: what a boundary at step j of a block adds to step i.
    within_block: [[f64; BLOCK]; BLOCK],
    /// `TOLERANCE` × the least of f(1), …, f(K). Earlier weights below this share of a later one are skipped.
    negligible: f64,
}

/// g(i), which the edge of the conversation adds to step i of a pass: f(i + 1) forwards, and S(i) backwards.
struct Edge<'a> {
    /// g(0), …, g(K − 1).
    near: &'a [f64],
    /// g(K) / b. From there on g(i) = b (1 − b)^(i − K) `far`, so it joins the long segments.
    far: f64,
}

impl Renewal {
    pub(super) fn new(hazard: &Hazard) -> Self {
        Self { lengths: Lengths::new(hazard), ratios: vec![], weights: vec![], forward: vec![], backward: vec![] }
    }
}

impl Hidden for Renewal {
    fn learn(&self, expected: &Expected, options: &Options) -> Dynamics {
        Dynamics::Renewal { first: options.rate(expected.first, 1.0) }
    }

    /// Sets `posterior` to γ, and returns log Z.
    fn infer(&mut self, dynamics: Dynamics, ratios: Ratios, posterior: &mut [f64], _: &mut [[f64; 2]; 2]) -> f64 {
        let lengths = &self.lengths;
        let sites = posterior.len(); // T
        let first = dynamics.first(); // π
        let tracked = lengths.over.len() - 1; // K

        let constant = (1.0 - first) / lengths.over[1]; // C
        self.ratios.clear();
        self.ratios.extend((0..sites).map(|site| ratios.at(site)));
        self.ratios[0] *= first / (constant * lengths.exactly[1]);
        let start = Edge { near: &lengths.exactly[1..=tracked], far: lengths.over[tracked] };
        lengths.pass(&self.ratios, start, &mut self.weights, &mut self.forward);

        // One more step, past the first site, gives β(−1).
        self.ratios.reverse();
        self.ratios.push(1.0);
        let end = Edge { near: &lengths.over[..tracked], far: lengths.over[tracked] / lengths.beyond };
        lengths.pass(&self.ratios, end, &mut self.weights, &mut self.backward);
        let whole = self.backward[sites];

        // `per_whole` is `SCALE`^`known_scales` / β(−1). The scales of α(t) β(t) seldom change from site to site.
        let mut per_whole = 1.0 / whole.value;
        let mut known_scales = whole.scales;
        let from_the_right = self.backward[..sites].iter().zip(&self.ratios[..sites]).rev();
        for ((posterior, forward), (backward, ratio)) in posterior.iter_mut().zip(&self.forward).zip(from_the_right) {
            let scales = forward.scales + backward.scales;
            if scales != known_scales {
                per_whole = libm::scalbn(1.0 / whole.value, SCALE_BITS * (scales - whole.scales));
                known_scales = scales;
            }
            *posterior = (forward.value * ratio * backward.value * per_whole).min(1.0);
        }
        // `LOG_RATIO_LIMIT` is log `SCALE`.
        libm::log(constant * whole.value) + f64::from(whole.scales) * LOG_RATIO_LIMIT
    }
}

impl Lengths {
    fn new(hazard: &Hazard) -> Self {
        let mut exactly = vec![0.0];
        let mut over = vec![1.0];
        for length in 1..=hazard.tracked() {
            let reached = over[length as usize - 1];
            exactly.push(reached * hazard.at(length));
            over.push(reached * (1.0 - hazard.at(length)));
        }
        let negligible = TOLERANCE * exactly[1..].iter().fold(1.0, |least, &chance| chance.min(least));
        exactly.extend([0.0; BLOCK]);
        let ahead = exactly[1..].windows(BLOCK).map(|lengths| from_fn(|offset| lengths[offset])).collect();
        let within_block = from_fn(|from| from_fn(|to| exactly[to.saturating_sub(from)]));
        Self { exactly, over, beyond: hazard.at(hazard.tracked() + 1), ahead, within_block, negligible }
    }

    /// Sets `arrivals` to x, where r(i) is the ratio at step i and g is the `edge`:
    ///
    /// ```text
    /// x(i) = g(i) + Σ_{j < i} w(j) f(i − j)
    /// w(i) = x(i) r(i)
    /// ```
    ///
    /// Past K, f falls by the factor 1 − b at each step, so all longer segments merge into one number L:
    ///
    /// ```text
    /// x(i)     = [i < K] g(i) + b L(i) + Σ_{i − K ≤ j < i} w(j) f(i − j)
    /// L(i)     = 0 for i < K,   L(K) = g(K) / b
    /// L(i + 1) = (1 − b) L(i) + w(i − K) S(K)
    /// ```
    fn pass(&self, ratios: &[f64], edge: Edge, weights: &mut Vec<f64>, arrivals: &mut Vec<Scaled>) {
        let tracked = edge.near.len();
        weights.resize(ratios.len(), 0.0);
        arrivals.resize(ratios.len(), Scaled::default());
        // Every number that is still needed is held divided by `SCALE`^`scales`.
        let mut scales = 0;
        let mut edge_weight = 1.0; // 1, so divided
        let mut long_segments = 0.0; // L(i)
        let mut oldest = 0; // the first j in the sum
        let mut heaviest = 0; // a recent j with a large w(j), beside which earlier ones may be negligible
        for start in (0..ratios.len()).step_by(BLOCK) {
            oldest = oldest.max(start.saturating_sub(tracked));
            heaviest = heaviest.max(oldest);
            while oldest < heaviest && weights[oldest] < self.negligible * weights[heaviest] {
                oldest += 1;
            }
            // Σ w(j) f(i − j) for each step i of the block, over the j so far.
            let mut sums = sums_ahead(&weights[oldest..start], &self.ahead);
            for (offset, step) in (start..ratios.len().min(start + BLOCK)).enumerate() {
                let from_edge = edge.near.get(step).map_or(0.0, |near| near * edge_weight);
                let arrival = from_edge + long_segments * self.beyond + sums[offset];
                let weight = arrival * ratios[step];
                arrivals[step] = Scaled { value: arrival, scales };
                weights[step] = weight;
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
                    let is_large = weight > SCALE;
                    let factor = if is_large { 1.0 / SCALE } else { SCALE };
                    weights[step.saturating_sub(tracked)..=step].iter_mut().for_each(|weight| *weight *= factor);
                    sums = sums.map(|sum| sum * factor);
                    edge_weight *= factor;
                    long_segments *= factor;
                    scales += if is_large { 1 } else { -1 };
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
