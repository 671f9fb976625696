//! A neutral or textless file holds no name or no text, in any byte of anything made from it, and gives the same numbers.

use std::io::{Cursor, Read};

use crowdseg::{File, LabelFormat, Method, Product, Reader, write};
use crowdseg_analysis::Project;
use crowdseg_analysis::export::command::{Files, command};
use crowdseg_analysis::project::Role;
use crowdseg_formats::{Choices, Import};

use super::sample::{NAME, Sample, TEXT};
use super::{assert_same_numbers, corpus_of, every_number, results_of, samples};

/// A file, or all that lies in it at any depth.
fn unpacked(file: File) -> Vec<File> {
    let Ok(mut zip) = zip::ZipArchive::new(Cursor::new(&file.bytes)) else { return vec![file] };
    let count = zip.len();
    let mut member = |at| {
        let mut member = zip.by_index(at).unwrap();
        let mut bytes = Vec::new();
        member.read_to_end(&mut bytes).unwrap();
        File::new(format!("{}/{}", file.name, String::from_utf8_lossy(member.name_raw())), bytes)
    };
    (0..count).flat_map(|at| unpacked(member(at))).collect()
}

fn every_output(project: &Project) -> Vec<File> {
    let mut reader = Reader::default();
    reader.add("project.crowdseg", project.to_json().as_bytes()).unwrap();
    let study = reader.read().unwrap();
    let results = study.analyse().unwrap();
    let mut products = vec![Product::Bundle, Product::Workbook, Product::Methods, Product::Report];
    for &format in LabelFormat::ALL {
        products.extend([Product::Labels(format), Product::OwnLabels(format), Product::Annotations(format)]);
    }
    let edited = project.edited().corpus;
    let references = edited.references();
    products.extend(references.into_iter().map(|name| Product::Corrected(name.into(), LabelFormat::Long)));
    let text = |name: &str, text: String| File::new(name, text.into_bytes());
    // A refusal is shown too.
    let made =
        |product| results.export(product, Method::default()).unwrap_or_else(|why| vec![text("", why.to_string())]);
    let mut files = Vec::from_iter(products.into_iter().flat_map(made));
    files.extend(crowdseg::tables().map(|table| text(table.name, write::latex(&results.table(table.name).unwrap()))));
    files.push(text("project", study.project_file().unwrap()));
    files.push(text("summary", format!("{} {:?}", results.summary(), results.cautions())));
    files.push(text("waiting", String::from_iter(project.waiting().into_iter().map(|waiting| waiting.text))));
    files.into_iter().flat_map(unpacked).collect()
}

fn holding(files: &[File], marker: &str) -> Vec<String> {
    let holds = |file: &&File| {
        format!("{} {}", file.name, String::from_utf8_lossy(&file.bytes)).to_lowercase().contains(marker)
    };
    files.iter().filter(holds).map(|file| file.name.clone()).collect()
}

/// With work that waits for an annotator and for a conversation.
fn with_waiting_work(Sample { mut project, .. }: Sample) -> Project {
    project.edits.roles.insert(format!("absent{NAME}"), Role::LeftOut);
    project.edits.names.insert(format!("absent{NAME}"), format!("other{NAME}"));
    project.edits.groups.insert(format!("absent{NAME}"), TEXT.into());
    project.annotate(&format!("absent{TEXT}"), 1, TEXT.into());
    project.rule(&format!("absent{TEXT}"), 1, Some(true));
    project
}

/// The path of each text in some JSON, with the keys that are not the format's own as `*`.
fn unmarked_texts(json: &serde_json::Value, path: &str, found: &mut std::collections::BTreeSet<String>) {
    let is_marked = |text: &str| text.contains(NAME) || text.contains(TEXT);
    match json {
        serde_json::Value::String(text) if !text.is_empty() && !is_marked(text) => _ = found.insert(path.into()),
        serde_json::Value::Array(items) => items.iter().for_each(|item| unmarked_texts(item, path, found)),
        serde_json::Value::Object(fields) => {
            for (key, value) in fields {
                unmarked_texts(value, &format!("{path}/{}", if is_marked(key) { "*" } else { key }), found);
            }
        }
        _ => {}
    }
}

