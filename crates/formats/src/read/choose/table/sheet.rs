//! A table: named columns with their roles, over the rows of a grid.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;
use std::rc::Rc;

use hashbrown::HashMap;

use crate::read::grid::{Grid, Id};
use crate::read::parse::heading::{Outline, extend};
use crate::read::value::{self, Value};
use crate::read::words::{self, Hint};
use crate::report::quoted;
use crate::{Refusal, Role, limits};

#[derive(Clone)]
pub(crate) struct Column {
    /// Unique within the sheet.
    pub name: String,
    /// Empty where it has none.
    pub heading: String,
    pub hint: Option<Hint>,
    pub role: Role,
    index: usize,
}

/// Rows are indices into the grid, which copies share.
#[derive(Clone, Default)]
pub(crate) struct Sheet {
    pub grid: Rc<Grid>,
    pub columns: Vec<Column>,
    /// The line of the heading, if there is one.
    pub heading_line: Option<u32>,
    /// The columns that say where marks are, in the forms whose rows may say nothing of that.
    pub places: Vec<usize>,
    heading_width: usize,
    /// The first row of each file but the first, where like files are stacked.
    file_starts: Vec<u32>,
    runs: Vec<Range<u32>>,
    beside: Vec<usize>,
}

impl Sheet {
    /// A table in which no column has a role yet.
    pub(crate) fn new(grid: Grid, outline: &Outline) -> Result<Self, Refusal> {
        let heading_line = outline.heading_line;
        let runs = outline.runs.clone();
        let mut sheet =
            Self { grid: Rc::new(grid), heading_line, heading_width: outline.headings.len(), runs, ..Self::default() };
        sheet.name_columns(&outline.headings)?;
        Ok(sheet)
    }

    /// A copy whose columns have these roles.
    pub(crate) fn cast(&self, roles: &[Role]) -> Self {
        let mut sheet = self.clone();
        sheet.columns.iter_mut().zip(roles).for_each(|(column, &role)| column.role = role);
        sheet.beside = sheet.columns_with(&[Role::Group, Role::AnnotatorRole, Role::Duration, Role::Length]);
        sheet
    }

    /// A copy with only the first rows.
    pub(crate) fn head(&self, rows: usize) -> Self {
        let mut runs = Vec::new();
        self.rows().take(rows).for_each(|row| extend(&mut runs, row));
        Self { runs, ..self.clone() }
    }

    /// A table made by a reader, which knows its columns.
    pub(crate) fn with_roles(grid: Grid, roles: &[Role]) -> Self {
        let column = |(index, &role): (usize, &Role)| Column {
            name: role.name().into(),
            heading: role.name().into(),
            hint: None,
            role,
            index,
        };
        let runs = std::iter::once(0..grid.len() as u32).collect();
        Self { grid: Rc::new(grid), columns: roles.iter().enumerate().map(column).collect(), runs, ..Self::default() }
    }

    /// Takes these columns, in their order. One that it lacks is blank.
    pub(crate) fn align(&mut self, columns: &[Column]) {
        let own: HashMap<String, usize> = self.columns.drain(..).map(|column| (column.name, column.index)).collect();
        let found =
            |column: &Column| Column { index: own.get(&*column.name).copied().unwrap_or(usize::MAX), ..column.clone() };
        self.columns = columns.iter().map(found).collect();
    }

    /// Tables with the same columns, one below the other.
    pub(crate) fn stacked(sheets: &[Self]) -> Result<Self, Refusal> {
        let first = &sheets[0];
        if sheets.len() == 1 {
            return Ok(first.clone());
        }
        let mut grid = Grid::default();
        grid.has_answers = first.grid.has_answers;
        let mut file_starts = Vec::new();
        for sheet in sheets.iter().filter(|sheet| sheet.len() > 0) {
            file_starts.extend((grid.len() > 0).then_some(grid.len() as u32));
            for row in sheet.rows() {
                grid.push_row(sheet.line(row), (0..sheet.columns.len()).map(|column| sheet.text(row, column)))?;
            }
        }
        let columns = first.columns.iter().zip(0..).map(|(column, index)| Column { index, ..column.clone() }).collect();
        let runs = std::iter::once(0..grid.len() as u32).collect();
        Ok(Self {
            grid: Rc::new(grid),
            columns,
            heading_line: first.heading_line,
            file_starts,
            runs,
            ..Self::default()
        })
    }

