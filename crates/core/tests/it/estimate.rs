//! The three estimators, against enumeration, the plain recursion and known truth.

use crowdseg_core::estimate::{
    Context, Dynamics, Model, Options, Step, Unfitted, Weakness, explain, fit, fit_holding_rates, fit_pooled, messages,
    steps,
};
use crowdseg_core::hazard::{Hazard, HazardKind};
use crowdseg_core::intervals::Intervals;
use crowdseg_core::simulate::{Profile, Simulation};
use crowdseg_core::{Annotation, Conversation, Corpus, random};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;

use crate::estimate_oracle::{context, enumerate, log_sum, plain_posterior};

fn models(hazard: &Hazard) -> [Model<'_>; 3] {
    [Model::DawidSkene, Model::DoubleChain, Model::IntervalDependent(Some(hazard))]
}

fn capped(iterations: u32) -> Options {
    let mut options = Options::default();
    options.max_iterations = iterations;
    options
}

fn first_steps(conversation: &Conversation, model: Model, iterations: u32) -> Vec<Step> {
    let shares = Vec::from_iter(conversation.votes().iter().map(|votes| votes.share()));
    steps(conversation, model, &capped(iterations), &shares).unwrap_or_default()
}

fn crowd(utterances: u32, profiles: Vec<Profile>, conversations: u32) -> Corpus {
    let mut simulation = Simulation::default();
    (simulation.conversations, simulation.utterances) = (conversations, [utterances; 2]);
    (simulation.fewest_annotators, simulation.crowd) = (profiles.len() as u32, profiles);
    simulation.run()
}

fn alike(count: u32, recall: f64, false_alarms: f64) -> Vec<Profile> {
    (0..count).map(|number| Profile::new(format!("a{number}"), recall, false_alarms)).collect()
}

fn hazard_of(corpus: &Corpus, kind: HazardKind) -> Hazard {
    Hazard::new(&Intervals::of(corpus.annotations()), kind).unwrap()
}

fn small_case() -> impl Strategy<Value = (Conversation, Hazard)> {
    let label = || prop::option::weighted(0.85, prop::bool::weighted(0.3));
    let labels =
        (1..=9usize).prop_flat_map(move |sites| prop::collection::vec(prop::collection::vec(label(), sites), 2..5));
    let kinds = vec![HazardKind::Empirical, HazardKind::Smoothed, HazardKind::Poisson, HazardKind::Geometric];
    (labels, prop::collection::vec(1..6u32, 0..6), prop::sample::select(kinds)).prop_map(|(labels, lengths, kind)| {
        let utterances = labels[0].len() as u32 + 1;
        let annotations =
            labels.into_iter().enumerate().map(|(n, labels)| Annotation::from_labels(n.to_string(), labels));
        let teachers: Vec<_> =
            lengths.iter().chain(&[2]).map(|length| Annotation::complete("", 99, [length - 1])).collect();
        (
            Conversation::new("c", utterances, annotations.collect()),
            Hazard::new(&Intervals::of(&teachers), kind).unwrap(),
        )
    })
}

