//! Makes each condition of a stimulus a conversation of its own, once all files are read and named.

use std::collections::{BTreeMap, BTreeSet};

use crowdseg_core::Corpus;

use crate::Role;
use crate::read::parsed::ParsedFile;
use crate::read::part::Part;
use crate::read::words;

/// What all files together show of a condition.
#[derive(Default)]
struct Spread<'a> {
    is_chosen: bool,
    /// Whether some of its values are left unread.
    is_filtered: bool,
    by_person: BTreeMap<&'a str, BTreeSet<&'a str>>,
    by_pass: BTreeMap<(&'a str, &'a str), BTreeSet<&'a str>>,
}

/// What a column of conditions turns out to be.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Parts,
    /// Each person has one value, and it is no grain: coarse and fine marks are never pooled.
    Groups,
    /// It has one value in all, or merely goes with the order in which stimuli were shown.
    Nothing,
}

impl Spread<'_> {
    fn fate(&self, name: &str) -> Fate {
        let values: BTreeSet<&str> = self.by_person.values().flatten().copied().collect();
        let varies = |values: &BTreeSet<&str>| values.len() > 1;
        match () {
            _ if self.is_chosen && self.is_filtered => Fate::Parts,
            _ if values.len() < 2 => Fate::Nothing,
            _ if self.is_chosen || self.by_pass.values().any(varies) => Fate::Parts,
            _ if words::is_about_grain(name) || values.iter().all(|value| words::is_about_grain(value)) => Fate::Parts,
            _ if !self.by_person.values().any(varies) => Fate::Groups,
            _ => Fate::Nothing,
        }
    }
}

pub(crate) fn separate(parsed_files: &mut [ParsedFile], base: &Corpus) {
    let mut fates = fates(parsed_files);
    let mut passes = BTreeMap::<String, BTreeSet<String>>::new();
    // A saved project and an export have their conditions in their conversations' names already.
    let saved = base.conversations.iter().map(|one| (&one.stimulus, &one.name, Vec::from_iter(one.conditions.keys())));
    let parts = parsed_files.iter().flat_map(|parsed| &parsed.parts);
    let exported =
        parts.map(|it| (&it.stimulus, &it.conversation, it.conditions.iter().map(|(name, _)| name).collect()));
    for (stimulus, conversation, conditions) in saved.chain(exported).filter(|(stimulus, ..)| !stimulus.is_empty()) {
        passes.entry(stimulus.clone()).or_default().insert(conversation.clone());
        fates.extend(conditions.into_iter().map(|name| (name.clone(), Fate::Parts)));
    }
    if fates.is_empty() {
        return;
    }
    for parsed in parsed_files.iter_mut() {
        for part in parsed.parts.iter_mut().filter(|part| part.stimulus.is_empty()) {
            for (name, value) in
                part.conditions.iter().filter(|(name, value)| fates[name] == Fate::Groups && !value.is_empty())
            {
                for track in &part.tracks {
                    parsed.attributes.entry(track.annotator.clone()).or_default().insert(name.clone(), value.clone());
                }
            }
            part.conditions.retain(|(name, value)| fates[name] == Fate::Parts && !value.is_empty());
            if !part.conditions.is_empty() {
                let told = |(name, value): &(String, String)| {
                    if value.parse::<u32>().is_ok() { format!("{name} {value}") } else { value.clone() }
                };
                let values: Vec<String> = part.conditions.iter().map(told).collect();
                let name = format!("{} ({})", part.conversation, values.join(", "));
                part.stimulus = std::mem::replace(&mut part.conversation, name);
                passes.entry(part.stimulus.clone()).or_default().insert(part.conversation.clone());
            }
        }
    }
    let voted: BTreeSet<String> = parsed_files
        .iter()
        .flat_map(|parsed| &parsed.parts)
        .filter(|part| part.has_voters())
        .map(|part| part.conversation.clone())
        .collect();
    for parsed in parsed_files {
        // A transcript or a reference that names only the stimulus is that of each of its conditions.
        for part in std::mem::take(&mut parsed.parts) {
            let Some(names) = passes.get(&part.conversation).filter(|_| !part.has_voters()) else {
                parsed.parts.push(part);
                continue;
            };
            let copy = |name: &String| Part {
                conversation: name.clone(),
                stimulus: part.conversation.clone(),
                ..part.clone()
            };
            parsed.parts.extend(names.iter().map(copy));
            parsed.parts.extend(voted.contains(&part.conversation).then_some(part));
        }
        parsed.report_conversations();
    }
}

fn fates(parsed_files: &[ParsedFile]) -> BTreeMap<String, Fate> {
    let parts = || parsed_files.iter().flat_map(|parsed| &parsed.parts);
    let voted = parts().filter(|part| part.has_voters()).flat_map(|part| &part.conditions);
    let voted = BTreeSet::from_iter(voted.map(|(name, _)| name));
    let mut spreads = BTreeMap::<&str, Spread>::new();
    for parsed in parsed_files {
        for part in parsed.parts.iter().filter(|part| part.stimulus.is_empty()) {
            for (name, value) in &part.conditions {
                let spread = spreads.entry(name).or_default();
                spread.is_chosen |= [name.clone(), format!("path.{name}")]
                    .iter()
                    .any(|name| parsed.choices.role(name) == Some(Role::Condition));
                spread.is_filtered |= parsed.choices.kept(name).is_some();
                // What a condition is to the voters does not depend on what a system or a reference did.
                for track in part.tracks.iter().filter(|track| track.votes || !voted.contains(name)) {
                    spread.by_person.entry(&track.annotator).or_default().insert(value);
                    spread.by_pass.entry((&track.annotator, &part.conversation)).or_default().insert(value);
                }
            }
        }
    }
    spreads.into_iter().map(|(name, spread)| (name.to_owned(), spread.fate(name))).collect()
}
