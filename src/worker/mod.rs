//! Slow work, done off the page's thread.

mod client;
pub mod export;
mod heap;
pub mod jobs;
mod protocol;
mod serve;

pub use client::{lanes, run, run_on, warm_up};
pub use serve::serve;
