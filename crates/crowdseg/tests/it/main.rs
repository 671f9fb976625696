//! Tests of the documented interface, and of the layers below it.

mod errors;
mod laws;
mod layers;
mod names;
mod notices;
