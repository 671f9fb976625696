//! With no flag, every command gives the same boundaries on a real corpus.

use std::collections::BTreeSet;
use std::process::Command;

use crowdseg::{Method, Study};
use serde_json::Value;

const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/moonstone.json");

type Places = BTreeSet<(String, u64)>;

fn prints(line: &str) -> String {
    let done = Command::new(env!("CARGO_BIN_EXE_crowdseg")).args(line.split(' ')).arg(CORPUS).output().unwrap();
    assert!(done.status.success(), "{line}: {}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

/// The places in a table's or a figure's rows that pass a test.
fn places(line: &str, is_kept: impl Fn(&Value) -> bool) -> Places {
    let rows: Vec<Value> = serde_json::from_str(&prints(&format!("{line} --format json"))).unwrap();
    let place = |row: &Value| (row["conversation"].as_str().unwrap().into(), row["utterance"].as_u64().unwrap());
    rows.iter().filter(|row| is_kept(row)).map(place).collect()
}

/// The boundaries in exported labels, which also mark each conversation's end.
fn exported(line: &str) -> Places {
    let sites = places("table sites", |_| true);
    let marked = |row: &str| match row.split(',').collect::<Vec<_>>()[..] {
        [conversation, _, utterance, "1"] => Some((conversation.into(), utterance.parse().unwrap())),
        _ => None,
    };
    prints(line).lines().filter_map(marked).filter(|place| sites.contains(place)).collect()
}

#[test]
fn tables_figures_exports_and_sentences_all_give_the_consensus() {
    let answer = places("table consensus", |_| true);
    assert_eq!(places("table boundaries", |_| true), answer);
    assert_eq!(places("table sites", |row| row["consensus"] == 1), answer);
    assert_eq!(places("figure consensus", |row| row["method"] == "consensus"), answer);
    assert_eq!(exported("export long"), answer);
    assert!(prints("export methods").contains(&format!("The consensus gave {} boundaries", answer.len())));
    assert!(prints("fit").starts_with(&format!("The consensus has {} boundaries", answer.len())));
    assert_eq!(prints("figure annotators"), prints("figure annotators --method consensus"));

    let results = Study::read([CORPUS]).unwrap().analyse().unwrap();
    let mut from_rust = Places::new();
    for name in results.conversations() {
        let boundaries = results.boundaries(name, Method::default()).unwrap();
        from_rust.extend(boundaries.into_iter().map(|utterance| (name.into(), utterance.into())));
    }
    assert_eq!(from_rust, answer);
}

#[test]
fn the_papers_labels_are_there_for_the_asking() {
    let both_accept =
        places("table sites", |row| ["dcd_hmm", "id_hmm"].iter().all(|model| row[model].as_f64() > Some(0.5)));
    assert_ne!(both_accept, places("table boundaries", |_| true));
    assert_eq!(places("table boundaries --method final", |_| true), both_accept);
    assert_eq!(exported("export long --method final"), both_accept);
}

#[test]
fn near_in_the_wrong_unit_is_not_passed_over_in_silence() {
    let presses = CORPUS.replace("moonstone.json", "simulated-presses.csv");
    let is_cautioned = |flag: &str, file: &str| {
        let done =
            Command::new(env!("CARGO_BIN_EXE_crowdseg")).args(["table", "corpus", flag, "3", file]).output().unwrap();
        String::from_utf8(done.stderr).unwrap().contains(&format!("{flag} does nothing"))
    };
    assert!(is_cautioned("--near", &presses) && is_cautioned("--near-seconds", CORPUS));
    assert!(!is_cautioned("--near", CORPUS) && !is_cautioned("--near-seconds", &presses));
}
