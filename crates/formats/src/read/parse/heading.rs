//! Finds the table in a grid: its heading, and which rows are data.

use std::ops::Range;

use crowdseg_core::count_distinct;

use crate::read::grid::{Grid, Id, TITLE_ROWS};
use crate::read::value::{self, Value};
use crate::read::words;
use crate::{Note, Role};

/// Where the table lies in its grid.
pub(crate) struct Outline {
    /// Empty where there is no heading. A heading that ends in a separator has a blank last.
    pub headings: Vec<String>,
    pub heading_line: Option<u32>,
    pub runs: Vec<Range<u32>>,
    /// What was skipped.
    pub notes: Vec<Note>,
}

impl Outline {
    /// Of a grid that has a row.
    pub(crate) fn of(grid: &Grid) -> Self {
        if !grid.keys.is_empty() {
            let runs = std::iter::once(0..grid.len() as u32).collect();
            return Self { headings: grid.keys.clone(), heading_line: Some(0), runs, notes: Vec::new() };
        }
        let (top, has_heading) = top_row(grid);
        let mut heading = if has_heading { grid.row(top).to_vec() } else { Vec::new() };
        let mut outline = data_rows(grid, top + usize::from(has_heading), &heading);
        let titles: Vec<u32> = (0..top).map(|row| grid.line(row)).collect();
        outline.notes.splice(..0, (top > 0).then(|| Note::on_rows(&titles, "title row", "was skipped")));
        if has_heading && lacks_heading_of_row_names(grid, top, &outline.runs) {
            heading.insert(0, Id::BLANK);
        } else if has_heading && grid.first_widths[top] > heading.len() {
            heading.resize(grid.first_widths[top].min(heading.len() + 100), Id::BLANK);
        }
        outline.headings = heading.iter().map(|&id| grid.text(id).into_owned()).collect();
        if has_heading && top > 0 {
            add_groups(&mut outline.headings, grid, top - 1);
        }
        outline.heading_line = has_heading.then(|| grid.line(top));
        outline
    }
}

/// Where headings come again under each merged cell of the row above, as people do under each film, both name a column.
fn add_groups(headings: &mut [String], grid: &Grid, above: usize) {
    let repeats = count_distinct(headings.iter()) + 1 < headings.len();
    let mut group = Id::BLANK;
    for (column, heading) in headings.iter_mut().enumerate().filter(|_| repeats && filled(grid.row(above)) > 1) {
        group = Some(grid.cell(above, column)).filter(|&id| id != Id::BLANK).unwrap_or(group);
        if group != Id::BLANK && !heading.is_empty() {
            *heading = format!("{}_{heading}", grid.text(group));
        }
    }
}

/// Whether each row starts with a row name for which there is no heading, as R writes a table.
fn lacks_heading_of_row_names(grid: &Grid, top: usize, runs: &[Range<u32>]) -> bool {
    let heading = grid.row(top);
    let rows = || runs.iter().cloned().flatten().map(|row| grid.row(row as usize));
    let is_named = |cells: &[Id]| cells.len() == heading.len() + 1 && cells[0].whole().is_some();
    let has_room = heading[0] != Id::BLANK && grid.first_widths[top] == heading.len() && !ends_in_list(grid, top);
    has_room
        && rows().nth(1).is_some()
        && rows().all(is_named)
        && count_distinct(rows().map(|cells| cells[0].whole())) == rows().count()
}

/// Whether a heading's last cell is over a list, which may run on for any number of cells.
fn ends_in_list(grid: &Grid, row: usize) -> bool {
    let last = grid.row(row).last().and_then(|&id| words::hint(&grid.text(id)));
    last.is_some_and(|hint| hint.role == Role::List && hint.is_sure())
}

pub(crate) fn extend(runs: &mut Vec<Range<u32>>, row: u32) {
    match runs.last_mut() {
        Some(run) if run.end == row => run.end += 1,
        _ => runs.push(row..row + 1),
    }
}

/// How many different roles the cells of a row name.
pub(crate) fn known_headings(grid: &Grid, row: usize) -> usize {
    let texts = grid.row(row).iter().take(60).filter(|id| id.whole().is_none()).map(|&id| grid.text(id));
    let hints =
        texts.filter(|text| text.len() < 40).filter_map(|text| words::hint(&text)).filter(|hint| hint.is_sure());
    count_distinct(hints.map(|hint| hint.role).filter(|&role| role != Role::Ignored))
}

