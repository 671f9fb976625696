//! Two groups of people compared, by permuting people between them.

mod places;

use serde::{Deserialize, Serialize};

use self::places::Curves;
pub use self::places::Place;
use super::pairs::{Similarity, Total};
use super::permutation::Permutations;
use super::{Options, ROUNDING, p_value};
use crate::people::{Person, people};
use crate::{Corpus, Progress};

/// Of a larger group, the people who judged most stand for it.
pub const MOST_IN_GROUP: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    /// Marks per site, first group minus second. Two-sided.
    Rate,
    /// Mean near F1 within the group, first minus second. Two-sided.
    Agreement,
    /// Mean near F1 of the pairs within a group, minus that of the pairs across. One-sided.
    Placement,
}

impl Measure {
    pub const ALL: [Self; 3] = [Self::Rate, Self::Agreement, Self::Placement];

    pub fn name(self) -> &'static str {
        match self {
            Self::Rate => "rate",
            Self::Agreement => "agreement",
            Self::Placement => "placement",
        }
    }

    fn extremity(self, difference: f64) -> f64 {
        if self == Self::Placement { difference } else { difference.abs() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Test {
    pub difference: f64,
    /// The share of permutations that differ as much.
    pub p: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// How many of each were compared.
    pub people: [usize; 2],
    /// In the order of [`Measure::ALL`]. `None` where there are no pairs to take a mean of.
    pub tests: [Option<Test>; 3],
    /// Where their densities differ, in the order of the corpus.
    pub places: Vec<Place>,
    pub draws: u32,
    /// Whether no two people of different groups did the same conversations, which may then be what differs.
    pub is_confounded: bool,
}

/// `side` says whether someone is in the first group, the second or neither. `budget` is about how many steps it may take.
pub fn compare(
    corpus: &Corpus,
    side: impl Fn(&str) -> Option<bool>,
    options: &Options,
    budget: f64,
    progress: Progress,
) -> Comparison {
    let mut sizes = [0, 0];
    let mut is_first = Vec::new();
    let mut people = people(corpus);
    people.retain(|person| {
        let Some(first) = side(person.name).filter(|&first| sizes[usize::from(!first)] < MOST_IN_GROUP) else {
            return false;
        };
        sizes[usize::from(!first)] += 1;
        is_first.push(first);
        true
    });
    let similarity = Similarity::of(corpus, &people, &options.consensus);
    let rates: Vec<Total> = people.iter().map(rate).collect();
    let curves = Curves::new(corpus, &people);
    let draws = options.draws_within(budget, (sizes[0] * sizes[0]) as f64 + curves.steps(), 9999);

    let observed = differences(&rates, &similarity, &is_first);
    let mut permutations = Permutations::new(&people, &is_first, options.seed);
    let mut reached = [0; 3];
    let mut largest_gaps = Vec::new();
    for draw in 0..draws {
        progress(f64::from(draw) / f64::from(draws));
        let dealt = permutations.deal();
        let drawn = differences(&rates, &similarity, dealt);
        for (at, measure) in Measure::ALL.into_iter().enumerate() {
            let falls_short = |(drawn, observed)| measure.extremity(drawn) < measure.extremity(observed) - ROUNDING;
            reached[at] += u32::from(!drawn[at].zip(observed[at]).is_some_and(falls_short));
        }
        largest_gaps.push(curves.largest_gap(dealt));
    }
    Comparison {
        people: sizes,
        tests: [0, 1, 2].map(|at| Some(Test { difference: observed[at]?, p: p_value(reached[at], draws) })),
        places: curves.places(&is_first, largest_gaps),
        draws,
        is_confounded: permutations.is_confounded,
    }
}

fn rate(person: &Person) -> Total {
    let each = person.annotations.values();
    each.map(|one| Total { sum: one.marks.len() as f64, weight: one.judged_sites().into() }).sum()
}

fn differences(rates: &[Total], similarity: &Similarity, is_first: &[bool]) -> [Option<f64>; 3] {
    let rate = |side| rates.iter().zip(is_first).filter(|(_, own)| **own == side).map(|(&rate, _)| rate).sum::<Total>();
    let between = |first: Total, second: Total| Some(first.mean()? - second.mean()?);
    let sides = similarity.sides(is_first);
    [between(rate(true), rate(false)), between(sides.first, sides.second), sides.placement()]
}
