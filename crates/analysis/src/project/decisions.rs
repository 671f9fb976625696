//! A person's rulings on single sites. They stand beside the models' labels and never feed a fit.

use std::collections::BTreeMap;

use crowdseg_core::Conversation;
use serde::{Deserialize, Serialize};

/// One ruling.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Decision {
    /// Whether the site was accepted as a boundary.
    pub boundary: bool,
    /// Why.
    pub note: String,
}

impl Decision {
    /// A ruling.
    pub fn new(boundary: bool, note: impl Into<String>) -> Self {
        Self { boundary, note: note.into() }
    }
}

/// Rulings by conversation's name and site, so that they outlive any refit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Decisions(pub(super) BTreeMap<String, BTreeMap<u32, Decision>>);

impl Decisions {
    /// The ruling on a site.
    pub fn at(&self, conversation: &str, site: u32) -> Option<&Decision> {
        self.0.get(conversation)?.get(&site)
    }

    /// The rulings on a conversation's sites, ascending.
    pub fn of(&self, conversation: &Conversation) -> impl Iterator<Item = (u32, &Decision)> {
        let sites = self.0.get(&conversation.name).map(|sites| sites.range(..conversation.sites()));
        sites.into_iter().flatten().map(|(&site, decision)| (site, decision))
    }

    /// Makes a ruling or, with `None`, takes one back.
    pub fn set(&mut self, conversation: &str, site: u32, decision: Option<Decision>) {
        let sites = self.0.entry(conversation.to_owned()).or_default();
        match decision {
            Some(decision) => sites.insert(site, decision),
            None => sites.remove(&site),
        };
        self.0.retain(|_, sites| !sites.is_empty());
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.0.values().map(BTreeMap::len).sum()
    }
}
