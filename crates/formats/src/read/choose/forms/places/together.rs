//! Columns of marks that belong together: a list for each conversation, or a row or a column for each annotator.

use super::wants_times;
use crate::read::choose::forms::prelude::*;

/// Several columns that belong together, with the draft that suits them and its support.
pub(super) fn side_by_side<'a>(
    draft: &Draft<'a>,
    columns: &[usize],
    form: Form,
) -> Option<(Draft<'a>, Vec<usize>, Support)> {
    let survey = draft.survey;
    let mut draft = draft.clone();
    let has_times =
        columns.iter().any(|&column| survey.profile(column).fractions > 0 || words::is_time(survey.heading(column)));
    if columns.len() < 2
        || columns.len() > limits::ANNOTATORS
        || (form == Form::Presses && !has_times && !wants_times(survey))
    {
        return None;
    }
    keys::name_annotators(&mut draft);
    // A column of lists for each conversation, or else for each annotator.
    let mut lists = Vec::from_iter(columns.iter().copied().filter(|&column| survey.profile(column).is_series()));
    let has_own_people = draft.has(Role::Annotator) || survey.sheet.height() < survey.sheet.len();
    if form == Form::Presses && (has_own_people || lists.iter().any(|&column| words::is_time(survey.heading(column)))) {
        lists = different_lists(survey, &lists);
    }
    // A list that is only on rows with no stimulus is a practice run's.
    if let Some(item) = draft.column(Role::Conversation).filter(|_| lists.len() > 1) {
        let has_both =
            |row: u32, column: usize| [item, column].iter().all(|&own| !survey.sheet.value(row, own).is_absent());
        lists.retain(|&column| survey.rows().any(|row| has_both(row, column)));
    }
    if !lists.is_empty() {
        let are_named = lists.iter().all(|&column| words::is_time(survey.heading(column)));
        return (lists.len() > 1).then_some((draft, lists, if are_named { Support::Named } else { Support::Likely }));
    }
    // A row for each annotator, and a numbered column for each mark.
    let is_ragged = columns.iter().any(|&column| {
        survey.profile(column).filled < survey.profile(columns[0]).filled
            || survey.profile(column).blanks + survey.profile(column).noes > 0
    });
    let stem = |column: usize| survey.heading(column).trim_end_matches(|last: char| last.is_ascii_digit());
    let mut numbered = columns.to_vec();
    numbered.retain(|&column| {
        stem(column) == stem(columns[columns.len() - 1]) && !(column == 0 && survey.profile(0).is_index())
    });
    if trend::rise_across(survey, &numbered) {
        let id = draft.open.iter().copied().find(|&column| survey.hint(column).is_some_and(|hint| hint.is_bare_id()));
        id.filter(|_| !draft.has(Role::Annotator)).into_iter().for_each(|column| draft.give(column, Role::Annotator));
        let support =
            if form == Form::Presses && draft.has(Role::Annotator) { Support::Named } else { Support::Likely };
        let fits = if draft.has(Role::Annotator) { is_one_row_each(&draft) } else { is_ragged && numbered.len() > 2 };
        if fits {
            return Some((draft, numbered, support));
        }
    }
    if draft.has(Role::Annotator) {
        return None;
    }
    // A column for each annotator, with a mark in each row.
    let is_person =
        |&column: &usize| words::is_person(survey.heading(column)) || words::is_numbered_person(survey.heading(column));
    let is_someones = |column: &usize| {
        let trend = Trend::of(survey, *column, &draft.columns(KEYS));
        let is_known =
            survey.hint(*column).is_some_and(|hint| hint.is_sure()) || words::is_time(survey.heading(*column));
        (is_person(column) || !is_known) && trend.falls == 0 && !trend.is_counter()
    };
    let starts_level = survey.rows().take(1).all(|row| !survey.sheet.value(row, columns[0]).is_absent());
    let is_telling = (is_ragged && starts_level) || columns.iter().any(is_person);
    columns
        .iter()
        .all(is_someones)
        .then(|| (draft.clone(), columns.into(), if is_telling { Support::Likely } else { Support::Possible }))
}

/// Columns of lists, less any that has the presses of another again, by another clock or in another unit.
fn different_lists(survey: &Survey, columns: &[usize]) -> Vec<usize> {
    let shape = |row: u32, column: usize| {
        let times = Vec::from_iter(value::time_items(&survey.sheet.text(row, column)).filter_map(value::seconds));
        Vec::from_iter(times.iter().map(|time| (time - times[0]) / (times[times.len() - 1] - times[0]).max(1e-9)))
    };
    let is_again = |own: usize, other: usize| {
        let mut shapes = survey.rows().take(50).map(|row| (shape(row, own), shape(row, other)));
        shapes.clone().any(|(own, _)| own.len() > 2)
            && shapes.all(|(own, other)| {
                own.len().max(1) == other.len().max(1)
                    && own.iter().zip(other).all(|(own, other)| (own - other).abs() < 0.05)
            })
    };
    let mut different = Vec::new();
    for &column in columns {
        different.extend((!different.iter().take(40).any(|&other| is_again(column, other))).then_some(column));
    }
    different
}

/// Whether no annotator has two rows about one conversation.
pub(super) fn is_one_row_each(draft: &Draft) -> bool {
    trend::distinct(draft.survey, &draft.columns(KEYS)) == draft.survey.rows().len()
}
