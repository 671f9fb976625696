//! "Which method?": leave annotators out, fit on the rest, and predict their marks.

use crowdseg_core::study::predictions::{Bin, Predictions};
use crowdseg_core::study::{Bootstrap, Weightings};
use crowdseg_core::{Progress, random};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::contest::{BaselineHits, Contest, Entry};
use super::matches::Hits;
use super::sample::Sample;
use crate::questions::{Reads, Work};
use crate::{Analysis, Method, Settings, Stage};

/// Two to fit on, and one to leave out.
const FEWEST_ANNOTATORS: usize = 3;
const MOST_SITES: u32 = 20_000;
const RESAMPLES: usize = 400;

/// How well each method predicts annotators whom it has not seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Output {
    /// Each method that is defined on these labels, in the usual order; none if there was no mark to predict.
    pub methods: Vec<Performance>,
    pub sites: u64,
    /// How many sites lie in conversations with three annotators or more. Above `sites`, a sample was drawn.
    pub eligible_sites: u64,
    /// How many left-out marks there were to predict.
    pub marks: u64,
    /// The peaks of the smoothed vote, and then each reference; none if `methods` is empty.
    pub baselines: Vec<Baseline>,
}

/// Boundaries that are no method's, scored as those are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Baseline {
    /// The reference's number; `None` for the peaks. A reference is scored only on the sites that it judged.
    pub(super) reference: Option<String>,
    pub f1: Bootstrap,
    pub near_f1: Bootstrap,
}

impl Baseline {
    /// What stands for it in a table's column of methods.
    pub fn name(&self) -> &'static str {
        if self.reference.is_some() { "reference" } else { "peaks" }
    }

    pub fn label(&self, analysis: &Analysis) -> String {
        self.reference.as_ref().map_or("Peaks".into(), |number| analysis.name(number))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Performance {
    pub method: Method,
    /// How well it ranks the sites.
    pub average_precision: Bootstrap,
    /// How well its labels match the marks, site for site.
    pub f1: Bootstrap,
    /// F1 where a boundary and a mark match if they are near, and each matches once.
    pub near_f1: Bootstrap,
    /// The mean of −ln(the chance that it gave a label). Lower is better.
    pub log_loss: Bootstrap,
    /// Its F1 less what as many boundaries would score if they were put down at random.
    pub f1_over_chance: Bootstrap,
    /// Its chances of a mark against what happened.
    pub calibration: Vec<Bin>,
}

impl Output {
    pub fn of(&self, method: Method) -> Option<&Performance> {
        self.methods.iter().find(|performance| performance.method == method)
    }

    /// The baseline of event segmentation research.
    pub fn peaks(&self) -> Option<&Baseline> {
        self.baselines.first()
    }
}

pub(in crate::questions) const STAGE: Work =
    Work { label: "Testing the methods on left-out annotators", needs: &[Stage::Consensus], reads: Reads::Study };

pub(in crate::questions) fn inputs(settings: &Settings) -> impl PartialEq {
    (settings.for_labelling(), settings.seed)
}

pub(in crate::questions) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    let sample = Sample::draw(analysis, FEWEST_ANNOTATORS, MOST_SITES);
    let contest = Contest::run(&sample, analysis.settings(), &mut |done| progress(0.8 * done));
    let resamples = Resamples::new(contest.stretches, analysis.settings().seed);
    let marks = contest.methods[0].cases.iter().map(|case| case.marks).sum::<f64>() as u64;

    let mut output = Output {
        methods: Vec::new(),
        baselines: Vec::new(),
        sites: sample.sites(),
        eligible_sites: sample.eligible_sites,
        marks,
    };
    if marks == 0 {
        return output;
    }
    for entry in contest.methods.into_iter().filter(|entry| entry.is_defined) {
        progress(0.8 + 0.2 * output.methods.len() as f64 / Method::ALL.len() as f64);
        output.methods.push(resamples.performance(entry));
    }
    let baseline = |(reference, BaselineHits { exact, near }): (Option<&str>, BaselineHits)| Baseline {
        reference: reference.map(String::from),
        f1: resamples.f1(&exact),
        near_f1: resamples.f1(&near),
    };
    output.baselines = contest.baselines.into_iter().map(baseline).collect();
    output
}

/// How often each stretch counts: once in the data as they are, and so many times in each resample. Every entrant gets
/// the same.
struct Resamples {
    stretches: usize,
    /// The data as they are come first.
    weightings: Weightings,
}

impl Resamples {
    fn new(stretches: usize, seed: u64) -> Self {
        let mut generator = random::stream(seed, "held-out bootstrap");
        let resample = |_| {
            let mut weights = vec![0.0; stretches];
            (0..stretches).for_each(|_| weights[generator.random_range(0..stretches as u32) as usize] += 1.0);
            weights
        };
        let all = Vec::from_iter([vec![1.0; stretches]].into_iter().chain((0..RESAMPLES).map(resample)));
        Self { stretches, weightings: Weightings::new(&all) }
    }

    /// From a value under each weighting.
    fn bootstrap(&self, mut values: Vec<f64>) -> Bootstrap {
        Bootstrap { value: values.remove(0), resampled: values, parts: self.stretches }
    }

    fn f1(&self, matches: &Hits) -> Bootstrap {
        self.bootstrap(matches.f1(&self.weightings))
    }

    fn performance(&self, Entry { method, cases, near, .. }: Entry) -> Performance {
        // Only the consensus gives chances of a mark.
        let predictions = Predictions::new(cases, self.stretches, method == Method::Consensus);
        let measured = predictions.measure(&self.weightings);
        let [average_precision, f1, log_loss, f1_over_chance] =
            [0, 1, 2, 3].map(|measure| self.bootstrap(measured.iter().map(|all| all[measure]).collect()));
        let calibration = predictions.calibration();
        Performance { method, average_precision, f1, near_f1: self.f1(&near), log_loss, f1_over_chance, calibration }
    }
}
