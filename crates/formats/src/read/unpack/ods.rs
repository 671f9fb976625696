//! The sheets of an OpenDocument spreadsheet, as grids.
//!
//! calamine is not used for these: it expands a repeated cell, which a small file can repeat billions of times, before
//! any limit could be checked.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape};

use super::zips::damaged;
use crate::read::grid::Grid;
use crate::read::parse::xml::attribute;
use crate::{Refusal, limits};

pub(crate) struct Sheet {
    pub name: String,
    pub grid: Grid,
    pub is_hidden: bool,
}

/// Each sheet, from `content.xml`. What repeats counts against `bytes_left` each time.
pub(crate) fn sheets(content: &str, bytes_left: &mut usize) -> Result<Vec<Sheet>, Refusal> {
    let mut reader = Reader::from_str(content);
    let mut sheets = Vec::new();
    reader.config_mut().expand_empty_elements = true;
    // The cells of the current row, each with how often it repeats.
    let mut cells = Vec::<(String, u32)>::new();
    let mut copies = 1;
    let mut line = 1_u32;
    let mut depth = 0_usize;
    let mut wants_text = false;
    let mut is_in_text = false;
    let mut style = None;
    let mut hiding_styles = Vec::new();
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
                    ("style", _) => style = attribute(&element, "name"),
                    ("table-properties", _) if attribute(&element, "display").as_deref() == Some("false") => {
                        hiding_styles.extend(style.take());
                        limits::check(hiding_styles.len(), 1_000, "styles that hide a sheet")?;
                    }
                    ("table", _) => {
                        let name = attribute(&element, "name").unwrap_or_default();
                        let is_hidden =
                            attribute(&element, "style-name").is_some_and(|own| hiding_styles.contains(&own));
                        sheets.push(Sheet { name, grid: Grid::default(), is_hidden });
                        limits::check(sheets.len(), limits::FILES, "sheets")?;
                        line = 1;
                    }
                    ("table-row", _) => copies = repeats("number-rows-repeated"),
                    ("table-cell" | "covered-table-cell", _) => {
                        let value = stored_value(&element);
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
                if let ("table-row", Some(Sheet { grid, .. })) = (element.local_name().as_ref(), sheets.last_mut()) {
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

/// A cell's value, where it has one apart from its text. The text is only how it is shown, and may be rounded.
fn stored_value(cell: &BytesStart) -> Option<String> {
    let plain = ["value", "boolean-value", "string-value"].into_iter().find_map(|name| attribute(cell, name));
    let date = || Some(attribute(cell, "date-value")?.replace("T00:00:00", "").replace('T', " "));
    // Such as PT01H02M03.5S.
    let time = || {
        let duration = attribute(cell, "time-value")?;
        let (hours, rest) = duration.strip_prefix("PT")?.split_once('H')?;
        let (minutes, seconds) = rest.strip_suffix('S')?.split_once('M')?;
        Some(format!("{hours}:{minutes}:{seconds}"))
    };
    plain.or_else(time).or_else(date)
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
