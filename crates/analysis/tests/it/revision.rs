//! A revised analysis equals a fresh one in every table, and keeps what the change cannot affect.

use std::collections::BTreeSet;
use std::sync::Arc;

use crowdseg_analysis::project::Role;
use crowdseg_analysis::{Analysis, Project, Stage, tables};
use crowdseg_core::simulate::Profile;
use crowdseg_core::{Annotation, Conversation, Corpus, Timeline, Utterance};
use crowdseg_formats::Cell;
use serde_json::{Value, json};

use crate::studies::simulation;

/// Something for every stage: text, a time axis in two conditions, groups, a guesser, a copy, a reference, a system
/// and a decision.
pub fn study() -> Project {
    let mut simulation = simulation(5, 4, 60, 1);
    simulation.mean_length = 7.0;
    simulation.length_sd = 3.0;
    simulation.crowd.push(Profile::spammer("spammer", 0.2));
    let mut conversations = Vec::from_iter(simulation.run().conversations.iter().map(|one| Conversation::clone(one)));
    for (index, conversation) in conversations.iter_mut().enumerate() {
        let mut twin = conversation.annotations.last().unwrap().clone();
        twin.annotator = "twin".into();
        conversation.annotations.push(twin);
        conversation.systems = vec![Annotation::complete("grid", 59, (6..59).step_by(7))];
        if index < 2 {
            conversation.transcript = vec![Utterance::default(); 60];
            for (at, utterance) in conversation.transcript.iter_mut().enumerate() {
                utterance.text = ["So it goes", "It goes", "Here it goes"][at % 3].into();
                utterance.pause = Some((at % 5) as f64 / 4.0);
            }
        } else {
            conversation.timeline = Some(Timeline::new(60.0, 1.0));
            conversation.stimulus = "film".into();
            conversation.conditions.insert("grain".into(), index.to_string());
        }
    }
    let mut project = Project::new(Corpus::new(conversations));
    for (at, name) in project.corpus.annotators().into_iter().enumerate() {
        project.edits.groups.insert(name.into(), ["old", "young"][at % 2].into());
    }
    project.rule(&project.corpus.conversations[0].name.clone(), 1, Some(true));
    project.settings.draws = Some(99);
    project.settings.splits = 2;
    project.settings.em.max_iterations = 40;
    project
}

/// Every table's name with its cells.
fn every_table(analysis: &Analysis) -> Vec<(&'static str, Vec<Vec<Cell>>)> {
    tables::ALL.iter().map(|table| (table.name, crate::computed(analysis, table.name).rows().collect())).collect()
}

fn revised(before: &Analysis, project: &Project) -> Analysis {
    before.revised(project.input()).with_review(project.review())
}

/// Gives the tables, once it has found the revised and the fresh ones equal.
#[track_caller]
fn assert_revised_is_fresh(before: &Analysis, project: &Project, change: &str) -> Vec<(&'static str, Vec<Vec<Cell>>)> {
    let fresh = every_table(&project.analysis());
    for ((name, revised), (_, fresh)) in every_table(&revised(before, project)).iter().zip(&fresh) {
        assert!(revised == fresh, "after a change to {change}, {name} is stale");
    }
    fresh
}

/// The path of each single setting.
fn paths(value: &Value, path: &str) -> Vec<String> {
    match value.as_object() {
        Some(fields) => fields.iter().flat_map(|(name, value)| paths(value, &format!("{path}/{name}"))).collect(),
        None => vec![path.into()],
    }
}

/// A new setting has no arm here, so the test fails until it has.
fn other_value(setting: &str) -> Value {
    match setting {
        "/pooled" | "/learn_from_decisions" => json!(true),
        "/ties_are_boundaries" => json!(false),
        "/seed" | "/near" | "/em/restarts" | "/em/max_iterations" | "/splits" | "/near_seconds" => json!(3),
        "/boundary_count" => json!({ "exactly": 2 }),
        "/em/pseudo_count" | "/bin_seconds" | "/reaction_seconds" | "/kernel" => json!(2.0),
        "/em/tolerance" => json!(0.1),
        "/threshold" | "/grain" => json!(0.999),
        "/minimum_pause" => json!(0.6),
        "/draws" => json!(199),
        "/hazard" => json!("geometric"),
        "/split_by" => json!("conversation"),
        "/item_noun" => json!("film"),
        "/unit_noun" => json!("word"),
        "/cue_words" => json!("here"),
        "/cue_target" => json!("consensus"),
        _ => panic!("give {setting} another value"),
    }
}

