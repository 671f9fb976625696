//! Tests of the public API.

mod agreement;
mod consensus;
mod consistency;
mod cues;
mod estimate;
mod estimate_oracle;
mod intervals;
