//! What tables are made of: the columns that many share, and their twins in seconds.

use crowdseg_core::Corpus;
use crowdseg_core::study::Estimate;
use crowdseg_core::summary::Summary;
use crowdseg_formats::{Cell, Column, InSeconds, Kind, Table, row};

use crate::{Analysis, Axis, Method, Scope};

/// A column's name, heading and kind.
pub type Spec<'a> = (&'a str, &'a str, Kind);

pub fn columns(specs: &[Spec]) -> Vec<Column> {
    specs.iter().map(|&(name, heading, kind)| Column::new(name, heading, kind)).collect()
}

pub(crate) const fn seconds(name: &'static str, heading: &'static str) -> InSeconds {
    InSeconds { name, heading }
}

pub const CONVERSATION: Spec = ("conversation", "Conversation", Kind::Conversation);
pub const ANNOTATOR: Spec = ("annotator", "Annotator", Kind::Annotator);
pub const UTTERANCE: Spec = ("utterance", "After utterance", Kind::Site(seconds("seconds", "At, s")));
pub const SECONDS: Spec = ("seconds", "Seconds", Kind::Count);
pub const CONDITION: Spec = ("condition", "Condition", Kind::Text);
pub const METHOD: Spec = ("method", "Method", Kind::Method);
pub(crate) const OTHER_METHOD: Spec = ("other_method", "Other method", Kind::Method);
pub(crate) const VOTES: Spec = ("votes", "Votes", Kind::Count);
pub(crate) const JUDGED: Spec = ("judged", "Out of", Kind::Count);
pub(crate) const DECISION: Spec = ("decision", "Your decision", Kind::Decision);
pub(crate) const NOTE: Spec = ("note", "Note", Kind::Note);
pub(crate) const TEXT: Spec = ("text", "Last utterance", Kind::Text);
pub(crate) const CONTEXT: Spec = ("context", "Words around it", Kind::Note);
pub(crate) const MEAN_LENGTH: Spec =
    ("mean_length", "Mean segment", Kind::MeanLength(seconds("mean_seconds", "Mean segment, s")));
pub(crate) const LOW: Spec = ("low", "95% from", Kind::Decimals(2));
pub(crate) const HIGH: Spec = ("high", "To", Kind::Decimals(2));
pub(crate) const P: Spec = ("p", "p", Kind::P);

pub(crate) const SPREAD: [Spec; 5] = [
    ("conversations", "Conversations", Kind::Count),
    ("mean", "Mean", Kind::Decimals(3)),
    ("variance", "Variance", Kind::Decimals(4)),
    ("min", "Least", Kind::Decimals(3)),
    ("max", "Greatest", Kind::Decimals(3)),
];

pub(crate) fn spread_cells(values: impl Iterator<Item = f64>) -> Vec<Cell> {
    match Summary::of(values) {
        Some(spread) => row![spread.count, spread.mean, spread.variance, spread.min, spread.max],
        None => [row![0_u32], vec![Cell::Empty; 4]].concat(),
    }
}

/// A number and the two ends of its interval.
pub(crate) fn estimate_cells(estimate: Option<Estimate>) -> Vec<Cell> {
    row![estimate.map(|it| it.value), estimate.and_then(|it| it.low()), estimate.and_then(|it| it.high())]
}

pub(crate) fn method_columns(methods: &[Method], style: Kind) -> impl Iterator<Item = Column> {
    methods.iter().map(move |method| Column::new(method.name(), method.label(), style))
}

/// A lazy table whose rows come in groups of the given sizes. `row` takes a group and a position within it.
pub fn in_groups(
    name: &str,
    columns: Vec<Column>,
    sizes: impl IntoIterator<Item = usize>,
    row: impl Fn(usize, usize) -> Vec<Cell> + Send + Sync + 'static,
) -> Table {
    let mut starts = vec![0];
    sizes.into_iter().for_each(|size| starts.push(starts[starts.len() - 1] + size));
    Table::lazy(name, columns, starts[starts.len() - 1], move |index| {
        let group = starts.partition_point(|&start| start <= index) - 1;
        row(group, index - starts[group])
    })
}

