//! A corpus's labels as files for other tools.

mod conll;
mod tables;
mod tiers;
mod tracks;

use std::collections::{BTreeMap, BTreeSet};

use crowdseg_core::{Annotation, Conversation, Corpus};

use crate::Source;
use crate::read::{facts, words};
use crate::report::quoted;
use crate::write::unique_name;

options! {
    /// A file format for labels.
    Export {
        Long = "long", "CSV, a row per label";
        Wide = "wide", "CSV, a column per annotator";
        Segments = "segments", "CSV, segments with their text";
        Segeval = "segeval", "segeval JSON";
        Elan = "elan", "ELAN tiers";
        TextGrid = "textgrid", "Praat TextGrid tiers";
        Conll = "conll", "CoNLL tags";
        Lab = "lab", "Label tracks, for Audacity or mir_eval";
        Events = "events", "BIDS events.tsv";
    }
}

impl Export {
    /// The formats that read back to the same labels, bins and conditions. The others have no place to state those.
    pub const LOSSLESS: &'static [Self] =
        &[Self::Long, Self::Wide, Self::Segments, Self::Segeval, Self::Elan, Self::TextGrid];

    /// Whether it has a file for each conversation, and is read back by that file's name.
    pub fn is_by_conversation(self) -> bool {
        matches!(self, Self::Elan | Self::TextGrid | Self::Lab | Self::Events)
    }
}

/// Why a corpus cannot be written in a format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExportError {
    #[error("There are no labels to export.")]
    NoLabels,
    /// A format of whole segments has no way to say that a site is unjudged.
    #[error("{} did not judge all of {}, and this format cannot show that. Export a CSV with a row per label or \
        a column per annotator.", quoted(.annotator), quoted(.conversation))]
    Unjudged { conversation: String, annotator: String },
    /// Tiers and tracks need a time for every utterance.
    #[error("Unit {utterance} of {} has no time. Add a transcript with times, or export a CSV.", quoted(.conversation))]
    NoTimes {
        conversation: String,
        /// The utterance's number, from 1.
        utterance: u32,
    },
}

/// The labels of every voter, reference and system: one file, or several where a format holds only one conversation
/// or one annotator.
pub fn export(corpus: &Corpus, format: Export) -> Result<Vec<Source>, ExportError> {
    let labelled: Vec<&Conversation> = corpus
        .conversations
        .iter()
        .map(AsRef::as_ref)
        .filter(|conversation| conversation.everyone().next().is_some())
        .collect();
    if labelled.is_empty() {
        return Err(ExportError::NoLabels);
    } else if !matches!(format, Export::Long | Export::Wide) {
        labelled.iter().copied().try_for_each(check_complete)?;
    }
    let single = |name: &str, bytes: Vec<u8>| Ok(vec![Source::new(name, bytes)]);
    let each = |extension: &str, write: fn(&tiers::Tiers) -> String| {
        let mut taken = BTreeSet::new();
        let mut alike = BTreeMap::<String, usize>::new();
        labelled.iter().for_each(|conversation| *alike.entry(conversation.name.to_lowercase()).or_default() += 1);
        let file = |conversation: &&Conversation| {
            let stem = unique_name(&file_stem(&conversation.name), 100, &mut taken);
            // A reader takes a file for the conversation whose name is like its own, whatever the case.
            let told_by_name = if alike[&conversation.name.to_lowercase()] > 1 { "" } else { &stem };
            let text = write(&tiers::Tiers::of(conversation, told_by_name)?);
            Ok(Source::new(format!("{stem}.{extension}"), text.into_bytes()))
        };
        labelled.iter().map(file).collect()
    };
    match format {
        Export::Long => single("labels.csv", tables::long(&labelled, &corpus.attributes)),
        Export::Wide => single("labels-wide.csv", tables::wide(&labelled)),
        Export::Segments => single("segments.csv", tables::segments(&labelled, &corpus.attributes)),
        Export::Segeval => single("segeval.json", segeval(&labelled).into_bytes()),
        Export::Elan => each("eaf", tiers::elan),
        Export::TextGrid => each("TextGrid", tiers::textgrid),
        Export::Conll => Ok(conll::files(&labelled, &corpus.names())),
        Export::Lab => tracks::label_tracks(&labelled),
        Export::Events => tracks::events(&labelled),
    }
}

