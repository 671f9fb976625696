//! The conditions under which the same stimuli were segmented, set against each other.

use std::collections::BTreeMap;

use crowdseg_core::consensus::Crowd;
use crowdseg_core::names::natural_order;
use crowdseg_core::study::Means;
use crowdseg_core::study::groups::{Design, Item};
use crowdseg_core::study::nesting::nesting;
use crowdseg_core::{Conversation, Corpus, Progress};

use super::factor::{BUDGET, Factor, Group, MOST_GROUPS, Pair};
use crate::questions::{Reads, Work};
use crate::words::condition_label;
use crate::{Analysis, Settings};

/// One pass is finer than another if it has this many times the marks.
const FINER: f64 = 1.5;

/// Each thing that sets passes apart and has two values or more. Where other things vary too, it is compared with those
/// held, once for each of their values.
pub type Output = Vec<Factor>;

pub(in crate::questions) const STAGE: Work =
    Work { label: "Comparing the conditions", needs: &[], reads: Reads::Study };

pub(in crate::questions) fn inputs(settings: &Settings) -> impl PartialEq {
    settings.for_study()
}

pub(in crate::questions) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    let mut passes = BTreeMap::<String, BTreeMap<&str, Vec<usize>>>::new();
    for (index, conversation) in analysis.conversations().iter().enumerate() {
        for (name, value) in &conversation.conditions {
            let held = Vec::from_iter(conversation.conditions.iter().filter(|(other, _)| *other != name));
            let name = if held.is_empty() { name.clone() } else { format!("{name} (at {})", condition_label(held)) };
            passes.entry(name).or_default().entry(value).or_default().push(index);
        }
    }
    passes.retain(|_, values| values.len() > 1);
    let near = analysis.settings().nearness();
    let on_grid = near.corpus_on_grid(analysis.corpus());
    let mut factors = Vec::new();
    for (name, own) in &passes {
        progress(factors.len() as f64 / passes.len() as f64);
        let mut values: Vec<&str> = own.keys().copied().collect();
        values.sort_by(|a, b| natural_order(a, b));
        values.truncate(MOST_GROUPS);
        let sides = Vec::from_iter(values.iter().map(|value| {
            let mut as_marked = Corpus::default();
            as_marked.conversations = own[value].iter().map(|&index| on_grid.conversations[index].clone()).collect();
            Side { distinct: Crowd::distinct_corpus(&as_marked, near), as_marked }
        }));
        let group = |(&value, side): (&&str, &Side)| Group {
            value: value.into(),
            means: Means::of(&side.as_marked, near),
            conversations: own[value].clone(),
            boundaries: BTreeMap::new(),
        };
        let groups = values.iter().zip(&sides).map(group).collect();
        let mut factor =
            Factor { name: name.clone(), groups, other_values: own.len() - values.len(), pairs: Vec::new() };
        let couples = factor.couples();
        let budget = BUDGET / (passes.len() * couples.len()) as f64;
        factor.pairs = couples.iter().map(|&groups| pair(analysis, &sides, &factor, groups, budget)).collect();
        factors.push(factor);
    }
    factors
}

/// The passes of one condition, on their grids.
struct Side {
    as_marked: Corpus,
    distinct: Corpus,
}

/// The two passes over each stimulus that both have.
fn common_stimuli(corpora: [&Corpus; 2]) -> Vec<[&Conversation; 2]> {
    let [first, second] =
        corpora.map(|corpus| BTreeMap::from_iter(corpus.conversations.iter().map(|one| (&one.stimulus, &**one))));
    let both = first.iter().filter_map(|(key, &one)| Some([one, *second.get(key)?]));
    both.filter(|[one, other]| one.timeline.is_some() == other.timeline.is_some()).collect()
}

fn pair(analysis: &Analysis, sides: &[Side], factor: &Factor, groups: [usize; 2], budget: f64) -> Pair {
    let [as_marked, distinct] =
        [groups.map(|at| &sides[at].as_marked), groups.map(|at| &sides[at].distinct)].map(common_stimuli);
    let items = Vec::from_iter(distinct.iter().map(|&[one, other]| Item {
        conversation: if one.sites() < other.sites() { other } else { one },
        sides: [one, other].map(|pass| pass.annotations.iter().collect()),
    }));
    let options = analysis.settings().for_study();
    let [one, other] = groups.map(|group| factor.groups[group].means.rate.map_or(0.0, |rate| rate.value));
    Pair {
        groups,
        comparison: Design::new(&items, &options).compare(budget, &mut |_| ()),
        places: Vec::new(),
        nesting: if one.max(other) >= FINER * one.min(other) { nesting(&as_marked, &options) } else { None },
    }
}