/// A lazy table of some sites of each conversation in a scope. `sites` and `row` take the conversation's position.
pub(crate) fn of_sites(
    name: &str,
    columns: Vec<Column>,
    scope: &Scope,
    sites: impl Fn(usize) -> Vec<u32>,
    row: impl Fn(&Analysis, usize, u32) -> Vec<Cell> + Send + Sync + 'static,
) -> Table {
    let listed =
        Vec::from_iter(scope.range().flat_map(|index| sites(index).into_iter().map(move |site| (index, site))));
    let analysis = scope.analysis.clone();
    Table::lazy(name, columns, listed.len(), move |at| row(&analysis, listed[at].0, listed[at].1))
}

/// Where any conversation's axis is time, adds the twins in seconds that a table lacks.
pub fn with_seconds(table: Table, analysis: &Analysis) -> Table {
    if analysis.axis().has_time() { always_with_seconds(table, analysis) } else { table }
}

/// A table with its headings in the user's terms. A heading that is the column's very name may be a person's, and stays.
pub fn with_own_words(mut table: Table, analysis: &Analysis) -> Table {
    for column in table.columns.iter_mut().filter(|column| !column.name.ends_with(&column.heading)) {
        column.heading = analysis.reword(&column.heading);
    }
    table
}

/// Adds the twins whatever the axis: utterances may have times too.
pub(crate) fn always_with_seconds(table: Table, analysis: &Analysis) -> Table {
    let mut columns = table.columns.clone();
    let mut originals = Vec::new();
    for (at, column) in table.columns.iter().enumerate() {
        let Some(twin) = column.style.in_seconds() else { continue };
        if table.column(twin.name).is_none() {
            let kind = if matches!(column.style, Kind::MeanLength(_)) { Kind::Decimals(1) } else { Kind::Count };
            columns.push(Column::new(twin.name, twin.heading, kind));
            originals.push((at, column.style));
        }
    }
    let corpus = analysis.corpus().clone();
    let corpus_axis = analysis.axis();
    let unit = analysis.nouns().unit;
    Table::lazy(table.name.clone(), columns, table.len(), move |index| {
        let mut row = table.row(index);
        let conversation = conversation_of(&table, &row, &corpus).map(|at| &*corpus.conversations[at]);
        let axis = conversation.map_or(corpus_axis, |one| Axis::of(one, unit));
        for &(at, kind) in &originals {
            let seconds = row[at].number().and_then(|number| match kind {
                Kind::Site(_) | Kind::End(_) => conversation?.seconds((number as u32).checked_sub(1)?),
                Kind::Start(_) => conversation?.start((number as u32).checked_sub(1)?),
                _ => axis.bin_seconds().map(|_| axis.length(number)),
            });
            row.push(seconds.into());
        }
        row
    })
}

/// The position in the corpus of the conversation that a row names.
pub fn conversation_of(table: &Table, row: &[Cell], corpus: &Corpus) -> Option<usize> {
    let at = table.columns.iter().position(|column| column.style == Kind::Conversation)?;
    let Cell::Text(name) = &row[at] else { return None };
    corpus.position(name)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shown {
    /// The position of the cells on show.
    pub at: usize,
    /// That of the column which they give in seconds, or else their own.
    pub original: usize,
}

/// The columns that a person is shown: on a time axis, each twin in the place of its original.
pub fn shown(table: &Table, axis: Axis) -> Vec<Shown> {
    let twin_of = |column: &Column| axis.bin_seconds().and(table.column(column.style.in_seconds()?.name));
    let twins: Vec<Option<usize>> = table.columns.iter().map(twin_of).collect();
    let originals = (0..twins.len()).filter(|&at| !twins.contains(&Some(at)));
    originals.map(|original| Shown { at: twins[original].unwrap_or(original), original }).collect()
}