fn mass(joint: &[f64], holds: impl Fn(usize) -> bool) -> f64 {
    log_sum(joint.iter().enumerate().filter(|(sequence, _)| holds(*sequence)).map(|(_, log)| *log))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn posteriors_objective_and_explanations_equal_enumeration((conversation, hazard) in small_case()) {
        for model in models(&hazard) {
            for step in first_steps(&conversation, model, 3) {
                let joint = enumerate(&conversation, &step.parameters, &hazard);
                let whole = mass(&joint, |_| true);
                for site in 0..conversation.sites() {
                    let [without, with] = [0, 1].map(|label| mass(&joint, |sequence| sequence >> site & 1 == label));
                    prop_assert!((step.posterior[site as usize] - (with - whole).exp()).abs() < 1e-10);
                    let why = explain(&conversation, model, &step.parameters, site).unwrap();
                    prop_assert!((why.log_odds() - (with - without)).abs() < 1e-8);
                }

                let mut learnt = match step.parameters.dynamics {
                    Dynamics::Chain { first, after } => vec![first, after[0], after[1]],
                    Dynamics::Independent { prevalence: only } | Dynamics::Renewal { first: only } => vec![only],
                };
                let contexts = [Context::AfterSilence, Context::AfterMark, Context::Fresh];
                for annotator in 0..conversation.annotations.len() {
                    for &context in &contexts[..if matches!(model, Model::DoubleChain) { 3 } else { 1 }] {
                        let rates = step.parameters.rates(annotator, context);
                        learnt.extend([rates.hit, rates.false_alarm]);
                    }
                }
                let prior: f64 = learnt.iter().map(|p| 0.01 * (p * (1.0 - p)).ln()).sum();
                prop_assert!((step.objective - whole - prior).abs() < 1e-9);
            }
        }
    }

    #[test]
    fn each_message_is_what_enumeration_gives_without_the_other_labels((conversation, hazard) in small_case()) {
        for model in models(&hazard) {
            let Some(step) = first_steps(&conversation, model, 3).pop() else { continue };
            let log_odds = |site: u32, labels_before: u32| {
                let mut seen = conversation.clone();
                seen.annotations.iter_mut().for_each(|one| *one = one.keeping(|at| at < labels_before));
                let joint = enumerate(&seen, &step.parameters, &hazard);
                mass(&joint, |sequence| sequence >> site & 1 == 1) - mass(&joint, |sequence| sequence >> site & 1 == 0)
            };
            let sites = conversation.sites() / 3..conversation.sites();
            for (site, all) in sites.clone().zip(messages(&conversation, model, &step.parameters, sites).unwrap()) {
                prop_assert!((all.forward.ln() - log_odds(site, site)).abs() < 1e-8);
                prop_assert!(((all.forward * all.own).ln() - log_odds(site, site + 1)).abs() < 1e-8);
                prop_assert!((all.odds().ln() - log_odds(site, u32::MAX)).abs() < 1e-8);
                prop_assert!((all.posterior() - step.posterior[site as usize]).abs() < 1e-10);
            }
        }
    }

    #[test]
    fn the_double_chains_m_step_uses_the_enumerated_counts((conversation, hazard) in small_case()) {
        let steps = first_steps(&conversation, Model::DoubleChain, 2);
        let [before, after] = steps.as_slice() else { return Ok(()) };
        let joint = enumerate(&conversation, &before.parameters, &hazard);
        let whole = mass(&joint, |_| true);
        let pairs = |pair: usize| -> f64 {
            (1..conversation.sites()).map(|site| (mass(&joint, |s| s >> (site - 1) & 3 == pair) - whole).exp()).sum()
        };
        let Dynamics::Chain { after: learnt, .. } = after.parameters.dynamics else { unreachable!() };
        for (from, learnt) in learnt.into_iter().enumerate() {
            prop_assert!((learnt - (pairs(2 + from) + 0.01) / (pairs(from) + pairs(2 + from) + 0.02)).abs() < 1e-9);
        }
        let annotation = &conversation.annotations[0];
        for previous in [None, Some(false), Some(true)] {
            let labels = annotation.labels().filter(|(site, _)| site.checked_sub(1).and_then(|s| annotation.label(s)) == previous);
            let (marks, seen) = labels.fold((0.01, 0.02), |(marks, seen), (site, marked)| {
                (marks + before.posterior[site as usize] * f64::from(marked), seen + before.posterior[site as usize])
            });
            prop_assert!((after.parameters.rates(0, context(previous)).hit - marks / seen).abs() < 1e-9);
        }
    }

    #[test]
    fn em_never_lowers_its_objective_and_restarts_never_do_worse((conversation, hazard) in small_case()) {
        for model in models(&hazard) {
            let Ok(plain) = fit(&conversation, model, &Options::default(), 1).run else { continue };
            prop_assert!(plain.objective.windows(2).all(|pair| pair[1] >= pair[0] - 1e-9));
            let mut options = Options::default();
            options.restarts = 3;
            let restarted = fit(&conversation, model, &options, 1);
            prop_assert!(restarted.run.unwrap().objective.last() >= plain.objective.last());

            let posterior = restarted.posterior.unwrap();
            let marking = |weight: fn(f64) -> f64| {
                let sites = conversation.votes().into_iter().zip(&posterior);
                let sums = sites.fold((0.0, 0.0), |sums, (votes, &p)| {
                    (sums.0 + weight(p) * f64::from(votes.marks), sums.1 + weight(p) * f64::from(votes.judged))
                });
                sums.0 / sums.1
            };
            prop_assert!(marking(|p| p) >= marking(|p| 1.0 - p) - 1e-6);
        }
    }
}

