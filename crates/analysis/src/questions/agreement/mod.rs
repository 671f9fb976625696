//! How far do the annotators agree?

pub mod coefficients;
pub mod density;
pub mod pairs;
pub mod types;
pub mod votes;
