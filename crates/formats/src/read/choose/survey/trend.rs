//! How a column of numbers runs within each annotator's pass over a conversation.

use hashbrown::{HashMap, HashSet};

use super::Survey;
use crate::read::grid::Id;

/// Counts over each value and the one before it in the same pass.
#[derive(Default)]
pub(crate) struct Trend {
    pub passes: usize,
    pub rises: usize,
    /// Rises by exactly 1.
    pub steps: usize,
    pub repeats: usize,
    pub falls: usize,
    /// Falls to under half, after which the values rise again.
    pub restarts: usize,
    /// The line of the first of those.
    pub first_restart: u32,
    pub largest: f64,
    /// The median rise, counting each pass's first value as a rise from 0.
    pub gap: f64,
    /// Whether nearly every rise is that one, as in a series of bins.
    pub is_regular: bool,
}

impl Trend {
    /// `keys` are the columns that tell one pass from another.
    pub(crate) fn of(survey: &Survey, column: usize, keys: &[usize]) -> Self {
        struct Latest {
            value: f64,
            /// The line on which the value fell far, if it just did.
            fell_on: Option<u32>,
        }
        let mut trend = Self::default();
        let mut latest = HashMap::<Vec<Id>, Latest>::new();
        let mut gaps = Vec::new();
        for (row, key) in keyed_rows(survey, keys) {
            let Some(value) = survey.sheet.number(row, column) else { continue };
            trend.largest = trend.largest.max(value);
            let Some(before) = latest.get_mut(&key) else {
                gaps.extend((value > 0.0).then_some(value));
                latest.insert(key, Latest { value, fell_on: None });
                continue;
            };
            if value > before.value {
                trend.rises += 1;
                trend.steps += usize::from(value == before.value + 1.0);
                gaps.push(value - before.value);
                if let Some(line) = before.fell_on {
                    trend.first_restart = if trend.restarts == 0 { line } else { trend.first_restart };
                    trend.restarts += 1;
                }
            }
            trend.repeats += usize::from(value == before.value);
            trend.falls += usize::from(value < before.value);
            *before = Latest { value, fell_on: (value < before.value / 2.0).then(|| survey.sheet.line(row)) };
        }
        trend.passes = latest.len();
        gaps.sort_unstable_by(f64::total_cmp);
        trend.gap = gaps.get(gaps.len() / 2).copied().unwrap_or(0.0);
        let usual = gaps.iter().filter(|&&gap| (gap - trend.gap).abs() <= trend.gap / 200.0).count();
        trend.is_regular = trend.rises >= 3 && usual * 10 > trend.rises * 9;
        trend
    }

    pub(crate) fn pairs(&self) -> usize {
        self.rises + self.repeats + self.falls
    }

    pub(crate) fn is_rising(&self) -> bool {
        self.rises > 0 && self.rises * 10 >= self.pairs() * 6 && self.falls * 2 <= self.rises
    }

    /// Whether it goes 1, 2, 3.
    pub(crate) fn is_counter(&self) -> bool {
        self.steps > 0 && self.steps * 10 >= self.rises * 9
    }

    /// Whether it mostly stays as it is.
    pub(crate) fn is_steady(&self) -> bool {
        self.repeats * 2 > self.pairs()
    }

    /// The doubt that goes with marks that start over.
    pub(crate) fn starts_over(&self) -> Option<String> {
        let row = Some(self.first_restart).filter(|_| self.restarts > 0 && !self.is_shuffled())?;
        Some(format!("one person's marks start over in row {row}, as if two viewings or readings had been joined"))
    }

    /// Whether the rows are in no order at all.
    pub(crate) fn is_shuffled(&self) -> bool {
        self.falls * 2 > self.rises
    }
}

/// The survey's rows, each with the cells of some columns and then its file. A blank is the cell above, as in merged cells.
pub(crate) fn keyed_rows<'a>(survey: &'a Survey, columns: &'a [usize]) -> impl Iterator<Item = (u32, Vec<Id>)> + 'a {
    let mut key = vec![Id::BLANK; columns.len() + 1];
    survey.rows().map(move |row| {
        for (known, id) in key.iter_mut().zip(columns.iter().map(|&column| survey.sheet.id(row, column))) {
            *known = if id == Id::BLANK { *known } else { id };
        }
        key[columns.len()] = Id::numbered(survey.sheet.file(row));
        (row, key.clone())
    })
}

/// How many different values a column has in all files together.
pub(crate) fn variety(survey: &Survey, column: usize) -> usize {
    keyed_rows(survey, &[column]).map(|(_, key)| key[0]).collect::<HashSet<_>>().len()
}

/// How many different combinations some columns have, counting each file's apart.
pub(crate) fn distinct(survey: &Survey, columns: &[usize]) -> usize {
    keyed_rows(survey, columns).map(|(_, key)| key).collect::<HashSet<_>>().len()
}

/// Whether a column has one value for each combination of `keys`, blanks aside.
pub(crate) fn follows(survey: &Survey, column: usize, keys: &[usize]) -> bool {
    let mut values = HashMap::new();
    keyed_rows(survey, keys).all(|(row, key)| {
        let id = survey.sheet.id(row, column);
        survey.sheet.value(row, column).is_absent() || *values.entry(key).or_insert(id) == id
    })
}

/// Whether there are several columns, headed alike or not at all, along which the numbers of every row rise.
/// Zeros may pad a row.
pub(crate) fn rise_across(survey: &Survey, columns: &[usize]) -> bool {
    let stem = |&column: &usize| survey.heading(column).trim_end_matches(|last: char| last.is_ascii_digit());
    let rises = |row: u32| {
        columns
            .iter()
            .filter_map(|&column| survey.sheet.number(row, column))
            .filter(|&it| it > 0.0)
            .is_sorted_by(|a, b| a < b)
    };
    let is_alike = |column: &usize| stem(column).is_empty() || stem(column) == stem(&columns[0]);
    columns.len() > 1 && columns.iter().all(is_alike) && survey.rows().all(rises)
}
