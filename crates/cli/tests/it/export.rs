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
    assert!(messages.contains("differ after utterance 2"), "{messages}");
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
        ("export long call.csv --out call.csv/inside.csv", "Choose another place"),
    ] {
        let (succeeded, output, messages) = folder.run(line);
        assert!(!succeeded && output.is_empty() && messages.contains(remedy), "{line}: {messages}");
    }
}
