//! The crowdseg command line.

fn main() {}