/// A text field that is added to the project fails this until the sample marks it, or it is listed as nobody's text.
#[test]
fn every_text_of_a_sample_holds_a_marker() {
    let mut found = Default::default();
    let project = with_waiting_work(Sample::new(0));
    unmarked_texts(&serde_json::from_str(&project.to_json()).unwrap(), "", &mut found);
    let expected = [
        "/project/corpus/collection/receipts/saved",
        "/project/corpus/collection/receipts/task_id",
        "/project/corpus/collection/tasks/task/id",
        "/project/corpus/collection/tasks/task/marking",
        // Only the pronouns.
        "/project/corpus/conversations/noun_phrases/text",
        // Words from crowdseg's own lists.
        "/project/corpus/nouns/item",
        "/project/corpus/nouns/unit",
        "/project/edits/roles/*",
        "/project/settings/cue_target",
        "/project/settings/hazard",
        "/project/settings/split_by",
        "/written_by",
    ];
    assert_eq!(Vec::from_iter(found), expected);
}

#[test]
fn under_neutral_names_no_output_names_anybody() {
    for sample in samples(3) {
        let named = with_waiting_work(sample);
        let mut project = named.clone();
        project.edits.neutral_names = true;
        let outputs = every_output(&project);
        assert_eq!(holding(&outputs, NAME), [""; 0]);
        assert_eq!(holding(&outputs, "2026-01-31"), [""; 0]);
        assert!(holding(&outputs, &format!("team{TEXT}0")).iter().any(|name| name.ends_with("group_summary.csv")));

        let files = Files { names: vec![NAME], choices: &Default::default(), import: &Import::default() };
        let mut unreviewed = Project::new(project.corpus.clone());
        unreviewed.edits.neutral_names = true;
        assert!(!command(&unreviewed, Method::default(), Some(files)).line.contains(NAME));

        // What is on show, what is saved from there, and that under `--neutral-names`.
        let mut saved = project.without_names();
        assert!(saved.edited().corpus == project.edited().corpus);
        saved.edits.neutral_names = true;
        assert!(saved.edited().corpus == project.edited().corpus);
        // An attribute of which nobody shares a value has no rows in `groups`.
        let [before, after] = [&named, &saved].map(|it| every_number(&results_of(it), &["groups"]));
        assert_same_numbers(&before, &after, "hiding the names");
    }
}

#[test]
fn a_group_that_is_called_after_somebody_is_numbered() {
    let labels = "utterance,Ann Secret,p2,p3,李秘密\n1,0,1,1,0\n2,1,1,0,1\n3,0,0,0,0\n";
    for (group, stays) in
        [("SECRET's lab", false), ("李秘密的学生", false), ("taught by Hidden", false), ("experts", true)]
    {
        let people = format!(
            "annotator,full name,group\nAnn Secret,A,{group}\np2,Bo Hidden,{group}\np3,C,novices\n李秘密,D,novices\n"
        );
        let files = [File::new("call.csv", labels.into()), File::new("people.csv", people.into())];
        let mut choices = Choices::default();
        choices.all.roles.insert("full name".into(), crowdseg_formats::Role::Group);
        let neutral = Project::new(corpus_of(&files, &choices)).without_names().to_json();
        assert_eq!([group, "Group 2"].map(|text| neutral.contains(text)), [stays, !stays], "{group}");
    }
}

#[test]
fn without_text_no_output_holds_any() {
    for sample in samples(3) {
        let project = with_waiting_work(sample);
        assert_eq!(holding(&every_output(&project.without_text()), TEXT), [""; 0]);
        let bare = project.without_names().without_text();
        assert!(!bare.to_json().contains(NAME) && !bare.to_json().contains(TEXT));
        // Those two list texts, and a note gives its site a row in the other two.
        let of_texts = ["descriptions", "groups", "candidates", "boundaries"];
        let [before, after] = [&project, &bare].map(|it| every_number(&results_of(it), &of_texts));
        assert_same_numbers(&before, &after, "taking out the text");
    }
}

#[test]
fn the_search_finds_the_markers_where_they_are() {
    let outputs = every_output(&Sample::new(0).project);
    for marker in [NAME, TEXT] {
        let found = holding(&outputs, marker);
        for part in [".svg", ".xlsx/", "tables/", "project"] {
            assert!(found.iter().any(|name| name.contains(part)), "{marker} in {part}");
        }
    }
}
