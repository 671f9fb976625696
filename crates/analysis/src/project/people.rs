//! Keeps the people who answered a task, and what was done to them, together when their names change.

use std::collections::BTreeMap;
use std::sync::Arc;

use crowdseg_core::Corpus;

use super::Project;

fn rekey<T>(map: &mut BTreeMap<String, T>, new_name: impl Fn(String) -> String) {
    *map = std::mem::take(map).into_iter().map(|(name, value)| (new_name(name), value)).collect();
}

impl Project {
    /// Moves edits and trials to the names that their people have in `next`, where a namesake may have arrived.
    pub(super) fn follow_people(&mut self, next: &Corpus) {
        let now = BTreeMap::from_iter(next.collection.receipts.iter().map(|it| (&it.person, &it.annotator)));
        let before = self.corpus.collection.receipts.iter();
        let names = BTreeMap::from_iter(before.filter_map(|it| Some((&it.annotator, *now.get(&it.person)?))));
        let new_name = |name: String| names.get(&name).map_or(name, |&new| new.clone());
        rekey(&mut self.edits.names, new_name);
        rekey(&mut self.edits.roles, new_name);
        rekey(&mut self.edits.groups, new_name);
        for name in self.edits.exclusions.iter_mut().flat_map(|done| &mut done.people).flatten() {
            *name = new_name(std::mem::take(name));
        }
        for flips in self.trials.flips.values_mut() {
            rekey(flips, new_name);
        }
        self.trials.left_out = std::mem::take(&mut self.trials.left_out).into_iter().map(new_name).collect();
    }
}

/// Gives those who answered the names on show.
pub(super) fn show_names(corpus: &mut Corpus, shown: &BTreeMap<String, String>) {
    if corpus.collection.receipts.is_empty() || shown.is_empty() {
        return;
    }
    for receipt in &mut Arc::make_mut(&mut corpus.collection).receipts {
        if let Some(name) = shown.get(&receipt.annotator) {
            receipt.annotator = name.clone();
        }
    }
}
