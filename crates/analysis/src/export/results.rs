//! The results section of a paper: a paragraph for each condition, and one that compares them.
//!
//! It is in the past tense, names no annotator, and has no number that is not in a table.

use crowdseg_core::agreement::Pair;
use crowdseg_core::consensus::Account;
use crowdseg_core::study::systems::Ranking;

use crate::questions::agreement::types;
use crate::questions::answer::cautions::{is_hardly_surer_than_luck, odd_noise, whose_account};
use crate::questions::answer::consensus::{Sureness, looks_like_chance};
use crate::questions::answer::types::open_ties;
use crate::questions::groups::factor::Factor;
use crate::questions::groups::sentences;
use crate::questions::models::comparison::total;
use crate::questions::reference::audit::{Audit, audits};
use crate::questions::systems;
use crate::words::{capitalised, count, decimals, grouped, list, p_value, with_interval};
use crate::{Analysis, Method, Stage};

/// What the paragraphs draw on.
pub const STAGES: [Stage; 7] = [
    Stage::Consensus,
    Stage::Agreement,
    Stage::Density,
    Stage::Groups,
    Stage::Conditions,
    Stage::Systems,
    Stage::References,
];

pub(super) fn paragraphs(analysis: &Analysis, method: Method) -> String {
    let mut paragraphs = Vec::from_iter(analysis.each_condition().map(|one| of_condition(&one, method)));
    let conditions = analysis.conditions().into_iter().flat_map(|all| all.iter());
    paragraphs.extend(conditions.map(|factor| compared(analysis, factor).join(" ")));
    paragraphs.join("\n\n")
}

fn of_condition(analysis: &Analysis, method: Method) -> String {
    let mut all = Vec::from_iter(analysis.condition_label().map(|label| {
        let people = count(analysis.corpus().annotators().len(), "annotator");
        format!("With {label}, {people} marked {}.", analysis.items(analysis.conversations().len()))
    }));
    all.extend(chance(analysis));
    all.extend(agreement(analysis));
    all.extend(types::finding(analysis));
    all.extend(crowd(analysis, method));
    all.extend(answer(analysis, method));
    all.extend(peaks(analysis));
    all.extend(audits(analysis).iter().flat_map(Audit::in_paragraph));
    all.extend(
        analysis.groups().into_iter().flat_map(|factors| factors.iter()).flat_map(|factor| compared(analysis, factor)),
    );
    for (at, ranking) in systems::named(analysis).iter().enumerate() {
        // Against the consensus, a system and a person do not meet quite the same target.
        if ranking.against != crowdseg_core::study::systems::Against::Consensus {
            all.extend([systems::scores(analysis, ranking), systems::finding(analysis, ranking)]);
            all.extend(window_measures(ranking).filter(|_| at == 0));
        }
    }
    all.retain(|sentence| !sentence.is_empty());
    all.join(" ")
}

/// The boundaries, what the reviewer did to them, and how sure they are.
pub(super) fn answer(analysis: &Analysis, method: Method) -> Vec<String> {
    let mut all = vec![outcome(analysis, method)];
    all.extend(decisions(analysis, method));
    all.extend(sureness(analysis).filter(|_| method == Method::Consensus));
    if analysis.has_types() {
        let segments = (0..analysis.conversations().len()).flat_map(|index| analysis.segments(index, method));
        let chosen = segments.filter(|segment| segment.chosen.is_some()).count();
        all.extend((chosen > 0).then(|| format!("We chose the type of {} ourselves.", count(chosen, "segment"))));
        let ties = open_ties(analysis, method);
        all.extend((ties > 0).then(|| format!("A tied vote left {} without a type.", count(ties, "segment"))));
    }
    all
}

fn compared(analysis: &Analysis, factor: &Factor) -> Vec<String> {
    let verdicts = vec![sentences::means(analysis, factor), sentences::differences(analysis, factor)];
    [verdicts, sentences::cautions(factor), sentences::nesting(analysis, factor)].concat()
}

pub(super) fn chance(analysis: &Analysis) -> Option<String> {
    let p = p_value(analysis.consensus()?.model.crowd.coincidence?.p);
    // The test makes too few draws to tell smaller ones apart.
    let at_most = p.replace('=', "≤");
    Some(match looks_like_chance(analysis) {
        true => format!(
            "The marks were not shown to coincide more than by chance ({p}), so no boundary or score could be relied on."
        ),
        false => format!("The marks coincided more than by chance ({at_most})."),
    })
}

