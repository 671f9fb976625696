//! Annotators' F-scores against one method, best first, with their precision and recall.

use crowdseg_analysis::columns::{ANNOTATOR, columns};
use crowdseg_analysis::questions::people::scores::{self, Placed, Record};
use crowdseg_analysis::{Method, words};
use crowdseg_formats::{Kind, Table, row};

use crate::canvas::{self, Align};
use crate::chart::AXIS_BELOW;
use crate::geometry::Rect;
use crate::legend::{Legend, Shape};
use crate::scale::Scale;
use crate::text::{shortened, widest};
use crate::{Frame, Plot, Tip};

const ROW: f64 = 21.0;
/// Of more annotators than this, the best and the worst are shown.
const MOST_ROWS: usize = 30;

fn table(shown: &[Placed], method: Method) -> Table {
    let header = columns(&[
        ANNOTATOR,
        ("f_score", "F", Kind::Decimals(2)),
        ("precision", "Precision", Kind::Decimals(2)),
        ("recall", "Recall", Kind::Decimals(2)),
    ]);
    let rows = shown.iter().map(|Placed { record, value }| {
        row![&*record.annotator, *value, record.against(method).precision(), record.against(method).recall()]
    });
    Table::new("annotator_scores", header, rows.collect())
}

pub fn scores(frame: &Frame, records: &[Record], method: Method) -> Plot {
    best_and_worst(frame, records, method, MOST_ROWS)
}

pub(crate) fn best_and_worst(frame: &Frame, records: &[Record], method: Method, most_rows: usize) -> Plot {
    let theme = &frame.theme;
    let mut shown = scores::ranked(records, |record| record.against(method).f_score());
    let best = shown.len().min(most_rows / 2);
    let hidden = shown.len().saturating_sub(most_rows);
    shown.drain(best..best + hidden);

    let name_width =
        widest(shown.iter().map(|one| &*one.record.annotator)).max(10.0).min((frame.width * 0.28).max(96.0));
    let x = Scale::new([0.0, 1.0], [name_width + 14.0, frame.width - 44.0]);
    let mut legend = Legend::new(x.pixels);
    legend.add(Shape::Block, theme.muted().faded(0.45), "F");
    legend.add(Shape::Dot, theme.ink(), "Precision");
    legend.add(Shape::Diamond, theme.ink(), "Recall");
    let top = legend.bottom();
    let bottom = top + ROW * (shown.len() + usize::from(hidden > 0)) as f64 + 4.0;

    let mut tips = Vec::new();
    let plot = canvas::draw(frame, bottom + AXIS_BELOW, table(&shown, method), |canvas| {
        legend.draw(canvas);
        canvas.axis_below(x.ruler(format!("Score against the {} labels", method.label()), 70.0), [top, bottom], true);
        if hidden > 0 {
            let note = format!("{} in between", words::count(hidden, "more annotator"));
            canvas.text(&note, (x.pixels[0] + 6.0, top + ROW * (best as f64 + 0.5)), Align::Left, theme.muted());
        }
        for (rank, &Placed { record, value: f_score }) in shown.iter().enumerate() {
            let y = top + ROW * ((rank + usize::from(hidden > 0 && rank >= best)) as f64 + 0.5);
            let score = record.against(method);
            let name = &record.annotator;
            canvas.text(&shortened(name, name_width), (x.pixels[0] - 8.0, y), Align::Right, theme.ink());
            canvas.rect(Rect::new([x.at(0), x.at(f_score)], [y - 7.0, y + 7.0]), theme.annotator(name).faded(0.6));
            canvas.bold_text(&format!("{f_score:.2}"), (frame.width - 4.0, y), Align::Right, theme.ink());
            score.precision().into_iter().for_each(|precision| canvas.dot((x.at(precision), y), 3.5, theme.ink()));
            score.recall().into_iter().for_each(|recall| canvas.diamond((x.at(recall), y), 4.5, theme.ink()));
            let lines = vec![
                format!("{name}: F {f_score:.2}"),
                format!("{} of {} on a boundary", score.hits, words::count(score.hits + score.false_alarms, "mark")),
                format!("{} of {} marked", score.hits, words::count(score.hits + score.misses, "boundary")),
            ];
            tips.push(Tip::new(Rect::new([0.0, frame.width], [y - ROW / 2.0, y + ROW / 2.0]), lines));
        }
    });
    plot.with_tips(tips)
}
