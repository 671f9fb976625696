//! Annotators scored against each method's labels (2015, Table 4).

use std::collections::HashMap;

use crowdseg_core::names::natural_order;
use crowdseg_core::score::Confusion;
use crowdseg_core::study::screening::Standing;
use crowdseg_core::summary::{Summary, pearson};
use crowdseg_formats::{Cell, Column, Kind, Table, row};

use super::standings;
use crate::columns::{ANNOTATOR, CONVERSATION, METHOD, OTHER_METHOD, Spec, columns, in_groups, method_columns};
use crate::words::list;
use crate::{Analysis, Method, Scope};

const SCORES: [Spec; 3] = [
    ("precision", "Precision", Kind::Decimals(2)),
    ("recall", "Recall", Kind::Decimals(2)),
    ("f_score", "F", Kind::Decimals(2)),
];

/// One annotator's counts, pooled over some conversations.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub annotator: String,
    pub conversations: u32,
    pub marks: usize,
    scores: [Confusion; Method::ALL.len()],
}

impl Record {
    /// Their counts against a method; all zero where it is undefined.
    pub fn against(&self, method: Method) -> Confusion {
        self.scores[method as usize]
    }
}

/// Each annotator's record on one conversation or, with `None`, on the corpus, in the order of their names.
pub fn records(analysis: &Analysis, conversation: Option<usize>) -> Vec<Record> {
    let mut records = Vec::new();
    let mut places: HashMap<&str, usize> = HashMap::new();
    for index in conversation.map_or(0..analysis.conversations().len(), |index| index..index + 1) {
        let scores: Vec<_> = Method::ALL.iter().map(|&method| analysis.scores(index, method)).collect();
        for (position, annotation) in analysis.conversations()[index].annotations.iter().enumerate() {
            let place = *places.entry(&annotation.annotator).or_insert(records.len());
            if place == records.len() {
                let annotator = annotation.annotator.clone();
                records.push(Record { annotator, conversations: 0, marks: 0, scores: Default::default() });
            }
            let record = &mut records[place];
            record.conversations += 1;
            record.marks += annotation.marks.len();
            for (total, scores) in record.scores.iter_mut().zip(&scores) {
                *total += scores.map_or_else(Confusion::default, |scores| scores[position]);
            }
        }
    }
    records.sort_by(|a, b| natural_order(&a.annotator, &b.annotator));
    records
}

fn score_cells(score: Confusion) -> Vec<Cell> {
    row![score.precision(), score.recall(), score.f_score()]
}

pub fn by_conversation(analysis: &Analysis) -> Table {
    let shared = analysis.clone();
    let methods = analysis.methods();
    let sizes: Vec<_> = analysis.conversations().iter().map(|c| c.annotations.len() * methods.len()).collect();
    let columns = columns(&[[CONVERSATION, ANNOTATOR, METHOD], SCORES].concat());
    in_groups("annotators", columns, sizes, move |index, row| {
        let conversation = &shared.conversations()[index];
        let annotator = row / methods.len();
        let method = methods[row % methods.len()];
        let score = shared.scores(index, method).map_or_else(Confusion::default, |scores| scores[annotator]);
        [row![&*conversation.name, &*conversation.annotations[annotator].annotator, method.name()], score_cells(score)]
            .concat()
    })
}

/// A row for each annotator and method, from counts pooled over the corpus.
pub fn overall(analysis: &Analysis) -> Table {
    let records = records(analysis, None);
    let methods = analysis.methods();
    let columns = columns(&[&[ANNOTATOR, METHOD], &SCORES[..]].concat());
    Table::lazy("annotators_overall", columns, records.len() * methods.len(), move |row| {
        let record = &records[row / methods.len()];
        let method = methods[row % methods.len()];
        [row![&*record.annotator, method.name()], score_cells(record.against(method))].concat()
    })
}

/// The paper's layout: a row per annotator, and one of their scores against each method side by side.
pub fn side_by_side(name: &str, records: &[Record], methods: &[Method], score: fn(&Confusion) -> Option<f64>) -> Table {
    let mut columns = columns(&[ANNOTATOR, ("conversations", "Conversations", Kind::Count)]);
    columns.push(Column::new("marks", "Marks", Kind::Count));
    columns.extend(method_columns(methods, Kind::Decimals(2)));
    let row = |record: &Record| {
        let mut row = row![&*record.annotator, record.conversations, record.marks];
        row.extend(methods.iter().map(|&method| Cell::from(score(&record.against(method)))));
        row
    };
    Table::new(name, columns, records.iter().map(row).collect())
}

