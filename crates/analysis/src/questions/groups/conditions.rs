//! The conditions under which the same stimuli were segmented, side by side.

use std::collections::BTreeMap;

use crowdseg_core::names::natural_order;
use crowdseg_core::study::nesting::{Nesting, nesting};
use crowdseg_core::{Conversation, Corpus, Progress};
use crowdseg_formats::{Kind, Table, row};
use serde::{Deserialize, Serialize};

use super::attributes::{Group, MOST_GROUPS};
use crate::columns::{P, columns};
use crate::questions::{Reads, Work};
use crate::{Analysis, Settings, Stage};

/// The conditions that have two values or more, in the order of their names.
pub type Output = Vec<Condition>;

/// Something that sets passes apart, such as the grain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    pub name: String,
    /// The first few of its values, in natural order.
    pub groups: Vec<Group>,
    pub other_values: usize,
    /// Each pair of those that the same people did.
    pub pairs: Vec<Pair>,
}

/// Two values of a condition.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    /// The value with fewer marks.
    pub coarse: String,
    pub fine: String,
    /// How near the one's marks lie to the other's.
    pub nesting: Nesting,
}

/// What the passes that differ only in this condition have in common.
pub(crate) fn besides<'a>(conversation: &'a Conversation, condition: &str) -> (&'a str, Vec<(&'a String, &'a String)>) {
    (&conversation.stimulus, conversation.conditions.iter().filter(|(name, _)| *name != condition).collect())
}

pub(in crate::questions) const STAGE: Work =
    Work { label: "Comparing the conditions", needs: &[Stage::Consensus], reads: Reads::Study };

pub(in crate::questions) fn inputs(settings: &Settings) -> impl PartialEq {
    settings.for_study()
}

pub(in crate::questions) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    let mut passes = BTreeMap::<&str, BTreeMap<&str, Vec<usize>>>::new();
    for (index, conversation) in analysis.conversations().iter().enumerate() {
        for (name, value) in &conversation.conditions {
            passes.entry(name).or_default().entry(value).or_default().push(index);
        }
    }
    passes.retain(|_, values| values.len() > 1);
    let mut conditions = Vec::new();
    for (name, own) in &passes {
        progress(conditions.len() as f64 / passes.len() as f64);
        let mut values: Vec<&str> = own.keys().copied().collect();
        values.sort_by(|a, b| natural_order(a, b));
        values.truncate(MOST_GROUPS);
        let mut pairs = Vec::new();
        for (place, &first) in values.iter().enumerate() {
            pairs.extend(values[place + 1..].iter().filter_map(|&second| pair(analysis, name, [first, second], own)));
        }
        conditions.push(Condition {
            name: name.to_string(),
            groups: values.iter().map(|value| group(analysis, value, &own[value])).collect(),
            other_values: own.len() - values.len(),
            pairs,
        });
    }
    conditions
}

fn group(analysis: &Analysis, value: &str, passes: &[usize]) -> Group {
    let mut corpus = Corpus::default();
    corpus.conversations = passes.iter().map(|&index| analysis.conversations()[index].clone()).collect();
    let found = |&index: &usize| Some((index, analysis.consensus()?.conversations[index].accepted()));
    Group::new(value, &corpus, passes.iter().filter_map(found).collect(), analysis.settings())
}

fn pair(analysis: &Analysis, condition: &str, values: [&str; 2], passes: &BTreeMap<&str, Vec<usize>>) -> Option<Pair> {
    let [first, second] = values.map(|value| {
        let own = passes[value].iter().map(|&index| &*analysis.conversations()[index]);
        BTreeMap::from_iter(own.map(|conversation| (besides(conversation, condition), conversation)))
    });
    let stimuli: Vec<_> = first.iter().filter_map(|(key, &one)| Some([one, *second.get(key)?])).collect();
    let nesting = nesting(&stimuli, &analysis.settings().for_study())?;
    let coarse = usize::from(!nesting.first_is_coarse);
    Some(Pair { coarse: values[coarse].into(), fine: values[1 - coarse].into(), nesting })
}

/// A row for each pair of a condition's values that the same people did.
pub(crate) fn nesting_table(analysis: &Analysis) -> Table {
    let header = columns(&[
        ("condition", "Condition", Kind::Text),
        ("coarse", "Fewer marks", Kind::Text),
        ("fine", "More marks", Kind::Text),
        ("people", "People", Kind::Count),
        ("marks", "Coarse marks", Kind::Count),
        ("distance", "Distance to a fine mark", Kind::Decimals(2)),
        ("expected", "When shifted", Kind::Decimals(2)),
        ("unit", "In", Kind::Text),
        P,
    ]);
    let mut rows = Vec::new();
    for condition in analysis.conditions().into_iter().flat_map(|all| all.iter()) {
        for pair in &condition.pairs {
            let it = &pair.nesting;
            let unit = if it.is_timed { "seconds" } else { "utterances" };
            let names = row![&*condition.name, &*pair.coarse, &*pair.fine];
            rows.push([names, row![it.people, it.marks, it.distance, it.expected, unit, it.p]].concat());
        }
    }
    Table::new("nesting", header, rows)
}
