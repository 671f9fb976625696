//! Whether a system is as good as a person.

use crowdseg_analysis::questions::systems;
use crowdseg_core::study::systems::{Ranking, Rating, System};

use super::*;
use crate::studies::changed;
use crate::table_values::table;

/// Those whose names start with s become systems.
fn with_systems(corpus: &Corpus) -> Corpus {
    changed(corpus, |it| {
        (it.systems, it.annotations) = it.annotations.drain(..).partition(|one| one.annotator.starts_with('s'))
    })
}

/// Against the annotators.
fn ranked(corpus: &Corpus) -> Ranking {
    systems::named(&computed(with_systems(corpus), Stage::Systems)).remove(0)
}

fn system<'a>(ranking: &'a Ranking, name: &str) -> &'a System {
    ranking.systems.iter().find(|one| one.name == name).unwrap()
}

fn rating(ranking: &Ranking, name: &str) -> Rating {
    system(ranking, name).lead.unwrap().rating
}

#[test]
fn a_person_entered_as_a_system_is_seldom_better_or_worse_than_a_person() {
    let trial = |seed| {
        let mut skills = stream(seed, "skills");
        let skills = [(); 13].map(|()| noticing(0.65 + (0..3).map(|_| skills.random_range(-0.11..0.11)).sum::<f64>()));
        let name = |who: usize| if who == 0 { "s".into() } else { format!("p{who}") };
        let ranking =
            ranked(&study(seed, [6, 120, 8], |it| (0..13).map(|who| it.person(name(who), skills[who])).collect()));
        [matches!(rating(&ranking, "s"), Rating::Better | Rating::Worse)]
    };
    assert_rates([("one of some unequal people is better or worse", 0.01..=0.085)], (0..200).map(trial));
}

#[test]
fn intervals_cover_over_other_material_and_other_annotators() {
    for shape in [[1, 400, 10], [8, 80, 10]] {
        let people = |it: &mut Material| [it.crowd("p", 6, USUAL), it.crowd("s", 2, USUAL)].concat();
        let all = Vec::from_iter((0..MANY).map(|seed| ranked(&study(seed, shape, people))));
        let truth = mean(all.iter().map(|ranking| ranking.annotators.above_chance().unwrap()));
        let trials = all.iter().map(|ranking| {
            [
                system(ranking, "s0").score.above_chance.unwrap().is_above(truth).is_none(),
                ranking.duels[0].lead.difference.is_above(0.0).is_none(),
            ]
        });
        assert_rates([("a system's interval covers", COVERS), ("that between two systems", COVERS)], trials);
    }
}

#[test]
fn a_metronome_is_worse_the_truth_is_better_and_a_twin_is_as_good() {
    let weak = Skill { notices: 0.5, false_alarms: 0.08, slips: 0.3 };
    let ranking = ranked(&study(1, [40, 150, 6], |it| {
        let regular = Annotation::complete("s regular", it.sites, (2..it.sites).step_by(3));
        let truth = Annotation::complete("s truth", it.sites, it.truth.clone());
        [it.crowd("p", 8, weak), vec![regular, truth, it.person("s twin", weak)]].concat()
    }));
    assert_eq!(
        ["s regular", "s truth", "s twin"].map(|name| rating(&ranking, name)),
        [Rating::Worse, Rating::Better, Rating::AsGood]
    );
    // It is near F1 alone that flatters the metronome, and the baseline shows as much.
    let regular = system(&ranking, "s regular");
    assert!(regular.score.near_f1.value > regular.annotators.near_f1().unwrap());
    assert!(regular.grid.unwrap().near_f1 >= regular.score.near_f1.value - 1e-6);
}

#[test]
fn beside_guessers_no_system_gets_a_verdict() {
    let ranking = ranked(&study(1, [30, 150, 8], |it| {
        [it.crowd("g", 6, guessing(0.1)), it.crowd("s", 1, guessing(0.1))].concat()
    }));
    assert_eq!(rating(&ranking, "s0"), Rating::CannotTell);
}

#[test]
fn a_system_that_did_only_the_easy_conversation_is_measured_there_and_moves_no_line() {
    let people = |it: &mut Material| {
        let skill = if it.position == 0 { noticing(0.95) } else { noticing(0.45) };
        let mut all =
            [it.crowd("p", 6, skill), vec![Annotation::complete("s all", it.sites, it.truth.clone())]].concat();
        all.push(it.person("s easy", noticing(0.9)));
        all
    };
    let corpus = study(1, [3, 200, 8], people);
    let [with, without] = ["c0", "none"].map(|kept| {
        ranked(&changed(&corpus, |it| {
            let is_kept = it.name == kept;
            it.annotations.retain(|one| one.annotator != "s easy" || is_kept);
        }))
    });
    assert!(system(&with, "s easy").score.near_f1.value > system(&with, "s all").score.near_f1.value);
    assert_eq!((&*with.systems[0].name, with.annotators), ("s all", without.annotators));
    assert!(systems::finding(&analysed(corpus), &with).contains("on the 1 conversation that it did"));
}

#[test]
fn a_perfect_system_scores_1_though_some_conversations_have_no_boundary() {
    let corpus = changed(&study(1, [6, 60, 8], |it| it.crowd("p", 3, USUAL)), |it| {
        it.references[0].marks.retain(|_| it.name.as_str() < "c3");
        it.systems.push(Annotation::complete("s", it.sites(), it.references[0].marks.clone()));
    });
    assert_eq!(table(&analysed(corpus), "systems").last().unwrap().number("near_f"), 1.0);
}

/// By trying every pairing.
fn most_pairs(one: &[u32], other: &[u32]) -> usize {
    let Some((first, rest)) = one.split_first() else { return 0 };
    let near = (0..other.len()).filter(|&at| other[at].abs_diff(*first) <= 1);
    let paired = near.map(|at| 1 + most_pairs(rest, &[&other[..at], &other[at + 1..]].concat()));
    paired.chain([most_pairs(rest, other)]).max().unwrap()
}

#[test]
fn a_system_is_scored_as_a_person_is_by_pooled_pairs_and_every_far_shift() {
    let corpus = study(2, [6, 30, 8], |it| [it.crowd("p", 4, USUAL), it.crowd("s", 1, USUAL)].concat());
    let near_f1 = |shift: u32| {
        let mut pairs = 0;
        let mut marks = 0;
        for people in corpus.conversations.iter().map(|one| &one.annotations) {
            let own = Vec::from_iter(people[4].marks.iter().map(|mark| (mark + shift) % 30));
            pairs += people[..4].iter().map(|other| most_pairs(&own, &other.marks)).sum::<usize>();
            marks += people[..4].iter().map(|other| own.len() + other.marks.len()).sum::<usize>();
        }
        2.0 * pairs as f64 / marks as f64
    };
    let score = system(&ranked(&corpus), "s0").score;
    assert!((score.near_f1.value - near_f1(0)).abs() < 1e-12);
    // Which of the two is shifted decides only where the ring is cut.
    assert!((score.chance - mean((2..29).map(near_f1))).abs() < 0.005);

    let as_person = changed(&corpus, |it| it.systems.push(Annotation::complete("mute", it.sites(), [])));
    let ranking = systems::named(&computed(as_person, Stage::Systems)).remove(0);
    assert_eq!(ranking.people[4].1, score);
    assert_eq!(ranking.systems[0].score.near_f1.value, 0.0);
}
