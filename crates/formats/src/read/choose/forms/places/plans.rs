//! The plans for marks in some columns: which rows, who and which item, and how well the values bear each out.

use super::together::is_one_row_each;
use super::wants_times;
use crate::FileChoices;
use crate::read::choose::forms::prelude::*;
use crate::read::choose::forms::segments::has_range;
use crate::read::choose::forms::time_units::in_each_unit;
use crate::read::choose::survey::script;
use crate::read::choose::table::clock::CLOCK_TIME;
use crate::read::choose::table::lists;

/// Marks by time or marks by utterance, and the role that their columns get.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub form: Form,
    pub role: Role,
}

impl Place {
    /// Whether a column's heading says that it holds such marks.
    pub(super) fn is_named(self, survey: &Survey, column: usize) -> bool {
        let heading = survey.heading(column);
        let profile = survey.profile(column);
        let hinted =
            |roles: &[Role]| survey.hint(column).is_some_and(|hint| roles.contains(&hint.role) && !hint.is_bare_id());
        if self.form == Form::Marks {
            let is_position = survey.named[column].is_some_and(|role| POSITIONS.contains(&role))
                && (hinted(POSITIONS) || profile.codes > 0);
            return is_position
                || matches!(survey.named[column], Some(Role::List | Role::Label))
                || survey.is_fixed(column);
        }
        let is_place = words::is_press(heading) || hinted(&[Role::Start, Role::End, Role::List, Role::Label]);
        words::is_time(heading)
            || words::is_frames(heading)
            || (is_place && (profile.fractions > profile.lists || wants_times(survey)))
    }

    /// The plans with the marks in these columns, judged on the rows that have any. `most` caps their support.
    pub(super) fn candidates(self, draft: Draft, columns: &[usize], most: Support) -> Vec<Candidate> {
        let whole = draft.survey;
        let answered = whole.narrowed(|row| columns.iter().any(|&column| !whole.sheet.value(row, column).is_absent()));
        let mut draft = Draft { survey: &answered, ..draft };
        let position = whole.named[columns[0]]
            .filter(|role| self.form == Form::Marks && columns.len() == 1 && POSITIONS.contains(role));
        draft.give_all(columns, position.unwrap_or(self.role));
        let is_log = self.form == Form::Presses
            && !whole.has_lists(columns[0])
            && columns.len() == 1
            && whole.choices.form.is_none();
        let Some(filter) = is_log.then(|| script::filter(&draft, columns[0])).flatten() else {
            return self.keyed(draft, columns, most);
        };
        let mut kept = whole.sheet.clone();
        select::keep_chosen(&mut kept, &FileChoices { keep: filter.keep.clone(), ..Default::default() });
        let kept: Vec<u32> = kept.rows().take(100_000).collect();
        let narrowed = answered.narrowed(|row| kept.binary_search(&row).is_ok());
        let doubted = |candidate: Candidate| candidate.unless(Some(filter.doubt.clone()));
        let some = self.keyed(Draft { survey: &narrowed, ..draft.clone() }, columns, most).into_iter();
        let some = some.map(|candidate| doubted(candidate).leaning(1).with(|rules| rules.keep = filter.keep.clone()));
        some.chain(self.keyed(draft, columns, most).into_iter().map(doubted)).collect()
    }

