//! The consensus, on simulated crowds and on ragged input.

use crowdseg_core::consensus::{Crowd, Ground, Model, Options, Sites, peaks};
use crowdseg_core::estimate::Unfitted;
use crowdseg_core::score::Confusion;
use crowdseg_core::simulate::{Profile, Simulation};
use crowdseg_core::{Annotation, Conversation, Corpus, Near, Votes};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

struct Fit {
    model: Model,
    sites: Vec<Sites>,
}

fn fit_with(corpus: &Corpus, options: &Options) -> Fit {
    let model = Model::fit(corpus, options, &mut |_| {});
    let sites = corpus.conversations.iter().map(|one| model.infer(one)).collect();
    Fit { model, sites }
}

fn fit(corpus: &Corpus) -> Fit {
    fit_with(corpus, &Options::default())
}

fn people(count: usize, recall: f64, false_alarms: f64, slip: f64) -> Vec<Profile> {
    let person = |number: usize| {
        let mut profile = Profile::new(format!("{recall}-{number}"), recall, false_alarms);
        profile.slip = slip;
        profile
    };
    (0..count).map(person).collect()
}

fn good(count: usize) -> Vec<Profile> {
    people(count, 0.7, 0.01, 0.15)
}

fn spammers(count: usize) -> Vec<Profile> {
    (0..count).map(|number| Profile::spammer(format!("spam{number}"), 0.1)).collect()
}

fn simulated(conversations: u32, crowd: &[Vec<Profile>]) -> Corpus {
    let mut simulation = Simulation::default();
    simulation.conversations = conversations;
    simulation.crowd = crowd.concat();
    simulation.fewest_annotators = u32::MAX;
    simulation.run()
}

fn edited(corpus: &Corpus, mut edit: impl FnMut(&mut Conversation)) -> Corpus {
    Corpus::new(corpus.conversations.iter().map(|conversation| {
        let mut conversation = Conversation::clone(conversation);
        edit(&mut conversation);
        conversation
    }))
}

/// Adds "twin", who has nineteen in twenty of the marks of "spam0".
fn with_twin(corpus: &Corpus) -> Corpus {
    edited(corpus, |conversation| {
        let original = conversation.annotations.iter().find(|one| one.annotator == "spam0").unwrap();
        let marks = original.marks.iter().enumerate().filter(|(place, _)| place % 20 != 13).map(|(_, &site)| site);
        conversation.annotations.push(Annotation::complete("twin", conversation.sites(), marks));
    })
}

fn f1_against_truth(corpus: &Corpus, found: impl Iterator<Item = Vec<u32>>) -> f64 {
    let scores = corpus.conversations.iter().zip(found).map(|(one, found)| Confusion::of(&one.references[0], &found));
    scores.sum::<Confusion>().f_score().unwrap()
}

fn consensus_f1(corpus: &Corpus) -> f64 {
    f1_against_truth(corpus, fit(corpus).sites.iter().map(Sites::accepted))
}

fn guessers(crowd: &Crowd) -> Vec<&str> {
    crowd.accounts().filter(|(_, account)| account.is_guesser).map(|(name, _)| name).collect()
}

fn within(sites: u32) -> Near {
    Near { sites, ..Near::default() }
}

fn mean(values: impl Iterator<Item = f64> + Clone) -> f64 {
    values.clone().sum::<f64>() / values.count() as f64
}

#[test]
fn finds_the_truth_as_well_as_the_graded_posterior_even_among_guessers() {
    for crowd in [[good(7), spammers(0)], [good(6), spammers(3)], [good(4), spammers(2)]] {
        let corpus = simulated(6, &crowd);
        let likely =
            |sites: Sites| (0..).zip(&sites.graded_boundary).filter(|one| *one.1 > 0.5).map(|one| one.0).collect();
        let posterior = f1_against_truth(&corpus, fit(&corpus).sites.into_iter().map(likely));
        let found = consensus_f1(&corpus);
        assert!(found > posterior - 0.03, "{found} against {posterior}");
        let names: Vec<_> = crowd[1].iter().map(|profile| profile.name.clone()).collect();
        assert_eq!(guessers(&fit(&corpus).model.crowd), names);
    }
}

#[test]
fn two_copies_of_a_random_marker_do_not_take_over() {
    let corpus = with_twin(&simulated(6, &[good(3), spammers(1)]));
    let mut crowd = fit(&corpus).model.crowd;
    crowd.copies[0].sort();
    assert_eq!(crowd.copies, [["spam0", "twin"]]);
    assert_eq!(guessers(&crowd), ["spam0", "twin"]);
    assert!((consensus_f1(&corpus) - consensus_f1(&simulated(6, &[good(3)]))).abs() < 0.01);
}

