//! What could go into a task: each conversation with its text and its recording.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crowdseg_analysis::Analysis;
use crowdseg_analysis::questions::answer::next_annotator;
use crowdseg_core::collection::{Line, Marking};
use crowdseg_core::names::natural_order;
use crowdseg_core::{Conversation, Utterance};
use crowdseg_formats::{Kind, path_of, recordings_of, stem};

use crate::state::document::Document;

#[derive(Clone, PartialEq)]
pub struct Material<C> {
    /// Without labels where only a task or a recording tells of it.
    pub conversation: Arc<Conversation>,
    /// Its file's name, with folders only where those tell it from another's.
    pub recording: Option<(String, C)>,
    /// The name of a recording that it once had, which is not here now: recordings do not outlast a reload.
    pub missing: Option<String>,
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

pub(super) fn unlabelled(name: &str, lines: &[Line]) -> Arc<Conversation> {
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

/// What a conversation's recording is named after.
pub fn stimulus(conversation: &Conversation) -> &str {
    if conversation.stimulus.is_empty() { &conversation.name } else { &conversation.stimulus }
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
    let files = || recordings.iter().map(|(path, content)| (path, (path, content)));
    let mut paths_by_stem = BTreeMap::<String, BTreeSet<String>>::new();
    recordings.iter().for_each(|(path, _)| _ = paths_by_stem.entry(stem(path)).or_default().insert(path_of(path)));
    let needs_folders = |path: &str| paths_by_stem[&stem(path)].len() > 1;

    // Without its extension, so that a second format of one recording makes no conversation of its own.
    let matched = recordings_of(conversations.values().map(|one| stimulus(one)), files());
    let taken = BTreeSet::from_iter(matched.values().map(|(path, _)| path_of(path)));
    for (path, _) in recordings.iter().filter(|(path, _)| !taken.contains(&path_of(path))) {
        let name = if needs_folders(path) { path_of(path) } else { stem(path) };
        conversations.entry(name.clone()).or_insert_with(|| unlabelled(&name, &[]));
    }
    let stimuli = || conversations.values().map(|one| stimulus(one));
    let matched = recordings_of(stimuli(), files());
    let dropped_before = recordings_of(stimuli(), document.intake.choices.recordings.keys().map(|path| (path, path)));
    let items = corpus.collection.tasks.iter().flat_map(|issued| &issued.task.items);
    let sent_before = BTreeMap::from_iter(items.filter_map(|item| Some((&item.name, &item.recording.as_ref()?.file))));

    let material = |conversation: &Arc<Conversation>| {
        let recording = matched.get(stimulus(conversation)).map(|&(path, content)| {
            let name = if needs_folders(path) { path } else { path.rsplit('/').next().unwrap_or(path) };
            (name.to_owned(), content.clone())
        });
        let earlier = sent_before.get(&conversation.name).or(dropped_before.get(stimulus(conversation)));
        let missing = earlier.filter(|_| recording.is_none()).map(|file| file.to_string());
        Material { conversation: conversation.clone(), recording, missing }
    };
    let mut materials = Vec::from_iter(conversations.values().map(material));
    materials.sort_by(|a, b| natural_order(a.name(), b.name()));
    materials
}

/// These names, the neediest first: those that nobody has marked, and then as the table `next_annotator` has them.
pub fn by_need(mut names: Vec<String>, analysis: &Analysis) -> Vec<String> {
    let table = next_annotator::table(analysis).select_columns(&["conversation"]);
    let ranks = BTreeMap::from_iter(table.rows().map(|row| row[0].display(Kind::Text)).zip(0..));
    names.sort_by_key(|name| ranks.get(name).copied());
    names
}
