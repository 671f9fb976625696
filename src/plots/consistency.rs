//! The dominance matrix, and the observed consistency on its null distributions.

use crowdseg_analysis::stages::consistency::NULLS;
use crowdseg_analysis::words::count;
use crowdseg_analysis::{Analysis, Method};
use crowdseg_core::consistency::Null;

use super::canvas::{self, AXIS_BELOW, Align, Rect};
use super::habits::evenly;
use super::heat::{Square, heat};
use super::scale::Scale;
use super::{Frame, Plot, Tip};

/// Of more annotators than this, the matrix shows evenly spaced ranks.
pub const MOST_SHOWN: usize = 50;

const PANEL: f64 = 110.0;

pub fn dominance(frame: &Frame, analysis: &Analysis, method: Method) -> Option<Plot> {
    let ranked = analysis.ranked(method)?;
    let ranks: Vec<usize> = evenly(ranked.names.len(), MOST_SHOWN).collect();
    let names: Vec<&str> = ranks.iter().map(|&rank| &*ranked.names[rank]).collect();
    Some(heat(frame, &names, &["Row never wins", "Row always wins", "Against the order"], |row, column| {
        let (wins, losses) =
            (ranked.ranking.wins(ranks[row], ranks[column]), ranked.ranking.wins(ranks[column], ranks[row]));
        (wins + losses > 0).then(|| Square {
            shade: f64::from(wins) / f64::from(wins + losses),
            text: wins.to_string(),
            flagged: ranked.ranking.is_inconsistent(ranks[row], ranks[column]),
            lines: vec![
                format!("{} against {}", names[row], names[column]),
                format!("Higher F in {}, lower in {losses}", count(wins, "conversation")),
            ],
        })
    }))
}

/// DC, or else I, under each null, on one scale.
pub fn nulls(frame: &Frame, analysis: &Analysis, method: Method, dc: bool) -> Option<Plot> {
    let (theme, ranking) = (&frame.theme, &analysis.ranked(method)?.ranking);
    let (observed, places) = if dc { (ranking.dc?, 2) } else { (ranking.inconsistencies as f64, 0) };
    let panel = |null: Null| {
        let test = analysis.null_test(method, null)?;
        Some(if dc { (null, &test.dc, test.dc_p) } else { (null, &test.inconsistencies, test.isi_p) })
    };
    let panels = NULLS.into_iter().map(panel).collect::<Option<Vec<_>>>()?;
    let bins = panels.iter().flat_map(|panel| panel.1.bins());
    let (least, most) = bins.fold((observed, observed), |(least, most), bin| (bin.0.min(least), bin.1.max(most)));
    let margin = (most - least) * 0.04;
    let x = Scale::new([least - margin, most + margin], [14.0, frame.width - 14.0]);
    let (bottom, mut tips) = (2.0 * PANEL + 20.0, Vec::new());
    let plot = canvas::draw(frame, bottom + AXIS_BELOW, |canvas| {
        for (place, &(null, histogram, p)) in panels.iter().enumerate() {
            let (top, base) = (20.0 + PANEL * place as f64, 20.0 + PANEL * (place + 1) as f64);
            let (name, colour) = if null == Null::Shuffle {
                ("Shuffled scores", theme.accent())
            } else {
                ("Coin tosses", theme.muted())
            };
            let y = Scale::new([0.0, histogram.counts.iter().copied().max().unwrap_or(1).into()], [base, top + 30.0]);
            for (from, to, draws) in histogram.bins() {
                canvas.rect(Rect::new([x.at(from) + 0.3, x.at(to) - 0.3], [base, y.at(draws)]), colour.faded(0.6));
                let lines = vec![name.into(), format!("{} between {from:.2} and {to:.2}", count(draws, "draw"))];
                tips.push(Tip { area: Rect::new([x.at(from), x.at(to)], [top + 30.0, base]), lines, key: None });
            }
            canvas.line(&[(x.pixels[0], base), (x.pixels[1], base)], theme.grid(), 1.0);
            canvas.line(
                &[(x.at(observed), top + if place == 0 { 0.0 } else { 26.0 }), (x.at(observed), base)],
                theme.contrast(),
                2.0,
            );
            let (edge, align) = if x.at(observed) < frame.width / 2.0 {
                (x.pixels[1], Align::Right)
            } else {
                (x.pixels[0], Align::Left)
            };
            canvas.bold_text(&format!("{name}: p = {p:.4}"), (edge, top + 16.0), align, theme.ink());
        }
        let label = format!("Observed {observed:.places$}");
        let half = canvas::text_width(&label) / 2.0 + 4.0;
        canvas.bold_text(
            &label,
            (x.at(observed).max(half).min(frame.width - half), 9.0),
            Align::Centre,
            theme.contrast(),
        );
        let (ticks, title) = if dc {
            (x.ticks(60.0), "DC: higher is more consistent")
        } else {
            (x.whole_ticks(60.0), "I: lower is more consistent")
        };
        canvas.x_axis(&x, bottom, &ticks, title);
    });
    Some(plot.with_tips(tips))
}
