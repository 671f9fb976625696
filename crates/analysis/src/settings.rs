//! Everything besides the corpus that a result depends on.

use crowdseg_core::consensus::BoundaryCount;
use crowdseg_core::cues::CueList;
use crowdseg_core::estimate::Options;
use crowdseg_core::hazard::HazardKind;
use crowdseg_core::splits::SplitBy;
use crowdseg_core::{Corpus, Near, Noun, Nouns, Votes, consensus, study};
use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::Method;

/// The defaults are the papers'. Stored in project files, where a missing field takes its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// Seeds everything random.
    pub seed: u64,
    /// How EM runs.
    pub em: Options,
    /// Whether each annotator has one set of rates for a whole condition, not one per conversation.
    pub pooled: bool,
    /// The ID HMM's segment lengths.
    pub hazard: HazardKind,
    /// A site is a boundary where its posterior is above this.
    pub threshold: f64,
    /// Whether the majority accepts a site that exactly half marked.
    pub ties_are_boundaries: bool,
    /// How many times the intervals are split in half.
    pub splits: u32,
    /// What those splits deal out.
    pub split_by: SplitBy,
    /// How many draws the shuffle, coin, shift and permutation tests make. Unset, it is up to 9,999, by the corpus's size.
    pub draws: Option<u32>,
    /// The cue words and phrases, separated by commas.
    pub cue_words: String,
    /// A pause counts if it is longer than this many seconds.
    pub minimum_pause: f64,
    /// The method that the cue segmenters are scored against.
    pub cue_target: Method,
    /// The width of the bins on a time axis, in seconds. Unset, they stay as they were read.
    pub bin_seconds: Option<f64>,
    /// How many sites apart two marks may be and still mean one boundary, in the consensus and in every near F1.
    pub near: u32,
    /// What takes the place of `near` where the axis is time, in seconds.
    pub near_seconds: f64,
    /// From −1, for a coarser consensus, to 1, for a finer one.
    pub grain: f64,
    /// Whether a person's decisions are held as known labels in every fit.
    pub learn_from_decisions: bool,
    /// How many boundaries the consensus has in each conversation. Unset, they follow from the marks and the grain.
    pub boundary_count: Option<BoundaryCount>,
    /// The seconds that are taken off each annotator's mark that was given as a time.
    pub reaction_seconds: f64,
    /// The standard deviation of the density's kernel: in seconds where the axis is time, and else in utterances.
    pub kernel: f64,
    /// What sentences, headings and figures call a conversation. Unset, it follows from the files.
    pub item_noun: Option<Noun>,
    /// What they call an utterance. Unset, it follows from the files.
    pub unit_noun: Option<Noun>,
}

impl Default for Settings {
    fn default() -> Self {
        let near = Near::default();
        Self {
            seed: 1,
            em: Options::default(),
            pooled: false,
            hazard: HazardKind::default(),
            threshold: 0.5,
            ties_are_boundaries: true,
            splits: 50,
            split_by: SplitBy::default(),
            draws: None,
            cue_words: CueList::default().to_string(),
            minimum_pause: 0.0,
            cue_target: Method::Majority,
            bin_seconds: None,
            near: near.sites,
            near_seconds: near.seconds,
            grain: 0.0,
            learn_from_decisions: false,
            boundary_count: None,
            reaction_seconds: 0.0,
            kernel: 1.0,
            item_noun: None,
            unit_noun: None,
        }
    }
}

/// A setting that is out of its range.
#[derive(Clone, Debug, Error, PartialEq)]
#[error("the {setting} must be between {least} and {most}, but is {found}")]
pub struct SettingsError {
    setting: &'static str,
    found: f64,
    least: f64,
    most: f64,
}

impl Settings {
    pub(crate) const FARTHEST_NEAR: u32 = crowdseg_core::FARTHEST_NEAR;

    /// Checks every setting against its range.
    pub fn validate(&self) -> Result<(), SettingsError> {
        within("pseudo-count", self.em.pseudo_count, 1e-6, 1000.0)?;
        within("tolerance", self.em.tolerance, 1e-12, 0.1)?;
        within("cap on iterations", self.em.max_iterations, 1.0, 1e6)?;
        within("number of restarts", self.em.restarts, 0.0, 1000.0)?;
        within("threshold", self.threshold, 0.0, 1.0)?;
        within("number of splits", self.splits, 1.0, 1000.0)?;
        self.draws.map_or(Ok(()), |draws| within("number of draws", draws, 99.0, 1e6))?;
        self.bin_seconds.map_or(Ok(()), |width| within("width of a bin, in seconds,", width, 0.001, 1e9))?;
        within("distance that counts as near", self.near, 0.0, Self::FARTHEST_NEAR.into())?;
        within("time that counts as near, in seconds,", self.near_seconds, 0.0, 1e9)?;
        within("grain", self.grain, -1.0, 1.0)?;
        if let Some(BoundaryCount::Exactly(count)) = self.boundary_count {
            within("number of boundaries", count, 1.0, 1e6)?;
        }
        within("reaction time, in seconds,", self.reaction_seconds, 0.0, 60.0)?;
        within("density's kernel", self.kernel, 0.01, 100.0)?;
        within("minimum pause", self.minimum_pause, 0.0, 3600.0)?;
        if let HazardKind::NegativeBinomial { mean, sd } = self.hazard {
            mean.map_or(Ok(()), |mean| within("mean segment length", mean, 1.01, 1e6))?;
            sd.map_or(Ok(()), |sd| within("standard deviation of segment lengths", sd, 0.0, 1e6))?;
        }
        Ok(())
    }

    /// Whether the majority accepts a site, under the tie rule.
    pub fn is_majority(&self, votes: Votes) -> bool {
        votes.is_majority() && (self.ties_are_boundaries || !votes.is_tie())
    }

    /// The words for a corpus's conversations and utterances.
    pub(crate) fn nouns(&self, corpus: &Corpus) -> Nouns {
        let is_timed =
            !corpus.conversations.is_empty() && corpus.conversations.iter().all(|one| one.timeline.is_some());
        let unit = if is_timed { Noun::BIN } else { self.unit_noun.unwrap_or(corpus.nouns.unit) };
        Nouns { item: self.item_noun.unwrap_or(corpus.nouns.item), unit }
    }

    /// The settings that the models' posteriors depend on.
    pub(crate) fn for_fitting(&self) -> impl PartialEq + use<> {
        (self.em, self.pooled, self.hazard, (self.em.restarts > 0).then_some(self.seed))
    }

    /// The settings that the methods' boundaries depend on.
    pub(crate) fn for_labelling(&self) -> impl PartialEq + use<> {
        (self.for_fitting(), self.threshold, self.ties_are_boundaries, self.for_consensus())
    }

    pub(crate) fn for_study(&self) -> study::Options {
        study::Options { near: self.nearness(), seed: self.seed, draws: self.draws, kernel: self.kernel }
    }

    pub(crate) fn for_consensus(&self) -> consensus::Options {
        consensus::Options { near: self.nearness(), grain: self.grain, count: self.boundary_count }
    }

    pub(crate) fn nearness(&self) -> Near {
        Near { sites: self.near, seconds: self.near_seconds }
    }
}

fn within(setting: &'static str, found: impl Into<f64>, least: f64, most: f64) -> Result<(), SettingsError> {
    let found = found.into();
    if (least..=most).contains(&found) { Ok(()) } else { Err(SettingsError { setting, found, least, most }) }
}
