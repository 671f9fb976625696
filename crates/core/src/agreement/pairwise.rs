//! Every pair of complete annotators at once, with Fournier's chance-corrected π* and κ*.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Measure, Pair, Undefined, beyond_chance, by_content, complete};
use crate::summary::Summary;
use crate::{Annotation, Conversation, Corpus, Progress};

/// About how many marks are visited in a corpus before pairs are sampled.
const BUDGET: u64 = 100_000_000;

/// The pairwise measures of a conversation or a corpus, over annotators who judged every site.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pairwise {
    /// The counts of every ordered pair, added up: their B, S, Pk and WindowDiff.
    pub pooled: Pair,
    /// The mean of the pairs' Cohen's κ; for a corpus, the mean of its conversations' means.
    pub cohen_kappa: Measure,
    /// B beyond chance, taking all annotators to mark at one rate.
    pub pi_star: Measure,
    /// B beyond chance, taking each to mark at their own.
    pub kappa_star: Measure,
    /// Whether the crowd was so large that each annotator was compared with only some of the others.
    pub sampled: bool,
}

impl Pairwise {
    /// The measures of each conversation, and of the corpus as a whole.
    pub fn of(corpus: &Corpus, progress: Progress) -> (Vec<Self>, Self) {
        let conversations: Vec<&Conversation> = corpus.conversations.iter().map(|shared| &**shared).collect();
        let visits = |conversation: &&Conversation| {
            let marks: u64 = complete(conversation).map(|annotation| annotation.marks.len() as u64 + 4).sum();
            2 * marks * complete(conversation).count() as u64
        };
        let total = conversations.iter().map(visits).sum::<u64>().max(1);
        let mut each = Vec::new();
        let mut pooled = Pair::default();
        let mut done = 0;
        for conversation in &conversations {
            each.push(Self::within(conversation, BUDGET as f64 / total as f64));
            done += visits(conversation);
            progress(done as f64 / total as f64);
        }
        each.iter().for_each(|one| pooled += one.pooled);
        let kappa = Summary::of(each.iter().filter_map(|one| one.cohen_kappa.ok())).map(|kappas| kappas.mean);
        let whole = Self::new(&conversations, pooled, kappa, each.iter().any(|one| one.sampled));
        (each, whole)
    }

    fn within(conversation: &Conversation, affordable_share: f64) -> Self {
        let annotations = by_content(complete(conversation));
        let others = annotations.len().saturating_sub(1);
        let partners = ((others as f64 * affordable_share) as usize).max(10).min(others);
        let mut pooled = Pair::default();
        let mut kappas = 0.0;
        let mut defined = 0.0;
        for (place, reference) in annotations.iter().enumerate() {
            for partner in 0..partners {
                // Spaced round the circle, because identical annotations stand together.
                let hypothesis = annotations[(place + 1 + (2 * partner + 1) * others / (2 * partners)) % (others + 1)];
                let pair = Pair::of(reference, hypothesis, conversation.utterances);
                pooled += pair;
                if let Ok(kappa) = pair.kappa() {
                    kappas += kappa;
                    defined += 1.0;
                }
            }
        }
        Self::new(&[conversation], pooled, (defined > 0.0).then(|| kappas / defined), partners < others)
    }

    fn new(conversations: &[&Conversation], pooled: Pair, kappa: Option<f64>, sampled: bool) -> Self {
        let corrected = |expected| pooled.b().and_then(|observed| beyond_chance(observed, expected));
        let (one_rate, own_rates) = chance_agreement(conversations);
        Self {
            pooled,
            cohen_kappa: pooled.s().and(kappa.ok_or(Undefined::NoVariation)),
            pi_star: corrected(one_rate),
            kappa_star: corrected(own_rates),
            sampled,
        }
    }
}

/// The agreement that π* and κ* expect. Each pair counts once for each conversation that it shares, which is segeval's
/// definition where everyone did every conversation.
fn chance_agreement(conversations: &[&Conversation]) -> (f64, f64) {
    let groups = conversations.iter().map(|conversation| by_content(complete(conversation)));
    let groups: Vec<Vec<&Annotation>> = groups.filter(|group| group.len() > 1).collect();
    let counts = |annotation: &Annotation| (annotation.marks.len() as f64, f64::from(annotation.judged_sites()));
    let mut totals = BTreeMap::<&str, (f64, f64)>::new();
    for annotation in groups.iter().flatten() {
        let total = totals.entry(&annotation.annotator).or_default();
        let (marks, sites) = counts(annotation);
        *total = (total.0 + marks, total.1 + sites);
    }
    let rate = |(marks, sites): (f64, f64)| marks / sites;
    let terms = |group: &Vec<&Annotation>| {
        let others = group.len() as f64 - 1.0;
        let own = || group.iter().map(|annotation| rate(totals[annotation.annotator.as_str()]));
        let sum = own().sum::<f64>();
        let squares = own().map(|rate| rate * rate).sum::<f64>();
        let rates: f64 = group.iter().map(|annotation| rate(counts(annotation))).sum();
        [others * (others + 1.0), others * rates, sum * sum - squares]
    };
    let terms: Vec<[f64; 3]> = groups.iter().map(terms).collect();
    let [pairs, rates, products] =
        [0, 1, 2].map(|term| Summary::of(terms.iter().map(|terms| terms[term])).map_or(1.0, |terms| terms.mean));
    ((rates / pairs) * (rates / pairs), products / pairs)
}
