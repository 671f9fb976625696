//! What the owner has chosen for a task, as far as it has been typed.

use std::collections::BTreeSet;

use crowdseg_core::collection::{Issued, Marking};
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

    /// The key's marks, ascending; or the first word of it that is no number and no time such as `1:30`.
    pub fn key_marks(&self) -> Result<Vec<f64>, &str> {
        let number = |word: &str| {
            let parts = word.split(':').map(|part| part.parse::<f64>().ok().filter(|it| (0.0..1e9).contains(it)));
            parts.reduce(|sum, part| Some(60.0 * sum? + part?)).flatten()
        };
        let words = self.key.split([',', ';', ' ', '\t', '\n']).filter(|word| !word.is_empty());
        let mut marks = words.map(|word| number(word).ok_or(word)).collect::<Result<Vec<_>, _>>()?;
        marks.sort_by(f64::total_cmp);
        marks.dedup();
        Ok(marks)
    }
}
