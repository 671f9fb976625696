//! The groups of each attribute, side by side and tested two at a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use crowdseg_core::names::natural_order;
use crowdseg_core::study::groups::{Comparison, compare};
use crowdseg_core::study::mean_agreement;
use crowdseg_core::{Conversation, Corpus, Progress};
use serde::{Deserialize, Serialize};

use crate::questions::{Reads, Work};
use crate::{Analysis, Settings, Stage};

/// Of more values than this, those with the most people are compared.
pub const MOST_GROUPS: usize = 6;
/// About how many steps the permutations of one attribute may take.
const BUDGET: f64 = 1.5e9;

/// The attributes that have two groups or more, in the order of their names.
pub type Output = Vec<Attribute>;

/// One way of grouping the annotators.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attribute {
    pub name: String,
    /// In the natural order of their values.
    pub groups: Vec<Group>,
    /// How many values are not among them: those of one person, and the smallest of too many.
    pub other_values: usize,
    pub pairs: Vec<Pair>,
}

/// Some annotators, or the passes in one condition.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    /// The attribute's or the condition's value.
    pub value: String,
    pub people: usize,
    /// Marks per judged site.
    pub rate: Option<f64>,
    /// The mean near F1 of its pairs.
    pub agreement: Option<f64>,
    /// Its own consensus, by the conversation's position.
    pub boundaries: BTreeMap<usize, Vec<u32>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    /// Their positions among the attribute's groups.
    pub groups: [usize; 2],
    pub comparison: Comparison,
}

impl Attribute {
    pub fn values(&self, pair: &Pair) -> [&str; 2] {
        pair.groups.map(|group| self.groups[group].value.as_str())
    }

    /// One of its tests' p, adjusted for all of them by Holm's method.
    pub fn adjusted(&self, p: f64) -> f64 {
        let all = self.pairs.iter().flat_map(|pair| pair.comparison.tests).flatten();
        let mut all: Vec<f64> = all.map(|test| test.p).collect();
        all.sort_by(f64::total_cmp);
        let steps = all.iter().zip((1..=all.len()).rev()).take_while(|(other, _)| **other <= p);
        steps.map(|(p, left)| p * left as f64).fold(0.0, f64::max).min(1.0)
    }
}

impl Group {
    /// `corpus` has its labels alone.
    pub(super) fn new(
        value: &str,
        corpus: &Corpus,
        boundaries: BTreeMap<usize, Vec<u32>>,
        settings: &Settings,
    ) -> Self {
        let marks: u64 = corpus.annotations().map(|one| one.marks.len() as u64).sum();
        Self {
            value: value.into(),
            people: corpus.annotators().len(),
            rate: crowdseg_core::score::share(marks, corpus.labels()),
            agreement: mean_agreement(corpus.conversations.iter().map(|one| &**one), &settings.for_consensus()),
            boundaries,
        }
    }
}

/// The position of the attribute to show first. One with many values that are no group, such as an age or a running
/// number, is seldom the study's.
pub fn leading(attributes: &[Attribute]) -> usize {
    (0..attributes.len()).min_by_key(|&at| attributes[at].other_values).unwrap_or(0)
}

pub(crate) fn value_of<'a>(corpus: &'a Corpus, annotator: &str, attribute: &str) -> Option<&'a str> {
    corpus.attributes.get(annotator)?.get(attribute).map(String::as_str)
}

pub(in crate::questions) const STAGE: Work = Work { label: "Comparing the groups", needs: &[], reads: Reads::Study };

pub(in crate::questions) fn inputs(settings: &Settings) -> impl PartialEq {
    settings.for_study()
}

pub(in crate::questions) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    let corpus = analysis.corpus();
    let mut sizes = BTreeMap::<&str, BTreeMap<&str, usize>>::new();
    for attributes in corpus.annotators().into_iter().filter_map(|name| corpus.attributes.get(name)) {
        for (attribute, value) in attributes {
            *sizes.entry(attribute).or_default().entry(value).or_default() += 1;
        }
    }
    sizes.retain(|_, sizes| sizes.values().filter(|&&size| size > 1).count() > 1);
    let mut attributes = Vec::new();
    for (name, own) in &sizes {
        let done = attributes.len() as f64;
        attributes.push(attribute(analysis, name, own, &mut |share| progress((done + share) / sizes.len() as f64)));
    }
    attributes
}

fn attribute(analysis: &Analysis, name: &str, sizes: &BTreeMap<&str, usize>, progress: Progress) -> Attribute {
    let mut values: Vec<&str> = sizes.keys().copied().filter(|value| sizes[value] > 1).collect();
    values.sort_by(|a, b| sizes[b].cmp(&sizes[a]).then_with(|| natural_order(a, b)));
    values.truncate(MOST_GROUPS);
    values.sort_by(|a, b| natural_order(a, b));
    let places = 0..values.len();
    let pairs = Vec::from_iter(places.clone().flat_map(|one| (one + 1..places.end).map(move |other| [one, other])));
    let steps = (values.len() + pairs.len()) as f64;

    let other_values = sizes.len() - values.len();
    let mut attribute = Attribute { name: name.into(), groups: Vec::new(), other_values, pairs: Vec::new() };
    for (done, value) in values.iter().enumerate() {
        attribute.groups.push(group(analysis, name, value, &mut |share| progress((done as f64 + share) / steps)));
    }
    let corpus = analysis.corpus();
    let options = analysis.settings().for_study();
    for (done, &groups) in (values.len()..).zip(&pairs) {
        let side = |annotator: &str| {
            let own = value_of(corpus, annotator, name)?;
            groups.iter().position(|&group| values[group] == own).map(|side| side == 0)
        };
        let report = &mut |share| progress((done as f64 + share) / steps);
        let comparison = compare(corpus, side, &options, BUDGET / pairs.len() as f64, report);
        attribute.pairs.push(Pair { groups, comparison });
    }
    attribute
}

/// The group's consensus is fitted afresh, as if nobody else had taken part.
fn group(analysis: &Analysis, attribute: &str, value: &str, progress: Progress) -> Group {
    let whole = analysis.corpus();
    let narrowed = |conversation: &Arc<Conversation>| {
        let members = conversation.annotations.iter();
        let members = members.filter(|one| value_of(whole, &one.annotator, attribute) == Some(value));
        Some(conversation.with_voters(members.cloned().collect())).filter(|own| !own.annotations.is_empty())
    };
    let own = Analysis::new(Corpus::new(whole.conversations.iter().filter_map(narrowed)), analysis.settings().clone());
    own.compute(Stage::Consensus, progress);
    let found = own.conversations().iter().zip(own.consensus().map_or(&[][..], |found| &found.conversations));
    let boundaries = found.filter_map(|(one, sites)| Some((whole.position(&one.name)?, sites.accepted())));
    Group::new(value, own.corpus(), boundaries.collect(), analysis.settings())
}
