//! Random corpora in each form, among columns that mean nothing and under shuffled headings: right or a question, never wrong.
//!
//! `DECOY_ROUNDS=20000 cargo test -p crowdseg-formats decoys` runs it for longer.

use crowdseg_formats::{Choices, Import};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::support::{answered, import, sources};

/// The last heading of each kind is one that the reader does not know.
const CONVERSATION: &[&str] = &["conversation", "Story ID", "movieName", "stimulus", "doc", "opus"];
const ANNOTATOR: &[&str] = &["annotator", "subid", "Participant", "rater_id", "coder", "vp"];
const UTTERANCE: &[&str] = &["utterance", "sentence_no", "Line", "turn", "word_number", "satz"];
const LABEL: &[&str] = &["label", "is_boundary", "Answer", "boundary", "response", "grenze"];
const TIME: &[&str] = &["time", "bpTime", "BoundaryTime(s)", "seconds", "onset", "zeit"];

/// One annotator's marks on one conversation, as the numbers of the utterances that end a segment.
pub struct Pass {
    pub conversation: &'static str,
    pub annotator: String,
    pub length: u32,
    pub marks: Vec<u32>,
}

impl Pass {
    /// The time of a press: not on the edge of a bin, and at another fraction each time.
    pub fn seconds(&self, mark: u32) -> f64 {
        f64::from(mark * 3000 + (mark * mark * 37 + self.marks[0] * 101) % 997 + 1) / 1000.0
    }
}

pub fn passes(random: &mut impl RngExt) -> Vec<Pass> {
    let (people, are_numbered) = (random.random_range(3..7), random.random_bool(0.5));
    let mut passes = Vec::new();
    for &conversation in &["garden", "kitchen", "walk"][..random.random_range(2..=3)] {
        let length = random.random_range(14..40);
        let truth: Vec<bool> = (0..length).map(|_| random.random_bool(0.25)).collect();
        for person in 0..people {
            let annotator = if are_numbered {
                format!("an{}", person + 1)
            } else {
                ["ada", "ben", "cyd", "dev", "eli", "fay"][person].into()
            };
            let is_marked = |&site: &u32| {
                site == 2 || site == 9 || random.random_bool(if truth[site as usize] { 0.8 } else { 0.05 })
            };
            passes.push(Pass { conversation, annotator, length, marks: (1..length).filter(is_marked).collect() });
        }
    }
    passes
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Long,
    Wide,
    Rows,
    Marks,
    Lists,
    Lengths,
    Segments,
    Presses,
    TimeLists,
    Track,
    Turk,
}

const SHAPES: [Shape; 11] = {
    use Shape::*;
    [Long, Wide, Rows, Marks, Lists, Lengths, Segments, Presses, TimeLists, Track, Turk]
};

/// A table's headings, and then its rows.
fn table(shape: Shape, passes: &[Pass], random: &mut impl RngExt) -> Vec<Vec<String>> {
    let mut pick = |headings: &[&str]| headings.choose(random).unwrap().to_string();
    let longest = passes.iter().map(|pass| pass.length).max().unwrap();
    let numbered = |stem: &str| Vec::from_iter((1..=longest).map(|number| format!("{stem}{number}")));
    let label = |pass: &Pass, number: u32| u8::from(pass.marks.contains(&number) || number == pass.length).to_string();
    let keys = vec![pick(CONVERSATION), pick(ANNOTATOR)];
    let headings = match shape {
        Shape::Wide => {
            let crowd: Vec<&[Pass]> = passes.chunk_by(|a, b| a.conversation == b.conversation).collect();
            let mut rows = vec![
                [keys[0].clone(), pick(UTTERANCE)]
                    .into_iter()
                    .chain(crowd[0].iter().map(|pass| pass.annotator.clone()))
                    .collect(),
            ];
            for (own, number) in crowd.into_iter().flat_map(|own| (1..=own[0].length).map(move |number| (own, number)))
            {
                rows.push(
                    [own[0].conversation.into(), number.to_string()]
                        .into_iter()
                        .chain(own.iter().map(|pass| label(pass, number)))
                        .collect(),
                );
            }
            return rows;
        }
        Shape::Long => [keys, vec![pick(UTTERANCE), pick(LABEL)]].concat(),
        Shape::Rows => [keys, numbered("u")].concat(),
        Shape::Marks => [keys, vec![pick(UTTERANCE)]].concat(),
        Shape::Lists => [keys, vec![pick(&["boundaries", "Marks", "grenzen"])]].concat(),
        Shape::Lengths => [keys, vec![pick(&["masses", "segment lengths"])]].concat(),
        Shape::Segments => [keys, vec!["first".into(), "last".into()]].concat(),
        Shape::Presses | Shape::TimeLists => [keys, vec![pick(TIME)]].concat(),
        Shape::Track => [keys, vec![pick(&["start", "onset"]), pick(&["end", "offset"])]].concat(),
        Shape::Turk => [vec!["Input.story".into(), "WorkerId".into()], numbered("Answer.utt")].concat(),
    };
    let mut rows = vec![headings];
    for pass in passes {
        let edges: Vec<u32> = [&[0], &pass.marks[..], &[pass.length]].concat();
        let time = |edge: u32| if edge == 0 || edge == pass.length { f64::from(edge * 3) } else { pass.seconds(edge) };
        let listed = |items: Vec<String>| vec![vec![items.join(", ")]];
        let own: Vec<Vec<String>> = match shape {
            Shape::Long => (1..=pass.length).map(|number| vec![number.to_string(), label(pass, number)]).collect(),
            Shape::Marks => pass.marks.iter().map(|mark| vec![mark.to_string()]).collect(),
            Shape::Lists => listed(pass.marks.iter().map(u32::to_string).collect()),
            Shape::Lengths => listed(edges.windows(2).map(|two| (two[1] - two[0]).to_string()).collect()),
            Shape::Segments => edges.windows(2).map(|two| vec![(two[0] + 1).to_string(), two[1].to_string()]).collect(),
            Shape::Presses => pass.marks.iter().map(|&mark| vec![time(mark).to_string()]).collect(),
            Shape::TimeLists => listed(pass.marks.iter().map(|&mark| time(mark).to_string()).collect()),
            Shape::Track => {
                edges.windows(2).map(|two| vec![time(two[0]).to_string(), time(two[1]).to_string()]).collect()
            }
            _ => vec![
                (1..=longest)
                    .map(|number| if number > pass.length { String::new() } else { label(pass, number) })
                    .collect(),
            ],
        };
        rows.extend(
            own.into_iter().map(|cells| [vec![pass.conversation.into(), pass.annotator.clone()], cells].concat()),
        );
    }
    rows
}

