//! A table that is a transcript and no more.

use super::prelude::*;
use crate::read::choose::table::transcriber::Transcriber;

pub(crate) fn propose(survey: &Survey) -> Vec<Candidate> {
    let mut draft = Draft::of(survey);
    let is_like_labels = |profile: &Profile| profile.filled > 0 && (profile.is_like_labels() || profile.is_running());
    let may_be_labels = |column: &usize| {
        !words::is_flag(survey.heading(*column)) && survey.hint(*column).is_none_or(|hint| hint.role != Role::Condition)
    };
    let has_labels = draft.open_where(is_like_labels).iter().any(may_be_labels)
        || draft.has_any(&[Role::Label, Role::List])
        || draft.has_any(Role::OF_TRACKS);
    let mut support = match () {
        _ if has_labels => None,
        _ if draft.has(Role::Annotator) => takes_turns(&draft).then_some(Support::Named),
        // Two columns of topics beside the text are annotators' labels, if anything can be made of them.
        _ if draft.has_any(&[Role::Text, Role::Speaker]) => Some(Support::Likely),
        _ => super::segments::has_range(&draft).then_some(Support::Likely),
    };
    if survey.sheet.heading_line.is_none() && !has_labels {
        let times = draft.open_where(Profile::is_times);
        let speech = draft.open.iter().copied().rfind(|&column| survey.is_speech(column));
        if let (1..=2, Some(text)) = (times.len(), speech) {
            times.into_iter().zip([Role::Start, Role::End]).for_each(|(column, role)| draft.give(column, role));
            draft.give(text, Role::Text);
            support = Some(Support::Likely);
        }
    }
    if let (false, &[text]) = (draft.has(Role::Text), draft.open_where(Profile::is_prose).as_slice()) {
        draft.give(text, Role::Text);
    }
    let support =
        support.filter(|_| draft.has_any(&[Role::Text, Role::Start, Role::End, Role::Pause]) || draft.open.is_empty());
    let numbers_turns = |column: usize| {
        let trend = Trend::of(survey, column, &draft.columns(&[Role::Conversation]));
        trend.repeats > 1 && trend.repeats * 5 > trend.pairs()
    };
    if support.is_some() && draft.column(Role::Utterance).is_some_and(numbers_turns) {
        draft.reopen(&[Role::Utterance]);
    }
    if support.is_some() {
        draft.rename(Role::Annotator, if draft.has(Role::Speaker) { Role::Ignored } else { Role::Speaker });
    }
    draft.offer(Form::Transcript, support)
}

/// Whether the people in a table with text are its speakers: no utterance or time comes again for a second person.
fn takes_turns(draft: &Draft) -> bool {
    let conversations = draft.columns(&[Role::Conversation]);
    let runs_on = |column: usize| {
        let trend = Trend::of(draft.survey, column, &conversations);
        trend.falls == 0 && (draft.roles[column] == Role::Start || trend.is_counter())
    };
    draft.has(Role::Text)
        && !draft.has(Role::First)
        && draft.column(Role::Utterance).or(draft.column(Role::Start)).is_none_or(runs_on)
}

pub(crate) fn apply(sheet: &Sheet, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    needs(sheet, &[Role::Text, Role::Speaker, Role::Start, Role::End, Role::Pause], "text")?;
    let numbering = Numbering::of(sheet, parsed)?;
    for group in layout::groups(sheet, parsed)? {
        let names = numbering.names(sheet, &group, parsed)?;
        let mut transcriber = Transcriber::new(sheet, true);
        for (_, rows) in &group.annotators {
            transcriber.add(&numbering.place(sheet, &names, rows)?, parsed)?;
        }
        let transcript = transcriber.finish(parsed);
        let length = Length::Exactly(transcript.len() as u32);
        parsed.add(Part { ids: names.ids, length, transcript, ..group.part() })?;
    }
    Ok(())
}
