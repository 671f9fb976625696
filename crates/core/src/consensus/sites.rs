//! The consensus on one conversation.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::decode::{Selection, margins};
use super::forecast::Forecast;
use super::graded::Chances;
use crate::estimate::Unfitted;
use crate::{Annotation, Conversation};

/// The log-odds of `repeat` where a boundary only just wins or loses, in a crowd that does not agree at all.
const REPEAT_AT_A_TIE: f64 = -1.1;
/// How fast they grow with the F1 that the consensus expects against a new annotator,
const REPEAT_AGREEMENT: f64 = 1.45;
/// and with margin × √annotators.
const REPEAT_SLOPE: f64 = 3.05;
/// In a small crowd that agrees little, even a unanimous mark may be a fluke. The chance of one is this × (1 − F1) / annotators.
const FLUKE: f64 = 1.1;
/// No study is surer than this to come out one way.
const SUREST: f64 = 0.99;
/// Where noise is so dense that nearly any site would be found again, that must not pass for a sure boundary.
const SUREST_BY_LUCK: f64 = 0.8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sites {
    /// Ascending, with ranges that do not overlap.
    pub boundaries: Vec<Boundary>,
    /// The boundaries and their runners-up, ascending. A runner-up is the likeliest of some marked sites that are near
    /// each other, and near no boundary.
    pub candidates: Vec<Candidate>,
    /// For each site, the chance that a new crowd of this size finds a boundary near it.
    #[serde(with = "crate::packed")]
    pub repeat: Vec<f64>,
    /// For each site, the chance that a new annotator marks it, from which the boundaries were chosen.
    #[serde(with = "crate::packed")]
    pub mark: Vec<f64>,
    /// For each site, the graded model's own chance that a new annotator marks it.
    #[serde(with = "crate::packed")]
    pub graded: Vec<f64>,
    /// For each site, the graded model's chance that a boundary is there.
    #[serde(with = "crate::packed")]
    pub graded_boundary: Vec<f64>,
    /// The share of judged sites that are near a boundary: how often another crowd's would be found here by luck.
    pub luck: f64,
    /// Whether its marks coincide no more than they might by chance. Then `repeat` is no more than `luck`.
    pub is_noise: bool,
    /// How many boundaries are not listed because the bins are too wide to hold them apart from a surer one.
    pub crowded_out: u32,
    /// The gain that a boundary had to exceed; 0 where `unfitted`.
    pub cut: f64,
    /// Why there was nothing to learn, if so. Then the boundaries are the majority's, `mark` is the vote share, and
    /// `repeat` is a rule of thumb: (marks + 1) / (judged + 2) of the best boundary near the site.
    pub unfitted: Option<Unfitted>,
}

/// A site that is a boundary, or that another crowd might make one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub site: u32,
    pub is_boundary: bool,
    /// The chance that a new crowd of this size finds a boundary near it.
    pub repeat: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Boundary {
    pub site: u32,
    /// When it is, on a time axis. In wide bins that is more exact than its site.
    pub seconds: Option<f64>,
    /// The first site whose marks are taken to mean it. No later than `site`, and near it.
    pub from: u32,
    /// The last such site. No earlier than `site`, and near it.
    pub to: u32,
    /// Whether it is more likely major than minor. `None` where nothing was learnt, or the marks look like chance.
    pub major: Option<bool>,
    /// Of all who judged a site of the range, copies and guessers included, the share who marked one.
    pub support: f64,
    /// The chance that a new crowd of this size finds a boundary near it.
    pub repeat: f64,
}

impl Sites {
    /// `expected_f1` is that of the boundaries at grain 0, against a new annotator.
    pub(super) fn from_forecast(
        conversation: &Conversation,
        forecast: &Forecast,
        Selection { sites: chosen, cut }: &Selection,
        expected_f1: f64,
        graded: &Chances,
    ) -> Self {
        // A margin's sampling error falls as 1 / √annotators.
        let repeat = |(site, margin): (usize, f64)| {
            let annotators = forecast.around(site).map(|other| forecast.weighed[other].judged).fold(1.0, f64::max);
            let log_odds =
                REPEAT_AT_A_TIE + REPEAT_AGREEMENT * expected_f1 + REPEAT_SLOPE * margin * libm::sqrt(annotators);
            let fluke = FLUKE * (1.0 - expected_f1).max(0.0) / annotators.max(2.0);
            hedged((1.0 - fluke) / (1.0 + libm::exp(-log_odds)))
        };
        let repeat = margins(forecast, *cut).into_iter().enumerate().map(repeat).collect();
        let mut sites = Self::new(conversation, forecast, chosen, repeat, *cut);
        for boundary in &mut sites.boundaries {
            let range = boundary.from as usize..boundary.to as usize + 1;
            let total = |chances: &[f64]| chances.get(range.clone()).unwrap_or_default().iter().sum::<f64>();
            boundary.major = Some(2.0 * total(&graded.major) > total(&graded.boundary));
        }
        sites
    }

    /// Where marks are noise, a new crowd's boundaries are as likely to fall near any site as near any other.
    pub(super) fn from_noise(conversation: &Conversation, forecast: &Forecast, chosen: &Selection) -> Self {
        let repeat = vec![coverage(forecast, &chosen.sites).min(SUREST_BY_LUCK); forecast.sites()];
        Self { is_noise: true, ..Self::new(conversation, forecast, &chosen.sites, repeat, chosen.cut) }
    }

