//! What a person has laid over single sites: decisions, notes and flipped votes; and the types that they chose.

use std::collections::BTreeMap;
use std::ops::Range;

use crowdseg_core::Conversation;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ruling {
    /// Whether it was accepted as a boundary or rejected. `None` is undecided.
    pub boundary: Option<bool>,
    pub note: String,
}

/// Rulings and flips, at the sites and under the names of the edited corpus.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    /// By conversation and site.
    pub(crate) rulings: BTreeMap<String, BTreeMap<u32, Ruling>>,
    /// By conversation and annotator.
    pub(crate) flips: BTreeMap<String, BTreeMap<String, Vec<u32>>>,
    /// By conversation and site: when an accepted boundary is, if the bins have changed so that it is not at its site.
    pub(crate) times: BTreeMap<String, BTreeMap<u32, f64>>,
    /// By conversation: utterances or bins with their type, the latest choice last.
    pub(crate) types: BTreeMap<String, Vec<(Range<u32>, String)>>,
}

/// Whether a stretch holds more than half of a segment.
pub(crate) fn covers_most(stretch: &Range<u32>, segment: &Range<u32>) -> bool {
    let shared = stretch.end.min(segment.end).saturating_sub(stretch.start.max(segment.start));
    2 * u64::from(shared) > segment.len() as u64
}

impl Review {
    /// The latest type that was chosen for most of a segment.
    pub(crate) fn chosen_type(&self, conversation: &str, segment: &Range<u32>) -> Option<&str> {
        let choices = self.types.get(conversation)?;
        choices.iter().rfind(|(units, _)| covers_most(units, segment)).map(|(_, name)| name.as_str())
    }

    /// How many times a type was chosen.
    pub fn chosen_types(&self) -> usize {
        self.types.values().map(Vec::len).sum()
    }

    fn ruling(&self, conversation: &str, site: u32) -> Option<&Ruling> {
        self.rulings.get(conversation)?.get(&site)
    }

    /// Whether a site was accepted, if it was decided.
    pub fn decision(&self, conversation: &str, site: u32) -> Option<bool> {
        self.ruling(conversation, site)?.boundary
    }

    pub fn note(&self, conversation: &str, site: u32) -> Option<&str> {
        Some(&self.ruling(conversation, site)?.note)
    }

    /// The sites with a decision or a note, ascending.
    pub(crate) fn rulings(&self, conversation: &Conversation) -> impl Iterator<Item = (u32, &Ruling)> {
        let rulings = self.rulings.get(&conversation.name).into_iter().flatten();
        rulings.map(|(&site, ruling)| (site, ruling))
    }

    /// The decided sites, ascending, and whether each was accepted.
    pub fn decisions(&self, conversation: &Conversation) -> impl Iterator<Item = (u32, bool)> {
        self.rulings(conversation).filter_map(|(site, ruling)| Some((site, ruling.boundary?)))
    }

    /// The sites that were accepted, or with `false` rejected, ascending.
    pub fn decided_as(&self, conversation: &Conversation, is_accepted: bool) -> Vec<u32> {
        self.decisions(conversation).filter(|decision| decision.1 == is_accepted).map(|(site, _)| site).collect()
    }

    /// The sites at which an annotator's vote is flipped.
    pub fn flips(&self, conversation: &str, annotator: &str) -> &[u32] {
        self.flips.get(conversation).and_then(|flips| flips.get(annotator)).map_or(&[], Vec::as_slice)
    }
}
