//! A row per annotation, with its spans as JSON in a cell: Label Studio's CSV and JSON-MIN, doccano, and Turk's entities.

use super::prelude::*;
use crate::read::parse::json::spans::{self, Material, Work};

pub(crate) fn propose(survey: &Survey) -> Vec<Candidate> {
    let mut draft = Draft::of(survey);
    let sheet = survey.sheet;
    let columns = 0..draft.roles.len().min(300);
    let holds_spans = |&column: &usize| {
        let mut cells = survey.rows().take(200).map(|row| sheet.text(row, column));
        cells.any(|text| text.starts_with(['[', '{']) && spans::in_cell(&text).is_ok_and(|spans| !spans.is_empty()))
    };
    // doccano writes a file for a member who marked nothing, too.
    let is_empty_list =
        |&column: &usize| survey.rows().all(|row| sheet.text(row, column) == "[]") && draft.has(Role::Text);
    let is_answer = |&column: &usize| words::among(&survey.heading(column).to_lowercase(), "label labels entities");
    let found = columns.clone().find(holds_spans).or_else(|| columns.clone().filter(is_answer).find(is_empty_list));
    let Some(answers) = draft.column(Role::Spans).or(found) else { return draft.offer(Form::Spans, None) };
    let first_length = |column: usize| survey.rows().next().map_or(0, |row| sheet.text(row, column).len());
    let is_turk = sheet.called("workerid").is_some();
    let is_input = |&column: &usize| column != answers && (!is_turk || survey.heading(column).starts_with("Input"));
    let is_material = |&column: &usize| {
        survey.profile(column).is_prose()
            || survey.rows().take(1).any(|row| spans::address(&sheet.text(row, column)).is_some())
    };
    let text = columns
        .clone()
        .filter(is_input)
        .filter(is_material)
        .max_by_key(|&column| (survey.heading(column) == "text", first_length(column)));
    let names_it = |&column: &usize| {
        let is_short = survey.rows().take(20).all(|row| (1..=200).contains(&sheet.text(row, column).len()));
        Some(column) != text && is_short && survey.hint(column).is_some_and(|hint| hint.role == Role::Conversation)
    };
    let is_address =
        |&column: &usize| survey.rows().take(1).any(|row| spans::address(&sheet.text(row, column)).is_some());
    let conversation = columns
        .clone()
        .filter(is_input)
        .find(names_it)
        .or(text.filter(is_address))
        .or(sheet.called("hitid"))
        .or(sheet.called("id"));
    let annotator = sheet.called("workerid").or(draft.column(Role::Annotator));
    draft.reopen(&[Role::Conversation, Role::Annotator, Role::Text]);
    for (column, role) in [
        (text, Role::Text),
        (conversation, Role::Conversation),
        (annotator, Role::Annotator),
        (Some(answers), Role::Spans),
    ] {
        column.filter(|_| !draft.has(role)).into_iter().for_each(|column| draft.give(column, role));
    }
    draft.offer(Form::Spans, Some(Support::Certain))
}

pub(crate) fn apply(sheet: &Sheet, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    let answers = needs(sheet, &[Role::Spans], "spans")?[0];
    let cancelled = sheet.called("wascancelled");
    let mut kept = sheet.clone();
    let dropped =
        kept.retain(|sheet, row| cancelled.is_none_or(|column| sheet.value(row, column).label() != Some(true)));
    parsed.note_rows(&dropped, "cancelled annotation", "was left out");
    for group in layout::groups(&kept, parsed)? {
        let mut works = Vec::new();
        for (annotator, rows) in &group.annotators {
            for &row in rows {
                let selections = spans::in_cell(&sheet.text(row, answers))
                    .map_err(|refusal| refusal.at(sheet.place(row, answers)))?;
                // doccano exports every text for every member, whether or not they ever opened it.
                if selections.is_empty() && annotator.is_empty() {
                    parsed.count(1, "text", "with no spans was read as not annotated");
                    continue;
                }
                works.push(Work { annotator: annotator.clone(), is_reference: false, selections });
            }
        }
        let first_row = group.annotators[0].1[0];
        let material = Material::of_cell(&sheet.text_or_empty(first_row, sheet.column(Role::Text)));
        let mut part = group.part();
        part.conversation = spans::address(&part.conversation).unwrap_or(part.conversation);
        spans::add(part, material, works, parsed).map_err(|refusal| refusal.at_row(sheet.line(first_row)))?;
    }
    Ok(())
}
