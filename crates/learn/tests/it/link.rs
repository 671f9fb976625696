use crowdseg_analysis::Method;
use crowdseg_learn::{Crowd, Dial, LESSONS, Outcome, Page, Situation};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const RELEASED: &str = "page=em&lesson=trust&step=2&n=2&recall=80&false=4&slip=20&echo=10&length=9&spammers=1&lumpers=1\
                        &splitters=1&copycats=2&seed=77&prior=true&truth=0&flips=0.3_9.59&model=id_hmm&moment=5&focus=1.7";

fn marks(crowd: &Crowd) -> Vec<(String, Vec<u32>)> {
    Outcome::of(crowd).conversation().annotations.iter().map(|one| (one.annotator.clone(), one.marks.clone())).collect()
}

#[test]
fn a_released_link_keeps_its_meaning() {
    let situation = Situation::parse(RELEASED);
    assert_eq!(situation.query(), RELEASED);
    assert_eq!((situation.page, situation.model, situation.truth), (Page::Em, Method::IdHmm, false));
    let lines: Vec<_> = marks(&situation.crowd).iter().map(|(name, marks)| format!("{name} {marks:?}")).collect();
    assert_eq!(Outcome::of(&situation.crowd).truth(), [5, 13, 21, 30, 42, 47, 50, 59]);
    assert_eq!(
        lines,
        [
            "A [3, 13, 21, 25, 30, 41, 42, 44, 47, 50, 59]",
            "B [2, 4, 12, 21, 31, 42, 51]",
            "Copycat 1 [1, 5, 12, 15, 19, 20, 21, 23, 24, 30, 31, 32, 33, 34, 35, 39, 41, 43, 44, 46, 49, 52, 54]",
            "Copycat 2 [1, 5, 12, 15, 19, 20, 21, 23, 24, 30, 31, 32, 33, 34, 35, 39, 41, 43, 44, 46, 49, 52, 54]",
            "Lumper 1 [6, 7, 14, 21, 29, 30]",
            "Spammer 1 [1, 2, 6, 9, 10, 19, 23, 27, 28, 33, 34, 36, 42, 44, 48, 51, 58, 59]",
            "Splitter 1 [5, 13, 21, 22, 25, 30, 33, 42, 50, 52, 53, 56, 59]"
        ]
    );
}

#[test]
fn the_documented_links_open_their_lessons() {
    for key in ["majority", "trust", "sequence", "lengths", "agreement", "failure", "near-misses"] {
        let situation = Situation::parse(&format!("lesson={key}"));
        assert_eq!((situation.step().unwrap().0.key, situation.lesson.unwrap().1), (key, 0));
    }
    assert_eq!(Situation::parse(""), Situation::preset(0, 0));
}

#[test]
fn a_lesson_alone_opens_its_preset() {
    for (at, lesson) in LESSONS.iter().enumerate() {
        let situation = Situation::parse(&format!("lesson={}&step=99", lesson.key));
        assert_eq!(situation, Situation::preset(at, lesson.steps.len() - 1));
        assert!(!situation.has_strayed());
        assert!(Situation::parse(&format!("lesson={}&seed=99", lesson.key)).has_strayed());
    }
}

#[test]
fn nonsense_is_dropped_and_numbers_are_bounded() {
    assert_eq!(Situation::parse("lesson=nope&n=-1&seed=1e99&flips=99.1_0.60_x&model=final&=&&é"), Situation::default());
    assert_eq!(Situation::parse("n=4000000000&length=0"), Situation::parse("n=9&length=4"));
}

#[test]
fn a_flip_or_a_newcomer_changes_nothing_else() {
    let mut crowd = Situation::parse("spammers=1").crowd;
    let before = marks(&crowd);
    crowd.set(Dial::Annotators, 9);
    crowd.set(Dial::Lumpers, 2);
    crowd.flip("Spammer 1", before[5].1[0]);
    let after = marks(&crowd);
    assert_eq!((&after[..5], &after[11].1[..]), (&before[..5], &before[5].1[1..]));
    crowd.flip("Spammer 1", before[5].1[0]);
    assert!(!crowd.has_flips());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_link_reads_back_and_can_be_shown(
        pairs in prop::collection::vec((
            "n|recall|false|slip|echo|length|spammers|copycats|seed|prior|flips|lesson|step|moment|focus|page|start|needed|mine|panel|answer|.{0,3}",
            "[0-9]|0|100|[0-9]{1,11}|([0-9]{1,2}\\.[0-9]{1,2}_?){1,5}|wrong|flat|trust|starts|lessons|em|chain|reversed|.{0,4}",
        ), 0..12)
    ) {
        let query: String = pairs.iter().map(|(key, value)| format!("{key}={value}&")).collect();
        let situation = Situation::parse(&query);
        prop_assert_eq!(&Situation::parse(&situation.query()), &situation);
        let outcome = Outcome::of(&situation.crowd);
        if let Some(question) = situation.step().and_then(|(_, step)| step.question) {
            prop_assert!(!question.mark(&situation, &outcome).remark.contains("NaN"));
        }
        prop_assert!(Method::ALL.iter().flat_map(|&method| outcome.chances(method)).all(|p| (0.0..=1.0 + 1e-9).contains(&p)));
    }
}
