//! A module for each figure, or for a few that stand together.

pub mod agreement;
pub mod ascent;
pub mod cdf;
pub mod chain;
pub mod consensus;
pub mod consistency;
pub mod convergence;
pub mod cues;
pub mod density;
pub mod habits;
pub mod held_out;
pub mod histogram;
pub mod ladder;
pub mod messages;
pub mod method_bars;
pub mod posteriors;
pub mod raster;
pub mod reasons;
pub mod scores;
pub mod shares;
pub mod stability;
pub mod standings;
pub mod timing;
