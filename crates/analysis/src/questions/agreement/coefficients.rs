//! Percent agreement, Cochran's Q and the coefficients that allow for chance (1993, Table 1).

use std::collections::BTreeMap;

use crowdseg_core::agreement::{Agreement, Cochran, Measure, Pairwise, Percent, Tallies, Undefined, alpha_interval};
use crowdseg_core::study::index::Index;
use crowdseg_core::study::{Estimate, Means};
use crowdseg_core::summary::Summary;
use crowdseg_core::{Conversation, Progress};
use crowdseg_formats::{Cell, Column, Kind, Table, row};
use serde::{Deserialize, Serialize};

use crate::columns::{CONVERSATION, NOTE, P, SPREAD, Spec, columns, spread_cells};
use crate::questions::{Reads, Work};
use crate::words::{percent, with_interval};
use crate::{Analysis, Settings};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Output {
    pub each: Vec<Coefficients>,
    pub cochran: Vec<Result<Cochran, Undefined>>,
    pub pooled: Coefficients,
    /// Near F1 between annotators, beside chance.
    pub means: Means,
    /// The agreement indices of every person in every conversation.
    pub index: Option<Summary>,
}

impl Output {
    /// The coefficients of one conversation or, with `None`, of the corpus.
    pub fn of(&self, conversation: Option<usize>) -> &Coefficients {
        conversation.map_or(&self.pooled, |index| &self.each[index])
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Coefficients {
    pub percent: Percent,
    pub alpha: Measure,
    pub alpha_interval: Option<[f64; 2]>,
    pub fleiss_kappa: Measure,
    /// The measures that compare annotators two at a time.
    pub pairwise: Pairwise,
}

impl Coefficients {
    pub fn alpha_estimate(&self) -> Option<Estimate> {
        Some(Estimate { value: self.alpha.ok()?, interval: self.alpha_interval })
    }
}

pub(in crate::questions) const STAGE: Work = Work { label: "Measuring agreement", needs: &[], reads: Reads::Votes };

pub(in crate::questions) fn inputs(settings: &Settings) -> impl PartialEq {
    (settings.ties_are_boundaries, settings.nearness())
}

pub(in crate::questions) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    let settings = analysis.settings();
    let coefficients = |everyone: &Tallies, complete: &Tallies, pairwise, alpha_interval| Coefficients {
        percent: everyone.percent(settings.ties_are_boundaries),
        alpha: everyone.alpha(),
        alpha_interval,
        fleiss_kappa: complete.fleiss_kappa(),
        pairwise,
    };
    let (pairwise, all_pairs) = Pairwise::of(analysis.corpus(), &mut |done| progress(done / 2.0));
    let mut measured = Vec::new();
    let mut each = Vec::new();
    for (conversation, pairwise) in analysis.conversations().iter().zip(pairwise) {
        let agreement = Agreement::of(conversation);
        let interval = alpha_interval(std::iter::once(&**conversation));
        each.push(coefficients(&agreement.tallies, &agreement.complete, pairwise, interval));
        measured.push(agreement);
        progress(0.5 + 0.5 * each.len() as f64 / analysis.conversations().len() as f64);
    }
    let everyone = measured.iter().map(|one| &one.tallies).sum();
    let interval = alpha_interval(analysis.conversations().iter().map(AsRef::as_ref));
    let pooled = coefficients(&everyone, &measured.iter().map(|one| &one.complete).sum(), all_pairs, interval);
    let near = settings.nearness();
    Output {
        each,
        cochran: measured.into_iter().map(|one| one.cochran).collect(),
        pooled,
        means: Means::of(&near.corpus_on_grid(analysis.corpus()), near),
        index: Summary::of(analysis.conversations().iter().flat_map(|one| indices(one))),
    }
}

fn indices(conversation: &Conversation) -> Vec<f64> {
    let index = Index::new(conversation);
    conversation.annotations.iter().filter_map(|one| index.of(one)).collect()
}

#[derive(Clone, Copy)]
pub struct Coefficient {
    pub name: &'static str,
    pub label: &'static str,
    pub value: fn(&Coefficients) -> Measure,
}

const fn coefficient(name: &'static str, label: &'static str, value: fn(&Coefficients) -> Measure) -> Coefficient {
    Coefficient { name, label, value }
}

/// Every measure, the three kinds of percent agreement first.
pub const COEFFICIENTS: &[Coefficient] = &[
    coefficient("all", "Agreement", |of| of.percent.all),
    coefficient("boundary", "On boundaries", |of| of.percent.boundary),
    coefficient("non_boundary", "On non-boundaries", |of| of.percent.non_boundary),
    coefficient("alpha", "Krippendorff's α", |of| of.alpha),
    coefficient("fleiss_kappa", "Fleiss's κ", |of| of.fleiss_kappa),
    coefficient("cohen_kappa", "Mean Cohen's κ", |of| of.pairwise.cohen_kappa),
    coefficient("b", "B", |of| of.pairwise.pooled.b()),
    coefficient("s", "S", |of| of.pairwise.pooled.s()),
    coefficient("pi_star", "π*", |of| of.pairwise.pi_star),
    coefficient("kappa_star", "κ*", |of| of.pairwise.kappa_star),
    coefficient("pk", "Pk", |of| of.pairwise.pooled.pk()),
    coefficient("window_diff", "WindowDiff", |of| of.pairwise.pooled.window_diff()),
];

pub(super) const SITES: Spec = ("sites", "Places", Kind::Count);
const SAMPLED: &str = "the pairwise measures rest on a sample of the pairs";

fn note(coefficients: &Coefficients, q: Option<Undefined>) -> Option<String> {
    let mut reasons: BTreeMap<Undefined, Vec<&str>> = BTreeMap::new();
    for (name, reason) in COEFFICIENTS.iter().map(|one| (one.label, (one.value)(coefficients).err())).chain([("Q", q)])
    {
        reason.into_iter().for_each(|reason| reasons.entry(reason).or_default().push(name));
    }
    let mut notes: Vec<_> = reasons.iter().map(|(reason, names)| format!("{}: {reason}", names.join(", "))).collect();
    notes.extend(coefficients.pairwise.sampled.then(|| SAMPLED.into()));
    (!notes.is_empty()).then(|| notes.join("; "))
}

pub fn table(analysis: &Analysis) -> Table {
    let mut header = columns(&[CONVERSATION, SITES]);
    let style = |place| if place < 3 { Kind::Percent } else { Kind::Decimals(3) };
    header.extend(COEFFICIENTS.iter().enumerate().map(|(place, one)| Column::new(one.name, one.label, style(place))));
    header.extend(columns(&[
        ("alpha_low", "α from", Kind::Decimals(3)),
        ("alpha_high", "α to", Kind::Decimals(3)),
        ("boundary_sites", "Boundaries", Kind::Count),
        ("non_boundary_sites", "Non-boundaries", Kind::Count),
        ("q", "Cochran's Q", Kind::Decimals(1)),
        ("df", "df", Kind::Count),
        P,
        NOTE,
    ]));
    let results = analysis.agreement().into_iter().flat_map(|output| output.each.iter().zip(&output.cochran));
    let rows = analysis.conversations().iter().zip(results).map(|(conversation, (of, cochran))| {
        let mut row = row![&*conversation.name, conversation.sites()];
        row.extend(COEFFICIENTS.iter().map(|one| Cell::from((one.value)(of).ok())));
        let (low, high) = of.alpha_interval.map(<(f64, f64)>::from).unzip();
        let (q, p) = cochran.as_ref().ok().map(|c| (c.q, c.p)).unzip();
        row.extend(row![low, high, of.percent.boundary_sites, of.percent.non_boundary_sites]);
        row.extend(row![q, conversation.sites().checked_sub(1), p, note(of, cochran.as_ref().err().copied())]);
        row
    });
    Table::new("agreement", header, rows.collect())
}

/// A row per measure: its value on the whole corpus, and its spread over conversations.
pub fn summary(analysis: &Analysis) -> Table {
    let rows = analysis.agreement().into_iter().flat_map(|output| {
        COEFFICIENTS.iter().map(move |one| {
            let pooled = (one.value)(&output.pooled);
            let (low, high) =
                output.pooled.alpha_interval.filter(|_| one.name == "alpha").map(<(f64, f64)>::from).unzip();
            let spread = spread_cells(output.each.iter().filter_map(|of| (one.value)(of).ok()));
            let note = pooled.err().map(|reason| reason.to_string());
            [row![one.name, one.label, pooled.ok(), low, high], spread, row![note]].concat()
        })
    });
    let start = [
        ("measure", "Name", Kind::Text),
        ("label", "Measure", Kind::Text),
        ("pooled", "All together", Kind::Decimals(3)),
        ("low", "95% from", Kind::Decimals(3)),
        ("high", "95% to", Kind::Decimals(3)),
    ];
    Table::new("agreement_summary", columns(&[&start[..], &SPREAD, &[NOTE]].concat()), rows.collect())
}

/// The parts of Q: a row for each conversation and number of votes that occurs in it.
pub fn strength(analysis: &Analysis) -> Table {
    let tests = analysis.conversations().iter().zip(analysis.agreement().map_or(&[][..], |output| &output.cochran));
    let rows = tests.flat_map(|(conversation, cochran)| {
        let parts = cochran.iter().flat_map(|cochran| &cochran.parts);
        parts.map(|part| row![&*conversation.name, part.strength, part.sites, part.q, part.p])
    });
    let header = [CONVERSATION, ("strength", "Votes", Kind::Count), SITES, ("q", "Part of Q", Kind::Decimals(1)), P];
    Table::new("strength", columns(&header), rows.collect())
}

pub fn finding(of: &Coefficients) -> String {
    let (Ok(all), false) = (of.percent.all, of.alpha == Err(Undefined::NoOverlap)) else {
        return "Agreement cannot be measured, because no place was judged by two annotators.".into();
    };
    let majority = match of.percent.boundary {
        Ok(share) => format!(
            "An annotator sides with the majority at {} of all places, and at {} of those where the majority has a boundary.",
            percent(all),
            percent(share)
        ),
        Err(_) => "No place has a majority for a boundary, so agreement with the majority says nothing here.".into(),
    };
    let alpha = of
        .alpha_estimate()
        .map(|alpha| format!(" Krippendorff's α, which is 0 by chance and 1 at best, is {}.", with_interval(alpha, 2)));
    majority + &alpha.unwrap_or_default()
}

/// Why high percent agreement stands beside an α that is undefined, or low and yet above chance, where it does.
pub fn paradox(of: &Coefficients) -> Option<String> {
    let all = of.percent.all.ok()?;
    let sites = of.percent.boundary_sites + of.percent.non_boundary_sites;
    match of.alpha {
        Err(Undefined::NoVariation) => Some(
            "Agreement is perfect, yet α is undefined: every label is the same, so chance alone predicts perfect \
             agreement and there is nothing beyond it to measure."
                .into(),
        ),
        Ok(_) if of.percent.boundary_sites == 0 || !of.alpha_estimate()?.is_above(0.0)? => None,
        Ok(alpha) if all >= 0.8 && alpha < 0.667 && 2 * of.percent.boundary_sites < sites => Some(format!(
            "Agreement of {} and an α of {alpha:.2} do not contradict each other. The majority finds no boundary at {} of \
             the places, and agreeing on those is easy. α discounts that, and also counts a mark one place away as \
             a full disagreement. Report both, with the agreement on boundaries.",
            percent(all),
            percent(of.percent.non_boundary_sites as f64 / sites as f64)
        )),
        _ => None,
    }
}
