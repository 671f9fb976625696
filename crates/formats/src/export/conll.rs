//! Labels as CoNLL tags: a line for each utterance, with its words and its tag.

use std::collections::BTreeSet;

use crowdseg_core::{Annotation, Conversation};

use super::{file_stem, segments, type_of, with_gaps};
use crate::Source;
use crate::read::words::{INSIDE, OUTSIDE};
use crate::write::unique_name;

/// A file for each of `names`.
pub(super) fn files(conversations: &[&Conversation], names: &[&str]) -> Vec<Source> {
    let mut taken = BTreeSet::new();
    let file = |&name: &&str| {
        let mut documents = Vec::new();
        for conversation in conversations {
            let Some(annotation) = conversation.everyone().find(|one| one.annotator == name) else { continue };
            let heading = match conversations.len() {
                1 => String::new(),
                _ => format!("# newdoc id = {}\n", with_gaps(&conversation.name, " ")),
            };
            documents.push(heading + &lines(conversation, annotation));
        }
        let stem = if names.len() == 1 { "labels".into() } else { unique_name(&file_stem(name), 100, &mut taken) };
        Source::new(format!("{stem}.conll"), documents.join("\n").into_bytes())
    };
    names.iter().map(file).collect()
}

fn lines(conversation: &Conversation, annotation: &Annotation) -> String {
    let mut lines = String::new();
    for (first, last) in segments(conversation, annotation) {
        let name = with_gaps(type_of(annotation, last), "_");
        for utterance in first..=last {
            let letter = if utterance == first { 'B' } else { 'I' };
            let tag = match name.as_str() {
                OUTSIDE => OUTSIDE.into(),
                "" | INSIDE => letter.into(),
                _ => format!("{letter}-{name}"),
            };
            let said = conversation.transcript.get(utterance as usize);
            if said.is_some_and(|said| said.opens_sentence) {
                lines += "\n";
            }
            // Readers split a line at any space, and `_` is the format's blank.
            let words = said.map(|said| with_gaps(&said.text, "_"));
            lines += &format!("{}\t{tag}\n", words.filter(|words| !words.is_empty()).unwrap_or("_".into()));
        }
    }
    lines
}
