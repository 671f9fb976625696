//! A row per annotator, with what is known of them.

use super::prelude::*;

pub(crate) fn propose(survey: &Survey) -> Vec<Candidate> {
    let mut draft = Draft::of(survey);
    let is_personal =
        |column: usize| words::mentions(survey.heading(column), "group age sex gender expertise language");
    let is_about_people = (0..draft.roles.len().min(100)).any(is_personal) || survey.choices.form.is_some();
    if !draft.has(Role::Annotator) && is_about_people && survey.hint(0).is_none_or(|hint| hint.is_bare_id()) {
        draft.give(0, Role::Annotator);
    }
    let people = draft.columns(&[Role::Annotator]);
    let holds_marks = |&column: &usize| survey.has_lists(column) || survey.profile(column).bits > 0;
    let is_numbered = |&&column: &&usize| {
        survey.heading(column).is_empty() || value::trailing_number(survey.heading(column)).is_some()
    };
    let fits = !people.is_empty()
        && survey.sheet.heading_line.is_some()
        && (survey.sheet.height() > 1 || is_about_people)
        && draft
            .columns(&[
                Role::Label,
                Role::List,
                Role::Text,
                Role::Start,
                Role::End,
                Role::First,
                Role::Last,
                Role::Task,
                Role::Conversation,
            ])
            .is_empty()
        && draft.columns(POSITIONS).iter().all(|&column| survey.hint(column).is_some_and(|hint| hint.is_bare_id()))
        && (1..100).contains(&draft.open.len())
        && draft.open.iter().filter(is_numbered).count() < 3
        && !draft.open.iter().any(holds_marks)
        && trend::distinct(survey, &people) == survey.rows().count();
    let named = draft.open.iter().copied().filter(|&column| !survey.heading(column).is_empty()).take(100);
    draft.give_all(&named.collect::<Vec<_>>(), Role::Group);
    draft.offer(Form::Annotators, fits.then_some(Support::Likely))
}

pub(crate) fn apply(sheet: &Sheet, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    needs(sheet, &[Role::Annotator], "annotator")?;
    needs(sheet, &[Role::Group, Role::AnnotatorRole], "groups")?;
    layout::groups(sheet, parsed).map(drop)
}
