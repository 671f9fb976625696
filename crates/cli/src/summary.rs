//! `crowdseg fit`'s summary, as text or JSON.

use clap::ValueEnum;
use crowdseg::{Results, write};
use serde_json::{Map, Value, json};

use crate::Failure;

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    /// An object with `findings`, `cautions` and `tables`
    Json,
}

pub fn of(results: &Results, format: Format) -> Result<String, Failure> {
    let summary = results.summary();
    if let Format::Text = format {
        return Ok(summary.to_string());
    }
    let mut tables = Map::new();
    for table in summary.tables() {
        let mut rows = Vec::new();
        write::json(table, &mut rows)?;
        tables.insert(table.name.clone(), serde_json::from_slice::<Value>(&rows)?);
    }
    let findings = Vec::from_iter(summary.findings());
    Ok(format!("{}\n", json!({ "findings": findings, "cautions": results.cautions(), "tables": tables })))
}
