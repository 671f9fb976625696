//! A paragraph for the methods section of a paper, filled in from the run.

use std::collections::{BTreeMap, BTreeSet};

use crowdseg_core::hazard::HazardKind;

use super::provenance::{Provenance, VERSION};
use super::{results, works};
use crate::project::exclusion::Report;
use crate::words::{count, grouped, list};
use crate::{Analysis, Axis, Method, Settings};

/// What was analysed, how, and what came of it; a paragraph of results; and a line for each work cited.
///
/// Agreement and each of the results are reported if their stages are in.
pub fn paragraph(analysis: &Analysis, method: Method, provenance: &Provenance) -> String {
    let settings = analysis.settings();
    let sentences = [
        Some(data(analysis)),
        conditions(analysis),
        bins(analysis),
        exclusions(&provenance.exclusions),
        edits(provenance),
        agreement(analysis),
        Some(describe(analysis, method)),
        known_labels(analysis, method),
        segment_lengths(settings, method, Axis::of_corpus(analysis.corpus())),
        fitting(settings, method),
        Some(outcome(analysis, method)),
        stand_ins(analysis, method),
        convergence(analysis, method),
        decisions(analysis, method),
        Some(format!("The analysis used crowdseg {VERSION} with seed {}.", settings.seed)),
    ];
    let mut text = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
    text.extend(results::paragraph(analysis).map(|results| format!("\n\nResults\n{results}")));
    works::with_references(&text)
}

fn data(analysis: &Analysis) -> String {
    let corpus = analysis.corpus();
    let conversations = analysis.conversations();
    let sizes = || conversations.iter().map(|conversation| conversation.annotations.len() as u64);
    let least = sizes().min().unwrap_or(0);
    let most = sizes().max().unwrap_or(0);
    let each = match (conversations.len(), least == most) {
        (1, _) => String::new(),
        (_, true) => format!(" ({} per conversation)", grouped(most)),
        (_, false) => format!(" ({} to {} per conversation)", grouped(least), grouped(most)),
    };
    let (timed, spoken): (Vec<_>, Vec<_>) = conversations.iter().partition(|one| one.timeline.is_some());
    let seconds: f64 = timed.iter().filter_map(|one| one.timeline).map(|timeline| timeline.duration).sum();
    let utterances: u64 = spoken.iter().map(|one| u64::from(one.utterances)).sum();
    let extent = [
        (!spoken.is_empty()).then(|| count(utterances, "utterance")),
        (!timed.is_empty()).then(|| format!("{} s in all", grouped(seconds.round() as u64))),
    ];
    let presses: usize = corpus.annotations().map(|one| one.times.len().max(one.marks.len())).sum();
    format!(
        "Segment boundaries in {} ({}) were marked by {}{each}, for a total of {}.",
        count(conversations.len(), "conversation"),
        list(&Vec::from_iter(extent.into_iter().flatten()), 2),
        count(corpus.annotators().len(), "annotator"),
        if spoken.is_empty() { count(presses, "mark") } else { count(corpus.labels(), "label") },
    )
}

fn conditions(analysis: &Analysis) -> Option<String> {
    let mut values = BTreeMap::<&str, BTreeSet<&str>>::new();
    for (name, value) in analysis.conversations().iter().flat_map(|conversation| &conversation.conditions) {
        values.entry(name).or_default().insert(value);
    }
    let named = |(name, values): (&str, BTreeSet<&str>)| format!("{name} ({})", list(&Vec::from_iter(values), 6));
    let conditions: Vec<String> = values.into_iter().filter(|(_, values)| values.len() > 1).map(named).collect();
    (!conditions.is_empty())
        .then(|| format!("A stimulus was analysed as a separate conversation for each {}.", list(&conditions, 4)))
}

fn bins(analysis: &Analysis) -> Option<String> {
    let widths = analysis.conversations().iter().filter_map(|conversation| Axis::of(conversation).bin_seconds());
    let widths: BTreeSet<String> = widths.map(|width| format!("{width} s")).collect();
    (!widths.is_empty()).then(|| {
        let widths = list(&Vec::from_iter(widths), 4);
        format!("Time was cut into bins of {widths}, and each mark went to the nearest edge between two bins, a site.")
    })
}

fn exclusions(reports: &[Report]) -> Option<String> {
    let sentence = |Report { rule, among, caught, left_out, .. }: &Report| {
        let kept = (left_out < caught).then(|| format!(", and kept {} more who did", caught - left_out));
        format!(
            "Of {} at first, we excluded {left_out} who {rule}{}.",
            count(*among, "annotator"),
            kept.unwrap_or_default()
        )
    };
    (!reports.is_empty()).then(|| Vec::from_iter(reports.iter().map(sentence)).join(" "))
}

