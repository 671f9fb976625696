//! Types of segments, and a gold standard that was made by a vote.

use crowdseg_formats::{Choices, Export, Import, Role, export};

use crate::support::{guess, import, labels, sources, textgrid};

/// Each annotation's types, as `last utterance:type`.
fn types(import: &Import) -> Vec<String> {
    assert_eq!(import.refusals, []);
    let of = |one: &crowdseg_core::Annotation| {
        Vec::from_iter(one.types.iter().map(|(last, name)| format!("{}:{name}", last + 1))).join(" ")
    };
    import.corpus.annotations().map(of).collect()
}

fn tracks(first: [&str; 3], second: [&str; 3]) -> Import {
    let track = |[a, b, c]: [&str; 3]| format!("0.0\t10.2\t{a}\n10.2\t19.8\t{b}\n19.8\t30.0\t{c}\n");
    guess(&[("song/ann.txt", &track(first)), ("song/bob.txt", &track(second))])
}

#[test]
fn short_labels_that_recur_are_types_in_one_spelling() {
    let found = tracks(["intro", "verse", "verse"], ["intro", "Verse", "outro"]);
    assert_eq!(types(&found), ["10:intro 20:verse 30:verse", "10:intro 20:verse 30:outro"]);
    assert_eq!(types(&tracks(["A", "a", "B"], ["A", "B", "B"]))[0], "10:A 20:a 30:B");
    let tier: &[(f64, &str)] = &[(3.0, "talk"), (5.0, "song"), (8.0, "talk")];
    assert_eq!(
        types(&guess(&[("show.TextGrid", &textgrid(&[("rater1", tier), ("rater2", tier)]))])),
        ["3:talk 5:song 8:talk"; 2]
    );
}

#[test]
fn free_descriptions_and_numbers_are_no_types() {
    let sentences = ["she opens the front door", "tea", "she reads the morning paper"];
    let counted = ["event 1", "event 2", "event 3"];
    for (first, second) in
        [(sentences, sentences), (["door", "tea", "news"], ["enters", "kettle", "news"]), (counted, counted)]
    {
        assert_eq!(types(&tracks(first, second)), ["", ""], "{first:?}");
    }
    let described =
        "annotator,first_utterance,last_utterance,description\na,1,3,tea\na,4,6,news\nb,1,3,tea\nb,4,6,news\n";
    assert_eq!(types(&guess(&[("call.csv", described)])), ["", ""]);
    let mut choices = Choices::default();
    choices.all.roles.insert("description".into(), Role::Type);
    assert_eq!(types(&import(&sources(&[("call.csv", described)]), &choices)), ["3:tea 6:news"; 2]);
}

#[test]
fn types_and_descriptions_read_back_from_the_tables_that_hold_both() {
    let table = "annotator,first_utterance,last_utterance,Type,description\na,1,3,claim,tea\na,4,6,fact,\nb,1,2,claim,\nb,3,6,,news\n";
    let first = guess(&[("call.csv", table)]);
    assert_eq!(types(&first), ["3:claim 6:fact", "2:claim"]);
    for format in [Export::Long, Export::Segments] {
        assert_eq!(
            import(&export(&first.corpus, format).unwrap(), &Choices::default()).corpus.conversations,
            first.corpus.conversations,
            "{format:?}"
        );
    }
}

#[test]
fn a_slip_in_the_first_start_is_refused_and_does_not_make_presses_of_the_ends() {
    let table = "annotator,start,end,type\na,about 0,10.2,intro\na,10.2,30,verse\nb,0,10.1,intro\nb,10.1,30,verse\n";
    assert!(labels(&guess(&[("song.csv", table)])).contains("row 2, column 'start': 'about 0' is not a time"));
}

