//! Is an automatic segmenter as good as a person, or better than another?

use crowdseg_core::Progress;
use crowdseg_core::agreement::Pair;
use crowdseg_core::study::systems::{Against, MARGIN, Ranking, Rating, System, rank};
use crowdseg_core::study::{Estimate, Others};
use crowdseg_formats::{Cell, Kind, Table, row};

use super::{Reads, Work};
use crate::columns::{ANNOTATOR, HIGH, LOW, Spec, columns};
use crate::words::{count, list};
use crate::{Analysis, Settings, Stage};

/// Against the annotators, the consensus and each reference. Empty without a system.
pub type Output = Vec<Ranking>;

pub(super) const STAGE: Work =
    Work { label: "Scoring the systems", needs: &[Stage::Consensus, Stage::Others], reads: Reads::Study };

pub(super) fn inputs(settings: &Settings) -> impl PartialEq {
    (settings.for_consensus(), settings.seed)
}

pub(super) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    let Some((others, consensus)) = analysis.others().zip(analysis.consensus()) else { return Vec::new() };
    let each = analysis.conversations().iter().zip(&consensus.conversations);
    let labels: Vec<_> = each.map(|(conversation, sites)| Others::labels(conversation, sites)).collect();
    rank(analysis.corpus(), &labels, others, &analysis.settings().for_study(), progress)
}

const SYSTEM: Spec = ("system", "System", Kind::Text);
const AGAINST: Spec = ("against", "Against", Kind::Text);
const NEAR_F: Spec = ("near_f", "Near F1", Kind::Decimals(2));

/// Every ranking that is in, with names on it.
pub fn named(analysis: &Analysis) -> Vec<Ranking> {
    let mut rankings = analysis.systems().map(|rankings| rankings.to_vec()).unwrap_or_default();
    let put_name = |number: &mut String| *number = analysis.name(number);
    for ranking in &mut rankings {
        if let Against::Reference(reference) = &mut ranking.against {
            put_name(reference);
        }
        ranking.systems.iter_mut().for_each(|system| put_name(&mut system.name));
        ranking.people.iter_mut().for_each(|(person, _)| put_name(person));
        ranking.duels.iter_mut().flat_map(|duel| &mut duel.names).for_each(put_name);
    }
    rankings
}

fn estimate_cells(estimate: &Estimate) -> Vec<Cell> {
    row![estimate.value, estimate.low(), estimate.high()]
}

pub fn table(analysis: &Analysis) -> Table {
    let header = columns(&[
        SYSTEM,
        AGAINST,
        NEAR_F,
        LOW,
        HIGH,
        ("annotators_near_f", "Annotators' near F1", Kind::Decimals(2)),
        ("pk", "Pk", Kind::Decimals(2)),
        ("window_diff", "WindowDiff", Kind::Decimals(2)),
        ("b", "B", Kind::Decimals(2)),
        ("annotators_pk", "Annotators' Pk", Kind::Decimals(2)),
        ("annotators_window_diff", "Annotators' WindowDiff", Kind::Decimals(2)),
        ("annotators_b", "Annotators' B", Kind::Decimals(2)),
    ]);
    let measures = |pair: &Pair| row![pair.pk().ok(), pair.window_diff().ok(), pair.b().ok()];
    let mut rows = Vec::new();
    for ranking in &named(analysis) {
        for system in &ranking.systems {
            let mut cells = row![&*system.name, ranking.against.name()];
            cells.extend(estimate_cells(&system.score));
            cells.push(system.annotators.into());
            cells.extend([&system.pair, &system.annotators_pair].into_iter().flat_map(measures));
            rows.push(cells);
        }
    }
    Table::new("systems", header, rows)
}

