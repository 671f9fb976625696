//! Annotation files to a corpus, and tables to files.
#![warn(unreachable_pub)]

#[macro_use]
mod options;

mod choices;
pub mod collect;
mod export;
pub mod limits;
mod read;
mod report;
mod sentences;
mod source;
pub mod table;
mod wording;
pub mod write;

pub use choices::{
    Blank, Choice, Choices, CountFrom, EqualNames, FileChoices, Form, MarkAt, Role, SplitNames, TimeUnit, Values,
};
pub use export::{Export, ExportError, export};
pub use read::{ENCODINGS, is_encoding, is_film, is_recording, path_of, read, recordings_of, stem, without_recordings};
pub use report::{ColumnReport, FileReport, Import, Like, Note, Outcome, Reading, Refusal, Strip};
pub use sentences::sentences;
pub use source::Source;
pub use table::{Cell, Column, InSeconds, Kind, Table};
