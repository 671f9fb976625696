//! Copies of a project from which names or text are really gone.

use std::collections::BTreeMap;
use std::sync::Arc;

use crowdseg_core::Utterance;

use super::{Decisions, Project};

fn rekeyed<T: Clone>(map: &BTreeMap<String, T>, keys: &BTreeMap<String, String>) -> BTreeMap<String, T> {
    map.iter().filter_map(|(key, value)| Some((keys.get(key)?.clone(), value.clone()))).collect()
}

impl Project {
    /// The same results under neutral names, with no trace of the annotators' own in the labels or the edits.
    pub fn without_names(&self) -> Self {
        let mut copy = self.clone();
        copy.edits.neutral_names = true;
        let shown = copy.edits.shown_names(&self.corpus);

        // Merged annotators stay apart in the corpus, so that the merge remains an edit.
        let mut uses = BTreeMap::new();
        let mut stored_name = |shown: &String| match *uses.entry(shown.clone()).and_modify(|n| *n += 1).or_insert(1) {
            1 => shown.clone(),
            nth => format!("{shown}.{nth}"),
        };
        let stored: BTreeMap<_, _> = shown.iter().map(|(name, shown)| (name.clone(), stored_name(shown))).collect();

        for conversation in copy.corpus.conversations.iter_mut().map(Arc::make_mut) {
            for annotation in conversation.annotations.iter_mut().chain(&mut conversation.references) {
                annotation.annotator = stored[&annotation.annotator].clone();
            }
            conversation.sort_annotators();
        }
        copy.edits.neutral_names = false;
        copy.edits.names = rekeyed(&shown, &stored).into_iter().filter(|(stored, shown)| stored != shown).collect();
        copy.edits.roles = rekeyed(&self.edits.roles, &stored);
        copy.edits.votes.values_mut().for_each(|changes| *changes = rekeyed(changes, &stored));
        copy
    }

    /// The same labels with no transcript, descriptions, noun phrases, notes or title. Conversations are numbered,
    /// since their names are often files' names. Times stay.
    pub fn without_text(&self) -> Self {
        let mut copy = Self { title: String::new(), ..self.clone() };
        let mut numbered = BTreeMap::new();
        for (number, conversation) in (1..).zip(copy.corpus.conversations.iter_mut().map(Arc::make_mut)) {
            let name = std::mem::replace(&mut conversation.name, format!("Conversation {number}"));
            numbered.insert(name, conversation.name.clone());
            conversation.noun_phrases.clear();
            conversation
                .annotations
                .iter_mut()
                .chain(&mut conversation.references)
                .for_each(|a| a.descriptions.clear());
            for utterance in &mut conversation.transcript {
                (utterance.id, utterance.speaker, utterance.text) = Default::default();
            }
            if conversation.transcript.iter().all(|utterance| *utterance == Utterance::default()) {
                conversation.transcript.clear();
            }
        }
        let mut decisions = rekeyed(&self.decisions.0, &numbered);
        decisions.values_mut().flat_map(BTreeMap::values_mut).for_each(|decision| decision.note.clear());
        copy.decisions = Arc::new(Decisions(decisions));
        copy.edits.votes = rekeyed(&self.edits.votes, &numbered);
        copy
    }
}
