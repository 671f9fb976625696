//! Each annotator's timing against their granularity.

use crowdseg_core::Order;
use crowdseg_core::graded::Habits;

use super::canvas::{self, AXIS_BELOW, AXIS_LEFT, Align, Rect, shortened, text_width};
use super::{Frame, Plot, Tip};

/// The axis of granularity counts doublings, and ends at this many.
const MOST_DOUBLINGS: f64 = 3.0;

pub fn timing(frame: &Frame, all: &[Habits]) -> Plot {
    let place = |one| {
        let Habits { late, early, pace, .. }: &Habits = one;
        Some((100.0 * (late - early), (*pace)?.log2().clamp(-MOST_DOUBLINGS, MOST_DOUBLINGS), one))
    };
    let mut points: Vec<_> = all.iter().filter_map(place).collect();
    if points.is_empty() {
        return canvas::note(frame, "There are no habits to show.");
    }
    // Those with a habit get the first pick of room for their names.
    points.order_by_key(|(.., one)| one.timing.is_none() && one.granularity.is_none());
    let (wide, tall) = points.iter().fold((15.0, 1.0), |(wide, tall), at| (at.0.abs().max(wide), at.1.abs().max(tall)));
    let (theme, area) = (&frame.theme, Rect::new([AXIS_LEFT, frame.width - 14.0], [10.0, 310.0]));
    let ((x, y), mut tips) = (area.scales([-1.2 * wide, 1.2 * wide], [-1.2 * tall, 1.2 * tall]), Vec::new());
    let ticks =
        (-3..).map(f64::from).zip(["⅛", "¼", "½", "1", "2", "4", "8"]).filter(|tick| tick.0.abs() <= 1.2 * tall);
    let ticks: Vec<_> = ticks.map(|(doublings, times)| (doublings, format!("{times}×"))).collect();
    let plot = canvas::draw(frame, area.bottom + AXIS_BELOW, |canvas| {
        canvas.y_axis(&y, area, &ticks, "Marks over the average");
        canvas.line(&[(x.at(0), area.top), (x.at(0), area.bottom)], theme.muted().faded(0.5), 1.0);
        canvas.line(&[(area.left, y.at(0)), (area.right, y.at(0))], theme.muted().faded(0.5), 1.0);
        canvas.text("Splits, early", (area.left + 4.0, area.top + 6.0), Align::Left, theme.muted());
        canvas.text("Lumps, late", (area.right - 4.0, area.bottom - 10.0), Align::Right, theme.muted());
        let around = |at: (f64, f64)| Rect::centred(at.0, 12.0, [at.1 - 6.0, at.1 + 6.0]);
        let mut taken: Vec<_> = points.iter().map(|at| around((x.at(at.0), y.at(at.1)))).collect();
        for &(lean, doublings, one) in &points {
            let (at, name) = ((x.at(lean), y.at(doublings)), shortened(&one.annotator, 90.0));
            canvas.dot(at, 5.0, theme.annotator(&one.annotator));
            let beside = |side: f64| {
                Rect::new([at.0 + side * 7.0, at.0 + side * (8.0 + text_width(&name))], [at.1 - 6.0, at.1 + 6.0])
            };
            let is_free = |room: &Rect| {
                area.left < room.left && room.right < frame.width && !taken.iter().any(|other| overlap(room, other))
            };
            if let Some(room) = [beside(1.0), beside(-1.0)].into_iter().find(is_free) {
                canvas.text(&name, ((room.left + room.right) / 2.0, at.1), Align::Centre, theme.ink());
                taken.push(room);
            }
            tips.push(Tip { area: around(at), lines: describe(one), key: None });
        }
        canvas.x_axis(&x, area.bottom, &x.ticks(60.0), "Late less early marks (%)");
    });
    plot.with_tips(tips)
}

fn overlap(one: &Rect, other: &Rect) -> bool {
    one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom
}

fn describe(one: &Habits) -> Vec<String> {
    let [early, late, major, minor] = [one.early, one.late, one.major, one.minor].map(|share| 100.0 * share);
    vec![
        one.annotator.clone(),
        format!("{early:.0}% of marks early, {late:.0}% late"),
        format!("Marks {major:.0}% of major and {minor:.0}% of minor boundaries"),
    ]
}