fn filled(cells: &[Id]) -> usize {
    cells.iter().filter(|&&id| id != Id::BLANK).count()
}

/// Whether a row's first cell is 0 or a time with a point or a colon, and the next row's is a time too.
fn starts_with_time(grid: &Grid, row: usize) -> bool {
    let is_time = |row: usize| row < grid.len() && value::seconds(&grid.text(grid.cell(row, 0))).is_some();
    let first = grid.cell(row, 0);
    let second = grid.cell(row, 1);
    (first.whole().is_none() || (first.whole() == Some(0) && second.whole().is_none()))
        && is_time(row)
        && (is_time(row + 1) || first.whole().is_none())
}

/// Whether a row has a time with a point or a colon, and so has the next below it. No heading is such a time.
fn has_times(grid: &Grid, row: usize) -> bool {
    let is_time = |id: Id| id.whole().is_none() && value::seconds(&grid.text(id)).is_some();
    let below = if row + 1 < grid.len() { grid.row(row + 1) } else { grid.row(row) };
    grid.row(row).iter().zip(below).take(60).any(|(&own, &next)| is_time(own) && is_time(next))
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
        let heads_numbers = || {
            cells.len() > 3
                && row + 1 < grid.len()
                && grid.row(row + 1).iter().take(3).all(|&id| id != Id::BLANK && is_value(id))
        };
        filled(cells) * 2 > widest
            || heads_numbers()
            || (cells.iter().all(|&id| is_value(id)) && (row == 0 || cells.len() > 1))
    };
    let first_wide = candidates.clone().find(is_wide_enough).unwrap_or(0);
    let best = candidates
        .rev()
        .filter(|&row| !starts_with_time(grid, row) && !has_times(grid, row))
        .map(|row| (known_headings(grid, row), row))
        .max_by_key(|&(known, _)| known);
    match best {
        Some((known, row))
            if known >= 2
                && (row + 1 >= first_wide || filled(grid.row(row)) * 2 > widest || ends_in_list(grid, row)) =>
        {
            return (row, true);
        }
        // Below two words of a title may come a heading that is mostly annotators' names.
        _ => {}
    }
    let cells = grid.row(first_wide);
    // A label track has no heading, and its first label may well be a word such as Silence or Start.
    if cells.len() > 1 && (starts_with_time(grid, first_wide) || has_times(grid, first_wide)) {
        return (first_wide, false);
    }
    let numbers: Vec<u32> = cells.iter().filter_map(|id| id.whole()).collect();
    let below = || (first_wide + 1..grid.len().min(first_wide + 50)).map(|row| grid.row(row));
    let counts_up = numbers.len() >= 3 && numbers[0] <= 1 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1);
    let names_values = (0..cells.len()).any(|column| {
        let mut values = below().filter_map(|row| row.get(column).copied()).filter(|&id| id != Id::BLANK).peekable();
        let is_data = |id: Id| is_value(id) || grid.text(id).split(", ").all(|item| value::seconds(item).is_some());
        // `t` and `x` are ticks, unless they stand over measurements.
        let is_letter = || {
            grid.value(cells[column]) == Value::Yes && values.clone().take(5).all(|id| grid.value(id).label().is_none())
        };
        (!is_data(cells[column]) || is_letter()) && values.peek().is_some() && values.take(5).all(is_data)
    });
    let has_no_values = cells.iter().all(|&id| id == Id::BLANK || !is_value(id));
    (first_wide, counts_up || names_values || has_no_values || known_headings(grid, first_wide) > 0)
}

/// The rows from `first` on, but for further headings, comments and totals.
fn data_rows(grid: &Grid, first: usize, heading: &[Id]) -> Outline {
    let mut runs = Vec::new();
    let mut headings = Vec::new();
    let mut remarks = Vec::new();
    let mut end = grid.len();
    while end > first + 1 && is_footer(grid, end - 1, heading.len()) {
        end -= 1;
    }
    let below_headings = first + further_headings(grid, first, heading);
    let has_words = heading.iter().any(|id| id.whole().is_none());
    for row in first..end {
        let cells = grid.row(row);
        if row < below_headings || (has_words && cells == heading) {
            headings.push(grid.line(row));
        } else if is_remark(grid, cells, heading) {
            remarks.push(grid.line(row));
        } else {
            extend(&mut runs, row as u32);
        }
    }
    remarks.extend((end..grid.len()).map(|row| grid.line(row)));
    let skipped = [(headings, "repeated heading", "was skipped"), (remarks, "row", "of totals or remarks was skipped")];
    let notes = skipped.iter().filter(|(rows, ..)| !rows.is_empty());
    let notes = notes.map(|(rows, noun, text)| Note::on_rows(rows, noun, text)).collect();
    Outline { headings: Vec::new(), heading_line: None, runs, notes }
}

