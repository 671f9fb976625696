//! A site's log-odds as a waterfall: the context, then each annotator's push, ending at the posterior.

use crowdseg_analysis::columns::columns;
use crowdseg_analysis::questions::answer::why::{self, Reasons, Step, Term};
use crowdseg_analysis::words;
use crowdseg_formats::{Kind, Table, row};

use crate::canvas::{self, Align, Canvas};
use crate::chart::AXIS_BELOW;
use crate::geometry::Rect;
use crate::scale::Scale;
use crate::text::{shortened, text_width};
use crate::{Frame, Plot};

const ROW: f64 = 19.0;
const MOST_ANNOTATORS: usize = 12;

fn label(term: Term, name_width: f64) -> String {
    match term {
        Term::Context => "Context".into(),
        Term::Mark(name) => format!("{} marked", shortened(name, name_width)),
        Term::Silence(name) => format!("{} silent", shortened(name, name_width)),
        Term::Others(others) => words::count(others, "other"),
        Term::Posterior => "Posterior".into(),
    }
}

pub fn waterfall(frame: &Frame, reasons: &Reasons) -> Plot {
    let theme = &frame.theme;
    let steps = why::steps(reasons, MOST_ANNOTATORS);
    let colour = |term| match term {
        Term::Mark(name) => theme.annotator(name),
        Term::Silence(name) => theme.annotator(name).faded(0.5),
        Term::Context | Term::Others(_) => theme.muted(),
        Term::Posterior => theme.method(reasons.method),
    };
    let shown = |term| label(term, frame.width * 0.24);
    let reach = steps.iter().fold([-1.0, 1.0], |[least, most], step| [step.to.min(least), step.to.max(most)]);
    let left = steps.iter().map(|step| text_width(&shown(step.term))).fold(0.0, f64::max) + 12.0;
    let x = Scale::new(reach, [left, frame.width - 56.0]);
    let bottom = ROW * steps.len() as f64 + 6.0;

    let header = columns(&[
        ("term", "Term", Kind::Text),
        ("from", "Log-odds before", Kind::Decimals(2)),
        ("to", "Log-odds after", Kind::Decimals(2)),
    ]);
    let rows = steps.iter().map(|step| row![label(step.term, f64::INFINITY), step.from, step.to]);
    canvas::draw(frame, bottom + AXIS_BELOW, Table::new("why", header, rows.collect()), |canvas| {
        canvas.line(&[(x.at(0), 0.0), (x.at(0), bottom)], theme.muted(), 1.0);
        for (row, &Step { term, from, to }) in steps.iter().enumerate() {
            let y = ROW * (row as f64 + 0.5) + 2.0;
            let [start, end] = [from, to].map(|sum| x.at(sum));
            let neck = end - (end - start).clamp(-4.0, 4.0);
            canvas.rect(Rect::new([start, neck], [y - 6.0, y + 6.0]), colour(term));
            canvas.polygon(&[(neck, y - 6.0), (end, y), (neck, y + 6.0)], colour(term));
            let write = if term == Term::Posterior { Canvas::bold_text } else { Canvas::text };
            let push = format!("{:+.2}", to - from).replace('-', "−");
            write(canvas, &shown(term), (left - 8.0, y), Align::Right, theme.ink());
            write(canvas, &push, (frame.width - 2.0, y), Align::Right, theme.ink());
        }
        canvas.axis_below(x.ruler("← against · log-odds · for →", 40.0), [0.0, bottom], false);
    })
}
