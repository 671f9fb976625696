//! Work is never deleted as a side effect: it waits for its data, and is listed.

use crowdseg_analysis::Project;
use crowdseg_core::Corpus;
use crowdseg_formats::{Choices, Role, Source};
use rand::RngExt;

use super::{corpus_of, numbers, results_of, samples};

/// Every decision and note, as the project's file has them.
fn rulings(project: &Project) -> Vec<serde_json::Value> {
    let file: serde_json::Value = serde_json::from_str(&project.to_json()).unwrap();
    ["decisions", "timed_decisions", "notes", "timed_notes", "fixed_decisions", "fixed_notes", "types"]
        .map(|field| file["project"][field].clone())
        .into()
}

fn reopened_on(project: &Project, corpus: Corpus) -> Project {
    let mut project = project.clone();
    project.replace_corpus(corpus);
    Project::from_json("project.crowdseg", project.to_json().as_bytes()).unwrap()
}

#[test]
fn work_waits_through_any_other_reading_and_is_all_there_afterwards() {
    for mut sample in samples(12) {
        let whole = sample.project.clone();
        assert_eq!(whole.waiting(), []);
        let mut project = whole.clone();
        for round in 0..4 {
            let mut files = sample.files.clone();
            files.retain(|file| file.name != "phrases.csv" && round > 0 && sample.random.random_bool(0.6));
            let mut choices = sample.choices.clone();
            choices.duration = sample.random.random_bool(0.5).then_some(20.0);
            if sample.random.random_bool(0.5) {
                // As the app does, for a column that parts conversations.
                if whole.corpus.conversations.iter().any(|one| one.conditions.contains_key("grain")) {
                    choices.all.roles.insert("grain".into(), Role::Condition);
                }
                choices.all.keep.insert("grain".into(), [format!("fine{}", super::sample::TEXT)].into());
            }
            project = reopened_on(&project, corpus_of(&files, &choices));

            // Each ruling is in force or is listed, and what is listed can go without changing a result.
            let mut tidied = project.clone();
            project.waiting().iter().for_each(|waiting| tidied.discard(waiting));
            assert_eq!(tidied.waiting(), []);
            assert!(tidied.edited().corpus == project.edited().corpus);
            let [in_force, left] = [&project, &tidied].map(|project| project.analysis());
            let all = 0..in_force.conversations().len();
            assert_eq!(in_force.decided(all.clone()), left.decided(all));
            assert!(round > 0 || (tidied.reviewed_sites() == 0 && tidied.edits == Default::default()));
        }
        let back = reopened_on(&project, whole.corpus.clone());
        assert!(back == whole);
        let [before, after] = [&whole, &back].map(|project| numbers(&results_of(project).table("sites").unwrap()));
        assert_eq!(before, after);
    }
}

#[test]
fn decisions_follow_a_conversation_that_another_condition_renames_and_never_go_to_that_condition() {
    let presses = |grain: &str, times: [u32; 2]| {
        let rows = ["a", "b"].map(|who| times.map(|time| format!("{who},walk,{grain},{time}.5\n")).concat());
        Source::new(format!("{grain}.csv"), format!("subject,movie,grain,time\n{}", rows.concat()).into_bytes())
    };
    let both = [presses("coarse", [10, 30]), presses("fine", [5, 40])];
    let mut project = Project::new(corpus_of(&both[..1], &Choices::default()));
    project.rule("walk", 9, Some(true));
    for (files, name, waits) in [
        (&both[..], "walk (coarse)", 0),
        (&both[..1], "walk", 0),
        (&both[..], "walk (coarse)", 0),
        (&both[1..], "walk (coarse)", 1),
    ] {
        project = reopened_on(&project, corpus_of(files, &Choices::default()));
        assert_eq!(rulings(&project)[1].as_object().unwrap().keys().collect::<Vec<_>>(), [name]);
        assert_eq!(project.waiting().len(), waits);
    }
}

#[test]
fn no_decision_or_other_note_goes_with_a_note_written_in_wider_bins() {
    for mut sample in samples(12) {
        let before = sample.project.clone();
        let project = &mut sample.project;
        project.settings.bin_seconds = Some(sample.random.random_range(5..20_u32).into());
        for conversation in project.edited().corpus.conversations {
            for site in 0..conversation.sites() {
                let note = project.note_at(&conversation.name, site);
                project.annotate(&conversation.name, site, format!("{note} and more"));
                project.annotate(&conversation.name, site, note);
            }
        }
        assert_eq!(rulings(project), rulings(&before));
    }
}
