//! Finds by their values the columns that part one pass from another, and those that describe a person or a stimulus.

use std::cmp::Reverse;

use super::KEYS;
use super::draft::Draft;
use super::trend::{Trend, distinct, follows, variety};
use crate::read::choose::plan::{Candidate, Support};
use crate::read::choose::table::profile::Profile;
use crate::read::paths::recording_in;
use crate::read::words;
use crate::{Form, Role};

/// Comparing columns takes a pass over the rows for each, so only so many are looked at.
const MOST_COLUMNS: usize = 60;

/// What shows that two passes have been run together.
#[derive(Clone, Copy)]
pub(crate) enum Clash {
    /// The marks in this column start over.
    Restart(usize),
    /// An utterance in this column is labelled again.
    Repeat(usize),
    /// Each row is a whole answer, and someone has two for one conversation.
    Answers,
}

impl Clash {
    fn count(self, draft: &Draft, keys: &[usize]) -> usize {
        match self {
            Self::Restart(column) => Trend::of(draft.survey, column, keys).falls,
            Self::Repeat(column) => draft.survey.rows().count() - distinct(draft.survey, &[keys, &[column]].concat()),
            Self::Answers => draft.survey.rows().count() - distinct(draft.survey, keys),
        }
    }
}

/// The draft with its keys complete. Several come back where a column could name the annotator or the conversation.
pub(crate) fn complete<'a>(mut draft: Draft<'a>, clash: Option<Clash>) -> Vec<Draft<'a>> {
    drop_personal_conversation(&mut draft);
    // Of a log's many columns, most are measurements or constants.
    let survey = draft.survey;
    let may_be_name = |&column: &usize| survey.profile(column).filled > 0 && !survey.profile(column).is_series();
    draft.open = draft.open.iter().copied().take(20 * MOST_COLUMNS).filter(may_be_name).take(MOST_COLUMNS).collect();
    if draft.open.is_empty() {
        return vec![draft];
    }
    by_values(&mut draft);
    named_conditions(&mut draft, clash);
    let mut drafts = vec![draft];
    while let Some(column) = clash.and_then(|clash| parting_column(&drafts[0], clash)) {
        drafts = drafts.iter().flat_map(|draft| with_key(draft, column)).take(4).collect();
    }
    drafts.iter_mut().for_each(describe);
    drafts
}

/// What is one person's, or the same for all, is not what they marked, unless its heading plainly says so.
fn drop_personal_conversation(draft: &mut Draft) {
    let survey = draft.survey;
    let is_vague =
        |&column: &usize| !survey.is_fixed(column) && survey.hint(column).is_some_and(|hint| !hint.is_sure());
    let Some(column) = draft.column(Role::Conversation).filter(is_vague) else { return };
    let people = draft.columns(&[Role::Annotator]);
    let is_session = words::mentions(survey.heading(column), "session") && variety(survey, column) == 1;
    let is_personal = variety(survey, column) > 1 && variety(survey, column) == distinct(survey, &people);
    if follows(survey, column, &people) && !people.is_empty() && (is_session || is_personal) {
        draft.give(column, Role::Ignored);
    }
}

/// Takes the first column for the annotators' names, where no heading says which is.
pub(crate) fn name_annotators(draft: &mut Draft) {
    by_values(draft);
    let profile = draft.survey.profile(0);
    let is_names = !(profile.is_whole() || profile.is_marks() || profile.is_times() || profile.is_binary());
    let is_only_choice =
        draft.open_where(Profile::is_prose).iter().all(|&column| column == 0) || draft.has(Role::Conversation);
    if !draft.has(Role::Annotator)
        && !draft.survey.has_chosen_annotator()
        && draft.survey.sheet.height() == draft.survey.sheet.len()
        && draft.open.first() == Some(&0)
        && is_names
        && (draft.survey.sheet.height() == 1
            || draft.survey.sheet.heading_line.is_none()
            || distinct(draft.survey, &[0]) > 1)
        && is_only_choice
        && draft.roles.len() > 1
    {
        draft.give(0, Role::Annotator);
    }
}

/// Names such as `P07` and `kitchen.mp4` say what they are, whatever their heading.
fn by_values(draft: &mut Draft) {
    let survey = draft.survey;
    for role in [Role::Annotator, Role::Conversation] {
        let is_name = |text: &str| match role {
            Role::Annotator => words::is_numbered_person(text) && !survey.has_chosen_annotator(),
            _ => recording_in(text).is_some(),
        };
        let holds_names = |&column: &usize| {
            survey.rows().len() > 0 && survey.rows().take(50).all(|row| is_name(&survey.sheet.text(row, column)))
        };
        if let (false, Some(column)) = (draft.has(role), draft.open.iter().copied().find(holds_names)) {
            draft.give(column, role);
        }
    }
}

/// A column headed grain or level is a condition. So is one headed trial or condition, if a person did a stimulus twice.
fn named_conditions(draft: &mut Draft, clash: Option<Clash>) {
    let survey = draft.survey;
    for column in draft.open.clone() {
        let hint = survey.hint(column).filter(|hint| hint.role == Role::Condition && hint.is_sure());
        let keys = draft.columns(KEYS);
        let has_few_values = || variety(survey, column) <= 8;
        if hint.is_none() || !has_few_values() {
            continue;
        }
        // One that never varies within a file may well vary between files.
        let is_grain = words::is_about_grain(survey.heading(column))
            || survey.rows().take(1).any(|row| words::is_grain(&survey.sheet.text(row, column)));
        let is_condition = follows(survey, column, if is_grain { &keys } else { &[] })
            || match clash {
                Some(Clash::Restart(marks)) => {
                    let parted = Trend::of(survey, marks, &[&keys[..], &[column]].concat());
                    is_grain || parted.is_shuffled()
                }
                _ => false,
            };
        if is_condition {
            draft.give(column, Role::Condition);
        }
    }
}

