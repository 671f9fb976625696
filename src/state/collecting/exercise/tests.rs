use super::*;

const TEA: &str = "Boil water.\nWarm the pot.\nAdd leaves.\nNow the cake.\nServe.";

fn exercise(title: &str, text: &str, answers: &str) -> Exercise {
    Exercise { title: title.into(), text: text.into(), answers: answers.into(), ..Exercise::default() }
}

/// The corpus after each exercise's answers have been analysed in turn.
fn analysed(mut sources: Vec<Source>, batches: &[Exercise]) -> Corpus {
    let mut corpus = read(&sources, &Corpus::default(), &Choices::default(), &mut |_| ()).corpus;
    for (minute, batch) in batches.iter().enumerate() {
        let issued = batch.issued(&batch.destination(&corpus).name).unwrap();
        let files = batch.typed().unwrap().files(&issued, &corpus, &format!("2026-01-31T09:0{minute}:00.000Z"));
        sources.extend(files.into_iter().map(|file| Source::new(format!("{minute}/{}", file.name), file.bytes)));
        let import = read(&sources, &Corpus::default(), &Choices::default(), &mut |_| ());
        assert_eq!(import.refusals, []);
        corpus = import.corpus;
    }
    corpus
}

fn marks(corpus: &Corpus) -> Vec<String> {
    let each = corpus.conversations.iter().flat_map(|it| it.annotations.iter().map(move |one| (&it.name, one)));
    each.map(|(name, one)| format!("{name}: {} {:?}", one.annotator, one.marks)).collect()
}

#[test]
fn a_text_is_cut_at_lines_or_else_at_sentences() {
    let cut = |text: &str| exercise("", text, "").utterances();
    assert_eq!(cut("One. Two.\r\n\r\n three ").unwrap(), ["One. Two.", "three"]);
    assert_eq!(
        cut("Dr. Oak paid.  “Why?” she asked. 好。对。").unwrap(),
        ["Dr. Oak paid.", "“Why?” she asked.", "好。", "对。"]
    );
    assert!(["One".into(), "x\n".repeat(501), "x".repeat(100_001)].iter().all(|text| cut(text).is_err()));
}

#[test]
fn batches_and_an_answer_of_the_first_release_join_and_a_name_that_comes_again_replaces_its_line() {
    let released = Source::new("Tea-s9.csv", include_bytes!("../../../../tests/stored/answer-1.csv").into());
    let batches = ["Sam: 1\ns2: 2\nSam: 2, 5", "SAM 3 4\nStudent 3 1", "Student 4 2", "s3: none\ngold: 3"];
    let corpus = analysed(vec![released], &batches.map(|answers| exercise("Tea", TEA, answers)));
    let mut found = marks(&corpus);
    found.sort();
    let expected = ["Sam [2, 3]", "Student 3 [0]", "Student 4 [1]", "s2 [1]", "s3 []", "s9 [2]"];
    assert_eq!(found, expected.map(|answer| format!("Tea: {answer}")));
    assert_eq!(corpus.references(), ["gold"]);
    let typed = exercise("Tea", TEA, batches[0]).typed().unwrap();
    assert!(typed.cautions[0].contains("only the last is used") && typed.summary().starts_with("Read as 2 answers"));
}

#[test]
fn a_corrected_word_or_title_keeps_the_class_together_and_another_text_does_not() {
    let corrected = TEA.replace("cake", "tart");
    let batches = [
        exercise("Tea", TEA, "s1: 1"),
        exercise("Tea", &corrected, "s2: 2\ns1: 4"),
        exercise("Teatime", &corrected, "s3: 3"),
        exercise("Tea", "Grind beans.\nPour.\nDrink.", "s1: 2"),
    ];
    let corpus = analysed(Vec::new(), &batches);
    assert_eq!(marks(&corpus), ["Tea: s1 [3]", "Tea: s2 [1]", "Tea: s3 [2]", "Tea (2): s1 [1]"]);
    assert_eq!(corpus.conversations[0].transcript[3].text, "Now the tart.");
    assert_eq!(batches.map(|batch| batch.destination(&corpus).remark.is_some()), [false, false, true, true]);
}

#[test]
fn corrections_that_add_up_to_another_text_are_never_refused() {
    let once = TEA.replace("cake", "tart");
    let twice = once.replace("pot", "cup");
    let corpus = analysed(Vec::new(), &[TEA, &once, &twice].map(|text| exercise("Tea", text, "s1: 1")));
    assert_eq!(marks(&corpus), ["Tea: s1 [0]", "Tea (2): s1 [0]"]);
}

#[test]
fn a_bad_answer_is_refused_with_its_line() {
    for answers in ["s1: 3\ns2: 40", "s1: 3\ns2: 0, 4", "s1: 3\ns2: x\ns3: 4", "s1: 3\n4, 5\ns3: 4", "Bo 1 2\nBo 2 3"] {
        let refusal = exercise("", TEA, answers).typed().unwrap_err();
        assert!(refusal.contains("row 2") && !refusal.contains("project"), "{refusal}");
    }
    for answers in ["Ann: 3 (not sure), 4", "Ann: 3, 4?", "Ann: 3, 66", "3, 4\n2"] {
        let refusal = exercise("", TEA, answers).typed().unwrap_err();
        assert!(
            refusal.contains("row 1") && ["file", "column", "chosen"].iter().all(|it| !refusal.contains(it)),
            "{refusal}"
        );
    }
    for (answers, marks) in [("Ann - 3,4", 2), ("Ann 3,4", 2), ("Ann 3", 1), ("Ann: none", 0)] {
        let summary = exercise("", TEA, answers).typed().map(|typed| typed.summary());
        assert_eq!(summary, Ok(format!("Read as 1 answer: Ann ({}).", count(marks, "mark"))), "{answers}");
    }
    assert!(["", "2, 3"].iter().all(|answers| exercise("", TEA, answers).typed().is_err()));
}
