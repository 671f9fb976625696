//! Opens a class exercise of any version. Up to version 3 of the storage it held an answer that was ticked in the app.

use std::collections::{BTreeMap, BTreeSet};

use crowdseg_formats::collect::{Answer, Mark, Work};
use serde::{Deserialize, Deserializer};

use super::collecting::exercise::{Exercise, person};

#[derive(Default, Deserialize)]
#[serde(default)]
struct StoredExercise {
    #[serde(flatten)]
    present: Exercise,
    exercise: Option<Ticked>,
    name: String,
    device: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Ticked {
    title: String,
    utterances: Vec<String>,
    marks: BTreeSet<u32>,
    /// By the segment's first utterance.
    descriptions: BTreeMap<u32, String>,
    /// The answer from before an edit of the text that took some of its ticks away.
    set_aside: Option<Box<Ticked>>,
}

pub fn open<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Exercise, D::Error> {
    StoredExercise::deserialize(deserializer).map(Exercise::from)
}

impl From<StoredExercise> for Exercise {
    fn from(StoredExercise { mut present, exercise, name, device }: StoredExercise) -> Self {
        let Some(ticked) = exercise else { return present };
        present.title = ticked.title.clone();
        // The handout's numbers must hold, however sentences are cut today.
        if !ticked.utterances.is_empty() && present.utterances().as_ref() != Ok(&ticked.utterances) {
            present.text = ticked.utterances.join("\n");
            present.by_sentence = false;
        }
        let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("Unnamed");
        present.unsent = ticked.set_aside.as_deref().unwrap_or(&ticked).answer(present.name(), name, &device);
        present
    }
}

impl Ticked {
    fn answer(&self, title: &str, name: &str, device: &str) -> Option<Answer> {
        if self.marks.is_empty() && self.descriptions.is_empty() {
            return None;
        }
        let exercise = Exercise { title: title.into(), text: self.utterances.join("\n"), ..Exercise::default() };
        let task = exercise.issued(title).ok()?.task;
        let words_up_to = |end: u32| {
            let start = self.marks.range(..end).next_back().map_or(0, |mark| mark + 1);
            self.descriptions.get(&start).cloned().unwrap_or_default()
        };
        let mark = |&site: &u32| Mark { at: f64::from(site + 1), description: words_up_to(site) };
        let work = Work {
            finished: true,
            marks: self.marks.iter().map(mark).collect(),
            last_description: words_up_to(u32::MAX),
            item: task.items[0].clone(),
            ..Work::default()
        };
        Some(Answer::new(&task, person(name, device), "", vec![work]))
    }
}
