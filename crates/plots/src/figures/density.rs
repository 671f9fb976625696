//! The curve of marks over a conversation: everyone's, or a lane for each group or condition.

use std::ops::Range;

use crowdseg_analysis::columns::{CONVERSATION, Spec, UTTERANCE, columns, in_groups, with_seconds};
use crowdseg_analysis::questions::groups::curves::Lane;
use crowdseg_analysis::words::{capitalised, percent};
use crowdseg_analysis::{Analysis, Axis, Method};
use crowdseg_core::study::density::curve;
use crowdseg_formats::{Kind, Table, row};

use crate::canvas::{self, Align, Canvas};
use crate::chart::{self, AXIS_BELOW};
use crate::geometry::{Point, Rect};
use crate::layouts::track::Track;
use crate::legend::{Legend, Shape};
use crate::scale::Scale;
use crate::text::shortened;
use crate::{Colour, Frame, Plot, Tip};

const HEIGHT: f64 = 190.0;
const LANE: f64 = 78.0;
const LANE_TITLE: f64 = 22.0;
const CONSENSUS: Spec = ("consensus", "Consensus", Kind::YesNo);

/// `sites` is the stretch in view.
pub fn density(frame: &Frame, analysis: &Analysis, index: usize, sites: Range<u32>) -> Option<Plot> {
    let conversation = analysis.conversations()[index].clone();
    let theme = &frame.theme;
    let curve = curve(&conversation, analysis.settings().kernel);
    let chance = analysis.density()?[index].as_ref().map(|chance| chance.line);
    let boundaries = analysis.adjudicated(index, Method::Consensus).unwrap_or_default().to_vec();
    let axis = analysis.axis_of(&conversation);
    let track = Track::new(Some(sites).filter(|sites| !sites.is_empty())?, chart::across(frame));

    let mut legend = Legend::new(track.x.pixels);
    if frame.stands_alone {
        legend.heading(&shortened(&analysis.conversations()[index].name, frame.width - 80.0));
    }
    legend.add(Shape::Line, theme.ink(), "Density of marks");
    chance.iter().for_each(|_| legend.add(Shape::Dashes, theme.contrast(), "The most that chance gives"));
    legend.add(Shape::Diamond, theme.method(Method::Consensus), "Consensus");
    let top = legend.bottom();
    let most = curve.iter().copied().chain(chance).fold(1.0, f64::max);
    let y = Scale::new([0.0, most * 1.06], [top + HEIGHT, top]);

    let header = [
        CONVERSATION,
        UTTERANCE,
        ("density", "Density", Kind::Decimals(2)),
        ("chance", "Chance line", Kind::Decimals(2)),
        CONSENSUS,
    ];
    let table = Table::lazy("density", columns(&header), track.sites.len(), {
        let curve = curve.clone();
        let boundaries = boundaries.clone();
        let start = track.sites.start;
        move |row| {
            let site = start + row as u32;
            row![&*conversation.name, site + 1, curve[site as usize], chance, boundaries.binary_search(&site).is_ok()]
        }
    });
    let plot = canvas::draw(frame, top + HEIGHT + AXIS_BELOW, with_seconds(table, analysis), |canvas| {
        legend.draw(canvas);
        canvas.chart(track.ruler(axis), y.whole_ruler("People", 38.0));
        area(canvas, &track, &curve, y, theme.ink());
        if let Some(chance) = chance {
            canvas.dashes(&track.rule(y.at(chance)), theme.contrast(), 1.5);
        }
        on_curve(canvas, &track, &curve, y, &boundaries);
    });
    Some(Plot { brush: Some(track.x), ..plot }.with_hover(move |x, _| {
        tip(&track, axis, x, [top, top + HEIGHT], |site| vec![format!("Density {:.1}", curve[site])])
    }))
}

/// The lanes share both scales. `index` is a conversation that has their axis.
pub fn lanes(frame: &Frame, analysis: &Analysis, index: usize, lanes: Vec<Lane>) -> Option<Plot> {
    let theme = &frame.theme;
    let axis = analysis.axis_of(&analysis.conversations()[index]);
    let sites = lanes.iter().map(|lane| lane.curve.len() as u32).max().filter(|&sites| sites > 0)?;
    let track = Track::new(0..sites, chart::across(frame));
    let band = theme.contrast().faded(0.3);

    let mut legend = Legend::new(track.x.pixels);
    legend.add(Shape::Diamond, theme.method(Method::Consensus), "Its own consensus");
    if lanes.iter().any(|lane| !lane.higher.is_empty()) {
        legend.add(Shape::Block, band, "Above another group");
    }
    let top = legend.bottom() - 6.0;
    let bottom = top + (LANE_TITLE + LANE) * lanes.len() as f64;
    let most = lanes.iter().flat_map(|lane| &lane.curve).fold(0.1, |most, &share| share.max(most));
    let most = (most * 10.0 - 1e-9).ceil() / 10.0;

    let table = with_seconds(lanes_table(analysis, index, &lanes), analysis);
    let plot = canvas::draw(frame, bottom + AXIS_BELOW, table, |canvas| {
        legend.draw(canvas);
        canvas.text("Density per person", (10.0, top.midpoint(bottom)), Align::Upright, theme.ink());
        for (place, lane) in lanes.iter().enumerate() {
            let ceiling = top + (LANE_TITLE + LANE) * place as f64 + LANE_TITLE;
            let y = Scale::new([0.0, most], [ceiling + LANE, ceiling]);
            let [left, right] = track.x.pixels;
            let title = format!("{} (n = {})", shortened(&lane.label, right - left - 70.0), lane.people);
            canvas.bold_text(&title, (left, ceiling - 9.0), Align::Left, theme.ink());
            for share in [0.0, most] {
                canvas.line(&track.rule(y.at(share)), theme.grid(), 1.0);
                canvas.text(&format!("{share:.1}"), (left - 6.0, y.at(share)), Align::Right, theme.muted());
            }
            let shade = |run| Rect::centred(track.middle(run), (track.x.unit() * run.len() as f64).max(5.0), y.pixels);
            canvas.rects(lane.higher.iter().map(shade), band);
            area(canvas, &track, &lane.curve, y, theme.ink());
            on_curve(canvas, &track, &lane.curve, y, &lane.boundaries);
        }
        track.axis(canvas, axis, bottom);
    });
    Some(plot.with_hover(move |x, _| {
        let share = |lane: &Lane, site| Some(format!("{}: {}", lane.label, percent(*lane.curve.get(site)?)));
        tip(&track, axis, x, [top, bottom], |site| lanes.iter().filter_map(|lane| share(lane, site)).collect())
    }))
}

