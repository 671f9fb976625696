//! plotters' charts, axes and series in this app's look.

use plotters::prelude::{
    Cartesian2d, ChartBuilder, ChartContext, Circle, Color, DashedLineSeries, EmptyElement, FontStyle, LineSeries,
    Polygon, Rectangle, TRANSPARENT,
};

use crate::canvas::{Canvas, DASH, diamond_corners, font, stroke};
use crate::geometry::Point;
use crate::plot::Frame;
use crate::scale::{Ruler, Scale};
use crate::svg::{Svg, units};
use crate::theme::Colour;

/// The room that an axis with a title needs: to the left of a plot, and below it.
pub(crate) const AXIS_LEFT: f64 = 58.0;
pub(crate) const AXIS_BELOW: f64 = 42.0;

/// Where the data of a chart with two axes start and end, across a frame.
pub(crate) fn across(frame: &Frame) -> [f64; 2] {
    [AXIS_LEFT, frame.width - 14.0]
}

/// The height of a chart's data: `full` in a wide frame, and less in a narrow one.
pub(crate) fn height(frame: &Frame, full: f64) -> f64 {
    (0.3 * frame.width).clamp(0.65 * full, full)
}

/// Series are in the data's own units.
pub(crate) struct Chart(ChartContext<'static, Svg, Cartesian2d<Ruler, Ruler>>);

// Writing into a string cannot fail, so plotters' results are dropped.
impl Canvas<'_> {
    /// Draws two axes where their scales lie, with level grid lines. `y` points up.
    pub(crate) fn chart(&self, x: Ruler, y: Ruler) -> Chart {
        let title = y.title.clone();
        let mut chart = self.with_x_axis(x, y, false);
        let mut axis = chart.0.configure_mesh();
        axis.disable_x_axis().disable_x_mesh().axis_style(TRANSPARENT).set_all_tick_mark_size(units(3.0));
        axis.bold_line_style(stroke(self.theme.grid(), 1.0)).label_style(font(self.theme.muted(), FontStyle::Normal));
        _ = axis.y_desc(title).axis_desc_style(font(self.theme.ink(), FontStyle::Normal)).draw();
        chart
    }

    /// Draws an axis below rows that lie between two y, with or without upright grid lines through them.
    pub(crate) fn axis_below(&self, x: Ruler, [top, bottom]: [f64; 2], has_grid: bool) {
        let rows = Scale::new([0.0, 1.0], [bottom, top.min(bottom - 1.0)]);
        self.with_x_axis(x, Ruler { scale: rows, title: String::new(), ticks: Vec::new() }, has_grid);
    }

    fn with_x_axis(&self, x: Ruler, y: Ruler, has_grid: bool) -> Chart {
        let (width, height) = self.root.dim_in_pixel();
        let [left, right] = x.scale.pixels.map(units);
        let [bottom, top] = y.scale.pixels.map(units);
        let title = x.title.clone();
        let mut builder = ChartBuilder::on(&self.root);
        builder.margin_top(top).margin_right(width as i32 - right);
        builder.y_label_area_size(left).x_label_area_size(height as i32 - bottom);
        let mut chart = builder.build_cartesian_2d(x, y).expect("a chart without a caption draws nothing yet");

        let mut axis = chart.configure_mesh();
        axis.disable_y_axis().disable_y_mesh().set_all_tick_mark_size(units(4.0));
        if !has_grid {
            axis.disable_x_mesh();
        }
        axis.axis_style(stroke(self.theme.muted(), 1.0)).bold_line_style(stroke(self.theme.grid(), 1.0));
        axis.label_style(font(self.theme.muted(), FontStyle::Normal));
        _ = axis.x_desc(title).axis_desc_style(font(self.theme.ink(), FontStyle::Normal)).draw();
        Chart(chart)
    }
}

impl Chart {
    pub(crate) fn line(&mut self, points: &[Point], colour: Colour, width: f64) {
        _ = self.0.draw_series(LineSeries::new(points.to_vec(), stroke(colour, width)));
    }

    pub(crate) fn dashes(&mut self, points: &[Point], colour: Colour, width: f64) {
        _ = self.0.draw_series(DashedLineSeries::new(points.to_vec(), units(DASH), units(DASH), stroke(colour, width)));
    }

    pub(crate) fn dots(&mut self, points: &[Point], radius: f64, colour: Colour) {
        _ = self.0.draw_series(points.iter().map(|&at| Circle::new(at, units(radius), colour.filled())));
    }

    pub(crate) fn diamonds(&mut self, points: &[Point], radius: f64, colour: Colour) {
        let diamond = |&at: &Point| EmptyElement::at(at) + Polygon::new(diamond_corners(radius), colour.filled());
        _ = self.0.draw_series(points.iter().map(diamond));
    }

    /// Bars that stand on 0, each with the middle of its top at a point.
    pub(crate) fn bars(&mut self, tops: &[Point], width: f64, colour: Colour) {
        let bar = |&(x, y): &Point| Rectangle::new([(x - width / 2.0, y), (x + width / 2.0, 0.0)], colour.filled());
        _ = self.0.draw_series(tops.iter().map(bar));
    }
}
