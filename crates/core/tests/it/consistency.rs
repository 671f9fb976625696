use crowdseg_core::consistency::{MOST_EXACT, MOST_RANKED, Null, Ranking, Tournament};
use crowdseg_core::random::{Generator, stream};
use rand::RngExt;

type Scores = Vec<Vec<(u32, f64)>>;

/// Equally good annotators, each on about `presence` of the conversations, with coarse scores so that some tie.
fn equals(annotators: u32, conversations: usize, presence: f64, generator: &mut Generator) -> Scores {
    let mut entry = |who| generator.random_bool(presence).then(|| (who, f64::from(generator.random_range(0..20_u32))));
    (0..conversations).map(|_| (0..annotators).filter_map(&mut entry).collect()).collect()
}

/// I and SI, from their definition, of an arrangement of the ranking's ranks.
fn cost(ranking: &Ranking, order: &[usize]) -> (u64, u64) {
    let pairs = (0..order.len()).flat_map(|lower| (0..lower).map(move |upper| (upper, lower)));
    pairs
        .filter(|&(upper, lower)| ranking.wins(order[lower], order[upper]) > ranking.wins(order[upper], order[lower]))
        .fold((0, 0), |(count, distance), (upper, lower)| (count + 1, distance + (lower - upper) as u64))
}

fn least_cost(ranking: &Ranking, order: &mut [usize], fixed: usize) -> (u64, u64) {
    let with_next = |next| {
        order.swap(fixed, next);
        let least = least_cost(ranking, order, fixed + 1);
        order.swap(fixed, next);
        least
    };
    (fixed..ranking.order.len()).map(with_next).min().unwrap_or_else(|| cost(ranking, order))
}

#[test]
fn the_exact_order_is_the_best_of_all_orderings() {
    let (mut generator, mut inconsistent) = (stream(1, "test"), 0);
    for case in 0..300 {
        let ranking = Tournament::new(equals(2 + case % 6, 30, 0.3, &mut generator)).ranking();
        let mut order: Vec<usize> = (0..ranking.order.len()).collect();
        let claimed = (ranking.inconsistencies, ranking.strength);
        assert_eq!(claimed, cost(&ranking, &order));
        assert_eq!(claimed, least_cost(&ranking, &mut order, 0));
        inconsistent += u32::from(claimed.0 > 1);
    }
    assert!(inconsistent > 20, "only {inconsistent} hard cases");
}

#[test]
fn the_local_search_reports_the_cost_of_an_order_that_no_single_move_improves() {
    let mut generator = stream(2, "test");
    for annotators in MOST_EXACT as u32 + 1..25 {
        let ranking = Tournament::new(equals(annotators, 30, 0.5, &mut generator)).ranking();
        let order: Vec<usize> = (0..ranking.order.len()).collect();
        assert!(!ranking.exact);
        assert_eq!((ranking.inconsistencies, ranking.strength), cost(&ranking, &order));
        for (from, to) in order.iter().flat_map(|&from| order.iter().map(move |&to| (from, to))) {
            let mut moved = order.clone();
            moved.remove(from);
            moved.insert(to, from);
            assert!(cost(&ranking, &moved) >= cost(&ranking, &order));
        }
    }
}

#[test]
fn wins_are_strictly_higher_scores_in_crowded_and_sparse_conversations() {
    for presence in [0.1, 0.9] {
        let scores = equals(30, 60, presence, &mut stream(3, "test"));
        let ranking = Tournament::new(scores.clone()).ranking();
        for (row, winner) in ranking.order.iter().enumerate() {
            for (column, loser) in ranking.order.iter().enumerate() {
                let of = |one: &[(u32, f64)], who| one.iter().find(|entry| entry.0 == who).map(|entry| entry.1);
                let won = scores.iter().filter(|one| of(one, *winner).zip(of(one, *loser)).is_some_and(|(a, b)| a > b));
                assert_eq!(ranking.wins(row, column) as usize, won.count());
            }
        }
    }
}

#[test]
fn two_annotators_give_the_sign_test_under_both_nulls() {
    // 26 wins in 40, whose two-sided binomial tail is 0.0807.
    let tournament = Tournament::new((0..40).map(|game| vec![(0, 0.5), (1, f64::from(game < 26))]).collect());
    assert_eq!(tournament.ranking().dc, Some(12.0 / 40.0));
    for null in [Null::Shuffle, Null::Coin] {
        let test = tournament.test(null, 9999, 0, &mut |_| {}).unwrap();
        assert!((test.dc_p - 0.0807).abs() < 0.009, "{test:?}");
        assert_eq!((test.isi_p, test.dc.counts.iter().sum::<u32>()), (1.0, 9999));
        assert!(test.dc.counts[..8].iter().all(|&count| count > 0));
    }
}

#[test]
fn the_shuffle_rejects_equal_annotators_at_its_nominal_rate_and_the_coin_does_not() {
    let (mut generator, mut rejected, runs) = (stream(4, "test"), [0; 4], 400);
    for seed in 0..runs {
        let tournament = Tournament::new(equals(9, 50, 7.0 / 9.0, &mut generator));
        let [shuffle, coin] =
            [Null::Shuffle, Null::Coin].map(|null| tournament.test(null, 99, seed, &mut |_| {}).unwrap());
        for (count, p) in rejected.iter_mut().zip([shuffle.isi_p, shuffle.dc_p, coin.isi_p, coin.dc_p]) {
            *count += u64::from(p <= 0.05);
        }
    }
    println!("of {runs}, rejected at 5% (shuffle I&SI, shuffle DC, coin I&SI, coin DC): {rejected:?}");
    assert!(rejected[0] <= 32 && (10..=32).contains(&rejected[1]) && rejected[2] > runs / 2);
}

#[test]
fn a_real_difference_is_found() {
    let mut scores = equals(20, 30, 0.5, &mut stream(5, "test"));
    scores.iter_mut().flatten().for_each(|(who, score)| *score += 2.0 * f64::from(*who));
    let test = Tournament::new(scores).test(Null::Shuffle, 199, 0, &mut |_| {}).unwrap();
    assert_eq!((test.isi_p, test.dc_p), (0.005, 0.005));
}

#[test]
fn names_and_order_move_no_p_value() {
    let scores = equals(15, 12, 0.6, &mut stream(6, "test"));
    let renamed = scores.iter().rev().map(|one| one.iter().rev().map(|&(who, f)| (99 - who, f)).collect()).collect();
    let test = |scores| Tournament::new(scores).test(Null::Shuffle, 99, 0, &mut |_| {});
    assert_eq!(test(renamed), test(scores));
}

#[test]
fn without_a_winner_nothing_is_tested() {
    for scores in [vec![], vec![vec![(0, 0.5)]], vec![vec![(0, 0.5), (1, 0.5)]]] {
        let tournament = Tournament::new(scores);
        assert_eq!((tournament.ranking().dc, tournament.test(Null::Coin, 9, 0, &mut |_| {})), (None, None));
    }
}

#[test]
fn an_enormous_crowd_is_cut_to_its_busiest() {
    let mut scores: Scores = (0..MOST_RANKED as u32).map(|pair| vec![(2 * pair, 0.0), (2 * pair + 1, 1.0)]).collect();
    scores.push(vec![(3998, 0.0), (3999, 1.0)]);
    let ranking = Tournament::new(scores).ranking();
    assert_eq!((ranking.order.len(), ranking.left_out), (MOST_RANKED, MOST_RANKED));
    assert!(ranking.order.contains(&3999));
}
