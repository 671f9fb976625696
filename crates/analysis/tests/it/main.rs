//! Tests of the public API.

mod project;
mod statistics;
mod trials;
mod workbench;
