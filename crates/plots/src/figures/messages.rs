//! Forward-backward at one site: the messages flow in from both sides, and multiply with its votes to its posterior.

use crowdseg_analysis::Axis;
use crowdseg_analysis::columns::{UTTERANCE, columns};
use crowdseg_analysis::questions::answer::workings::{Place, Workings};
use crowdseg_analysis::words::odds;
use crowdseg_formats::{Kind, Table, row};

use crate::canvas::{self, Align, Canvas};
use crate::geometry::Rect;
use crate::text::text_width;
use crate::{Frame, Plot, Tip};

const LEAST_COLUMN: f64 = 68.0;
const FORWARD_Y: f64 = 36.0;
const VOTES_Y: f64 = 68.0;
const BACKWARD_Y: f64 = 112.0;
const ODDS_Y: f64 = 138.0;
const BAR_HEIGHT: f64 = 40.0;
const BARS_BOTTOM: f64 = 210.0;
const HEIGHT: f64 = BARS_BOTTOM + 20.0;
/// A posterior that a flip has moved by less would show no change in two decimals.
const LEAST_CHANGE: f64 = 0.005;

/// `unflipped` gives a site's posterior from before any votes were flipped.
pub fn messages(frame: &Frame, axis: Axis, workings: &Workings, unflipped: impl Fn(u32) -> Option<f64>) -> Plot {
    let reach = ((frame.width / LEAST_COLUMN - 1.0) / 2.0).clamp(1.0, 6.0) as u32;
    let places = workings.within(workings.site.saturating_sub(reach)..workings.site + reach + 1);
    let column = frame.width / f64::from(2 * reach + 1);
    let middle = frame.width / 2.0;
    let x = |place: &Place| middle + column * (f64::from(place.site) - f64::from(workings.site));

    let tip = |place: &&Place| {
        let lines = vec![format!("Place {}", axis.site(place.site))];
        Tip { key: Some(place.site), ..Tip::new(Rect::centred(x(place), column, [0.0, HEIGHT]), lines) }
    };
    let header = columns(&[
        UTTERANCE,
        ("forward", "Forward odds", Kind::Decimals(4)),
        ("votes", "Factor of the votes", Kind::Decimals(4)),
        ("backward", "Backward factor", Kind::Decimals(4)),
        ("posterior", "Posterior", Kind::Decimals(3)),
    ]);
    let rows = places.iter().map(|Place { site, messages, .. }| {
        row![site + 1, messages.forward, messages.own, messages.backward, messages.posterior()]
    });
    canvas::draw(frame, HEIGHT, Table::new("messages", header, rows.collect()), |canvas| {
        let theme = canvas.theme;
        let colour = theme.method(workings.method);
        canvas.rect(Rect::centred(middle, column - 2.0, [0.0, HEIGHT]), theme.ink().faded(0.07));
        let [left, right] = [middle - column / 2.0 - 6.0, middle + column / 2.0 + 6.0];
        let fitting = |long: &'static str, short| if text_width(long) < left { long } else { short };
        let forward = fitting("Forward: the odds from the votes before", "Forward odds");
        canvas.text(forward, (right, FORWARD_Y), Align::Left, colour);
        let backward = fitting("Backward: what the later votes add", "Backward factor");
        canvas.text(backward, (left, BACKWARD_Y), Align::Right, colour);
        canvas.text(fitting("The three multiply to the odds", "Odds"), (left, ODDS_Y), Align::Right, theme.muted());
        let posterior = fitting("Posterior = odds ÷ (1 + odds), below", "Posterior below");
        canvas.text(posterior, (right, ODDS_Y), Align::Left, theme.muted());
        canvas.line(&[(left + 10.0, ODDS_Y - 13.0), (right - 10.0, ODDS_Y - 13.0)], theme.ink(), 1.0);
        canvas.bold_text(&odds(workings.picked().messages.odds(), 3), (middle, ODDS_Y), Align::Centre, theme.ink());
        canvas.line(&[(0.0, BARS_BOTTOM), (frame.width, BARS_BOTTOM)], theme.grid(), 1.0);
        for place in &places {
            canvas.text(&axis.site(place.site), (x(place), 10.0), Align::Centre, theme.muted());
            factors(canvas, workings, place, x(place), column);
            bar(canvas, workings, place, x(place), unflipped(place.site));
        }
    })
    .with_tips(places.iter().map(tip).collect())
}

/// A site's votes, and the message that passes through it on its way to the picked site.
fn factors(canvas: &Canvas, workings: &Workings, place: &Place, x: f64, column: f64) {
    let theme = canvas.theme;
    let colour = theme.method(workings.method);
    let is_picked = place.site == workings.site;
    let digits = if is_picked { 3 } else { 2 };
    let write = if is_picked { Canvas::bold_text } else { Canvas::text };
    let onward = |y: f64, direction: f64| {
        let edge = x + direction * column / 2.0;
        canvas.arrow(&[(edge - direction * 8.0, y), (edge + direction * 8.0, y)], colour, 2.0);
    };
    if place.site <= workings.site {
        write(canvas, &odds(place.messages.forward, digits), (x, FORWARD_Y), Align::Centre, colour);
    }
    if place.site >= workings.site {
        write(canvas, &format!("×{}", odds(place.messages.backward, digits)), (x, BACKWARD_Y), Align::Centre, colour);
    }
    if place.site < workings.site {
        onward(FORWARD_Y, 1.0);
    } else if place.site > workings.site {
        onward(BACKWARD_Y, -1.0);
    }
    let own = if place.is_known { "known".into() } else { format!("×{}", odds(place.messages.own, digits)) };
    write(canvas, &own, (x, VOTES_Y), Align::Centre, theme.ink());
    canvas.text(&format!("{} of {}", place.marks, place.judged), (x, VOTES_Y + 15.0), Align::Centre, theme.muted());
}

fn bar(canvas: &Canvas, workings: &Workings, place: &Place, x: f64, unflipped: Option<f64>) {
    let theme = canvas.theme;
    let top = |posterior: f64| BARS_BOTTOM - BAR_HEIGHT * posterior;
    let now = place.messages.posterior();
    canvas.rect(Rect::centred(x, 26.0, [top(now), BARS_BOTTOM]), theme.method(workings.method));
    let before = unflipped.filter(|before| (before - now).abs() >= LEAST_CHANGE);
    if let Some(before) = before {
        canvas.dashes(&[(x - 18.0, top(before)), (x + 18.0, top(before))], theme.ink(), 1.5);
        canvas.text(&format!("was {before:.2}"), (x, BARS_BOTTOM + 11.0), Align::Centre, theme.ink());
    }
    let write = if place.site == workings.site { Canvas::bold_text } else { Canvas::text };
    write(canvas, &format!("{now:.2}"), (x, top(now.max(before.unwrap_or(0.0))) - 9.0), Align::Centre, theme.ink());
}
