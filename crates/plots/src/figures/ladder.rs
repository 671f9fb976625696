//! The ID HMM's states as a ladder of lengths, over the hazard that takes a segment off it.

use crowdseg_analysis::Axis;
use crowdseg_analysis::columns::columns;
use crowdseg_analysis::questions::answer::workings::Workings;
use crowdseg_analysis::words::chance;
use crowdseg_formats::{Kind, Table, row};

use crate::canvas::{self, Align, Canvas};
use crate::chart::{AXIS_BELOW, across};
use crate::geometry::Rect;
use crate::legend::{Legend, Shape};
use crate::scale::Scale;
use crate::{Colour, Frame, Plot, Tip};

const FEWEST_RUNGS: usize = 10;
/// The ladder is drawn as far as all but this share of segments reach.
const UNDRAWN_SHARE: f64 = 0.05;
/// Rungs that lie closer than this have no room for circles and arrows.
const LEAST_STEP: f64 = 16.0;
const HAZARD_HEIGHT: f64 = 72.0;

struct Rung {
    length: u32,
    hazard: f64,
    /// The chance that the segment has this length on arriving at the picked site.
    belief: f64,
}

/// The last rung stands for all longer segments too.
fn rungs(workings: &Workings) -> Vec<Rung> {
    let beliefs = &workings.picked().messages.lengths;
    let hazard = |at: usize| workings.ladder[at.min(workings.ladder.len() - 1)];
    let mut surviving = 1.0;
    let usual = workings.ladder.iter().take_while(|&hazard| {
        surviving *= 1.0 - hazard;
        surviving > UNDRAWN_SHARE
    });
    let believed = beliefs.iter().rposition(|&belief| belief > UNDRAWN_SHARE).unwrap_or(0);
    let count = (usual.count().max(believed) + 2).max(FEWEST_RUNGS).min(workings.ladder.len());
    let rung = |at: usize| {
        let belief = if at + 1 == count { beliefs[at..].iter().sum() } else { beliefs[at] };
        Rung { length: at as u32 + 1, hazard: hazard(at), belief }
    };
    (0..count).map(rung).collect()
}

pub fn ladder(frame: &Frame, axis: Axis, workings: &Workings) -> Plot {
    let theme = &frame.theme;
    let colour = theme.method(workings.method);
    let rungs = rungs(workings);
    let mut legend = Legend::new([0.0, frame.width]);
    legend.add(Shape::Dot, theme.ink(), &format!("Where it stands at place {}", axis.site(workings.site)));
    let forward = workings.picked().messages.forward;
    legend.add(Shape::Line, theme.muted(), "Goes on");
    legend.add(Shape::Line, colour, &format!("Ends here, with chance {}", chance(forward / (1.0 + forward))));
    let top = legend.bottom();
    let bottom = top + 72.0 + HAZARD_HEIGHT;
    let x = Scale::new([0.5, rungs.len() as f64 + 0.5], across(frame));
    let highest = rungs.iter().map(|rung| rung.hazard).fold(0.0, f64::max);
    let y = Scale::new([0.0, (1.2 * highest).min(1.0)], [bottom, bottom - HAZARD_HEIGHT]);

    let tip = |rung: &Rung| {
        let more = if rung.length as usize == rungs.len() { " or more" } else { "" };
        let lines = vec![
            format!("{}{more} so far", axis.span(rung.length)),
            format!("Chance of ending here: {}", chance(rung.hazard)),
            format!("Chance of being here: {}", chance(rung.belief)),
        ];
        Tip::new(Rect::centred(x.at(rung.length), x.unit(), [top, bottom]), lines)
    };
    let header = columns(&[
        ("length", "Length so far", Kind::Count),
        ("hazard", "Hazard", Kind::Decimals(3)),
        ("belief", "Chance of this length", Kind::Decimals(3)),
    ]);
    let rows = rungs.iter().map(|rung| row![rung.length, rung.hazard, rung.belief]).collect();
    canvas::draw(frame, bottom + AXIS_BELOW, Table::new("ladder", header, rows), |canvas| {
        legend.draw(canvas);
        states(canvas, &rungs, x, top + 16.0, colour);
        let title = format!("Length of the segment so far, {}", axis.units());
        let mut chart = canvas.chart(x.ruler_in(axis, title, 40.0), y.ruler("Hazard", 30.0));
        chart.bars(&Vec::from_iter(rungs.iter().map(|rung| (f64::from(rung.length), rung.hazard))), 0.7, colour);
    })
    .with_tips(rungs.iter().map(tip).collect())
}

/// The rungs in a row at `y`, each with a way on and a way back to the first.
fn states(canvas: &Canvas, rungs: &[Rung], x: Scale, y: f64, colour: Colour) {
    let theme = canvas.theme;
    let radius = (0.3 * x.unit()).min(15.0);
    let rail = y + 42.0;
    let likeliest = rungs.iter().map(|rung| rung.belief).fold(f64::MIN_POSITIVE, f64::max);
    let [start, end] = [x.at(1), x.at(rungs.len() as f64)];
    let corner = start - radius - 22.0;
    canvas.arrow(&[(end, rail), (corner, rail), (corner, y), (start - radius - 2.0, y)], colour, 1.5);
    for rung in rungs {
        let centre = x.at(rung.length);
        let is_last = rung.length as usize == rungs.len();
        if x.unit() < LEAST_STEP {
            let cell = Rect::centred(centre, x.unit(), [y - 9.0, y + 9.0]);
            canvas.rect(cell, theme.ink().faded(0.08 + 0.92 * rung.belief / likeliest));
            canvas
                .rect(Rect::centred(centre, 0.5 * x.unit(), [y + 11.0, rail]), colour.faded(0.15 + 0.85 * rung.hazard));
            continue;
        }
        canvas.arrow(&[(centre, y + radius + 1.0), (centre, rail - 1.0)], colour, 0.6 + 5.0 * rung.hazard);
        if !is_last {
            canvas.arrow(&[(centre + radius + 1.0, y), (centre + x.unit() - radius - 1.0, y)], theme.muted(), 1.2);
        }
        let shade = rung.belief / likeliest;
        canvas.node((centre, y), radius, theme.ink(), if shade > 0.5 { shade.max(0.65) } else { 0.7 * shade });
        if radius >= 10.0 {
            let name = format!("{}{}", rung.length, if is_last { "+" } else { "" });
            canvas.text(&name, (centre, y), Align::Centre, if shade > 0.5 { theme.paper() } else { theme.ink() });
        }
    }
}
