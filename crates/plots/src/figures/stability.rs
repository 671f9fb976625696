//! How one method's labels steady as annotators are added, beside the vote's.

use crowdseg_analysis::columns::columns;
use crowdseg_analysis::questions::checks::stability::{self, Output};
use crowdseg_analysis::{Analysis, Method, words};
use crowdseg_core::summary::Summary;
use crowdseg_formats::{Kind, Table, row};

use crate::chart::{self, AXIS_BELOW};
use crate::geometry::{Point, Rect};
use crate::legend::{Legend, Shape};
use crate::scale::Scale;
use crate::{Frame, Plot, Tip, canvas};

/// The F1 at one size of group.
struct Level {
    annotators: usize,
    f1: Summary,
}

struct Curve {
    label: &'static str,
    levels: Vec<Level>,
    shows_range: bool,
}

impl Curve {
    fn means(&self) -> Vec<Point> {
        self.levels.iter().map(|level| (level.annotators as f64, level.f1.mean)).collect()
    }
}

fn table(curves: [&Curve; 3]) -> Table {
    let header = columns(&[
        ("series", "Series", Kind::Text),
        ("annotators", "Annotators", Kind::Count),
        ("f1", "Near F1", Kind::Decimals(2)),
        ("low", "Least", Kind::Decimals(2)),
        ("high", "Greatest", Kind::Decimals(2)),
    ]);
    let rows = curves.into_iter().flat_map(|curve| {
        curve.levels.iter().map(|Level { annotators, f1 }| {
            let [low, high] = [f1.min, f1.max].map(|end| curve.shows_range.then_some(end));
            row![curve.label, *annotators, f1.mean, low, high]
        })
    });
    Table::new("stability", header, rows.collect())
}

pub fn stability(frame: &Frame, analysis: &Analysis, output: &Output, method: Method) -> Plot {
    let curve = |label, method: Method, f1: fn(&stability::Point) -> Option<Summary>| {
        let points = output.points.iter().filter(|point| point.method == method);
        let levels = points.filter_map(|point| Some(Level { annotators: point.annotators, f1: f1(point)? }));
        Curve { label, levels: levels.collect(), shows_range: false }
    };
    let between = Curve { shows_range: true, ..curve("Between two groups", method, |point| point.between_groups) };
    let with_all = curve("With everybody", method, |point| point.with_everybody);
    let mut vote = curve("The vote, between groups", Method::Majority, |point| point.between_groups);
    vote.levels.retain(|_| method != Method::Majority);
    let curves = [&between, &with_all, &vote];
    let Some(largest) = with_all.levels.last() else { return canvas::note(frame, "There are no labels to compare.") };

    let colour = frame.theme.method(method);
    let grey = frame.theme.method(Method::Majority);
    let mut legend = Legend::new(chart::across(frame));
    for (curve, shape, colour) in
        [(&between, Shape::Dot, colour), (&with_all, Shape::Dashes, colour), (&vote, Shape::Diamond, grey)]
    {
        if !curve.levels.is_empty() {
            legend.add(shape, colour, curve.label);
        }
    }
    let x = Scale::new([0.5, largest.annotators as f64 + 0.5], chart::across(frame));
    let y = Scale::new([0.0, 1.0], [legend.bottom() + 220.0, legend.bottom()]);
    let plot = canvas::draw(frame, y.pixels[0] + AXIS_BELOW, table(curves), |canvas| {
        legend.draw(canvas);
        let scores = y.ruler(analysis.near_f1(), 40.0);
        let mut chart = canvas.chart(x.whole_ruler("Annotators in a group", 30.0), scores);
        for Level { annotators, f1 } in &between.levels {
            chart.line(&[f1.min, f1.max].map(|end| (*annotators as f64, end)), colour.faded(0.35), 5.0);
        }
        chart.line(&vote.means(), grey, 1.25);
        chart.diamonds(&vote.means(), 4.5, grey);
        chart.dashes(&with_all.means(), colour, 1.5);
        chart.line(&between.means(), colour, 2.25);
        chart.dots(&between.means(), 4.5, colour);
    });
    let tip = |&Level { annotators, .. }: &Level| {
        let figure = |curve: &Curve| {
            let level = curve.levels.iter().find(|level| level.annotators == annotators)?;
            Some(format!("{} {:.2}", curve.label, level.f1.mean))
        };
        let lines = std::iter::once(words::count(annotators, "annotator")).chain(curves.into_iter().filter_map(figure));
        Tip::new(Rect::centred(x.at(annotators as f64), x.unit(), y.pixels), lines.collect())
    };
    plot.with_tips(with_all.levels.iter().map(tip).collect())
}
