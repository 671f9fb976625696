//! Segment lengths (the 2015 paper's Figure 4), with what the hazard in use and a Poisson would lead one to expect.

use crowdseg_analysis::columns::columns;
use crowdseg_analysis::questions::intervals::histogram::{Bar, Histogram, longest_shown};
use crowdseg_analysis::words::count;
use crowdseg_analysis::{Analysis, Axis, Method};
use crowdseg_core::hazard::Hazard;
use crowdseg_core::intervals::Intervals;
use crowdseg_formats::{Cell, Kind, Table, row};

use crate::canvas::{self, Align};
use crate::chart::{self, AXIS_BELOW};
use crate::geometry::{Point, Rect};
use crate::legend::{Legend, Shape};
use crate::scale::Scale;
use crate::text::shortened;
use crate::{Frame, Plot, Tip};

const NARROWEST_BAR: f64 = 9.0;
const LONGEST_HAZARD: u32 = 1200;

/// The last row, with no expectations, may be for the intervals that lie off the axis.
fn table(histogram: &Histogram, intervals: &Intervals, axis: Axis) -> Table {
    let header = columns(&[
        ("shortest", "From", Kind::Count),
        ("longest", "To", Kind::Count),
        ("unit", "Unit", Kind::Text),
        ("count", "Intervals", Kind::Count),
        ("expected", "Expected by the hazard", Kind::Decimals(1)),
        ("poisson", "Expected by a Poisson", Kind::Decimals(1)),
    ]);
    let lengths = |shortest: u32, longest: u32| row![axis.length(shortest), axis.length(longest), axis.units()];
    let row =
        |bar: &Bar| [lengths(bar.shortest, bar.longest), row![bar.observed, bar.by_hazard, bar.by_poisson]].concat();
    let beyond = histogram.bars.last().filter(|_| histogram.beyond > 0).map(|last| {
        [lengths(last.longest + 1, intervals.longest()), row![histogram.beyond, Cell::Empty, Cell::Empty]].concat()
    });
    Table::new("histogram", header, histogram.bars.iter().map(row).chain(beyond).collect())
}

/// `whose` says which intervals they are, if not all.
pub fn histogram(
    frame: &Frame,
    intervals: &Intervals,
    whose: Option<&str>,
    in_use: Option<&Hazard>,
    axis: Axis,
) -> Plot {
    let theme = &frame.theme;
    let histogram = Histogram::of(intervals, in_use, frame.width / NARROWEST_BAR);
    let bars = &histogram.bars;
    let middle = |bar: &Bar| f64::from(bar.shortest + bar.longest) / 2.0;
    let series = |count: fn(&Bar) -> Option<f64>| -> Vec<Point> {
        bars.iter().filter_map(|bar| Some((middle(bar), count(bar)?))).collect()
    };
    let observed = series(|bar| (bar.observed > 0).then_some(bar.observed as f64));
    let by_hazard = series(|bar| bar.by_hazard);
    let by_poisson = series(|bar| bar.by_poisson);

    let bar_colour = theme.muted().faded(0.35);
    let hazard_colour = theme.method(Method::IdHmm);
    let mut legend = Legend::new(chart::across(frame));
    let only = whose.map(|whose| format!(": only {}", shortened(whose, frame.width - 220.0)));
    legend.add(Shape::Block, bar_colour, &format!("Observed{}", only.unwrap_or_default()));
    if !by_hazard.is_empty() {
        legend.add(Shape::Line, hazard_colour, "Expected by the ID HMM");
    }
    if !by_poisson.is_empty() {
        legend.add(Shape::Dashes, theme.contrast(), "Poisson");
    }
    let top = legend.bottom();
    let bottom = top + chart::height(frame, 230.0);
    let highest = observed.iter().chain(&by_hazard).chain(&by_poisson).map(|&(_, count)| count).fold(1.0, f64::max);
    let bar_width = f64::from(bars[0].longest);
    let x = Scale::new([0.5, bar_width * bars.len() as f64 + 0.5], chart::across(frame));
    let y = Scale::new([0.0, highest * 1.05], [bottom, top]);

    let plot = canvas::draw(frame, bottom + AXIS_BELOW, table(&histogram, intervals, axis), |canvas| {
        legend.draw(canvas);
        let lengths = x.ruler_in(axis, format!("Segment length, in {}", axis.units()), 60.0);
        let mut chart = canvas.chart(lengths, y.whole_ruler("Segments", 34.0));
        chart.bars(&observed, bar_width - 1.0 / x.unit(), bar_colour);
        chart.dashes(&by_poisson, theme.contrast(), 1.75);
        chart.line(&by_hazard, hazard_colour, 2.0);
        if histogram.beyond > 0 {
            let note = format!("{} longer, up to {} →", histogram.beyond, axis.length(intervals.longest()));
            canvas.text(&note, (x.pixels[1], bottom - 28.0), Align::Right, theme.muted());
        }
    });
    let tip = |bar: &Bar| {
        let start = (bar.shortest < bar.longest).then(|| format!("{} to ", axis.length(bar.shortest)));
        let mut lines = vec![start.unwrap_or_default() + &axis.span(bar.longest), count(bar.observed, "segment")];
        lines.extend(bar.by_hazard.map(|count| format!("The ID HMM expects {count:.1}")));
        lines.extend(bar.by_poisson.map(|count| format!("A Poisson expects {count:.1}")));
        Tip::new(Rect::centred(x.at(middle(bar)), x.unit() * bar_width, [top, bottom]), lines)
    };
    plot.with_tips(bars.iter().map(tip).collect())
}

/// The hazard itself, up to the lengths that the histogram shows.
pub fn hazard(frame: &Frame, analysis: &Analysis) -> Option<Plot> {
    let hazard = analysis.hazard()?.clone();
    let axis = analysis.axis();
    let longest = longest_shown(analysis.intervals()).min(LONGEST_HAZARD);
    let points: Vec<Point> = (1..=longest).map(|length| (length.into(), hazard.at(length))).collect();
    let highest = points.iter().map(|&(_, chance)| chance).fold(0.0, f64::max);
    let x = Scale::new([0.5, f64::from(longest) + 0.5], chart::across(frame));
    let y = Scale::new([0.0, highest * 1.05], [180.0, 10.0]);

    let header = columns(&[
        ("length", "Length", Kind::Count),
        ("unit", "Unit", Kind::Text),
        ("hazard", "Chance of ending", Kind::Decimals(4)),
    ]);
    let rows = points.iter().map(|&(length, chance)| row![axis.length(length), axis.units(), chance]);
    let plot = canvas::draw(frame, y.pixels[0] + AXIS_BELOW, Table::new("hazard", header, rows.collect()), |canvas| {
        let lengths = x.ruler_in(axis, format!("Length so far, in {}", axis.units()), 60.0);
        canvas.chart(lengths, y.ruler("Chance of ending", 34.0)).line(&points, frame.theme.method(Method::IdHmm), 1.75);
    });
    Some(plot.with_hover(move |pointer, _| {
        let length = Some(x.value(pointer).round() as u32).filter(|length| (1..=longest).contains(length))?;
        let lines = vec![format!("After {}", axis.span(length)), format!("Chance of ending {:.3}", hazard.at(length))];
        Some(Tip::new(Rect::centred(x.at(length), x.unit().max(3.0), y.pixels), lines))
    }))
}
