//! A paragraph for the methods section of a paper, filled in from the run.

use std::collections::BTreeSet;
use std::sync::Arc;

use crowdseg_core::consensus::BoundaryCount;
use crowdseg_core::hazard::HazardKind;
use crowdseg_core::{Annotation, Conversation, Nouns, TimedMark};

use super::provenance::{Provenance, VERSION};
use super::{results, statistics, works};

use crate::project::exclusion::Report;
use crate::words::{count, grouped, list};
use crate::{Analysis, Axis, Method, Settings};

/// What was analysed and how; the results; and a line for each work cited. It is whole once the results' stages are in.
pub fn paragraph(analysis: &Analysis, method: Method, provenance: &Provenance) -> String {
    let settings = analysis.settings();
    let sentences = [
        Some(data(analysis)),
        conditions(analysis),
        durations(analysis),
        reaction_time(analysis),
        bins(analysis),
        exclusions(&provenance.exclusions, analysis.has_conditions()),
        edits(provenance),
        Some(describe(analysis, method)),
        types(analysis),
        known_labels(analysis, method),
        segment_lengths(settings, method, analysis.axis()),
        fitting(settings, method).map(|sentence| analysis.reword(&sentence)),
        stand_ins(analysis, method),
        convergence(analysis, method),
        Some(format!("The analysis used crowdseg {VERSION} with seed {}.", settings.seed)),
    ];
    let methods = Vec::from_iter(sentences.into_iter().flatten()).join(" ");
    let statistics = statistics::paragraph(analysis);
    works::with_references(&format!("{methods}\n\n{statistics}\n\nResults\n{}", results::paragraphs(analysis, method)))
}

pub(super) fn data(analysis: &Analysis) -> String {
    let corpus = analysis.corpus();
    let conversations = analysis.conversations();
    let sizes = || conversations.iter().map(|conversation| conversation.annotations.len() as u64);
    let least = sizes().min().unwrap_or(0);
    let most = sizes().max().unwrap_or(0);
    let Nouns { item, unit } = analysis.nouns();
    let each = match (conversations.len(), least == most) {
        (1, _) => String::new(),
        (_, true) => format!(" ({} per {item})", grouped(most)),
        (_, false) => format!(" ({} to {} per {item})", grouped(least), grouped(most)),
    };
    let stimuli = BTreeSet::from_iter(conversations.iter().map(|one| stimulus(one)));
    let material = match stimuli.len() {
        _ if !analysis.axis().has_time() && stimuli.len() == conversations.len() => {
            let utterances: u64 = conversations.iter().map(|one| u64::from(one.utterances)).sum();
            format!("{} ({})", item.count(conversations.len()), unit.count(utterances))
        }
        distinct => item.count(distinct),
    };
    format!(
        "Segment boundaries in {material} were marked by {}{each}, who made {}.",
        count(corpus.annotators().len(), "annotator"),
        count(corpus.annotations().map(Annotation::marks_as_given).sum::<usize>(), "mark"),
    )
}

fn stimulus(conversation: &Conversation) -> &str {
    if conversation.stimulus.is_empty() { &conversation.name } else { &conversation.stimulus }
}

pub(super) fn conditions(analysis: &Analysis) -> Option<String> {
    let labels = analysis.condition_labels();
    analysis.has_conditions().then(|| format!("Each condition ({}) was analysed by itself.", labels.join("; ")))
}

/// A duration that equals a mark's time was not given, but taken from it.
fn durations(analysis: &Analysis) -> Option<String> {
    let ends_at_a_mark = |one: &Arc<Conversation>| {
        let mut last_marks = one.annotations.iter().filter_map(|annotation| annotation.times.last());
        let as_made = |mark: &TimedMark| mark.seconds + analysis.settings().reaction_seconds;
        last_marks.any(|mark| one.timeline.is_some_and(|timeline| (timeline.duration - as_made(mark)).abs() < 1e-5))
    };
    let is_guessed = analysis.conversations().iter().any(ends_at_a_mark);
    is_guessed.then(|| {
        analysis
            .reword("Where no duration was given, a conversation was taken to end at the last mark that anyone made.")
    })
}

fn reaction_time(analysis: &Analysis) -> Option<String> {
    let seconds = analysis.settings().reaction_seconds;
    (seconds > 0.0 && analysis.conversations().iter().any(|one| one.has_timed_marks())).then(|| {
        format!(
            "A reaction time of {seconds} s was taken off each annotator's marks in time, and any that then lay before \
             the start were dropped."
        )
    })
}

fn types(analysis: &Analysis) -> Option<String> {
    let units = analysis.nouns().unit.plural();
    analysis.has_types().then(|| format!("A segment took the type that most of its {units} were given."))
}

