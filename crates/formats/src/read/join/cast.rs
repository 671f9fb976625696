//! Who votes. It is settled before the files are joined, since nobody else may change how the voters' labels are read.

use std::collections::BTreeMap;

use crate::read::parsed::{ParsedFile, PartIndex};
use crate::read::part::Standing;
use crate::read::words;
use crate::{Choices, Note};

/// Gives each track its part: what the user chose, else what a column or a tier says, else what the name suggests.
pub(crate) fn settle(
    parsed_files: &mut [ParsedFile],
    choices: &Choices,
    has_saved_voters: bool,
    notes: &mut Vec<Note>,
) {
    let read = parsed_files.iter().filter(|parsed| parsed.is_read());
    let listed = BTreeMap::from_iter(read.flat_map(|parsed| parsed.standings.clone()));
    let as_named = |is_reference: bool| if is_reference { Standing::Reference } else { Standing::Voter };
    for parsed in parsed_files.iter_mut() {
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
    // Systems are scored against those who vote, so with no crowd the references stand in for one.
    let has = |standing: Standing| parsed_files.iter().flat_map(ParsedFile::tracks).any(|track| track.cast == standing);
    let is_export = !listed.is_empty()
        || parsed_files.iter().flat_map(ParsedFile::tracks).any(|track| track.standing == Some(Standing::Reference));
    if !has_saved_voters && !is_export && !has(Standing::Voter) && has(Standing::System) && has(Standing::Reference) {
        notes.push(Note::new(
            "there are no annotators, so the reference stands in as one, and the systems are scored against it",
        ));
        let tracks = parsed_files.iter_mut().flat_map(|parsed| &mut parsed.parts).flat_map(|part| &mut part.tracks);
        tracks
            .filter(|track| track.cast == Standing::Reference)
            .for_each(|track| (track.cast, track.votes) = (Standing::Voter, true));
    }
}

/// Those of a conversation's parts that have a say in its length and its axis: all of them, if nobody votes on it.
pub(crate) fn with_a_say(parsed_files: &[ParsedFile], parts: &[PartIndex], has_saved_voters: bool) -> Vec<PartIndex> {
    let part = |&(parsed, part): &PartIndex| &parsed_files[parsed].parts[part];
    let has_voters = has_saved_voters || parts.iter().any(|index| part(index).has_voters());
    parts.iter().copied().filter(|index| !has_voters || part(index).has_a_say()).collect()
}
