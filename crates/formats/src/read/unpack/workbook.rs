//! The sheets of a workbook, as grids.

use std::borrow::Cow;
use std::io::{self, Cursor};

use calamine::{DataRef, ExcelDateTime, ExcelDateTimeType, Reader as _, SheetType, SheetVisible, Xlsx};

use super::zips::{self, Archive, damaged};
use super::{File, FileReader, ods};
use crate::read::grid::Grid;
use crate::read::parsed::ParsedFile;
use crate::read::{paths, words};
use crate::{Outcome, Refusal, limits};

const EMPTY_SHEET: &str = "empty sheet";

impl FileReader<'_> {
    pub(super) fn workbook(&mut self, file: File, bytes: &[u8], archive: Archive) -> Result<(), Refusal> {
        let before = self.parsed_files.len();
        match (archive.index_for_name("xl/workbook.xml"), archive.index_for_name("content.xml")) {
            (Some(_), _) => self.excel(file, bytes, archive)?,
            (None, Some(content)) => self.open_document(file, content, archive)?,
            (None, None) => return Err(no_workbook()),
        }
        let sheets = &self.parsed_files[before..];
        if sheets.iter().any(|sheet| sheet.report.outcome != Outcome::Skipped) {
            return Ok(());
        } else if sheets.iter().flat_map(|sheet| &sheet.notes).all(|note| note.to_string().contains(EMPTY_SHEET)) {
            return Err(Refusal::empty_file());
        }
        let remedy = "Make the sheet with the marks visible, and give it headings such as 'story', 'annotator', \
            'sentence' and 'label'.";
        Err(Refusal::new("no marks were found in this workbook: its sheets are hidden, or hold only words", remedy))
    }

    fn open_document(&mut self, file: File, content: usize, mut archive: Archive) -> Result<(), Refusal> {
        self.measure(&mut archive)?;
        let content = String::from_utf8(zips::member(&mut archive, content)?).map_err(damaged)?;
        if !content.contains(":spreadsheet") {
            return Err(no_workbook());
        }
        let sheets = ods::sheets(&content, &mut self.bytes_left)?;
        drop(content);
        let has_others = sheets.len() > 1;
        sheets.into_iter().for_each(|sheet| self.sheet(file, &sheet.name, Ok(sheet.grid), has_others, sheet.is_hidden));
        Ok(())
    }

    fn excel(&mut self, file: File, bytes: &[u8], mut archive: Archive) -> Result<(), Refusal> {
        self.measure(&mut archive)?;
        let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
        let sheets = workbook.sheets_metadata().to_vec();
        limits::check(sheets.len(), archive.len(), "sheets, one for each part of the workbook")?;
        let is_results = ["labels", "sites", "about"].iter().all(|name| sheets.iter().any(|sheet| sheet.name == *name));
        for sheet in sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
            if is_results && !sheet.name.starts_with("labels") {
                self.skip(File { name: &format!("{}/{}", file.name, sheet.name), ..file }, zips::RESULTS);
                continue;
            }
            let mut text_left = self.bytes_left;
            let grid = grid(&mut workbook, &sheet.name, &mut text_left).inspect(|_| self.bytes_left = text_left);
            self.sheet(file, &sheet.name, grid, sheets.len() > 1, sheet.visible != SheetVisible::Visible);
        }
        Ok(())
    }

    /// A sheet for which the user has made any choice is never skipped.
    fn sheet(&mut self, book: File, sheet: &str, grid: Result<Grid, Refusal>, has_others: bool, is_hidden: bool) {
        let name = format!("{}/{sheet}", book.name);
        let file = File { name: &name, ..book };
        let is_chosen = self.choices.files.contains_key(&name);
        if !(self.choices.left_out.contains(&name) && self.passes_over(file)) {
            self.parsed(file, |parsed| {
                if is_hidden && !is_chosen {
                    parsed.skip("hidden sheet");
                    return Ok(());
                }
                read_sheet(grid?, book.name, sheet, has_others && !is_chosen, parsed)
            });
        }
    }

    /// Holds the true size of every part against the limits, since calamine unpacks without any.
    fn measure(&mut self, archive: &mut Archive) -> Result<(), Refusal> {
        for index in 0..archive.len() {
            let member = archive.by_index_raw(index).map_err(damaged)?;
            let name = member.name().map_err(damaged)?.to_ascii_lowercase();
            let size = usize::try_from(member.size()).unwrap_or(usize::MAX);
            drop(member);
            self.take_bytes(size)?;
            // These parts are held in memory, at several times their size.
            let megabytes = match () {
                _ if name.contains("sharedstrings") => 64,
                _ if name.contains("styles") || name.contains("workbook") => 8,
                _ => 256,
            };
            limits::check(size >> 20, megabytes, "MB in one part of a workbook")?;
            zips::copy_member(archive, index, &mut io::sink())?;
        }
        Ok(())
    }
}

