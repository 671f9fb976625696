//! People, groups and systems, against plain implementations of their definitions.

use std::collections::BTreeMap;
use std::sync::Arc;

use crowdseg_analysis::export::{Product, Provenance, Request};
use crowdseg_analysis::project::Role;
use crowdseg_analysis::project::exclusion::{Flag, Rule};
use crowdseg_analysis::questions::agreement::density;
use crowdseg_analysis::questions::corpus::names;
use crowdseg_analysis::questions::groups::sentences;
use crowdseg_analysis::questions::people::standings;
use crowdseg_analysis::questions::systems;
use crowdseg_analysis::{Analysis, Method, Project, Settings, Stage};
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

pub fn with_systems(corpus: Corpus, names: &[&str]) -> Analysis {
    let mut project = Project::new(corpus);
    project.edits.roles.extend(names.iter().map(|&name| (name.to_owned(), Role::System)));
    project.analysis()
}

pub fn analysed(corpus: Corpus) -> Analysis {
    Analysis::new(corpus, Settings::default())
}

fn example() -> Project {
    let file = Source::new("presses.csv", include_bytes!("../../../../examples/simulated-presses.csv").to_vec());
    Project::new(read(&[file], &Corpus::default(), &Choices::default(), &mut |_| ()).corpus)
}

fn paragraphs(project: &Project) -> String {
    let request = Request::new(Product::Methods, Method::Consensus, Provenance::of(project));
    String::from_utf8(request.fill(&project.analysis(), Vec::new(), &mut |_| ()).unwrap().remove(0).bytes).unwrap()
}

fn find<'a>(rows: &'a [Row], cells: &[(&str, &str)]) -> &'a Row {
    rows.iter().find(|row| cells.iter().all(|(column, text)| row.text(column) == *text)).unwrap()
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values = Vec::from_iter(values);
    values.iter().sum::<f64>() / values.len() as f64
}

/// By trying every pairing.
fn plain_near_f1(one: &[u32], other: &[u32]) -> f64 {
    fn most(one: &[u32], other: &[u32]) -> usize {
        let Some((first, rest)) = one.split_first() else { return 0 };
        let near = (0..other.len()).filter(|&at| other[at].abs_diff(*first) <= 1);
        let paired = near.map(|at| 1 + most(rest, &[&other[..at], &other[at + 1..]].concat()));
        paired.chain([most(rest, other)]).max().unwrap()
    }
    2.0 * most(one, other) as f64 / (one.len() + other.len()).max(1) as f64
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
    let three = "The density of marks has 3 peaks above chance in film; the consensus has a boundary near 3 of them.";
    assert_eq!(sentence(8, &[20.0, 47.0, 95.0], 0.1), three);
    let one = "The density of marks has 1 peak above chance in film; the consensus has a boundary near it.";
    assert_eq!(sentence(8, &[47.0], 0.1), one);
    assert_eq!(sentence(8, &[10.0], 12.0), "The density of marks has no peak above chance in film.");
    let too_few = "The density has no chance line in film: fewer than two people made a mark in it.";
    assert_eq!(sentence(1, &[47.0], 0.1), too_few);
    assert_eq!(sentence(8, &[], 0.1), too_few);
}

#[test]
fn group_differences_and_their_p_are_those_of_every_possible_deal() {
    let corpus = simulation(7, 2, 50, 3).run();
    let measures = |deal: u32| {
        let side = |person: usize| deal >> person & 1 == 1;
        let pairs = |wanted: &dyn Fn(bool, bool) -> bool| {
            let pairs = (0..7).flat_map(|one| (0..one).map(move |other| [one, other]));
            let pairs = pairs.filter(|&[one, other]| wanted(side(one), side(other)));
            let each = |[one, other]: [usize; 2]| {
                corpus
                    .conversations
                    .iter()
                    .map(move |it| plain_near_f1(&it.annotations[one].marks, &it.annotations[other].marks))
            };
            mean(pairs.flat_map(each))
        };
        let rate = |wanted: bool| {
            let all = corpus.conversations.iter().flat_map(|it| it.annotations.iter().enumerate());
            mean(all.filter(|&(person, _)| side(person) == wanted).map(|(_, one)| one.marks.len() as f64 / 49.0))
        };
        [
            rate(true) - rate(false),
            pairs(&|a, b| a && b) - pairs(&|a, b| !a && !b),
            pairs(&|a, b| a == b) - pairs(&|a, b| a != b),
        ]
    };
    let deals: Vec<[f64; 3]> = (0..128u32).filter(|deal| deal.count_ones() == 3).map(measures).collect();
    let observed = measures(0b111);
    let rows = table(&analysed(grouped(corpus.clone(), |person| person < 3)), "group_tests");
    for (at, measure) in ["rate", "agreement", "placement"].into_iter().enumerate() {
        let size = |difference: f64| if measure == "placement" { difference } else { difference.abs() };
        let p = mean(deals.iter().map(|deal| f64::from(size(deal[at]) >= size(observed[at]) - 1e-9)));
        let row = find(&rows, &[("measure", measure), ("group_a", "a"), ("group_b", "b")]);
        assert!((row.number("difference") - observed[at]).abs() < 1e-12, "{measure}");
        assert!((row.number("p") - p).abs() < 0.02, "{measure}: {} against {p}", row.number("p"));
    }
    let least = rows.iter().min_by(|a, b| a.number("p").total_cmp(&b.number("p"))).unwrap();
    assert_eq!(least.number("p_holm"), (3.0 * least.number("p")).min(1.0));
}

