//! How far the annotators agree on the types of segments.

use std::cmp::Reverse;

use crowdseg_core::agreement::TypeAgreement;
use crowdseg_formats::{Kind, Table, row};

use crate::Analysis;
use crate::columns::columns;
use crate::words::{decimals, grouped, percent};

fn agreement(analysis: &Analysis) -> TypeAgreement<'_> {
    TypeAgreement::of(analysis.conversations().iter().map(AsRef::as_ref))
}

/// One row, if two annotators gave any unit a type.
pub fn table(analysis: &Analysis) -> Table {
    let header = columns(&[
        ("units", "Utterances", Kind::Count),
        ("types", "Types", Kind::Count),
        ("agreed", "Share with one type", Kind::Decimals(2)),
        ("alpha", "Krippendorff's α", Kind::Decimals(2)),
    ]);
    let all = agreement(analysis);
    let row =
        (all.units > 0).then(|| row![all.units, all.given.len(), all.agreed as f64 / all.units as f64, all.alpha()]);
    Table::new("type_agreement", header, Vec::from_iter(row))
}

/// A row for each pair of types that two annotators gave one unit: first the confusions, the commonest at the top.
pub fn confusions(analysis: &Analysis) -> Table {
    let header = columns(&[
        ("type_a", "One said", Kind::Text),
        ("type_b", "Another said", Kind::Text),
        ("units", "Utterances", Kind::Count),
    ]);
    let mut pairs = Vec::from_iter(agreement(analysis).pairs);
    pairs.sort_by_key(|&([one, other], units)| (one == other, Reverse(units)));
    Table::new(
        "type_confusions",
        header,
        pairs.into_iter().map(|([one, other], units)| row![one, other, units]).collect(),
    )
}

/// For the page and for a paper alike. `None` where there is one type or none, and so nothing to agree on.
pub fn finding(analysis: &Analysis) -> Option<String> {
    let all = agreement(analysis);
    Some(format!(
        "On the types of segments, α (Krippendorff, 2004) was {}: of the {} {} that two or more annotators gave a type, {} \
         had the same from all.",
        decimals(all.alpha()?, 2),
        grouped(all.units),
        analysis.nouns().unit.plural(),
        percent(all.agreed as f64 / all.units as f64),
    ))
}