/// The part that an annotator plays, where their name alone would be read as another.
fn unusual_standing(conversation: &Conversation, annotation: &Annotation) -> Option<&'static str> {
    let is_among = |group: &[Annotation]| group.as_ptr_range().contains(&std::ptr::from_ref(annotation));
    match (is_among(&conversation.references), words::is_reference(&annotation.annotator)) {
        _ if is_among(&conversation.systems) => Some("system"),
        (true, false) => Some("reference"),
        (false, true) => Some("voter"),
        _ => None,
    }
}

/// Those whose part has to be stated, by name.
fn unusual_standings<'a>(conversations: &[&'a Conversation]) -> BTreeMap<&'a str, &'static str> {
    let of = |&conversation: &&'a Conversation| {
        conversation.everyone().filter_map(|one| Some((one.annotator.as_str(), unusual_standing(conversation, one)?)))
    };
    conversations.iter().flat_map(of).collect()
}

fn check_complete(conversation: &Conversation) -> Result<(), ExportError> {
    let partial = conversation.everyone().find(|annotation| !annotation.is_complete(conversation.sites()));
    partial.map_or(Ok(()), |annotation| {
        Err(ExportError::Unjudged { conversation: conversation.name.clone(), annotator: annotation.annotator.clone() })
    })
}

/// The first and last utterance of each segment.
fn segments<'a>(conversation: &Conversation, annotation: &'a Annotation) -> impl Iterator<Item = (u32, u32)> + use<'a> {
    let firsts = std::iter::once(0).chain(annotation.marks.iter().map(|mark| mark + 1));
    firsts.zip(annotation.marks.iter().copied().chain([conversation.sites()]))
}

/// The type of the segment that ends with an utterance. Empty if it has none.
fn type_of(annotation: &Annotation, last: u32) -> &str {
    annotation.types.get(&last).map_or("", String::as_str)
}

/// A text on one line, with `gap` in the place of each run of spaces.
fn with_gaps(text: &str, gap: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(gap)
}

/// A name that any file system takes, that stays in its folder, and that is not hidden.
fn file_stem(name: &str) -> String {
    let safe = name.replace(|character: char| character.is_control() || "/\\:*?\"<>|".contains(character), "_");
    let safe = safe.trim_start_matches(['.', '~', ' ']).trim_end_matches(['.', ' ']);
    match safe {
        "" => "conversation".into(),
        _ if is_device(safe) => format!("_{safe}"),
        _ => safe.into(),
    }
}

/// Windows keeps these names for devices, whatever extension follows.
fn is_device(stem: &str) -> bool {
    let name = stem.split('.').next().unwrap_or(stem).trim_end().to_ascii_uppercase();
    let numbered = name.strip_suffix(|last: char| last.is_ascii_digit() || "¹²³".contains(last));
    matches!(&*name, "CON" | "PRN" | "AUX" | "NUL") || matches!(numbered, Some("COM" | "LPT"))
}

fn segeval(conversations: &[&Conversation]) -> String {
    let key = |name: &str| serde_json::Value::from(name).to_string();
    let item = |conversation: &&Conversation| {
        let coder = |annotation: &Annotation| {
            let masses: Vec<u32> = segments(conversation, annotation).map(|(first, last)| last + 1 - first).collect();
            format!("      {}: {masses:?}", key(&annotation.annotator))
        };
        format!(
            "    {}: {{\n{}\n    }}",
            key(&conversation.name),
            conversation.everyone().map(coder).collect::<Vec<_>>().join(",\n")
        )
    };
    let items = conversations.iter().map(item).collect::<Vec<_>>().join(",\n");
    let standings = unusual_standings(conversations);
    let listing = |standing: &str| {
        let names: Vec<String> =
            standings.iter().filter(|(_, own)| **own == standing).map(|(name, _)| key(name)).collect();
        if names.is_empty() { String::new() } else { format!("  \"{standing}s\": [{}],\n", names.join(", ")) }
    };
    let mut parts = ["reference", "system", "voter"].map(listing).concat();
    let mut facts = BTreeMap::from_iter(conversations.iter().map(|one| (&one.name, facts::of(one))));
    facts.retain(|_, own| !own.is_empty());
    if !facts.is_empty() {
        parts += &format!("  \"crowdseg\": {},\n", serde_json::json!(facts));
    }
    format!("{{\n  \"segmentation_type\": \"linear\",\n{parts}  \"items\": {{\n{items}\n  }}\n}}\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_file_is_named_after_a_device() {
        let stems = ["con", "LPT1.x", "aux ", "contact", "COM"].map(super::file_stem);
        assert_eq!(stems, ["_con", "_LPT1.x", "_aux", "contact", "COM"]);
    }
}
