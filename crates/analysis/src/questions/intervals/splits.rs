//! The CDF splits of the 2015 paper's Figure 5.

use std::collections::BTreeSet;

use crowdseg_core::Progress;
use crowdseg_core::splits::{Split, splits};
use crowdseg_core::summary::Summary;
use crowdseg_formats::{Kind, Table, row};

use crate::columns::{columns, seconds};
use crate::questions::{Reads, Work};
use crate::words::count;
use crate::{Analysis, Settings};

/// Each split in turn; none where there is too little to split.
pub type Output = Vec<Split>;

pub(in crate::questions) const STAGE: Work = Work { label: "Splitting the intervals", needs: &[], reads: Reads::Votes };

pub(in crate::questions) fn inputs(settings: &Settings) -> impl PartialEq {
    (settings.seed, settings.splits, settings.split_by)
}

pub(in crate::questions) fn compute(analysis: &Analysis, _: Progress) -> Output {
    let settings = analysis.settings();
    splits(analysis.corpus(), settings.split_by, settings.splits, settings.seed)
}

fn done(analysis: &Analysis) -> &[Split] {
    analysis.splits().map_or(&[], |splits| splits)
}

pub fn table(analysis: &Analysis) -> Table {
    let columns = columns(&[
        ("split", "Split", Kind::Count),
        ("max_gap", "Largest gap", Kind::Decimals(4)),
        ("p", "p", Kind::P),
        ("at_length", "At length", Kind::Length(seconds("at_seconds", "At length, s"))),
        ("first_half", "First half", Kind::Count),
        ("second_half", "Second half", Kind::Count),
    ]);
    let row = |(number, split): (u32, &Split)| {
        row![number, split.max_gap, split.p, split.cdfs[split.widest].0, split.sizes[0], split.sizes[1]]
    };
    Table::new("splits", columns, (1..).zip(done(analysis)).map(row).collect())
}

/// A row for the gaps and one for the p-values.
pub fn summary(analysis: &Analysis) -> Table {
    let row = |name: &str, value: fn(&Split) -> f64| {
        let summary = Summary::of(done(analysis).iter().map(value))?;
        Some(row![name, summary.mean, summary.sd(), summary.min, summary.max])
    };
    let columns = columns(&[
        ("statistic", "Statistic", Kind::Text),
        ("mean", "Mean", Kind::Decimals(4)),
        ("sd", "SD", Kind::Decimals(4)),
        ("min", "Least", Kind::Decimals(4)),
        ("max", "Greatest", Kind::Decimals(4)),
    ]);
    let rows = [row("largest gap", |split| split.max_gap), row("p", |split| split.p)];
    Table::new("splits_summary", columns, rows.into_iter().flatten().collect())
}

/// A split and its mirror image are one.
fn distinct_splits(splits: &[Split]) -> usize {
    let halves = |split: &Split| {
        let half = |side: usize| {
            (split.sizes[side], Vec::from_iter(split.cdfs.iter().map(|(_, shares)| shares[side].to_bits())))
        };
        BTreeSet::from([half(0), half(1)])
    };
    BTreeSet::from_iter(splits.iter().map(halves)).len()
}

/// Whether random halves of the intervals look alike.
pub fn finding(splits: &[Split]) -> String {
    let Some(gaps) = Summary::of(splits.iter().map(|split| split.max_gap)) else {
        return "There are too few segments to split into two halves.".into();
    };
    let differing = splits.iter().filter(|split| split.p < 0.05).count();
    let distinct = distinct_splits(splits);
    let repeats = (distinct < splits.len()).then(|| format!(" ({distinct} different)"));
    format!(
        "The segments were dealt into two halves, in {}{}. The largest gap between the halves' curves is {:.3} on average, \
         and {} of the splits showed a difference at p < .05.",
        count(gaps.count, "random split"),
        repeats.unwrap_or_default(),
        gaps.mean,
        if differing == 0 { "none".into() } else { differing.to_string() }
    )
}
