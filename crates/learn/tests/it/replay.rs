use crowdseg_analysis::{Analysis, Method, Settings};
use crowdseg_core::simulate::{Profile, Simulation};
use crowdseg_core::{Annotation, Conversation, Corpus};
use crowdseg_learn::{Crowd, Outcome, Replay, Situation, Start};

#[test]
fn the_written_arithmetic_gives_the_engines_numbers() {
    let mut conversation = Outcome::of(&Crowd::default()).conversation().clone();
    let gappy = conversation.annotations[0].labels().filter(|(site, _)| site % 9 > 1);
    conversation.annotations[0] = Annotation::from_sites("A", gappy);
    let analysis = Analysis::new(Corpus::new([conversation]), Settings::default());
    for &method in Method::FITTED {
        let replay = Replay::new(&analysis, 0, method, 0, Start::Votes).unwrap();
        assert!(replay.rate_sum(0, 0).is_none() && replay.site_sum(1, 0).is_none());
        for moment in (1..8).chain([replay.end(), replay.end() + 9]) {
            for sum in (0..5).map(|annotator| replay.rate_sum(moment, annotator).unwrap()) {
                assert!(((sum.marked + 0.01) / (sum.judged + 0.02) - sum.rate).abs() < 1e-9, "{method:?} {moment}");
            }
            for (site, sum) in (0..60).filter_map(|site| Some((site, replay.site_sum(moment, site)?))) {
                for &(annotator, marked, factor) in &sum.factors {
                    let rates =
                        replay.rates_in(moment - moment % 2, annotator, replay.context(annotator, site)).unwrap();
                    let chance = |rate: f64| if marked { rate } else { 1.0 - rate };
                    assert!((chance(rates.hit) / chance(rates.false_alarm) / factor - 1.0).abs() < 1e-9);
                }
                let odds = sum.factors.iter().fold(sum.before, |odds, factor| odds * factor.2);
                assert!((odds / (1.0 + odds) - sum.posterior).abs() < 1e-9, "{method:?} {moment}");
            }
        }
    }
}

#[test]
fn a_replay_ends_at_the_fit() {
    let outcome = Outcome::of(&Situation::parse("lesson=trust").crowd);
    let replay = Replay::new(&outcome.analysis, 0, Method::DawidSkene, 0, Start::Votes).unwrap();
    assert_eq!(replay.posterior(0), outcome.chances(Method::Majority));
    assert_eq!(replay.posterior(replay.end()), outcome.chances(Method::DawidSkene));
    assert!(replay.notes.is_empty());
}

#[test]
fn a_huge_conversation_is_cut_and_says_so() {
    let mut simulation = Simulation::default();
    (simulation.conversations, simulation.utterances, simulation.fewest_annotators) = (1, [20_000; 2], 40);
    simulation.crowd = (0..40).map(|name| Profile::new(name.to_string(), 0.7, 0.01)).collect();
    let analysis = Analysis::new(simulation.run(), Settings::default());
    let replay = Replay::new(&analysis, 0, Method::IdHmm, 1300, Start::Votes).unwrap();
    assert_eq!((replay.offset, replay.excerpt.sites(), replay.excerpt.annotations.len()), (1200, 600, 30));
    assert!(replay.notes[0].contains("1201 to 1800") && replay.notes[1].contains("30 of the 40"));
    let [part, whole] = [&replay.excerpt, &analysis.conversations()[0]].map(|one| &one.annotations[0]);
    assert!((0..600).all(|site| part.label(site) == whole.label(1200 + site)));
    assert_eq!(Replay::new(&analysis, 0, Method::IdHmm, u32::MAX, Start::Votes).unwrap().excerpt.sites(), 199);
}

#[test]
fn nothing_to_learn_has_a_reason() {
    let lone = Conversation::new("lone", 1, vec![Annotation::complete("A", 0, [])]);
    let silent = Outcome::of(&Situation::parse("recall=0&false=0").crowd).analysis;
    for (analysis, why) in
        [(Analysis::new(Corpus::new([lone]), Settings::default()), "too short"), (silent, "the same")]
    {
        assert!(Replay::new(&analysis, 0, Method::DcdHmm, 0, Start::Votes).unwrap_err().contains(why));
    }
}
