//! The figures of the Agreement view.

use crowdseg_analysis::Analysis;
use crowdseg_analysis::questions::agreement::coefficients::COEFFICIENTS;
use crowdseg_analysis::questions::agreement::pairs::{Matrix, PairMeasure};
use crowdseg_analysis::questions::reference::scores::{Score, Scored};
use crowdseg_analysis::words::{count, decimals};
use crowdseg_core::agreement::Level;
use crowdseg_formats::{Column, Kind, row};

use crate::layouts::heat::{Heat, Square};
use crate::layouts::scatter::{Quantity, Series, Spot, scatter};
use crate::layouts::strips::{Dot, Strip, strips};
use crate::legend::Shape;
use crate::{Frame, Plot, note};

/// The measures that the view leads with.
const LEADING: [&str; 5] = ["all", "boundary", "non_boundary", "alpha", "b"];

const MOST_ROWS: usize = 30;

/// The leading measures of one conversation or, with `None`, of each and all.
pub fn coefficients(frame: &Frame, analysis: &Analysis, conversation: Option<usize>) -> Option<Plot> {
    let output = analysis.agreement()?;
    let whole = output.of(conversation);
    let has_dots = conversation.is_none() && output.each.len() > 1;
    let rows = COEFFICIENTS.iter().filter(|one| LEADING.contains(&one.name)).enumerate().map(|(place, one)| {
        let dot = |index: usize| {
            let value = (one.value)(&output.each[index]).ok()?;
            Some(Dot { value, index, conversation: &analysis.conversations()[index].name })
        };
        Strip {
            label: one.label,
            colour: if place < 3 { frame.theme.accent() } else { frame.theme.contrast() },
            dots: (0..output.each.len()).filter(|_| has_dots).filter_map(dot).collect(),
            whole: (one.value)(whole).ok(),
            interval: whole.alpha_interval.filter(|_| one.name == "alpha").map(Into::into),
        }
    });
    Some(strips(frame, "agreement", &rows.collect::<Vec<_>>(), "1 is perfect"))
}

/// The sites that reach each number of votes, beside shuffled marks.
pub fn votes(frame: &Frame, analysis: &Analysis, conversation: usize) -> Option<Plot> {
    let Some(test) = analysis.vote_tests()?[conversation].as_ref().ok().filter(|test| !test.levels.is_empty()) else {
        return Some(note(frame, "No votes to compare with chance."));
    };
    let spot = |level: &Level, sites: f64| {
        let Level { votes, expected, p, .. } = *level;
        let observed = count(level.sites, "place");
        let detail = format!("{votes} or more votes: {observed}, {expected:.2} by chance (p = {p:.4})");
        Spot { at: (votes.into(), sites), detail }
    };
    let observed = |level: &Level| spot(level, level.sites.into());
    let shuffled = |level: &Level| spot(level, level.expected);
    let series = |label: &str, colour, shape, spots| Series { label: label.into(), colour, shape, spots };
    let theme = &frame.theme;
    let mut all = vec![
        series("Shuffled marks", theme.muted(), Shape::Dashes, test.levels.iter().map(shuffled).collect()),
        series("Observed", theme.accent(), Shape::Line, test.levels.iter().map(observed).collect()),
    ];
    let answer = test.levels.iter().find(|level| Some(level.votes) == test.threshold());
    all.extend(answer.map(|level| series("Beyond chance", theme.contrast(), Shape::Diamond, vec![observed(level)])));

    let first = test.levels.first()?;
    let across = Quantity::count("votes", "At least this many votes", [2.0, test.levels.last()?.votes.into()]);
    let up = Quantity::count("sites", "Places", [0.0, first.expected.max(first.sites.into()) * 1.1]);
    Some(scatter(frame, "votes", &all, across, up))
}

/// One measure for each pair of annotators. Stronger always means more alike.
pub fn pairs(frame: &Frame, matrix: &Matrix, (name, label, measure): PairMeasure) -> Plot {
    let names: Vec<&str> = matrix.names.iter().map(String::as_str).collect();
    let [least, most] = matrix.spread(measure).map_or([0.0, 1.0], |all| [all.min, all.max]);
    let [unlike, alike] = if matches!(name, "pk" | "window_diff") { [most, least] } else { [least, most] };
    let heat = Heat {
        names: &names,
        legend: &[&format!("Least alike: {}", decimals(unlike, 2)), &format!("Most alike: {}", decimals(alike, 2))],
        columns: vec![Column::new(name, label, Kind::Decimals(2))],
    };
    heat.draw(frame, "pairs", |row, column| {
        let value = measure(matrix.pair(row, column)?);
        let detail = value
            .map_or_else(|reason| format!("Undefined: {reason}"), |value| format!("{label} {}", decimals(value, 3)));
        Some(Square {
            shade: value.map_or(0.0, |value| if least < most { (value - unlike) / (alike - unlike) } else { 0.5 }),
            text: value.map_or("–".into(), |value| decimals(value, 2)),
            flagged: false,
            lines: vec![format!("{} and {}", names[row], names[column]), detail],
            values: row![value.ok()],
        })
    })
}

/// F against one reference, near misses counting: the methods, then the best annotators.
pub fn reference(frame: &Frame, analysis: &Analysis, scores: &[Score]) -> Plot {
    let mut scores: Vec<&Score> = scores.iter().collect();
    let f_score = |score: &Score| score.near.f_score().unwrap_or(0.0);
    scores.sort_by(|a, b| f_score(b).total_cmp(&f_score(a)));
    scores.sort_by_key(|score| !matches!(score.scored, Scored::Method(_)));
    let rows = scores.iter().take(MOST_ROWS).map(|score| {
        let label = score.scored.label();
        let colour = if let Scored::Method(method) = score.scored {
            frame.theme.method(method)
        } else {
            frame.theme.annotator(label)
        };
        Strip::new(label, colour, score.near.f_score())
    });
    strips(frame, "reference", &rows.collect::<Vec<_>>(), &analysis.reword("Near F1, against the reference"))
}
