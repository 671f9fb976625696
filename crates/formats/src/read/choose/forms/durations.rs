//! A row per conversation, with its number of utterances or its duration.

use super::prelude::*;
use crate::read::choose::table::beside;

pub(crate) fn propose(survey: &Survey) -> Vec<Candidate> {
    let mut draft = Draft::of(survey);
    let is_name = |column: usize| survey.heading(column).eq_ignore_ascii_case("name");
    if !draft.has(Role::Conversation) && draft.column(Role::Annotator).is_none_or(is_name) {
        draft.give(draft.column(Role::Annotator).unwrap_or(0), Role::Conversation);
    }
    let extent = |column: usize| {
        let heading = survey.heading(column);
        let profile = survey.profile(column);
        let counts = words::mentions(heading, "length lengths utterances sentences lines paragraphs words turns units");
        let lasts = words::is_duration(heading) || (words::mentions(heading, "seconds secs") && draft.roles.len() == 2);
        let is_count =
            counts && profile.fractions == 0 && crate::read::choose::table::clock::stated_unit(heading).is_none();
        let is_numbers = profile.filled > 0 && profile.times == profile.filled && profile.lists == 0;
        (is_numbers && (counts || lasts) && draft.roles[column] != Role::Conversation)
            .then_some((column, if is_count { Role::Length } else { Role::Duration }))
    };
    let has_marks =
        draft.has_any(&[Role::Annotator, Role::Label, Role::Start, Role::First]) || draft.has_any(Role::OF_TRACKS);
    let found =
        (0..draft.roles.len().min(100)).find_map(extent).filter(|_| !draft.has_any(&[Role::Length, Role::Duration]));
    found.into_iter().for_each(|(column, role)| draft.give(column, role));
    let names = draft.columns(&[Role::Conversation]);
    let is_named = Draft::of(survey).has(Role::Conversation) || !survey.profile(0).is_times();
    let fits = draft.has_any(&[Role::Length, Role::Duration])
        && !has_marks
        && is_named
        && !names.is_empty()
        && trend::distinct(survey, &names) == survey.rows().count();
    draft
        .offer(Form::Durations, fits.then_some(Support::Named))
        .into_iter()
        .map(|candidate| candidate.leaning(2))
        .collect()
}

pub(crate) fn apply(sheet: &Sheet, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    needs(sheet, &[Role::Conversation], "conversation")?;
    needs(sheet, &[Role::Length, Role::Duration], "lengths")?;
    for group in layout::groups(sheet, parsed)? {
        let extent = beside::extent(sheet, group.annotators[0].1[0], parsed)?;
        parsed.extents.extend(extent.map(|extent| (group.conversation, extent)));
    }
    Ok(())
}
