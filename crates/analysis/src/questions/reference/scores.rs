//! How close do the methods and annotators come to a reference that the user supplied?

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use crowdseg_core::agreement::{Pair, matched};
use crowdseg_core::names::natural_order;
use crowdseg_core::score::Confusion;
use crowdseg_core::{Annotation, Timeline};
use crowdseg_formats::{Cell, Kind, Table, row};

use crate::columns::{ANNOTATOR, CONVERSATION, METHOD, Spec, seconds};
use crate::questions::agreement::pairs::{REFERENCE, measure_cells, with_measures};
use crate::words::list;
use crate::{Analysis, Method, Scope};

/// Whose boundaries are scored.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scored {
    Method(Method),
    /// An annotator's or a system's.
    Annotator(String),
}

impl Scored {
    pub fn label(&self) -> &str {
        match self {
            Self::Method(method) => method.label(),
            Self::Annotator(name) => name,
        }
    }
}

/// One segmentation against one reference.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    pub reference: String,
    pub scored: Scored,
    /// The counts when a hit must be on the very site.
    pub exact: Confusion,
    /// The counts when it may be near.
    pub near: Confusion,
    pair: Pair,
}

/// The scores pooled over the scope: for each reference, the methods and then the annotators.
pub fn scores(scope: &Scope) -> Vec<Score> {
    let analysis = &scope.analysis;
    let nearness = analysis.settings().nearness();
    let mut totals: BTreeMap<(&str, Scored), (Confusion, Confusion, Pair)> = BTreeMap::new();
    for index in scope.range().filter(|&index| !analysis.conversations()[index].references.is_empty()) {
        let conversation = &analysis.conversations()[index];
        let labelled = |method: Method| {
            let boundaries = analysis.boundaries(index, method)?.iter().copied();
            let labels = Annotation::complete("", conversation.sites(), boundaries);
            Some((Scored::Method(method), Cow::Owned(labels), Cow::Owned(analysis.on_grid(index, method)?)))
        };
        let methods = analysis.methods().into_iter().filter_map(labelled);
        let references = Vec::from_iter(conversation.references.iter().map(|one| one.without(&conversation.known)));
        let references_on_grid =
            Vec::from_iter(references.iter().map(|one| nearness.labels_on_grid(conversation, one)));
        let others = conversation.annotations.iter().chain(&conversation.systems);
        let annotators = others.map(|one| {
            (Scored::Annotator(one.annotator.clone()), Cow::Borrowed(one), nearness.labels_on_grid(conversation, one))
        });
        for (scored, labels, on_grid) in methods.chain(annotators) {
            for (at, reference) in references.iter().enumerate() {
                let (exact, near, pair) =
                    totals.entry((&conversation.references[at].annotator, scored.clone())).or_default();
                *exact += matched(&labels, reference, 0);
                *near += matched(&on_grid, &references_on_grid[at], nearness.steps(conversation));
                *pair += Pair::of(reference, &labels, conversation.utterances);
            }
        }
    }
    let mut scores = Vec::new();
    for ((reference, scored), (exact, near, pair)) in totals {
        scores.push(Score { reference: reference.into(), scored, exact, near, pair });
    }
    scores.sort_by(|a, b| {
        natural_order(&a.reference, &b.reference).then_with(|| match (&a.scored, &b.scored) {
            (Scored::Annotator(a), Scored::Annotator(b)) => natural_order(a, b),
            (a, b) => a.cmp(b),
        })
    });
    scores
}

pub fn by_reference(scope: &Scope) -> Vec<Vec<Score>> {
    scores(scope).chunk_by(|a, b| a.reference == b.reference).map(<[Score]>::to_vec).collect()
}

