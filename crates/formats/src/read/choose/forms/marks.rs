//! Reads marks by their utterances' numbers.

use super::prelude::*;
use crate::MarkAt;
use crate::read::choose::table::layout::{Group, Names};
use crate::read::choose::table::lists;
use crate::read::part::Mark;

/// The cells that hold one annotator's marks on one conversation.
struct Answer<'a> {
    annotator: String,
    rows: &'a [u32],
    columns: &'a [usize],
}

/// Turns cells that list utterances into each annotator's marks.
struct MarkListReader<'a> {
    sheet: &'a Sheet,
    numbering: Numbering,
    /// Whether each column is an annotator's, so that a blank cell is no answer.
    is_by_column: bool,
    repeated: Vec<u32>,
    unanswered: Vec<u32>,
}

pub(crate) fn apply(sheet: &Sheet, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    needs(sheet, &[&[Role::List], POSITIONS].concat(), "unit numbers")?;
    let mut columns = sheet.columns_with(&[Role::List]);
    let source = columns.first().copied().or(sheet.column(Role::Utterance));
    let starts = source.is_some_and(|column| words::suggests_starts(&sheet.columns[column].heading));
    parsed.resolve_mark_at(if starts { MarkAt::Start } else { MarkAt::End });
    // A row with no utterance is an annotator who marked nothing, so such a column is read as lists of one.
    let has_blanks = |&column: &usize| sheet.rows().any(|row| sheet.value(row, column).is_absent());
    if let Some(column) = sheet.column(Role::Utterance).filter(has_blanks) {
        columns = vec![column];
    }
    let spread = lists::Spread::of(sheet, &columns, parsed);
    let numbering = if columns.is_empty() { Numbering::of(sheet, parsed)? } else { Numbering::RowOrder };
    let is_by_column = spread == lists::Spread::Annotators;
    let mut reader = MarkListReader { sheet, numbering, is_by_column, repeated: Vec::new(), unanswered: Vec::new() };
    let are_questions = spread == lists::Spread::Conversations;
    for mut group in layout::groups(sheet, parsed)? {
        if spread == lists::Spread::Rows {
            group.name_each_row();
        }
        let names = numbering.names(sheet, &group, parsed)?;
        for own in
            columns.chunks(if are_questions { 1 } else { usize::MAX }).chain(columns.is_empty().then_some(&[][..]))
        {
            let mut part =
                Part { ids: names.ids.clone(), ..spread.part(&group, sheet, own.first().copied().unwrap_or(0)) };
            for answer in reader.answers(&group, own, parsed) {
                let marks = reader.marks(&answer, &names, parsed)?;
                part.tracks.extend(marks.map(|marks| Track::new(answer.annotator, Labels::Marks(marks))));
            }
            if names.ids.is_empty() {
                settle_zero(&mut part, parsed);
            }
            parsed.add(part)?;
        }
    }
    parsed.note_rows(&reader.repeated, "repeated mark", "was counted once");
    parsed.note_rows(&reader.unanswered, "row", "with no answer was left out");
    Ok(())
}

fn is_list(sheet: &Sheet, row: u32, columns: &[usize]) -> bool {
    columns.iter().map(|&column| value::list_items(&sheet.text(row, column)).take(2).count()).sum::<usize>() > 1
}

/// A 0 shows that utterances count from 0; unless every list runs from 0 to one number, and those are the two ends.
fn settle_zero(part: &mut Part, parsed: &mut ParsedFile) {
    let ends = |track: &Track| match &track.labels {
        Labels::Marks(marks) => marks.first().zip(marks.last()).map(|(first, last)| (first.number, last.number)),
        _ => None,
    };
    let shared =
        part.tracks.first().and_then(ends).filter(|&first| part.tracks.iter().all(|track| ends(track) == Some(first)));
    match shared {
        Some((0, length @ 2..)) if part.tracks.len() > 1 && parsed.choices.count_from.is_none() => {
            for track in &mut part.tracks {
                if let Labels::Marks(marks) = &track.labels {
                    let positions = marks.iter().filter_map(|mark| mark.number.checked_sub(1));
                    track.labels = Labels::complete(length, positions.collect::<Vec<_>>());
                }
            }
            part.length = Length::Exactly(length);
            parsed.report.resolved.mark_at = Some(MarkAt::End);
            parsed.note(Note::new(
                "every list runs from 0 to the same number, so those two were read as the \
                start and the end, and not as marks",
            ));
        }
        _ => parsed.has_zero |= part.tracks.iter().any(|track| matches!(ends(track), Some((0, _)))),
    }
}

