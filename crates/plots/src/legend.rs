//! What the shapes and colours mean, at the top of a plot.

use crate::canvas::{Align, Canvas};
use crate::geometry::{Point, Rect};
use crate::text::text_width;
use crate::theme::Colour;

const LINE: f64 = 18.0;

/// Widths that tell three lines apart without their colours.
pub(crate) const WEIGHTS: [f64; 3] = [1.0, 2.2, 3.8];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    Block,
    Line,
    /// One of [`WEIGHTS`].
    Weighted(f64),
    Dashes,
    Dot,
    Diamond,
    Cross,
    Tick,
}

struct Entry {
    shape: Shape,
    colour: Colour,
    label: String,
    /// The middle of its left end.
    start: Point,
}

/// Entries in lines that wrap between two x.
pub(crate) struct Legend {
    across: [f64; 2],
    entries: Vec<Entry>,
    next: Point,
    heading: Option<String>,
}

impl Legend {
    pub(crate) fn new(across: [f64; 2]) -> Self {
        Self { across, entries: Vec::new(), next: (across[0], 11.0), heading: None }
    }

    /// A first line, which says what the plot is of. It must come before any entry.
    pub(crate) fn heading(&mut self, text: &str) {
        self.heading = Some(text.into());
        self.next.1 += LINE;
    }

    pub(crate) fn add(&mut self, shape: Shape, colour: Colour, label: &str) {
        let [left, right] = self.across;
        let (x, y) = self.next;
        let width = 26.0 + text_width(label);
        let start = if x > left && x + width > right { (left, y + LINE) } else { (x, y) };
        self.next = (start.0 + width + 10.0, start.1);
        self.entries.push(Entry { shape, colour, label: label.into(), start });
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Where the plot below it starts.
    pub(crate) fn bottom(&self) -> f64 {
        self.entries.last().map_or(self.next.1 - 3.0, |last| last.start.1 + 19.0)
    }

    pub(crate) fn draw(&self, canvas: &Canvas) {
        if let Some(heading) = &self.heading {
            canvas.bold_text(heading, (self.across[0] + 6.0, 11.0), Align::Left, canvas.theme.ink());
        }
        for &Entry { shape, colour, ref label, start: (x, y) } in &self.entries {
            match shape {
                Shape::Block => canvas.rect(Rect::square((x + 13.0, y), 11.0), colour),
                Shape::Line => canvas.line(&[(x, y), (x + 20.0, y)], colour, 2.0),
                Shape::Weighted(width) => canvas.line(&[(x, y), (x + 20.0, y)], colour, width),
                Shape::Dashes => canvas.dashes(&[(x + 4.0, y), (x + 19.5, y)], colour, 1.5),
                Shape::Tick => canvas.rect(Rect::centred(x + 14.0, 2.0, [y - 4.0, y + 4.0]), colour),
                Shape::Cross => canvas.cross((x + 14.0, y), 3.5, colour),
                Shape::Dot => canvas.dot((x + 14.0, y), 4.0, colour),
                Shape::Diamond => canvas.diamond((x + 14.0, y), 4.5, colour),
            }
            canvas.text(label, (x + 25.0, y), Align::Left, canvas.theme.ink());
        }
    }
}
