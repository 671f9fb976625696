//! Which lanes the figure of marks and posteriors shows, and the order of its annotators.

use std::collections::{BTreeMap, BTreeSet};

use crowdseg_core::names::natural_order;
use crowdseg_core::{Annotation, Corpus};

use crate::questions::groups::attributes::value_of;
use crate::{Analysis, Method};

/// A larger crowd is drawn compactly, without names, unless those are asked for.
pub const MOST_NAMED_UNASKED: usize = 12;
/// A larger crowd is compact even then.
pub const MOST_NAMED: usize = 100;
/// An attribute with more values is no way to order a figure.
const MOST_GROUPS: usize = 8;

/// The order of the annotators, from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RowOrder {
    Name,
    /// By F against the consensus, or the majority while that is not in. The best come first.
    Score,
    /// By the values of this attribute, and within each by score.
    Group(String),
}

impl RowOrder {
    pub fn name(&self) -> &str {
        match self {
            Self::Name => "name",
            Self::Score => "score",
            Self::Group(attribute) => attribute,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    pub annotators: bool,
    /// The marks of references and systems.
    pub others: bool,
    pub methods: BTreeSet<Method>,
    /// `None` is by name in a small crowd, and otherwise by group if there are groups, or else by score.
    pub order: Option<RowOrder>,
    /// Whether a large crowd has its names too.
    pub names_everyone: bool,
}

impl Default for Selection {
    fn default() -> Self {
        let methods = [Method::Majority, Method::DcdHmm, Method::IdHmm, Method::Consensus].into();
        Self { annotators: true, others: true, methods, order: None, names_everyone: false }
    }
}

/// Annotators who stand together.
pub struct Band<'a> {
    /// Their group, or what they are ordered by.
    pub label: String,
    /// Their rows, from the top.
    pub rows: Vec<&'a Annotation>,
}

/// Every order that a corpus allows.
pub fn orders(corpus: &Corpus) -> Vec<RowOrder> {
    let mut values = BTreeMap::<&String, BTreeSet<&String>>::new();
    for (attribute, value) in corpus.attributes.values().flatten() {
        values.entry(attribute).or_default().insert(value);
    }
    let grouping = values.into_iter().filter(|(_, values)| (2..=MOST_GROUPS).contains(&values.len()));
    let groups = grouping.map(|(attribute, _)| RowOrder::Group(attribute.clone()));
    [RowOrder::Name, RowOrder::Score].into_iter().chain(groups).collect()
}

impl Selection {
    /// Whether a crowd of this size is drawn without names.
    pub fn is_compact(&self, annotators: usize) -> bool {
        annotators > if self.names_everyone { MOST_NAMED } else { MOST_NAMED_UNASKED }
    }

    pub fn order_in(&self, analysis: &Analysis, index: usize) -> RowOrder {
        let possible = orders(analysis.corpus());
        match &self.order {
            Some(order) if possible.contains(order) => order.clone(),
            _ if analysis.conversations()[index].annotations.len() <= MOST_NAMED_UNASKED => RowOrder::Name,
            _ => possible.into_iter().find(|order| matches!(order, RowOrder::Group(_))).unwrap_or(RowOrder::Score),
        }
    }

    /// A conversation's annotators in that order.
    pub fn bands<'a>(&self, analysis: &'a Analysis, index: usize) -> Vec<Band<'a>> {
        let annotations = &analysis.conversations()[index].annotations;
        let attribute = match self.order_in(analysis, index) {
            _ if !self.annotators => return Vec::new(),
            RowOrder::Name => return vec![Band { label: "By name".into(), rows: annotations.iter().collect() }],
            RowOrder::Score => return vec![Band { label: "Best first".into(), rows: best_first(analysis, index) }],
            RowOrder::Group(attribute) => attribute,
        };
        let mut groups = BTreeMap::<&str, Vec<&Annotation>>::new();
        for row in best_first(analysis, index) {
            let value = value_of(analysis.corpus(), &row.annotator, &attribute);
            groups.entry(value.unwrap_or("No group")).or_default().push(row);
        }
        let mut bands = Vec::from_iter(groups.into_iter().map(|(label, rows)| Band { label: label.into(), rows }));
        bands.sort_by(|a, b| natural_order(&a.label, &b.label));
        bands
    }
}

fn best_first(analysis: &Analysis, index: usize) -> Vec<&Annotation> {
    let scores = analysis.scores(index, Method::Consensus).or(analysis.scores(index, Method::Majority));
    let f_score = |position: usize| scores.and_then(|scores| scores[position].f_score()).unwrap_or(0.0);
    let mut rows = Vec::from_iter(analysis.conversations()[index].annotations.iter().enumerate());
    rows.sort_by(|a, b| f_score(b.0).total_cmp(&f_score(a.0)));
    rows.into_iter().map(|(_, row)| row).collect()
}
