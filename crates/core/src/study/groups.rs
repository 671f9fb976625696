//! Two groups of people, or two conditions, compared within the items that both did.
//!
//! Each item gives a difference, which weighs n₁ n₂ / (n₁ + n₂). Its p comes from dealing people between the two sides.

mod places;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::places::Place;
use super::pairs::{Couple, Total, couples};
use super::permutation::{Permutations, Seat};
use super::{Options, ROUNDING, p_value};
use crate::chance::Matches;
use crate::random::lot;
use crate::{Annotation, Conversation, Progress};

/// Of a larger side, the people who judged most stand for it.
pub const MOST_IN_GROUP: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    /// Marks per site, first side minus second. Two-sided.
    Rate,
    /// Near F1 above chance within the side, first minus second. Two-sided.
    Agreement,
    /// How much better pairs on one side agree than pairs across, beyond what each person's own agreement with everybody
    /// predicts. A side that only notices fewer of the same boundaries does not differ in it. One-sided.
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
    /// How many items both sides did. With none, side and material are confounded, and nothing is tested.
    pub items: usize,
    /// How many people are on both sides.
    pub paired: usize,
    /// In the order of [`Measure::ALL`]. `None` where no item has people enough.
    pub tests: [Option<Test>; 3],
    pub draws: u32,
    /// The lowest p that so few people could give.
    pub least_p: f64,
}

/// One piece of material, on its grid, with the labels of each side.
pub struct Item<'a> {
    /// It says what is near, and how long the item is.
    pub conversation: &'a Conversation,
    pub sides: [Vec<&'a Annotation>; 2],
}

/// Someone's labels on one item.
#[derive(Clone, Copy)]
struct Pass<'a> {
    person: usize,
    is_first: bool,
    labels: &'a Annotation,
}

impl Pass<'_> {
    /// 0 for the first side and 1 for the second, once some people have changed sides.
    fn side(&self, changed: &[bool]) -> usize {
        usize::from(self.is_first == changed[self.person])
    }
}

/// An item that both sides did.
struct Shared<'a> {
    /// Its position among the items that were given.
    position: usize,
    conversation: &'a Conversation,
    passes: Vec<Pass<'a>>,
}

/// Who did what, in an order that owes nothing to names.
pub struct Design<'a> {
    items: Vec<Shared<'a>>,
    seats: Vec<Seat>,
    options: Options,
}

impl<'a> Design<'a> {
    pub fn new(items: &[Item<'a>], options: &Options) -> Self {
        let mut by_name = BTreeMap::<&str, Vec<(usize, bool, &Annotation)>>::new();
        for (position, item) in
            items.iter().enumerate().filter(|(_, item)| item.sides.iter().all(|side| !side.is_empty()))
        {
            for (side, is_first) in item.sides.iter().zip([true, false]) {
                side.iter().for_each(|&one| by_name.entry(&one.annotator).or_default().push((position, is_first, one)));
            }
        }
        let mut people = Vec::from_iter(by_name.into_values());
        people.sort_by_cached_key(|passes| {
            let labels: u64 = passes.iter().map(|(.., one)| u64::from(one.judged_sites())).sum();
            (Reverse(labels), lot(0, passes.iter().map(|&(.., one)| one)))
        });

        let mut seats = Vec::<Seat>::new();
        let mut sizes = BTreeMap::<Option<bool>, usize>::new();
        let mut shared = BTreeMap::<usize, Vec<Pass>>::new();
        for passes in people {
            let is_first = Some(passes[0].1).filter(|&first| passes.iter().all(|pass| pass.1 == first));
            let size = sizes.entry(is_first).or_default();
            *size += 1;
            if *size <= MOST_IN_GROUP {
                for &(position, is_first, labels) in &passes {
                    shared.entry(position).or_default().push(Pass { person: seats.len(), is_first, labels });
                }
                seats.push(Seat { is_first, items: passes.iter().map(|pass| pass.0).collect() });
            }
        }
        let shared = shared.into_iter().map(|(position, passes)| Shared {
            position,
            conversation: items[position].conversation,
            passes,
        });
        Self { items: shared.collect(), seats, options: *options }
    }

    /// `budget` is about how many steps it may take.
    pub fn compare(&self, budget: f64, progress: Progress) -> Comparison {
        let couples_of = |item: &Shared| {
            couples(
                &Vec::from_iter(item.passes.iter().map(|pass| pass.labels)),
                self.options.near.steps(item.conversation),
            )
        };
        let couples = Vec::from_iter(self.items.iter().map(couples_of));
        let steps: usize = couples.iter().map(|couples| couples.len() + 20).sum();
        let draws = if self.items.is_empty() { 0 } else { self.options.draws_within(budget, steps as f64, 9999) };
        let differences = |changed: &[bool]| {
            let mut totals = [Total::default(); 3];
            for (item, couples) in self.items.iter().zip(&couples) {
                item.add_differences(couples, changed, &mut totals);
            }
            totals.map(Total::mean)
        };

        let observed = differences(&vec![false; self.seats.len()]);
        let mut permutations = Permutations::new(&self.seats, self.options.seed);
        let mut reached = [0; 3];
        for draw in 0..draws {
            progress(f64::from(draw) / f64::from(draws));
            let drawn = differences(&permutations.deal());
            for (at, measure) in Measure::ALL.into_iter().enumerate() {
                let falls_short = |(drawn, observed)| measure.extremity(drawn) < measure.extremity(observed) - ROUNDING;
                reached[at] += u32::from(!drawn[at].zip(observed[at]).is_some_and(falls_short));
            }
        }
        Comparison {
            items: self.items.len(),
            paired: self.seats.iter().filter(|seat| seat.is_first.is_none()).count(),
            tests: [0, 1, 2].map(|at| Some(Test { difference: observed[at]?, p: p_value(reached[at], draws) })),
            draws,
            least_p: permutations.least_p(),
        }
    }
}

impl Shared<'_> {
    /// Adds this item's difference in each measure, where it has one.
    fn add_differences(&self, couples: &[Couple], changed: &[bool], totals: &mut [Total; 3]) {
        const ACROSS: usize = 2;
        let sides = Vec::from_iter(self.passes.iter().map(|pass| pass.side(changed)));
        let mut people = [0.0; 2];
        let mut rates = [Total::default(); 2];
        for (pass, &side) in self.passes.iter().zip(&sides) {
            people[side] += 1.0;
            rates[side].sum += pass.labels.marks.len() as f64;
            rates[side].weight += f64::from(pass.labels.judged_sites());
        }
        let mut matches = [Matches::default(); 3];
        let mut kinship = [Total::default(); 2];
        for couple in couples {
            let [one, other] = couple.ends.map(|end| sides[end]);
            matches[if one == other { one } else { ACROSS }] += couple.matches;
            kinship[usize::from(one != other)].add(couple.kinship, 1.0);
        }
        let pairs = [
            (rates[0].mean(), rates[1].mean()),
            (matches[0].above_chance(), matches[1].above_chance()),
            (kinship[0].mean(), kinship[1].mean()),
        ];
        let weight = people[0] * people[1] / (people[0] + people[1]);
        for (total, (first, second)) in totals.iter_mut().zip(pairs) {
            if let Some((first, second)) = first.zip(second) {
                total.add(first - second, weight);
            }
        }
    }
}
