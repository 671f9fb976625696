//! A plotters back end that writes plain SVG.
//!
//! plotters' own rounds to whole pixels, measures text in the page, and gives each shape an element and a layer, of
//! which a thousand hold up a browser.

use std::fmt::{self, Write};

use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind, FontStyle,
    FontTransform,
};

use crate::plot::Frame;
use crate::text::{TEXT_SIZE, text_width};

/// plotters' coordinates are whole numbers, so this back end's unit is a tenth of a pixel.
const UNITS_PER_PIXEL: f64 = 10.0;
const FONTS: &str = "Inter, Helvetica, Arial, sans-serif";

type Drawn = Result<(), DrawingErrorKind<fmt::Error>>;

pub(crate) fn units(pixels: f64) -> i32 {
    (pixels * UNITS_PER_PIXEL).round() as i32
}

fn pixels(units: impl Into<f64>) -> f64 {
    units.into() / UNITS_PER_PIXEL
}

pub(crate) struct Svg {
    size: (u32, u32),
    greyscale: bool,
    out: String,
    /// The attributes of a `<path>` that is still open. Shapes in a row that look alike share one.
    open_path: Option<String>,
}

impl Svg {
    pub(crate) fn new(frame: &Frame, height: f64) -> Self {
        let width = frame.width;
        let stated = |pixels: f64| match frame.size {
            Some(size) => format!("{:.1}mm", size.millimetres() * pixels / width),
            None => pixels.to_string(),
        };
        let mut out = format!(
            "<svg width=\"{}\" height=\"{}\" viewBox=\"0 0 {width} {height}\" \
             xmlns=\"http://www.w3.org/2000/svg\" font-family=\"{FONTS}\">\n",
            stated(width),
            stated(height),
        );
        out.extend(frame.description.as_ref().map(|text| format!("<desc>{}</desc>\n", escaped(text))));
        Self { size: (units(width) as u32, units(height) as u32), greyscale: frame.greyscale, out, open_path: None }
    }

    pub(crate) fn finish(&mut self) -> String {
        self.close_path();
        std::mem::take(&mut self.out) + "</svg>\n"
    }

    fn close_path(&mut self) {
        if self.open_path.take().is_some() {
            self.out.push_str("\"/>\n");
        }
    }

    fn element(&mut self, element: fmt::Arguments) -> Drawn {
        self.close_path();
        writeln!(self.out, "{element}").map_err(DrawingErrorKind::DrawingError)
    }

    fn path(&mut self, points: impl IntoIterator<Item = BackendCoord>, style: &impl BackendStyle, fill: bool) -> Drawn {
        let mut points = points.into_iter().peekable();
        if points.peek().is_none() || style.color().alpha == 0.0 {
            return Ok(());
        }
        let attributes = self.look(style, fill);
        if self.open_path.as_ref() != Some(&attributes) {
            self.close_path();
            write!(self.out, "<path {attributes} d=\"").map_err(DrawingErrorKind::DrawingError)?;
            self.open_path = Some(attributes);
        }
        for (position, (x, y)) in points.enumerate() {
            let command = if position == 0 { 'M' } else { 'L' };
            write!(self.out, "{command}{} {}", pixels(x), pixels(y)).map_err(DrawingErrorKind::DrawingError)?;
        }
        self.out.extend(fill.then_some('Z'));
        Ok(())
    }

    /// `property` is `fill` or `stroke`.
    fn paint(&self, property: &str, colour: BackendColor) -> String {
        let (red, green, blue) = colour.rgb;
        // Luma, as ITU-R BT.601 weighs it.
        let grey = (0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue)).round() as u8;
        let [red, green, blue] = if self.greyscale { [grey; 3] } else { [red, green, blue] };
        let opacity = (colour.alpha < 1.0).then(|| format!(" {property}-opacity=\"{:.3}\"", colour.alpha));
        format!("{property}=\"#{red:02x}{green:02x}{blue:02x}\"{}", opacity.unwrap_or_default())
    }

    fn look(&self, style: &impl BackendStyle, fill: bool) -> String {
        if fill {
            return self.paint("fill", style.color());
        }
        let stroke = self.paint("stroke", style.color());
        format!("fill=\"none\" {stroke} stroke-width=\"{}\"", pixels(style.stroke_width()))
    }
}

/// Characters that XML forbids become spaces.
fn escaped(text: &str) -> String {
    let is_forbidden = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    html_escape::encode_text(&text.replace(is_forbidden, " ")).into()
}

impl DrawingBackend for Svg {
    type ErrorType = fmt::Error;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Drawn {
        self.path([from, to], style, false)
    }

    fn draw_rect<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S, fill: bool) -> Drawn {
        let outline = [from, (to.0, from.1), to, (from.0, to.1), from];
        self.path(outline.into_iter().take(if fill { 4 } else { 5 }), style, fill)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Drawn {
        self.path(path, style, false)
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, corners: I, style: &S) -> Drawn {
        self.path(corners, style, true)
    }

    fn draw_circle<S: BackendStyle>(&mut self, (x, y): BackendCoord, radius: u32, style: &S, fill: bool) -> Drawn {
        let look = self.look(style, fill);
        self.element(format_args!(
            "<circle cx=\"{}\" cy=\"{}\" r=\"{}\" {look}/>",
            pixels(x),
            pixels(y),
            pixels(radius)
        ))
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, (x, y): BackendCoord) -> Drawn {
        if text.is_empty() {
            return Ok(());
        }
        let anchor = match style.anchor().h_pos {
            HPos::Left => "start",
            HPos::Center => "middle",
            HPos::Right => "end",
        };
        // Worked out here, since viewers disagree about `dominant-baseline`.
        let drop_to_baseline = match style.anchor().v_pos {
            VPos::Top => 0.85,
            VPos::Center => 0.35,
            VPos::Bottom => -0.3,
        };
        let baseline = y + (drop_to_baseline * style.size()) as i32;
        let turn = match style.transform() {
            FontTransform::None => None,
            FontTransform::Rotate90 => Some(90),
            FontTransform::Rotate180 => Some(180),
            FontTransform::Rotate270 => Some(-90),
        };
        let turn = turn.map(|degrees| format!(" transform=\"rotate({degrees} {} {})\"", pixels(x), pixels(y)));
        let paint = self.paint("fill", style.color());
        let weight = if matches!(style.style(), FontStyle::Bold) { " font-weight=\"bold\"" } else { "" };
        self.element(format_args!(
            "<text x=\"{}\" y=\"{}\" font-size=\"{}\" text-anchor=\"{anchor}\" {}{weight}{}>{}</text>",
            pixels(x),
            pixels(baseline),
            pixels(style.size()),
            paint,
            turn.unwrap_or_default(),
            escaped(text),
        ))
    }

    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        text: &str,
        style: &S,
    ) -> Result<(u32, u32), DrawingErrorKind<fmt::Error>> {
        Ok(((text_width(text) / TEXT_SIZE * style.size()) as u32, style.size() as u32))
    }
}
