//! Names that hold both a conversation and an annotator, as `kitchen_p1` does.

use std::collections::BTreeMap;

use crowdseg_core::count_distinct;

use crate::SplitNames;
use crate::read::parsed::ParsedFile;
use crate::read::part::{Length, Part};
use crate::read::paths::{SEPARATORS, path_of};

/// The conversation and the annotator in a name. The annotator is one word.
fn split(name: &str, order: SplitNames) -> Option<(String, String)> {
    let name = path_of(name);
    let cut = |separator: &char| match order {
        SplitNames::ConversationFirst => name.rsplit_once(*separator),
        SplitNames::AnnotatorFirst => {
            name.split_once(*separator).map(|(annotator, conversation)| (conversation, annotator))
        }
    };
    SEPARATORS.iter().find_map(cut).map(|(conversation, annotator)| (conversation.into(), annotator.into()))
}

/// Whether a file names no conversation, and its annotators' names are every pair of two lists, or nearly.
pub(crate) fn are_crossed(parsed: &ParsedFile) -> bool {
    let [part] = &parsed.parts[..] else { return false };
    let pairs: Option<Vec<_>> =
        part.tracks.iter().map(|track| split(&track.annotator, SplitNames::ConversationFirst)).collect();
    let pairs = pairs.unwrap_or_default();
    let sizes = [count_distinct(pairs.iter().map(|pair| &pair.0)), count_distinct(pairs.iter().map(|pair| &pair.1))];
    part.conversation.is_empty() && sizes.iter().all(|&size| size > 1 && size * 3 <= pairs.len() * 2)
}

/// Moves each track to the conversation in its name. One that the table names is kept.
pub(crate) fn apply(parsed: &mut ParsedFile, order: SplitNames) {
    let mut parts = BTreeMap::<_, Part>::new();
    for mut part in std::mem::take(&mut parsed.parts) {
        for mut track in std::mem::take(&mut part.tracks) {
            let (mut conversation, annotator) =
                split(&track.annotator, order).unwrap_or((String::new(), track.annotator));
            track.annotator = annotator;
            if !part.conversation.is_empty() {
                conversation = part.conversation.clone();
            }
            let key = (conversation.clone(), part.conditions.clone());
            parts.entry(key).or_insert_with(|| Part { conversation, ..part.clone() }).tracks.push(track);
        }
    }
    // A table of several conversations side by side is as long as the longest.
    for part in
        parts.values_mut().filter(|part| matches!(part.length, Length::AtLeast(_)) && part.transcript.is_empty())
    {
        part.length = Length::AtLeast(part.tracks.iter().map(|track| track.labels.reach(1)).fold(1, u32::max));
    }
    parsed.parts = parts.into_values().collect();
    parsed.report.resolved.split_names = Some(order);
}
