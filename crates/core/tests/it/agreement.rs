//! Values to eight places are those of segeval 2.0.11, krippendorff, statsmodels, scikit-learn and SciPy.

use crowdseg_core::agreement::{
    Agreement, Measure, Pair, Pairwise, Undefined, VoteTest, alpha_interval, matched, window,
};
use crowdseg_core::random::stream;
use crowdseg_core::{Annotation, Conversation, Corpus};
use rand::RngExt;

pub fn marked(utterances: u32, marks: &[&[u32]]) -> Conversation {
    let annotation =
        |(who, marks): (usize, &&[u32])| Annotation::complete(who.to_string(), utterances - 1, marks.to_vec());
    Conversation::new(utterances.to_string(), utterances, marks.iter().enumerate().map(annotation).collect())
}

/// A row for each annotator, with a dot where unjudged.
pub fn drawn(rows: &[&str]) -> Conversation {
    let annotation = |(who, row): (usize, &&str)| {
        Annotation::from_labels(who.to_string(), row.chars().map(|c| (c != '.').then_some(c == '1')))
    };
    Conversation::new("c", rows[0].len() as u32 + 1, rows.iter().enumerate().map(annotation).collect())
}

/// The seven readers of Hearst 1997.
fn stargazer() -> Conversation {
    let readers: [&[u32]; 7] = [
        &[1, 4, 7, 8, 11, 17],
        &[1, 9, 11, 15, 17],
        &[1, 2, 4, 7, 8, 11, 12, 15, 17, 19],
        &[1, 2, 6, 7, 8, 11, 12, 16, 19],
        &[2, 4, 8, 11, 16],
        &[1, 4, 8, 10, 12, 17],
        &[1, 4, 6, 8, 11, 12, 15, 17],
    ];
    marked(21, &readers)
}

fn pairwise(conversations: impl IntoIterator<Item = Conversation>) -> Pairwise {
    Pairwise::of(&Corpus::new(conversations), &mut |_| {}).1
}

#[track_caller]
fn near<const N: usize>(got: [Measure; N], wanted: [f64; N]) {
    assert!(
        got.iter().zip(wanted).all(|(got, wanted)| (got.unwrap() - wanted).abs() <= 2e-6 * wanted.abs()),
        "{got:?}"
    );
}

#[test]
fn the_excerpt_of_passonneau_and_litman_has_their_percent_agreement() {
    let excerpt = marked(12, &[&[0, 10], &[0, 10], &[0, 5, 10], &[0, 4, 5, 10], &[0, 3, 10], &[0, 10], &[8, 10]]);
    let percent = Agreement::of(&excerpt).tallies.percent(true);
    assert_eq!([percent.all, percent.boundary, percent.non_boundary], [71.0 / 77.0, 13.0 / 14.0, 58.0 / 63.0].map(Ok));
    assert_eq!((percent.boundary_sites, percent.non_boundary_sites), (2, 9));
}

#[test]
fn stargazer_has_the_peers_values() {
    let (text, all) = (stargazer(), pairwise([stargazer()]));
    let Agreement { tallies, complete, cochran, .. } = Agreement::of(&text);
    near([tallies.alpha(), complete.fleiss_kappa()], [0.33497795, 0.33019362]);
    near([all.pi_star, all.kappa_star, all.cohen_kappa], [0.464450, 0.465320, 0.3280515]);
    let cochran = cochran.unwrap();
    near(
        [cochran.q, cochran.p, cochran.parts[6].q, cochran.parts[6].p].map(Ok),
        [58.859706, 5.8539416e-6, 23.436949, 3.274083e-5],
    );
    let pair = Pair::of(&text.annotations[0], &text.annotations[3], 21);
    near([pair.pk(), pair.window_diff(), pair.b(), pair.s()], [0.42105263, 0.57894737, 0.45, 0.725]);
    near([Pair::of(&text.annotations[0], &text.annotations[1], 21).kappa()], [0.375]);
}

#[test]
fn a_corpus_pools_as_segeval_does() {
    let all =
        pairwise([marked(20, &[&[2, 3, 9, 15], &[1, 4, 9, 14, 16], &[3, 10]]), marked(9, &[&[0, 5], &[5, 6], &[]])]);
    near([all.pi_star, all.kappa_star, all.pooled.b()], [0.26184465, 0.26279242, 0.28571429]);
}

#[test]
fn alpha_skips_unjudged_sites_and_may_be_negative() {
    let alpha = |rows| Agreement::of(&drawn(rows)).tallies.alpha();
    near([alpha(&["10.01.001", "1.001..00", "0010110.."]), alpha(&["01", "10"])], [0.35714286, -0.5]);
}

#[test]
fn each_undefined_coefficient_has_its_reason() {
    let (silent, apart) = (drawn(&["000", "000"]), drawn(&["10..", "..01"]));
    let agreement = Agreement::of(&silent);
    assert_eq!(agreement.tallies.percent(true).boundary, Err(Undefined::NoBoundaries));
    assert_eq!([agreement.tallies.alpha(), agreement.complete.fleiss_kappa()], [Err(Undefined::NoVariation); 2]);
    assert_eq!(agreement.cochran, Err(Undefined::NothingToShuffle));
    assert_eq!(pairwise([silent]).pi_star, Err(Undefined::NoMarks));
    assert_eq!(alpha_interval([&apart].into_iter()), None);
    assert_eq!(Agreement::of(&apart).cochran, Err(Undefined::Incomplete));
    assert_eq!(pairwise([apart]).cohen_kappa, Err(Undefined::Incomplete));
    assert_eq!(pairwise([drawn(&["1", "0"])]).pooled.pk(), Err(Undefined::TooShort));
    assert_eq!(Agreement::of(&marked(1, &[&[], &[]])).tallies.percent(true).all, Err(Undefined::NoLabels));
}

