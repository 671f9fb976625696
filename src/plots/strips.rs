//! Rows on one scale, each with a dot per conversation and a diamond for the whole.

use super::canvas::{self, AXIS_BELOW, Align, Key, Rect, shortened, text_width};
use super::scale::Scale;
use super::{Colour, Frame, Plot, Tip};

const ROW: f64 = 26.0;
const MOST_DOTS: usize = 300;

pub struct Strip<'a> {
    pub label: &'a str,
    pub colour: Colour,
    /// Each dot's value, and its conversation's position and name.
    pub dots: Vec<(f64, usize, &'a str)>,
    pub whole: Option<f64>,
    pub interval: Option<(f64, f64)>,
}

/// The axis covers 0 to 1 and every value. A dot's key is its conversation.
pub fn strips(frame: &Frame, rows: &[Strip], axis: &str) -> Plot {
    let theme = &frame.theme;
    let ends = |row: &Strip| row.whole.into_iter().chain(row.interval.map(|interval| interval.0));
    let values = rows.iter().flat_map(|row| row.dots.iter().map(|dot| dot.0).chain(ends(row)));
    let (least, most) = values.fold((0.0, 1.0), |(least, most), value| (value.min(least), value.max(most)));
    let widest = rows.iter().map(|row| text_width(row.label)).fold(10.0, f64::max).min(frame.width * 0.38);
    let x = Scale::new([least, most], [widest + 18.0, frame.width - 52.0]);
    let mut legend = Vec::new();
    if rows.iter().any(|row| !row.dots.is_empty()) {
        legend.extend([(Key::Dot, theme.muted(), "A conversation"), (Key::Diamond, theme.ink(), "All together")]);
    }
    legend.extend(rows.iter().find_map(|row| row.interval).map(|_| (Key::Line, theme.ink(), "95% interval")));
    let top = canvas::legend_height(&legend, [0.0, frame.width]);
    let (bottom, ticks, mut tips) = (top + ROW * rows.len() as f64, x.ticks(60.0), Vec::new());
    let plot = canvas::draw(frame, bottom + AXIS_BELOW, |canvas| {
        canvas.legend(&legend, [0.0, frame.width]);
        ticks.iter().for_each(|tick| canvas.line(&[(x.at(tick.0), top), (x.at(tick.0), bottom)], theme.grid(), 1.0));
        for (place, row) in rows.iter().enumerate() {
            let y = top + ROW * (place as f64 + 0.5);
            canvas.text(&shortened(row.label, widest), (widest + 6.0, y), Align::Right, theme.ink());
            canvas.line(&[(x.pixels[0], y), (x.pixels[1], y)], theme.grid(), 1.0);
            for &(value, conversation, name) in row.dots.iter().step_by(row.dots.len().div_ceil(MOST_DOTS).max(1)) {
                // Steps of the golden ratio spread equal values evenly over the row.
                let at = (x.at(value), y + 14.0 * ((conversation as f64 * 0.618 + 0.5).fract() - 0.5));
                canvas.dot(at, 3.5, row.colour.faded(0.55));
                let lines = vec![name.into(), format!("{}: {value:.2}", row.label)];
                tips.push(Tip {
                    area: Rect::centred(at.0, 10.0, [at.1 - 5.0, at.1 + 5.0]),
                    lines,
                    key: Some(conversation as u32),
                });
            }
            row.interval
                .iter()
                .for_each(|&(low, high)| canvas.line(&[(x.at(low), y), (x.at(high), y)], theme.ink(), 2.0));
            let Some(whole) = row.whole else {
                canvas.text("undefined", (frame.width - 2.0, y), Align::Right, theme.muted());
                continue;
            };
            canvas.diamond((x.at(whole), y), 6.0, if row.dots.is_empty() { row.colour } else { theme.ink() });
            let places = if whole < 10.0 { 2 } else { 1 };
            canvas.bold_text(&format!("{whole:.places$}"), (frame.width - 2.0, y), Align::Right, theme.ink());
        }
        canvas.x_axis(&x, bottom, &ticks, axis);
    });
    plot.with_tips(tips)
}
