//! Shapes, text, axes and legends, drawn through plotters' SVG back end.

use std::sync::Arc;

use plotters::prelude::{Color, DrawingBackend, FontDesc, FontFamily, FontStyle, FontTransform, RGBAColor, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::scale::Scale;
use super::{Colour, Frame, Plot, Theme};

/// plotters takes whole coordinates, so it draws this much larger and the SVG's size scales that down.
const FINE: f64 = 8.0;
const FONT: &str = "Inter, 'Helvetica Neue', Arial, sans-serif";
pub const TEXT_SIZE: f64 = 12.0;

/// The room that an axis with a title needs: to the left of a plot, and below it.
pub const AXIS_LEFT: f64 = 58.0;
pub const AXIS_BELOW: f64 = 42.0;

pub type Point = (f64, f64);

/// plotters has no dashed stroke, so a line asks for one by starting at this point, which [`finished`] takes out again.
const DASHED: Point = (-1e6, -1e6);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    /// Between two x and two y, each in any order.
    pub fn new(x: [f64; 2], y: [f64; 2]) -> Self {
        Self { left: x[0].min(x[1]), right: x[0].max(x[1]), top: y[0].min(y[1]), bottom: y[0].max(y[1]) }
    }

    pub fn centred(x: f64, width: f64, y: [f64; 2]) -> Self {
        Self::new([x - width / 2.0, x + width / 2.0], y)
    }

    pub fn contains(&self, x: f64, y: f64) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    /// Scales that fill it, with y pointing up.
    pub fn scales(&self, x: [f64; 2], y: [f64; 2]) -> (Scale, Scale) {
        (Scale::new(x, [self.left, self.right]), Scale::new(y, [self.bottom, self.top]))
    }
}

/// Which part of a text lies at its point. It is always centred vertically.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
    /// Centred, and reading upwards.
    Upright,
}

/// How a series looks in a legend.
#[derive(Clone, Copy)]
pub enum Key {
    Block,
    Line,
    Dashes,
    Dot,
    Diamond,
}

pub struct Canvas<'a> {
    backend: SVGBackend<'a>,
    pub theme: &'a Theme,
}

/// Makes a plot of the frame's width and this height.
pub fn draw(frame: &Frame, height: f64, paint: impl FnOnce(&mut Canvas)) -> Plot {
    let mut svg = String::new();
    let mut canvas = Canvas::new(&mut svg, frame, height);
    paint(&mut canvas);
    drop(canvas);
    finished(&svg, frame.width, height)
}

/// Stands in for a plot that has nothing to show.
pub fn note(frame: &Frame, why: &str) -> Plot {
    draw(frame, 60.0, |canvas| canvas.text(why, (frame.width / 2.0, 30.0), Align::Centre, frame.theme.muted()))
}

fn finished(svg: &str, width: f64, height: f64) -> Plot {
    let ((x, y), rest) = (fine(DASHED), &svg[svg.find("viewBox").unwrap_or(0)..]);
    let dashed = format!("stroke-dasharray=\"{}\" points=\"", 5.0 * FINE);
    let rest = rest.replace(&format!("points=\"{x},{y} "), &dashed).replace(" opacity=\"1\"", "");
    // A shape with an opacity of its own is painted as a layer, and a thousand layers hold up the page.
    let rest =
        rest.replace("\"none\" opacity=\"", "\"none\" stroke-opacity=\"").replace(" opacity=\"", " fill-opacity=\"");
    let svg = format!("<svg width=\"{width:.0}\" height=\"{height:.0}\" {rest}");
    Plot { svg, width, height, hover: Arc::new(|_, _| None), brush: None }
}

/// An estimate, since asking the page would be slow and would not hold for a viewer with other fonts.
pub fn text_width(text: &str) -> f64 {
    let em = |letter: char| match letter {
        ' ' | 'i' | 'l' | 'j' | 't' | 'f' | 'r' | '.' | ',' | '(' | ')' => 0.36,
        'A'..='Z' | 'm' | 'w' => 0.76,
        '\u{2e80}'.. => 1.0,
        _ => 0.62,
    };
    text.chars().map(em).sum::<f64>() * TEXT_SIZE
}

