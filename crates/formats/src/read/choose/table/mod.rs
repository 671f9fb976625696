//! A table's rows and cells, as the forms read them.

pub(crate) mod beside;
pub(crate) mod cells;
pub(crate) mod clock;
pub(crate) mod fact_columns;
pub(crate) mod labels;
pub(crate) mod layout;
pub(crate) mod lists;
pub(crate) mod profile;
pub(crate) mod select;
pub(crate) mod sheet;
pub(crate) mod split_names;
pub(crate) mod sums;
pub(crate) mod transcriber;
