//! Task files and answer files, as they come back from simulated annotators.

use std::collections::BTreeSet;

use crowdseg_core::Corpus;
use crowdseg_core::collection::{Issued, Item, Key, Line, Marking, Qualification, Recording, Task};
use crowdseg_formats::collect::{Answer, Mark, Person, Work, deal, issue, task_file};
use crowdseg_formats::{Choices, Import, Source, read};
use proptest::prelude::*;

use crate::support::{import, labels, notes, refusal, times};

fn item(name: &str) -> Item {
    let line = |number| Line { text: format!("{name} says {number}."), ..Line::default() };
    Item { name: name.into(), utterances: (1..=6).map(line).collect(), qualifying: name == "trial", recording: None }
}

fn issued(title: &str, marking: Marking, items: Vec<Item>) -> Issued {
    let key = Key { marks: vec![2.0, 4.0], tolerance: 0.0, pass_mark: 0.6 };
    let key = items.iter().any(|item| item.qualifying).then_some(key);
    issue(Task { title: title.into(), marking, items, ..Task::default() }, key).unwrap()
}

fn ticks(names: &[&str]) -> Issued {
    issued("Calls", Marking::Ticks, names.iter().map(|name| item(name)).collect())
}

fn film(seconds: f64) -> Issued {
    let recording = Some(Recording { file: "walk.wav".into(), seconds });
    issued("Films", Marking::Presses, vec![Item { name: "walk".into(), recording, ..Item::default() }])
}

/// A finished answer. `who` is an id and a name, and `marks` has a list for each item.
fn answer(issued: &Issued, who: &str, minute: u32, marks: &[&[f64]]) -> Answer {
    let (id, name) = who.split_once(' ').unwrap();
    let work = |(item, marks): (&Item, &&[f64])| Work {
        finished: true,
        marks: marks.iter().map(|&at| Mark { at, description: String::new() }).collect(),
        item: item.clone(),
        ..Work::default()
    };
    let work = issued.task.items.iter().zip(marks).map(work).collect();
    Answer::new(
        &issued.task,
        Person { id: id.into(), name: name.into(), former_names: Vec::new() },
        &format!("2026-01-31T09:{minute:02}:00.000Z"),
        work,
    )
}

/// The files in this order, whatever their own names.
fn numbered(files: &[&Source]) -> Vec<Source> {
    files.iter().enumerate().map(|(at, file)| Source::new(format!("{at}.json"), file.bytes.clone())).collect()
}

fn together(files: &[&Source]) -> Import {
    import(&numbered(files), &Choices::default())
}

fn onto(base: &Corpus, files: &[&Source]) -> Import {
    read(&numbered(files), base, &Choices::default(), &mut |_| ())
}

#[test]
fn the_latest_answer_of_each_person_counts_in_any_order() {
    let task = ticks(&["a", "b"]);
    let older = answer(&task, "1111 Sam", 1, &[&[1.0], &[1.0]]).file();
    let mut newer = answer(&task, "1111 Sam", 2, &[&[2.0], &[]]);
    newer.work[1].finished = false;
    let newer = newer.file();
    let namesake = answer(&task, "2222 Sam", 0, &[&[3.0], &[5.0]]).file();
    let expected = "a: Sam (1111) 01000, Sam (2222) 00100; b: Sam (2222) 00001";
    for order in [
        [&older, &newer, &namesake, &newer],
        [&namesake, &newer, &older, &older],
        [&newer, &namesake, &older, &namesake],
    ] {
        let import = together(&order);
        assert_eq!(labels(&import), expected);
        assert!(
            notes(&import).contains("older version of an answer was skipped")
                && notes(&import).contains("the name 'Sam'")
        );
    }

    let saved = together(&[&older]).corpus;
    let later = onto(&saved, &[&namesake, &newer]);
    assert_eq!(labels(&later), "a: Sam 01000, Sam (2222) 00100; b: Sam (2222) 00001");
    assert_eq!(onto(&later.corpus, &[&older]).corpus, later.corpus);
    let third = answer(&task, "3333 Sam", 0, &[&[4.0]]).file();
    assert!(onto(&together(&[&older, &namesake]).corpus, &[&third]).corpus.annotators().contains(&"Sam (3333)"));
}

