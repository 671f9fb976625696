//! What could go into a task: each conversation with its text and its recording.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crowdseg_analysis::Analysis;
use crowdseg_analysis::questions::answer::queue;
use crowdseg_core::collection::{Line, Marking};
use crowdseg_core::names::natural_order;
use crowdseg_core::{Conversation, Utterance};
use crowdseg_formats::{Kind, Recordings, stem};

use crate::state::document::Document;

#[derive(Clone, PartialEq)]
pub struct Material<C> {
    /// Without labels where only a task or a recording tells of it.
    pub conversation: Arc<Conversation>,
    /// Its file's name, without folders.
    pub recording: Option<(String, C)>,
}

impl<C> Material<C> {
    pub fn name(&self) -> &str {
        &self.conversation.name
    }

    /// Presses need a recording, and if the conversation counts in utterances, their times to be placed by.
    pub fn suits(&self, marking: Marking) -> bool {
        let Conversation { transcript, timeline, utterances, .. } = &*self.conversation;
        let is_timed = timeline.is_some() || *utterances == 0 || transcript.iter().any(|said| said.start.is_some());
        match marking {
            Marking::Ticks => transcript.len() > 1 && transcript.iter().any(|said| !said.text.trim().is_empty()),
            Marking::Presses => self.recording.is_some() && is_timed,
        }
    }

    pub fn lines(&self) -> Vec<Line> {
        let line = |said: &Utterance| Line {
            speaker: said.speaker.clone(),
            text: said.text.clone(),
            start: said.start,
            end: said.end,
        };
        self.conversation.transcript.iter().map(line).collect()
    }
}

fn unlabelled(name: &str, lines: &[Line]) -> Arc<Conversation> {
    let mut conversation = Conversation::new(name, lines.len() as u32, Vec::new());
    conversation.transcript = vec![Utterance::default(); lines.len()];
    for (said, line) in conversation.transcript.iter_mut().zip(lines) {
        said.speaker = line.speaker.clone();
        said.text = line.text.clone();
        said.start = line.start;
        said.end = line.end;
    }
    Arc::new(conversation)
}

/// The corpus's conversations, those that nobody has labelled yet, and one for each recording that is named after none.
pub fn materials<C: Clone>(document: &Document<C>, recordings: &[(String, C)]) -> Vec<Material<C>> {
    let corpus = &document.project.corpus;
    let mut conversations = BTreeMap::new();
    for conversation in corpus.conversations.iter().chain(&document.intake.import.unlabelled) {
        conversations.insert(conversation.name.clone(), conversation.clone());
    }
    for item in corpus.collection.tasks.iter().flat_map(|issued| &issued.task.items) {
        conversations.entry(item.name.clone()).or_insert_with(|| unlabelled(&item.name, &item.utterances));
    }
    let by_name = Recordings::new(recordings.iter().map(|(path, content)| (path, (path, content))));
    let recording_of = |conversation: &Conversation| {
        by_name.named_after(if conversation.stimulus.is_empty() { &conversation.name } else { &conversation.stimulus })
    };
    // By stem, so that a second format of one recording makes no conversation of its own.
    let matched = conversations.values().filter_map(|conversation| recording_of(conversation));
    let mut taken = BTreeSet::from_iter(matched.map(|(path, _)| stem(path).to_lowercase()));
    for (path, _) in recordings {
        let name = stem(path);
        if taken.insert(name.to_lowercase()) {
            conversations.insert(name.clone(), unlabelled(&name, &[]));
        }
    }
    let without_folders = |path: &str| path.rsplit('/').next().unwrap_or(path).to_owned();
    let material = |conversation: Arc<Conversation>| {
        let recording = recording_of(&conversation).map(|(path, content)| (without_folders(path), content.clone()));
        Material { recording, conversation }
    };
    let mut materials = Vec::from_iter(conversations.into_values().map(material));
    materials.sort_by(|a, b| natural_order(a.name(), b.name()));
    materials
}

/// These names, the neediest first: those that nobody has marked, and then as the table `next_annotator` has them.
pub fn by_need(mut names: Vec<String>, analysis: &Analysis) -> Vec<String> {
    let table = queue::next_annotator(analysis).select_columns(&["conversation"]);
    let ranks = BTreeMap::from_iter(table.rows().map(|row| row[0].display(Kind::Text)).zip(0..));
    names.sort_by_key(|name| ranks.get(name).copied());
    names
}
