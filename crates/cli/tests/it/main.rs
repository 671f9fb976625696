//! The command line, run as users run it.

mod fit;
//! Tests of the built program.

mod export;
