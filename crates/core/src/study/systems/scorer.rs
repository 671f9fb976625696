//! Near F1 against one kind of target, conversation by conversation, with intervals from resampling those.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::Against;
use crate::agreement::Pair;
use crate::names::natural_order;
use crate::study::pairs::{MOST_COMPARED, Total, sample, within};
use crate::study::{Estimate, Options, Others, near_f1};
use crate::{Annotation, Conversation, Corpus, Progress};

/// With fewer conversations than this, stretches of them are resampled, at least [`STRETCHES`] in all.
const FEWEST_CONVERSATIONS: usize = 5;
const STRETCHES: usize = 8;
/// The annotators' own Pk, WindowDiff and B come from at most this many of them in a conversation.
const MOST_IN_PAIRS: usize = 40;

#[derive(Clone, Copy)]
pub(super) enum Entrant<'a> {
    Person(&'a str),
    System(&'a str),
    MeanAnnotator,
}

/// One of some equal stretches of a conversation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stretch {
    conversation: usize,
    number: u32,
    of: u32,
}

/// Everyone's score on one stretch, by their position in the conversation.
struct Scores {
    people: Vec<Option<f64>>,
    systems: Vec<Option<f64>>,
}

pub(super) struct Scorer<'a> {
    corpus: &'a Corpus,
    against: &'a Against,
    consensus: &'a [Annotation],
    others: &'a [Others],
    options: &'a Options,
    scores: BTreeMap<Stretch, Scores>,
}

/// Something to score against, and the annotator whose own labels it is.
struct Target<'a> {
    labels: Cow<'a, Annotation>,
    owner: Option<usize>,
}

fn position(group: &[Annotation], name: &str) -> Option<usize> {
    group.binary_search_by(|one| natural_order(&one.annotator, name)).ok()
}

impl<'a> Scorer<'a> {
    pub(super) fn new(
        corpus: &'a Corpus,
        against: &'a Against,
        consensus: &'a [Annotation],
        others: &'a [Others],
        options: &'a Options,
    ) -> Self {
        Self { corpus, against, consensus, others, options, scores: BTreeMap::new() }
    }

    /// Does most of the work beforehand, so that there is progress to report.
    pub(crate) fn score_whole_conversations(&mut self, progress: Progress) {
        for conversation in 0..self.corpus.conversations.len() {
            progress(conversation as f64 / self.corpus.conversations.len() as f64);
            self.on(Stretch { conversation, number: 0, of: 1 }, Entrant::MeanAnnotator);
        }
    }

    pub(super) fn score(&mut self, entrant: Entrant) -> Option<Estimate> {
        Some(self.estimate(|scorer, stretch| scorer.on(stretch, entrant))?.between(0.0, 1.0))
    }

    pub(super) fn lead(&mut self, one: Entrant, other: Entrant) -> Option<Estimate> {
        let difference = |scorer: &mut Self, stretch| Some(scorer.on(stretch, one)? - scorer.on(stretch, other)?);
        Some(self.estimate(difference)?.between(-1.0, 1.0))
    }

    pub(crate) fn mean_annotator_beside(&mut self, entrant: Entrant) -> Option<f64> {
        let beside =
            |scorer: &mut Self, stretch| scorer.on(stretch, entrant).and(scorer.on(stretch, Entrant::MeanAnnotator));
        Some(self.estimate(beside)?.value)
    }

    /// The counts behind Pk, WindowDiff and B: a system's, and the annotators' on the same conversations.
    pub(super) fn pairs(&self, system: &str) -> [Pair; 2] {
        let mut own = Pair::default();
        let mut annotators = Pair::default();
        for (index, conversation) in self.corpus.conversations.iter().enumerate() {
            let Some(system) = position(&conversation.systems, system) else { continue };
            let targets = self.targets(index);
            for target in &targets {
                own += Pair::of(&target.labels, &conversation.systems[system], conversation.utterances);
            }
            for person in sample(conversation, MOST_IN_PAIRS) {
                for target in self.targets_of(index, person, &targets[..targets.len().min(MOST_IN_PAIRS)]) {
                    annotators += Pair::of(target, &conversation.annotations[person], conversation.utterances);
                }
            }
        }
        [own, annotators]
    }

