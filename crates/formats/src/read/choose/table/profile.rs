//! What a column's values look like.

use super::sheet::Sheet;
use crate::read::value::{self, Value};

/// Enough rows to tell what kind of values a column holds.
pub(crate) const SAMPLE: usize = 500;

/// Counts of the kinds of value in a column.
#[derive(Clone, Copy, Default)]
pub(crate) struct Profile {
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
    /// Cells that are one time or a list of times, and those among them with a fraction or a colon.
    pub times: usize,
    pub fractions: usize,
    /// Cells with several times, and those among them in which the times rise.
    pub time_lists: usize,
    pub rising_lists: usize,
    /// Texts such as `00100`.
    pub bits: usize,
    /// How often a value equals the one above, is one more, and is less but for a new conversation or annotator.
    pub repeats: usize,
    pub steps: usize,
    pub falls: usize,
}

impl Profile {
    /// Of the first `rows` rows. `keys` are the columns that name the conversation and the annotator.
    pub(crate) fn of(sheet: &Sheet, column: usize, keys: &[usize], rows: usize) -> Self {
        let mut profile = Self::default();
        let mut above = None;
        // Cells such as `6,41`, and those among them that do not rise as a list of two would.
        let mut pairs = 0;
        let mut falling_pairs = 0;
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
            let plain = sheet.id(row, column).whole();
            profile.times += usize::from(plain.is_some() || value.label().is_some() && value.whole().is_some());
            profile.bits +=
                usize::from(plain.is_none_or(|number| number >= 1000) && value::is_bits(&sheet.text(row, column)));
            if plain.is_none() && value.label().is_none() {
                let text = sheet.text(row, column);
                if text != "[]" && !text.contains(|character: char| character.is_ascii_digit()) {
                    continue;
                }
                if let Some(times) =
                    value::time_items(&text).take(1_000).map(value::seconds).collect::<Option<Vec<_>>>()
                {
                    profile.times += 1;
                    profile.fractions +=
                        usize::from(value::time_items(&text).take(1_000).any(|time| Value::of(time).whole().is_none()));
                    profile.time_lists += usize::from(times.len() > 1);
                    profile.rising_lists +=
                        usize::from(times.len() > 1 && times.is_sorted() && times[0] < times[times.len() - 1]);
                }
                profile.codes += usize::from(!text.contains(' ') && text != "[]");
                let first_word = text.split(|edge: char| !edge.is_alphanumeric()).find(|word| !word.is_empty());
                let is_other_number = text.matches(char::is_numeric).nth(1).is_some();
                profile.near_labels += usize::from(matches!(first_word, Some("0" | "1")) && !is_other_number);
                let mut items = value::list_items(&text);
                let is_list = items.clone().nth(1).is_some() || text.starts_with('[') || value::range(&text).is_some();
                let is_item = |item: &str| value::whole_item(item).is_some() || value::range(item).is_some();
                profile.lists += usize::from(is_list && items.all(is_item));
                if let (Value::Number(_), Some((first, second))) = (value, text.split_once(',')) {
                    pairs += 1;
                    falling_pairs +=
                        usize::from(second.starts_with('0') || second.parse::<u64>().ok() <= first.parse().ok());
                }
            }
            if let Value::Number(number) = value {
                profile.numbers += 1;
                profile.largest = profile.largest.max(number);
                if let Some((before, previous)) = above.replace((row, number)) {
                    let is_same_run = || {
                        let is_same =
                            |&key: &usize| [Default::default(), sheet.id(before, key)].contains(&sheet.id(row, key));
                        keys.iter().all(is_same) && sheet.file(before) == sheet.file(row)
                    };
                    profile.repeats += usize::from(number == previous);
                    profile.steps += usize::from(number == previous + 1.0);
                    profile.falls += usize::from(number < previous && is_same_run());
                }
            }
        }
        if pairs >= profile.lists && (falling_pairs > 0 || pairs > 5) {
            profile.lists = 0;
        }
        profile
    }

    pub(crate) fn has_lists(&self) -> bool {
        self.lists + self.time_lists > 0
    }

    /// Lists of rising numbers, as someone's marks are.
    pub(crate) fn is_series(&self) -> bool {
        self.is_times() && self.rising_lists * 3 > self.filled && self.rising_lists * 10 >= self.time_lists * 9
    }

    /// Nothing but yes and no.
    pub(crate) fn is_binary(&self) -> bool {
        self.labels == self.filled
    }

    /// Mostly yes and no, or a few weights among blanks. The odd value out is for the reader to refuse.
    pub(crate) fn is_like_labels(&self) -> bool {
        (self.labels + self.near_labels) * 3 >= self.filled * 2
            || (self.numbers == self.filled && self.blanks > self.filled && self.largest <= 10.0)
    }

    /// Like labels, with both marks and sites that have none.
    pub(crate) fn is_marked(&self) -> bool {
        self.is_like_labels() && self.filled > 0 && (self.noes > 0 || (self.blanks > 0 && self.is_binary()))
    }

    /// Typed lists, or numbers that rise by leaps.
    pub(crate) fn is_marks(&self) -> bool {
        let leaps = self.repeats + self.falls == 0 && self.largest > 1.0 + self.filled as f64;
        self.lists + self.wholes == self.filled && self.noes <= 1 && (self.lists > 0 || leaps)
    }

    /// Whole numbers that run 1, 1, 2, 2, 3.
    pub(crate) fn is_running(&self) -> bool {
        self.wholes * 10 >= self.filled * 9
            && self.largest >= 2.0
            && self.falls * 4 <= self.steps
            && self.steps > 0
            && !self.is_index()
    }

    /// A number for each row in turn.
    pub(crate) fn is_index(&self) -> bool {
        self.wholes == self.filled
            && self.blanks == 0
            && self.repeats == 0
            && self.largest >= 2.0
            && self.steps * 2 >= self.filled
    }

    /// Mostly times, and more than yes and no.
    pub(crate) fn is_times(&self) -> bool {
        self.times * 10 >= self.filled * 8 && !self.is_binary()
    }

    pub(crate) fn is_numbers_or_lists(&self) -> bool {
        self.filled > 0 && (self.lists + self.wholes) * 2 > self.filled
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.filled > 0 && self.wholes * 2 > self.filled
    }

    /// Words rather than numbers, codes or labels.
    pub(crate) fn is_prose(&self) -> bool {
        (self.wholes.max(self.labels) + self.codes) * 2 < self.filled
    }
}
