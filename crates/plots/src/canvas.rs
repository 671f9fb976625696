//! Shapes and words at places in pixels, as plotters' elements. Data against two axes go through a `Chart`.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use crowdseg_formats::Table;
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::{
    Circle, Color, DrawingArea, FontDesc, FontFamily, FontStyle, FontTransform, PathElement, Polygon, Rectangle,
    ShapeStyle, TextStyle,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::geometry::{Point, Rect};
use crate::plot::{Frame, Plot};
use crate::svg::{Svg, units};
use crate::text::TEXT_SIZE;
use crate::theme::{Colour, Theme};

/// The length of a dash, and of the gap after it.
pub(crate) const DASH: f64 = 5.0;

/// Which part of a text lies at its point. It is always centred vertically.
#[derive(Clone, Copy)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
    /// Centred, and reading upwards.
    Upright,
}

pub(crate) struct Canvas<'a> {
    pub root: DrawingArea<Svg, Shift>,
    pub theme: &'a Theme,
}

/// Makes a plot of the frame's width and this height. `table` holds the numbers that `paint` draws.
pub(crate) fn draw(frame: &Frame, height: f64, table: Table, paint: impl FnOnce(&Canvas)) -> Plot {
    let height = height.ceil();
    let backend = Rc::new(RefCell::new(Svg::new(frame, height)));
    let canvas = Canvas { root: DrawingArea::from(&backend), theme: &frame.theme };
    canvas.rect(Rect::new([0.0, frame.width], [0.0, height]), frame.theme.paper());
    paint(&canvas);
    let svg = backend.borrow_mut().finish();
    Plot { svg, table, width: frame.width, height, hover: Arc::new(|_, _| None), brush: None }
}

/// Stands in for a plot that has nothing to show.
pub fn note(frame: &Frame, why: &str) -> Plot {
    let nothing = Table::new("nothing", Vec::new(), Vec::new());
    draw(frame, 60.0, nothing, |canvas| canvas.text(why, (frame.width / 2.0, 30.0), Align::Centre, frame.theme.muted()))
}

pub(crate) fn stroke(colour: Colour, width: f64) -> ShapeStyle {
    colour.stroke_width(units(width) as u32)
}

pub(crate) fn font(colour: Colour, style: FontStyle) -> TextStyle<'static> {
    FontDesc::new(FontFamily::SansSerif, units(TEXT_SIZE).into(), style).color(&colour)
}

/// A diamond's corners around its centre, in the back end's units.
pub(crate) fn diamond_corners(radius: f64) -> [(i32, i32); 4] {
    let radius = units(radius);
    [(-radius, 0), (0, -radius), (radius, 0), (0, radius)]
}

fn place((x, y): Point) -> (i32, i32) {
    (units(x), units(y))
}

fn places(points: &[Point]) -> Vec<(i32, i32)> {
    points.iter().copied().map(place).collect()
}

// Writing into a string cannot fail, so plotters' results are dropped.
impl Canvas<'_> {
    pub(crate) fn rect(&self, area: Rect, colour: Colour) {
        let corners = [place((area.left, area.top)), place((area.right, area.bottom))];
        _ = self.root.draw(&Rectangle::new(corners, colour.filled()));
    }

    pub(crate) fn rects(&self, areas: impl IntoIterator<Item = Rect>, colour: Colour) {
        areas.into_iter().for_each(|area| self.rect(area, colour));
    }

    pub(crate) fn line(&self, points: &[Point], colour: Colour, width: f64) {
        _ = self.root.draw(&PathElement::new(places(points), stroke(colour, width)));
    }

    pub(crate) fn dashes(&self, points: &[Point], colour: Colour, width: f64) {
        _ = self.root.draw(&DashedPathElement::new(places(points), units(DASH), units(DASH), stroke(colour, width)));
    }

    pub(crate) fn polygon(&self, corners: &[Point], colour: Colour) {
        _ = self.root.draw(&Polygon::new(places(corners), colour.filled()));
    }

    pub(crate) fn dot(&self, centre: Point, radius: f64, colour: Colour) {
        _ = self.root.draw(&Circle::new(place(centre), units(radius), colour.filled()));
    }

    /// A ring, filled with its colour to a `shade` from 0 to 1.
    pub(crate) fn node(&self, centre: Point, radius: f64, colour: Colour, shade: f64) {
        self.dot(centre, radius, self.theme.paper());
        self.dot(centre, radius, colour.faded(shade));
        _ = self.root.draw(&Circle::new(place(centre), units(radius), stroke(colour, 1.5)));
    }

    /// A line with a head at its last point.
    pub(crate) fn arrow(&self, points: &[Point], colour: Colour, width: f64) {
        let [earlier @ .., from, tip] = points else { return };
        let (right, down) = (tip.0 - from.0, tip.1 - from.1);
        let head = (4.5 + 1.5 * width) / right.hypot(down).max(f64::EPSILON);
        let neck = (tip.0 - head * right, tip.1 - head * down);
        let barb = |side: f64| (neck.0 + side * head * down, neck.1 - side * head * right);
        self.line(&[earlier, &[*from, neck]].concat(), colour, width);
        self.polygon(&[barb(0.5), *tip, barb(-0.5)], colour);
    }

    pub(crate) fn diamond(&self, centre: Point, radius: f64, colour: Colour) {
        let (x, y) = place(centre);
        let corners = diamond_corners(radius).map(|(right, down)| (x + right, y + down));
        _ = self.root.draw(&Polygon::new(corners, colour.filled()));
    }

    pub(crate) fn cross(&self, (x, y): Point, radius: f64, colour: Colour) {
        for slope in [radius, -radius] {
            self.line(&[(x - radius, y - slope), (x + radius, y + slope)], colour, 1.5);
        }
    }

    pub(crate) fn text(&self, text: &str, at: Point, align: Align, colour: Colour) {
        self.write(text, at, align, font(colour, FontStyle::Normal));
    }

    pub(crate) fn bold_text(&self, text: &str, at: Point, align: Align, colour: Colour) {
        self.write(text, at, align, font(colour, FontStyle::Bold));
    }

    fn write(&self, text: &str, at: Point, align: Align, style: TextStyle) {
        let (anchor, turn) = match align {
            Align::Left => (HPos::Left, FontTransform::None),
            Align::Centre => (HPos::Center, FontTransform::None),
            Align::Right => (HPos::Right, FontTransform::None),
            Align::Upright => (HPos::Center, FontTransform::Rotate270),
        };
        _ = self.root.draw_text(text, &style.transform(turn).pos(Pos::new(anchor, VPos::Center)), place(at));
    }
}
