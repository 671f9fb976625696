//! How finely each annotator marks.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::em::Activity;
use super::parameters::{LEVELS, Parameters};

/// A habit is named only if it is this many standard errors from none...
const STANDARD_ERRORS: f64 = 2.0;
/// ...and one count is this many times the other.
const NOTABLE_RATIO: f64 = 1.25;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Habits {
    pub annotator: String,
    /// P(they mark a minor boundary, on or near its site). Never above `major`.
    pub minor: f64,
    /// P(they mark a major boundary, on or near its site).
    pub major: f64,
    /// P(they mark a site for no boundary).
    pub false_alarm: f64,
    /// Their marks over the average annotator's on the same sites; undefined where nobody marked those.
    pub pace: Option<f64>,
    pub granularity: Option<Granularity>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Granularity {
    /// Fewer and longer.
    Lumper,
    /// More and shorter.
    Splitter,
}

impl Habits {
    pub(super) fn new(name: &str, parameters: &Parameters, member: usize, activity: Activity) -> Self {
        let marking = &parameters.members[member];
        let layout = &parameters.layout;
        let first_major = parameters.first_major();
        let notice = |levels: Range<usize>| {
            let noticed: f64 = levels.clone().map(|level| layout.level[level] * marking.notice[level][1]).sum();
            noticed / layout.level[levels].iter().sum::<f64>()
        };
        let Activity { marks, usual_marks, .. } = activity;
        let major = notice(first_major..LEVELS);
        Self {
            annotator: name.to_owned(),
            minor: notice(0..first_major).min(major),
            major,
            false_alarm: marking.false_alarm[1],
            pace: (usual_marks > 0.0).then(|| marks / usual_marks),
            granularity: granularity(marks, usual_marks),
        }
    }
}

fn granularity(marks: f64, usual_marks: f64) -> Option<Granularity> {
    let is_clear = (marks - usual_marks).abs() > STANDARD_ERRORS * usual_marks.max(1.0).sqrt();
    let is_notable = marks.max(usual_marks) > NOTABLE_RATIO * marks.min(usual_marks);
    (is_clear && is_notable).then_some(if marks > usual_marks { Granularity::Splitter } else { Granularity::Lumper })
}
