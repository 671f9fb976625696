//! A corpus by person, where `Corpus` goes by conversation.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::names::natural_order;
use crate::random::lot;
use crate::{Annotation, Corpus};

#[derive(Clone)]
pub(crate) struct Person<'a> {
    pub name: &'a str,
    /// By the conversation's position in the corpus.
    pub annotations: BTreeMap<usize, &'a Annotation>,
}

/// A random number for each conversation, which follows from its labels.
pub(crate) fn conversation_lots(corpus: &Corpus) -> Vec<u64> {
    corpus.conversations.iter().map(|conversation| lot(0, &conversation.annotations)).collect()
}

/// Those who judged most come first, and the rest of the order owes nothing to names.
pub(crate) fn people(corpus: &Corpus) -> Vec<Person<'_>> {
    let lots = conversation_lots(corpus);
    let mut by_name = BTreeMap::<&str, BTreeMap<usize, &Annotation>>::new();
    for (position, conversation) in corpus.conversations.iter().enumerate() {
        for annotation in &conversation.annotations {
            by_name.entry(&annotation.annotator).or_default().insert(position, annotation);
        }
    }
    let mut people: Vec<Person> = by_name.into_iter().map(|(name, annotations)| Person { name, annotations }).collect();
    people.sort_by(|a, b| natural_order(a.name, b.name));
    people.sort_by_cached_key(|person| {
        let labels: u64 = person.annotations.values().map(|one| u64::from(one.judged_sites())).sum();
        let lots = person.annotations.iter().map(|(&position, &one)| lot(lots[position], [one]));
        (Reverse(labels), lots.fold(0, u64::wrapping_add))
    });
    people
}
