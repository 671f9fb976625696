//! `crowdseg export`, and the flags that edit annotators.

use std::process::Command;

use tempfile::TempDir;

const LABELS: &str = "utterance,text,start,end,ann,bob,=1+1\n1,so,0,1,0,0,0\n2,yes,1,2,1,1,0\n3,well,2,3,0,0,1\n\
                      4,no,3,4,0,0,0\n5,then,4,5,1,1,1\n6,now,5,6,0,0,0\n7,bye,6,7,1,1,1\n";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("call.csv"), LABELS).unwrap();
        std::fs::write(folder.path().join("more.csv"), "utterance,anne\n1,1\n2,0\n3,1\n").unwrap();
        Self(folder)
    }

    /// Whether it succeeded, its output and its messages.
    fn run(&self, line: &str) -> (bool, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_crowdseg"));
        let done = command.args(line.split(' ')).current_dir(self.0.path()).output().unwrap();
        (done.status.success(), String::from_utf8(done.stdout).unwrap(), String::from_utf8(done.stderr).unwrap())
    }

    fn prints(&self, line: &str) -> String {
        let (succeeded, output, messages) = self.run(line);
        assert!(succeeded, "{line}: {messages}");
        output
    }
}

#[test]
fn labels_read_back_from_every_format() {
    let folder = Folder::new();
    let rows = (1..=7).map(|n| format!("call,majority,{n},{}\n", u8::from([2, 5, 7].contains(&n))));
    let majority = format!("conversation,annotator,utterance,label\n{}", rows.collect::<String>());
    assert_eq!(folder.prints("export long --method majority call.csv"), majority);
    let as_read = folder.prints("table labels call.csv");
    for format in ["long", "wide", "segments", "segeval", "elan", "textgrid"] {
        for (whose, expected) in [("method=majority", &majority), ("annotations", &as_read)] {
            folder.prints(&format!("export {format} --{whose} --out {whose}/{format} call.csv"));
            assert_eq!(&folder.prints(&format!("table labels {whose}/{format}")), expected, "{format}");
        }
    }
}

#[test]
fn a_reference_that_is_read_back_does_not_vote() {
    let folder = Folder::new();
    let given = "--reference bob call.csv";
    let (voters, scores) =
        (folder.prints(&format!("table labels {given}")), folder.prints(&format!("table methods {given}")));
    for format in ["long", "wide", "segments", "segeval", "elan", "textgrid"] {
        folder.prints(&format!("export {format} --annotations --out {format} {given}"));
        assert_eq!(folder.prints(&format!("table labels {format}")), voters, "{format}");
        assert_eq!(folder.prints(&format!("table methods {format}")), scores, "{format}");
    }
}

#[test]
fn an_input_is_never_an_output() {
    let folder = Folder::new();
    let input = folder.0.path().join("labels.csv");
    std::fs::write(&input, LABELS).unwrap();
    for line in
        ["fit labels.csv --out .", "export long --out ./labels.csv labels.csv", "export wide --out labels.csv ."]
    {
        let (succeeded, _, messages) = folder.run(line);
        assert!(!succeeded && messages.contains("labels.csv is an input"), "{line}: {messages}");
        assert_eq!(std::fs::read_to_string(&input).unwrap(), LABELS);
        assert_eq!(std::fs::read_dir(folder.0.path()).unwrap().count(), 3, "{line}");
    }
}

#[test]
fn annotators_are_renamed_merged_and_left_out() {
    let folder = Folder::new();
    let wide =
        folder.prints("export wide --annotations call.csv more.csv --rename anne=ann --rename =1+1=cy --leave-out bob");
    assert!(
        wide.starts_with("conversation,utterance,speaker,text,ann,cy\n") && wide.contains("\nmore,1,,,1,\n"),
        "{wide}"
    );
    let (_, _, messages) = folder.run("table labels call.csv --rename =1+1=ann");
    assert!(messages.contains("differ after word 2"), "{messages}");
}

#[test]
fn leaving_out_one_name_of_a_merged_person_leaves_out_the_person() {
    let folder = Folder::new();
    for name in ["ann", "anne"] {
        let labels = folder.prints(&format!("table labels call.csv more.csv --rename anne=ann --leave-out {name}"));
        assert!(labels.contains(",bob,") && !labels.contains("\ncall,ann") && !labels.contains("\nmore,"), "{labels}");
    }
}

#[test]
fn a_projects_decisions_are_in_its_labels_unless_the_methods_own_are_asked_for() {
    let folder = Folder::new();
    folder.prints("export project --out p.crowdseg call.csv");
    let path = folder.0.path().join("p.crowdseg");
    let mut file: serde_json::Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    file["project"]["decisions"] =
        serde_json::json!({"call": {"1": {"boundary": false, "note": ""}, "3": {"boundary": true, "note": ""}}});
    std::fs::write(path, file.to_string()).unwrap();
    let labels = |flags: &str| {
        let long = folder.prints(&format!("export long --method majority {flags}"));
        String::from_iter(long.lines().skip(1).flat_map(|line| line.chars().last()))
    };
    assert_eq!(labels("p.crowdseg"), "0001101");
    assert_eq!(labels("--own-labels p.crowdseg"), "0100101");
}

