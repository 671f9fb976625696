//! Finds the table in a grid: its heading, its columns and its rows of data.

use std::borrow::Cow;
use std::ops::Range;

use hashbrown::HashMap;

use crowdseg_core::count_distinct;

use super::grid::{Grid, Id};
use crate::read::document::Document;
use crate::read::value::Value;
use crate::read::words::{self, Hint};
use crate::report::quoted;
use crate::{Refusal, Role, limits};

/// How far down the heading may be.
pub const TITLE_ROWS: usize = 30;

pub struct Column {
    /// Unique within the sheet.
    pub name: String,
    /// Empty where it has none.
    pub heading: String,
    pub hint: Option<Hint>,
    pub role: Role,
    index: usize,
}

/// A table. Rows are indices into the grid.
pub struct Sheet {
    pub grid: Grid,
    pub columns: Vec<Column>,
    /// The line of the heading, if there is one.
    pub heading_line: Option<u32>,
    runs: Vec<Range<u32>>,
}

impl Sheet {
    pub fn find(mut grid: Grid, document: &mut Document) -> Result<Self, Refusal> {
        grid.finish();
        if grid.len() == 0 {
            return Err(crate::read::empty());
        }
        if !grid.keys.is_empty() {
            let keys = std::mem::take(&mut grid.keys);
            let mut sheet = Self { heading_line: Some(0), ..Self::with_roles(grid, &[]) };
            return sheet.name_columns(&keys).map(|()| sheet);
        }
        let (top, has_heading) = top_row(&grid);
        let titles: Vec<u32> = (0..top).map(|row| grid.line(row)).collect();
        document.note_rows(&titles, "title row", "skipped");
        let mut heading = if has_heading { grid.row(top).to_vec() } else { Vec::new() };
        let runs = data_rows(&grid, top + usize::from(has_heading), &heading, document);
        let heading_line = has_heading.then(|| grid.line(top));
        let mut sheet = Self { grid, columns: Vec::new(), heading_line, runs };
        // R leaves out the heading of its row names.
        let is_row_name = |(number, row): (u32, u32)| {
            let cells = sheet.grid.row(row as usize);
            cells.len() == heading.len() + 1 && cells[0].whole().is_some_and(|name| name >= number)
        };
        if has_heading
            && heading[0] != Id::BLANK
            && sheet.len() > 1
            && (1..).zip(sheet.rows()).all(is_row_name)
            && known_headings(&sheet.grid, top) != 2
        {
            heading.insert(0, Id::BLANK);
        }
        sheet.name_columns(&heading.iter().map(|&id| sheet.grid.text(id).into_owned()).collect::<Vec<_>>())?;
        Ok(sheet)
    }

    /// A table made by a reader, which knows its columns.
    pub fn with_roles(grid: Grid, roles: &[Role]) -> Self {
        let column = |(index, &role): (usize, &Role)| Column {
            name: role.name().into(),
            heading: role.name().into(),
            hint: None,
            role,
            index,
        };
        let runs = std::iter::once(0..grid.len() as u32).collect();
        Self { grid, columns: roles.iter().enumerate().map(column).collect(), heading_line: None, runs }
    }

    fn name_columns(&mut self, headings: &[String]) -> Result<(), Refusal> {
        let mut is_used: Vec<bool> = headings.iter().map(|heading| !heading.is_empty()).collect();
        for cells in self.rows().map(|row| self.grid.row(row as usize)) {
            is_used.resize(is_used.len().max(cells.len()), false);
            is_used.iter_mut().zip(cells).for_each(|(is_used, &id)| *is_used |= id != Id::BLANK);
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

    pub fn rows(&self) -> impl Iterator<Item = u32> + Clone + '_ {
        self.runs.iter().cloned().flatten()
    }

    pub fn len(&self) -> usize {
        self.runs.iter().map(ExactSizeIterator::len).sum()
    }

    /// Keeps the rows for which `keep` holds, and returns the lines of the others.
    pub fn retain(&mut self, keep: impl Fn(&Self, u32) -> bool) -> Vec<u32> {
        let (mut runs, mut dropped) = (Vec::new(), Vec::new());
        self.rows().for_each(|row| if keep(self, row) { extend(&mut runs, row) } else { dropped.push(self.line(row)) });
        self.runs = runs;
        dropped
    }

    #[inline]
    pub fn id(&self, row: u32, column: usize) -> Id {
        self.grid.cell(row as usize, self.columns[column].index)
    }

    #[inline]
    pub fn value(&self, row: u32, column: usize) -> Value {
        self.grid.value(self.id(row, column))
    }

    pub fn text(&self, row: u32, column: usize) -> Cow<'_, str> {
        self.grid.text(self.id(row, column))
    }

