//! Whether groups and conditions differ, in sentences that a paper can take as they are.

use crowdseg_core::study::groups::{MOST_IN_GROUP, Measure};

use super::factor::{Factor, Group, LEVEL, MOST_GROUPS, Pair};
use super::tables::rate_scale;
use crate::words::{count, decimals, list, p_value, with_interval};
use crate::{Analysis, Axis};

const MOST_PAIRS_TOLD: usize = 3;

/// Each group's rate and agreement.
pub fn means(analysis: &Analysis, factor: &Factor) -> String {
    let of_group = |Group { value, means, .. }: &Group| {
        let rate = with_interval(means.rate?.times(rate_scale(analysis)), 3);
        let agreement =
            means.above_chance.map(|it| format!(", and their agreement beyond chance was {}", with_interval(it, 2)));
        Some(format!(
            "With {} “{value}”, {} marked at a rate of {rate} {}{}.",
            factor.name,
            count(means.people, "annotator"),
            analysis.axis().per_site(),
            agreement.unwrap_or_default()
        ))
    };
    Vec::from_iter(factor.groups.iter().filter_map(of_group)).join(" ")
}

/// What differs between a factor's values, by the adjusted p.
pub fn differences(analysis: &Analysis, factor: &Factor) -> String {
    let name = &factor.name;
    let told = Vec::from_iter(factor.pairs.iter().filter_map(|pair| pair_differences(analysis, factor, pair)));
    let tested = factor.pairs.iter().flat_map(|pair| pair.comparison.tests).flatten();
    let Some(least_p) = tested.map(|test| factor.adjusted(test.p)).reduce(f64::min) else {
        return format!(
            "No two values of {name} had any {} in common, so they could not be compared apart from the material.",
            analysis.nouns().item
        );
    };
    if told.is_empty() && factor.has_too_few_people() {
        return format!("There were too few annotators for any test to show a difference by {name}.");
    }
    if told.is_empty() {
        return format!(
            "No test showed a difference by {name} (smallest adjusted {}), though one could not be ruled out.",
            p_value(least_p)
        );
    }
    let more = told.len().saturating_sub(MOST_PAIRS_TOLD);
    let more = (more > 0).then(|| format!("Differences were also found in {}.", count(more, "more pair")));
    Vec::from_iter(told.into_iter().take(MOST_PAIRS_TOLD).chain(more)).join(" ")
}

fn pair_differences(analysis: &Analysis, factor: &Factor, pair: &Pair) -> Option<String> {
    let [first, second] = factor.values(pair);
    let mut parts = Vec::new();
    for (measure, test) in Measure::ALL.into_iter().zip(pair.comparison.tests) {
        let Some(test) = test.filter(|test| factor.adjusted(test.p) <= LEVEL) else { continue };
        let higher = if test.difference > 0.0 { first } else { second };
        let size = test.difference.abs();
        let p = format!("adjusted {}", p_value(factor.adjusted(test.p)));
        parts.push(match measure {
            Measure::Rate => {
                let size = decimals(size * rate_scale(analysis), 3);
                format!("the rate was higher for “{higher}” by {size} {} ({p})", analysis.axis().per_site())
            }
            Measure::Agreement => format!("agreement beyond chance was higher for “{higher}” by {size:.3} ({p})"),
            Measure::Placement => {
                // A slightly slower or less exact hand is enough to set two sides apart in time.
                let how = match analysis.axis() {
                    Axis::Units(_) => "marks fell in different places",
                    _ => "marks fell in different places or with different timing",
                };
                format!("{how} (by {} in agreement beyond chance, {p})", decimals(test.difference, 3))
            }
        });
    }
    let places = match pair.places.len() {
        0 => String::new(),
        places => format!(" The density of marks differed at {}.", count(places, "place")),
    };
    let name = &factor.name;
    (!parts.is_empty())
        .then(|| format!("Between {name} “{first}” and “{second}”, {}.{places}", list(&parts, parts.len())))
}

/// What the tests of a factor leave out, or cannot tell apart.
pub fn cautions(factor: &Factor) -> Vec<String> {
    let apart = Vec::from_iter(factor.pairs.iter().filter(|pair| pair.comparison.items == 0));
    let mut cautions = Vec::new();
    if !apart.is_empty() && apart.len() < factor.pairs.len() {
        let named = Vec::from_iter(apart.iter().map(|pair| factor.values(pair).join(" and ")));
        cautions.push(format!("These values had no material in common, and were not compared: {}.", named.join("; ")));
    }
    if factor.other_values > 0 {
        cautions.push(format!(
            "At most {MOST_GROUPS} values, each of two people or more, were compared, which left out {}.",
            count(factor.other_values, "other value")
        ));
    }
    if factor.groups.iter().any(|group| group.means.people > MOST_IN_GROUP) {
        cautions.push(format!("The tests took the {MOST_IN_GROUP} people of each group who had judged most."));
    }
    cautions
}

/// Whether each person's coarse marks lie near their fine ones, where there are such passes.
pub fn nesting(analysis: &Analysis, factor: &Factor) -> Vec<String> {
    let name = &factor.name;
    let told = |pair: &Pair| {
        let it = pair.nesting.as_ref()?;
        let [coarse, fine] = super::tables::coarse_and_fine(factor, pair, it);
        let unit = if it.is_timed { "s".into() } else { analysis.nouns().unit.plural() };
        Some(format!(
            "A mark with {name} “{coarse}” lay on average {:.2} {unit} from the same person's nearest mark with “{fine}”, \
             against {:.2} {unit} by chance, which {} ({}).",
            it.distance,
            it.expected,
            if it.p <= LEVEL { "was reliably nearer" } else { "was not shown to be nearer" },
            p_value(it.p),
        ))
    };
    factor.pairs.iter().filter_map(told).take(MOST_PAIRS_TOLD).collect()
}
