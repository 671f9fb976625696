//! An invented story, and a simulated crowd that segments it.

use crowdseg_core::{Annotation, Conversation, random};
use rand::RngExt;

/// Each line, with the chance that a simulated annotator ends a segment after it.
const LINES: [(&str, f64); 12] = [
    ("Last Saturday I finally fixed the bike.", 0.08),
    ("It had been in the shed since March.", 0.02),
    ("Both tyres were flat.", 0.93),
    ("Then my neighbour looked over the fence.", 0.25),
    ("She used to race, years ago.", 0.02),
    ("She still has the medals.", 0.5),
    ("So she said, bring it round.", 0.05),
    ("She had it mended in an hour.", 0.97),
    ("By the way, they are closing the bridge.", 0.02),
    ("The bus has to go round by the mill.", 0.15),
    ("That is why I need the bike.", 0.25),
    ("I rode it to work on Monday.", 0.0),
];

pub const TITLE: &str = "The bike (invented)";
pub const SITES: u32 = LINES.len() as u32 - 1;

pub fn lines() -> [&'static str; LINES.len()] {
    LINES.map(|line| line.0)
}

pub fn marked(seed: u32) -> Conversation {
    let annotate = |(number, name): (u32, char)| {
        let mut generator = random::stream(seed.into(), &format!("story {number}"));
        let marks = (0..SITES).filter(|&site| generator.random_bool(LINES[site as usize].1));
        Annotation::complete(name, SITES, marks)
    };
    Conversation::new(TITLE, SITES + 1, (0..).zip('A'..='F').map(annotate).collect())
}