/// The open column that does most to part passes that clash, without parting much else.
fn parting_column(draft: &Draft, clash: Clash) -> Option<usize> {
    let survey = draft.survey;
    let keys = draft.columns(KEYS);
    let clashes = clash.count(draft, &keys);
    let passes = distinct(survey, &keys);
    let rows = survey.rows().count();
    let is_worth_it = match clash {
        Clash::Restart(_) | Clash::Answers => clashes > 0,
        // A few repeated rows are slips.
        Clash::Repeat(_) => clashes * 5 >= rows && clashes > 1,
    };
    let is_shuffled = matches!(clash, Clash::Restart(marks) if Trend::of(survey, marks, &keys).is_shuffled());
    let rate = |&column: &usize| {
        let parted = [&keys[..], &[column]].concat();
        let added = distinct(survey, &parted) - passes;
        let settled = clashes.saturating_sub(clash.count(draft, &parted));
        let is_named = survey.hint(column).is_some_and(|hint| KEYS.contains(&hint.role));
        let is_needed = match clash {
            Clash::Restart(_) if is_shuffled && (settled < clashes || variety(survey, column) * 3 > rows) => false,
            // Any number that differs from row to row would part whole answers, so only names may.
            Clash::Answers => {
                is_named
                    || (survey.profile(column).times == 0
                        && survey.profile(column).labels == 0
                        && !survey.is_speech(column))
            }
            Clash::Restart(_) => settled * 3 >= added * 2,
            Clash::Repeat(_) => settled >= added * 2 && !survey.profile(column).is_marked(),
        };
        let values = variety(survey, column);
        let is_name = (survey.profile(column).fractions == 0 || values <= 8) && !survey.holds_word_lists(column);
        // A number may be a place in each person's own order, and what has many values is not shared.
        let is_words = survey.profile(column).numbers == 0;
        (added > 0 && is_needed && is_name).then_some((
            is_named,
            settled,
            Reverse(added),
            is_words,
            Reverse((values, column)),
        ))
    };
    let best = draft.open.iter().filter(|_| is_worth_it && keys.len() < 6).filter_map(rate).max()?;
    Some(best.4.0.1)
}

/// The draft with a column as each kind of key that it could be.
fn with_key<'a>(draft: &Draft<'a>, column: usize) -> Vec<Draft<'a>> {
    let named = draft.survey.hint(column).map(|hint| hint.role).filter(|role| KEYS.contains(role));
    let mut roles: Vec<Role> =
        [Role::Annotator, Role::Conversation].into_iter().filter(|&role| !draft.has(role)).collect();
    roles.retain(|&role| role != Role::Annotator || !draft.survey.has_chosen_annotator());
    match named {
        // With no other name for the stimulus, each trial may as well be one.
        Some(Role::Condition)
            if roles == [Role::Conversation] && !words::is_about_grain(draft.survey.heading(column)) => {}
        Some(role) => roles = vec![role],
        None if roles.is_empty() => roles.push(Role::Condition),
        None => {}
    }
    let with_role = |role: Role| {
        let mut draft = draft.clone();
        draft.give(column, role);
        draft
    };
    roles.into_iter().map(with_role).collect()
}

/// Gives their roles to the columns that have one value for each person, or each stimulus.
fn describe(draft: &mut Draft) {
    let survey = draft.survey;
    let people = draft.columns(&[Role::Annotator]);
    let crowd = people.iter().map(|&column| variety(survey, column)).max().unwrap_or(1);
    let stimuli = draft.columns(&[Role::Conversation]);
    for column in draft.open.clone() {
        let heading = survey.heading(column);
        let profile = survey.profile(column);
        if words::mentions(heading, "length utterances") && profile.is_whole() && follows(survey, column, &stimuli) {
            draft.give(column, Role::Length);
        } else if !people.is_empty()
            && !heading.is_empty()
            && profile.fractions == 0
            && crowd < survey.rows().count()
            && follows(survey, column, &people)
            && (2..crowd).contains(&variety(survey, column))
        {
            draft.give(column, Role::Group);
        }
    }
}

/// The doubt that goes with rows that are whole answers, where the keys do not tell them apart.
pub(crate) fn repeated_answers(draft: &Draft) -> Option<String> {
    let clashes = Clash::Answers.count(draft, &draft.columns(KEYS));
    let is_common = clashes * 2 >= draft.survey.rows().count() && !draft.survey.sheet.grid.has_answers;
    is_common.then(|| {
        "one annotator has several rows for the same item (story, film, …), and no column tells them apart".into()
    })
}

/// A candidate for each way in which the keys tell apart rows that are whole answers.
pub(crate) fn answers(draft: Draft, form: Form, support: Support) -> Vec<Candidate> {
    let rate = |keyed: Draft| {
        // With no names at all, each row of labels is an annotator of its own.
        let doubt = repeated_answers(&keyed).filter(|_| keyed.has(Role::Annotator) || form != Form::Rows);
        keyed.candidate(form, support).unless(doubt)
    };
    complete(draft, Some(Clash::Answers)).into_iter().map(rate).collect()
}
