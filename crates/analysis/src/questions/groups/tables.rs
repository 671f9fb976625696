//! Groups and conditions in figures.

use crowdseg_core::study::groups::Measure;
use crowdseg_formats::{Cell, Kind, Table, row};

use super::attributes::{Attribute, Group, Pair};
use crate::columns::{CONVERSATION, MEAN_LENGTH, P, Spec, UTTERANCE, columns, seconds};
use crate::{Analysis, Method};

const ATTRIBUTE: Spec = ("attribute", "Attribute", Kind::Text);
const GROUP: Spec = ("group", "Group", Kind::Text);
const GROUP_A: Spec = ("group_a", "Group", Kind::Text);
const GROUP_B: Spec = ("group_b", "Against", Kind::Text);
const DIFFERENCE: Spec = ("difference", "Difference", Kind::Decimals(3));

fn attributes(analysis: &Analysis) -> &[Attribute] {
    analysis.groups().map_or(&[], |attributes| attributes)
}

fn pair_cells(attribute: &Attribute, pair: &Pair) -> Vec<Cell> {
    let [first, second] = attribute.values(pair);
    row![&*attribute.name, first, second]
}

fn summary<'a>(
    name: &str,
    first: [Spec; 2],
    groups: impl Iterator<Item = (&'a str, &'a Group)>,
    count_boundaries: impl Fn(&Group) -> usize,
) -> Table {
    let rest = [
        ("people", "People", Kind::Count),
        ("conversations", "Conversations", Kind::Count),
        ("rate", "Marks per site", Kind::Decimals(3)),
        MEAN_LENGTH,
        ("agreement", "Agreement, near F1", Kind::Decimals(3)),
        ("boundaries", "Consensus boundaries", Kind::Count),
    ];
    let rows = groups.map(|(owner, group)| {
        let length = group.rate.filter(|&rate| rate > 0.0).map(f64::recip);
        let boundaries = count_boundaries(group);
        let conversations = group.boundaries.len();
        row![owner, &*group.value, group.people, conversations, group.rate, length, group.agreement, boundaries]
    });
    Table::new(name, columns(&[&first[..], &rest].concat()), rows.collect())
}

pub fn group_summary(analysis: &Analysis) -> Table {
    let groups = attributes(analysis).iter().flat_map(|one| one.groups.iter().map(|group| (&*one.name, group)));
    summary("group_summary", [ATTRIBUTE, GROUP], groups, |group| group.boundaries.values().map(Vec::len).sum())
}

pub fn condition_summary(analysis: &Analysis) -> Table {
    let conditions = analysis.conditions().into_iter().flat_map(|all| all.iter());
    let groups = conditions.flat_map(|one| one.groups.iter().map(|group| (&*one.name, group)));
    // A condition is whole conversations, so the decisions on them count. A group is only some of their people.
    let decided = |&index: &usize| analysis.adjudicated(index, Method::Consensus).map_or(0, |sites| sites.len());
    let first = [("condition", "Condition", Kind::Text), ("value", "Value", Kind::Text)];
    summary("condition_summary", first, groups, |group| group.boundaries.keys().map(decided).sum())
}

/// A row for each measure of each pair of groups.
pub fn group_tests(analysis: &Analysis) -> Table {
    let header = columns(&[
        ATTRIBUTE,
        GROUP_A,
        GROUP_B,
        ("measure", "Measure", Kind::Text),
        DIFFERENCE,
        P,
        ("p_holm", "p, adjusted", P.2),
        ("draws", "Permutations", Kind::Count),
        ("confounded", "Did other conversations", Kind::YesNo),
    ]);
    let mut rows = Vec::new();
    for attribute in attributes(analysis) {
        for pair in &attribute.pairs {
            let comparison = &pair.comparison;
            for (measure, test) in Measure::ALL.into_iter().zip(comparison.tests) {
                let p = test.map(|test| test.p);
                let result =
                    row![measure.name(), test.map(|test| test.difference), p, p.map(|p| attribute.adjusted(p))];
                rows.push(
                    [pair_cells(attribute, pair), result, row![comparison.draws, comparison.is_confounded]].concat(),
                );
            }
        }
    }
    Table::new("group_tests", header, rows)
}

/// A row for each place at which two groups' densities differ.
pub fn group_places(analysis: &Analysis) -> Table {
    let ends = [
        ("first", "From", Kind::End(seconds("first_seconds", "Marked from, s"))),
        ("last", "To", Kind::End(seconds("last_seconds", "Marked to, s"))),
    ];
    let header = columns(&[ATTRIBUTE, GROUP_A, GROUP_B, CONVERSATION, UTTERANCE, ends[0], ends[1], DIFFERENCE, P]);
    let mut rows = Vec::new();
    for attribute in attributes(analysis) {
        for pair in &attribute.pairs {
            for place in &pair.comparison.places {
                let name = &*analysis.conversations()[place.conversation].name;
                let cells = row![name, place.site + 1, place.first + 1, place.last + 1, place.difference, place.p];
                rows.push([pair_cells(attribute, pair), cells].concat());
            }
        }
    }
    Table::new("group_places", header, rows)
}

/// A row for each boundary of each group's own consensus.
pub(crate) fn group_boundaries(analysis: &Analysis) -> Table {
    let mut rows = Vec::new();
    for attribute in attributes(analysis) {
        for group in &attribute.groups {
            for (&index, sites) in &group.boundaries {
                let name = &*analysis.conversations()[index].name;
                rows.extend(sites.iter().map(|site| row![&*attribute.name, &*group.value, name, site + 1]));
            }
        }
    }
    Table::new("group_boundaries", columns(&[ATTRIBUTE, GROUP, CONVERSATION, UTTERANCE]), rows)
}
