//! Files in the shapes of real ones, and the flags that say how to read them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

struct Run {
    succeeded: bool,
    table: String,
    messages: String,
}

fn run(folder: &Path, words: &[&str]) -> Run {
    let output = Command::new(env!("CARGO_BIN_EXE_crowdseg")).current_dir(folder).args(words).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { succeeded: output.status.success(), table: text(output.stdout), messages: text(output.stderr) }
}

/// Each conversation's annotators with their values in some columns.
type Values = BTreeMap<String, BTreeMap<String, Vec<String>>>;

fn values(table: &str, columns: &[&str]) -> Values {
    let mut values = Values::new();
    for row in csv::Reader::from_reader(table.as_bytes()).deserialize::<BTreeMap<String, String>>() {
        let row = row.unwrap();
        let cells = columns.iter().map(|&column| format!("{:09.3}", row[column].parse::<f64>().unwrap()));
        let own = values.entry(row["conversation"].clone()).or_default().entry(row["annotator"].clone()).or_default();
        own.push(cells.collect());
        own.sort();
    }
    values
}

/// How many people there are, and what is left of the values without names.
fn nameless(values: &Values) -> (usize, Vec<Vec<&Vec<String>>>) {
    let mut all: Vec<Vec<_>> = values.values().map(|own| own.values().collect()).collect();
    all.iter_mut().for_each(|own| own.sort());
    all.sort();
    (values.values().flat_map(BTreeMap::keys).collect::<BTreeSet<_>>().len(), all)
}

fn holds(case: &Path) -> bool {
    let file = |name: &str| fs::read_to_string(case.join(name)).ok();
    let (table, columns) =
        if file("marks.csv").is_some() { ("marks", &["seconds"][..]) } else { ("labels", &["utterance", "label"][..]) };
    let done = run(case, &["table", table, "input"]);
    if !done.succeeded {
        let words = file("refused.txt").or(file("may-ask.txt"));
        return words
            .is_some_and(|words| words.split_whitespace().all(|word| done.messages.to_lowercase().contains(word)));
    }
    let Some(expected) = file(&format!("{table}.csv")) else { return false };
    let (found, expected) = (values(&done.table, columns), values(&expected, columns));
    if file("free-names.txt").is_some() { nameless(&found) == nameless(&expected) } else { found == expected }
}

#[test]
fn every_shape_is_read_rightly_or_asked_about() {
    let folders =
        |path: PathBuf| path.read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let cases: Vec<PathBuf> =
        folders(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reading")).flat_map(folders).collect();
    assert!(cases.len() > 80);
    assert_eq!(Vec::from_iter(cases.iter().filter(|case| !holds(case))), Vec::<&PathBuf>::new());
}

const PRESSES: &str =
    "subject,film,grain,time\n1,walk,c,4.2\n1,walk,f,2.1\n1,walk,f,4.4\n2,walk,c,8.7\n2,walk,f,1.9\n2,walk,f,6.5\n";

fn folder_with(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

#[test]
fn the_flags_that_a_question_offers_settle_it_for_all_like_files() {
    let levels = b"line,level1,level2\n1,0,1\n2,1,1\n3,0,0\n4,1,1\n";
    let folder = folder_with(&[("a-an1.csv", levels), ("a-an2.csv", levels), ("a.txt", b"one\ntwo\nthree\nfour\n")]);
    let asked = run(folder.path(), &["table", "marks", "."]);
    assert_eq!(asked.messages.matches("may be levels or kinds").count(), 1, "{}", asked.messages);
    let offers = asked.messages.lines().filter_map(|line| Some(line.split_once("(Use ")?.1.split_once(") ")?.0));
    let marks = |flags: &str| {
        let words: Vec<&str> =
            ["table", "marks", "."].into_iter().chain(flags.split(' ').map(|word| word.trim_matches('\''))).collect();
        run(folder.path(), &words).table.lines().skip(1).collect::<Vec<_>>().join(" ")
    };
    let found: Vec<String> = offers.take(2).map(marks).collect();
    assert_eq!(found, ["a,an1,2, a,an2,2,", "a,an1,1, a,an1,2, a,an2,1, a,an2,2,"]);
}

#[test]
fn rows_are_kept_and_cut_and_a_project_is_binned_anew() {
    let folder = folder_with(&[("p.csv", PRESSES.as_bytes())]);
    let prints = |line: &str| run(folder.path(), &line.split(' ').collect::<Vec<_>>());
    let cut = prints("table marks p.csv --keep grain=f --duration 5");
    assert_eq!(cut.table, "conversation,annotator,utterance,seconds\nwalk,1,2,2.1\nwalk,1,4,4.4\nwalk,2,2,1.9\n");
    assert!(
        cut.messages.contains("2 rows were left out")
            && cut.messages.contains("1 mark before the start or after the end")
    );
    assert!(prints("table marks p.csv --keep grain=x").messages.contains("'c', 'f'"));
    assert!(prints("table marks p.csv --duration wlak=5").messages.contains("no conversation is named 'wlak'"));

    assert!(prints("export project --out p.crowdseg p.csv").succeeded);
    let (saved, direct) =
        (prints("table sites p.crowdseg --bin-seconds 0.5"), prints("table sites p.csv --bin-seconds 0.5"));
    assert!(saved.table == direct.table && saved.table.lines().count() == 1 + 2 * 17);
    assert!(prints("table sites p.crowdseg --bin-seconds 0.000001").messages.contains("between 0.001"));
}

/// Silence, at 100 samples of one byte a second.
fn wave(seconds: u32) -> Vec<u8> {
    let size = 100 * seconds;
    let words = [36 + size, 16, 0x0001_0001, 100, 100, 0x0008_0001, size].map(u32::to_le_bytes);
    [b"RIFF", &words[0][..], b"WAVEfmt ", &words[1..6].concat(), b"data", &words[6], &vec![128; size as usize]].concat()
}

#[test]
fn a_recording_gives_its_duration_and_does_not_count_against_the_limit() {
    let folder = folder_with(&[("p.csv", PRESSES.as_bytes()), ("walk.wav", &wave(30))]);
    let done = run(folder.path(), &["table", "corpus", "p.csv", "walk.wav"]);
    assert!(done.table.lines().nth(1).unwrap().starts_with("2,60,"), "{}", done.table);

    let mut zip = zip::ZipWriter::new(fs::File::create(folder.path().join("study.zip")).unwrap());
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    zip.start_file("walk.mp4", stored).unwrap();
    (0..257).for_each(|_| zip.write_all(&[0; 1 << 20]).unwrap());
    zip.start_file("p.csv", stored).unwrap();
    zip.write_all(PRESSES.as_bytes()).unwrap();
    zip.finish().unwrap();
    assert_eq!(run(folder.path(), &["table", "marks", "study.zip"]).table.lines().count(), 7);
}
