//! Rows on one scale, each with a dot per conversation and a diamond for the whole.

use crowdseg_analysis::columns::{CONVERSATION, columns};
use crowdseg_analysis::words::decimals;
use crowdseg_formats::{Cell, Kind, Table, row};

use crate::canvas::{self, Align};
use crate::chart::AXIS_BELOW;
use crate::geometry::Rect;
use crate::legend::{Legend, Shape};
use crate::scale::Scale;
use crate::text::{shortened, widest};
use crate::{Colour, Frame, Plot, Tip};

const ROW: f64 = 26.0;
const MOST_DOTS: usize = 300;

pub(crate) struct Dot<'a> {
    pub value: f64,
    pub index: usize,
    pub conversation: &'a str,
}

pub(crate) struct Strip<'a> {
    pub label: &'a str,
    pub colour: Colour,
    pub dots: Vec<Dot<'a>>,
    pub whole: Option<f64>,
    pub interval: Option<(f64, f64)>,
}

impl<'a> Strip<'a> {
    pub(crate) fn new(label: &'a str, colour: Colour, whole: Option<f64>) -> Self {
        Self { label, colour, dots: Vec::new(), whole, interval: None }
    }

    fn shown_dots(&self) -> impl Iterator<Item = &Dot<'a>> {
        self.dots.iter().step_by(self.dots.len().div_ceil(MOST_DOTS).max(1))
    }
}

/// A strip's row for the whole has no conversation.
fn table(name: &str, strips: &[Strip], title: &str) -> Table {
    let header = columns(&[
        ("row", "Row", Kind::Text),
        CONVERSATION,
        ("value", title, Kind::Decimals(2)),
        ("low", "95% from", Kind::Decimals(2)),
        ("high", "95% to", Kind::Decimals(2)),
    ]);
    let mut rows = Vec::new();
    for strip in strips {
        let (low, high) = strip.interval.unzip();
        rows.push(row![strip.label, Cell::Empty, strip.whole, low, high]);
        rows.extend(
            strip.shown_dots().map(|dot| row![strip.label, dot.conversation, dot.value, Cell::Empty, Cell::Empty]),
        );
    }
    Table::new(name, header, rows)
}

/// The axis covers 0 to 1 and every value. A dot's key is its conversation.
pub(crate) fn strips(frame: &Frame, name: &str, strips: &[Strip], title: &str) -> Plot {
    let theme = &frame.theme;
    let ends = |strip: &Strip| strip.whole.into_iter().chain(strip.interval.map(|(low, _)| low));
    let values = strips.iter().flat_map(|strip| strip.dots.iter().map(|dot| dot.value).chain(ends(strip)));
    let range = values.fold([0.0, 1.0], |[least, most], value| [value.min(least), value.max(most)]);
    let label_width = widest(strips.iter().map(|strip| strip.label)).max(10.0).min(frame.width * 0.38);
    let x = Scale::new(range, [label_width + 18.0, frame.width - 52.0]);

    let mut legend = Legend::new([0.0, frame.width]);
    if strips.iter().any(|strip| !strip.dots.is_empty()) {
        legend.add(Shape::Dot, theme.muted(), "Each by itself");
        legend.add(Shape::Diamond, theme.ink(), "All together");
    }
    if strips.iter().any(|strip| strip.interval.is_some()) {
        legend.add(Shape::Line, theme.ink(), "95% interval");
    }
    let top = legend.bottom();
    let bottom = top + ROW * strips.len() as f64;
    let mut tips = Vec::new();
    let plot = canvas::draw(frame, bottom + AXIS_BELOW, table(name, strips, title), |canvas| {
        legend.draw(canvas);
        canvas.axis_below(x.ruler(title, 60.0), [top, bottom], true);
        for (place, strip) in strips.iter().enumerate() {
            let y = top + ROW * (place as f64 + 0.5);
            canvas.text(&shortened(strip.label, label_width), (label_width + 6.0, y), Align::Right, theme.ink());
            canvas.line(&[(x.pixels[0], y), (x.pixels[1], y)], theme.grid(), 1.0);
            for dot in strip.shown_dots() {
                // Steps of the golden ratio spread equal values evenly over the row.
                let at = (x.at(dot.value), y + 14.0 * ((dot.index as f64 * 0.618 + 0.5).fract() - 0.5));
                canvas.dot(at, 3.5, strip.colour.faded(0.55));
                let lines = vec![dot.conversation.into(), format!("{}: {}", strip.label, decimals(dot.value, 2))];
                tips.push(Tip { area: Rect::square(at, 10.0), lines, key: Some(dot.index as u32) });
            }
            if let Some((low, high)) = strip.interval {
                canvas.line(&[(x.at(low), y), (x.at(high), y)], theme.ink(), 2.0);
            }
            let Some(whole) = strip.whole else {
                canvas.text("undefined", (frame.width - 2.0, y), Align::Right, theme.muted());
                continue;
            };
            canvas.diamond((x.at(whole), y), 6.0, if strip.dots.is_empty() { strip.colour } else { theme.ink() });
            let places = if whole < 10.0 { 2 } else { 1 };
            canvas.bold_text(&decimals(whole, places), (frame.width - 2.0, y), Align::Right, theme.ink());
        }
    });
    plot.with_tips(tips)
}
