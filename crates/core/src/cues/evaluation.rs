//! The segmenters beside the annotators: Tables 3 and 4 of Passonneau & Litman.

use serde::{Deserialize, Serialize};

use super::{Proposals, Segmenter, pause_before};
use crate::score::{Confusion, share};
use crate::summary::Summary;
use crate::{Annotation, Conversation};

/// Recall, precision, fallout and error, each undefined where its denominator is 0.
pub type Rates = [Option<f64>; 4];

/// One conversation's scores. `None` in place of a segmenter is the mean annotator.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evaluation {
    /// Each one against the target.
    pub rates: Vec<(Option<Segmenter>, Rates)>,
    /// Each one against the sites with each exact number of votes, from 1 to the most that a site has.
    pub strengths: Vec<(Option<Segmenter>, Strength)>,
}

/// A score against the sites with one exact number of votes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strength {
    /// That number.
    pub votes: u32,
    /// How many sites have it.
    pub sites: u64,
    /// The share of them that were proposed.
    pub recall: Option<f64>,
    /// The share of the proposals that are among them.
    pub precision: Option<f64>,
}

impl Evaluation {
    /// Scores `proposals` and the annotators against the ascending boundaries of `target`. A site that nobody judged
    /// counts for nothing.
    pub fn of(conversation: &Conversation, proposals: &Proposals, target: &[u32]) -> Self {
        let votes = conversation.votes();
        let mut sites_with = vec![0; votes.iter().map(|site| site.marks as usize + 1).max().unwrap_or(0)];
        votes.iter().for_each(|site| sites_with[site.marks as usize] += 1);
        let by_strength = |annotation: &Annotation| {
            let mut counts = vec![(0, 0); sites_with.len()];
            for (site, marked) in annotation.labels() {
                let (hits, judged) = &mut counts[votes[site as usize].marks as usize];
                *hits += u64::from(marked);
                *judged += 1;
            }
            let marks = annotation.marks.len() as u64;
            counts.into_iter().map(|(hits, judged)| [share(hits, judged), share(hits, marks)]).collect::<Vec<_>>()
        };
        let mut evaluation = Self::default();
        let mut add = |who: Option<Segmenter>, annotations: &[Annotation]| {
            let rates = annotations.iter().map(|annotation| Confusion::of(annotation, target));
            let rates: Vec<Rates> = rates.map(|c| [c.recall(), c.precision(), c.fallout(), c.error()]).collect();
            evaluation.rates.push((who, means(rates.iter())));
            let each: Vec<_> = annotations.iter().map(by_strength).collect();
            for (votes, &sites) in (0..).zip(&sites_with).skip(1) {
                let [recall, precision] = means(each.iter().map(|rates| &rates[votes as usize]));
                evaluation.strengths.push((who, Strength { votes, sites, recall, precision }));
            }
        };
        for (segmenter, boundaries) in proposals.iter() {
            let mut boundaries = boundaries.iter().peekable();
            let labels = (0..).zip(&votes).map(|(site, votes)| {
                let proposed = boundaries.next_if_eq(&&site).is_some();
                (votes.judged > 0).then_some(proposed)
            });
            add(Some(segmenter), &[Annotation::from_labels("", labels)]);
        }
        add(None, &conversation.annotations);
        evaluation
    }
}

fn means<'a, const N: usize>(rows: impl Iterator<Item = &'a [Option<f64>; N]> + Clone) -> [Option<f64>; N] {
    std::array::from_fn(|column| Summary::of(rows.clone().filter_map(|row| row[column])).map(|summary| summary.mean))
}

/// How the pause segmenter does at one minimum.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PausePoint {
    /// A pause counts if it is longer than this many seconds.
    pub minimum: f64,
    /// The counts, pooled over conversations.
    pub confusion: Confusion,
}

/// The pause segmenter at every minimum that changes its result, ascending from 0, against each conversation's target.
pub fn pause_curve<'a>(conversations: impl IntoIterator<Item = (&'a Conversation, &'a [u32])>) -> Vec<PausePoint> {
    let mut sites: Vec<(f64, bool)> = Vec::new();
    for (conversation, target) in conversations.into_iter().filter(|(one, _)| !one.transcript.is_empty()) {
        for (site, _) in (0..).zip(conversation.votes()).filter(|(_, votes)| votes.judged > 0) {
            let pause = pause_before(&conversation.transcript, site as usize + 1).filter(|&pause| pause > 0.0);
            sites.push((pause.unwrap_or(0.0), target.binary_search(&site).is_ok()));
        }
    }
    sites.sort_by(|one, other| one.0.total_cmp(&other.0));
    let hits = sites.iter().filter(|site| site.1).count() as u64;
    let mut confusion = Confusion { hits, false_alarms: sites.len() as u64 - hits, ..Confusion::default() };
    let mut curve = Vec::new();
    let mut minimum = 0.0;
    for equal in sites.chunk_by(|one, next| one.0 == next.0) {
        if equal[0].0 > 0.0 {
            curve.push(PausePoint { minimum, confusion });
        }
        let lost = equal.iter().filter(|site| site.1).count() as u64;
        let spared = equal.len() as u64 - lost;
        confusion.hits -= lost;
        confusion.misses += lost;
        confusion.false_alarms -= spared;
        confusion.rejections += spared;
        minimum = equal[0].0;
    }
    curve
}
