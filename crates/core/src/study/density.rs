//! The curve of marks over a conversation, and how high it gets by chance.
//!
//! Each mark is a Gaussian bump of height 1. A person's curve is the highest of their bumps, so that pressing twice
//! counts once, and the density is the sum of people's curves.

use std::ops::Range;
use std::sync::LazyLock;

use rand::RngExt;
use rand::seq::index::IndexVec;

use super::Options;
use crate::random::{Generator, lot, stream};
use crate::{Annotation, Conversation};

/// A bump is cut off this many standard deviations out, where it is 0.0003 high.
const REACH: f64 = 4.0;
const STEPS_PER_SD: f64 = 256.0;
const LEVEL: f64 = 0.95;

static BUMP: LazyLock<Vec<f64>> = LazyLock::new(|| {
    let height = |step: u32| libm::exp(-0.5 * (f64::from(step) / STEPS_PER_SD) * (f64::from(step) / STEPS_PER_SD));
    (0..=(REACH * STEPS_PER_SD) as u32 + 1).map(height).collect()
});

/// The bumps of one conversation. Places are in sites, and a time can lie between two.
#[derive(Clone, Copy)]
pub(super) struct Bumps {
    sd: f64,
    sites: u32,
    bin_seconds: Option<f64>,
}

impl Bumps {
    /// `kernel` is the standard deviation, in seconds or in utterances. It is at least half a site, or marks would fall
    /// between sites.
    pub(super) fn of(conversation: &Conversation, kernel: f64) -> Self {
        let bin_seconds = conversation.timeline.map(|timeline| timeline.bin_seconds);
        let sd = (kernel / bin_seconds.unwrap_or(1.0)).max(0.5);
        Self { sd, sites: conversation.sites(), bin_seconds }
    }

    fn places(self, annotation: &Annotation) -> Vec<f64> {
        match self.bin_seconds.filter(|_| !annotation.times.is_empty()) {
            Some(width) => annotation.times.iter().map(|mark| mark.seconds / width - 1.0).collect(),
            None => annotation.marks.iter().map(|&site| f64::from(site)).collect(),
        }
    }

    /// Visits each site that one of some ascending places reaches, once, with the height of the nearest one's bump.
    fn trace(self, places: &[f64], mut visit: impl FnMut(u32, f64)) {
        let bump = &BUMP[..];
        let steps_per_site = STEPS_PER_SD / self.sd;
        let mut next = 0;
        for (position, &place) in places.iter().enumerate() {
            let halfway = places.get(position + 1).map_or(f64::MAX, |&later| place.midpoint(later));
            let start = rounded_up(place - REACH * self.sd).max(next);
            let end = (((place + REACH * self.sd).min(halfway) + 1.0) as u32).min(self.sites);
            for site in start..end {
                visit(site, bump[((f64::from(site) - place).abs() * steps_per_site + 0.5) as i32 as usize]);
            }
            next = next.max(end);
        }
    }

    /// One person's curve where it is above 0, on the sites that they judged.
    pub(super) fn curve(self, annotation: &Annotation) -> Vec<(u32, f64)> {
        let mut curve = Vec::new();
        self.trace(&self.places(annotation), |site, height| curve.push((site, height)));
        if !annotation.is_complete(self.sites) {
            curve.retain(|&(site, _)| annotation.label(site).is_some());
        }
        curve
    }

    /// About how many steps it takes to trace someone's curve.
    fn steps(self, annotation: &Annotation) -> f64 {
        let marks = annotation.marks.len() as f64;
        10.0 * marks + (marks * 2.0 * REACH * self.sd).min(self.sites.into())
    }
}

/// `ceil`, which is a slow call where the processor may lack the instruction.
fn rounded_up(place: f64) -> u32 {
    let below = place as u32;
    below.saturating_add(u32::from(f64::from(below) < place))
}

/// The standard deviation of a conversation's bumps, in sites.
pub fn kernel_sd(conversation: &Conversation, kernel: f64) -> f64 {
    Bumps::of(conversation, kernel).sd
}

/// The density of a conversation's annotators at each site, in people.
pub fn curve(conversation: &Conversation, kernel: f64) -> Vec<f64> {
    let bumps = Bumps::of(conversation, kernel);
    let mut density = vec![0.0; conversation.sites() as usize];
    for annotation in &conversation.annotations {
        bumps.curve(annotation).into_iter().for_each(|(site, height)| density[site as usize] += height);
    }
    density
}