    /// The text in a column that may not exist.
    pub fn text_or_empty(&self, row: u32, column: Option<usize>) -> Cow<'_, str> {
        column.map(|column| self.text(row, column)).unwrap_or_default()
    }

    pub fn line(&self, row: u32) -> u32 {
        self.grid.line(row as usize)
    }

    /// The first column with this role.
    pub fn column(&self, role: Role) -> Option<usize> {
        self.columns.iter().position(|column| column.role == role)
    }

    pub fn columns_with(&self, roles: &[Role]) -> Vec<usize> {
        (0..self.columns.len()).filter(|&column| roles.contains(&self.columns[column].role)).collect()
    }

    /// A cell, for a message.
    pub fn place(&self, row: u32, column: usize) -> String {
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

    /// Refuses a row that runs past the heading: an unquoted separator has shifted its cells.
    pub fn check_widths(&self) -> Result<(), Refusal> {
        let named = self.columns.iter().rposition(|column| !column.heading.is_empty());
        let Some(first_extra) =
            named.map(|last| last + 1).filter(|&extra| self.grid.is_delimited && extra < self.columns.len())
        else {
            return Ok(());
        };
        let is_long = |&row: &u32| self.grid.row(row as usize).len() > self.columns[first_extra - 1].index + 1;
        match self.rows().find(is_long) {
            Some(row) if self.columns[first_extra..].iter().all(|column| column.role == Role::Ignored) => {
                let extra = self.grid.text(self.grid.row(row as usize).last().copied().unwrap_or_default());
                let remedy = "Put quotes around text that holds the separator, or give the last column a heading.";
                Err(Refusal::new(format!("more cells than the heading has, ending in {}", quoted(&extra)), remedy)
                    .at_row(self.line(row)))
            }
            _ => Ok(()),
        }
    }
}

fn extend(runs: &mut Vec<Range<u32>>, row: u32) {
    match runs.last_mut() {
        Some(run) if run.end == row => run.end += 1,
        _ => runs.push(row..row + 1),
    }
}

/// How many different roles the cells of a row name.
pub fn known_headings(grid: &Grid, row: usize) -> usize {
    let texts = grid.row(row).iter().take(60).filter(|id| id.whole().is_none()).map(|&id| grid.text(id));
    let hints =
        texts.filter(|text| text.len() < 40).filter_map(|text| words::hint(&text)).filter(|hint| hint.is_sure());
    count_distinct(hints.map(|hint| hint.role).filter(|&role| role != Role::Ignored))
}

fn filled(cells: &[Id]) -> usize {
    cells.iter().filter(|&&id| id != Id::BLANK).count()
}

