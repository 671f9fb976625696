//! Columns that say something about a row's annotator or its conversation as a whole.

use super::clock::Clock;
use super::sheet::Sheet;
use crate::read::parsed::ParsedFile;
use crate::read::part::{Extent, Standing};
use crate::report::quoted;
use crate::{Note, Refusal, Role, limits};

/// Notes an annotator's groups, and whether they vote.
pub(crate) fn note_annotator(sheet: &Sheet, row: u32, annotator: &str, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    let is_filled =
        |&column: &usize| !sheet.value(row, column).is_absent() || sheet.text(row, column).eq_ignore_ascii_case("none");
    for column in sheet.columns_beside().iter().copied().filter(is_filled) {
        let name = &sheet.columns[column].name;
        let text = sheet.text(row, column);
        match sheet.columns[column].role {
            Role::Group => {
                let attributes = parsed.attributes.entry(annotator.into()).or_default();
                if *attributes.entry(name.clone()).or_insert_with(|| text.to_string()) != text {
                    let text =
                        format!("one annotator has several values in {}, and only the first is used", quoted(name));
                    parsed.note(Note::new(text).caution());
                }
            }
            Role::AnnotatorRole => {
                let odd =
                    || Refusal::new(format!("{} is not a role", quoted(&text)), "Write voter, reference or system.");
                let standing = Standing::named(&text).ok_or_else(|| odd().at(sheet.place(row, column)))?;
                parsed.standings.insert(annotator.into(), standing);
            }
            _ => {}
        }
    }
    Ok(())
}

/// How long a row says that its conversation is.
pub(crate) fn extent(sheet: &Sheet, row: u32, parsed: &ParsedFile) -> Result<Option<Extent>, Refusal> {
    for &column in sheet.columns_beside().iter().filter(|&&column| !sheet.value(row, column).is_absent()) {
        let text = sheet.text(row, column);
        let odd = |what: &str, remedy: &str| {
            Refusal::new(format!("{} is not {what}", quoted(&text)), remedy).at(sheet.place(row, column))
        };
        match sheet.columns[column].role {
            Role::Duration => {
                let seconds = Clock::of_durations(sheet, column, parsed).read(sheet, row, &text)?;
                let seconds = Some(seconds).filter(|&seconds| seconds > 0.0);
                return Ok(Some(Extent::Seconds(seconds.ok_or_else(|| odd("a duration", "Write seconds above 0."))?)));
            }
            Role::Length => {
                let count =
                    sheet.value(row, column).whole().filter(|&count| (1..=limits::UTTERANCES.into()).contains(&count));
                let count = count.ok_or_else(|| odd("a length", "Write a whole number from 1 to 1,000,000."))?;
                return Ok(Some(Extent::Count(count as u32)));
            }
            _ => {}
        }
    }
    Ok(None)
}