#[test]
fn people_who_are_right_or_hardly_mark_are_neither_copies_nor_guessers() {
    let crowds = [
        [people(5, 1.0, 0.0, 0.0), Vec::new()],
        [people(6, 0.97, 0.001, 0.02), Vec::new()],
        [people(2, 1.0, 0.0, 0.0), good(4)],
        [people(5, 0.03, 0.0, 0.0), good(4)],
    ];
    for crowd in crowds {
        let crowd = fit(&simulated(4, &crowd)).model.crowd;
        assert!(crowd.copies.is_empty() && guessers(&crowd).is_empty() && !crowd.looks_like_chance(), "{crowd:?}");
    }
    assert!(fit(&simulated(4, &[people(5, 1.0, 0.0, 0.0), spammers(2)])).model.crowd.copies.is_empty());
}

#[test]
fn a_crowd_of_five_thousand_gives_the_truth_and_shows_its_copies() {
    let corpus = with_twin(&simulated(1, &[good(5_000), spammers(1)]));
    let fit = fit(&corpus);
    assert_eq!(fit.model.crowd.copies.concat().len(), 2);
    assert!(f1_against_truth(&corpus, fit.sites.iter().map(Sites::accepted)) > 0.97);
}

#[test]
fn chance_marks_are_called_so_and_promise_little() {
    let noise = simulated(4, &[spammers(6)]);
    for corpus in [with_twin(&noise), noise] {
        assert!(fit(&corpus).model.crowd.looks_like_chance());
        let boundaries: Vec<_> = fit(&corpus).sites.into_iter().flat_map(|sites| sites.boundaries).collect();
        assert!(!boundaries.is_empty());
        assert!(boundaries.iter().all(|boundary| boundary.repeat < 0.45 && boundary.major.is_none()));
    }
}

#[test]
fn repeat_comes_true_on_a_second_crowd() {
    for (size, false_alarms, allowed) in [(5, 0.01, 0.07), (10, 0.02, 0.07), (4, 0.02, 0.1)] {
        let mut crowd = people(2 * size, 0.55, false_alarms, 0.25);
        crowd.iter_mut().for_each(|profile| profile.granularity = -0.5);
        let both = simulated(20, &[crowd]);
        let first = fit(&edited(&both, |one| one.annotations.truncate(size)));
        let second = fit(&edited(&both, |one| drop(one.annotations.drain(..size))));

        let mut trials = Vec::new();
        for (first, second) in first.sites.iter().zip(&second.sites) {
            let is_found = |site: u32| second.boundaries.iter().any(|other| other.site.abs_diff(site) <= 1);
            trials.extend(first.boundaries.iter().map(|one| [one.repeat, f64::from(is_found(one.site))]));
        }
        trials.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let fifths = trials.chunks(trials.len().div_ceil(5));
        let error = mean(fifths.map(|fifth| mean(fifth.iter().map(|[stated, found]| stated - found)).abs()));
        let share = mean(trials.iter().map(|[_, found]| *found));
        let brier = mean(trials.iter().map(|[stated, found]| (stated - found).powi(2)));
        assert!(error < allowed && brier < share * (1.0 - share), "{size}: error {error}, Brier {brier} at {share}");
    }
}

fn talk(sites: u32, marks: &[&[u32]]) -> Corpus {
    let annotation = |(name, marks): (usize, &&[u32])| Annotation::complete(name.to_string(), sites, marks.to_vec());
    Corpus::new([Conversation::new("talk", sites + 1, marks.iter().enumerate().map(annotation).collect())])
}

#[test]
fn a_unanimous_crowd_is_followed_even_to_boundaries_side_by_side() {
    let marks: &[u32] = &[0, 7, 8, 20, 22, 39];
    let sites = &fit(&talk(40, &[marks; 4])).sites[0];
    assert_eq!(sites.accepted(), marks);
    assert!(sites.boundaries.iter().all(|one| one.support == 1.0 && one.from == one.to && one.repeat > 0.8));
}

#[test]
fn with_nothing_to_learn_the_votes_stand_in() {
    let sites = &fit(&talk(10, &[&[2, 3, 8]])).sites[0];
    assert_eq!(sites.accepted(), [2, 3, 8]);
    assert_eq!(sites.unfitted, Some(Unfitted::NoOverlap));
    assert_eq!(fit(&talk(2, &[&[0, 1], &[0, 1]])).sites[0].accepted(), [0, 1]);
    for empty in [talk(0, &[&[], &[]]), talk(5, &[]), talk(5, &[&[], &[]]), Corpus::default()] {
        assert!(fit(&empty).sites.iter().all(|sites| sites.boundaries.is_empty() && sites.unfitted.is_some()));
    }
}

#[test]
fn someone_who_judged_nothing_changes_nothing() {
    let corpus = simulated(2, &[good(4)]);
    let joined = edited(&corpus, |one| one.annotations.push(Annotation::from_labels("absent", [None])));
    assert_eq!(fit(&joined).sites, fit(&corpus).sites);
}

#[test]
fn names_and_order_do_not_matter() {
    let backwards = |name: &str| name.chars().rev().collect::<String>();
    let corpus = with_twin(&simulated(3, &[good(4), spammers(2)]));
    let renamed = edited(&corpus, |one| {
        one.name = one.name.replace('1', "9");
        one.annotations.iter_mut().for_each(|annotation| annotation.annotator = backwards(&annotation.annotator));
    });
    let before = fit(&corpus);
    let mut after = fit(&renamed);
    after.sites.rotate_right(1);
    assert_eq!(before.sites, after.sites);
}

