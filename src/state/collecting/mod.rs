//! A task in the making: what there is to hand out, what the owner has chosen, and the page that comes of it.

pub mod exercise;
pub mod materials;
pub mod media;
pub mod outline;
pub mod page;
pub mod plan;
#[cfg(test)]
mod tests;
