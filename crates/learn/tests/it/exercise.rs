use crowdseg_core::Corpus;
use crowdseg_formats::{Choices, Source, read};
use crowdseg_learn::{Exercise, SAMPLE};

const SAVED: &str = "2026-01-31T09:00:00.000Z";

fn exercise(text: &str) -> Exercise {
    let mut exercise = Exercise::default();
    exercise.set_text(text, false).unwrap();
    exercise
}

#[test]
fn a_text_is_cut_at_lines_or_else_at_sentences() {
    assert_eq!(exercise("One. Two.\r\n\r\n three ").utterances(), ["One. Two.", "three"]);
    let prose = exercise("Dr. J. Oak paid 3.50 for it. “Why?” she asked. So did I. 好。对。");
    assert_eq!(prose.utterances(), ["Dr. J. Oak paid 3.50 for it.", "“Why?” she asked.", "So did I.", "好。", "对。"]);
    assert_eq!(exercise("The U.S. Army left. It rained.").utterances(), ["The U.S. Army left.", "It rained."]);
    for refused in ["One".into(), "x\n".repeat(501), "x".repeat(100_001)] {
        let mut exercise = exercise(SAMPLE);
        assert!(exercise.set_text(&refused, false).is_err() && exercise.utterances().is_empty());
    }
}

#[test]
fn saved_and_pasted_answers_make_one_conversation() {
    let mut exercise = exercise(&format!("=1+1, \"she\" said\n{SAMPLE}"));
    let mut sources = exercise.typed_files("s1: 3, 7, 12\ns2: 3 20\ns3: none", SAVED).unwrap();
    exercise.describe(0, "the bike".into());
    for (name, site) in [("s4", 4), ("s5", 12)] {
        exercise.toggle(site);
        exercise.describe(site + 1, format!("after {site}"));
        sources.push(exercise.answer_file(name, "laptop", SAVED).unwrap());
    }
    let import = read(&sources, &Corpus::default(), &Choices::default(), &mut |_| ());
    assert_eq!((import.refusals, import.corpus.conversations.len()), (vec![], 1));
    let conversation = &import.corpus.conversations[0];
    let marks: Vec<_> = conversation.annotations.iter().map(|one| &one.marks[..]).collect();
    assert_eq!(marks, [&[2, 6, 11][..], &[2], &[], &[4], &[4, 12]]);
    assert!(conversation.annotations.iter().all(|one| one.is_complete(19)));
    assert!(conversation.transcript.iter().map(|utterance| &utterance.text).eq(exercise.utterances()));
    let described: Vec<_> =
        conversation.annotations[4].descriptions.iter().map(|(at, words)| (*at, &words[..])).collect();
    assert_eq!(described, [(4, "the bike"), (12, "after 4"), (19, "after 12")]);
}

#[test]
fn a_bad_answer_is_refused_with_its_line() {
    for answers in ["s1: 3\ns2: 40", "s1: 3\ns2: 0, 4", "s1: 3\ns2: x\ns3: 4", "s1: 3\n4, 5\ns3: 4"] {
        let refusal = exercise(SAMPLE).typed_files(answers, SAVED).unwrap_err();
        assert!(refusal.contains("row 2") && !refusal.contains("project"), "{refusal}");
    }
    assert!(exercise(SAMPLE).typed_files("", SAVED).is_err());
}

fn marked(lines: &str, ticks: &[u32]) -> Exercise {
    let mut exercise = exercise(&lines.replace(' ', "\n"));
    ticks.iter().for_each(|&site| exercise.toggle(site));
    for end in ticks.iter().copied().chain([exercise.utterances().len() as u32 - 1]) {
        exercise.describe(exercise.segment(end).start, format!("to {}", exercise.utterances()[end as usize]));
    }
    exercise
}

/// Edits the text, and gives each segment's last utterance with its description.
fn after_edit(exercise: &mut Exercise, lines: &str) -> Vec<String> {
    _ = exercise.set_text(&lines.replace(' ', "\n"), false);
    let ends = (0..).zip(exercise.utterances()).filter(|&(at, _)| exercise.segment(at).end == at + 1);
    ends.map(|(at, words)| format!("{words}: {}", exercise.description(exercise.segment(at).start))).collect()
}

#[test]
fn ticks_and_descriptions_follow_their_utterances_through_edits() {
    let mut exercise = marked("a b c d e", &[1, 3]);
    assert_eq!(after_edit(&mut exercise, "new a b c d e"), ["b: to b", "d: to d", "e: to e"]);
    assert_eq!(after_edit(&mut exercise, "new a bxy c d e"), ["bxy: to b", "d: to d", "e: to e"]);
    assert_eq!(after_edit(&mut exercise, "new a b xy c d e"), ["xy: to b", "d: to d", "e: to e"]);
    assert_eq!(after_edit(&mut exercise, "a b xy cd e f"), ["xy: to b", "cd: to d", "f: to e"]);
    assert_eq!(exercise.ticks_set_aside(), 0);
}

#[test]
fn a_tick_that_loses_its_utterance_is_counted_and_returns_with_it() {
    let mut exercise = marked("a b c d e", &[1, 3]);
    assert_eq!(after_edit(&mut exercise, "a c d e"), ["d: to d", "e: to e"]);
    assert_eq!(exercise.ticks_set_aside(), 1);
    for nothing in ["", "x"] {
        assert!(after_edit(&mut exercise, nothing).is_empty());
        assert_eq!(exercise.ticks_set_aside(), 2);
    }
    assert_eq!(after_edit(&mut exercise, "a b c d e"), ["b: to b", "d: to d", "e: to e"]);
    assert_eq!(exercise.ticks_set_aside(), 0);

    let mut unticked = marked("a b", &[]);
    after_edit(&mut unticked, "");
    assert_eq!(after_edit(&mut unticked, "a b"), ["b: to b"]);
}

#[test]
fn batches_saved_answers_and_an_answer_of_release_1_join() {
    let mut exercise = exercise("Boil water.\nWarm the pot.\nAdd leaves.\nNow the cake.\nServe.");
    exercise.title = "Tea".into();
    exercise.toggle(3);
    let mut sources = vec![Source::new("Tea-s9.csv", include_bytes!("../answers/release-1.csv").into())];
    for (batch, answers) in ["s1: 1\ns2: 2", "s2: 3\ns3: none\ngold: 3"].into_iter().enumerate() {
        let files = exercise.typed_files(answers, &format!("2026-01-31T09:0{batch}:00.000Z")).unwrap();
        sources.extend(files.into_iter().map(|file| Source::new(format!("{batch}/{}", file.name), file.bytes)));
    }
    for (name, device) in [("s4", "one"), ("s4", "two"), ("s5", "two")] {
        sources.push(exercise.answer_file(name, device, SAVED).unwrap());
    }
    let import = read(&sources, &Corpus::default(), &Choices::default(), &mut |_| ());
    assert_eq!((import.refusals, import.corpus.conversations.len()), (vec![], 1));
    let conversation = &import.corpus.conversations[0];
    let marks = Vec::from_iter(conversation.annotations.iter().map(|one| (&one.annotator[..2], &one.marks[..])));
    let expected: [(_, &[u32]); 7] =
        [("s1", &[0]), ("s2", &[2]), ("s3", &[]), ("s4", &[3]), ("s4", &[3]), ("s5", &[3]), ("s9", &[2])];
    assert_eq!(marks, expected);
    assert_eq!(conversation.annotations[6].descriptions[&2], "making tea");
    assert_eq!(import.corpus.references(), ["gold"]);
}
