//! Each condition by itself, and conditions against each other.

use crowdseg_analysis::questions::answer::cautions::warnings;
use crowdseg_analysis::{Project, tables};
use crowdseg_core::Near;
use crowdseg_core::study::Options;
use crowdseg_core::study::groups::{Design, Item};
use crowdseg_formats::{Cell, Choices, Source, read};

use super::*;
use crate::studies::{changed, grouped};
use crate::table_values::table;

#[test]
fn every_table_has_for_a_condition_what_it_has_when_that_is_loaded_alone() {
    const OF_ALL: [&str; 5] = ["corpus", "condition_summary", "nesting", "groups", "answers"];
    let pass = |seed, gap| {
        changed(&study(seed, [2, 70, gap], |it| it.crowd("p", 7, USUAL)), |it| it.systems = it.annotations.split_off(6))
    };
    let with_teams = |corpus| analysed(grouped(corpus, |person| person < 3));
    let alone = with_teams(under_conditions([("coarse", pass(1, 14))]));
    let both = with_teams(under_conditions([("coarse", pass(1, 14)), ("fine", pass(2, 5))]));
    for name in tables::ALL.iter().map(|table| table.name).filter(|name| !OF_ALL.contains(name)) {
        let [alone, both] = [&alone, &both].map(|analysis| crate::computed(analysis, name));
        let is_coarse = |row: &Vec<Cell>| {
            let says = |column| {
                both.column(column).is_some_and(|at| matches!(&row[at], Cell::Text(text) if text.contains("coarse")))
            };
            says("condition") || says("conversation")
        };
        let mut shared = Vec::from_iter(alone.columns.iter().map(|column| column.name.as_str()));
        shared.retain(|&column| column != "condition");
        let kept = both.select_rows((0..both.len()).filter(|&at| is_coarse(&both.row(at))).collect());
        assert_eq!(
            Vec::from_iter(kept.select_columns(&shared).rows()),
            Vec::from_iter(alone.select_columns(&shared).rows()),
            "{name}"
        );
    }
}

#[test]
fn a_condition_of_noise_gets_the_caution_and_the_real_one_keeps_its_sure_boundaries() {
    let crowd = |skill| study(1, [4, 100, 8], |it| it.crowd("p", 12, skill));
    let analysis = analysed(under_conditions([("real", crowd(USUAL)), ("scrambled", crowd(guessing(0.1)))]));
    let summary = table(&analysis, "summary");
    assert!(summary[0].number("sure") > 30.0 && summary[1].number("sure") == 0.0);
    assert!(summary[0].number("above_chance_low") > 0.4 && summary[1].number("above_chance").abs() < 0.05);
    assert!(
        matches!(&warnings(&analysis)[..], [only] if only.starts_with("Kind scrambled: These marks coincide no more"))
    );
    assert!(table(&analysis, "people").iter().all(|person| person.0["flags"] == Cell::Empty));
}

#[test]
fn two_passes_of_the_same_people_differ_one_time_in_twenty_unless_they_do() {
    let differs = |seed, shift: f64| {
        // People differ far more than the conditions do, so only a paired test can tell.
        let corpus = study(seed, [2, 100, 8], |it| {
            let skill = |who: u32, pass: u32| noticing(0.3 + 0.05 * f64::from(who) + shift * f64::from(pass));
            (0..12)
                .flat_map(|who| [0, 1].map(|pass| (who, pass)))
                .map(|(who, pass)| it.person(format!("p{who}"), skill(who, pass)))
                .collect()
        });
        let items = Vec::from_iter(corpus.conversations.iter().map(|conversation| Item {
            conversation,
            sides: [0, 1].map(|pass| conversation.annotations.iter().skip(pass).step_by(2).collect()),
        }));
        let comparison = Design::new(&items, &Options { near: Near::default(), seed, draws: Some(199), kernel: 1.0 })
            .compare(0.0, &mut |_| ());
        assert_eq!(comparison.paired, 12);
        comparison.tests.map(|test| test.unwrap().p <= 0.05)
    };
    let measures = ["like conditions differ in rate", "in agreement", "in placement"];
    assert_rates(measures.map(|name| (name, ONE_IN_TWENTY)), (0..MANY).map(|seed| differs(seed, 0.0)));
    assert_rates([("noticing 15 points more shows in rate", 0.8..=1.0)], (0..100).map(|seed| [differs(seed, 0.15)[0]]));
}

#[test]
fn conditions_are_compared_in_group_tests_and_only_a_coarse_and_a_fine_one_for_nesting() {
    let passes = |notices: f64| {
        let crowd = |skill| study(1, [2, 150, 8], |it| it.crowd("p", 10, skill));
        analysed(under_conditions([("drug", crowd(noticing(notices))), ("placebo", crowd(noticing(0.8)))]))
    };
    let fewer = passes(0.3);
    let rate = &table(&fewer, "group_tests")[0];
    assert_eq!(["attribute", "measure", "paired"].map(|column| rate.text(column)), ["kind", "rate", "10"]);
    assert!(rate.number("difference") < 0.0 && rate.number("p_holm") <= 0.05);
    assert_eq!(table(&fewer, "nesting")[0].text("coarse"), "drug");
    assert!(crate::computed(&passes(0.75), "nesting").is_empty());
}

#[test]
fn coarse_marks_are_measured_to_the_nearest_fine_one_and_against_every_far_shift() {
    let pass = |marks: &[u32]| {
        Corpus::new([Conversation::new("text", 21, vec![Annotation::complete("a", 20, marks.to_vec())])])
    };
    let fine = [2, 7, 9, 16];
    let corpus = under_conditions([("few", pass(&[3, 16])), ("all", pass(&fine))]);
    let row = &table(&Analysis::new(corpus, Settings::default()), "nesting")[0];
    let nearest = |mark: u32| f64::from(fine.iter().map(|other| other.abs_diff(mark % 20)).min().unwrap());
    let distance = |shift: u32| mean([3, 16].map(|mark| nearest(mark + shift)));
    assert_eq!((row.text("coarse"), row.number("distance")), ("few".into(), 0.5));
    assert!((row.number("expected") - mean((2..19).map(distance))).abs() < 0.03);
    assert!((row.number("p") - mean((2..19).map(|shift| f64::from(distance(shift) <= 0.5)))).abs() < 0.02);
}

#[test]
fn grains_stay_apart_where_each_person_did_only_one() {
    for heading in ["grain", "condition"] {
        let mut text = format!("subject,{heading},film,time\n");
        for who in 0..8 {
            let (grain, step) = if who < 4 { ("coarse", 50) } else { ("fine", 7) };
            text.extend(
                (step..300)
                    .step_by(step)
                    .map(|time| format!("p{who},{grain},walk,{}.{who}\n", time + (time * time + who * time) % 3)),
            );
        }
        let import = read(
            &[Source::new("presses.csv", text.into_bytes())],
            &Corpus::default(),
            &Choices::default(),
            &mut |_| (),
        );
        let analysis = Project::new(import.corpus).analysis();
        assert_eq!(analysis.condition_labels(), ["coarse", "fine"].map(|grain| format!("{heading} {grain}")));
        assert!(table(&analysis, "people").iter().all(|person| person.0["flags"] == Cell::Empty));
        assert_eq!(table(&analysis, "group_tests")[0].number("paired"), 0.0);
    }
}
