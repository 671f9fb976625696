//! Why a site has its chance of being a boundary.
//!
//! The site is plain or lies in exactly one span, and its labels bear on nothing else. Leaving some of them out
//! therefore only reweighs those few cases.

use super::parameters::FARTHEST;
use super::parameters::LEVELS;
use super::pass::{Pass, Voice};
use super::wide::Wide;
use super::window::{Aim, Window};
use crate::estimate::{Explanation, Push};

/// A weight for each level of each span that covers the site.
type Weights = Vec<[Wide; LEVELS]>;

pub(super) fn explain(pass: &Pass, site: usize) -> Explanation {
    let spans: Vec<_> = pass.covering(site, site).collect();
    let log_odds = |weights: &Weights| {
        let mut sums = [pass.plain[site], Wide::NOTHING];
        for (&(_, centre), levels) in spans.iter().zip(weights) {
            let sum = &mut sums[usize::from(centre == site)];
            *sum = levels.iter().fold(*sum, |sum, &weight| sum + weight);
        }
        (sums[1] * sums[0].inverse()).log()
    };

    let judge = |(annotator, voice): (usize, &Voice)| {
        let marked = voice.annotation.label(site as u32)?;
        Some((annotator, marked, spans.iter().map(|&span| effect(pass, voice, span, site)).collect::<Vec<_>>()))
    };
    let judges: Vec<_> = pass.voices.iter().enumerate().filter_map(judge).collect();
    let posterior: Weights = spans.iter().map(|&(width, centre)| pass.spans[width][centre]).collect();
    let unlabelled =
        judges.iter().fold(posterior.clone(), |weights, (.., effects)| reweigh(weights, effects, f64::recip));

    let context = log_odds(&unlabelled);
    let push = |(annotator, marked, effects): &(usize, bool, Vec<_>)| {
        let log_ratio = log_odds(&reweigh(unlabelled.clone(), effects, |effect| effect)) - context;
        Push { annotator: *annotator, marked: *marked, log_ratio }
    };
    let mut explanation = Explanation { context, pushes: judges.iter().map(push).collect(), together: None };
    explanation.together = Some(log_odds(&posterior) - explanation.log_odds());
    explanation
}

/// A span's likelihood ratio with this annotator's label at `site`, over that without it.
fn effect(pass: &Pass, voice: &Voice, (width, centre): (usize, usize), site: usize) -> [f64; LEVELS] {
    let (aim, with) = (Aim::new(voice.marking, pass.layout, width), Window::at(voice.annotation, centre as u32));
    let others = !(1 << (site + FARTHEST - centre));
    let without = Window { marked: with.marked & others, judged: with.judged & others, ..with };
    voice.marking.notice.map(|[no, yes]| (no + yes * aim.support(with)) / (no + yes * aim.support(without)))
}

fn reweigh(mut weights: Weights, effects: &[[f64; LEVELS]], factor: fn(f64) -> f64) -> Weights {
    for (weight, &effect) in weights.as_flattened_mut().iter_mut().zip(effects.as_flattened()) {
        *weight = *weight * factor(effect);
    }
    weights
}
