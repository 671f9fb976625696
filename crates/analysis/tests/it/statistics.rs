//! The tables of consistency, agreement, references, descriptions and cues, on a corpus small enough to work by hand.

use crowdseg_analysis::questions::agreement::coefficients;
use crowdseg_analysis::questions::answer::descriptions::described;
use crowdseg_analysis::questions::cues::rates;
use crowdseg_analysis::{Analysis, Input, Method, Settings, Stage};
use crowdseg_core::{Annotation, Conversation, Corpus, Utterance};
use crowdseg_formats::{Choices, Kind, Source, read};

/// The majority accepts sites 1 and 4 of the long call, and site 0 of the short one, which has no transcript.
fn corpus() -> Corpus {
    let call = |name, sites, marks: [&[u32]; 3]| {
        let annotations =
            ["A", "B", "C"].into_iter().zip(marks).map(|(who, marks)| Annotation::complete(who, sites, marks.to_vec()));
        Conversation::new(name, sites + 1, annotations.collect())
    };
    let mut long = call("long", 6, [&[1, 4], &[1, 3, 4], &[1, 2]]);
    long.references = vec![Annotation::complete("gold", 6, [1, 5])];
    for text in ["One", "two", "[.8] So three", "[.2] four", "five", "And six", "seven"] {
        let mut utterance = Utterance::default();
        utterance.text = text.into();
        long.transcript.push(utterance);
    }
    Corpus::new([long, call("short", 2, [&[0], &[0, 1], &[]])])
}

/// Some columns of a table, each row as one string, rounded to two places.
pub fn rows(analysis: &Analysis, name: &str, columns: &str) -> Vec<String> {
    let table = crate::computed(analysis, name);
    let table = table.select_columns(&columns.split(' ').collect::<Vec<_>>());
    table
        .rows()
        .map(|row| row.iter().map(|cell| cell.display(Kind::Decimals(2))).collect::<Vec<_>>().join(" "))
        .collect()
}

pub fn analysis() -> Analysis {
    Analysis::new(corpus(), Settings::default())
}

#[test]
fn the_majority_ranks_annotators_by_their_f_scores() {
    let analysis = analysis();
    let matrix = rows(&analysis, "dominance", "method annotator other wins losses");
    assert_eq!(matrix[..3], ["majority A B 2 0", "majority A C 2 0", "majority B C 2 0"]);
    assert_eq!(rows(&analysis, "consistency", "method i si dc exact draws")[0], "majority 0 0 1.00 1 9999");
    // Two shuffles of three scores agree with chance 1/6; three pairs of coins do with chance 1/8.
    let p = |column| rows(&analysis, "consistency", column)[0].parse::<f64>().unwrap();
    assert!((p("dc_p_shuffle") - 1.0 / 6.0).abs() < 0.02 && (p("dc_p_coin") - 0.125).abs() < 0.02);
}

#[test]
fn agreement_is_given_per_conversation_and_pooled() {
    let analysis = analysis();
    assert_eq!(
        rows(&analysis, "agreement", "conversation sites all boundary df"),
        ["long 6 0.83 0.83 5", "short 2 0.67 0.67 1"]
    );
    assert_eq!(rows(&analysis, "agreement_summary", "measure pooled mean min")[0], "all 0.79 0.75 0.67");
    assert_eq!(rows(&analysis, "pairs", "reference hypothesis b")[..3], ["A B 0.67", "A C 0.33", "B A 0.67"]);
    assert_eq!(rows(&analysis, "pairs_overall", "reference hypothesis b")[0], "A B 0.60");
    assert_eq!(
        rows(&analysis, "habits", "annotator method sensitivity false_alarms mean_length")[0],
        "A majority 1.00 0.00 2.00"
    );
}

