//! The types that a reviewer chose. Each is for a stretch, so that it outlives a boundary that moves or comes between.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Project;
use super::places::{Place, Sites};
use crate::review::covers_most;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct TypeChoice {
    /// The sites on either side. `None` is the conversation's start, or its end.
    pub edges: [Option<Place>; 2],
    pub name: String,
}

impl TypeChoice {
    /// Its utterances or bins, if the conversation has them as it is now read.
    pub(super) fn units(&self, sites: Sites) -> Option<Range<u32>> {
        let edge = |place: Option<Place>, otherwise: u32| match place {
            Some(place) => sites.site(place).map(|site| site + 1),
            None => Some(otherwise),
        };
        Some(edge(self.edges[0], 0)?..edge(self.edges[1], sites.units())?)
    }
}

impl Project {
    /// Gives a type to the segment with these utterances or bins, or with `None` leaves it to the vote again.
    pub fn choose_type(&mut self, conversation: &str, units: Range<u32>, name: Option<String>) {
        let sites = self.sites(conversation);
        let all = Arc::make_mut(&mut self.type_choices);
        let choices = all.entry(conversation.into()).or_default();
        let is_replaced = |own: Range<u32>| match name {
            Some(_) => units.start <= own.start && own.end <= units.end,
            None => covers_most(&own, &units),
        };
        choices.retain(|choice| !choice.units(sites).is_some_and(is_replaced));
        let edge = |unit: u32| (unit > 0 && unit < sites.units()).then(|| sites.place(unit - 1));
        choices.extend(name.map(|name| TypeChoice { edges: [edge(units.start), edge(units.end)], name }));
        all.retain(|_, choices| !choices.is_empty());
    }
}
