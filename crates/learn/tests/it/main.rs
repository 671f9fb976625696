//! The Learn tab's logic, from outside.

mod exercise;
mod lessons;
mod link;
mod replay;