    pub(super) fn from_votes(conversation: &Conversation, forecast: &Forecast, reason: Unfitted) -> Self {
        let votes = &forecast.votes;
        let chosen: Vec<usize> =
            (0..votes.len()).filter(|&site| forecast.known[site].unwrap_or(votes[site].is_majority())).collect();
        let mut repeat = vec![0.0; votes.len()];
        for &site in &chosen {
            let succession = hedged(f64::from(votes[site].marks + 1) / f64::from(votes[site].judged + 2));
            repeat[forecast.around(site)].iter_mut().for_each(|repeat| *repeat = succession.max(*repeat));
        }
        Self {
            mark: votes.iter().map(|site| site.share()).collect(),
            unfitted: Some(reason),
            ..Self::new(conversation, forecast, &chosen, repeat, 0.0)
        }
    }

    fn new(conversation: &Conversation, forecast: &Forecast, chosen: &[usize], repeat: Vec<f64>, cut: f64) -> Self {
        let describe = |position: usize| {
            let site = chosen[position];
            let marked = territory(forecast, chosen, position).filter(|&other| forecast.votes[other].marks > 0);
            let from = marked.clone().fold(site, usize::min) as u32;
            let to = marked.fold(site, usize::max) as u32;
            let support = support(&conversation.annotations, from, to);
            let seconds = conversation.timeline.map(|timeline| timeline.seconds(site as u32));
            Boundary { site: site as u32, seconds, from, to, major: None, support, repeat: repeat[site] }
        };
        let boundaries = (0..chosen.len()).map(describe).collect();
        let candidates = candidates(forecast, chosen, &repeat);
        Self {
            boundaries,
            candidates,
            repeat,
            mark: forecast.mark.clone(),
            luck: coverage(forecast, chosen),
            cut,
            ..Self::default()
        }
    }

    pub(super) fn set_repeat(&mut self, repeat: Vec<f64>) {
        self.boundaries.iter_mut().for_each(|one| one.repeat = repeat[one.site as usize]);
        self.candidates.iter_mut().for_each(|one| one.repeat = repeat[one.site as usize]);
        self.repeat = repeat;
    }

    pub fn boundary_at(&self, site: u32) -> Option<&Boundary> {
        self.boundaries.get(self.boundaries.binary_search_by_key(&site, |one| one.site).ok()?)
    }

    pub fn accepted(&self) -> Vec<u32> {
        self.boundaries.iter().map(|boundary| boundary.site).collect()
    }
}

fn candidates(forecast: &Forecast, chosen: &[usize], repeat: &[f64]) -> Vec<Candidate> {
    let candidate = |site: usize, is_boundary| Candidate { site: site as u32, is_boundary, repeat: repeat[site] };
    let mut is_taken = vec![false; forecast.sites()];
    chosen.iter().for_each(|&site| is_taken[forecast.around(site)].fill(true));
    let mut candidates: Vec<Candidate> = chosen.iter().map(|&site| candidate(site, true)).collect();

    let is_open = |&site: &usize| forecast.votes[site].marks > 0 && forecast.known[site].is_none();
    let mut marked: Vec<usize> = (0..forecast.sites()).filter(is_open).collect();
    marked.sort_by(|&a, &b| forecast.gain[b].total_cmp(&forecast.gain[a]));
    for site in marked {
        if !is_taken[site] {
            is_taken[forecast.around(site)].fill(true);
            candidates.push(candidate(site, false));
        }
    }
    candidates.sort_by_key(|candidate| candidate.site);
    candidates
}

fn hedged(chance: f64) -> f64 {
    chance.clamp(1.0 - SUREST, SUREST)
}

/// The share of judged sites that are near a boundary.
fn coverage(forecast: &Forecast, chosen: &[usize]) -> f64 {
    let mut is_covered = vec![false; forecast.sites()];
    chosen.iter().for_each(|&site| is_covered[forecast.around(site)].fill(true));
    let judged = (0..forecast.sites()).filter(|&site| forecast.votes[site].judged > 0);
    let covered = judged.clone().filter(|&site| is_covered[site]);
    hedged(covered.count() as f64 / judged.count().max(1) as f64)
}

/// The sites that are near a boundary and nearer to it than to another.
fn territory(forecast: &Forecast, chosen: &[usize], position: usize) -> Range<usize> {
    // The first site of the later one's. A site halfway goes to the one with fewer marks, which may rest on it.
    let border = |earlier: usize, later: usize| {
        let favours_later = forecast.votes[later].marks < forecast.votes[earlier].marks;
        if favours_later { (earlier + later).div_ceil(2) } else { (earlier + later) / 2 + 1 }
    };
    let site = chosen[position];
    let around = forecast.around(site);
    let start = position.checked_sub(1).map_or(0, |before| border(chosen[before], site));
    let end = chosen.get(position + 1).map_or(around.end, |&after| border(site, after));
    around.start.max(start)..around.end.min(end)
}

fn support(annotations: &[Annotation], from: u32, to: u32) -> f64 {
    let mut judged = 0;
    let mut marked = 0;
    for annotation in annotations {
        let labels = || (from..=to).filter_map(|site| annotation.label(site));
        judged += u32::from(labels().next().is_some());
        marked += u32::from(labels().any(|is_mark| is_mark));
    }
    f64::from(marked) / f64::from(judged.max(1))
}
