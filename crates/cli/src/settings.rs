//! A flag for each setting. One that is not given keeps its default, or its value in the project file.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use crowdseg::{BoundaryCount, HazardKind, Method, Noun, Settings, SplitBy};

use crate::Failure;

const AGREEMENT: &str = "Agreement and cues";
const WORDING: &str = "Wording";

#[derive(Args)]
#[command(next_help_heading = "Models")]
pub struct SettingFlags {
    /// Seeds everything random [default: 1]
    #[arg(long)]
    seed: Option<u64>,
    /// The papers' models accept a place whose probability is above this [default: 0.5]
    #[arg(long, value_name = "P")]
    threshold: Option<f64>,
    /// Whether the majority accepts a place that exactly half marked [default: accept]
    #[arg(long)]
    ties: Option<Ties>,
    /// A coarser consensus, down to -1, or a finer one, up to 1 [default: 0]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    grain: Option<f64>,
    /// How many boundaries the consensus has in each conversation, or as many as its median annotator marked
    #[arg(long, value_name = "N|median", value_parser = boundary_count)]
    boundaries: Option<BoundaryCount>,
    /// Taken off each annotator's marks that were given as times [default: 0]
    #[arg(long, value_name = "SECONDS")]
    reaction_time: Option<f64>,
    /// The standard deviation of the density's kernel, in seconds or else in utterances [default: 1]
    #[arg(long, value_name = "SD")]
    kernel: Option<f64>,
    /// How far apart marks may be and still mean one boundary, in the consensus and every F1 that allows near misses [default: 1]
    #[arg(long, value_name = "UTTERANCES")]
    near: Option<u32>,
    /// What takes the place of --near where the axis is time [default: 2]
    #[arg(long, value_name = "SECONDS")]
    near_seconds: Option<f64>,
    /// Hold a project's decisions as known labels, like --gold
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    learn_from_decisions: Option<bool>,
    /// The ID HMM's segment lengths [default: empirical]
    #[arg(long)]
    hazard: Option<HazardName>,
    /// The negative binomial's mean length [default: the observed one]
    #[arg(long, value_name = "UTTERANCES")]
    hazard_mean: Option<f64>,
    /// The negative binomial's standard deviation [default: the observed one]
    #[arg(long, value_name = "UTTERANCES")]
    hazard_sd: Option<f64>,
    /// One set of rates per annotator for the whole corpus
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pooled: Option<bool>,
    /// Random starts of EM besides the vote shares [default: 0]
    #[arg(long, value_name = "N")]
    restarts: Option<u32>,
    /// Added to every expected count [default: 0.01]
    #[arg(long, value_name = "COUNT")]
    pseudo_count: Option<f64>,
    /// EM stops when no posterior moves by this much [default: 1e-6]
    #[arg(long, value_name = "P")]
    em_tolerance: Option<f64>,
    /// The cap on iterations of EM [default: 5000]
    #[arg(long, value_name = "N")]
    max_iterations: Option<u32>,
    /// How many times the intervals are split in half [default: 50]
    #[arg(long, value_name = "N")]
    splits: Option<u32>,
    /// What those splits deal out [default: interval]
    #[arg(long)]
    split_by: Option<SplitUnit>,
    /// Draws of the shuffle, coin, shift and permutation tests [default: up to 9999]
    #[arg(long, value_name = "N", help_heading = AGREEMENT)]
    draws: Option<u32>,
    /// Cue words and phrases, separated by commas [default: Hirschberg & Litman's, and "okay"]
    #[arg(long, value_name = "LIST", help_heading = AGREEMENT)]
    cue_words: Option<String>,
    /// A pause counts if it is longer than this [default: 0]
    #[arg(long, value_name = "SECONDS", help_heading = AGREEMENT)]
    minimum_pause: Option<f64>,
    /// The method that the cue segmenters are scored against [default: majority]
    #[arg(long, value_name = "METHOD", help_heading = AGREEMENT, value_parser = method())]
    cue_target: Option<Method>,
    /// What sentences and figures call the things that were segmented [default: as the files suggest]
    #[arg(long, value_name = "NOUN", help_heading = WORDING, value_parser = noun(Noun::ITEMS))]
    item_noun: Option<Noun>,
    /// What they call the parts between which a boundary falls [default: as the files suggest]
    #[arg(long, value_name = "NOUN", help_heading = WORDING, value_parser = noun(Noun::UNITS))]
    unit_noun: Option<Noun>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Ties {
    Accept,
    Reject,
}

#[derive(Clone, Copy, ValueEnum)]
enum HazardName {
    Empirical,
    Smoothed,
    Poisson,
    Geometric,
    NegativeBinomial,
}

#[derive(Clone, Copy, ValueEnum)]
enum SplitUnit {
    Interval,
    Conversation,
}

/// Reads a method's name.
pub fn method() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(Method::ALL.iter().map(|method| method.name()))
        .map(|name| Method::named(&name).unwrap_or_default())
}