/// A row for each system minus the mean annotator, and for each pair of systems.
pub fn differences(analysis: &Analysis) -> Table {
    let header = columns(&[
        SYSTEM,
        ("minus", "Minus", Kind::Text),
        AGAINST,
        ("difference", "Difference in near F1", Kind::Decimals(3)),
        ("low", "95% from", Kind::Decimals(3)),
        ("high", "To", Kind::Decimals(3)),
        ("verdict", "Rating", Kind::Text),
    ]);
    let mut rows = Vec::new();
    for ranking in &named(analysis) {
        let with_people = ranking.systems.iter().filter_map(|one| Some(([&*one.name, "mean annotator"], one.lead?)));
        let with_systems = ranking.duels.iter().map(|duel| ([&*duel.names[0], &*duel.names[1]], duel.lead));
        for ([one, other], lead) in with_people.chain(with_systems) {
            let verdict = match Rating::of(&lead) {
                Rating::Better => "better",
                Rating::Worse => "worse",
                Rating::AsGood => "as good",
                Rating::Unclear => "too few data",
            };
            rows.push([row![one, other, ranking.against.name()], estimate_cells(&lead), row![verdict]].concat());
        }
    }
    Table::new("system_differences", header, rows)
}

/// A row for each annotator against each target, scored as the systems are.
pub fn people(analysis: &Analysis) -> Table {
    let mut rows = Vec::new();
    for ranking in &named(analysis) {
        let against = ranking.against.name();
        rows.extend(
            ranking.people.iter().map(|(name, score)| [row![&**name, against], estimate_cells(score)].concat()),
        );
    }
    Table::new("system_annotators", columns(&[ANNOTATOR, AGAINST, NEAR_F, LOW, HIGH]), rows)
}

const MOST_NAMED: usize = 4;

/// What is scored against, as it stands in a sentence.
pub fn target(against: &Against) -> String {
    match against {
        Against::Annotators => "the annotators".into(),
        Against::Consensus => "the consensus".into(),
        Against::Reference(name) => format!("the reference “{name}”"),
    }
}

fn with_interval(estimate: &Estimate) -> String {
    let interval = estimate.interval.map(|[low, high]| format!(" (95% interval {low:.2} to {high:.2})"));
    format!("{:.2}{}", estimate.value, interval.unwrap_or_default()).replace("-0.00", "0.00")
}

/// The best system's score, each system beside the mean annotator, and the best beside the next.
pub fn finding(ranking: &Ranking) -> String {
    let target = target(&ranking.against);
    let Some(best) = ranking.systems.first() else {
        return format!("No system has a site in common with {target} that can be scored.");
    };
    let among = if ranking.systems.len() > 1 {
        format!(", the highest of {},", count(ranking.systems.len(), "system"))
    } else {
        String::new()
    };
    let people = best.annotators.map(|score| format!(", where the mean annotator has {score:.2}")).unwrap_or_default();
    let mut sentences = vec![format!(
        "Against {target}, {}{among} has a near F1 of {}{people}.",
        best.name,
        with_interval(&best.score)
    )];

    if best.annotators.is_some_and(|score| score <= MARGIN) {
        sentences.push("The annotators score next to nothing themselves, so they set no standard.".into());
        return sentences.join(" ");
    }
    for verdict in [Rating::Better, Rating::AsGood, Rating::Unclear, Rating::Worse] {
        let has_it = |system: &&System| system.lead.as_ref().map_or(Rating::Unclear, Rating::of) == verdict;
        let names = Vec::from_iter(ranking.systems.iter().filter(has_it).map(|system| &system.name));
        let who = list(&names, MOST_NAMED);
        sentences.extend((!names.is_empty()).then(|| match verdict {
            Rating::Better => format!("Better than the mean annotator: {who}."),
            Rating::AsGood => format!("As good as the mean annotator, to within {MARGIN}: {who}."),
            Rating::Unclear => format!("Too few data to tell from the mean annotator: {who}."),
            Rating::Worse => format!("Worse than the mean annotator: {who}."),
        }));
    }
    sentences.extend(ranking.duels.first().map(|duel| {
        let [one, other] = &duel.names;
        let lead = with_interval(&duel.lead);
        match Rating::of(&duel.lead) {
            Rating::Better => format!("On the same conversations, {one} is better than {other}, by {lead}."),
            Rating::Worse => {
                format!("On the same conversations, {one} is worse than {other}: the difference is {lead}.")
            }
            Rating::AsGood | Rating::Unclear => {
                format!("The data do not tell {one} from {other}: the difference is {lead}.")
            }
        }
    }));
    sentences.join(" ")
}
