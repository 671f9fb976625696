//! The Learn tab's logic, from outside.

mod claims;
mod lessons;
mod link;
mod replay;
