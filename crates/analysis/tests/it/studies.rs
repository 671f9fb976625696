//! The agreement index and the density against their definitions, and the study that comes as an example.

use std::collections::BTreeMap;
use std::sync::Arc;

use crowdseg_analysis::project::Role;
use crowdseg_analysis::questions::agreement::density;
use crowdseg_analysis::questions::corpus::names;
use crowdseg_analysis::questions::people::standings;
use crowdseg_analysis::{Analysis, Project, Settings, Stage};
use crowdseg_core::simulate::{Profile, Simulation};
use crowdseg_core::summary::pearson;
use crowdseg_core::{Annotation, Conversation, Corpus, Timeline};
use crowdseg_formats::{Cell, Choices, Source, read};

use crate::table_values::{Row, table};

/// Equally good annotators, named p0, p1 and so on, who all do every conversation.
pub fn simulation(people: usize, conversations: u32, utterances: u32, seed: u64) -> Simulation {
    let profile = |number| {
        let mut profile = Profile::new(format!("p{number}"), 0.7, 0.02);
        profile.slip = 0.2;
        profile
    };
    let mut simulation = Simulation::default();
    simulation.crowd = (0..people).map(profile).collect();
    simulation.fewest_annotators = u32::MAX;
    simulation.conversations = conversations;
    simulation.utterances = [utterances; 2];
    simulation.mean_length = 12.0;
    simulation.length_sd = 6.0;
    simulation.seed = seed;
    simulation
}

pub fn changed(corpus: &Corpus, mut change: impl FnMut(&mut Conversation)) -> Corpus {
    let mut next = Corpus::new(corpus.conversations.iter().map(|conversation| {
        let mut conversation = Conversation::clone(conversation);
        change(&mut conversation);
        conversation
    }));
    next.attributes = corpus.attributes.clone();
    next
}

/// Those for whom `is_first` holds are in the group a, and the rest in b.
pub fn grouped(mut corpus: Corpus, is_first: impl Fn(usize) -> bool) -> Corpus {
    let entry = |(at, name): (usize, &str)| {
        (name.to_owned(), BTreeMap::from([("team".into(), if is_first(at) { "a" } else { "b" }.into())]))
    };
    corpus.attributes = Arc::new(corpus.annotators().into_iter().enumerate().map(entry).collect());
    corpus
}

pub fn analysed(corpus: Corpus) -> Analysis {
    Analysis::new(corpus, Settings::default())
}

pub fn example() -> Project {
    let file = Source::new("presses.csv", include_bytes!("../../../../examples/simulated-presses.csv").to_vec());
    Project::new(read(&[file], &Corpus::default(), &Choices::default(), &mut |_| ()).corpus)
}

fn find<'a>(rows: &'a [Row], cells: &[(&str, &str)]) -> &'a Row {
    rows.iter().find(|row| cells.iter().all(|(column, text)| row.text(column) == *text)).unwrap()
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values = Vec::from_iter(values);
    values.iter().sum::<f64>() / values.len() as f64
}

/// By its definition, with three correlations.
fn plain_index(series: &[Vec<f64>], person: usize) -> f64 {
    let others = |place: usize| mean((0..series.len()).filter(|&at| at != person).map(|at| series[at][place]));
    let mut own = series[person].clone();
    let mut others: Vec<f64> = (0..own.len()).map(others).collect();
    let r = |a: &[f64], b: &[f64]| pearson(&Vec::from_iter(a.iter().copied().zip(b.iter().copied()))).unwrap();
    let observed = r(&own, &others);
    own.sort_by(f64::total_cmp);
    others.sort_by(f64::total_cmp);
    let most = r(&own, &others);
    others.reverse();
    let least = r(&own, &others);
    (observed - least) / (most - least)
}

#[test]
fn the_agreement_index_is_the_scaled_correlation_on_sites_and_on_bins() {
    for analysis in [analysed(simulation(5, 1, 80, 1).run()), example().analysis()] {
        let conversation = &analysis.conversations()[0];
        let series = |one: &Annotation| match conversation.timeline {
            Some(_) => (0..180).map(|bin| one.times.iter().any(|mark| mark.seconds as u32 == bin).into()).collect(),
            None => one.labels().map(|(_, is_mark)| is_mark.into()).collect(),
        };
        let series: Vec<Vec<f64>> = conversation.annotations.iter().map(series).collect();
        for (person, row) in table(&analysis, "agreement_index").iter().take(series.len()).enumerate() {
            assert!((row.number("index") - plain_index(&series, person)).abs() < 1e-9);
        }
    }
}

#[test]
fn the_density_sums_each_persons_highest_bump() {
    let timeline = Timeline::new(30.0, 0.5);
    let times = [vec![4.1, 4.6, 20.0], vec![5.2], vec![0.1, 29.9]];
    let crowd = ["a", "b", "c"].iter().zip(&times).map(|(name, own)| timeline.annotation(name, own.clone()));
    let mut film = Conversation::new("film", timeline.bins(), crowd.collect());
    film.timeline = Some(timeline);
    for row in table(&analysed(Corpus::new([film])), "density") {
        let bump = |time: &f64| (-0.5 * (time - row.number("seconds")).powi(2)).exp();
        let expected: f64 = times.iter().map(|own| own.iter().map(bump).fold(0.0, f64::max)).sum();
        assert!((row.number("density") - expected).abs() < 0.003, "{}", row.number("seconds"));
    }
}

