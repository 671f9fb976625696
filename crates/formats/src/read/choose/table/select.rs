//! Leaves out the rows that the user or their own status rules out.

use super::sheet::Sheet;
use crate::read::parsed::ParsedFile;
use crate::read::value::Value;
use crate::read::words;
use crate::report::{listed, quoted};
use crate::{Choice, FileChoices, Form, Note, Refusal, Role, Values};

/// Keeps the rows that have the values chosen. Returns a note for each column that left some out.
pub(crate) fn keep_chosen(sheet: &mut Sheet, choices: &FileChoices) -> Vec<Note> {
    let mut notes = Vec::new();
    for column in (0..sheet.columns.len()).filter(|_| !choices.keep.is_empty()) {
        let Some(values) = choices.kept(&sheet.columns[column].name) else { continue };
        let dropped = sheet.retain(|sheet, row| values.contains(&*sheet.text(row, column)));
        let values: Vec<String> = values.iter().map(|value| quoted(value)).collect();
        let text = format!(
            "was left out, because {} is not {} there",
            quoted(&sheet.columns[column].name),
            values.join(" or ")
        );
        notes.extend((!dropped.is_empty()).then(|| Note::counted(dropped.len(), "row", &text)));
    }
    notes
}

/// Says that no row has the values chosen, and which values there are.
pub(crate) fn none_kept(whole: &Sheet, choices: &FileChoices) -> Refusal {
    let column = whole.columns.iter().position(|column| choices.kept(&column.name).is_some()).unwrap_or(0);
    let mut values = whole.values(column, 1_000).unwrap_or_default();
    values.sort();
    let remedy = format!("Choose one of {} in {}.", listed("value", &values), quoted(&whole.columns[column].name));
    Refusal::new("no row has the values that you chose to keep", remedy).settled_by(Choice::Keep)
}

/// Turns the cells of some columns into yes and no, if the user has said which value is a mark.
pub(crate) fn recode(sheet: &mut Sheet, columns: &[usize], choices: &FileChoices) {
    if let Some(mark) = &choices.mark_value {
        sheet.recode(columns, |text| text.eq_ignore_ascii_case(mark));
    } else if choices.values == Some(Values::AnyText) {
        sheet.recode(columns, |text| !Value::of(text).is_absent() && Value::of(text).label() != Some(false));
    }
}

/// Leaves out work that was rejected or never handed in, and a survey's previews, tests and spam.
pub(crate) fn drop_void(sheet: &mut Sheet, form: Form, parsed: &mut ParsedFile) {
    let noun = if form == Form::Mturk { "assignment" } else { "row" };
    for column in sheet.columns_with(&[Role::Status]) {
        let heading = sheet.columns[column].heading.clone();
        if heading.eq_ignore_ascii_case("finished") {
            let unfinished = sheet.retain(|sheet, row| sheet.value(row, column).label() != Some(false));
            parsed.note_rows(&unfinished, "unfinished response", "was left out");
            continue;
        }
        for status in ["rejected", "expired", "skipped", "active"] {
            // Toloka's ACTIVE is work in progress; elsewhere the word may mean anything.
            if status == "rejected" || status == "expired" || heading.starts_with("ASSIGNMENT") {
                let void = sheet.retain(|sheet, row| !sheet.text(row, column).eq_ignore_ascii_case(status));
                parsed.note_rows(&void, &format!("{status} {noun}"), "was left out");
            }
        }
        if sheet.columns.iter().any(|column| column.heading.eq_ignore_ascii_case("responseid")) {
            let trials = sheet.retain(|sheet, row| !is_survey_trial(sheet, row, column));
            parsed.note_rows(&trials, "response", "was left out as a preview, a test or spam");
        }
    }
}

/// In Qualtrics's numeric status, the bits 1, 2 and 8 stand for a preview, a test and spam.
fn is_survey_trial(sheet: &Sheet, row: u32, column: usize) -> bool {
    match sheet.value(row, column) {
        Value::Text => words::mentions(&sheet.text(row, column), "preview test spam"),
        value => value.whole().is_some_and(|status| status & 0b1011 != 0),
    }
}
