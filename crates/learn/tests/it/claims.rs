//! Each step's claims, on the crowd on show, on the pooled crowds on show, and on crowds that are never shown.

use crowdseg_analysis::Method::{self, *};
use crowdseg_analysis::questions::answer::workings::Workings;
use crowdseg_core::estimate::Messages;
use crowdseg_core::score::Confusion;
use crowdseg_learn::{Average, Dial, Outcome, SITES, Situation, Start, story, vote};

const MODELS: [Method; 3] = [DawidSkene, DcdHmm, IdHmm];

/// One step on some seeds.
struct Sample {
    situations: Vec<Situation>,
    outcomes: Vec<Outcome>,
}

impl Sample {
    fn of(query: &str, seeds: impl Iterator<Item = u32>) -> Self {
        let situations = Vec::from_iter(seeds.map(|seed| Situation::parse(&format!("{query}&seed={seed}"))));
        Self { outcomes: situations.iter().map(|it| Outcome::of(&it.crowd)).collect(), situations }
    }

    /// The same seeds, with a change as in a link.
    fn with(&self, change: &str) -> Self {
        let seeds = self.situations.iter().map(|situation| situation.crowd[Dial::Seed]);
        Self::of(&format!("{}&{change}", self.situations[0].query()), seeds)
    }

    fn pooled(&self, marks: impl Fn(&Outcome) -> Vec<u32>) -> Confusion {
        let mut total = Confusion::default();
        self.outcomes.iter().for_each(|outcome| total += outcome.score(&marks(outcome)));
        total
    }

    fn score(&self, method: Method) -> Confusion {
        self.pooled(|outcome| outcome.boundaries(method).unwrap_or_default())
    }

    fn table(&self, name: &str) -> Confusion {
        self.pooled(|outcome| outcome.annotator(position(outcome, name)).marks.clone())
    }

    fn at_threshold(&self, needed: u32) -> Confusion {
        self.pooled(|outcome| vote::accepted(outcome.conversation(), needed))
    }

    fn f(&self, method: Method) -> f64 {
        self.score(method).f_score().unwrap()
    }

    fn recall(&self, method: Method) -> f64 {
        self.score(method).recall().unwrap()
    }

    fn false_ones(&self, method: Method) -> u64 {
        self.score(method).false_alarms
    }

    fn mean(&self, measure: impl Fn(&Outcome) -> f64) -> f64 {
        self.outcomes.iter().map(measure).sum::<f64>() / self.outcomes.len() as f64
    }

    fn share(&self, holds: impl Fn(&Outcome) -> bool) -> f64 {
        self.mean(|outcome| f64::from(holds(outcome)))
    }

    fn trust(&self, name: &str) -> f64 {
        self.mean(|outcome| outcome.trust(position(outcome, name) as usize).unwrap())
    }

    fn agreement(&self) -> [f64; 2] {
        [0, 1].map(|which| self.mean(|outcome| outcome.agreement()[which].unwrap_or(0.0)))
    }
}

fn position(outcome: &Outcome, name: &str) -> u32 {
    outcome.position(name).unwrap()
}

fn mistakes(score: Confusion) -> u64 {
    score.false_alarms + score.misses
}

/// How many times likelier a mark is at a boundary than elsewhere.
fn worth(table: Confusion) -> f64 {
    table.recall().unwrap() / table.fallout().unwrap()
}

/// `N` must be the lesson's number of steps, so that a new step needs a claim.
fn holds<const N: usize>(key: &str, claims: impl Fn([Sample; N])) {
    for seeds in [None, Some(1..=Average::CROWDS), Some(1001..=1100)] {
        println!("seeds: {seeds:?}");
        claims(std::array::from_fn(|step| {
            let query = format!("lesson={key}&step={}", step + 1);
            let situation = Situation::parse(&query);
            assert_eq!(situation.step().unwrap().0.steps.len(), N);
            let own = situation.crowd[Dial::Seed];
            Sample::of(&query, seeds.clone().unwrap_or(own..=own))
        }));
    }
}

#[test]
fn people_agree_on_the_story_only_in_part() {
    holds("text", |[_, shown, _]| {
        let crowds = Vec::from_iter(shown.situations.iter().map(|it| story::marked(it.crowd[Dial::Seed]).votes()));
        let share =
            |line: u32| crowds.iter().map(|it| it[line as usize - 1].share()).sum::<f64>() / crowds.len() as f64;
        for line in 1..=story::SITES {
            let expected = match line {
                3 | 8 => 0.8..1.01,
                6 => 0.4..0.6,
                _ => 0.0..0.4,
            };
            assert!(expected.contains(&share(line)), "line {line}");
        }
    });
}