/// Adds ids, counters, ratings, flags, constants and reaction times.
fn add_decoys(shape: Shape, rows: &mut [Vec<String>], random: &mut impl RngExt) {
    for kind in (0..7).filter(|_| random.random_bool(0.25)).collect::<Vec<_>>() {
        let headings: &[&str] = match kind {
            0 => &["id", "record", ""],
            1 => &["n", "count", "nth"],
            2 => &["confidence", "liking", "difficulty"],
            // Beside columns of annotators, one of yes and no under an unknown heading is just another.
            3 if shape == Shape::Wide => &["flag", "checked"],
            3 => &["flag", "checked", "loud"],
            4 => &["version", "lab"],
            5 => &["rt", "delay"],
            _ => &["date", "saved"],
        };
        rows[0].push(headings.choose(random).unwrap().to_string());
        let mut run = 0;
        for at in 1..rows.len() {
            let keys = if shape == Shape::Wide { 1 } else { 2 };
            run = if rows[at][..keys] == rows[at - 1][..keys] { run + 1 } else { 1 };
            rows[at].push(match kind {
                0 => at.to_string(),
                1 => run.to_string(),
                2 => random.random_range(1..=5).to_string(),
                3 => random.random_range(0..=1).to_string(),
                4 => "3".into(),
                5 => format!("{:.3}", random.random_range(0.2..3.0)),
                _ => "2026-03-04".into(),
            });
        }
    }
}

fn is_right(import: &Import, passes: &[Pass], is_timed: bool) -> bool {
    let holds = |pass: &Pass| {
        let conversation = &import.corpus.conversations[import.corpus.position(pass.conversation)?];
        let own = conversation.annotations.iter().find(|one| one.annotator == pass.annotator)?;
        Some(match is_timed {
            true => own.times.iter().map(|mark| mark.seconds).eq(pass.marks.iter().map(|&mark| pass.seconds(mark))),
            false => {
                conversation.utterances == pass.length
                    && own.is_complete(pass.length - 1)
                    && own.marks.iter().map(|site| site + 1).eq(pass.marks.iter().copied())
            }
        })
    };
    import.refusals.is_empty()
        && import.corpus.annotations().count() == passes.len()
        && passes.iter().all(|pass| holds(pass) == Some(true))
}

#[test]
fn a_corpus_among_decoys_is_read_rightly_or_asked_about() {
    let rounds = std::env::var("DECOY_ROUNDS").map_or(660, |rounds| rounds.parse().unwrap());
    let mut random = crowdseg_core::random::stream(1, "decoys");
    let (mut right, mut offered, mut wrong) = (0, 0, Vec::new());
    for shape in SHAPES.into_iter().cycle().take(rounds) {
        let passes = passes(&mut random);
        let mut rows = table(shape, &passes, &mut random);
        add_decoys(shape, &mut rows, &mut random);
        let mut order: Vec<usize> = (0..rows[0].len()).collect();
        order.shuffle(&mut random);
        let mut writer = csv::Writer::from_writer(Vec::new());
        rows.iter().for_each(|row| writer.write_record(order.iter().map(|&column| &row[column])).unwrap());
        let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();

        let is_timed = [Shape::Presses, Shape::TimeLists, Shape::Track].contains(&shape);
        let lengths = passes
            .chunk_by(|a, b| a.conversation == b.conversation)
            .map(|own| format!("{},{}\n", own[0].conversation, own[0].length));
        let lengths = format!("conversation,length\n{}", lengths.collect::<String>());
        let files = sources(&[("study.csv", &*text), ("lengths.csv", &*lengths)][..if is_timed { 1 } else { 2 }]);
        let read = import(&files, &Choices::default());
        if is_right(&read, &passes, is_timed) {
            right += 1;
        } else if read.refusals.is_empty() {
            wrong.push(format!(
                "{shape:?} {}\n{}",
                read.files.last().unwrap().sentence,
                Vec::from_iter(text.lines().take(4)).join("\n")
            ));
        } else {
            offered += usize::from(answered(&files).iter().any(|read| is_right(read, &passes, is_timed)));
        }
    }
    println!("of {rounds}: {right} right, {offered} with the right reading among those offered");
    assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), wrong[..wrong.len().min(12)].join("\n\n"));
    assert!(right * 4 > rounds * 3 && (right + offered) * 10 > rounds * 9, "{right} right and {offered} offered");
}
