//! Reads the label cells of a long or a wide table.

use std::collections::BTreeMap;

use crowdseg_core::Annotation;

use super::cells::{LabelReader, Spot};
use super::layout::{self, Numbering};
use super::sheet::Sheet;
use super::transcriber::Transcriber;
use crate::read::parsed::ParsedFile;
use crate::read::part::{Labels, Length, Part, Standing, Track, position};
use crate::read::words;
use crate::report::{listed, quoted};
use crate::{Blank, Note, Refusal, Role, Values};

/// A row per utterance, or per utterance and annotator.
pub(crate) fn by_rows(sheet: &Sheet, columns: &[usize], parsed: &mut ParsedFile) -> Result<(), Refusal> {
    let mut numbering = Numbering::of(sheet, parsed)?;
    let groups = layout::groups(sheet, parsed)?;
    let is_long = sheet.columns[columns[0]].role == Role::Label;
    let mut reader = LabelReader::new(sheet, columns, is_long, parsed);
    let is_bare = !is_long && columns.len() == sheet.columns.len();
    let counts_empty_rows = is_bare && (reader.blank == Blank::No || sheet.heading_line.is_none());
    let mut least = 0;
    if matches!(numbering, Numbering::RowOrder) && counts_empty_rows {
        let top = sheet.rows().next().filter(|&row| row > 0).map_or(1, |row| sheet.line(row));
        let first = sheet.heading_line.map_or(top, |line| line.saturating_add(1));
        least = position(sheet.grid.last_line.saturating_sub(first).into(), 0).map_err(|_| layout::too_long())? + 1;
        numbering = Numbering::Lines(first);
    } else if matches!(numbering, Numbering::RowOrder) && is_long {
        parsed.note(Note::new(
            "no column numbers the units (words, sentences, …), so the rows were read in the order in which they stand",
        ));
    }
    let has_one_annotator = is_long || columns.len() == 1;
    for group in groups {
        let names = numbering.names(sheet, &group, parsed)?;
        let mut transcriber = Transcriber::new(sheet, matches!(numbering, Numbering::RowOrder));
        let mut tracks = Vec::new();
        let mut length = least;
        for (annotator, rows) in &group.annotators {
            let placed = numbering.place(sheet, &names, rows)?;
            transcriber.add(&placed, parsed)?;
            for &column in columns {
                let is_own = sheet.columns[column].role == Role::Label;
                let name = if is_own { annotator } else { words::annotator_name(wide_name(sheet, column)) };
                let spots = placed.iter().map(|&(position, row)| Spot { position, row, column });
                let Some(mut annotation) = reader.annotation(name, spots, parsed)? else { continue };
                if counts_empty_rows
                    && reader.blank == Blank::No
                    && reader.values != Values::SegmentNumbers
                    && annotation.judged_sites() as usize == placed.len()
                {
                    annotation = Annotation::complete("", least, annotation.marks);
                }
                length = length.max(annotation.judged.last().map_or(0, |range| range.end));
                if has_one_annotator && column == columns[0] {
                    annotation.descriptions = words_of(&annotation, sheet, Role::Description, &placed, parsed)?;
                    annotation.types = words_of(&annotation, sheet, Role::Type, &placed, parsed)?;
                }
                let standing = Standing::of_heading(&sheet.columns[column].heading, sheet.columns[column].role);
                tracks.push(Track { standing, ..Track::new(name, Labels::Judged(annotation)) });
            }
        }
        let transcript = transcriber.finish(parsed);
        let length = length.max(transcript.len().max(names.ids.len()) as u32);
        if length == 0 {
            parsed.note(Note::new(format!("{} was left out, because it has no labels", quoted(&group.conversation))));
            continue;
        }
        let length = Length::AtLeast(length);
        parsed.add(Part { length, ids: names.ids, transcript, tracks, ..group.part() })?;
    }
    if !is_long {
        let is_idle = |&&column: &&usize| sheet.rows().all(|row| sheet.value(row, column).is_absent());
        let idle: Vec<&str> =
            columns.iter().filter(is_idle).map(|&column| sheet.columns[column].name.as_str()).collect();
        if !idle.is_empty() {
            parsed.note(Note::new(format!(
                "nothing is filled in under {}, which was read as not annotated",
                listed("column", &idle)
            )));
        }
    }
    reader.finish(parsed);
    Ok(())
}

/// The descriptions or the types, once for each segment, though they may be repeated on all of its rows.
fn words_of(
    annotation: &Annotation,
    sheet: &Sheet,
    role: Role,
    placed: &[(u32, u32)],
    parsed: &mut ParsedFile,
) -> Result<BTreeMap<u32, String>, Refusal> {
    let mut words = BTreeMap::<u32, String>::new();
    let Some(column) = sheet.column(role) else { return Ok(words) };
    for &(position, row) in placed.iter().filter(|&&(_, row)| !sheet.value(row, column).is_absent()) {
        let text = sheet.text(row, column);
        let is_new = words.last_key_value().is_none_or(|(_, last)| *last != text);
        if is_new || [position.saturating_sub(1), position].iter().any(|&near| annotation.label(near) == Some(true)) {
            parsed.tally.add_entries(1)?;
            words.insert(position, text.into_owned());
        }
    }
    Ok(words)
}

fn wide_name(sheet: &Sheet, column: usize) -> &str {
    let column = &sheet.columns[column];
    if column.heading.is_empty() { &column.name } else { &column.heading }
}
