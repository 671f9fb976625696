//! What does not vote changes nothing: systems, references, names, text, and a round trip through an export.

use std::sync::Arc;

use crowdseg::{File, LabelFormat, Method, Product};
use crowdseg_analysis::Project;
use crowdseg_core::{Conversation, Corpus};
use crowdseg_formats::Choices;

use super::sample::NAME;
use super::{assert_same_numbers, corpus_of, every_number, numbers, results_of, samples};

const OF_NON_VOTERS: &[&str] = &[
    "systems",
    "system_differences",
    "system_annotators",
    "references",
    "references_overall",
    "reference_audit",
    "reference_places",
];
const OF_TEXT: &[&str] = &[
    "claims",
    "cues",
    "clauses",
    "scores",
    "scores_overall",
    "scores_summary",
    "scores_by_strength",
    "pause_curve",
    "answers",
];

/// All that the voters' results follow from.
fn voters(corpus: &Corpus) -> Vec<Conversation> {
    corpus.conversations.iter().map(|one| one.with_voters(one.annotations.clone())).collect()
}

#[test]
fn a_system_or_a_reference_changes_no_label_however_it_is_told_to_be_one() {
    for sample in samples(20) {
        let alone = voters(&corpus_of(&sample.files, &Choices::default()));
        let together = [sample.files.clone(), sample.non_voters.clone()].concat();
        assert!(voters(&corpus_of(&together, &sample.choices)) == alone);

        let mut by_file = Choices::default();
        for file in &sample.non_voters {
            by_file.files.entry(file.name.clone()).or_default().holds_systems = true;
        }
        assert!(voters(&corpus_of(&together, &by_file)) == alone);

        let mut in_one_file = sample.files.clone();
        let rows = String::from_utf8_lossy(&sample.non_voters[0].bytes).replace('\n', ",\n");
        in_one_file[0].bytes.extend(rows.split_once('\n').unwrap().1.bytes());
        assert!(voters(&corpus_of(&in_one_file, &sample.choices)) == alone);

        let saved = corpus_of(&sample.files, &Choices::default());
        let added = crowdseg_formats::read(&sample.non_voters, &saved, &sample.choices, &mut |_| ());
        assert!(added.refusals.is_empty() && voters(&added.corpus) == alone);
    }
}

#[test]
fn nor_any_number_but_its_own_scores() {
    for sample in samples(3) {
        let mut alone = sample.project.clone();
        alone.corpus = corpus_of(&sample.files, &Choices::default());
        let [mut with, without] = [&sample.project, &alone].map(|it| every_number(&results_of(it), OF_NON_VOTERS));
        // A reference has a row of its own there.
        with.get_mut("held_out").unwrap().retain(|row| without["held_out"].contains(row));
        assert_same_numbers(&with, &without, "taking out a system and a reference");
    }
}

/// The labels after every edit, with nothing laid over them.
fn as_edited(project: &Project) -> Project {
    let mut plain = project.clone();
    plain.settings.learn_from_decisions = false;
    let mut edited = Project::new(plain.edited().corpus);
    edited.settings = plain.settings;
    edited.settings.bin_seconds = None;
    edited
}

#[test]
fn other_names_in_the_files_change_no_number() {
    for sample in samples(3) {
        let project = as_edited(&sample.project);
        let mut renamed = project.clone();
        let names = project.corpus.names();
        // Everyone changes places.
        let other = |name: &str| format!("{NAME}{}", names.len() - names.iter().position(|it| *it == name).unwrap());
        for conversation in renamed.corpus.conversations.iter_mut().map(Arc::make_mut) {
            conversation.everyone_mut().for_each(|one| one.annotator = other(&one.annotator));
            conversation.sort_annotators();
        }
        let attributes = project.corpus.attributes.iter().filter(|(name, _)| names.contains(&name.as_str()));
        renamed.corpus.attributes = Arc::new(attributes.map(|(name, own)| (other(name), own.clone())).collect());
        let [before, after] = [&project, &renamed].map(|it| every_number(&results_of(it), &[]));
        assert_same_numbers(&before, &after, "renaming");
    }
}

fn read_back(project: &Project, format: LabelFormat, beside: &[File]) -> Project {
    let files = results_of(project).export(Product::Annotations(format), Method::default()).unwrap();
    let mut back = Project::new(corpus_of(&[&files, beside].concat(), &Choices::default()));
    back.settings = project.settings.clone();
    back
}

#[test]
fn a_long_table_reads_back_to_the_same_results() {
    for sample in samples(3) {
        let project = as_edited(&sample.project);
        // The times of a transcript are in the transcript.
        let back = read_back(&project, LabelFormat::Long, &sample.files[1..2]);
        assert!(voters(&back.corpus) == voters(&project.corpus));
        let [before, after] = [&project, &back].map(|it| every_number(&results_of(it), OF_TEXT));
        assert_same_numbers(&before, &after, "a round trip");
    }
}

#[test]
fn every_format_reads_back_to_the_same_boundaries_bins_conditions_and_roles() {
    for sample in samples(12) {
        let mut project = as_edited(&sample.project);
        // Only the films suit every format, being judged throughout and timed.
        project.corpus.conversations.retain(|conversation| conversation.timeline.is_some());
        let outline = |project: &Project| {
            let of = |one: &Arc<Conversation>| {
                let roles = [&one.annotations, &one.references, &one.systems]
                    .map(|group| Vec::from_iter(group.iter().map(|it| it.marks.clone())));
                (one.name.clone(), one.timeline, one.stimulus.clone(), one.conditions.clone(), roles)
            };
            Vec::from_iter(project.corpus.conversations.iter().map(of))
        };
        let boundaries = |project: &Project| numbers(&results_of(project).table("consensus").unwrap());
        let is_in_seconds = project.corpus.conversations.iter().all(|one| one.timeline.unwrap().bin_seconds == 1.0);
        for &format in LabelFormat::LOSSLESS {
            let back = read_back(&project, format, &[]);
            assert_eq!(outline(&back), outline(&project), "{format:?}");
            // The consensus goes by the presses' own times, to the second. The other formats hold bins instead.
            if format == LabelFormat::Long || is_in_seconds {
                assert_eq!(boundaries(&back), boundaries(&project), "{format:?}");
            }
        }
    }
}
