//! The consensus as a stage, the held-out check and the stability curve.

use std::sync::Arc;

use crowdseg_analysis::questions::checks::advice::{Advice, advice};
use crowdseg_analysis::questions::checks::{crowd_size, held_out, sample};
use crowdseg_analysis::{Analysis, Method, Settings, Stage};
use crowdseg_core::simulate::{Profile, Simulation};
use crowdseg_core::{Annotation, Conversation, Corpus};

fn simulated(conversations: u32, crowd: impl IntoIterator<Item = Profile>) -> Corpus {
    let mut simulation = Simulation::default();
    (simulation.conversations, simulation.crowd) = (conversations, crowd.into_iter().collect());
    simulation.fewest_annotators = simulation.crowd.len() as u32;
    simulation.run()
}

fn alike(annotators: u32, recall: f64, false_alarms: f64) -> impl Iterator<Item = Profile> {
    (0..annotators).map(move |name| Profile::new(name.to_string(), recall, false_alarms))
}

fn with(stage: Stage, corpus: Corpus) -> Analysis {
    let analysis = Analysis::new(corpus, Settings::default());
    analysis.compute(stage, &mut |done| assert!((0.0..=1.0).contains(&done)));
    analysis
}

fn checked(corpus: Corpus) -> Arc<held_out::Output> {
    with(Stage::HeldOut, corpus).held_out().unwrap().clone()
}

fn advice_on(corpus: Corpus) -> Advice {
    advice(&with(Stage::HeldOut, corpus)).unwrap()
}

fn by_hand(sites: u32, marks: &[&[u32]]) -> Corpus {
    let annotations =
        (0..).zip(marks).map(|(name, marks)| Annotation::complete(format!("R{name}"), sites, marks.to_vec()));
    Corpus::new([Conversation::new("talk", sites + 1, annotations.collect())])
}

#[test]
fn the_consensus_arrives_with_its_stage_and_follows_an_edit() {
    let analysis = Analysis::new(simulated(2, alike(5, 0.8, 0.01)), Settings::default());
    assert!(!analysis.methods().contains(&Method::Consensus) && analysis.boundaries(0, Method::Consensus).is_none());
    analysis.compute(Stage::Consensus, &mut |_| ());
    let site = analysis.boundaries(0, Method::Consensus).unwrap()[0];
    let mut edited = Conversation::clone(&analysis.conversations()[0]);
    edited.annotations.iter_mut().for_each(|one| one.marks.retain(|&mark| mark != site));
    let fits = analysis.close_up(0).refit(&edited);
    assert_eq!(analysis.provisional(0, Arc::new(edited), fits).accepts(0, Method::Consensus, site), Some(false));
    assert_eq!(analysis.accepts(0, Method::Consensus, site), Some(true));
}

#[test]
fn each_annotator_is_left_out_once_and_never_seen() {
    // Any two of these have a tie or more at each of their marks. Of the third's marks, they share only site 0.
    let check = checked(by_hand(10, &[&[0, 2], &[0, 4], &[0, 6]]));
    assert_eq!((check.marks, check.sites), (6, 10));
    assert!((check.of(Method::Majority).unwrap().f1.value - 2.0 / (3.0 + 2.0)).abs() < 1e-12);
    assert!(
        advice_on(by_hand(10, &[&[0, 2], &[0, 4], &[0, 6]])).sentence.ends_with("6 marks on 10 places are too few.")
    );
}

#[test]
fn the_advice_leaves_the_consensus_only_for_a_reason() {
    let usual = advice_on(simulated(6, alike(7, 0.4, 0.003)));
    assert_eq!(usual.method, Some(Method::Consensus), "{usual:?}");
    let mut settings = Settings::default();
    settings.grain = -1.0;
    let too_coarse = Analysis::new(simulated(6, alike(7, 0.7, 0.003)), settings);
    too_coarse.compute(Stage::HeldOut, &mut |_| ());
    assert!(advice(&too_coarse).unwrap().method.is_some_and(|method| method != Method::Consensus));
    let pair = advice_on(simulated(1, alike(2, 0.9, 0.01)));
    assert!(pair.method.is_none() && pair.sentence.contains("a conversation with at least three"));
}

