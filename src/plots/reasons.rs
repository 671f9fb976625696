//! A site's log-odds as a waterfall: the context, then each annotator's push, ending at the posterior.

use crowdseg_analysis::{Reasons, words};
use crowdseg_core::Order;

use super::canvas::{self, AXIS_BELOW, Align, Rect, shortened, text_width};
use super::scale::Scale;
use super::{Frame, Plot};

const ROW: f64 = 19.0;
const MOST_ANNOTATORS: usize = 12;

pub fn waterfall(frame: &Frame, reasons: &Reasons) -> Plot {
    let theme = &frame.theme;
    let mut pushes: Vec<_> = reasons.pushes.iter().collect();
    pushes.order_by(|a, b| b.2.abs().total_cmp(&a.2.abs()));
    let rest = pushes.split_off(pushes.len().min(MOST_ANNOTATORS));
    pushes.order_by(|a, b| b.2.total_cmp(&a.2));

    let mut terms = vec![("Context".to_owned(), reasons.context, theme.muted())];
    for (name, marked, push) in pushes {
        let label = format!("{} {}", shortened(name, frame.width * 0.24), if *marked { "marked" } else { "silent" });
        terms.push((label, *push, theme.annotator(name).faded(if *marked { 1.0 } else { 0.5 })));
    }
    terms.extend(
        (!rest.is_empty())
            .then(|| (words::count(rest.len(), "other"), rest.iter().map(|push| push.2).sum(), theme.muted())),
    );
    terms.extend(reasons.together.map(|together| ("Annotators together".into(), together, theme.muted())));
    let (mut sum, mut bars) = (0.0, Vec::new());
    for (label, term, colour) in terms {
        bars.push((label, [sum, sum + term], colour));
        sum += term;
    }
    bars.push(("Posterior".into(), [0.0, reasons.log_odds], theme.method(reasons.method)));

    let reach = bars.iter().fold([-1.0, 1.0], |[least, most], bar| [bar.1[1].min(least), bar.1[1].max(most)]);
    let left = bars.iter().map(|bar| text_width(&bar.0)).fold(0.0, f64::max) + 12.0;
    let (x, bottom) = (Scale::new(reach, [left, frame.width - 56.0]), ROW * bars.len() as f64 + 6.0);
    canvas::draw(frame, bottom + AXIS_BELOW, |canvas| {
        canvas.line(&[(x.at(0), 0.0), (x.at(0), bottom)], theme.muted(), 1.0);
        for (row, (label, [from, to], colour)) in bars.iter().enumerate() {
            let (y, is_last) = (ROW * (row as f64 + 0.5) + 2.0, row + 1 == bars.len());
            let (start, end) = (x.at(*from), x.at(*to));
            let neck = end - (end - start).clamp(-4.0, 4.0);
            canvas.rect(Rect::new([start, neck], [y - 6.0, y + 6.0]), *colour);
            canvas.polygon(&[(neck, y - 6.0), (end, y), (neck, y + 6.0)], *colour);
            let write = if is_last { canvas::Canvas::bold_text } else { canvas::Canvas::text };
            write(canvas, label, (left - 8.0, y), Align::Right, theme.ink());
            write(
                canvas,
                &format!("{:+.2}", to - from).replace('-', "−"),
                (frame.width - 2.0, y),
                Align::Right,
                theme.ink(),
            );
        }
        canvas.x_axis(&x, bottom, &x.ticks(40.0), "← against · log-odds · for →");
    })
}
