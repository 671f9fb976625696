//! Whether groups differ.

use std::collections::BTreeMap;
use std::sync::Arc;

use crowdseg_analysis::questions::groups::{attributes, sentences};
use crowdseg_core::Near;
use crowdseg_core::study::Options;
use crowdseg_core::study::groups::{Design, Item};

use super::*;
use crate::studies::grouped;
use crate::table_values::table;

/// The test itself, between those whose names start with a and with b.
fn design(corpus: &Corpus, seed: u64) -> Design<'_> {
    let side = |one: &Annotation, stem| one.annotator.starts_with(stem);
    let items = Vec::from_iter(corpus.conversations.iter().map(|conversation| Item {
        conversation,
        sides: ['a', 'b'].map(|stem| conversation.annotations.iter().filter(|one| side(one, stem)).collect()),
    }));
    Design::new(&items, &Options { near: Near::default(), seed, draws: Some(199), kernel: 1.0 })
}

/// In rate, in agreement and in placement.
fn differs(corpus: &Corpus, seed: u64) -> [bool; 3] {
    design(corpus, seed).compare(0.0, &mut |_| ()).tests.map(|test| test.unwrap().p <= 0.05)
}

fn teams(corpus: Corpus) -> Analysis {
    let in_first = corpus.annotators().iter().filter(|name| name.starts_with('a')).count();
    computed(grouped(corpus, |person| person < in_first), Stage::Groups)
}

fn told(analysis: &Analysis) -> String {
    sentences::differences(analysis, &analysis.groups().unwrap()[0])
}

#[test]
fn like_groups_differ_one_time_in_twenty_however_they_were_dealt_over_the_material() {
    let trial = |seed| {
        // The first group does mostly the first conversation, which has twice the marks.
        let corpus = study(seed, [3, 80, 8], |it| {
            let skill = if it.position == 0 { noticing(0.9) } else { noticing(0.45) };
            let sizes = [[7, 3], [3, 7], [5, 5]][it.position];
            let [a, b] = ["a", "b"].map(|stem| format!("{stem}{}-", it.position % 2));
            [it.crowd(&a, sizes[0], skill), it.crowd(&b, sizes[1], skill)].concat()
        });
        let [rate, agreement, placement] = differs(&corpus, seed);
        [rate, agreement, placement, !design(&corpus, seed).places(0.0).is_empty()]
    };
    let measures = ["like groups differ in rate", "in agreement", "in placement", "at some place"];
    assert_rates(measures.map(|name| (name, ONE_IN_TWENTY)), (0..MANY).map(trial));
}

#[test]
fn a_group_that_only_notices_less_does_not_differ_in_placement() {
    let people = |it: &mut Material| [it.crowd("a", 10, noticing(0.85)), it.crowd("b", 10, noticing(0.4))].concat();
    let bounds =
        [("noticing less shows in rate", 0.99..=1.0), ("in agreement", 0.99..=1.0), ("in placement", ONE_IN_TWENTY)];
    assert_rates(bounds, (0..MANY).map(|seed| differs(&study(seed, [3, 150, 8], people), seed)));
}

fn with_own_boundaries(seed: u64) -> Corpus {
    study(seed, [4, 150, 8], |it| {
        let mut all = Vec::new();
        for (stem, skipped) in [("a", 0), ("b", 1)] {
            let own =
                Vec::from_iter(it.truth.iter().zip(0..).filter(|(_, at)| at % 3 != skipped).map(|(&site, _)| site));
            all.extend((0..10).map(|number| it.follower(format!("{stem}{number}"), &own, noticing(0.85))));
        }
        all
    })
}

#[test]
fn groups_with_boundaries_of_their_own_differ_in_placement_and_the_sentence_has_the_places() {
    let trials = (0..50).map(|seed| [differs(&with_own_boundaries(seed), seed)[2]]);
    assert_rates([("boundaries of their own show in placement", 0.98..=1.0)], trials);
    let analysis = teams(with_own_boundaries(1));
    let places = table(&analysis, "group_places").len();
    assert!(told(&analysis).contains("marks fell in different places"));
    assert!(told(&analysis).ends_with(&format!("The density of marks differed at {places} places.")));
}

