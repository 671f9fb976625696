//! Where are the boundaries? Each method's answer, in one shape.

pub mod boundaries;
pub mod cautions;
pub mod close_up;
pub mod consensus;
pub mod descriptions;
mod disagreements;
pub mod influence;
pub mod lanes;
pub mod next_annotator;
pub mod plotted;
pub mod queue;
pub mod sites;
pub mod summary;
pub mod types;
pub mod why;
pub mod workings;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use crowdseg_core::consensus::{Boundary, Candidate, Sites};
use crowdseg_core::score::Confusion;
use crowdseg_core::{Annotation, Conversation, TimedMark, Votes};

use crate::ascending::sites_where;
use crate::{Analysis, Method, Stage};

#[derive(Clone, Copy, Debug)]
pub struct Answer<'a> {
    /// The accepted sites, ascending.
    pub boundaries: &'a [u32],
    /// How strongly it takes each site for a boundary.
    pub strength: Strength<'a>,
    /// The strength at which a site is accepted, if it decides that way.
    pub threshold: Option<f64>,
    /// What only the consensus says: ranges, grades, and the chances of a new annotator's marks.
    pub consensus: Option<&'a Sites>,
}

impl<'a> Answer<'a> {
    /// Each boundary with its range and grade, ascending, where the method gives those.
    pub fn in_detail(&self) -> &'a [Boundary] {
        self.consensus.map_or(&[], |sites| &sites.boundaries)
    }

    /// What it ranks a site by, as a place that somebody else would mark.
    pub fn rank(&self, site: usize) -> f64 {
        self.consensus.map_or_else(|| self.strength.at(site), |sites| sites.mark[site])
    }
}

