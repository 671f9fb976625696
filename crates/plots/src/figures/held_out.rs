//! The held-out check: each method's score with its interval, and how well its chances are calibrated.

use crowdseg_analysis::columns::columns;
use crowdseg_analysis::questions::checks::advice::{calibration_of, loss, share};
use crowdseg_analysis::questions::checks::held_out::{Baseline, Output, Performance};
use crowdseg_analysis::{Analysis, Method, words};
use crowdseg_core::study::{Bootstrap, Estimate};
use crowdseg_formats::{Kind, Table, row};

use crate::canvas::{self, Align};
use crate::chart::{self, AXIS_BELOW};
use crate::geometry::Rect;
use crate::legend::{Legend, Shape};
use crate::scale::Scale;
use crate::text::{shortened, widest};
use crate::{Colour, Frame, Plot, Tip};

const ROW: f64 = 28.0;
const MOST_BASELINES: usize = 6;
const NOTHING: &str = "There are no left-out marks to predict.";

#[derive(Clone, Copy)]
pub struct Measure {
    pub label: &'static str,
    column: &'static str,
    /// Which way is good.
    better: &'static str,
    of: fn(&Performance) -> &Bootstrap,
    of_baseline: fn(&Baseline) -> Option<&Bootstrap>,
    estimate: fn(&Bootstrap) -> Estimate,
}

pub const MEASURES: [Measure; 4] = [
    Measure {
        label: "Near F1",
        column: "near_f1",
        better: "higher",
        estimate: share,
        of: |one| &one.near_f1,
        of_baseline: |one| Some(&one.near_f1),
    },
    Measure {
        label: "Exact F1",
        column: "f1",
        better: "higher",
        estimate: share,
        of: |one| &one.f1,
        of_baseline: |one| Some(&one.f1),
    },
    Measure {
        label: "Average precision",
        column: "ap",
        better: "higher",
        estimate: share,
        of: |one| &one.average_precision,
        of_baseline: |_| None,
    },
    Measure {
        label: "Log loss",
        column: "log_loss",
        better: "lower",
        estimate: loss,
        of: |one| &one.log_loss,
        of_baseline: |_| None,
    },
];

struct Entrant<'a> {
    label: String,
    colour: Colour,
    score: &'a Bootstrap,
}

pub fn scores<'a>(frame: &Frame, analysis: &Analysis, check: &'a Output, measure: Measure) -> Plot {
    let Some(vote) = check.of(Method::Majority).map(measure.of) else { return canvas::note(frame, NOTHING) };
    let theme = &frame.theme;
    let method =
        |one| Entrant { score: (measure.of)(one), label: one.method.label().into(), colour: theme.method(one.method) };
    let baseline = |one: &'a Baseline| {
        Some(Entrant { score: (measure.of_baseline)(one)?, label: one.label(analysis), colour: theme.ink() })
    };
    let baselines = check.baselines.iter().take(MOST_BASELINES).filter_map(baseline);
    let entrants: Vec<Entrant> = check.methods.iter().map(method).chain(baselines).collect();

    let interval = |one: &Entrant| (measure.estimate)(one.score).interval;
    let ends = entrants.iter().flat_map(|one| interval(one).unwrap_or([one.score.value; 2]));
    let [least, most] = ends.fold([f64::MAX, 0.0], |[least, most], end| [end.min(least), end.max(most)]);
    let margin = ((most - least) * 0.08).max(0.005);
    let left = widest(Method::ALL.iter().map(|method| method.label())) + 14.0;
    let x = Scale::new([(least - margin).max(0.0), most + margin], [left, frame.width - 52.0]);
    let mut legend = Legend::new([left, frame.width]);
    legend.add(Shape::Line, theme.muted(), "95% interval");
    legend.add(Shape::Dashes, theme.muted(), "The vote");
    let top = legend.bottom();
    let bottom = top + ROW * entrants.len() as f64;

    let header = columns(&[
        ("entrant", "Method or baseline", Kind::Text),
        (measure.column, measure.label, Kind::Decimals(3)),
        ("low", "95% from", Kind::Decimals(3)),
        ("high", "95% to", Kind::Decimals(3)),
    ]);
    let rows = entrants.iter().map(|one| {
        let score = (measure.estimate)(one.score);
        row![&*one.label, score.value, score.low(), score.high()]
    });
    let mut tips = Vec::new();
    let plot = canvas::draw(frame, bottom + AXIS_BELOW, Table::new("held_out", header, rows.collect()), |canvas| {
        legend.draw(canvas);
        let title = format!("{} ({} is better)", analysis.reword(measure.label), measure.better);
        canvas.axis_below(x.ruler(title, 60.0), [top, bottom], true);
        canvas.dashes(&[(x.at(vote.value), top), (x.at(vote.value), bottom)], theme.muted(), 1.0);
        for (row, entrant) in entrants.iter().enumerate() {
            let Entrant { ref label, colour, score } = *entrant;
            let y = top + ROW * (row as f64 + 0.5);
            canvas.text(&shortened(label, left - 10.0), (left - 8.0, y), Align::Right, theme.ink());
            if let Some(ends) = interval(entrant) {
                canvas.line(&ends.map(|end| (x.at(end), y)), colour, 2.5);
            }
            canvas.dot((x.at(score.value), y), 5.5, colour);
            canvas.bold_text(&format!("{:.3}", score.value), (frame.width - 4.0, y), Align::Right, theme.ink());
            let within = interval(entrant).map(|[low, high]| format!(" ({low:.3} to {high:.3})")).unwrap_or_default();
            let mut lines = vec![format!("{label}: {:.3}{within}", score.value)];
            if !std::ptr::eq(score, vote) {
                let lead = score.minus(vote).estimate();
                let within = lead.interval.map(|[low, high]| format!(" ({low:+.3} to {high:+.3})")).unwrap_or_default();
                lines.push(format!("{:+.3} from the vote{within}", lead.value));
            }
            tips.push(Tip::new(Rect::new([0.0, frame.width], [y - ROW / 2.0, y + ROW / 2.0]), lines));
        }
    });
    plot.with_tips(tips)
}

