//! What must hold of any study, tried on seeded ones that mix times, conditions, groups, systems, references, decisions
//! and exclusions. `LAW_SEEDS=50` tries more of them.

mod answer;
mod neutral;
mod non_voters;
mod sample;
mod waiting;

use std::collections::{BTreeMap, BTreeSet};

use crowdseg::{Cell, File, Reader, Results, Table};
use crowdseg_analysis::Project;
use crowdseg_core::Corpus;
use crowdseg_formats::{Choices, read};

use self::sample::Sample;

fn samples(usually: u64) -> impl Iterator<Item = Sample> {
    let seeds = std::env::var("LAW_SEEDS").map_or(usually, |seeds| seeds.parse().unwrap());
    (0..seeds).map(|seed| {
        println!("seed {seed}");
        Sample::new(seed)
    })
}

#[track_caller]
fn corpus_of(files: &[File], choices: &Choices) -> Corpus {
    let import = read(files, &Corpus::default(), choices, &mut |_| ());
    assert_eq!(import.refusals, []);
    import.corpus
}

/// By way of its file, as the command line would get it.
fn results_of(project: &Project) -> Results {
    let mut reader = Reader::default();
    reader.add("project.crowdseg", project.to_json().as_bytes()).unwrap();
    reader.read().unwrap().analyse().unwrap()
}

/// The numbers of each row, with the rows in no particular order.
fn numbers(table: &Table) -> Vec<String> {
    let of_row = |row: Vec<Cell>| String::from_iter(row.iter().filter_map(Cell::number).map(|it| format!("{it:.7} ")));
    let mut rows = Vec::from_iter(table.rows().map(|row| of_row(row).replace("-0.0000000", "0.0000000")));
    rows.sort();
    rows
}

fn every_number(results: &Results, except: &[&str]) -> BTreeMap<&'static str, Vec<String>> {
    let names = crowdseg::tables().map(|table| table.name).filter(|name| !except.contains(name));
    names.map(|name| (name, numbers(&results.table(name).unwrap()))).collect()
}

#[track_caller]
fn assert_same_numbers(one: &BTreeMap<&str, Vec<String>>, other: &BTreeMap<&str, Vec<String>>, after: &str) {
    let differing = Vec::from_iter(other.keys().filter(|name| one[*name] != other[*name]));
    if let Some(&first) = differing.first() {
        assert_eq!(one[first], other[first], "after {after}, these tables differ: {differing:?}");
    }
}

/// The conversation and the utterance of each row that has no 0 in a column, or of every row.
fn places(table: &Table, unless_zero: Option<&str>) -> BTreeSet<(String, u32)> {
    let [conversation, utterance] = ["conversation", "utterance"].map(|name| table.column(name).unwrap());
    let flag = unless_zero.map(|name| table.column(name).unwrap());
    let rows = table.rows().filter(|row| flag.is_none_or(|flag| row[flag].number() == Some(1.0)));
    let place = |row: Vec<Cell>| match &row[conversation] {
        Cell::Text(name) => (name.clone(), row[utterance].number().unwrap() as u32),
        other => panic!("{other:?} is no name"),
    };
    rows.map(place).collect()
}
