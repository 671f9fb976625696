//! A row per segment, with its first and last utterance or its times. A label track is one, with no heading.

mod reading;

pub(crate) use reading::apply;

use super::prelude::*;
use super::time_units::in_each_unit;

/// Where each row is a segment. `trial_type` is BIDS's.
const TYPE_HEADINGS: &str = "type segmenttype trialtype category class";
const EDGES: &[Role] = &[Role::First, Role::Last, Role::Start, Role::End];

/// Whether headings name both edges of something that changes from row to row.
pub(crate) fn has_range(draft: &Draft) -> bool {
    let varies = |roles: &[Role]| {
        let is_varied =
            |&column: &usize| draft.survey.profile(column).repeats * 2 < draft.survey.profile(column).filled.max(1);
        draft.columns(roles).iter().any(is_varied)
    };
    let has_both = draft.has_any(&[Role::First, Role::Start]) && draft.has_any(&[Role::Last, Role::End]);
    has_both && (varies(EDGES) || draft.has_any(&[Role::First, Role::Last]) || draft.survey.sheet.height() < 12)
}

pub(crate) fn propose(survey: &Survey) -> Vec<Candidate> {
    let mut draft = Draft::of(survey);
    let is_chosen = survey.choices.form.is_some() || survey.fixes(&[Role::First, Role::Last, Role::SegmentDuration]);
    if has_range(&draft) || (is_chosen && draft.has_any(EDGES)) {
        let support = if is_chosen { Some(Support::Named) } else { named_support(&draft) };
        let is_tiled = draft
            .column(Role::Start)
            .zip(draft.column(Role::End))
            .and_then(|(start, end)| second_edge(survey, start, end));
        let candidates = support.map_or(Vec::new(), |support| completed(draft, support)).into_iter();
        return candidates.map(|one| one.leaning(if is_tiled.is_some() { 2 } else { 0 })).collect();
    } else if draft.has_any(&[Role::Speaker, Role::Text, Role::List]) {
        return draft.offer(Form::Segments, None);
    }
    // An onset and a duration, or two columns with no heading.
    let Some(first_row) = survey.rows().next() else { return Vec::new() };
    let is_number =
        |&column: &usize| survey.profile(column).is_times() || survey.sheet.text(first_row, column).starts_with("0.0");
    let numbers: Vec<usize> =
        draft.columns(&[Role::Ignored, Role::Start]).into_iter().take(30).filter(is_number).collect();
    let mut candidates = Vec::new();
    for (at, &start) in numbers.iter().enumerate() {
        for &other in numbers[at + 1..].iter().take(3) {
            let Some((role, support)) = second_edge(survey, start, other) else { continue };
            draft = Draft::of(survey);
            draft.give(start, Role::Start);
            draft.give(other, role);
            candidates.extend(completed(draft, support));
        }
    }
    if candidates.is_empty() { Draft::of(survey).offer(Form::Segments, None) } else { candidates }
}

/// What a column is to one of starts, if it fits them as their ends or their durations.
fn second_edge(survey: &Survey, start: usize, other: usize) -> Option<(Role, Support)> {
    let pair = |row: u32| survey.sheet.number(row, start).zip(survey.sheet.number(row, other));
    let rows: Vec<(f64, f64)> = survey.rows().take(500).filter_map(pair).collect();
    (rows.len() * 2 > survey.rows().len().min(500)).then_some(())?;
    let onward: Vec<_> = rows.windows(2).filter(|two| two[1].0 > two[0].0).collect();
    let mostly_meet = |end: fn((f64, f64)) -> f64| {
        !onward.is_empty()
            && onward.iter().filter(|two| (end(two[0]) - two[1].0).abs() < 0.011).count() * 2 > onward.len()
    };
    let is_headless = survey.sheet.heading_line.is_none();
    let has_fractions = survey.profile(start).fractions + survey.profile(other).fractions > 0
        || survey.sheet.text(survey.rows().next()?, start).contains(['.', ',']);
    let goes_on = other + 1 < survey.named.len()
        && survey.profile(other + 1).is_times()
        && trend::rise_across(survey, &[start, other, other + 1]);
    let are_ends = rows.iter().all(|(start, end)| start <= end);
    let are_inclusive = are_ends
        && !has_fractions
        && onward.len() > 3
        && mostly_meet(|(_, end)| end + 1.0)
        && rows.iter().any(|(start, end)| start + 1.0 < *end);
    let seldom_overlap = onward.iter().filter(|two| two[0].1 > two[1].0).count() * 2 <= onward.len();
    // Small whole numbers fit each other by chance, and labels or segment numbers always do.
    let is_telling = has_fractions
        || (onward.len() > 1 && rows.iter().filter(|(start, end)| end - start > 1.0).count() * 2 > rows.len())
        || words::is_duration(survey.heading(other));
    match () {
        _ if !is_telling && !are_inclusive => None,
        _ if are_inclusive => Some((Role::End, Support::Named)),
        _ if are_ends && mostly_meet(|(_, end)| end) => {
            Some((Role::End, if has_fractions { Support::Certain } else { Support::Named }))
        }
        _ if mostly_meet(|(start, lasts)| start + lasts)
            && (has_fractions || words::is_duration(survey.heading(other))) =>
        {
            Some((Role::SegmentDuration, Support::Certain))
        }
        _ if are_ends
            && other == start + 1
            && !goes_on
            && is_headless
            && seldom_overlap
            && (onward.len() * 2 + 1 >= rows.len()) =>
        {
            Some((Role::End, if has_fractions { Support::Named } else { Support::Likely }))
        }
        _ => None,
    }
}

