//! The dominance matrix, and the observed consistency on its null distributions.

use crowdseg_analysis::columns::columns;
use crowdseg_analysis::questions::people::consistency::NULLS;
use crowdseg_analysis::words::count;
use crowdseg_analysis::{Analysis, Method};
use crowdseg_core::consistency::{Histogram, Null};
use crowdseg_formats::{Kind, Table, row};

use crate::canvas::{self, Align};
use crate::chart::AXIS_BELOW;
use crate::geometry::Rect;
use crate::layouts::evenly;
use crate::layouts::heat::{Heat, Square};
use crate::scale::Scale;
use crate::text::text_width;
use crate::{Frame, Plot, Tip};

/// Of more annotators than this, the matrix shows evenly spaced ranks.
pub const MOST_SHOWN: usize = 50;

const PANEL: f64 = 110.0;

pub fn dominance(frame: &Frame, analysis: &Analysis, method: Method) -> Option<Plot> {
    let ranked = analysis.ranked(method)?;
    let ranks: Vec<usize> = evenly(ranked.names.len(), MOST_SHOWN).collect();
    let names: Vec<&str> = ranks.iter().map(|&rank| ranked.names[rank]).collect();
    let heat = Heat {
        names: &names,
        legend: &["Row never wins", "Row always wins", "Against the order"],
        columns: columns(&[
            ("wins", "Wins", Kind::Count),
            ("losses", "Losses", Kind::Count),
            ("inconsistent", "Inconsistent", Kind::YesNo),
        ]),
    };
    Some(heat.draw(frame, "dominance", |row, column| {
        let wins = ranked.ranking.wins(ranks[row], ranks[column]);
        let losses = ranked.ranking.wins(ranks[column], ranks[row]);
        let flagged = ranked.ranking.is_inconsistent(ranks[row], ranks[column]);
        (wins + losses > 0).then(|| Square {
            shade: f64::from(wins) / f64::from(wins + losses),
            text: wins.to_string(),
            flagged,
            lines: vec![
                format!("{} against {}", names[row], names[column]),
                format!("Higher F in {}, lower in {losses}", count(wins, "conversation")),
            ],
            values: row![wins, losses, flagged],
        })
    }))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Statistic {
    Dc,
    Inconsistencies,
}

struct Panel<'a> {
    null: Null,
    draws: &'a Histogram,
    p: f64,
}

fn nulls_table(panels: &[Panel], observed: f64) -> Table {
    let header = columns(&[
        ("null", "Null", Kind::Text),
        ("from", "From", Kind::Decimals(3)),
        ("to", "To", Kind::Decimals(3)),
        ("draws", "Draws", Kind::Count),
        ("observed", "Observed", Kind::Decimals(3)),
        ("p", "p", Kind::P),
    ]);
    let rows = panels.iter().flat_map(|panel| {
        panel.draws.bins().map(move |(from, to, draws)| row![panel.null.name(), from, to, draws, observed, panel.p])
    });
    Table::new("nulls", header, rows.collect())
}

/// A statistic under each null, on one scale.
pub fn nulls(frame: &Frame, analysis: &Analysis, method: Method, statistic: Statistic) -> Option<Plot> {
    let theme = &frame.theme;
    let ranking = analysis.ranked(method)?.ranking;
    let is_dc = statistic == Statistic::Dc;
    let observed = if is_dc { ranking.dc? } else { ranking.inconsistencies as f64 };
    let panel = |null: Null| {
        let test = analysis.null_test(method, null)?;
        Some(match statistic {
            Statistic::Dc => Panel { null, draws: &test.dc, p: test.dc_p },
            Statistic::Inconsistencies => Panel { null, draws: &test.inconsistencies, p: test.isi_p },
        })
    };
    let panels = NULLS.into_iter().map(panel).collect::<Option<Vec<_>>>()?;
    let bins = panels.iter().flat_map(|panel| panel.draws.bins());
    let [least, most] = bins.fold([observed; 2], |[least, most], (from, to, _)| [from.min(least), to.max(most)]);
    let margin = (most - least) * 0.04;
    let x = Scale::new([least - margin, most + margin], [14.0, frame.width - 14.0]);
    let bottom = 2.0 * PANEL + 20.0;

    let mut tips = Vec::new();
    let plot = canvas::draw(frame, bottom + AXIS_BELOW, nulls_table(&panels, observed), |canvas| {
        for (place, panel) in panels.iter().enumerate() {
            let top = 20.0 + PANEL * place as f64;
            let base = top + PANEL;
            let name = if panel.null == Null::Shuffle { "Shuffled scores" } else { "Coin tosses" };
            let colour = if panel.null == Null::Shuffle { theme.accent() } else { theme.muted() };
            let y = Scale::new([0.0, panel.draws.counts.iter().copied().max().unwrap_or(1).into()], [base, top + 30.0]);
            for (from, to, draws) in panel.draws.bins() {
                canvas.rect(Rect::new([x.at(from) + 0.3, x.at(to) - 0.3], [base, y.at(draws)]), colour.faded(0.6));
                let lines = vec![name.into(), format!("{} between {from:.2} and {to:.2}", count(draws, "draw"))];
                tips.push(Tip::new(Rect::new([x.at(from), x.at(to)], [top + 30.0, base]), lines));
            }
            canvas.line(&[(x.pixels[0], base), (x.pixels[1], base)], theme.grid(), 1.0);
            let line_top = if place == 0 { top } else { top + 26.0 };
            canvas.line(&[(x.at(observed), line_top), (x.at(observed), base)], theme.contrast(), 2.0);
            let heading = format!("{name}: p = {:.4}", panel.p);
            if x.at(observed) < frame.width / 2.0 {
                canvas.bold_text(&heading, (x.pixels[1], top + 16.0), Align::Right, theme.ink());
            } else {
                canvas.bold_text(&heading, (x.pixels[0], top + 16.0), Align::Left, theme.ink());
            }
        }
        let label = format!("Observed {observed:.*}", if is_dc { 2 } else { 0 });
        let half = text_width(&label) / 2.0 + 4.0;
        canvas.bold_text(
            &label,
            (x.at(observed).max(half).min(frame.width - half), 9.0),
            Align::Centre,
            theme.contrast(),
        );
        let ruler = match statistic {
            Statistic::Dc => x.ruler("DC: higher is more consistent", 60.0),
            Statistic::Inconsistencies => x.whole_ruler("I: lower is more consistent", 60.0),
        };
        canvas.axis_below(ruler, [0.0, bottom], false);
    });
    Some(plot.with_tips(tips))
}
