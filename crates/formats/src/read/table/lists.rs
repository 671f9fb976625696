//! Reads tables that give only the marks: a row for each, typed lists, segment lengths, or a row per segment.

use crowdseg_core::Order;

use super::layout::{self, Numbering};
use super::sheet::Sheet;
use super::transcript::Clock;
use crate::read::document::{Document, Labels, Length, Mark, Part, Span, Track, position};
use crate::read::value::{self, Value};
use crate::read::words;
use crate::report::quoted;
use crate::{Choice, MarkAt, Note, Refusal, Role};

/// The columns of a list: those with the role, and the unnamed ones into which the last of them runs on.
pub fn list_columns(sheet: &Sheet) -> Vec<usize> {
    let mut columns = sheet.columns_with(&[Role::List]);
    let next = columns.last().map_or(sheet.columns.len(), |last| last + 1);
    columns.extend((next..sheet.columns.len()).take_while(|&column| sheet.columns[column].heading.is_empty()));
    columns
}

/// Calls `visit` with each item of a row's list and the column that it is in.
fn each_item(
    sheet: &Sheet,
    row: u32,
    columns: &[usize],
    mut visit: impl FnMut(&str, usize) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    for &column in columns {
        let text = sheet.text(row, column);
        if !value::is_empty_list(&text) {
            value::list_items(&text).try_for_each(|item| visit(item, column))?;
        }
    }
    Ok(())
}

/// Whether lists hold a value for every utterance, as `0 0 1` and `1 1 2` do. A list of marks never repeats itself so.
pub fn are_labels(sheet: &Sheet) -> bool {
    let (columns, mut items, mut repeats) = (list_columns(sheet), 0, 0);
    for row in sheet.rows().take(50) {
        let mut previous = Value::Blank;
        let _ = each_item(sheet, row, &columns, |item, _| {
            let value = Value::of(item);
            let is_repeat = std::mem::replace(&mut previous, value) == value && value != Value::Text;
            repeats += usize::from(is_repeat || (value == Value::Number(0.0) && items > 0));
            items += 1;
            Ok(())
        });
    }
    repeats >= 2 && repeats * 3 > items
}

/// Lists with a value for every utterance, spread over a column each.
pub fn spread(sheet: &Sheet) -> Result<Sheet, Refusal> {
    let keys = sheet.columns_with(&[Role::Conversation, Role::Annotator]);
    let (columns, mut grid, mut widest) = (list_columns(sheet), super::Grid::default(), 1);
    for row in sheet.rows() {
        keys.iter().try_for_each(|&key| grid.push(&sheet.text(row, key)))?;
        let mut width = 0;
        each_item(sheet, row, &columns, |item, _| {
            width += 1;
            grid.push(item)
        })?;
        widest = widest.max(width);
        grid.end_row(sheet.line(row))?;
    }
    let roles: Vec<Role> =
        keys.iter().map(|&key| sheet.columns[key].role).chain(std::iter::repeat_n(Role::Site, widest)).collect();
    Ok(Sheet::with_roles(grid, &roles))
}

fn number(sheet: &Sheet, row: u32, column: usize, item: &str, what: &str) -> Result<u32, Refusal> {
    let is_unit = |stem: &str| {
        stem.is_empty()
            || stem == "#"
            || words::among(&words::split(stem).concat(), "u utt utterance s sent sentence t turn line b")
    };
    let number = Value::of(item)
        .whole()
        .or_else(|| value::trailing_number(item).filter(|(stem, _)| is_unit(stem)).map(|(_, number)| number));
    let odd = || {
        Refusal::new(
            format!("{} is not {what}", quoted(item)),
            "Write whole numbers with commas between them, such as 3, 7, 12.",
        )
    };
    let checked = number.ok_or_else(odd).and_then(|number| position(number.max(1), 1).map(|_| number as u32));
    checked.map_err(|refusal| Refusal { choice: None, ..refusal }.at(sheet.place(row, column)))
}