#[test]
fn a_majority_can_be_wrong() {
    holds("majority", |[keen, tired, hired, free]| {
        assert!(keen.recall(Majority) > 0.95);
        assert!(tired.recall(Majority) < 0.5 && hired.recall(Majority) < 0.5);
        let all_marks = ["A", "B", "C", "D", "E", "F", "G"].map(|name| tired.table(name));
        let right: u64 = all_marks.iter().map(|table| table.hits).sum();
        assert!(right > 4 * all_marks.iter().map(|table| table.false_alarms).sum::<u64>());
        assert!(free.recall(Majority) > 0.8);
    });
    let found = |rate| vote::majority_by_size(rate).into_iter().map(|(size, share)| (size, (100.0 * share).round()));
    assert!([(1, 40.0), (7, 29.0), (25, 15.0)].iter().all(|quoted| found(0.4).any(|point| point == *quoted)));
    assert!(found(0.5).all(|(_, percent)| percent == 50.0));
    assert!(found(0.55).is_sorted_by(|a, b| a.1 <= b.1) && found(0.45).is_sorted_by(|a, b| a.1 >= b.1));
}

#[test]
fn the_curve_by_size_is_what_simulated_crowds_do() {
    for (size, expected) in vote::majority_by_size(0.4).into_iter().take(5) {
        let sample = Sample::of(&format!("n={size}&recall=40&false=0&slip=0"), 1..=200);
        assert!((sample.recall(Majority) - expected).abs() < 0.03, "{size}");
    }
}

#[test]
fn the_best_threshold_is_where_the_probability_passes_a_half() {
    holds("threshold", |[moved, halved, eager]| {
        let [one, six] = [1, 6].map(|needed| moved.at_threshold(needed));
        assert!(one.recall() > Some(0.95) && one.false_alarms > one.hits);
        assert!(six.precision() > Some(0.99) && six.recall() < Some(0.5));
        for (sample, best) in [(halved, 3), (eager, 7)] {
            let fewest = (1..=9).map(|needed| mistakes(sample.at_threshold(needed))).min();
            assert_eq!(fewest, Some(mistakes(sample.at_threshold(best))));
            for (marks, share) in vote::true_share_by_marks(&sample.situations[0].crowd) {
                assert_eq!(share > 0.5, marks >= best);
            }
        }
    });
}

#[test]
fn a_mark_is_worth_the_ratio_of_two_rates() {
    holds("annotator", |[careful, guessing, _]| {
        assert!(["A", "B", "C"].iter().all(|name| worth(careful.table(name)) > 10.0));
        assert!((0.8..1.25).contains(&worth(guessing.table("Spammer 1"))));
    });
    let own = Outcome::of(&Situation::parse("lesson=annotator&step=3").crowd);
    let tables = Vec::from_iter(own.conversation().annotations.iter().map(|one| own.score(&one.marks)));
    let strongest = tables.iter().max_by(|a, b| worth(**a).total_cmp(&worth(**b))).unwrap();
    assert!(tables.iter().any(|other| other.hits > strongest.hits), "{tables:?}");
}

#[test]
fn trust_is_learnt_without_a_key() {
    holds("trust", |[hidden, weighed, m_step, e_step, overruled]| {
        assert!(["A", "B", "C"].iter().all(|name| hidden.trust(name) > 0.6));
        assert!((1..=4).all(|number| hidden.trust(&format!("Spammer {number}")).abs() < 0.3));
        assert!(2 * mistakes(weighed.score(DawidSkene)) < mistakes(weighed.score(Majority)));
        assert_eq!(m_step.share(|it| it.replay(Start::Votes).unwrap().posterior(0) == it.chances(Majority)), 1.0);
        let doubt = |moment: u32| {
            e_step.mean(|it| it.replay(Start::Votes).unwrap().posterior(moment).iter().map(|p| p.min(1.0 - p)).sum())
        };
        assert!(doubt(200) < 0.2 * doubt(0));
        for careful in 0..3 {
            let rates = |it: &Outcome| it.replay(Start::Votes).unwrap().rates(200, careful).unwrap();
            assert!(e_step.mean(|it| rates(it).hit) > 0.75 && e_step.mean(|it| rates(it).false_alarm) < 0.1);
        }
        let (mut by_the_three, mut accepted) = (0, 0);
        for outcome in &overruled.outcomes {
            let votes = outcome.conversation().votes();
            let is_theirs = |site: &u32| (0..3).all(|at| outcome.annotator(at).marks.contains(site));
            for site in (0..SITES).filter(is_theirs).filter(|&site| votes[site as usize].marks == 3) {
                by_the_three += 1;
                accepted += u32::from(outcome.accepts(DawidSkene, site) && !outcome.accepts(Majority, site));
            }
        }
        assert!(f64::from(accepted) > 0.95 * f64::from(by_the_three));
    });
}