#[test]
fn the_fast_recursions_equal_the_plain_one_on_long_conversations_and_large_crowds() {
    let mut lone_segment = (*crowd(1300, alike(4, 0.8, 0.004), 1).conversations[0]).clone();
    lone_segment.annotations.push(Annotation::complete("lumper", 1299, [1250]));
    let corpora =
        [crowd(400, alike(7, 0.6, 0.01), 1), crowd(150, alike(500, 0.9, 0.01), 1), Corpus::new([lone_segment])];
    for corpus in &corpora {
        let conversation = &corpus.conversations[0];
        let [empirical, poisson] = [HazardKind::Empirical, HazardKind::Poisson].map(|kind| hazard_of(corpus, kind));
        let cases =
            [(Model::DoubleChain, &empirical), (models(&empirical)[2], &empirical), (models(&poisson)[2], &poisson)];
        for (model, hazard) in cases.into_iter().skip(usize::from(conversation.sites() > 1000)) {
            let step = first_steps(conversation, model, 3).pop().unwrap();
            let plain = plain_posterior(conversation, &step.parameters, hazard);
            assert!(step.posterior.iter().zip(plain).all(|(fast, plain)| (fast - plain).abs() < 1e-8));
            let drawn = messages(conversation, model, &step.parameters, 0..conversation.sites()).unwrap();
            assert!(step.posterior.iter().zip(drawn).all(|(fast, drawn)| (fast - drawn.posterior()).abs() < 1e-8));
        }
    }
}

#[test]
fn rates_are_recovered_from_simulated_labels() {
    let truth = [(0.9, 0.005), (0.7, 0.02), (0.5, 0.01), (0.6, 0.05), (0.3, 0.3)];
    let profiles =
        || truth.iter().enumerate().map(|(n, &(hit, alarm))| Profile::new(n.to_string(), hit, alarm)).collect();
    for corpus in [crowd(30_000, profiles(), 1), crowd(300, profiles(), 100)] {
        let hazard = Hazard::negative_binomial(18.0, 11.0);
        let conversations: Vec<_> = corpus.conversations.iter().map(AsRef::as_ref).collect();
        for model in models(&hazard) {
            let run = fit_pooled(&conversations, model, &Options::default(), 1, &mut |_| ()).remove(0).run.unwrap();
            assert!(run.converged && run.objective.windows(2).all(|pair| pair[1] >= pair[0] - 1e-7));
            for (annotator, (hit, false_alarm)) in truth.into_iter().enumerate() {
                let learnt = run.parameters.rates(annotator, Context::AfterSilence);
                assert!((learnt.hit - hit).abs() < 0.05, "{model:?} {learnt:?}");
                assert!((learnt.false_alarm - false_alarm).abs() < 0.01, "{model:?} {learnt:?}");
            }
        }
    }
}

#[test]
fn the_double_chain_recovers_its_transitions_and_the_effect_of_a_previous_mark() {
    let (transitions, marking) = ([0.1, 0.3], [[0.03, 0.8], [0.2, 0.4]]);
    let mut generator = random::stream(1, "test");
    let mut draw = |chances: [f64; 2], last: &mut bool| {
        *last = generator.random::<f64>() < chances[usize::from(*last)];
        Some(*last)
    };
    let truth: Vec<bool> = (0..40_000).scan(false, |state, _| draw(transitions, state)).collect();
    let annotations = (0..6).map(|number| {
        let labels = truth.iter().scan(false, |last, &state| draw(marking.map(|by| by[usize::from(state)]), last));
        Annotation::from_labels(number.to_string(), labels.map(Some))
    });
    let conversation = Conversation::new("c", 40_001, annotations.collect());
    let learnt = fit(&conversation, Model::DoubleChain, &Options::default(), 1).run.unwrap().parameters;
    let Dynamics::Chain { after, .. } = learnt.dynamics else { unreachable!() };
    assert!((after[0] - 0.1).abs() < 0.01 && (after[1] - 0.3).abs() < 0.03, "{after:?}");
    for (context, [false_alarm, hit]) in [Context::AfterSilence, Context::AfterMark].into_iter().zip(marking) {
        let rates = learnt.rates(0, context);
        assert!((rates.hit - hit).abs() < 0.04 && (rates.false_alarm - false_alarm).abs() < 0.03, "{rates:?}");
    }
}

