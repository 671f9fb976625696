//! Work follows its people and conversations when another reading gives them other names.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crowdseg_core::{Annotation, Conversation, Corpus};

use super::Project;

impl Project {
    /// Puts `next` in the place of the corpus.
    pub fn replace_corpus(&mut self, next: Corpus) {
        self.follow_people(&next);
        self.follow_conversations(&next);
        self.corpus = next;
    }

    /// `walk` becomes `walk (coarse)` when its fine marks arrive, and a mistyped name may be mended.
    fn follow_conversations(&mut self, next: &Corpus) {
        let names = |corpus: &Corpus| BTreeSet::from_iter(corpus.conversations.iter().map(|one| one.name.clone()));
        let (before, after) = (names(&self.corpus), names(next));
        let arrived = Vec::from_iter(next.conversations.iter().filter(|one| !before.contains(&one.name)));
        for gone in self.corpus.conversations.iter().filter(|one| !after.contains(&one.name)) {
            let has_work = |name: &String| {
                self.rulings.contains_key(name)
                    || self.type_choices.contains_key(name)
                    || self.trials.flips.contains_key(name)
            };
            if !has_work(&gone.name) {
                continue;
            }
            let alike = Vec::from_iter(arrived.iter().filter(|one| has_same_marks(gone, one)));
            if let [renamed] = alike[..]
                && !has_work(&renamed.name)
            {
                move_entry(Arc::make_mut(&mut self.rulings), &gone.name, &renamed.name);
                move_entry(Arc::make_mut(&mut self.type_choices), &gone.name, &renamed.name);
                move_entry(&mut self.trials.flips, &gone.name, &renamed.name);
            }
        }
    }
}

/// Whether the same voters marked the same places, and some.
fn has_same_marks(one: &Conversation, other: &Conversation) -> bool {
    let is_same = |(one, other): (&Annotation, &Annotation)| {
        let [times, other_times] = [one, other].map(|it| it.times.iter().map(|time| time.seconds));
        one.annotator == other.annotator && times.eq(other_times) && (!one.times.is_empty() || one.marks == other.marks)
    };
    one.annotations.len() == other.annotations.len()
        && one.annotations.iter().zip(&other.annotations).all(is_same)
        && one.annotations.iter().any(|annotation| !annotation.marks.is_empty())
}

fn move_entry<T>(map: &mut BTreeMap<String, T>, from: &str, to: &str) {
    if let Some(value) = map.remove(from) {
        map.insert(to.into(), value);
    }
}
