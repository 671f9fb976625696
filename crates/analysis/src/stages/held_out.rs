//! "Which method?": leave annotators out, fit on the rest, and predict their marks.

use crowdseg_core::summary::Summary;
use crowdseg_core::{Conversation, Order, Progress, random};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::trial::Sample;
use crate::trial::scoring::{Case, Predictions};
use crate::{Analysis, Method, Settings, Stage};

/// Every annotator of a conversation is left out in one of this many fits.
const FOLDS: usize = 5;
/// Two to fit on, and one to leave out.
const FEWEST_ANNOTATORS: usize = 3;
const MOST_SITES: u32 = 20_000;
/// Neighbouring sites are not independent, so this many are resampled together.
pub(crate) const STRETCH: usize = 20;
const RESAMPLES: usize = 400;

/// How well each method predicts annotators whom it has not seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Output {
    /// Each method that is defined on these labels, in the usual order; none if there was no mark to predict.
    pub methods: Vec<Performance>,
    /// How many sites were used.
    pub sites: u64,
    /// How many sites lie in conversations with three annotators or more. Above `sites`, a sample was drawn.
    pub eligible_sites: u64,
    /// How many left-out marks there were to predict.
    pub marks: u64,
}

/// One method's scores.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Performance {
    /// The method.
    pub method: Method,
    /// How well it ranks the sites.
    pub average_precision: Estimate,
    /// How well its labels match the marks, site for site.
    pub f1: Estimate,
    /// The mean of −ln(the chance that it gave a label). Lower is better.
    pub log_loss: Estimate,
    /// Its F1 less what as many boundaries would score if they were put down at random.
    pub f1_over_chance: Estimate,
    /// Its chances of a mark against what happened.
    pub calibration: Vec<Bin>,
}

/// A score with its bootstrap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The score on the data as they are.
    pub value: f64,
    /// The lower end of its 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    resampled: Vec<f64>,
}

impl Estimate {
    fn new(value: f64, resampled: Vec<f64>) -> Self {
        let (mut sorted, tail) = (resampled.clone(), resampled.len() / 40);
        sorted.order_by(f64::total_cmp);
        Self { value, low: sorted[tail], high: sorted[sorted.len() - 1 - tail], resampled }
    }

    /// This score less another method's, on the same resamples. It is known better than either score.
    pub fn minus(&self, other: &Self) -> Self {
        Self::new(self.value - other.value, self.resampled.iter().zip(&other.resampled).map(|(a, b)| a - b).collect())
    }

    pub(crate) fn standard_error(&self) -> f64 {
        Summary::of(self.resampled.iter().copied()).and_then(|summary| summary.sd()).unwrap_or(0.0)
    }
}

/// The left-out labels whose predicted chance of a mark lies in one tenth of the scale.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bin {
    /// Their mean predicted chance.
    pub predicted: f64,
    /// The share of them that are marks.
    pub observed: f64,
    /// How many there are.
    pub labels: u64,
}

impl Output {
    /// A method's scores, if it is defined.
    pub fn of(&self, method: Method) -> Option<&Performance> {
        self.methods.iter().find(|performance| performance.method == method)
    }
}

pub(super) const LABEL: &str = "Testing the methods on left-out annotators";
pub(super) const NEEDS: &[Stage] = &[];

pub(super) fn inputs(settings: &Settings) -> impl PartialEq {
    (settings.for_labelling(), settings.seed)
}

pub(super) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    let (sample, settings) = (Sample::draw(analysis, FEWEST_ANNOTATORS, MOST_SITES), analysis.settings());
    let (cases, stretches) = predict(&sample, settings, &mut |done| progress(0.8 * done));
    let marks = cases.first().map_or(0.0, |(_, cases)| cases.iter().map(|case| case.marks).sum()) as u64;
    let count = cases.len() as f64;
    let score = |(position, (method, cases)): (usize, (Method, Vec<Case>))| {
        progress(0.8 + 0.2 * position as f64 / count);
        bootstrap(method, &Predictions::new(cases, stretches, method == Method::Graded), stretches, settings.seed)
    };
    let methods = cases.into_iter().filter(|_| marks > 0).enumerate().map(score).collect();
    Output { methods, sites: sample.sites(), eligible_sites: sample.eligible_sites, marks }
}

