//! How far can the answer be believed? Each check fits again on some of the annotators.

pub mod advice;
mod contest;
pub mod crowd_size;
pub mod held_out;
mod matches;
pub mod repeat;
pub mod sample;
pub mod stability;
