//! The cells of a table, at four bytes each.

use std::borrow::Cow;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::lines::trimmed;
use super::value::Value;
use crate::{Refusal, Role, limits};

/// How far down the heading may be.
pub(crate) const TITLE_ROWS: usize = 30;

/// A cell's text. Equal texts of one grid have equal ids, and a plain whole number is held in the id itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Id(u32);

impl Id {
    pub(crate) const BLANK: Self = Self(0);
    const WHOLE: u32 = 1 << 31;

    #[inline]
    pub(crate) fn whole(self) -> Option<u32> {
        (self.0 >= Self::WHOLE).then(|| self.0 - Self::WHOLE)
    }

    /// An id for something that is no cell's text, to be told apart from others of its kind.
    pub(crate) fn numbered(number: usize) -> Self {
        Self(number as u32)
    }

    #[inline]
    fn of_digits(text: &[u8]) -> Option<Self> {
        let is_plain = matches!(text, [b'0'] | [b'1'..=b'9', ..]) && text.len() <= 9;
        let digit = |number: u32, byte: &u8| byte.is_ascii_digit().then(|| number * 10 + u32::from(byte - b'0'));
        is_plain.then(|| text.iter().try_fold(0, digit))?.map(|number| Self(number + Self::WHOLE))
    }
}

/// Rows of cells. Empty rows, and the blanks that end a row, take no room.
#[derive(Clone, Default)]
pub(crate) struct Grid {
    cells: Vec<Id>,
    row_ends: Vec<u32>,
    /// A row and its line, wherever that does not follow from the row before.
    jumps: Vec<(u32, u32)>,
    blanks_pending: usize,
    /// The widths of the first rows, with the blanks that end them.
    pub first_widths: Vec<usize>,
    width_above: usize,
    texts: Texts,
    text_bytes: usize,
    /// The last line that has a cell, even a blank one.
    pub last_line: u32,
    /// The headings, where they are JSON's keys and not a row.
    pub keys: Vec<String>,
    /// Whether cells were cut at a separator, so that one too many shifts the rest.
    pub is_delimited: bool,
    /// Whether a cell opens a quote that nothing closes.
    pub has_stray_quote: bool,
    /// Whether the last row has no line end.
    pub ends_in_row: bool,
    /// Whether each row is one person's whole answer, as a typed line is.
    pub has_answers: bool,
}

impl Grid {
    /// Adds a cell to the row being written.
    #[inline]
    pub(crate) fn push(&mut self, text: &str) -> Result<(), Refusal> {
        let text = trimmed(text);
        if text.is_empty() {
            self.skip(1);
            return Ok(());
        }
        if self.blanks_pending > 0 || self.cells.len() == self.cells.capacity() {
            self.make_room()?;
        }
        // A workbook can use one long text many times over.
        self.text_bytes += text.len();
        if self.text_bytes > limits::BYTES {
            return Err(limits::too_many_bytes());
        }
        let id = match Id::of_digits(text.as_bytes()) {
            Some(id) => id,
            // Names mostly repeat the cell above, which spares a look-up.
            None => match self.cells.get(self.cells.len() - self.width_above) {
                Some(&above) if above.whole().is_none() && self.texts.get(above) == text => above,
                _ => self.texts.intern(text)?,
            },
        };
        self.cells.push(id);
        Ok(())
    }

    /// Writes the blanks that are pending, and makes room for a cell after them.
    fn make_room(&mut self) -> Result<(), Refusal> {
        let blanks = std::mem::take(&mut self.blanks_pending);
        limits::check(self.cells.len().saturating_add(blanks), limits::CELLS, "cells in a table")?;
        limits::reserve(&mut self.cells, blanks + 1)?;
        self.cells.extend(std::iter::repeat_n(Id::BLANK, blanks));
        Ok(())
    }

    /// Makes room at once for all rows, given the share that is in. Growing by steps would fragment a browser's memory.
    pub(crate) fn expect_more(&mut self, share_done: f64) {
        let more =
            |done: usize, limit: usize| ((1.05 * done as f64 / share_done) as usize).min(limit).saturating_sub(done);
        // It is only an estimate, so failing here is no fault.
        _ = self.cells.try_reserve_exact(more(self.cells.len(), limits::CELLS));
        _ = self.row_ends.try_reserve_exact(more(self.len(), limits::LABELS));
    }

    /// Adds blank cells to the row being written.
    #[inline]
    pub(crate) fn skip(&mut self, count: usize) {
        self.blanks_pending = self.blanks_pending.saturating_add(count);
    }

