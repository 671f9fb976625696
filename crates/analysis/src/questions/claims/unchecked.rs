//! What the 2015 paper takes for granted, and left to future work to check on held-out annotators.

use crowdseg_core::study::Bootstrap;

use super::{Check, Claim, NOT_IN, Outcome, Verdict};
use crate::questions::checks::advice::{SLIGHT, is_clear, is_too_small};
use crate::questions::checks::held_out::Output;
use crate::{Analysis, Method, Stage};

const RULE: &str = "The boundaries that both models accept predict left-out annotators better by near F1, at 95%. \
                    It does not hold if they do worse, or could lead by no more than 0.02.";

pub(super) const CLAIMS: &[Claim] = &[
    Claim {
        name: "beats_vote",
        says: "The models' labels are better than a majority vote's.",
        there: "Not checked",
        rule: RULE,
        stages: &[Stage::HeldOut],
        view: "methods",
        check: |analysis| beats(analysis, |check| Some(&check.of(Method::Majority)?.near_f1)),
    },
    Claim {
        name: "beats_dawid_skene",
        says: "Modelling the sequence pays: they are better than Dawid-Skene's, which ignores it.",
        there: "Not checked",
        rule: RULE,
        stages: &[Stage::HeldOut],
        view: "methods",
        check: |analysis| beats(analysis, |check| Some(&check.of(Method::DawidSkene)?.near_f1)),
    },
    Claim {
        name: "beats_peaks",
        says: "They are better than the peaks of the smoothed vote, which event segmentation research uses.",
        there: "Not checked",
        rule: RULE,
        stages: &[Stage::HeldOut],
        view: "methods",
        check: |analysis| beats(analysis, |check| Some(&check.peaks()?.near_f1)),
    },
];

fn beats(analysis: &Analysis, rival: fn(&Output) -> Option<&Bootstrap>) -> Check {
    let check = analysis.held_out().ok_or(NOT_IN)?;
    let scores = check.of(Method::Final).zip(rival(check)).filter(|_| !is_too_small(check));
    let (models, rival) = scores.ok_or("There are too few labels to leave annotators out")?;
    let lead = models.near_f1.minus(rival);
    let scores = format!("Near F1: {:.2} against {:.2}", models.near_f1.value, rival.value);
    // On marks that share nothing, F1 rewards whichever method accepts most.
    let (verdict, remark) = match is_clear(&models.f1_over_chance) {
        false => (Verdict::CannotTell, ", not clearly above chance"),
        true if is_clear(&lead) => (Verdict::Holds, ""),
        true if lead.estimate().high().is_some_and(|high| high < SLIGHT) => (Verdict::Fails, ""),
        true => (Verdict::CannotTell, ", which may be chance"),
    };
    Ok(Outcome { here: scores + remark, verdict })
}