/// The sites at which a curve is above a level and higher than on either side. A plateau counts at its start.
pub fn peaks_above(curve: &[f64], level: f64) -> Vec<u32> {
    let mut peaks = Vec::new();
    let mut site = 0;
    for plateau in curve.chunk_by(|a, b| a == b) {
        let sides = [curve[..site].last(), curve.get(site + plateau.len())];
        if plateau[0] > level + super::ROUNDING && sides.into_iter().flatten().all(|&side| side < plateau[0]) {
            peaks.push(site as u32);
        }
        site += plateau.len();
    }
    peaks
}

/// How many draws the chance lines of these conversations can afford.
pub fn draws<'a>(conversations: impl IntoIterator<Item = &'a Conversation>, options: &Options) -> u32 {
    let steps = |conversation: &Conversation| {
        let bumps = Bumps::of(conversation, options.kernel);
        f64::from(bumps.sites) + conversation.annotations.iter().map(|one| bumps.steps(one)).sum::<f64>()
    };
    options.draws_within(3e8, conversations.into_iter().map(steps).sum(), 999)
}

/// The 95th percentile of the highest peak, when everyone's marks are placed uniformly on the sites that they judged.
/// `None` with fewer than two people who marked.
pub fn chance_line(conversation: &Conversation, kernel: f64, seed: u64, draws: u32) -> Option<f64> {
    let bumps = Bumps::of(conversation, kernel);
    let mut markers: Vec<&Annotation> = conversation.annotations.iter().filter(|one| !one.marks.is_empty()).collect();
    markers.get(1)?;
    markers.sort_by_cached_key(|&one| lot(seed, [one]));
    let mut generator = stream(lot(seed, &conversation.annotations), "density");
    let mut density = vec![0.0; bumps.sites as usize];
    let mut highest = Vec::new();
    for _ in 0..draws {
        density.fill(0.0);
        for &annotation in &markers {
            let places = scattered(annotation, &mut generator);
            if annotation.is_complete(bumps.sites) {
                bumps.trace(&places, |site, height| density[site as usize] += height);
            } else {
                let is_judged = |site| f64::from(annotation.label(site).is_some());
                bumps.trace(&places, |site, height| density[site as usize] += height * is_judged(site));
            }
        }
        highest.push(density.iter().copied().fold(0.0, f64::max));
    }
    highest.sort_by(f64::total_cmp);
    highest.get((LEVEL * f64::from(draws + 1)).ceil() as usize - 1).copied()
}

/// As many ascending places as someone marked, each on another of the sites that they judged. Times fall anywhere in it.
fn scattered(annotation: &Annotation, generator: &mut Generator) -> Vec<f64> {
    let judged = annotation.judged_sites() as usize;
    let ranks = ascending(rand::seq::index::sample(generator, judged, annotation.marks.len()), judged);
    let mut ranges: &[Range<u32>] = &annotation.judged;
    let mut passed = 0;
    let place = |rank: u32| {
        while rank - passed >= ranges[0].len() as u32 {
            passed += ranges[0].len() as u32;
            ranges = &ranges[1..];
        }
        let jitter = if annotation.times.is_empty() { 0.0 } else { generator.random::<f64>() - 0.5 };
        f64::from(ranges[0].start + rank - passed) + jitter
    };
    ranks.into_iter().map(place).collect()
}

/// Distinct numbers below `end`, in order. Unless they are very few, ticking them off is quicker than sorting.
fn ascending(numbers: IndexVec, end: usize) -> Vec<u32> {
    let mut sorted = Vec::with_capacity(numbers.len());
    let words = end.div_ceil(64);
    if words > numbers.len() {
        sorted.extend(numbers.into_iter().map(|number| number as u32));
        sorted.sort_unstable();
        return sorted;
    }
    let mut ticks = vec![0_u64; words];
    numbers.into_iter().for_each(|number| ticks[number / 64] |= 1 << (number % 64));
    for (word, mut bits) in (0..).zip(ticks) {
        while bits != 0 {
            sorted.push(64 * word + bits.trailing_zeros());
            bits &= bits - 1;
        }
    }
    sorted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticking_off_sorts() {
        for count in [0, 1, 3, 4, 50, 200] {
            let numbers = rand::seq::index::sample(&mut stream(1, "ranks"), 200, count);
            let mut sorted = Vec::from_iter(numbers.iter().map(|number| number as u32));
            sorted.sort();
            assert_eq!(ascending(numbers, 200), sorted);
        }
    }
}
