//! Columns that say where marks are, by time or by utterance: a row for each mark, a list in a cell, or a column or a
//! row of them for each annotator.

mod plans;
mod together;

use plans::Place;
use together::side_by_side;

use super::prelude::*;

/// Each column takes several passes over the rows, so only so many are tried.
const MOST_COLUMNS: usize = 40;

pub(crate) fn by_time(survey: &Survey) -> Vec<Candidate> {
    propose(survey, Form::Presses, Role::Time)
}

pub(crate) fn by_utterance(survey: &Survey) -> Vec<Candidate> {
    propose(survey, Form::Marks, Role::List)
}

fn propose(survey: &Survey, form: Form, role: Role) -> Vec<Candidate> {
    let mut draft = Draft::of(survey);
    let mut given = draft.columns(&[role]);
    given.retain(|&column| survey.is_fixed(column) || role == Role::Time);
    if given.is_empty() && survey.choices.form.is_none() && has_a_row_for_each_utterance(&draft, form) {
        return Vec::new();
    }
    draft.reopen(&[Role::Start, Role::End, Role::First, Role::Last, Role::List, Role::Speaker]);
    draft.reopen(POSITIONS);
    sort_out_words(&mut draft);
    let mut columns = [draft.columns(POSITIONS), draft.open.clone()].concat();
    columns.retain(
        |&column| if form == Form::Presses { holds_times(survey, column) } else { holds_utterances(survey, column) },
    );
    let place = Place { form, role };
    if !given.is_empty() {
        return place.candidates(draft, &given, Support::Named);
    }
    let together = side_by_side(&draft, &columns, form);
    let mut candidates = together
        .iter()
        .flat_map(|(draft, columns, support)| place.candidates(draft.clone(), columns, *support))
        .collect::<Vec<_>>();
    let most =
        if candidates.iter().any(|one| one.support > Support::Possible) { Support::Possible } else { Support::Named };
    columns.retain(|&column| survey.sheet.heading_line.is_none() || !survey.heading(column).is_empty());
    columns.sort_by_key(|&column| !survey.has_lists(column) && !place.is_named(survey, column));
    candidates
        .extend(columns.iter().take(MOST_COLUMNS).flat_map(|&column| place.candidates(draft.clone(), &[column], most)));
    if candidates.is_empty() { draft.offer(form, None) } else { candidates }
}

/// Whether the rows are utterances, whose numbers and times say nothing of marks.
fn has_a_row_for_each_utterance(draft: &Draft, form: Form) -> bool {
    let survey = draft.survey;
    let labels = draft.column(Role::Label).map(|label| survey.profile(label));
    let has_positions =
        draft.columns(POSITIONS).iter().any(|&column| !survey.hint(column).is_some_and(|hint| hint.is_bare_id()));
    let is_one_flow = |time: usize| Trend::of(survey, time, &draft.columns(&[Role::Conversation])).falls == 0;
    let is_spoken =
        || draft.column(Role::Start).is_none_or(|time| is_one_flow(time) && !words::is_press(survey.heading(time)));
    let has_text = draft.column(Role::Text).is_some_and(|text| !trend::follows(survey, text, &draft.columns(KEYS)));
    draft.has_any(Role::OF_TRACKS)
        || match form {
            Form::Presses => {
                (draft.has(Role::Speaker) && draft.has_any(&[Role::Text, Role::End]))
                    || (has_text && is_spoken())
                    || (has_positions && labels.is_some_and(Profile::is_marked))
            }
            _ if has_positions => {
                labels.is_some_and(|own| own.is_like_labels() || own.is_running() || own.noes > 0)
                    || (has_text && !draft.has(Role::Annotator))
            }
            _ => {
                !draft.has(Role::List)
                    && (has_text || draft.has_any(&[Role::First, Role::Last]) || labels.is_some_and(Profile::is_marked))
            }
        }
}

/// Beside a mark, words describe its segment, unless they are the same throughout someone's pass.
fn sort_out_words(draft: &mut Draft) {
    let survey = draft.survey;
    for column in draft.columns(&[Role::Label, Role::Text]) {
        let profile = survey.profile(column);
        if draft.roles[column] == Role::Label && profile.is_marked() {
            continue;
        }
        draft.reopen(&[draft.roles[column]]);
        let is_personal = draft.has(Role::Annotator) && trend::follows(survey, column, &draft.columns(KEYS));
        if profile.is_prose() && profile.times == 0 && !is_personal && !draft.has(Role::Description) {
            draft.give(column, Role::Description);
        }
    }
}

fn holds_times(survey: &Survey, column: usize) -> bool {
    let profile = survey.profile(column);
    let heading = survey.heading(column);
    let is_nearly_empty = profile.filled < 3 && profile.times == profile.filled && words::is_time(heading);
    (profile.is_times() || is_nearly_empty) && !words::is_duration(heading) && !survey.is_fixed(column)
}

fn holds_utterances(survey: &Survey, column: usize) -> bool {
    let profile = survey.profile(column);
    let heading = survey.heading(column);
    let is_task = || survey.rows().take(1).all(|row| layout::split_task(&survey.sheet.text(row, column)).is_some());
    let is_otherwise = || {
        let is_times = words::is_time(heading) || words::is_duration(heading) || profile.fractions > profile.lists;
        is_times || super::lengths::is_heading(heading) || profile.bits * 2 > profile.filled
    };
    match survey.named[column] {
        Some(Role::Task) => is_task(),
        Some(Role::Utterance | Role::UtteranceName) => true,
        Some(Role::List) => survey.choices.form.is_some() || !is_otherwise(),
        _ => {
            profile.is_numbers_or_lists() && !profile.is_binary() && (survey.choices.form.is_some() || !is_otherwise())
        }
    }
}

fn wants_times(survey: &Survey) -> bool {
    let choices = survey.choices;
    choices.bin_seconds.is_some()
        || choices.time_unit.is_some()
        || choices.frame_rate.is_some()
        || choices.form == Some(Form::Presses)
}
