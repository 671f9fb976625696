//! What a zip or a workbook leaves out or shortens, so that its cost grows no faster than the crowd.

use crate::questions::agreement::pairs::MOST_IN_MATRIX;
use crate::questions::checks::sample::sampling;
use crate::tables::{self, Definition};
use crate::words::{count, list};
use crate::{Analysis, Method, Stage};

/// These have a row for each two people of a conversation.
const OF_PAIRS: [&str; 2] = ["dominance", "pairs"];
const LARGEST_CROWD: usize = 100;
/// This fits a conversation's whole crowd again for each of its people, which costs far more than a row.
const OF_REFITS: &str = "leave_one_out";
const LARGEST_REFITTED_CROWD: usize = 25;

fn has_crowd_over(analysis: &Analysis, largest: usize) -> bool {
    analysis.conversations().iter().any(|conversation| conversation.annotations.len() > largest)
}

fn tables_left_out(analysis: &Analysis) -> Vec<&'static str> {
    let refits = has_crowd_over(analysis, LARGEST_REFITTED_CROWD).then_some(OF_REFITS);
    refits
        .into_iter()
        .chain(has_crowd_over(analysis, LARGEST_CROWD).then_some(OF_PAIRS).into_iter().flatten())
        .collect()
}

/// Whether a stage is too slow to run unasked. The test of consistency grows with the square of all annotators.
pub fn is_skipped(analysis: &Analysis, stage: Stage) -> bool {
    match stage {
        Stage::Influence => has_crowd_over(analysis, LARGEST_REFITTED_CROWD),
        Stage::Consistency => !analysis.has(stage) && analysis.corpus().annotators().len() > LARGEST_CROWD,
        _ => false,
    }
}

pub fn included(analysis: &Analysis) -> Vec<&'static Definition> {
    let left_out = tables_left_out(analysis);
    tables::ALL.iter().filter(|table| !left_out.contains(&table.name)).collect()
}

/// What waits to be asked for, if anything does.
pub fn left_out(analysis: &Analysis) -> Option<String> {
    let names = tables_left_out(analysis);
    let noun = if names.len() == 1 { "table" } else { "tables" };
    let tables = (!names.is_empty()).then(|| format!("the {noun} {}", list(&names, names.len())));
    let test = is_skipped(analysis, Stage::Consistency)
        .then(|| "the test of consistency, in the tables consistency, consistency_nulls and claims".to_owned());
    let crowd = if names.len() > 1 || test.is_some() { LARGEST_CROWD } else { LARGEST_REFITTED_CROWD };
    let both = tables.into_iter().chain(test).reduce(|tables, test| format!("{tables}; and {test}"))?;
    Some(format!(
        "Every annotator is included. With over {crowd} of them, the slowest results are left out: {both}. You can still get any table by itself \
         under “One table” in Export, or with `crowdseg table`."
    ))
}

/// That, and each table that is shortened or rests on a sample.
pub(super) fn notes(analysis: &Analysis) -> Vec<String> {
    let of = |one: Analysis| Vec::from_iter(shortenings(&one).iter().map(|note| one.of_condition(note)));
    left_out(analysis).into_iter().chain(analysis.each_condition().flat_map(of)).collect()
}

fn shortenings(analysis: &Analysis) -> Vec<String> {
    let sampled = |table: &str, sites, eligible| sampling(sites, eligible).map(|how| format!("{table}: {how}"));
    let unranked = analysis.ranked(Method::Majority).map_or(0, |ranked| ranked.ranking.left_out);
    let notes = [
        (analysis.corpus().annotators().len() > MOST_IN_MATRIX)
            .then(|| format!("pairs_overall: Only the {MOST_IN_MATRIX} annotators with the most labels are in it.")),
        (unranked > 0)
            .then(|| format!("ranking: The {} with the fewest scores are not in it.", count(unranked, "annotator"))),
        (analysis.agreement().is_some_and(|agreement| agreement.pooled.pairwise.sampled))
            .then(|| "agreement: Each annotator was compared with only some of the others.".into()),
        analysis.held_out().and_then(|check| sampled("held_out and calibration", check.sites, check.eligible_sites)),
        analysis.repeat_check().and_then(|check| sampled("repeat_check", check.sites, check.eligible_sites)),
        analysis.stability().and_then(|curve| sampled("stability", curve.sites, curve.eligible_sites)),
    ];
    notes.into_iter().flatten().collect()
}
