//! What the held-out check says, in sentences and tables.

use crowdseg_core::study::{Bootstrap, Estimate};
use crowdseg_formats::{Cell, Column, Kind, Table, row};

use super::held_out::{self, Baseline, Performance};
use super::matches::STRETCH;
use crate::columns::{METHOD, Spec, columns, estimate_cells};
use crate::questions::answer::consensus::looks_like_chance;
use crate::words::count;
use crate::{Analysis, Method};

/// A bootstrap of fewer stretches, or of fewer marks, understates its own doubt.
const FEWEST_SITES: u64 = 10 * STRETCH as u64;
const FEWEST_MARKS: u64 = 30;
/// A lead in F1 below this is not worth leaving the vote for.
pub(crate) const SLIGHT: f64 = 0.02;

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub sentence: String,
    /// The method to use; none where the data cannot tell.
    pub method: Option<Method>,
}

/// Whether the interval that the table gives for a lead lies above 0.
pub(crate) fn is_clear(lead: &Bootstrap) -> bool {
    lead.estimate().is_above(0.0) == Some(true)
}

/// The method with the highest score; the earliest of equals, so the vote before any other.
fn leader(check: &held_out::Output, score: fn(&Performance) -> &Bootstrap) -> Option<&Performance> {
    check.methods.iter().rev().max_by(|a, b| score(a).value.total_cmp(&score(b).value))
}

pub(crate) fn is_too_small(check: &held_out::Output) -> bool {
    check.sites < FEWEST_SITES || check.marks < FEWEST_MARKS
}

fn undecided(why: String) -> Advice {
    Advice { sentence: format!("These data cannot tell which method is best: {why}."), method: None }
}

fn nothing_to_predict(analysis: &Analysis, check: &held_out::Output) -> Advice {
    undecided(match check.eligible_sites {
        0 => analysis.reword("the test takes a conversation with at least three annotators"),
        _ => "nobody marked a place that others judged too".into(),
    })
}

fn too_few(check: &held_out::Output) -> Advice {
    undecided(format!("{} on {} are too few", count(check.marks, "mark"), count(check.sites, "place")))
}

/// Whether to keep to the consensus, by near F1. The rival is the best of five, so it must be shown to lead more than
/// slightly.
pub fn advice(analysis: &Analysis) -> Option<Advice> {
    let check = analysis.held_out()?;
    let (Some(consensus), Some(peaks), Some(vote)) =
        (check.of(Method::Consensus), check.peaks(), check.of(Method::Majority))
    else {
        return Some(nothing_to_predict(analysis, check));
    };
    if is_too_small(check) {
        return Some(too_few(check));
    } else if looks_like_chance(analysis) || !check.methods.iter().any(|one| is_clear(&one.f1_over_chance)) {
        return Some(undecided("none predicts left-out annotators clearly above chance".into()));
    }
    let ours = &consensus.near_f1;
    let others = check.methods.iter().filter(|one| one.method != Method::Consensus);
    let rival = others.rev().max_by(|a, b| a.near_f1.value.total_cmp(&b.near_f1.value)).unwrap_or(vote);
    let name = rival.method.in_sentence();
    let near_f1 = analysis.near_f1();
    let lead = rival.near_f1.minus(ours);
    if lead.estimate().is_above(SLIGHT) == Some(true) {
        let scores = format!(
            "{near_f1} of {:.2} against {:.2}, and {:.2} for the peaks of the vote",
            rival.near_f1.value, ours.value, peaks.near_f1.value
        );
        let sentence = format!(
            "Here, left-out annotators are predicted clearly better by {name} than by the consensus ({scores})."
        );
        return Some(Advice { sentence, method: Some(rival.method) });
    }
    let against = |other: &Bootstrap, name: &str| {
        let how = match ours.minus(other) {
            lead if is_clear(&lead) => "better than",
            _ if is_clear(&other.minus(ours)) => "worse than",
            _ => "not clearly different from",
        };
        format!("{how} {name} ({:.2})", other.value)
    };
    let sentence = format!(
        "The consensus predicts the marks of left-out annotators with an {near_f1} of {:.2}. That is {}, and {}.",
        ours.value,
        against(&peaks.near_f1, "the peaks of the vote"),
        against(&rival.near_f1, &format!("the best of the other methods, {name}")),
    );
    Some(Advice { sentence, method: Some(Method::Consensus) })
}

