//! The set of boundaries that is expected to match a new annotator best.
//!
//! matches(set) = Σ gain − Σ overlap of successive boundaries, and worth(set) = matches − cut × boundaries.
//! Only boundaries at most 2 × near apart overlap, so dynamic programming finds the set of most worth exactly.

use super::forecast::Forecast;
use crate::exact;

/// The best of some sets of boundaries.
#[derive(Clone, Copy)]
struct Best {
    worth: f64,
    /// The step of the sweep at which it has its latest boundary.
    latest: Option<usize>,
}

const EMPTY: Best = Best { worth: 0.0, latest: None };

/// One pass over the sites, from either end.
struct Sweep {
    /// For each step, the worth of the best set whose latest boundary is there; −∞ if there can be none.
    ending: Vec<f64>,
    /// The step of the boundary before it in that set.
    previous: Vec<Option<usize>>,
    /// The best set within the first 0, 1, 2, ... steps.
    within: Vec<Best>,
}

impl Sweep {
    fn new(forecast: &Forecast, cut: f64, site_at: impl Fn(usize) -> usize) -> Self {
        let sites = forecast.sites();
        let mut sweep = Self {
            ending: Vec::with_capacity(sites),
            previous: Vec::with_capacity(sites),
            within: Vec::with_capacity(sites + 1),
        };
        sweep.within.push(EMPTY);
        for step in 0..sites {
            let site = site_at(step);
            let first_overlapping = step.saturating_sub(2 * forecast.near);
            let mut before = sweep.within[first_overlapping];
            let mut worth = f64::NEG_INFINITY;
            if forecast.is_candidate[site] {
                for other in first_overlapping..step {
                    let earlier = site.min(site_at(other));
                    let later = site.max(site_at(other));
                    if sweep.ending[other] > before.worth && forecast.may_pair(earlier, later) {
                        let worth = sweep.ending[other] - forecast.overlap(earlier, later);
                        before = before.or(Best { worth, latest: Some(other) });
                    }
                }
                worth = before.worth + own_worth(forecast, site, cut);
            }
            sweep.ending.push(worth);
            sweep.previous.push(before.latest);
            sweep.within.push(sweep.within[step].or(Best { worth, latest: Some(step) }));
        }
        sweep
    }
}

fn own_worth(forecast: &Forecast, site: usize, cut: f64) -> f64 {
    forecast.gain[site] + forecast.bonus(site) - cut
}

impl Best {
    fn or(self, other: Self) -> Self {
        if other.worth > self.worth { other } else { self }
    }
}

/// The set of most worth.
pub(super) struct Choice {
    /// Ascending.
    pub sites: Vec<usize>,
    pub matches: f64,
}

pub(super) fn choose(forecast: &Forecast, cut: f64) -> Choice {
    let sweep = Sweep::new(forecast, cut, |step| step);
    let best = sweep.within[forecast.sites()];
    let mut sites: Vec<usize> = std::iter::successors(best.latest, |&site| sweep.previous[site]).collect();
    sites.reverse();
    let bonuses: f64 = sites.iter().map(|&site| forecast.bonus(site)).sum();
    Choice { matches: best.worth - bonuses + cut * sites.len() as f64, sites }
}

/// The boundaries, ascending, and the gain that each had to exceed.
pub(super) struct Selection {
    pub sites: Vec<usize>,
    pub cut: f64,
}

impl Selection {
    pub(super) fn at(forecast: &Forecast, cut: f64) -> Self {
        Self { sites: choose(forecast, cut).sites, cut }
    }

    /// These boundaries and some more, whatever their gains.
    pub(super) fn with(mut self, more: Vec<usize>) -> Self {
        self.sites.extend(more);
        self.sites.sort();
        self.sites.dedup();
        self
    }
}

/// For each site, the most worth with a boundary near it minus the most worth with none; −∞ if there can be none.
pub(super) fn margins(forecast: &Forecast, cut: f64) -> Vec<f64> {
    let sites = forecast.sites();
    let forward = Sweep::new(forecast, cut, |step| step);
    let backward = Sweep::new(forecast, cut, |step| sites - 1 - step);
    // Both sweeps count the boundary at which they meet.
    let through =
        |site: usize| forward.ending[site] + backward.ending[sites - 1 - site] - own_worth(forecast, site, cut);
    let margin = |site: usize| {
        let around = forecast.around(site);
        let without = forward.within[around.start].worth + backward.within[sites - around.end].worth;
        around.map(through).fold(f64::NEG_INFINITY, f64::max) - without
    };
    (0..sites).map(margin).collect()
}

/// The cut at which the sets of most worth have the highest expected F1 = 2 matches / (marks + boundaries), pooled.
///
/// A boundary raises F1 just if it adds more than half of F1 in matches, so the cut is raised to that until it rests.
pub(super) fn best_cut(forecasts: &[&Forecast]) -> f64 {
    let marks: f64 = forecasts.iter().map(|forecast| forecast.expected_marks()).sum();
    let mut cut = exact::between_steps(0.0);
    loop {
        let choices: Vec<Choice> = forecasts.iter().map(|forecast| choose(forecast, cut)).collect();
        let matches: f64 = choices.iter().map(|choice| choice.matches).sum();
        let boundaries: usize = choices.iter().map(|choice| choice.sites.len()).sum();
        let half_f1 = exact::between_steps(matches / (marks + boundaries as f64));
        if boundaries == 0 || half_f1 <= cut {
            return cut;
        }
        cut = half_f1;
    }
}

/// The lowest cut, from `lowest` up, that gives no more boundaries than the average annotator made marks.
pub(super) fn sparing_cut(forecasts: &[&Forecast], lowest: f64) -> f64 {
    let shares = forecasts.iter().flat_map(|forecast| &forecast.votes).map(|site| exact::rounded(site.share()));
    let allowed = libm::ceil(shares.sum()) as usize;
    let boundaries = |cut: f64| forecasts.iter().map(|forecast| choose(forecast, cut).sites.len()).sum::<usize>();
    let mut low = lowest;
    let mut high = forecasts.iter().flat_map(|forecast| &forecast.gain).copied().fold(lowest, f64::max) + 1.0;
    for _ in 0..16 {
        let middle = exact::between_steps(low.midpoint(high));
        if boundaries(middle) > allowed { low = middle } else { high = middle }
    }
    high
}
