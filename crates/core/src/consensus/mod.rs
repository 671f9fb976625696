//! The consensus: one place for each boundary, with its range, its grade and two numbers that a user can check.
//!
//! 1. Copies are counted once and guessers are left out (`copies`, `chance`).
//! 2. The graded model and the votes give a new annotator's chance of marking each site (`graded`, `forecast`).
//! 3. The boundaries are the set that is expected to match that annotator best (`decode`).
//! 4. How much worse the best set would be without a boundary near a site gives its `repeat` (`sites`).
//!
//! `docs/consensus.md` has the assumptions and the measurements.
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

mod chance;
mod copies;
mod crowd;
mod decode;
#[cfg(test)]
mod enumeration;
mod explain;
mod forecast;
mod graded;
mod peaks;
mod series;
mod sites;

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use crowd::Crowd;
pub use explain::{Explanation, Ground};
pub use graded::{Granularity, Habits, Timing};
pub use peaks::peaks;
pub use sites::{Boundary, Candidate, Sites};

use crate::{Annotation, Conversation, Corpus, Progress};
use forecast::Forecast;
use graded::Chances;

/// Time grows with sites × near, so near is never more sites than this.
pub const FARTHEST_NEAR: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    /// How many sites apart two marks may be and still mean one boundary.
    pub near: u32,
    /// What takes the place of `near` where the axis is time, in seconds.
    pub near_seconds: f64,
    /// From −1, coarser, through 0 to 1, finer. The number of boundaries never falls as it rises.
    pub grain: f64,
}

impl Default for Options {
    fn default() -> Self {
        Self { near: 1, near_seconds: 2.0, grain: 0.0 }
    }
}

impl Options {
    /// What counts as near in this conversation, in sites: on a time axis, the whole bins within `near_seconds`.
    pub fn near_in(&self, conversation: &Conversation) -> u32 {
        let near = match conversation.timeline {
            Some(timeline) => (self.near_seconds / timeline.bin_seconds + 1e-9) as u32,
            None => self.near,
        };
        near.min(FARTHEST_NEAR)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    /// Who copies, who guesses, and whether the marks look like chance.
    pub crowd: Crowd,
    options: Options,
    engine: graded::Model,
    /// The cut at grain 0 for each set of conditions, in their order. A coarse pass over a film is not held to a fine
    /// pass's standard.
    cuts: Vec<Cut>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Cut {
    conditions: BTreeMap<String, String>,
    value: f64,
}

impl Model {
    pub fn fit(corpus: &Corpus, options: &Options, progress: Progress) -> Self {
        let crowd = Crowd::of(corpus, options);
        progress(0.05);
        let engine = graded::Model::fit(&crowd.counted_corpus(corpus), &mut |done| progress(0.05 + 0.85 * done));
        let mut model = Self { crowd, options: *options, engine, cuts: Vec::new() };

        let mut forecasts = BTreeMap::<_, Vec<Forecast>>::new();
        for conversation in &corpus.conversations {
            let (chances, forecast) = model.forecast(conversation);
            if chances.unfitted.is_none() {
                forecasts.entry(&conversation.conditions).or_default().push(forecast);
            }
        }
        for (conditions, forecasts) in forecasts {
            model.cuts.push(Cut { conditions: conditions.clone(), value: model.learn_cut(&forecasts) });
        }
        progress(1.0);
        model
    }

    /// The model that `fit` would give at another grain. Nothing that is learnt depends on the grain.
    pub fn with_grain(&self, grain: f64) -> Self {
        Self { options: Options { grain, ..self.options }, ..self.clone() }
    }

    /// The habits of each annotator who counts, in the natural order of their names.
    pub fn habits(&self) -> &[Habits] {
        &self.engine.habits
    }

    /// Whether every run of EM levelled off before the cap on iterations.
    pub fn converged(&self) -> bool {
        self.engine.converged()
    }

    /// Infers one conversation, which may be new or edited, without learning from it.
    pub fn infer(&self, conversation: &Conversation) -> Sites {
        let (chances, forecast) = self.forecast(conversation);
        let mut sites = self.decide(conversation, chances, &forecast);
        if !conversation.known.judged.is_empty() {
            // A label that is taken as true is no evidence that another crowd would find it.
            let mut open = conversation.with_voters(conversation.annotations.clone());
            open.known = Annotation::default();
            sites.set_repeat(self.infer(&open).repeat);
        }
        sites
    }

    /// The numbers behind the decision at each of some sites, as far as the conversation goes.
    pub fn explain(&self, conversation: &Conversation, sites: Range<u32>) -> Vec<Explanation> {
        let (chances, forecast) = self.forecast(conversation);
        let decided = self.decide(conversation, chances, &forecast);
        let end = sites.end.min(conversation.sites());
        (sites.start..end).map(|site| Explanation::new(&forecast, &decided, site)).collect()
    }

    /// What the marks of those who count lead one to expect.
    fn forecast(&self, conversation: &Conversation) -> (Chances, Forecast) {
        let counted = self.crowd.counted(conversation);
        let chances = self.engine.infer(&counted);
        let forecast = Forecast::new(counted.votes(), &chances.mark, self.options.near_in(conversation) as usize);
        (chances, forecast.holding(&conversation.known))
    }

    fn decide(&self, conversation: &Conversation, chances: Chances, forecast: &Forecast) -> Sites {
        let sites = if let Some(reason) = chances.unfitted {
            Sites::from_votes(conversation, forecast, reason)
        } else if self.crowd.looks_like_chance {
            Sites::from_noise(conversation, forecast, self.cut(conversation, forecast))
        } else {
            Sites::from_forecast(conversation, forecast, self.cut(conversation, forecast), &chances)
        };
        Sites { graded: chances.mark, graded_boundary: chances.boundary, ..sites }
    }

    fn learn_cut(&self, forecasts: &[Forecast]) -> f64 {
        let best = decode::best_cut(forecasts);
        // On noise the best F1 comes from boundaries everywhere, which any other crowd would "find again".
        if self.crowd.looks_like_chance { decode::sparing_cut(forecasts, best) } else { best }
    }

    /// cut = learnt cut × 2^−grain. Conditions that the fit did not see get the conversation's own cut.
    fn cut(&self, conversation: &Conversation, forecast: &Forecast) -> f64 {
        let position = self.cuts.binary_search_by(|cut| cut.conditions.cmp(&conversation.conditions));
        let known = position.ok().map(|position| self.cuts[position].value);
        let learnt = known.unwrap_or_else(|| self.learn_cut(std::slice::from_ref(forecast)));
        let grain = if self.options.grain.is_nan() { 0.0 } else { self.options.grain.clamp(-1.0, 1.0) };
        series::off_grid(learnt * libm::exp2(-grain))
    }
}
