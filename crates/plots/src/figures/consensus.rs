//! The consensus: every conversation's boundaries, the reasons at one site, and whether `repeat` comes true.

use std::ops::Range;

use crowdseg_analysis::columns::{CONVERSATION, METHOD, SECONDS, UTTERANCE, columns, in_groups};
use crowdseg_analysis::questions::answer::consensus::{SAFE, remark};
use crowdseg_analysis::words::{capitalised, count, percent};
use crowdseg_analysis::{Analysis, Axis, Method};
use crowdseg_core::consensus::{Explanation, Ground};
use crowdseg_formats::{Cell, Kind, Table, row};

use crate::canvas::{self, Align, Canvas};
use crate::chart::{self, AXIS_BELOW};
use crate::geometry::{Point, Rect};
use crate::layouts::scatter::{Quantity, Series, Spot, scatter};
use crate::layouts::track::Track;
use crate::legend::{Legend, Shape};
use crate::scale::Scale;
use crate::text::{shortened, widest};
use crate::{Frame, Plot, Tip};

pub const MOST_STRIPS: usize = 300;

const STRIP: f64 = 40.0;
/// The height of a boundary that is certain to be found again.
const BAR: f64 = 24.0;
const UNSAFE_ALPHA: f64 = 0.52;

fn strips_table(analysis: &Analysis, conversations: Range<usize>) -> Table {
    let header = columns(&[CONVERSATION, METHOD, UTTERANCE, SECONDS, ("repeat", "Repeat", Kind::Decimals(2))]);
    let mut lists = Vec::new();
    for index in conversations {
        for method in [Method::Consensus, Method::Final] {
            lists.push((index, method, analysis.adjudicated(index, method).unwrap_or_default().into_owned()));
        }
    }
    let sizes = Vec::from_iter(lists.iter().map(|(.., sites)| sites.len()));
    let analysis = analysis.clone();
    in_groups("strips", header, sizes, move |list, position| {
        let (index, method, sites) = &lists[list];
        let conversation = &analysis.conversations()[*index];
        let site = sites[position];
        let consensus = analysis.answer(*index, *method).and_then(|answer| answer.consensus);
        let repeat = consensus.map(|sites| sites.repeat[site as usize]);
        row![&*conversation.name, method.name(), site + 1, conversation.seconds(site), Cell::from(repeat)]
    })
}

/// A strip for each of some conversations, on one scale. A tip's key is its conversation.
pub fn strips(frame: &Frame, analysis: &Analysis, conversations: Range<usize>) -> Plot {
    let theme = &frame.theme;
    let hidden = conversations.len().saturating_sub(MOST_STRIPS);
    let shown = conversations.start..conversations.end - hidden;
    let all = &analysis.conversations()[shown.clone()];
    let left = widest(all.iter().map(|one| &*one.name)).min(frame.width * 0.3) + 12.0;
    let longest = all.iter().map(|one| one.sites()).max().unwrap_or(0);
    let track = Track::new(0..longest, [left, frame.width - 40.0]);

    let mut legend = Legend::new([if frame.width > 600.0 { left } else { 0.0 }, frame.width]);
    legend.add(Shape::Block, theme.method(Method::Consensus), "Sure boundary");
    legend.add(Shape::Block, theme.method(Method::Consensus).faded(UNSAFE_ALPHA), "Less sure boundary");
    legend.add(Shape::Block, theme.method(Method::Final), "Accepted by both HMMs");
    if all.iter().any(|one| !analysis.review().decided_as(one, true).is_empty()) {
        legend.add(Shape::Dot, theme.ink(), "Accepted by you");
    }
    let top = legend.bottom();
    let bottom = top + STRIP * all.len() as f64 + if hidden > 0 { 18.0 } else { 0.0 };
    let plot = canvas::draw(frame, bottom + AXIS_BELOW, strips_table(analysis, shown.clone()), |canvas| {
        legend.draw(canvas);
        for (position, index) in shown.clone().enumerate() {
            strip(canvas, &track, analysis, index, top + STRIP * position as f64);
        }
        if hidden > 0 {
            canvas.text(
                &format!("and {}", count(hidden, &format!("more {}", analysis.nouns().item))),
                (left, bottom - 10.0),
                Align::Left,
                theme.muted(),
            );
        }
        track.axis(canvas, analysis.axis(), bottom);
    });

    let analysis = analysis.clone();
    plot.with_hover(move |x, y| {
        if y < top {
            return None;
        }
        let position = ((y - top) / STRIP) as usize;
        let index = shown.clone().nth(position)?;
        let rows = [0.0, STRIP - 4.0].map(|down| top + STRIP * position as f64 + down);
        let distance = |site: &u32| (track.x.at(site + 1) - x).abs();
        let boundaries = analysis.adjudicated(index, Method::Consensus).unwrap_or_default();
        let nearest =
            boundaries.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).filter(|site| distance(site) < 8.0);
        let mut lines = vec![analysis.conversations()[index].name.clone()];
        lines.extend(nearest.and_then(|&site| remark(&analysis, index, site)));
        let area =
            nearest.map_or(Rect::new(track.x.pixels, rows), |site| Rect::centred(track.x.at(site + 1), 9.0, rows));
        Some(Tip { area, lines, key: Some(index as u32) })
    })
}

