//! Exact inference in one conversation: forward-backward over the ways to tile it with spans and plain sites.
//!
//! Every likelihood is a ratio to that of the labels as false alarms alone, so a plain site weighs 1.

use super::parameters::{LEVELS, Layout, Marking, Parameters, REACHES};
use super::wide::Wide;
use super::window::{Aim, CENTRE, Window, eventful_windows};
use crate::{Annotation, Conversation};

/// One annotator's part in a conversation.
pub(super) struct Voice<'a> {
    pub annotation: &'a Annotation,
    pub marking: &'a Marking,
    pub windows: Vec<Window>,
}

/// The posterior of one conversation.
pub(super) struct Pass<'a> {
    pub layout: &'a Layout,
    pub voices: Vec<Voice<'a>>,
    /// P(a boundary of this width, at this site, of this level).
    pub spans: Vec<Vec<[Wide; LEVELS]>>,
    /// P(the site lies in no span).
    pub plain: Vec<Wide>,
    /// Expected counts, shaped like `Layout::opening`.
    pub openings: [[f64; 2]; 2],
    pub log_likelihood: f64,
}

impl<'a> Pass<'a> {
    /// `members` places each annotation among the annotators of `parameters`.
    pub fn new(conversation: &'a Conversation, members: &[Option<usize>], parameters: &'a Parameters) -> Self {
        let (layout, sites) = (&parameters.layout, conversation.sites());
        let reach = REACHES[layout.reaches().len() - 1];
        let voice = |(annotation, &member)| Voice {
            annotation,
            marking: parameters.marking(member),
            windows: eventful_windows(annotation, sites, reach),
        };
        let voices: Vec<_> = conversation.annotations.iter().zip(members).map(voice).collect();
        let spans = span_weights(&voices, layout, sites as usize);
        let log_likelihood = voices.iter().map(log_likelihood_as_false_alarms).sum();
        let mut pass = Self { layout, voices, spans, plain: Vec::new(), openings: [[0.0; 2]; 2], log_likelihood };
        let forward = pass.forward();
        pass.backward(&forward);
        pass
    }

    pub fn sites(&self) -> usize {
        self.spans[0].len()
    }

    /// P(a boundary of this width is at this site).
    pub fn chance(&self, width: usize, site: usize) -> f64 {
        self.spans[width][site].iter().map(|level| level.chance()).sum()
    }

    /// The width and boundary site of every span that covers all of `first..=last`.
    pub fn covering(&self, first: usize, last: usize) -> impl Iterator<Item = (usize, usize)> {
        let sites = self.sites();
        self.layout.reaches().iter().enumerate().flat_map(move |(width, &reach)| {
            let centres = last.saturating_sub(reach).max(reach)..(first + reach + 1).min(sites.saturating_sub(reach));
            centres.map(move |centre| (width, centre))
        })
    }

    /// For each prefix, the weight of its tilings that end in a span, and of those that end in a plain site.
    fn forward(&self) -> Vec<[Wide; 2]> {
        let [after_span, after_plain] = self.layout.opening;
        let mut forward = Vec::with_capacity(self.sites() + 1);
        let mut opens = Vec::with_capacity(self.sites());
        forward.push([Wide::ONE, Wide::NOTHING]);
        for site in 0..self.sites() {
            let [span, plain] = forward[site];
            opens.push(span * after_span[1] + plain * after_plain[1]);
            let mut closes = Wide::NOTHING;
            for (width, &reach) in self.layout.reaches().iter().enumerate().filter(|(_, reach)| 2 * **reach <= site) {
                let [low, middle, high] = self.spans[width][site - reach];
                closes = closes + opens[site - 2 * reach] * (low + middle + high);
            }
            forward.push([closes, span * after_span[0] + plain * after_plain[0]]);
        }
        forward
    }

