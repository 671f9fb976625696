//! A recorded run of EM, with the arithmetic of any one site and any one rate at every moment.
//!
//! Moment 0 is the first guess. Each odd moment is an M step, and each even one after that an E step.

use std::ops::Range;

use crowdseg_analysis::{Analysis, Method};
use crowdseg_core::estimate::{self, Context, Model, Rates, Step};
use crowdseg_core::hazard::Hazard;
use crowdseg_core::{Annotation, Conversation, Votes};

use crate::crowd::stranger;

/// These three bound the work, which is done on the page's thread.
pub(crate) const MOST_ITERATIONS: u32 = 100;
const MOST_SITES: u32 = 600;
const MOST_ANNOTATORS: usize = 30;

/// How sure a start from one annotator is of their marks, and of their silences.
const BELIEF: f64 = 0.9;

/// EM's first guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// Each site's share of the votes, from which every fit of the app starts.
    Votes,
    /// One less that share.
    Reversed,
    /// The marks of the annotator at this position.
    Annotator(u32),
}

impl Start {
    pub(crate) fn key(self) -> String {
        match self {
            Self::Votes => "votes".into(),
            Self::Reversed => "reversed".into(),
            Self::Annotator(position) => position.to_string(),
        }
    }

    pub(crate) fn from_key(key: &str) -> Option<Self> {
        let named = [Self::Votes, Self::Reversed].into_iter().find(|start| start.key() == key);
        named.or_else(|| key.parse().ok().map(Self::Annotator))
    }

    /// Where the annotator is absent, or did not judge a site, the votes stand in.
    fn guess(self, conversation: &Conversation) -> Vec<f64> {
        let at_site = |(site, votes): (u32, Votes)| match self {
            Self::Votes => votes.share(),
            Self::Reversed => 1.0 - votes.share(),
            Self::Annotator(position) => {
                let label = conversation.annotations.get(position as usize).and_then(|one| one.label(site));
                label.map_or(votes.share(), |is_mark| if is_mark { BELIEF } else { 1.0 - BELIEF })
            }
        };
        (0..).zip(conversation.votes()).map(at_site).collect()
    }
}

/// What happened last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Nothing yet.
    Start,
    /// The rates were learnt from the posteriors.
    M,
    /// The posteriors were inferred from the rates.
    E,
}

impl Phase {
    pub fn at(moment: u32) -> Self {
        match moment {
            0 => Self::Start,
            _ if moment % 2 == 1 => Self::M,
            _ => Self::E,
        }
    }
}

/// An annotator's hit rate, as the M step works it out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RateSum {
    /// The posteriors, summed over the sites that they marked.
    pub marked: f64,
    /// The posteriors, summed over the sites that they judged.
    pub judged: f64,
    /// What is added to each outcome's count.
    pub pseudo_count: f64,
    pub rate: f64,
}

/// A site's odds of being a boundary, as the E step works them out.
#[derive(Clone, Debug, PartialEq)]
pub struct SiteSum {
    /// The odds without this site's labels.
    pub before: f64,
    /// For each judge: their position, whether they marked, and the factor by which that multiplies the odds.
    pub factors: Vec<(usize, bool, f64)>,
    /// The product.
    pub odds: f64,
    pub posterior: f64,
}

/// One model's EM on a conversation, or on an excerpt of a large one.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    /// The labels that EM saw.
    pub excerpt: Conversation,
    /// Where its first site is in the whole conversation.
    pub offset: u32,
    /// What was left out or cut short, in sentences.
    pub notes: Vec<String>,
    method: Method,
    hazard: Option<Hazard>,
    pseudo_count: f64,
    guess: Vec<f64>,
    steps: Vec<Step>,
}

impl Replay {
    /// The first site of the excerpt that holds this site.
    pub fn offset_of(site: u32) -> u32 {
        site - site % MOST_SITES
    }

    /// Runs EM on the part of a conversation that holds `site`, or says in a clause why there is nothing to show.
    pub fn new(
        analysis: &Analysis,
        conversation: usize,
        method: Method,
        site: u32,
        start: Start,
    ) -> Result<Self, String> {
        let whole = analysis.conversations().get(conversation).ok_or("there is no such item")?;
        let offset = Self::offset_of(site.min(whole.sites().saturating_sub(1)));
        let (excerpt, mut notes) = excerpt(whole, offset..whole.sites().min(offset + MOST_SITES));
        let mut options = analysis.settings().em;
        options.max_iterations = options.max_iterations.min(MOST_ITERATIONS);
        let model = method.model(analysis.hazard()).ok_or("this method has no EM of its own")?;
        let guess = start.guess(&excerpt);
        let steps = estimate::steps(&excerpt, model, &options, &guess).map_err(|reason| reason.to_string())?;
        if steps.len() as u32 == options.max_iterations {
            notes.push(format!(
                "This replay stops after {} iterations, where EM may not have come to rest.",
                steps.len()
            ));
        }
        if analysis.settings().pooled {
            notes.push("Here the rates are learnt from these marks alone, though the settings pool them.".into());
        }
        let hazard = analysis.hazard().cloned();
        let pseudo_count = options.pseudo_count;
        Ok(Self { excerpt, offset, notes, method, hazard, pseudo_count, guess, steps })
    }