/// The position of the reference to show first: one that is named as such, and else the one that judged most.
pub fn leading(by_reference: &[Vec<Score>]) -> usize {
    let appeal = |score: &Score| {
        let Confusion { hits, false_alarms, misses, rejections } = score.exact;
        let is_named = ["reference", "truth", "gold"].iter().any(|word| score.reference.to_lowercase().contains(word));
        (is_named, hits + false_alarms + misses + rejections)
    };
    (0..by_reference.len()).rev().max_by_key(|&at| by_reference[at].iter().map(appeal).max()).unwrap_or(0)
}

const HEADER: [Spec; 11] = [
    CONVERSATION,
    REFERENCE,
    METHOD,
    ANNOTATOR,
    ("precision", "Precision", Kind::Decimals(2)),
    ("recall", "Recall", Kind::Decimals(2)),
    ("f_score", "F", Kind::Decimals(2)),
    ("tolerance", "Near", Kind::Length(seconds("tolerance_seconds", "Near, s"))),
    ("near_precision", "Near precision", Kind::Decimals(2)),
    ("near_recall", "Near recall", Kind::Decimals(2)),
    ("near_f_score", "Near F1", Kind::Decimals(2)),
];

/// How many sites count as near, if that is the same throughout.
fn near_sites(scope: &Scope) -> Option<f64> {
    let near = scope.analysis.settings().nearness();
    let in_bins = |bins: Timeline| Timeline::tidy(near.seconds / bins.bin_seconds);
    let mut each = scope.conversations().iter().map(|one| one.timeline.map_or(near.sites.into(), in_bins));
    let first = each.next()?;
    if each.all(|near| near == first) { Some(first) } else { None }
}

fn cells(near: Option<f64>, score: &Score) -> Vec<Cell> {
    let names = match &score.scored {
        Scored::Method(method) => row![&*score.reference, method.name(), Cell::Empty],
        Scored::Annotator(name) => row![&*score.reference, Cell::Empty, &**name],
    };
    let rates = |counts: Confusion| row![counts.precision(), counts.recall(), counts.f_score()];
    [names, rates(score.exact), row![near], rates(score.near), measure_cells(&score.pair)].concat()
}

/// A row for each conversation, reference, and method or annotator.
pub fn by_conversation(analysis: &Analysis) -> Table {
    let mut rows = Vec::new();
    for (index, conversation) in analysis.conversations().iter().enumerate() {
        let scope = Scope { conversation: Some(index), ..Scope::whole(analysis, Method::default()) };
        let near = near_sites(&scope);
        rows.extend(scores(&scope).iter().map(|score| [row![&*conversation.name], cells(near, score)].concat()));
    }
    Table::new("references", with_measures(&HEADER), rows)
}

/// A row for each reference, and method or annotator, from pooled counts.
pub fn overall(scope: &Scope) -> Table {
    let near = near_sites(scope);
    let rows = scores(scope).iter().map(|score| cells(near, score)).collect();
    Table::new("references_overall", with_measures(&HEADER[1..]), rows)
}

/// Which method and which annotator come closest to one reference.
pub fn finding(scope: &Scope, scores: &[Score]) -> String {
    let best = |methods: bool| {
        let of_kind = scores.iter().filter(|score| matches!(score.scored, Scored::Method(_)) == methods);
        let rated: Vec<_> = of_kind.filter_map(|one| Some((one.near.f_score()?, one.scored.label()))).collect();
        let top = rated.iter().map(|one| one.0).reduce(f64::max)?;
        let names: BTreeSet<_> = rated.iter().filter(|one| one.0 == top).map(|one| one.1).collect();
        Some(format!("{top:.2} ({})", list(&Vec::from_iter(names), 3)))
    };
    let how = if near_sites(scope) == Some(0.0) {
        "Counting exact matches only".into()
    } else {
        format!("Counting matches within {}", scope.analysis.near())
    };
    match best(true).zip(best(false)) {
        Some((method, annotator)) => format!(
            "{how}, the best F-score against the reference is {method} among the methods, and {annotator} among the annotators."
        ),
        None => "There are no boundaries to compare with the reference.".into(),
    }
}