/// A number from 0 to 1 at each site.
#[derive(Clone, Copy, Debug)]
pub enum Strength<'a> {
    Share(&'a [Votes]),
    Posterior(&'a [f64]),
    /// The lower of two models' probabilities.
    LowerOf(&'a [f64], &'a [f64]),
    /// The chance that another crowd finds a boundary near each of some sites. Other sites have no number, and count as 0.
    Repeat(&'a [Candidate]),
}

impl<'a> Strength<'a> {
    pub fn at(self, site: usize) -> f64 {
        match self {
            Self::Share(votes) => votes[site].share(),
            Self::Posterior(posterior) => posterior[site],
            Self::LowerOf(first, second) => first[site].min(second[site]),
            Self::Repeat(_) => self.highest(site..site + 1),
        }
    }

    /// The number at a site where that is a probability, which a share is not.
    pub fn probability(self, site: usize) -> Option<f64> {
        match self {
            Self::Share(_) => None,
            Self::Posterior(_) | Self::LowerOf(..) => Some(self.at(site)),
            Self::Repeat(candidates) => within(candidates, site..site + 1).first().map(|one| one.repeat),
        }
    }

    pub fn highest(self, sites: Range<usize>) -> f64 {
        if let Self::Repeat(candidates) = self {
            return within(candidates, sites).iter().map(|one| one.repeat).fold(0.0, f64::max);
        }
        sites.map(|site| self.at(site)).fold(0.0, |high, value| if value > high { value } else { high })
    }
}

fn within(candidates: &[Candidate], sites: Range<usize>) -> &[Candidate] {
    let [start, end] =
        [sites.start, sites.end].map(|edge| candidates.partition_point(|one| (one.site as usize) < edge));
    &candidates[start..end]
}

impl Method {
    /// The stage that it waits for, if it does not come with the first fit.
    pub fn stage(self) -> Option<Stage> {
        if self == Self::Consensus { Some(Stage::Consensus) } else { None }
    }
}

impl Analysis {
    /// The methods whose results are in: all but one that waits for its stage.
    pub fn methods(&self) -> Vec<Method> {
        Method::ALL.iter().copied().filter(|&method| self.has_method(method)).collect()
    }

    pub fn has_method(&self, method: Method) -> bool {
        method.stage().is_none_or(|stage| self.has(stage))
    }

    /// What a method makes of a conversation, if its results are in and it is defined there.
    pub fn answer(&self, conversation: usize, method: Method) -> Option<Answer<'_>> {
        let (threshold, consensus) = match method {
            Method::Majority => (Some(0.5), None),
            Method::Consensus => (None, self.consensus_on(conversation)),
            _ => (Some(self.settings().threshold), None),
        };
        let boundaries = self.boundaries(conversation, method)?;
        Some(Answer { boundaries, strength: self.strength(conversation, method)?, threshold, consensus })
    }

    pub(crate) fn consensus_on(&self, conversation: usize) -> Option<&Sites> {
        Some(&self.condition_of(conversation).stages.consensus.get()?.conversations[self.home(conversation).position])
    }

    /// A method's own boundaries on the grid on which nearness is judged.
    pub(crate) fn on_grid(&self, index: usize, method: Method) -> Option<Annotation> {
        let conversation = &self.conversations()[index];
        let mut labels =
            Annotation::complete("", conversation.sites(), self.boundaries(index, method)?.iter().copied());
        let timed = |one: &Boundary| Some(TimedMark { seconds: one.seconds?, site: one.site });
        labels.times = self.answer(index, method)?.in_detail().iter().filter_map(timed).collect();
        Some(self.settings().nearness().labels_on_grid(conversation, &labels).into_owned())
    }

    /// When a boundary is. The consensus, or a decision made in other bins, knows that more exactly than its site.
    pub fn seconds(&self, index: usize, method: Method, site: u32) -> Option<f64> {
        let found =
            self.consensus_on(index).filter(|_| method == Method::Consensus).and_then(|all| all.boundary_at(site));
        let conversation = &self.conversations()[index];
        let decided = self.review().times.get(&conversation.name).and_then(|times| times.get(&site)).copied();
        decided.or(found.and_then(|one| one.seconds)).or(conversation.seconds(site))
    }

    /// The probability of a boundary at each site, for one of [`Method::FITTED`] where it is defined.
    pub fn posterior(&self, conversation: usize, method: Method) -> Option<&[f64]> {
        method.among_fitted()?;
        self.fits(conversation).of(method)?.posterior.as_deref()
    }

    fn strength(&self, conversation: usize, method: Method) -> Option<Strength<'_>> {
        let posterior = |model| self.posterior(conversation, model);
        Some(match method {
            Method::Majority => Strength::Share(self.votes(conversation)),
            Method::DawidSkene | Method::DcdHmm | Method::IdHmm => Strength::Posterior(posterior(method)?),
            Method::Final => Strength::LowerOf(posterior(Method::DcdHmm)?, posterior(Method::IdHmm)?),
            Method::Consensus => Strength::Repeat(&self.consensus_on(conversation)?.candidates),
        })
    }

    fn decide(&self, conversation: usize, method: Method) -> Option<Vec<u32>> {
        let settings = self.settings();
        Some(match method {
            Method::Majority => sites_where(self.votes(conversation), |&votes| settings.is_majority(votes)),
            Method::Consensus => self.consensus_on(conversation)?.accepted(),
            _ => {
                let strength = self.strength(conversation, method)?;
                let sites = self.conversations()[conversation].sites() as usize;
                sites_where(0..sites, |site| strength.at(site) > settings.threshold)
            }
        })
    }

    /// The answer: a method's boundaries with a person's decisions laid over them, ascending. Whatever says where the
    /// boundaries are goes by this. Only what compares or scores methods goes by their own [`boundaries`](Self::boundaries).
    pub fn adjudicated(&self, conversation: usize, method: Method) -> Option<Cow<'_, [u32]>> {
        let own = self.boundaries(conversation, method)?;
        let mut decisions = self.review().decisions(&self.conversations()[conversation]).peekable();
        if decisions.peek().is_none() {
            return Some(Cow::Borrowed(own));
        }
        let mut labels = BTreeMap::from_iter(own.iter().map(|&site| (site, true)));
        labels.extend(decisions);
        Some(labels.into_iter().filter(|&(_, is_boundary)| is_boundary).map(|(site, _)| site).collect())
    }

    /// How many sites of these conversations a person has accepted or rejected.
    pub fn decided(&self, conversations: Range<usize>) -> usize {
        self.conversations()[conversations].iter().map(|one| self.review().decisions(one).count()).sum()
    }

    /// The sites that a method itself accepts, ascending, if its results are in and it is defined.
    pub fn boundaries(&self, conversation: usize, method: Method) -> Option<&[u32]> {
        if !self.has_method(method) {
            return None;
        }
        self.0.boundaries[conversation][method as usize].get_or_init(|| self.decide(conversation, method)).as_deref()
    }

    pub fn accepts(&self, conversation: usize, method: Method, site: u32) -> Option<bool> {
        Some(self.boundaries(conversation, method)?.binary_search(&site).is_ok())
    }

    /// A model's posterior at a site, the lower of the two HMMs', or a candidate's repeat. The majority has none.
    pub fn probability(&self, conversation: usize, method: Method, site: u32) -> Option<f64> {
        self.strength(conversation, method)?.probability(site as usize)
    }

    /// Each of a conversation's annotators scored against a method, where that has boundaries to give.
    pub fn scores(&self, conversation: usize, method: Method) -> Option<&[Confusion]> {
        let boundaries = self.boundaries(conversation, method)?;
        let Conversation { annotations, known, .. } = &*self.conversations()[conversation];
        let score = || Some(annotations.iter().map(|one| Confusion::of(&one.without(known), boundaries)).collect());
        self.0.scores[conversation][method as usize].get_or_init(score).as_deref()
    }
}
