//! What only the graded model can say: grades, ranges and annotators' habits.

use crowdseg_core::graded::{Boundary, Granularity, Habits, Sites, Timing};
use crowdseg_formats::{Cell, Style, Table, row};

use super::{ANNOTATOR, CONVERSATION, UTTERANCE, columns, grouped};
use crate::Analysis;

/// The model's columns of `sites`.
pub(super) const SITE_COLUMNS: [(&str, &str, Style); 5] = [
    ("graded", "Graded: P(mark)", Style::Decimals(2)),
    ("graded_boundary", "Graded: P(boundary)", Style::Decimals(2)),
    ("graded_major", "Graded: P(major)", Style::Decimals(2)),
    ("graded_label", "Graded: accepted", Style::YesNo),
    ("graded_best", "Graded: best site", Style::YesNo),
];

pub(super) fn site_cells(sites: &Sites, site: u32) -> Vec<Cell> {
    let (at, is_best) = (site as usize, best_at(sites, site).is_some());
    row![sites.mark[at], sites.boundary[at], sites.major[at], sites.accepted.binary_search(&site).is_ok(), is_best]
}

/// What the model adds to a list of its accepted sites.
pub(super) const BOUNDARY_COLUMNS: [(&str, &str, Style); 4] = [
    ("best", "Best site of its boundary", Style::YesNo),
    ("first", "Marked from", Style::Count),
    ("last", "Marked to", Style::Count),
    ("grade", "Grade", Style::Text),
];

pub(super) fn boundary_cells(sites: &Sites, site: u32) -> Vec<Cell> {
    let one = best_at(sites, site);
    row![
        one.is_some(),
        one.map(|one| one.first + 1),
        one.map(|one| one.last + 1),
        one.and_then(|one| grade(sites, one))
    ]
}

fn best_at(sites: &Sites, site: u32) -> Option<&Boundary> {
    sites.boundaries.get(sites.boundaries.binary_search_by_key(&site, |one| one.site).ok()?)
}

/// `major` or `minor`; nothing where the vote stood in for the model.
pub fn grade(sites: &Sites, boundary: &Boundary) -> Option<&'static str> {
    sites.unfitted.is_none().then_some(if boundary.major { "major" } else { "minor" })
}

/// A row for each boundary: its best site, the range of its marks and its grade.
pub fn boundaries(analysis: &Analysis) -> Table {
    let columns = columns(&[
        CONVERSATION,
        UTTERANCE,
        BOUNDARY_COLUMNS[1],
        BOUNDARY_COLUMNS[2],
        BOUNDARY_COLUMNS[3],
        ("votes", "Marks in the range", Style::Count),
    ]);
    let (shared, all) = (analysis.clone(), analysis.graded().map_or_else(Vec::new, |all| all.conversations.clone()));
    let sizes: Vec<_> = all.iter().map(|sites| sites.boundaries.len()).collect();
    grouped("graded_boundaries", columns, sizes, move |index, position| {
        let (name, one) = (&*shared.conversations()[index].name, all[index].boundaries[position]);
        let marks: u32 =
            shared.votes(index)[one.first as usize..=one.last as usize].iter().map(|site| site.marks).sum();
        row![name, one.site + 1, one.first + 1, one.last + 1, grade(&all[index], &one), marks]
    })
}

/// A row for each annotator: how early or late they mark, and whether they lump or split.
pub fn habits(analysis: &Analysis) -> Table {
    let columns = columns(&[
        ANNOTATOR,
        ("timing", "Timing", Style::Text),
        ("early", "Early", Style::Percent),
        ("late", "Late", Style::Percent),
        ("granularity", "Granularity", Style::Text),
        ("pace", "Marks over the average", Style::Decimals(2)),
        ("major", "Major marked", Style::Percent),
        ("minor", "Minor marked", Style::Percent),
        ("false_alarm", "False alarms", Style::Percent),
    ]);
    let row = |one: &Habits| {
        let timing = one.timing.map(|timing| if timing == Timing::Early { "early" } else { "late" });
        let granularity = one.granularity.map(|kind| if kind == Granularity::Lumper { "lumper" } else { "splitter" });
        row![&*one.annotator, timing, one.early, one.late, granularity, one.pace, one.major, one.minor, one.false_alarm]
    };
    Table::new("graded_habits", columns, analysis.graded().iter().flat_map(|all| &all.model.habits).map(row).collect())
}

/// A row for each of the model's four runs of EM.
pub fn fit(analysis: &Analysis) -> Table {
    const RUNS: [&str; 4] = ["crowd", "annotators", "twin: crowd", "twin: annotators"];
    let columns = columns(&[
        ("run", "Run", Style::Text),
        ("iterations", "Iterations", Style::Count),
        ("converged", "Converged", Style::YesNo),
        ("objective", "Objective", Style::Decimals(2)),
    ]);
    let runs = analysis.graded().into_iter().flat_map(|all| RUNS.into_iter().zip(&all.model.ascents));
    let rows =
        runs.map(|(name, run)| row![name, run.objective.len() - 1, run.converged, run.objective.last().copied()]);
    Table::new("graded_fit", columns, rows.collect())
}
