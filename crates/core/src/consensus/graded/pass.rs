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
//! Each F is a sum, and the share of each term is the chance that it is the way in which a tiling came there. The
//! backward pass starts from P(T, x) = F(T, x) / Z and hands those chances back, share by share:
//!
//! ```text
//! P(w, t − R, l) = P(t + 1, span) O(t − 2R) φ(w, t − R, l) / F(t + 1, span)   this span is in the tiling
//! U(t)           = Σ_w Σ_l P(w, t + R, l)                                     a span opens at t
//! P(t, x)        = P(t + 1, plain) F(t, x) (1 − o(x)) / F(t + 1, plain) + U(t) F(t, x) o(x) / O(t)
//! ```

use super::labels::{Factors, Labels};
use super::parameters::{LEVELS, Layout, Parameters};
use super::weight::{Weight, Wide};
use crate::Annotation;

/// The values of x, as indices into the rows of `Layout::opening`.
const SPAN: usize = 0;
const PLAIN: usize = 1;

/// What a known label multiplies or divides the weight of a span by.
const OVERWHELMING: f64 = 1e60;

/// A number for each span, as `[w][c][l]`.
type Spans<W> = Vec<Vec<[W; LEVELS]>>;

/// The posterior of one conversation.
pub(super) struct Pass {
    /// P(w, c, l).
    pub spans: Spans<f64>,
    /// How often x is expected to be followed by a plain site, and by a span: the sums over t of the two terms of P(t, x).
    pub openings: [[f64; 2]; 2],
    /// log Z + Σ_j log P(the labels of j | false alarms alone).
    pub log_likelihood: f64,
}

/// What the forward pass leaves to the backward one.
struct Shares {
    /// Each span's share of F(c + R + 1, span).
    spans: Spans<f64>,
    /// `origins[t][x]`: the shares of x in F(t + 1, plain) and in O(t).
    origins: Vec<[[f64; 2]; 2]>,
    /// P(T, ·).
    last: [f64; 2],
    /// log Z.
    log_total: f64,
}

impl Pass {
    /// `factors` are those of `parameters`, for the patterns that were laid out with `labels`.
    pub(super) fn new(labels: &Labels, factors: &Factors, parameters: &Parameters) -> Self {
        if has_moderate_weights(labels, parameters) {
            Self::weighed_in::<f64>(labels, factors, parameters)
        } else {
            Self::weighed_in::<Wide>(labels, factors, parameters)
        }
    }

    pub(super) fn weighed_in<W: Weight>(labels: &Labels, factors: &Factors, parameters: &Parameters) -> Self {
        let mut spans = span_weights::<W>(labels, factors, parameters);
        let overweight = hold_known(&mut spans, &labels.conversation.known);
        let mut pass = backward(forward(spans, &parameters.layout), &parameters.layout);
        pass.log_likelihood += log_likelihood_as_false_alarms(labels, parameters) - overweight;
        pass
    }

    pub(super) fn sites(&self) -> usize {
        self.spans[0].len()
    }
}

/// Whether every φ, and every product on the way to one, lies so far within the range of an `f64` that [`forward`]
/// cannot leave it. An annotator's factor is no less than 1 − n and no more than 1 / q.
fn has_moderate_weights(labels: &Labels, parameters: &Parameters) -> bool {
    let markings = labels.members.iter().map(|&member| parameters.marking(member));
    let least: f64 = markings.clone().map(|one| one.notice.iter().fold(1.0, |least, [no, _]| no.min(least))).product();
    let most: f64 = markings.map(|one| one.false_alarm[1].recip()).product();
    let known = if labels.conversation.known.judged.is_empty() { 1.0 } else { OVERWHELMING };
    least / known > 1e-200 && most * known < 1e240
}

/// Runs through F, and on the way turns the spans' weights into their shares.
fn forward<W: Weight>(mut spans: Spans<W>, layout: &Layout) -> Shares {
    let sites = spans[0].len();
    let reaches = layout.reaches();
    let [after_span, after_plain] = layout.opening;
    let mut origins = Vec::with_capacity(sites);
    let mut opens = vec![W::NOTHING; sites]; // O
    let mut span = W::ONE; // F(t, span)
    let mut plain = W::NOTHING; // F(t, plain)
    // The log of what those, and each O that is still needed, are held divided by.
    let mut log_scale = 0.0;
    for site in 0..sites {
        let staying = [span * after_span[0], plain * after_plain[0]];
        let opening = [span * after_span[1], plain * after_plain[1]];
        plain = staying[SPAN] + staying[PLAIN];
        opens[site] = opening[SPAN] + opening[PLAIN];
        let per_whole = [plain.inverse(), opens[site].inverse()];
        let origin = |x: usize| [(staying[x] * per_whole[0]).chance(), (opening[x] * per_whole[1]).chance()];
        origins.push([origin(SPAN), origin(PLAIN)]);

        let closing = || reaches.iter().take_while(|&&reach| 2 * reach <= site);
        span = W::NOTHING;
        for (spans, reach) in spans.iter().zip(closing()) {
            let [low, middle, high] = spans[site - reach];
            span = span + opens[site - 2 * reach] * (low + middle + high);
        }
        let per_span = span.inverse();
        for (spans, reach) in spans.iter_mut().zip(closing()) {
            let share = opens[site - 2 * reach] * per_span;
            spans[site - reach].iter_mut().for_each(|weight| *weight = *weight * share);
        }

        let total = span + plain;
        if total.needs_rescaling() {
            let factor = total.inverse();
            let needed = &mut opens[site.saturating_sub(2 * reaches[reaches.len() - 1])..=site];
            needed.iter_mut().for_each(|open| *open = *open * factor);
            span = span * factor;
            plain = plain * factor;
            log_scale += total.log();
        }
    }
    let total = span + plain;
    let as_chances = |spans: Vec<[W; LEVELS]>| spans.into_iter().map(|levels| levels.map(W::chance)).collect();
    Shares {
        spans: spans.into_iter().map(as_chances).collect(),
        origins,
        last: [span, plain].map(|end| (end * total.inverse()).chance()),
        log_total: log_scale + total.log(),
    }
}

