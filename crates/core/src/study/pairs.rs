//! How alike people are, two at a time.

use std::ops::{Add, AddAssign, Range, Sub};

use crate::agreement::matched;
use crate::people::Person;
use crate::random::lot;
use crate::{Annotation, Conversation, Corpus, consensus};

/// In a larger crowd, this many stand for the rest wherever everyone is compared with everyone.
pub(super) const MOST_COMPARED: usize = 300;

/// 2 × one-to-one matches that are near / marks of both, and 0 if neither has a mark. `None` if they share no site.
pub fn near_f1(one: &Annotation, other: &Annotation, near: u32) -> Option<f64> {
    let counts = matched(one, other, near);
    (counts != Default::default()).then(|| counts.f_score().unwrap_or(0.0))
}

/// The mean near F1 over every pair of annotators in each of some conversations.
pub fn mean_agreement<'a>(
    conversations: impl IntoIterator<Item = &'a Conversation>,
    options: &consensus::Options,
) -> Option<f64> {
    let mut all = Total::default();
    for conversation in conversations {
        let near = options.near_in(conversation);
        let crowd = sample(conversation, MOST_COMPARED);
        for (place, &one) in crowd.iter().enumerate() {
            let scores = crowd[..place]
                .iter()
                .filter_map(|&other| near_f1(&conversation.annotations[one], &conversation.annotations[other], near));
            scores.for_each(|score| all += Total::one(score));
        }
    }
    all.mean()
}

/// The positions of at most so many annotators, in an order that owes nothing to their names.
pub(super) fn sample(conversation: &Conversation, most: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..conversation.annotations.len()).collect();
    order.sort_by_cached_key(|&position| lot(0, [&conversation.annotations[position]]));
    order.truncate(most);
    order
}

/// The labels within a stretch of sites.
pub(super) fn within(annotation: &Annotation, stretch: &Range<u32>) -> Annotation {
    let clipped = annotation.judged.iter().map(|range| range.start.max(stretch.start)..range.end.min(stretch.end));
    Annotation {
        marks: annotation.marks.iter().copied().filter(|site| stretch.contains(site)).collect(),
        judged: clipped.filter(|range| !range.is_empty()).collect(),
        ..Annotation::default()
    }
}

/// A weighted sum, on its way to a mean.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Total {
    pub sum: f64,
    pub weight: f64,
}

impl Total {
    pub(super) fn one(value: f64) -> Self {
        Self { sum: value, weight: 1.0 }
    }

    pub(super) fn mean(self) -> Option<f64> {
        (self.weight > 0.0).then(|| self.sum / self.weight)
    }
}

impl Add for Total {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { sum: self.sum + other.sum, weight: self.weight + other.weight }
    }
}

impl Sub for Total {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { sum: self.sum - other.sum, weight: self.weight - other.weight }
    }
}

impl AddAssign for Total {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl std::iter::Sum for Total {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}

/// Someone's labels on one conversation, with their position among the people.
#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    pub person: usize,
    pub annotation: &'a Annotation,
}

/// For each conversation, those of the people who labelled it.
pub(super) fn members<'a>(corpus: &Corpus, people: &[Person<'a>]) -> Vec<Vec<Member<'a>>> {
    let mut members = vec![Vec::new(); corpus.conversations.len()];
    for (person, Person { annotations, .. }) in people.iter().enumerate() {
        for (&conversation, &annotation) in annotations {
            members[conversation].push(Member { person, annotation });
        }
    }
    members
}

/// A score for each pair of people, summed over their conversations.
pub(super) struct Similarity {
    rows: Vec<Vec<Total>>,
    row_totals: Vec<Total>,
}

/// The pairs within each of two groups, and across them.
pub(super) struct Sides {
    pub first: Total,
    pub second: Total,
    pub across: Total,
}

impl Sides {
    /// The mean of the pairs within a group, minus that of the pairs across.
    pub(super) fn placement(&self) -> Option<f64> {
        Some((self.first + self.second).mean()? - self.across.mean()?)
    }
}

impl Similarity {
    pub(super) fn empty(people: usize) -> Self {
        Self { rows: vec![vec![Total::default(); people]; people], row_totals: vec![Total::default(); people] }
    }

    /// By near F1.
    pub(super) fn of(corpus: &Corpus, people: &[Person], options: &consensus::Options) -> Self {
        let mut similarity = Self::empty(people.len());
        for (conversation, members) in corpus.conversations.iter().zip(members(corpus, people)) {
            let near = options.near_in(conversation);
            for (place, one) in members.iter().enumerate() {
                for other in &members[..place] {
                    if let Some(score) = near_f1(one.annotation, other.annotation, near) {
                        similarity.add(one.person, other.person, score);
                    }
                }
            }
        }
        similarity
    }

    pub(super) fn add(&mut self, one: usize, other: usize, score: f64) {
        for [row, column] in [[one, other], [other, one]] {
            self.rows[row][column] += Total::one(score);
            self.row_totals[row] += Total::one(score);
        }
    }

    pub(super) fn rows(&self) -> &[Vec<Total>] {
        &self.rows
    }

    /// Only the first group's pairs are visited: the rest follow from the rows' totals.
    pub(crate) fn sides(&self, is_first: &[bool]) -> Sides {
        let group: Vec<usize> = (0..is_first.len()).filter(|&person| is_first[person]).collect();
        let mut first = Total::default();
        for (place, &one) in group.iter().enumerate() {
            let row = &self.rows[one];
            first += group[..place].iter().map(|&other| row[other]).sum();
        }
        let across = group.iter().map(|&one| self.row_totals[one]).sum::<Total>() - first - first;
        let twice: Total = self.row_totals.iter().copied().sum();
        let all = Total { sum: twice.sum / 2.0, weight: twice.weight / 2.0 };
        Sides { first, second: all - first - across, across }
    }
}
