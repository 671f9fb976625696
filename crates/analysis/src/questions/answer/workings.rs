//! What an HMM holds around one site, for drawing it.

use std::ops::Range;

use crowdseg_core::estimate::{self, Context, Messages, Rates};
use serde::{Deserialize, Serialize};

use super::close_up::CloseUp;
use crate::Method;

/// How many sites are given on each side of the picked one.
const REACH: u32 = 6;
const MOST_CHAINS: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Workings {
    pub method: Method,
    /// The picked site.
    pub site: u32,
    /// That site and those around it, ascending.
    pub around: Vec<Place>,
    /// The chance that a segment ends at each length from 1. The last stands for all longer ones too.
    pub ladder: Vec<f64>,
    /// A few annotators, the picked one among them.
    pub annotators: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub site: u32,
    pub messages: Messages,
    pub marks: u32,
    pub judged: u32,
    /// Whether its label was given, so that its votes do not count.
    pub is_known: bool,
    /// For each of [`Workings::annotators`], unless they did not judge the site.
    pub labels: Vec<Option<Label>>,
}

/// One annotator's mark or silence.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub is_mark: bool,
    /// Their rates at this site, which in the double chain depend on their label before.
    pub rates: Rates,
}

impl Workings {
    pub fn picked(&self) -> &Place {
        &self.around[(self.site - self.around[0].site) as usize]
    }

    /// The places among these sites.
    pub fn within(&self, sites: Range<u32>) -> Vec<&Place> {
        self.around.iter().filter(|place| sites.contains(&place.site)).collect()
    }
}

impl CloseUp {
    /// `None` for a method that EM did not fit here, or a site past the end.
    pub fn workings(&self, method: Method, site: u32, annotator: &str) -> Option<Workings> {
        let voters = self.roster.voters(&self.conversation);
        let parameters = &self.runs[method.among_fitted()?].as_ref().filter(|_| site < voters.sites())?.parameters;
        let model = method.model(self.hazard.as_ref())?;
        let sites = site.saturating_sub(REACH)..voters.sites().min(site + REACH + 1);
        let messages = estimate::messages(&voters, model, parameters, sites.clone())?;

        let name = |position: usize| self.roster.name(&voters.annotations[position].annotator);
        let everyone = 0..voters.annotations.len();
        let picked = everyone.clone().find(|&position| name(position) == annotator).unwrap_or(0);
        // In fixed threes, so that picking one of those on show moves none of them.
        let shown = everyone.skip(picked - picked % MOST_CHAINS).take(MOST_CHAINS);
        let votes = voters.votes();
        let place = |(site, messages): (u32, Messages)| {
            let label = |position: usize| {
                let annotation = &voters.annotations[position];
                let rates = parameters.rates(position, Context::at(annotation, site));
                Some(Label { is_mark: annotation.label(site)?, rates })
            };
            Place {
                site,
                messages,
                marks: votes[site as usize].marks,
                judged: votes[site as usize].judged,
                is_known: voters.known.label(site).is_some(),
                labels: shown.clone().map(label).collect(),
            }
        };
        Some(Workings {
            method,
            site,
            around: sites.zip(messages).map(place).collect(),
            ladder: estimate::ladder(model, parameters.dynamics)?,
            annotators: shown.clone().map(|position| name(position).into()).collect(),
        })
    }
}
