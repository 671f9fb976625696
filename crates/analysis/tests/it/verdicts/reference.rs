//! Whether a reference can be believed.

use std::sync::Arc;

use crowdseg_analysis::Stage;
use crowdseg_analysis::questions::reference::audit::{Audit, VoteRule, audits};
use crowdseg_analysis::questions::reference::places::Fault;
use crowdseg_core::{Annotation, Conversation, Corpus};

use super::{USUAL, assert_rates, computed, guessing, noticing, study};

/// The audit of a reference that is made from the conversation, whose own reference is the truth.
fn audit(mut corpus: Corpus, mut make: impl FnMut(&mut Conversation) -> Vec<u32>) -> Audit {
    for conversation in corpus.conversations.iter_mut().map(Arc::make_mut) {
        let marks = make(conversation);
        conversation.references = vec![Annotation::complete("gold", conversation.sites(), marks)];
    }
    audits(&computed(corpus, Stage::References)).remove(0)
}

fn truth(conversation: &mut Conversation) -> Vec<u32> {
    conversation.references[0].marks.clone()
}

#[test]
fn the_truth_is_better_another_person_is_seldom_worse_and_a_guesser_is() {
    let trial = |seed| {
        let corpus = study(seed, [8, 150, 9], |it| {
            [vec![it.person("a", USUAL), it.person("b", guessing(0.1))], it.crowd("p", 6, USUAL)].concat()
        });
        let of = |position: usize| {
            audit(corpus.clone(), |it| it.annotations.drain(..2).nth(position).unwrap().marks).verdict()
        };
        let of_truth = audit(corpus.clone(), truth).verdict();
        let person = of(0);
        [
            of_truth.contains("better than"),
            person.contains("less well") || person.contains("better"),
            of(1).contains("less well"),
        ]
    };
    assert_rates([("truth", 0.9..=1.0), ("person", 0.0..=0.125), ("guesser", 0.95..=1.0)], (0..40).map(trial));
}

#[test]
fn noise_vouches_for_nothing() {
    let found = audit(study(1, [3, 200, 9], |it| it.crowd("g", 6, guessing(0.1))), truth);
    assert!(found.verdict().contains("cannot be judged") && found.details().is_empty(), "{}", found.verdict());
}

#[test]
fn a_vote_rule_is_found_only_where_it_holds_at_every_site() {
    let corpus = study(2, [4, 200, 9], |it| it.crowd("p", 7, USUAL));
    let with = |conversation: &Conversation, least| {
        Vec::from_iter((0..).zip(conversation.votes()).filter(|(_, votes)| votes.marks >= least).map(|it| it.0))
    };
    let just_short =
        corpus.conversations.iter().map(|one| with(one, 4).len() - with(one, 5).len()).sum::<usize>() as u64;
    let found = audit(corpus.clone(), |it| with(it, 5));
    assert_eq!(found.rule, Some(VoteRule::Count { least: 5, of: Some(7), just_short }));
    assert!(
        found.details()[0]
            .contains(&format!("5 or more of 7 votes, which leaves out {just_short} places with 4 votes"))
    );
    assert_eq!(audit(corpus.clone(), |it| with(it, 5).split_off(usize::from(it.name == "c3"))).rule, None);
    assert_eq!(audit(corpus.clone(), |_| Vec::new()).rule, None);

    let by_majority = |it: &mut Conversation| {
        it.annotations.truncate(if it.name == "c0" { 2 } else { 6 });
        with(it, it.annotations.len() as u32 / 2)
    };
    assert_eq!(audit(corpus, by_majority).rule, Some(VoteRule::Share(0.5)));
}

#[test]
fn the_doubtful_places_are_the_planted_ones_and_a_slip_beside_a_majority_is_none() {
    let careful = super::Skill { false_alarms: 0.0, slips: 0.0, ..noticing(1.0) };
    let mut planted = Vec::new();
    let found = audit(study(3, [1, 300, 20], |it| it.crowd("p", 6, careful)), |conversation| {
        let mut marks = truth(conversation);
        let widest = marks.windows(2).max_by_key(|pair| pair[1] - pair[0]).unwrap();
        planted = vec![(widest[0].midpoint(widest[1]), Fault::Unsupported, 0), (marks[2], Fault::Missed, 6)];
        marks[2] = planted[0].0;
        marks[5] += 1;
        marks
    });
    assert_eq!(Vec::from_iter(found.places.doubtful.iter().map(|it| (it.site, it.fault, it.votes.marks))), planted);
    assert_eq!(found.places.under_half, 2);
}

#[test]
fn a_boundary_that_nobody_marked_is_not_saved_by_a_minority_beside_it() {
    let person = |who: u32| {
        Annotation::complete(format!("p{who}"), 99, (1..10).filter(|at| (at + who) % 9 < 4).map(|at| 10 * at))
    };
    let corpus = Corpus::new([Conversation::new("c", 100, (0..9).map(person).collect())]);
    let found = audit(corpus, |_| (1..10).map(|at| 10 * at + u32::from(at == 5)).collect());
    assert_eq!(found.places.of_consensus, 9);
    assert_eq!(Vec::from_iter(found.places.doubtful.iter().map(|it| (it.site, it.marked_near))), [(51, 4)]);
}

#[test]
fn in_time_the_places_go_by_seconds_in_bins_of_any_width() {
    let corpus = study(4, [2, 200, 15], |it| (0..8).map(|who| it.viewer(format!("p{who}"), 1.0)).collect());
    let places = |width: f64| {
        let binned = corpus.conversations.iter().map(|one| {
            let mut film = Conversation::clone(one);
            let times = film.references[0].marks.iter().skip(1).map(|&site| f64::from(site + 1));
            film.references[0] = film.timeline.unwrap().annotation("gold", times);
            film.with_bins(width).unwrap_or(film)
        });
        let found = audits(&computed(Corpus::new(binned), Stage::References)).remove(0).places.doubtful;
        Vec::from_iter(found.iter().map(|it| (it.conversation, it.seconds, it.fault, it.marked_near)))
    };
    assert_eq!(Vec::from_iter(places(1.0).iter().map(|place| place.2)), [Fault::Missed; 2]);
    assert_eq!([places(0.1), places(2.0)], [places(1.0), places(1.0)]);
}
