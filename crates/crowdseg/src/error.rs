//! What can go wrong.

use std::io;

use crowdseg_analysis::project::ProjectError;
use crowdseg_analysis::{Method, SettingsError, export};
use crowdseg_core::words;

/// Why something could not be done. Its text names the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be opened or read to its end.
    #[error("{name}: {source}. Check the path.")]
    Unreadable {
        /// The file.
        name: String,
        /// What the system said.
        source: io::Error,
    },
    /// This file would take the files past their limit.
    #[error("{0}: more than the limit of 256 MB of files. Split the data.")]
    TooLarge(String),
    /// Some files were not understood. Each message names its file.
    #[error("{}", .0.join("\n"))]
    Refused(Vec<String>),
    /// A project file could not be opened.
    #[error(transparent)]
    Project(#[from] ProjectError),
    /// A project file would be too large to open again.
    #[error("{0}")]
    ProjectTooLarge(String),
    /// These two files are both projects.
    #[error("{0} and {1} are both projects. Give one at a time.")]
    TwoProjects(String, String),
    /// Durations or rows to keep were chosen, and there was only a project file.
    #[error("durations and rows to keep say how files are read. Give them with the files, not with a project.")]
    ChoicesWithoutFiles,
    /// A corpus that was built by hand breaks a rule of its types.
    #[error("the corpus is unsound: {0}. Build it with `Corpus::new`, `Conversation::new` and `Annotation::complete`.")]
    Unsound(String),
    /// Nobody votes.
    #[error("there are no annotator's labels. Add the files in which boundaries are marked.")]
    NoLabels,
    /// A rule of exclusion cannot be applied, as it would leave nobody.
    #[error("{0}")]
    Exclusion(String),
    /// A new name would join a voter, a reference or a system to someone who is not one.
    #[error("{0}")]
    Merge(String),
    /// A setting is out of its range.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// The bins or a figure cannot have the width that was asked for.
    #[error("{0}")]
    Width(String),
    /// Nothing has this name.
    #[error("no {kind} is named '{name}'. They are {}.", words::list(.known, 12))]
    Unknown {
        /// Such as annotator, conversation, table or figure.
        kind: &'static str,
        /// The name that was given.
        name: String,
        /// The names that there are.
        known: Vec<String>,
    },
    /// A method gives no labels for a conversation.
    #[error("{} is not defined for '{conversation}'. Choose another method.", .method.label())]
    Undefined {
        /// The method.
        method: Method,
        /// The conversation.
        conversation: String,
    },
    /// A conversation was named for this figure of the whole corpus.
    #[error("the figure '{0}' shows all the data. Name no conversation.")]
    WholeCorpusOnly(String),
    /// The data lack what this figure shows.
    #[error("these data have nothing to draw in '{name}' ({about}). Choose another figure, or add such data.")]
    NothingToDraw {
        /// The figure.
        name: &'static str,
        /// What it shows.
        about: &'static str,
    },
    /// An export could not be made.
    #[error(transparent)]
    Export(#[from] export::Error),
}

impl Error {
    pub(crate) fn unknown<'a>(kind: &'static str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::Unknown { kind, name: name.into(), known: known.into_iter().map(String::from).collect() }
    }
}
