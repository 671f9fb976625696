//! What all steps share: cells, names, and what a file says once it is read.

pub(crate) mod agreement;
pub(crate) mod facts;
pub(crate) mod grid;
pub(crate) mod lines;
pub(crate) mod parsed;
pub(crate) mod part;
pub(crate) mod paths;
pub(crate) mod study;
pub(crate) mod value;
pub(crate) mod words;
