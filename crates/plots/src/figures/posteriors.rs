//! Each annotator's marks (the 2015 paper's Figure 1) above each method's answer, on one axis.

use std::ops::Range;

use crowdseg_analysis::questions::answer::lanes::Selection;
use crowdseg_analysis::questions::answer::sites::Markers;
use crowdseg_analysis::questions::answer::{consensus, plotted};
use crowdseg_analysis::{Analysis, Method, Scope, words};
use crowdseg_core::Annotation;

use crate::canvas::{self, Align, Canvas};
use crate::chart::AXIS_BELOW;
use crate::geometry::Rect;
use crate::layouts::crowd::Crowd;
use crate::layouts::track::{PANEL, RANGE_ALPHA, ROW, Track};
use crate::legend::{Legend, Shape};
use crate::text::{shortened, widest};
use crate::{Frame, Plot, Tip};

/// Of references, and of systems.
const MOST_OTHERS: usize = 5;
const GAP: f64 = 6.0;
const GRADES: &str = "Major, minor";
/// A narrower figure on the page leaves out the row of major and minor.
const NARROWEST_WITH_GRADES: f64 = 640.0;
const REJECTED_ALPHA: f64 = 0.7;

/// `sites` is the stretch in view, and `picked` a site to point at, though not in a paper. The lanes are the methods'
/// own. Where a person has decided on any site, a last row has the answer by the scope's method.
pub fn posteriors(frame: &Frame, scope: &Scope, selection: &Selection, sites: Range<u32>, picked: Option<u32>) -> Plot {
    let analysis = &scope.analysis;
    let index = scope.index();
    let conversation = &analysis.conversations()[index];
    let theme = &frame.theme;
    let people = conversation.annotations.len();
    let crowd = Crowd::new(selection.bands(analysis, index), selection.is_compact(people), theme);
    let others = [&conversation.references, &conversation.systems].map(|group| group.iter().take(MOST_OTHERS));
    let others: Vec<&Annotation> = others.into_iter().flatten().filter(|_| selection.others).collect();
    let rows: Vec<&Annotation> = crowd.rows.iter().map(|row| row.annotation).chain(others.iter().copied()).collect();
    let methods = Vec::from_iter(selection.methods.iter().copied());
    let answer = analysis.adjudicated(index, scope.method).filter(|_| analysis.decided(index..index + 1) > 0);
    let table = plotted::table(analysis, index, sites.clone(), &rows, &methods, answer.as_deref().map(Vec::from));

    let names = crowd.labels().into_iter().chain(others.iter().map(|row| &*row.annotator));
    let name_width = widest(names).min(frame.width * 0.22);
    let left = name_width.max(widest(methods.iter().map(|method| method.label()).chain([GRADES]))) + 12.0;
    let track = Track::new(sites, [left, frame.width - 18.0]);
    let votes = analysis.votes(index);
    let ties: Vec<u32> = track.sites.clone().filter(|&site| votes[site as usize].is_tie()).collect();
    let shade = theme.muted().faded(0.22);
    let has_gaps = rows.iter().any(|row| !row.is_complete(conversation.sites()));
    let flips = |row: &Annotation| analysis.review().flips(&conversation.name, &row.annotator);

    let mut legend = Legend::new([if frame.width < 500.0 { 0.0 } else { left }, frame.width]);
    if frame.stands_alone {
        legend.heading(&shortened(&conversation.name, frame.width - left - 20.0));
    }
    for block in crowd.blocks.iter().filter(|_| crowd.blocks.len() > 1 && !crowd.is_compact) {
        legend.add(Shape::Tick, block.colour, &shortened(&block.label, 120.0));
    }
    if selection.annotators && crowd.is_compact {
        let shown = if crowd.rows.len() < people { format!("{} of ", crowd.rows.len()) } else { String::new() };
        legend.add(Shape::Tick, theme.annotator(""), &format!("{shown}{}", words::count(people, "annotator")));
    }
    if methods.iter().any(|&method| analysis.answer(index, method).is_some_and(|answer| answer.threshold.is_some())) {
        legend.add(Shape::Dashes, theme.muted(), &format!("Threshold {}", analysis.settings().threshold));
    }
    if !ties.is_empty() && methods.contains(&Method::Majority) {
        legend.add(Shape::Cross, theme.ink(), "Tied vote");
    }
    if has_gaps {
        legend.add(Shape::Block, shade, "Not judged");
    }
    if rows.iter().any(|row| !flips(row).is_empty()) {
        legend.add(Shape::Dot, theme.ink(), "Vote flipped by you");
    }
    let has_grades =
        methods.contains(&Method::Consensus) && (frame.stands_alone || frame.width >= NARROWEST_WITH_GRADES);
    if has_grades {
        let colour = theme.method(Method::Consensus);
        legend.add(Shape::Diamond, colour, "Major");
        legend.add(Shape::Dot, colour, "Minor");
        legend.add(Shape::Block, colour.faded(RANGE_ALPHA), "Range of marks");
    }
    let [rejected, accepted] = [false, true].map(|is_accepted| analysis.review().decided_as(conversation, is_accepted));
    if !accepted.is_empty() {
        legend.add(Shape::Block, theme.ink(), "Accepted by you");
    }
    if !rejected.is_empty() {
        legend.add(Shape::Block, theme.contrast().faded(REJECTED_ALPHA), "Rejected by you");
    }

    let top = legend.bottom();
    let below_crowd = (0..others.len()).map(|place| crowd.height + ROW * place as f64).map(|y| [y, y + ROW]);
    let places = Vec::from_iter(crowd.rows.iter().map(|row| row.y).chain(below_crowd).map(|y| y.map(|y| top + y)));
    let first_panel = top + crowd.height + ROW * others.len() as f64 + GAP;
    let answer_height = if answer.is_some() { ROW + GAP } else { 0.0 };
    let grades_height = if has_grades { GAP / 2.0 + ROW } else { 0.0 };
    let bottom =
        first_panel + methods.iter().copied().map(height).sum::<f64>() + grades_height + answer_height - GAP / 2.0;
    let plot = canvas::draw(frame, bottom + AXIS_BELOW, table, |canvas| {
        legend.draw(canvas);
        if let Some(site) = picked.filter(|site| track.sites.contains(site) && frame.size.is_none()) {
            let band = Rect::centred(track.x.at(site + 1), track.x.unit().clamp(7.0, 22.0), [top - 2.0, bottom]);
            canvas.rect(band, theme.accent().faded(0.18));
        }
        for (row, &y) in rows.iter().zip(&places).filter(|_| has_gaps) {
            track.unjudged(canvas, row, y, shade);
        }
        crowd.draw(canvas, &track, top);
        for (row, y) in others.iter().zip(&places[crowd.rows.len()..]) {
            track.marks(canvas, &row.annotator, &row.marks, y[0], theme.ink());
        }
        for (row, y) in rows.iter().zip(&places) {
            let middle = y[0].midpoint(y[1]);
            track.holding(flips(row)).for_each(|bin| canvas.dot((track.middle(&bin), middle), 4.0, theme.ink()));
        }

        let mut y = first_panel;
        for &method in &methods {
            lane(canvas, &track, analysis, index, method, y);
            if method == Method::Majority {
                let middle = y + PANEL / 2.0;
                track.holding(&ties).for_each(|bin| canvas.cross((track.middle(&bin), middle), 3.5, theme.ink()));
            }
            y += height(method);
        }
        if has_grades {
            let boundaries = analysis.answer(index, Method::Consensus).map_or(&[][..], |answer| answer.in_detail());
            track.grades(canvas, GRADES, boundaries, y - GAP / 2.0, theme.method(Method::Consensus));
            y += grades_height;
        }
        if let Some(answer) = &answer {
            track.marks(canvas, "Answer", answer, y, theme.method(scope.method));
            canvas.rects(track.holding(&accepted).map(|bin| track.bar(&bin, [y, y + ROW])), theme.ink());
            let stub = [y + ROW / 2.0 - 2.0, y + ROW / 2.0 + 2.0];
            let stubs = track.holding(&rejected).map(|bin| track.bar(&bin, stub));
            canvas.rects(stubs, theme.contrast().faded(REJECTED_ALPHA));
        }
        track.axis(canvas, analysis.axis_of(conversation), bottom);
    });

    let analysis = analysis.clone();
    let thin_rows = rows.iter().zip(&places).take(if crowd.is_compact { crowd.rows.len() } else { 0 });
    let thin_rows = Vec::from_iter(thin_rows.map(|(row, y)| (y[0]..y[1], format!("This row: {}", row.annotator))));
    Plot { brush: Some(track.x), ..plot }.with_hover(move |x, y| {
        let site = site_near(&analysis, index, &track, x)?;
        let area = Rect::centred(track.x.at(site + 1), track.x.unit().clamp(5.0, 22.0), [top, bottom]);
        let mut lines = describe(&analysis, index, site);
        lines.extend(thin_rows.iter().find(|row| row.0.contains(&y)).map(|row| row.1.clone()));
        Some(Tip { area, lines, key: Some(site) })
    })
}

