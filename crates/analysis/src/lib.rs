//! A corpus and settings to results and named tables.
