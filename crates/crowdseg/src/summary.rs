//! The results in a screenful.

use std::fmt;

use crowdseg_analysis::columns::{shown, with_own_words, with_seconds};
use crowdseg_analysis::questions::answer::consensus;
use crowdseg_analysis::questions::corpus::contents;
use crowdseg_analysis::questions::intervals::{lengths, splits};
use crowdseg_analysis::questions::models::comparison;
use crowdseg_analysis::questions::people::scores;
use crowdseg_analysis::questions::reference::audit::audits;
use crowdseg_analysis::words::count;
use crowdseg_analysis::{Analysis, Axis, Method, tables};
use crowdseg_core::score::Confusion;
use crowdseg_formats::Table;

const MOST_ROWS: usize = 25;

/// The main findings, each with a small table. It displays as text for a terminal.
pub struct Summary {
    sections: Vec<Section>,
    axis: Axis,
}

struct Section {
    findings: Vec<String>,
    table: Table,
}

impl Summary {
    pub(crate) fn of(analysis: &Analysis, method: Method) -> Self {
        let sections = analysis.each_condition().flat_map(|one| sections(&one, method)).collect();
        Self { sections, axis: analysis.axis() }
    }

    /// What was found, in sentences.
    pub fn findings(&self) -> impl Iterator<Item = &str> {
        self.sections.iter().flat_map(|section| &section.findings).map(String::as_str)
    }

    /// The tables behind those.
    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.sections.iter().map(|section| &section.table)
    }
}

/// Those of one condition.
fn sections(analysis: &Analysis, method: Method) -> [Section; 4] {
    let mut answer = consensus::findings(analysis);
    answer.push(comparison::overview(analysis));
    for audit in audits(analysis) {
        answer.push([vec![audit.verdict()], audit.details()].concat().join(" "));
    }
    let records = scores::records(analysis, None);
    let f_scores = scores::side_by_side("f_scores", &records, Method::ALL, Confusion::f_score);
    let mut of_lengths = vec![analysis.of_condition(&lengths::finding(analysis.axis(), analysis.intervals()))];
    of_lengths.extend(analysis.splits().map(|all| splits::finding(all)));

    let section =
        |findings, table| Section { findings, table: with_own_words(with_seconds(table, analysis), analysis) };
    [
        section(answer, contents::figures(analysis)),
        section(vec![analysis.of_condition(&comparison::nesting(analysis))], comparison::methods(analysis)),
        section(vec![analysis.of_condition(&scores::finding(&records, method))], f_scores),
        section(of_lengths, splits::summary(analysis)),
    ]
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let text =
            |section: &Section| format!("{}\n\n{}", section.findings.join("\n"), aligned(&section.table, self.axis));
        write!(out, "{}", Vec::from_iter(self.sections.iter().map(text)).join("\n"))
    }
}

fn aligned(table: &Table, axis: Axis) -> String {
    if table.is_empty() {
        return String::new();
    }
    let rows = Vec::from_iter(table.rows().take(MOST_ROWS));
    let mut lines = vec![String::new(); 1 + rows.len()];
    for at in shown(table, axis).into_iter().map(|shown| shown.at) {
        let column = &table.columns[at];
        let mut cells = vec![column.heading.clone()];
        cells.extend(rows.iter().map(|row| tables::worded(&row[at], column)));
        let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(cells) {
            *line += &if column.style.is_text() { format!("  {cell:<width$}") } else { format!("  {cell:>width$}") };
        }
    }
    if table.len() > MOST_ROWS {
        lines.push(format!("  and {}", count(table.len() - MOST_ROWS, "more row")));
    }
    lines.join("\n") + "\n"
}
