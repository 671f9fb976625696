//! Fitting: EM for the crowd as one, and then for each annotator with the crowd held as their prior.

use serde::{Deserialize, Serialize};

use super::counts::Totals;
use super::labels::{Labels, Member, Patterns, lay_out};
use super::parameters::{Layout, Marking, Parameters, Rows};
use super::pass::Pass;
use crate::estimate::Unfitted;
use crate::names::natural_order;
use crate::random::lot;
use crate::{Conversation, Corpus, Progress};

/// EM has converged when an iteration gains less than this for each mark in the corpus.
const TOLERANCE: f64 = 2e-4;
const MAX_ITERATIONS: usize = 200;
/// Pulls an annotator's pace towards the crowd's.
const PSEUDO_MARKS: f64 = 10.0;
/// The crowd has few parameters, so it is learnt from no more conversations than it takes to hold this many marks.
const ENOUGH_MARKS: usize = 20_000;

/// One run of EM.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Ascent {
    /// The log-likelihood plus the pseudo-counts' log-prior, at the start and after each iteration. It never falls.
    pub objective: Vec<f64>,
    /// Whether the objective levelled off before the cap on iterations.
    pub converged: bool,
}

/// How much one annotator marked.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Activity {
    pub judged: f64,
    pub marks: f64,
    /// The marks of the average annotator on the same sites.
    pub usual_marks: f64,
}

/// The conversations that there is something to learn from, and their annotators.
pub(super) struct Training<'a> {
    pub names: Vec<String>,
    conversations: Vec<Labels<'a>>,
    patterns: Patterns,
    pub activity: Vec<Activity>,
}

/// The position in `names`, which are in natural order, of each of a conversation's annotators.
pub(super) fn members(names: &[String], conversation: &Conversation) -> Vec<Member> {
    let position = |wanted: &str| names.binary_search_by(|name| natural_order(name, wanted)).ok();
    conversation.annotations.iter().map(|annotation| position(&annotation.annotator)).collect()
}

/// What one fit gives.
pub(super) struct Trained {
    pub parameters: Parameters,
    /// The run of EM for the crowd, and then that for its members.
    pub ascents: [Ascent; 2],
}

impl<'a> Training<'a> {
    pub(super) fn new(corpus: &'a Corpus) -> Self {
        let names: Vec<String> = corpus.annotators().into_iter().map(String::from).collect();
        let mut conversations = Vec::new();
        let mut activity = vec![Activity::default(); names.len()];
        for conversation in &corpus.conversations {
            let votes = conversation.votes();
            if Unfitted::of(&votes).is_some() {
                continue;
            }
            let members = members(&names, conversation);
            for (annotation, &member) in conversation.annotations.iter().zip(members.iter().flatten()) {
                let judged = annotation.judged.iter().cloned().flatten();
                activity[member].usual_marks += judged.map(|site| votes[site as usize].share()).sum::<f64>();
                activity[member].judged += f64::from(annotation.judged_sites());
                activity[member].marks += annotation.marks.len() as f64;
            }
            conversations.push((&**conversation, members));
        }
        conversations.sort_by_cached_key(|(conversation, _)| lot(0, &conversation.annotations));
        let (conversations, patterns) = lay_out(conversations);
        Self { names, conversations, patterns, activity }
    }

    fn total(&self, part: fn(&Activity) -> f64) -> f64 {
        self.activity.iter().map(part).sum()
    }

    /// Fits spans of the first `widths` widths.
    pub(super) fn fit(&self, widths: usize, progress: Progress) -> Trained {
        let marking_rate = (self.total(|one| one.marks) + 1.0) / (self.total(|one| one.judged) + 10.0);
        let layout = Layout::prior(marking_rate, widths);
        let crowd = Marking::prior(marking_rate);
        let mut parameters =
            Parameters { layout: layout.clone().normalised(), crowd: crowd.estimate(), members: Vec::new() };
        let mut prior = Parameters { layout, crowd, members: Vec::new() };
        let mut seen = 0;
        let enough = self.conversations.iter().take_while(|labels| {
            let is_needed = seen < ENOUGH_MARKS;
            seen += labels.marks();
            is_needed
        });
        let sample = &self.conversations[..enough.count()];
        let crowd_share = 2.0 * sample.len() as f64 / (2 * sample.len() + self.conversations.len()).max(1) as f64;
        let together = self.ascend(sample, &mut parameters, &prior, &mut |done| progress(crowd_share * done));

        let pace = |one: &Activity| (one.marks + PSEUDO_MARKS) / (one.usual_marks + PSEUDO_MARKS);
        prior.members = self.activity.iter().map(|one| parameters.crowd.member_prior(pace(one))).collect();
        parameters.members = prior.members.iter().map(Marking::estimate).collect();
        let apart = self.ascend(&self.conversations, &mut parameters, &prior, &mut |done| {
            progress(crowd_share + (1.0 - crowd_share) * done)
        });
        Trained { parameters, ascents: [together, apart] }
    }

    /// Learns the layout, and the members' rates if there are members, else the crowd's.
    fn ascend(&self, sample: &[Labels], parameters: &mut Parameters, prior: &Parameters, progress: Progress) -> Ascent {
        let enough = TOLERANCE * sample.iter().map(Labels::marks).sum::<usize>().max(1) as f64;
        let mut ascent = Ascent::default();
        loop {
            let factors = self.patterns.factors(parameters);
            let mut totals = Totals::new(self.names.len(), &factors);
            for (position, labels) in sample.iter().enumerate() {
                totals.add(labels, &Pass::new(labels, &factors, parameters));
                // The number of iterations is not known beforehand, and is usually about ten.
                let passes = ascent.objective.len() as f64 + (position + 1) as f64 / sample.len() as f64;
                progress(passes / (passes + 5.0));
            }
            let objective = totals.log_likelihood + log_prior(prior, parameters);
            ascent.converged = ascent.objective.last().is_some_and(|last| objective - last < enough);
            ascent.objective.push(objective);
            if ascent.converged || ascent.objective.len() > MAX_ITERATIONS {
                return ascent;
            }
            let counts = totals.counts(&self.patterns, parameters);
            parameters.layout = counts.layout.plus(&prior.layout).normalised();
            if prior.members.is_empty() {
                parameters.crowd = counts.members.iter().fold(prior.crowd.clone(), Rows::plus).estimate();
            }
            let members = counts.members.into_iter().zip(&prior.members);
            parameters.members = members.map(|(counts, prior)| counts.plus(prior).estimate()).collect();
        }
    }
}

fn log_prior(prior: &Parameters, parameters: &Parameters) -> f64 {
    let members = prior.members.iter().zip(&parameters.members).map(|(prior, rates)| prior.log_prior(rates));
    prior.layout.log_prior(&parameters.layout) + prior.crowd.log_prior(&parameters.crowd) + members.sum::<f64>()
}
