//! Trials, edits and notes: each is listed, reported truly, and taken back alone.

use crowdseg_analysis::export::{Provenance, paragraph};
use crowdseg_analysis::project::{Difference, Role};
use crowdseg_analysis::{Method, Project};
use crowdseg_core::{Annotation, Conversation, Corpus};
use crowdseg_formats::Cell;

fn project() -> Project {
    let marks = [("ann", vec![3, 7]), ("anne", vec![3, 7]), ("bob", vec![3, 9]), ("cy", vec![3]), ("dee", vec![7])];
    let mut conversation =
        Conversation::new("talk", 12, marks.map(|(who, at)| Annotation::complete(who, 11, at)).into());
    conversation.references = vec![Annotation::complete("gold", 11, [3, 7])];
    Project::new(Corpus::new([conversation]))
}

fn texts(project: &Project) -> Vec<String> {
    project.differences().into_iter().map(|difference| difference.text).collect()
}

fn reported(project: &Project) -> String {
    paragraph(&project.analysis(), Method::Majority, &Provenance::of(project))
}

#[test]
fn each_difference_is_listed_and_taken_back_alone() {
    let mut project = project();
    project.set_vote("talk", "bob", 7, true);
    project.try_without("cy");
    project.try_threshold(0.7);
    project.edits.roles.insert("dee".into(), Role::LeftOut);
    project.edits.names.insert("anne".into(), "ann".into());
    project.settings.seed = 5;
    let all = [
        "mark added for bob after utterance 8 in talk",
        "cy left out on trial",
        "threshold 0.7 on trial",
        "dee left out",
        "anne merged into ann",
        "seed 5",
    ];
    assert_eq!(texts(&project), all);
    assert_eq!(
        Difference::summary(&project.differences()),
        "1 vote flipped, 1 annotator left out on trial, threshold 0.7 on trial, 1 annotator left out, 1 name merged and seed 5"
    );
    assert_eq!(project.analysis().review().flips("talk", "bob"), [7]);
    for difference in project.differences() {
        let mut less = project.clone();
        less.take_back(&difference);
        assert_eq!(texts(&less), Vec::from_iter(all.into_iter().filter(|text| *text != difference.text)));
    }
    assert_eq!(texts(&project.without_trials()), all[3..]);
    assert_eq!(Project::from_json("", project.to_json().as_bytes()).unwrap(), project);

    project.edits.neutral_names = true;
    for text in [texts(&project).concat(), project.without_names().to_json()] {
        assert!(["anne", "bob", "cy ", "\"cy", "dee ", "\"dee"].iter().all(|name| !text.contains(name)), "{text}");
    }
}

#[test]
fn a_merge_that_cannot_be_made_is_not_reported_as_made() {
    for (old, cause) in [("bob", "differ after utterance 8"), ("gold", "have different roles")] {
        let mut project = project();
        project.edits.names.insert(old.into(), "ann".into());
        let edited = project.edited();
        assert!(edited.conflicts[0].contains(cause), "{:?}", edited.conflicts);
        assert_eq!(edited.corpus.names().len(), 6);
        assert!(!reported(&project).contains("we merged") && reported(&project).contains("tried to merge 1"));
    }
}

#[test]
fn a_note_stays_with_its_site_whether_that_is_decided_or_not() {
    let mut project = project();
    project.annotate("talk", 5, "why".into());
    for boundary in [None, Some(true), Some(false), None] {
        project.rule("talk", 5, boundary);
        let stored = Project::from_json("", project.to_json().as_bytes()).unwrap();
        let table = crate::computed(&stored.analysis(), "candidates");
        let cells =
            |row: Vec<Cell>| ["utterance", "decision", "note"].map(|name| row[table.column(name).unwrap()].clone());
        assert!(table.rows().map(cells).any(|row| row == [6u32.into(), boundary.into(), "why".into()]));
        assert_eq!(stored.reviewed_sites(), 1);
    }
    assert!(!project.without_text().to_json().contains("why"));
}

#[test]
fn every_setting_is_listed_once_it_is_changed() {
    fn changed(value: &serde_json::Value) -> serde_json::Value {
        use serde_json::Value;
        match value {
            Value::Object(fields) => fields.iter().map(|(name, value)| (name.clone(), changed(value))).collect(),
            Value::Bool(on) => (!on).into(),
            Value::Number(number) => number.as_u64().map_or(0.25.into(), |whole| (whole + 1).into()),
            Value::Null => 7.into(),
            Value::String(text) => match text.as_str() {
                "empirical" => "poisson".into(),
                "interval" => "conversation".into(),
                _ => "consensus".into(),
            },
            Value::Array(_) => unreachable!("no setting is a list"),
        }
    }
    let mut project = project();
    let defaults = project.settings.clone();
    let mut all_changed = changed(&serde_json::to_value(&defaults).unwrap());
    all_changed["boundary_count"] = "median".into();
    // The wording changes no result.
    all_changed["item_noun"] = serde_json::Value::Null;
    all_changed["unit_noun"] = serde_json::Value::Null;
    project.settings = serde_json::from_value(all_changed).unwrap();
    project.differences().iter().for_each(|difference| project.take_back(difference));
    // The corpus has no time axis, so the width of its bins changes nothing.
    assert_eq!(project.settings.bin_seconds.take(), Some(7.0));
    assert_eq!(project.settings, defaults);
}
