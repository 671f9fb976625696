//! The texts that the browser keeps, and their versions. What a release has stored must keep opening.

use std::collections::BTreeMap;

use crowdseg_analysis::project::stored;
use crowdseg_analysis::{Method, Project};
use crowdseg_formats::{Choices, Import};
use serde::{Deserialize, Serialize};

use super::collecting::exercise::Exercise;
use super::collecting::plan::Plan;
use super::stored_exercise;

/// Where in the browser's storage the work lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shelf {
    /// Every tab of the app finds it, today or later.
    #[default]
    Shared,
    /// Sealed with a key that only this tab has, and any duplicate of it.
    Tab,
}

/// Whether to keep beyond the tab the work that lies on its own shelf.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Question {
    /// Dropping the files again would restore all that there is.
    #[default]
    NotYet,
    Open,
    Declined,
}

const VERSION: u32 = 3;

/// A revision starts with its document's `files_id`. Version 1's start with a time, which serves as well.
pub fn revision_of(files_id: &str, unique: &str) -> String {
    format!("{files_id} {unique}")
}

pub fn files_id_of(revision: &str) -> &str {
    revision.split(' ').next().unwrap_or_default()
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    crowdseg_storage: u32,
    data: T,
}

fn to_text(data: &impl Serialize) -> String {
    serde_json::to_string(&Versioned { crowdseg_storage: VERSION, data }).expect("every key is text or a number")
}

/// `None` for a text of version 1, which had no number.
fn from_text<T: serde::de::DeserializeOwned>(text: &str) -> Option<Result<T, String>> {
    let version = serde_json::from_str::<Versioned<serde::de::IgnoredAny>>(text).ok()?.crowdseg_storage;
    if version > VERSION {
        return Some(Err(format!("it has storage version {version}, and this crowdseg reads up to version {VERSION}")));
    }
    Some(serde_json::from_str(text).map(|all: Versioned<T>| all.data).map_err(|error| error.to_string()))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    #[serde(deserialize_with = "stored::method")]
    pub method: Method,
    /// Large type and neutral names, for a projector.
    pub presenting: bool,
    /// `None` follows the system.
    pub dark: Option<bool>,
}

impl Preferences {
    pub fn to_text(self) -> String {
        to_text(&self)
    }

    pub fn from_text(text: &str) -> Option<Self> {
        from_text(text)?.ok()
    }
}

/// The stored files' names, and how they were read.
#[derive(Debug, Serialize, Deserialize)]
pub struct Account {
    pub names: Vec<String>,
    pub choices: Choices,
    /// Without its corpus.
    pub import: Import,
}

impl Account {
    pub fn to_text(&self) -> String {
        to_text(self)
    }

    pub fn from_text(text: &str) -> Result<Self, String> {
        // Version 1 has the same three, as a list.
        from_text(text).unwrap_or_else(|| serde_json::from_str(text).map_err(|error| error.to_string()))
    }
}

/// The user's own overlay, noted at once because the storage takes a moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Journal {
    pub files_id: String,
    /// The revisions that it follows on from.
    pub seen: Vec<String>,
    pub overlay: stored::Project,
}

/// What lasts as long as a tab, and what no other tab sees.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tab {
    pub preferences: Option<Preferences>,
    pub journal: Option<Journal>,
    /// By title. One whose files are as shipped has no corpus.
    pub examples: BTreeMap<String, stored::Project>,
    pub open_example: Option<String>,
    #[serde(deserialize_with = "stored_exercise::open")]
    pub exercise: Exercise,
    pub plan: Plan,
    pub keep_question: Question,
}

impl Tab {
    pub fn to_text(&self) -> String {
        to_text(self)
    }

    /// Version 1 had the open example's project file in its place, and the exercise under a key of its own.
    pub fn from_texts(text: Option<&str>, exercise: Option<&str>) -> Result<Self, String> {
        if let Some(tab) = text.and_then(from_text) {
            return tab;
        }
        let example = text.map(|text| Project::from_json("the example", text.as_bytes())).transpose();
        let example = example.map_err(|error| error.to_string())?;
        Ok(Self {
            open_example: example.as_ref().map(|project| project.title.clone()),
            examples: example.into_iter().map(|project| (project.title.clone(), (&project).into())).collect(),
            exercise: exercise
                .map(|text| stored_exercise::open(&mut serde_json::Deserializer::from_str(text)))
                .transpose()
                .map_err(|error| error.to_string())?
                .unwrap_or_default(),
            ..Self::default()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_account_of_each_version_opens_and_a_newer_one_says_so() {
        let texts =
            [include_str!("../../tests/stored/account-1.json"), include_str!("../../tests/stored/account-2.json")];
        for text in texts {
            let account = Account::from_text(text).unwrap();
            assert_eq!(account.names, ["empty.csv"]);
            assert_eq!(Account::from_text(&account.to_text()).unwrap().import.refusals[0].file, "empty.csv");
        }
        assert!(Account::from_text(r#"{"crowdseg_storage": 4, "data": 0}"#).unwrap_err().contains("version 4"));
    }

    #[test]
    fn a_tab_of_each_version_opens() {
        let example = include_str!("../../crates/analysis/tests/projects/version-1.crowdseg");
        let first = Tab::from_texts(Some(example), Some(include_str!("../../tests/stored/exercise-1.json"))).unwrap();
        assert_eq!(
            Project::from(first.examples[first.open_example.as_ref().unwrap()].clone()),
            Project::from_json("", example.as_bytes()).unwrap()
        );
        let Exercise { title, answers, unsent, .. } = &first.exercise;
        let unsent = unsent.as_ref().unwrap();
        let mark = &unsent.work[0].marks[0];
        assert_eq!([title, answers, &unsent.annotator.name, &mark.description], ["Tea", "s1: 1", "s9", "making tea"]);
        assert_eq!((mark.at, first.exercise.utterances().unwrap().len()), (2.0, 3));
        assert_eq!(Tab::from_texts(Some(&first.to_text()), None).unwrap(), first);

        let cut_otherwise = include_str!("../../tests/stored/exercise-3.json");
        let exercise = Tab::from_texts(Some(cut_otherwise), None).unwrap().exercise;
        assert_eq!(exercise.utterances().unwrap(), ["See Fig.", "3 now.", "Serve."]);
        let work = &exercise.unsent.unwrap().work[0];
        assert_eq!((work.marks.len(), &work.last_description[..], work.item.utterances.len()), (2, "serving", 4));

        let second = Tab::from_texts(Some(include_str!("../../tests/stored/tab-2.json")), None).unwrap();
        assert_eq!(second.preferences.unwrap().method, Method::Consensus);
        assert_eq!(Project::from(second.examples["Stargazer"].clone()).reviewed_sites(), 1);
        assert_eq!(Project::from(second.journal.unwrap().overlay).reviewed_sites(), 1);
        let third = Tab::from_texts(Some(include_str!("../../tests/stored/tab-3.json")), None).unwrap();
        assert_eq!(Project::from(third.journal.unwrap().overlay).reviewed_sites(), 1);
        assert!(Tab::from_texts(Some("{"), None).is_err());
    }
}
