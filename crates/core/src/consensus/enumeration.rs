//! The closed forms and the dynamic programme, against every pattern of marks and every set of boundaries.

use rand::RngExt;

use super::decode::{best_cut, choose, margins};
use super::forecast::{Forecast, Weighed};
use crate::Votes;
use crate::random::stream;

const SITES: usize = 9;

fn forecasts() -> impl Iterator<Item = Forecast> {
    let mut generator = stream(1, "consensus enumeration");
    (0..60).map(move |case| {
        let graded: Vec<f64> = (0..SITES).map(|_| generator.random::<f64>().powi(3)).collect();
        let tally = |chance: &f64| {
            let judged = generator.random_range(0..6);
            Votes { marks: (0..judged).filter(|_| generator.random_bool(*chance)).count() as u32, judged }
        };
        let votes: Vec<Votes> = graded.iter().map(tally).collect();
        let weighed =
            votes.iter().map(|site| Weighed { marks: site.marks.into(), judged: site.judged.into() }).collect();
        Forecast::new(votes, weighed, &graded, case % 4)
    })
}

fn subsets() -> impl Iterator<Item = Vec<usize>> {
    (0..1 << SITES).map(|bits| (0..SITES).filter(|site| bits >> site & 1 == 1).collect())
}

/// The chance of just these marks, from each two neighbours' joint chance of a mark: max(0, p + q − 1).
fn chance(forecast: &Forecast, marks: &[usize]) -> f64 {
    let step = |site: usize| {
        let here = forecast.mark[site];
        let before = if site == 0 { 0.0 } else { forecast.mark[site - 1] };
        let both = (here + before - 1.0).max(0.0);
        let follows_mark = site > 0 && marks.contains(&(site - 1));
        let yes = if follows_mark { both / before } else { (here - both) / (1.0 - before) };
        if marks.contains(&site) { yes } else { 1.0 - yes }
    };
    (0..SITES).map(step).product()
}

/// One-to-one matches: each boundary in turn takes the earliest free mark near it.
fn matches(boundaries: &[usize], marks: &[usize], near: usize) -> f64 {
    let mut free = marks.iter().peekable();
    let is_matched = |&&site: &&usize| {
        while free.next_if(|&&mark| mark + near < site).is_some() {}
        free.next_if(|&&mark| mark <= site + near).is_some()
    };
    boundaries.iter().filter(is_matched).count() as f64
}

/// `None` for a set that is not allowed.
fn worth(forecast: &Forecast, set: &[usize], cut: f64) -> Option<f64> {
    let is_allowed = set.iter().all(|&site| forecast.is_candidate[site])
        && set.windows(2).all(|pair| forecast.may_pair(pair[0], pair[1]));
    let gains: f64 = set.iter().map(|&site| forecast.gain[site] - cut).sum();
    let overlaps: f64 = set.windows(2).map(|pair| forecast.overlap(pair[0], pair[1])).sum();
    is_allowed.then_some(gains - overlaps)
}

#[test]
fn two_boundaries_expect_their_own_matches_less_the_overlap() {
    for forecast in forecasts() {
        let patterns: Vec<_> = subsets().map(|marks| (chance(&forecast, &marks), marks)).collect();
        for pair in subsets().filter(|set| set.len() == 2) {
            let exact: f64 = patterns.iter().map(|(chance, marks)| chance * matches(&pair, marks, forecast.near)).sum();
            let closed = forecast.mark_near(pair[0]) + forecast.mark_near(pair[1]) - forecast.overlap(pair[0], pair[1]);
            assert!((exact - closed).abs() < 1e-4, "{pair:?} near {}: {exact} and {closed}", forecast.near);
        }
    }
}

#[test]
fn the_choice_and_the_margins_are_those_of_the_best_sets() {
    for (forecast, cut) in forecasts().zip([0.1, 0.3, 0.6].into_iter().cycle()) {
        let best_of = |is_wanted: &dyn Fn(&[usize]) -> bool| {
            let worths = subsets().filter(|set| is_wanted(set)).filter_map(|set| worth(&forecast, &set, cut));
            worths.fold(f64::NEG_INFINITY, f64::max)
        };
        let chosen = worth(&forecast, &choose(&forecast, cut).sites, cut).unwrap();
        assert!((chosen - best_of(&|_| true)).abs() < 1e-9);

        for (site, margin) in margins(&forecast, cut).into_iter().enumerate() {
            let covers = |set: &[usize]| set.iter().any(|other| other.abs_diff(site) <= forecast.near);
            let exact = best_of(&covers) - best_of(&|set| !covers(set));
            assert!(margin == exact || (margin - exact).abs() < 1e-9, "{margin} and {exact}");
        }
    }
}

#[test]
fn the_cut_gives_the_highest_expected_f1() {
    for forecast in forecasts() {
        let f1 =
            |set: &[usize]| Some(2.0 * worth(&forecast, set, 0.0)? / (forecast.expected_marks() + set.len() as f64));
        let highest = subsets().filter_map(|set| f1(&set)).fold(0.0, f64::max);
        let chosen = choose(&forecast, best_cut(&[&forecast])).sites;
        assert!(f1(&chosen).unwrap() > highest - 1e-6);
    }
}
