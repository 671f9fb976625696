//! Boundaries per method (the 2015 paper's Table 2).

use crowdseg_analysis::Method;
use crowdseg_analysis::words::{count, grouped};
use crowdseg_formats::Table;

use crate::canvas::{self, Align};
use crate::geometry::Rect;
use crate::legend::{Legend, Shape};
use crate::scale::Scale;
use crate::text::{text_width, widest};
use crate::{Frame, Plot, Tip};

const ROW: f64 = 32.0;

/// Draws the table `methods`. A method that is not in yet keeps its row, so that the page does not jump.
pub(crate) fn method_bars(frame: &Frame, methods: &Table) -> Plot {
    let theme = &frame.theme;
    let table = methods.select_columns(&["method", "boundaries", "minority"]);
    let rows: Vec<_> = table.rows().collect();
    let most = rows.iter().filter_map(|row| row[1].number()).fold(1.0, f64::max);
    let left = widest(Method::ALL.iter().map(|method| method.label())) + 14.0;
    let x = Scale::new([0.0, most], [left, frame.width - text_width(&grouped(most as u64)) - 16.0]);
    let mut legend = Legend::new([left - 8.0, frame.width]);
    legend.add(Shape::Block, theme.muted(), "Marked by half or more");
    legend.add(Shape::Block, theme.muted().faded(0.4), "By a minority");

    let mut tips = Vec::new();
    let plot = canvas::draw(frame, legend.bottom() + ROW * Method::ALL.len() as f64, table, |canvas| {
        legend.draw(canvas);
        for (place, &method) in Method::ALL.iter().enumerate() {
            let y = legend.bottom() + ROW * (place as f64 + 0.5);
            let colour = theme.method(method);
            canvas.text(method.label(), (left - 8.0, y), Align::Right, theme.ink());
            let row = rows.iter().find(|row| row[0] == method.name().into());
            let Some((all, minority)) = row.and_then(|row| row[1].number().zip(row[2].number())) else {
                let why = if row.is_some() { "undefined" } else { "on its way…" };
                canvas.text(why, (left, y), Align::Left, theme.muted());
                continue;
            };
            canvas.rect(Rect::new([x.at(0), x.at(all - minority)], [y - 10.0, y + 10.0]), colour);
            canvas.rect(Rect::new([x.at(all - minority), x.at(all)], [y - 10.0, y + 10.0]), colour.faded(0.4));
            canvas.bold_text(&grouped(all as u64), (x.at(all) + 7.0, y), Align::Left, theme.ink());
            let heading = format!("{}: {}", method.label(), count(all as u64, "boundary"));
            let lines = vec![heading, format!("{} marked by a minority", grouped(minority as u64))];
            tips.push(Tip::new(Rect::new([0.0, frame.width], [y - ROW / 2.0, y + ROW / 2.0]), lines));
        }
    });
    plot.with_tips(tips)
}