#[test]
fn an_undefined_coefficient_is_explained() {
    let silent = Conversation::new("c", 5, vec![Annotation::complete("A", 4, []), Annotation::complete("B", 4, [])]);
    let analysis = Analysis::new(Corpus::new([silent]), Settings::default());
    let row = &rows(&analysis, "agreement", "all alpha note")[0];
    assert!(row.starts_with("1.00 – Krippendorff's α, Fleiss's κ, Mean Cohen's κ: every label is the same"), "{row}");
    assert!(coefficients::paradox(&analysis.agreement().unwrap().pooled).unwrap().contains("α is undefined"));
}

#[test]
fn a_reference_is_scored_exactly_and_within_the_tolerance() {
    let scores = rows(&analysis(), "references_overall", "method annotator f_score near_f_score");
    assert_eq!([&scores[0], &scores[scores.len() - 2]], ["majority – 0.50 1.00", "– B 0.40 0.80"]);
}

#[test]
fn cues_are_scored_where_there_is_a_transcript_and_follow_their_settings() {
    let analysis = analysis();
    let scores = rows(&analysis, "scores_overall", "segmenter recall precision");
    assert_eq!([&scores[0], &scores[1], &scores[5]], ["cue 1.00 1.00", "pause 0.50 0.50", "annotators 0.83 0.72"]);
    assert_eq!(
        rows(&analysis, "scores_by_strength", "strength sites recall precision")[3..6],
        ["1 2.00 0.50 0.50", "2 1.00 0.00 0.00", "3 1.00 1.00 0.50"]
    );
    let cues = rows(&analysis, "cues", "conversation utterance cue pause np cue_word");
    assert_eq!([&cues[1], &cues[6]], ["long 2 1 1 – so", "short 1 – – – –"]);

    analysis.compute(Stage::Rankings, &mut |_| ());
    let mut settings = Settings::default();
    (settings.cue_words, settings.minimum_pause) = ("five".into(), 0.2);
    let revised = analysis.revised(Input::new(analysis.corpus().clone(), settings));
    assert!(revised.has(Stage::Rankings) && !revised.has(Stage::Cues));
    assert_eq!(rows(&revised, "scores", "segmenter recall precision")[..2], ["cue 0.00 0.00", "pause 0.50 1.00"]);
    let sentence = rates::best_segmenter(&rates::mean_rates(&revised), Method::Majority);
    assert!(
        sentence.starts_with(
            "“Pauses” comes closest to the majority vote: it finds 50% of the boundaries, and 100% of its"
        )
    );
}

#[test]
fn a_description_that_ends_late_stays_with_the_segment_that_it_describes() {
    let mut late = Annotation::complete("A", 9, [5]);
    late.descriptions = [(5, "greetings".into()), (9, "goodbyes".into())].into();
    let found = described(&Conversation::new("c", 10, vec![late]), &[4, 8]);
    let placed: Vec<_> = found.iter().map(|one| (one.utterances.clone(), &*one.descriptions[0].2)).collect();
    assert_eq!(placed, [(0..=4, "greetings"), (9..=9, "goodbyes")]);
}

#[test]
fn the_invented_example_reads_cleanly_and_fills_every_table() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/invented-kite-stories");
    let source = |name: &str| Source::new(name, std::fs::read(folder.join(name)).unwrap());
    let sources = ["invented-transcript.csv", "model-coded-noun-phrases.csv", "simulated-labels.csv"].map(source);
    let import = read(&sources, &Corpus::default(), &Choices::default(), &mut |_| ());
    assert_eq!(import.refusals, []);
    let analysis = Analysis::new(import.corpus, Settings::default());
    for name in ["descriptions", "dominance", "vote_levels", "references", "clauses", "pause_curve"] {
        assert!(!crate::computed(&analysis, name).is_empty(), "{name}");
    }
    assert_eq!(
        rows(&analysis, "scores_overall", "segmenter"),
        ["np", "cue", "pause", "any", "at_least_two", "all", "annotators"]
    );
    assert_eq!(rows(&analysis, "clauses", "clause link")[1..3], ["2 coreference", "3 inference"]);
}
