//! The two halves of one random split of the intervals (the 2015 paper's Figure 5).

use crowdseg_analysis::Analysis;
use crowdseg_analysis::columns::columns;
use crowdseg_analysis::questions::intervals::histogram::longest_shown;
use crowdseg_analysis::words::grouped;
use crowdseg_core::splits::Split;
use crowdseg_formats::{Kind, Table, row};

use crate::canvas::{self, Align, Canvas};
use crate::chart::{self, AXIS_BELOW};
use crate::geometry::Rect;
use crate::legend::{Legend, Shape};
use crate::scale::Scale;
use crate::text::text_width;
use crate::{Frame, Plot, Tip};

/// The split at a position among the analysis's.
pub fn cdf(frame: &Frame, analysis: &Analysis, position: usize) -> Option<Plot> {
    let split = analysis.splits()?.get(position)?;
    let theme = &frame.theme;
    let axis = analysis.axis();
    let (at_gap, _) = split.cdfs[split.widest];
    let longest = longest_shown(analysis.intervals()).max(at_gap + 1);
    let steps: Vec<_> = split.cdfs.iter().copied().take_while(|&(length, _)| length <= longest).collect();

    let mut legend = Legend::new(chart::across(frame));
    legend.add(Shape::Line, theme.accent(), &format!("First half ({})", grouped(split.sizes[0])));
    legend.add(Shape::Dashes, theme.contrast(), &format!("Second half ({})", grouped(split.sizes[1])));
    let top = legend.bottom();
    let bottom = top + chart::height(frame, 230.0);
    let x = Scale::new([0.0, longest.into()], chart::across(frame));
    let y = Scale::new([0.0, 1.0], [bottom, top]);
    let stairs = |half: usize| {
        let mut points = vec![(0.0, 0.0)];
        let mut level = 0.0;
        for &(length, shares) in &steps {
            points.extend([(length.into(), level), (length.into(), shares[half])]);
            level = shares[half];
        }
        points.push((longest.into(), level));
        points
    };

    let header = columns(&[
        ("length", "Length", Kind::Count),
        ("unit", "Unit", Kind::Text),
        ("first_half", "First half", Kind::Decimals(3)),
        ("second_half", "Second half", Kind::Decimals(3)),
        ("is_largest_gap", "Largest gap", Kind::YesNo),
    ]);
    let rows = steps
        .iter()
        .map(|&(length, [first, second])| row![axis.length(length), axis.units(), first, second, length == at_gap]);
    let plot = canvas::draw(frame, bottom + AXIS_BELOW, Table::new("cdf", header, rows.collect()), |canvas| {
        legend.draw(canvas);
        let lengths = x.ruler_in(axis, format!("Segment length, in {}", axis.units()), 60.0);
        let mut chart = canvas.chart(lengths, y.ruler("Share no longer than this", 45.0));
        chart.line(&stairs(0), theme.accent(), 1.75);
        chart.dashes(&stairs(1), theme.contrast(), 1.75);
        point_out_gap(canvas, split, x, y);
    });
    Some(plot.with_hover(move |pointer, _| {
        let &(length, [first, second]) = steps.iter().rfind(|&&(length, _)| x.at(length) <= pointer)?;
        let lines = vec![
            format!("Up to {}", axis.span(length)),
            format!("First half {first:.3}, second half {second:.3}"),
            format!("Gap {:.4}", (first - second).abs()),
        ];
        Some(Tip::new(Rect::new([x.at(length), x.at(length + 1).min(x.pixels[1])], [top, bottom]), lines))
    }))
}

fn point_out_gap(canvas: &Canvas, split: &Split, x: Scale, y: Scale) {
    let ink = canvas.theme.ink();
    let (length, shares) = split.cdfs[split.widest];
    let at = x.at(f64::from(length) + 0.5);
    let [one, other] = shares.map(|share| y.at(share));
    canvas.dot((at, one.midpoint(other)), ((one - other).abs() / 2.0 + 7.0).min(16.0), ink.faded(0.1));
    canvas.line(&[(at, one), (at, other)], ink, 2.5);
    for end in [one, other] {
        canvas.line(&[(at - 4.0, end), (at + 4.0, end)], ink, 1.5);
    }

    let label = format!("Largest gap {:.4}, p = {:.2}", split.max_gap, split.p);
    let start = (at + 50.0).min(x.pixels[1] - text_width(&label) - 12.0);
    // In a narrow plot the label starts left of the gap, where the curves are lower.
    let at_start = split.cdfs.iter().rfind(|&&(length, _)| x.at(length) <= start - 4.0);
    let lowest = y.at(at_start.map_or(0.0, |(_, [first, second])| first.min(*second)));
    let level = (one.max(other) + 42.0).max(lowest + 14.0).min(y.pixels[0] - 14.0);
    let corner = if start > at { (start - 4.0, level) } else { (at, level - 9.0) };
    canvas.line(&[(at, one.max(other)), corner], canvas.theme.muted(), 1.0);
    canvas.bold_text(&label, (start, level), Align::Left, ink);
}
