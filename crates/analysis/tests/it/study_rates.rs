//! How often the tests and intervals are right, on simulated crowds.
//!
//! `ROUNDS=400 cargo test -p crowdseg-analysis study_rates -- --nocapture` prints the figures in the docs.

use crowdseg_analysis::questions::groups::camps;
use crowdseg_analysis::questions::people::standings;
use crowdseg_analysis::questions::systems;
use crowdseg_analysis::{Analysis, Settings, Stage};
use crowdseg_core::simulate::Profile;
use crowdseg_core::study::Estimate;
use crowdseg_core::study::screening::Flag;
use crowdseg_core::{Annotation, Corpus};

use crate::studies::{changed, grouped, simulation, with_systems};

fn rounds() -> u64 {
    std::env::var("ROUNDS").map_or(60, |rounds| rounds.parse().unwrap())
}

fn computed(corpus: Corpus, stage: Stage) -> Analysis {
    let mut settings = Settings::default();
    settings.draws = Some(199);
    let analysis = Analysis::new(corpus, settings);
    analysis.compute(stage, &mut |_| ());
    analysis
}

/// Asserts that each outcome's share of the trials is within its bounds, give or take three standard errors.
fn assert_rates<const N: usize>(bounds: [(&str, f64, f64); N], trials: impl Iterator<Item = [bool; N]>) {
    let trials: Vec<[bool; N]> = trials.collect();
    let count = trials.len() as f64;
    let slack = |bound: f64| 3.0 * (bound * (1.0 - bound) / count).sqrt();
    let rates =
        [(); N].iter().enumerate().map(|(at, _)| trials.iter().filter(|trial| trial[at]).count() as f64 / count);
    let rates: Vec<f64> = rates.collect();
    bounds.iter().zip(&rates).for_each(|((name, ..), rate)| println!("{name}: {:.1}% of {count}", 100.0 * rate));
    for ((name, least, most), rate) in bounds.into_iter().zip(rates) {
        assert!((least - slack(least)..=most + slack(most)).contains(&rate), "{name}: {rate}");
    }
}

fn covers(estimate: Estimate, truth: f64) -> bool {
    estimate.interval.is_some_and(|[low, high]| (low..=high).contains(&truth))
}

#[test]
fn groups_drawn_at_random_differ_one_time_in_twenty() {
    let trials = (0..rounds()).map(|seed| {
        let mut simulation = simulation(12, 3, 80, seed);
        simulation.fewest_annotators = if seed % 2 == 0 { 12 } else { 8 };
        let analysis = computed(grouped(simulation.run(), |person| person < 5), Stage::Groups);
        let comparison = &analysis.groups().unwrap()[0].pairs[0].comparison;
        let [rate, agreement, placement] = comparison.tests.map(|test| test.unwrap().p <= 0.05);
        [rate, agreement, placement, !comparison.places.is_empty()]
    });
    assert_rates(["rate", "agreement", "placement", "places"].map(|name| (name, 0.02, 0.05)), trials);
}

#[test]
fn random_marks_pass_the_chance_line_one_time_in_twenty() {
    let trials = (0..rounds()).map(|seed| {
        let mut simulation = simulation(10, 1, 150, seed);
        simulation.crowd = (0..10).map(|number| Profile::spammer(format!("p{number}"), 0.08)).collect();
        [!computed(simulation.run(), Stage::Density).density().unwrap()[0].as_ref().unwrap().peaks.is_empty()]
    });
    assert_rates([("a peak above chance", 0.03, 0.05)], trials);
}

#[test]
fn equally_good_annotators_are_seldom_flagged_and_their_intervals_cover() {
    let standings =
        |seed| standings::named(&computed(simulation(8, 4, 100, seed).run(), Stage::People)).unwrap().standings;
    let all: Vec<_> = (0..rounds()).flat_map(standings).collect();
    let truth = all.iter().map(|one| one.score.unwrap().value).sum::<f64>() / all.len() as f64;
    let trials = all.iter().map(|one| [!one.flags.is_empty(), covers(one.score.unwrap(), truth)]);
    assert_rates([("an honest annotator flagged", 0.0, 0.01), ("a person's interval covers", 0.93, 0.97)], trials);
}

