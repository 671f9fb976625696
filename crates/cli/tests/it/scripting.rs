//! What scripts rely on: pipes, JSON and figures.

use std::io::Write;
use std::process::{Command, Stdio};

use crowdseg::{Method, Product, Reader};
use serde_json::{Value, json};

pub const LABELS: &str = "conversation,utterance,ann,bob,it's -c\nx,1,0,0,0\nx,2,1,1,0\nx,3,0,0,1\nx,4,0,0,0\nx,5,1,1,1\nx,6,1,1,1\n\
                      y,1,0,0,0\ny,2,0,0,0\ny,3,1,1,0\ny,4,1,1,1\n";

/// Standard output, or standard error if it failed.
fn piped(line: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crowdseg"));
    command.args(line.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(LABELS.as_bytes()).unwrap();
    let done = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if done.status.success() { Ok(text(done.stdout)) } else { Err(text(done.stderr)) }
}

fn piped_json(line: &str) -> Value {
    serde_json::from_str(&piped(line).unwrap()).unwrap()
}

#[test]
fn labels_come_from_a_pipe_and_tables_go_out_as_json() {
    let sites = piped_json("table sites --format json -");
    assert_eq!(sites.as_array().unwrap().len(), 8);
    assert_eq!(
        ["conversation", "votes", "seconds"].map(|key| sites[1][key].clone()),
        [json!("x"), json!(2), Value::Null]
    );
    assert_eq!(piped_json("table conditions --format json -"), json!([]));
    let summary = piped_json("fit --format json -");
    assert_eq!(summary["tables"]["corpus"][0]["annotators"], 3);
    assert!(summary["findings"][0].as_str().unwrap().contains("2 conversations"));
}

#[test]
fn a_figure_is_of_the_first_conversation_unless_one_is_named() {
    for name in ["posteriors", "intervals", "splits", "annotators"] {
        assert!(piped(&format!("figure {name} -")).unwrap().starts_with("<svg width=\"900\""), "{name}");
    }
    let sites = |flags| piped_json(&format!("figure posteriors --format json{flags} -")).as_array().unwrap().len();
    assert_eq!([sites(""), sites(" --conversation y")], [5, 3]);
    assert!(piped("figure posteriors --conversation z -").unwrap_err().contains("They are x and y"));
    assert!(piped("figure annotators --leave-out bob -").unwrap().contains("<desc>Changed from the files as read"));
}

#[test]
fn the_zip_has_the_figures_with_their_numbers() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("all.zip");
    piped(&format!("export zip --out {} -", path.display())).unwrap();
    let mut zip = zip::ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
    for stem in ["intervals", "cdf-split-1", "annotator-scores", "2-y/posteriors"] {
        assert!(["svg", "csv"].iter().all(|kind| zip.by_name(&format!("figures/{stem}.{kind}")).is_ok()), "{stem}");
    }
}

#[test]
fn a_figure_takes_lanes_a_range_and_a_size() {
    let rows = piped_json("figure posteriors --format json --lanes id_hmm --from 2 --to 4 -");
    assert_eq!(Vec::from_iter(rows.as_array().unwrap().iter().map(|row| &row["utterance"])), [2, 3, 4]);
    let columns = Vec::from_iter(rows[0].as_object().unwrap().keys());
    assert_eq!(columns, ["id_hmm_accepted", "id_hmm_height", "seconds", "tie", "utterance"]);
    assert!(piped("figure posteriors --size one-column --greyscale -").unwrap().starts_with("<svg width=\"85.0mm\""));
    assert!(piped("figure posteriors --lanes dcd -").unwrap_err().contains("dcd_hmm"));
    assert!(piped("figure posteriors --order age -").unwrap_err().contains("name and score"));
}

fn simulated(flags: &str) -> Vec<u8> {
    Command::new(env!("CARGO_BIN_EXE_crowdseg")).arg("simulate").args(flags.split(' ')).output().unwrap().stdout
}

#[test]
fn a_rule_leaves_out_the_guesser_and_the_paragraph_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("labels.csv");
    std::fs::write(&file, simulated("--conversations 3 --annotators 6 --spammers 1")).unwrap();
    let run = |words: &[&str]| {
        let done = Command::new(env!("CARGO_BIN_EXE_crowdseg")).args(words).arg(&file).output().unwrap();
        assert!(done.status.success(), "{done:?}");
        String::from_utf8(done.stdout).unwrap()
    };
    let people = |flags: &[&str]| run(&[&["table", "people"], flags].concat()).to_lowercase();
    assert!(people(&[]).contains("spammer"));
    assert_eq!(people(&["--exclude", "chance"]).lines().filter(|line| !line.contains("spammer")).count(), 7);
    assert!(!people(&["--exclude", "chance"]).contains("spammer"));
    let paragraph = run(&["export", "methods", "--exclude", "chance"]);
    assert!(paragraph.contains("Of 7 annotators at first, we excluded 1 who"), "{paragraph}");
}

#[test]
fn a_large_crowds_zip_names_the_tables_that_it_leaves_to_be_asked_for() {
    let mut reader = Reader::default();
    let labels = simulated("--conversations 1 --utterances 30 --mean-length 6 --length-sd 3 --annotators 101");
    reader.add("crowd.csv", &labels[..]).unwrap();
    let mut study = reader.read().unwrap();
    study.settings_mut().draws = Some(99);
    let results = study.analyse().unwrap();
    let bytes = results.export(Product::Bundle, Method::Final).unwrap().remove(0).bytes;
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
    let notes = std::io::read_to_string(zip.by_name("notes.txt").unwrap()).unwrap();
    let missing =
        crowdseg::tables().filter(|table| zip.index_for_name(&format!("tables/{}.csv", table.name)).is_none());
    let missing = Vec::from_iter(missing.map(|table| table.name));
    assert_eq!(missing, ["leave_one_out", "dominance", "pairs"]);
    assert!(missing.iter().chain(&["pairs_overall", "consistency_nulls"]).all(|name| notes.contains(name)), "{notes}");
    assert_eq!(results.table("pairs").unwrap().len(), 101 * 100);
}
