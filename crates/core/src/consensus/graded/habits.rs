//! How each annotator marks: when, and how finely.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::em::Activity;
use super::parameters::{LEVELS, Marking, Parameters};

/// A habit is named only if it is this many standard errors from none...
const STANDARD_ERRORS: f64 = 2.0;
/// ...and one count is this many times the other.
const NOTABLE_RATIO: f64 = 1.25;
/// To be early or late, one must also lean further that way than the crowd, by this share of one's marks.
const NOTABLE_LEAN: f64 = 0.05;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Habits {
    pub annotator: String,
    /// P(they mark a minor boundary, on or near its site). Never above `major`.
    pub minor: f64,
    /// P(they mark a major boundary, on or near its site).
    pub major: f64,
    /// P(they mark a site for no boundary).
    pub false_alarm: f64,
    /// The share of their marks for boundaries that fall before the boundary's site.
    pub early: f64,
    /// The share that fall after it.
    pub late: f64,
    /// Their marks over the average annotator's on the same sites; undefined where nobody marked those.
    pub pace: Option<f64>,
    pub timing: Option<Timing>,
    pub granularity: Option<Granularity>,
}

/// On which side of a boundary an annotator's near misses mostly fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Timing {
    /// Before it.
    Early,
    /// After it.
    Late,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Granularity {
    /// Fewer and longer.
    Lumper,
    /// More and shorter.
    Splitter,
}

impl Habits {
    pub(super) fn new(
        name: &str,
        parameters: &Parameters,
        member: usize,
        counts: &Marking,
        activity: Activity,
    ) -> Self {
        let marking = &parameters.members[member];
        let layout = &parameters.layout;
        let first_major = parameters.first_major();
        let notice = |levels: Range<usize>| {
            let noticed: f64 = levels.clone().map(|level| layout.level[level] * marking.notice[level][1]).sum();
            noticed / layout.level[levels].iter().sum::<f64>()
        };
        let [early, _, late] = counts.timing;
        let blurred = 1.0 - layout.width[0];
        let Activity { marks, usual_marks, .. } = activity;
        let major = notice(first_major..LEVELS);
        let lateness = |marking: &Marking| blurred * (marking.timing[2] - marking.timing[0]);
        let lean = lateness(marking) - lateness(&parameters.crowd);
        Self {
            annotator: name.to_owned(),
            minor: notice(0..first_major).min(major),
            major,
            false_alarm: marking.false_alarm[1],
            early: blurred * marking.timing[0],
            late: blurred * marking.timing[2],
            pace: (usual_marks > 0.0).then(|| marks / usual_marks),
            timing: leaning(late, early, late + early, [Timing::Late, Timing::Early])
                .filter(|&timing| NOTABLE_LEAN < if timing == Timing::Late { lean } else { -lean }),
            granularity: leaning(marks, usual_marks, usual_marks, [Granularity::Splitter, Granularity::Lumper]),
        }
    }
}

/// `above` if `count` is clearly above `other`, and `below` if clearly below. `variance` is that of their difference.
fn leaning<T>(count: f64, other: f64, variance: f64, [above, below]: [T; 2]) -> Option<T> {
    let is_clear = (count - other).abs() > STANDARD_ERRORS * variance.max(1.0).sqrt();
    let is_notable = count.max(other) > NOTABLE_RATIO * count.min(other);
    (is_clear && is_notable).then_some(if count > other { above } else { below })
}
