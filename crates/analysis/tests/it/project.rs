//! Project files, edits and redaction.

use crowdseg_analysis::Project;
use crowdseg_analysis::project::{ProjectError, is_project};
use crowdseg_formats::Cell;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Never change this file: it stands for what users have stored.
const VERSION_1: &str = include_str!("../projects/version-1.crowdseg");

fn open(text: &str) -> Result<Project, ProjectError> {
    Project::from_json("p.crowdseg", text.as_bytes())
}

fn numbers(project: &Project) -> Vec<Vec<Option<f64>>> {
    let table = crate::computed(&project.analysis(), "sites");
    table.rows().map(|row| row.iter().map(Cell::number).collect()).collect()
}

fn holds(whole: &serde_json::Value, part: &serde_json::Value) -> bool {
    match (part.as_object(), part.as_array().zip(whole.as_array())) {
        (Some(fields), _) => fields.iter().all(|(name, value)| {
            ["written_by", "crowdseg_project", "reference_tolerance"].contains(&name.as_str())
                || holds(&whole[name], value)
        }),
        (_, Some((part, whole))) => part.len() == whole.len() && whole.iter().zip(part).all(|(a, b)| holds(a, b)),
        _ => whole == part,
    }
}

/// All that a stored file says is in the file that its project writes.
#[track_caller]
pub fn assert_written_whole(project: &Project, stored: &str) {
    assert!(holds(&serde_json::from_str(&project.to_json()).unwrap(), &serde_json::from_str(stored).unwrap()));
}

#[test]
fn a_stored_tolerance_becomes_the_nearness_unless_there_is_one_and_graded_becomes_the_consensus() {
    let settings = |from: &str, to: &str| open(&VERSION_1.replacen(from, to, 1)).unwrap().settings;
    assert_eq!(open(VERSION_1).unwrap().settings.near, 2);
    assert_eq!(settings("\"reference_tolerance\":2", "\"reference_tolerance\":5000").near, 100);
    assert_eq!(settings("\"seed\"", "\"near\":3,\"seed\"").near, 3);
    assert_eq!(settings("\"dcd_hmm\"", "\"graded\"").cue_target, crowdseg_analysis::Method::Consensus);
}

#[test]
fn version_1_opens_whole() {
    let project = open(VERSION_1).unwrap();
    let written = project.to_json();
    assert_written_whole(&project, VERSION_1);
    assert!(!written.contains('<') && is_project("renamed.txt", written.as_bytes()));
    assert_eq!(open(&written).unwrap(), project);

    let analysis = project.analysis();
    let conversation = &analysis.conversations()[0];
    let voters: Vec<_> = conversation.annotations.iter().map(|it| (it.annotator.as_str(), it.marks.clone())).collect();
    assert_eq!(voters, [("sim-a", vec![1, 3]), ("sim-c", vec![0, 1])]);
    assert_eq!(analysis.corpus().references(), ["sim-e", "truth"]);
    assert_eq!(analysis.review().note("shop-talk", 1).unwrap(), "a clear shift");
}

#[test]
fn a_newer_or_damaged_file_is_refused() {
    let message = |from: &str, to: &str| open(&VERSION_1.replacen(from, to, 1)).unwrap_err().to_string();
    assert!(message("_project\":1", "_project\":999").contains("Open it in a newer crowdseg"));
    assert!(message("\"marks\":[3]", "\"marks\":[9]").contains("the labels of 'sim-b'"));
    assert!(message("\"utterances\":5", "\"utterances\":4000000000").contains("'shop-talk'"));
    assert!(message("\"threshold\":0.6", "\"threshold\":6").contains("threshold"));
    assert!(message("\"threshold\"", "\"thresh\"").contains("line 3"));
    assert!(open(&VERSION_1[..900]).unwrap_err().to_string().starts_with("p.crowdseg: this project is damaged"));
}

#[test]
fn redaction_removes_names_and_text_and_changes_no_number() {
    let project = open(VERSION_1).unwrap();
    let (nameless, textless) = (project.without_names(), project.without_text());
    assert!(!nameless.to_json().contains("sim-"));
    for text in ["shop-talk", "greeting", "Customer", "loaf", "bakery", "clear shift", "invented"] {
        assert!(VERSION_1.contains(text) && !textless.to_json().contains(text), "{text}");
    }
    for copy in [nameless, textless] {
        assert_eq!(numbers(&open(&copy.to_json()).unwrap()), numbers(&project));
    }
}

#[test]
fn a_vote_flipped_back_is_no_edit_and_a_contradicting_merge_keeps_both() {
    let mut project = open(VERSION_1).unwrap();
    assert!(project.has_trials());
    project.set_vote("shop-talk", "sim-c", 0, false);
    assert!(!project.has_trials());
    project.edits.names.insert("sim-c".into(), "sim-a".into());
    let edited = project.edited();
    assert_eq!(edited.corpus.annotators(), ["sim-a", "sim-a (2)"]);
    assert!(edited.conflicts[0].contains("differ after utterance 4"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_changed_digit_is_refused_or_gives_finite_results(which in any::<prop::sample::Index>(), digit in 0..10u8) {
        let digits: Vec<_> = VERSION_1.match_indices(|letter: char| letter.is_ascii_digit()).collect();
        let mut bytes = VERSION_1.as_bytes().to_vec();
        bytes[which.get(&digits).0] = b'0' + digit;
        if let Ok(project) = Project::from_json("p", &bytes) {
            let analysis = project.analysis();
            let posterior = analysis.posterior(0, crowdseg_analysis::Method::DcdHmm).unwrap();
            prop_assert!(posterior.iter().all(|p| (0.0..=1.0).contains(p)));
        }
    }
}

#[test]
fn a_file_written_in_pieces_is_the_same_file() {
    let conversations = ["<a>", "b"].map(|name| crowdseg_core::Conversation::new(name, 3, Vec::new()));
    let mut project = Project::new(crowdseg_core::Corpus::new(conversations));
    project.title = r#""corpus":{"conversations":[]"#.into();
    let [before, after] = project.json_around_conversations();
    let between = crowdseg_analysis::project::conversations_json(&project.corpus.conversations);
    assert_eq!(before + &between + &after, project.to_json());
}
