//! Agreement, its intervals, and the peaks of the density.

use crowdseg_analysis::questions::agreement::{coefficients, density};
use crowdseg_core::Near;
use crowdseg_core::agreement::{Agreement, Tallies, alpha_interval};
use crowdseg_core::study::Means;
use crowdseg_core::study::density::{chance_line, curve, peaks_above};

use super::*;

#[test]
fn intervals_of_agreement_cover_what_another_crowd_would_give() {
    let crowd = |seed| {
        let mut skills = stream(seed, "skills");
        let skills = [(); 10].map(|()| noticing(skills.random_range(0.3..0.95)));
        study(seed, [12, 120, 8], |it| (0..10).map(|who| it.person(format!("p{who}"), skills[who])).collect())
    };
    let all = Vec::from_iter((0..MANY).map(crowd).map(|corpus| {
        let each = Vec::from_iter(corpus.conversations.iter().map(|one| Agreement::of(one).tallies));
        let alpha = each.iter().sum::<Tallies>().alpha().unwrap();
        let interval = alpha_interval(corpus.conversations.iter().map(AsRef::as_ref)).unwrap();
        (alpha, interval, Means::of(&corpus, Near::default()))
    }));
    let alpha = mean(all.iter().map(|one| one.0));
    let above_chance = mean(all.iter().map(|one| one.2.above_chance.unwrap().value));
    let trials = all.iter().map(|(_, [low, high], means)| {
        [(low..=high).contains(&&alpha), means.above_chance.unwrap().is_above(above_chance).is_none()]
    });
    assert_rates([("α's interval covers", COVERS), ("that of near F1 above chance", COVERS)], trials);
}

#[test]
fn random_marks_pass_the_chance_line_one_time_in_twenty() {
    let trial = |seed| {
        let corpus = study(seed, [1, 150, 8], |it| it.crowd("g", 10, guessing(0.08)));
        let film = &corpus.conversations[0];
        [!peaks_above(&curve(film, 1.0), chance_line(film, 1.0, seed, 199).unwrap()).is_empty()]
    };
    assert_rates([("random marks pass the chance line", ONE_IN_TWENTY)], (0..MANY).map(trial));
}

#[test]
fn many_conversations_of_noise_have_no_peak_and_real_ones_have_theirs() {
    let with = |seed, skill| computed(study(seed, [50, 60, 8], |it| it.crowd("p", 8, skill)), Stage::Density);
    let peaks = |analysis: &Analysis| crate::computed(analysis, "density_peaks").len();
    assert_rates(
        [("50 conversations of noise have a peak", 0.0..=0.1)],
        (0..20).map(|seed| [peaks(&with(seed, guessing(0.1))) > 0]),
    );
    assert!(
        density::finding(&with(1, guessing(0.1)), 0..50).unwrap().ends_with("no peak of their density is counted.")
    );
    assert!(peaks(&with(1, USUAL)) > 100);
}

#[test]
fn noise_is_not_praised_for_agreeing_with_a_majority() {
    let said = |people, skill| {
        let analysis = computed(study(1, [4, 200, 8], |it| it.crowd("p", people, skill)), Stage::Agreement);
        let pooled = &analysis.agreement().unwrap().pooled;
        (coefficients::finding(pooled), coefficients::paradox(pooled))
    };
    assert!(said(20, guessing(0.04)).0.starts_with("No place has a majority"));
    assert_eq!(said(5, guessing(0.12)).1, None);
    assert!(said(5, USUAL).1.unwrap().contains("Report both"));
}
