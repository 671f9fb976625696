//! Tests of the public API.

mod project;
mod export;
mod statistics;
mod trials;
mod workbench;
