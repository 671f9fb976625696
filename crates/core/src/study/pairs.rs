//! How alike people are, two at a time.

use std::ops::Range;

use super::ROUNDING;
use crate::agreement::{marks_within, shared_sites};
use crate::chance::Matches;
use crate::random::lot;
use crate::{Annotation, Conversation};

/// In a larger crowd, this many stand for the rest wherever everyone is compared with everyone.
pub(super) const MOST_COMPARED: usize = 300;
const FITTING_STEPS: usize = 20;
const LEAST_NOISE: f64 = 0.25;

/// Two segmentations of one conversation, by their positions among those that were compared.
#[derive(Clone, Copy)]
pub(super) struct Couple {
    pub ends: [usize; 2],
    pub matches: Matches,
    /// How much more they agree than each one's agreement with everybody predicts.
    pub kinship: f64,
}

/// Each two people who have a mark on the sites that they share. Nobody is coupled with themselves.
///
/// People who notice more or less of the same boundaries have an overlap of aᵢ × aⱼ, with a number of each one's own.
/// Kinship is what the best such numbers leave over.
pub(super) fn couples(labels: &[&Annotation], near: u32) -> Vec<Couple> {
    let shifts = Matches::shifts_in_crowd(labels.len());
    let mut couples = Vec::new();
    for (later, one) in labels.iter().enumerate() {
        for (earlier, other) in labels[..later].iter().enumerate().filter(|(_, other)| other.annotator != one.annotator)
        {
            let matches = Matches::of(one, other, near, shifts);
            let kinship = overlap(one, other, near);
            couples.extend((matches.marks > 0.0).then_some(Couple { ends: [earlier, later], matches, kinship }));
        }
    }
    // People who notice less are noisier. Unless all are put on one scale, a side of them would seem to stand apart.
    let noise = noise(&left_over(couples.clone(), labels.len()), labels.len());
    couples.iter_mut().for_each(|couple| couple.kinship /= noise[couple.ends[0]] * noise[couple.ends[1]]);
    left_over(couples, labels.len())
}

fn left_over(mut couples: Vec<Couple>, people: usize) -> Vec<Couple> {
    let own = own_numbers(&couples, people);
    couples.iter_mut().for_each(|couple| couple.kinship -= own[couple.ends[0]] * own[couple.ends[1]]);
    couples
}

/// The root mean square of each person's kinships, over that of everyone's.
fn noise(couples: &[Couple], people: usize) -> Vec<f64> {
    let mut all = Total::default();
    let mut own = vec![Total::default(); people];
    for couple in couples {
        all.add(couple.kinship * couple.kinship, 1.0);
        couple.ends.iter().for_each(|&end| own[end].add(couple.kinship * couple.kinship, 1.0));
    }
    let usual = all.mean().filter(|&mean| mean > ROUNDING);
    let ratio = |own: Total| own.mean().zip(usual).map_or(1.0, |(own, usual)| libm::sqrt(own / usual));
    own.into_iter().map(|own| ratio(own).max(LEAST_NOISE)).collect()
}

/// How closely two people's marks meet, above the mean over all shifts, as a share of √(marks × marks). Every two marks
/// count, the less the further apart they are. Matching them one to one would make the share depend on how many there are.
fn overlap(one: &Annotation, other: &Annotation, near: u32) -> f64 {
    let ours = marks_within(one, other);
    let theirs = marks_within(other, one);
    let mut closeness = 0;
    let mut start = 0;
    for &mark in ours.iter() {
        start += theirs[start..].iter().take_while(|&&their| their + near < mark).count();
        let close = theirs[start..].iter().take_while(|&&their| their <= mark + near);
        closeness += close.map(|their| u64::from(near + 1 - their.abs_diff(mark))).sum::<u64>();
    }
    let width = f64::from(near + 1);
    let product = ours.len() as f64 * theirs.len() as f64;
    let by_chance = product * width / shared_sites(one, other).max(1) as f64;
    (closeness as f64 / width - by_chance) / libm::sqrt(product).max(1.0)
}

/// Least squares, for everyone in turn. Going only halfway at each step keeps that from swinging.
fn own_numbers(couples: &[Couple], people: usize) -> Vec<f64> {
    let mut own = vec![0.5; people];
    for _ in 0..FITTING_STEPS {
        let mut products = vec![0.0; people];
        let mut squares = vec![1e-9; people];
        for &Couple { ends: [first, second], kinship, .. } in couples {
            for [one, other] in [[first, second], [second, first]] {
                products[one] += kinship * own[other];
                squares[one] += own[other] * own[other];
            }
        }
        (0..people).for_each(|one| own[one] = own[one].midpoint((products[one] / squares[one]).clamp(0.0, 8.0)));
    }
    own
}

/// The positions of at most so many annotators, in an order that owes nothing to their names.
pub(super) fn sample(conversation: &Conversation, most: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..conversation.annotations.len()).collect();
    order.sort_by_cached_key(|&position| lot(0, [&conversation.annotations[position]]));
    order.truncate(most);
    order
}

/// The labels within a stretch of sites.
pub(super) fn within(annotation: &Annotation, stretch: &Range<u32>) -> Annotation {
    let clipped = annotation.judged.iter().map(|range| range.start.max(stretch.start)..range.end.min(stretch.end));
    Annotation {
        annotator: annotation.annotator.clone(),
        marks: annotation.marks.iter().copied().filter(|site| stretch.contains(site)).collect(),
        judged: clipped.filter(|range| !range.is_empty()).collect(),
        ..Annotation::default()
    }
}

/// A weighted sum, on its way to a mean.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Total {
    pub sum: f64,
    pub weight: f64,
}

impl Total {
    pub(super) fn add(&mut self, value: f64, weight: f64) {
        self.sum += value * weight;
        self.weight += weight;
    }

    pub(super) fn mean(self) -> Option<f64> {
        (self.weight > 0.0).then(|| self.sum / self.weight)
    }
}
