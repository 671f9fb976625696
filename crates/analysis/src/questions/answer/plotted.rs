//! What is drawn along a conversation, as a table with a row for each site.

use std::ops::Range;

use crowdseg_core::consensus::Boundary;
use crowdseg_core::{Annotation, Conversation};
use crowdseg_formats::{Cell, Column, Kind, Table, row};

use crate::columns::{DECISION, SECONDS, UTTERANCE, columns};
use crate::words::grade;
use crate::{Analysis, Method};

/// Some annotators' labels. A column's name has `label_` before the annotator's, which keeps it from any other.
pub fn labels(conversation: &Conversation, sites: Range<u32>, annotations: &[&Annotation]) -> Table {
    let mut header = columns(&[UTTERANCE, SECONDS]);
    let column = |one: &&Annotation| Column::new(format!("label_{}", one.annotator), &one.annotator, Kind::Count);
    header.extend(annotations.iter().map(column));
    let timeline = conversation.timeline;
    let annotations: Vec<Annotation> = annotations.iter().copied().cloned().collect();
    Table::lazy("marks", header, sites.len(), move |at| {
        let site = sites.start + at as u32;
        let mut row = row![site + 1, timeline.map(|timeline| timeline.seconds(site))];
        row.extend(annotations.iter().map(|annotation| Cell::from(annotation.label(site))));
        row
    })
}

/// Some annotators' labels, with what is drawn of some methods beside them, and the answer where it has a row.
pub fn table(
    analysis: &Analysis,
    index: usize,
    sites: Range<u32>,
    annotations: &[&Annotation],
    methods: &[Method],
    answer: Option<Vec<u32>>,
) -> Table {
    let labels = labels(&analysis.conversations()[index], sites.clone(), annotations);
    let mut header = labels.columns.clone();
    header.push(Column::new("tie", "Tie", Kind::YesNo));
    header.extend(methods.iter().copied().flat_map(lane_columns));
    if answer.is_some() {
        header.extend(columns(&[("answer", "Answer", Kind::YesNo), DECISION]));
    }
    let analysis = analysis.clone();
    let methods = methods.to_vec();
    Table::lazy("posteriors", header, sites.len(), move |at| {
        let site = sites.start + at as u32;
        let mut row = labels.row(at);
        row.push(analysis.votes(index)[site as usize].is_tie().into());
        row.extend(methods.iter().flat_map(|&method| lane_cells(&analysis, index, method, site)));
        if let Some(answer) = &answer {
            let decision = analysis.review().decision(&analysis.conversations()[index].name, site);
            row.extend(row![answer.binary_search(&site).is_ok(), decision]);
        }
        row
    })
}

fn lane_columns(method: Method) -> Vec<Column> {
    let column = |suffix: &str, style| {
        Column::new(format!("{}_{suffix}", method.name()), format!("{}: {suffix}", method.label()), style)
    };
    let mut all = Vec::new();
    if has_bars(method) {
        all.push(column("height", Kind::Decimals(2)));
    }
    all.push(column("accepted", Kind::YesNo));
    if method == Method::Consensus {
        all.extend([column("grade", Kind::Text), column("from", Kind::Count), column("to", Kind::Count)]);
    }
    all
}

fn lane_cells(analysis: &Analysis, index: usize, method: Method, site: u32) -> Vec<Cell> {
    let mut cells = Vec::new();
    if has_bars(method) {
        cells.push(analysis.answer(index, method).map(|answer| answer.strength.at(site as usize)).into());
    }
    cells.push(analysis.accepts(index, method, site).into());
    if method == Method::Consensus {
        let boundary = analysis.consensus_on(index).and_then(|sites| sites.boundary_at(site));
        cells.extend(match boundary {
            Some(&Boundary { major: Some(is_major), from, to, .. }) => row![grade(is_major), from + 1, to + 1],
            _ => vec![Cell::Empty; 3],
        });
    }
    cells
}

/// Whether a method's strength is drawn, or only its boundaries. That of the final labels is one of the two HMMs'.
pub fn has_bars(method: Method) -> bool {
    method != Method::Final
}
