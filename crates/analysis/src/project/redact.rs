//! Copies of a project from which names or text are really gone.

use std::collections::BTreeMap;
use std::sync::Arc;

use crowdseg_core::Utterance;

use super::Project;

fn rekeyed<T: Clone>(map: &BTreeMap<String, T>, keys: &BTreeMap<String, String>) -> BTreeMap<String, T> {
    map.iter().filter_map(|(key, value)| Some((keys.get(key)?.clone(), value.clone()))).collect()
}

impl Project {
    /// A copy that gives the same results under neutral names, with no trace of the annotators' own in the labels or the edits.
    pub fn without_names(&self) -> Self {
        let mut copy = self.clone();
        copy.edits.neutral_names = true;
        let shown = copy.edits.shown_names(&self.corpus);

        // Seeded draws go by the order of the names as read, so the stored names keep that order. Merged annotators stay
        // apart in the corpus, so that the merge remains an edit.
        let mut stored = BTreeMap::new();
        let mut people = BTreeMap::<&String, (usize, usize)>::new();
        for name in self.corpus.names() {
            let next_number = people.len() + 1;
            let (number, uses) = people.entry(&shown[name]).or_insert((next_number, 0));
            *uses += 1;
            let title = shown[name].split(' ').next().unwrap_or_default();
            let suffix = if *uses == 1 { String::new() } else { format!(".{uses}") };
            stored.insert(name.to_owned(), format!("{title} {number}{suffix}"));
        }

        for conversation in copy.corpus.conversations.iter_mut().map(Arc::make_mut) {
            for annotation in conversation.everyone_mut() {
                annotation.annotator = stored[&annotation.annotator].clone();
            }
            conversation.sort_annotators();
        }
        copy.edits.neutral_names = false;
        copy.edits.names = rekeyed(&shown, &stored).into_iter().filter(|(stored, shown)| stored != shown).collect();
        copy.edits.roles = rekeyed(&self.edits.roles, &stored);
        copy.edits.groups = rekeyed(&self.edits.groups, &stored);
        for names in copy.edits.exclusions.iter_mut().flat_map(|done| &mut done.people) {
            *names = names.iter().map(|name| stored.get(name).cloned().unwrap_or_default()).collect();
        }
        copy.trials.left_out = self.trials.left_out.iter().filter_map(|name| stored.get(name).cloned()).collect();
        for changes in copy.trials.flips.values_mut() {
            *changes = rekeyed(changes, &stored);
        }
        copy.corpus.attributes = Arc::new(rekeyed(&self.corpus.attributes, &stored));
        copy.corpus.collection = Arc::default();
        copy
    }

    /// A copy with no transcript, descriptions, noun phrases, conditions, groups, notes or title.
    /// Conversations are numbered, since their names are often files' names. Times stay.
    pub fn without_text(&self) -> Self {
        let mut copy = Self { title: String::new(), ..self.clone() };
        let mut numbered = BTreeMap::new();
        for (number, conversation) in (1..).zip(copy.corpus.conversations.iter_mut().map(Arc::make_mut)) {
            let name = std::mem::replace(&mut conversation.name, format!("Conversation {number}"));
            numbered.insert(name, conversation.name.clone());
            conversation.noun_phrases.clear();
            conversation.stimulus.clear();
            conversation.conditions.clear();
            conversation.everyone_mut().for_each(|annotation| annotation.descriptions.clear());
            for utterance in &mut conversation.transcript {
                (utterance.id, utterance.speaker, utterance.text) = Default::default();
            }
            if conversation.transcript.iter().all(|utterance| *utterance == Utterance::default()) {
                conversation.transcript.clear();
            }
        }
        copy.rulings = Arc::new(rekeyed(&self.rulings, &numbered));
        copy.drop_notes();
        copy.trials.flips = rekeyed(&self.trials.flips, &numbered);
        copy.corpus.attributes = Arc::default();
        copy.edits.groups.clear();
        copy.corpus.collection = Arc::default();
        copy
    }
}
