use clap::Parser;
use crowdseg::{Reader, Study};

use super::*;
use crate::{Arguments, Command};

fn simulation(flags: &str) -> Result<Simulation, String> {
    let words = ["crowdseg", "simulate"].into_iter().chain(flags.split_whitespace());
    match Arguments::try_parse_from(words).map_err(|error| error.to_string())?.command {
        Command::Simulate(flags) => flags.simulation(),
        _ => unreachable!(),
    }
}

#[test]
fn the_labels_and_the_truth_read_back() {
    let crowd = simulation("--conversations 3 --utterances 30..50 --spammers 1 --fewest-annotators 4").unwrap();
    let mut unwatched = crowd.clone();
    unwatched.crowd.clear();
    let mut reader = Reader::default();
    for (name, simulation) in [("labels.csv", &crowd), ("truth.csv", &unwatched)] {
        let mut bytes = Vec::new();
        write(simulation, &mut bytes).unwrap();
        reader.add(name, bytes.as_slice()).unwrap();
    }
    // A project file holds the whole corpus.
    let simulated = Study::new(crowd.run()).unwrap();
    assert_eq!(reader.read().unwrap().project_file().unwrap(), simulated.project_file().unwrap());
}

#[test]
fn the_labels_have_the_rates_that_were_asked_for() {
    let flags = "--conversations 1 --utterances 100000 --mean-length 10 --length-sd 4 --annotators 3 --slip 0 \
                 --recall 0.9..0.5 --false-alarms 0.02 --granularity -1..0 --spammers 1 --spam-rate 0.3";
    let corpus = simulation(flags).unwrap().run();
    let truth = &corpus.conversations[0].references[0].marks;
    assert!((9800..10_200).contains(&truth.len()));
    let expected = [[0.9 * 0.5, 0.02], [0.7 * 0.75, 0.02], [0.5, 0.02], [0.3, 0.3]];
    assert_eq!(corpus.annotations().count(), expected.len());
    for (annotation, [recall, fallout]) in corpus.annotations().zip(expected) {
        let hits = annotation.marks.iter().filter(|mark| truth.binary_search(mark).is_ok()).count();
        let false_alarms = annotation.marks.len() - hits;
        let other_sites = annotation.judged_sites() as usize - truth.len();
        assert!((hits as f64 / truth.len() as f64 - recall).abs() < 0.02);
        assert!((false_alarms as f64 / other_sites as f64 - fallout).abs() < 0.005);
    }
}

#[test]
fn values_out_of_range_are_refused_by_name() {
    for flags in [
        "--recall 1.5",
        "--slip NaN",
        "--granularity -2..0",
        "--utterances 50..10",
        "--utterances 1",
        "--mean-length inf",
        "--annotators 0",
        "--fewest-annotators 10",
        "--conversations 100000",
    ] {
        let refusal = simulation(flags).unwrap_err();
        assert!(refusal.contains(flags.split(' ').next().unwrap()), "{refusal}");
    }
    assert!(simulation("--conversations 5000 --utterances 200 --annotators 12").is_ok());
}
