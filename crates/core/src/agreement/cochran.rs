//! Cochran's Q: whether votes gather on some sites more than chance would have them.

use serde::{Deserialize, Serialize};
use statrs::function::gamma::checked_gamma_ur;

use super::{Tallies, Undefined, ratio};
use crate::Annotation;

/// Cochran's test, with one degree of freedom fewer than there are sites.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cochran {
    pub q: f64,
    /// Its upper χ² tail.
    pub p: f64,
    /// Its parts, for each number of votes that occurs, ascending.
    pub parts: Vec<Part>,
}

/// What the sites with one number of votes add to Q.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// That number of votes.
    pub strength: u32,
    /// How many sites have it, which are the part's degrees of freedom.
    pub sites: u64,
    /// Their share of Q.
    pub q: f64,
    /// The χ² tail, as in the paper. It is no valid test, since the sites were chosen by their votes: see
    /// [`VoteTest`](super::VoteTest).
    pub p: f64,
}

impl Cochran {
    pub(super) fn of(complete: &[&Annotation], tallies: &Tallies) -> Result<Self, Undefined> {
        if complete.len() < 2 {
            return Err(Undefined::Incomplete);
        }
        let sites = f64::from(complete[0].judged_sites());
        let marks = || complete.iter().map(|annotation| annotation.marks.len() as f64);
        let variation = marks().map(|marks| marks * (sites - marks)).sum();
        let scale = ratio(sites * (sites - 1.0), variation, Undefined::NothingToShuffle)?;
        let mean = marks().sum::<f64>() / sites;
        let part = |(votes, sites): (crate::Votes, u64)| {
            let gap = f64::from(votes.marks) - mean;
            let q = scale * sites as f64 * gap * gap;
            Part { strength: votes.marks, sites, q, p: chi_squared_tail(q, sites as f64) }
        };
        let parts: Vec<Part> = tallies.iter().map(part).collect();
        let q = parts.iter().map(|part| part.q).sum();
        Ok(Self { q, p: chi_squared_tail(q, sites - 1.0), parts })
    }
}

fn chi_squared_tail(q: f64, freedom: f64) -> f64 {
    // The function refuses q = 0, whose tail is everything.
    checked_gamma_ur(freedom / 2.0, q / 2.0).unwrap_or(1.0)
}
