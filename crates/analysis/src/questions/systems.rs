//! Is an automatic segmenter as good as a person, or better than another?

use crowdseg_core::Progress;
use crowdseg_core::agreement::Pair;
use crowdseg_core::study::systems::{Against, Grid, Lead, Ranking, Rating, Score, System, rank};
use crowdseg_formats::{Cell, Kind, Table, row};

use super::{Reads, Work};
use crate::columns::{ANNOTATOR, HIGH, LOW, Spec, columns, estimate_cells, seconds};
use crate::words::{self, decimals, with_interval};
use crate::{Analysis, Settings, Stage};

/// Against the annotators, the consensus and each reference. Empty without a system.
pub type Output = Vec<Ranking>;

pub(super) const STAGE: Work =
    Work { label: "Scoring the systems", needs: &[Stage::Consensus, Stage::Others], reads: Reads::Study };

pub(super) fn inputs(settings: &Settings) -> impl PartialEq {
    settings.for_consensus()
}

pub(super) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    let Some((others, consensus)) = analysis.others().zip(analysis.consensus()) else { return Vec::new() };
    let near = analysis.settings().nearness();
    rank(&near.corpus_on_grid(analysis.corpus()), &consensus.model, others, near, progress)
}

const SYSTEM: Spec = ("system", "System", Kind::Text);
const AGAINST: Spec = ("against", "Against", Kind::Text);
const SCORE: [Spec; 7] = [
    ("near_f", "Near F1", Kind::Decimals(2)),
    LOW,
    HIGH,
    ("chance", "By chance", Kind::Decimals(2)),
    ("above_chance", "Beyond chance", Kind::Decimals(2)),
    ("above_chance_low", "95% from", Kind::Decimals(2)),
    ("above_chance_high", "To", Kind::Decimals(2)),
];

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

fn score_cells(score: &Score) -> Vec<Cell> {
    [estimate_cells(Some(score.near_f1)), row![score.chance], estimate_cells(score.above_chance)].concat()
}

pub fn table(analysis: &Analysis) -> Table {
    let rest = [
        ("annotators_near_f", "Annotators' near F1", Kind::Decimals(2)),
        ("annotators_above_chance", "Annotators, beyond chance", Kind::Decimals(2)),
        ("grid_near_f", "Cutting at a fixed spacing", Kind::Decimals(2)),
        ("grid_step", "Its step", Kind::Length(seconds("grid_seconds", "Its step, s"))),
        ("conversations", "Conversations", Kind::Count),
        ("pk", "Pk", Kind::Decimals(2)),
        ("window_diff", "WindowDiff", Kind::Decimals(2)),
        ("b", "B", Kind::Decimals(2)),
        ("annotators_pk", "Annotators' Pk", Kind::Decimals(2)),
        ("annotators_window_diff", "Annotators' WindowDiff", Kind::Decimals(2)),
        ("annotators_b", "Annotators' B", Kind::Decimals(2)),
    ];
    let measures = |pair: &Pair| row![pair.pk().ok(), pair.window_diff().ok(), pair.b().ok()];
    let in_bins = |grid: Grid| analysis.grid_axis().length(grid.every) / analysis.axis().length(1);
    let mut rows = Vec::new();
    for ranking in &named(analysis) {
        for one in &ranking.systems {
            let cells = [
                row![&*one.name, ranking.against.name()],
                score_cells(&one.score),
                row![one.annotators.near_f1(), one.annotators.above_chance()],
                row![one.grid.map(|grid| grid.near_f1), one.grid.map(in_bins), one.conversations],
                measures(&one.pair),
                measures(&one.annotators_pair),
            ];
            rows.push(cells.concat());
        }
    }
    Table::new("systems", columns(&[&[SYSTEM, AGAINST][..], &SCORE, &rest].concat()), rows)
}

/// A row for each system minus the mean annotator, and for each pair of systems.
pub fn differences(analysis: &Analysis) -> Table {
    let header = columns(&[
        SYSTEM,
        ("minus", "Minus", Kind::Text),
        AGAINST,
        ("difference", "Difference beyond chance", Kind::Decimals(2)),
        LOW,
        HIGH,
        ("verdict", "Verdict", Kind::Text),
    ]);
    let mut rows = Vec::new();
    for ranking in &named(analysis) {
        let with_people = ranking.systems.iter().filter_map(|one| Some(([&*one.name, "mean annotator"], one.lead?)));
        let with_systems = ranking.duels.iter().map(|duel| ([&*duel.names[0], &*duel.names[1]], duel.lead));
        for ([one, other], Lead { difference, rating }) in with_people.chain(with_systems) {
            rows.push(
                [
                    row![one, other, ranking.against.name()],
                    estimate_cells(Some(difference)),
                    row![words::rating(rating)],
                ]
                .concat(),
            );
        }
    }
    Table::new("system_differences", header, rows)
}

