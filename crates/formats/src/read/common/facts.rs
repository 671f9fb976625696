//! What crowdseg's own exports say beside their labels, so that they read back to the same results.
//!
//! A fact is a column of a table, a tier of its own, or a key of a segeval file. Its name starts with `crowdseg_`, and
//! has only underscores after that, which R and pandas leave as they are.

use std::collections::BTreeMap;

use crowdseg_core::{Conversation, Timeline};

use super::part::{Part, timeline_fault};
use super::value;
use crate::Refusal;
use crate::report::quoted;

pub(crate) const BIN_SECONDS: &str = "crowdseg_bin_seconds";
const DURATION: &str = "crowdseg_duration";
const STIMULUS: &str = "crowdseg_stimulus";
/// A condition's name follows this, and an attribute's the next.
const CONDITION: &str = "crowdseg_condition_";
pub(crate) const GROUP: &str = "crowdseg_group_";
/// The times of the marks on one row of a long table, with spaces between them.
pub(crate) const TIMES: &str = "crowdseg_times";

pub(crate) type Facts = BTreeMap<String, String>;

/// The fact that a column's heading names, whatever has become of its case and its underscores.
pub(crate) fn headed(heading: &str) -> Option<String> {
    let plain = heading.to_ascii_lowercase().replace([' ', '.'], "_");
    let named = [CONDITION, GROUP].into_iter().find(|start| plain.starts_with(start));
    match named {
        Some(start) => Some(format!("{start}{}", &heading[start.len()..])),
        None => [BIN_SECONDS, DURATION, STIMULUS, TIMES].contains(&plain.as_str()).then_some(plain),
    }
}

pub(crate) fn of(conversation: &Conversation) -> Facts {
    let mut facts = Facts::new();
    if let Some(timeline) = conversation.timeline {
        facts.insert(BIN_SECONDS.into(), timeline.bin_seconds.to_string());
        facts.insert(DURATION.into(), timeline.duration.to_string());
    }
    if !conversation.stimulus.is_empty() {
        facts.insert(STIMULUS.into(), conversation.stimulus.clone());
        facts.extend(conversation.conditions.iter().map(|(name, value)| (format!("{CONDITION}{name}"), value.clone())));
    }
    facts
}

/// Gives a part the facts of its conversation.
pub(crate) fn apply(facts: &Facts, part: &mut Part) -> Result<(), Refusal> {
    if let Some(stimulus) = facts.get(STIMULUS) {
        part.stimulus = stimulus.clone();
        let condition = |(name, value): (&String, &String)| Some((name.strip_prefix(CONDITION)?.into(), value.clone()));
        part.conditions = facts.iter().filter_map(condition).collect();
    }
    // R writes an empty number back as NA.
    if [BIN_SECONDS, DURATION].iter().any(|&name| facts.get(name).is_some_and(|text| text != "NA")) {
        let timeline = Timeline::new(seconds(facts, DURATION)?, seconds(facts, BIN_SECONDS)?);
        timeline_fault(timeline, &part.conversation).map_or(Ok(()), Err)?;
        part.timeline = Some(timeline);
    }
    Ok(())
}

fn seconds(facts: &Facts, name: &str) -> Result<f64, Refusal> {
    let text = facts.get(name).map_or("", String::as_str);
    value::number(text).filter(|&seconds| seconds > 0.0).ok_or_else(|| {
        Refusal::new(
            format!("{name} is {}, and not a time", quoted(text)),
            "Write seconds above 0, or export it again.",
        )
    })
}
