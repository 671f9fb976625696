//! Rows and panels along a conversation's sites, binned to the pixel.

use std::ops::Range;

use crowdseg_analysis::Axis;
use crowdseg_analysis::questions::answer::Strength;
use crowdseg_core::Annotation;
use crowdseg_core::consensus::Boundary;

use super::bins;
use crate::canvas::{Align, Canvas};
use crate::geometry::{Point, Rect};
use crate::scale::{Ruler, Scale};
use crate::text::shortened;
use crate::theme::Colour;

pub(crate) const ROW: f64 = 13.0;
pub(crate) const PANEL: f64 = 26.0;
pub(crate) const RANGE_ALPHA: f64 = 0.3;

/// The sites in view, on an axis that counts utterances from 1.
pub(crate) struct Track {
    pub sites: Range<u32>,
    pub x: Scale,
}

impl Track {
    pub(crate) fn new(sites: Range<u32>, pixels: [f64; 2]) -> Self {
        Self { x: Scale::new([sites.start, sites.end].map(|edge| f64::from(edge) + 0.5), pixels), sites }
    }

    pub(crate) fn bins(&self) -> impl Iterator<Item = Range<u32>> {
        bins(self.sites.clone(), (self.x.pixels[1] - self.x.pixels[0]) / 1.5)
    }

    pub(crate) fn middle(&self, sites: &Range<u32>) -> f64 {
        self.x.at(f64::from(sites.start + sites.end + 1) / 2.0)
    }

    pub(crate) fn bar(&self, sites: &Range<u32>, y: [f64; 2]) -> Rect {
        Rect::centred(self.middle(sites), (self.x.unit() * 0.7).clamp(2.0, 14.0), y)
    }

    pub(crate) fn span(&self, sites: &Range<u32>, y: [f64; 2]) -> Rect {
        Rect::new([sites.start, sites.end].map(|edge| self.x.at(f64::from(edge) + 0.5)), y)
    }

    /// The bins that hold any of some ascending sites.
    pub(crate) fn holding<'a>(&'a self, sites: &'a [u32]) -> impl Iterator<Item = Range<u32>> {
        let mut rest = &sites[sites.partition_point(|&site| site < self.sites.start)..];
        self.bins().filter(move |bin| {
            let held = rest.first().is_some_and(|&site| site < bin.end);
            if held {
                rest = &rest[rest.partition_point(|&site| site < bin.end)..];
            }
            held
        })
    }

    pub(crate) fn label(&self, canvas: &Canvas, text: &str, y: f64) {
        let left = self.x.pixels[0];
        canvas.text(&shortened(text, left - 10.0), (left - 8.0, y), Align::Right, canvas.theme.ink());
    }

    /// In seconds where the conversation is in time.
    pub(crate) fn ruler(&self, axis: Axis) -> Ruler {
        self.x.ruler_in(axis, axis.title(), 70.0)
    }

    /// The axis below the rows.
    pub(crate) fn axis(&self, canvas: &Canvas, axis: Axis, y: f64) {
        canvas.axis_below(self.ruler(axis), [0.0, y], false);
    }

    pub(crate) fn rule(&self, y: f64) -> [Point; 2] {
        self.x.pixels.map(|x| (x, y))
    }

    /// A [`ROW`] with a bar at each of some ascending sites.
    pub(crate) fn marks(&self, canvas: &Canvas, name: &str, sites: &[u32], top: f64, colour: Colour) {
        self.label(canvas, name, top + ROW / 2.0);
        canvas.line(&self.rule(top + ROW / 2.0), canvas.theme.grid(), 1.0);
        canvas.rects(self.holding(sites).map(|bin| self.bar(&bin, [top + 1.0, top + ROW - 1.0])), colour);
    }

    /// Shades the parts of a row that the annotator did not judge.
    pub(crate) fn unjudged(&self, canvas: &Canvas, annotation: &Annotation, y: [f64; 2], colour: Colour) {
        let judged = |bin: &Range<u32>| {
            let next = annotation.judged.get(annotation.judged.partition_point(|range| range.end <= bin.start));
            next.is_some_and(|range| range.start < bin.end)
        };
        let gaps: Vec<_> = self.bins().filter(|bin| !judged(bin)).collect();
        let runs = gaps.chunk_by(|a, b| a.end == b.start).map(|run| run[0].start..run[run.len() - 1].end);
        canvas.rects(runs.map(|run| self.span(&run, y)), colour);
    }

    /// A [`ROW`] with a diamond for each major boundary and a dot for each minor one, on their ranges.
    pub(crate) fn grades(&self, canvas: &Canvas, name: &str, boundaries: &[Boundary], top: f64, colour: Colour) {
        self.marks(canvas, name, &[], top, colour);
        let blurred = boundaries.iter().filter(|one| one.major.is_some() && one.from < one.to && self.x.unit() >= 1.0);
        let ranges = blurred.map(|one| one.from.max(self.sites.start)..(one.to + 1).min(self.sites.end));
        let spans = ranges.filter(|range| !range.is_empty()).map(|range| self.span(&range, [top, top + ROW]));
        canvas.rects(spans, colour.faded(RANGE_ALPHA));

        let of_grade =
            |is_major| Vec::from_iter(boundaries.iter().filter(|one| one.major == Some(is_major)).map(|one| one.site));
        let size = (2.0 * self.x.unit()).clamp(3.5, 6.0);
        let middle = top + ROW / 2.0;
        self.holding(&of_grade(false)).for_each(|bin| canvas.dot((self.middle(&bin), middle), size / 2.0, colour));
        self.holding(&of_grade(true)).for_each(|bin| canvas.diamond((self.middle(&bin), middle), size, colour));
    }

    /// A [`PANEL`] of bars from 0 to 1, solid at the `accepted` sites.
    pub(crate) fn panel(&self, canvas: &Canvas, strength: Strength, accepted: &[u32], top: f64, colour: Colour) {
        canvas.rect(Rect::new(self.x.pixels, [top, top + PANEL]), colour.faded(0.05));
        let mut accepted = self.holding(accepted).peekable();
        let mut solid = Vec::new();
        let mut faint = Vec::new();
        for bin in self.bins() {
            let height = PANEL * strength.highest(bin.start as usize..bin.end as usize);
            let bars = if accepted.next_if_eq(&bin).is_some() { &mut solid } else { &mut faint };
            if height > 0.25 {
                bars.push(self.bar(&bin, [top + PANEL - height, top + PANEL]));
            }
        }
        canvas.rects(faint, colour.faded(0.5));
        canvas.rects(solid, colour);
        canvas.line(&self.rule(top + PANEL), canvas.theme.muted().faded(0.5), 1.0);
        for (text, y) in [("1", top + 4.0), ("0", top + PANEL - 4.0)] {
            canvas.text(text, (self.x.pixels[1] + 5.0, y), Align::Left, canvas.theme.muted());
        }
    }
}