/// A row for each annotator against each target, scored as the systems are.
pub fn people(analysis: &Analysis) -> Table {
    let mut rows = Vec::new();
    for ranking in &named(analysis) {
        let against = ranking.against.name();
        rows.extend(ranking.people.iter().map(|(name, score)| [row![&**name, against], score_cells(score)].concat()));
    }
    Table::new("system_annotators", columns(&[&[ANNOTATOR, AGAINST][..], &SCORE].concat()), rows)
}

const MOST_TOLD: usize = 3;

/// What is scored against, as it stands in a sentence.
pub fn target(against: &Against) -> String {
    match against {
        Against::Annotators => "the annotators".into(),
        Against::Consensus => "the consensus".into(),
        Against::Reference(name) => format!("the reference “{name}”"),
    }
}

fn compared(lead: Lead, one: &str, other: &str) -> String {
    let difference = with_interval(lead.difference, 2);
    match lead.rating {
        Rating::Better => {
            format!("{one} was better than {other}: the difference in agreement beyond chance was {difference}")
        }
        Rating::Worse => {
            format!("{one} was worse than {other}: the difference in agreement beyond chance was {difference}")
        }
        Rating::AsGood => {
            format!("{one} was as good as {other}: the difference in agreement beyond chance was {difference}")
        }
        Rating::CannotTell => format!(
            "the data could not tell whether {one} was {} {other}: the difference in agreement beyond chance was {difference}",
            if lead.difference.value > 0.0 { "better than" } else { "as good as" }
        ),
    }
}

/// The verdict on each of the first few systems, and on the first two against each other.
pub fn finding(analysis: &Analysis, ranking: &Ranking) -> String {
    let target = target(&ranking.against);
    if ranking.systems.is_empty() {
        return format!("No system had a place in common with {target} that could be scored.");
    }
    let verdict = |one: &System| {
        let share = match one.conversations < ranking.conversations {
            true => format!(", on the {} that it did", analysis.items(one.conversations)),
            false => String::new(),
        };
        match one.lead {
            Some(lead) => format!("Against {target}{share}, {}.", compared(lead, &one.name, "a person")),
            None => format!("Against {target}{share}, no annotator could be scored beside {}.", one.name),
        }
    };
    let mut sentences = Vec::from_iter(ranking.systems.iter().take(MOST_TOLD).map(verdict));
    if ranking.systems.len() > MOST_TOLD {
        sentences.push("The other systems ranked lower.".into());
    }
    if let Some(duel) = ranking.duels.first() {
        sentences.push(format!(
            "On the {} that both did, {}.",
            analysis.nouns().item.plural(),
            compared(duel.lead, &duel.names[0], &duel.names[1])
        ));
    }
    sentences.join(" ")
}

/// The scores behind the verdicts, each beside its baselines.
pub fn scores(analysis: &Analysis, ranking: &Ranking) -> String {
    let mut sentences = Vec::new();
    let mut baselines_told = None;
    for one in ranking.systems.iter().take(MOST_TOLD) {
        let above = one
            .score
            .above_chance
            .map(|it| format!(", so that its agreement beyond chance was {}", with_interval(it, 2)));
        sentences.push(format!(
            "The {} of {} against {} was {:.2}, beside {:.2} by chance{}.",
            analysis.near_f1(),
            one.name,
            target(&ranking.against),
            one.score.near_f1.value,
            one.score.chance,
            above.unwrap_or_default(),
        ));
        if baselines_told.replace(one.annotators) != Some(one.annotators) {
            sentences.extend(one.annotators.near_f1().zip(one.annotators.above_chance()).map(|(near_f1, above)| {
                format!(
                    "On the same {} the annotators had {near_f1:.2}, and an agreement beyond chance of {}.",
                    analysis.nouns().item.plural(),
                    decimals(above, 2)
                )
            }));
            sentences.extend(one.grid.map(|grid| {
                format!(
                    "Cutting blindly every {}, the best such spacing, had {:.2}.",
                    analysis.grid_axis().span(grid.every),
                    grid.near_f1
                )
            }));
        }
    }
    sentences.join(" ")
}
