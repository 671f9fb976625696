//! Results know people by number, so that a new name changes none of them. Tables and figures put the names on.

use std::collections::BTreeMap;
use std::sync::Arc;

use crowdseg_core::names::natural_order;
use crowdseg_core::{Annotation, Conversation, Corpus};
use serde::{Deserialize, Serialize};

/// Everyone in a corpus: the voters, and then the references and systems.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Roster {
    names: Vec<String>,
    positions: BTreeMap<String, usize>,
}

/// The estimators tell people apart by a text. These sort as the numbers do.
fn number_at(position: usize) -> String {
    format!("#{position:06}")
}

impl Roster {
    /// People stand in the order of their names as read. `as_read` has those that differ from the names on show.
    pub(crate) fn of(corpus: &Corpus, as_read: &BTreeMap<String, String>) -> Self {
        let mut roster = Self::default();
        for mut names in [corpus.annotators(), corpus.names()] {
            names.sort_by(|&a, &b| natural_order(as_read.get(a).map_or(a, |a| a), as_read.get(b).map_or(b, |b| b)));
            names.into_iter().for_each(|name| roster.add(name));
        }
        roster
    }

    fn add(&mut self, name: &str) {
        if !self.positions.contains_key(name) {
            self.positions.insert(name.into(), self.names.len());
            self.names.push(name.into());
        }
    }

    /// Takes in anyone whom an edit has brought to a conversation.
    pub(crate) fn with_all_of(&self, conversation: &Conversation) -> Self {
        let mut roster = self.clone();
        conversation.everyone().for_each(|annotation| roster.add(&annotation.annotator));
        roster
    }

    pub(crate) fn name_at(&self, position: usize) -> &str {
        &self.names[position]
    }

    pub(crate) fn name(&self, number: &str) -> &str {
        self.name_at(number[1..].parse().expect("results know people by number"))
    }

    /// For each of a conversation's voters, their position among its [`voters`](Self::voters).
    pub(crate) fn ranks(&self, conversation: &Conversation) -> Vec<usize> {
        let own = Vec::from_iter(conversation.annotations.iter().map(|one| self.positions[&one.annotator]));
        let mut sorted = own.clone();
        sorted.sort();
        own.iter().map(|position| sorted.partition_point(|other| other < position)).collect()
    }

    fn numbered(&self, annotations: &[Annotation]) -> Vec<Annotation> {
        let mut numbered = annotations.to_vec();
        for annotation in &mut numbered {
            annotation.annotator = number_at(self.positions[&annotation.annotator]);
            annotation.descriptions.clear();
            annotation.types.clear();
        }
        numbered
    }

    /// All that the models read of a conversation.
    pub(crate) fn voters(&self, conversation: &Conversation) -> Conversation {
        conversation.with_voters(self.numbered(&conversation.annotations))
    }

    /// A corpus with numbers for its names, and no text.
    pub(crate) fn corpus(&self, named: &Corpus) -> Corpus {
        let mut corpus = Corpus::new(named.conversations.iter().map(|named| {
            let mut conversation = self.voters(named);
            conversation.references = self.numbered(&named.references);
            conversation.systems = self.numbered(&named.systems);
            conversation.stimulus = named.stimulus.clone();
            conversation
        }));
        let attributes_at = |(position, name)| Some((number_at(position), named.attributes.get(name)?.clone()));
        corpus.attributes = Arc::new(self.names.iter().enumerate().filter_map(attributes_at).collect());
        corpus
    }
}
