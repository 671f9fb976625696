//! "How many annotators?", as a number: the size of crowd whose boundaries a second crowd would mostly find again.

use crowdseg_core::summary::Summary;
use crowdseg_formats::{Kind, Table, row};

use super::stability::{Output, Repetition};
use crate::columns::{METHOD, columns};
use crate::questions::answer::consensus::looks_like_chance;
use crate::words::{count, grouped, percent};
use crate::{Analysis, Method};

/// The shares of boundaries that one may want found again.
pub const GOALS: [f64; 2] = [0.8, 0.9];
/// The odds of being found again grow as annotators^rate. The rate is fitted on the largest few sizes, within the bounds
/// that real and simulated crowds show.
const RATES: [f64; 2] = [0.7, 1.6];
const USUAL_RATE: f64 = 0.9;
const SIZES_FITTED: usize = 4;
/// A projection goes no further than this many times the largest size that was measured.
const FARTHEST: f64 = 25.0;
/// With fewer boundaries in a group, the share that is found again is mostly luck.
const FEWEST_BOUNDARIES: f64 = 5.0;
/// Where boundaries lie so thick that luck comes this close to a goal, reaching it says little.
const NEARLY_LUCK: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Needed {
    /// `None` beyond the farthest projection.
    pub annotators: Option<usize>,
    /// Whether it lies beyond the sizes that were measured.
    pub is_projected: bool,
    /// The share that luck alone would give, at the first size measured that reaches the goal, or else at the largest.
    pub luck: f64,
}

/// The repetitions of a method by rising size of group, if they can tell anything.
fn measured(analysis: &Analysis, curve: &Output, method: Method) -> Result<Vec<(usize, Repetition)>, &'static str> {
    let points = curve.points.iter().filter(|point| point.method == method);
    let measured = Vec::from_iter(points.filter_map(|point| Some((point.annotators, point.repetition?))));
    match measured.last() {
        None => Err("no two annotators marked the same material"),
        Some(_) if looks_like_chance(analysis) => Err("the marks coincide no more than they might by chance"),
        Some((_, last)) if last.boundaries < FEWEST_BOUNDARIES => Err("a group finds too few boundaries"),
        Some((_, last)) if last.found_again <= last.luck => Err("two groups share no more boundaries than by luck"),
        Some(_) => Ok(measured),
    }
}

fn needed(measured: &[(usize, Repetition)], goal: f64) -> Needed {
    let logs = |&(size, found): &(usize, Repetition)| (libm::log(size as f64), log_odds(found.found_again));
    let Some(short) = measured.iter().rposition(|(_, found)| found.found_again < goal) else {
        return Needed { annotators: Some(measured[0].0), is_projected: false, luck: measured[0].1.luck };
    };
    let (from, odds) = logs(&measured[short]);
    let reaching = measured.get(short + 1);
    let rate = match reaching.map(logs) {
        Some((to, odds_there)) => (odds_there - odds) / (to - from),
        None => rising_rate(&Vec::from_iter(measured.iter().rev().take(SIZES_FITTED).map(logs))),
    };
    let growth = libm::exp((log_odds(goal) - odds) / rate);
    let annotators = libm::ceil(measured[short].0 as f64 * growth - 1e-9) as usize;
    let luck = reaching.unwrap_or(&measured[short]).1.luck;
    Needed { annotators: (growth <= FARTHEST).then_some(annotators), is_projected: reaching.is_none(), luck }
}

fn log_odds(share: f64) -> f64 {
    let share = share.clamp(1e-3, 1.0 - 1e-3);
    libm::log(share / (1.0 - share))
}

/// The slope of the least-squares line.
fn rising_rate(points: &[(f64, f64)]) -> f64 {
    let Some(x) = Summary::of(points.iter().map(|point| point.0)).filter(|x| x.count > 2) else { return USUAL_RATE };
    let products: f64 = points.iter().map(|point| (point.0 - x.mean) * point.1).sum();
    let squares: f64 = points.iter().map(|point| (point.0 - x.mean) * (point.0 - x.mean)).sum();
    (products / squares).clamp(RATES[0], RATES[1])
}

/// A row for each method that can be told, and each goal.
pub fn table(analysis: &Analysis) -> Table {
    let header = columns(&[
        METHOD,
        ("found_again", "To have found again", Kind::Percent),
        ("annotators", "Annotators", Kind::Count),
        ("projected", "A projection", Kind::YesNo),
        ("luck", "By luck", Kind::Percent),
    ]);
    let mut rows = Vec::new();
    for &method in Method::ALL {
        let Some(Ok(measured)) = analysis.stability().map(|curve| measured(analysis, curve, method)) else { continue };
        rows.extend(GOALS.map(|goal| {
            let Needed { annotators, is_projected, luck } = needed(&measured, goal);
            row![method.name(), goal, annotators, is_projected, luck]
        }));
    }
    Table::new("crowd_size", header, rows)
}

pub fn finding(analysis: &Analysis, method: Method) -> Option<String> {
    let measured = match measured(analysis, analysis.stability()?, method) {
        Ok(measured) => measured,
        Err(why) => return Some(format!("These data cannot tell how many annotators it takes: {why}.")),
    };
    let (size, last) = measured[measured.len() - 1];
    let [lower, higher] = GOALS.map(|goal| match needed(&measured, goal) {
        Needed { annotators: Some(number), is_projected: false, luck } if luck >= goal - NEARLY_LUCK => {
            format!("{} (which says little, as luck alone would give {})", count(number, "annotator"), percent(luck))
        }
        Needed { annotators: Some(number), is_projected: false, .. } => count(number, "annotator"),
        Needed { annotators: Some(number), .. } => format!("about {} (a projection)", count(number, "annotator")),
        Needed { annotators: None, .. } => {
            format!("over {} annotators (a projection)", grouped(size as u64 * FARTHEST as u64))
        }
    });
    Some(format!(
        "For a new study to find {} of the boundaries of {} again, within {}, each {} needs {lower}. For {}, it needs {higher}. \
         The largest test that these data allow had {} in each of two groups: {} were found again, where luck alone would give {}.",
        percent(GOALS[0]),
        method.in_sentence(),
        analysis.near(),
        analysis.nouns().item,
        percent(GOALS[1]),
        count(size, "annotator"),
        percent(last.found_again),
        percent(last.luck),
    ))
}
