//! Named points and curves against two axes.

use crowdseg_formats::{Column, Kind, Table, row};

use crate::canvas::{self, Align, Canvas};
use crate::chart::{self, AXIS_BELOW};
use crate::geometry::{Point, Rect};
use crate::legend::{Legend, Shape};
use crate::scale::{Ruler, Scale};
use crate::text::{shortened, text_width};
use crate::{Colour, Frame, Plot, Tip};

/// With more points than this, a curve has no dots.
const MOST_DOTTED: usize = 30;

/// With more series than this, dots are small and only their tips name them.
const MOST_NAMED: usize = 100;

pub(crate) struct Spot {
    pub at: Point,
    /// What its tip says.
    pub detail: String,
}

pub(crate) struct Series {
    pub label: String,
    pub colour: Colour,
    /// A line or dashes join the points and stand in the legend. A dot or diamond is named where it stands.
    pub shape: Shape,
    pub spots: Vec<Spot>,
}

impl Series {
    fn is_curve(&self) -> bool {
        matches!(self.shape, Shape::Line | Shape::Weighted(_) | Shape::Dashes)
    }
}

pub(crate) struct Quantity<'a> {
    /// Its column in the table.
    pub column: &'a str,
    pub title: &'a str,
    pub range: [f64; 2],
    /// Whether its ticks are whole numbers.
    pub is_count: bool,
}

impl<'a> Quantity<'a> {
    pub(crate) fn share(column: &'a str, title: &'a str, most: f64) -> Self {
        Self { column, title, range: [0.0, most], is_count: false }
    }

    pub(crate) fn count(column: &'a str, title: &'a str, range: [f64; 2]) -> Self {
        Self { column, title, range, is_count: true }
    }

    fn ruler(&self, scale: Scale, spacing: f64) -> Ruler {
        if self.is_count { scale.whole_ruler(self.title, spacing) } else { scale.ruler(self.title, spacing) }
    }
}

pub(crate) fn scatter(frame: &Frame, name: &str, series: &[Series], across: Quantity, up: Quantity) -> Plot {
    let [left, right] = chart::across(frame);
    let mut legend = Legend::new([left, right]);
    series.iter().filter(|one| one.is_curve()).for_each(|one| legend.add(one.shape, one.colour, &one.label));
    let top = legend.bottom() + 6.0;
    let bottom = top + 240.0;
    // The inset keeps points at the left end off the labels.
    let inset = Scale::new(across.range, [left + 10.0, right]);
    let x = Scale::new([inset.value(left), inset.values[1]], [left, right]);
    let y = Scale::new(up.range, [bottom, top]);
    let place = |spot: &Spot| (x.at(spot.at.0), y.at(spot.at.1));

    let mut header = vec![Column::new("series", "Series", Kind::Text)];
    header.extend([&across, &up].map(|axis| Column::new(axis.column, axis.title, Kind::Decimals(2))));
    let rows = series.iter().flat_map(|one| one.spots.iter().map(|spot| row![&*one.label, spot.at.0, spot.at.1]));
    let table = Table::new(name, header, rows.collect());

    let is_crowded = series.len() > MOST_NAMED;
    let plot = canvas::draw(frame, bottom + AXIS_BELOW, table, |canvas| {
        legend.draw(canvas);
        let mut chart = canvas.chart(Ruler { scale: x, ..across.ruler(inset, 55.0) }, up.ruler(y, 45.0));
        for one in series {
            let points: Vec<Point> = one.spots.iter().map(|spot| spot.at).collect();
            match one.shape {
                Shape::Line => chart.line(&points, one.colour, 2.0),
                Shape::Weighted(width) => chart.line(&points, one.colour, width),
                Shape::Dashes => chart.dashes(&points, one.colour, 1.75),
                Shape::Diamond => chart.diamonds(&points, 7.0, one.colour),
                Shape::Dot | Shape::Block | Shape::Cross | Shape::Tick => {
                    chart.dots(&points, dot_radius(series.len()), one.colour)
                }
            }
            if one.is_curve() && points.len() <= MOST_DOTTED {
                chart.dots(&points, 3.0, one.colour);
            }
        }
        let named = series.iter().filter(|one| !one.is_curve() && !is_crowded);
        let names: Vec<_> =
            named.filter_map(|one| Some(Name { at: place(one.spots.first()?), text: &one.label })).collect();
        write_names(canvas, &names, Rect::new([left, frame.width], [top - 14.0, bottom]), !legend.is_empty());
    });
    let tip = |one: &Series, spot: &Spot| {
        Tip::new(Rect::square(place(spot), 14.0), vec![one.label.clone(), spot.detail.clone()])
    };
    plot.with_tips(series.iter().flat_map(|one| one.spots.iter().map(move |spot| tip(one, spot))).collect())
}

pub(crate) fn dot_radius(dots: usize) -> f64 {
    if dots > MOST_NAMED { 2.5 } else { 5.0 }
}

/// A name for the point at a pixel.
pub(crate) struct Name<'a> {
    pub at: Point,
    pub text: &'a str,
}

/// Puts each name beside its point, the earlier ones choosing first. One with no free place is left to the tip.
pub(crate) fn write_names(canvas: &Canvas, names: &[Name], within: Rect, is_among_curves: bool) {
    let mut taken: Vec<Rect> = names.iter().map(|name| Rect::square(name.at, 10.0)).collect();
    for &Name { at: (x, y), text } in names {
        let text = shortened(text, 130.0);
        let half = text_width(&text) / 2.0;
        // The curves here fall to the right, so a name up and to the right of a point on one is clear of it.
        let off_curve = is_among_curves.then_some((half + 4.0, -14.0));
        let offsets = [(half + 8.0, 0.0), (-half - 8.0, 0.0), (0.0, 14.0), (0.0, -14.0), (half, 14.0), (half, -14.0)];
        let room = |(right, down): Point| Rect::centred(x + right, 2.0 * half, [y + down - 7.0, y + down + 7.0]);
        let is_free = |room: &Rect| {
            let is_inside = within.contains(room.left, room.top) && within.contains(room.right, room.bottom);
            is_inside && !taken.iter().any(|other| room.overlaps(other))
        };
        if let Some(room) = off_curve.into_iter().chain(offsets).map(room).find(is_free) {
            canvas.text(&text, (room.left + half, room.top + 7.0), Align::Centre, canvas.theme.ink());
            taken.push(room);
        }
    }
}
