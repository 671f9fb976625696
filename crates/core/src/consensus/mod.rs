//! The consensus: one place for each boundary, with its range, its grade and two numbers that a user can check.
//!
//! 1. Lags are taken off, copies are counted once, and people are weighed by how far they can be trusted (`crowd`).
//! 2. The graded model and the votes give a new annotator's chance of marking each site (`graded`, `forecast`).
//! 3. The boundaries are the set that is expected to match that annotator best (`decode`).
//! 4. How much worse the best set would be without a boundary near a site gives its `repeat` (`sites`).
//!
//! A model is that of one condition. On a time axis it works on the grid of [`Near`], and not on the bins (`bins`).
//! `docs/crowd.md` and `docs/consensus.md` have the assumptions and the measurements.
//!
//! ```
//! use crowdseg_core::{Annotation, Conversation, Corpus, consensus};
//!
//! let marks = [[9, 20, 31], [9, 21, 31], [9, 20, 31], [9, 20, 32], [8, 20, 31]];
//! let names = ["A", "B", "C", "D", "E"];
//! let annotations = names.into_iter().zip(marks).map(|(name, marks)| Annotation::complete(name, 40, marks));
//! let corpus = Corpus::new([Conversation::new("talk", 41, annotations.collect())]);
//! let talk = &corpus.conversations[0];
//! let found = consensus::Model::fit(&corpus, &Default::default(), &mut |_| {}).infer(talk).boundaries;
//! let places: Vec<_> = found.iter().map(|one| [one.from, one.site, one.to]).collect();
//! assert_eq!(places, [[8, 9, 9], [20, 20, 21], [31, 31, 32]]);
//! ```

mod bins;
mod coincidence;
mod copies;
mod count;
mod crowd;
mod decode;
#[cfg(test)]
mod enumeration;
mod evidence;
mod explain;
mod forecast;
mod graded;
mod peaks;
mod series;
mod sites;
mod trust;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use coincidence::{Coincidence, LEVEL};
pub use count::BoundaryCount;
pub use crowd::{Account, Crowd};
pub use explain::{Explanation, Ground};
pub use graded::{Granularity, Habits};
pub use peaks::peaks;
pub use sites::{Boundary, Candidate, Sites};

use crate::{Annotation, Conversation, Corpus, Near, Progress, exact};
use bins::Bins;
use crowd::Screened;
use decode::Selection;
use forecast::{Forecast, Weighed};
use graded::Chances;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub near: Near,
    /// From −1, coarser, through 0 to 1, finer. The number of boundaries never falls as it rises.
    pub grain: f64,
    /// Where it is set, it takes the place of the grain.
    pub count: Option<BoundaryCount>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub crowd: Crowd,
    options: Options,
    engine: graded::Model,
    /// The cut at grain 0, unless there was nothing to learn it from.
    cut: Option<f64>,
}

/// What the marks of one conversation lead one to expect, on its grid.
struct Outlook {
    chances: Chances,
    forecast: Forecast,
    is_noise: bool,
}

/// Up to this many annotators, what all of them marked is a boundary, and a reviewer need look only at the rest.
pub const MOST_IN_SMALL_CROWD: usize = 3;

/// The sites that two or more of a small crowd judged, and all marked.
fn unanimous(conversation: &Conversation) -> Vec<usize> {
    if conversation.annotations.len() > MOST_IN_SMALL_CROWD {
        return Vec::new();
    }
    let all = (0..).zip(conversation.votes()).filter(|(_, votes)| votes.judged > 1 && votes.marks == votes.judged);
    all.filter(|&(site, _)| conversation.known.label(site).is_none()).map(|(site, _)| site as usize).collect()
}

impl Model {
    pub fn fit(corpus: &Corpus, options: &Options, progress: Progress) -> Self {
        Self::learn(&options.near.corpus_on_grid(corpus), options, progress).0
    }

    /// The model, and what [`infer`](Self::infer) gives for each conversation. Learning has done most of that work.
    pub fn fit_and_infer(corpus: &Corpus, options: &Options, progress: Progress) -> (Self, Vec<Sites>) {
        let on_grid = options.near.corpus_on_grid(corpus);
        let (model, outlooks) = Self::learn(&on_grid, options, progress);
        let each = corpus.conversations.iter().zip(&on_grid.conversations).zip(outlooks);
        let sites =
            each.map(|((conversation, on_grid), outlook)| model.sites(conversation, on_grid, &outlook)).collect();
        (model, sites)
    }

    fn learn(on_grid: &Corpus, options: &Options, progress: Progress) -> (Self, Vec<Outlook>) {
        let (crowd, screened) = Crowd::of(on_grid, options.near);
        progress(0.05);
        let telling = screened.iter().filter(|one| !one.is_odd_noise);
        let trusted = Corpus::new(telling.map(|one| crowd.trusted(&one.distinct)));
        let engine = graded::Model::fit(&trusted, &mut |done| progress(0.05 + 0.85 * done));
        let mut model = Self { crowd, options: *options, engine, cut: None };

        let outlooks = Vec::from_iter(screened.iter().map(|one| model.outlook_of(one)));
        let fitted =
            outlooks.iter().zip(&screened).filter(|(one, own)| !own.is_odd_noise && one.chances.unfitted.is_none());
        let forecasts = Vec::from_iter(fitted.map(|(outlook, _)| &outlook.forecast));
        model.cut = (!forecasts.is_empty()).then(|| model.learn_cut(&forecasts));
        progress(1.0);
        (model, outlooks)
    }

