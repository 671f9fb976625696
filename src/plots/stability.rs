//! How one method's labels steady as annotators are added, beside the vote's.

use crowdseg_analysis::stages::stability::{Output, Point};
use crowdseg_analysis::{Method, words};
use crowdseg_core::summary::Summary;

use super::canvas::{self, AXIS_BELOW, AXIS_LEFT, Key, Rect};
use super::{Frame, Plot, Tip};

pub fn stability(frame: &Frame, curve: &Output, method: Method) -> Plot {
    let series = |method: Method, figure: fn(&Point) -> Option<Summary>| -> Vec<(usize, Summary)> {
        let points = curve.points.iter().filter(|point| point.method == method);
        points.filter_map(|point| Some((point.annotators, figure(point)?))).collect()
    };
    let (between, with_all) =
        (series(method, |point| point.between_groups), series(method, |point| point.with_everybody));
    let vote =
        if method == Method::Majority { Vec::new() } else { series(Method::Majority, |point| point.between_groups) };
    let Some(&(largest, _)) = with_all.last() else { return canvas::note(frame, "There are no labels to compare.") };

    let (colour, grey) = (frame.theme.method(method), frame.theme.method(Method::Majority));
    let named = [
        (Key::Dot, colour, "Between two groups", &between),
        (Key::Dashes, colour, "With everybody", &with_all),
        (Key::Diamond, grey, "The vote, between groups", &vote),
    ];
    let legend: Vec<_> = named.iter().filter(|one| !one.3.is_empty()).map(|one| (one.0, one.1, one.2)).collect();
    let across = [AXIS_LEFT, frame.width - 14.0];
    let top = canvas::legend_height(&legend, across);
    let area = Rect::new(across, [top, top + 220.0]);
    let (x, y) = area.scales([0.5, largest as f64 + 0.5], [0.0, 1.0]);
    let path = |series: &[(usize, Summary)], value: fn(&Summary) -> f64| -> Vec<_> {
        series.iter().map(|(size, f1)| (x.at(*size as f64), y.at(value(f1)))).collect()
    };
    let plot = canvas::draw(frame, area.bottom + AXIS_BELOW, |canvas| {
        canvas.legend(&legend, across);
        canvas.y_axis(&y, area, &y.ticks(40.0), &format!("F1 of the {} labels", method.label()));
        for (low, high) in path(&between, |f1| f1.min).into_iter().zip(path(&between, |f1| f1.max)) {
            canvas.line(&[low, high], colour.faded(0.35), 5.0);
        }
        let [vote, with_all, between] = [&vote, &with_all, &between].map(|series| path(series, |f1| f1.mean));
        canvas.line(&vote, grey, 1.25);
        vote.iter().for_each(|&at| canvas.diamond(at, 4.5, grey));
        canvas.dashes(&with_all, colour, 1.5);
        canvas.line(&between, colour, 2.25);
        between.iter().for_each(|&at| canvas.dot(at, 4.5, colour));
        canvas.x_axis(&x, area.bottom, &x.whole_ticks(30.0), "Annotators in a group");
    });
    let tip = |&(size, _): &(usize, Summary)| {
        let figures = named
            .iter()
            .filter_map(|one| Some(format!("{} {:.2}", one.2, one.3.iter().find(|at| at.0 == size)?.1.mean)));
        let lines = std::iter::once(words::count(size, "annotator")).chain(figures).collect();
        Tip { area: Rect::centred(x.at(size as f64), x.unit(), [area.top, area.bottom]), lines, key: None }
    };
    plot.with_tips(with_all.iter().map(tip).collect())
}