fn backward(Shares { mut spans, origins, last, log_total }: Shares, layout: &Layout) -> Pass {
    let sites = origins.len();
    let reaches = layout.reaches();
    let mut openings = [[0.0; 2]; 2];
    let mut opened = vec![0.0; sites]; // U
    let mut ending = last; // P(t + 1, ·)
    for (site, origin) in origins.iter().enumerate().rev() {
        for (spans, reach) in spans.iter_mut().zip(reaches).take_while(|(_, reach)| 2 * **reach <= site) {
            let levels = &mut spans[site - reach];
            opened[site - 2 * reach] += (levels[0] + levels[1] + levels[2]) * ending[SPAN];
            levels.iter_mut().for_each(|share| *share *= ending[SPAN]);
        }
        let next = [ending[PLAIN], opened[site]];
        for before in [SPAN, PLAIN] {
            let stays = origin[before][0] * next[0];
            let starts = origin[before][1] * next[1];
            openings[before][0] += stays;
            openings[before][1] += starts;
            ending[before] = stays + starts;
        }
    }
    // A span lies wholly inside the conversation.
    for (spans, &reach) in spans.iter_mut().zip(reaches) {
        spans[..reach.min(sites)].fill([0.0; LEVELS]);
        spans[sites.saturating_sub(reach)..].fill([0.0; LEVELS]);
    }
    Pass { spans, openings, log_likelihood: log_total }
}

/// Σ_j marks × log q(j) + (judged sites − marks) × log(1 − q(j)).
fn log_likelihood_as_false_alarms(labels: &Labels, parameters: &Parameters) -> f64 {
    let of_one = |(annotation, &member): (&Annotation, &_)| {
        let marks = annotation.marks.len() as f64;
        let judged = f64::from(annotation.judged_sites());
        let [silent, alarm] = parameters.marking(member).false_alarm;
        marks * libm::log(alarm) + (judged - marks) * libm::log(silent)
    };
    labels.conversation.annotations.iter().zip(&labels.members).map(of_one).sum()
}

/// φ.
///
/// An annotator's factor is 1 − n where they were silent all through the span, and 1 where they judged none of it.
/// Nearly all are one or the other, so the product is first taken as if everyone who judged c were silent, and then
/// mended at the few sightings where that is wrong.
fn span_weights<W: Weight>(labels: &Labels, factors: &Factors, parameters: &Parameters) -> Spans<W> {
    let layout = &parameters.layout;
    let sites = labels.conversation.sites() as usize;
    let mut spans = Vec::from_iter(factors.0.iter().map(|_| Vec::with_capacity(sites)));
    let mut fill_up_to = |site: usize, silent: [W; LEVELS]| {
        for (spans, share) in spans.iter_mut().zip(layout.width).filter(|(spans, _)| spans.len() < site) {
            spans.resize(site, silent.map(|weight| weight * share));
        }
    };
    // P(l) Π (1 − n) over those who judge the sites from the latest edge on.
    let mut silent = layout.level.map(|share| W::ONE * share);
    for edge in &labels.edges {
        fill_up_to(edge.site as usize, silent);
        let missed = parameters.marking(edge.member).notice.map(|[no, _]| no);
        scale(&mut silent, if edge.starts { missed } else { missed.map(f64::recip) });
    }
    fill_up_to(sites, silent);

    for ((spans, sightings), factors) in spans.iter_mut().zip(&labels.sightings).zip(&factors.0) {
        sightings.iter().for_each(|seen| scale(&mut spans[seen.site as usize], factors[seen.pattern as usize]));
    }
    spans
}

/// Makes a span overwhelming where a boundary is known to be, and negligible where none is. Returns the log of the
/// factor that this puts on every tiling that remains.
fn hold_known<W: Weight>(spans: &mut Spans<W>, known: &Annotation) -> f64 {
    for (site, is_boundary) in known.labels() {
        let factor = if is_boundary { OVERWHELMING } else { OVERWHELMING.recip() };
        spans.iter_mut().for_each(|of_width| scale(&mut of_width[site as usize], [factor; LEVELS]));
    }
    known.marks.len() as f64 * libm::log(OVERWHELMING)
}

fn scale<W: Weight>(weights: &mut [W; LEVELS], factors: [f64; LEVELS]) {
    weights.iter_mut().zip(factors).for_each(|(weight, factor)| *weight = *weight * factor);
}
