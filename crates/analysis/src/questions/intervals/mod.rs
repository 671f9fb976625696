//! How long are segments, and are there enough of them to know?

pub mod histogram;
pub mod lengths;
pub mod splits;
