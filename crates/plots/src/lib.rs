//! Results, a width and a theme to SVG, with plotters. Nothing here knows the page, so the command line draws too.
//!
//! This crate may change in any release. Other programs draw through the `crowdseg` crate.
#![warn(unreachable_pub)]

mod canvas;
pub mod catalogue;
mod chart;
pub mod figures;
mod geometry;
mod layouts;
mod legend;
mod plot;
pub mod report;
mod scale;
mod svg;
mod text;
mod theme;

pub use canvas::note;
pub use geometry::Rect;
pub use plot::{Frame, PaperSize, Plot, Tip};
pub use theme::{Colour, Theme};