#[test]
fn with_nothing_to_learn_the_vote_shares_stand_in() {
    let hazard = Hazard::negative_binomial(5.0, 3.0);
    let everyone = |marks: &[u32], count| {
        (0..count).map(|n: u32| Annotation::complete(n.to_string(), 3, marks.to_vec())).collect()
    };
    let cases = [
        (Conversation::new("zeros", 4, everyone(&[], 3)), Unfitted::AllEqual, vec![0.0; 3]),
        (Conversation::new("ones", 4, everyone(&[0, 1, 2], 3)), Unfitted::AllEqual, vec![1.0; 3]),
        (Conversation::new("alone", 4, everyone(&[1], 1)), Unfitted::NoOverlap, vec![0.0, 1.0, 0.0]),
        (Conversation::new("short", 1, vec![Annotation::complete("a", 0, [])]), Unfitted::NoSites, vec![]),
    ];
    for (conversation, reason, shares) in cases {
        for model in models(&hazard) {
            let fit = fit(&conversation, model, &Options::default(), 1);
            assert_eq!((fit.run, fit.posterior), (Err(reason), Some(shares.clone())));
        }
    }
}

#[test]
fn weak_undefined_and_unfinished_fits_say_so() {
    let pair = Conversation::new("c", 9, vec![Annotation::complete("a", 8, [2, 5]), Annotation::complete("b", 8, [2])]);
    let run = fit(&pair, Model::DoubleChain, &Options::default(), 1).run.unwrap();
    assert_eq!((run.converged, run.weaknesses), (true, vec![Weakness::TwoAnnotators, Weakness::FewMarks]));
    assert!(!fit(&pair, Model::DoubleChain, &capped(2), 1).run.unwrap().converged);
    let undefined = fit(&pair, Model::IntervalDependent(None), &Options::default(), 1);
    assert_eq!((undefined.posterior, undefined.run), (None, Err(Unfitted::NoHazard)));

    let noise = crowd(2000, alike(8, 0.5, 0.5), 1);
    let run = fit(&noise.conversations[0], Model::DawidSkene, &Options::default(), 1).run.unwrap();
    assert_eq!(run.weaknesses, [Weakness::NotSeparated]);
}

#[test]
fn a_hundred_thousand_utterances_give_finite_posteriors_near_the_truth() {
    let corpus = crowd(100_000, alike(5, 0.8, 0.005), 1);
    let (conversation, hazard) = (&corpus.conversations[0], hazard_of(&corpus, HazardKind::Empirical));
    for model in models(&hazard) {
        let posterior = fit(conversation, model, &Options::default(), 1).posterior.unwrap();
        assert!(posterior.iter().all(|p| (0.0..=1.0).contains(p)));
        let wrong =
            conversation.references[0].labels().filter(|&(site, truth)| (posterior[site as usize] > 0.5) != truth);
        assert!(wrong.count() < 150);
    }
}

#[test]
fn held_rates_stay_while_the_posterior_follows_an_edit() {
    let corpus = crowd(200, alike(5, 0.7, 0.01), 1);
    let before = corpus.conversations[0].as_ref();
    let fitted = fit(before, Model::DawidSkene, &Options::default(), 1);
    let (run, site) = (fitted.run.unwrap(), before.votes().iter().position(|votes| votes.marks == 0).unwrap());
    let mut edited = before.clone();
    edited.annotations.remove(0);
    for annotation in &mut edited.annotations {
        *annotation =
            Annotation::complete(&annotation.annotator, 199, annotation.marks.iter().copied().chain([site as u32]));
    }
    let refit = fit_holding_rates(&edited, Model::DawidSkene, &Options::default(), (before, &run));
    assert_eq!(refit.run.unwrap().parameters.rates(0, Context::Fresh), run.parameters.rates(1, Context::Fresh));
    assert!(fitted.posterior.unwrap()[site] < 0.01 && refit.posterior.unwrap()[site] > 0.99);
}
