//! What the owner has chosen for a task, as far as it has been typed.

use std::collections::BTreeSet;

use crowdseg_analysis::words::capitalised;
use crowdseg_core::collection::{Issued, Key, Marking, Task};
use crowdseg_formats::collect::issue;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Delivery {
    /// Inside the page, if they fit.
    #[default]
    Inside,
    Picked,
    /// Presses cannot do without, so for them this stands for `Inside`.
    Omitted,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plan {
    pub title: String,
    /// `None` stands for the usual ones.
    pub instructions: Option<String>,
    /// `None` follows the materials.
    pub marking: Option<Marking>,
    pub asks_descriptions: bool,
    pub delivery: Delivery,
    /// The conversations that do not go out, by name.
    pub left_out: BTreeSet<String>,
    /// The most conversations for one person. `None` gives everyone all.
    pub most_each: Option<usize>,
    /// How many people each conversation is dealt to.
    pub annotators: usize,
    pub qualifying: Option<String>,
    /// Utterance numbers or times, as typed.
    pub key: String,
    /// `None` stands for the usual one.
    pub tolerance: Option<f64>,
    pub pass_percent: f64,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            title: String::new(),
            instructions: None,
            marking: None,
            asks_descriptions: false,
            delivery: Delivery::default(),
            left_out: BTreeSet::new(),
            most_each: None,
            annotators: 5,
            qualifying: None,
            key: String::new(),
            tolerance: None,
            pass_percent: 60.0,
        }
    }
}

impl Plan {
    /// A task like an earlier one, for everyone to do whole.
    pub fn following(Issued { task, key }: &Issued) -> Self {
        let marks = key.iter().flat_map(|key| &key.marks).map(f64::to_string);
        Self {
            title: format!("{}, next round", task.title),
            instructions: Some(task.instructions.clone()),
            marking: Some(task.marking),
            asks_descriptions: task.asks_descriptions,
            qualifying: task.items.iter().find(|item| item.qualifying).map(|item| item.name.clone()),
            key: Vec::from_iter(marks).join(", "),
            tolerance: key.as_ref().map(|key| key.tolerance),
            pass_percent: key
                .as_ref()
                .map_or(Self::default().pass_percent, |key| (key.pass_mark * 1e4).round() / 100.0),
            ..Self::default()
        }
    }

    /// The key for a qualifying conversation of so many utterances.
    pub fn answer_key(&self, marking: Marking, utterances: usize) -> Result<Key, String> {
        let mut marks = self.key_marks(marking)?;
        if marking == Marking::Ticks {
            // The last utterance ends a segment whether or not anyone says so.
            marks.retain(|&mark| mark != utterances as f64);
        }
        Ok(Key { marks, tolerance: self.tolerance(marking), pass_mark: self.pass_percent / 100.0 })
    }

    /// In utterances or seconds.
    pub fn tolerance(&self, marking: Marking) -> f64 {
        self.tolerance.unwrap_or(if marking == Marking::Ticks { 1.0 } else { 2.0 })
    }

    /// A task that has gone out, with this plan's key; or in sentences why that does not fit it.
    pub fn rekeyed(&self, Issued { task, .. }: &Issued) -> Result<Issued, String> {
        let utterances = task.items.iter().find(|item| item.qualifying).map_or(0, |item| item.utterances.len());
        let Issued { key, .. } = checked(task.clone(), Some(self.answer_key(task.marking, utterances)?))?;
        Ok(Issued { task: task.clone(), key })
    }

    /// The key's marks, ascending; or in sentences why they cannot be read.
    pub fn key_marks(&self, marking: Marking) -> Result<Vec<f64>, String> {
        let words = self.key.split(|letter: char| letter == ';' || letter.is_whitespace());
        let words = Vec::from_iter(words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty()));
        let has_semicolons = self.key.contains(';');
        // Utterances have no fractions, and nobody writes a fraction in two ways.
        let commas_part = (marking == Marking::Ticks && !has_semicolons) || self.key.contains('.');
        let mut marks = Vec::new();
        for &word in &words {
            let numbers = match word.split_once(',') {
                Some((_, rest)) if commas_part || rest.contains([',', ':']) => {
                    word.split(',').map(String::from).collect()
                }
                Some((whole, fraction)) if words.len() == 1 && !has_semicolons => {
                    return Err(format!(
                        "In the answer key, “{word}” may be one time or two. Write {whole}.{fraction}, or {whole}; {fraction}."
                    ));
                }
                _ => vec![word.replace(',', ".")],
            };
            for number in numbers.iter().filter(|number| !number.is_empty()) {
                let unreadable = || format!("In the answer key, “{number}” is not a number. Correct it.");
                marks.push(number_or_time(number).ok_or_else(unreadable)?);
            }
        }
        marks.sort_by(f64::total_cmp);
        marks.dedup();
        Ok(marks)
    }
}

/// The task with its id, or in sentences what is wrong with it.
pub(super) fn checked(task: Task, key: Option<Key>) -> Result<Issued, String> {
    issue(task, key).map_err(|why| format!("{}. {}", capitalised(&why.found), why.remedy))
}

/// Reads `90` or `1:30`.
pub fn number_or_time(word: &str) -> Option<f64> {
    let parts = word.split(':').map(|part| part.parse::<f64>().ok().filter(|it| (0.0..1e9).contains(it)));
    parts.reduce(|sum, part| Some(60.0 * sum? + part?)).flatten()
}