/// A row per mark, or a list of marks in a row.
pub fn marks(sheet: &mut Sheet, document: &mut Document) -> Result<(), Refusal> {
    let mut columns = list_columns(sheet);
    let source = columns.first().copied().or(sheet.column(Role::Utterance));
    let starts = source.is_some_and(|column| words::suggests_starts(&sheet.columns[column].heading));
    document.resolve_mark_at(if starts { MarkAt::Start } else { MarkAt::End });
    // A row with no utterance is an annotator who marked nothing, so such a column is read as lists of one.
    if let Some(column) =
        sheet.column(Role::Utterance).filter(|&column| sheet.rows().any(|row| sheet.value(row, column).is_absent()))
    {
        columns = vec![column];
    }
    // With no column of names, each column of numbers is an annotator's.
    let is_by_column = sheet.column(Role::Annotator).is_none()
        && columns.len() > 1
        && columns.iter().all(|&column| !sheet.columns[column].heading.is_empty());
    let numbering = if columns.is_empty() { Numbering::of(sheet, document)? } else { Numbering::RowOrder };
    let (description, mut repeated, mut unanswered) = (sheet.column(Role::Description), Vec::new(), Vec::new());
    for group in layout::groups(sheet, document)? {
        let names = numbering.names(sheet, &group, document)?;
        let mut tracks = Vec::new();
        let answers: Vec<(&str, &[u32], &[usize])> = match is_by_column {
            true => columns
                .chunks(1)
                .map(|one| (words::annotator_name(&sheet.columns[one[0]].name), &*group.annotators[0].1, one))
                .collect(),
            false => group.annotators.iter().map(|(name, rows)| (&**name, &**rows, &*columns)).collect(),
        };
        for (annotator, rows, columns) in answers {
            let (mut marks, mut has_answered) = (Vec::new(), false);
            for (position, row) in numbering.place(sheet, &names, rows)? {
                let mut add = |number: u32, description: Option<usize>| {
                    marks.push(Mark {
                        number,
                        row: sheet.line(row),
                        description: sheet.text_or_empty(row, description).into(),
                    });
                    document.tally.add_entries(1)
                };
                let is_missing = |&column: &usize| {
                    sheet.value(row, column) == Value::Missing && !value::is_empty_list(&sheet.text(row, column))
                };
                match numbering {
                    Numbering::Numbers { origin, .. } => add(position + origin, description)?,
                    Numbering::Names { .. } => add(position, description)?,
                    _ if is_by_column && sheet.value(row, columns[0]) == Value::Blank => continue,
                    _ if columns.first().is_some_and(is_missing) => {
                        unanswered.push(sheet.line(row));
                        continue;
                    }
                    _ => {
                        let mut description = description;
                        each_item(sheet, row, columns, |item, column| {
                            add(number(sheet, row, column, item, "an utterance number")?, description.take())
                        })?;
                    }
                }
                has_answered = true;
            }
            marks.order_by_key(|mark| mark.number);
            repeated.extend(marks.windows(2).filter(|pair| pair[0].number == pair[1].number).map(|pair| pair[1].row));
            document.has_zero |= names.ids.is_empty() && marks.first().is_some_and(|mark| mark.number == 0);
            tracks.extend(has_answered.then(|| Track::new(annotator, Labels::Marks(marks))));
        }
        document.add(Part { conversation: group.conversation, ids: names.ids, tracks, ..Part::default() })?;
    }
    document.note_rows(&repeated, "repeated mark", "counted once");
    document.note_rows(&unanswered, "row", "with no answer left out");
    Ok(())
}

/// Lists of segment lengths, as segeval keeps them.
pub fn lengths(sheet: &Sheet, document: &mut Document) -> Result<(), Refusal> {
    let columns = list_columns(sheet);
    for group in layout::groups(sheet, document)? {
        let (mut tracks, mut first) = (Vec::new(), None::<(u32, String)>);
        for (annotator, rows) in group.annotators {
            // Rows of one length each follow on from one another; whole lists are each an answer.
            let is_list =
                |&row: &u32| columns.len() > 1 || value::list_items(&sheet.text(row, columns[0])).nth(1).is_some();
            for rows in rows.chunks(if rows.iter().any(is_list) { 1 } else { rows.len() }) {
                let (mut marks, mut length) = (Vec::new(), 0);
                for &row in rows {
                    each_item(sheet, row, &columns, |item, column| {
                        let mass = number(sheet, row, column, item, "a segment length")?;
                        if mass == 0 {
                            return Err(Refusal::new("a segment of length 0", "Delete it, or choose another form.")
                                .at(sheet.place(row, column))
                                .settled_by(Choice::Form));
                        }
                        length += mass;
                        marks.push(position(length.into(), 1).map_err(|_| layout::too_long().at_row(sheet.line(row)))?);
                        Ok(())
                    })?;
                }
                if length == 0 {
                    document.note(Note::new(format!("{} has no segments, and is left out", quoted(&annotator))));
                    continue;
                }
                let (expected, other) = first.get_or_insert_with(|| (length, annotator.clone()));
                if *expected != length {
                    let within = if group.conversation.is_empty() {
                        String::new()
                    } else {
                        format!("in {}, ", quoted(&group.conversation))
                    };
                    let found = format!(
                        "{within}the segments of {} add up to {length} utterances, but those of {} to {expected}",
                        quoted(&annotator),
                        quoted(other)
                    );
                    return Err(Refusal::new(
                        found,
                        "Correct the lengths, so that everyone covers the whole conversation.",
                    )
                    .at_row(sheet.line(rows[0])));
                }
                document.tally.add_labels(length as usize)?;
                tracks.push(Track::new(&annotator, Labels::complete(length, marks)));
            }
        }
        if let Some((length, _)) = first {
            document.add(Part {
                conversation: group.conversation,
                length: Length::Exactly(length),
                tracks,
                ..Part::default()
            })?;
        }
    }
    Ok(())
}