fn strip(canvas: &Canvas, track: &Track, analysis: &Analysis, index: usize, top: f64) {
    let theme = canvas.theme;
    let conversation = &analysis.conversations()[index];
    let colour = theme.method(Method::Consensus);
    let base = top + BAR + 2.0;
    let [left, right] = track.x.pixels;
    canvas.text(&shortened(&conversation.name, left - 10.0), (left - 8.0, base - 6.0), Align::Right, theme.ink());
    let whole = track.span(&(0..conversation.sites()), [base - BAR, base]);
    canvas.rect(whole, colour.faded(0.06));
    canvas.line(&[(whole.left, base), (whole.right, base)], theme.muted().faded(0.5), 1.0);

    let thin = |sites: &Range<u32>, y| Rect::centred(track.middle(sites), (track.x.unit() * 0.7).clamp(2.5, 6.0), y);
    let [finals, boundaries] = [Method::Final, Method::Consensus].map(|method| analysis.adjudicated(index, method));
    let finals = finals.unwrap_or_default();
    canvas.rects(track.holding(&finals).map(|bin| thin(&bin, [base + 2.5, base + 9.0])), theme.method(Method::Final));
    let sites = analysis.answer(index, Method::Consensus).and_then(|answer| answer.consensus);
    let Some((boundaries, sites)) = boundaries.zip(sites) else { return };
    let surest = |bin: &Range<u32>| {
        let held = boundaries[boundaries.partition_point(|&site| site < bin.start)..].iter();
        held.take_while(|&&site| site < bin.end).map(|&site| sites.repeat[site as usize]).fold(0.0, f64::max)
    };
    let (safe, less_sure): (Vec<_>, Vec<_>) =
        track.holding(&boundaries).map(|bin| (surest(&bin), bin)).partition(|(repeat, _)| *repeat >= SAFE);
    for (bars, colour) in [(less_sure, colour.faded(UNSAFE_ALPHA)), (safe, colour)] {
        canvas.rects(bars.iter().map(|(repeat, bin)| thin(bin, [base - BAR * repeat, base])), colour);
    }
    for bin in track.holding(&analysis.review().decided_as(conversation, true)) {
        canvas.dot((track.middle(&bin), base - BAR * surest(&bin)), 3.0, theme.ink());
    }
    canvas.bold_text(&boundaries.len().to_string(), (right + 38.0, base - 6.0), Align::Right, theme.ink());
}

