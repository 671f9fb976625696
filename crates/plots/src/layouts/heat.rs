//! A square of annotators against annotators.

use crowdseg_analysis::columns::columns;
use crowdseg_formats::{Cell, Column, Kind, Table, row};

use crate::canvas::{self, Align};
use crate::geometry::Rect;
use crate::legend::{Legend, Shape};
use crate::text::{shortened, text_width, widest};
use crate::{Colour, Frame, Plot, Tip};

pub(crate) struct Square {
    /// From 0 to 1.
    pub shade: f64,
    pub text: String,
    /// Drawn in the second colour, with a corner mark.
    pub flagged: bool,
    pub lines: Vec<String>,
    /// Its numbers, under [`Heat::columns`].
    pub values: Vec<Cell>,
}

pub(crate) struct Heat<'a> {
    pub names: &'a [&'a str],
    /// What the legend calls a pale square, a strong one and perhaps a flagged one.
    pub legend: &'a [&'a str],
    pub columns: Vec<Column>,
}

fn fill(colour: Colour, shade: f64) -> Colour {
    colour.faded(0.06 + 0.6 * shade.clamp(0.0, 1.0))
}

impl Heat<'_> {
    /// `square` takes a row and a column.
    pub(crate) fn draw(self, frame: &Frame, name: &str, square: impl Fn(usize, usize) -> Option<Square>) -> Plot {
        let names = self.names;
        if names.len() < 2 {
            return canvas::note(frame, "This takes two annotators.");
        }
        let theme = &frame.theme;
        let count = names.len() as f64;
        let name_width = widest(names.iter().copied()).max(10.0).min(frame.width * 0.25).min(130.0);
        let left = name_width + 10.0;
        let wide = ((frame.width - left - 4.0) / count).min(96.0);
        let high = wide.min(if names.len() > 16 { 20.0 } else { 32.0 });
        let gap = if high > 12.0 { 1.5 } else { 0.5 };
        let is_upright = wide < name_width + 6.0;

        let mut legend = Legend::new([0.0, frame.width]);
        let keys = [fill(theme.accent(), 0.0), fill(theme.accent(), 1.0), fill(theme.contrast(), 1.0)];
        keys.into_iter().zip(self.legend).for_each(|(colour, words)| legend.add(Shape::Block, colour, words));
        let top = legend.bottom() + if is_upright { name_width + 8.0 } else { 20.0 };

        let mut squares = Vec::new();
        let mut rows = Vec::new();
        for (row, column) in (0..names.len()).flat_map(|row| (0..names.len()).map(move |column| (row, column))) {
            let Some(square) = square(row, column) else { continue };
            let x = left + wide * column as f64;
            let y = top + high * row as f64;
            rows.push([row![names[row], names[column]], square.values.clone()].concat());
            squares.push((Rect::new([x, x + wide - gap], [y, y + high - gap]), square));
        }
        let header = columns(&[("annotator", "Row", Kind::Text), ("other", "Column", Kind::Text)]);
        let table = Table::new(name, [header, self.columns].concat(), rows);

        let plot = canvas::draw(frame, top + high * count + 8.0, table, |canvas| {
            legend.draw(canvas);
            for (place, name) in names.iter().enumerate().step_by((13.0 / high).ceil() as usize) {
                let name = shortened(name, name_width);
                let middle = place as f64 + 0.5;
                canvas.text(&name, (left - 6.0, top + high * middle), Align::Right, theme.ink());
                let rise = if is_upright { text_width(&name) / 2.0 + 4.0 } else { 11.0 };
                let align = if is_upright { Align::Upright } else { Align::Centre };
                canvas.text(&name, (left + wide * middle, top - rise), align, theme.ink());
            }
            for (area, square) in &squares {
                let Rect { left: x, top: y, .. } = *area;
                canvas.rect(*area, fill(if square.flagged { theme.contrast() } else { theme.accent() }, square.shade));
                if square.flagged {
                    let side = (high / 2.0).min(9.0);
                    canvas.polygon(&[(x, y), (x + side, y), (x, y + side)], theme.ink());
                }
                if high >= 15.0 && text_width(&square.text) + 2.0 < wide {
                    canvas.text(&square.text, (x.midpoint(area.right), y + high / 2.0), Align::Centre, theme.ink());
                }
            }
        });
        plot.with_tips(squares.into_iter().map(|(area, square)| Tip::new(area, square.lines)).collect())
    }
}