fn lanes_table(analysis: &Analysis, index: usize, lanes: &[Lane]) -> Table {
    let header = [
        CONVERSATION,
        ("lane", "Group or condition", Kind::Text),
        UTTERANCE,
        ("density", "Density per person", Kind::Decimals(2)),
        CONSENSUS,
        ("higher", "Above another group", Kind::YesNo),
    ];
    let name = analysis.conversations()[index].name.clone();
    let sizes = Vec::from_iter(lanes.iter().map(|lane| lane.curve.len()));
    let lanes = lanes.to_vec();
    in_groups("lanes", columns(&header), sizes, move |lane, site| {
        let Lane { label, curve, boundaries, higher, .. } = &lanes[lane];
        let is_higher = higher.iter().any(|run| run.contains(&(site as u32)));
        row![&*name, &**label, site + 1, curve[site], boundaries.binary_search(&(site as u32)).is_ok(), is_higher]
    })
}

/// Where a pixel holds several sites, the highest is drawn.
fn point(track: &Track, curve: &[f64], y: Scale, bin: &Range<u32>) -> Option<Point> {
    let heights = curve.get(bin.start as usize..(bin.end as usize).min(curve.len()))?;
    Some((track.middle(bin), y.at(heights.iter().copied().reduce(f64::max)?)))
}

/// The sites through which a curve is drawn: each pixel's highest and its lowest, so that two peaks keep their valley.
fn outline(track: &Track, curve: &[f64]) -> Vec<u32> {
    let by_height = |a: &u32, b: &u32| curve[*a as usize].total_cmp(&curve[*b as usize]);
    let mut sites = Vec::new();
    for bin in track.bins() {
        let drawn = bin.start..bin.end.min(curve.len() as u32);
        sites.extend(drawn.clone().min_by(by_height));
        sites.extend(drawn.max_by(by_height));
    }
    sites.sort();
    sites.dedup();
    sites
}

fn area(canvas: &Canvas, track: &Track, curve: &[f64], y: Scale, colour: Colour) {
    let at = |site: u32| (track.x.at(site + 1), y.at(curve[site as usize]));
    let mut points = Vec::from_iter(outline(track, curve).into_iter().map(at));
    let Some((&first, &last)) = points.first().zip(points.last()) else { return };
    canvas.line(&points, colour, 1.1);
    points.extend([(last.0, y.at(0.0)), (first.0, y.at(0.0))]);
    canvas.polygon(&points, colour.faded(0.1));
}

fn on_curve(canvas: &Canvas, track: &Track, curve: &[f64], y: Scale, boundaries: &[u32]) {
    let size = (track.x.unit() * 2.0).clamp(3.5, 5.0);
    for at in track.holding(boundaries).filter_map(|bin| point(track, curve, y, &bin)) {
        canvas.diamond(at, size, canvas.theme.method(Method::Consensus));
    }
}

fn tip(track: &Track, axis: Axis, x: f64, y: [f64; 2], details: impl Fn(usize) -> Vec<String>) -> Option<Tip> {
    let site = (track.x.value(x).round() as u32).checked_sub(1).filter(|site| track.sites.contains(site))?;
    let lines = [vec![capitalised(&axis.place(site))], details(site as usize)].concat();
    Some(Tip { area: track.bar(&(site..site + 1), y), lines, key: Some(site) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_peaks_in_neighbouring_pixels_keep_their_valley() {
        let mut curve = vec![0.0; 1200];
        curve[601] = 5.0;
        curve[608] = 4.0;
        let drawn = outline(&Track::new(0..1200, [0.0, 300.0]), &curve);
        let between = Vec::from_iter(drawn.into_iter().filter(|site| (601..=608).contains(site)));
        assert!(between.len() > 2 && between[0] == 601 && between.contains(&608), "{between:?}");
    }
}
