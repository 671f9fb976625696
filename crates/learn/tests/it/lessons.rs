//! Each lesson's claims, on the crowd on show, on the pooled crowds on show, and on crowds that are never shown.

use crowdseg_analysis::Method::{self, *};
use crowdseg_learn::{Average, Dial, Outcome, Replay, Situation};

/// One scene on some seeds.
struct Sample(Vec<Outcome>, Average);

impl Sample {
    fn f(&self, method: Method) -> f64 {
        self.1.of(method).f_score().unwrap()
    }

    fn recall(&self, method: Method) -> f64 {
        self.1.of(method).recall().unwrap()
    }

    fn false_ones(&self, method: Method) -> u64 {
        self.1.of(method).false_alarms
    }

    fn mean(&self, measure: impl Fn(&Outcome) -> f64) -> f64 {
        self.0.iter().map(measure).sum::<f64>() / self.0.len() as f64
    }

    fn trust(&self, annotator: &str) -> f64 {
        self.mean(|outcome| {
            let at = outcome.conversation().annotations.iter().position(|one| one.annotator == annotator);
            outcome.trust(at.unwrap()).unwrap()
        })
    }

    fn agreement(&self) -> [f64; 2] {
        [0, 1].map(|which| self.mean(|outcome| outcome.agreement()[which].unwrap()))
    }
}

/// `N` must be the lesson's number of scenes, so that a new scene needs a claim.
fn holds<const N: usize>(key: &str, claims: impl Fn([Sample; N])) {
    for seeds in [None, Some(1..=Average::CROWDS), Some(1001..=1100)] {
        println!("seeds: {seeds:?}");
        claims(std::array::from_fn(|scene| {
            let situation = Situation::parse(&format!("lesson={key}&step={}", scene + 1));
            assert_eq!(situation.scene().unwrap().0.scenes.len(), N);
            let (mut crowd, mut sample) = (situation.crowd, Sample(Vec::new(), Average::default()));
            for seed in seeds.clone().unwrap_or(crowd[Dial::Seed]..=crowd[Dial::Seed]) {
                crowd.set(Dial::Seed, seed);
                let outcome = Outcome::of(&crowd);
                sample.1.add(&outcome);
                sample.0.push(outcome);
            }
            sample
        }));
    }
}

#[test]
fn a_majority_can_be_wrong() {
    holds("majority", |[keen, tired, larger]| {
        assert!(keen.recall(Majority) > 0.95);
        assert!(tired.recall(Majority) < 0.5 && tired.recall(DawidSkene) > 0.7);
        assert!(larger.recall(Majority) < 0.5 && larger.f(DawidSkene) > tired.f(DawidSkene));
    });
}

#[test]
fn trust_is_learnt_without_a_key() {
    holds("trust", |[hidden, shown, em]| {
        assert!(["A", "B", "C"].iter().all(|name| hidden.trust(name) > 0.6));
        assert!((1..=4).all(|number| hidden.trust(&format!("Spammer {number}")) < 0.3));
        assert!(shown.f(DawidSkene) > shown.f(Majority) + 0.15);
        for outcome in em.0 {
            let objective = Replay::new(&outcome.analysis, 0, DawidSkene, 0).unwrap().objective();
            assert!(objective.is_sorted_by(|a, b| a - 1e-9 <= *b));
        }
    });
}

#[test]
fn the_double_chain_discounts_second_marks_and_accepts_neighbours() {
    holds("sequence", |[doubled, slipped]| {
        assert!(doubled.false_ones(DawidSkene) as f64 > 0.3 * doubled.1.of(DawidSkene).hits as f64);
        assert!(doubled.false_ones(DcdHmm) < doubled.false_ones(DawidSkene));
        let neighbours = |outcome: &Outcome| {
            outcome.boundaries(DcdHmm).unwrap().windows(2).filter(|pair| pair[0] + 1 == pair[1]).count() as f64
        };
        assert!(slipped.mean(neighbours) > 4.0 && slipped.false_ones(DcdHmm) > 2 * slipped.false_ones(IdHmm));
    });
}

#[test]
fn true_lengths_help_and_wrong_ones_harm() {
    holds("lengths", |[flat, right, wrong, marks]| {
        assert!(right.f(IdHmm) > flat.f(IdHmm) + 0.04 && right.f(IdHmm) > marks.f(IdHmm) + 0.04);
        assert!(marks.f(IdHmm) < flat.f(IdHmm) + 0.01);
        assert!(wrong.f(IdHmm) < flat.f(IdHmm) && wrong.recall(IdHmm) < 0.5);
        assert!([Majority, DawidSkene, DcdHmm, Consensus].iter().all(|&method| flat.f(method) == right.f(method)));
    });
}

#[test]
fn guessers_agree_nine_times_in_ten() {
    holds("agreement", |[guessers, careful]| {
        let ([by_chance, no_alpha], [with_care, alpha]) = (guessers.agreement(), careful.agreement());
        assert!(by_chance > 0.9 && no_alpha.abs() < 0.05);
        assert!(with_care - by_chance < 0.08 && alpha > 0.7);
        let most_trusted = |outcome: &Outcome| (0..7).filter_map(|at| outcome.trust(at)).fold(0.0, f64::max);
        assert!(guessers.mean(most_trusted) > 0.6);
    });
}

#[test]
fn copycats_and_guessers_fool_the_models() {
    holds("failure", |[alone, copying, guessers]| {
        assert!(
            copying.trust("Copycat 1")
                > ["A", "B", "C", "D", "E"].map(|name| copying.trust(name)).into_iter().fold(0.0, f64::max)
        );
        for model in [DcdHmm, IdHmm, Final, DawidSkene] {
            assert!(alone.f(model) > 0.85 && copying.f(model) < copying.f(Majority), "{model:?}");
            assert!(guessers.false_ones(model) > guessers.1.of(model).hits, "{model:?}");
        }
    });
}

#[test]
fn the_consensus_gathers_near_misses() {
    holds("near-misses", |[slipped, lumped, split]| {
        assert!(slipped.recall(Majority) < 0.5);
        for other in [Majority, DcdHmm, IdHmm, Final, DawidSkene] {
            assert!(slipped.f(Consensus) > slipped.f(other) + 0.15, "{other:?}");
        }
        let minor = |outcome: &Outcome| {
            outcome.boundaries(Majority).unwrap().iter().filter(|site| !outcome.major.contains(site)).count() as f64
        };
        assert!(lumped.mean(minor) < 0.2 && lumped.recall(DawidSkene) > 0.9);
        assert!(lumped.recall(Consensus) > lumped.recall(Majority) + 0.1);
        assert!(lumped.recall(Consensus) < lumped.recall(DawidSkene));
        for other in [Majority, DcdHmm, IdHmm, Final, DawidSkene] {
            assert!(split.1.of(other).precision().unwrap() < 0.7, "{other:?}");
            assert!((1..split.false_ones(other)).contains(&split.false_ones(Consensus)), "{other:?}");
        }
    });
}
