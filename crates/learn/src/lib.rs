//! What the app's Learn tab shows, as plain Rust. This crate serves the app alone: its links are stable, its items are
//! not.
#![warn(unreachable_pub)]

mod crowd;
mod exercise;
mod lessons;
mod link;
mod outcome;
mod replay;

pub use crowd::{Crowd, Dial, Prior, SITES};
pub use exercise::{Exercise, INSTRUCTION, SAMPLE};
pub use lessons::{LESSONS, Lesson, Scene};
pub use link::{Page, Situation};
pub use outcome::{Average, Outcome};
pub use replay::{Phase, RateSum, Replay, SiteSum};
