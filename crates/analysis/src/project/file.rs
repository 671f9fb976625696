//! The project file: versioned JSON.

use std::sync::Arc;

use crowdseg_core::Conversation;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Project, stored, validate};

/// The format version that is written, and the newest that is read.
const VERSION: u32 = 3;

pub const EXTENSION: &str = "crowdseg";

/// The largest file that is written or read. JSON takes more room than the files that a corpus was read from.
pub const MOST_BYTES: usize = 1000 << 20;

const KEY: &[u8] = b"\"crowdseg_project\"";

#[derive(Deserialize)]
struct Header {
    crowdseg_project: u32,
}

#[derive(Serialize, Deserialize)]
struct File {
    crowdseg_project: u32,
    #[serde(default)]
    written_by: String,
    project: stored::Project,
}

#[derive(Clone, Debug, Error, PartialEq, Serialize, Deserialize)]
pub enum ProjectError {
    /// From a later release.
    #[error(
        "{file}: this project has format version {version}, and this crowdseg reads up to version {VERSION}. \
         Open it in a newer crowdseg."
    )]
    Newer { file: String, version: u32 },
    /// Cut short, or changed by something else.
    #[error("{file}: this project is damaged: {fault}. Ask for a new copy, or add the annotation files again.")]
    /// What is wrong, and where.
    Damaged { file: String, fault: String },
}

/// Whether a file is meant as a project, whole or not, by its name or its first bytes.
pub fn is_project(name: &str, bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(64)];
    name.to_lowercase().ends_with(&format!(".{EXTENSION}")) || start.windows(KEY.len()).any(|window| window == KEY)
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text or a number").replace('<', "\\u003c")
}

/// Some conversations as they stand in the file, with commas between them.
pub fn conversations_json(conversations: &[Arc<Conversation>]) -> String {
    Vec::from_iter(conversations.iter().map(json)).join(",")
}

/// The error is a sentence on why a file of this many bytes is not written.
pub fn check_size(bytes: usize) -> Result<(), String> {
    if bytes > MOST_BYTES {
        let limit = MOST_BYTES >> 20;
        return Err(format!(
            "The project would be over the limit of {limit} MB. Save it without text, or split the data."
        ));
    }
    Ok(())
}

impl Project {
    /// The file's text. It holds no `<`, so that it can stand inside a page as it is.
    pub fn to_json(&self) -> String {
        let written_by = format!("crowdseg {}", env!("CARGO_PKG_VERSION"));
        json(&File { crowdseg_project: VERSION, written_by, project: self.into() })
    }

    /// The file's text, unless it would be too large to open again. The error is a sentence.
    pub fn to_file(&self) -> Result<String, String> {
        let json = self.to_json();
        check_size(json.len()).map(|()| json)
    }

    /// The file's text before and after its conversations, so that a large one can be written in pieces.
    pub fn json_around_conversations(&self) -> [String; 2] {
        const EMPTY: &str = r#""corpus":{"conversations":[]"#;
        let mut hollow = self.clone();
        hollow.corpus.conversations.clear();
        let mut before = hollow.to_json();
        // In anyone's text the quotes would be escaped.
        let after = before.split_off(before.rfind(EMPTY).expect("a project has a corpus") + EMPTY.len() - 1);
        [before, after]
    }

    /// Reads a project file of this or any earlier version. `name` is for messages.
    pub fn from_json(name: &str, bytes: &[u8]) -> Result<Self, ProjectError> {
        let damaged = |fault: String| ProjectError::Damaged { file: name.into(), fault };
        let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
        match serde_json::from_slice::<Header>(bytes).map_err(|error| damaged(error.to_string()))?.crowdseg_project {
            0 => return Err(damaged("there is no format version 0".into())),
            version if version > VERSION => return Err(ProjectError::Newer { file: name.into(), version }),
            _ => {}
        }
        let file: File = serde_json::from_slice(bytes).map_err(|error| damaged(error.to_string()))?;
        let project = Self::from(file.project);
        for settings in [&project.settings, &project.without_trials().settings] {
            settings.validate().map_err(|error| damaged(error.to_string()))?;
        }
        validate::fault(&project.corpus).map_or(Ok(project), |fault| Err(damaged(fault)))
    }
}