fn edits(provenance: &Provenance) -> Option<String> {
    let tally = provenance.tally;
    let by_rule: usize = provenance.exclusions.iter().map(|report| report.names).sum();
    let done = [
        (provenance.unread_files, "set aside", "unreadable file", ""),
        (tally.left_out.saturating_sub(by_rule), "left out", "further annotator", ""),
        (tally.recast, "changed the role of", "annotator", ""),
        (tally.merged, "merged", "annotator name", " into others"),
        (tally.unmerged, "tried to merge", "annotator name", " that stayed apart where the labels or roles conflict"),
        (tally.flipped, "changed", "label", ""),
    ];
    let done = done.iter().filter(|edit| edit.0 > 0);
    let done: Vec<_> =
        done.map(|(number, verb, noun, rest)| format!("{verb} {}{rest}", count(*number, noun))).collect();
    (!done.is_empty()).then(|| format!("Before the analysis we {}.", list(&done, done.len())))
}

fn agreement(analysis: &Analysis) -> Option<String> {
    let pooled = &analysis.agreement()?.pooled;
    let share = pooled.percent.all.ok()?;
    let alpha = pooled.alpha.ok()?;
    let on_boundaries = pooled.percent.boundary.map(|share| format!(" and {:.1}% on its boundaries", 100.0 * share));
    let interval = pooled.alpha_interval.map(|(low, high)| format!("95% bootstrap interval {low:.2} to {high:.2}; "));
    Some(format!(
        "Agreement with the majority (Passonneau & Litman, 1993) was {:.1}% overall{}, and α was {alpha:.2} \
         ({}Krippendorff, 2004).",
        100.0 * share,
        on_boundaries.unwrap_or_default(),
        interval.unwrap_or_default(),
    ))
}

fn describe(analysis: &Analysis, method: Method) -> String {
    let settings = analysis.settings();
    let model = match method {
        Method::Consensus => return describe_consensus(analysis),
        Method::Majority => {
            let share = if settings.ties_are_boundaries { "at least" } else { "more than" };
            return format!("A site was a boundary where {share} half of the annotators who judged it had marked it.");
        }
        Method::DawidSkene => "the model of Dawid & Skene (1979)",
        Method::DcdHmm => "the double-chain hidden Markov model of Huang, Zhong & Passonneau (2015)",
        Method::IdHmm => "the interval-dependent hidden Markov model of Huang, Zhong & Passonneau (2015)",
        Method::Final => {
            "both the double-chain and the interval-dependent hidden Markov model of Huang, Zhong & Passonneau (2015)"
        }
    };
    format!("A site was a boundary where its posterior probability exceeded {} under {model}.", settings.threshold)
}

fn describe_consensus(analysis: &Analysis) -> String {
    let settings = analysis.settings();
    let mut text = format!(
        "Boundaries were those of crowdseg's consensus: the set with the highest expected F1 against a new \
         annotator, counting marks within {} as matches, under a model of near misses that was fitted to the whole \
         corpus by expectation maximisation.",
        analysis.near()
    );
    if settings.grain != 0.0 {
        let way = if settings.grain < 0.0 { "coarser" } else { "finer" };
        text += &format!(" They were then made {way} (grain {}).", settings.grain);
    }
    let Some(crowd) = analysis.consensus().map(|consensus| &consensus.model.crowd) else { return text };
    if !crowd.copies.is_empty() {
        text += &format!(
            " It counted {} of near-identical annotators as one person each.",
            count(crowd.copies.len(), "group")
        );
    }
    if !crowd.guessers.is_empty() {
        let guessers = count(crowd.guessers.len(), "annotator");
        text += &format!(
            " Wherever two others remained, it left out {guessers} whose marks matched no better than chance."
        );
    }
    if crowd.looks_like_chance {
        text += " The marks as a whole coincided no more than they might by chance.";
    }
    text
}

fn known_labels(analysis: &Analysis, method: Method) -> Option<String> {
    let sites: u64 = analysis.conversations().iter().map(|one| u64::from(one.known.judged_sites())).sum();
    (sites > 0 && method != Method::Majority).then(|| {
        format!(
            "The labels of {} were taken as known: they were held in every E step, and never scored.",
            count(sites, "site")
        )
    })
}