/// The number of boundaries that was asked for, and how often the consensus has another.
fn boundary_count(analysis: &Analysis, wanted: BoundaryCount) -> String {
    let number = match wanted {
        BoundaryCount::Exactly(number) => count(number, "boundary"),
        _ => "as many boundaries as its median annotator marked".into(),
    };
    let has_other = |&(index, one): &(usize, &Arc<Conversation>)| {
        analysis.boundaries(index, Method::Consensus).is_some_and(|sites| sites.len() != wanted.of(one) as usize)
    };
    let exceptions = match analysis.conversations().iter().enumerate().filter(has_other).count() {
        0 => String::new(),
        others => format!(", except for {} where the marks or the bins did not allow that", grouped(others as u64)),
    };
    format!(" Each {} was given {number}{exceptions}.", analysis.nouns().item)
}

fn bins(analysis: &Analysis) -> Option<String> {
    let widths =
        analysis.conversations().iter().filter_map(|conversation| analysis.axis_of(conversation).bin_seconds());
    let widths: BTreeSet<String> = widths.map(|width| format!("{width} s")).collect();
    (!widths.is_empty()).then(|| {
        let widths = list(&Vec::from_iter(widths), 4);
        format!("Time was cut into bins of {widths} for the measures that need them, with each mark at the nearest edge between two bins.")
    })
}

pub(super) fn exclusions(reports: &[Report], has_conditions: bool) -> Option<String> {
    let sentence = |(at, Report { rule, among, caught, left_out, .. }): (usize, &Report)| {
        let among = count(*among, "annotator");
        let opening =
            if at == 0 { format!("Of {among} at first, we") } else { format!("Of the {among} who remained, we then") };
        let place = if has_conditions { " in any condition" } else { "" };
        let kept = (left_out < caught).then(|| format!(", and kept {} more who did", caught - left_out));
        format!("{opening} excluded {left_out} who {rule}{place}{}.", kept.unwrap_or_default())
    };
    (!reports.is_empty()).then(|| Vec::from_iter(reports.iter().enumerate().map(sentence)).join(" "))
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

pub(super) fn describe(analysis: &Analysis, method: Method) -> String {
    let settings = analysis.settings();
    let model = match method {
        Method::Consensus => return describe_consensus(analysis),
        Method::Majority => {
            let share = if settings.ties_are_boundaries { "at least" } else { "more than" };
            return format!("A place was a boundary where {share} half of the annotators who judged it had marked it.");
        }
        Method::DawidSkene => "the model of Dawid & Skene (1979)",
        Method::DcdHmm => "the double-chain hidden Markov model of Huang, Zhong & Passonneau (2015)",
        Method::IdHmm => "the interval-dependent hidden Markov model of Huang, Zhong & Passonneau (2015)",
        Method::Final => {
            "both the double-chain and the interval-dependent hidden Markov model of Huang, Zhong & Passonneau (2015)"
        }
    };
    format!("A place was a boundary where its posterior probability exceeded {} under {model}.", settings.threshold)
}

fn describe_consensus(analysis: &Analysis) -> String {
    let settings = analysis.settings();
    let mut text = format!(
        "Boundaries were those of crowdseg's consensus: the set with the highest expected F1 against a new, careful \
         annotator, counting marks within {} as matches. It took steady lags off, counted copies once, weighed each \
         annotator by their agreement with the others, and fitted a model of near misses by expectation maximisation.",
        analysis.near()
    );
    if let Some(wanted) = settings.boundary_count {
        text += &boundary_count(analysis, wanted);
    } else if settings.grain != 0.0 {
        let way = if settings.grain < 0.0 { "fewer" } else { "more" };
        text += &format!(" It was set to give {way} boundaries than by default (grain {}).", settings.grain);
    }
    text
}

fn known_labels(analysis: &Analysis, method: Method) -> Option<String> {
    let sites: u64 = analysis.conversations().iter().map(|one| u64::from(one.known.judged_sites())).sum();
    (sites > 0 && method != Method::Majority).then(|| {
        format!(
            "The labels of {} were taken as known: they were held in every E step, and never scored.",
            count(sites, "place")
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
    let scope = if settings.pooled { "over all conversations of a condition" } else { "for each conversation" };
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

fn stand_ins(analysis: &Analysis, method: Method) -> Option<String> {
    let model = *method.rests_on().first()?;
    let fits = (0..analysis.conversations().len()).filter_map(|index| analysis.fits(index).of(model));
    let unlearnt = fits.filter(|fit| fit.run.is_err() && fit.posterior.is_some()).count();
    let place = analysis.items(unlearnt);
    (unlearnt > 0).then(|| format!("In {place} no model could be learnt, and vote shares stood in for the posteriors."))
}

fn convergence(analysis: &Analysis, method: Method) -> Option<String> {
    let models = method.rests_on();
    let fits = (0..analysis.conversations().len())
        .flat_map(|index| models.iter().filter_map(move |&model| analysis.fits(index).of(model)));
    let capped = fits.filter(|fit| fit.run.as_ref().is_ok_and(|run| !run.converged)).count();
    let is_engine_capped = |one: &Analysis| one.consensus().is_some_and(|consensus| !consensus.model.converged());
    let stopped =
        capped + analysis.each_condition().filter(|one| method == Method::Consensus && is_engine_capped(one)).count();
    (stopped > 0).then(|| format!("{} reached the cap on iterations without converging.", count(stopped, "fit")))
}
