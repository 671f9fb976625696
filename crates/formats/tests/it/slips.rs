//! Files that could be misread without a word, and what is said or asked instead.

use crowdseg_formats::{Choice, Choices, Source, write};

use crate::support::{answered, guess, import, labels, notes, refusal, sources, workbook_with};

fn ten_lines() -> (&'static str, &'static str) {
    ("t.txt", "a\nb\nc\nd\ne\nf\ng\nh\ni\nj\n")
}

#[test]
fn initials_are_annotators_whatever_they_spell() {
    let read = guess(&[("c.csv", "utterance,JD,NP,TO\n1,0,1,0\n2,1,0,1\n3,1,1,1\n")]);
    assert_eq!(labels(&read), "c: JD 01, NP 10, TO 01");
}

#[test]
fn a_stray_number_and_a_cut_row_get_a_caution() {
    let rows: String =
        (1..=30).map(|number| format!("c,a,{number},{}\nc,b,{number},0\n", u8::from(number % 7 == 0))).collect();
    let heading = "conversation,annotator,utterance,label\n";
    let cautions = |tail: &str| {
        let read = guess(&[("f.csv", &format!("{heading}{rows}{tail}"))]);
        Vec::from_iter(read.notes.iter().filter(|note| note.is_caution()).map(ToString::to_string)).join("; ")
    };
    assert_eq!(cautions("c,a,31,1"), "");
    assert!(cautions("c,a,5000,1\n").contains("unit 5000, but the one before it is on unit 30"));
    assert_eq!(cautions("c,a,31"), "f.csv: 1 row was cut short by the end of the file (row 62)");
}

#[test]
fn typed_answers_lose_no_mark() {
    for (text, expected) in [
        ("Smith, J: 3, 6, 9\nLee, K: 2\n", "t: Lee, K 010000000, Smith, J 001001001"),
        ("Ann 3, 6, 9\nCoder 2 1, 4\nBob 5\n", "t: Ann 001001001, Bob 000010000, Coder 2 100100000"),
        ("Ann\t3, 6, 9\nBob\t2,4\n", "t: Ann 001001001, Bob 010100000"),
        ("Ann: 1-3, 4-6, 9-10\nBob: 1–10\n", "t: Ann 001001010, Bob 000000000"),
        ("Sam: 3, 6\nSam: 2\nAnn: 1\nAnn: 1\n", "t: Ann 100000000, Sam 010000000"),
        ("Sam: 3, 6\nAnn: 1\nsam : 2\n", "t: Ann 100000000, Sam 010000000"),
        ("Ann - 3,6\ns2 – 1 4\nStudent 3 - 2\n", "t: Ann 001001000, s2 100100000, Student 3 010000000"),
        ("王明：2, 6\n李华：３，７、９\n", "t: 李华 001000101, 王明 010001000"),
        ("Student 1 2 6 9\nStudent 2 3 6\n", "t: Student 1 010001001, Student 2 001001000"),
        ("Student 1 2 6\nStudent 2 3 6\n", "t: Student 1 010001000, Student 2 001001000"),
        ("Student 1: 2 6\nStudent 2 3 6\nBo: 4\n", "t: Bo 000100000, Student 1 010001000, Student 2 001001000"),
        ("Ann Lee 2 6 9\nAnn 3 6\ns1 4\n", "t: Ann 001001000, Ann Lee 010001001, s1 000100000"),
        ("Ann: 0010010001\nBob: 1000000001\n", "t: Ann 001001000, Bob 100000000"),
    ] {
        assert_eq!(labels(&guess(&[ten_lines(), ("answers.txt", text)])), expected, "{text}");
    }
}

