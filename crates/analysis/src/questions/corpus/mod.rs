//! What was read?

pub mod contents;
pub mod names;
pub mod tasks;
