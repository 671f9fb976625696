//! The second step: one file's bytes to its parts, or to a grid if it is a table.

pub(crate) mod answers;
mod conll;
pub(crate) mod decode;
mod delimited;
pub(crate) mod heading;
pub(crate) mod json;
mod spoken;
mod subtitles;
mod text;
mod tiers;
mod typed;
pub(crate) mod units;
pub(crate) mod xml;

use crowdseg_core::Progress;
use delimited::Separator;

use crate::read::parsed::ParsedFile;
use crate::read::paths::has_extension;
use crate::read::{lines, words};
use crate::{Form, Refusal};

/// Reads a file that is no archive, by what it holds.
pub(crate) fn content(bytes: &[u8], parsed: &mut ParsedFile, progress: Progress) -> Result<(), Refusal> {
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        let found = "this is an old Office file (.xls, .doc), or a workbook with a password";
        return Err(Refusal::new(found, "Save it as .xlsx with no password, or as CSV."));
    }
    if bytes.starts_with(b"ooBinaryFile") {
        return Err(Refusal::new("this is a binary Praat file", "Open it in Praat, and choose 'Save as text file'."));
    }
    let text = decode::text(bytes, parsed)?;
    let start = lines::trimmed(&text);
    if start.is_empty() {
        return Err(Refusal::empty_file());
    }
    parsed.preview_lines(&text);
    if let Some(outcome) = answers::read(start, parsed) {
        return outcome;
    }
    let form = parsed.choices.form;
    let is_text = form == Some(Form::Separated);
    if !is_text && json::is_json(start, &parsed.report.name) {
        let grid = json::read(&text, parsed)?;
        return grid.map_or(Ok(()), |grid| parsed.hold(grid));
    }
    if tiers::is_tiers(start) {
        return tiers::read(start, parsed);
    }
    if subtitles::is_subtitles(start) {
        return subtitles::read(&text, parsed);
    }
    if form.map_or_else(|| conll::is_conll(start), |form| form == Form::Conll) {
        return conll::read(&text, parsed);
    }
    if form.is_none_or(|form| form == Form::Separated) && (is_text || text::has_separators(&text)) {
        return text::separated(&text, parsed);
    }
    if let Some(grid) = typed::grid(&text, form)? {
        return parsed.hold(grid);
    }
    let Separator { byte: separator, is_table } = delimited::separator(&text);
    let is_heading_alone = start.lines().nth(1).is_none() && words::split(start).len() <= 3 && words::is_time(start);
    let is_table =
        is_table || is_heading_alone || delimited::is_column(&text) || has_extension(&parsed.report.name, "csv tsv");
    if !is_table && form.is_none_or(|form| form == Form::Transcript) {
        return text::plain(&text, parsed);
    }
    let grid = delimited::parse(&text, separator, usize::MAX, progress)?;
    parsed.hold(grid)
}
