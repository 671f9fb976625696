//! A square of annotators against annotators.

use super::canvas::{self, Align, Key, Rect, shortened, text_width};
use super::{Colour, Frame, Plot, Tip};

/// One cell.
pub struct Square {
    /// From 0 to 1.
    pub shade: f64,
    pub text: String,
    /// Drawn in the second colour, with a corner mark.
    pub flagged: bool,
    pub lines: Vec<String>,
}

/// `words` name, for the legend, a pale square, a strong one and perhaps a flagged one.
pub fn heat(frame: &Frame, names: &[&str], words: &[&str], square: impl Fn(usize, usize) -> Option<Square>) -> Plot {
    if names.len() < 2 {
        return canvas::note(frame, "This takes two annotators.");
    }
    let (theme, count) = (&frame.theme, names.len() as f64);
    let widest = names.iter().map(|name| text_width(name)).fold(10.0, f64::max).min(frame.width * 0.25).min(130.0);
    let left = widest + 10.0;
    let (wide, fill) =
        (((frame.width - left - 4.0) / count).min(96.0), |colour: Colour, shade: f64| colour.faded(0.06 + 0.6 * shade));
    let (high, upright) = (wide.min(if names.len() > 16 { 20.0 } else { 32.0 }), wide < widest + 6.0);
    let keys = [fill(theme.accent(), 0.0), fill(theme.accent(), 1.0), fill(theme.contrast(), 1.0)];
    let legend: Vec<_> = keys.into_iter().zip(words).map(|(colour, word)| (Key::Block, colour, *word)).collect();
    let across = [0.0, frame.width];
    let top = canvas::legend_height(&legend, across) + if upright { widest + 8.0 } else { 20.0 };
    let mut tips = Vec::new();
    let plot = canvas::draw(frame, top + high * count + 8.0, |canvas| {
        canvas.legend(&legend, across);
        for (place, name) in names.iter().enumerate().step_by((13.0 / high).ceil() as usize) {
            let (name, middle) = (shortened(name, widest), place as f64 + 0.5);
            canvas.text(&name, (left - 6.0, top + high * middle), Align::Right, theme.ink());
            let (rise, align) =
                if upright { (text_width(&name) / 2.0 + 4.0, Align::Upright) } else { (11.0, Align::Centre) };
            canvas.text(&name, (left + wide * middle, top - rise), align, theme.ink());
        }
        for (row, column) in (0..names.len()).flat_map(|row| (0..names.len()).map(move |column| (row, column))) {
            let Some(Square { shade, text, flagged, lines }) = square(row, column) else { continue };
            let (x, y, gap) =
                (left + wide * column as f64, top + high * row as f64, if high > 12.0 { 1.5 } else { 0.5 });
            let area = Rect::new([x, x + wide - gap], [y, y + high - gap]);
            canvas.rect(area, fill(if flagged { theme.contrast() } else { theme.accent() }, shade.clamp(0.0, 1.0)));
            if flagged {
                let side = (high / 2.0).min(9.0);
                canvas.polygon(&[(x, y), (x + side, y), (x, y + side)], theme.ink());
            }
            if high >= 15.0 && text_width(&text) + 2.0 < wide {
                canvas.text(&text, ((area.left + area.right) / 2.0, y + high / 2.0), Align::Centre, theme.ink());
            }
            tips.push(Tip { area, lines, key: None });
        }
    });
    plot.with_tips(tips)
}