/// Which method ranks sites best, if there are data enough to say.
pub fn ranking(analysis: &Analysis) -> Option<String> {
    let check = analysis.held_out().filter(|_| !looks_like_chance(analysis))?;
    let vote = check.of(Method::Majority)?;
    let best = leader(check, |one| &one.average_precision)?;
    let name = best.method.in_sentence();
    let ours = &best.average_precision;
    let theirs = &vote.average_precision;
    let scores = format!("average precision {:.2} against {:.2}", ours.value, theirs.value);
    if is_too_small(check) {
        None
    } else if is_clear(&ours.minus(theirs)) {
        Some(format!(
            "For ranking places from likely to unlikely, the highest score is that of {name}, clearly ahead of the vote ({scores})."
        ))
    } else {
        Some("For ranking places from likely to unlikely, no model is clearly ahead of the vote.".into())
    }
}

pub(super) const SITES: [Spec; 2] = [("sites", "Places used", Kind::Count), ("of_sites", "Of", Kind::Count)];

/// A column for a figure, and two for the ends of its range.
pub(super) fn with_ends([name, heading]: [&str; 2]) -> [Column; 3] {
    [("", heading), ("_low", "From"), ("_high", "To")]
        .map(|(suffix, heading)| Column::new(format!("{name}{suffix}"), heading, Kind::Decimals(3)))
}

/// A score that lies between 0 and 1, with its interval.
pub fn share(score: &Bootstrap) -> Estimate {
    score.estimate().between(0.0, 1.0)
}

pub fn loss(score: &Bootstrap) -> Estimate {
    score.estimate().between(0.0, f64::INFINITY)
}

/// A row for each method, for the peaks and for each reference: their scores on left-out annotators, with 95% intervals.
pub fn table(analysis: &Analysis) -> Table {
    let measures =
        [["f1", "F1"], ["f1_lead", "F1 over the vote's"], ["ap", "Average precision"], ["log_loss", "Log loss"]];
    let mut all = columns(&[METHOD]);
    all.extend(measures.into_iter().flat_map(with_ends));
    all.extend(columns(&SITES));
    let near =
        [["near_f1", "Near F1"], ["near_f1_lead", "Over the peaks'"], ["over_consensus", "Over the consensus's"]];
    all.extend(near.into_iter().flat_map(with_ends));
    all.extend(columns(&[("advised", "Advised", Kind::YesNo), ("reference", "Reference", Kind::Note)]));

    let check = analysis.held_out().and_then(|check| Some((check, check.of(Method::Majority)?, check.peaks()?)));
    let Some((check, vote, peaks)) = check else { return Table::new("held_out", all, Vec::new()) };
    let advised = advice(analysis).and_then(|advice| advice.method);
    let cells = estimate_cells;
    let over_consensus = |score: Option<&Bootstrap>| {
        cells(score.zip(check.of(Method::Consensus)).map(|(own, ours)| own.minus(&ours.near_f1).estimate()))
    };
    let with_lead = |score: &Bootstrap, base: Option<&Bootstrap>| {
        [cells(Some(share(score))), cells(base.map(|base| score.minus(base).estimate()))].concat()
    };
    let of_method = |one: &Performance| {
        [
            row![one.method.name()],
            with_lead(&one.f1, Some(&vote.f1)),
            cells(Some(share(&one.average_precision))),
            cells(Some(loss(&one.log_loss))),
            row![check.sites, check.eligible_sites],
            with_lead(&one.near_f1, Some(&peaks.near_f1)),
            over_consensus(Some(&one.near_f1)),
            row![advised == Some(one.method), Cell::Empty],
        ]
        .concat()
    };
    let of_baseline = |one: &Baseline| {
        // A reference may cover other sites than the rest, so it has no lead.
        let is_comparable = one.reference.is_none();
        [
            row![one.name()],
            with_lead(&one.f1, is_comparable.then_some(&vote.f1)),
            cells(None),
            cells(None),
            row![check.sites, check.eligible_sites],
            with_lead(&one.near_f1, is_comparable.then_some(&peaks.near_f1)),
            over_consensus(is_comparable.then_some(&one.near_f1)),
            row![false, one.reference.as_ref().map(|number| analysis.name(number))],
        ]
        .concat()
    };
    let rows = check.methods.iter().map(of_method).chain(check.baselines.iter().map(of_baseline));
    Table::new("held_out", all, rows.collect())
}

/// A row for each method and tenth of the scale: the predicted chance of a mark, and the share that were marks.
pub fn calibration(analysis: &Analysis) -> Table {
    calibration_of(analysis.held_out().into_iter().flat_map(|check| &check.methods))
}

pub fn calibration_of<'a>(methods: impl Iterator<Item = &'a Performance>) -> Table {
    let columns = columns(&[
        METHOD,
        ("predicted", "Predicted", Kind::Percent),
        ("observed", "Marked", Kind::Percent),
        ("labels", "Labels", Kind::Count),
    ]);
    let rows = |one: &Performance| -> Vec<Vec<Cell>> {
        one.calibration.iter().map(|bin| row![one.method.name(), bin.predicted, bin.observed, bin.labels]).collect()
    };
    Table::new("calibration", columns, methods.flat_map(rows).collect())
}
