//! How good was each annotator, and in what way do they differ?

pub mod consistency;
pub mod habits;
pub mod others;
pub mod rankings;
pub mod scores;
pub mod standings;