fn segment_lengths(settings: &Settings, method: Method, axis: Axis) -> Option<String> {
    let unit = if axis.bin_seconds().is_some() { " s" } else { "" };
    let given = |what: &str, value: Option<f64>| {
        value.map_or(format!("the observed {what}"), |value| format!("{what} {}{unit}", axis.length(value)))
    };
    let source = match settings.hazard {
        HazardKind::Empirical => "the annotators' observed segment lengths".into(),
        HazardKind::Smoothed => "the annotators' observed segment lengths, smoothed".into(),
        HazardKind::Poisson => "a shifted Poisson distribution with the observed mean length".into(),
        HazardKind::Geometric => "a geometric distribution with the observed mean length".into(),
        HazardKind::NegativeBinomial { mean, sd } => format!(
            "a shifted negative binomial distribution with {} and {}",
            given("mean", mean),
            given("standard deviation", sd)
        ),
        _ => "the distribution named in the settings".to_owned(),
    };
    method
        .rests_on()
        .contains(&Method::IdHmm)
        .then(|| format!("The interval-dependent model took its hazard from {source}."))
}

fn fitting(settings: &Settings, method: Method) -> Option<String> {
    let em = settings.em;
    let scope = if settings.pooled { "over the whole corpus" } else { "for each conversation" };
    let restarts = if em.restarts > 0 { format!(" and {}", count(em.restarts, "random start")) } else { String::new() };
    (!method.rests_on().is_empty()).then(|| {
        format!(
            "Annotators' error rates were estimated {scope} by expectation maximisation, starting from the vote \
             shares{restarts} (pseudo-count {}, tolerance {:e}, at most {}).",
            em.pseudo_count,
            em.tolerance,
            count(em.max_iterations, "iteration")
        )
    })
}

fn outcome(analysis: &Analysis, method: Method) -> String {
    let all = analysis.conversations().len();
    let total = |method| {
        let sizes: Vec<_> = (0..all).filter_map(|index| Some(analysis.boundaries(index, method)?.len())).collect();
        (sizes.iter().sum::<usize>(), all - sizes.len())
    };
    match total(method) {
        (_, undefined) if undefined == all => "The method was undefined on this corpus, and gave no labels.".into(),
        (found, 0) if method == Method::Majority => format!("This gave {}.", count(found, "boundary")),
        (found, 0) => {
            let majority = grouped(total(Method::Majority).0 as u64);
            format!("This gave {}, against {majority} by majority vote.", count(found, "boundary"))
        }
        (found, undefined) => {
            format!(
                "This gave {}, and was undefined on {}.",
                count(found, "boundary"),
                count(undefined, "conversation")
            )
        }
    }
}

fn stand_ins(analysis: &Analysis, method: Method) -> Option<String> {
    let model = *method.rests_on().first()?;
    let fits = (0..analysis.conversations().len()).filter_map(|index| analysis.fits(index).of(model));
    let unlearnt = fits.filter(|fit| fit.run.is_err() && fit.posterior.is_some()).count();
    let place = count(unlearnt, "conversation");
    (unlearnt > 0).then(|| format!("In {place} no model could be learnt, and vote shares stood in for the posteriors."))
}

fn convergence(analysis: &Analysis, method: Method) -> Option<String> {
    let models = method.rests_on();
    let fits = (0..analysis.conversations().len())
        .flat_map(|index| models.iter().filter_map(move |&model| analysis.fits(index).of(model)));
    let capped = fits.filter(|fit| fit.run.as_ref().is_ok_and(|run| !run.converged)).count();
    let is_engine_capped = analysis.consensus().is_some_and(|consensus| !consensus.model.converged());
    let stopped = capped + usize::from(method == Method::Consensus && is_engine_capped);
    (stopped > 0).then(|| format!("{} reached the cap on iterations without converging.", count(stopped, "fit")))
}

fn decisions(analysis: &Analysis, method: Method) -> Option<String> {
    let mut decided = 0;
    let mut overruled = 0;
    for (index, conversation) in analysis.conversations().iter().enumerate() {
        for (site, is_accepted) in analysis.review().decisions(conversation) {
            decided += 1;
            overruled += u64::from(analysis.accepts(index, method, site) == Some(!is_accepted));
        }
    }
    if decided == 0 {
        return None;
    }
    let all = 0..analysis.conversations().len();
    let left: usize = all.filter_map(|index| analysis.adjudicated(index, method)).map(|sites| sites.len()).sum();
    let sites = count(decided, "site");
    if analysis.settings().learn_from_decisions && method != Method::Majority && overruled == 0 {
        return Some(format!("The known labels include our own decisions on {sites}."));
    }
    Some(format!(
        "We then adjudicated {sites}, overruling the method at {}, which left {}.",
        grouped(overruled),
        count(left, "boundary")
    ))
}
