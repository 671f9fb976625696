use crowdseg_core::Corpus;
use crowdseg_formats::{Choices, Source, read, write};
use crowdseg_learn::{Exercise, SAMPLE};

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
    for refused in ["One".into(), "x\n".repeat(501), "x".repeat(100_001)] {
        let mut exercise = exercise(SAMPLE);
        assert!(exercise.set_text(&refused, false).is_err() && exercise.utterances().is_empty());
    }
}

#[test]
fn saved_and_pasted_answers_make_one_conversation() {
    let mut exercise = exercise(&format!("=1+1, \"she\" said\n{SAMPLE}"));
    let mut sources = vec![Source::new("pasted.csv", exercise.collect("s1: 3, 7, 12\ns2: 3 20\ns3: none").unwrap())];
    exercise.describe(0, "the bike".into());
    for (name, site) in [("s4", 4), ("s5", 12)] {
        exercise.toggle(site);
        exercise.describe(site + 1, format!("after {site}"));
        let mut bytes = Vec::new();
        write::csv(&exercise.answer(name), &mut bytes).unwrap();
        sources.push(Source::new(format!("Exercise-{name}.csv"), bytes));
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
        let refusal = exercise(SAMPLE).collect(answers).unwrap_err();
        assert!(refusal.contains("row 2") && !refusal.contains("project"), "{refusal}");
    }
    assert!(exercise(SAMPLE).collect("").is_err());
}
