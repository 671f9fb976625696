//! The consensus in the tables, its checks, and the sentences that must not claim too much.

use crowdseg_analysis::questions::answer::cautions::warnings;
use crowdseg_analysis::questions::answer::consensus;
use crowdseg_analysis::questions::checks::{advice, repeat};
use crowdseg_analysis::questions::cues::rates;
use crowdseg_analysis::questions::intervals::splits;
use crowdseg_analysis::questions::models::comparison;
use crowdseg_analysis::questions::people::{consistency, habits};
use crowdseg_analysis::{Analysis, Input, Method, Settings, Stage};
use crowdseg_core::agreement::matched;
use crowdseg_core::random::stream;
use crowdseg_core::simulate::{Profile, Simulation};
use crowdseg_core::splits::SplitBy;
use crowdseg_core::{Annotation, Conversation, Corpus, Utterance};
use rand::RngExt;

use crate::table_values::{count, table};

pub fn simulated(conversations: u32, crowd: impl IntoIterator<Item = Profile>) -> Corpus {
    let mut simulation = Simulation::default();
    simulation.conversations = conversations;
    simulation.crowd = crowd.into_iter().collect();
    simulation.fewest_annotators = simulation.crowd.len() as u32;
    simulation.run()
}

pub fn honest(people: u32) -> impl Iterator<Item = Profile> {
    (1..=people).map(|number| {
        let mut profile = Profile::new(format!("a{number}"), 0.65, 0.015);
        profile.slip = 0.3;
        profile
    })
}

fn guessing(people: u32) -> impl Iterator<Item = Profile> {
    (1..=people).map(|number| Profile::spammer(format!("g{number}"), 0.15))
}

fn with(stage: Stage, corpus: Corpus) -> Analysis {
    let analysis = Analysis::new(corpus, Settings::default());
    [Stage::Consensus, stage].into_iter().for_each(|stage| analysis.compute(stage, &mut |_| ()));
    analysis
}

#[test]
fn the_tables_agree_and_no_label_contradicts_the_number_beside_it() {
    let analysis = with(Stage::Consensus, simulated(4, honest(6)));
    let sites = table(&analysis, "sites");
    let accepted = Vec::from_iter(sites.iter().filter(|site| site.number("consensus") == 1.0));
    let boundaries = table(&analysis, "consensus");
    assert_eq!(accepted.len(), boundaries.len());
    for (site, boundary) in accepted.iter().zip(&boundaries) {
        assert_eq!((site.place(), site.number("repeat")), (boundary.place(), boundary.number("repeat")));
        assert!((boundary.number("from")..=boundary.number("to")).contains(&site.number("utterance")));
        assert!(site.number("repeat") > 0.33);
    }
    let passed_over = |site: &&crate::table_values::Row| site.number("consensus") == 0.0;
    assert!(sites.iter().filter(passed_over).filter_map(|site| site.0["repeat"].number()).all(|repeat| repeat < 0.6));

    let safe = count(&boundaries, |one| one.number("repeat") >= 0.9);
    let again = boundaries.iter().map(|one| one.number("repeat")).sum::<f64>().round();
    let by_luck = boundaries.iter().map(|one| one.number("luck")).sum::<f64>().round();
    let expected = format!(
        "The consensus has {all} boundaries in 4 conversations. If you ran the study again with the same number of people, \
         about {again} of these {all} boundaries would come back, within 1 utterance. Luck alone would bring back about {by_luck}. \
         You can believe only a few of them. {safe} boundaries are sure, with a chance of 90% or more of being found again. Treat the other {} with care.",
        boundaries.len() as f64 - safe,
        all = boundaries.len()
    );
    assert_eq!(consensus::findings(&analysis)[0], expected);
    assert!(warnings(&analysis).is_empty());
}

#[test]
fn the_grain_moves_the_consensus_alone() {
    let usual = with(Stage::Consensus, simulated(3, honest(6)));
    let totals = [-1.0, 0.0, 1.0].map(|grain| {
        let mut settings = Settings::default();
        settings.grain = grain;
        let revised = usual.revised(Input::new(usual.corpus().clone(), settings));
        Vec::from_iter(table(&revised, "methods").iter().map(|method| method.number("boundaries")))
    });
    assert!(totals.iter().all(|total| total[..5] == totals[0][..5]));
    assert!(totals[0][5] < totals[1][5] && totals[1][5] < totals[2][5], "{totals:?}");
}

#[test]
fn marks_made_at_random_are_called_so_before_any_count() {
    let analysis = with(Stage::HeldOut, simulated(2, guessing(6)));
    assert!(warnings(&analysis)[0].contains("no more than they might by chance"));
    assert!(consensus::findings(&analysis)[0].contains("by luck"));
    assert!(!comparison::overview(&analysis).contains("agree"));
    assert_eq!(advice::advice(&analysis).unwrap().method, None);
}

#[test]
fn copies_and_guessers_are_named_and_make_nobody_a_lumper() {
    let mut corpus = simulated(4, honest(3).chain(guessing(1)));
    for conversation in corpus.conversations.iter_mut().map(std::sync::Arc::make_mut) {
        let mut copy = conversation.annotations[3].clone();
        copy.annotator = "g2".into();
        conversation.annotations.push(copy);
    }
    let copied = with(Stage::Consensus, corpus);
    assert!(warnings(&copied)[0].contains("stray marks are the same (g1 and g2)"));
    assert_eq!(table(&copied, "discounted")[0].text("reason"), "copy");

    let spammed = with(Stage::People, simulated(4, honest(5).chain(guessing(3))));
    assert!(warnings(&spammed)[0].contains("g1, g2 and g3 match the others' no better than chance"));
    assert!(!habits::timing_finding(&habits::manners(&spammed)).contains("lump segments"));
}