/// `text`, cut short to fit.
pub fn shortened(text: &str, width: f64) -> String {
    if text_width(text) <= width {
        return text.into();
    }
    let fits = text.char_indices().take_while(|&(end, _)| text_width(&text[..end]) + TEXT_SIZE <= width).last();
    format!("{}…", &text[..fits.map_or(0, |(end, _)| end)])
}

/// Where each entry of a legend starts, wrapped to lie between two x; y counts from the first line's middle.
fn legend_places(entries: &[(Key, Colour, &str)], [left, right]: [f64; 2]) -> Vec<Point> {
    let mut next = (left, 0.0);
    let place = |entry: &(Key, Colour, &str)| {
        let width = 26.0 + text_width(entry.2);
        let start = if next.0 > left && next.0 + width > right { (left, next.1 + 18.0) } else { next };
        next = (start.0 + width + 10.0, start.1);
        start
    };
    entries.iter().map(place).collect()
}

/// The room that [`Canvas::legend`] takes at the top of a plot.
pub fn legend_height(entries: &[(Key, Colour, &str)], x: [f64; 2]) -> f64 {
    legend_places(entries, x).last().map_or(8.0, |last| last.1 + 30.0)
}

fn fine((x, y): Point) -> (i32, i32) {
    ((x * FINE).round() as i32, (y * FINE).round() as i32)
}

fn paint(colour: Colour) -> RGBAColor {
    RGBAColor(colour.rgb.0, colour.rgb.1, colour.rgb.2, (colour.alpha * 1000.0).round() / 1000.0)
}

// Drawing into a string cannot fail, so the back end's results are dropped.
impl<'a> Canvas<'a> {
    fn new(svg: &'a mut String, frame: &'a Frame, height: f64) -> Self {
        let size = fine((frame.width, height));
        let mut canvas =
            Self { backend: SVGBackend::with_string(svg, (size.0 as u32, size.1 as u32)), theme: &frame.theme };
        canvas.rect(Rect::new([0.0, frame.width], [0.0, height]), frame.theme.paper());
        canvas
    }

    pub fn rect(&mut self, area: Rect, colour: Colour) {
        _ = self.backend.draw_rect(fine((area.left, area.top)), fine((area.right, area.bottom)), &paint(colour), true);
    }

    pub fn line(&mut self, points: &[Point], colour: Colour, width: f64) {
        let path: Vec<_> = points.iter().copied().map(fine).collect();
        _ = self.backend.draw_path(path, &paint(colour).stroke_width((width * FINE) as u32));
    }

    pub fn dashes(&mut self, points: &[Point], colour: Colour, width: f64) {
        self.line(&[&[DASHED], points].concat(), colour, width);
    }

    /// Rectangles that stand on one line, as one shape: a thousand of their own are slow to paint.
    pub fn bars(&mut self, bars: impl IntoIterator<Item = Rect>, colour: Colour) {
        let corners = |Rect { left, top, right, bottom }| [(left, bottom), (left, top), (right, top), (right, bottom)];
        self.polygon(&bars.into_iter().flat_map(corners).collect::<Vec<_>>(), colour);
    }

    pub fn polygon(&mut self, points: &[Point], colour: Colour) {
        _ = self.backend.fill_polygon(points.iter().copied().map(fine).collect::<Vec<_>>(), &paint(colour));
    }

    pub fn dot(&mut self, centre: Point, radius: f64, colour: Colour) {
        _ = self.backend.draw_circle(fine(centre), (radius * FINE) as u32, &paint(colour), true);
    }

    pub fn diamond(&mut self, (x, y): Point, radius: f64, colour: Colour) {
        self.polygon(&[(x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius)], colour);
    }

    pub fn text(&mut self, text: &str, at: Point, align: Align, colour: Colour) {
        self.styled_text(text, at, align, colour, FontStyle::Normal);
    }

    pub fn bold_text(&mut self, text: &str, at: Point, align: Align, colour: Colour) {
        self.styled_text(text, at, align, colour, FontStyle::Bold);
    }

    fn styled_text(&mut self, text: &str, at: Point, align: Align, colour: Colour, style: FontStyle) {
        let (anchor, turn) = match align {
            Align::Left => (HPos::Left, FontTransform::None),
            Align::Centre => (HPos::Center, FontTransform::None),
            Align::Right => (HPos::Right, FontTransform::None),
            Align::Upright => (HPos::Center, FontTransform::Rotate270),
        };
        // plotters divides sizes by 1.24. It escapes markup, but not the characters that XML forbids.
        let font = FontDesc::new(FontFamily::Name(FONT), TEXT_SIZE * FINE * 1.24, style).transform(turn);
        let text = text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
        _ = self.backend.draw_text(&text, &font.color(&paint(colour)).pos(Pos::new(anchor, VPos::Center)), fine(at));
    }