#[test]
fn someone_who_goes_on_under_anothers_id_replaces_nothing_but_a_corrected_name_does() {
    let task = ticks(&["call"]);
    let first = answer(&task, "1111 Tom", 1, &[&[2.0]]).file();
    let mut second = answer(&task, "1111 Ann", 2, &[&[3.0]]);
    for import in [together(&[&second.file(), &first]), onto(&together(&[&first]).corpus, &[&second.file()])] {
        assert_eq!(import.corpus.annotators(), ["Ann", "Tom"]);
        assert!(import.summary().contains("saved under another name"));
        let later = answer(&task, "1111 ann ", 3, &[&[1.0]]).file();
        let marks = onto(&import.corpus, &[&later]).corpus.annotations().map(|one| one.marks[0]).collect::<Vec<_>>();
        assert_eq!(marks, [0, 1]);
    }
    second.annotator.former_names = vec!["Tom".into()];
    assert_eq!(together(&[&first, &second.file()]).corpus.annotators(), ["Ann"]);
}

#[test]
fn unfinished_work_is_judged_as_far_as_its_last_tick_and_keeps_its_words() {
    let mut answer = answer(&ticks(&["a", "b"]), "1 p1", 0, &[&[1.0, 3.0], &[4.0]]);
    answer.work[0].finished = false;
    for work in &mut answer.work {
        work.marks[0].description = "first".into();
        work.last_description = "last".into();
    }
    let import = together(&[&answer.file()]);
    assert_eq!(labels(&import), "a: p1 101??; b: p1 00010");
    let described = |at: usize| Vec::from_iter(import.corpus.conversations[at].annotations[0].descriptions.clone());
    assert_eq!(described(0), [(0, "first".into())]);
    assert_eq!(described(1), [(3, "first".into()), (5, "last".into())]);
    assert_eq!(import.corpus.conversations[1].transcript[5].text, "b says 6.");
}

#[test]
fn presses_keep_their_times_whatever_they_are_called() {
    let task = film(20.0);
    let mut described = answer(&task, "1 p1", 0, &[&[3.25, 11.5]]);
    described.work[0].marks[1].description = "end".into();
    described.work[0].last_description = "sits down".into();
    let mut unfinished = answer(&task, "4 p4", 0, &[&[2.0]]);
    unfinished.work[0].finished = false;
    let files = [described, answer(&task, "2 p2", 0, &[&[0.001, 19.9]]), answer(&task, "3 p3", 0, &[&[]]), unfinished];
    let files = files.map(|answer| answer.file());
    let import = together(&files.each_ref());
    assert_eq!(times(&import), "walk: p1 3.25 11.5, p2 0.001 19.9, p3");
    let walk = &import.corpus.conversations[0];
    assert_eq!(walk.timeline.unwrap().duration, 20.0);
    assert_eq!(Vec::from_iter(walk.annotations[0].descriptions.values()), ["end", "sits down"]);
    assert!(notes(&import).contains("1 unfinished item was not used"));

    let longer = answer(&film(30.0), "5 p5", 0, &[&[4.0]]).file();
    assert!(labels(&together(&[&files[0], &longer])).contains("lasts 30.0 s here, but 20.0 s in 0.json"));
}

#[test]
fn those_who_do_not_qualify_are_left_out_unless_that_is_waived() {
    let task = ticks(&["trial", "a"]);
    let passing = answer(&task, "1 p1", 0, &[&[2.0], &[1.0]]).file();
    let failing = answer(&task, "2 p2", 0, &[&[1.0, 2.0], &[2.0]]).file();
    let all = [&task_file(&task), &passing, &failing];
    let scored = together(&all);
    assert_eq!(labels(&scored), "a: p1 10000");
    let collection = &scored.corpus.collection;
    let outcomes = Vec::from_iter(collection.receipts.iter().map(|receipt| collection.qualification(receipt)));
    assert_eq!(outcomes, [Qualification::Passed(2.0 / 3.0), Qualification::Failed(0.5)]);
    assert!(notes(&scored).contains("the annotator 'p2' did not qualify"));

    let mut choices = Choices::default();
    choices.references.insert("p2".into(), false);
    let waived = import(&numbered(&all), &choices);
    assert_eq!(labels(&waived), "a: p1 10000, p2 01000");
    assert_eq!(labels(&onto(&waived.corpus, &[&passing])), labels(&waived));

    let keyless = together(&[&passing, &failing]);
    assert!(notes(&keyless).contains("2 answers were used without checking the qualifying item"));
    assert_eq!(labels(&onto(&keyless.corpus, &[all[0]])), "a: p1 10000");

    let mut skipping = answer(&task, "3 p3", 0, &[&[], &[3.0]]);
    skipping.work.remove(0);
    assert_eq!(labels(&together(&[all[0], &passing, &skipping.file()])), "a: p1 10000");
}