#[test]
fn after_a_change_to_any_setting_every_table_equals_a_fresh_one() {
    let project = study();
    let before = project.analysis();
    let tables_before = every_table(&before);
    assert!(Stage::ALL.iter().all(|&stage| before.has(stage)));
    let settings = serde_json::to_value(&project.settings).unwrap();
    for setting in paths(&settings, "") {
        let mut changed = settings.clone();
        *changed.pointer_mut(&setting).unwrap() = other_value(&setting);
        let mut project = project.clone();
        project.settings = serde_json::from_value(changed).unwrap();
        let tables = assert_revised_is_fresh(&before, &project, &setting);
        assert!(tables != tables_before, "{setting} changes no table here, so nothing could be stale");
    }
}

#[test]
fn after_a_change_to_any_part_of_the_corpus_every_table_equals_a_fresh_one() {
    fn first(project: &mut Project) -> &mut Conversation {
        Arc::make_mut(&mut project.corpus.conversations[0])
    }
    type Change = fn(&mut Project);
    let changes: [(&str, Change, bool); 7] = [
        ("a reference", |project| first(project).references[0].marks.truncate(2), true),
        ("a system", |project| first(project).systems[0].marks.truncate(2), true),
        ("the text", |project| first(project).transcript[1].text = "So what".into(), true),
        ("a group", |project| _ = project.edits.groups.insert("twin".into(), "young".into()), true),
        ("a stimulus", |project| Arc::make_mut(&mut project.corpus.conversations[3]).stimulus = "other".into(), true),
        ("a vote", |project| first(project).annotations[0].marks.truncate(2), false),
        ("a role", |project| _ = project.edits.roles.insert("twin".into(), Role::Reference), false),
    ];
    let before = study().analysis();
    let tables_before = every_table(&before);
    for (what, change, keeps_the_fits) in changes {
        let mut project = study();
        change(&mut project);
        let next = revised(&before, &project);
        assert_eq!([next.fit_jobs(1).is_empty(), next.has(Stage::Consensus)], [keeps_the_fits; 2], "{what}");
        assert!(assert_revised_is_fresh(&before, &project, what) != tables_before, "{what}");
    }
}

/// The numbers of each row, with the rows in no particular order.
fn numbers(rows: &[Vec<Cell>]) -> Vec<String> {
    let mut rows = Vec::from_iter(
        rows.iter()
            .map(|row| String::from_iter(row.iter().filter_map(Cell::number).map(|number| format!("{number:.9} ")))),
    );
    rows.sort();
    rows
}

#[test]
fn names_are_no_input_to_any_result() {
    let mut project = study();
    project.settings.em.restarts = 1;
    let before = project.analysis();
    let tables_before = every_table(&before);
    let old_names = Vec::from_iter(project.corpus.names().into_iter().map(String::from));
    // Everyone changes places.
    for (at, name) in old_names.iter().rev().enumerate() {
        project.edits.names.insert(name.clone(), format!("new {at}"));
    }
    let renamed = revised(&before, &project);
    assert!(renamed.fit_jobs(1).is_empty() && Stage::ALL.iter().all(|&stage| renamed.has(stage)));

    let redacted = every_table(&project.without_names().analysis());
    for (at, (table, rows)) in every_table(&renamed).into_iter().enumerate() {
        assert_eq!(numbers(&rows), numbers(&tables_before[at].1), "{table}");
        assert_eq!(numbers(&rows), numbers(&redacted[at].1), "{table}");
        let Some(column) = crate::computed(&renamed, table).column("annotator") else { continue };
        let by_new_name = |row: &Vec<Cell>| match &row[column] {
            Cell::Text(old) => format!("{} {:?}", project.edits.names[old], numbers(std::slice::from_ref(row))),
            _ => String::new(),
        };
        let as_shown = |row: &Vec<Cell>| match &row[column] {
            Cell::Text(new) => format!("{new} {:?}", numbers(std::slice::from_ref(row))),
            _ => String::new(),
        };
        let expected = BTreeSet::from_iter(tables_before[at].1.iter().map(by_new_name));
        assert_eq!(BTreeSet::from_iter(rows.iter().map(as_shown)), expected, "{table}");
    }
    let text = format!("{:?}", every_table(&renamed));
    assert!(!text.contains("#0") && !text.contains("spammer"));
}

#[test]
fn a_setting_refits_only_what_rests_on_it() {
    let project = study();
    let before = project.analysis();
    before.fit(&mut |_| ());
    [Stage::Consensus, Stage::Splits].into_iter().for_each(|stage| before.compute(stage, &mut |_| ()));
    let kept = |change: fn(&mut Project)| {
        let mut project = project.clone();
        change(&mut project);
        let next = revised(&before, &project);
        [next.fit_jobs(1).is_empty(), next.has(Stage::Consensus), next.has(Stage::Splits)]
    };
    assert_eq!(kept(|project| project.settings.threshold = 0.9), [true, true, true]);
    assert_eq!(kept(|project| project.settings.seed = 2), [true, true, false]);
    assert_eq!(kept(|project| project.settings.grain = 0.5), [true, false, true]);
    assert_eq!(kept(|project| project.settings.pooled = true), [false, true, true]);
}
