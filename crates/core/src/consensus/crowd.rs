//! Who counts towards the consensus.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Options;
use super::chance::Scores;
use super::copies::copies;
use crate::names::natural_order;
use crate::{Conversation, Corpus};

/// What is amiss with a corpus's annotators.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Crowd {
    /// The groups whose members mark so alike that they look like copies. In each conversation, only the first member who took part counts.
    pub copies: Vec<Vec<String>>,
    /// Those whose marks match the others' no better than the same marks shifted round the conversation, where there are
    /// marks enough to tell. In natural order. They count only in a conversation with fewer than two others.
    pub guessers: Vec<String>,
    /// Whether the marks as a whole, with copies counted once, coincide no more than they might by chance. A handful of
    /// marks can look so too. Then nobody is a guesser.
    pub looks_like_chance: bool,
}

impl Crowd {
    pub fn of(corpus: &Corpus, options: &Options) -> Self {
        let mut crowd = Self { copies: copies(corpus), ..Self::default() };
        let distinct = crowd.counted_corpus(corpus);
        let scores = Scores::new(&distinct, options);
        crowd.looks_like_chance = scores.look_like_chance();
        if !crowd.looks_like_chance {
            let mut guessers: BTreeSet<&str> = scores.guessers().into_iter().collect();
            for group in &crowd.copies {
                if guessers.contains(group[0].as_str()) {
                    guessers.extend(group.iter().map(String::as_str));
                }
            }
            crowd.guessers = guessers.into_iter().map(String::from).collect();
            crowd.guessers.sort_by(|a, b| natural_order(a, b));
        }
        crowd
    }

    fn everyone_counts(&self) -> bool {
        self.copies.is_empty() && self.guessers.is_empty()
    }

    /// A conversation's labels, of those alone who count in it.
    pub fn counted<'a>(&self, conversation: &'a Conversation) -> Cow<'a, Conversation> {
        if self.everyone_counts() {
            return Cow::Borrowed(conversation);
        }
        let judges = conversation.annotations.iter().filter(|annotation| !annotation.judged.is_empty());
        let mut names: BTreeSet<&str> = judges.map(|annotation| annotation.annotator.as_str()).collect();
        for group in &self.copies {
            let first = group.iter().position(|name| names.contains(name.as_str())).unwrap_or(group.len());
            for name in group.iter().skip(first + 1) {
                names.remove(name.as_str());
            }
        }
        let guesses = |name: &str| self.guessers.binary_search_by(|guesser| natural_order(guesser, name)).is_ok();
        if names.iter().filter(|name| !guesses(name)).count() >= 2 {
            names.retain(|name| !guesses(name));
        }
        let annotations = conversation.annotations.iter().filter(|one| names.contains(one.annotator.as_str()));
        Cow::Owned(conversation.with_voters(annotations.cloned().collect()))
    }

    pub(super) fn counted_corpus(&self, corpus: &Corpus) -> Corpus {
        let counted = |conversation: &Arc<Conversation>| match self.counted(conversation) {
            Cow::Borrowed(_) => Arc::clone(conversation),
            Cow::Owned(counted) => Arc::new(counted),
        };
        Corpus { conversations: corpus.conversations.iter().map(counted).collect(), ..Corpus::default() }
    }
}