    /// The same, with no name that gives a guesser away.
    pub fn without_names(mut self) -> Self {
        self.excerpt.annotations.iter_mut().enumerate().for_each(|(row, one)| one.annotator = stranger(row));
        self
    }

    /// The last moment.
    pub fn end(&self) -> u32 {
        2 * self.steps.len() as u32
    }

    /// The iteration whose M step came last.
    fn learnt(&self, moment: u32) -> Option<&Step> {
        self.inferred(moment + 1)
    }

    /// The iteration whose E step came last.
    fn inferred(&self, moment: u32) -> Option<&Step> {
        self.steps.get((moment.min(self.end()) as usize / 2).checked_sub(1)?)
    }

    pub fn posterior(&self, moment: u32) -> &[f64] {
        self.inferred(moment).map_or(&self.guess, |step| &step.posterior)
    }

    /// An annotator's rates at a moment. In the double chain, those after a site that they left unmarked.
    pub fn rates(&self, moment: u32, annotator: usize) -> Option<Rates> {
        self.rates_in(moment, annotator, Context::AfterSilence)
    }

    /// An annotator's rates at a moment, in any context.
    pub fn rates_in(&self, moment: u32, annotator: usize, context: Context) -> Option<Rates> {
        Some(self.learnt(moment)?.parameters.rates(annotator, context))
    }

    /// Which of an annotator's rates hold at a site.
    pub fn context(&self, annotator: usize, site: u32) -> Context {
        match self.method {
            Method::DcdHmm => Context::at(&self.excerpt.annotations[annotator], site),
            _ => Context::AfterSilence,
        }
    }

    pub fn objective(&self) -> Vec<f64> {
        self.steps.iter().map(|step| step.objective).collect()
    }

    /// The one of these sites that EM changes its mind about most.
    pub fn liveliest_site(&self, sites: Range<u32>) -> u32 {
        let moved = self.guess.iter().zip(self.posterior(self.end())).map(|(from, to)| (to - from).abs());
        let among = (0..).zip(moved).filter(|(site, _)| sites.contains(site));
        among.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(site, _)| site)
    }

    /// How the latest M step arrived at an annotator's hit rate.
    pub fn rate_sum(&self, moment: u32, annotator: usize) -> Option<RateSum> {
        let annotation = self.excerpt.annotations.get(annotator)?;
        let rate = self.rates(moment, annotator)?.hit;
        let posterior = self.posterior(moment.min(self.end()) - 1);
        let mut sum = RateSum { marked: 0.0, judged: 0.0, pseudo_count: self.pseudo_count, rate };
        for (site, marked) in annotation.labels() {
            if self.context(annotator, site) == Context::AfterSilence {
                sum.judged += posterior[site as usize];
                sum.marked += f64::from(marked) * posterior[site as usize];
            }
        }
        Some(sum)
    }

    /// How the latest E step arrived at a site's posterior.
    pub fn site_sum(&self, moment: u32, site: u32) -> Option<SiteSum> {
        let (step, model): (_, Model) = (self.inferred(moment)?, self.method.model(self.hazard.as_ref())?);
        let parts = estimate::explain(&self.excerpt, model, &step.parameters, site)?;
        Some(SiteSum {
            before: parts.context.exp(),
            factors: parts.pushes.iter().map(|push| (push.annotator, push.marked, push.log_ratio.exp())).collect(),
            odds: parts.log_odds().exp(),
            posterior: step.posterior[site as usize],
        })
    }
}

/// These sites, with those who judged most of them, and what to say of the rest.
fn excerpt(whole: &Conversation, sites: Range<u32>) -> (Conversation, Vec<String>) {
    let judged = |annotation: &Annotation| -> usize {
        annotation.judged.iter().map(|range| (range.start.max(sites.start)..range.end.min(sites.end)).len()).sum()
    };
    let mut judges: Vec<_> = whole.annotations.iter().map(|one| (judged(one), one)).filter(|one| one.0 > 0).collect();
    judges.sort_by_key(|judge| std::cmp::Reverse(judge.0));
    let mut notes = Vec::new();
    if sites.len() < whole.sites() as usize {
        let first = sites.start + 1;
        let last = sites.end;
        notes.push(format!(
            "EM runs here on places {first} to {last} alone, so its numbers differ from the full fit's."
        ));
    }
    if judges.len() > MOST_ANNOTATORS {
        notes.push(format!("EM runs here on {MOST_ANNOTATORS} of the {} annotators, the busiest first.", judges.len()));
    }
    let cut =
        |(_, one): &(_, &Annotation)| Annotation::from_labels(&one.annotator, sites.clone().map(|at| one.label(at)));
    let annotations = judges.iter().take(MOST_ANNOTATORS).map(cut).collect();
    (Conversation::new(&whole.name, sites.len() as u32 + 1, annotations), notes)
}
