//! How well the cue segmenters do (1993, Tables 2 to 4).

use std::collections::BTreeMap;

use crowdseg_core::cues::{Evaluation, PausePoint, Rates, Segmenter, Strength};
use crowdseg_core::summary::Summary;
use crowdseg_formats::{Cell, Kind, Table, row};

use crate::columns::{CONVERSATION, SPREAD, Spec, columns, spread_cells};
use crate::words::{count, grouped, percent};
use crate::{Analysis, Method};

/// A segmenter or, as `None`, the mean annotator.
pub type Who = Option<Segmenter>;

const SEGMENTER: Spec = ("segmenter", "Segmenter", Kind::Segmenter);
const RATES: [Spec; 4] = [
    ("recall", "Recall", Kind::Decimals(2)),
    ("precision", "Precision", Kind::Decimals(2)),
    ("fallout", "Fallout", Kind::Decimals(2)),
    ("error", "Error", Kind::Decimals(2)),
];

/// The name for people of a segmenter or the mean annotator.
pub fn title(who: Who) -> &'static str {
    who.map_or("Mean annotator", Segmenter::title)
}

fn name(who: Who) -> &'static str {
    who.map_or("annotators", Segmenter::name)
}

pub(crate) fn title_of(named: &str) -> Option<&'static str> {
    everyone().find(|&who| name(who) == named).map(title)
}

fn everyone() -> impl Iterator<Item = Who> {
    Segmenter::EVERY.into_iter().map(Some).chain([None])
}

fn done(analysis: &Analysis) -> &[Evaluation] {
    analysis.cues().map_or(&[], |cues| &cues.evaluations)
}

fn mean(values: impl Iterator<Item = Option<f64>>) -> Option<f64> {
    Some(Summary::of(values.flatten())?.mean)
}

/// Each one's entries over the conversations: the segmenters, then the annotators.
fn gathered<T: Copy>(analysis: &Analysis, entries: fn(&Evaluation) -> &[(Who, T)]) -> Vec<(Who, Vec<T>)> {
    let of = |who: Who| done(analysis).iter().flat_map(entries).filter(|one| one.0 == who).map(|one| one.1).collect();
    everyone().map(|who| (who, of(who))).filter(|(_, entries): &(_, Vec<T>)| !entries.is_empty()).collect()
}

pub fn scores(analysis: &Analysis) -> Table {
    let rows = analysis.conversations().iter().zip(done(analysis)).flat_map(|(conversation, evaluation)| {
        evaluation.rates.iter().map(|&(who, [a, b, c, d])| row![&*conversation.name, name(who), a, b, c, d])
    });
    Table::new("scores", columns(&[&[CONVERSATION, SEGMENTER], &RATES[..]].concat()), rows.collect())
}

/// Each one's rates, averaged over the conversations where they are defined.
pub fn mean_rates(analysis: &Analysis) -> Vec<(Who, Rates)> {
    let means = |each: &[Rates]| std::array::from_fn(|rate| mean(each.iter().map(|rates| rates[rate])));
    gathered(analysis, |one| &one.rates).into_iter().map(|(who, each)| (who, means(&each))).collect()
}

/// The paper's Table 3.
pub fn overall(analysis: &Analysis) -> Table {
    let rows = mean_rates(analysis).into_iter().map(|(who, [a, b, c, d])| row![name(who), a, b, c, d]);
    Table::new("scores_overall", columns(&[&[SEGMENTER][..], &RATES].concat()), rows.collect())
}

/// The spread of each rate over conversations, which the paper gives in its text.
pub fn summary(analysis: &Analysis) -> Table {
    let mut rows: Vec<Vec<Cell>> = Vec::new();
    for (who, each) in gathered(analysis, |one| &one.rates) {
        for (place, rate) in RATES.iter().enumerate() {
            let spread = spread_cells(each.iter().filter_map(|rates| rates[place]));
            rows.push([row![name(who), rate.0], spread].concat());
        }
    }
    let header = columns(&[&[SEGMENTER, ("measure", "Measure", Kind::Text)][..], &SPREAD].concat());
    Table::new("scores_summary", header, rows)
}

/// One cell pair of the paper's Table 4: means over conversations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeanStrength {
    /// The exact number of votes.
    pub votes: u32,
    /// The sites with that many, per conversation.
    pub sites: f64,
    /// The share of them that were proposed.
    pub recall: Option<f64>,
    /// The share of the proposals that are among them.
    pub precision: Option<f64>,
}