#[test]
fn people_are_permuted_among_those_who_did_the_same_conversations() {
    // The second conversation has five times the marks, and is mostly done by the group b.
    let marks = |step: usize, name| Annotation::complete(format!("p{name}"), 99, (0..99).step_by(step));
    let sparse = Conversation::new("sparse", 100, (0..8).map(|name| marks(20, name)).collect());
    let dense = Conversation::new("dense", 100, (8..16).map(|name| marks(4, name)).collect());
    let corpus = Corpus::new([sparse, dense]);
    let mixed = table(&analysed(grouped(corpus.clone(), |person| person < 7 || person == 8)), "group_tests");
    assert_eq!([mixed[0].number("p"), mixed[0].number("confounded")], [1.0, 0.0]);

    let apart = analysed(grouped(corpus, |person| person < 8));
    assert_eq!(table(&apart, "group_tests")[0].number("confounded"), 1.0);
    assert!(sentences::cautions(&apart.groups().unwrap()[0])[0].contains("may be the conversations"));
}

#[test]
fn the_examples_planted_people_groups_and_systems_are_found() {
    let analysis = example().analysis();
    let flagged = table(&analysis, "people").into_iter().filter(|row| row.0["flags"] != Cell::Empty);
    let flagged = Vec::from_iter(flagged.map(|row| [row.text("annotator"), row.text("flags")]));
    assert_eq!(flagged, [["p7", "chance"], ["p12", "off"]]);
    assert_eq!(
        standings::second_look(&standings::named(&analysis).unwrap()),
        "2 of 20 annotators deserve a second look: p7 (no better than chance); p12 (steadily early or late)."
    );

    let tests = table(&analysis, "group_tests");
    assert!(find(&tests, &[("measure", "rate")]).number("difference") > 0.0);
    assert!(find(&tests, &[("measure", "placement")]).number("p") < 0.01);
    assert!(sentences::differences(&analysis.groups().unwrap()[0]).contains("; trained makes 0.0"));
    assert!(table(&analysis, "group_places").iter().all(|place| place.number("difference") > 0.0));

    let nesting = &table(&analysis, "nesting")[0];
    assert_eq!([nesting.text("coarse"), nesting.text("fine"), nesting.text("people")], ["coarse", "fine", "20"]);
    assert!(nesting.number("distance") < 0.7 * nesting.number("expected") && nesting.number("p") < 0.001);

    let differences = table(&analysis, "system_differences");
    let verdict = |system, minus| find(&differences, &[("system", system), ("minus", minus)]).text("verdict");
    assert_eq!([verdict("system A", "system B"), verdict("system B", "mean annotator")], ["better", "worse"]);
    let told = systems::finding(&systems::named(&analysis)[0]);
    assert!(
        told.contains("Worse than the mean annotator: system B.") && told.contains("system A is better than system B")
    );
}

#[test]
fn coarse_marks_are_measured_to_the_nearest_fine_one_and_against_every_shift() {
    let pass = |grain: &str, marks: &[u32]| {
        let mut pass = Conversation::new(grain, 21, vec![Annotation::complete("a", 20, marks.iter().copied())]);
        pass.stimulus = "text".into();
        pass.conditions.insert("grain".into(), grain.into());
        pass
    };
    let fine = [2, 7, 9, 16];
    let row = &table(&analysed(Corpus::new([pass("few", &[3, 16]), pass("all", &fine)])), "nesting")[0];
    let distance = |shift: u32| {
        mean(
            [3, 16].map(|mark: u32| fine.iter().map(|other| other.abs_diff((mark + shift) % 20)).min().unwrap().into()),
        )
    };
    assert_eq!((row.text("coarse"), row.number("distance")), ("few".into(), 0.5));
    assert!((row.number("expected") - mean((0..20).map(distance))).abs() < 0.03);
    assert!((row.number("p") - mean((0..20).map(|shift| f64::from(distance(shift) <= 0.5)))).abs() < 0.02);
}