#[test]
fn planted_guessers_copies_and_shifts_are_found() {
    let trials = (0..rounds()).map(|seed| {
        let mut simulation = simulation(8, 4, 100, seed);
        simulation.crowd.extend([
            Profile::spammer("guesser", 0.08),
            Profile::spammer("mute", 0.003),
            Profile::spammer("all", 0.9),
        ]);
        let corpus = changed(&simulation.run(), |it| {
            let marks = |name: &str| it.annotations.iter().find(|one| one.annotator == name).unwrap().marks.clone();
            let late = Annotation::complete("p0", it.sites(), marks("p0").iter().map(|site| site + 1));
            let copy = Annotation::complete("twin", it.sites(), marks("p1"));
            it.annotations.retain(|one| one.annotator != "p0");
            it.annotations.extend([late, copy]);
        });
        let analysis = computed(corpus, Stage::People);
        let people = standings::named(&analysis).unwrap();
        let standing = |name: &str| people.standings.iter().find(|one| one.name == name).unwrap();
        let has = |name, flag| standing(name).flags.contains(&flag);
        [
            has("guesser", Flag::Chance),
            has("mute", Flag::Silent),
            has("all", Flag::Most),
            has("p0", Flag::Off),
            has("twin", Flag::Copy) != has("p1", Flag::Copy),
            standing("guesser").beats_chance(),
        ]
    });
    let found = |name| (name, 0.9, 1.0);
    let bounds = [
        found("guesser"),
        found("silent"),
        found("most"),
        ("late", 0.85, 1.0),
        found("copy"),
        ("a guesser beats chance", 0.0, 0.01),
    ];
    assert_rates(bounds, trials);
}

#[test]
fn equally_good_systems_are_seldom_told_apart_and_their_intervals_cover() {
    for (conversations, utterances) in [(1, 400), (8, 80)] {
        println!("{conversations} conversations");
        let ranking = |seed| {
            let analysis = with_systems(simulation(8, conversations, utterances, seed).run(), &["p0", "p1"]);
            analysis.compute(Stage::Systems, &mut |_| ());
            systems::named(&analysis).remove(0)
        };
        let all: Vec<_> = (0..rounds()).map(ranking).collect();
        let truth = all.iter().map(|one| one.systems[0].annotators.unwrap()).sum::<f64>() / all.len() as f64;
        let trials = all.iter().map(|ranking| {
            let system = ranking.systems.iter().find(|system| system.name == "p0").unwrap();
            [covers(system.score, truth), covers(system.lead.unwrap(), 0.0), covers(ranking.duels[0].lead, 0.0)]
        });
        assert_rates(
            ["a system's interval covers", "from the mean annotator", "between systems"].map(|name| (name, 0.93, 0.98)),
            trials,
        );
    }
}

#[test]
fn camps_are_found_where_people_mark_other_places_and_not_where_some_are_just_worse() {
    let trials = (0..rounds()).map(|seed| {
        let mut unequal = simulation(12, 4, 100, seed);
        unequal.crowd.iter_mut().skip(6).for_each(|profile| (profile.recall, profile.false_alarms) = (0.4, 0.06));
        let mut other = simulation(12, 4, 100, seed + 1_000_000).run().conversations.into_iter();
        // Five people follow another truth in every other stretch.
        let split = changed(&simulation(12, 4, 100, seed).run(), |it| {
            let other = other.next().unwrap();
            for (own, theirs) in it.annotations.iter_mut().zip(&other.annotations).take(5) {
                let labels = own
                    .labels()
                    .zip(theirs.labels())
                    .map(|(own, theirs)| if own.0 / 25 % 2 == 0 { own } else { theirs });
                *own = Annotation::from_sites(&own.annotator, labels);
            }
        });
        let camps = |corpus| camps::named(&computed(corpus, Stage::Camps));
        let is_right = camps(split).is_some_and(|camps| camps.members[1] == ["p0", "p1", "p2", "p3", "p4"]);
        [camps(simulation(12, 4, 100, seed).run()).is_some(), camps(unequal.run()).is_some(), is_right]
    });
    assert_rates(
        [("camps among equals", 0.0, 0.01), ("camps by skill", 0.0, 0.01), ("planted camps", 0.9, 1.0)],
        trials,
    );
}
