//! The command line, run as users run it.

mod export;
mod fit;
mod offered;
mod one_answer;
mod reading;
mod scripting;
