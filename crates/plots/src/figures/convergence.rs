//! How each model's objective rose, iteration by iteration.

use crowdseg_analysis::Fits;
use crowdseg_analysis::columns::{METHOD, columns};
use crowdseg_analysis::questions::models::fits::{self, Gains};
use crowdseg_formats::{Kind, Table, row};

use crate::chart::{self, AXIS_BELOW};
use crate::geometry::{Point, Rect};
use crate::layouts::bins;
use crate::legend::{Legend, Shape, WEIGHTS};
use crate::scale::Scale;
use crate::{Frame, Plot, Tip, canvas};

const MOST_POINTS: f64 = 400.0;

/// The first and last iterations, and evenly spaced ones between them.
fn points(run: &Gains) -> Vec<Point> {
    let later = bins(1..run.by_iteration.len() as u32, MOST_POINTS).map(|bin| bin.end);
    std::iter::once(1)
        .chain(later)
        .map(|iteration| (iteration.into(), run.by_iteration[iteration as usize - 1]))
        .collect()
}

pub fn convergence(frame: &Frame, fits: &Fits) -> Plot {
    let runs = fits::gains(fits);
    let mut legend = Legend::new(chart::across(frame));
    for (run, weight) in runs.iter().zip(WEIGHTS) {
        legend.add(Shape::Weighted(weight), frame.theme.method(run.method), run.method.label());
    }
    let top = legend.bottom();
    let bottom = top + 150.0;
    let longest = runs.iter().map(|run| run.by_iteration.len()).max().unwrap_or(1);
    let highest = runs.iter().flat_map(|run| &run.by_iteration).copied().fold(0.01, f64::max);
    let x = Scale::new([1.0, longest as f64], chart::across(frame));
    let y = Scale::new([0.0, highest * 1.05], [bottom, top]);

    let header =
        columns(&[METHOD, ("iteration", "Iteration", Kind::Count), ("gain", "Gain in objective", Kind::Decimals(3))]);
    let rows = runs.iter().flat_map(|run| points(run).into_iter().map(|(at, gain)| row![run.method.name(), at, gain]));
    let plot = canvas::draw(frame, bottom + AXIS_BELOW, Table::new("convergence", header, rows.collect()), |canvas| {
        legend.draw(canvas);
        let mut chart = canvas.chart(x.whole_ruler("Iteration of EM", 60.0), y.ruler("Gain in objective", 34.0));
        for (run, weight) in runs.iter().zip(WEIGHTS) {
            let points = points(run);
            chart.line(&points, frame.theme.method(run.method), weight);
            chart.dots(&points[points.len() - 1..], 3.5, frame.theme.method(run.method));
        }
    });
    plot.with_hover(move |pointer, _| {
        let iteration =
            Some(x.value(pointer).round() as usize).filter(|iteration| (1..=longest).contains(iteration))?;
        let gain = |run: &Gains| Some(format!("{} +{:.3}", run.method.label(), run.by_iteration.get(iteration - 1)?));
        let lines = std::iter::once(format!("Iteration {iteration}")).chain(runs.iter().filter_map(gain)).collect();
        Some(Tip::new(Rect::centred(x.at(iteration as f64), 3.0, [top, bottom]), lines))
    })
}