/// Where headings name both edges. Rows with times may as well be utterances.
fn named_support(draft: &Draft) -> Option<Support> {
    let survey = draft.survey;
    let start = draft.columns(EDGES)[0];
    let has_labels = draft.column(Role::Label).is_some_and(|label| {
        survey.profile(label).is_binary() && survey.profile(label).noes > 0 && survey.sheet.height() > 2
    });
    let is_utterance = |&column: &usize| survey.hint(column).is_none_or(|hint| !hint.is_bare_id());
    let is_one_flow = Trend::of(survey, start, &draft.columns(&[Role::Conversation])).falls == 0;
    let speakers_take_turns =
        draft.has(Role::Text) && is_one_flow && survey.profile(start).repeats == 0 && !draft.has(Role::First);
    if has_labels || draft.has_any(Role::OF_TRACKS) || draft.columns(POSITIONS).iter().any(is_utterance) {
        return None;
    } else if draft.has(Role::First) || (draft.has(Role::Annotator) && !speakers_take_turns) {
        return Some(Support::Named);
    } else if draft.has_any(&[Role::Text, Role::Speaker]) {
        return None;
    }
    let is_tiled = draft.column(Role::End).and_then(|end| second_edge(survey, start, end)).is_some();
    Some(match () {
        _ if draft.open_labels().len() > 1 => Support::Possible,
        _ if draft.has_any(&[Role::Label, Role::Description]) || !is_one_flow || is_tiled => Support::Named,
        _ if words::is_numbered_person(survey.stem) => Support::Named,
        _ if draft.open.is_empty() => Support::Possible,
        _ if draft.open.iter().take(60).any(|&column| survey.is_speech(column)) => Support::Likely,
        _ => Support::Named,
    })
}

fn completed(mut draft: Draft, support: Support) -> Vec<Candidate> {
    let survey = draft.survey;
    let is_headless = survey.sheet.heading_line.is_none();
    let edges = draft.columns(&[Role::Start, Role::End, Role::SegmentDuration]);
    let is_timed = |&column: &usize| {
        let heading = survey.heading(column);
        let is_spelled = |row: u32| survey.sheet.id(row, column).whole().is_none() && is_headless;
        let is_fraction =
            |row: u32| survey.sheet.number(row, column).is_some() && survey.sheet.value(row, column).whole().is_none();
        words::is_time(heading)
            || (is_headless && Trend::of(survey, column, &[]).gap >= 1_500.0)
            || words::mentions(heading, "s offset tmin xmin")
            || survey.is_fixed(column) && (survey.choices.form.is_none() || is_headless)
            || survey.sheet.rows().any(|row| is_fraction(row) || is_spelled(row))
    };
    let wants_times =
        survey.choices.bin_seconds.is_some() || survey.choices.time_unit.is_some() || draft.has(Role::SegmentDuration);
    let is_time = !draft.has_any(&[Role::First, Role::Last]) && (wants_times || edges.iter().any(is_timed));
    let description = draft.column(Role::Label).filter(|&label| survey.profile(label).is_prose());
    description
        .filter(|_| !draft.has(Role::Description))
        .into_iter()
        .for_each(|label| draft.give(label, Role::Description));
    draft.reopen(&[Role::Label]);
    draft.find_types(|heading| words::among(heading, TYPE_HEADINGS));
    let start = draft.columns(EDGES).first().copied();
    let mut candidates = Vec::new();
    for mut keyed in keys::complete(draft, start.map(Clash::Restart)) {
        let trend = start.map(|start| Trend::of(survey, start, &keyed.columns(KEYS))).unwrap_or_default();
        if let (true, Some(&last)) = (is_headless, keyed.open_where(|profile| profile.times < profile.filled).last()) {
            keyed.give(last, Role::Description);
        }
        let speech = keyed.column(Role::Description).filter(|&column| is_headless && survey.is_speech(column));
        let support = if speech.is_some() { Support::Likely } else { support };
        let timed = in_each_unit(survey, &edges, Some(&trend), keyed.clone().candidate(Form::Segments, support));
        if is_time || (is_headless && !survey.fixes(&[Role::First, Role::Last])) {
            candidates.extend(timed.into_iter().map(|one| one.unless(trend.starts_over())));
        }
        if !is_time {
            if !keyed.has_any(&[Role::First, Role::Last]) {
                keyed.rename(Role::Start, Role::First);
                keyed.rename(Role::End, Role::Last);
            }
            candidates.push(keyed.candidate(Form::Segments, support));
        }
    }
    candidates
}
