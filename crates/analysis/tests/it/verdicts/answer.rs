//! The boundaries, whether they are more than chance, and how many annotators they take.

use crowdseg_analysis::questions::answer::cautions::warnings;
use crowdseg_analysis::questions::answer::consensus::looks_like_chance;
use crowdseg_analysis::questions::checks::crowd_size;
use crowdseg_analysis::{Method, Project};
use crowdseg_core::score::Confusion;

use super::*;
use crate::table_values::table;

#[test]
fn among_guessers_the_consensus_keeps_up_with_the_best_other_method() {
    for (careful, guessers, sites) in [(3, 0, 60), (3, 4, 60), (6, 3, 60), (3, 4, 200), (3, 2, 200)] {
        let methods = [Method::Consensus, Method::Majority, Method::DawidSkene, Method::Final];
        let mut scores = [Confusion::default(); 4];
        for seed in 0..30 {
            let skill = Skill { notices: 0.85, false_alarms: 0.02, slips: 0.0 };
            let people =
                |it: &mut Material| [it.crowd("p", careful, skill), it.crowd("g", guessers, guessing(0.25))].concat();
            let analysis = computed(study(seed, [1, sites, 8], people), Stage::Consensus);
            for (score, method) in scores.iter_mut().zip(methods) {
                *score +=
                    Confusion::of(&analysis.conversations()[0].references[0], analysis.boundaries(0, method).unwrap());
            }
        }
        let [ours, others @ ..] = scores.map(|score| score.f_score().unwrap());
        println!("{careful} careful, {guessers} guessing, {sites} sites: {ours:.2} against {others:.2?}");
        assert!(others.iter().all(|other| ours > other - 0.04));
    }
}

#[test]
fn noise_passes_for_agreement_one_time_in_a_hundred_and_a_few_good_people_always() {
    let passes = |corpus| !looks_like_chance(&computed(corpus, Stage::Consensus));
    let noise = |seed| [passes(study(seed, [2, 50, 8], |it| it.crowd("g", 5, guessing(0.15))))];
    assert_rates([("noise passes for agreement", 0.002..=0.02)], (0..1000).map(noise));
    let real = |seed| [passes(study(seed, [1, 100, 8], |it| it.crowd("p", 3, USUAL)))];
    assert_rates([("three people on 100 sites beat chance", 0.9..=1.0)], (0..100).map(real));
}

#[test]
fn four_students_who_mark_the_same_regular_places_are_not_told_that_it_is_luck() {
    let marks: [&[u32]; 4] = [&[1, 5, 9], &[1, 5, 9], &[1, 5, 9], &[1, 5]];
    let students =
        marks.iter().zip(["a", "b", "c", "d"]).map(|(marks, name)| Annotation::complete(name, 11, marks.to_vec()));
    let analysis = computed(Corpus::new([Conversation::new("text", 12, students.collect())]), Stage::Consensus);
    assert_eq!(warnings(&analysis), [""; 0]);
    assert_eq!(analysis.boundaries(0, Method::Consensus).unwrap(), [1, 5, 9]);
}

#[test]
fn one_conversation_of_noise_is_named_and_its_people_are_not_blamed() {
    let trial = |seed| {
        let people = |it: &mut Material| {
            if it.position == 0 { it.crowd("g", 8, guessing(0.1)) } else { it.crowd("p", 8, USUAL) }
        };
        let analysis = computed(study(seed, [4, 150, 8], people), Stage::Consensus);
        let is_noise = |index| analysis.answer(index, Method::Consensus).unwrap().consensus.unwrap().is_noise;
        let is_told =
            warnings(&analysis).len() == 1 && warnings(&analysis)[0].starts_with("In c0 the marks coincide no more");
        [is_noise(0) && is_told, (1..4).any(is_noise)]
    };
    assert_rates([("a conversation of noise is named", 0.88..=1.0), ("a real one is", 0.0..=0.0)], (0..60).map(trial));
}

#[test]
fn noise_with_one_shared_mark_is_cautioned_against_and_a_real_crowd_is_not() {
    let is_cautioned = |corpus| {
        let all = warnings(&computed(corpus, Stage::Consensus));
        all.iter().any(|warning| warning.contains("picked blindly") || warning.contains("they might by chance"))
    };
    let from_the_start = |it: &mut Material| {
        Vec::from_iter(
            (0..12).map(|number| it.follower(format!("p{number}"), &[0], Skill { notices: 1.0, ..guessing(0.05) })),
        )
    };
    let trials = (0..40).map(|seed| {
        [study(seed, [3, 240, 8], from_the_start), study(seed, [3, 240, 8], |it| it.crowd("p", 3, USUAL))]
            .map(is_cautioned)
    });
    assert_rates(
        [("noise after a shared start is cautioned against", 0.9..=1.0), ("three careful people", 0.0..=0.0)],
        trials,
    );
}