/// [`side_by_side`] for a scope, the lowest score first.
///
/// A whole condition has the one score that annotators are ranked by, and any reason for a second look. Until those are
/// in, and in a single conversation, the order is by F against the scope's method.
pub fn lowest_first(name: &str, scope: &Scope, measure: fn(&Confusion) -> Option<f64>) -> Table {
    let analysis = &scope.analysis;
    let standings = standings::named(analysis).filter(|_| scope.conversation.is_none());
    let by_name: HashMap<&str, &Standing> = standings.iter().flatten().map(|one| (one.name.as_str(), one)).collect();
    let standing = |record: &Record| by_name.get(record.annotator.as_str());
    let score = |record: &Record| Some(standing(record)?.score?.value);
    let rank = |record: &Record| {
        let value = if standings.is_some() { score(record) } else { record.against(scope.method).f_score() };
        value.unwrap_or(f64::INFINITY)
    };
    let mut records = records(analysis, scope.conversation);
    records.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
    let table = side_by_side(name, &records, &analysis.methods(), measure);
    if scope.conversation.is_some() {
        return table;
    }

    let mut header = table.columns.clone();
    header.insert(1, Column::new("score", "Score", Kind::Decimals(2)));
    header.push(Column::new("why", "Second look", Kind::Note));
    let rows = table.rows().zip(&records).map(|(mut row, record)| {
        row.insert(1, score(record).into());
        row.push(standing(record).map(|one| standings::reasons(one)).filter(|why| !why.is_empty()).into());
        row
    });
    Table::new(name, header, rows.collect())
}

/// Pearson's correlation between the annotators' F-scores under two methods.
pub fn correlation(records: &[Record], first: Method, second: Method) -> Option<f64> {
    let both = |record: &Record| record.against(first).f_score().zip(record.against(second).f_score());
    pearson(&records.iter().filter_map(both).collect::<Vec<_>>())
}

pub fn correlation_matrix(records: &[Record], methods: &[Method]) -> Table {
    let mut columns = columns(&[METHOD]);
    columns.extend(method_columns(methods, Kind::Decimals(2)));
    let row = |&first: &Method| {
        let cells = methods.iter().map(|&second| Cell::from(correlation(records, first, second)));
        std::iter::once(first.name().into()).chain(cells).collect()
    };
    Table::new("correlation_matrix", columns, methods.iter().map(row).collect())
}

/// The correlations of the overall scores, in rows with no conversation, and then of each conversation's.
pub fn correlations(analysis: &Analysis) -> Table {
    let methods = analysis.methods();
    let mut rows = Vec::new();
    for index in std::iter::once(None).chain((0..analysis.conversations().len()).map(Some)) {
        let records = records(analysis, index);
        let name = index.map(|index| &*analysis.conversations()[index].name);
        rows.extend(Method::pairs(&methods).map(|(a, b)| row![name, a.name(), b.name(), correlation(&records, a, b)]));
    }
    Table::new("correlations", columns(&[CONVERSATION, METHOD, OTHER_METHOD, ("r", "r", Kind::Decimals(2))]), rows)
}

/// Who is closest to a method's labels, and who furthest.
pub fn finding(records: &[Record], method: Method) -> String {
    let scored = records.iter().filter_map(|record| Some((record.against(method).f_score()?, &record.annotator)));
    let scored: Vec<_> = scored.collect();
    let label = method.in_sentence();
    let range = Summary::of(scored.iter().map(|score| score.0));
    let who = |score: f64| list(&scored.iter().filter(|s| s.0 == score).map(|s| s.1).collect::<Vec<_>>(), 3);
    match range {
        None => format!("No annotator can be scored against {label}: there are no marks or boundaries to compare."),
        Some(range) if range.min == range.max => {
            format!("Every F-score against {label} is {:.2}.", range.max)
        }
        Some(Summary { min, max, .. }) => {
            format!(
                "Against {label}, counting exact matches only, F-scores run from {max:.2} ({}) down to {min:.2} ({}).",
                who(max),
                who(min)
            )
        }
    }
}

#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub record: &'a Record,
    pub value: f64,
}

/// The annotators who have a score, highest first.
pub fn ranked(records: &[Record], score: impl Fn(&Record) -> Option<f64>) -> Vec<Placed<'_>> {
    let mut ranked: Vec<_> =
        records.iter().filter_map(|record| Some(Placed { record, value: score(record)? })).collect();
    ranked.sort_by(|a, b| b.value.total_cmp(&a.value));
    ranked
}
