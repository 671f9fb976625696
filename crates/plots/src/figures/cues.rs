//! The figures of the Cues view.

use crowdseg_analysis::Analysis;
use crowdseg_analysis::questions::cues::rates::{MeanStrength, Who, mean_rates, mean_strengths, title};
use crowdseg_core::cues::{PausePoint, Segmenter};

use crate::layouts::evenly;
use crate::layouts::scatter::{Quantity, Series, Spot, scatter};
use crate::legend::{Shape, WEIGHTS};
use crate::{Colour, Frame, Plot, Theme};

/// One colour for each of the three segmenters, wherever it is shown.
pub fn colour(theme: &Theme, who: Who) -> Colour {
    match who {
        Some(Segmenter::NounPhrase) => theme.pick([0x00875f, 0x35c99a]),
        Some(Segmenter::Cue) => theme.contrast(),
        Some(Segmenter::Pause) => theme.accent(),
        Some(_) => theme.muted(),
        None => theme.ink(),
    }
}

fn series(theme: &Theme, who: Who, shape: Shape, spots: Vec<Spot>) -> Series {
    Series { label: title(who).into(), colour: colour(theme, who), shape, spots }
}

fn spot(recall: Option<f64>, precision: Option<f64>, lead: &str) -> Option<Spot> {
    let (recall, precision) = recall.zip(precision)?;
    Some(Spot { at: (recall, precision), detail: format!("{lead}recall {recall:.2}, precision {precision:.2}") })
}

fn precision_against_recall(frame: &Frame, name: &str, series: &[Series]) -> Option<Plot> {
    let across = Quantity::share("recall", "Recall", 1.0);
    let up = Quantity::share("precision", "Precision", 1.0);
    series.iter().any(|one| !one.spots.is_empty()).then(|| scatter(frame, name, series, across, up))
}

pub fn scores(frame: &Frame, analysis: &Analysis) -> Option<Plot> {
    let placed = mean_rates(analysis).into_iter().filter_map(|(who, [recall, precision, ..])| {
        let shape = if who.is_some() { Shape::Dot } else { Shape::Diamond };
        Some(series(&frame.theme, who, shape, vec![spot(recall, precision, "Mean ")?]))
    });
    precision_against_recall(frame, "cue_scores", &placed.collect::<Vec<_>>())
}

pub fn pauses(frame: &Frame, analysis: &Analysis) -> Option<Plot> {
    let cues = analysis.cues()?;
    let minimum = analysis.settings().minimum_pause;
    let spot = |point: &PausePoint| {
        spot(point.confusion.recall(), point.confusion.precision(), &format!("Longer than {} s: ", point.minimum))
    };
    let curve = evenly(cues.pause_curve.len(), 400).filter_map(|place| spot(&cues.pause_curve[place]));
    let mut all = vec![series(&frame.theme, Some(Segmenter::Pause), Shape::Line, curve.collect())];
    all.extend(cues.pause_point(minimum).and_then(spot).map(|current| Series {
        label: format!("Over {minimum} s"),
        colour: frame.theme.ink(),
        shape: Shape::Diamond,
        spots: vec![current],
    }));
    precision_against_recall(frame, "pause_curve", &all)
}

pub fn strengths(frame: &Frame, analysis: &Analysis) -> Option<Plot> {
    let mut all = mean_strengths(analysis);
    all.retain(|(who, _)| who.is_none_or(|segmenter| Segmenter::EVERY[..3].contains(&segmenter)));
    let most = all.iter().flat_map(|(_, each)| each).map(|one| one.votes).max()?;
    let spot = |&MeanStrength { votes, recall, .. }: &MeanStrength| {
        recall.map(|recall| Spot {
            at: (votes.into(), recall),
            detail: format!("Recall {recall:.2} at strength {votes}"),
        })
    };
    let lines = all.iter().map(|(who, each)| {
        let shape = who.map_or(Shape::Dashes, |cue| Shape::Weighted(WEIGHTS[cue as usize % WEIGHTS.len()]));
        series(&frame.theme, *who, shape, each.iter().filter_map(spot).collect())
    });
    let across = Quantity::count("votes", "Votes at the place", [1.0, most.into()]);
    Some(scatter(frame, "cue_strengths", &lines.collect::<Vec<_>>(), across, Quantity::share("recall", "Recall", 1.0)))
}