fn noun(nouns: &'static [Noun]) -> impl TypedValueParser<Value = Noun> {
    PossibleValuesParser::new(nouns.iter().map(|noun| noun.singular()))
        .map(|word| Noun::named(&word).expect("it is one of the list"))
}

fn boundary_count(text: &str) -> Result<BoundaryCount, &'static str> {
    if text.eq_ignore_ascii_case("median") {
        return Ok(BoundaryCount::Median);
    }
    text.parse().map(BoundaryCount::Exactly).map_err(|_| "give a whole number, or the word median")
}

/// Overwrites a setting if its flag was given.
pub fn set<T>(setting: &mut T, flag: Option<T>) {
    if let Some(value) = flag {
        *setting = value;
    }
}

impl SettingFlags {
    pub fn apply(&self, settings: &mut Settings) -> Result<(), Failure> {
        set(&mut settings.seed, self.seed);
        set(&mut settings.threshold, self.threshold);
        set(&mut settings.ties_are_boundaries, self.ties.map(|ties| ties == Ties::Accept));
        set(&mut settings.hazard, self.hazard.map(HazardName::kind));
        set(&mut settings.grain, self.grain);
        set(&mut settings.boundary_count, self.boundaries.map(Some));
        set(&mut settings.reaction_seconds, self.reaction_time);
        set(&mut settings.kernel, self.kernel);
        set(&mut settings.near, self.near);
        set(&mut settings.near_seconds, self.near_seconds);
        set(&mut settings.learn_from_decisions, self.learn_from_decisions);
        set(&mut settings.pooled, self.pooled);
        set(&mut settings.em.restarts, self.restarts);
        set(&mut settings.em.pseudo_count, self.pseudo_count);
        set(&mut settings.em.tolerance, self.em_tolerance);
        set(&mut settings.em.max_iterations, self.max_iterations);
        set(&mut settings.splits, self.splits);
        set(&mut settings.split_by, self.split_by.map(SplitUnit::by));
        set(&mut settings.draws, self.draws.map(Some));
        set(&mut settings.cue_words, self.cue_words.clone());
        set(&mut settings.minimum_pause, self.minimum_pause);
        set(&mut settings.cue_target, self.cue_target);
        set(&mut settings.item_noun, self.item_noun.map(Some));
        set(&mut settings.unit_noun, self.unit_noun.map(Some));
        if let HazardKind::NegativeBinomial { mean, sd } = &mut settings.hazard {
            *mean = self.hazard_mean.or(*mean);
            *sd = self.hazard_sd.or(*sd);
        } else if self.hazard_mean.or(self.hazard_sd).is_some() {
            return Err("--hazard-mean and --hazard-sd go with --hazard negative-binomial.".into());
        }
        Ok(settings.validate()?)
    }
}

impl HazardName {
    fn kind(self) -> HazardKind {
        match self {
            Self::Empirical => HazardKind::Empirical,
            Self::Smoothed => HazardKind::Smoothed,
            Self::Poisson => HazardKind::Poisson,
            Self::Geometric => HazardKind::Geometric,
            Self::NegativeBinomial => HazardKind::NegativeBinomial { mean: None, sd: None },
        }
    }
}

impl SplitUnit {
    fn by(self) -> SplitBy {
        match self {
            Self::Interval => SplitBy::Interval,
            Self::Conversation => SplitBy::Conversation,
        }
    }
}