fn no_workbook() -> Refusal {
    Refusal::new("this office document is not an .xlsx or .ods workbook", "Save it as .xlsx, as CSV or as plain text.")
}

fn read_sheet(grid: Grid, book: &str, sheet: &str, may_skip: bool, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    let plain = sheet.trim_end_matches(|last: char| last.is_ascii_digit() || last == ' ').to_lowercase();
    let is_default = words::among(&plain, "sheet tabelle feuil feuille hoja blad foglio planilha лист");
    let is_first = !is_default
        || sheet.ends_with(|last: char| last == '1' || !last.is_ascii_digit()) && sheet.len() <= plain.len() + 2;
    parsed.path =
        if is_default && is_first { paths::path_of(book) } else { format!("{}/{sheet}", paths::path_of(book)) };
    if may_skip && grid.len() == 0 {
        parsed.skip(EMPTY_SHEET);
    } else if may_skip
        && (grid.is_prose()
            || words::among(
                &words::split(sheet).concat(),
                "readme notes instructions info about legend codebook cover",
            ))
    {
        parsed.skip("sheet of notes");
    } else {
        parsed.hold(grid)?;
    }
    Ok(())
}

/// Cell by cell, so that one far-away cell costs nothing. Shared text counts against `text_left` each time it is used.
fn grid(workbook: &mut Xlsx<Cursor<&[u8]>>, sheet: &str, text_left: &mut usize) -> Result<Grid, Refusal> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let mut grid = Grid::default();
    let mut line = 1;
    let mut next_column = 0;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        let (row, column) = cell.pos;
        if row >= 1 << 24 || (row + 1, column) < (line, next_column) {
            return Err(damaged("its cells are out of order"));
        }
        if cell.formula.is_some() && cell.value == DataRef::Empty {
            let remedy = "Open the workbook in a spreadsheet program and save it again, which works the formulas out.";
            let place = format!("row {}, column {}", row + 1, column.saturating_add(1));
            return Err(Refusal::new("a formula has no stored value", remedy).at(place));
        }
        let text = cell_text(&cell.value);
        if text.is_empty() {
            continue;
        } else if row + 1 > line {
            grid.end_row(line)?;
            line = row + 1;
            next_column = 0;
        }
        if let DataRef::SharedString(shared) = cell.value {
            *text_left = text_left.checked_sub(shared.len().saturating_sub(20)).ok_or_else(limits::too_many_bytes)?;
        }
        grid.skip((column - next_column) as usize);
        grid.push(&text)?;
        next_column = column.saturating_add(1);
    }
    grid.end_row(line)?;
    Ok(grid)
}

fn cell_text<'a>(value: &'a DataRef) -> Cow<'a, str> {
    match value {
        DataRef::Empty => "".into(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.as_str().into(),
        DataRef::Int(number) => number.to_string().into(),
        DataRef::Float(number) => number.to_string().into(),
        DataRef::Bool(value) => if *value { "TRUE" } else { "FALSE" }.into(),
        DataRef::Error(error) => error.to_string().into(),
        // A date must not pass for a number: Excel makes one of a typed `3/7`.
        DataRef::DateTime(time) if time.is_datetime() && (1.0..3e6).contains(&time.as_f64()) => {
            // Half a second more makes up for the rounding of a day's fraction.
            let rounded = ExcelDateTime::new(time.as_f64() + 0.5 / 86_400.0, ExcelDateTimeType::DateTime, false);
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            let (.., hour, minute, second, _) = rounded.to_ymd_hms_milli();
            let clock = format!(" {hour:02}:{minute:02}:{second:02}");
            format!("{year}-{month:02}-{day:02}{}", if clock == " 00:00:00" { "" } else { &clock }).into()
        }
        DataRef::DateTime(time) => {
            let seconds = (time.as_f64() * 86_400_000.0).round() / 1000.0;
            format!("{}:{:06.3}", (seconds / 60.0).floor(), seconds % 60.0).into()
        }
    }
}
