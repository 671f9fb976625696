//! Boundaries per method (the 2015 paper's Table 2).

use crowdseg_analysis::Method;
use crowdseg_analysis::words::{count, grouped};
use crowdseg_formats::Table;

use super::canvas::{self, Align, Key, Rect, text_width};
use super::scale::Scale;
use super::{Frame, Plot, Tip};

const ROW: f64 = 32.0;

/// Draws the table `methods`. A method that is not in yet keeps its row, so that the page does not jump.
pub fn method_bars(frame: &Frame, methods: &Table) -> Plot {
    let (theme, rows) = (&frame.theme, methods.select_columns(&["method", "boundaries", "minority"]));
    let counts = |method: Method| {
        let row = rows.rows().find(|row| row[0] == method.name().into())?;
        Some(row[1].number().zip(row[2].number()))
    };
    let counts: Vec<_> = Method::ALL.iter().map(|&method| (method, counts(method))).collect();
    let most = counts.iter().filter_map(|(_, counts)| counts.flatten()).fold(1.0, |most, (all, _)| all.max(most));
    let legend = [
        (Key::Block, theme.muted(), "Marked by half or more"),
        (Key::Block, theme.muted().faded(0.4), "By a minority"),
    ];
    let x = Scale::new(
        [0.0, most],
        [text_width("Dawid-Skene") + 14.0, frame.width - text_width(&grouped(most as u64)) - 16.0],
    );
    let across = [x.pixels[0] - 8.0, frame.width];
    let (top, mut tips) = (canvas::legend_height(&legend, across), Vec::new());
    let plot = canvas::draw(frame, top + ROW * counts.len() as f64, |canvas| {
        canvas.legend(&legend, across);
        for (row, &(method, counts)) in counts.iter().enumerate() {
            let (y, colour) = (top + ROW * (row as f64 + 0.5), theme.method(method));
            canvas.text(method.label(), (x.pixels[0] - 8.0, y), Align::Right, theme.ink());
            let Some((all, minority)) = counts.flatten() else {
                let why = if counts.is_some() { "undefined" } else { "on its way…" };
                canvas.text(why, (x.pixels[0], y), Align::Left, theme.muted());
                continue;
            };
            canvas.rect(Rect::new([x.at(0), x.at(all - minority)], [y - 10.0, y + 10.0]), colour);
            canvas.rect(Rect::new([x.at(all - minority), x.at(all)], [y - 10.0, y + 10.0]), colour.faded(0.4));
            canvas.bold_text(&grouped(all as u64), (x.at(all) + 7.0, y), Align::Left, theme.ink());
            let heading = format!("{}: {}", method.label(), count(all as u64, "boundary"));
            let lines = vec![heading, format!("{} marked by a minority", grouped(minority as u64))];
            tips.push(Tip { area: Rect::new([0.0, frame.width], [y - ROW / 2.0, y + ROW / 2.0]), lines, key: None });
        }
    });
    plot.with_tips(tips)
}