    /// The model that `fit` would give with another grain or count. Nothing that is learnt depends on those.
    pub fn with_amount(&self, grain: f64, count: Option<BoundaryCount>) -> Self {
        Self { options: Options { grain, count, ..self.options }, ..self.clone() }
    }

    /// The habits of each annotator whom the graded model reads, in the natural order of their names.
    pub fn habits(&self) -> &[Habits] {
        &self.engine.habits
    }

    /// Whether every run of EM levelled off before the cap on iterations.
    pub fn converged(&self) -> bool {
        self.engine.converged()
    }

    /// Infers one conversation, which may be new or edited, without learning from it.
    pub fn infer(&self, conversation: &Conversation) -> Sites {
        let on_grid = self.options.near.on_grid(conversation);
        self.sites(conversation, &on_grid, &self.outlook(&on_grid))
    }

    fn sites(&self, conversation: &Conversation, on_grid: &Conversation, outlook: &Outlook) -> Sites {
        let sites = self.decide(on_grid, outlook);
        match Bins::of(conversation, on_grid) {
            Some(bins) => bins.sites(&sites),
            None => sites,
        }
    }

    /// The numbers behind the decision at each of some sites, as far as the conversation goes.
    pub fn explain(&self, conversation: &Conversation, sites: Range<u32>) -> Vec<Explanation> {
        let on_grid = self.options.near.on_grid(conversation);
        let outlook = self.outlook(&on_grid);
        let decided = self.decide(&on_grid, &outlook);
        let explain = |site| Explanation::new(&outlook.forecast, &decided, site);
        let sites = sites.start..sites.end.min(conversation.sites());
        match Bins::of(conversation, &on_grid) {
            Some(bins) => bins.explanations(&decided, sites, explain),
            None => sites.map(explain).collect(),
        }
    }

    fn outlook(&self, on_grid: &Conversation) -> Outlook {
        self.outlook_of(&self.crowd.screened(on_grid, self.options.near))
    }

    fn outlook_of(&self, Screened { distinct, is_odd_noise }: &Screened) -> Outlook {
        let trusted = self.crowd.trusted(distinct);
        let chances = self.engine.infer(&trusted);
        let near = self.options.near.steps(distinct) as usize;
        let forecast = Forecast::new(trusted.votes(), Weighed::votes(distinct, &self.crowd), &chances.mark, near);
        let is_noise = self.crowd.looks_like_chance() || *is_odd_noise;
        Outlook { chances, forecast: forecast.holding(&distinct.known), is_noise }
    }

    fn decide(&self, on_grid: &Conversation, Outlook { chances, forecast, is_noise }: &Outlook) -> Sites {
        let sites = if let Some(reason) = chances.unfitted {
            Sites::from_votes(on_grid, forecast, reason)
        } else if *is_noise {
            Sites::from_noise(on_grid, forecast, &self.select(on_grid, forecast))
        } else {
            // The best cut is half of the F1 that it gives.
            let expected_f1 = 2.0 * self.learnt_cut(forecast);
            Sites::from_forecast(on_grid, forecast, &self.select(on_grid, forecast), expected_f1, chances)
        };
        let mut sites = Sites { graded: chances.mark.clone(), graded_boundary: chances.boundary.clone(), ..sites };
        if !on_grid.known.judged.is_empty() {
            // A label that is taken as true is no evidence that another crowd would find it.
            let mut open = on_grid.with_voters(on_grid.annotations.clone());
            open.known = Annotation::default();
            sites.set_repeat(self.decide(&open, &self.outlook(&open)).repeat);
        }
        sites
    }

    fn select(&self, on_grid: &Conversation, forecast: &Forecast) -> Selection {
        match self.options.count {
            Some(count) => count::select(forecast, count.of(on_grid) as usize),
            None if self.options.grain < 0.0 => Selection::at(forecast, self.cut(forecast)),
            None => Selection::at(forecast, self.cut(forecast)).with(unanimous(on_grid)),
        }
    }

    fn learn_cut(&self, forecasts: &[&Forecast]) -> f64 {
        let best = decode::best_cut(forecasts);
        // On noise the best F1 comes from boundaries everywhere, which any other crowd would "find again".
        if self.crowd.looks_like_chance() { decode::sparing_cut(forecasts, best) } else { best }
    }

    fn learnt_cut(&self, forecast: &Forecast) -> f64 {
        self.cut.unwrap_or_else(|| self.learn_cut(&[forecast]))
    }

    /// cut = learnt cut × 2^−grain.
    fn cut(&self, forecast: &Forecast) -> f64 {
        let grain = if self.options.grain.is_nan() { 0.0 } else { self.options.grain.clamp(-1.0, 1.0) };
        exact::between_steps(self.learnt_cut(forecast) * libm::exp2(-grain))
    }
}
