//! Exact inference in one conversation: forward-backward over the ways to tile it with spans and plain sites.
//!
//! Sites are t = 0, …, T − 1. A span of width w with its boundary at site c covers c − R, …, c + R, where R is the
//! width's reach, and it has a level l.
//!
//! Every likelihood is a ratio to that of the labels as false alarms alone, so a plain site weighs 1 and a span weighs
//! φ. Annotator j notices a boundary with chance n(j, l), then marks d sites from it with chance slip(j, w, d), and
//! raises false alarms at the rate q(j).
//!
//! ```text
//! g(j, t)    = 1 / q(j) if j marked t,   0 if j judged t and did not mark it,   1 if j did not judge t
//! σ(j, w, c) = Σ_{|d| ≤ R} slip(j, w, d) g(j, c + d)                          `Aim::support`
//! φ(w, c, l) = P(w) P(l) Π_j (1 − n(j, l) + n(j, l) σ(j, w, c))
//! ```
//!
//! Let x be what the tile before was, `span` or `plain`; the start counts as `span`. The next tile is a span with
//! chance o(x). F(t, x) weighs the tilings of the first t sites that end in x:
//!
//! ```text
//! F(0, span) = 1,   F(0, plain) = 0
//! O(t)            = Σ_x F(t, x) o(x)                                          a span opens at t
//! F(t + 1, plain) = Σ_x F(t, x) (1 − o(x))
//! F(t + 1, span)  = Σ_w O(t − 2R) Σ_l φ(w, t − R, l)                          over the widths with 2R ≤ t
//! Z               = F(T, span) + F(T, plain)
//! ```
//!
//! B(t, x) weighs the tilings of the sites from t on, after an x, and is divided by Z:
//!
//! ```text
//! B(T, x) = 1 / Z
//! U(t)    = Σ_w B(t + 2R + 1, span) Σ_l φ(w, t + R, l)                        over the widths with t + 2R < T
//! B(t, x) = (1 − o(x)) B(t + 1, plain) + o(x) U(t)
//! ```
//!
//! The fields of [`Pass`] follow from these.

use super::parameters::{LEVELS, Layout, Marking, Parameters, REACHES};
use super::wide::Wide;
use super::window::{Aim, CENTRE, Window, eventful_windows};
use crate::{Annotation, Conversation};

/// The values of x, as indices into the rows of `Layout::opening`.
const SPAN: usize = 0;
const PLAIN: usize = 1;

/// One annotator's labels on a conversation, with the rates by which they are weighed.
pub(super) struct AnnotatorLabels<'a> {
    pub annotation: &'a Annotation,
    /// n(j, ·), q(j), and their part of slip(j, ·, ·).
    pub marking: &'a Marking,
    /// Around each site where the widest span sees a mark, or is only partly judged.
    pub windows: Vec<Window>,
}

/// The posterior of one conversation.
pub(super) struct Pass<'a> {
    /// o(x), P(w) and P(l).
    pub layout: &'a Layout,
    pub annotators: Vec<AnnotatorLabels<'a>>,
    /// `spans[w][c][l]` = O(c − R) φ(w, c, l) B(c + R + 1, span): P(this span is in the tiling). Until the backward pass
    /// it holds φ.
    pub spans: Vec<Vec<[Wide; LEVELS]>>,
    /// `plain[t]` = F(t + 1, plain) B(t + 1, plain): P(the site lies in no span).
    pub plain: Vec<Wide>,
    /// How often x is expected to be followed by a plain site, and by a span:
    /// `openings[x]` = Σ_t F(t, x) ((1 − o(x)) B(t + 1, plain), o(x) U(t)).
    pub openings: [[f64; 2]; 2],
    /// log Z + Σ_j log P(the labels of j | false alarms alone).
    pub log_likelihood: f64,
}

impl<'a> Pass<'a> {
    /// `members` places each annotation among the annotators of `parameters`.
    pub(super) fn new(conversation: &'a Conversation, members: &[Option<usize>], parameters: &'a Parameters) -> Self {
        let layout = &parameters.layout;
        let sites = conversation.sites();
        let reach = REACHES[layout.reaches().len() - 1];
        let labels = |(annotation, &member)| AnnotatorLabels {
            annotation,
            marking: parameters.marking(member),
            windows: eventful_windows(annotation, sites, reach),
        };
        let annotators: Vec<_> = conversation.annotations.iter().zip(members).map(labels).collect();
        let mut spans = span_weights(&annotators, layout, sites as usize);
        let overweight = hold_known(&mut spans, &conversation.known);
        let log_likelihood = annotators.iter().map(log_likelihood_as_false_alarms).sum::<f64>() - overweight;
        let mut pass = Self { layout, annotators, spans, plain: Vec::new(), openings: [[0.0; 2]; 2], log_likelihood };
        let forward = pass.forward();
        pass.backward(&forward);
        pass
    }

    pub(super) fn sites(&self) -> usize {
        self.spans[0].len()
    }

