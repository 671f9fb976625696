//! Tables as an Excel workbook, written by `rust_xlsxwriter`.
//!
//! That crate holds every cell in memory until the workbook is saved. A large workbook therefore goes through temporary
//! files instead, and in a browser, which has none, one that would not fit is refused before any work is done.

use std::collections::BTreeSet;
use std::io;
use std::ops::Range;

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, Worksheet, XlsxError};

use super::unique_name;
use crate::{Cell, Table};

/// Excel's limits: rows below a heading, columns, and UTF-16 units in a sheet's name.
const ROWS: usize = 1_048_575;
const COLUMNS: usize = 16_384;
const NAME_UNITS: usize = 31;

const COLUMN_PIXELS: u32 = 98;

/// A row's own upkeep takes about as much memory as this many cells.
const CELLS_PER_ROW: u64 = 3;
/// The [`size`] above which rows go through temporary files. Up to it, every platform writes the same bytes.
#[cfg(not(target_arch = "wasm32"))]
const LARGE: u64 = 1_000_000;
/// The largest [`size`] that a browser is asked to hold. At up to 190 bytes a cell, that is 1.5 GB of its 4.
const MOST_IN_BROWSER: u64 = 8_000_000;

/// An `.xlsx` file with a sheet for each table, at full precision. Text is stored as text, never as a formula. Equal
/// input gives equal bytes.
///
/// A table with more rows than Excel holds goes on in sheets named `name (2)` and so on, and a name that Excel forbids
/// is mended. No table at all, more columns or longer text than Excel holds, or in a browser more cells than fit in
/// memory, is an error that says so. Elsewhere a large workbook needs room in the folder for temporary files.
pub fn workbook(tables: &[Table]) -> io::Result<Vec<u8>> {
    if tables.is_empty() {
        return Err(io::Error::other("There is no table to put in a workbook."));
    }
    if let Some(table) = tables.iter().find(|table| table.columns.len() > COLUMNS) {
        return Err(too_large(table, "more columns"));
    }
    let size = size(tables);
    if cfg!(target_arch = "wasm32") {
        check_fits_in_browser(size)?;
    }

    let mut workbook = Workbook::new();
    let created = ExcelDateTime::from_ymd(2000, 1, 1).map_err(io::Error::other)?;
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&created));
    workbook.set_zip_compression_level(3);
    // Excel keeps the name History for itself.
    let mut taken = BTreeSet::from(["history".to_string()]);
    for table in tables {
        for first in (0..table.len().max(1)).step_by(ROWS) {
            let name = unique_name(&sheet_name(&table.name), NAME_UNITS, &mut taken);
            let rows = first..table.len().min(first + ROWS);
            let sheet = add_sheet(&mut workbook, size)?;
            fill_sheet(sheet, &name, table, rows).map_err(|error| match error {
                XlsxError::MaxStringLengthExceeded => too_large(table, "a longer text"),
                other => io::Error::other(other),
            })?;
        }
    }
    workbook.save_to_buffer().map_err(io::Error::other)
}

/// The memory that these tables take as a workbook, in cells.
fn size(tables: &[Table]) -> u64 {
    let of_table = |table: &Table| (table.len() as u64).saturating_mul(table.columns.len() as u64 + CELLS_PER_ROW);
    tables.iter().map(of_table).fold(0, u64::saturating_add)
}

fn check_fits_in_browser(size: u64) -> io::Result<()> {
    if size > MOST_IN_BROWSER {
        return Err(io::Error::other(
            "These tables have too many cells for a workbook made in the browser. Save the zip of CSV files instead.",
        ));
    }
    Ok(())
}

fn too_large(table: &Table, what: &str) -> io::Error {
    io::Error::other(format!("The table '{}' has {what} than a workbook can hold. Save it as CSV.", table.name))
}

#[cfg(not(target_arch = "wasm32"))]
fn add_sheet(workbook: &mut Workbook, size: u64) -> io::Result<&mut Worksheet> {
    if size <= LARGE {
        return Ok(workbook.add_worksheet());
    }
    workbook.add_worksheet_with_constant_memory().map_err(|error| {
        let remedy = "Save the zip of CSV files instead.";
        io::Error::other(format!("A workbook this large needs temporary files. {remedy} ({error})"))
    })
}

#[cfg(target_arch = "wasm32")]
fn add_sheet(workbook: &mut Workbook, _size: u64) -> io::Result<&mut Worksheet> {
    Ok(workbook.add_worksheet())
}

fn sheet_name(name: &str) -> String {
    let name = name.replace(|character: char| character.is_control() || "[]:*?/\\".contains(character), "_");
    let name = name.trim_matches(['\'', ' ']);
    if name.is_empty() { "table" } else { name }.into()
}

/// Writes a bold, frozen heading and these rows of the table, from the top down as temporary files require.
fn fill_sheet(sheet: &mut Worksheet, name: &str, table: &Table, rows: Range<usize>) -> Result<(), XlsxError> {
    sheet.set_name(name)?;
    sheet.set_freeze_panes(1, 0)?;
    let bold = Format::new().set_bold();
    let columns = 0..table.columns.len() as u16;
    for (column, heading) in columns.clone().zip(&table.columns) {
        sheet.set_column_width_pixels(column, COLUMN_PIXELS)?;
        sheet.write_string_with_format(0, column, &heading.name, &bold)?;
    }
    for (row, index) in (1..).zip(rows) {
        for (column, cell) in columns.clone().zip(table.row(index)) {
            match cell {
                Cell::Text(text) => sheet.write_string(row, column, text)?,
                Cell::Integer(value) => sheet.write_number(row, column, value as f64)?,
                // Adding 0 turns −0 into 0.
                Cell::Number(value) if value.is_finite() => sheet.write_number(row, column, value + 0.0)?,
                Cell::Number(_) | Cell::Empty => continue,
            };
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Column, Kind};

    #[test]
    fn a_browser_is_refused_what_all_tables_together_would_not_fit_in() {
        let table = Table::lazy("t", vec![Column::new("a", "A", Kind::Count); 4], 1_000_000, |_| unreachable!());
        let tables = [table.clone(), table];
        assert!(check_fits_in_browser(size(&tables[..1])).is_ok());
        assert!(check_fits_in_browser(size(&tables)).unwrap_err().to_string().contains("zip of CSV files"));
    }
}
