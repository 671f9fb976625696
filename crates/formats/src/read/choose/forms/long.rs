//! A row per label.

use super::prelude::*;
use crate::read::choose::table::labels;

pub(crate) fn propose(survey: &Survey) -> Vec<Candidate> {
    let mut draft = Draft::of(survey);
    if survey.choices.form == Some(Form::Long) && !draft.has(Role::Label) {
        draft.rename(Role::List, Role::Label);
    }
    // A bare `type` may as well be the utterance's own.
    draft.find_types(|heading| heading == "segmenttype");
    let is_reference = |&column: &usize| words::is_reference(survey.heading(column));
    let (references, unnamed): (Vec<usize>, Vec<usize>) = draft.open_labels().into_iter().partition(is_reference);
    if draft.has(Role::Label) || !unnamed.is_empty() {
        draft.give_all(&references, Role::Reference);
    }
    // With three or more columns of labels and no other sign of it, the table is a wide one.
    let is_plausible = unnamed.len() < 3 || draft.has(Role::Annotator) || survey.choices.form.is_some();
    let label_columns = draft.column(Role::Label).map_or(unnamed.clone(), |named| vec![named]);
    let mut candidates = Vec::new();
    for &label in label_columns.iter().take(3).filter(|_| is_plausible) {
        let mut labelled = draft.clone();
        labelled.give(label, Role::Label);
        let rivals = unnamed.iter().filter(|&&other| other != label).count();
        for placed in with_positions(labelled) {
            let clash = placed.column(Role::Utterance).or(placed.column(Role::Start)).map(Clash::Repeat);
            for keyed in keys::complete(placed, clash) {
                let support = support(&keyed, label, draft.has(Role::Label), rivals);
                candidates.extend(keyed.offer(Form::Long, support));
            }
        }
    }
    if candidates.is_empty() { draft.offer(Form::Long, None) } else { candidates }
}

/// The draft with each column that could number the utterances, where no heading says which does.
fn with_positions(mut draft: Draft) -> Vec<Draft> {
    let survey = draft.survey;
    let people = draft.columns(&[Role::Annotator]);
    let has_crowd = || !people.is_empty() && trend::distinct(survey, &people) > 1;
    // An utterance comes once for each annotator, so a number that never comes again is the row's.
    let is_row_id = |column: usize| has_crowd() && trend::distinct(survey, &[column]) == survey.rows().count();
    let is_bare_id = |&column: &usize| survey.hint(column).is_some_and(|hint| hint.is_bare_id());
    if draft.column(Role::Utterance).filter(is_bare_id).is_some_and(is_row_id) {
        draft.reopen(&[Role::Utterance]);
    }
    if draft.has_any(POSITIONS) {
        return vec![draft];
    }
    let keys = draft.columns(KEYS);
    let mut numbers = draft.open_where(|profile| profile.is_whole() && profile.largest >= 2.0);
    numbers.truncate(20);
    numbers.retain(|&column| !is_row_id(column));
    let counts_up = |&column: &usize| {
        let trend = Trend::of(survey, column, &keys);
        trend.is_counter() && !trend.is_steady()
    };
    let is_once_a_pass =
        |&column: &usize| trend::distinct(survey, &[&keys[..], &[column]].concat()) * 10 >= survey.rows().count() * 9;
    let mut positions: Vec<usize> = numbers.iter().copied().filter(counts_up).collect();
    if positions.is_empty() {
        positions = numbers.into_iter().filter(is_once_a_pass).collect();
    }
    let with_position = |&column: &usize| {
        let mut placed = draft.clone();
        placed.give(column, Role::Utterance);
        placed
    };
    if positions.is_empty() { vec![draft.clone()] } else { positions.iter().take(2).map(with_position).collect() }
}

/// `rivals` is the number of other columns that look like labels.
fn support(draft: &Draft, label: usize, is_named: bool, rivals: usize) -> Option<Support> {
    let survey = draft.survey;
    let profile = survey.profile(label);
    let has_annotators = draft.has(Role::Annotator);
    if draft.has(Role::Labels) {
        return None;
    } else if !is_named {
        let named = Draft::of(survey);
        let support = if named.has(Role::Annotator) || (named.has(Role::Conversation) && rivals == 0) {
            Support::Likely
        } else {
            Support::Possible
        };
        return match () {
            _ if has_annotators && draft.has_any(POSITIONS) => Some(support),
            _ => (has_annotators && draft.has(Role::Start)).then_some(Support::Possible),
        };
    }
    let could_be_segments = !profile.is_prose() || profile.repeats > 0 || draft.has_any(POSITIONS);
    let is_labels = profile.is_like_labels() || profile.is_running();
    let is_log = !draft.has_any(POSITIONS) && !draft.has(Role::Text) && has_times_of_its_own(draft, profile);
    Some(match (has_annotators, rivals) {
        _ if is_log => Support::Possible,
        _ if !is_labels && !draft.has_any(POSITIONS) && !draft.has(Role::Text) => {
            return could_be_segments.then_some(Support::Possible);
        }
        _ if survey.is_fixed(label) => Support::Named,
        // Mark is as likely someone's name.
        (false, 1) if survey.heading(label) != "Mark" => Support::Likely,
        (false, 1..) => Support::Possible,
        _ if is_labels => Support::Named,
        _ => Support::Likely,
    })
}

/// Whether the rows are events, each at a time of its own, and not utterances that everyone labels.
fn has_times_of_its_own(draft: &Draft, labels: &Profile) -> bool {
    let survey = draft.survey;
    let is_time = |&column: &usize| words::is_time(survey.heading(column)) && survey.profile(column).is_times();
    let Some(time) = draft.column(Role::Start).or_else(|| draft.open.iter().copied().find(is_time)) else {
        return false;
    };
    let trend = Trend::of(survey, time, &draft.columns(KEYS));
    let shared = trend::distinct(survey, &[draft.columns(&[Role::Conversation]), vec![time]].concat());
    let is_shared = shared * 3 <= survey.rows().count() * 2;
    let never_says_no = labels.noes == 0 && labels.blanks == 0;
    trend.is_rising() && !trend.is_regular && !is_shared && (never_says_no || draft.has(Role::Annotator))
}

pub(crate) fn apply(sheet: &Sheet, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    let column = needs(sheet, &[Role::Label], "labels")?[0];
    if parsed.choices.form.is_none() && sheet.rows().all(|row| sheet.value(row, column).label() == Some(true)) {
        let text = "every label is 1, and a missing row was read as no judgement. If it means no boundary, \
            choose the form 'marks'";
        parsed.note(Note::new(text).caution());
    }
    labels::by_rows(sheet, &[vec![column], sheet.columns_with(&[Role::Reference, Role::System])].concat(), parsed)
}
