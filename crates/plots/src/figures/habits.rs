//! How annotators differ: from conversation to conversation, in their errors, and in their segments' lengths.

use std::collections::HashMap;

use crowdseg_analysis::questions::people::habits::mean_length;
use crowdseg_analysis::questions::people::scores::{self, Placed, Record};
use crowdseg_analysis::words::capitalised;
use crowdseg_analysis::{Analysis, Axis, Method};

use crate::layouts::evenly;
use crate::layouts::scatter::{Quantity, Series, Spot, scatter};
use crate::layouts::strips::{Dot, Strip, strips};
use crate::legend::Shape;
use crate::{Frame, Plot};

pub const MOST_ROWS: usize = 36;

/// A row for each annotator who has a score, highest first; of very many, an even sample from first to last.
fn ranked<'a>(frame: &Frame, records: &'a [Record], score: impl Fn(&Record) -> Option<f64>) -> Vec<Strip<'a>> {
    let ranked = scores::ranked(records, score);
    let row = |place: usize| {
        let Placed { record, value } = ranked[place];
        Strip::new(&record.annotator, frame.theme.annotator(&record.annotator), Some(value))
    };
    evenly(ranked.len(), MOST_ROWS).map(row).collect()
}

/// Each annotator's F in each conversation. `records` are the corpus's.
pub fn across(frame: &Frame, analysis: &Analysis, records: &[Record], method: Method) -> Plot {
    let mut rows = ranked(frame, records, |record| record.against(method).f_score());
    let places: HashMap<&str, usize> = rows.iter().map(|row| row.label).zip(0..).collect();
    for (index, conversation) in analysis.conversations().iter().enumerate() {
        let scores = analysis.scores(index, method).unwrap_or_default();
        for (annotation, score) in conversation.annotations.iter().zip(scores) {
            if let Some((&place, value)) = places.get(&*annotation.annotator).zip(score.f_score()) {
                rows[place].dots.push(Dot { value, index, conversation: &conversation.name });
            }
        }
    }
    strips(frame, "f_across_conversations", &rows, &format!("F against the {} labels", method.label()))
}

pub fn lengths(frame: &Frame, records: &[Record], axis: Axis) -> Plot {
    let rows = ranked(frame, records, |record| Some(axis.length(mean_length(record)?)));
    strips(frame, "segment_lengths", &rows, &format!("{} per segment", capitalised(&axis.units())))
}

pub fn errors(frame: &Frame, records: &[Record], method: Method) -> Plot {
    let point = |record: &Record| {
        let alarms = 100.0 * record.against(method).fallout()?;
        let found = 100.0 * record.against(method).recall()?;
        let detail = format!("Marks {found:.0}% of the boundaries and {alarms:.1}% of the other places");
        Some(Series {
            label: record.annotator.clone(),
            colour: frame.theme.annotator(&record.annotator),
            shape: Shape::Dot,
            spots: vec![Spot { at: (alarms, found), detail }],
        })
    };
    let series: Vec<Series> = records.iter().filter_map(point).collect();
    let most = series.iter().map(|one| one.spots[0].at.0 * 1.15).fold(1.0, f64::max).min(100.0);
    let across = Quantity::share("false_alarms_percent", "False alarms (%)", most);
    scatter(frame, "sensitivity", &series, across, Quantity::share("sensitivity_percent", "Sensitivity (%)", 100.0))
}
