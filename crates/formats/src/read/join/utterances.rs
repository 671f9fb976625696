//! One list of a conversation's utterances, from all the parts that name or transcribe them.

use crowdseg_core::{Conversation, Utterance};
use hashbrown::HashMap;

use crate::Refusal;
use crate::read::parsed::{ParsedFile, PartIndex};
use crate::read::part::{Length, Part};
use crate::report::quoted;

/// The names of a conversation's utterances: those of a transcript, else the longest list among labels.
pub(crate) fn ids<'a>(parts: impl Iterator<Item = &'a Part>, old: Option<&'a Conversation>) -> Vec<&'a str> {
    let saved = old.into_iter().flat_map(|old| &old.transcript).map(|utterance| utterance.id.as_str());
    if saved.clone().any(|id| !id.is_empty()) {
        return saved.collect();
    }
    let complete = parts.filter(|part| !part.ids.is_empty() && part.length.known().is_some());
    let best =
        complete.max_by_key(|part| (part.has_a_say(), matches!(part.length, Length::Exactly(_)), part.ids.len()));
    best.into_iter().flat_map(|part| &part.ids).map(String::as_str).collect()
}

/// Where each utterance that a part names stands in the conversation.
pub(crate) fn by_name(part: &Part, ids: &[&str], positions: &HashMap<&str, u32>) -> Result<Option<Vec<u32>>, Refusal> {
    if part.ids.is_empty() || part.ids == ids {
        return Ok(None);
    }
    let unknown = |id: &str| {
        let found = format!("no unit of {} is named {}", quoted(&part.conversation), quoted(id));
        Refusal::new(found, "Correct it, or add a transcript that names every unit.")
    };
    part.ids
        .iter()
        .map(|id| positions.get(id.as_str()).copied().ok_or_else(|| unknown(id)))
        .collect::<Result<_, _>>()
        .map(Some)
}

/// Moves in what the parts know about the utterances. Transcripts proper come first; others fill their gaps.
pub(crate) fn transcribed(
    mut conversation: Conversation,
    parts: &[PartIndex],
    parsed_files: &mut [ParsedFile],
) -> Conversation {
    let length = conversation.utterances as usize;
    let own = || parts.iter().map(|&(parsed, part)| &parsed_files[parsed].parts[part]);
    let ids: Vec<String> = ids(own(), Some(&conversation)).into_iter().map(String::from).collect();
    let mut order = parts.to_vec();
    order.retain(|&(parsed, part)| [&ids, &Vec::new()].contains(&&parsed_files[parsed].parts[part].ids));
    order.sort_by_key(|&(parsed, part)| !parsed_files[parsed].parts[part].tracks.is_empty());
    let saved = std::mem::take(&mut conversation.transcript);
    let transcripts =
        order.into_iter().map(|(parsed, part)| std::mem::take(&mut parsed_files[parsed].parts[part].transcript));
    let filled =
        transcripts.chain([saved]).filter(|transcript| !transcript.is_empty()).reduce(|mut transcript, other| {
            transcript.resize_with(length, Utterance::default);
            transcript.iter_mut().zip(other).for_each(|(known, other)| fill_gaps(known, other));
            transcript
        });
    if filled.is_some() || !ids.is_empty() {
        conversation.transcript = filled.unwrap_or_default();
        conversation.transcript.resize_with(length, Utterance::default);
        conversation.transcript.iter_mut().zip(ids).for_each(|(utterance, id)| utterance.id = id);
    }
    conversation
}

fn fill_gaps(known: &mut Utterance, other: Utterance) {
    for (field, other) in [(&mut known.speaker, other.speaker), (&mut known.text, other.text)] {
        if field.is_empty() {
            *field = other;
        }
    }
    known.start = known.start.or(other.start);
    known.end = known.end.or(other.end);
    known.pause = known.pause.or(other.pause);
    known.opens_sentence |= other.opens_sentence;
}
