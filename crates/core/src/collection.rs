//! The tasks that went out to annotators, and what has come back. The marks themselves are in the corpus.
//!
//! These types are stored in task files and project files as they are: a new field needs `#[serde(default)]`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// How an annotator says that a segment ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Marking {
    /// By ticking an utterance. A mark is its number, from 1.
    #[default]
    Ticks,
    /// By pressing a key while a recording plays. A mark is a time in seconds.
    Presses,
}

/// One utterance, as the annotator sees it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    #[serde(default)]
    pub speaker: String,
    pub text: String,
    /// When it starts, in seconds.
    pub start: Option<f64>,
    /// When it ends, in seconds.
    pub end: Option<f64>,
}

/// What tells one recording from another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recording {
    /// Its file's name, without folders.
    pub file: String,
    /// How long it lasts.
    pub seconds: f64,
}

/// A conversation to be marked. Ticks need its utterances, and presses its recording.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub name: String,
    /// Its transcript, or empty. Every answer has a copy, and so they can share one.
    #[serde(default)]
    pub utterances: Arc<[Line]>,
    /// The recording that plays with it.
    pub recording: Option<Recording>,
    /// Whether it tests the annotator, and so stays out of the corpus.
    #[serde(default)]
    pub qualifying: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Task {
    /// Follows from the rest, so that the same task made twice is one task.
    pub id: String,
    pub title: String,
    /// What the annotator is asked to do.
    pub instructions: String,
    pub marking: Marking,
    /// Whether the annotator is asked for words on each segment.
    pub asks_descriptions: bool,
    pub items: Vec<Item>,
    /// Each person's items, by position, besides the qualifying one. Empty where everyone does all.
    pub shares: Vec<Vec<usize>>,
}

/// The right answer to a qualifying conversation. It never goes into a page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Key {
    /// Ascending.
    pub marks: Vec<f64>,
    /// How many utterances or seconds a mark may be off.
    pub tolerance: f64,
    /// The least F-score that qualifies.
    pub pass_mark: f64,
}

impl Key {
    /// The F-score of ascending marks. A mark matches at most one of the key's, so marking everything does not pay.
    pub fn score(&self, marks: &[f64]) -> f64 {
        let reach = self.tolerance + 1e-9;
        let mut unmatched = self.marks.iter().peekable();
        let mut hits = 0;
        for &mark in marks {
            while unmatched.next_if(|&&right| right < mark - reach).is_some() {}
            hits += usize::from(unmatched.next_if(|&&right| right <= mark + reach).is_some());
        }
        2.0 * hits as f64 / (marks.len() + self.marks.len()).max(1) as f64
    }
}

/// A task as its owner keeps it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Issued {
    /// What goes out to annotators.
    pub task: Task,
    /// The right answer to its qualifying conversation, if it has one.
    pub key: Option<Key>,
}

/// How far one person got with one item.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effort {
    /// The item's name.
    pub conversation: String,
    /// Whether they said that they were done with it.
    pub is_finished: bool,
    pub marks: usize,
    /// The time that they spent on it.
    pub seconds: f64,
    /// Whether its labels are in the corpus.
    pub is_counted: bool,
}

/// One person's latest answer to one task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Receipt {
    /// The id of the task that it answers.
    pub task_id: String,
    /// That task's title, for when its file is not here.
    pub task_title: String,
    /// What tells this person from a namesake.
    pub person: String,
    /// Their name in the corpus.
    pub annotator: String,
    /// When it was saved, as `2026-01-31T09:30:00.000Z`, so that later sorts last.
    pub saved: String,
    /// From 1.
    pub share: Option<usize>,
    /// Their work on each item, besides the qualifying one.
    pub efforts: Vec<Effort>,
    /// Their work on the qualifying item.
    pub qualifying: Option<Effort>,
    /// Their marks on the qualifying item, kept so that a corrected key can score them anew.
    pub qualifying_marks: Vec<f64>,
    /// Whether the owner counts them whatever their score.
    pub is_waived: bool,
}

impl Receipt {
    /// The time spent on all items, in seconds.
    pub fn seconds(&self) -> f64 {
        self.efforts.iter().chain(&self.qualifying).fold(0.0, |sum, effort| sum + effort.seconds)
    }
}

/// What came of someone's qualifying conversation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Qualification {
    NotAsked,
    /// The task's file, which has the key, is not here.
    Unscored,
    Unfinished,
    /// Their F-score, which reaches the pass mark.
    Passed(f64),
    /// Their F-score, which is below the pass mark.
    Failed(f64),
}

impl Qualification {
    /// Whether it keeps their labels out of the corpus, unless the owner waives it.
    pub fn bars(self) -> bool {
        matches!(self, Self::Unfinished | Self::Failed(_))
    }
}

/// Every task and answer that has been read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Collection {
    pub tasks: Vec<Issued>,
    /// In the natural order of the annotators' names.
    pub receipts: Vec<Receipt>,
}

impl Collection {
    pub fn task(&self, id: &str) -> Option<&Issued> {
        self.tasks.iter().find(|issued| issued.task.id == id)
    }

    /// Scores an answer's qualifying conversation against its task's key.
    pub fn qualification(&self, receipt: &Receipt) -> Qualification {
        let key = self.task(&receipt.task_id).and_then(|issued| issued.key.as_ref());
        let is_finished = receipt.qualifying.as_ref().is_some_and(|effort| effort.is_finished);
        match key {
            None if receipt.qualifying.is_none() => Qualification::NotAsked,
            _ if !is_finished => Qualification::Unfinished,
            None => Qualification::Unscored,
            Some(key) => match key.score(&receipt.qualifying_marks) {
                score if score + 1e-9 >= key.pass_mark => Qualification::Passed(score),
                score => Qualification::Failed(score),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_matches_once_and_within_the_tolerance() {
        let key = Key { marks: vec![3.0, 4.0, 10.0], tolerance: 1.0, pass_mark: 0.5 };
        assert_eq!(key.score(&[2.0, 5.0, 11.0]), 1.0);
        assert_eq!(key.score(&[4.0]), 2.0 / 4.0);
        assert_eq!(key.score(&[9.0, 10.0, 11.0]), 2.0 / 6.0);
        assert_eq!(key.score(&[1.0, 6.0, 12.0]), 0.0);
        assert_eq!(key.score(&[]), 0.0);
    }
}
