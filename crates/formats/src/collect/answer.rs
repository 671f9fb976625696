//! The answer file: all of one person's work on one task, with the text that they saw.

use crowdseg_core::collection::{Item, Marking, Task};
use serde::{Deserialize, Serialize};

use super::task::{check_items, mark_fault};
use super::{VERSION, file_name, has_key, parse, tag};
use crate::report::quoted;
use crate::{Refusal, Source};

const VERSION_KEY: &str = "crowdseg_answer";
const REMEDY: &str = "Ask the annotator to save their answers again.";

/// A year, which no honest count of the time spent reaches.
const MOST_SECONDS: f64 = 3.2e7;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    crowdseg_answer: u32,
    pub task: TaskName,
    pub annotator: Person,
    /// In UTC, as `2026-01-31T09:30:00.000Z`.
    pub saved: String,
    /// From 1.
    pub share: Option<usize>,
    pub work: Vec<Work>,
}

/// As much of a task as an answer repeats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TaskName {
    pub id: String,
    pub title: String,
    pub marking: Marking,
}

/// An annotator, as they signed their answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Person {
    /// What tells them from a namesake.
    pub id: String,
    pub name: String,
    /// The names that they have corrected, saying that they are the same person.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former_names: Vec<String>,
}

/// What was done on one item.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Work {
    /// Whether they said that they were done with it.
    pub finished: bool,
    /// The time that they spent on it.
    #[serde(default)]
    pub seconds_spent: f64,
    /// Ascending.
    pub marks: Vec<Mark>,
    /// The words for the segment after the last mark.
    #[serde(default)]
    pub last_description: String,
    /// The item as they saw it.
    pub item: Item,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    /// The number, from 1, of the utterance that ends a segment; or the time of a press, in seconds.
    pub at: f64,
    /// The words for the segment that it ends.
    #[serde(default)]
    pub description: String,
}

impl Work {
    pub(crate) fn places(&self) -> Vec<f64> {
        self.marks.iter().map(|mark| mark.at).collect()
    }
}

impl Answer {
    /// An answer in the present version of the format, with no share.
    pub fn new(task: &Task, annotator: Person, saved: &str, work: Vec<Work>) -> Self {
        let task = TaskName { id: task.id.clone(), title: task.title.clone(), marking: task.marking };
        Self { crowdseg_answer: VERSION, task, annotator, saved: saved.into(), share: None, work }
    }

    /// The file, named after the task and the annotator.
    pub fn file(&self) -> Source {
        let name = file_name(&[&self.task.title, &self.annotator.name, &tag(&self.annotator.id)], "answer.json");
        Source::new(name, serde_json::to_vec_pretty(self).expect("every key is text"))
    }

    pub(crate) fn is_in(text: &str) -> bool {
        has_key(text, VERSION_KEY)
    }

    pub(crate) fn open(text: &str) -> Result<Self, Refusal> {
        let answer: Self = parse(text, VERSION_KEY, REMEDY)?;
        let refusal = |place: &str, found: String| Err(Refusal::new(found, REMEDY).at(place));
        let marking = answer.task.marking;
        let shape = answer.saved.replace(|letter: char| letter.is_ascii_digit(), "0");
        if shape != "0000-00-00T00:00:00.000Z" {
            return refusal(
                "'saved'",
                format!("{} is not a time like 2026-01-31T09:30:00.000Z", quoted(&answer.saved)),
            );
        } else if answer.annotator.id.trim().is_empty() || answer.annotator.name.trim().is_empty() {
            return refusal("'annotator'", "the id or the name is empty".into());
        } else if answer.work.is_empty() {
            return refusal("'work'", "the answer holds no work".into());
        }
        let items = answer.work.iter().map(|work| &work.item);
        check_items(items, marking).map_err(|fault| Refusal::new(fault.found, REMEDY).at("'work'"))?;
        for work in &answer.work {
            let place = format!("item {}", quoted(&work.item.name));
            if let Some(fault) = mark_fault(&work.places(), &work.item, marking) {
                return refusal(&place, fault);
            } else if !(0.0..MOST_SECONDS).contains(&work.seconds_spent) {
                return refusal(&place, format!("{} s cannot be the time spent", work.seconds_spent));
            }
        }
        Ok(answer)
    }
}