/// Each one's scores at each number of votes. A conversation with no such site has no recall there, and precision 0.
pub fn mean_strengths(analysis: &Analysis) -> Vec<(Who, Vec<MeanStrength>)> {
    let average = |(who, each): (Who, Vec<Strength>)| {
        let conversations = done(analysis).iter().filter(|one| one.rates.iter().any(|rates| rates.0 == who)).count();
        let mut by_votes: BTreeMap<u32, Vec<Strength>> = BTreeMap::new();
        each.into_iter().for_each(|strength| by_votes.entry(strength.votes).or_default().push(strength));
        let proposing = by_votes.get(&1).map_or(0, |each| each.iter().filter(|one| one.precision.is_some()).count());
        let means = by_votes.iter().map(|(&votes, each)| MeanStrength {
            votes,
            sites: each.iter().map(|one| one.sites).sum::<u64>() as f64 / conversations as f64,
            recall: mean(each.iter().map(|one| one.recall)),
            precision: mean(
                each.iter().filter_map(|one| one.precision).chain(std::iter::repeat(0.0)).take(proposing).map(Some),
            ),
        });
        (who, means.collect())
    };
    gathered(analysis, |one| &one.strengths).into_iter().map(average).collect()
}

/// The paper's Table 4, a row for each segmenter and number of votes.
pub fn by_strength(analysis: &Analysis) -> Table {
    let rows = mean_strengths(analysis).into_iter().flat_map(|(who, each)| {
        each.into_iter().map(move |at| row![name(who), at.votes, at.sites, at.recall, at.precision])
    });
    let sizes = [("strength", "Votes", Kind::Count), ("sites", "Places per conversation", Kind::Decimals(1))];
    Table::new("scores_by_strength", columns(&[&[SEGMENTER][..], &sizes, &RATES[..2]].concat()), rows.collect())
}

/// The pause segmenter at each minimum, from counts pooled over the corpus.
pub fn pause_curve(analysis: &Analysis) -> Table {
    let points = analysis.cues().map(|cues| cues.pause_curve.clone()).unwrap_or_default();
    let minimum = ("minimum", "Longer than (s)", Kind::Decimals(2));
    let f_score = ("f_score", "F", Kind::Decimals(2));
    Table::lazy("pause_curve", columns(&[&[minimum], &RATES[..], &[f_score]].concat()), points.len(), move |row| {
        let PausePoint { minimum, confusion: counts, .. } = points[row];
        row![minimum, counts.recall(), counts.precision(), counts.fallout(), counts.error(), counts.f_score()]
    })
}

/// Which segmenter best balances recall and precision, beside the mean annotator.
pub fn best_segmenter(rates: &[(Who, Rates)], target: Method) -> String {
    let scored = rates.iter().filter_map(|&(who, [recall, precision, ..])| Some((who, recall?, precision?)));
    let f_score =
        |&(_, recall, precision): &(Who, f64, f64)| recall * precision / (recall + precision).max(f64::EPSILON);
    let best = scored.clone().filter(|one| one.0.is_some()).rev().max_by(|a, b| f_score(a).total_cmp(&f_score(b)));
    let Some((who, recall, precision)) = best else {
        return format!("No cue can be scored: the cues, or {}, put no boundary here.", target.in_sentence());
    };
    let people = scored
        .filter(|one| one.0.is_none())
        .map(|one| format!(" For the mean annotator, those shares are {} and {}.", percent(one.1), percent(one.2)));
    format!(
        "“{}” comes closest to {}: it finds {} of the boundaries, and {} of its proposals are boundaries.{}",
        title(who),
        target.in_sentence(),
        percent(recall),
        percent(precision),
        people.collect::<String>()
    )
}

/// Which segmenter does best in one conversation or, with `None`, in the corpus.
pub fn finding(analysis: &Analysis, conversation: Option<usize>) -> String {
    let target = analysis.settings().cue_target;
    match conversation.zip(analysis.cues()) {
        Some((index, output)) if output.proposals[index].iter().next().is_none() => {
            analysis.reword("This conversation has no transcript or coding to take cues from.")
        }
        Some((index, output)) => best_segmenter(&output.evaluations[index].rates, target),
        None => best_segmenter(&mean_rates(analysis), target),
    }
}

/// The minimum pause with the highest F, and a sentence about it.
pub fn best_pause(curve: &[PausePoint]) -> Option<(f64, String)> {
    let scored = curve.iter().filter_map(|point| Some((point.confusion.f_score()?, point)));
    let (f_score, best) = scored.rev().max_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 > 0.0)?;
    let hits = best.confusion.hits;
    let proposed = best.confusion.hits + best.confusion.false_alarms;
    let sentence = format!(
        "Counting only pauses longer than {} s does best here (F {f_score:.2}): {} of {} fall on a boundary.",
        best.minimum,
        grouped(hits),
        count(proposed, "such pause")
    );
    Some((best.minimum, sentence))
}