    /// Which of the stacked files a row is from.
    pub(crate) fn file(&self, row: u32) -> usize {
        self.file_starts.partition_point(|&start| start <= row)
    }

    /// How many rows a file has, on average.
    pub(crate) fn height(&self) -> usize {
        self.len() / (self.file_starts.len() + 1)
    }

    /// Makes labels of the filled cells of some columns.
    pub(crate) fn recode(&mut self, columns: &[usize], is_mark: impl Fn(&str) -> bool) {
        for (row, &column) in
            self.runs.clone().into_iter().flatten().flat_map(|row| columns.iter().map(move |it| (row, it)))
        {
            let is_mark = is_mark(&self.text(row, column));
            if is_mark && self.id(row, column) != Id::BLANK || !self.value(row, column).is_absent() {
                Rc::make_mut(&mut self.grid).set_label(row as usize, self.columns[column].index, is_mark);
            }
        }
    }

    fn name_columns(&mut self, headings: &[String]) -> Result<(), Refusal> {
        let mut is_used: Vec<bool> = headings.iter().map(|heading| !heading.is_empty()).collect();
        let mut all_are_used = false;
        for cells in self.rows().map(|row| self.grid.row(row as usize)) {
            if cells.len() <= is_used.len() && all_are_used {
                continue;
            }
            is_used.resize(is_used.len().max(cells.len()), false);
            is_used.iter_mut().zip(cells).for_each(|(is_used, &id)| *is_used |= id != Id::BLANK);
            all_are_used = !is_used.contains(&false);
        }
        let mut copies = HashMap::new();
        for index in (0..is_used.len()).filter(|&index| is_used[index]) {
            let heading = headings.get(index).map(|heading| heading.trim().to_string()).unwrap_or_default();
            let name = if heading.is_empty() { format!("column {}", index + 1) } else { heading.clone() };
            let copy = *copies.entry(name.clone()).and_modify(|copy| *copy += 1).or_insert(1);
            let name = if copy == 1 { name } else { format!("{name} ({copy})") };
            self.columns.push(Column { name, hint: words::hint(&heading), heading, role: Role::Ignored, index });
        }
        limits::check(
            self.len().saturating_mul(self.columns.len()),
            4 * limits::CELLS,
            "cells in a table, blanks included",
        )
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = u32> + Clone + '_ {
        self.runs.iter().cloned().flatten()
    }

    pub(crate) fn len(&self) -> usize {
        self.runs.iter().map(ExactSizeIterator::len).sum()
    }

    /// Keeps the rows for which `keep` holds, and returns the lines of the others.
    pub(crate) fn retain(&mut self, keep: impl Fn(&Self, u32) -> bool) -> Vec<u32> {
        let mut runs = Vec::new();
        let mut dropped = Vec::new();
        self.rows().for_each(|row| if keep(self, row) { extend(&mut runs, row) } else { dropped.push(self.line(row)) });
        self.runs = runs;
        dropped
    }

    #[inline]
    pub(crate) fn id(&self, row: u32, column: usize) -> Id {
        self.grid.cell(row as usize, self.columns[column].index)
    }

    #[inline]
    pub(crate) fn value(&self, row: u32, column: usize) -> Value {
        self.grid.value(self.id(row, column))
    }

    /// A number, or the seconds of a time such as `1:02`.
    pub(crate) fn number(&self, row: u32, column: usize) -> Option<f64> {
        match self.value(row, column) {
            Value::Number(number) => Some(number),
            Value::Text => value::seconds(&self.text(row, column)),
            _ => None,
        }
    }