    /// F(t, ·) for t = 0, …, T.
    fn forward(&self) -> Vec<[Wide; 2]> {
        let [after_span, after_plain] = self.layout.opening;
        let mut forward = Vec::with_capacity(self.sites() + 1);
        let mut opens = Vec::with_capacity(self.sites()); // O
        forward.push([Wide::ONE, Wide::NOTHING]);
        for site in 0..self.sites() {
            let [span, plain] = forward[site];
            opens.push(span * after_span[1] + plain * after_plain[1]);
            let mut closes = Wide::NOTHING; // F(t + 1, span)
            for (width, &reach) in self.layout.reaches().iter().enumerate().filter(|(_, reach)| 2 * **reach <= site) {
                let [low, middle, high] = self.spans[width][site - reach];
                closes = closes + opens[site - 2 * reach] * (low + middle + high);
            }
            forward.push([closes, span * after_span[0] + plain * after_plain[0]]);
        }
        forward
    }

    /// Runs through B, and on the way turns the spans' weights into posteriors and fills in the other fields.
    fn backward(&mut self, forward: &[[Wide; 2]]) {
        let sites = self.sites();
        let opening = self.layout.opening;
        let reaches = self.layout.reaches();
        let total = forward[sites][SPAN] + forward[sites][PLAIN]; // Z
        self.log_likelihood += total.log();
        self.plain = vec![Wide::NOTHING; sites];
        let mut after_span = vec![total.inverse(); sites + 1]; // B(·, span)
        let mut after_plain = total.inverse(); // B(t + 1, plain)
        for site in (0..sites).rev() {
            let opens = forward[site][SPAN] * opening[SPAN][1] + forward[site][PLAIN] * opening[PLAIN][1]; // O(t)
            let mut opened = Wide::NOTHING; // U(t)
            for (width, &reach) in reaches.iter().enumerate().filter(|(_, reach)| site + 2 * **reach < sites) {
                let levels = &mut self.spans[width][site + reach];
                let rest = after_span[site + 2 * reach + 1];
                opened = opened + (levels[0] + levels[1] + levels[2]) * rest;
                let around = opens * rest;
                *levels = levels.map(|weight| weight * around);
            }
            self.plain[site] = forward[site + 1][PLAIN] * after_plain;
            let backward = [SPAN, PLAIN].map(|before| {
                let stays = after_plain * opening[before][0];
                let starts = opened * opening[before][1];
                self.openings[before][0] += (forward[site][before] * stays).chance();
                self.openings[before][1] += (forward[site][before] * starts).chance();
                stays + starts
            });
            after_span[site] = backward[SPAN];
            after_plain = backward[PLAIN];
        }
        // A span lies wholly inside the conversation.
        for (spans, &reach) in self.spans.iter_mut().zip(reaches) {
            spans[..reach.min(sites)].fill([Wide::NOTHING; LEVELS]);
            spans[sites.saturating_sub(reach)..].fill([Wide::NOTHING; LEVELS]);
        }
    }
}

/// marks × log q(j) + (judged sites − marks) × log(1 − q(j)).
fn log_likelihood_as_false_alarms(labels: &AnnotatorLabels) -> f64 {
    let marks = labels.annotation.marks.len() as f64;
    let judged = f64::from(labels.annotation.judged_sites());
    let [silent, alarm] = labels.marking.false_alarm;
    marks * libm::log(alarm) + (judged - marks) * libm::log(silent)
}

/// φ, as `[w][c][l]`.
///
/// An annotator's factor is 1 − n where they were silent all through the span, and 1 where they judged none of it.
/// Nearly all are one or the other, so the product is first taken as if everyone who judged c were silent, and then
/// mended at the few windows where that is wrong.
fn span_weights(annotators: &[AnnotatorLabels], layout: &Layout, sites: usize) -> Vec<Vec<[Wide; LEVELS]>> {
    // The factors that enter and leave at each site. Their running product is P(l) Π (1 − n) over those who judged it.
    let mut changes = vec![[Wide::ONE; LEVELS]; sites + 1];
    for labels in annotators {
        let missed = labels.marking.notice.map(|[no, _]| no);
        for range in &labels.annotation.judged {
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
        for labels in annotators {
            let aim = Aim::new(labels.marking, layout, width);
            let notice = labels.marking.notice;
            let over_silence = notice.map(|[no, yes]| [1.0, yes / no]);
            for &window in labels.windows.iter().filter(|window| window.is_eventful(aim.span)) {
                let support = aim.support(window); // σ
                // Where they judged c, the weight already has their factor 1 − n.
                let rates = if window.judged & CENTRE == 0 { notice } else { over_silence };
                scale(&mut spans[window.site as usize], rates.map(|[no, yes]| no + yes * support));
            }
        }
        spans
    };
    (0..layout.reaches().len()).map(of_width).collect()
}

/// Makes a span overwhelming where a boundary is known to be, and negligible where none is. Returns the log of the
/// factor that this puts on every tiling that remains.
fn hold_known(spans: &mut [Vec<[Wide; LEVELS]>], known: &Annotation) -> f64 {
    const OVERWHELMING: f64 = 1e60;
    for (site, is_boundary) in known.labels() {
        let factor = if is_boundary { OVERWHELMING } else { OVERWHELMING.recip() };
        spans.iter_mut().for_each(|of_width| scale(&mut of_width[site as usize], [factor; LEVELS]));
    }
    known.marks.len() as f64 * libm::log(OVERWHELMING)
}

fn scale(weights: &mut [Wide; LEVELS], factors: [f64; LEVELS]) {
    weights.iter_mut().zip(factors).for_each(|(weight, factor)| *weight = *weight * factor);
}