#[test]
fn a_start_decides_which_peak_em_climbs() {
    let gap = |outcome: &Outcome, start| {
        let [own, usual] = [start, Start::Votes].map(|start| outcome.replay(start).unwrap().objective());
        assert!(own.is_sorted_by(|a, b| a - 1e-9 <= *b));
        usual.last().unwrap() - own.last().unwrap()
    };
    holds("starts", |[bad, trapped, swapped, hidden]| {
        let start = |sample: &Sample, name| Start::Annotator(position(&sample.outcomes[0], name));
        let starts = [start(&bad, "Spammer 1"), start(&trapped, "Copycat 1"), Start::Reversed];
        assert_eq!([&bad, &trapped, &swapped].map(|sample| sample.situations[0].start), starts);
        assert!(bad.share(|it| gap(it, starts[0]).abs() < 0.1) > 0.9);
        assert!(trapped.share(|it| gap(it, starts[1]) > 1.0) > 0.8);
        assert!(hidden.share(|it| gap(it, start(&hidden, "Copycat 2")) > 1.0) > 0.8);
        let is_mirrored = |it: &Outcome| {
            let reversed = it.replay(Start::Reversed).unwrap();
            it.chances(DawidSkene).iter().zip(reversed.posterior(200)).all(|(p, q)| (p + q - 1.0).abs() < 0.01)
        };
        assert_eq!(swapped.share(|it| gap(it, Start::Reversed).abs() < 0.01 && is_mirrored(it)), 1.0);
    });
}

#[test]
fn the_double_chain_discounts_second_marks_and_accepts_neighbours() {
    holds("sequence", |[doubled, drawn, helped, slipped, asked]| {
        assert!(doubled.false_ones(DawidSkene) as f64 > 0.3 * doubled.score(DawidSkene).hits as f64);
        assert!(helped.false_ones(DcdHmm) < helped.false_ones(DawidSkene));
        let (annotator, site) = drawn.situations[0].focus.unwrap();
        let own = Outcome::of(&Situation::parse("lesson=sequence&step=2").crowd);
        assert!(own.annotator(annotator).marks.contains(&(site - 1)), "a bold arrow is on show");

        let rates = |it: &Outcome, after_mark: bool| {
            let site = (1..SITES).find(|site| it.annotator(0).marks.contains(&(site - 1)) == after_mark).unwrap();
            it.workings(DcdHmm, (0, site)).unwrap().picked().labels[0].unwrap().rates
        };
        assert!(asked.mean(|it| rates(it, true).false_alarm) > 3.0 * asked.mean(|it| rates(it, false).false_alarm));
        assert!(slipped.mean(|it| rates(it, true).hit) < 0.2);
        let pairs = |it: &Outcome| it.boundaries(DcdHmm).unwrap().windows(2).filter(|two| two[0] + 1 == two[1]).count();
        assert!(slipped.mean(|it| pairs(it) as f64) > 4.0);
    });
}

fn id_hmm(outcome: &Outcome, site: u32) -> Workings {
    outcome.workings(IdHmm, (0, site)).unwrap()
}

#[test]
fn true_lengths_help_and_wrong_ones_harm() {
    holds("lengths", |[flat, right, wrong, marks, due]| {
        let is_level = |it: &Outcome| id_hmm(it, 9).ladder.windows(2).all(|two| (two[0] - two[1]).abs() < 1e-9);
        assert_eq!(flat.share(is_level), 1.0);
        let ladder = id_hmm(&right.outcomes[0], 9).ladder;
        assert!(ladder[1] < 0.02 && ladder[..10].is_sorted() && ladder[6] > 0.25, "{ladder:?}");
        assert!(right.f(IdHmm) > flat.f(IdHmm) + 0.04 && right.f(IdHmm) > marks.f(IdHmm) + 0.04);
        assert!(marks.f(IdHmm) < flat.f(IdHmm) + 0.01);
        assert!(wrong.f(IdHmm) < flat.f(IdHmm) && wrong.recall(IdHmm) < 0.5);

        let expected_after = |lines: u32| {
            let accepted = |it: &Outcome| it.boundaries(IdHmm).unwrap();
            let chances = due.outcomes.iter().flat_map(|it| {
                let starts = accepted(it).into_iter().filter(move |&start| {
                    start + lines < SITES && !(start + 1..start + lines).any(|site| it.accepts(IdHmm, site))
                });
                starts.map(move |start| id_hmm(it, start + lines).picked().messages.forward).map(|it| it / (1.0 + it))
            });
            let chances = Vec::from_iter(chances);
            chances.iter().sum::<f64>() / chances.len() as f64
        };
        if flat.outcomes.len() == 1 {
            assert_eq!([&flat, &right].map(|sample| format!("{:.2}", sample.f(IdHmm))), ["0.75", "0.93"]);
        }
        assert!(expected_after(7) > 0.2 && expected_after(7) > 3.0 * expected_after(1), "{}", expected_after(1));
    });
}

