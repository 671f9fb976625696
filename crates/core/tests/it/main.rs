//! Tests of the public API.

mod agreement;
mod consistency;
mod cues;
mod graded;
mod estimate;
mod estimate_oracle;
mod intervals;
