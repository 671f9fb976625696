//! Rules for leaving annotators out, and the record of having applied one.

use std::collections::BTreeSet;

use crowdseg_core::names::natural_order;
use crowdseg_core::study::screening::Standing;
use serde::{Deserialize, Serialize};

pub use crowdseg_core::study::screening::Flag;

/// Each flag with its name in tables and on the command line, and what it says of some people.
pub const FLAGS: [(Flag, &str, &str); 5] = [
    (Flag::Chance, "chance", "marked no better than chance"),
    (Flag::Silent, "silent", "marked nearly nothing"),
    (Flag::Most, "most", "marked most places"),
    (Flag::Off, "off", "marked steadily early or late"),
    (Flag::Copy, "copy", "marked a near copy of another's labels"),
];

pub(crate) fn flag_name(flag: Flag) -> &'static str {
    FLAGS[flag as usize].1
}

/// Whoever meets any part of it is left out. Stored in project files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rule {
    pub flags: BTreeSet<Flag>,
    /// A mean agreement index below this excludes.
    pub least_index: Option<f64>,
}

impl Rule {
    /// The names of those whom it would leave out, in natural order: whoever meets it in any condition.
    pub fn catches<'a>(&self, standings: &'a [Standing]) -> Vec<&'a str> {
        let is_caught = |one: &&Standing| {
            let is_low = one.index().zip(self.least_index).is_some_and(|(index, least)| index < least);
            is_low || one.flags.iter().any(|flag| self.flags.contains(flag))
        };
        names(standings.iter().filter(is_caught))
    }

    /// Such as "marked nearly nothing or had a mean agreement index below 0.2".
    pub fn describe(&self) -> String {
        let mut parts: Vec<String> = self.flags.iter().map(|&flag| FLAGS[flag as usize].2.into()).collect();
        parts.extend(
            self.least_index.map(|least| format!("had a mean agreement index (Kurby & Zacks, 2011) below {least}")),
        );
        match parts.split_last() {
            Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
            _ => parts.concat(),
        }
    }
}

/// Each name once, in natural order.
pub fn names<'a>(standings: impl IntoIterator<Item = &'a Standing>) -> Vec<&'a str> {
    let mut names = Vec::from_iter(standings.into_iter().map(|one| one.name.as_str()));
    names.sort_by(|a, b| natural_order(a, b));
    names.dedup();
    names
}

/// A rule that was applied once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exclusion {
    pub rule: Rule,
    /// How many annotators it was applied to.
    pub among: usize,
    /// Those whom it left out, each by all their names as read.
    pub people: Vec<Vec<String>>,
}

/// What the methods paragraph says of an [`Exclusion`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Report {
    pub rule: String,
    pub among: usize,
    pub caught: usize,
    /// How many of those are still left out, as people and as names.
    pub left_out: usize,
    pub names: usize,
}
