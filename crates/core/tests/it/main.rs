//! Tests of the public API.

mod agreement;
mod consistency;
mod cues;
mod graded;