#[test]
fn no_method_is_recommended_on_marks_made_at_random() {
    for (annotators, rate) in [(5, 0.1), (8, 0.2)] {
        let found = advice_on(simulated(3, alike(annotators, rate, rate)));
        assert_eq!(found.method, None, "{found:?}");
    }
}

#[test]
fn chances_of_a_mark_are_calibrated_on_unseen_annotators() {
    let check = checked(simulated(8, Simulation::default().crowd));
    let consensus = check.of(Method::Consensus).unwrap();
    for bin in consensus.calibration.iter().filter(|bin| bin.labels > 200) {
        assert!((bin.predicted - bin.observed).abs() < 0.1, "{bin:?}");
    }
    let [low, high] = consensus.f1.estimate().interval.unwrap();
    assert!(low < consensus.f1.value && consensus.f1.value < high && high - low < 0.1);
    assert!(consensus.log_loss.minus(&check.of(Method::Majority).unwrap().log_loss).estimate().high().unwrap() < 0.0);
}

#[test]
fn renaming_changes_no_score() {
    let corpus = simulated(3, alike(4, 0.6, 0.02));
    let renamed = corpus.conversations.iter().zip(["z", "y", "x"]).map(|(one, name)| {
        let mut annotations = one.annotations.clone();
        annotations.iter_mut().zip(["d", "c", "b", "a"]).for_each(|(one, name)| one.annotator = name.into());
        Conversation::new(name, one.utterances, annotations)
    });
    for (before, after) in checked(Corpus::new(renamed)).methods.iter().zip(&checked(corpus).methods) {
        assert_eq!(before.f1, after.f1);
        assert!((before.log_loss.value - after.log_loss.value).abs() < 1e-9);
    }
}

#[test]
fn stability_starts_at_two_annotators_agreement_and_grows() {
    let analysis = with(Stage::Stability, simulated(1, alike(10, 0.7, 0.0)));
    let curve = analysis.stability().unwrap();
    let at =
        |size| curve.points.iter().find(|point| (point.annotators, point.method) == (size, Method::Consensus)).unwrap();
    // Two who each find 70% of the boundaries, and nothing else, share 70% of their marks.
    assert!((at(1).between_groups.unwrap().mean - 0.7).abs() < 0.08);
    assert!(at(5).between_groups.unwrap().mean > 0.9 && at(6).between_groups.is_none());
    assert!((at(1).repetition.unwrap().found_again - 0.7).abs() < 0.08);
    let told = crowd_size::finding(&analysis, Method::Consensus).unwrap();
    assert!(told.contains("had 5 annotators in each") && !told.contains("projection"), "{told}");
}

#[test]
fn a_long_conversation_is_sampled_and_that_is_said() {
    let marks: Vec<u32> = (0..9_000).step_by(15).collect();
    let analysis = with(Stage::Stability, by_hand(9_000, &[&marks, &marks]));
    let curve = analysis.stability().unwrap();
    assert!(sample::sampling(curve.sites, curve.eligible_sites).unwrap().contains("2,500 of 9,000 places"));
}

#[test]
fn degenerate_corpora_give_tables_without_a_recommendation() {
    let apart = (0..3).map(|one| Annotation::from_sites(one.to_string(), [(2 * one, true), (2 * one + 1, false)]));
    let apart = Corpus::new([Conversation::new("apart", 7, apart.collect())]);
    for corpus in [
        Corpus::default(),
        by_hand(0, &[&[], &[], &[]]),
        by_hand(5, &[&[], &[], &[]]),
        by_hand(1, &[&[0], &[0], &[]]),
        apart,
    ] {
        let analysis = Analysis::new(corpus, Settings::default());
        for name in ["held_out", "calibration", "stability", "consensus", "timing"] {
            let table = crate::computed(&analysis, name);
            assert!(table.rows().all(|row| row.len() == table.columns.len()));
        }
        assert_eq!(advice(&analysis).unwrap().method, None);
    }
}
