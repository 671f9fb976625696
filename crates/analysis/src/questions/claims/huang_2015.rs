//! The claims of Huang, Zhong & Passonneau 2015, sections 6 to 8.

use crowdseg_core::consistency::{Null, NullTest};
use crowdseg_core::summary::Summary;

use super::{Check, Claim, NOT_IN, Outcome, Verdict};
use crate::questions::models::comparison;
use crate::questions::models::fits::{learnt, learnt_anywhere};
use crate::questions::people::scores;
use crate::words::{count, grouped, p_value, percent};
use crate::{Analysis, Method, Stage};

pub(super) const CLAIMS: &[Claim] = &[
    Claim {
        name: "more_boundaries",
        says: "The ID HMM finds more boundaries than a majority vote, and the DCD HMM more still.",
        there: "Vote 683, ID 991, DCD 1,324",
        rule: "The totals rise in that order. Partly: both models find more than the vote.",
        stages: &[],
        view: "overview",
        check: more_boundaries,
    },
    Claim {
        name: "nesting",
        says: "The ID HMM keeps every boundary of the vote, and the DCD HMM every one of the ID HMM.",
        there: "No exception",
        rule: "There is no exception. Partly: at most 1 boundary in 20 is one.",
        stages: &[],
        view: "overview",
        check: nesting,
    },
    Claim {
        name: "decisive",
        says: "The models' probabilities are very high or very low.",
        there: "83% in its Table 3",
        rule: "Where either model accepts a site, 75% of their probabilities are within 0.1 of 0 or 1. Sure is not the \
               same as right.",
        stages: &[],
        view: "conversation",
        check: decisive,
    },
    Claim {
        name: "enough_intervals",
        says: "There are enough marks to learn how long segments are.",
        there: "Random halves differ by 0.014",
        rule: "The largest gap between two random halves' cumulative distributions averages 0.05 or less.",
        stages: &[Stage::Splits],
        view: "intervals",
        check: enough_intervals,
    },
    Claim {
        name: "scores_alike",
        says: "The two models score the annotators alike.",
        there: "r = 0.80, in one conversation",
        rule: "The annotators' F-scores under the two correlate at 0.7 or more.",
        stages: &[],
        view: "annotators",
        check: scores_alike,
    },
    Claim {
        name: "order_holds",
        says: "Annotators keep their order from one conversation to the next (I&SI).",
        there: "Vote p = .008, DCD p = .02, ID p = 0",
        rule: "p is .05 or less under all three, against shuffled scores. Partly: under some. It cannot be told if \
               each of the rest has a flawless order all the same, or a significant DC.",
        stages: &[Stage::Rankings, Stage::Consistency],
        view: "consistency",
        check: order_holds,
    },
    Claim {
        name: "models_more_consistent",
        says: "By the stricter measure (DC), the models rank annotators consistently and the vote does not.",
        there: "Vote p = .06, DCD p = .0014, ID p = .0001",
        rule: "p is .05 or less under both models, and not under the vote. Partly: under the vote too.",
        stages: &[Stage::Rankings, Stage::Consistency],
        view: "consistency",
        check: models_more_consistent,
    },
    Claim {
        name: "descriptions",
        says: "Annotators' descriptions of a segment tell the same story.",
        there: "By reading them",
        rule: "Only a reader can tell.",
        stages: &[],
        view: "habits",
        check: |analysis| match analysis.corpus().annotations().any(|one| !one.descriptions.is_empty()) {
            true => Err("There are descriptions for you to read"),
            false => Err("There are no descriptions"),
        },
    },
];

const UNFITTED: &str = "The labels are too few or too alike to fit both models";

/// The boundaries of the vote, the ID HMM and the DCD HMM.
fn totals(analysis: &Analysis) -> Result<[u64; 3], &'static str> {
    let total = |method| comparison::total(analysis, method).filter(|_| learnt_anywhere(analysis)).ok_or(UNFITTED);
    Ok([total(Method::Majority)?, total(Method::IdHmm)?, total(Method::DcdHmm)?])
}

fn more_boundaries(analysis: &Analysis) -> Check {
    let [vote, id, dcd] = totals(analysis)?;
    let here = format!("Vote {}, ID {}, DCD {}", grouped(vote), grouped(id), grouped(dcd));
    Ok(Outcome { here, verdict: Verdict::of(vote < id && id < dcd, vote < id.min(dcd)) })
}