/// The table's first row, and whether that is a heading.
fn top_row(grid: &Grid) -> (usize, bool) {
    let first_rows = 0..grid.len().min(TITLE_ROWS);
    let is_comment = |row: usize| grid.text(grid.cell(row, 0)).starts_with("# ") && known_headings(grid, row) < 3;
    let candidates = first_rows.filter(|&row| !is_comment(row));
    let widest =
        (0..grid.len().min(200)).filter(|&row| !is_comment(row)).map(|row| filled(grid.row(row))).max().unwrap_or(0);
    let is_value = |id: Id| grid.value(id) != Value::Text;
    let is_wide_enough = |&row: &usize| {
        let cells = grid.row(row);
        filled(cells) * 2 > widest || (cells.iter().all(|&id| is_value(id)) && (row == 0 || cells.len() > 1))
    };
    let first_wide = candidates.clone().find(is_wide_enough).unwrap_or(0);
    let best = candidates.rev().map(|row| (known_headings(grid, row), row)).max_by_key(|&(known, _)| known);
    match best {
        Some((known, row)) if known >= 2 && (row + 1 >= first_wide || filled(grid.row(row)) * 2 > widest) => {
            return (row, true);
        }
        // Below two words of a title may come a heading that is mostly annotators' names.
        _ => {}
    }
    let cells = grid.row(first_wide);
    let numbers: Vec<u32> = cells.iter().filter_map(|id| id.whole()).collect();
    let below = || (first_wide + 1..grid.len().min(first_wide + 50)).map(|row| grid.row(row));
    let counts_up = numbers.len() >= 3 && numbers[0] <= 1 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1);
    let names_values = (0..cells.len()).any(|column| {
        let mut values = below().filter_map(|row| row.get(column).copied()).filter(|&id| id != Id::BLANK).peekable();
        !is_value(cells[column]) && values.peek().is_some() && values.take(5).all(is_value)
    });
    let has_no_values = cells.iter().all(|&id| id == Id::BLANK || !is_value(id));
    (first_wide, counts_up || names_values || has_no_values || known_headings(grid, first_wide) > 0)
}

/// The rows from `first` on, but for repeated headings, comments and totals.
fn data_rows(grid: &Grid, first: usize, heading: &[Id], document: &mut Document) -> Vec<Range<u32>> {
    let (mut runs, mut headings, mut remarks) = (Vec::new(), Vec::new(), Vec::new());
    let words_in_heading = heading.iter().filter(|&&id| id != Id::BLANK && id.whole().is_none()).count();
    let mut end = grid.len();
    while end > first + 1 && is_footer(grid, end - 1, heading.len()) {
        end -= 1;
    }
    for row in first..end {
        let cells = grid.row(row);
        let repeats = |(id, name): &(&Id, &Id)| id == name && **id != Id::BLANK && id.whole().is_none();
        let repeated = cells.iter().zip(heading).filter(repeats).count();
        let is_heading =
            repeated > 0 && (cells == heading || (row == first && repeated >= 3 && repeated * 2 >= words_in_heading));
        if is_heading {
            headings.push(grid.line(row));
        } else if cells[0].whole().is_none()
            && cells.len() == 1
            && heading.len() > 1
            && grid.text(cells[0]).starts_with('#')
        {
            remarks.push(grid.line(row));
        } else {
            extend(&mut runs, row as u32);
        }
    }
    remarks.extend((end..grid.len()).map(|row| grid.line(row)));
    document.note_rows(&headings, "repeated heading", "skipped");
    document.note_rows(&remarks, "row", "of totals or remarks skipped");
    runs
}

/// Whether a row at the bottom is a total, or a remark set off from a table of this width.
fn is_footer(grid: &Grid, row: usize, width: usize) -> bool {
    let cells = grid.row(row);
    let Some(column) = cells.iter().position(|&id| id != Id::BLANK) else { return false };
    let (id, above) = (cells[column], grid.cell(row - 1, column));
    if width > 0 && column > width {
        return true;
    } else if grid.value(id) != Value::Text || id == above {
        return false;
    }
    let text = grid.text(id);
    let is_count = |&&id: &&Id| matches!(grid.value(id), Value::Number(number) if number != 0.0 && number != 1.0);
    let is_total = words::among(&words::split(&text).concat(), "total totals grandtotal sum mean average count")
        && cells[column + 1..].iter().all(|&id| grid.value(id) != Value::Text)
        && (above.whole().is_some() || (filled(cells) < width && cells.iter().filter(is_count).count() > 1));
    let is_set_off =
        (row.saturating_sub(3)..row).any(|before| grid.line(before + 1) > grid.line(before).saturating_add(1));
    is_total
        || (filled(cells) == 1
            && column == 0
            && width > 2
            && (is_set_off || above.whole().is_some() || !text.chars().all(char::is_alphanumeric))
            && filled(grid.row(row - 1)) != 1)
}
