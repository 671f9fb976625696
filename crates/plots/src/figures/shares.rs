//! Shares from 0 to 1 against one setting, for the lessons.

use crowdseg_analysis::columns::columns;
use crowdseg_formats::{Kind, Table, row};

use crate::chart::{AXIS_BELOW, across};
use crate::legend::{Legend, Shape};
use crate::scale::Scale;
use crate::{Colour, Frame, Plot, canvas};

const HEIGHT: f64 = 104.0;

pub struct Series {
    pub name: &'static str,
    pub colour: Colour,
    /// Whole settings, ascending, each with its share.
    pub points: Vec<(f64, f64)>,
}

/// `setting` names the horizontal axis, and `handle` is the present setting, which dragging moves.
pub fn shares(frame: &Frame, setting: &str, series: &[Series], handle: Option<f64>) -> Plot {
    let theme = &frame.theme;
    let mut legend = Legend::new(across(frame));
    let shapes = [Shape::Dot, Shape::Diamond];
    series.iter().zip(shapes).for_each(|(one, shape)| legend.add(shape, one.colour, one.name));
    let settings = || series.iter().flat_map(|one| &one.points).map(|point| point.0).chain(handle);
    let [least, most] = [settings().reduce(f64::min), settings().reduce(f64::max)].map(Option::unwrap_or_default);
    let x = Scale::new([least - 0.4, most + 0.4], across(frame));
    let [top, bottom] = [legend.bottom() + 6.0, legend.bottom() + 6.0 + HEIGHT];
    let y = Scale::new([0.0, 1.0], [bottom, top]);

    let header = columns(&[
        ("series", "Series", Kind::Text),
        ("setting", setting, Kind::Count),
        ("share", "Share", Kind::Decimals(3)),
    ]);
    let rows = series.iter().flat_map(|one| one.points.iter().map(|&(at, share)| row![one.name, at, share]));
    let plot = canvas::draw(frame, bottom + AXIS_BELOW, Table::new("shares", header, rows.collect()), |canvas| {
        legend.draw(canvas);
        let mut chart = canvas.chart(x.whole_ruler(setting, 26.0), y.ruler("", 50.0));
        for (one, shape) in series.iter().zip(shapes) {
            chart.line(&one.points, one.colour, 2.0);
            if shape == Shape::Dot {
                chart.dots(&one.points, 3.5, one.colour);
            } else {
                chart.diamonds(&one.points, 4.5, one.colour);
            }
        }
        if let Some(at) = handle.map(|setting| x.at(setting)) {
            canvas.line(&[(at, top - 8.0), (at, bottom)], theme.ink(), 2.0);
            canvas.arrow(&[(at, top - 8.0), (at - 14.0, top - 8.0)], theme.ink(), 2.0);
            canvas.arrow(&[(at, top - 8.0), (at + 14.0, top - 8.0)], theme.ink(), 2.0);
        }
    });
    Plot { brush: handle.map(|_| x), ..plot }
}