pub(super) fn agreement(analysis: &Analysis) -> Vec<String> {
    let Some(agreement) = analysis.agreement() else { return Vec::new() };
    let mut sentences = Vec::new();
    let matches = agreement.means.matches;
    if let Some(((near_f1, chance), above)) =
        matches.near_f1().zip(matches.chance_f1()).zip(agreement.means.above_chance)
    {
        sentences.push(format!(
            "Between two annotators, the {} was {near_f1:.2}, against {chance:.2} by chance. On a scale from 0 for chance to 1 for \
             perfect agreement, that was {}.", analysis.near_f1(),
            with_interval(above, 2)
        ));
    }
    if let Some(index) = agreement.index {
        let spread = index.sd().map(|sd| format!(" (SD {sd:.2})")).unwrap_or_default();
        sentences
            .push(format!("The agreement index (Kurby & Zacks, 2011) averaged {}{spread}.", decimals(index.mean, 2)));
    }
    let pooled = &agreement.pooled;
    if let Some(alpha) = pooled.alpha_estimate() {
        sentences.push(format!("Counting exact matches only, α (Krippendorff, 2004) was {}.", with_interval(alpha, 2)));
        sentences.push(match (pooled.percent.all, pooled.percent.boundary) {
            (Ok(all), Ok(on_boundaries)) => format!(
                "Agreement with the majority (Passonneau & Litman, 1993) was {:.1}% overall and {:.1}% on its boundaries.",
                100.0 * all,
                100.0 * on_boundaries
            ),
            _ => "No place had a majority for a boundary.".into(),
        });
    }
    sentences
}

/// The cautions about the crowd, whichever method is reported.
pub(super) fn crowd(analysis: &Analysis, method: Method) -> Vec<String> {
    type Test = fn(&Account) -> bool;
    let kinds: [(Test, &str); 3] = [
        (|account| account.is_guesser, "matched the others no better than chance"),
        (|account| account.copy_of.is_some(), "nearly copied another"),
        (|account| account.lag != 0, "marked steadily early or late"),
    ];
    let mut found = Vec::new();
    for (passes, deed) in kinds {
        let people = whose_account(analysis, passes).len();
        found.extend((people > 0).then(|| format!("{} {deed}", grouped(people as u64))));
    }
    let mut sentences = Vec::new();
    if !found.is_empty() && !looks_like_chance(analysis) {
        let treatment = match method {
            Method::Consensus => "the consensus allowed for this",
            _ => "their marks entered the reported method as they were",
        };
        sentences.push(format!("Of the annotators, {}; {treatment}.", list(&found, found.len())));
    }
    if is_hardly_surer_than_luck(analysis) {
        sentences.push(
            "As a whole, the consensus was hardly surer than luck, so that only its surest boundaries could be relied on."
                .into(),
        );
    }
    let noise = odd_noise(analysis).len();
    if noise > 0 {
        sentences.push(format!("In {}, the marks coincided no more than by chance.", analysis.items(noise)));
    }
    sentences
}

fn outcome(analysis: &Analysis, method: Method) -> String {
    let name = match method {
        Method::Consensus => "the consensus",
        Method::Majority => "the majority vote",
        Method::Final => "the two models",
        _ => "the model",
    };
    let Some(found) = total(analysis, method) else { return format!("No labels could be had from {name}.") };
    let found = format!("{} gave {}", capitalised(name), count(found, "boundary"));
    let defined =
        (0..analysis.conversations().len()).filter(|&index| analysis.boundaries(index, method).is_some()).count();
    match total(analysis, Method::Majority) {
        _ if defined < analysis.conversations().len() => {
            format!("{found}, in the {} where that was possible.", analysis.items(defined))
        }
        Some(majority) if method != Method::Majority => {
            format!("{found}, against {} by majority vote.", grouped(majority))
        }
        _ => format!("{found}."),
    }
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
    let sites = count(decided, "place");
    if analysis.settings().learn_from_decisions && method != Method::Majority && overruled == 0 {
        return Some(format!("The known labels included our own decisions on {sites}."));
    }
    Some(format!(
        "We then adjudicated {sites}, overruling the method at {}, which left {}.",
        grouped(overruled),
        count(left, "boundary")
    ))
}

fn sureness(analysis: &Analysis) -> Option<String> {
    let all = Sureness::of(analysis, 0..analysis.conversations().len())?;
    (all.boundaries > 0 && all.by_votes < analysis.conversations().len() && !looks_like_chance(analysis)).then(|| {
        format!(
            "A new study with the same number of annotators was expected to find {} of them again, against {} by luck.",
            grouped(all.expected_again.round() as u64),
            grouped(all.by_luck.round() as u64)
        )
    })
}

fn peaks(analysis: &Analysis) -> Option<String> {
    let all = analysis.density().filter(|all| all.iter().any(Option::is_some) && !looks_like_chance(analysis))?;
    let peaks: usize = all.iter().flatten().map(|chance| chance.peaks.len()).sum();
    Some(format!(
        "The density of marks had {} above chance.",
        if peaks == 0 { "no peak".into() } else { count(peaks, "peak") }
    ))
}

fn window_measures(ranking: &Ranking) -> Option<String> {
    let first = ranking.systems.first()?;
    let measures = |pair: &Pair| Some([pair.pk().ok()?, pair.window_diff().ok()?, pair.b().ok()?]);
    let [pk, window_diff, b] = measures(&first.pair)?;
    let people = measures(&first.annotators_pair)
        .map(|[pk, window_diff, b]| format!(", beside the annotators' {pk:.2}, {window_diff:.2} and {b:.2}"));
    Some(format!(
        "For {}, Pk (Beeferman, Berger & Lafferty, 1999) was {pk:.2}, WindowDiff (Pevzner & Hearst, 2002) was \
         {window_diff:.2} and B (Fournier, 2013) was {b:.2}{}.",
        first.name,
        people.unwrap_or_default()
    ))
}