    /// A candidate for each way to tell the passes apart.
    fn keyed(self, mut draft: Draft, columns: &[usize], most: Support) -> Vec<Candidate> {
        let survey = draft.survey;
        let column = columns[0];
        let has_lists = columns.iter().any(|&column| survey.has_lists(column));
        if has_lists {
            keys::name_annotators(&mut draft);
        }
        if survey.sheet.heading_line.is_some() && draft.has(Role::Annotator) && is_one_row_each(&draft) {
            draft.run_on(self.role);
        }
        if self.form == Form::Marks
            && survey.choices.form.is_none()
            && lists::are_labels(survey.sheet, &draft.columns(&[Role::List]))
        {
            return Vec::new();
        }
        let is_by_column = columns.len() > 1 && !draft.has(Role::Annotator);
        let is_by_row = !has_lists && draft.columns(&[self.role]).len() <= 1;
        let running_clock =
            (is_by_row && self.form == Form::Presses).then(|| check_conversations(&mut draft, column)).flatten();
        let clash = if is_by_row { Some(Clash::Restart(column)) } else { (!is_by_column).then_some(Clash::Answers) };
        let mut candidates = Vec::new();
        for mut keyed in keys::complete(draft, clash).into_iter().flat_map(|keyed| with_onset(keyed, column)) {
            let trend = Trend::of(survey, column, &keyed.columns(KEYS));
            let support = match () {
                _ if columns.len() > 1 || survey.named[column] == Some(Role::Time) => most,
                // Unless a heading says so, such numbers are more likely times.
                _ if self.form == Form::Marks
                    && ((has_large_numbers(survey, column) && !self.is_named(survey, column))
                        || (words::is_frames(survey.heading(column)) && !survey.is_fixed(column))) =>
                {
                    Support::Possible
                }
                _ if is_by_row => match self.support_by_row(&keyed, column, &trend) {
                    Some(support) => support.min(most),
                    None => continue,
                },
                _ if self.is_named(survey, column) => most,
                _ if self.form == Form::Presses
                    && survey.profile(column).fractions <= survey.profile(column).lists
                    && !has_large_numbers(survey, column) =>
                {
                    Support::Possible
                }
                _ => most.min(Support::Likely),
            };
            describe(&mut keyed, &trend);
            let restart = trend.starts_over().filter(|_| is_by_row);
            // Where most people's marks start over, the headings do not tell the whole story.
            let is_common = trend.restarts * 2 >= trend.passes && self.form == Form::Presses;
            let repeated = keys::repeated_answers(&keyed).filter(|_| !is_by_row && !is_by_column && columns.len() == 1);
            let leaning = self.leaning(&keyed, column, &trend);
            let candidate =
                keyed.candidate(self.form, support).leaning(leaning).unless(repeated).doubting(running_clock.clone());
            let candidate = if is_common { candidate.unless(restart) } else { candidate.doubting(restart) };
            match self.form {
                Form::Presses => {
                    candidates.extend(in_each_unit(survey, columns, Some(&trend).filter(|_| is_by_row), candidate))
                }
                _ => candidates.push(candidate),
            }
        }
        candidates
    }

    /// For a column with one mark in each row, whose numbers should rise by leaps.
    fn support_by_row(self, draft: &Draft, column: usize, trend: &Trend) -> Option<Support> {
        let survey = draft.survey;
        let is_named = self.is_named(survey, column);
        let is_chosen = survey.is_fixed(column) && draft.roles[column] == self.role || survey.choices.form.is_some();
        let is_no_marks = trend.pairs() > 1 && (trend.is_steady() || trend.is_counter());
        if self.form == Form::Marks {
            // Beside a column of yes and no, rows may as well be every utterance as the marked ones.
            let has_labels = !draft.open_labels().is_empty();
            return match () {
                _ if is_named && is_chosen => Some(Support::Named),
                _ if is_no_marks => is_named.then_some(Support::Possible),
                _ if is_named && has_labels && (!draft.has(Role::Annotator) || is_full(draft)) => {
                    Some(Support::Possible)
                }
                _ if is_named && !has_labels && (draft.has(Role::Annotator) || draft.roles[column] == Role::List) => {
                    Some(Support::Named)
                }
                _ => (is_named || trend.is_rising() || is_chosen).then_some(Support::Likely),
            };
        }
        let is_press = words::is_press(survey.heading(column));
        let is_bare = draft.open.is_empty() && draft.has(Role::Annotator);
        Some(match () {
            _ if is_no_marks => return None,
            _ if trend.largest > 10.0 * CLOCK_TIME => return is_named.then_some(Support::Likely),
            _ if trend.is_regular && trend.rises > 10 && !is_bare && !survey.choices.holds_systems => Support::Possible,
            _ if trend.pairs() == 0 && survey.sheet.len() > 2 && !is_press && draft.open.len() > 1 => Support::Possible,
            _ if is_named && (!trend.is_shuffled() || is_press) => Support::Named,
            _ if is_named => Support::Likely,
            _ if !trend.is_rising() && !is_chosen && survey.sheet.height() > 1 => return None,
            _ if survey.profile(column).fractions > 0 || trend.gap >= 1_500.0 => Support::Likely,
            _ if wants_times(survey) => Support::Named,
            _ => Support::Possible,
        })
    }

    /// What sets a column of times before or behind another, or behind a column of utterances.
    fn leaning(self, draft: &Draft, time: usize, trend: &Trend) -> i32 {
        let survey = draft.survey;
        let heading = survey.heading(time);
        let named = Draft::of(survey);
        let is_place = |&column: &usize| {
            let own = Trend::of(survey, column, &draft.columns(KEYS));
            survey.hint(column).is_some_and(|hint| !hint.is_bare_id()) && own.is_rising() && !own.is_counter()
        };
        let is_edge = [Role::Start, Role::End, Role::First, Role::Last].contains(&named.roles[time]);
        match named.column(Role::Utterance).filter(is_place) {
            _ if named.roles[time] == self.role => 0,
            _ if is_edge && has_range(&named) => -4,
            _ if self.form == Form::Marks => 0,
            // As in the table `marks`, the time is then the finer of the two.
            Some(_) if heading == "seconds" && !trend.is_shuffled() => 2,
            Some(_) => -4,
            None => 2 * i32::from(words::is_press(heading)),
        }
    }
}