#[test]
fn copies_set_no_group_apart() {
    let is_told = |corpus| told(&teams(corpus)).starts_with("Between");
    let with_copies = |seed| {
        study(seed, [3, 400, 8], |it| {
            let original = it.person("b", Skill { false_alarms: 0.02, ..USUAL });
            let copies =
                (5..9).map(|number| Annotation::complete(format!("b{number}"), it.sites, original.marks.clone()));
            let copies = Vec::from_iter(copies);
            let skill = Skill { false_alarms: 0.02, ..USUAL };
            [it.crowd("a", 8, skill), it.crowd("b", 4, skill), copies].concat()
        })
    };
    assert_rates([("copies set a group apart", 0.01..=0.1)], (0..150).map(|seed| [is_told(with_copies(seed))]));
}

#[test]
fn three_against_three_are_too_few_to_test_and_six_against_six_are_not() {
    let told_of = |size| {
        told(&teams(study(1, [2, 200, 8], |it| {
            [it.crowd("a", size, noticing(0.9)), it.crowd("b", size, noticing(0.3))].concat()
        })))
    };
    assert!(told_of(3).contains("too few annotators"), "{}", told_of(3));
    assert!(told_of(6).contains("the rate was higher"), "{}", told_of(6));
}

#[test]
fn groups_that_share_no_conversation_get_no_verdict() {
    let analysis = teams(study(1, [2, 150, 8], |it| match it.position {
        0 => it.crowd("a", 8, noticing(0.9)),
        _ => it.crowd("b", 8, noticing(0.3)),
    }));
    assert!(told(&analysis).contains("could not be compared"));
    assert!(
        table(&analysis, "group_tests")
            .iter()
            .all(|test| test.number("confounded") == 1.0 && test.0["p"].number().is_none())
    );
}

#[test]
fn the_difference_in_rate_and_its_p_are_those_of_every_possible_deal() {
    let corpus = study(3, [2, 50, 8], |it| [it.crowd("a", 3, USUAL), it.crowd("b", 4, noticing(0.5))].concat());
    let difference = |deal: u32| {
        let rate = |side: u32| {
            let all = corpus.conversations.iter().flat_map(|it| it.annotations.iter().enumerate());
            mean(all.filter(|(person, _)| deal >> person & 1 == side).map(|(_, one)| one.marks.len() as f64 / 50.0))
        };
        rate(1) - rate(0)
    };
    let observed = difference(0b111);
    let deals = (0..128_u32).filter(|deal| deal.count_ones() == 3);
    let p = mean(deals.map(|deal| f64::from(difference(deal).abs() >= observed.abs() - 1e-9)));
    let tests = table(&Analysis::new(grouped(corpus.clone(), |person| person < 3), Settings::default()), "group_tests");
    assert!((tests[0].number("difference") - observed).abs() < 1e-12 && (tests[0].number("p") - p).abs() < 0.02);
    let least = tests.iter().min_by(|a, b| a.number("p").total_cmp(&b.number("p"))).unwrap();
    assert_eq!(least.number("p_holm"), (3.0 * least.number("p")).min(1.0));
}

#[test]
fn a_code_with_many_values_is_no_grouping() {
    let mut corpus = study(1, [1, 60, 8], |it| it.crowd("p", 40, USUAL));
    let entry = |(at, name): (usize, &str)| (name.to_owned(), BTreeMap::from([("order".into(), (at / 2).to_string())]));
    corpus.attributes = Arc::new(corpus.annotators().into_iter().enumerate().map(entry).collect());
    assert_eq!(attributes::too_scattered(&corpus), ["order"]);
    assert!(computed(corpus, Stage::Groups).groups().unwrap().is_empty());
}

#[test]
fn the_table_of_camps_has_people_who_mark_other_places_and_not_those_who_mark_less_or_never_met() {
    let camps = |corpus| crate::computed(&analysed(corpus), "camps");
    let trial = |seed| {
        let unequal = |it: &mut Material| [it.crowd("a", 8, noticing(0.9)), it.crowd("b", 8, noticing(0.4))].concat();
        let apart = |it: &mut Material| it.crowd(&format!("p{}-", it.position), 8, USUAL);
        let planted = Vec::from_iter(
            camps(with_own_boundaries(seed)).rows().map(|row| row[0].display(crowdseg_formats::Kind::Text)),
        );
        let is_right = planted.len() == 20 && planted[..10].iter().all(|name| name[..1] == planted[0][..1]);
        [
            !camps(study(seed, [4, 150, 8], unequal)).is_empty(),
            !camps(study(seed, [4, 100, 8], apart)).is_empty(),
            is_right,
        ]
    };
    let bounds = [("camps by rate", 0.0..=0.03), ("camps of strangers", 0.0..=0.03), ("planted camps", 0.9..=1.0)];
    assert_rates(bounds, (0..40).map(trial));
}
