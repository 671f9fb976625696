//! Tests of reading and writing, through the public API.

mod choices;
mod forms;
mod limits;
mod mutation;
mod refusals;
mod round_trip;
mod support;
mod writing;
