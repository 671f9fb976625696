//! Named points and curves against two axes.

use super::canvas::{self, AXIS_BELOW, AXIS_LEFT, Align, Key, Point, Rect, shortened, text_width};
use super::{Colour, Frame, Plot, Tip};

/// With more points than this, a curve has no dots.
const MOST_DOTTED: usize = 30;

/// With more series than this, dots are small and only their tips name them.
const MOST_NAMED: usize = 100;

pub struct Series {
    pub label: String,
    pub colour: Colour,
    /// A line or dashes join the points and stand in the legend. A dot or diamond is named where it stands.
    pub key: Key,
    /// Each point with what its tip says.
    pub points: Vec<(Point, String)>,
}

pub struct Axis<'a> {
    pub title: &'a str,
    pub range: [f64; 2],
    /// Whether its ticks are whole numbers.
    pub counts: bool,
}

impl<'a> Axis<'a> {
    pub fn shares(title: &'a str, most: f64) -> Self {
        Self { title, range: [0.0, most], counts: false }
    }

    pub fn counts(title: &'a str, range: [f64; 2]) -> Self {
        Self { title, range, counts: true }
    }
}

pub fn scatter(frame: &Frame, series: &[Series], across: Axis, up: Axis) -> Plot {
    let (theme, is_curve) = (&frame.theme, |one: &Series| matches!(one.key, Key::Line | Key::Dashes));
    let legend: Vec<_> =
        series.iter().filter(|one| is_curve(one)).map(|one| (one.key, one.colour, &*one.label)).collect();
    let span = [AXIS_LEFT, frame.width - 14.0];
    let top = canvas::legend_height(&legend, span) + 6.0;
    let area = Rect::new(span, [top, top + 270.0]);
    let (x, y) = Rect { left: area.left + 10.0, ..area }.scales(across.range, up.range);
    let x_ticks = if across.counts { x.whole_ticks(50.0) } else { x.ticks(60.0) };
    let y_ticks = if up.counts { y.whole_ticks(45.0) } else { y.ticks(45.0) };
    let (mut tips, mut named) = (Vec::new(), Vec::new());
    let plot = canvas::draw(frame, area.bottom + AXIS_BELOW, |canvas| {
        canvas.legend(&legend, span);
        canvas.y_axis(&y, area, &y_ticks, up.title);
        canvas.x_axis(&x, area.bottom, &x_ticks, across.title);
        for one in series {
            let path: Vec<Point> = one.points.iter().map(|(point, _)| (x.at(point.0), y.at(point.1))).collect();
            match one.key {
                Key::Line => canvas.line(&path, one.colour, 2.0),
                Key::Dashes => canvas.dashes(&path, one.colour, 1.75),
                _ if series.len() > MOST_NAMED => {}
                _ => named.extend(path.first().map(|&at| (at, shortened(&one.label, 130.0)))),
            }
            for (&at, (_, detail)) in path.iter().zip(&one.points) {
                match one.key {
                    Key::Diamond => canvas.diamond(at, 7.0, one.colour),
                    Key::Dot => canvas.dot(at, if series.len() > MOST_NAMED { 2.5 } else { 5.0 }, one.colour),
                    _ if path.len() <= MOST_DOTTED => canvas.dot(at, 3.0, one.colour),
                    _ => {}
                }
                tips.push(Tip { area: around(at, 14.0), lines: vec![one.label.clone(), detail.clone()], key: None });
            }
        }
        // A name with no free place beside its point is left to the tip.
        let mut taken: Vec<Rect> = named.iter().map(|(at, _)| around(*at, 10.0)).collect();
        for ((x, y), name) in &named {
            let half = text_width(name) / 2.0;
            let places =
                [(half + 8.0, 0.0), (-half - 8.0, 0.0), (0.0, 14.0), (0.0, -14.0), (half, 14.0), (half, -14.0)];
            // The curves here fall to the right, so a name up and to the right of a point on one is clear of it.
            let mut boxes = (!legend.is_empty())
                .then_some((half + 4.0, -14.0))
                .into_iter()
                .chain(places)
                .map(|(right, down)| Rect::centred(x + right, 2.0 * half, [y + down - 7.0, y + down + 7.0]));
            let inside = |place: &Rect| {
                place.left >= area.left
                    && place.top >= top - 14.0
                    && place.right <= frame.width
                    && place.bottom <= area.bottom
            };
            if let Some(place) = boxes.find(|place| inside(place) && !taken.iter().any(|other| overlap(place, other))) {
                canvas.text(name, (place.left + half, place.top + 7.0), Align::Centre, theme.ink());
                taken.push(place);
            }
        }
    });
    plot.with_tips(tips)
}

fn around((x, y): Point, side: f64) -> Rect {
    Rect::centred(x, side, [y - side / 2.0, y + side / 2.0])
}

fn overlap(one: &Rect, other: &Rect) -> bool {
    one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom
}