#[test]
fn a_site_that_everybody_marked_is_not_given_up_for_an_unmarked_one_beside_it() {
    let crowded = |it: &mut Material| {
        let finer = Vec::from_iter(
            it.truth.iter().flat_map(|&site| [site - 1, site, site + 2]).filter(|&site| site < it.sites),
        );
        let splitters = Vec::from_iter((0..4).map(|number| it.follower(format!("s{number}"), &finer, EXACT)));
        [it.crowd("p", 3, EXACT), splitters].concat()
    };
    const EXACT: Skill = Skill { notices: 0.9, false_alarms: 0.01, slips: 0.0 };
    for seed in 0..20 {
        let analysis = computed(study(seed, [1, 100, 5], crowded), Stage::Consensus);
        let votes = analysis.conversations()[0].votes();
        for site in analysis.boundaries(0, Method::Consensus).unwrap().iter().map(|&site| site as usize) {
            let beside = &votes[site.saturating_sub(1)..votes.len().min(site + 2)];
            assert!(votes[site].marks > 0 || beside.iter().all(|it| it.marks < 7), "{seed}: {site}");
        }
    }
}

#[test]
fn even_dense_noise_has_no_sure_boundary() {
    let analysis = analysed(study(1, [10, 30, 8], |it| it.crowd("g", 20, guessing(0.35))));
    assert!(table(&analysis, "consensus").iter().all(|one| one.number("repeat") <= one.number("luck").min(0.8)));
}

#[test]
fn what_a_small_crowd_is_sure_of_is_found_again() {
    for (skill, least_sure) in [(Skill { notices: 0.4, false_alarms: 0.03, slips: 0.3 }, 0), (noticing(0.9), 200)] {
        let mut found_again = Vec::new();
        for seed in 0..10 {
            let both = study(seed, [4, 150, 10], |it| it.crowd("p", 8, skill));
            let [first, second] = [0..4, 4..8].map(|half| {
                let own = crate::studies::changed(&both, |it| it.annotations = it.annotations[half.clone()].to_vec());
                table(&analysed(own), "consensus")
            });
            for one in first.iter().filter(|one| one.number("repeat") >= 0.9) {
                let mut near =
                    second.iter().filter(|other| (other.number("utterance") - one.number("utterance")).abs() <= 1.0);
                found_again.push(f64::from(near.any(|other| other.text("conversation") == one.text("conversation"))));
            }
        }
        assert!(found_again.len() >= least_sure && (found_again.len() < 20 || mean(found_again) >= 0.9));
    }
}

#[test]
fn the_width_of_the_bins_changes_no_boundary_and_no_score() {
    let mut corpus = study(1, [2, 300, 20], |it| (0..9).map(|who| it.viewer(format!("p{who}"), 0.0)).collect());
    corpus = crate::studies::changed(&corpus, |it| it.systems = it.annotations.split_off(8));
    let in_bins = |width: f64| {
        let mut project = Project::new(corpus.clone());
        project.settings.bin_seconds = Some(width);
        let analysis = project.analysis();
        let column = |name, column| Vec::from_iter(table(&analysis, name).iter().map(|row| row.number(column)));
        let of_people = [column("people", "near_f"), column("systems", "near_f"), column("summary", "above_chance")];
        (["seconds", "repeat"].map(|name| column("consensus", name)), of_people, analysis.near())
    };
    let usual = in_bins(1.0);
    assert_eq!([in_bins(0.1), in_bins(0.25), in_bins(2.5)], [usual.clone(), usual.clone(), usual]);

    let mut project = Project::new(corpus);
    project.settings.bin_seconds = Some(30.0);
    let wide = project.analysis();
    wide.compute(Stage::Consensus, &mut |_| ());
    assert!(warnings(&wide)[0].starts_with("The bins are too wide to list every boundary"));
}

#[test]
fn the_projected_number_of_annotators_is_within_a_factor_of_two_or_so() {
    let skill = Skill { notices: 0.35, false_alarms: 0.02, slips: 0.3 };
    let crowd = |people| analysed(study(1, [2, 600, 15], |it| it.crowd("p", people, skill)));
    let pilot = crowd(10);
    let needs = table(&pilot, "crowd_size");
    let need = needs.iter().find(|row| row.text("method") == "consensus" && row.number("found_again") == 0.8).unwrap();
    let size = need.number("annotators") as usize;
    assert!(size > 5 && need.number("projected") == 1.0);
    assert!(
        crowd_size::finding(&pilot, Method::Consensus)
            .unwrap()
            .contains(&format!("about {size} annotators (a projection)"))
    );

    let measured = table(&crowd(50), "crowd_size").into_iter().find(|row| row.text("method") == "consensus").unwrap();
    println!("{size} annotators were projected to reach 80%, and {} did", measured.number("annotators"));
    assert!(measured.number("projected") == 0.0 && (0.4..2.5).contains(&(size as f64 / measured.number("annotators"))));
}

#[test]
fn noise_gets_no_number_of_annotators() {
    let analysis = computed(study(1, [2, 200, 8], |it| it.crowd("g", 6, guessing(0.2))), Stage::Stability);
    assert!(crowd_size::finding(&analysis, Method::Consensus).unwrap().starts_with("These data cannot tell"));
    assert!(crate::computed(&analysis, "crowd_size").is_empty());
}
