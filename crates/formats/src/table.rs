//! The one table type behind the page, CSV, workbooks and LaTeX.

use std::cmp::Ordering;
use std::sync::Arc;

use crowdseg_core::names::natural_order;

/// One value of a table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell {
    /// Undefined.
    Empty,
    /// A count, a position, or 0 and 1 for no and yes.
    Integer(i64),
    /// A finite number.
    Number(f64),
    /// Text, which may be a user's and must stay text wherever it is written.
    Text(String),
}

impl Cell {
    /// The cell as a person reads it, rounded. Undefined is a dash.
    pub fn display(&self, style: Kind) -> String {
        let shown = self.rounded(style);
        // What rounds to zero has no sign.
        let is_zero = matches!(self, Self::Number(_)) && !shown.contains(|digit| ('1'..='9').contains(&digit));
        if is_zero { shown.replace('-', "") } else { shown }
    }

    fn rounded(&self, style: Kind) -> String {
        match (self, style) {
            (Self::Empty, _) => "–".into(),
            (Self::Text(text), _) => text.clone(),
            (Self::Integer(value), Kind::YesNo | Kind::Decision) => if *value == 0 { "no" } else { "yes" }.into(),
            (Self::Integer(value), _) => value.to_string(),
            (Self::Number(value), Kind::Percent) => format!("{:.1}%", 100.0 * value),
            (Self::Number(value), Kind::P) if *value < 1e-300 => "< 1e-300".into(),
            (Self::Number(value), Kind::P) if *value < 1e-4 => format!("{value:.1e}"),
            (Self::Number(value), Kind::P) => format!("{value:.4}"),
            (Self::Number(value), Kind::Decimals(places)) => format!("{value:.*}", usize::from(places)),
            (Self::Number(value), Kind::MeanLength(_)) => format!("{value:.1}"),
            (Self::Number(value), Kind::Count) => ((value * 1000.0).round() / 1000.0).to_string(),
            (Self::Number(value), _) => value.to_string(),
        }
    }

    /// The cell's value, if it is numeric.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Integer(value) => Some(*value as f64),
            Self::Number(value) => Some(*value),
            Self::Empty | Self::Text(_) => None,
        }
    }

    /// Numbers by value, then text in natural order, then undefined cells.
    pub fn order(&self, other: &Self) -> Ordering {
        match (self, other, self.number(), other.number()) {
            (_, _, Some(left), Some(right)) => left.total_cmp(&right),
            (Self::Text(left), Self::Text(right), ..) => natural_order(left, right),
            (.., left, right) => (left.is_none(), *self == Self::Empty).cmp(&(right.is_none(), *other == Self::Empty)),
        }
    }
}

macro_rules! integer_cells {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Cell {
            fn from(value: $kind) -> Self {
                Self::Integer(value as i64)
            }
        }
    )*};
}
integer_cells!(bool, u32, u64, usize, i64);

impl From<f64> for Cell {
    fn from(value: f64) -> Self {
        if value.is_finite() { Self::Number(value) } else { Self::Empty }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// A row of [`Cell`]s from values of mixed types.
#[macro_export]
macro_rules! row {
    ($($value:expr),* $(,)?) => { vec![$($crate::Cell::from($value)),*] };
}

/// What a column holds, and so how it is shown to people. CSV and workbooks keep full precision whatever the kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text,
    /// Text that most rows lack.
    Note,
    /// A conversation's name.
    Conversation,
    /// An annotator's name.
    Annotator,
    /// A method's name for programs.
    Method,
    /// A cue segmenter's name for programs.
    Segmenter,
    /// A whole number, or seconds to the thousandth.
    Count,
    /// The site that the row is about, by the number of the utterance before it.
    Site(InSeconds),
    /// The utterance with which something starts.
    Start(InSeconds),
    /// The utterance with which something ends.
    End(InSeconds),
    /// A number of utterances.
    Length(InSeconds),
    /// A mean or a spread of such numbers.
    MeanLength(InSeconds),
    /// 1 as yes and 0 as no.
    YesNo,
    /// A person's yes or no, which most rows lack.
    Decision,
    /// Rounded to this many places.
    Decimals(u8),
    /// A fraction as a percentage.
    Percent,
    /// A probability that may be tiny.
    P,
}

/// The column that gives a place or a length in seconds, where the axis is time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InSeconds {
    pub name: &'static str,
    pub heading: &'static str,
}

impl Kind {
    /// Whether its cells are words, which are aligned left.
    pub fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::Note | Self::Conversation | Self::Annotator | Self::Method | Self::Segmenter)
    }

    /// Its twin in seconds, if it counts utterances.
    pub fn in_seconds(self) -> Option<InSeconds> {
        match self {
            Self::Site(twin) | Self::Start(twin) | Self::End(twin) | Self::Length(twin) | Self::MeanLength(twin) => {
                Some(twin)
            }
            _ => None,
        }
    }
}

/// One column of a table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Column {
    /// Its name for programs, as in a CSV header.
    pub name: String,
    /// Its heading for people.
    pub heading: String,
    /// What its cells hold, and so how they are shown.
    pub style: Kind,
}

impl Column {
    /// A column.
    pub fn new(name: impl Into<String>, heading: impl Into<String>, style: Kind) -> Self {
        Self { name: name.into(), heading: heading.into(), style }
    }
}

/// A named table whose rows are made on demand, so that millions of them take no memory. Cheap to clone.
#[derive(Clone)]
pub struct Table {
    /// Its name for programs, files and sheets.
    pub name: String,
    /// Its columns.
    pub columns: Vec<Column>,
    len: usize,
    row: Arc<dyn Fn(usize) -> Vec<Cell> + Send + Sync>,
}

impl Table {
    /// A table that holds its rows.
    pub fn new(name: impl Into<String>, columns: Vec<Column>, rows: Vec<Vec<Cell>>) -> Self {
        Self::lazy(name, columns, rows.len(), move |index| rows[index].clone())
    }

    /// A table of `len` rows, each made by `row` when it is needed.
    pub fn lazy(
        name: impl Into<String>,
        columns: Vec<Column>,
        len: usize,
        row: impl Fn(usize) -> Vec<Cell> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), columns, len, row: Arc::new(row) }
    }

    /// How many rows it has.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has no rows.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The row at `index`, which must be below [`len`](Self::len).
    pub fn row(&self, index: usize) -> Vec<Cell> {
        (self.row)(index)
    }

    /// Every row in turn.
    pub fn rows(&self) -> impl Iterator<Item = Vec<Cell>> + '_ {
        (0..self.len).map(|index| self.row(index))
    }

    /// The position of the column with this name.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    /// Only the rows at these positions, in this order.
    pub fn select_rows(&self, indices: Vec<usize>) -> Self {
        let row = self.row.clone();
        Self::lazy(&self.name, self.columns.clone(), indices.len(), move |index| row(indices[index]))
    }

    /// Only those of these columns that it has, in this order.
    pub fn select_columns(&self, names: &[&str]) -> Self {
        let kept: Vec<usize> = names.iter().filter_map(|name| self.column(name)).collect();
        let columns = kept.iter().map(|&column| self.columns[column].clone()).collect();
        let row = self.row.clone();
        Self::lazy(&self.name, columns, self.len, move |index| {
            let cells = row(index);
            kept.iter().map(|&column| cells[column].clone()).collect()
        })
    }
}