#[test]
fn an_answer_to_another_text_or_task_is_refused() {
    let task = ticks(&["a"]);
    let good = answer(&task, "1 p1", 0, &[&[1.0]]).file();
    let mut reworded = item("a");
    std::sync::Arc::make_mut(&mut reworded.utterances)[2].text = "Something else.".into();
    let other_text = answer(&issued("Calls", Marking::Ticks, vec![reworded.clone()]), "2 p2", 0, &[&[2.0]]).file();
    let mut altered = answer(&task, "2 p2", 0, &[&[2.0]]);
    altered.work[0].item = reworded;
    let other_task = answer(&ticks(&["z"]), "2 p2", 0, &[&[2.0]]).file();
    let transcript = String::from_iter(item("a").utterances.iter().map(|line| format!("{}\n", line.text)));
    let cases = [
        (task_file(&task), other_text.clone(), "line 3 is 'Something else.' here, but 'a says 3.' in"),
        (task_file(&task), altered.file(), "'a says 3.' in its task"),
        (task_file(&task), other_task, "belongs to another task"),
        (Source::new("a.txt", transcript.into()), other_text, "'a says 3.' in a.txt"),
    ];
    for (owners, stray, cause) in cases {
        let mut import = import(&[Source::new("0.json", stray.bytes), good.clone(), owners], &Choices::default());
        let refusal = import.refusals.remove(0);
        assert!(refusal.file == "0.json" && refusal.found.contains(cause), "{refusal}");
        assert_eq!(labels(&import), "a: p1 10000");
        assert_eq!(import.corpus.collection.receipts.len(), 1);
    }
}

#[test]
fn a_task_that_was_made_again_with_a_corrected_text_takes_its_answers() {
    let mut corrected = item("a");
    corrected.utterances = corrected.utterances[..5].into();
    let second = issued("Calls", Marking::Ticks, vec![corrected]);
    let answer = answer(&second, "1 p1", 0, &[&[1.0]]).file();
    assert_eq!(labels(&together(&[&task_file(&ticks(&["a"])), &task_file(&second), &answer])), "a: p1 1000");
}

#[test]
fn answers_from_before_and_after_a_word_was_corrected_join() {
    let reworded = |changes: &[(usize, &str)]| {
        let mut item = item("a");
        changes.iter().for_each(|&(at, text)| std::sync::Arc::make_mut(&mut item.utterances)[at].text = text.into());
        issued("Calls", Marking::Ticks, vec![item])
    };
    let (first, second) = (ticks(&["a"]), reworded(&[(2, "a said 3.")]));
    let (early, late) = (answer(&first, "1 p1", 0, &[&[1.0]]).file(), answer(&second, "2 p2", 1, &[&[2.0]]).file());
    let saved = together(&[&task_file(&first), &early]).corpus;
    for import in [together(&[&early, &late]), together(&[&late, &task_file(&first), &early]), onto(&saved, &[&late])] {
        assert_eq!(labels(&import), "a: p1 10000, p2 01000");
        assert!(notes(&import).contains("a few words of the text were different"));
    }
    assert_eq!(together(&[&early, &late]).corpus.conversations[0].transcript[2].text, "a said 3.");
    let swapped = answer(&reworded(&[(2, "a says 4."), (3, "a says 3.")]), "2 p2", 1, &[&[2.0]]).file();
    assert_eq!(together(&[&early, &swapped]).refusals.len(), 1);
}

#[test]
fn a_second_task_adds_to_the_first_and_nobody_counts_twice() {
    let first = answer(&ticks(&["a", "b"]), "1 p1", 0, &[&[1.0], &[1.0]]).file();
    let second = answer(&ticks(&["b", "c"]), "1 p1", 5, &[&[2.0], &[2.0]]).file();
    let expected = "a: p1 10000; b: p1 01000; c: p1 01000";
    assert_eq!(labels(&together(&[&second, &first])), expected);
    assert_eq!(labels(&onto(&together(&[&first]).corpus, &[&second])), expected);
    assert_eq!(labels(&onto(&together(&[&second]).corpus, &[&first])), expected);
}

