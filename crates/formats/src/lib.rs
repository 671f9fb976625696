//! Annotation files to a corpus, and tables to files.

#[macro_use]
mod options;

mod choices;
mod export;
pub mod limits;
mod read;
mod report;
pub mod table;
pub mod write;

pub use choices::{Blank, Choice, Choices, CountFrom, EqualNames, FileChoices, Form, MarkAt, Role, Values};
pub use export::{Export, ExportError, export};
pub use read::{Source, is_recording, read};
pub use report::{ColumnReport, FileReport, Import, Note, Outcome, Refusal};
pub use table::{Cell, Column, Style, Table};