/// The draft, and before it one that subtracts a column of onsets, if every time comes after the one beside it.
fn with_onset(draft: Draft, time: usize) -> Vec<Draft> {
    let survey = draft.survey;
    let is_onset = |&column: &usize| {
        let is_before = |row: u32| {
            survey
                .sheet
                .number(row, column)
                .zip(survey.sheet.number(row, time))
                .is_some_and(|(onset, time)| onset <= time)
        };
        words::mentions(survey.heading(column), "onset start started")
            && survey.profile(column).largest > 1.0
            && survey.rows().all(is_before)
            && trend::follows(survey, column, &draft.columns(KEYS))
    };
    let may_ask = draft.roles[time] == Role::Time && survey.choices.form.is_none() && !draft.has(Role::Onset);
    let onset = draft
        .columns(&[Role::Ignored, Role::Group])
        .into_iter()
        .filter(|&it| may_ask && !survey.is_fixed(it))
        .take(100)
        .find(is_onset);
    let subtracting = |column: usize| {
        let mut own = draft.clone();
        own.give(column, Role::Onset);
        own
    };
    onset.map(subtracting).into_iter().chain([draft.clone()]).collect()
}

fn has_large_numbers(survey: &Survey, column: usize) -> bool {
    let is_large = |item: &str| value::seconds(item).is_some_and(|time| time > 5_000.0);
    survey.rows().take(50).any(|row| value::time_items(&survey.sheet.text(row, column)).any(is_large))
}

/// Whether everyone has a row for nearly every utterance.
fn is_full(draft: &Draft) -> bool {
    let count = |roles: &[Role]| trend::distinct(draft.survey, &draft.columns(roles)) as f64;
    let crowd = count(KEYS) / count(&[Role::Conversation]).max(1.0);
    let places = count(&[&[Role::Conversation], POSITIONS].concat());
    draft.has(Role::Task) || (crowd > 1.0 && draft.survey.rows().len() as f64 >= 0.9 * crowd * places)
}

/// Times that run on from one value of a column to the next show that it numbers the clips of one stimulus. If its
/// heading names stimuli all the same, the times are an experiment's, and that is the doubt returned.
fn check_conversations(draft: &mut Draft, time: usize) -> Option<String> {
    let survey = draft.survey;
    let column = draft.column(Role::Conversation)?;
    let people = draft.columns(&[Role::Annotator]);
    let whole = Trend::of(survey, time, &people);
    let changes = Trend::of(survey, time, &draft.columns(KEYS)).passes - whole.passes;
    if changes < 3 || whole.falls > 0 || whole.rises < 2 * changes {
        return None;
    } else if words::mentions(survey.heading(column), "clip excerpt episode chapter") && !survey.is_fixed(column) {
        draft.give(column, Role::Ignored);
        return None;
    }
    Some(format!(
        "the times do not start over with each {}, so they may count from the start of the whole experiment",
        quoted(survey.heading(column))
    ))
}

/// Finds the column that says how long a stimulus lasts, and a label track's labels.
fn describe(draft: &mut Draft, trend: &Trend) {
    let survey = draft.survey;
    if !draft.has(Role::Time) {
        return;
    }
    draft.rename(Role::Length, Role::Duration);
    let stimuli = draft.columns(&[Role::Conversation, Role::Condition]);
    let is_duration = |&column: &usize| {
        let heading = survey.heading(column);
        let profile = survey.profile(column);
        let is_long_enough = [1.0, 1000.0]
            .iter()
            .any(|per_second| (0.5..20.0).contains(&(profile.largest * per_second / trend.largest)));
        words::is_duration(heading) && profile.is_times() && is_long_enough && trend::follows(survey, column, &stimuli)
    };
    if let (false, Some(column)) =
        (draft.has(Role::Duration), draft.columns(&[Role::Ignored, Role::Group]).into_iter().find(is_duration))
    {
        draft.give(column, Role::Duration);
    }
    if let (None, false, Some(&column)) = (
        survey.sheet.heading_line,
        draft.has(Role::Description),
        draft.open_where(|profile| profile.times < profile.filled).last(),
    ) {
        draft.give(column, Role::Description);
    }
}
