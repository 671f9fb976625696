//! One run of EM's objective, as far as a replay has come.

use crowdseg_analysis::columns::columns;
use crowdseg_formats::{Kind, Table, row};

use crate::chart::AXIS_BELOW;
use crate::scale::Scale;
use crate::{Colour, Frame, Plot, canvas};

const BOTTOM: f64 = 78.0;

/// The first `done` iterations are drawn in `colour`.
pub fn ascent(frame: &Frame, objective: &[f64], done: usize, colour: Colour) -> Plot {
    let Some((lowest, highest)) = objective.first().zip(objective.last()) else {
        return canvas::note(frame, "EM did not run.");
    };
    let margin = (0.08 * (highest - lowest)).max(0.05);
    let x = Scale::new([1.0, objective.len().max(2) as f64], [50.0, frame.width - 14.0]);
    let y = Scale::new([lowest - margin, highest + margin], [BOTTOM, 8.0]);
    let points: Vec<_> = (1..).map(f64::from).zip(objective.iter().copied()).collect();

    let header = columns(&[("iteration", "Iteration", Kind::Count), ("objective", "Objective", Kind::Decimals(2))]);
    let table =
        Table::new("objective", header, points.iter().map(|&(iteration, value)| row![iteration, value]).collect());
    canvas::draw(frame, BOTTOM + AXIS_BELOW, table, |canvas| {
        let mut chart = canvas.chart(x.whole_ruler("Iteration", 50.0), y.ruler("", 26.0));
        chart.line(&points, frame.theme.muted().faded(0.35), 2.0);
        if let Some(reached @ [.., last]) = points.get(..done) {
            chart.line(reached, colour, 2.0);
            chart.dots(&[*last], 4.0, colour);
        }
    })
}