#[test]
fn labels_that_are_read_back_can_be_binned_anew() {
    let folder = Folder::new();
    let presses = "subject,clip,seconds\na,film,4.2\na,film,11.6\nb,film,4.9\nb,film,12.3\nc,film,3.8\nc,film,17.1\n";
    std::fs::write(folder.0.path().join("presses.csv"), presses).unwrap();
    folder.prints("export long --annotations --out back.csv presses.csv --duration 20");
    for table in ["labels", "marks", "boundaries"] {
        let fresh = folder.prints(&format!("table {table} presses.csv --duration 20 --bin-seconds 0.5"));
        assert_eq!(folder.prints(&format!("table {table} back.csv --bin-seconds 0.5")), fresh);
    }
}

#[test]
fn a_project_keeps_its_edits_and_neutral_names_leave_no_trace() {
    let folder = Folder::new();
    let flags = "call.csv --leave-out bob --neutral-names --seed 7";
    folder.prints(&format!("export project --out p.crowdseg {flags}"));
    let saved = std::fs::read_to_string(folder.0.path().join("p.crowdseg")).unwrap();
    assert!(["\"ann\"", "bob", "=1+1"].iter().all(|name| !saved.contains(name)), "{saved}");
    for export in ["export methods", "export long --annotations"] {
        assert_eq!(folder.prints(&format!("{export} p.crowdseg")), folder.prints(&format!("{export} {flags}")));
    }
    assert!(folder.prints("export methods p.crowdseg").contains("seed 7"));
}

#[test]
fn the_zip_and_the_workbook_hold_every_table() {
    let folder = Folder::new();
    let names: Vec<String> =
        folder.prints("tables").lines().map(|line| line.split(' ').next().unwrap().into()).collect();
    folder.prints("export zip --out all.zip call.csv");
    folder.prints("export workbook --out all.xlsx call.csv");
    let parts = |file: &str| folder.run(&format!("table labels --explain {file}")).2;
    let (zip, workbook) = (parts("all.zip"), parts("all.xlsx"));
    for name in &names {
        assert!(zip.contains(&format!("all.zip/tables/{name}.csv:")), "{name}: {zip}");
        assert!(workbook.contains(&format!("all.xlsx/{name}:")), "{name}: {workbook}");
    }
    assert!(["settings.json", "methods.txt", "consensus-labels.csv"].iter().all(|name| zip.contains(name)), "{zip}");
}

#[test]
fn a_slip_is_refused_with_its_remedy() {
    let folder = Folder::new();
    for (line, remedy) in [
        ("export zip call.csv", "with --out"),
        ("export methods --annotations call.csv", "a label format"),
        ("export elan --annotations --out tiers more.csv", "Add a transcript with times"),
        ("export long call.csv --leave-out eve", "ann and bob"),
        ("export long call.csv --rename eve=ann", "names no annotator"),
        ("export long call.csv --rename ann=", "Write OLD=NEW"),
        ("export long call.csv more.csv --reference anne --rename anne=ann", "give both one role"),
        ("export long call.csv --out call.csv/inside.csv", "Choose another place"),
    ] {
        let (succeeded, output, messages) = folder.run(line);
        assert!(!succeeded && output.is_empty() && messages.contains(remedy), "{line}: {messages}");
    }
}

#[test]
fn one_file_is_printed_or_written_and_several_need_a_folder() {
    let folder = Folder::new();
    let track = "0.000000\t2.000000\tsegment\n2.000000\t5.000000\tsegment\n5.000000\t7.000000\tsegment\n";
    assert_eq!(folder.prints("export lab --method majority call.csv"), track);
    for (flags, written) in [
        ("lab --out gold.txt", "gold.txt"),
        ("lab --out tracks", "tracks/call.lab"),
        ("events --out bids", "bids/task-call_events.tsv"),
        ("conll --out gold", "gold"),
        ("conll --annotations --out each", "each/bob.conll"),
    ] {
        folder.prints(&format!("export {flags} call.csv"));
        assert!(folder.0.path().join(written).is_file(), "{written}");
    }
    let (succeeded, _, messages) = folder.run("export lab --annotations call.csv");
    assert!(!succeeded && messages.contains("lab makes 3 files here. Give a folder"), "{messages}");
}

#[test]
fn odd_corpora_have_a_report_that_claims_nothing() {
    let folder = Folder::new();
    let heading = "conversation,annotator,utterance,label\n";
    for rows in [
        "c,a,1,1\nc,b,1,1\nc,gold,1,1\n",
        "c,a,1,0\nc,a,2,1\nc,a,3,1\n",
        "c,a,1,0\nc,a,2,0\nc,b,1,0\nc,b,2,0\nc,gold,1,0\nc,gold,2,0\n",
        "c,a,1,1\nc,a,2,1\nc,b,1,1\nc,b,2,1\nd,gold,1,1\nd,gold,2,1\n",
    ] {
        std::fs::write(folder.0.path().join("odd.csv"), format!("{heading}{rows}")).unwrap();
        for method in ["consensus", "final"] {
            let report = folder.prints(&format!("export report --method {method} odd.csv"));
            let claims = ["NaN", "matches the annotators", "coincided more", "exactly where"];
            assert_eq!(claims.iter().find(|claim| report.contains(*claim)), None, "{rows}");
        }
    }
}
