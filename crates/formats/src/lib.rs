//! Annotation files to a corpus, and tables to files.

pub mod table;

pub use table::{Cell, Column, Style, Table};
