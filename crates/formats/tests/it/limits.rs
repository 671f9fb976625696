//! Small files that would grow past a limit.

use crowdseg_formats::{Choices, Source, write};

use crate::support::{ODS, import, labels, ods_with, refusal, workbook_with};

#[test]
fn small_files_that_mean_too_much() {
    let coders = |count: usize, mass: u32| {
        (0..count).map(|coder| format!("\"a{coder}\": [{mass}]")).collect::<Vec<_>>().join(",")
    };
    for (text, limit) in [
        (format!("{{\"items\": {{\"c\": {{{}}}}}}}", coders(10_001, 2)), "10,000 annotators"),
        (format!("{{\"items\": {{\"c\": {{{}}}}}}}", coders(21, 1_000_000)), "20,000,000 labels"),
        ("Coder\tMasses\na\t999999\t2\n".into(), "1,000,000 units"),
        (vec!["0"; 50_000].join(",") + "\n1,1", "10,000 annotators"),
        ("[".repeat(65) + &"]".repeat(65), "64 levels"),
        ("<ANNOTATION_DOCUMENT>".repeat(65), "64 levels"),
    ] {
        let refusal = refusal("f", text).to_string();
        assert!(refusal.contains(limit), "{refusal}");
    }
}

#[test]
fn a_zip_is_held_to_the_size_that_it_declares() {
    let honest = write::zip([("c.csv", "a,b\n0,1\n".repeat(100))]).unwrap();
    let entry = honest.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    for (size, found) in [(300_u32 << 20, "256 MB"), (8, "damaged")] {
        let mut forged = honest.clone();
        forged[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        assert!(refusal("f.zip", forged).found.contains(found));
    }
    let nested = (0..6).fold(honest, |inner, _| write::zip([("z.zip", inner)]).unwrap());
    assert!(refusal("f.zip", nested).found.contains("zips within zips"));
}

#[test]
fn a_far_away_cell_costs_nothing() {
    let text = |cell: &str, text: &str| format!(r#"<c r="{cell}" t="inlineStr"><is><t>{text}</t></is></c>"#);
    let rows = format!(
        r#"<row r="1">{}{}</row><row r="2"><c r="A2"><v>1</v></c><c r="B2"><v>1</v></c></row><row r="3"><c r="A3"><v>2</v></c><c r="B3"><v>0</v></c></row><row r="1048576">{}</row>"#,
        text("A1", "utterance"),
        text("B1", "ann"),
        text("XFD1048576", "stray"),
    );
    let import = import(&[Source::new("f.xlsx", workbook_with(&rows))], &Choices::default());
    assert_eq!(labels(&import), "call: ann 1");
    assert!(import.notes[0].to_string().contains("row 1048576"));
}

#[test]
fn repeated_cells_are_expanded_within_the_limits() {
    let import = import(&[Source::new("f.ods", ods_with(ODS.as_bytes()))], &Choices::default());
    assert_eq!(labels(&import), "call: A & B 00, bob 11");
    let bomb = ODS.replace("columns-repeated=\"2\"", "columns-repeated=\"4000000000\"");
    assert!(refusal("f.ods", ods_with(bomb.as_bytes())).found.contains("256 MB"));
}

#[test]
fn a_number_past_all_counting_is_refused() {
    for text in
        ["Coder,Positions\nann,1,999999999999999999991,2,2\nbob,1,2,2,2\n", ",1,2,3,4\nann,1e308,0,0,1\nbob,0,1,0,1\n"]
    {
        assert_eq!(refusal("call.csv", text).file, "call.csv");
    }
}