/// One method beside the vote.
pub fn calibration(frame: &Frame, check: &Output, method: Method) -> Plot {
    let theme = &frame.theme;
    let is_vote = |one: &Performance| one.method == Method::Majority;
    let shown: Vec<_> = check.methods.iter().filter(|one| is_vote(one) || one.method == method).collect();
    if shown.is_empty() {
        return canvas::note(frame, NOTHING);
    }
    let mut legend = Legend::new(chart::across(frame));
    for one in &shown {
        let shape = if is_vote(one) { Shape::Diamond } else { Shape::Dot };
        legend.add(shape, theme.method(one.method), one.method.label());
    }
    legend.add(Shape::Dashes, theme.muted(), "Perfect");
    let bottom = legend.bottom() + 220.0;
    let x = Scale::new([0.0, 1.0], chart::across(frame));
    let y = Scale::new([0.0, 1.0], [bottom, legend.bottom()]);

    let mut tips = Vec::new();
    let plot = canvas::draw(frame, bottom + AXIS_BELOW, calibration_of(shown.iter().copied()), |canvas| {
        legend.draw(canvas);
        let mut chart =
            canvas.chart(x.ruler("Predicted chance of a mark", 60.0), y.ruler("Share that were marks", 38.0));
        chart.dashes(&[(0.0, 0.0), (1.0, 1.0)], theme.muted(), 1.0);
        for one in &shown {
            let colour = theme.method(one.method);
            let points: Vec<_> = one.calibration.iter().map(|bin| (bin.predicted, bin.observed)).collect();
            chart.line(&points, colour.faded(0.6), 1.5);
            for (bin, at) in one.calibration.iter().zip(points) {
                let size = 1.5 + (bin.labels as f64).log10();
                if is_vote(one) {
                    chart.diamonds(&[at], size + 1.0, colour);
                } else {
                    chart.dots(&[at], size, colour);
                }
                let lines = vec![
                    format!("{}: {}", one.method.label(), words::count(bin.labels, "label")),
                    format!("{:.1}% predicted, {:.1}% marked", 100.0 * bin.predicted, 100.0 * bin.observed),
                ];
                tips.push(Tip::new(Rect::square((x.at(bin.predicted), y.at(bin.observed)), 16.0), lines));
            }
        }
    });
    plot.with_tips(tips)
}