fn nesting(analysis: &Analysis) -> Check {
    let [vote, id, _] = totals(analysis)?;
    let to_keep = Some(vote + id).filter(|&boundaries| boundaries > 0).ok_or("There are no boundaries to keep")?;
    let exceptions = comparison::exceptions(analysis).len() as u64;
    let here = format!("{} in {}", count(exceptions, "exception"), count(to_keep, "boundary"));
    Ok(Outcome { here, verdict: Verdict::of(exceptions == 0, 20 * exceptions <= to_keep) })
}

fn decisive(analysis: &Analysis) -> Check {
    totals(analysis)?;
    let mut extreme = Vec::new();
    for index in (0..analysis.conversations().len()).filter(|&index| learnt(analysis, index)) {
        let models = [Method::DcdHmm, Method::IdHmm];
        let mut sites = models.map(|model| analysis.boundaries(index, model).unwrap_or_default()).concat();
        sites.sort();
        sites.dedup();
        for posterior in models.iter().filter_map(|&model| analysis.posterior(index, model)) {
            extreme.extend(sites.iter().map(|&site| (posterior[site as usize] - 0.5).abs() >= 0.4));
        }
    }
    let share = Summary::of(extreme.into_iter().map(f64::from)).ok_or("The models accept no site")?.mean;
    Ok(Outcome { here: percent(share), verdict: Verdict::of(share >= 0.75, false) })
}

fn enough_intervals(analysis: &Analysis) -> Check {
    let gaps = analysis.splits().ok_or(NOT_IN)?.iter().map(|split| split.max_gap);
    let gap = Summary::of(gaps).ok_or("There is too little to split")?.mean;
    Ok(Outcome { here: format!("They differ by {gap:.3}"), verdict: Verdict::of(gap <= 0.05, false) })
}

fn scores_alike(analysis: &Analysis) -> Check {
    totals(analysis)?;
    let records = Some(scores::records(analysis, None)).filter(|records| records.len() >= 4);
    let records = records.ok_or("A correlation takes four annotators")?;
    let r = scores::correlation(&records, Method::DcdHmm, Method::IdHmm).ok_or("Their scores do not vary")?;
    Ok(Outcome { here: format!("r = {r:.2}"), verdict: Verdict::of(r >= 0.7, false) })
}

const RANKED_BY: [Method; 3] = [Method::Majority, Method::DcdHmm, Method::IdHmm];

/// The p-values in words, and whether that of the vote, the DCD HMM and the ID HMM is significant.
fn consistency(analysis: &Analysis, p: fn(&NullTest) -> f64) -> Result<(String, [bool; 3]), &'static str> {
    totals(analysis)?;
    let lacking = "It takes two conversations with annotators in common";
    let mut names = Vec::from_iter(analysis.corpus().annotations().map(|one| &one.annotator));
    names.sort();
    if names.chunk_by(|a, b| a == b).filter(|same| same.len() > 1).count() < 2 {
        return Err(lacking);
    }
    analysis.rankings().and(analysis.consistency()).ok_or(NOT_IN)?;
    let p = |method| analysis.null_test(method, Null::Shuffle).map(p).ok_or("Nobody can be ranked");
    let [vote, dcd, id] = RANKED_BY.map(p);
    let all = [vote?, dcd?, id?];
    let [vote, dcd, id] = all.map(p_value);
    Ok((format!("Vote {vote}, DCD {dcd}, ID {id}"), all.map(|p| p <= 0.05)))
}

fn order_holds(analysis: &Analysis) -> Check {
    let (here, significant) = consistency(analysis, |test| test.isi_p)?;
    let (_, is_one_sided) = consistency(analysis, |test| test.dc_p)?;
    let is_flawless = |method| analysis.ranked(method).is_some_and(|ranked| ranked.ranking.inconsistencies == 0);
    // A small crowd's order is often good by chance, so that even a true one can miss this test's level.
    let may_hold = (0..RANKED_BY.len()).all(|at| significant[at] || is_one_sided[at] || is_flawless(RANKED_BY[at]));
    Ok(match Verdict::of_each(significant.into_iter()) {
        Verdict::Partly | Verdict::Fails if may_hold => {
            Outcome { here: format!("{here}; but this test is weak on these data"), verdict: Verdict::CannotTell }
        }
        verdict => Outcome { here, verdict },
    })
}

fn models_more_consistent(analysis: &Analysis) -> Check {
    let (here, [vote, dcd, id]) = consistency(analysis, |test| test.dc_p)?;
    Ok(Outcome { here, verdict: Verdict::of(dcd && id && !vote, dcd && id) })
}
