//! The papers' claims, on corpora where the answer is known.

use std::collections::BTreeMap;

use crowdseg_analysis::questions::claims;
use crowdseg_analysis::questions::claims::Verdict::{self, *};
use crowdseg_analysis::{Analysis, Settings, Stage};
use crowdseg_core::simulate::Profile;
use crowdseg_core::{Annotation, Conversation, Corpus, Utterance};

use crate::studies::{changed, simulation};

fn verdicts(corpus: Corpus) -> BTreeMap<&'static str, Verdict> {
    let mut settings = Settings::default();
    settings.draws = Some(199);
    let analysis = Analysis::new(corpus, settings);
    let outcome = |claim: &claims::Claim| {
        [Stage::Consensus].iter().chain(claim.stages).for_each(|&stage| analysis.compute(stage, &mut |_| ()));
        let outcome = claim.outcome(&analysis).unwrap();
        assert!(!outcome.here.contains("NaN"), "{outcome:?}");
        (claim.name, outcome.verdict)
    };
    claims::ALL.iter().flat_map(|(_, claims)| *claims).map(outcome).collect()
}

#[test]
fn a_crowd_of_unequal_skill_bears_out_the_papers() {
    let mut crowd = simulation(7, 12, 200, 1);
    crowd.crowd = (0..7).map(|at| Profile::new(format!("p{at}"), 0.8 - 0.1 * f64::from(at), 0.004)).collect();
    let verdicts = verdicts(crowd.run());
    for name in ["decisive", "scores_alike", "beats_vote", "beyond_chance", "majority_is_real"] {
        assert_eq!(verdicts[name], Holds, "{name}");
    }
    // Seven people fall into a flawless order too often by chance.
    assert_eq!([verdicts["cues_recall"], verdicts["order_holds"]], [CannotTell; 2]);
}

#[test]
fn annotators_keep_their_order_only_if_their_skill_differs() {
    let with_steps_of = |step: f64| {
        let mut crowd = simulation(12, 31, 200, 1);
        crowd.crowd = (0..12).map(|at| Profile::new(format!("p{at}"), 0.8 - step * f64::from(at), 0.01)).collect();
        let verdicts = verdicts(crowd.run());
        [verdicts["order_holds"], verdicts["models_more_consistent"]]
    };
    assert_eq!([with_steps_of(0.065), with_steps_of(0.0)], [[Holds, Partly], [Fails, Fails]]);
}

#[test]
fn random_marks_can_tell_no_claim() {
    let mut crowd = simulation(7, 6, 200, 1);
    crowd.crowd = (0..7).map(|at| Profile::spammer(format!("p{at}"), 0.08)).collect();
    let verdicts = verdicts(crowd.run());
    assert!(verdicts.values().all(|&verdict| verdict == CannotTell), "{verdicts:?}");
}

#[test]
fn a_small_piece_of_a_corpus_refutes_nothing_that_the_whole_bears_out() {
    let of_size = |conversations, utterances, seed| {
        let mut crowd = simulation(7, conversations, utterances, seed);
        crowd.crowd = (0..7).map(|at| Profile::new(format!("p{at}"), 0.8 - 0.1 * f64::from(at), 0.004)).collect();
        verdicts(crowd.run())
    };
    let whole = of_size(25, 200, 1);
    for piece in (1..6).map(|seed| of_size(2, 70, seed)) {
        let refuted = Vec::from_iter(piece.keys().filter(|name| piece[*name] == Fails && whole[*name] != Fails));
        assert!(refuted.is_empty() && piece.values().any(|&verdict| verdict == Holds), "{refuted:?}");
    }
}

#[test]
fn models_add_nothing_to_the_vote_of_a_keen_crowd() {
    let mut crowd = simulation(7, 6, 200, 1);
    crowd.crowd = (0..7).map(|at| Profile::new(format!("p{at}"), 0.95, 0.01)).collect();
    let verdicts = verdicts(crowd.run());
    assert_eq!([verdicts["beats_vote"], verdicts["more_boundaries"], verdicts["agreement"]], [Fails, Fails, Holds]);
}

#[test]
fn a_cue_is_judged_by_where_it_stands() {
    let with_cue_at = |is_cued: fn(bool) -> bool| {
        verdicts(changed(&simulation(7, 6, 100, 1).run(), |conversation| {
            let votes = conversation.votes();
            conversation.transcript = vec![Utterance::default(); 100];
            for (utterance, before) in conversation.transcript[1..].iter_mut().zip(votes) {
                utterance.text = if is_cued(before.is_majority()) { "So it goes" } else { "It goes" }.into();
            }
        }))
    };
    let names = ["cues_recall", "cues_precision", "noun_phrases_best"];
    let on_boundaries = with_cue_at(|is_boundary| is_boundary);
    assert_eq!(names.map(|name| on_boundaries[name]), [Holds, Fails, CannotTell]);
    let elsewhere = with_cue_at(|is_boundary| !is_boundary);
    assert_eq!(names.map(|name| elsewhere[name]), [Fails, Holds, CannotTell]);
}

#[test]
fn nothing_holds_of_a_corpus_with_nothing_in_it() {
    let alone = Conversation::new("c", 9, vec![Annotation::complete("a", 8, [3])]);
    let silent = Conversation::new("c", 9, ["a", "b", "c", "d"].map(|name| Annotation::complete(name, 8, [])).into());
    let no_sites = Conversation::new("c", 1, ["a", "b"].map(|name| Annotation::complete(name, 0, [])).into());
    for conversation in [alone, silent, no_sites] {
        let verdicts = verdicts(Corpus::new([conversation]));
        assert!(verdicts.values().all(|&verdict| verdict == CannotTell), "{verdicts:?}");
    }
}

#[test]
fn the_summary_counts_each_verdict() {
    let summary = claims::summary(&[Some(Holds), None, Some(Fails), Some(Holds)]);
    assert_eq!(summary, "Of 4 claims, 2 hold, 1 does not hold and 1 is still to be checked.");
}
