//! The figures of the Agreement view.

use crowdseg_analysis::Analysis;
use crowdseg_analysis::tables::agreement::COEFFICIENTS;
use crowdseg_analysis::tables::pairs::{Matrix, PairMeasure};
use crowdseg_analysis::tables::references::{Score, Scored};
use crowdseg_analysis::words::count;
use crowdseg_core::Order;
use crowdseg_core::agreement::Level;
use crowdseg_core::summary::Summary;

use super::canvas::{self, Key};
use super::heat::{Square, heat};
use super::scatter::{Axis, Series, scatter};
use super::strips::{Strip, strips};
use super::{Frame, Plot};

/// The measures that the view leads with.
pub const LEADING: [&str; 5] = ["all", "boundary", "non_boundary", "alpha", "b"];

const MOST_ROWS: usize = 30;

/// The leading measures of one conversation or, with `None`, of each and all.
pub fn coefficients(frame: &Frame, analysis: &Analysis, conversation: Option<usize>) -> Option<Plot> {
    let output = analysis.agreement()?;
    let (whole, dotted) = (output.of(conversation), conversation.is_none() && output.each.len() > 1);
    let rows = COEFFICIENTS.iter().filter(|one| LEADING.contains(&one.name)).enumerate().map(|(place, one)| {
        let each = output.each.iter().zip(analysis.conversations()).enumerate().filter(|_| dotted);
        Strip {
            label: one.label,
            colour: if place < 3 { frame.theme.accent() } else { frame.theme.contrast() },
            dots: each.filter_map(|(index, (of, named))| Some(((one.value)(of).ok()?, index, &*named.name))).collect(),
            whole: (one.value)(whole).ok(),
            interval: whole.alpha_interval.ok().filter(|_| one.name == "alpha"),
        }
    });
    Some(strips(frame, &rows.collect::<Vec<_>>(), "1 is perfect"))
}

/// The sites that reach each number of votes, beside shuffled marks.
pub fn votes(frame: &Frame, analysis: &Analysis, conversation: usize) -> Option<Plot> {
    let Some(test) = analysis.vote_tests()?[conversation].as_ref().ok().filter(|test| !test.levels.is_empty()) else {
        return Some(canvas::note(frame, "No votes to compare with chance."));
    };
    let point = |level: &Level, sites: f64| {
        let (votes, observed) = (level.votes, count(level.sites, "site"));
        (
            (f64::from(votes), sites),
            format!("{votes} or more votes: {observed}, {:.2} by chance (p = {:.4})", level.expected, level.p),
        )
    };
    let series = |label: &str, colour, key, points| Series { label: label.into(), colour, key, points };
    let (theme, levels) = (&frame.theme, test.levels.iter());
    let mut all = vec![
        series(
            "Shuffled marks",
            theme.muted(),
            Key::Dashes,
            levels.clone().map(|one| point(one, one.expected)).collect(),
        ),
        series("Observed", theme.accent(), Key::Line, levels.clone().map(|one| point(one, one.sites.into())).collect()),
    ];
    let answer = levels.clone().find(|level| Some(level.votes) == test.threshold());
    all.extend(
        answer.map(|one| series("Beyond chance", theme.contrast(), Key::Diamond, vec![point(one, one.sites.into())])),
    );
    let (first, last) = (test.levels[0], levels.last()?);
    let up = Axis::counts("Sites", [0.0, first.expected.max(first.sites.into()) * 1.1]);
    Some(scatter(frame, &all, Axis::counts("At least this many votes", [2.0, last.votes.into()]), up))
}

/// One measure for each pair of annotators. Stronger always means more alike.
pub fn pairs(frame: &Frame, matrix: &Matrix, (name, label, value): PairMeasure) -> Plot {
    let names: Vec<&str> = matrix.names.iter().map(String::as_str).collect();
    let is_error = matches!(name, "pk" | "window_diff");
    let cells = (0..names.len()).flat_map(|row| (0..names.len()).filter_map(move |column| matrix.pair(row, column)));
    let (least, most) =
        Summary::of(cells.filter_map(|pair| value(pair).ok())).map_or((0.0, 1.0), |all| (all.min, all.max));
    let (unlike, alike) = if is_error { (most, least) } else { (least, most) };
    let words = [format!("Least alike: {unlike:.2}"), format!("Most alike: {alike:.2}")];
    heat(frame, &names, &[&words[0], &words[1]], |row, column| {
        let value = value(matrix.pair(row, column)?);
        let detail = value.map_or_else(|reason| format!("Undefined: {reason}"), |value| format!("{label} {value:.3}"));
        Some(Square {
            shade: value.map_or(0.0, |value| if least < most { (value - unlike) / (alike - unlike) } else { 0.5 }),
            text: value.map_or("–".into(), |value| format!("{value:.2}")),
            flagged: false,
            lines: vec![format!("{} and {}", names[row], names[column]), detail],
        })
    })
}

/// F against one reference, within the tolerance: the methods, then the best annotators.
pub fn reference(frame: &Frame, scores: &[Score]) -> Plot {
    let mut scores: Vec<&Score> = scores.iter().collect();
    let order = |score: &Score| (matches!(score.scored, Scored::Method(_)), score.near.f_score().unwrap_or(0.0));
    scores.order_by(|a, b| order(b).partial_cmp(&order(a)).unwrap_or(std::cmp::Ordering::Equal));
    let rows = scores.iter().take(MOST_ROWS).map(|score| {
        let colour = match score.scored {
            Scored::Method(method) => frame.theme.method(method),
            _ => frame.theme.annotator(score.scored.label()),
        };
        Strip { label: score.scored.label(), colour, dots: Vec::new(), whole: score.near.f_score(), interval: None }
    });
    strips(frame, &rows.collect::<Vec<_>>(), "F within the tolerance")
}
