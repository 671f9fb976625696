//! One run of EM's objective, as far as a replay has come.

use crowdseg_analysis::columns::columns;
use crowdseg_formats::{Kind, Table, row};

use crate::canvas::{self, Align};
use crate::chart::AXIS_BELOW;
use crate::scale::Scale;
use crate::{Colour, Frame, Plot};

const BOTTOM: f64 = 78.0;

/// Draws the first `done` iterations, and a line at `usual_peak`: where the start from the votes ends.
pub fn ascent(frame: &Frame, objective: &[f64], done: usize, usual_peak: Option<f64>, colour: Colour) -> Plot {
    let Some((lowest, highest)) = objective.first().zip(objective.last()) else {
        return canvas::note(frame, "EM did not run.");
    };
    let [lowest, highest] = [lowest.min(usual_peak.unwrap_or(*lowest)), highest.max(usual_peak.unwrap_or(*highest))];
    let margin = (0.08 * (highest - lowest)).max(0.05);
    let x = Scale::new([1.0, objective.len().max(2) as f64], [50.0, frame.width - 14.0]);
    let y = Scale::new([lowest - margin, highest + margin], [BOTTOM, if usual_peak.is_some() { 16.0 } else { 8.0 }]);
    let points: Vec<_> = (1..).map(f64::from).zip(objective.iter().copied()).collect();

    let header = columns(&[("iteration", "Iteration", Kind::Count), ("objective", "Objective", Kind::Decimals(2))]);
    let table =
        Table::new("objective", header, points.iter().map(|&(iteration, value)| row![iteration, value]).collect());
    canvas::draw(frame, BOTTOM + AXIS_BELOW, table, |canvas| {
        let mut chart = canvas.chart(x.whole_ruler("Iteration", 50.0), y.ruler("", 26.0));
        if let Some(level) = usual_peak.map(|peak| y.at(peak)) {
            canvas.dashes(&[(50.0, level), (frame.width - 14.0, level)], frame.theme.ink(), 1.0);
            canvas.text("Where a start from the votes ends", (54.0, level - 9.0), Align::Left, frame.theme.ink());
        }
        if let Some(reached @ [.., last]) = points.get(..done) {
            chart.line(reached, colour, 2.0);
            chart.dots(&[*last], 4.0, colour);
        }
    })
}
