//! A row per utterance, and a column per annotator.

mod strangers;

use super::prelude::*;
use crate::Values;
use crate::read::choose::table::{labels, sums};

pub(crate) fn propose<'a>(survey: &'a Survey<'a>) -> Vec<Candidate> {
    let mut draft = Draft::of(survey);
    let is_stated = draft.has_any(Role::OF_TRACKS) || survey.choices.form.is_some();
    if draft.has(Role::Annotator) && !is_stated && (draft.has(Role::Label) || repeats_utterances(&draft)) {
        return Vec::new();
    }
    let rows_are_people = rows_are_people(&draft);
    let named_label =
        draft.column(Role::Label).filter(|&column| survey.hint(column).is_some_and(|hint| hint.is_sure()));
    draft.reopen(&[Role::Label, Role::List]);
    draft.rename(Role::Annotator, if draft.has(Role::Speaker) { Role::Ignored } else { Role::Speaker });
    // Columns are compared with each other, so no more are looked at than a crowd can have.
    if draft.open.len() > limits::ANNOTATORS + 100 {
        draft.give_all(&draft.open.clone(), Role::Labels);
        return draft.offer(Form::Wide, Some(Support::Possible));
    }
    let has_topics = !(survey.choices.form.is_some() && survey.fixes(&[Role::Labels])) && assign(&mut draft);
    let voters = draft.columns(&[Role::Labels]);
    let is_filled = |&column: &usize| survey.profile(column).filled > 0 || survey.whole_profile(column).filled > 0;
    if !is_stated && (!voters.iter().any(is_filled) || named_label.is_some_and(|label| voters == [label])) {
        return Vec::new();
    }
    let support = match () {
        _ if is_stated => Support::Named,
        _ if rows_are_people || (voters.len() > 2 && trend::rise_across(survey, &voters)) => Support::Possible,
        _ if named_label.is_some() && voters.len() == 2 => Support::Likely,
        _ => support(&draft, &Vec::from_iter(voters.iter().copied().filter(is_filled))),
    };
    let with_keys = |draft: Draft<'a>| {
        let clash = draft.column(Role::Utterance).map(Clash::Repeat);
        keys::complete(draft, clash).into_iter().find(|keyed| !keyed.has(Role::Annotator) || is_stated)
    };
    let parted = numbered_afresh(&draft).and_then(with_keys).filter(|parted| parted.has(Role::Conversation));
    let keyed = parted.into_iter().chain(with_keys(draft));
    let mut candidates: Vec<Candidate> = keyed.flat_map(|keyed| strangers::readings(keyed, support)).collect();
    for candidate in candidates.iter_mut().filter(|_| has_topics && survey.choices.values.is_none()) {
        candidate.plan.rules.values = Some(Values::SegmentNumbers);
    }
    candidates
}

/// Where no heading names the conversation, a count that starts over may be the utterances of several.
fn numbered_afresh<'a>(draft: &Draft<'a>) -> Option<Draft<'a>> {
    let starts_over = |&column: &usize| {
        let trend = Trend::of(draft.survey, column, &[]);
        trend.is_counter() && trend.restarts > 0 && trend.restarts == trend.falls
    };
    if draft.has(Role::Conversation) || draft.open_where(Profile::is_prose).is_empty() {
        return None;
    }
    let column = draft.open_where(Profile::is_whole).into_iter().take(60).find(starts_over)?;
    let mut numbered = draft.clone();
    numbered.reopen(POSITIONS);
    numbered.give(column, Role::Utterance);
    Some(numbered)
}

/// Whether each utterance has several rows, as in a long table.
fn repeats_utterances(draft: &Draft) -> bool {
    let places = draft.columns(&[&[Role::Conversation], POSITIONS].concat());
    let is_crowded = || trend::distinct(draft.survey, &places) * 3 < draft.survey.rows().count() * 2;
    let counts_up = |column: usize| Trend::of(draft.survey, column, &draft.columns(&[Role::Conversation])).is_counter();
    draft.has_any(POSITIONS)
        && (is_crowded() || (!draft.has(Role::Text) && !draft.column(Role::Utterance).is_some_and(counts_up)))
}

/// Whether a row is someone's, and nothing says that it is an utterance.
fn rows_are_people(draft: &Draft) -> bool {
    let is_person = |column: usize| !draft.survey.heading(column).eq_ignore_ascii_case("name");
    draft.column(Role::Annotator).is_some_and(is_person) && !draft.has_any(POSITIONS) && !draft.has(Role::Text)
}

fn support(draft: &Draft, voters: &[usize]) -> Support {
    let survey = draft.survey;
    let are_people = voters.iter().all(|&column| words::is_person(survey.heading(column)));
    let is_named_position = |&column: &usize| survey.hint(column).is_some_and(|hint| !hint.is_bare_id());
    let has_utterances =
        draft.has_any(&[Role::Text, Role::Speaker]) || draft.columns(POSITIONS).iter().any(is_named_position);
    let unknown = draft.open.iter().filter(|&&column| survey.hint(column).is_none()).count();
    match voters.len() {
        _ if are_people => Support::Named,
        // One column of labels beside unknown ones is more likely a long table under unknown headings.
        1 if unknown > 1 => Support::Possible,
        _ if has_utterances => Support::Named,
        _ => Support::Likely,
    }
}

