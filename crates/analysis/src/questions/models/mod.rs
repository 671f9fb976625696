//! What do the papers' models find, and how well did they fit?

pub mod comparison;
pub mod fits;
