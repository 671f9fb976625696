//! The claims of Huang, Zhong & Passonneau 2015, sections 6 to 8.

use crowdseg_core::consistency::{Null, NullTest};
use crowdseg_core::study::Estimate;
use crowdseg_core::summary::Summary;

use super::{Check, Claim, NOT_IN, Outcome, Verdict};
use crate::ascending::missing_from;
use crate::questions::models::comparison;
use crate::questions::models::fits::{learnt, learnt_anywhere};
use crate::questions::people::scores;
use crate::words::{count, decimals, grouped, p_value, percent};
use crate::{Analysis, Method, Stage};

pub(super) const CLAIMS: &[Claim] = &[
    Claim {
        name: "more_boundaries",
        says: "The ID HMM finds more boundaries than a majority vote, and the DCD HMM more still.",
        there: "Vote 683, ID 991, DCD 1,324",
        rule: "Each step gains more boundaries than it loses, at 95%. A step fails if it is shown to add under a tenth. Partly: \
               one holds and one fails.",
        stages: &[],
        view: "overview",
        check: more_boundaries,
    },
    Claim {
        name: "nesting",
        says: "The ID HMM keeps every boundary of the vote, and the DCD HMM every one of the ID HMM.",
        there: "No exception",
        rule: "There is no exception, among boundaries enough to show that under 1 in 20 is one. Partly: there are some, \
               but shown to be under 1 in 20. It fails if they are shown to be more.",
        stages: &[],
        view: "overview",
        check: nesting,
    },
    Claim {
        name: "decisive",
        says: "The models' probabilities are very high or very low.",
        there: "83% in its Table 3",
        rule: "Where either model accepts a place, over 75% of their probabilities are within 0.1 of 0 or 1, at 95%. Sure is not the \
               same as right.",
        stages: &[],
        view: "conversation",
        check: decisive,
    },
    Claim {
        name: "enough_intervals",
        says: "Random halves of the marks give the same lengths of segments.",
        there: "Random halves differ by 0.014",
        rule: "The largest gap between two random halves' cumulative distributions averages 0.05 or less. It fails \
               if it is larger and most splits differ at p < .05.",
        stages: &[Stage::Splits],
        view: "intervals",
        check: enough_intervals,
    },
    Claim {
        name: "scores_alike",
        says: "The two models score the annotators alike.",
        there: "r = 0.80, in one conversation",
        rule: "The annotators' F-scores under the two correlate above 0.7, at 95%.",
        stages: &[],
        view: "annotators",
        check: scores_alike,
    },
    Claim {
        name: "order_holds",
        says: "Annotators keep their order from one conversation to the next (I&SI).",
        there: "Vote p = .008, DCD p = .02, ID p = 0",
        rule: "p is .05 or less under all three, against shuffled scores. A larger p counts against it only \
               with 20 conversations of each annotator, and if neither a flawless order nor a significant DC speaks for it.",
        stages: &[Stage::Rankings, Stage::Consistency],
        view: "consistency",
        check: order_holds,
    },
    Claim {
        name: "models_more_consistent",
        says: "By the stricter measure (DC), the models rank annotators consistently and the vote does not.",
        there: "Vote p = .06, DCD p = .0014, ID p = .0001",
        rule: "p is .05 or less under both models, and not under the vote. Partly: under the vote too. A larger p \
               counts against it only with 20 conversations of each annotator.",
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
    let steps = [[Method::Majority, Method::IdHmm], [Method::IdHmm, Method::DcdHmm]];
    Ok(Outcome { here, verdict: Verdict::of_each(steps.map(|step| adds_boundaries(analysis, step))) })
}

/// A step that adds less than this share of boundaries adds none to speak of. The paper's add 45% and 34%.
const SLIGHT_GAIN: f64 = 0.1;

/// Whether the second method is shown to find more than the first, or shown to find hardly any more.
fn adds_boundaries(analysis: &Analysis, methods: [Method; 2]) -> Option<bool> {
    let mut gained = 0;
    let mut lost = 0;
    let mut either = 0;
    for index in 0..analysis.conversations().len() {
        let [Some(before), Some(after)] = methods.map(|method| analysis.boundaries(index, method)) else { continue };
        let new = missing_from(after, before).count() as u64;
        gained += new;
        lost += missing_from(before, after).count() as u64;
        either += before.len() as u64 + new;
    }
    match Estimate::share(gained, gained + lost).and_then(|share| share.is_above(0.5)) {
        Some(gains) => Some(gains),
        None => {
            Estimate::share(gained.saturating_sub(lost), either)?.is_above(SLIGHT_GAIN).filter(|&is_above| !is_above)
        }
    }
}

fn nesting(analysis: &Analysis) -> Check {
    let [vote, id, _] = totals(analysis)?;
    let to_keep = Some(vote + id).filter(|&boundaries| boundaries > 0).ok_or("There are no boundaries to keep")?;
    let exceptions = comparison::exceptions(analysis).len() as u64;
    let here = format!("{} in {}", count(exceptions, "exception"), count(to_keep, "boundary"));
    let verdict = match Estimate::share(exceptions, to_keep).and_then(|share| share.is_above(0.05)) {
        Some(false) if exceptions == 0 => Verdict::Holds,
        Some(false) => Verdict::Partly,
        Some(true) => Verdict::Fails,
        None => Verdict::CannotTell,
    };
    Ok(Outcome { here, verdict })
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
    let sure = extreme.iter().filter(|&&is_extreme| is_extreme).count();
    let share = Estimate::share(sure as u64, extreme.len() as u64).ok_or("The models accept no place")?;
    Ok(Outcome { here: percent(share.value), verdict: Verdict::of_each([share.is_above(0.75)]) })
}

fn enough_intervals(analysis: &Analysis) -> Check {
    let splits = analysis.splits().ok_or(NOT_IN)?;
    let gap = Summary::of(splits.iter().map(|split| split.max_gap)).ok_or("There is too little to split")?.mean;
    let mostly_differ = 2 * splits.iter().filter(|split| split.p < 0.05).count() > splits.len();
    let shown = (gap <= 0.05 || mostly_differ).then_some(gap <= 0.05);
    Ok(Outcome { here: format!("They differ by {gap:.3}"), verdict: Verdict::of_each([shown]) })
}

fn scores_alike(analysis: &Analysis) -> Check {
    totals(analysis)?;
    let records = Some(scores::records(analysis, None)).filter(|records| records.len() >= 4);
    let records = records.ok_or("A correlation takes four annotators")?;
    let r = scores::correlation(&records, Method::DcdHmm, Method::IdHmm).ok_or("Their scores do not vary")?;
    // Fisher's z has a standard error of 1 / √(n − 3).
    let z = (libm::atanh(r) - libm::atanh(0.7)) * libm::sqrt(records.len() as f64 - 3.0);
    Ok(Outcome {
        here: format!("r = {}", decimals(r, 2)),
        verdict: Verdict::of_each([(z.abs() > 1.96).then_some(z > 0.0)]),
    })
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

/// Whether the usual annotator did so many conversations that a test which finds nothing counts against an order.
fn has_power(analysis: &Analysis) -> bool {
    analysis.corpus().annotations().count() >= 20 * analysis.corpus().annotators().len()
}

fn order_holds(analysis: &Analysis) -> Check {
    let (here, significant) = consistency(analysis, |test| test.isi_p)?;
    let (_, is_one_sided) = consistency(analysis, |test| test.dc_p)?;
    let is_flawless = |method| analysis.ranked(method).is_some_and(|ranked| ranked.ranking.inconsistencies == 0);
    // A small crowd's order is often good by chance, so that even a true one can miss this test's level.
    let counts_against = |at: usize| has_power(analysis) && !is_one_sided[at] && !is_flawless(RANKED_BY[at]);
    let shown = (0..RANKED_BY.len()).map(|at| (significant[at] || counts_against(at)).then_some(significant[at]));
    Ok(Outcome { here, verdict: Verdict::of_each(shown) })
}

fn models_more_consistent(analysis: &Analysis) -> Check {
    let (here, [vote, dcd, id]) = consistency(analysis, |test| test.dc_p)?;
    let verdict = match (dcd && id, vote) {
        (true, true) => Verdict::Partly,
        _ if !has_power(analysis) => Verdict::CannotTell,
        (true, false) => Verdict::Holds,
        (false, _) => Verdict::Fails,
    };
    Ok(Outcome { here, verdict })
}
