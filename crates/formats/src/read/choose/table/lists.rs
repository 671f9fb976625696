//! Cells that hold a list of numbers.

use crowdseg_core::count_distinct;

use super::layout::Group;
use super::sheet::Sheet;
use crate::read::parsed::ParsedFile;
use crate::read::part::{Part, position};
use crate::read::value::{self, Value};
use crate::read::words;
use crate::report::quoted;
use crate::{Refusal, Role};

/// Calls `visit` with each item of a row's list and the column that it is in.
pub(crate) fn each_item(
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
pub(crate) fn are_labels(sheet: &Sheet, columns: &[usize]) -> bool {
    let mut items = 0;
    let mut repeats = 0;
    let mut steps = 0;
    for row in sheet.rows().take(50) {
        let mut previous = Value::Blank;
        let _ = each_item(sheet, row, columns, |item, _| {
            let value = Value::of(item);
            let before = std::mem::replace(&mut previous, value);
            let is_zero_within = value == Value::Number(0.0) && before != Value::Blank;
            repeats += usize::from((before == value && value != Value::Text) || is_zero_within);
            steps += usize::from(value.whole() == Some(before.whole().unwrap_or(0) + 1));
            items += 1;
            Ok(())
        });
    }
    // Segment numbers start at 1 and never leap, however short the segments are.
    repeats >= 2 && (repeats * 3 > items || repeats + steps == items)
}

/// An utterance's number, or a segment's length.
pub(crate) fn number(sheet: &Sheet, row: u32, column: usize, item: &str, what: &str) -> Result<u32, Refusal> {
    let is_unit = |stem: &str| {
        stem.is_empty()
            || stem == "#"
            || words::among(&words::split(stem).concat(), "u utt utterance s sent sentence t turn line b")
    };
    let is_plain = |(stem, _): &(&str, u64)| is_unit(stem) && !stem.contains(['-', '.', ':']);
    let number =
        value::whole_item(item).or_else(|| value::trailing_number(item).filter(is_plain).map(|(_, number)| number));
    let odd = || {
        Refusal::new(
            format!("{} is not {what}", quoted(item)),
            "Write whole numbers with commas between them, such as 3, 7, 12.",
        )
    };
    let checked = number.ok_or_else(odd).and_then(|number| position(number.max(1), 1).map(|_| number as u32));
    checked.map_err(|refusal| Refusal { choice: None, ..refusal }.at(sheet.place(row, column)))
}

/// What several columns of marks are to each other.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spread {
    /// One list runs on over them.
    OneList,
    Annotators,
    /// One list runs on over them, and each row is someone's, though it has no name.
    Rows,
    /// Each is a conversation, as where a form has a question for each text.
    Conversations,
}

fn rises(numbers: impl Iterator<Item = Option<f64>>) -> bool {
    numbers.flatten().filter(|&number| number > 0.0).is_sorted()
}

impl Spread {
    pub(crate) fn of(sheet: &Sheet, columns: &[usize], parsed: &ParsedFile) -> Self {
        let has_annotators = sheet.column(Role::Annotator).is_some()
            || parsed.choices.roles.values().any(|&role| role == Role::Annotator);
        let headings = || columns.iter().map(|&column| &sheet.columns[column].heading);
        let stems =
            count_distinct(headings().map(|heading| heading.trim_end_matches(|last: char| last.is_ascii_digit())));
        let is_list = |text: &str| text.starts_with('[') || value::time_items(text).nth(1).is_some();
        let has_lists = || sheet.rows().any(|row| columns.iter().any(|&column| is_list(&sheet.text(row, column))));
        let rise_across =
            || sheet.rows().all(|row| rises(columns.iter().map(|&column| sheet.number(row, column)))) && !has_lists();
        match () {
            _ if columns.len() < 2 => Self::OneList,
            _ if !has_annotators
                && stems == 1
                && rise_across()
                && !columns.iter().all(|&column| rises(sheet.rows().map(|row| sheet.number(row, column)))) =>
            {
                Self::Rows
            }
            _ if !has_annotators && (sheet.heading_line.is_none() || headings().all(|it| !it.is_empty())) => {
                Self::Annotators
            }
            _ if headings().all(|heading| !heading.is_empty()) && (stems > 1 || has_lists()) => Self::Conversations,
            _ => Self::OneList,
        }
    }

    /// The part that a group's marks in a column belong to.
    pub(crate) fn part(self, group: &Group, sheet: &Sheet, column: usize) -> Part {
        let mut part = group.part();
        if self == Self::Conversations {
            part.conversation = format!("{} {}", part.conversation, sheet.columns[column].name).trim().into();
        }
        part
    }
}
