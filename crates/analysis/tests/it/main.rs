//! Tests of the public API.

mod checks;
mod claims;
mod consensus;
mod differences;
mod export;
mod gold;
mod known;
mod project;
mod revision;
mod sharing;
mod statistics;
mod studies;
mod table_values;
mod time;
mod verdicts;
mod workbench;

use crowdseg_analysis::{Analysis, Method, Scope, tables};
use crowdseg_formats::Table;

/// A named table, with whatever it needs computed first.
fn computed(analysis: &Analysis, name: &str) -> Table {
    let definition = tables::find(name).unwrap();
    definition.stages(Method::default()).into_iter().for_each(|stage| analysis.compute(stage, &mut |_| ()));
    definition.build(&Scope::whole(analysis, Method::default()))
}