#[test]
fn a_system_is_scored_as_a_person_is_and_changes_no_label() {
    let people = simulation(6, 6, 70, 2).run();
    let with_mute = changed(&people, |it| it.annotations.push(Annotation::complete("mute", it.sites(), [])));
    let analysis = with_systems(with_mute.clone(), &["mute", "p0"]);
    let systems = table(&analysis, "systems");
    for against in ["annotators", "consensus", "truth"] {
        let mute = find(&systems, &[("system", "mute"), ("against", against)]);
        assert_eq!(["near_f", "low", "high"].map(|column| mute.number(column)), [0.0; 3]);
    }

    let plain = |one: usize, others: std::ops::Range<usize>| {
        let others = others.filter(move |&other| other != one);
        mean(others.flat_map(|other| {
            people
                .conversations
                .iter()
                .map(move |it| plain_near_f1(&it.annotations[one].marks, &it.annotations[other].marks))
        }))
    };
    let entered = find(&systems, &[("system", "p0"), ("against", "annotators")]);
    assert!((entered.number("near_f") - plain(0, 1..6)).abs() < 1e-12);
    assert!((entered.number("annotators_near_f") - mean((1..6).map(|one| plain(one, 1..6)))).abs() < 1e-12);
    let as_person = table(&with_systems(with_mute, &["mute"]), "system_annotators");
    let as_person = find(&as_person, &[("annotator", "p0"), ("against", "annotators")]);
    for column in ["near_f", "low", "high"] {
        assert!((as_person.number(column) - entered.number(column)).abs() < 1e-9, "{column}");
    }

    let without = analysed(changed(&people, |it| _ = it.annotations.remove(0)));
    let sites = |analysis| Vec::from_iter(crate::computed(analysis, "sites").rows());
    assert_eq!(sites(&analysis), sites(&without));
}

#[test]
fn a_rule_is_stated_with_its_count_for_as_long_as_it_holds() {
    let mut project = example();
    let analysis = project.analysis();
    analysis.compute(Stage::People, &mut |_| ());
    let standings = &standings::named(&analysis).unwrap().standings;
    let everyone = Rule { least_index: Some(1.0), ..Rule::default() };
    assert!(project.exclude(&everyone, standings).unwrap_err().contains("every annotator"));

    project.exclude(&Rule { flags: [Flag::Chance, Flag::Off].into(), least_index: None }, standings).unwrap();
    project.edits.groups.insert("p7".into(), "odd".into());
    let stated =
        "Of 20 annotators at first, we excluded 2 who marked no better than chance or marked steadily early or late.";
    let text = paragraphs(&project);
    assert!(text.contains(stated) && text.contains("by 18 annotators") && !text.contains("further"), "{text}");
    for cited in ["Kurby, C. A.", "Zacks, J. M., Tversky", "Pevzner, L.", "\n\nResults\nThe mean agreement index"] {
        assert!(text.contains(cited), "{cited}");
    }

    let anonymous = project.without_names().to_json();
    assert!(!anonymous.contains("p7") && !anonymous.contains("p12"));
    let mut reopened = Project::from_json("a", anonymous.as_bytes()).unwrap();
    let stated_in =
        |project: &Project| crowdseg_analysis::export::paragraph(&analysis, Method::Majority, &Provenance::of(project));
    assert!(stated_in(&reopened).contains(stated));
    reopened.edits.roles.pop_first();
    assert!(stated_in(&reopened).contains("excluded 1 who") && stated_in(&reopened).contains("kept 1 more who did"));
    reopened.edits.roles.clear();
    assert!(!stated_in(&reopened).contains("excluded"));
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

#[test]
fn odd_corpora_give_sentences_that_claim_nothing() {
    let alone = Conversation::new("c", 9, vec![Annotation::complete("a", 8, [3])]);
    let silent = Conversation::new("c", 9, ["a", "b", "c", "d"].map(|name| Annotation::complete(name, 8, [])).into());
    let no_sites = Conversation::new("c", 1, ["a", "b", "c", "d"].map(|name| Annotation::complete(name, 0, [])).into());
    for mut conversation in [alone, silent, no_sites] {
        conversation.systems.push(Annotation::complete("s", conversation.sites(), []));
        let project = Project::new(grouped(Corpus::new([conversation]), |person| person < 2));
        let text = paragraphs(&project);
        assert!(
            ["NaN", "inf", "differ.", "Better than", "As good as", "camps"].iter().all(|claim| !text.contains(claim)),
            "{text}"
        );
        let analysis = project.analysis();
        analysis.compute(Stage::People, &mut |_| ());
        assert!(!standings::second_look(&standings::named(&analysis).unwrap()).contains("All beat"));
    }
}

#[test]
fn the_paragraph_says_where_a_conversation_is_too_short_to_beat_chance() {
    let of_length = |utterances| paragraphs(&Project::new(simulation(6, 1, utterances, 1).run()));
    assert!(of_length(40).contains("For 6 annotators, a single conversation of under 100 sites"));
    assert!(!of_length(400).contains("too few shifts"));
}