fn height(method: Method) -> f64 {
    GAP + if plotted::has_bars(method) { PANEL } else { ROW }
}

fn lane(canvas: &Canvas, track: &Track, analysis: &Analysis, index: usize, method: Method, top: f64) {
    let answer = analysis.answer(index, method);
    let colour = canvas.theme.method(method);
    let muted = canvas.theme.muted();
    if !plotted::has_bars(method) {
        return track.marks(canvas, method.label(), answer.map_or(&[], |answer| answer.boundaries), top, colour);
    }
    track.label(canvas, method.label(), top + PANEL / 2.0);
    let Some(answer) = answer else {
        let why = if analysis.has_method(method) { "undefined here" } else { "on its way…" };
        return canvas.text(why, (track.x.pixels[0] + 6.0, top + PANEL / 2.0), Align::Left, muted);
    };
    track.panel(canvas, answer.strength, answer.boundaries, top, colour);
    if let Some(threshold) = answer.threshold {
        canvas.dashes(&track.rule(top + PANEL * (1.0 - threshold)), muted.faded(0.6), 1.0);
    }
}

/// The site under the pointer; where sites are only a few pixels wide, the most marked one nearby.
fn site_near(analysis: &Analysis, index: usize, track: &Track, x: f64) -> Option<u32> {
    let votes = analysis.votes(index);
    let place = track.x.value(x) - 1.0;
    let reach = (4.0 / track.x.unit()).max(0.5);
    let first = (place - reach).ceil() as u32;
    let last = ((place + reach).floor() + 1.0) as u32;
    let appeal = |&site: &u32| (votes[site as usize].marks, -(f64::from(site) - place).abs());
    let near = first.max(track.sites.start)..last.min(track.sites.end);
    near.max_by(|a, b| appeal(a).0.cmp(&appeal(b).0).then(appeal(a).1.total_cmp(&appeal(b).1)))
}

fn describe(analysis: &Analysis, index: usize, site: u32) -> Vec<String> {
    let conversation = &analysis.conversations()[index];
    let Markers { names, votes } = Markers::at(site, &conversation.annotations);
    let tie = if votes.is_tie() { " (a tie)" } else { "" };
    let colon = if names.is_empty() { "" } else { ": " };
    let mut lines = vec![words::capitalised(&analysis.axis_of(conversation).place(site))];
    let said = conversation.transcript.get(site as usize).filter(|utterance| !utterance.text.is_empty());
    lines.extend(said.map(|utterance| format!("“{}”", shortened(&utterance.text, 240.0))));
    lines.push(format!("{} of {} marked{tie}{colon}{}", votes.marks, votes.judged, words::list(&names, 6)));
    let posterior =
        |&method: &Method| Some(format!("{} {:.2}", method.label(), analysis.posterior(index, method)?[site as usize]));
    lines.extend(Method::FITTED.iter().filter_map(posterior));
    lines.extend(consensus::remark(analysis, index, site));
    lines
}
