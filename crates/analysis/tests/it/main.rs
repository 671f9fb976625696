//! Tests of the public API.

mod statistics;
mod trials;
