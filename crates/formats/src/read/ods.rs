//! The sheets of an OpenDocument spreadsheet, as grids.
//!
//! calamine is not used for these: it expands a repeated cell, which a small file can repeat billions of times, before
//! any limit could be checked.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::table::Grid;
use super::unpack::damaged;
use crate::{Refusal, limits};

/// Each sheet's name and cells, from `content.xml`. What repeats counts against `bytes_left` each time.
pub(super) fn sheets(content: &str, bytes_left: &mut usize) -> Result<Vec<(String, Grid)>, Refusal> {
    let (mut reader, mut sheets) = (Reader::from_str(content), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    // The cells of the current row, each with how often it repeats.
    let (mut cells, mut copies, mut line) = (Vec::<(String, u32)>::new(), 1, 1_u32);
    let (mut depth, mut wants_text, mut is_in_text) = (0_usize, false, false);
    loop {
        match (reader.read_event().map_err(damaged)?, cells.last_mut().filter(|_| wants_text)) {
            (Event::Start(element), _) if element.local_name().as_ref() == "annotation" => {
                reader.read_to_end(element.name()).map_err(damaged)?;
            }
            (Event::Start(element), cell) => {
                depth += 1;
                limits::check(depth, limits::NESTING, "levels of nesting")?;
                let repeats = |key: &str| attribute(&element, key).and_then(|count| count.parse().ok()).unwrap_or(1);
                match (element.local_name().as_ref(), cell) {
                    ("table", _) => {
                        sheets.push((attribute(&element, "name").unwrap_or_default(), Grid::default()));
                        limits::check(sheets.len(), limits::FILES, "sheets")?;
                        line = 1;
                    }
                    ("table-row", _) => copies = repeats("number-rows-repeated"),
                    ("table-cell" | "covered-table-cell", _) => {
                        // The text of a number is as it is shown, which may be rounded.
                        let value = attribute(&element, "value").or_else(|| attribute(&element, "boolean-value"));
                        wants_text = value.is_none();
                        cells.push((value.unwrap_or_default(), repeats("number-columns-repeated")));
                        limits::check(cells.len(), limits::COLUMNS, "columns")?;
                    }
                    ("p" | "s" | "tab" | "line-break", Some((text, _))) => {
                        text.push(' ');
                        is_in_text = true;
                    }
                    _ => {}
                }
            }
            (Event::End(element), _) => {
                depth = depth.saturating_sub(1);
                is_in_text &= element.local_name().as_ref() != "p";
                if let ("table-row", Some((_, grid))) = (element.local_name().as_ref(), sheets.last_mut()) {
                    let end = line.saturating_add(copies);
                    if cells.iter().any(|(text, _)| !text.is_empty()) {
                        (line..end).try_for_each(|line| push_row(grid, &cells, line, bytes_left))?;
                    }
                    line = end;
                    cells.clear();
                }
            }
            (Event::Text(more), Some((text, _))) if is_in_text => text.push_str(&more.xml10_content()),
            (Event::GeneralRef(entity), Some((text, _))) if is_in_text => {
                text.push_str(&escape::unescape(&format!("&{};", &*entity)).map_err(damaged)?);
            }
            (Event::Eof, _) if depth > 0 => return Err(damaged("it ends too early")),
            (Event::Eof, _) => return Ok(sheets),
            _ => {}
        }
    }
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let found = element
        .attributes()
        .with_checks(false)
        .flatten()
        .find(|attribute| attribute.key.local_name().as_ref() == name)?;
    found.normalized_value(XmlVersion::Explicit1_0).ok().map(String::from)
}

fn push_row(grid: &mut Grid, cells: &[(String, u32)], line: u32, bytes_left: &mut usize) -> Result<(), Refusal> {
    let filled = cells.iter().rposition(|(text, _)| !text.is_empty()).map_or(0, |last| last + 1);
    for (text, copies) in &cells[..filled] {
        // A cell takes four bytes besides its text.
        let size = (text.len() + 4).saturating_mul((*copies).max(1) as usize);
        *bytes_left = bytes_left.checked_sub(size).ok_or_else(limits::too_many_bytes)?;
        (0..*copies).try_for_each(|_| grid.push(text))?;
    }
    grid.end_row(line)
}