#[test]
fn peaks_are_the_highest_that_do_not_touch_and_a_half_rounds_to_even() {
    let of_four = |marks: &[u32]| peaks(&marks.iter().map(|&marks| Votes { marks, judged: 4 }).collect::<Vec<_>>());
    assert_eq!(of_four(&[0, 3, 3, 0, 0, 2, 0, 0, 2]), [1, 5]);
    assert_eq!(of_four(&[0, 3, 3, 0, 0, 2, 0, 0, 3]), [1, 5, 8]);
    assert_eq!(of_four(&[]), [0; 0]);
}

/// Up to three conversations of up to six annotators, who mostly share one pattern of marks and skip some sites.
fn ragged() -> impl Strategy<Value = Corpus> {
    let conversation = (0..40usize, 0.0..1.0, 0.0..0.5).prop_flat_map(|(sites, rate, noise)| {
        let slips = prop::collection::vec(prop::option::weighted(0.9, prop::bool::weighted(noise)), sites);
        (prop::collection::vec(prop::bool::weighted(rate * rate), sites), prop::collection::vec(slips, 0..7))
    });
    prop::collection::vec(conversation, 1..4).prop_map(|conversations| {
        Corpus::new(conversations.iter().enumerate().map(|(name, (pattern, people))| {
            let annotations = people.iter().enumerate().map(|(name, slips)| {
                let labels = slips.iter().zip(pattern).map(|(slip, is_mark)| slip.map(|slip| slip != *is_mark));
                Annotation::from_labels(name.to_string(), labels)
            });
            Conversation::new(name.to_string(), pattern.len() as u32 + 1, annotations.collect())
        }))
    })
}

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn boundaries_are_well_formed(corpus in ragged(), near in prop_oneof![0..4u32, Just(u32::MAX)]) {
        let fit = fit_with(&corpus, &Options { near: within(near), ..Options::default() });
        for (conversation, sites) in corpus.conversations.iter().zip(&fit.sites) {
            prop_assert_eq!(sites.repeat.len(), conversation.sites() as usize);
            prop_assert!(sites.repeat.iter().chain(&sites.mark).all(|chance| (0.0..=1.0).contains(chance)));
            prop_assert!(sites.boundaries.windows(2).all(|pair| pair[0].to < pair[1].from));
            for one in &sites.boundaries {
                prop_assert!(one.from <= one.site && one.site <= one.to && one.to < conversation.sites());
                prop_assert!(one.repeat > 0.1 || sites.is_noise);
                let is_in = |label: &(u32, bool)| (one.from..=one.to).contains(&label.0);
                let judges = conversation.annotations.iter().filter(|judge| judge.labels().any(|label| is_in(&label)));
                let marked = judges.map(|judge| f64::from(judge.labels().filter(is_in).any(|label| label.1)));
                prop_assert_eq!(one.support, mean(marked));
            }
        }
    }

    #[test]
    fn a_finer_grain_never_gives_fewer(corpus in ragged(), near in 0..4u32) {
        let fit = fit_with(&corpus, &Options { near: within(near), ..Options::default() });
        for conversation in &corpus.conversations {
            let models = (-6..=6).map(|step| fit.model.with_amount(f64::from(step) / 5.0, None));
            prop_assert!(models.map(|model| model.infer(conversation).boundaries.len()).is_sorted());
        }
    }

    #[test]
    fn every_ground_is_true(corpus in ragged(), near in 0..4u32, grain in -1.0..1.0) {
        let fit = fit_with(&corpus, &Options { near: within(near), grain, count: None });
        let conversation = &corpus.conversations[0];
        let votes = fit.model.crowd.trusted(&fit.model.crowd.distinct(conversation)).votes();
        let found = fit.sites[0].accepted();
        let explained = fit.model.explain(conversation, 0..u32::MAX);
        prop_assert_eq!(explained.len(), votes.len());
        for (site, why) in (0..).zip(explained) {
            let is_found = found.contains(&site);
            let mut marked = (0u32..).zip(&votes).filter(|(_, votes)| votes.marks > 0);
            let is_marked_near = marked.any(|(other, _)| other.abs_diff(site) <= near);
            let holds = match why.ground {

                Ground::Known { .. } | Ground::Surplus => false,
                Ground::Unjudged => !is_found && why.votes.judged == 0,
                Ground::ByVotes { accepted } => is_found == accepted && accepted == why.votes.is_majority(),
                Ground::Accepted => is_found && is_marked_near && why.gain > why.cut,
                Ground::Unanimous => is_found && conversation.annotations.iter().all(|one| one.label(site) != Some(false)),
                Ground::Unmarked => !is_found && !is_marked_near,
                Ground::BesideMajority => !is_found && why.votes.marks == 0 && is_marked_near,
                Ground::BelowCut => !is_found && why.gain < why.cut,
                Ground::Claimed { by } => {
                    !is_found && why.gain > why.cut && found.contains(&by) && by.abs_diff(site) <= 2 * near
                }
            };
            prop_assert!(holds, "{site}: {why:?}");
        }
    }
}
