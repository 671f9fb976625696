//! Why a site is a boundary of the consensus, or is not.

use serde::{Deserialize, Serialize};

use super::Sites;
use super::forecast::Forecast;
use crate::Votes;

/// The numbers behind the decision at one site. They rest on those alone who count: see `Crowd`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    pub site: u32,
    pub ground: Ground,
    pub votes: Votes,
    /// The chance that a new annotator marks exactly this site.
    pub mark: f64,
    /// The chance that they mark it or a site near it.
    pub mark_near: f64,
    /// What a boundary here would match by itself: `mark_near`, plus a quarter of the chance of an exact match.
    pub gain: f64,
    /// The gain that a boundary must exceed.
    pub cut: f64,
    /// The chance that a new crowd of this size finds a boundary near here.
    pub repeat: f64,
}

/// The decision at a site. The first that holds is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ground {
    /// Its label was given as true.
    Known { accepted: bool },
    /// Nobody who counts judged it, so it is no boundary.
    Unjudged,
    /// There was nothing to learn, so the majority decides. Of the numbers, only `votes` bears on that.
    ByVotes { accepted: bool },
    /// It is a boundary, and its gain is above the cut.
    Accepted,
    /// It is a boundary though its gain is below the cut, since all of a small crowd marked it.
    Unanimous,
    /// Nobody who counts marked it or a site near it, so it is no boundary.
    Unmarked,
    /// Nobody who counts marked it, and most marked a site near it, so it is no boundary.
    BesideMajority,
    /// Its gain is below the cut, so it is no boundary.
    BelowCut,
    /// It ties with a boundary elsewhere, and the number that was asked for has no room for both.
    Surplus,
    /// Its gain is above the cut, but it competes for the same marks with a boundary at most twice near away, and no
    /// answer with a boundary here is expected to match better. That neighbour's own gain need not be higher.
    Claimed {
        /// The nearest boundary; of two, the one with the higher gain.
        by: u32,
    },
}

impl Ground {
    pub fn accepts(self) -> bool {
        matches!(
            self,
            Self::Accepted | Self::Unanimous | Self::Known { accepted: true } | Self::ByVotes { accepted: true }
        )
    }
}

impl Explanation {
    pub(super) fn new(forecast: &Forecast, sites: &Sites, site: u32) -> Self {
        let index = site as usize;
        Self {
            site,
            ground: ground(forecast, sites, site),
            votes: forecast.votes[index],
            mark: sites.mark[index],
            mark_near: forecast.mark_near(index).max(sites.mark[index]),
            gain: forecast.gain[index],
            cut: sites.cut,
            repeat: sites.repeat[index],
        }
    }
}

fn ground(forecast: &Forecast, sites: &Sites, site: u32) -> Ground {
    let gain = |site: u32| forecast.gain[site as usize];
    let nearer = |&a: &u32, &b: &u32| a.abs_diff(site).cmp(&b.abs_diff(site)).then(gain(b).total_cmp(&gain(a)));
    let nearest = sites.accepted().into_iter().min_by(nearer);
    let accepted = nearest == Some(site);
    match nearest {
        _ if forecast.known[site as usize].is_some() => Ground::Known { accepted },
        _ if forecast.votes[site as usize].judged == 0 => Ground::Unjudged,
        _ if sites.unfitted.is_some() => Ground::ByVotes { accepted },
        _ if accepted && gain(site) < sites.cut => Ground::Unanimous,
        _ if accepted => Ground::Accepted,
        _ if forecast.around(site as usize).all(|near| forecast.votes[near].marks == 0) => Ground::Unmarked,
        _ if !forecast.is_candidate[site as usize] => Ground::BesideMajority,
        Some(by) if gain(site) > sites.cut && by.abs_diff(site) as usize <= 2 * forecast.near => Ground::Claimed { by },
        _ if gain(site) > sites.cut => Ground::Surplus,
        _ => Ground::BelowCut,
    }
}
