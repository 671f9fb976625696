//! How annotators differ in kind: lumpers and splitters, the early and the late.

use std::collections::BTreeMap;

use crowdseg_core::consensus::{Granularity, Habits};
use crowdseg_core::score::share;
use crowdseg_core::study::screening::Standing;
use crowdseg_formats::{Kind, Table, row};

use super::scores::{Record, records};
use super::standings;
use crate::columns::{ANNOTATOR, MEAN_LENGTH, METHOD, columns};
use crate::words::list;
use crate::{Analysis, Axis, Method, Scope};

/// An annotator's judged utterances per segment. The end of each conversation closes a segment too.
pub fn mean_length(record: &Record) -> Option<f64> {
    // The majority is always defined, so its counts cover every judged site that is scored.
    let counts = record.against(Method::Majority);
    let sites = counts.hits + counts.false_alarms + counts.misses + counts.rejections;
    let ends = u64::from(record.conversations);
    share(sites + ends, counts.hits + counts.false_alarms + ends).filter(|_| sites > 0)
}

pub fn table(scope: &Scope) -> Table {
    let records = records(&scope.analysis, scope.conversation);
    let methods = scope.analysis.methods();
    let header = columns(&[
        ANNOTATOR,
        METHOD,
        ("sensitivity", "Sensitivity", Kind::Percent),
        ("false_alarms", "False alarms", Kind::Percent),
        ("mean_length", "Mean segment length", MEAN_LENGTH.2),
    ]);
    Table::lazy("habits", header, records.len() * methods.len(), move |row| {
        let record = &records[row / methods.len()];
        let method = methods[row % methods.len()];
        let counts = record.against(method);
        row![&*record.annotator, method.name(), counts.recall(), counts.fallout(), mean_length(record)]
    })
}

/// Whose segments are shortest and whose longest, in the units of an axis.
pub fn lengths_finding(axis: Axis, records: &[Record]) -> String {
    let units = axis.units();
    let mut lengths: Vec<_> =
        records.iter().filter_map(|one| Some((axis.length(mean_length(one)?), &one.annotator))).collect();
    lengths.sort_by(|a, b| a.0.total_cmp(&b.0));
    match (lengths.first(), lengths.last()) {
        (Some((short, splitter)), Some((long, lumper))) if short < long => {
            format!("{splitter} splits most, at {short:.1} {units} a segment; {lumper} lumps most, at {long:.1}.")
        }
        (Some((length, _)), _) => format!("Everyone's segments average {length:.1} {units}."),
        _ => "Nobody judged a place, so there are no segments to measure.".into(),
    }
}

/// Someone whom the graded model reads. Beside a few guessers, everybody else would seem to lump.
#[derive(Clone, PartialEq)]
pub struct Manner {
    pub habits: Habits,
    /// By how many sites of the grid they are steadily late, or with a negative number early.
    pub lag: i32,
    /// The share of their marks near the others' boundaries that fall before one.
    pub early: f64,
    pub late: f64,
}

/// In the natural order of their names.
pub fn manners(analysis: &Analysis) -> Vec<Manner> {
    let learnt = analysis.consensus().map_or(&[][..], |consensus| consensus.model.habits());
    let mut by_name = BTreeMap::from_iter(learnt.iter().map(|habits| (analysis.name(&habits.annotator), habits)));
    let manner = |Standing { name, account, timing, .. }: Standing| {
        let habits = by_name.remove(&name)?.clone();
        let [early, late] = [timing.early, timing.late].map(|marks| share(marks, timing.total()).unwrap_or(0.0));
        Some(Manner { habits: Habits { annotator: name, ..habits }, lag: account.lag, early, late })
    };
    standings::named(analysis).into_iter().flatten().filter_map(manner).collect()
}

/// A row for each of them: how early or late they mark, and whether they lump or split.
pub fn timing(analysis: &Analysis) -> Table {
    let columns = columns(&[
        ANNOTATOR,
        ("timing", "Timing", Kind::Text),
        ("early", "Early", Kind::Percent),
        ("late", "Late", Kind::Percent),
        ("granularity", "Lumps or splits", Kind::Text),
        ("pace", "Marks, as a multiple of the average", Kind::Decimals(2)),
        ("major", "Major marked", Kind::Percent),
        ("minor", "Minor marked", Kind::Percent),
        ("false_alarm", "False alarms", Kind::Percent),
    ]);
    let row = |&Manner { habits: ref one, lag, early, late }: &Manner| {
        let timing = (lag != 0).then_some(if lag < 0 { "early" } else { "late" });
        let granularity = one.granularity.map(|kind| if kind == Granularity::Lumper { "lumper" } else { "splitter" });
        row![&*one.annotator, timing, early, late, granularity, one.pace, one.major, one.minor, one.false_alarm]
    };
    Table::new("timing", columns, manners(analysis).iter().map(row).collect())
}

/// Who marks early or late, and who lumps or splits.
pub fn timing_finding(all: &[Manner]) -> String {
    let clause = |holds: fn(&Manner) -> bool, verb: &str, rest: &str| {
        let names: Vec<_> = all.iter().filter(|one| holds(one)).map(|one| &one.habits.annotator).collect();
        (!names.is_empty())
            .then(|| format!("{} {verb}{} {rest}.", list(&names, 3), if names.len() == 1 { "s" } else { "" }))
    };
    let clauses = [
        clause(|one| one.habits.granularity == Some(Granularity::Lumper), "lump", "segments together"),
        clause(|one| one.habits.granularity == Some(Granularity::Splitter), "split", "finely"),
        clause(|one| one.lag < 0, "tend", "to mark early"),
        clause(|one| one.lag > 0, "tend", "to mark late"),
    ];
    match clauses.into_iter().flatten().collect::<Vec<_>>() {
        _ if all.is_empty() => "These labels are too few or too alike to show anybody's habits.".into(),
        found if found.is_empty() => "Nobody clearly marks early or late, and nobody clearly lumps or splits.".into(),
        found => found.join(" "),
    }
}