    /// The mean over conversations of a score that may be undefined on some.
    fn estimate(&mut self, mut score: impl FnMut(&mut Self, Stretch) -> Option<f64>) -> Option<Estimate> {
        let mut part = |scorer: &mut Self, stretch: Stretch| {
            // Against the annotators, each of them counts once in each conversation.
            let crowd = scorer.corpus.conversations[stretch.conversation].annotations.len();
            let weight = if *scorer.against == Against::Annotators { crowd as f64 } else { 1.0 };
            Some(Total { sum: weight * score(scorer, stretch)?, weight })
        };
        let mut scored = Vec::new();
        let mut parts = Vec::new();
        for conversation in 0..self.corpus.conversations.len() {
            if let Some(whole) = part(self, Stretch { conversation, number: 0, of: 1 }) {
                scored.push(conversation);
                parts.push(whole);
            }
        }
        let value = parts.iter().copied().sum::<Total>().mean()?;
        if scored.len() < FEWEST_CONVERSATIONS {
            let of = STRETCHES.div_ceil(scored.len()) as u32;
            let cut = |conversation| (0..of).map(move |number| Stretch { conversation, number, of });
            parts = scored.into_iter().flat_map(cut).filter_map(|stretch| part(self, stretch)).collect();
        }
        Some(Estimate::of_parts(value, parts, self.options.seed))
    }

    fn on(&mut self, stretch: Stretch, entrant: Entrant) -> Option<f64> {
        if !self.scores.contains_key(&stretch) {
            self.scores.insert(stretch, self.scores_on(stretch));
        }
        let Conversation { annotations, systems, .. } = &*self.corpus.conversations[stretch.conversation];
        let scores = &self.scores[&stretch];
        match entrant {
            Entrant::Person(name) => scores.people[position(annotations, name)?],
            Entrant::System(name) => scores.systems[position(systems, name)?],
            Entrant::MeanAnnotator => scores.people.iter().flatten().copied().map(Total::one).sum::<Total>().mean(),
        }
    }

    fn scores_on(&self, Stretch { conversation: index, number, of }: Stretch) -> Scores {
        let conversation = &self.corpus.conversations[index];
        let near = self.options.consensus.near_in(conversation);
        let sites = number * conversation.sites() / of..(number + 1) * conversation.sites() / of;
        // Only the sites that both judged are compared, so one side's stretch is enough.
        let mean = |own: &Annotation, targets: Vec<&Annotation>| {
            let own = within(own, &sites);
            targets.into_iter().filter_map(|target| near_f1(&own, target, near)).map(Total::one).sum::<Total>().mean()
        };
        let targets = self.targets(index);
        let person = |(position, own)| mean(own, self.targets_of(index, position, &targets));
        let system = |own| mean(own, targets.iter().map(|target| &*target.labels).collect());
        Scores {
            people: conversation.annotations.iter().enumerate().map(person).collect(),
            systems: conversation.systems.iter().map(system).collect(),
        }
    }

    /// What a system is scored against.
    fn targets(&self, index: usize) -> Vec<Target<'a>> {
        let conversation = &self.corpus.conversations[index];
        let open = |labels: &'a Annotation, owner| Target { labels: labels.without(&conversation.known), owner };
        match self.against {
            Against::Annotators => {
                let crowd = sample(conversation, MOST_COMPARED).into_iter();
                crowd.map(|position| open(&conversation.annotations[position], Some(position))).collect()
            }
            Against::Consensus => vec![open(&self.consensus[index], None)],
            Against::Reference(name) => {
                let named = conversation.references.iter().filter(|one| one.annotator == *name);
                named.map(|reference| open(reference, None)).collect()
            }
        }
    }

    /// What a person is scored against: nothing that they had a part in.
    fn targets_of<'b>(&'b self, index: usize, person: usize, targets: &'b [Target]) -> Vec<&'b Annotation> {
        match self.against {
            Against::Consensus => vec![self.others[index].of(person)],
            _ => targets.iter().filter(|target| target.owner != Some(person)).map(|target| &*target.labels).collect(),
        }
    }
}