#[test]
fn a_comma_may_set_off_thousands() {
    let marks = |text: &str| {
        let mut choices = Choices::default();
        choices.lengths.insert("f".into(), 2_000);
        import(&sources(&[("f.csv", text)]), &choices)
            .corpus
            .annotations()
            .flat_map(|one| one.marks.clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(marks("coder,word\na,12\na,\"1,000\"\nb,\"1,250\"\n"), [11, 999, 1249]);
    assert_eq!(marks("coder,boundaries\na,\"950, 1,250\"\nb,\"1,000\"\nc,\"3,120\"\n"), [949, 1249, 999, 2, 119]);
}

#[test]
fn texts_that_differ_are_not_merged_unsaid() {
    let table = |words: &str| {
        format!(
            "text,label\n{}",
            words.split(' ').map(|word| format!("{word} here,{}\n", u8::from(word == "b"))).collect::<String>()
        )
    };
    let with = |third: &str| {
        guess(&[("c/ann.csv", &table("a b c d")), ("c/bob.csv", &table("a b c d")), ("c/cy.csv", &table(third))])
    };
    assert!(
        labels(&with("title a b c d")).starts_with("c/cy.csv: from line 1 on ('title here'), the text is out of step")
    );
    assert!(notes(&with("a b z d")).contains("c/cy.csv: 1 line was worded differently than in c/ann.csv"));
    let separated =
        guess(&[("c_ann.txt", "a\nb\n==\nc\n"), ("c_bob.txt", "a\n==\nb\nc\n"), ("c_cy.txt", "Title\na\nb\n==\nc\n")]);
    assert!(separated.refusals.len() == 1 && separated.refusals[0].file == "c_cy.txt", "{}", labels(&separated));
}

#[test]
fn other_scripts_are_decoded_or_chosen() {
    let name = |name: &str, encoding: &'static encoding_rs::Encoding, chosen: Option<&str>| {
        let mut choices = Choices::default();
        choices.all.encoding = chosen.map(String::from);
        let text = format!("utterance,{name}\n1,0\n2,1\n");
        import(&[Source::new("c.csv", encoding.encode(&text).0.into_owned())], &choices).corpus.annotators().concat()
    };
    assert_eq!(name("田中さんの注釈", encoding_rs::SHIFT_JIS, None), "田中さんの注釈");
    assert_eq!(name("Первый слушатель", encoding_rs::WINDOWS_1251, None), "Первый слушатель");
    assert_eq!(name("Юй", encoding_rs::KOI8_R, Some("koi8-r")), "Юй");
    for western in [
        "zoé",
        "Müller",
        "Søren",
        "Muñoz",
        "François",
        "João",
        "Ångström",
        "Niccolò",
        "Þór",
        "O’Neil",
        "Œil €",
        "Straße",
    ] {
        assert_eq!(name(western, encoding_rs::WINDOWS_1252, None), western);
    }
    assert_eq!(refusal("c.csv", b"\xef\xbb\xbfa,b\n0,\xe9\n".to_vec()).choice, Some(Choice::Encoding));
}

#[test]
fn ground_truth_does_not_vote_and_captions_lose_their_markup() {
    let span = |end: u32| format!(r#""result": [{{"value": {{"start": 0, "end": {end}, "labels": ["Topic"]}}}}]"#);
    let task = format!(
        r#"[{{"id": 1, "data": {{"text": "ab\ncd\nef"}}, "annotations": [{{"completed_by": 1, {}}}, {{"completed_by": 1, "ground_truth": true, {}}}]}}]"#,
        span(2),
        span(5)
    );
    assert_eq!(labels(&guess(&[("x.json", &task)])), "1: 1 10, *ground truth 01");
    let read = guess(&[("c.srt", "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}It&apos;s &#233;t&eacute;\n")]);
    assert_eq!(read.corpus.conversations[0].transcript[0].text, "It's été");
}

#[test]
fn an_unknown_shape_is_called_that() {
    let words = r#"<row r="1"><c r="A1" t="inlineStr"><is><t>milk</t></is></c><c r="B1" t="inlineStr"><is><t>eggs</t></is></c></row><row r="2"><c r="A2" t="inlineStr"><is><t>tea</t></is></c></row>"#;
    for (name, bytes) in [
        ("f.json", br#"{"a": {"b": {}}}"#.to_vec()),
        ("f.json", br#"{"name": "x", "size": 3}"#.to_vec()),
        ("f.xlsx", workbook_with(words)),
    ] {
        let found = refusal(name, bytes).found;
        assert!(found.contains("does not recognise the layout") || found.contains("no marks were found"), "{found}");
    }
}

#[test]
fn of_its_own_results_only_the_labels_are_read() {
    let members = [
        ("methods.txt", "Segment boundaries…"),
        ("settings.json", "{}"),
        ("tables/sites.csv", "utterance,tie,final\n1,0,1\n2,1,0\n"),
        ("tables/labels.csv", "conversation,annotator,utterance,label\nc,a,1,1\nc,a,2,1\n"),
    ];
    assert_eq!(labels(&import(&[Source::new("r.zip", write::zip(members).unwrap())], &Choices::default())), "c: a 1");
}

#[test]
fn a_question_is_asked_once_for_like_files_and_pictures_each_reading() {
    let text = "line,ann_coarse,ann_fine,bob_coarse,bob_fine\n1,0,1,0,0\n2,1,1,0,1\n3,0,0,1,1\n4,1,1,1,1\n";
    let files = sources(&[("a.csv", text), ("b.csv", text), ("empty.csv", ""), ("void.csv", "")]);
    let asked = import(&files, &Choices::default());
    let likes = asked.like_refusals();
    assert_eq!(Vec::from_iter(likes.iter().map(|like| like.files.join(" "))), ["a.csv b.csv", "empty.csv void.csv"]);
    let pictures =
        likes[0].readings.iter().map(|reading| Vec::from_iter(reading.strips.iter().map(|strip| strip.marks.clone())));
    assert_eq!(pictures.take(2).collect::<Vec<_>>(), [[vec![0.5], vec![0.75]], [vec![0.25, 0.5], vec![0.5, 0.75]]]);
    assert_eq!(likes[0].readings[0].outcome, "2 items, 2 annotators, 4 marks");
    assert_eq!(labels(&answered(&files[..2])[1]), "a: ann_fine 110, bob_fine 011; b: ann_fine 110, bob_fine 011");
}

#[test]
fn a_survey_loses_its_previews_and_keeps_each_question_apart() {
    let text = "StartDate,Status,Finished,ResponseId,Q1_1,Q1_2,Q1_3,Q2_1,Q2_2,Q3_1,Q3_2\nStart Date,Response Type,Finished,Response ID,so,we,left,it,rained,fun,easy\n\
                x,0,1,R_1,1,,1,,1,4,5\nx,1,1,R_2,,1,1,1,1,3,2\nx,0,0,R_3,1,,,,,,\nx,16,1,R_4,,1,1,1,1,5,5\n";
    assert_eq!(labels(&guess(&[("s.csv", text)])), "Q1: R_1 10, R_4 01; Q2: R_1 0, R_4 1");
}

#[test]
fn rows_of_the_same_words_are_segments() {
    let text = "coder,text\nann,so we left\nann,and it rained\nbob,so we\nbob,left and it rained\n";
    assert_eq!(labels(&guess(&[("c.csv", text)])), "c: ann 00100, bob 01000");
}

#[test]
fn a_groups_subtotal_is_no_annotator() {
    let text = "bar,a1,b1,a2,b2,Experts\n1,1,0,1,1,2\n2,0,1,0,0,0\n3,1,1,0,0,1\n4,0,0,1,1,1\n5,0,1,0,1,0\n";
    assert_eq!(guess(&[("c.csv", text)]).corpus.annotators(), ["a1", "a2", "b1", "b2"]);
}

#[test]
fn the_mean_of_a_group_is_no_annotator_wherever_it_stands() {
    let text = "line,a,b,c,d,e,Group\n1,1,0,0,0,1,0\n2,0,1,0,1,0,0.5\n3,1,1,1,0,0,1\n4,0,0,0,1,1,0\n5,0,0,1,0,0,0.5\n";
    let mut choices = Choices::default();
    choices.all.values = Some(crowdseg_formats::Values::AboveZero);
    assert_eq!(import(&[Source::new("f.csv", text.into())], &choices).corpus.annotators(), ["a", "b", "c", "d", "e"]);
}

#[test]
fn a_first_word_that_all_marked_is_no_sign_of_starts_where_most_mark_the_last_or_marks_are_dense() {
    let read = |closers: u32, gap: u32| {
        let label = |who: u32, at: u32| u8::from(at == 1 || at % gap == 2 + who % 2 || (at == 60 && who < closers));
        let rows = (0..5).flat_map(|who| (1..=60).map(move |at| format!("c,p{who},{at},{}\n", label(who, at))));
        guess(&[("c.csv", &format!("conversation,annotator,utterance,label\n{}", String::from_iter(rows)))])
    };
    assert_eq!([read(4, 10), read(1, 10), read(1, 5)].map(|import| import.refusals.len()), [0, 1, 0]);
    assert!(read(1, 5).notes.iter().any(|note| note.to_string().contains("A mark starts a segment")));
}
