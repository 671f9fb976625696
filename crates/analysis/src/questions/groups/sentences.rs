//! Whether groups and conditions differ, in sentences.

use crowdseg_core::study::groups::{MOST_IN_GROUP, Measure, Test};

use super::attributes::{Attribute, MOST_GROUPS, Pair};
use super::conditions::Condition;
use crate::words::{count, list, p_value};

const LEVEL: f64 = 0.05;
const MOST_PAIRS_TOLD: usize = 3;

/// What differs between an attribute's groups, by the adjusted p.
pub fn differences(attribute: &Attribute) -> String {
    let told: Vec<String> = attribute.pairs.iter().filter_map(|pair| pair_differences(attribute, pair)).collect();
    let name = &attribute.name;
    if told.is_empty() {
        let values =
            Vec::from_iter(attribute.groups.iter().map(|group| format!("{} (n = {})", group.value, group.people)));
        let placement = match &attribute.pairs[..] {
            [pair] => pair.comparison.tests[Measure::Placement as usize],
            _ => None,
        };
        let placement =
            placement.map(|test| format!(" Placement is {:.3} ({}).", test.difference, adjusted(attribute, test)));
        return format!(
            "By {name}, no test shows a difference between {}.{} That does not show them to be alike.",
            list(&values, MOST_GROUPS),
            placement.unwrap_or_default()
        );
    }
    let more = told.len().saturating_sub(MOST_PAIRS_TOLD);
    let more = (more > 0).then(|| format!(" The tests also part {}.", count(more, "more pair")));
    let told = Vec::from_iter(told.into_iter().take(MOST_PAIRS_TOLD)).join(" ");
    format!("The groups by {name} differ. {told}{}", more.unwrap_or_default())
}

fn adjusted(attribute: &Attribute, test: Test) -> String {
    format!("adjusted {}", p_value(attribute.adjusted(test.p)))
}

fn pair_differences(attribute: &Attribute, pair: &Pair) -> Option<String> {
    let [first, second] = attribute.values(pair);
    let mut parts = Vec::new();
    for (measure, test) in Measure::ALL.into_iter().zip(pair.comparison.tests).rev() {
        let Some(test) = test.filter(|test| attribute.adjusted(test.p) <= LEVEL) else { continue };
        let higher = if test.difference > 0.0 { first } else { second };
        let size = test.difference.abs();
        let p = adjusted(attribute, test);
        parts.push(match measure {
            Measure::Rate => format!("{higher} makes {size:.3} more marks per site ({p})"),
            Measure::Agreement => format!("{higher} agrees better within itself, by {size:.3} in near F1 ({p})"),
            Measure::Placement => {
                format!("pairs within a group agree better than pairs across (placement {:.3}, {p})", test.difference)
            }
        });
    }
    let places = pair.comparison.places.len();
    // The places are tested pair by pair, so alone they do not show that any of several pairs differs.
    if places > 0 && (attribute.pairs.len() == 1 || !parts.is_empty()) {
        parts.push(format!("their densities differ at {}", count(places, "place")));
    }
    (!parts.is_empty()).then(|| format!("Between {first} and {second}, {}.", parts.join("; ")))
}

/// What the tests of an attribute leave out, or cannot tell apart.
pub fn cautions(attribute: &Attribute) -> Vec<String> {
    let apart = attribute.pairs.iter().filter(|pair| pair.comparison.is_confounded);
    let apart = Vec::from_iter(apart.map(|pair| attribute.values(pair).join(" and ")));
    let cautions = [
        (!apart.is_empty()).then(|| {
            format!(
                "No two people from different groups did the same set of conversations ({}), so what differs may be the conversations.",
                if apart.len() > 3 { format!("in {}", count(apart.len(), "comparison")) } else { apart.join("; ") }
            )
        }),
        (attribute.other_values > 0).then(|| {
            format!(
                "Not compared: {}. A group takes two people, and the {MOST_GROUPS} largest are compared.",
                count(attribute.other_values, "other value")
            )
        }),
        attribute.groups.iter().any(|group| group.people > MOST_IN_GROUP).then(|| {
            format!("The tests take the {MOST_IN_GROUP} people of each group who judged most.")
        }),
    ];
    cautions.into_iter().flatten().collect()
}

/// Whether each person's coarse marks lie near their fine ones.
pub fn finding(condition: &Condition) -> String {
    let name = &condition.name;
    if condition.pairs.is_empty() {
        return format!(
            "Nobody judged and marked a whole stimulus under two values of {name}, so their marks cannot be paired."
        );
    }
    let told = condition.pairs.iter().take(MOST_PAIRS_TOLD).map(|pair| {
        let it = &pair.nesting;
        let unit = if it.is_timed { "s" } else { "utterances" };
        format!(
            "A mark at {name} {} lies on average {:.2} {unit} from the same person's nearest at {name} {}, against {:.2} {unit} when shifted: {} ({}, n = {}).",
            pair.coarse,
            it.distance,
            pair.fine,
            it.expected,
            if it.p <= LEVEL { "nearer than chance" } else { "not shown to be nearer than chance" },
            p_value(it.p),
            it.people
        )
    });
    Vec::from_iter(told).join(" ")
}