/// The gain of a boundary at each of some sites in a row, against the cut. `picked` is among them.
pub fn gains(frame: &Frame, axis: Axis, sites: &[Explanation], picked: u32) -> Plot {
    let is_weighed = |one: &&Explanation| !matches!(one.ground, Ground::ByVotes { .. }) && one.cut > 0.0;
    let Some((first, last)) = sites.iter().find(is_weighed).and(sites.first().zip(sites.last())) else {
        return canvas::note(frame, "There is nothing to weigh here.");
    };
    let theme = &frame.theme;
    let colour = theme.method(Method::Consensus);
    let mut legend = Legend::new([0.0, frame.width]);
    legend.add(Shape::Block, colour, "Boundary");
    legend.add(Shape::Block, theme.muted().faded(0.4), "None");
    legend.add(Shape::Dashes, theme.ink(), "Needed");
    let highest = sites.iter().map(|one| one.gain).fold(first.cut, f64::max);
    let x = Scale::new([f64::from(first.site) + 0.5, f64::from(last.site) + 1.5], chart::across(frame));
    let y = Scale::new([0.0, highest * 1.1], [legend.bottom() + 130.0, legend.bottom()]);
    let tops = |accepted: bool| -> Vec<Point> {
        sites
            .iter()
            .filter(|one| one.ground.accepts() == accepted)
            .map(|one| (f64::from(one.site + 1), one.gain))
            .collect()
    };

    let header = columns(&[
        UTTERANCE,
        ("gain", "Gain", Kind::Decimals(2)),
        ("cut", "Cut", Kind::Decimals(2)),
        ("consensus", "Boundary", Kind::YesNo),
    ]);
    let rows = sites.iter().map(|one| row![one.site + 1, one.gain, one.cut, one.ground.accepts()]);
    let column = |site: u32| Rect::centred(x.at(site + 1), x.unit(), y.pixels);
    let plot = canvas::draw(frame, y.pixels[0] + AXIS_BELOW, Table::new("gains", header, rows.collect()), |canvas| {
        legend.draw(canvas);
        canvas.rect(column(picked), theme.accent().faded(0.18));

        let mut chart = canvas.chart(x.ruler_in(axis, axis.title(), 30.0), y.ruler("Merit", 30.0));
        chart.bars(&tops(false), 0.7, theme.muted().faded(0.4));
        chart.bars(&tops(true), 0.7, colour);
        chart.dashes(&x.values.map(|end| (end, first.cut)), theme.ink(), 1.5);
    });
    let tip = |one: &Explanation| {
        let lines = vec![capitalised(&axis.place(one.site)), format!("Merit {:.2}", one.gain)];
        Tip { area: column(one.site), lines, key: Some(one.site) }
    };
    plot.with_tips(sites.iter().map(tip).collect())
}

/// What half of the annotators stated, against what the other half found.
pub fn repeat_check(frame: &Frame, analysis: &Analysis) -> Option<Plot> {
    let bins = &analysis.repeat_check().filter(|check| !check.bins.is_empty())?.bins;
    let spots = bins.iter().map(|bin| Spot {
        at: (bin.stated, bin.found),
        detail: format!(
            "{}: {} stated, {} found again",
            count(bin.boundaries, "boundary"),
            percent(bin.stated),
            percent(bin.found)
        ),
    });
    let ends = [0.0, 1.0].map(|end| Spot { at: (end, end), detail: "Found as often as stated".into() });
    let series = [
        Series { label: "Perfect".into(), colour: frame.theme.muted(), shape: Shape::Dashes, spots: ends.into() },
        Series {
            label: "Consensus".into(),
            colour: frame.theme.method(Method::Consensus),
            shape: Shape::Line,
            spots: spots.collect(),
        },
    ];
    let stated = Quantity::share("stated", "Stated chance of being found again", 1.0);
    Some(scatter(frame, "repeat_check", &series, stated, Quantity::share("found", "Share found again", 1.0)))
}
