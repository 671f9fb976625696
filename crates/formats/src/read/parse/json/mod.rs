//! JSON and JSON Lines: records, the tables of pandas, segeval's lengths, JAMS and Label Studio's tasks.

mod jams;
mod label_studio;
mod records;
pub(crate) mod spans;
mod tree;

use records::Records;
use tree::Json;

use crate::read::grid::Grid;
use crate::read::parsed::ParsedFile;
use crate::{Form, Refusal};

pub(crate) fn is_json(text: &str, name: &str) -> bool {
    let after = |opening: char| text.strip_prefix(opening).map(str::trim_start);
    let is_named = crate::read::paths::has_extension(name, "json jsonl ndjson") && text.contains(['{', '[']);
    is_named
        || after('{').is_some_and(|rest| rest.starts_with(['"', '}']))
        || after('[').is_some_and(|rest| rest.starts_with(['{', '[', '"']))
}

/// Reads Label Studio's tasks into the file. Any other JSON comes back as a table.
pub(crate) fn read(text: &str, parsed: &mut ParsedFile) -> Result<Option<Grid>, Refusal> {
    let mut records = Records::default();
    let mut tasks = label_studio::Tasks::default();
    let mut count = 0;
    let mut first: Option<(Json, u32)> = None;
    // Whether an object is the whole file or the first of many lines shows only when another follows.
    tree::each(text, &mut |json, line, is_item| {
        count += 1;
        if count == 1 && !is_item {
            first = Some((json, line));
            return Ok(());
        }
        for (json, line) in first.take().into_iter().chain([(json, if is_item { count } else { line })]) {
            match label_studio::is_task(&json) {
                true => tasks.add(&json, parsed)?,
                false => records.add(&json, line)?,
            }
        }
        Ok(())
    })?;
    match first {
        Some((json, _)) if label_studio::is_task(&json) => tasks.add(&json, parsed)?,
        Some((json, _)) if jams::is_jams(&json) => return jams::grid(&json, parsed).map(Some),
        Some((json, _)) => records.add_whole(&json)?,
        None => {}
    }
    match (parsed.report.form, records.finish()?) {
        (Some(Form::LabelStudio), grid) if grid.len() == 0 => tasks.finish(parsed).map(|()| None),
        (Some(Form::LabelStudio), _) => {
            Err(Refusal::new("Label Studio tasks are mixed with other records", "Export the project again as JSON."))
        }
        (_, grid) if grid.len() == 0 && count > 0 => Err(records::unknown_shape()),
        (_, grid) => Ok(Some(grid)),
    }
}

/// The scalars in a cell's JSON, each under its keys joined by dots.
pub(crate) fn fields(text: &str) -> Result<Vec<(String, String)>, Refusal> {
    let mut fields = Vec::new();
    tree::each(text, &mut |json, _, _| records::flatten(&json, "", &mut fields, &mut Vec::new()))?;
    Ok(fields)
}
