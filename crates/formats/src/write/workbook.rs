//! Tables as an Excel workbook. Its few XML parts are written directly, which keeps a large crate out of the app.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Cursor, Write};
use std::ops::Range;

use zip::write::SimpleFileOptions;

use super::{cut, push_number, unique_name, xml_text};
use crate::{Cell, Table};

/// Excel's limits: rows below a heading, columns, and UTF-16 units in a cell and in a sheet's name.
const ROWS: usize = 1_048_575;
const COLUMNS: usize = 16_384;
const CELL_UNITS: usize = 32_767;
const NAME_UNITS: usize = 31;

const XML: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
const MAIN: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const CONTENT: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml";
/// Style 0 is plain and style 1 is bold.
const STYLES: &str = r#"<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="2"><xf xfId="0"/><xf fontId="1" xfId="0" applyFont="1"/></cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>"#;

/// An `.xlsx` file with a sheet for each table, at full precision. Text is stored as text, never as a formula.
///
/// A table with more rows than Excel holds goes on in sheets named `name (2)` and so on, and a name that Excel forbids
/// is mended. No table at all, or more columns or longer text than Excel holds, is an error that says so.
pub fn workbook(tables: &[Table]) -> io::Result<Vec<u8>> {
    if tables.is_empty() {
        return Err(io::Error::other("There is no table to put in a workbook."));
    }
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_level(Some(3));
    // Excel keeps the name History for itself.
    let mut taken = BTreeSet::from(["history".to_string()]);
    let (mut sheets, mut links, mut types, mut number) = (String::new(), String::new(), String::new(), 0);
    for table in tables {
        for first in (0..table.len().max(1)).step_by(ROWS) {
            number += 1;
            let name = xml_text(&unique_name(&sheet_name(&table.name), NAME_UNITS, &mut taken));
            let path = format!("worksheets/sheet{number}.xml");
            sheets += &format!(r#"<sheet name="{name}" sheetId="{number}" r:id="rId{number}"/>"#);
            links += &link(number, "worksheet", &path);
            types += &content_type(&path, "worksheet");
            archive.start_file(format!("xl/{path}"), options)?;
            sheet(table, first..table.len().min(first + ROWS), BufWriter::with_capacity(1 << 16, &mut archive))?;
        }
    }
    links += &link(0, "styles", "styles.xml");
    types += &(content_type("styles.xml", "styles") + &content_type("workbook.xml", "sheet.main"));
    let defaults = r#"<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>"#;
    let relations = |links: &str| format!(r#"<Relationships xmlns="{PACKAGE}/relationships">{links}</Relationships>"#);
    for (path, body) in [
        ("[Content_Types].xml", format!(r#"<Types xmlns="{PACKAGE}/content-types">{defaults}{types}</Types>"#)),
        ("_rels/.rels", relations(&link(1, "officeDocument", "xl/workbook.xml"))),
        ("xl/_rels/workbook.xml.rels", relations(&links)),
        ("xl/styles.xml", format!(r#"<styleSheet xmlns="{MAIN}">{STYLES}</styleSheet>"#)),
        (
            "xl/workbook.xml",
            format!(r#"<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}"><sheets>{sheets}</sheets></workbook>"#),
        ),
    ] {
        archive.start_file(path, options)?;
        write!(archive, "{XML}{body}")?;
    }
    Ok(archive.finish()?.into_inner())
}

fn link(number: usize, kind: &str, target: &str) -> String {
    format!(r#"<Relationship Id="rId{number}" Type="{RELATIONS}/{kind}" Target="{target}"/>"#)
}

fn content_type(path: &str, kind: &str) -> String {
    format!(r#"<Override PartName="/xl/{path}" ContentType="{CONTENT}.{kind}+xml"/>"#)
}

fn sheet_name(name: &str) -> String {
    let name = name.replace(|character: char| character.is_control() || "[]:*?/\\".contains(character), "_");
    let name = name.trim_matches(['\'', ' ']);
    if name.is_empty() { "table" } else { name }.into()
}

fn sheet(table: &Table, rows: Range<usize>, mut out: impl Write) -> io::Result<()> {
    let too_large = |what: &str| {
        io::Error::other(format!("The table '{}' has {what} than a workbook can hold. Save it as CSV.", table.name))
    };
    if table.columns.len() > COLUMNS {
        return Err(too_large("more columns"));
    }
    let frozen = r#"<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>"#;
    write!(
        out,
        r#"{XML}<worksheet xmlns="{MAIN}">{frozen}<sheetFormatPr defaultColWidth="14" defaultRowHeight="15"/><sheetData>"#
    )?;
    let letters: Vec<String> = (0..table.columns.len()).map(column_letters).collect();
    let heading = table.columns.iter().map(|column| Cell::from(column.name.as_str())).collect();
    let mut digits = String::new();
    for (row, cells) in (1..).zip(std::iter::once(heading).chain(rows.map(|row| table.row(row)))) {
        write!(out, r#"<row r="{row}">"#)?;
        let style = if row == 1 { r#" s="1""# } else { "" };
        for (cell, column) in cells.iter().zip(&letters) {
            digits.clear();
            push_number(&mut digits, cell);
            match cell {
                Cell::Text(text) if cut(text, CELL_UNITS).len() < text.len() => return Err(too_large("a longer text")),
                Cell::Text(text) => write!(
                    out,
                    r#"<c r="{column}{row}"{style} t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>"#,
                    // Excel would read `_x0041_` as a character's code.
                    xml_text(text).replace("_x00", "_x005F_x00")
                )?,
                _ if digits.is_empty() => {}
                _ => write!(out, r#"<c r="{column}{row}"><v>{digits}</v></c>"#)?,
            }
        }
        out.write_all(b"</row>")?;
    }
    out.write_all(b"</sheetData></worksheet>")?;
    out.flush()
}

/// A, B, … Z, AA.
fn column_letters(column: usize) -> String {
    let before = if column < 26 { String::new() } else { column_letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
