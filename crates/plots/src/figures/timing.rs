//! Each annotator's timing against their granularity.

use crowdseg_analysis::columns::{ANNOTATOR, columns};
use crowdseg_analysis::questions::people::habits::Manner;
use crowdseg_formats::{Kind, Table, row};

use crate::canvas::{self, Align};
use crate::chart::{self, AXIS_BELOW};
use crate::geometry::{Point, Rect};
use crate::layouts::scatter::{Name, dot_radius, write_names};
use crate::scale::{Ruler, Scale, Tick};
use crate::{Frame, Plot, Tip};

/// The axis of granularity counts doublings, and ends at this many.
const MOST_DOUBLINGS: f64 = 3.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 310.0;

struct Person<'a> {
    manner: &'a Manner,
    /// Their lean in percent, and their pace in doublings.
    at: Point,
}

pub fn timing<'a>(frame: &Frame, all: &'a [Manner]) -> Plot {
    let theme = &frame.theme;
    let person = |manner: &'a Manner| {
        let lean = 100.0 * (manner.late - manner.early);
        Some(Person { manner, at: (lean, manner.habits.pace?.log2().clamp(-MOST_DOUBLINGS, MOST_DOUBLINGS)) })
    };
    let mut people: Vec<_> = all.iter().filter_map(person).collect();
    if people.is_empty() {
        return canvas::note(frame, "There are no habits to show.");
    }
    // Those with a habit get the first pick of room for their names.
    people.sort_by_key(|one| one.manner.lag == 0 && one.manner.habits.granularity.is_none());
    let wide = 1.2 * people.iter().map(|one| one.at.0.abs()).fold(15.0, f64::max);
    let tall = 1.2 * people.iter().map(|one| one.at.1.abs()).fold(1.0, f64::max);
    let x = Scale::new([-wide, wide], chart::across(frame));
    let y = Scale::new([-tall, tall], [BOTTOM, TOP]);
    let place = |one: &Person| (x.at(one.at.0), y.at(one.at.1));
    let ticks = (-3..).zip(["⅛", "¼", "½", "1", "2", "4", "8"]);
    let ticks = ticks.map(|(doublings, times)| Tick { value: doublings.into(), label: format!("{times}×") });
    let ticks = ticks.filter(|tick| tick.value.abs() <= tall).collect();

    let header = columns(&[
        ANNOTATOR,
        ("late_less_early_percent", "Late less early marks (%)", Kind::Decimals(1)),
        ("pace", "Marks ÷ the average", Kind::Decimals(2)),
    ]);
    let rows = people.iter().map(|one| row![&*one.manner.habits.annotator, one.at.0, one.manner.habits.pace]);
    let plot = canvas::draw(frame, BOTTOM + AXIS_BELOW, Table::new("timing", header, rows.collect()), |canvas| {
        let paces = Ruler { scale: y, title: "Marks ÷ the average".into(), ticks };
        let mut chart = canvas.chart(x.ruler("Late less early marks (%)", 60.0), paces);
        chart.line(&[(0.0, -tall), (0.0, tall)], theme.muted().faded(0.5), 1.0);
        chart.line(&[(-wide, 0.0), (wide, 0.0)], theme.muted().faded(0.5), 1.0);
        canvas.text("Splits, early", (x.pixels[0] + 4.0, TOP + 6.0), Align::Left, theme.muted());
        canvas.text("Lumps, late", (x.pixels[1] - 4.0, BOTTOM - 10.0), Align::Right, theme.muted());
        let radius = dot_radius(people.len());
        people.iter().for_each(|one| chart.dots(&[one.at], radius, theme.annotator(&one.manner.habits.annotator)));
        let names: Vec<_> =
            people.iter().map(|one| Name { at: place(one), text: &one.manner.habits.annotator }).collect();
        write_names(canvas, &names, Rect::new([x.pixels[0], frame.width], [0.0, BOTTOM]), false);
    });
    plot.with_tips(people.iter().map(|one| Tip::new(Rect::square(place(one), 12.0), describe(one.manner))).collect())
}

fn describe(Manner { habits: one, early, late, .. }: &Manner) -> Vec<String> {
    let [early, late, major, minor] = [*early, *late, one.major, one.minor].map(|share| 100.0 * share);
    vec![
        one.annotator.clone(),
        format!("{early:.0}% of marks early, {late:.0}% late"),
        format!("Marks {major:.0}% of major and {minor:.0}% of minor boundaries"),
    ]
}
