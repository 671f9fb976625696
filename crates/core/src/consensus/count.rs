//! A given number of boundaries, in place of as many as match a new annotator best.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::decode::Selection;
use super::forecast::Forecast;
use crate::{Annotation, Conversation, exact};

/// How many boundaries the consensus is to have in each conversation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BoundaryCount {
    /// As many as the median annotator marked there. A half is rounded up.
    Median,
    /// This many.
    Exactly(u32),
}

impl BoundaryCount {
    /// The number for one conversation.
    pub fn of(self, conversation: &Conversation) -> u32 {
        if let Self::Exactly(count) = self {
            return count;
        }
        let mut marks = Vec::from_iter(conversation.annotations.iter().map(Annotation::marks_as_given));
        marks.sort();
        let Some(upper) = marks.get(marks.len() / 2) else { return 0 };
        (marks[(marks.len() - 1) / 2] + upper).div_ceil(2) as u32
    }
}

/// `median`, or the number.
impl fmt::Display for BoundaryCount {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Median => write!(out, "median"),
            Self::Exactly(count) => write!(out, "{count}"),
        }
    }
}

/// The best set of `count` boundaries, or of as many as the marks allow. Known boundaries always stay.
pub(super) fn select(forecast: &Forecast, count: usize) -> Selection {
    let mut enough = Selection::at(forecast, exact::between_steps(0.0));
    let mut too_high = forecast.gain.iter().copied().fold(0.0, f64::max) + 1.0;
    // The number never grows as the cut rises, so halving finds the highest cut that gives enough.
    for _ in 0..24 {
        let tried = Selection::at(forecast, exact::between_steps(enough.cut.midpoint(too_high)));
        if tried.sites.len() >= count { enough = tried } else { too_high = tried.cut }
    }
    // Sites with equal gains come in together. The earliest of them stay.
    let worth = |site: usize| forecast.gain[site] + forecast.bonus(site);
    let known = forecast.known.iter().filter(|&&label| label == Some(true)).count();
    enough.sites.sort_by(|&one, &other| worth(other).total_cmp(&worth(one)));
    enough.sites.truncate(count.max(known));
    enough.sites.sort();
    enough
}
