//! Tests of the public API.

mod export;
mod project;
mod statistics;
mod trials;
mod workbench;
