//! What a figure is drawn in, and what comes of it.

use std::sync::Arc;

use crowdseg_formats::Table;

use crate::geometry::Rect;
use crate::scale::Scale;
use crate::theme::Theme;

/// A figure's width in a paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PaperSize {
    /// 85 mm.
    #[default]
    OneColumn,
    /// 175 mm.
    TwoColumns,
}

impl PaperSize {
    /// Its width.
    pub fn millimetres(self) -> f64 {
        match self {
            Self::OneColumn => 85.0,
            Self::TwoColumns => 175.0,
        }
    }
}

/// Where and how a plot is drawn. It chooses its own height.
#[derive(Clone, PartialEq)]
pub struct Frame {
    pub width: f64,
    pub theme: Theme,
    /// Goes into the SVG, unseen.
    pub description: Option<String>,
    /// The size that the SVG states, if not its pixels.
    pub size: Option<PaperSize>,
    pub greyscale: bool,
    /// Whether it leaves the app, and so has no page around it to say what it is of.
    pub stands_alone: bool,
}

impl Frame {
    pub const LEAST_WIDTH: f64 = 260.0;
    pub const PRINT_WIDTH: f64 = 900.0;
    /// At this scale the labels print at 7.6 points.
    const PIXELS_PER_MILLIMETRE: f64 = 4.5;

    pub fn new(width: f64, theme: Theme) -> Self {
        Self { width, theme, description: None, size: None, greyscale: false, stands_alone: false }
    }

    /// For a figure that leaves the app: the same on every screen, and fit for white paper.
    pub fn for_print(theme: &Theme, description: Option<String>) -> Self {
        Self { description, stands_alone: true, ..Self::new(Self::PRINT_WIDTH, Theme { dark: false, ..theme.clone() }) }
    }

    /// The plot is laid out anew for that width, and not shrunk to it.
    pub fn sized(self, size: PaperSize) -> Self {
        Self { width: (size.millimetres() * Self::PIXELS_PER_MILLIMETRE).floor(), size: Some(size), ..self }
    }
}

/// What lies under the pointer.
#[derive(Clone, Debug, PartialEq)]
pub struct Tip {
    /// What to highlight.
    pub area: Rect,
    /// A heading, and then details.
    pub lines: Vec<String>,
    /// What a click picks, in the plot's own terms: a site, a bar, a cell.
    pub key: Option<u32>,
}

impl Tip {
    pub(crate) fn new(area: Rect, lines: Vec<String>) -> Self {
        Self { area, lines, key: None }
    }
}

type Hover = Arc<dyn Fn(f64, f64) -> Option<Tip> + Send + Sync>;

#[derive(Clone)]
pub struct Plot {
    pub svg: String,
    /// The numbers that it draws.
    pub table: Table,
    pub width: f64,
    pub height: f64,
    pub hover: Hover,
    /// The horizontal axis, if dragging along it selects a range.
    pub brush: Option<Scale>,
}

impl Plot {
    pub(crate) fn with_hover(self, hover: impl Fn(f64, f64) -> Option<Tip> + Send + Sync + 'static) -> Self {
        Self { hover: Arc::new(hover), ..self }
    }

    /// Answers the pointer with the last of these tips whose area holds it.
    pub(crate) fn with_tips(self, tips: Vec<Tip>) -> Self {
        self.with_hover(move |x, y| tips.iter().rfind(|tip| tip.area.contains(x, y)).cloned())
    }
}