#[test]
fn a_damaged_answer_is_refused_with_its_place() {
    let text = String::from_utf8(answer(&ticks(&["a"]), "1 p1", 0, &[&[2.0, 4.0]]).file().bytes).unwrap();
    let cases = [
        (text[..text.len() / 2].to_owned(), "row ", "damaged"),
        (text.replace("\"finished\"", "\"done\""), "row ", "unknown field `done`"),
        (text.replace("\"crowdseg_answer\": 1", "\"crowdseg_answer\": 2"), "", "version 2"),
        (text.replace("4.0", "6"), "item 'a'", "6 is not a line number from 1 to 5"),
        (text.replace("4.0", "2.5"), "item 'a'", "2.5 is not a line number"),
        (text.replace("4.0", "1"), "item 'a'", "1 comes after 2"),
        (text.replace("\"seconds_spent\": 0.0", "\"seconds_spent\": -1"), "item 'a'", "time spent"),
        (text.replace("2026-01-31T", "yesterday "), "'saved'", "not a time"),
        (text.replace("\"p1\"", "\" \""), "'annotator'", "empty"),
        ("<!doctype html><script id=\"crowdseg-task\">".into(), "", "a task's page"),
    ];
    for (text, place, found) in cases {
        let refusal = refusal("p1.answer.json", text);
        assert!(refusal.place.starts_with(place) && refusal.found.contains(found), "{refusal}");
    }
}

#[test]
fn a_tasks_id_owes_nothing_to_its_key_and_its_limits_are_held() {
    let Issued { task, key } = ticks(&["trial", "a"]);
    let with_key = |marks: &[f64]| issue(task.clone(), Some(Key { marks: marks.into(), ..key.clone().unwrap() }));
    assert_eq!(with_key(&[1.0]).unwrap().task.id, task.id);
    assert_ne!(ticks(&["trial", "b"]).task.id, task.id);
    assert!(with_key(&[]).unwrap_err().found.contains("empty") && with_key(&[9.0]).unwrap_err().found.contains("9 is"));
    let rekeyed = together(&[&task_file(&with_key(&[1.0]).unwrap()), &task_file(&with_key(&[2.0]).unwrap())]);
    assert!(labels(&rekeyed).contains("another key"));

    let long = Item { utterances: vec![Line::default(); 5_001].into(), ..item("a") };
    let many = Vec::from_iter((0..1_001).map(|number| item(&number.to_string())));
    for (items, limit) in [(vec![long], "5,000 lines of text in 'a'"), (many, "1,000 items")] {
        assert!(issue(Task { items, ..Task::default() }, None).unwrap_err().found.contains(limit));
    }
}

#[test]
fn ten_people_on_fifty_calls_all_meet_one_another() {
    let shares = deal(50, 5, 25);
    assert_eq!(shares.len(), 10);
    for (at, one) in shares.iter().enumerate() {
        let meetings = shares[..at].iter().map(|other| one.iter().filter(|call| other.contains(call)).count());
        assert!(meetings.clone().all(|calls| (8..=14).contains(&calls)), "{:?}", Vec::from_iter(meetings));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]
    #[test]
    fn a_deal_is_exact_even_and_connected(conversations in 2..40_usize, annotators in 1..8_usize, most in 1..40_usize) {
        let shares = deal(conversations, annotators, most);
        for conversation in 0..conversations {
            prop_assert_eq!(shares.iter().filter(|share| share.contains(&conversation)).count(), annotators);
        }
        let loads = BTreeSet::from_iter(shares.iter().map(Vec::len));
        prop_assert!(loads.last().unwrap() <= &most && loads.last().unwrap() - loads.first().unwrap() <= 1);

        let mut reached = BTreeSet::from([0]);
        for _ in 0..conversations {
            let met = Vec::from_iter(shares.iter().filter(|share| share.iter().any(|it| reached.contains(it))));
            reached.extend(met.into_iter().flatten());
        }
        // With one annotator for each, or someone with one conversation, there may be too few meetings to link everyone.
        prop_assert!(reached.len() == conversations || annotators == 1 || loads.contains(&1), "{shares:?}");
    }
}

/// Answers that are already out name their task by its id.
#[test]
fn a_task_keeps_its_id() {
    assert_eq!(ticks(&["a", "b"]).task.id, "9f780d9edaca00ea");
}

#[test]
fn answers_share_one_copy_of_their_text() {
    let long =
        Item { utterances: (0..5_000).map(|_| Line { text: "a".into(), ..Line::default() }).collect(), ..item("call") };
    let issued = issued("Long", Marking::Ticks, vec![long]);
    // Their copies together are past the limit of 2,000,000 transcribed utterances.
    let file = |number: u32| answer(&issued, &format!("id{number} p{number}"), 1, &[&[7.0]]).file();
    let read = import(&Vec::from_iter((0..401).map(file)), &Choices::default());
    assert_eq!((read.refusals.len(), read.corpus.annotators().len()), (0, 401));
    assert_eq!(read.corpus.conversations[0].transcript.len(), 5_000);
}
