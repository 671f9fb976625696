//! Groups and conditions in figures.

use crowdseg_core::study::groups::Measure;
use crowdseg_core::study::nesting::Nesting;
use crowdseg_formats::{Cell, Kind, Table, row};

use super::factor::{Factor, Group, Pair};
use crate::columns::{CONDITION, CONVERSATION, MEAN_LENGTH, P, Spec, UTTERANCE, columns, estimate_cells, seconds};
use crate::{Analysis, Method};

const ATTRIBUTE: Spec = ("attribute", "Attribute", Kind::Text);
const GROUP: Spec = ("group", "Group", Kind::Text);
const GROUP_A: Spec = ("group_a", "Group", Kind::Text);
const GROUP_B: Spec = ("group_b", "Against", Kind::Text);
const DIFFERENCE: Spec = ("difference", "Difference", Kind::Decimals(3));

fn attributes(analysis: &Analysis) -> &[Factor] {
    analysis.groups().map_or(&[], |attributes| attributes)
}

fn conditions(analysis: &Analysis) -> &[Factor] {
    analysis.conditions().map_or(&[], |conditions| conditions)
}

/// Rates are measured by the step of the grid, and given by the site of the bins.
pub(super) fn rate_scale(analysis: &Analysis) -> f64 {
    analysis.axis().length(1) / analysis.grid_axis().length(1)
}

fn pair_cells(factor: &Factor, pair: &Pair) -> Vec<Cell> {
    let [first, second] = factor.values(pair);
    row![&*factor.name, first, second]
}

fn summary(
    name: &str,
    first: [Spec; 2],
    analysis: &Analysis,
    factors: &[Factor],
    count_boundaries: impl Fn(&Group) -> usize,
) -> Table {
    let rest = [
        ("people", "People", Kind::Count),
        ("conversations", "Conversations", Kind::Count),
        ("rate", "Marks per place", Kind::Decimals(3)),
        ("rate_low", "95% from", Kind::Decimals(3)),
        ("rate_high", "To", Kind::Decimals(3)),
        MEAN_LENGTH,
        ("agreement", "Near F1 among them", Kind::Decimals(2)),
        ("chance", "By chance", Kind::Decimals(2)),
        ("above_chance", "Beyond chance", Kind::Decimals(2)),
        ("above_chance_low", "95% from", Kind::Decimals(2)),
        ("above_chance_high", "To", Kind::Decimals(2)),
        ("boundaries", "Boundaries", Kind::Count),
    ];
    let mut rows = Vec::new();
    for factor in factors {
        for group @ Group { value, means, conversations, .. } in &factor.groups {
            let rate = means.rate.map(|rate| rate.times(rate_scale(analysis)));
            let length = rate.filter(|rate| rate.value > 0.0).map(|rate| rate.value.recip());
            let cells = [
                row![&*factor.name, &**value, means.people, conversations.len()],
                estimate_cells(rate),
                row![length, means.matches.near_f1(), means.matches.chance_f1()],
                estimate_cells(means.above_chance),
                row![count_boundaries(group)],
            ];
            rows.push(cells.concat());
        }
    }
    Table::new(name, columns(&[&first[..], &rest].concat()), rows)
}

pub fn group_summary(analysis: &Analysis) -> Table {
    let own = |group: &Group| group.boundaries.values().map(Vec::len).sum();
    summary("group_summary", [ATTRIBUTE, GROUP], analysis, attributes(analysis), own)
}

pub fn condition_summary(analysis: &Analysis) -> Table {
    // A condition is whole conversations, so the decisions on them count. A group is only some of their people.
    let decided = |&index: &usize| analysis.adjudicated(index, Method::Consensus).map_or(0, |sites| sites.len());
    let first = [CONDITION, ("value", "Value", Kind::Text)];
    summary("condition_summary", first, analysis, conditions(analysis), |group| {
        group.conversations.iter().map(decided).sum()
    })
}

/// A row for each measure of each pair of groups, within each condition; and then of each pair of conditions.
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
        ("confounded", "No conversation in common", Kind::YesNo),
        ("shared", "Conversations in common", Kind::Count),
        ("paired", "People on both sides", Kind::Count),
        CONDITION,
    ]);
    let mut rows = Vec::new();
    let mut add = |analysis: &Analysis, factors: &[Factor]| {
        for (factor, pair) in factors.iter().flat_map(|factor| factor.pairs.iter().map(move |pair| (factor, pair))) {
            let comparison = &pair.comparison;
            for (measure, test) in Measure::ALL.into_iter().zip(comparison.tests) {
                let scale = if measure == Measure::Rate { rate_scale(analysis) } else { 1.0 };
                let p = test.map(|test| test.p);
                let result =
                    row![measure.name(), test.map(|test| test.difference * scale), p, p.map(|p| factor.adjusted(p))];
                let design = row![comparison.draws, comparison.items == 0, comparison.items, comparison.paired];
                rows.push([pair_cells(factor, pair), result, design, row![analysis.condition_label()]].concat());
            }
        }
    };
    analysis.each_condition().for_each(|one| add(&one, attributes(&one)));
    if analysis.has_conditions() {
        add(analysis, conditions(analysis));
    }
    Table::new("group_tests", header, rows)
}

pub(super) fn coarse_and_fine<'a>(factor: &'a Factor, pair: &Pair, nesting: &Nesting) -> [&'a str; 2] {
    let [first, second] = factor.values(pair);
    if nesting.first_is_coarse { [first, second] } else { [second, first] }
}

/// A row for each coarse and fine condition of the same people.
pub(crate) fn nesting(analysis: &Analysis) -> Table {
    let header = columns(&[
        CONDITION,
        ("coarse", "Fewer marks", Kind::Text),
        ("fine", "More marks", Kind::Text),
        ("people", "People", Kind::Count),
        ("marks", "Coarse marks", Kind::Count),
        ("distance", "Distance to a fine mark", Kind::Decimals(2)),
        ("expected", "When shifted", Kind::Decimals(2)),
        ("unit", "In", Kind::Text),
        P,
    ]);
    let mut rows = Vec::new();
    for factor in conditions(analysis) {
        for (pair, it) in factor.pairs.iter().filter_map(|pair| Some((pair, pair.nesting.as_ref()?))) {
            let [coarse, fine] = coarse_and_fine(factor, pair, it);
            let unit = if it.is_timed { "seconds" } else { "utterances" };
            rows.push(row![&*factor.name, coarse, fine, it.people, it.marks, it.distance, it.expected, unit, it.p]);
        }
    }
    Table::new("nesting", header, rows)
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
            for place in &pair.places {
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