#[test]
fn a_reference_is_scored_against_every_annotator_once() {
    let analysis = with(Stage::HeldOut, simulated(3, honest(5)));
    let check = analysis.held_out().unwrap();
    assert_eq!(Vec::from_iter(check.baselines.iter().map(|one| one.label(&analysis))), ["Peaks", "truth"]);
    for (estimate, near) in [(&check.baselines[1].f1, 0), (&check.baselines[1].near_f1, 1)] {
        let pairs = analysis
            .conversations()
            .iter()
            .flat_map(|one| one.annotations.iter().map(|marks| matched(marks, &one.references[0], near)));
        let expected = pairs.sum::<crowdseg_core::score::Confusion>().f_score().unwrap();
        assert!((estimate.value - expected).abs() < 1e-12);
    }
    assert!(check.methods.iter().all(|one| one.near_f1.value > one.f1.value));
    let advice = advice::advice(&analysis).unwrap();
    assert_eq!(advice.method, Some(Method::Consensus));
    assert!(
        advice
            .sentence
            .contains(&format!("F1 within 1 utterance of {:.2}", check.of(Method::Consensus).unwrap().near_f1.value))
    );
}

#[test]
fn the_check_of_repeat_tells_a_true_promise_from_a_false_one() {
    let analysis = with(Stage::RepeatCheck, simulated(6, honest(20)));
    let check = analysis.repeat_check().unwrap();
    assert_eq!(check.bins.iter().map(|bin| bin.boundaries).sum::<u64>(), check.all.unwrap().boundaries);
    assert!(check.bins[0].found < check.bins.last().unwrap().found);
    assert!(repeat::finding(&analysis).unwrap().contains("right on average"), "{check:?}");

    // Two pairs who each mark one list of their own. Dealt apart, each pair is sure of what the other seldom finds.
    let marks = |who: u64| {
        let [mut listed, mut noticed] = [stream(who / 2, "list"), stream(who, "noticing")];
        (0..600).filter(move |_| listed.random_bool(0.1) && noticed.random_bool(0.7))
    };
    let pairs = (0..4).map(|who| Annotation::complete(format!("p{who}"), 600, marks(who)));
    let split = |seed| {
        let mut settings = Settings::default();
        settings.seed = seed;
        let analysis = Analysis::new(Corpus::new([Conversation::new("c", 601, pairs.clone().collect())]), settings);
        analysis.compute(Stage::RepeatCheck, &mut |_| ());
        repeat::finding(&analysis).unwrap()
    };
    let sentences = Vec::from_iter((1..9).map(split));
    assert!(sentences.iter().any(|sentence| sentence.contains("chances too high")), "{sentences:?}");

    let three = with(Stage::RepeatCheck, simulated(1, honest(3)));
    assert!(repeat::finding(&three).unwrap().contains("four annotators"));
}

#[test]
fn another_annotator_helps_most_where_there_are_fewest() {
    let mut corpus = simulated(3, honest(9));
    for (index, kept) in [(1, 3), (2, 1)] {
        std::sync::Arc::make_mut(&mut corpus.conversations[index]).annotations.truncate(kept);
    }
    let needs = table(&with(Stage::Consensus, corpus), "next_annotator");
    assert_eq!(Vec::from_iter(needs.iter().map(|need| need.number("annotators"))), [1.0, 3.0, 9.0]);
    assert!(needs[1].number("would_settle") < needs[1].number("would_differ"));
}

#[test]
fn what_could_not_be_checked_is_not_said_to_hold() {
    let alone = with(Stage::Consensus, simulated(1, honest(1)));
    assert!(comparison::nesting(&alone).ends_with("cannot be checked."));
    assert!(consensus::findings(&alone)[0].contains("the consensus is simply the vote"));

    let mut settings = Settings::default();
    settings.split_by = SplitBy::Conversation;
    let three = Analysis::new(simulated(3, honest(3)), settings);
    three.compute(Stage::Splits, &mut |_| ());
    assert!(splits::finding(three.splits().unwrap()).contains("in 50 random splits (3 different)"));
}

#[test]
fn panels_that_never_met_have_no_common_order() {
    let mut corpus = simulated(4, honest(3));
    for conversation in corpus.conversations[2..].iter_mut().map(std::sync::Arc::make_mut) {
        conversation.annotations.iter_mut().for_each(|one| one.annotator.insert(0, 'z'));
    }
    let analysis = with(Stage::Rankings, corpus);
    let sentence = consistency::finding(&analysis.ranked(Method::Majority).unwrap(), None);
    assert!(sentence.contains("2 groups that no comparison links") && !sentence.contains("fits best"), "{sentence}");
}

#[test]
fn the_cues_of_one_conversation_are_its_own() {
    let story = |name: &str, cued: u32| {
        let mut story = Conversation::new(name, 4, Vec::from(["a", "b"].map(|who| Annotation::complete(who, 3, [1]))));
        story.transcript = vec![Utterance::default(); 4];
        story
            .transcript
            .iter_mut()
            .zip(0..)
            .for_each(|(line, at)| line.text = if at == cued { "So then" } else { "words" }.into());
        story
    };
    let analysis = with(Stage::Cues, Corpus::new([story("hit", 2), story("miss", 1)]));
    let recall =
        |conversation, share: &str| rates::finding(&analysis, conversation).contains(&format!("finds {share} of"));
    assert!(recall(Some(0), "100%") && recall(Some(1), "0%") && recall(None, "50%"));
}
