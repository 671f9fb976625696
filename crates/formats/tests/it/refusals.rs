//! Bad files are named, with the place and what was found.

use crowdseg_formats::{Outcome, Role};

use crate::support::{guess, refusal, textgrid};

const HEADING: &str = "conversation,annotator,utterance,label\nc,a,1,0\nc,a,2,1\nc,b,1,0\n";

#[test]
fn a_bad_row_is_found_whatever_ends_the_lines() {
    for (row, found) in [
        ("c,a,2,0", "'a' gives '0' here, but '1' for the same place in row 3"),
        ("c,b,2,0/1", "'0/1' is not a label"),
        ("c,b,4000000000,1", "past the limit"),
        ("c,a,3,2", "'2' is not a label"),
        ("c,b,-1,1", "'-1' is not the number of a word"),
        ("c,b,,1", "'' is not the number of a word"),
        ("c,,2,1", "this cell is empty"),
        ("c,b,2,1,0", "more cells than the heading"),
    ] {
        for end in ["\n", "\r\n", "\r"] {
            let refusal = refusal("f.csv", format!("{HEADING}\n{row}\n").replace('\n', end)).to_string();
            assert!(refusal.starts_with("f.csv, row 6") && refusal.contains(found), "{refusal}");
        }
    }
}

#[test]
fn a_bad_file_says_its_cause() {
    let grid = textgrid(&[("utterances", &[(2.0, "a"), (4.0, "b")])]);
    for (name, text, found) in [
        ("f.csv", " \n", "empty"),
        ("f.csv", "a,b\n0,€0\n1,€1\n", "row 2, column 'b': '€0' is not a label"),
        ("f.csv", "conversation,annotator,utterance,label\n", "empty below its heading"),
        (
            "f.json",
            r#"{"items":{"s":{"a":[20,11],"b":[20,8]}}}"#,
            "in 's', the segments of 'b' add up to 28 units, but those of 'a' add up to 31",
        ),
        ("f.json", "[{\"a\": 1},\n{\"a\" 2}]", "row 2, character 6: this is broken JSON"),
        ("f.TextGrid", &grid[..grid.len() - 6], "row 16: this is a broken TextGrid"),
        ("f.eaf", "<ANNOTATION_DOCUMENT><TIER>", "ends too early"),
        ("f.zip", "PK\x03\x04 and no more", "damaged"),
        ("f.png", "\x01\x02\x03\x04", "neither text nor a workbook"),
        ("f.txt", "Alumno 1 2 6 9\nAlumno 2 3 6", "row 2: 'Alumno' comes twice"),
        ("f.txt", "s1: 3, 7\ns2: 4, x\ns3: 5", "row 2, column 'boundaries': 'x' is not the number of a word"),
    ] {
        let refusal = refusal(name, text).to_string();
        assert!(refusal.contains(found), "{refusal}");
    }
}

#[test]
fn a_file_that_does_not_fit_the_others_is_left_out_whole() {
    let import = guess(&[
        ("t.csv", "doc,text\nc,hi\nc,bye\nd,hi\nd,bye\n"),
        ("good.csv", HEADING),
        ("bad.csv", "doc,coder,line\nc,e,1\nd,e,9\n"),
    ]);
    assert_eq!(import.corpus.annotators(), ["a", "b"]);
    assert!(import.refusals[0].to_string().starts_with("bad.csv, row 3: unit 9 is past the end of 'd', which has 2"));
    let report = &import.files[0];
    assert_eq!(
        (report.outcome, report.columns[1].role, report.preview[1].join(" ")),
        (Outcome::Refused, Role::Annotator, "d e 9".into())
    );
}
