//! Columns that say where marks are, by time or by utterance: a row for each mark, a list in a cell, or a column or a
//! row of them for each annotator.

use super::prelude::*;
use super::rows::name_annotators;
use super::time_units::in_each_unit;
use crate::read::choose::survey::script;
use crate::read::choose::table::clock::CLOCK_TIME;
use crate::read::choose::table::lists;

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

/// Several columns that belong together, with the draft that suits them and its support.
fn side_by_side<'a>(draft: &Draft<'a>, columns: &[usize], form: Form) -> Option<(Draft<'a>, Vec<usize>, Support)> {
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
    name_annotators(&mut draft);
    // A column of lists for each conversation, or else for each annotator.
    let lists = different_lists(survey, columns);
    if !lists.is_empty() {
        let are_named = lists.iter().all(|&column| words::is_time(survey.heading(column)));
        return (lists.len() > 1).then_some((draft, lists, if are_named { Support::Named } else { Support::Likely }));
    }
    // A row for each annotator, and a numbered column for each mark.
    let is_ragged = columns.iter().any(|&column| {
        survey.profile(column).filled < survey.profile(columns[0]).filled || survey.profile(column).blanks > 0
    });
    let numbered = &columns[usize::from(survey.profile(columns[0]).is_index())..];
    if !draft.has(Role::Annotator) && is_ragged && numbered.len() > 2 && rise_across(survey, numbered) {
        return Some((draft, numbered.into(), Support::Likely));
    }
    if draft.has(Role::Annotator) {
        let fits = is_one_row_each(&draft) && rise_across(survey, columns);
        return fits.then_some((
            draft,
            columns.into(),
            if form == Form::Presses { Support::Named } else { Support::Likely },
        ));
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

/// The columns of rising lists, less any that has as many in every row as another: that is the same presses again.
fn different_lists(survey: &Survey, columns: &[usize]) -> Vec<usize> {
    let sizes = |column: usize| {
        Vec::from_iter(survey.rows().take(200).map(|row| value::time_items(&survey.sheet.text(row, column)).count()))
    };
    let mut seen = hashbrown::HashSet::new();
    let is_new =
        |&column: &usize| survey.profile(column).is_series() && (survey.rows().len() < 3 || seen.insert(sizes(column)));
    columns.iter().copied().filter(is_new).collect()
}

/// Whether no annotator has two rows about one conversation.
fn is_one_row_each(draft: &Draft) -> bool {
    trend::distinct(draft.survey, &draft.columns(KEYS)) == draft.survey.rows().len()
}

/// Whether there are several columns, headed alike or not at all, along which the numbers of every row rise.
pub(crate) fn rise_across(survey: &Survey, columns: &[usize]) -> bool {
    let stem = |&column: &usize| survey.heading(column).trim_end_matches(|last: char| last.is_ascii_digit());
    let rises =
        |row: u32| columns.iter().filter_map(|&column| survey.sheet.number(row, column)).is_sorted_by(|a, b| a < b);
    let is_alike = |column: &usize| stem(column).is_empty() || stem(column) == stem(&columns[0]);
    columns.len() > 1 && columns.iter().all(is_alike) && survey.rows().all(rises)
}

fn wants_times(survey: &Survey) -> bool {
    let choices = survey.choices;
    choices.bin_seconds.is_some()
        || choices.time_unit.is_some()
        || choices.frame_rate.is_some()
        || choices.form == Some(Form::Presses)
}

/// Marks by time or marks by utterance, and the role that their columns get.
#[derive(Clone, Copy)]
struct Place {
    form: Form,
    role: Role,
}

impl Place {
    /// Whether a column's heading says that it holds such marks.
    fn is_named(self, survey: &Survey, column: usize) -> bool {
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
        words::is_time(heading) || (is_place && (profile.fractions > profile.lists || wants_times(survey)))
    }

    /// The plans with the marks in these columns, judged on the rows that have any. `most` caps their support.
    fn candidates(self, draft: Draft, columns: &[usize], most: Support) -> Vec<Candidate> {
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
        select::keep_chosen(&mut kept, &crate::FileChoices { keep: filter.keep.clone(), ..Default::default() });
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
            name_annotators(&mut draft);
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
        for mut keyed in keys::complete(draft, clash) {
            let trend = Trend::of(survey, column, &keyed.columns(KEYS));
            let support = match () {
                _ if columns.len() > 1 || survey.named[column] == Some(Role::Time) => most,
                // Unless a heading says so, such numbers are more likely milliseconds.
                _ if self.form == Form::Marks
                    && !self.is_named(survey, column)
                    && has_large_numbers(survey, column) =>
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
            let restart = starts_over(&trend).filter(|_| is_by_row);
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
            _ if is_edge && super::segments::has_range(&named) => -4,
            _ if self.form == Form::Marks => 0,
            // As in the table `marks`, the time is then the finer of the two.
            Some(_) if heading == "seconds" && !trend.is_shuffled() => 2,
            Some(_) => -4,
            None => 2 * i32::from(words::is_press(heading)),
        }
    }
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

/// The doubt that goes with marks that start over.
pub(crate) fn starts_over(trend: &Trend) -> Option<String> {
    (trend.restarts > 0 && !trend.is_shuffled()).then(|| {
        format!("one person's marks start over in row {}, as if two passes were run together", trend.first_restart)
    })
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
        "the times do not start over with each {}, so they may be an experiment's clock",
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
