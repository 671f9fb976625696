//! From a grid of cells to labels: find the table, tell the roles of its columns, read the values.

mod cells;
mod complete;
pub mod delimited;
mod grid;
mod labels;
mod layout;
mod lists;
mod mturk;
mod profile;
mod roles;
mod sheet;
mod sums;
mod transcript;

pub use grid::Grid;
use sheet::Sheet;

use super::document::{Document, PREVIEW_ROWS, PREVIEW_WIDTH};
use super::words;
use crate::report::{excerpt, listed};
use crate::{Choice, ColumnReport, Form, Note, Refusal, Role, limits};

/// Reads a grid, whatever kind of file it came from.
pub fn read(grid: Grid, document: &mut Document) -> Result<(), Refusal> {
    let mut sheet = Sheet::find(grid, document)?;
    let form = roles::assign(&mut sheet, &document.choices)?;
    document.set_form(form);
    let cells =
        |row: u32| (0..sheet.columns.len()).map(|column| excerpt(&sheet.text(row, column), PREVIEW_WIDTH)).collect();
    document.report.preview =
        sheet.rows().take(PREVIEW_ROWS.min(1 + 100_000 / sheet.columns.len().max(1))).map(cells).collect();
    let outcome = read_rows(&mut sheet, form, document);
    document.report.columns =
        sheet.columns.into_iter().map(|column| ColumnReport { name: column.name, role: column.role }).collect();
    outcome
}

fn read_rows(sheet: &mut Sheet, form: Form, document: &mut Document) -> Result<(), Refusal> {
    if sheet.len() == 0 {
        return Err(Refusal::new("the table is empty below its heading", "Add the rows, or leave the file out."));
    }
    if let Some(status) = sheet.column(Role::Status) {
        let rejected = sheet.retain(|sheet, row| !sheet.text(row, status).eq_ignore_ascii_case("rejected"));
        document.note_rows(
            &rejected,
            if form == Form::Mturk { "rejected assignment" } else { "rejected row" },
            "left out",
        );
    }
    let runs_on = lists::list_columns(sheet);
    runs_on.iter().for_each(|&column| sheet.columns[column].role = Role::List);
    sheet.check_widths()?;
    note_unused(sheet, form, document);
    read_form(sheet, form, document)?;
    if document.parts.is_empty() {
        return Err(Refusal::new("the table has no labels", "Fill them in, or say which columns hold them.")
            .settled_by(Choice::Roles));
    }
    Ok(())
}

fn read_form(sheet: &mut Sheet, form: Form, document: &mut Document) -> Result<(), Refusal> {
    let needs = |roles: &[Role], what: &str| {
        let columns = sheet.columns_with(roles);
        let names: Vec<&str> = sheet.columns.iter().map(|column| column.name.as_str()).collect();
        let remedy = "Use headings such as conversation, annotator, utterance and label, or say which column is what.";
        let missing =
            || Refusal::new(format!("no {what} among {}", listed("column", &names)), remedy).settled_by(Choice::Roles);
        if columns.is_empty() { Err(missing()) } else { Ok(columns) }
    };
    let positions = [Role::Utterance, Role::UtteranceName, Role::Task];
    match form {
        Form::Long => {
            let column = needs(&[Role::Label], "labels")?[0];
            if document.choices.form.is_none() && sheet.rows().all(|row| sheet.value(row, column).label() == Some(true))
            {
                document.note(Note::new(
                    "every label is 1 and absent rows are unjudged: choose the form 'marks' if they mean 0",
                ));
            }
            labels::by_rows(sheet, &[vec![column], sheet.columns_with(&[Role::Reference])].concat(), document)
        }
        Form::Wide => {
            let columns = needs(&[Role::Labels, Role::Reference], "labels")?;
            limits::check(columns.len(), limits::ANNOTATORS, "annotators")?;
            // One column of labels beside unknown ones is more likely a long table under unknown headings.
            let is_unknown = |column: &&sheet::Column| {
                column.role == Role::Ignored && column.hint.is_none() && document.choices.role(&column.name).is_none()
            };
            if columns.len() == 1
                && document.choices.form.is_none()
                && sheet.columns.iter().filter(is_unknown).count() > 1
            {
                needs(&[Role::Annotator], "annotator")?;
            }
            labels::by_rows(sheet, &columns, document)
        }
        Form::Rows if sheet.column(Role::Site).is_none() => {
            needs(&[Role::List], "labels")?;
            let spread = lists::spread(sheet)?;
            labels::by_columns(&spread, &spread.columns_with(&[Role::Site]), document)
        }
        Form::Rows => labels::by_columns(sheet, &sheet.columns_with(&[Role::Site]), document),
        Form::Marks => {
            needs(&[Role::List, Role::Utterance, Role::UtteranceName, Role::Task], "utterance numbers")?;
            lists::marks(sheet, document)
        }
        Form::Lengths => needs(&[Role::List], "segment lengths").and_then(|_| lists::lengths(sheet, document)),
        Form::Segments => needs(&[Role::First, Role::Last, Role::Start, Role::End], "segment starts or ends")
            .and_then(|_| lists::segments(sheet, document)),
        Form::Mturk => {
            needs(&[Role::Annotator], "worker")?;
            needs(&[Role::Site, Role::List, Role::First, Role::Last, Role::Label], "answers")?;
            mturk::read(sheet, document)
        }
        Form::Transcript => {
            needs(&[Role::Text, Role::Speaker, Role::Start, Role::End, Role::Pause], "text")?;
            transcript::read(sheet, document)
        }
        Form::NounPhrases => {
            needs(&positions, "utterance numbers")?;
            needs(&[Role::Clause], "clauses")?;
            needs(&[Role::Referent], "referents")?;
            transcript::noun_phrases(sheet, document)
        }
        Form::Separated | Form::Tiers | Form::LabelStudio => Err(super::not_of_form(form)),
    }
}

fn note_unused(sheet: &Sheet, form: Form, document: &mut Document) {
    for (role, fate) in [(Role::Sum, "taken as a sum"), (Role::Ignored, "ignored")] {
        let is_guess = |column: &&sheet::Column| column.role == role && document.choices.role(&column.name).is_none();
        let is_index = |column: &&sheet::Column| column.name == "column 1" || words::mentions(&column.name, "unnamed");
        let names: Vec<&str> = sheet
            .columns
            .iter()
            .filter(is_guess)
            .filter(|column| !is_index(column) || sheet.heading_line.is_none())
            .map(|column| column.name.as_str())
            .collect();
        if !names.is_empty() && form != Form::Mturk {
            document.note(Note::new(format!("{} {fate}", listed("column", &names))));
        }
    }
}
