//! Tests of reading and writing, through the public API.

mod choices;
mod collecting;
mod decoys;
mod encodings;
mod forms;
mod labs;
mod limits;
mod logs;
mod mutation;
mod nouns;
mod refusals;
mod round_trip;
mod slips;
mod support;
mod times;
mod types;
mod writing;
