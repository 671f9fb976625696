//! The figures of the Cues view.

use crowdseg_analysis::Analysis;
use crowdseg_analysis::tables::cue_scores::{MeanStrength, Who, mean_rates, mean_strengths, title};
use crowdseg_core::cues::Segmenter;

use super::canvas::Key;
use super::habits::evenly;
use super::scatter::{Axis, Series, scatter};
use super::{Colour, Frame, Plot, Theme};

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

fn series(theme: &Theme, who: Who, key: Key, points: Vec<((f64, f64), String)>) -> Series {
    Series { label: title(who).into(), colour: colour(theme, who), key, points }
}

fn point(recall: Option<f64>, precision: Option<f64>, lead: &str) -> Option<((f64, f64), String)> {
    let (recall, precision) = recall.zip(precision)?;
    Some(((recall, precision), format!("{lead}recall {recall:.2}, precision {precision:.2}")))
}

fn precision_against_recall(frame: &Frame, series: &[Series]) -> Option<Plot> {
    (!series.is_empty()).then(|| scatter(frame, series, Axis::shares("Recall", 1.0), Axis::shares("Precision", 1.0)))
}

/// Each segmenter beside the mean annotator.
pub fn scores(frame: &Frame, analysis: &Analysis) -> Option<Plot> {
    let placed = mean_rates(analysis).into_iter().filter_map(|(who, [recall, precision, ..])| {
        let key = if who.is_some() { Key::Dot } else { Key::Diamond };
        Some(series(&frame.theme, who, key, vec![point(recall, precision, "Mean ")?]))
    });
    precision_against_recall(frame, &placed.collect::<Vec<_>>())
}

/// The pause segmenter as its minimum rises.
pub fn pauses(frame: &Frame, analysis: &Analysis) -> Option<Plot> {
    let (curve, minimum) = (&analysis.cues()?.pause_curve, analysis.settings().minimum_pause);
    let at = |place: usize| {
        let (counts, lead) = (curve[place].confusion, format!("Longer than {} s: ", curve[place].minimum));
        point(counts.recall(), counts.precision(), &lead)
    };
    let points: Vec<_> = evenly(curve.len(), 400).filter_map(at).collect();
    let current = curve.iter().rposition(|point| point.minimum <= minimum).and_then(at)?;
    let pause = series(&frame.theme, Some(Segmenter::Pause), Key::Line, points);
    let chosen = Series {
        label: format!("Over {minimum} s"),
        colour: frame.theme.ink(),
        key: Key::Diamond,
        points: vec![current],
    };
    // Above the longest pause nothing is proposed, so no point stands for the setting.
    let proposes = analysis
        .cues()?
        .proposals
        .iter()
        .any(|one| one.boundaries(Segmenter::Pause).is_some_and(|sites| !sites.is_empty()));
    precision_against_recall(frame, &[pause, chosen][..1 + usize::from(proposes)])
}

/// Recall by the exact number of votes.
pub fn strengths(frame: &Frame, analysis: &Analysis) -> Option<Plot> {
    let mut all = mean_strengths(analysis);
    all.retain(|(who, _)| who.is_none_or(|segmenter| Segmenter::EVERY[..3].contains(&segmenter)));
    let most = all.iter().flat_map(|(_, each)| each).map(|one| one.votes).max()?;
    let point = |one: &MeanStrength| {
        one.recall.map(|recall| ((one.votes.into(), recall), format!("Recall {recall:.2} at strength {}", one.votes)))
    };
    let lines = all.iter().map(|(who, each)| {
        series(
            &frame.theme,
            *who,
            if who.is_some() { Key::Line } else { Key::Dashes },
            each.iter().filter_map(point).collect(),
        )
    });
    Some(scatter(
        frame,
        &lines.collect::<Vec<_>>(),
        Axis::counts("Votes at the site", [1.0, most.into()]),
        Axis::shares("Recall", 1.0),
    ))
}
