//! Reads segments by their edges.

use crate::read::choose::forms::prelude::*;
use crate::read::choose::table::clock::{Clock, note_unit};
use crate::read::choose::table::lists;
use crate::read::part::{Mark, Span, Timing};

pub(crate) fn apply(sheet: &Sheet, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    needs(sheet, super::EDGES, "segment starts or ends")?;
    parsed.tally.add_entries(2 * sheet.len())?;
    match sheet.columns_with(&[Role::First, Role::Last]).as_slice() {
        [] => in_time(sheet, parsed),
        edges => in_utterances(sheet, edges, parsed),
    }
}

fn in_time(sheet: &Sheet, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    let either = sheet.columns_with(&[Role::Start, Role::End])[0];
    let [starts, ends] =
        [Role::Start, Role::End].map(|role| Clock::of(sheet, sheet.column(role).unwrap_or(either), parsed));
    let durations = sheet.column(Role::SegmentDuration).map(|column| Clock::of_durations(sheet, column, parsed));
    note_unit(sheet, starts, parsed);
    let time = |clock: Clock, row: u32| clock.read(sheet, row, &sheet.text(row, clock.column));
    let span = |&row: &u32| {
        let start = time(starts, row)?;
        let end = match durations {
            Some(durations) => crowdseg_core::Timeline::tidy(start + time(durations, row)?),
            None if sheet.value(row, ends.column).is_absent() => start,
            None => time(ends, row)?,
        };
        if end < start {
            return Err(Refusal::new("a segment ends before it starts", "Correct its times.").at_row(sheet.line(row)));
        }
        Ok(Span {
            row: sheet.line(row),
            segment_type: sheet.segment_type(row),
            ..Span::new(start, end, sheet.text_or_empty(row, sheet.column(Role::Description)))
        })
    };
    for group in layout::groups(sheet, parsed)? {
        let mut part = group.part();
        for (annotator, rows) in &group.annotators {
            let has_times =
                |&&row: &&u32| [starts, ends].iter().any(|clock| !sheet.value(row, clock.column).is_absent());
            let mut spans = rows.iter().filter(has_times).map(span).collect::<Result<Vec<_>, Refusal>>()?;
            spans.sort_by(|left, right| left.start.total_cmp(&right.start));
            let are_points = spans.iter().all(|span| span.start == span.end);
            let timing = if are_points { Timing::Presses } else { Timing::LabelTrack };
            part.tracks.push(Track::new(annotator, Labels::Times(spans, timing)));
        }
        parsed.add(part)?;
    }
    Ok(())
}

/// A segment's first and last utterance, as far as its row gives them.
struct Stretch {
    first: Option<u32>,
    last: Option<u32>,
    row: u32,
}

fn in_utterances(sheet: &Sheet, edges: &[usize], parsed: &mut ParsedFile) -> Result<(), Refusal> {
    let edge = |row: u32, role: Role| {
        let column = sheet.column(role).filter(|&column| !sheet.value(row, column).is_absent());
        column
            .map(|column| {
                lists::number(
                    sheet,
                    row,
                    column,
                    &sheet.text(row, column),
                    "the number of a word, sentence or other unit",
                )
            })
            .transpose()
    };
    let stretch = |&row: &u32| Ok(Stretch { first: edge(row, Role::First)?, last: edge(row, Role::Last)?, row });
    let has_zero = sheet.rows().any(|row| edges.iter().any(|&column| sheet.value(row, column) == Value::Number(0.0)));
    let origin = layout::resolve_origin(has_zero, parsed);
    for group in layout::groups(sheet, parsed)? {
        let mut part = group.part();
        let mut lengths = Vec::new();
        for (annotator, rows) in &group.annotators {
            let stretches = rows.iter().map(stretch).collect::<Result<Vec<_>, Refusal>>()?;
            let (marks, covered) = marks(sheet, stretches, origin, annotator)?;
            lengths.push(covered.map(|last| (last + 1).saturating_sub(origin)).filter(|&length| length > 0));
            part.tracks.push(Track::new(annotator, Labels::Marks(marks)));
        }
        part.length = match lengths.iter().copied().max().flatten() {
            Some(length) if lengths.iter().all(|&other| other == Some(length)) => Length::AtLeast(length),
            longest => longest.map_or(Length::Unknown, Length::Perhaps),
        };
        parsed.add(part)?;
    }
    Ok(())
}

/// One annotator's marks, and the last utterance that their segments cover.
fn marks(
    sheet: &Sheet,
    mut stretches: Vec<Stretch>,
    origin: u32,
    annotator: &str,
) -> Result<(Vec<Mark>, Option<u32>), Refusal> {
    stretches.sort_by_key(|one| (one.first.or(one.last), one.last, one.row));
    stretches.dedup_by_key(|one| (one.first, one.last));
    // Programs that count from 0 often give the end as one past the last.
    let meet = |pair: &[Stretch]| pair[0].last.is_some() && pair[0].last == pair[1].first;
    let is_half_open = origin == 0 && stretches.len() > 1 && stretches.windows(2).all(meet);
    let mut marks = Vec::new();
    let mut covered = None;
    for Stretch { first, last, row } in stretches {
        let last = last.map(|last| last.saturating_sub(is_half_open.into()));
        let line = sheet.line(row);
        if last.is_some() && first > last || first.is_some() && first <= covered {
            let found = format!("a segment of {} runs backwards or overlaps the one before", quoted(annotator));
            let remedy =
                "Correct where it starts and ends. If these numbers are seconds, choose a width for time bins.";
            return Err(Refusal::new(found, remedy).at_row(line));
        }
        covered = last.or(covered);
        let before = first.filter(|&first| first > origin).map(|first| first - 1);
        marks.extend(before.map(|number| Mark::bare(number, line)));
        let description = sheet.text_or_empty(row, sheet.column(Role::Description)).into();
        marks.extend(last.map(|number| Mark { number, row: line, description, segment_type: sheet.segment_type(row) }));
    }
    Ok((marks, covered))
}