    /// Turns the spans' weights into posteriors.
    fn backward(&mut self, forward: &[[Wide; 2]]) {
        let (sites, opening, reaches) = (self.sites(), self.layout.opening, self.layout.reaches());
        let total = forward[sites][0] + forward[sites][1];
        self.log_likelihood += total.log();
        self.plain = vec![Wide::NOTHING; sites];
        // The weight of all that follows a span, or a plain site, over the total.
        let mut after_span = vec![total.inverse(); sites + 1];
        let mut after_plain = total.inverse();
        for site in (0..sites).rev() {
            let opens = forward[site][0] * opening[0][1] + forward[site][1] * opening[1][1];
            let mut opened = Wide::NOTHING;
            for (width, &reach) in reaches.iter().enumerate().filter(|(_, reach)| site + 2 * **reach < sites) {
                let (levels, rest) = (&mut self.spans[width][site + reach], after_span[site + 2 * reach + 1]);
                opened = opened + (levels[0] + levels[1] + levels[2]) * rest;
                let around = opens * rest;
                *levels = levels.map(|weight| weight * around);
            }
            self.plain[site] = forward[site + 1][1] * after_plain;
            [after_span[site], after_plain] = [0, 1].map(|before| {
                let (stays, starts) = (after_plain * opening[before][0], opened * opening[before][1]);
                self.openings[before][0] += (forward[site][before] * stays).chance();
                self.openings[before][1] += (forward[site][before] * starts).chance();
                stays + starts
            });
        }
        // A span lies wholly inside the conversation.
        for (spans, &reach) in self.spans.iter_mut().zip(reaches) {
            spans[..reach.min(sites)].fill([Wide::NOTHING; LEVELS]);
            spans[sites.saturating_sub(reach)..].fill([Wide::NOTHING; LEVELS]);
        }
    }
}

fn log_likelihood_as_false_alarms(voice: &Voice) -> f64 {
    let (marks, judged) = (voice.annotation.marks.len() as f64, f64::from(voice.annotation.judged_sites()));
    let [silent, alarm] = voice.marking.false_alarm;
    marks * libm::log(alarm) + (judged - marks) * libm::log(silent)
}

/// Each span's prior share times its likelihood ratio: first as if all who judged its site were silent, then mended.
fn span_weights(voices: &[Voice], layout: &Layout, sites: usize) -> Vec<Vec<[Wide; LEVELS]>> {
    let mut changes = vec![[Wide::ONE; LEVELS]; sites + 1];
    for voice in voices {
        let missed = voice.marking.notice.map(|[no, _]| no);
        for range in &voice.annotation.judged {
            scale(&mut changes[range.start as usize], missed);
            scale(&mut changes[range.end as usize], missed.map(f64::recip));
        }
    }
    let mut silent = layout.level.map(|share| Wide::ONE * share);
    for change in &mut changes {
        silent = std::array::from_fn(|level| silent[level] * change[level]);
        *change = silent;
    }

    let of_width = |width: usize| {
        let shared = |levels: &[Wide; LEVELS]| levels.map(|weight| weight * layout.width[width]);
        let mut spans: Vec<_> = changes[..sites].iter().map(shared).collect();
        for voice in voices {
            let (aim, notice) = (Aim::new(voice.marking, layout, width), voice.marking.notice);
            let over_silence = notice.map(|[no, yes]| [1.0, yes / no]);
            for &window in voice.windows.iter().filter(|window| window.is_eventful(aim.span)) {
                let (support, rates) =
                    (aim.support(window), if window.judged & CENTRE == 0 { notice } else { over_silence });
                scale(&mut spans[window.site as usize], rates.map(|[no, yes]| no + yes * support));
            }
        }
        spans
    };
    (0..layout.reaches().len()).map(of_width).collect()
}

fn scale(weights: &mut [Wide; LEVELS], factors: [f64; LEVELS]) {
    weights.iter_mut().zip(factors).for_each(|(weight, factor)| *weight = *weight * factor);
}
