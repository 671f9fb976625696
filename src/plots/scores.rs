//! Annotators' F-scores against one method, best first, with their precision and recall.

use crowdseg_analysis::tables::annotators::Record;
use crowdseg_analysis::{Method, words};
use crowdseg_core::Order;

use super::canvas::{self, AXIS_BELOW, Align, Key, Rect, shortened, text_width};
use super::scale::Scale;
use super::{Frame, Plot, Tip};

const ROW: f64 = 21.0;
const MOST_ROWS: usize = 30;

pub fn scores(frame: &Frame, records: &[Record], method: Method) -> Plot {
    let theme = &frame.theme;
    let mut ranked: Vec<_> =
        records.iter().filter_map(|record| Some((record.against(method).f_score()?, record))).collect();
    ranked.order_by(|a, b| b.0.total_cmp(&a.0));
    let (best, hidden) = (ranked.len().min(MOST_ROWS / 2), ranked.len().saturating_sub(MOST_ROWS));
    ranked.drain(best..best + hidden);

    let widest = ranked.iter().map(|row| text_width(&row.1.annotator)).fold(10.0, f64::max).min(frame.width * 0.28);
    let x = Scale::new([0.0, 1.0], [widest + 14.0, frame.width - 44.0]);
    let legend = [
        (Key::Block, theme.muted().faded(0.45), "F"),
        (Key::Dot, theme.ink(), "Precision"),
        (Key::Diamond, theme.ink(), "Recall"),
    ];
    let top = canvas::legend_height(&legend, x.pixels);
    let bottom = top + ROW * (ranked.len() + usize::from(hidden > 0)) as f64 + 4.0;
    let (ticks, mut tips) = (x.ticks(70.0), Vec::new());
    let plot = canvas::draw(frame, bottom + AXIS_BELOW, |canvas| {
        canvas.legend(&legend, x.pixels);
        ticks.iter().for_each(|tick| canvas.line(&[(x.at(tick.0), top), (x.at(tick.0), bottom)], theme.grid(), 1.0));
        if hidden > 0 {
            let note = format!("{} in between", words::count(hidden, "more annotator"));
            canvas.text(&note, (x.pixels[0] + 6.0, top + ROW * (best as f64 + 0.5)), Align::Left, theme.muted());
        }
        for (rank, &(f_score, record)) in ranked.iter().enumerate() {
            let y = top + ROW * ((rank + usize::from(hidden > 0 && rank >= best)) as f64 + 0.5);
            let (score, name) = (record.against(method), &record.annotator);
            canvas.text(&shortened(name, widest), (x.pixels[0] - 8.0, y), Align::Right, theme.ink());
            canvas.rect(Rect::new([x.at(0), x.at(f_score)], [y - 7.0, y + 7.0]), theme.annotator(name).faded(0.6));
            canvas.bold_text(&format!("{f_score:.2}"), (frame.width - 4.0, y), Align::Right, theme.ink());
            score.precision().into_iter().for_each(|precision| canvas.dot((x.at(precision), y), 3.5, theme.ink()));
            score.recall().into_iter().for_each(|recall| canvas.diamond((x.at(recall), y), 4.5, theme.ink()));
            let lines = vec![
                format!("{name}: F {f_score:.2}"),
                format!("{} of {} on a boundary", score.hits, words::count(score.hits + score.false_alarms, "mark")),
                format!("{} of {} marked", score.hits, words::count(score.hits + score.misses, "boundary")),
            ];
            tips.push(Tip { area: Rect::new([0.0, frame.width], [y - ROW / 2.0, y + ROW / 2.0]), lines, key: None });
        }
        canvas.x_axis(&x, bottom, &ticks, &format!("Score against the {} labels", method.label()));
    });
    plot.with_tips(tips)
}
