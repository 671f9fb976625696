//! A crowd's marks: a named row each, or for many a thin one, in bands.

use crowdseg_analysis::questions::answer::lanes::Band;
use crowdseg_core::Annotation;

use super::track::{ROW, Track};
use crate::canvas::Canvas;
use crate::theme::{Colour, Theme};

/// What a compact crowd's rows share, as long as that leaves each between the two heights below.
const COMPACT_HEIGHT: f64 = 100.0;
const THINNEST: f64 = 0.5;
const THICKEST: f64 = 6.0;
/// Of a larger crowd, evenly spaced rows are drawn.
const MOST_ROWS: usize = 300;
const BETWEEN_BANDS: f64 = 4.0;

pub(crate) struct Row<'a> {
    pub annotation: &'a Annotation,
    /// From the top of the crowd.
    pub y: [f64; 2],
    colour: Colour,
}

/// A band, as it is laid out.
pub(crate) struct Block {
    pub label: String,
    pub colour: Colour,
    y: [f64; 2],
}

pub(crate) struct Crowd<'a> {
    pub rows: Vec<Row<'a>>,
    pub blocks: Vec<Block>,
    pub is_compact: bool,
    pub height: f64,
}

impl<'a> Crowd<'a> {
    pub(crate) fn new(bands: Vec<Band<'a>>, is_compact: bool, theme: &Theme) -> Self {
        let people: usize = bands.iter().map(|band| band.rows.len()).sum();
        let step = people.div_ceil(MOST_ROWS).max(1);
        let thin = (COMPACT_HEIGHT * step as f64 / people as f64).clamp(THINNEST, THICKEST);
        let row_height = if is_compact { thin } else { ROW };
        let is_grouped = bands.len() > 1;
        let mut crowd = Self { rows: Vec::new(), blocks: Vec::new(), is_compact, height: 0.0 };
        for (position, band) in bands.into_iter().enumerate() {
            let top = crowd.height;
            let shared = if is_grouped { theme.nth(position) } else { theme.annotator("") };
            for annotation in band.rows.into_iter().step_by(step) {
                let colour = if is_grouped { shared } else { theme.annotator(&annotation.annotator) };
                crowd.rows.push(Row { annotation, y: [crowd.height, crowd.height + row_height], colour });
                crowd.height += row_height;
            }
            // A band of few thin rows still needs room for its label.
            crowd.height = crowd.height.max(top + ROW);
            crowd.blocks.push(Block { label: band.label, colour: shared, y: [top, crowd.height] });
            crowd.height += BETWEEN_BANDS;
        }
        crowd
    }

    /// What stands to its left.
    pub(crate) fn labels(&self) -> Vec<&str> {
        match self.is_compact {
            true => self.blocks.iter().map(|block| &*block.label).collect(),
            false => self.rows.iter().map(|row| &*row.annotation.annotator).collect(),
        }
    }

    pub(crate) fn draw(&self, canvas: &Canvas, track: &Track, top: f64) {
        for block in self.blocks.iter().filter(|_| self.is_compact) {
            let y = block.y.map(|y| top + y);
            canvas.rect(track.span(&track.sites, y), block.colour.faded(0.06));
            track.label(canvas, &block.label, y[0].midpoint(y[1]));
        }
        for Row { annotation, y, colour } in &self.rows {
            if self.is_compact {
                let y = [top + y[0], top + y[1].max(y[0] + 1.0)];
                canvas.rects(track.holding(&annotation.marks).map(|bin| track.bar(&bin, y)), *colour);
            } else {
                track.marks(canvas, &annotation.annotator, &annotation.marks, top + y[0], *colour);
            }
        }
    }
}
