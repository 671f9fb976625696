//! Who votes. It is settled before the files are joined, since nobody else may change how the voters' labels are read.

use std::collections::BTreeMap;

use super::parsed::{ParsedFile, PartIndex};
use super::part::Standing;
use super::words;
use crate::Choices;

/// Gives each track its part: what the user chose, else what a column or a tier says, else what the name suggests.
pub(super) fn settle(parsed_files: &mut [ParsedFile], choices: &Choices) {
    let read = parsed_files.iter().filter(|parsed| parsed.is_read());
    let listed = BTreeMap::from_iter(read.flat_map(|parsed| parsed.standings.clone()));
    let as_named = |is_reference: bool| if is_reference { Standing::Reference } else { Standing::Voter };
    for parsed in parsed_files {
        for track in parsed.parts.iter_mut().flat_map(|part| &mut part.tracks) {
            let name = &track.annotator;
            let stated = track.standing.or(listed.get(name).copied());
            let stated = stated.unwrap_or_else(|| as_named(words::is_reference(name)));
            track.cast = match choices.references.get(name) {
                _ if choices.systems.contains(name) => Standing::System,
                Some(&is_reference) => as_named(is_reference),
                None if parsed.choices.holds_systems && stated == Standing::Voter => Standing::System,
                None => stated,
            };
            track.votes = choices.recast.get(name).copied().unwrap_or(track.cast == Standing::Voter);
        }
    }
}

/// Those of a conversation's parts that have a say in its length and its axis: all of them, if nobody votes on it.
pub(super) fn with_a_say(parsed_files: &[ParsedFile], parts: &[PartIndex], has_saved_voters: bool) -> Vec<PartIndex> {
    let part = |&(parsed, part): &PartIndex| &parsed_files[parsed].parts[part];
    let has_voters = has_saved_voters || parts.iter().any(|index| part(index).has_voters());
    parts.iter().copied().filter(|index| !has_voters || part(index).has_a_say()).collect()
}