/// The share of crowds in which a unanimous rival, so many sites from a boundary, lowers a message and the posterior.
fn share_lowered(sample: &Sample, distance: i32, message: fn(&Messages) -> f64) -> f64 {
    let is_lowered = |(situation, outcome): (&Situation, &Outcome)| {
        let site = (situation.focus.unwrap().1..SITES - 2).find(|&site| outcome.accepts(IdHmm, site)).unwrap();
        let rival = site.saturating_add_signed(distance);
        let mut crowd = situation.crowd.clone();
        let silent = outcome.conversation().annotations.iter().filter(|one| !one.marks.contains(&rival));
        silent.for_each(|one| crowd.flip(&one.annotator, rival));
        let [before, after] = [outcome, &Outcome::of(&crowd)].map(|it| id_hmm(it, site).picked().messages.clone());
        message(&after) < message(&before) && after.posterior() < before.posterior()
    };
    let lowered = sample.situations.iter().zip(&sample.outcomes).filter(|&pair| is_lowered(pair));
    lowered.count() as f64 / sample.outcomes.len() as f64
}

#[test]
fn a_rival_lowers_the_message_from_its_side() {
    holds("messages", |[factors, after, before]| {
        for outcome in &factors.outcomes {
            for place in id_hmm(outcome, 13).around {
                assert!((place.messages.posterior() - outcome.chances(IdHmm)[place.site as usize]).abs() < 1e-6);
            }
        }
        assert!(share_lowered(&after, 2, |messages| messages.backward) > 0.9);
        assert!(share_lowered(&before, -2, |messages| messages.forward) > 0.9);
    });
    let mut own = Situation::parse("lesson=messages&step=2");
    assert!(Outcome::of(&own.crowd).accepts(IdHmm, 13));
    own.answer();
    assert!(Outcome::of(&own.crowd).accepts(IdHmm, 15));
}

#[test]
fn copycats_and_guessers_fool_the_models() {
    holds("failure", |[alone, copying, guessers, asked]| {
        assert!((1..=3).all(|number| alone.trust(&format!("Spammer {number}")).abs() < 0.3));
        assert!(["A", "B", "C", "D", "E"].iter().all(|name| copying.trust("Copycat 1") > copying.trust(name)));
        for model in MODELS {
            assert!(alone.f(model) > asked.f(model) - 0.08 && copying.f(model) < copying.f(Majority), "{model:?}");
            assert!(guessers.false_ones(model) > guessers.score(model).hits, "{model:?}");
        }
        let minority = asked.with("copycats=3");
        assert!(minority.f(DawidSkene) < minority.f(Majority));
    });
}

#[test]
fn the_consensus_gathers_near_misses() {
    holds("near-misses", |[slipped, lumped, split, asked]| {
        assert!(slipped.recall(Majority) < 0.5);
        assert!([Majority, DcdHmm, IdHmm].iter().all(|&other| slipped.f(Consensus) > slipped.f(other) + 0.15));
        let minor = |it: &Outcome| it.boundaries(Majority).unwrap().iter().filter(|at| !it.major.contains(at)).count();
        assert!(lumped.mean(|it| minor(it) as f64) < 0.2 && lumped.recall(DawidSkene) > 0.9);
        assert!(lumped.recall(Consensus) > lumped.recall(Majority) + 0.1);
        assert!(lumped.recall(Consensus) < lumped.recall(DawidSkene));
        for other in [Majority, DawidSkene] {
            assert!((1..split.false_ones(other)).contains(&split.false_ones(Consensus)), "{other:?}");
        }
        assert!(asked.recall(Consensus) > asked.recall(Majority) + 0.3);
    });
}

#[test]
fn guessers_agree_nine_times_in_ten() {
    holds("agreement", |[guessers, careful, blind]| {
        let ([by_chance, no_alpha], [with_care, alpha]) = (guessers.agreement(), careful.agreement());
        assert!(by_chance > 0.9 && no_alpha.abs() < 0.05);
        assert!(with_care - by_chance < 0.08 && alpha > 0.7);
        assert_eq!(blind.table("A").hits, 0);
        let ([eager, _], [sparing, no_alpha]) = (blind.agreement(), blind.with("false=3").agreement());
        assert!(eager < 0.9 && sparing > 0.955 && no_alpha.abs() < 0.1);
    });
}
