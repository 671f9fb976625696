//! Lists of segment lengths, as segeval keeps them.

use super::prelude::*;
use crate::read::choose::table::lists;
use crate::read::part::position;

pub(crate) fn is_heading(heading: &str) -> bool {
    words::mentions(heading, "masses mass lengths sizes")
}

pub(crate) fn propose(survey: &Survey) -> Vec<Candidate> {
    let mut draft = Draft::of(survey);
    let is_named =
        !draft.has(Role::Utterance) && draft.column(Role::List).is_some_and(|list| is_heading(survey.heading(list)));
    if !is_named && survey.choices.form.is_none() {
        return Vec::new();
    }
    if !draft.has(Role::Annotator)
        && draft.open.first() == Some(&0)
        && (draft.open.len() == 1 || survey.sheet.heading_line.is_none() || !is_named)
        && draft.roles.len() > 1
    {
        draft.give(0, Role::Annotator);
    }
    if !draft.has(Role::List) {
        draft.rename(Role::Label, Role::List);
    }
    if !draft.has(Role::List) {
        draft.give_all(&draft.open_where(Profile::is_numbers_or_lists), Role::List);
    }
    let support = if Draft::of(survey).has(Role::Annotator) { Support::Certain } else { Support::Named };
    draft.run_on(Role::List);
    match draft.columns(&[Role::List]).as_slice() {
        &[column] if !survey.has_lists(column) => {
            keys::complete(draft, None).into_iter().map(|keyed| keyed.candidate(Form::Lengths, support)).collect()
        }
        _ => keys::answers(draft, Form::Lengths, support),
    }
}

pub(crate) fn apply(sheet: &Sheet, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    let columns = needs(sheet, &[Role::List], "segment lengths")?;
    for group in layout::groups(sheet, parsed)? {
        let mut tracks = Vec::<Track>::new();
        let mut length = None;
        for (annotator, rows) in &group.annotators {
            // Rows of one length each follow on from one another; whole lists are each an answer.
            let is_list =
                |&row: &u32| columns.len() > 1 || value::list_items(&sheet.text(row, columns[0])).nth(1).is_some();
            for rows in rows.chunks(if rows.iter().any(is_list) { 1 } else { rows.len() }) {
                let marks = segment_ends(sheet, rows, &columns)?;
                let Some(own) = marks.last().map(|last| last + 1) else {
                    parsed.note(Note::new(format!("{} has no segments, and is left out", quoted(annotator))));
                    continue;
                };
                let expected = *length.get_or_insert(own);
                if expected != own {
                    let within = Some(&group.conversation).filter(|name| !name.is_empty());
                    let within = within.map_or(String::new(), |name| format!("in {}, ", quoted(name)));
                    let who = quoted(annotator);
                    let other = quoted(&tracks[0].annotator);
                    let found = format!(
                        "{within}the segments of {who} add up to {own} units, but those of {other} add up to {expected}"
                    );
                    let remedy = "Correct the lengths, so that they add up to the same total for everyone.";
                    return Err(Refusal::new(found, remedy).at_row(sheet.line(rows[0])));
                }
                parsed.tally.add_labels(own as usize)?;
                tracks.push(Track::new(annotator, Labels::complete(own, marks)));
            }
        }
        if let Some(length) = length {
            parsed.add(Part { length: Length::Exactly(length), tracks, ..group.part() })?;
        }
    }
    Ok(())
}

/// The last utterance of each segment.
fn segment_ends(sheet: &Sheet, rows: &[u32], columns: &[usize]) -> Result<Vec<u32>, Refusal> {
    let mut ends = Vec::new();
    let mut total = 0;
    for &row in rows {
        lists::each_item(sheet, row, columns, |item, column| {
            let length = lists::number(sheet, row, column, item, "a segment length")?;
            if length == 0 {
                let refusal = Refusal::new("a segment has a length of 0", "Delete it, or choose another form.");
                return Err(refusal.at(sheet.place(row, column)).settled_by(Choice::Form));
            }
            total += length;
            ends.push(position(total.into(), 1).map_err(|_| layout::too_long().at_row(sheet.line(row)))?);
            Ok(())
        })?;
    }
    Ok(ends)
}
