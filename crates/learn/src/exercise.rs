//! The class exercise: a text cut into numbered utterances, and one student's ticks on it.

mod editing;
mod files;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crowdseg_core::words::grouped;
use crowdseg_formats::sentences;
pub use files::INSTRUCTION;
use serde::{Deserialize, Serialize};

const MOST_UTTERANCES: usize = 500;
const MOST_BYTES: usize = 100_000;

pub const SAMPLE: &str = "So last Saturday I finally decided to fix the bike.\n\
    It had been in the shed since March.\n\
    Both tyres were flat, and the chain had gone orange.\n\
    I found the pump, but not the little adapter.\n\
    Anyway, my neighbour looked over the fence.\n\
    She used to race, years ago.\n\
    She still has the medals in her kitchen.\n\
    And she said, bring it round.\n\
    Her garage is like an operating theatre.\n\
    Every tool has its own hook.\n\
    She had the chain off in a minute.\n\
    The tyres took a bit longer.\n\
    By the way, did I tell you that they are closing the bridge?\n\
    It will be shut for the whole summer.\n\
    The bus has to go round by the mill.\n\
    So that is why I need the bike.\n\
    I rode it to work on Monday.\n\
    It took twenty minutes.\n\
    And then, of course, it rained all the way home.";

/// A text to segment, and one person's answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Exercise {
    /// The name of the conversation that it becomes.
    pub title: String,
    utterances: Vec<String>,
    marks: BTreeSet<u32>,
    /// By the segment's first utterance, so that a description stays in place when its segment is cut short.
    descriptions: BTreeMap<u32, String>,
    /// The answer from before an edit that left some of its ticks without their utterance.
    set_aside: Option<editing::Marked>,
}

/// Each sentence on one line, with single spaces.
fn sentence_lines(text: &str) -> Vec<String> {
    let lines = sentences(text).map(|sentence| Vec::from_iter(sentence.split_whitespace()).join(" "));
    lines.filter(|line| !line.is_empty()).collect()
}

fn cut(text: &str, by_sentence: bool) -> Result<Vec<String>, String> {
    let too_long = format!(
        "An exercise holds at most {MOST_UTTERANCES} utterances and {} bytes. Use a shorter passage.",
        grouped(MOST_BYTES as u64)
    );
    if text.len() > MOST_BYTES {
        return Err(too_long);
    }
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from).collect();
    let utterances = if by_sentence || lines.len() == 1 { sentence_lines(text) } else { lines };
    match utterances.len() {
        1 => Err("That is a single utterance. Put each on a line of its own.".into()),
        count if count > MOST_UTTERANCES => Err(too_long),
        _ => Ok(utterances),
    }
}

impl Exercise {
    /// Takes a text, with an utterance a line, or a sentence where that is asked for or there is one line. Ticks and
    /// descriptions follow their utterances. A refused text leaves no utterances.
    pub fn set_text(&mut self, text: &str, by_sentence: bool) -> Result<(), String> {
        let utterances = cut(text, by_sentence);
        self.replace_utterances(utterances.clone().unwrap_or_default());
        utterances.map(drop)
    }

    /// The utterances: none, or at least two.
    pub fn utterances(&self) -> &[String] {
        &self.utterances
    }

    /// Marks that a segment ends with this utterance, or takes that back.
    pub fn toggle(&mut self, site: u32) {
        self.set_aside = None;
        if !self.marks.remove(&site) && (site as usize) + 1 < self.utterances.len() {
            self.marks.insert(site);
        }
    }

    pub fn segment(&self, utterance: u32) -> Range<u32> {
        let start = self.marks.range(..utterance).next_back().map_or(0, |mark| mark + 1);
        start..self.marks.range(utterance..).next().map_or(self.utterances.len() as u32, |mark| mark + 1)
    }

    /// The words for the segment that starts with this utterance.
    pub fn description(&self, first: u32) -> &str {
        self.descriptions.get(&first).map_or("", String::as_str)
    }

    /// Sets those words.
    pub fn describe(&mut self, first: u32, words: String) {
        self.set_aside = None;
        self.descriptions.insert(first, words);
    }

    /// The title, or a stand-in.
    pub fn name(&self) -> &str {
        Some(self.title.trim()).filter(|title| !title.is_empty()).unwrap_or("Exercise")
    }
}