    pub(crate) fn text(&self, row: u32, column: usize) -> Cow<'_, str> {
        self.grid.text(self.id(row, column))
    }

    /// A column's different texts in rows from all over the table, the commonest first. `None` if there are more than `most`.
    pub(crate) fn values(&self, column: usize, most: usize) -> Option<Vec<String>> {
        let mut counts = HashMap::<Id, usize>::new();
        for id in
            self.rows().step_by((self.len() / 5_000) | 1).map(|row| self.id(row, column)).filter(|&id| id != Id::BLANK)
        {
            *counts.entry(id).or_default() += 1;
            (counts.len() <= most).then_some(())?;
        }
        let mut values = Vec::from_iter(counts.into_iter().map(|(id, count)| (Reverse(count), self.grid.text(id))));
        values.sort();
        Some(values.into_iter().map(|(_, text)| text.into_owned()).collect())
    }

    pub(crate) fn segment_type(&self, row: u32) -> String {
        let column = self.column(Role::Type).filter(|&column| !self.value(row, column).is_absent());
        self.text_or_empty(row, column).into()
    }

    /// The text in a column that may not exist.
    pub(crate) fn text_or_empty(&self, row: u32, column: Option<usize>) -> Cow<'_, str> {
        column.map(|column| self.text(row, column)).unwrap_or_default()
    }

    pub(crate) fn line(&self, row: u32) -> u32 {
        self.grid.line(row as usize)
    }

    /// The column whose heading is these words, written together in lower case.
    pub(crate) fn called(&self, name: &str) -> Option<usize> {
        self.columns.iter().take(300).position(|column| words::split(&column.heading).concat() == name)
    }

    /// The first column with this role.
    pub(crate) fn column(&self, role: Role) -> Option<usize> {
        self.columns.iter().position(|column| column.role == role)
    }

    pub(crate) fn columns_with(&self, roles: &[Role]) -> Vec<usize> {
        (0..self.columns.len()).filter(|&column| roles.contains(&self.columns[column].role)).collect()
    }

    /// The columns that say something about an annotator or a conversation as a whole.
    pub(crate) fn columns_beside(&self) -> &[usize] {
        &self.beside
    }

    /// A cell, for a message.
    pub(crate) fn place(&self, row: u32, column: usize) -> String {
        match self.line(row) {
            // JSON that is keyed by names has no rows.
            0 => self
                .columns_with(&[Role::Conversation, Role::Annotator])
                .iter()
                .map(|&key| quoted(&self.text(row, key)))
                .collect::<Vec<_>>()
                .join(", "),
            line => format!("row {line}, column {}", quoted(&self.columns[column].name)),
        }
    }

    /// The line of the last row, if the file ends in the middle of it.
    pub(crate) fn cut_row(&self) -> Option<u32> {
        let last = self.runs.last()?.end.checked_sub(1).filter(|_| self.grid.ends_in_row && self.len() > 2)?;
        let width = |row: u32| self.grid.row(row as usize).len();
        let mut above = self.runs.iter().cloned().flatten().rev().skip(1).take(200);
        above.all(|row| width(row) > width(last)).then(|| self.line(last))
    }

    /// Refuses a row that runs past the heading: an unquoted separator has shifted its cells.
    pub(crate) fn check_widths(&self) -> Result<(), Refusal> {
        let is_extra = |column: &&Column| (self.heading_width..usize::MAX).contains(&column.index);
        let mut extra = self.columns.iter().filter(is_extra).peekable();
        let is_unread = extra.peek().is_some() && extra.all(|column| column.role == Role::Ignored);
        if !is_unread || self.heading_width == 0 || !self.grid.is_delimited {
            return Ok(());
        }
        let is_long = |&row: &u32| self.grid.row(row as usize).len() > self.heading_width;
        let Some(row) = self.rows().find(is_long) else { return Ok(()) };
        let last = self.grid.text(self.grid.row(row as usize).last().copied().unwrap_or_default());
        let remedy = "Put quotes around text that holds the separator, or give the last column a heading.";
        Err(Refusal::new(format!("this row has more cells than the heading, and ends in {}", quoted(&last)), remedy)
            .at_row(self.line(row)))
    }
}
