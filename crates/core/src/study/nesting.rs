//! Two passes by the same people: do their coarse marks lie near their own fine ones?

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{Options, ROUNDING, p_value};
use crate::names::natural_order;
use crate::random::{lot, stream};
use crate::{Annotation, Conversation};

/// Distances are in seconds on a time axis, and else in utterances.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Nesting {
    /// Whether the first of the two conditions is the coarse one, which has fewer marks.
    pub first_is_coarse: bool,
    /// Whether distances are in seconds.
    pub is_timed: bool,
    /// How many people judged all of a stimulus, and marked, in both.
    pub people: usize,
    /// Their coarse marks.
    pub marks: usize,
    /// The mean distance from each to the same person's nearest fine mark.
    pub distance: f64,
    /// Its mean when each person's coarse marks are shifted round the stimulus.
    pub expected: f64,
    /// The share of such shifts that come as near.
    pub p: f64,
}

/// One person on one stimulus, in both conditions.
struct Passes {
    places: [Vec<f64>; 2],
    /// Shifts go round from 0 to this.
    span: f64,
    /// They are by more than this.
    near: f64,
    lot: u64,
}

/// Each entry is one stimulus in the two conditions. `None` if nobody did both.
pub fn nesting(stimuli: &[[&Conversation; 2]], options: &Options) -> Option<Nesting> {
    let is_timed = stimuli.iter().flatten().any(|one| one.timeline.is_some());
    let mut names = std::collections::BTreeSet::new();
    let mut all = Vec::new();
    for &[first, second] in stimuli.iter().filter(|pair| pair.iter().all(|one| one.timeline.is_some() == is_timed)) {
        for one in &first.annotations {
            let found = second.annotations.binary_search_by(|other| natural_order(&other.annotator, &one.annotator));
            let Ok(other) = found.map(|position| &second.annotations[position]) else { continue };
            if let Some(places) = places(first, one).zip(places(second, other)) {
                names.insert(&one.annotator);
                let span = span(first).max(span(second));
                let near = if is_timed { options.near.seconds } else { options.near.sites.into() };
                all.push(Passes {
                    places: places.into(),
                    span,
                    near: near.min(span / 4.0),
                    lot: lot(options.seed, [one, other]),
                });
            }
        }
    }
    let marks = [0, 1].map(|side| all.iter().map(|passes| passes.places[side].len()).sum::<usize>());
    let coarse = usize::from(marks[1] < marks[0]);
    let marks = Some(marks[coarse]).filter(|&marks| marks > 0)?;
    let draws = options.draws_within(2e7, marks as f64, 9999);

    all.sort_by_key(|one| one.lot);
    let rulers = Vec::from_iter(all.iter().map(|passes| Ruler::new(&passes.places[1 - coarse], passes.span)));
    let mut generator = stream(options.seed, "nesting");
    let mut mean_distance = |is_shifted: bool| {
        let mut total = 0.0;
        for (Passes { places, span, near, .. }, fine) in all.iter().zip(&rulers) {
            // Sites are whole, and the first that is not near is one further on.
            let least = if is_timed { *near } else { near.floor() + 1.0 };
            let range = span - 2.0 * least + if is_timed { 0.0 } else { 1.0 };
            let shift = if is_shifted { least + generator.random::<f64>() * range.max(0.0) } else { 0.0 };
            let shift = if is_timed { shift } else { shift.floor() };
            let moved = places[coarse]
                .iter()
                .map(|place| place + shift)
                .map(|at| if at >= *span && is_shifted { at - span } else { at });
            total += moved.map(|place| fine.distance_to_nearest(place)).sum::<f64>();
        }
        total / marks as f64
    };
    let distance = mean_distance(false);
    let drawn: Vec<f64> = (0..draws).map(|_| mean_distance(true)).collect();
    Some(Nesting {
        first_is_coarse: coarse == 0,
        is_timed,
        people: names.len(),
        marks,
        distance,
        expected: drawn.iter().sum::<f64>() / f64::from(draws),
        p: p_value(drawn.iter().filter(|&&drawn| drawn <= distance + ROUNDING).count() as u32, draws),
    })
}

fn span(conversation: &Conversation) -> f64 {
    conversation.timeline.map_or(conversation.sites().into(), |timeline| timeline.duration)
}

fn places(conversation: &Conversation, annotation: &Annotation) -> Option<Vec<f64>> {
    let place = |&site: &u32| conversation.timeline.map_or(site.into(), |timeline| timeline.seconds(site));
    let is_usable = annotation.is_complete(conversation.sites()) && !annotation.marks.is_empty();
    is_usable.then(|| match conversation.timeline.is_some() && !annotation.times.is_empty() {
        true => annotation.times.iter().map(|mark| mark.seconds).collect(),
        false => annotation.marks.iter().map(place).collect(),
    })
}

/// Ascending places, with a table of where to start looking for the nearest.
struct Ruler {
    /// With an infinite one at each end.
    places: Vec<f64>,
    cells_per_unit: f64,
    /// For each of some even cells, the position of the first place that is not in an earlier cell.
    starts: Vec<u32>,
}

impl Ruler {
    /// So that few cells hold a place.
    const CELLS_PER_PLACE: usize = 8;

    fn new(places: &[f64], span: f64) -> Self {
        let cells = (Self::CELLS_PER_PLACE * places.len()) as u32;
        let cells_per_unit = f64::from(cells) / span;
        let start = |cell| 1 + places.partition_point(|place| ((place * cells_per_unit) as u32) < cell) as u32;
        Self {
            places: [&[f64::NEG_INFINITY], places, &[f64::INFINITY]].concat(),
            cells_per_unit,
            starts: (0..=cells).map(start).collect(),
        }
    }

    fn distance_to_nearest(&self, place: f64) -> f64 {
        let cell = ((place * self.cells_per_unit) as u32 as usize).min(self.starts.len() - 1);
        let mut next = self.starts[cell] as usize;
        // The first step is taken without a branch, which could not be predicted.
        next += usize::from(self.places[next] < place);
        while self.places[next] < place {
            next += 1;
        }
        (place - self.places[next - 1]).min(self.places[next] - place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ruler_finds_the_nearest_place() {
        let places = [0.0, 3.1, 3.11, 3.12, 3.12, 7.5, 10.0, 10.4];
        let ruler = Ruler::new(&places, 10.0);
        for place in (-100..1200).map(|step| f64::from(step) / 100.0) {
            let nearest = places.iter().map(|other| (other - place).abs()).fold(f64::MAX, f64::min);
            assert_eq!(ruler.distance_to_nearest(place), nearest);
        }
    }
}