impl MarkListReader<'_> {
    fn answers<'a>(&self, group: &'a Group, columns: &'a [usize], parsed: &mut ParsedFile) -> Vec<Answer<'a>> {
        let sheet = self.sheet;
        if self.is_by_column {
            let rows = &group.annotators[0].1;
            let name = |column: usize| words::annotator_name(&sheet.columns[column].name).into();
            return columns.chunks(1).map(|columns| Answer { annotator: name(columns[0]), rows, columns }).collect();
        }
        let mut answers = Vec::new();
        for (name, rows) in &group.annotators {
            let are_whole_answers = sheet.grid.has_answers || rows.iter().any(|&row| is_list(sheet, row, columns));
            let cells = |&row: &u32| Vec::from_iter(columns.iter().map(|&column| sheet.id(row, column)));
            if name.is_empty() || !are_whole_answers || rows.iter().all(|row| cells(row) == cells(&rows[0])) {
                answers.push(Answer { annotator: name.clone(), rows, columns });
                continue;
            }
            if sheet.grid.has_answers {
                let text = format!("{} has {} answers, and only the last is used", quoted(name), rows.len());
                parsed.note(Note::new(format!("{text}. If they are different people, give each a name")).caution());
                answers.push(Answer { annotator: name.clone(), rows: &rows[rows.len() - 1..], columns });
                continue;
            }
            let text =
                format!("{} has {} answers, which were read as those of different people", quoted(name), rows.len());
            parsed.note(Note::new(text).caution());
            let numbered = |number: usize| if number == 1 { name.clone() } else { format!("{name} ({number})") };
            answers.extend(rows.chunks(1).zip(1..).map(|(rows, number)| Answer {
                annotator: numbered(number),
                rows,
                columns,
            }));
        }
        answers
    }

    /// The marks in order, or `None` where there is no answer.
    fn marks(&mut self, answer: &Answer, names: &Names, parsed: &mut ParsedFile) -> Result<Option<Vec<Mark>>, Refusal> {
        let sheet = self.sheet;
        let mut marks = Vec::new();
        let mut has_answered = false;
        let mut ranges = Vec::new();
        for (position, row) in self.numbering.place(sheet, names, answer.rows)? {
            let mut description = sheet.text_or_empty(row, sheet.column(Role::Description)).into_owned();
            let mut segment_type = sheet.segment_type(row);
            let mut add = |number: u32| {
                marks.push(Mark {
                    description: std::mem::take(&mut description),
                    segment_type: std::mem::take(&mut segment_type),
                    ..Mark::bare(number, sheet.line(row))
                });
                parsed.tally.add_entries(1)
            };
            let first_cell = answer.columns.first().map(|&column| (sheet.value(row, column), sheet.text(row, column)));
            match (self.numbering, first_cell) {
                (Numbering::Numbers { origin, .. }, _) => add(position + origin)?,
                (Numbering::Names { .. }, _) => add(position)?,
                (_, Some((Value::Blank, _))) if self.is_by_column => continue,
                (_, Some((Value::Missing, text))) if !value::is_empty_list(&text) => {
                    self.unanswered.push(sheet.line(row));
                    continue;
                }
                _ => lists::each_item(sheet, row, answer.columns, |item, column| {
                    let number = |item: &str| {
                        lists::number(sheet, row, column, item, "the number of a word, sentence or other unit")
                    };
                    let Some((first, last)) = value::range(item).filter(|(first, last)| first <= last) else {
                        return add(number(item)?);
                    };
                    ranges.push((first, last, sheet.line(row)));
                    add(number(&last.to_string())?)
                })?,
            }
            has_answered = true;
        }
        marks.sort_by_key(|mark| mark.number);
        self.repeated.extend(marks.windows(2).filter(|pair| pair[0].number == pair[1].number).map(|pair| pair[1].row));
        // A range such as `4-6` is a segment, and so is what lies between two of them.
        parsed.has_zero |= ranges.iter().any(|&(first, ..)| first == 0);
        for pair in ranges.windows(2).filter(|pair| pair[1].0 > pair[0].1 + 1) {
            let (first, _, row) = pair[1];
            marks.push(Mark::bare(first - 1, row));
        }
        marks.sort_by_key(|mark| mark.number);
        Ok(has_answered.then_some(marks))
    }
}
