//! What a zip or a workbook leaves out or shortens, so that its cost grows no faster than the crowd.

use crate::questions::agreement::pairs::MOST_IN_MATRIX;
use crate::questions::checks::sample::sampling;
use crate::tables::{self, Definition};
use crate::words::{count, list};
use crate::{Analysis, Method, Stage};

/// These grow with the square of a conversation's crowd.
const OF_PAIRS: [&str; 3] = ["leave_one_out", "dominance", "pairs"];
const LARGEST_CROWD: usize = 100;

fn has_large_crowd(analysis: &Analysis) -> bool {
    analysis.conversations().iter().any(|conversation| conversation.annotations.len() > LARGEST_CROWD)
}

/// Whether a stage is too slow to run unasked. The test of consistency grows with the square of all annotators.
pub fn is_skipped(analysis: &Analysis, stage: Stage) -> bool {
    match stage {
        Stage::Influence => has_large_crowd(analysis),
        Stage::Consistency => !analysis.has(stage) && analysis.corpus().annotators().len() > LARGEST_CROWD,
        _ => false,
    }
}

pub fn included(analysis: &Analysis) -> Vec<&'static Definition> {
    let is_large = has_large_crowd(analysis);
    tables::ALL.iter().filter(|table| !(is_large && OF_PAIRS.contains(&table.name))).collect()
}

/// What waits to be asked for, if anything does.
pub fn left_out(analysis: &Analysis) -> Option<String> {
    let tables = has_large_crowd(analysis).then(|| format!("the tables {}", list(&OF_PAIRS, OF_PAIRS.len())));
    let test = is_skipped(analysis, Stage::Consistency)
        .then(|| "the test of consistency, in the tables consistency, consistency_nulls and claims".to_owned());
    let both = tables.into_iter().chain(test).reduce(|tables, test| format!("{tables}; and {test}"))?;
    Some(format!(
        "With over {LARGEST_CROWD} annotators, what grows with the square of the crowd is left out: {both}. Ask for each \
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
