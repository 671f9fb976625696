//! The double chain as a graph, after Figure 3 of Huang, Zhong & Passonneau 2015, with its learnt rates on the arrows.

use crowdseg_analysis::Axis;
use crowdseg_analysis::columns::{ANNOTATOR, UTTERANCE, columns};
use crowdseg_analysis::questions::answer::workings::{Label, Place, Workings};
use crowdseg_analysis::words::chance;
use crowdseg_formats::{Kind, Table, row};

use crate::canvas::{self, Align, Canvas};
use crate::geometry::{Point, Rect};
use crate::text::shortened;
use crate::{Frame, Plot, Tip};

const LEFT: f64 = 86.0;
const RIGHT: f64 = 40.0;
/// The least room between two sites, for the rates on an arrow.
const LEAST_GAP: f64 = 175.0;
const HIDDEN_Y: f64 = 42.0;
const HIDDEN_RADIUS: f64 = 20.0;
const ROW: f64 = 50.0;
const LABEL_RADIUS: f64 = 11.0;

/// The annotator and the site that a click with this key flips.
pub fn vote_at(workings: &Workings, key: u32) -> Option<(&str, u32)> {
    let rows = workings.annotators.len() as u32;
    Some((workings.annotators.get(key.checked_rem(rows)? as usize)?, key / rows))
}

fn row_y(row: usize) -> f64 {
    HIDDEN_Y + 10.0 + ROW * (row + 1) as f64
}

pub fn chain(frame: &Frame, axis: Axis, workings: &Workings) -> Plot {
    let gaps = (((frame.width - LEFT - RIGHT) / LEAST_GAP) as u32).clamp(1, 4);
    let last = workings.around[workings.around.len() - 1].site;
    let first = workings.site.saturating_sub(gaps.div_ceil(2)).min(last.saturating_sub(gaps));
    let places = workings.within(first..first + gaps + 1);
    let gap = (frame.width - LEFT - RIGHT - HIDDEN_RADIUS) / f64::from(gaps);
    let x = |place: &Place| LEFT + HIDDEN_RADIUS + gap * f64::from(place.site - first);
    let height = row_y(workings.annotators.len()) - ROW / 2.0;

    let mut rows = Vec::new();
    let mut tips = Vec::new();
    for place in &places {
        for (row, (name, label)) in workings.annotators.iter().zip(&place.labels).enumerate() {
            let Some(Label { is_mark, rates }) = *label else { continue };
            rows.push(row![place.site + 1, &**name, u32::from(is_mark), rates.hit, rates.false_alarm]);
            let said = format!("{name} {} {}", if is_mark { "marked" } else { "was silent" }, axis.place(place.site));
            let tip = Tip::new(Rect::square((x(place), row_y(row)), 36.0), vec![said, "Click to flip it".into()]);
            tips.push(Tip { key: Some(place.site * workings.annotators.len() as u32 + row as u32), ..tip });
        }
    }
    let header = columns(&[
        UTTERANCE,
        ANNOTATOR,
        ("label", "Marked", Kind::Count),
        ("hit_rate", "Hit rate", Kind::Decimals(3)),
        ("false_alarm_rate", "False alarms", Kind::Decimals(3)),
    ]);
    canvas::draw(frame, height, Table::new("chain", header, rows), |canvas| {
        let theme = canvas.theme;
        canvas.bold_text("Boundary?", (0.0, HIDDEN_Y - 7.0), Align::Left, theme.ink());
        canvas.text("(hidden)", (0.0, HIDDEN_Y + 8.0), Align::Left, theme.muted());
        for (row, name) in workings.annotators.iter().enumerate() {
            canvas.bold_text(&shortened(name, LEFT - 8.0), (0.0, row_y(row)), Align::Left, theme.ink());
        }
        canvas.rect(Rect::centred(x(workings.picked()), 54.0, [0.0, height]), theme.ink().faded(0.07));
        for pair in places.windows(2) {
            steps(canvas, workings, [pair[0], pair[1]], [x(pair[0]), x(pair[1])]);
        }
        for place in &places {
            canvas.text(&axis.site(place.site), (x(place), 10.0), Align::Centre, theme.muted());
            nodes(canvas, workings, place, x(place));
        }
    })
    .with_tips(tips)
}

/// The arrows from one site to the next, along both chains.
fn steps(canvas: &Canvas, workings: &Workings, [before, after]: [&Place; 2], [from, to]: [f64; 2]) {
    let theme = canvas.theme;
    let step = |y: f64, radius: f64, [above, below]: [String; 2], is_stressed: bool| {
        let colour = if is_stressed { theme.ink() } else { theme.muted() };
        let write = if is_stressed { Canvas::bold_text } else { Canvas::text };
        canvas.arrow(&[(from + radius + 3.0, y), (to - radius - 3.0, y)], colour, if is_stressed { 2.2 } else { 1.2 });
        write(canvas, &above, (from.midpoint(to), y - 10.0), Align::Centre, colour);
        write(canvas, &below, (from.midpoint(to), y + 11.0), Align::Centre, colour);
    };
    if let [after_boundary, after_none] = workings.ladder[..] {
        let rates = [format!("after a no {}", chance(after_none)), format!("after a yes {}", chance(after_boundary))];
        step(HIDDEN_Y, HIDDEN_RADIUS, rates, false);
    }
    for (row, labels) in before.labels.iter().zip(&after.labels).enumerate() {
        if let (Some(earlier), Some(Label { rates, .. })) = labels {
            let rates = [format!("hit {}", chance(rates.hit)), format!("false alarm {}", chance(rates.false_alarm))];
            step(row_y(row), LABEL_RADIUS, rates, earlier.is_mark);
        }
    }
}

/// A site's hidden state, and the labels that depend on it.
fn nodes(canvas: &Canvas, workings: &Workings, place: &Place, x: f64) {
    let theme = canvas.theme;
    let colour = theme.method(workings.method);
    for (row, label) in place.labels.iter().enumerate() {
        let centre = (x, row_y(row));
        let Some(label) = label else {
            canvas.text("?", centre, Align::Centre, theme.muted());
            continue;
        };
        canvas.arrow(&descent(x, row), colour.faded(0.7), 1.2);
        canvas.node(centre, LABEL_RADIUS, theme.accent(), if label.is_mark { 1.0 } else { 0.0 });
    }
    let posterior = place.messages.posterior();
    canvas.node((x, HIDDEN_Y), HIDDEN_RADIUS, colour, 0.45 * posterior);
    canvas.bold_text(&format!("{posterior:.2}"), (x, HIDDEN_Y), Align::Centre, theme.ink());
}

/// From a hidden state down to a label, in a bow round the labels above it.
fn descent(x: f64, row: usize) -> Vec<Point> {
    let top = HIDDEN_Y + HIDDEN_RADIUS;
    let bottom = row_y(row) - LABEL_RADIUS - 2.0;
    let bow = [0.0, 19.0, 33.0][row.min(2)];
    let point = |step: u8| {
        let along = f64::from(step) / 16.0;
        (x + bow * 4.0 * along * (1.0 - along), top + along * (bottom - top))
    };
    (0..=16).map(point).collect()
}
