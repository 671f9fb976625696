//! The class exercise: a text cut into numbered utterances, and the students' answers as files that the reader takes.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use crowdseg_analysis::words::grouped;
use crowdseg_core::{Corpus, Utterance};
use crowdseg_formats::{Cell, Choices, Column, CountFrom, Export, Form, Source, Style, Table, export, read};
use serde::{Deserialize, Serialize};

const MOST_UTTERANCES: usize = 500;
const MOST_BYTES: usize = 100_000;
const MOST_ANSWERS: usize = 500;

/// An invented story, for trying the exercise.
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
}

/// Cuts after a full stop, question mark or the like, unless a small letter follows or it ends a title or an initial.
fn sentences(text: &str) -> Vec<String> {
    let is_short_form = |word: &str| {
        ["Mr.", "Mrs.", "Ms.", "Dr.", "Prof.", "St.", "e.g.", "i.e.", "vs."].contains(&word)
            || (word.len() == 2 && word != "I." && word.ends_with('.') && word.starts_with(char::is_uppercase))
    };
    let (mut all, mut open) = (Vec::<String>::new(), false);
    let mut words = text.split_whitespace().flat_map(|word| word.split_inclusive(['。', '！', '？'])).peekable();
    while let Some(word) = words.next() {
        match all.last_mut().filter(|_| open) {
            Some(sentence) => sentence.extend([" ", word]),
            None => all.push(word.into()),
        }
        let stops = word
            .trim_end_matches(['"', '\'', '”', '’', ')', '»'])
            .ends_with(['.', '!', '?', '…', '。', '！', '？', '।', '؟']);
        open = !stops || is_short_form(word) || words.peek().is_some_and(|next| next.starts_with(char::is_lowercase));
    }
    all
}

impl Exercise {
    /// Takes a text, with an utterance a line, or a sentence where that is asked for or there is one line. An answer
    /// is kept only while the number of utterances stays. A refused text leaves no utterances.
    pub fn set_text(&mut self, text: &str, by_sentence: bool) -> Result<(), String> {
        let before = std::mem::take(&mut self.utterances).len();
        let too_long = format!(
            "An exercise holds at most {MOST_UTTERANCES} utterances and {} bytes. Use a shorter passage.",
            grouped(MOST_BYTES as u64)
        );
        if text.len() > MOST_BYTES {
            return Err(too_long);
        }
        let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from).collect();
        let utterances = if by_sentence || lines.len() == 1 { sentences(text) } else { lines };
        if utterances.len() != before {
            (self.marks, self.descriptions) = Default::default();
        }
        match utterances.len() {
            1 => return Err("That is a single utterance. Put each on a line of its own.".into()),
            count if count > MOST_UTTERANCES => return Err(too_long),
            _ => self.utterances = utterances,
        }
        Ok(())
    }

    /// The utterances: none, or at least two.
    pub fn utterances(&self) -> &[String] {
        &self.utterances
    }

    /// Marks that a segment ends with this utterance, or takes that back.
    pub fn toggle(&mut self, site: u32) {
        if !self.marks.remove(&site) && (site as usize) + 1 < self.utterances.len() {
            self.marks.insert(site);
        }
    }

    /// The segment that holds an utterance.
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
        self.descriptions.insert(first, words);
    }

    /// The title, or a stand-in.
    pub fn name(&self) -> &str {
        Some(self.title.trim()).filter(|title| !title.is_empty()).unwrap_or("Exercise")
    }

    /// The answer as a long table with the text. The table's name is one for its file.
    pub fn answer(&self, annotator: &str) -> Table {
        let text = |text: &str| Cell::from(text.trim().to_owned());
        let row = |(at, words): (u32, &String)| {
            let segment = self.segment(at);
            let ends = at + 1 == segment.end;
            let description = if ends { self.description(segment.start) } else { "" };
            let [number, label] = [at + 1, ends.into()].map(|number| text(&number.to_string()));
            vec![text(self.name()), text(annotator), number, label, text(words), text(description)]
        };
        let columns = ["conversation", "annotator", "utterance", "label", "text", "description"];
        let columns = columns.map(|name| Column::new(name, name, Style::Text));
        let rows = (0..).zip(&self.utterances).map(row).collect();
        Table::new(format!("{}-{}", self.name(), annotator.trim()), columns.into(), rows)
    }

    /// Lines such as `s1: 3, 7, 12` as a file that names its conversation and holds the text, or what is wrong with
    /// them.
    pub fn collect(&self, answers: &str) -> Result<Vec<u8>, String> {
        if answers.len() > MOST_BYTES || answers.lines().count() > MOST_ANSWERS {
            return Err(format!("At most {MOST_ANSWERS} answers can be pasted here. Add a larger class as files."));
        }
        let mut choices = Choices::default();
        choices.lengths.insert(self.name().into(), self.utterances.len() as u32);
        let file = choices.files.entry("Answers".into()).or_default();
        (file.form, file.conversation) = (Some(Form::Marks), Some(self.name().into()));
        // The handout counts from 1, so a 0 is a slip and no reason to shift everyone's marks.
        file.count_from = Some(CountFrom::One);
        let sources = [Source::new("Answers", answers.as_bytes().into())];
        let mut import = read(&sources, &Corpus::default(), &choices, &mut |_| ());
        if let Some(refusal) = import.refusals.first() {
            return Err(refusal.to_string());
        }
        for conversation in import.corpus.conversations.iter_mut().map(Arc::make_mut) {
            conversation.transcript = vec![Utterance::default(); self.utterances.len()];
            conversation.transcript.iter_mut().zip(&self.utterances).for_each(|(slot, text)| slot.text = text.clone());
        }
        let files = export(&import.corpus, Export::Wide).ok().and_then(|mut files| files.pop());
        files.map(|file| file.bytes).ok_or("There are no answers. Write each like this: s1: 3, 7, 12.".into())
    }
}
