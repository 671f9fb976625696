//! How much some people mark and how well they agree, with intervals that allow for other people.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Estimate;
use super::pairs::{MOST_COMPARED, sample};
use crate::chance::Matches;
use crate::jackknife::Doubt;
use crate::score::share;
use crate::{Corpus, Near};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Means {
    pub people: usize,
    /// Marks per judged site of the grid.
    pub rate: Option<Estimate>,
    /// Pooled over each two of them in each conversation.
    pub matches: Matches,
    pub above_chance: Option<Estimate>,
}

#[derive(Default)]
struct Share {
    marks: u64,
    labels: u64,
    matches: Matches,
}

impl Means {
    /// The corpus is on its grid.
    pub fn of(corpus: &Corpus, near: Near) -> Self {
        let mut all = Share::default();
        let mut people = BTreeMap::<&str, Share>::new();
        for conversation in &corpus.conversations {
            for one in &conversation.annotations {
                for share in [&mut all, people.entry(&one.annotator).or_default()] {
                    share.marks += one.marks.len() as u64;
                    share.labels += u64::from(one.judged_sites());
                }
            }
            let sampled = sample(conversation, MOST_COMPARED).into_iter().map(|at| &conversation.annotations[at]);
            let sampled = Vec::from_iter(sampled);
            for (place, one) in sampled.iter().enumerate() {
                for other in &sampled[..place] {
                    let matches =
                        Matches::of(one, other, near.steps(conversation), Matches::shifts_in_crowd(sampled.len()));
                    all.matches += matches;
                    for name in [&one.annotator, &other.annotator] {
                        people.entry(name).or_default().matches += matches;
                    }
                }
            }
        }
        let estimate = |without: &dyn Fn(&Share) -> Option<f64>| {
            Some(Estimate::new(without(&Share::default())?, Doubt::of(people.values().filter_map(without))))
        };
        Self {
            people: people.len(),
            rate: estimate(&|one| share(all.marks - one.marks, all.labels - one.labels)).map(|it| it.between(0.0, 1.0)),
            matches: all.matches,
            above_chance: estimate(&|one| (all.matches - one.matches).above_chance())
                .map(|it| it.between(all.matches.chance_f1().map_or(0.0, |chance| -chance / (1.0 - chance)), 1.0)),
        }
    }
}
