//! Tables to CSV, clipboard text, LaTeX and workbooks, and files to a zip.

mod latex;
mod workbook;

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{self, Cursor, Write};

pub use latex::latex;
pub use workbook::workbook;
use zip::write::SimpleFileOptions;

use crate::{Cell, Table};

/// Writes a table as CSV, row by row and at full precision.
///
/// Text that a spreadsheet would run as a formula gets an apostrophe in front, which [`read`](crate::read()) takes off.
pub fn csv(table: &Table, out: impl Write) -> io::Result<()> {
    delimited(table, b',', out)
}

/// What [`csv()`] writes.
pub fn csv_bytes(table: &Table) -> Vec<u8> {
    in_memory(table, b',')
}

/// A table as tab-separated text, which pastes into a spreadsheet. Cells are as in [`csv()`].
pub fn tsv(table: &Table) -> String {
    String::from_utf8(in_memory(table, b'\t')).expect("cells are UTF-8")
}

fn in_memory(table: &Table, delimiter: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    delimited(table, delimiter, &mut bytes).expect("writing to memory cannot fail");
    bytes
}

fn delimited(table: &Table, delimiter: u8, out: impl Write) -> io::Result<()> {
    let mut writer = ::csv::WriterBuilder::new().delimiter(delimiter).flexible(true).from_writer(out);
    // The plain conversion would hide the kind of the error, by which a caller knows a closed pipe.
    let unwrapped = |error: ::csv::Error| match error.into_kind() {
        ::csv::ErrorKind::Io(error) => error,
        _ => io::ErrorKind::InvalidData.into(),
    };
    writer.write_record(table.columns.iter().map(|column| guarded(&column.name).into_owned())).map_err(unwrapped)?;
    let mut field = String::new();
    for row in table.rows() {
        for cell in &row {
            field.clear();
            match cell {
                Cell::Text(text) => field.push_str(&guarded(text)),
                number => push_number(&mut field, number),
            }
            writer.write_field(&field).map_err(unwrapped)?;
        }
        writer.write_record(None::<&[u8]>).map_err(unwrapped)?;
    }
    writer.flush()
}

/// The shortest spelling that reads back to the same number.
fn push_number(out: &mut String, cell: &Cell) {
    let _ = match cell {
        Cell::Integer(value) => write!(out, "{value}"),
        Cell::Number(value) if *value == 0.0 => write!(out, "0"),
        Cell::Number(value) if (1e-5..1e16).contains(&value.abs()) => write!(out, "{value}"),
        Cell::Number(value) if value.is_finite() => write!(out, "{value:e}"),
        _ => Ok(()),
    };
}

/// Looks past apostrophes, so that text which already starts with one is told from text that was guarded.
fn is_like_formula(text: &str) -> bool {
    text.trim_start_matches(|first: char| first == '\'' || first.is_whitespace()).starts_with(['=', '+', '-', '@'])
}

pub(crate) fn guarded(text: &str) -> Cow<'_, str> {
    if is_like_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// Undoes the guard against formulas.
#[inline]
pub(crate) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| is_like_formula(rest)).unwrap_or(text)
}

/// A zip of named files. Equal input gives equal bytes; two files of one name are an error.
pub fn zip<N: AsRef<str>, B: AsRef<[u8]>>(files: impl IntoIterator<Item = (N, B)>) -> io::Result<Vec<u8>> {
    let mut archive = ::zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name.as_ref(), SimpleFileOptions::default())?;
        archive.write_all(bytes.as_ref())?;
    }
    Ok(archive.finish()?.into_inner())
}

/// A name that `taken` lacks, whatever the case, of at most `limit` UTF-16 units. It is added to `taken`.
pub(crate) fn unique_name(name: &str, limit: usize, taken: &mut std::collections::BTreeSet<String>) -> String {
    // Past a few copies, jumping ahead keeps thousands of equal names from taking quadratic time.
    let candidates = (1..20).chain(taken.len().max(20)..).map(|copy| {
        let suffix = if copy == 1 { String::new() } else { format!(" ({copy})") };
        format!("{}{suffix}", cut(name, limit - suffix.len()).trim_end_matches('\''))
    });
    candidates.into_iter().find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
}

/// The start of `text` that fits in `limit` UTF-16 units.
fn cut(text: &str, limit: usize) -> &str {
    let mut units = 0;
    let past = text.char_indices().find(|(_, character)| {
        units += character.len_utf16();
        units > limit
    });
    past.map_or(text, |(end, _)| &text[..end])
}
