//! How each model's objective rose, iteration by iteration.

use crowdseg_analysis::{Fits, Method};

use super::canvas::{self, AXIS_BELOW, AXIS_LEFT, Key, Rect};
use super::{Frame, Plot, Tip, bins};

pub fn convergence(frame: &Frame, fits: &Fits) -> Plot {
    let gains = |&method: &Method| {
        let objective = &fits.of(method)?.run.as_ref().ok()?.objective;
        Some((method, objective.iter().map(|value| value - objective[0]).collect::<Vec<_>>()))
    };
    let runs: Vec<_> = Method::FITTED.iter().filter_map(gains).collect();
    let legend: Vec<_> = runs.iter().map(|run| (Key::Line, frame.theme.method(run.0), run.0.label())).collect();
    let across = [AXIS_LEFT, frame.width - 14.0];
    let top = canvas::legend_height(&legend, across);
    let area = Rect::new(across, [top, top + 150.0]);
    let longest = runs.iter().map(|run| run.1.len()).max().unwrap_or(1);
    let highest = runs.iter().flat_map(|run| &run.1).fold(0.01, |high, &gain| gain.max(high));
    let (x, y) = area.scales([1.0, longest as f64], [0.0, highest * 1.05]);
    let plot = canvas::draw(frame, area.bottom + AXIS_BELOW, |canvas| {
        canvas.legend(&legend, across);
        canvas.y_axis(&y, area, &y.ticks(34.0), "Gain in objective");
        for (method, gains) in &runs {
            let point = |iteration: u32| (x.at(iteration), y.at(gains[iteration as usize - 1]));
            let points: Vec<_> =
                std::iter::once(1).chain(bins(0..gains.len() as u32, 400.0).map(|bin| bin.end)).map(point).collect();
            canvas.line(&points, frame.theme.method(*method), 2.0);
            canvas.dot(points[points.len() - 1], 3.5, frame.theme.method(*method));
        }
        canvas.x_axis(&x, area.bottom, &x.whole_ticks(60.0), "Iteration of EM");
    });
    plot.with_hover(move |pointer, _| {
        let iteration =
            Some(x.value(pointer).round() as usize).filter(|iteration| (1..=longest).contains(iteration))?;
        let gains = runs.iter().filter_map(|run| Some(format!("{} +{:.3}", run.0.label(), run.1.get(iteration - 1)?)));
        let lines = std::iter::once(format!("Iteration {iteration}")).chain(gains).collect();
        Some(Tip { area: Rect::centred(x.at(iteration as f64), 3.0, [area.top, area.bottom]), lines, key: None })
    })
}
