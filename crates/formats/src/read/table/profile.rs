//! What a column's values look like.

use super::sheet::Sheet;
use crate::Role;
use crate::read::value::{self, Value};

/// Counts of the kinds of value in a column.
#[derive(Clone, Copy, Default)]
pub struct Profile {
    pub blanks: usize,
    /// Neither blank nor missing.
    pub filled: usize,
    /// Yes or no, in any spelling.
    pub labels: usize,
    /// Texts such as `1 (sure)`, which are meant as labels.
    pub near_labels: usize,
    pub noes: usize,
    pub numbers: usize,
    pub wholes: usize,
    pub largest: f64,
    /// Texts such as `3.1` or `u12`: one word with a digit.
    pub codes: usize,
    /// Texts that are several numbers.
    pub lists: usize,
    /// How often a value equals the one above, is one more, and is less but for a new conversation or annotator.
    pub repeats: usize,
    pub steps: usize,
    pub falls: usize,
}

impl Profile {
    /// Of the first `rows` rows.
    pub fn of(sheet: &Sheet, column: usize, rows: usize) -> Self {
        let keys = sheet.columns_with(&[Role::Conversation, Role::Annotator]);
        let (mut profile, mut above) = (Self::default(), None);
        for row in sheet.rows().take(rows) {
            let value = sheet.value(row, column);
            profile.blanks += usize::from(value == Value::Blank);
            if value.is_absent() {
                continue;
            }
            profile.filled += 1;
            profile.labels += usize::from(value.label().is_some());
            profile.noes += usize::from(value.label() == Some(false));
            profile.wholes += usize::from(value.whole().is_some());
            if sheet.id(row, column).whole().is_none() && value.label().is_none() {
                let text = sheet.text(row, column);
                profile.codes +=
                    usize::from(!text.contains(' ') && text.contains(|character: char| character.is_ascii_digit()));
                let first_word = text.split(|edge: char| !edge.is_alphanumeric()).find(|word| !word.is_empty());
                let is_other_number = text.matches(char::is_numeric).nth(1).is_some();
                profile.near_labels += usize::from(matches!(first_word, Some("0" | "1")) && !is_other_number);
                let mut items = value::list_items(&text);
                profile.lists +=
                    usize::from(items.clone().nth(1).is_some() && items.all(|item| item.parse::<u32>().is_ok()));
            }
            if let Value::Number(number) = value {
                profile.numbers += 1;
                profile.largest = profile.largest.max(number);
                if let Some((before, previous)) = above.replace((row, number)) {
                    let is_same_run = || {
                        keys.iter()
                            .all(|&key| [Default::default(), sheet.id(before, key)].contains(&sheet.id(row, key)))
                    };
                    profile.repeats += usize::from(number == previous);
                    profile.steps += usize::from(number == previous + 1.0);
                    profile.falls += usize::from(number < previous && is_same_run());
                }
            }
        }
        profile
    }

    /// Nothing but yes and no.
    pub fn is_binary(&self) -> bool {
        self.labels == self.filled
    }

    /// Mostly yes and no, or a few weights among blanks. The odd value out is for the reader to refuse.
    pub fn is_like_labels(&self) -> bool {
        (self.labels + self.near_labels) * 3 >= self.filled * 2
            || (self.numbers == self.filled && self.blanks > self.filled && self.largest <= 10.0)
    }

    /// Like labels, with both marks and sites that have none.
    pub fn is_marked(&self) -> bool {
        self.is_like_labels() && self.filled > 0 && (self.noes > 0 || (self.blanks > 0 && self.is_binary()))
    }

    /// Typed lists, or numbers that rise by leaps.
    pub fn is_marks(&self) -> bool {
        let leaps = self.repeats + self.falls == 0 && self.largest > 1.0 + self.filled as f64;
        self.lists + self.wholes == self.filled && self.noes <= 1 && (self.lists > 0 || leaps)
    }

    /// Whole numbers that run 1, 1, 2, 2, 3.
    pub fn is_running(&self) -> bool {
        self.wholes * 10 >= self.filled * 9
            && self.largest >= 2.0
            && self.falls * 4 <= self.steps
            && self.steps > 0
            && !self.is_index()
    }

    /// A number for each row in turn.
    pub fn is_index(&self) -> bool {
        self.wholes == self.filled
            && self.blanks == 0
            && self.repeats == 0
            && self.largest >= 2.0
            && self.steps * 2 >= self.filled
    }

    pub fn is_whole(&self) -> bool {
        self.filled > 0 && self.wholes * 2 > self.filled
    }

    /// Words rather than numbers, codes or labels.
    pub fn is_prose(&self) -> bool {
        (self.wholes.max(self.labels) + self.codes) * 2 < self.filled
    }
}