    /// Ends the row, which an editor shows at `line`.
    #[inline]
    pub(crate) fn end_row(&mut self, line: u32) -> Result<(), Refusal> {
        let blanks = std::mem::take(&mut self.blanks_pending);
        let is_filled = self.cells.len() > self.row_start(self.len());
        if is_filled || blanks > 1 {
            self.last_line = line;
        }
        if is_filled {
            let row = self.len() as u32;
            self.width_above = self.cells.len() - self.row_start(self.len());
            if self.first_widths.len() < TITLE_ROWS {
                self.first_widths.push(self.width_above.saturating_add(blanks));
            }
            limits::check(self.width_above, limits::COLUMNS, "columns")?;
            limits::check(self.cells.len(), limits::CELLS, "cells in a table")?;
            limits::check(self.len(), limits::LABELS + 100, "rows")
                .map_err(|_| limits::exceeded(limits::LABELS, "labels or rows"))?;
            if self.jumps.last().is_none_or(|&(from, first)| first.checked_add(row - from) != Some(line)) {
                limits::reserve(&mut self.jumps, 1)?;
                self.jumps.push((row, line));
            }
            limits::reserve(&mut self.row_ends, 1)?;
            self.row_ends.push(self.cells.len() as u32);
        }
        Ok(())
    }

    pub(crate) fn push_row(
        &mut self,
        line: u32,
        cells: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), Refusal> {
        cells.into_iter().try_for_each(|cell| self.push(cell.as_ref()))?;
        self.end_row(line)
    }

    /// Frees what only writing needs.
    pub(crate) fn finish(&mut self) {
        self.texts.index = HashTable::new();
        self.cells.shrink_to_fit();
        self.row_ends.shrink_to_fit();
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.row_ends.len()
    }

    pub(crate) fn size(&self) -> usize {
        self.cells.len()
    }

    /// Writes 1 or 0 in the place of a cell that is filled.
    pub(crate) fn set_label(&mut self, row: usize, column: usize, is_mark: bool) {
        let at = self.row_start(row) + column;
        self.cells[at] = Id(Id::WHOLE + u32::from(is_mark));
    }

    #[inline]
    fn row_start(&self, row: usize) -> usize {
        row.checked_sub(1).map_or(0, |before| self.row_ends[before] as usize)
    }

    #[inline]
    pub(crate) fn row(&self, row: usize) -> &[Id] {
        &self.cells[self.row_start(row)..self.row_ends[row] as usize]
    }

    #[inline]
    pub(crate) fn cell(&self, row: usize, column: usize) -> Id {
        self.row(row).get(column).copied().unwrap_or_default()
    }

    /// Whether it is a few rows with no label or number among them, and no heading of a transcript or of annotators.
    pub(crate) fn is_prose(&self) -> bool {
        let is_words = |&id: &Id| match self.value(id) {
            Value::Text => super::value::seconds(self.texts.get(id)).is_none(),
            value => value == Value::Blank,
        };
        let is_heading = |&id: &Id| {
            super::words::hint(self.texts.get(id))
                .is_some_and(|hint| matches!(hint.role, Role::Text | Role::Annotator) && hint.is_sure())
                || super::words::is_time(self.texts.get(id)) && self.len() == 1
        };
        self.len() < 40 && self.cells.iter().all(is_words) && !self.cells.iter().any(is_heading)
    }

    /// The row's number in an editor.
    pub(crate) fn line(&self, row: usize) -> u32 {
        let (from, first) = self.jumps[self.jumps.partition_point(|&(from, _)| from as usize <= row) - 1];
        first + (row as u32 - from)
    }

    pub(crate) fn text(&self, id: Id) -> Cow<'_, str> {
        id.whole().map_or_else(|| self.texts.get(id).into(), |number| number.to_string().into())
    }

    #[inline]
    pub(crate) fn value(&self, id: Id) -> Value {
        match id.whole() {
            Some(number) => Value::Number(number.into()),
            None if id == Id::BLANK => Value::Blank,
            None => self.texts.common.get(id.0 as usize - 1).copied().unwrap_or_else(|| Value::of(self.texts.get(id))),
        }
    }
}

/// Each distinct text, once.
#[derive(Clone, Default)]
struct Texts {
    joined: String,
    ends: Vec<u32>,
    index: HashTable<Id>,
    hasher: DefaultHashBuilder,
    /// The values of the first texts, among which are the few spellings of labels.
    common: Vec<Value>,
}

impl Texts {
    #[inline]
    fn get(&self, id: Id) -> &str {
        slice(&self.joined, &self.ends, id)
    }

    fn intern(&mut self, text: &str) -> Result<Id, Refusal> {
        let hash = self.hasher.hash_one(text);
        if let Some(&id) = self.index.find(hash, |&id| self.get(id) == text) {
            return Ok(id);
        }
        let Self { joined, ends, index, hasher, common } = self;
        limits::check(ends.len(), limits::TEXTS, "different texts in a table")?;
        limits::reserve(ends, 1)?;
        joined.try_reserve(text.len()).map_err(|_| limits::out_of_memory())?;
        joined.push_str(text);
        ends.push(joined.len() as u32);
        if common.len() < 1024 {
            common.push(Value::of(text));
        }
        let id = Id(ends.len() as u32);
        let rehash = |&id: &Id| hasher.hash_one(slice(joined, ends, id));
        index.try_reserve(1, rehash).map_err(|_| limits::out_of_memory())?;
        index.insert_unique(hash, id, rehash);
        Ok(id)
    }
}

#[inline]
fn slice<'a>(joined: &'a str, ends: &[u32], id: Id) -> &'a str {
    let end = |number: u32| number.checked_sub(1).map_or(0, |index| ends[index as usize] as usize);
    &joined[end(id.0.saturating_sub(1))..end(id.0)]
}
