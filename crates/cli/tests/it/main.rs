//! The command line, run as users run it.

mod export;
mod fit;
mod offered;
mod reading;
mod scripting;