/// How many rows below the heading are headings too: Qualtrics writes two more, and LMEDS one that repeats a part of it.
fn further_headings(grid: &Grid, first: usize, heading: &[Id]) -> usize {
    let is_import_ids = |row: usize| row < grid.len() && grid.text(grid.cell(row, 0)).contains("\"ImportId\"");
    if heading.is_empty() || first >= grid.len() {
        return 0;
    } else if is_import_ids(first + 1) {
        return 2;
    }
    let cells = grid.row(first);
    let key = |id: Id| words::split(&grid.text(id)).concat();
    let pairs = cells.iter().zip(heading).take(200).filter(|(id, _)| grid.value(**id) == Value::Text);
    let repeated = pairs.filter(|(id, name)| key(**id) == key(**name)).count();
    let has_no_values = cells.iter().all(|&id| matches!(grid.value(id), Value::Text | Value::Blank));
    usize::from(is_import_ids(first) || (repeated >= 3 && (has_no_values || repeated * 2 >= filled(heading))))
}

/// A comment, or the line on which Audacity puts the frequencies of the label above.
#[inline]
fn is_remark(grid: &Grid, cells: &[Id], heading: &[Id]) -> bool {
    cells[0].whole().is_none()
        && match heading.len() {
            0 => cells.len() == 3 && grid.text(cells[0]) == "\\",
            width => width > 1 && cells.len() == 1 && grid.text(cells[0]).starts_with('#'),
        }
}

/// Whether a row at the bottom is a total, or a remark set off from a table of this width.
fn is_footer(grid: &Grid, row: usize, width: usize) -> bool {
    let cells = grid.row(row);
    let Some(column) = cells.iter().position(|&id| id != Id::BLANK) else { return false };
    let id = cells[column];
    let above = grid.cell(row - 1, column);
    if (width > 0 && column > width) || is_sum(grid, row, width) {
        return true;
    } else if grid.value(id) != Value::Text || id == above {
        return false;
    }
    let text = grid.text(id);
    let is_count = |&id: &Id| matches!(grid.value(id), Value::Number(number) if number != 0.0 && number != 1.0);
    let is_total = is_word_for_total(&text)
        && cells[column + 1..].iter().all(|&id| grid.value(id) != Value::Text)
        && (above.whole().is_some() || (filled(cells) < width && cells.iter().any(is_count)));
    let is_set_off =
        (row.saturating_sub(3)..row).any(|before| grid.line(before + 1) > grid.line(before).saturating_add(1));
    is_total
        || (filled(cells) == 1
            && column == 0
            && width > 2
            && (is_set_off || above.whole().is_some() || !text.chars().all(char::is_alphanumeric))
            && filled(grid.row(row - 1)) != 1)
}

fn is_word_for_total(text: &str) -> bool {
    words::among(&words::split(text).concat(), "total totals grandtotal sum mean average count")
}

/// Whether a row with a gap, or with a word for it, has the sum of the rows above. That needs no English.
fn is_sum(grid: &Grid, row: usize, width: usize) -> bool {
    let cells = grid.row(row);
    let adds_up = |column: usize| {
        let amount = |row: usize| grid.value(grid.cell(row, column)).amount().unwrap_or(0.0);
        let terms = || (0..row).map(amount).filter(|&term| term > 0.0);
        amount(row) > 1.0 && terms().count() > 4 && (terms().sum::<f64>() - amount(row)).abs() < 0.01
    };
    let is_odd = filled(cells) < filled(grid.row(row - 1)) || cells.iter().any(|&id| is_word_for_total(&grid.text(id)));
    width > 0 && is_odd && (0..cells.len().min(60)).any(adds_up)
}
