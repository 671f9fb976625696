//! Intervals, hazards and the CDF splits.

use crowdseg_core::hazard::{Hazard, HazardKind};
use crowdseg_core::intervals::{Intervals, lengths};
use crowdseg_core::simulate::Simulation;
use crowdseg_core::splits::{SplitBy, kolmogorov_smirnov_p, splits};
use crowdseg_core::{Annotation, Corpus};
use statrs::distribution::{Discrete, NegativeBinomial, Poisson};

#[test]
fn intervals_run_across_unjudged_sites_and_leave_out_one_who_ticks_everything() {
    let gappy = Annotation::from_labels("a", [Some(false), Some(true), None, None, Some(false), Some(true)]);
    assert_eq!(lengths(&gappy).collect::<Vec<_>>(), [2, 4]);
    assert_eq!(lengths(&Annotation::complete("b", 5, [0, 2, 3])).count(), 0);
}

#[test]
fn the_empirical_hazard_follows_its_formula() {
    // Lengths 2, 2, 4 and 8, so m is 1/4.
    let intervals = Intervals::of(&[Annotation::complete("a", 20, [1, 3, 7, 15])]);
    let hazard = Hazard::new(&intervals, HazardKind::Empirical).unwrap();
    assert_eq!([1, 2, 3, 4, 8, 9].map(|k| hazard.at(k)), [0.05, 0.45, 0.25 / 3.0, 1.25 / 3.0, 0.625, 0.25]);
    assert_eq!(Hazard::new(&Intervals::of(&[Annotation::complete("a", 9, [0, 1])]), HazardKind::Poisson), None);
}

#[test]
fn the_smoothed_hazard_is_smoother() {
    let mut simulation = Simulation::default();
    simulation.conversations = 1;
    let intervals = Intervals::of(simulation.run().annotations());
    let roughness = |kind| {
        let hazard = Hazard::new(&intervals, kind).unwrap();
        (1..40).map(|length| (hazard.at(length) - hazard.at(length + 1)).abs()).sum::<f64>()
    };
    assert!(roughness(HazardKind::Smoothed) < roughness(HazardKind::Empirical) / 5.0);
}

#[test]
fn parametric_lengths_equal_a_peers_distributions() {
    let (poisson, binomial) =
        (Poisson::new(9.0).unwrap(), NegativeBinomial::new(21.0 * 21.0 / 340.0, 21.0 / 361.0).unwrap());
    for (count, probability) in (0..60).zip(Hazard::negative_binomial(10.0, 0.0).length_probabilities()) {
        assert!((probability - poisson.pmf(count)).abs() < 1e-11);
    }
    for (count, probability) in (0..300).zip(Hazard::negative_binomial(22.0, 19.0).length_probabilities()) {
        assert!((probability - binomial.pmf(count)).abs() < 1e-11);
    }
    for (mean, sd) in [(1.01, 0.0), (1e6, 0.0), (1.01, 1e6), (900.0, 1.0)] {
        let hazard = Hazard::negative_binomial(mean, sd);
        assert!((1..1100).all(|length| hazard.at(length) > 0.0 && hazard.at(length) < 1.0));
    }
}

#[test]
fn the_kolmogorov_smirnov_p_matches_published_values() {
    // Huang, Zhong & Passonneau print 0.7866 for a gap that they round to 0.0175.
    assert!((kolmogorov_smirnov_p(0.0175, [2783, 2784]) - 0.784).abs() < 5e-4);
    // The distribution's 5% and 1% points, at a size where the correction vanishes.
    for (lambda, p) in [(1.3581, 0.05), (1.6276, 0.01)] {
        assert!((kolmogorov_smirnov_p(lambda / 1e6, [2_000_000_000_000; 2]) - p).abs() < 1e-5);
    }
    assert_eq!(kolmogorov_smirnov_p(0.0, [5, 5]), 1.0);
}

#[test]
fn splits_divide_the_intervals_and_ignore_the_conversations_names() {
    let mut simulation = Simulation::default();
    simulation.conversations = 6;
    let corpus = simulation.run();
    let renamed = Corpus::new(corpus.conversations.iter().zip((0..6).rev()).map(|(conversation, number)| {
        let mut conversation = (**conversation).clone();
        conversation.name = number.to_string();
        conversation
    }));
    let pooled = Intervals::of(corpus.annotations());
    for by in [SplitBy::Interval, SplitBy::Conversation] {
        let done = splits(&corpus, by, 20, 1);
        assert_eq!((done.len(), &done), (20, &splits(&renamed, by, 20, 1)));
        assert_ne!(done, splits(&corpus, by, 20, 2));
        for split in done {
            assert!(by == SplitBy::Conversation || split.sizes[1] - split.sizes[0] <= 1);
            let mut no_longer = 0;
            for (length, [first, second]) in split.cdfs {
                no_longer += pooled.count(length);
                assert!(
                    (first * split.sizes[0] as f64 + second * split.sizes[1] as f64 - no_longer as f64).abs() < 1e-6
                );
                assert!((first - second).abs() <= split.max_gap);
            }
        }
    }
    assert_eq!(splits(&Corpus::default(), SplitBy::Interval, 50, 1), []);
}