/// Gives the open columns their roles. Returns whether annotators name topics where others would tick.
fn assign(draft: &mut Draft) -> bool {
    let survey = draft.survey;
    let profile = |&column: &usize| {
        let sample = survey.profile(column);
        (column, if sample.is_like_labels() || sample.is_whole() { survey.whole_profile(column) } else { *sample })
    };
    let is_known_otherwise = |column: &usize| {
        let heading = survey.heading(*column);
        let is_step =
            survey.hint(*column).is_some_and(|hint| hint.role == Role::Condition) && !words::is_about_grain(heading);
        words::is_flag(heading) || (is_step && !survey.profile(*column).is_marked())
    };
    let open: Vec<(usize, Profile)> =
        draft.open.iter().filter(|column| !is_known_otherwise(column)).map(profile).collect();
    let running = open.iter().filter(|(_, profile)| profile.is_running()).count();
    let is_yes_no = |profile: &Profile| profile.is_like_labels() && !profile.is_running() && !profile.is_index();
    let with_noes = open.iter().filter(|(_, profile)| is_yes_no(profile) && profile.noes > 0).count();
    let has_ticks = open.iter().any(|(_, profile)| {
        profile.is_like_labels()
            && profile.blanks > 0
            && profile.filled > 0
            && (profile.is_binary() || !profile.is_running())
    });
    // One running number beside columns of yes and no is something else, such as a page or a bar.
    let has_segments = running > 1 && running >= with_noes || running == 1 && with_noes == 0 && !has_ticks;
    let mut voters = Vec::new();
    for &(column, profile) in &open {
        let is_unnamed = survey.sheet.heading_line.is_some() && survey.heading(column).is_empty();
        let is_leading_index = profile.is_index() && column == 0;
        match () {
            _ if is_leading_index && !is_unnamed && !draft.has_any(POSITIONS) && !draft.has(Role::Conversation) => {
                draft.give(column, Role::Utterance)
            }
            _ if is_unnamed || is_leading_index => draft.give(column, Role::Ignored),
            // A column that counts every row among others that do not is no annotator who ends a segment at each.
            _ if has_segments && profile.is_index() && !words::is_person(survey.heading(column)) => {}
            _ if has_segments && (profile.is_running() || profile.is_index()) => voters.push(column),
            _ if profile.is_like_labels() => voters.push(column),
            _ if profile.is_prose()
                && !draft.has(Role::Text)
                && profile.blanks < profile.filled
                && !survey.has_lists(column)
                && !survey.holds_word_lists(column)
                && is_varied(survey, column) =>
            {
                draft.give(column, Role::Text)
            }
            _ => {}
        }
    }
    let topics: Vec<usize> =
        draft.open_where(Profile::is_prose).into_iter().filter(|&column| names_topics(survey, column)).collect();
    let are_people = topics.iter().all(|&column| words::is_person(survey.heading(column)));
    let has_topics =
        voters.is_empty() && !topics.is_empty() && (are_people || topics.len() > 1 && draft.has(Role::Text));
    draft.give_all(if has_topics { &topics } else { &voters }, Role::Labels);
    if !has_segments && !has_topics {
        draft.give_all(&sums::find(&survey.sheet.cast(&draft.roles), &open), Role::Sum);
        draft.give_all(&sums::vote_rules(&survey.sheet.cast(&draft.roles)), Role::Reference);
    }
    let names_tasks = |column: usize| {
        let has_number = |row: u32| layout::split_task(&survey.sheet.text(row, column)).is_some();
        trend::distinct(survey, &[column]) == survey.rows().count() && survey.rows().all(has_number)
    };
    if !draft.has_any(POSITIONS)
        && survey.sheet.height() > 3
        && draft.column(Role::Conversation).is_some_and(names_tasks)
    {
        draft.rename(Role::Conversation, Role::Task);
    }
    has_topics
}

/// Whether most cells differ from the one above and have several words, as utterances do.
fn is_varied(survey: &Survey, column: usize) -> bool {
    let sheet = survey.sheet;
    let rows = Vec::from_iter(survey.rows().take(500));
    let differs = |pair: &&[u32]| {
        sheet.id(pair[0], column) != sheet.id(pair[1], column) && sheet.text(pair[1], column).contains(' ')
    };
    rows.windows(2).filter(differs).count() * 2 >= rows.len()
}

/// Whether a column names a topic from the first row on, on each of its rows or only on the first, and few come back.
fn names_topics(survey: &Survey, column: usize) -> bool {
    let mut names: Vec<_> = survey.rows().take(500).map(|row| survey.sheet.text(row, column)).collect();
    let rows = names.len();
    let starts_at_top = names.first().is_some_and(|name| !name.is_empty());
    names.retain(|name| !name.is_empty());
    names.dedup();
    let few_come_back = crowdseg_core::count_distinct(&names) * 3 > names.len() * 2;
    survey.hint(column).is_none_or(|hint| !hint.is_sure())
        && starts_at_top
        && (2..=rows / 2).contains(&names.len())
        && few_come_back
}

pub(crate) fn apply(sheet: &Sheet, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    let columns = needs(sheet, Role::OF_TRACKS, "labels")?;
    limits::check(columns.len(), limits::ANNOTATORS, "annotators")?;
    labels::by_rows(sheet, &columns, parsed)
}