    /// An axis along `y`, which takes [`AXIS_BELOW`].
    pub fn x_axis(&mut self, scale: &Scale, y: f64, ticks: &[(f64, String)], title: &str) {
        let muted = self.theme.muted();
        self.line(&[(scale.pixels[0], y), (scale.pixels[1], y)], muted, 1.0);
        for (value, label) in ticks {
            self.line(&[(scale.at(*value), y), (scale.at(*value), y + 4.0)], muted, 1.0);
            self.text(label, (scale.at(*value), y + 14.0), Align::Centre, muted);
        }
        self.text(title, ((scale.pixels[0] + scale.pixels[1]) / 2.0, y + 32.0), Align::Centre, self.theme.ink());
    }

    /// Grid lines across `area`, labelled to its left, which takes [`AXIS_LEFT`]. Draw it before the data.
    pub fn y_axis(&mut self, scale: &Scale, area: Rect, ticks: &[(f64, String)], title: &str) {
        for (value, label) in ticks {
            self.line(&[(area.left, scale.at(*value)), (area.right, scale.at(*value))], self.theme.grid(), 1.0);
            self.text(label, (area.left - 6.0, scale.at(*value)), Align::Right, self.theme.muted());
        }
        let widest = ticks.iter().map(|tick| text_width(&tick.1)).fold(24.0, f64::max);
        self.text(
            title,
            ((area.left - widest - 20.0).max(7.0), (area.top + area.bottom) / 2.0),
            Align::Upright,
            self.theme.ink(),
        );
    }

    /// A legend at the top of the plot, between two x. It takes [`legend_height`].
    pub fn legend(&mut self, entries: &[(Key, Colour, &str)], x: [f64; 2]) {
        for (&(key, colour, label), (x, y)) in entries.iter().zip(legend_places(entries, x)) {
            let y = y + 11.0;
            match key {
                Key::Block => self.rect(Rect::centred(x + 13.0, 11.0, [y - 5.5, y + 5.5]), colour),
                Key::Line => self.line(&[(x, y), (x + 20.0, y)], colour, 2.0),
                Key::Dashes => self.dashes(&[(x + 4.0, y), (x + 19.5, y)], colour, 1.5),
                Key::Dot => self.dot((x + 14.0, y), 4.0, colour),
                Key::Diamond => self.diamond((x + 14.0, y), 4.5, colour),
            }
            self.text(label, (x + 25.0, y), Align::Left, self.theme.ink());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_text_stays_text() {
        let plot = note(&Frame::for_print(&Theme::default()), "<img onerror=x>\0&");
        assert!(plot.svg.starts_with("<svg width=\"900\" height=\"60\" viewBox=\"0 0 7200 480\""));
        assert!(plot.svg.contains("&lt;img onerror=x&gt; &amp;") && plot.svg.ends_with("</svg>\n"));
    }

    #[test]
    fn faded_colours_reach_strokes_and_fills() {
        let frame = Frame::for_print(&Theme::default());
        let plot = draw(&frame, 60.0, |canvas| {
            canvas.line(&[(1.0, 2.0), (3.0, 4.0)], frame.theme.ink().faded(0.25), 1.0);
            canvas.dot((1.0, 2.0), 3.0, frame.theme.ink().faded(0.5));
        });
        assert!(
            plot.svg.contains("stroke-opacity=\"0.25\"") && plot.svg.contains("fill-opacity=\"0.5\""),
            "{}",
            plot.svg
        );
    }

    #[test]
    fn a_dashed_line_keeps_its_points() {
        let frame = Frame::for_print(&Theme::default());
        let plot = draw(&frame, 60.0, |canvas| canvas.dashes(&[(1.0, 2.0), (3.0, 4.0)], frame.theme.ink(), 1.0));
        assert!(plot.svg.contains("stroke-dasharray=\"40\" points=\"8,16 24,32 \""), "{}", plot.svg);
    }
}
