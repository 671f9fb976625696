//! Densities of one stimulus, a lane for each group or condition.

use std::ops::Range;

use crowdseg_core::study::density::curve;
use crowdseg_core::{Annotation, Conversation};

use super::attributes::value_of;
use super::factor::Factor;
use crate::{Analysis, Method};

/// One group or condition.
#[derive(Clone)]
pub struct Lane {
    pub label: String,
    pub people: usize,
    /// The density per person, at each site.
    pub curve: Vec<f64>,
    /// Its own consensus.
    pub boundaries: Vec<u32>,
    /// Where it is shown to be above another lane.
    pub higher: Vec<Range<u32>>,
}

impl Lane {
    fn new(label: &str, own: &Conversation, kernel: f64, boundaries: &[u32]) -> Self {
        let shares = curve(own, kernel).into_iter().zip(own.votes());
        Self {
            label: label.into(),
            people: own.annotations.len(),
            curve: shares.map(|(density, votes)| density / f64::from(votes.judged.max(1))).collect(),
            boundaries: boundaries.to_vec(),
            higher: Vec::new(),
        }
    }
}

pub fn of_groups(analysis: &Analysis, attribute: &Factor, index: usize) -> Vec<Lane> {
    let conversation = &analysis.conversations()[index];
    let mut lanes = Vec::new();
    for (position, group) in attribute.groups.iter().enumerate() {
        let Some(boundaries) = group.boundaries.get(&index) else { continue };
        let is_member =
            |one: &&Annotation| value_of(analysis.corpus(), &one.annotator, &attribute.name) == Some(&group.value);
        let members = conversation.annotations.iter().filter(is_member).cloned().collect();
        let mut lane =
            Lane::new(&group.value, &conversation.with_voters(members), analysis.settings().kernel, boundaries);
        for pair in &attribute.pairs {
            let here = pair.places.iter().filter(|place| place.conversation == index);
            let higher = here.filter(|place| pair.groups[usize::from(place.difference < 0.0)] == position);
            lane.higher.extend(higher.map(|place| place.first..place.last + 1));
        }
        lanes.push(lane);
    }
    lanes
}

/// The passes over a conversation's stimulus at each value of a condition.
pub fn of_conditions(analysis: &Analysis, condition: &Factor, index: usize) -> Vec<Lane> {
    let conversations = analysis.conversations();
    let mut lanes = Vec::new();
    for group in &condition.groups {
        for &other in &group.conversations {
            let pass = &conversations[other];
            if pass.stimulus == conversations[index].stimulus {
                let boundaries = analysis.adjudicated(other, Method::Consensus).unwrap_or_default();
                lanes.push(Lane::new(&group.value, pass, analysis.settings().kernel, &boundaries));
            }
        }
    }
    lanes
}
