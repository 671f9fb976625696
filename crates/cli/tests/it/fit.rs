//! `fit` and `table`: the numbers, the streams and the exit codes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

type Row = BTreeMap<String, String>;

/// The exit code, standard output and standard error.
fn run(words: &[&str], file: &Path) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_crowdseg")).args(words).arg(file).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}

#[test]
fn the_tables_equal_an_independent_implementations() {
    const KEYS: [&str; 5] = ["conversation", "annotator", "method", "utterance", "length"];
    let key = |row: &Row| KEYS.map(|column| row.get(column).cloned());
    for (name, tables) in [
        ("conversation-945", ["sites", "annotators"]),
        ("spammer-unanimous-alone", ["sites", "intervals"]),
        ("unjudged-sites", ["sites", "annotators"]),
    ] {
        for table in tables {
            let printed = rows(&run(&["table", table], &case(name).join("input.csv")).1);
            let printed: BTreeMap<_, _> = printed.iter().map(|row| (key(row), row)).collect();
            for expected in rows(&fs::read_to_string(case(name).join(table).with_extension("csv")).unwrap()) {
                for (column, want) in &expected {
                    let got = &printed[&key(&expected)][column];
                    let close = || (got.parse::<f64>().unwrap() - want.parse::<f64>().unwrap()).abs() < 1e-4;
                    assert!(got == want || close(), "{name} {table} {expected:?}: {column} is {got}");
                }
            }
        }
    }
}

#[test]
fn reordering_the_rows_changes_no_digit() {
    let (folder, input) = (tempfile::tempdir().unwrap(), case("unjudged-sites").join("input.csv"));
    let text = fs::read_to_string(&input).unwrap();
    let mut lines: Vec<_> = text.lines().enumerate().collect();
    lines.sort_by_key(|(number, _)| number * 7919 % 10_007);
    let shuffled = folder.path().join("shuffled.csv");
    fs::write(&shuffled, lines.iter().map(|line| line.1).collect::<Vec<_>>().join("\n")).unwrap();
    for words in [&["table", "sites"][..], &["table", "splits"], &["table", "fits", "--pooled", "--restarts", "2"]] {
        let (code, table, _) = run(words, &input);
        assert_eq!((code, &table), (0, &run(words, &shuffled).1));
    }
}

/// A folder with an old first table, and the place of the last table that `fit` writes.
fn earlier_results() -> (tempfile::TempDir, PathBuf, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let place = |table: Option<crowdseg::Listed>| folder.path().join(format!("{}.csv", table.unwrap().name));
    let (first, last) = (place(crowdseg::tables().next()), place(crowdseg::tables().last()));
    fs::write(&first, "old").unwrap();
    (folder, first, last)
}

#[test]
fn a_fit_that_cannot_write_one_table_writes_none() {
    let (folder, first, last) = earlier_results();
    fs::create_dir(last).unwrap();
    let (code, _, notes) = run(&["fit", "--out", folder.path().to_str().unwrap()], &case("unjudged-sites/input.csv"));
    assert!(code == 1 && notes.contains("Nothing was changed"), "{notes}");
    assert_eq!(fs::read_to_string(first).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_fit_that_is_interrupted_leaves_nothing() {
    let (folder, first, last) = earlier_results();
    // Nobody reads this pipe, so the command waits there with its other tables written aside.
    assert!(Command::new("mkfifo").arg(last).status().unwrap().success());
    let mut fit = Command::new(env!("CARGO_BIN_EXE_crowdseg"));
    let mut fit = fit.args(["fit", "--out"]).arg(folder.path()).arg(case("unjudged-sites/input.csv")).spawn().unwrap();
    while fs::read_dir(folder.path()).unwrap().count() < 4 {
        assert_eq!(fit.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", fit.id())]).status().unwrap().success());
    assert_eq!(fit.wait().unwrap().code(), Some(130));
    assert_eq!(fs::read_to_string(first).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn fit_prints_a_summary_and_writes_every_table() {
    let folder = tempfile::tempdir().unwrap();
    let (code, summary, notes) =
        run(&["fit", "--out", folder.path().to_str().unwrap()], &case("conversation-945/input.csv"));
    assert_eq!(code, 0);
    assert!(summary.contains("A majority vote finds 8"), "{summary}");
    assert!(notes.contains("caution: With only 48 segments"), "{notes}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), crowdseg::tables().count());
    assert_eq!(rows(&fs::read_to_string(folder.path().join("splits.csv")).unwrap()).len(), 50);
}

#[test]
fn flags_change_the_labels() {
    let input = case("conversation-945/input.csv");
    let total = |flags: &[&str], method: &str| {
        let methods = rows(&run(&[&["table", "methods"], flags].concat(), &input).1);
        methods.iter().find(|row| row["method"] == method).unwrap()["boundaries"].parse::<u32>().unwrap()
    };
    // Five of the paper's eight majority boundaries are ties.
    assert_eq!((total(&[], "majority"), total(&["--ties", "reject"], "majority")), (8, 3));
    assert_eq!(total(&["--threshold", "1"], "final"), 0);
    assert_ne!(total(&["--hazard", "poisson"], "id_hmm"), total(&[], "id_hmm"));
}

#[test]
fn a_refusal_exits_1_and_prints_no_table() {
    let folder = tempfile::tempdir().unwrap();
    let bad = folder.path().join("bad.csv");
    fs::write(&bad, "annotator,utterance,label\na,1,0\na,2,perhaps\n").unwrap();
    let good = case("conversation-945/input.csv");
    for (words, file, named) in [
        (&["table", "sites"][..], &bad, "bad.csv, row 3"),
        (&["fit"], &folder.path().join("missing.csv"), "missing.csv"),
        (&["fit", "--threshold", "7"], &good, "threshold must be between 0 and 1"),
    ] {
        let (code, output, message) = run(words, file);
        assert_eq!((code, output.as_str()), (1, ""));
        assert!(message.contains(named), "{message}");
    }
}
