//! The groups of each attribute, within one condition.

use std::collections::BTreeMap;

use crowdseg_core::consensus::Crowd;
use crowdseg_core::names::natural_order;
use crowdseg_core::study::Means;
use crowdseg_core::study::groups::{Design, Item, Place};
use crowdseg_core::{Annotation, Corpus, Progress, consensus};

use super::factor::{BUDGET, Factor, Group, MOST_GROUPS, Pair};
use crate::questions::{Reads, Work};
use crate::{Analysis, Settings};

/// An attribute whose largest groups hold less than this share of its people is a code or a measure, and no grouping.
const LEAST_GROUPED: f64 = 2.0 / 3.0;

/// The attributes that make groups: first those that place everyone, and then in the order of their names.
pub type Output = Vec<Factor>;

pub(crate) fn value_of<'a>(corpus: &'a Corpus, annotator: &str, attribute: &str) -> Option<&'a str> {
    corpus.attributes.get(annotator)?.get(attribute).map(String::as_str)
}

pub(in crate::questions) const STAGE: Work = Work { label: "Comparing the groups", needs: &[], reads: Reads::Study };

pub(in crate::questions) fn inputs(settings: &Settings) -> impl PartialEq {
    (settings.for_study(), settings.for_consensus())
}

/// How many annotators have each value of an attribute.
type Sizes<'a> = BTreeMap<&'a str, usize>;

fn sizes_by_attribute(corpus: &Corpus) -> BTreeMap<&str, Sizes<'_>> {
    let mut all = BTreeMap::<&str, Sizes>::new();
    for attributes in corpus.annotators().into_iter().filter_map(|name| corpus.attributes.get(name)) {
        for (attribute, value) in attributes {
            *all.entry(attribute).or_default().entry(value).or_default() += 1;
        }
    }
    all
}

/// The largest groups of two or more, in natural order, if they are a grouping.
fn compared_values<'a>(sizes: &Sizes<'a>) -> Option<Vec<&'a str>> {
    let mut values: Vec<&str> = sizes.keys().copied().filter(|value| sizes[value] > 1).collect();
    values.sort_by(|a, b| sizes[b].cmp(&sizes[a]).then_with(|| natural_order(a, b)));
    values.truncate(MOST_GROUPS);
    values.sort_by(|a, b| natural_order(a, b));
    let grouped: usize = values.iter().map(|value| sizes[value]).sum();
    (values.len() > 1 && grouped as f64 >= LEAST_GROUPED * sizes.values().sum::<usize>() as f64).then_some(values)
}

/// The attributes that have several values, and yet make no groups.
pub fn too_scattered(corpus: &Corpus) -> Vec<&str> {
    let all = sizes_by_attribute(corpus).into_iter();
    all.filter(|(_, sizes)| sizes.len() > 1 && compared_values(sizes).is_none()).map(|(name, _)| name).collect()
}

pub(in crate::questions) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    let all = sizes_by_attribute(analysis.corpus());
    let mut factors = Vec::new();
    for (done, (name, sizes)) in all.iter().enumerate() {
        let Some(values) = compared_values(sizes) else { continue };
        let groups = Vec::from_iter(values.iter().map(|value| group(analysis, name, value)));
        let mut factor =
            Factor { name: name.to_string(), groups, other_values: sizes.len() - values.len(), pairs: Vec::new() };
        compare(analysis, &mut factor, &mut |share| progress((done as f64 + share) / all.len() as f64));
        factors.push(factor);
    }
    factors.sort_by_key(|factor| factor.other_values > 0);
    factors
}

fn members<'a>(corpus: &Corpus, people: &'a [Annotation], attribute: &str, value: &str) -> Vec<&'a Annotation> {
    people.iter().filter(|one| value_of(corpus, &one.annotator, attribute) == Some(value)).collect()
}

/// The group's consensus is fitted afresh, as if nobody else had taken part.
fn group(analysis: &Analysis, attribute: &str, value: &str) -> Group {
    let settings = analysis.settings();
    let mut own = BTreeMap::new();
    for (position, conversation) in analysis.conversations().iter().enumerate() {
        let members = members(analysis.corpus(), &conversation.annotations, attribute, value);
        if !members.is_empty() {
            own.insert(position, conversation.with_voters(members.into_iter().cloned().collect()));
        }
    }
    let corpus = Corpus::new(own.values().cloned());
    let model = consensus::Model::fit(&corpus, &settings.for_consensus(), &mut |_| ());
    Group {
        value: value.into(),
        means: Means::of(&settings.nearness().corpus_on_grid(&corpus), settings.nearness()),
        conversations: own.keys().copied().collect(),
        boundaries: own.iter().map(|(&position, one)| (position, model.infer(one).accepted())).collect(),
    }
}

fn compare(analysis: &Analysis, factor: &mut Factor, progress: Progress) {
    let near = analysis.settings().nearness();
    let distinct = Crowd::distinct_corpus(&near.corpus_on_grid(analysis.corpus()), near);
    let couples = factor.couples();
    let budget = BUDGET / couples.len() as f64;
    let mut designs = Vec::new();
    for (done, &groups) in couples.iter().enumerate() {
        let items = Vec::from_iter(distinct.conversations.iter().map(|conversation| Item {
            conversation,
            sides: groups.map(|at| {
                members(analysis.corpus(), &conversation.annotations, &factor.name, &factor.groups[at].value)
            }),
        }));
        let design = Design::new(&items, &analysis.settings().for_study());
        let comparison = design.compare(budget, &mut |share| progress((done as f64 + share) / couples.len() as f64));
        factor.pairs.push(Pair { groups, comparison, places: Vec::new(), nesting: None });
        designs.push(design);
    }
    // Places only say where a difference lies. Looked for in every pair, they would be one more chance of a false one.
    for (at, design) in designs.iter().enumerate() {
        if factor.differs(&factor.pairs[at]) {
            factor.pairs[at].places = design.places(budget).into_iter().map(|place| in_bins(analysis, place)).collect();
        }
    }
}

fn in_bins(analysis: &Analysis, place: Place) -> Place {
    let near = analysis.settings().nearness();
    let [site, first, last] = [place.site, place.first, place.last]
        .map(|step| near.site_of(&analysis.conversations()[place.conversation], step));
    Place { site, first, last, ..place }
}
