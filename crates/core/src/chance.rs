//! Chance, which is one thing throughout: the same marks, shifted round the conversation by more than near.
//!
//! A shift keeps how many marks someone made and how they are spaced, and breaks only their tie to the material.

use std::ops::{Add, AddAssign, Range, Sub};

use serde::{Deserialize, Serialize};

use crate::Annotation;
use crate::agreement::{matched, near_pairs};

/// The shifts by more than near, either way round so many sites.
pub(crate) fn far_shifts(sites: u32, near: u32) -> Range<u32> {
    near + 1..sites.saturating_sub(near)
}

/// All of those, or else `most` of them. Steps of the golden ratio keep time with no regular marks.
pub(crate) fn some_far_shifts(sites: u32, near: u32, most: u32) -> impl ExactSizeIterator<Item = u32> + Clone {
    const GOLDEN: f64 = 0.618_033_988_749_895;
    let far = far_shifts(sites, near);
    let count = far.len() as u32;
    (0..count.min(most)).map(move |step| {
        let spread = ((f64::from(step) + 0.5) * GOLDEN).fract() * f64::from(count);
        far.start + if count <= most { step } else { spread as u32 }
    })
}

/// Ascending places on a ring of so many, moved on round it. They still ascend.
fn turned(places: &[u32], ring: u32, shift: u32) -> impl Iterator<Item = u32> {
    let (staying, wrapping) = places.split_at(places.partition_point(|place| place + shift < ring));
    wrapping.iter().map(move |place| place + shift - ring).chain(staying.iter().map(move |place| place + shift))
}

/// The sites that someone judged, joined into a ring round which their marks can move.
pub(crate) struct Ring {
    /// The site at each place, unless place and site are the same.
    sites: Option<Vec<u32>>,
    pub length: u32,
    marks: Vec<u32>,
}

impl Ring {
    pub(crate) fn of(annotation: &Annotation) -> Self {
        let length = annotation.judged_sites();
        if annotation.judged.last().is_none_or(|last| last.end == length) {
            return Self { sites: None, length, marks: annotation.marks.clone() };
        }
        let sites = Vec::from_iter(annotation.judged.iter().cloned().flatten());
        let marks = annotation.marks.iter().map(|mark| sites.partition_point(|site| site < mark) as u32).collect();
        Self { sites: Some(sites), length, marks }
    }

    /// The sites on which the marks land.
    pub(crate) fn shifted(&self, shift: u32) -> impl Iterator<Item = usize> {
        let site = |place: u32| self.sites.as_ref().map_or(place, |sites| sites[place as usize]) as usize;
        turned(&self.marks, self.length, shift).map(site)
    }
}

/// How many marks of two segmentations match one to one, and how many would by chance. Add them up to pool them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Matches {
    pub pairs: f64,
    /// The mean number of pairs over shifts.
    pub by_chance: f64,
    /// The marks of both.
    pub marks: f64,
}

impl Matches {
    /// How many shifts a pair gets, where few pairs are pooled.
    pub const SHIFTS: u32 = 32;

    /// How many each pair of a crowd can be given. The more pairs are pooled, the fewer it takes.
    pub(crate) fn shifts_in_crowd(people: usize) -> u32 {
        (Self::SHIFTS * 16 / people.max(1) as u32).clamp(2, Self::SHIFTS)
    }

    /// On the sites that both judged. The order of the two does not matter.
    pub fn of(one: &Annotation, other: &Annotation, near: u32, shifts: u32) -> Self {
        let counts = matched(one, other, near);
        let pairs = counts.hits as f64;
        let marks = (2 * counts.hits + counts.false_alarms + counts.misses) as f64;
        let (ring, mut places) = on_shared_ring(one, other);
        places.sort();
        let shifts = some_far_shifts(ring, near, shifts);
        let draws = shifts.len();
        let mut moved = Vec::with_capacity(places[0].len());
        let mut total = 0;
        for shift in shifts {
            moved.clear();
            moved.extend(turned(&places[0], ring, shift));
            total += near_pairs(&moved, &places[1], near).count();
        }
        // Where every site is near every other, no match is more than chance.
        let by_chance = if draws == 0 { pairs } else { crate::exact::rounded(total as f64 / draws as f64) };
        Self { pairs, by_chance, marks }
    }

    /// 2 × pairs / marks. Undefined where there are no marks.
    pub fn near_f1(self) -> Option<f64> {
        (self.marks > 0.0).then(|| 2.0 * self.pairs / self.marks)
    }

    pub fn chance_f1(self) -> Option<f64> {
        (self.marks > 0.0).then(|| 2.0 * self.by_chance / self.marks)
    }

    /// (F − F₀) / (1 − F₀): 0 by chance, and 1 where all marks match.
    pub fn above_chance(self) -> Option<f64> {
        let room = self.marks - 2.0 * self.by_chance;
        (room > 0.0).then(|| 2.0 * (self.pairs - self.by_chance) / room)
    }
}

/// How many sites both judged, and the places of each one's marks among those.
fn on_shared_ring(one: &Annotation, other: &Annotation) -> (u32, [Vec<u32>; 2]) {
    if one.judged == other.judged {
        return (one.judged_sites(), [one, other].map(|annotation| Ring::of(annotation).marks));
    }
    let mut ring = 0;
    let mut places = [Vec::new(), Vec::new()];
    for (site, is_mark) in one.labels() {
        let Some(is_other_mark) = other.label(site) else { continue };
        places[0].extend(is_mark.then_some(ring));
        places[1].extend(is_other_mark.then_some(ring));
        ring += 1;
    }
    (ring, places)
}

impl Add for Matches {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            pairs: self.pairs + other.pairs,
            by_chance: self.by_chance + other.by_chance,
            marks: self.marks + other.marks,
        }
    }
}

impl Sub for Matches {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            pairs: self.pairs - other.pairs,
            by_chance: self.by_chance - other.by_chance,
            marks: self.marks - other.marks,
        }
    }
}

impl AddAssign for Matches {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl std::iter::Sum for Matches {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}