#[test]
fn conll_tags_come_out_as_they_went_in() {
    for tags in ["B-claim I-claim O O B-fact B-fact", "B I O O B B", "B I I B I B"] {
        let lines = String::from_iter(
            tags.split(' ').zip("So # we, go 12 now".split(' ')).map(|(tag, word)| format!("{word}\t{tag}\n")),
        );
        let text = format!("# newdoc id = first one\n{lines}\n# newdoc id = second\n{lines}");
        let files = export(&guess(&[("ann.conll", &text), ("bob.conll", &text)]).corpus, Export::Conll).unwrap();
        assert_eq!(Vec::from_iter(files.iter().map(|file| &*file.name)), ["ann.conll", "bob.conll"]);
        assert_eq!(String::from_utf8_lossy(&files[1].bytes), text);
    }
}

#[test]
fn conll_sentences_stay_apart_however_the_blank_lines_were_typed() {
    let clean = "Oslo\tB-place\nis\tO\n\nSo\tO\nNew\tB-place\n\nYork\tI-place\n";
    let loose = format!("\n{}\n\n", clean.replace("\n\n", "\n \t\n\n# sent_id = 2\n").replace('\n', "\r\n"));
    for bob in [clean, &loose, &clean.replace("\n\n", "\n")] {
        let corpus = guess(&[("ann.conll", &loose), ("bob.conll", bob)]).corpus;
        assert_eq!(corpus.conversations[0].annotations[1].marks, [0, 2]);
        let files = export(&corpus, Export::Conll).unwrap();
        assert_eq!(Vec::from_iter(files.iter().map(|file| String::from_utf8_lossy(&file.bytes))), [clean, clean]);
    }
}

#[test]
fn tracks_and_events_keep_each_annotators_times_and_types() {
    let first = tracks(["intro", "=verse", "=verse"], ["intro", "=verse", "the end"]);
    let [lab, events] = [Export::Lab, Export::Events].map(|format| export(&first.corpus, format).unwrap());
    assert_eq!([&lab[1].name, &events[1].name], ["song_bob.lab", "sub-bob_task-song_events.tsv"]);
    assert_eq!(
        lab[1].bytes,
        b"0.000000\t10.200000\tintro\n10.200000\t19.800000\t=verse\n19.800000\t30.000000\tthe end\n"
    );
    assert_eq!(
        events[1].bytes,
        b"onset\tduration\ttrial_type\n0\t10.2\tintro\n10.2\t9.6\t'=verse\n19.8\t10.2\tthe end\n"
    );
    for files in [lab, events] {
        assert_eq!(types(&import(&files, &Choices::default())), types(&first));
    }
    let untimed = guess(&[("call.csv", "utterance,a,b\n1,0,1\n2,1,1\n")]).corpus;
    assert!(export(&untimed, Export::Lab).unwrap_err().to_string().contains("has no time"));
}

#[test]
fn a_column_that_follows_from_the_votes_is_the_reference() {
    let read = |headings: &str, cells: fn(u32) -> String| {
        let row = |(at, votes): (u32, &str)| {
            let sum = votes.matches('1').count() as u32;
            format!("{at},{},{}\n", Vec::from_iter(votes.chars().map(String::from)).join(","), cells(sum))
        };
        let rows = String::from_iter((1..).zip(["000", "110", "010", "111", "000", "001", "011", "111"]).map(row));
        labels(&guess(&[("call.csv", &format!("utterance,ann,bob,cy,{headings}\n{rows}"))]))
    };
    let voters = "call: ann 0101000, bob 0111001, cy 0001011";
    let with_sum = |sum| format!("{sum},{},{}", u8::from(sum >= 2), u8::from(sum == 0));
    assert_eq!(read("n,keep,never", with_sum), format!("{voters}, *keep 0101001"));
    let alone = |sum| u8::from(sum >= 2).to_string();
    for heading in ["majority", "GT_isboundary"] {
        assert!(read(heading, alone).ends_with(&format!("*{heading} 0101001")), "{heading}");
    }
    assert_eq!(read("di", alone), format!("{voters}, di 0101001"));
}