#[test]
fn the_density_sentence_counts_the_peaks_and_those_that_the_consensus_has() {
    let sentence = |people: usize, times: &[f64], apart: f64| {
        let timeline = Timeline::new(120.0, 1.0);
        let presses = |person: usize| Vec::from_iter(times.iter().map(|time| time + apart * person as f64));
        let crowd = (0..people).map(|person| timeline.annotation(&format!("p{person}"), presses(person)));
        let mut film = Conversation::new("film", timeline.bins(), crowd.collect());
        film.timeline = Some(timeline);
        let analysis = analysed(Corpus::new([film]));
        for stage in [Stage::Density, Stage::Consensus] {
            analysis.compute(stage, &mut |_| ());
        }
        density::finding(&analysis, 0..1).unwrap()
    };
    let three = "The marks in film pile up higher than chance would allow at 3 peaks. The consensus has a boundary near 3 of them.";
    assert_eq!(sentence(8, &[20.0, 47.0, 95.0], 0.1), three);
    let one =
        "The marks in film pile up higher than chance would allow at 1 peak. The consensus has a boundary near it.";
    assert_eq!(sentence(8, &[47.0], 0.1), one);
    assert!(sentence(8, &[10.0], 12.0).ends_with("so no peak of their density is counted."));
    let too_few = "The marks in film cannot be compared with chance: fewer than two people made a mark in it.";
    assert_eq!(sentence(1, &[47.0], 0.1), too_few);
    assert_eq!(sentence(8, &[], 0.1), too_few);
}

#[test]
fn the_examples_planted_people_groups_and_systems_are_found() {
    let analysis = example().analysis();
    let flagged = table(&analysis, "people").into_iter().filter(|row| row.0["flags"] != Cell::Empty);
    let flagged = Vec::from_iter(flagged.map(|row| [row.text("annotator"), row.text("flags")]));
    assert_eq!(flagged, [["p7", "chance"], ["p12", "off"]].repeat(2));
    assert_eq!(
        standings::second_look(&standings::named(&analysis.in_condition(0)).unwrap()),
        "Of the 20 annotators, 2 deserve a second look. No better than chance: p7. Steadily early or late: p12."
    );

    let tests = table(&analysis, "group_tests");
    for measure in ["rate", "placement"] {
        let test = find(&tests, &[("condition", "grain fine"), ("measure", measure)]);
        assert!(test.number("difference") > 0.0 && test.number("p_holm") < 0.05, "{measure}");
    }
    assert!(table(&analysis, "group_places").iter().all(|place| place.number("difference") > 0.0));

    let nesting = &table(&analysis, "nesting")[0];
    assert_eq!([nesting.text("coarse"), nesting.text("fine"), nesting.text("people")], ["coarse", "fine", "20"]);
    assert!(nesting.number("distance") < 0.7 * nesting.number("expected") && nesting.number("p") < 0.001);

    let differences = table(&analysis, "system_differences");
    assert_eq!(find(&differences, &[("system", "system A"), ("minus", "system B")]).text("verdict"), "better");
}

#[test]
fn groups_that_are_made_later_are_tested_without_a_refit() {
    let mut project = Project::new(simulation(6, 2, 60, 1).run());
    let before = project.analysis();
    before.fit(&mut |_| ());
    before.compute(Stage::Groups, &mut |_| ());
    project.edits.groups.extend((0..6).map(|person| (format!("p{person}"), format!("g{}", person % 2))));
    let after = before.revised(project.analysis().input().clone());
    assert!(after.fit_jobs(1000).is_empty());
    assert_eq!(table(&after, "group_tests")[0].text("group_b"), "g1");
}

#[test]
fn names_suggest_groups_only_where_they_follow_a_scheme() {
    let stems = |names: &[&str]| Vec::from_iter(names::by_stem(names).into_iter().map(|group| group.0));
    assert_eq!(stems(&["e1", "e2", "n_1", "n_10", "n_3"]), ["e", "n"]);
    for names in [&["p1", "p2", "p3"][..], &["1", "2", "a1", "a2"], &["e1", "e2", "n1", "n2", "ann", "bo"]] {
        assert_eq!(stems(names), [""; 0]);
    }
}

#[test]
fn no_test_depends_on_names() {
    let corpus = grouped(simulation(8, 3, 60, 5).run(), |person| person % 2 == 0);
    let mut project = Project::new(corpus);
    project.edits.roles.insert("p7".into(), Role::System);
    let before = project.analysis();
    project.edits.names.extend((0..7).map(|person| (format!("p{person}"), format!("q{}", 9 - person))));
    let renamed = changed(&project.edited().corpus, |it| it.name = it.name.replace('1', "9"));
    let after = analysed(renamed);
    for (name, column) in
        [("group_tests", "p"), ("people", "p"), ("people", "near_f"), ("systems", "low"), ("density", "chance")]
    {
        let [before, after] = [&before, &after].map(|analysis| {
            let mut values = Vec::from_iter(table(analysis, name).iter().map(|row| row.number(column)));
            values.sort_by(f64::total_cmp);
            values
        });
        assert!(before.iter().zip(after).all(|(before, after)| (before - after).abs() < 1e-9), "{name} {column}");
    }
}