/// A row per segment, with its first and last utterance or its times.
pub fn segments(sheet: &Sheet, document: &mut Document) -> Result<(), Refusal> {
    document.tally.add_entries(2 * sheet.len())?;
    let description = sheet.column(Role::Description);
    let edges = [Role::First, Role::Last].map(|role| sheet.column(role));
    let edge = |row: u32, column: Option<usize>| {
        let column = column.filter(|&column| !sheet.value(row, column).is_absent());
        column.map(|column| number(sheet, row, column, &sheet.text(row, column), "an utterance number")).transpose()
    };
    let has_zero =
        sheet.rows().any(|row| edges.iter().flatten().any(|&column| sheet.value(row, column) == Value::Number(0.0)));
    let origin = if edges == [None; 2] { 0 } else { layout::resolve_origin(has_zero, document) };
    for group in layout::groups(sheet, document)? {
        let (mut tracks, mut ends) = (Vec::new(), Vec::new());
        for (annotator, rows) in group.annotators {
            if edges == [None; 2] {
                tracks.push(Track::new(annotator, Labels::Times(spans(sheet, &rows, description)?)));
                continue;
            }
            let mut ranges = rows
                .iter()
                .map(|&row| Ok((edge(row, edges[0])?, edge(row, edges[1])?, row)))
                .collect::<Result<Vec<_>, Refusal>>()?;
            ranges.order_by_key(|&(first, last, row)| (first.or(last), last, row));
            ranges.dedup_by_key(|&mut (first, last, _)| (first, last));
            // Programs that count from 0 often give the end as one past the last.
            let is_half_open = origin == 0
                && ranges.len() > 1
                && ranges.windows(2).all(|pair| pair[0].1.is_some() && pair[0].1 == pair[1].0);
            let (mut marks, mut covered) = (Vec::new(), None);
            for (first, last, row) in ranges {
                let (last, line) = (last.map(|last| last.saturating_sub(is_half_open.into())), sheet.line(row));
                if last.is_some() && first > last || first.is_some() && first <= covered {
                    let found =
                        format!("a segment of {} that runs backwards or overlaps the one before", quoted(&annotator));
                    return Err(Refusal::new(found, "Correct its first and last utterance.").at_row(line));
                }
                covered = last.or(covered);
                let before = first.filter(|&first| first > origin).map(|first| first - 1);
                marks.extend(before.map(|number| Mark { number, row: line, description: String::new() }));
                marks.extend(last.map(|number| Mark {
                    number,
                    row: line,
                    description: sheet.text_or_empty(row, description).into(),
                }));
            }
            ends.push(covered.map(|last| (last + 1).saturating_sub(origin)).filter(|&length| length > 0));
            tracks.push(Track::new(annotator, Labels::Marks(marks)));
        }
        let length = match ends.iter().copied().max().flatten() {
            Some(length) if ends.iter().all(|&end| end == Some(length)) => Length::AtLeast(length),
            longest => longest.map_or(Length::Unknown, Length::Perhaps),
        };
        document.add(Part { conversation: group.conversation, length, tracks, ..Part::default() })?;
    }
    Ok(())
}

fn spans(sheet: &Sheet, rows: &[u32], description: Option<usize>) -> Result<Vec<Span>, Refusal> {
    let columns = sheet.columns_with(&[Role::Start, Role::End]);
    let time = |row: u32, role: Role| {
        let column = sheet.column(role).unwrap_or(columns[0]);
        let odd = || {
            Refusal::new(
                format!("{} is not a time", quoted(&sheet.text(row, column))),
                "Write seconds, such as 62.5, or 1:02.5.",
            )
        };
        Clock::of(sheet, column).seconds(sheet, row).ok_or_else(|| odd().at(sheet.place(row, column)))
    };
    let span = |&row: &u32| {
        Ok(Span {
            start: time(row, Role::Start)?,
            end: time(row, Role::End)?,
            text: sheet.text_or_empty(row, description).into(),
        })
    };
    let mut spans = rows.iter().map(span).collect::<Result<Vec<_>, Refusal>>()?;
    spans.order_by(|left, right| left.start.total_cmp(&right.start));
    Ok(spans)
}