#[test]
fn the_window_rounds_half_to_even() {
    assert_eq!([3, 5, 7, 9].map(|utterances| window(&Annotation::default(), utterances)), [2, 2, 4, 4]);
}

#[test]
fn sparse_comparisons_equal_plain_ones_on_every_small_pair() {
    const SITES: u32 = 8;
    let annotation = |bits: u32| Annotation::complete("", SITES, (0..SITES).filter(|site| bits >> site & 1 == 1));
    fn most_pairs(marks: &[u32], free: u32, reach: u32) -> u32 {
        let Some((&mark, rest)) = marks.split_first() else { return 0 };
        let partners = (0..SITES).filter(|site| free >> site & 1 == 1 && site.abs_diff(mark) <= reach);
        partners
            .map(|site| 1 + most_pairs(rest, free & !(1 << site), reach))
            .fold(most_pairs(rest, free, reach), u32::max)
    }
    for (left, right) in (0..1 << SITES).flat_map(|left| (0..1 << SITES).map(move |right| (left, right))) {
        let (reference, hypothesis) = (annotation(left), annotation(right));
        let (pair, size) = (Pair::of(&reference, &hypothesis, SITES + 1), window(&reference, SITES + 1));
        let counts =
            (0..=SITES - size).map(|at| [left, right].map(|bits| (bits >> at & ((1 << size) - 1)).count_ones()));
        let share = |differ: fn(&[u32; 2]) -> bool| {
            Ok(counts.clone().filter(differ).count() as f64 / f64::from(SITES + 1 - size))
        };
        assert_eq!((pair.pk(), pair.window_diff()), (share(|[a, b]| (*a == 0) != (*b == 0)), share(|[a, b]| a != b)));
        let near_misses = most_pairs(&annotation(left & !right).marks, right & !left, 1);
        let edits = f64::from((left ^ right).count_ones()) - 1.5 * f64::from(near_misses);
        assert_eq!(pair.s(), Ok(1.0 - edits / f64::from(SITES)));
        assert_eq!(matched(&hypothesis, &reference, 1).hits, u64::from(most_pairs(&hypothesis.marks, left, 1)));
    }
}

#[test]
fn matching_ignores_sites_that_either_skipped() {
    let both = drawn(&["0100.1.0", "1.01100."]);
    let counts = matched(&both.annotations[0], &both.annotations[1], 2);
    assert_eq!([counts.hits, counts.false_alarms, counts.misses, counts.rejections], [1, 0, 1, 2]);
}

#[test]
fn the_vote_test_matches_enumeration() {
    // Three single marks on four sites all meet with chance 1/16; some two meet with chance 1 − 24/64.
    let test = VoteTest::of(&drawn(&["0100.", "0100.", "0100."]), 9999, 0, &mut |_| {}).unwrap();
    let got = [test.p, test.levels[0].p, test.levels[0].expected, test.levels[1].p];
    assert!(got.iter().zip([0.0625, 0.625, 0.625, 0.0625]).all(|(got, exact)| (got - exact).abs() < 0.015), "{got:?}");
    assert_eq!(test.threshold(), None);
    assert_eq!(VoteTest::of(&stargazer(), 9999, 0, &mut |_| {}).unwrap().threshold(), Some(5));
}

#[test]
fn on_random_marks_the_vote_test_keeps_its_level_and_the_parts_of_q_do_not() {
    let (mut generator, mut rejected, runs) = (stream(1, "test"), [0; 4], 1000);
    for seed in 0..runs {
        let annotation = |_| Annotation::from_labels("", (0..100).map(|_| Some(generator.random_bool(0.16))));
        let conversation = Conversation::new("c", 101, (0..7).map(annotation).collect());
        let test = VoteTest::of(&conversation, 199, seed, &mut |_| {}).unwrap();
        let by_parts = Agreement::of(&conversation).cochran.unwrap().parts.iter().any(|part| part.p <= 0.01);
        let found = [test.p <= 0.05, test.p <= 0.01, test.threshold().is_some(), by_parts];
        rejected.iter_mut().zip(found).for_each(|(count, found)| *count += u64::from(found));
    }
    println!("of {runs} (shuffle at 5%, at 1%, a threshold found, a part of Q at 1%): {rejected:?}");
    assert!((25..=70).contains(&rejected[0]) && rejected[1] <= 20 && rejected[2] <= 20 && rejected[3] > 900);
}

#[test]
fn a_tie_counts_on_the_side_that_is_chosen() {
    let tallies = Agreement::of(&drawn(&["110", "100"])).tallies;
    assert_eq!([true, false].map(|ties| tallies.percent(ties).boundary), [Ok(0.75), Ok(1.0)]);
}
