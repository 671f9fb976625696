//! Can a reference be believed, and how close do the methods and annotators come to it?

pub mod audit;
pub mod places;
pub mod scores;
