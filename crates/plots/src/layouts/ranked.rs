//! Scores with their intervals, the best at the top. In a crowd the rows are thin, and only the worst and those that stand out are named.

use crowdseg_analysis::columns::columns;
use crowdseg_analysis::words::decimals;
use crowdseg_core::study::Estimate;
use crowdseg_formats::{Kind, Table, row};

use super::evenly;
use crate::canvas::{self, Align};
use crate::chart::AXIS_BELOW;
use crate::geometry::Rect;
use crate::legend::{Legend, Shape};
use crate::scale::Scale;
use crate::text::{shortened, widest};
use crate::{Frame, Plot, Tip};

const NAMED_ROW: f64 = 16.0;
/// Up to this many, everyone is named.
const MOST_NAMED: usize = 26;
const MOST_NAMED_IN_CROWD: usize = 30;
const CROWD_HEIGHT: f64 = 260.0;
const MOST_ROWS: usize = 400;

pub(crate) struct Entry {
    pub name: String,
    pub near_f1: Estimate,
    /// What is drawn: that, or its part above chance.
    pub score: Estimate,
    /// Their near F1 by chance.
    pub chance: Option<f64>,
    pub stands_out: bool,
    /// A further line for the tip.
    pub remark: String,
}

pub(crate) struct Ranked<'a> {
    pub name: &'a str,
    pub axis: &'a str,
    /// What the legend calls the plain entries, and those that stand out.
    pub kinds: [&'a str; 2],
    /// An upright line, with its words.
    pub rule: Option<(f64, &'a str)>,
    /// Then chance is 0 for everyone.
    pub is_above_chance: bool,
}

impl Ranked<'_> {
    pub(crate) fn draw(&self, frame: &Frame, mut entries: Vec<Entry>) -> Plot {
        let theme = &frame.theme;
        entries.sort_by(|a, b| b.score.value.total_cmp(&a.score.value));
        let table = self.table(&entries);
        let kept: Vec<usize> = evenly(entries.len(), MOST_ROWS).collect();
        let standing_out = (0..entries.len()).filter(|&at| entries[at].stands_out);
        let named: Vec<usize> = match entries.len() <= MOST_NAMED {
            true => kept.clone(),
            // The worst matter most, and the very worst is named whether it stands out or not.
            false => standing_out.rev().take(MOST_NAMED_IN_CROWD).chain([entries.len() - 1]).collect(),
        };
        let thin = (CROWD_HEIGHT / kept.len() as f64).min(7.0);
        let height = |at: usize| if named.contains(&at) { NAMED_ROW } else { thin };
        let rows = Vec::from_iter((0..entries.len()).filter(|at| named.contains(at) || kept.binary_search(at).is_ok()));

        let label_width = widest(named.iter().map(|&at| entries[at].name.as_str())).min(frame.width * 0.28);
        let most = entries.iter().map(|one| one.score.high().unwrap_or(one.score.value)).fold(0.1, f64::max);
        let least = entries.iter().map(|one| one.score.value).fold(0.0, f64::min);
        let least = (least * 10.0).floor() / 10.0;
        let x = Scale::new([least, (most * 10.0).ceil() / 10.0], [label_width + 16.0, frame.width - 42.0]);
        let legend = self.legend(frame, &entries);
        let top = legend.bottom();
        let bottom = top + rows.iter().map(|&at| height(at)).sum::<f64>() + 4.0;

        let mut tips = Vec::new();
        let plot = canvas::draw(frame, bottom + AXIS_BELOW, table, |canvas| {
            legend.draw(canvas);
            canvas.axis_below(x.ruler(self.axis, 60.0), [top, bottom], true);
            if let Some((value, _)) = self.rule {
                canvas.dashes(&[(x.at(value), top), (x.at(value), bottom)], theme.ink(), 1.0);
            }
            let mut edge = top;
            for &at in &rows {
                let Entry { name, score, chance, stands_out, remark, .. } = &entries[at];
                let band = [edge, edge + height(at)];
                edge = band[1];
                let y = band[0].midpoint(band[1]);
                let colour = if *stands_out { theme.contrast() } else { theme.accent() };
                let size = (height(at) / 2.0).clamp(1.2, 4.0);
                if let Some(chance) = chance.filter(|_| !self.is_above_chance) {
                    canvas.rect(Rect::centred(x.at(chance), 2.0, [y - size, y + size]), theme.muted());
                }
                if let Some([low, high]) = score.interval {
                    canvas.line(
                        &[(x.at(low.max(least)), y), (x.at(high), y)],
                        colour.faded(0.45),
                        (height(at) * 0.6).min(2.0),
                    );
                }
                match stands_out {
                    true => canvas.diamond((x.at(score.value), y), size + 1.5, colour),
                    false => canvas.dot((x.at(score.value), y), size, colour),
                }
                if named.contains(&at) {
                    canvas.text(&shortened(name, label_width), (label_width + 6.0, y), Align::Right, theme.ink());
                    canvas.text(&decimals(score.value, 2), (frame.width - 2.0, y), Align::Right, theme.ink());
                }
                let interval = score
                    .interval
                    .map(|[low, high]| format!(" ({} to {})", decimals(low, 2), decimals(high, 2)))
                    .unwrap_or_default();
                let mut lines = vec![format!("{name}: {}{interval}", decimals(score.value, 2))];
                lines.extend((!remark.is_empty()).then(|| remark.clone()));
                tips.push(Tip::new(Rect::new([0.0, frame.width], band), lines));
            }
        });
        plot.with_tips(tips)
    }

    fn legend(&self, frame: &Frame, entries: &[Entry]) -> Legend {
        let theme = &frame.theme;
        let mut legend = Legend::new([0.0, frame.width]);
        legend.add(Shape::Dot, theme.accent(), self.kinds[0]);
        if entries.iter().any(|one| one.stands_out) {
            legend.add(Shape::Diamond, theme.contrast(), self.kinds[1]);
        }
        legend.add(Shape::Line, theme.accent().faded(0.45), "95% interval");
        if !self.is_above_chance && entries.iter().any(|one| one.chance.is_some()) {
            legend.add(Shape::Tick, theme.muted(), "By chance");
        }
        self.rule.iter().for_each(|(_, words)| legend.add(Shape::Dashes, theme.ink(), words));
        legend
    }

    fn table(&self, entries: &[Entry]) -> Table {
        let mut header = columns(&[
            ("name", "Name", Kind::Text),
            ("kind", "Kind", Kind::Text),
            ("near_f", "Near F1", Kind::Decimals(2)),
            ("low", "95% from", Kind::Decimals(2)),
            ("high", "95% to", Kind::Decimals(2)),
            ("chance", "By chance", Kind::Decimals(2)),
        ]);
        if self.is_above_chance {
            header.extend(columns(&[
                ("above_chance", "Above chance", Kind::Decimals(2)),
                ("above_chance_low", "95% from", Kind::Decimals(2)),
                ("above_chance_high", "95% to", Kind::Decimals(2)),
            ]));
        }
        let rows = entries.iter().map(|one| {
            let kind = self.kinds[usize::from(one.stands_out)];
            let mut row = row![&*one.name, kind, one.near_f1.value, one.near_f1.low(), one.near_f1.high(), one.chance];
            if self.is_above_chance {
                row.extend(row![one.score.value, one.score.low(), one.score.high()]);
            }
            row
        });
        Table::new(self.name, header, rows.collect())
    }
}
