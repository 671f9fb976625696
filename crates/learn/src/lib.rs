//! What the app's Learn tab shows, as plain Rust. This crate serves the app alone: its links are stable, its items are
//! not.
#![warn(unreachable_pub)]

mod crowd;
mod lessons;
mod link;
mod marking;
mod outcome;
mod parts;
mod replay;
pub mod story;
pub mod vote;

pub use crowd::{Crowd, Dial, Prior, SITES};
pub use lessons::{LESSONS, Lesson, Question, Step};
pub use link::{Page, Situation};
pub use marking::Marked;
pub use outcome::{Average, Outcome};
pub use parts::{Column, Panel, Part};
pub use replay::{Phase, RateSum, Replay, SiteSum, Start};
