//! Annotators compared two at a time.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use crowdseg_core::Conversation;
use crowdseg_core::agreement::{Measure, Pair, window};
use crowdseg_core::names::natural_order;
use crowdseg_core::summary::Summary;
use crowdseg_formats::{Cell, Column, Kind, Table, row};
use serde::{Deserialize, Serialize};

use crate::Analysis;
use crate::columns::{CONVERSATION, Spec, columns, in_groups, seconds};

/// The most annotators in a [`Matrix`]. Those with the most labels are kept.
pub const MOST_IN_MATRIX: usize = 40;

/// A measure's name in tables, its name for people, and its value.
pub type PairMeasure = (&'static str, &'static str, fn(&Pair) -> Measure);

/// Boundary similarity, the measure to lead with.
pub const B: PairMeasure = ("b", "B", Pair::b);

pub const MEASURES: [PairMeasure; 5] = [
    ("pk", "Pk", Pair::pk),
    ("window_diff", "WindowDiff", Pair::window_diff),
    B,
    ("s", "S", Pair::s),
    ("kappa", "Cohen's κ", Pair::kappa),
];

pub(crate) const REFERENCE: Spec = ("reference", "Reference", Kind::Text);
const HYPOTHESIS: Spec = ("hypothesis", "Compared with", Kind::Text);

pub(crate) fn with_measures(start: &[Spec]) -> Vec<Column> {
    columns(&[start, &MEASURES.map(|(name, label, _)| (name, label, Kind::Decimals(3)))].concat())
}

pub(crate) fn measure_cells(pair: &Pair) -> Vec<Cell> {
    MEASURES.iter().map(|measure| measure.2(pair).ok().into()).collect()
}

/// A row for each ordered pair of annotators in each conversation.
pub fn table(analysis: &Analysis) -> Table {
    let conversations = analysis.conversations().to_vec();
    let sizes = analysis.conversations().iter().map(|one| one.annotations.len()).map(|n| n * n.saturating_sub(1));
    let header = with_measures(&[
        CONVERSATION,
        REFERENCE,
        HYPOTHESIS,
        ("window", "Window", Kind::Length(seconds("window_seconds", "Window, s"))),
    ]);
    in_groups("pairs", header, sizes, move |index, row| {
        let conversation = &conversations[index];
        let others = conversation.annotations.len() - 1;
        let first = row / others;
        let second = row % others;
        let [reference, hypothesis] =
            [first, second + usize::from(second >= first)].map(|at| &conversation.annotations[at]);
        let pair = Pair::of(reference, hypothesis, conversation.utterances);
        let window = pair.s().is_ok().then(|| window(reference, conversation.utterances));
        [row![&*conversation.name, &*reference.annotator, &*hypothesis.annotator, window], measure_cells(&pair)]
            .concat()
    })
}

/// Each pair of annotators, with their counts added up over the conversations that they share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Matrix {
    /// The annotators, in the order of their names.
    pub names: Vec<String>,
    pub left_out: usize,
    pairs: Vec<Option<Pair>>,
}

impl Matrix {
    pub fn of(conversations: &[Arc<Conversation>]) -> Self {
        let mut labels: HashMap<&str, u64> = HashMap::new();
        for annotation in conversations.iter().flat_map(|conversation| &conversation.annotations) {
            *labels.entry(&annotation.annotator).or_default() += u64::from(annotation.judged_sites());
        }
        let mut names: Vec<&str> = labels.keys().copied().collect();
        names.sort_by(|a, b| Reverse(labels[a]).cmp(&Reverse(labels[b])).then_with(|| natural_order(a, b)));
        names.truncate(MOST_IN_MATRIX);
        names.sort_by(|a, b| natural_order(a, b));
        let places: HashMap<&str, usize> = names.iter().copied().zip(0..).collect();
        let mut pairs: Vec<Option<Pair>> = vec![None; names.len() * names.len()];
        for conversation in conversations {
            let kept = conversation.annotations.iter().filter_map(|one| Some((*places.get(&*one.annotator)?, one)));
            let kept: Vec<_> = kept.collect();
            for &(row, reference) in &kept {
                for &(column, hypothesis) in kept.iter().filter(|other| other.0 != row) {
                    *pairs[row * names.len() + column].get_or_insert_default() +=
                        Pair::of(reference, hypothesis, conversation.utterances);
                }
            }
        }
        Self { left_out: labels.len() - names.len(), names: names.into_iter().map(Into::into).collect(), pairs }
    }

    /// The comparison of two annotators, if they are different people who share a conversation.
    pub fn pair(&self, reference: usize, hypothesis: usize) -> Option<&Pair> {
        self.pairs[reference * self.names.len() + hypothesis].as_ref()
    }

    /// The spread of a measure over the pairs for which it is defined.
    pub fn spread(&self, measure: fn(&Pair) -> Measure) -> Option<Summary> {
        Summary::of(self.pairs.iter().flatten().filter_map(|pair| measure(pair).ok()))
    }

    /// A row for each such ordered pair.
    pub fn table(&self) -> Table {
        let name = |place: usize| &*self.names[place % self.names.len()];
        let rows = self.pairs.iter().enumerate().filter_map(|(cell, pair)| {
            Some([row![name(cell / self.names.len()), name(cell)], measure_cells(pair.as_ref()?)].concat())
        });
        Table::new("pairs_overall", with_measures(&[REFERENCE, HYPOTHESIS]), rows.collect())
    }
}

pub fn overall(analysis: &Analysis) -> Table {
    Matrix::of(analysis.conversations()).table()
}
