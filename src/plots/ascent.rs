//! One run of EM's objective, as far as a replay has come.

use super::canvas::{self, AXIS_BELOW, Rect};
use super::{Colour, Frame, Plot};

/// `objective` is not empty, and its first `done` iterations are drawn in `colour`.
pub fn ascent(frame: &Frame, objective: &[f64], done: usize, colour: Colour) -> Plot {
    let area = Rect::new([50.0, frame.width - 14.0], [8.0, 78.0]);
    let (lowest, highest) = (objective[0], objective[objective.len() - 1]);
    let margin = (0.08 * (highest - lowest)).max(0.05);
    let (x, y) = area.scales([1.0, objective.len().max(2) as f64], [lowest - margin, highest + margin]);
    let points: Vec<_> = (1..).zip(objective).map(|(iteration, &value)| (x.at(iteration), y.at(value))).collect();
    canvas::draw(frame, area.bottom + AXIS_BELOW, |canvas| {
        canvas.y_axis(&y, area, &y.ticks(26.0), "");
        canvas.line(&points, frame.theme.muted().faded(0.35), 2.0);
        if let Some(reached @ [.., last]) = points.get(..done) {
            canvas.line(reached, colour, 2.0);
            canvas.dot(*last, 4.0, colour);
        }
        canvas.x_axis(&x, area.bottom, &x.whole_ticks(50.0), "Iteration");
    })
}
