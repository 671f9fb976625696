//! The command that the app offers for repeating its analysis. These tests play the app, so they use its crates.

use std::path::Path;
use std::process::Command;

use crowdseg::reading::MarkAt;
use crowdseg::{Choices, Corpus, File, HazardKind, Method, Product, Reader};
use crowdseg_analysis::Project;
use crowdseg_analysis::export::command::{Files, command};
use crowdseg_analysis::project::Role;

use crate::scripting::LABELS;

const NAME: &str = "my labels.csv";

/// Runs the app's command in a shell, checks that it writes the project's own zip, and says whether it needed the
/// project file.
fn repeat(folder: &Path, project: &Project, files: Files) -> bool {
    let offered = command(project, Method::IdHmm, Some(files));
    let project_file = project.to_file().unwrap();
    if offered.needs_project_file {
        std::fs::write(folder.join("project.crowdseg"), &project_file).unwrap();
    }
    let script = format!("crowdseg() {{ \"$0\" \"$@\"; }}; {}", offered.line);
    let done =
        Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_crowdseg")]).current_dir(folder).output().unwrap();
    assert!(done.status.success(), "{}: {}", offered.line, String::from_utf8_lossy(&done.stderr));

    let mut reader = Reader::default();
    reader.add("project.crowdseg", project_file.as_bytes()).unwrap();
    let results = reader.read().unwrap().analyse().unwrap();
    let expected = results.export(Product::Bundle, Method::IdHmm).unwrap().remove(0);
    assert!(std::fs::read(folder.join(expected.name)).unwrap() == expected.bytes, "{}", offered.line);
    offered.needs_project_file
}

#[test]
fn the_offered_command_repeats_the_analysis() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(NAME), LABELS).unwrap();
    let mut choices = Choices::default();
    choices.files.entry(NAME.into()).or_default().mark_at = Some(MarkAt::Start);
    let import = crowdseg_formats::read(&[File::new(NAME, LABELS.into())], &Corpus::default(), &choices, &mut |_| ());
    let files = || Files { names: vec![NAME], choices: &choices, import: &import };

    let mut project = Project::new(import.corpus.clone());
    project.edits.names.insert("it's -c".into(), "$HOME `x`".into());
    project.edits.roles.insert("bob".into(), Role::LeftOut);
    let settings = &mut project.settings;
    settings.hazard = HazardKind::NegativeBinomial { mean: Some(2.5), sd: None };
    settings.cue_words = "-so, well".into();
    settings.ties_are_boundaries = false;
    settings.pooled = true;
    settings.draws = Some(99);
    assert!(!repeat(folder.path(), &project, files()));

    project.set_vote("x", "ann", 1, true);
    assert!(repeat(folder.path(), &project, files()));
}