/// The cases of each method that is defined anywhere, and the number of stretches that they lie in.
fn predict(sample: &Sample, settings: &Settings, progress: Progress) -> (Vec<(Method, Vec<Case>)>, usize) {
    let mut all: Vec<_> = Method::ALL.iter().map(|&method| (method, Vec::new())).collect();
    let (annotators, mut defined, mut stretches) = (sample.shuffled(settings.seed), Vec::new(), 0);
    for fold in 0..FOLDS {
        progress(fold as f64 / FOLDS as f64);
        let part = |index: usize, left_out: bool| {
            let ranked = annotators[index].iter().enumerate();
            ranked.filter(move |(rank, _)| ((rank + index) % FOLDS == fold) == left_out).map(|(_, &one)| one)
        };
        let fitted = sample.refit((0..annotators.len()).map(|index| part(index, false)), settings);
        stretches = 0;
        for (index, conversation) in sample.conversations.iter().enumerate() {
            let unseen = Conversation::new("", conversation.utterances, part(index, true).cloned().collect()).votes();
            let seen = fitted.votes(index);
            let sites: Vec<_> =
                (0..seen.len()).filter(|&site| seen[site].judged > 0 && unseen[site].judged > 0).collect();
            for (method, cases) in all.iter_mut().filter(|_| !sites.is_empty()) {
                // Where a method is undefined its user gets no boundaries, and it is scored so.
                let scores = scores(&fitted, index, *method).inspect(|_| defined.push(*method));
                cases.extend(sites.iter().map(|&site| Case {
                    stretch: stretches + site / STRETCH,
                    score: scores.as_ref().map_or(0.0, |scores| scores[site]),
                    accepted: fitted.accepts(index, *method, site as u32) == Some(true),
                    marks: f64::from(unseen[site].marks),
                    judges: f64::from(unseen[site].judged),
                }));
            }
            stretches += seen.len().div_ceil(STRETCH);
        }
    }
    all.retain(|(method, _)| defined.contains(method));
    (all, stretches)
}

/// What a method ranks sites by. The final labels are the sites where the lower of the two posteriors is high.
fn scores(analysis: &Analysis, index: usize, method: Method) -> Option<Vec<f64>> {
    Some(match method {
        Method::Majority => analysis.votes(index).iter().map(|votes| votes.share()).collect(),
        Method::Final => {
            let [first, second] = [Method::DcdHmm, Method::IdHmm].map(|method| analysis.posterior(index, method));
            first?.iter().zip(second?).map(|(first, second)| first.min(*second)).collect()
        }
        Method::Graded => analysis.graded()?.conversations[index].mark.clone(),
        _ => analysis.posterior(index, method)?.to_vec(),
    })
}

/// Every method gets the same resamples.
fn bootstrap(method: Method, predictions: &Predictions, stretches: usize, seed: u64) -> Performance {
    let mut generator = random::stream(seed, "held-out bootstrap");
    let resample = |_| {
        let mut weights = vec![0.0; stretches];
        (0..stretches).for_each(|_| weights[generator.random_range(0..stretches as u32) as usize] += 1.0);
        predictions.measure(&weights)
    };
    let (values, resampled) =
        (predictions.measure(&vec![1.0; stretches]), (0..RESAMPLES).map(resample).collect::<Vec<_>>());
    let [average_precision, f1, log_loss, f1_over_chance] =
        [0, 1, 2, 3].map(|measure| Estimate::new(values[measure], resampled.iter().map(|all| all[measure]).collect()));
    Performance { method, average_precision, f1, log_loss, f1_over_chance, calibration: predictions.calibration() }
}
