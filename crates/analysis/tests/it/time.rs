//! Time as the axis: marks keep their seconds, and the bin width is a setting.

use crowdseg_analysis::export::{Product, Provenance, Request};
use crowdseg_analysis::project::Role;
use crowdseg_analysis::{Method, Project};
use crowdseg_core::{Conversation, Corpus, Timeline};
use crowdseg_formats::{Choices, Source, read, write};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::table_values::table;

const PRESSES: &str = "participant,cohort,film,grain,time,duration
sim-a,old,walk,coarse,39.6,60
sim-a,old,walk,coarse,40.2,60
sim-b,old,walk,coarse,12.7,60
sim-b,old,walk,coarse,40.4,60
sim-c,young,walk,coarse,41.1,60
sim-a,old,walk,fine,5.2,60
sim-a,old,walk,fine,20.1,60
sim-b,old,walk,fine,20.3,60
sim-c,young,walk,fine,NA,60
";

fn project() -> Project {
    let import = read(&[Source::new("p.csv", PRESSES.into())], &Corpus::default(), &Choices::default(), &mut |_| ());
    assert_eq!(import.refusals, []);
    Project::new(import.corpus)
}

fn csv(project: &Project, table: &str) -> String {
    let mut bytes = Vec::new();
    write::csv(&crate::computed(&project.analysis(), table), &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap().replace('\r', "")
}

#[test]
fn marks_keep_their_seconds_at_any_width() {
    let mut project = project();
    assert!(csv(&project, "marks").contains("walk (coarse),sim-a,40,39.6\nwalk (coarse),sim-a,40,40.2\n"));
    project.settings.bin_seconds = Some(0.5);
    assert!(csv(&project, "marks").contains("walk (coarse),sim-a,79,39.6\nwalk (coarse),sim-a,80,40.2\n"));
    assert_eq!(project.analysis().conversations()[0].utterances, 120);
}

#[test]
fn conditions_and_groups_have_their_tables() {
    let conditions =
        "conversation,stimulus,condition,value\nwalk (coarse),walk,grain,coarse\nwalk (fine),walk,grain,fine\n";
    assert_eq!(csv(&project(), "conditions"), conditions);
    let groups = "annotator,attribute,value\nsim-a,cohort,old\nsim-b,cohort,old\nsim-c,cohort,young\n";
    assert_eq!(csv(&project(), "groups"), groups);
}

#[test]
fn a_decision_and_a_flip_stay_at_their_time() {
    let mut project = project();
    project.rule("walk (coarse)", 39, Some(true));
    project.annotate("walk (coarse)", 39, "here".into());
    project.set_vote("walk (coarse)", "sim-c", 19, true);
    for (width, decided, flipped) in [(2.0, 19, 9), (0.5, 79, 39), (1.0, 39, 19)] {
        project.settings.bin_seconds = Some(width);
        let analysis = Project::from_json("", project.to_json().as_bytes()).unwrap().analysis();
        assert_eq!((analysis.decided(0..2), analysis.review().note("walk (coarse)", decided).unwrap()), (1, "here"));
        assert_eq!(analysis.conversations()[0].annotations[2].marks[0], flipped);
    }
}

#[test]
fn decisions_that_come_to_share_a_bin_are_all_kept_and_their_clash_is_told() {
    let name = "walk (coarse)";
    let mut project = project();
    project.rule(name, 39, Some(true));
    project.rule(name, 42, Some(false));
    project.annotate(name, 42, "no".into());
    let before = project.clone();
    project.settings.bin_seconds = Some(10.0);
    project.annotate(name, 3, "yes".into());
    project.rule(name, 3, Some(true));
    assert_eq!((project.review().decision(name, 3), project.review().note(name, 3)), (Some(true), Some("yes; no")));
    let told = project.shared_bin(name, 3).unwrap();
    assert!(told.contains("accepted at 40 s (“yes”); rejected at 43 s (“no”). They clash"), "{told}");
    assert!(project.waiting()[0].text.contains("rejection at 43 s clashes"));

    let mut rejected = project.clone();
    rejected.rule(name, 3, Some(false));
    assert_eq!((rejected.review().decision(name, 3), rejected.waiting()), (Some(false), vec![]));
    project.annotate(name, 3, String::new());
    project.settings.bin_seconds = None;
    assert_eq!(project, before);
}

/// Version 1 knew no time axis, so work on key presses gets one only when its files are read again.
#[test]
fn a_decision_by_site_keeps_its_time_once_the_conversation_has_a_time_axis() {
    let mut work = Project::default();
    work.rule("walk (coarse)", 39, Some(true));
    work.corpus = project().corpus;
    work.settings.bin_seconds = Some(2.0);
    assert_eq!(work.review().decision("walk (coarse)", 19), Some(true));
    work.rule("walk (coarse)", 19, Some(false));
    work.settings.bin_seconds = None;
    assert_eq!((work.review().decision("walk (coarse)", 39), work.reviewed_sites()), (Some(false), 1));
}

#[test]
fn a_reference_is_scored_within_the_nearness_of_the_consensus() {
    let mut project = project();
    project.edits.roles.insert("sim-c".into(), Role::Reference);
    let near_recall = |project: &Project| {
        let rows = table(&project.analysis(), "references");
        let row = rows.iter().find(|row| row.text("annotator") == "sim-b").unwrap();
        [row.number("tolerance_seconds"), row.number("near_recall")]
    };
    // sim-b pressed at 40.4 s, and sim-c at 41.1 s.
    project.settings.bin_seconds = Some(0.1);
    assert_eq!(near_recall(&project), [2.0, 1.0]);
    project.settings.near_seconds = 0.4;
    assert_eq!(near_recall(&project), [0.4, 0.0]);
}

#[test]
fn tables_and_the_methods_paragraph_are_in_seconds() {
    let mut project = project();
    project.settings.bin_seconds = Some(2.0);
    let sites = crate::computed(&project.analysis(), "sites");
    let cell = |name: &str| sites.row(19)[sites.column(name).unwrap()].number();
    assert_eq!((cell("utterance"), cell("seconds")), (Some(20.0), Some(40.0)));

    let request = Request::new(Product::Methods, Method::Majority, Provenance::of(&project));
    let paragraph =
        String::from_utf8(request.fill(&project.analysis(), Vec::new(), &mut |_| ()).unwrap().remove(0).bytes).unwrap();
    assert!(paragraph.contains("bins of 2 s") && !paragraph.contains("utterance"), "{paragraph}");
}

#[test]
fn bins_past_the_limit_are_refused() {
    assert!(project().bins_fault(0.00001).unwrap().contains("Choose wider ones"));
    assert_eq!(project().bins_fault(0.001), None);
}

/// Never change this file: it stands for what users have stored.
#[test]
fn version_2_opens_whole() {
    let text = include_str!("../projects/version-2.crowdseg");
    let project = Project::from_json("p", text.as_bytes()).unwrap();
    crate::project::assert_written_whole(&project, text);
    let analysis = project.analysis();
    let coarse = &analysis.conversations()[0];
    assert_eq!((coarse.utterances, &*coarse.stimulus, &*coarse.systems[0].annotator), (30, "walk", "sim-system"));
    assert_eq!(coarse.annotations[2].marks, [9, 20]);
    assert_eq!(analysis.review().note("walk (coarse)", 19).unwrap(), "here");
    assert_eq!((project.reviewed_sites(), project.without_trials().settings.threshold), (2, 0.6));
    assert_eq!(analysis.corpus().attributes["sim-c"]["cohort"], "young");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn each_mark_lies_at_its_nearest_site_whatever_the_widths_before(
        times in prop::collection::btree_set(0..60_000u32, 0..20),
        widths in prop::collection::vec(0.1..40.0f64, 2..5),
    ) {
        let timeline = Timeline::new(60.0, widths[0]);
        let annotation = timeline.annotation("a", times.iter().map(|&time| f64::from(time) / 1000.0));
        let mut conversation = Conversation::new("c", timeline.bins(), vec![annotation]);
        conversation.timeline = Some(timeline);
        for &width in &widths[1..] {
            conversation = conversation.with_bins(width).unwrap();
        }
        let marks = &conversation.annotations[0].times;
        prop_assert_eq!(marks.len(), times.len());
        for (mark, &time) in marks.iter().zip(&times) {
            let distance = |site: u32| (conversation.seconds(site).unwrap() - f64::from(time) / 1000.0).abs();
            prop_assert!((0..conversation.sites()).all(|other| distance(mark.site) <= distance(other) + 1e-5));
        }
    }
}
