use std::collections::BTreeSet;

use crowdseg_analysis::questions::answer::queue::{Entry, Question, cautions};
use crowdseg_analysis::{Method, Project, Scope};
use crowdseg_core::random::stream;
use crowdseg_core::{Annotation, Conversation};
use rand::RngExt;

use super::{analysed, answer, decide, project, queue, text};

/// Each open entry as `conversation kind from-to`, counting from 1.
fn open(project: &Project) -> Vec<String> {
    let told = |entry: &Entry| {
        let [first, last] = entry.ends().map(|end| end + 1);
        format!("{} {} {first}-{last}", entry.conversation, if entry.is_of_type() { "type" } else { "place" })
    };
    queue(&analysed(project)).entries.iter().filter(|entry| entry.is_open).map(told).collect()
}

/// A slip, a lacking boundary and another type; then another type at the very end.
fn planted() -> Project {
    project([
        text("one", &["6a 12b 20a 27c 35a 41b 48c", "6a 13b 20a 35c 41a 48c"]),
        text("two", &["5a 11b 19c", "5a 11b 19a"]),
    ])
}

#[test]
fn two_annotators_queue_is_their_disagreements_over_the_whole_corpus() {
    assert_eq!(open(&planted()), ["0 place 12-13", "0 place 27-27", "0 type 36-41", "1 type 12-19"]);
}

#[test]
fn what_is_decided_in_it_is_the_answer() {
    let mut work = planted();
    decide(&mut work, 0, 12, true);
    let asked = queue(&analysed(&work)).at(0, 26).unwrap().clone();
    decide(&mut work, 0, 26, true);
    // That parts a segment which only ann has, so that its type is now tied.
    assert_eq!(open(&work), ["0 type 28-35", "0 type 36-41", "1 type 12-19"]);
    assert_eq!(queue(&analysed(&work)).next_from(&asked).unwrap().question, Question::Type(27..35));
    assert_eq!(answer(&work, 0), "6a 13b 20a 27c 35 41 48c");
    work.choose_type("one", 27..35, Some("a".into()));
    work.choose_type("one", 35..41, Some("new".into()));
    work.choose_type("two", 11..19, Some("c".into()));
    assert_eq!(open(&work), [""; 0]);
    assert_eq!([answer(&work, 0), answer(&work, 1)], ["6a 13b 20a 27c 35a 41new 48c", "5a 11b 19c"]);

    let mut work = planted();
    decide(&mut work, 0, 11, false);
    decide(&mut work, 0, 26, false);
    assert!(answer(&work, 0).starts_with("6a 20a 35c"), "{}", answer(&work, 0));
}

#[test]
fn a_type_is_asked_about_beside_a_place_if_nobody_shares_one() {
    let work = project([text("one", &["6a 12b 20b 30c", "6a 20c 30c"])]);
    assert!(open(&work).iter().any(|entry| entry.contains("type")), "{:?}", open(&work));
    let of_three = project([text("one", &["6a 12b 20c", "6a 12b 20c", "6a 12c 20c"])]);
    assert_eq!((open(&of_three), answer(&of_three, 0)), (vec!["0 type 7-12".into()], "6a 12b 20c".into()));
}

#[test]
fn one_persons_two_marks_are_never_one_disagreement() {
    let mut entity = project([text("one", &["3X 20O", "3X 9O 10DATE 20O"])]);
    assert_eq!(open(&entity), ["0 place 9-9", "0 place 10-10"]);
    assert!(cautions(&Scope::whole(&analysed(&entity), Method::Consensus))[0].contains("not settled 2 disagreements"));
    decide(&mut entity, 0, 8, true);
    decide(&mut entity, 0, 9, true);
    assert_eq!(open(&entity), ["0 type 10-10"]);

    let work = project([text("one", &["3 10 12 20 30", "3 11 13 20 30"])]);
    assert_eq!(open(&work), ["0 place 10-11", "0 place 12-13"]);
}

#[test]
fn stepping_goes_round_and_a_move_leaves_no_trail() {
    let mut work = planted();
    let all = queue(&analysed(&work));
    let step = |index, picked, back| all.step(index, picked, back).map(|entry| (entry.conversation, entry.ends()[1]));
    assert_eq!(step(0, None, false), Some((0, 12)));
    assert_eq!([step(0, Some(40), false), step(1, Some(18), false)], [Some((1, 18)), Some((0, 12))]);
    assert_eq!(step(0, Some(26), true), Some((0, 12)));

    for from in 5..8 {
        let analysis = analysed(&work);
        let scope = Scope { conversation: Some(0), ..Scope::whole(&analysis, Method::Consensus) };
        queue(&analysis).moving(&scope, from, from + 1).into_iter().for_each(|(site, to)| work.rule("one", site, to));
    }
    let analysis = analysed(&work);
    assert_eq!(Vec::from_iter(analysis.review().decisions(&analysis.conversations()[0])), [(5, false), (8, true)]);
    assert!(answer(&work, 0).starts_with("9a "));
}

/// Whatever the marks are like, noise included.
#[test]
fn a_settled_queue_leaves_what_all_marked_and_what_was_accepted_and_nothing_else() {
    for seed in 0..300 {
        let random = &mut stream(seed, "queue");
        let (sites, people) = (random.random_range(5..150), random.random_range(2..4));
        let (rate, strays) = (random.random_range(0.03..0.4), random.random_range(0.0..0.15));
        let (notices, slips) = (random.random_range(0.1..1.0), random.random_range(0.0..0.6));
        let truth = Vec::from_iter((0..sites).filter(|_| random.random_bool(rate)));
        let mut person = |who: u32| {
            let mut marks = Vec::from_iter((0..sites).filter(|_| random.random_bool(strays)));
            for &site in &truth {
                let slip = if random.random_bool(slips) { who } else { 0 };
                marks.extend(random.random_bool(notices).then_some(site + slip));
            }
            Annotation::complete(format!("p{who}"), sites, marks)
        };
        let conversation = Conversation::new("c", sites + 1, (0..people).map(&mut person).collect());
        let with = |test: fn(u32, u32) -> bool| {
            BTreeSet::from_iter(
                (0..).zip(conversation.votes()).filter(|(_, it)| test(it.marks, it.judged)).map(|it| it.0),
            )
        };
        let mut expected = with(|marks, judged| marks == judged);
        let disputed = with(|marks, judged| marks > 0 && marks < judged);

        let mut work = project([conversation.clone()]);
        let analysis = analysed(&work);
        let mut asked = BTreeSet::new();
        for entry in queue(&analysis).entries {
            let Question::Place(own) = &entry.question else { panic!("there are no types") };
            assert!(disputed.contains(&entry.utterance), "{seed}");
            asked.extend(own.iter().copied().filter(|site| disputed.contains(site)));
            let is_accepted = random.random_bool(0.5);
            expected.extend(is_accepted.then_some(entry.utterance));
            let now = analysis.with_review(work.review());
            for (site, boundary) in queue(&now).rulings(&now, 0, entry.utterance, Some(is_accepted)) {
                work.rule("c", site, boundary);
            }
        }
        let done = analysis.with_review(work.review());
        assert_eq!((asked, queue(&done).left()), (disputed, 0), "{seed}");
        assert_eq!(*done.adjudicated(0, Method::Consensus).unwrap(), Vec::from_iter(expected), "{seed}");
    }
}
