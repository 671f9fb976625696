//! Segment lengths, and the hazard that follows from them.

use crowdseg_core::hazard::{Hazard, HazardKind};
use crowdseg_core::intervals::{Intervals, marks_too_much};
use crowdseg_formats::{Kind, Table, row};

use crate::columns::{columns, seconds};
use crate::words::{count, list};
use crate::{Analysis, Axis};

/// The intervals of one conversation and one annotator. `None` stands for all.
pub fn of(analysis: &Analysis, conversation: Option<usize>, annotator: Option<&str>) -> Intervals {
    let all = analysis.conversations();
    let annotations = conversation.map_or(all, |index| &all[index..=index]).iter().flat_map(|one| &one.annotations);
    Intervals::of(annotations.filter(|annotation| annotator.is_none_or(|name| name == annotation.annotator)))
}

pub fn table(analysis: &Analysis) -> Table {
    table_of(analysis, analysis.intervals())
}

/// Every length up to the longest of `intervals`, which may be a part of the corpus's, with the hazard in use and the
/// counts that it and a Poisson of their own mean would lead one to expect.
pub fn table_of(analysis: &Analysis, intervals: &Intervals) -> Table {
    let longest = intervals.longest() as usize;
    let total = intervals.total() as f64;
    let expected = |hazard: &Hazard| hazard.length_probabilities().take(longest).map(|p| p * total).collect::<Vec<_>>();
    let in_use = analysis.hazard().map(expected);
    let poisson = Hazard::new(intervals, HazardKind::Poisson).as_ref().map(expected);
    let intervals = intervals.clone();
    let hazard = analysis.hazard().cloned();
    let columns = columns(&[
        ("length", "Length", Kind::Length(seconds("seconds", "Length, s"))),
        ("count", "Intervals", Kind::Count),
        ("hazard", "Hazard", Kind::Decimals(4)),
        ("expected", "Expected by the ID HMM", Kind::Decimals(1)),
        ("poisson", "Expected by a Poisson", Kind::Decimals(1)),
    ]);
    Table::lazy("intervals", columns, longest, move |row| {
        let length = row as u32 + 1;
        let at_row = |counts: &Option<Vec<f64>>| counts.as_ref().map(|counts| counts[row]);
        let hazard = hazard.as_ref().map(|hazard| hazard.at(length));
        row![length, intervals.count(length), hazard, at_row(&in_use), at_row(&poisson)]
    })
}

/// With fewer intervals than this, the empirical hazard is spiky enough to change labels.
const FEW_INTERVALS: u64 = 200;

/// How long some segments are, in the units of an axis.
pub fn finding(axis: Axis, intervals: &Intervals) -> String {
    let Some(summary) = intervals.summary() else { return "There are no segments here to measure.".into() };
    let spread = summary.sd().map_or_else(String::new, |sd| format!(" (SD {:.1})", axis.length(sd)));
    format!(
        "The annotators marked off {}, which last {:.1} {} on average{spread}. Half are no longer than {}.",
        count(summary.count, "segment"),
        axis.length(summary.mean),
        axis.units(),
        axis.span(intervals.quantile(0.5))
    )
}

/// Whether to offer the smoothed hazard.
pub fn hazard_is_spiky(analysis: &Analysis) -> bool {
    let empirical = analysis.settings().hazard == HazardKind::Empirical && analysis.hazard().is_some();
    empirical && analysis.intervals().total() < FEW_INTERVALS
}

/// What to know about the intervals and the hazard.
pub fn cautions(analysis: &Analysis) -> Vec<String> {
    let mut ticked = Vec::new();
    for conversation in analysis.conversations() {
        let ticking = conversation.annotations.iter().filter(|annotation| marks_too_much(annotation));
        ticked.extend(ticking.map(|annotation| format!("{} in {}", annotation.annotator, conversation.name)));
    }
    let mut cautions = Vec::new();
    if !ticked.is_empty() {
        let who = list(&ticked, 3);
        cautions.push(format!("Segment lengths leave out those who marked over half of what they judged: {who}."));
    }
    for one in analysis.each_condition().filter(hazard_is_spiky) {
        let intervals = count(one.intervals().total(), "segment");
        cautions.push(one.of_condition(&format!(
            "With only {intervals}, the ID HMM has a rough idea of segment lengths, which can change its boundaries. Smoothing the lengths steadies it."
        )));
    }
    cautions
}
