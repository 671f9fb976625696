//! From a grid of cells to labels. Each form proposes plans, `weigh` tries them, and the winner is applied.

mod beside;
mod cells;
mod clock;
pub(crate) mod delimited;
mod draft;
mod fact_columns;
mod forms;
mod heading;
mod keys;
mod labels;
mod layout;
mod lists;
pub(crate) mod outcome;
mod plan;
mod profile;
mod select;
mod sheet;
mod sums;
mod survey;
mod tools;
mod transcriber;
mod trend;
mod weigh;

use fact_columns::FactColumns;
use heading::Outline;
use plan::Plan;
use sheet::Sheet;

use super::grid::Grid;
use super::parsed::{PREVIEW_ROWS, PREVIEW_WIDTH, ParsedFile};
use super::words;
use crate::report::{excerpt, listed};
use crate::{ColumnReport, Form, Note, Refusal, Role, limits};

/// Reads a grid, whatever kind of file it came from.
pub(crate) fn read(mut grid: Grid, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    grid.finish();
    if grid.len() == 0 {
        return Err(super::empty());
    }
    let outline = Outline::of(&grid);
    let mut whole = Sheet::new(grid, &outline)?;
    let fact_columns = FactColumns::take(&mut whole);
    outline.notes.into_iter().for_each(|note| parsed.note(note));
    let named = whole.columns.iter().filter(|column| column.hint.is_some_and(words::Hint::is_sure));
    limits::check(named.count().saturating_sub(100), limits::ANNOTATORS, "annotators or columns")?;
    describe(&whole, None, parsed);

    let mut sheet = whole.clone();
    select::keep_chosen(&mut sheet, parsed);
    if sheet.len() == 0 && whole.len() > 0 {
        return Err(select::none_kept(&whole, parsed));
    }
    let weighed = weigh::weigh(&sheet, parsed);
    describe(&whole, weighed.plan.as_ref(), parsed);
    if weighed.read.is_err() {
        parsed.report.readings = weighed.readings;
    }
    parsed.adopt(weighed.read?);
    fact_columns.map_or(Ok(()), |columns| columns.apply(parsed))?;
    if let Some(plan) = weighed.plan {
        parsed.report.sentence = plan.sentence(&sheet);
        note_unused(&sheet.cast(&plan.roles), plan.form, parsed);
    }
    if let Some(line) = whole.cut_row() {
        parsed.note(Note::on_rows(&[line], "row", "cut short by the end of the file").caution());
    }
    Ok(())
}

/// Reports the columns, with their roles under a plan, and the first rows.
fn describe(sheet: &Sheet, plan: Option<&Plan>, parsed: &mut ParsedFile) {
    plan.into_iter().for_each(|plan| parsed.set_form(plan.form));
    let report = |(at, column): (usize, &sheet::Column)| {
        let role = plan.map(|plan| plan.roles[at]).or(parsed.choices.role(&column.name));
        ColumnReport { name: column.name.clone(), role: role.unwrap_or(Role::Ignored) }
    };
    parsed.report.columns = sheet.columns.iter().enumerate().map(report).collect();
    let cells =
        |row: u32| (0..sheet.columns.len()).map(|column| excerpt(&sheet.text(row, column), PREVIEW_WIDTH)).collect();
    parsed.report.preview =
        sheet.rows().take(PREVIEW_ROWS.min(1 + 100_000 / sheet.columns.len().max(1))).map(cells).collect();
}

fn note_unused(sheet: &Sheet, form: Form, parsed: &mut ParsedFile) {
    let fates =
        [(Role::Sum, "taken as a sum"), (Role::Group, "taken for groups of annotators"), (Role::Ignored, "ignored")];
    for (role, fate) in fates {
        let is_guess = |column: &&sheet::Column| column.role == role && parsed.choices.role(&column.name).is_none();
        let is_index = |column: &&sheet::Column| column.name == "column 1" || words::mentions(&column.name, "unnamed");
        let names: Vec<&str> = sheet
            .columns
            .iter()
            .filter(is_guess)
            .filter(|column| !is_index(column) || sheet.heading_line.is_none())
            .map(|column| column.name.as_str())
            .collect();
        if !names.is_empty() && form != Form::Mturk {
            parsed.note(Note::new(format!("{} {fate}", listed("column", &names))));
        }
    }
}
