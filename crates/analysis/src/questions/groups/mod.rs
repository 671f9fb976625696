//! Do groups of annotators, or conditions, differ?

pub mod attributes;
pub mod camps;
pub mod conditions;
pub mod curves;
pub mod factor;
pub mod sentences;
pub mod tables;
