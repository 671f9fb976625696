//! The class exercise: a task of one pasted text, whose answers may also come back on paper and be typed in.

use std::collections::BTreeMap;

use crowdseg_analysis::words::{count, list};
use crowdseg_core::collection::{Issued, Line};
use crowdseg_core::{Annotation, Corpus};
use crowdseg_formats::collect::{Answer, Mark, Person, Work, digest, is_same_or_corrected, task_file};
use crowdseg_formats::{Choices, CountFrom, Form, Source, read, sentences};
use serde::{Deserialize, Serialize};

use super::materials::{Material, unlabelled};
use super::outline::Outline;
use super::plan::Plan;
use crate::state::adding::unused_name;
use crate::state::document::Bytes;

const MOST_UTTERANCES: usize = 500;
const MOST_BYTES: usize = 100_000;
const MOST_ANSWERS: usize = 500;

/// A task with these very words is a class exercise.
pub const INSTRUCTION: &str = "Divide the text into segments, so that in each the speaker is doing one thing. Mark the \
                               last utterance of each segment, and say in a few words what the segment does.";

/// As far as it has been typed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Exercise {
    pub title: String,
    pub text: String,
    pub by_sentence: bool,
    /// Lines such as `s1: 3, 7, 12`.
    pub answers: String,
    /// Ticks that were stored with the exercise, until they are saved or discarded.
    pub unsent: Option<Answer>,
}

/// The conversation that an exercise's answers go to.
#[derive(Clone, Debug, PartialEq)]
pub struct Destination {
    pub name: String,
    /// Why that is not the title, if it is not.
    pub remark: Option<String>,
}

/// Typed answers, as they were understood.
#[derive(Clone, Debug, PartialEq)]
pub struct Typed {
    answers: Vec<Annotation>,
    pub cautions: Vec<String>,
}

/// An exercise has no recordings.
impl Bytes for () {
    fn size(&self) -> f64 {
        0.0
    }
}

impl Exercise {
    /// The title, or a stand-in.
    pub fn name(&self) -> &str {
        Some(self.title.trim()).filter(|title| !title.is_empty()).unwrap_or("Exercise")
    }

    /// A line each, or a sentence where that is asked for or there is one line. There are none, or at least two.
    pub fn utterances(&self) -> Result<Vec<String>, String> {
        let [most, bytes] = [count(MOST_UTTERANCES, "line"), count(MOST_BYTES, "byte")];
        let too_long = format!("An exercise holds at most {most} and {bytes}. Use a shorter passage.");
        if self.text.len() > MOST_BYTES {
            return Err(too_long);
        }
        let mut lines = Vec::from_iter(self.text.lines().map(|line| line.trim().to_owned()));
        lines.retain(|line| !line.is_empty());
        if self.by_sentence || lines.len() == 1 {
            lines =
                sentences(&self.text).map(|sentence| Vec::from_iter(sentence.split_whitespace()).join(" ")).collect();
            lines.retain(|line| !line.is_empty());
        }
        match lines.len() {
            1 => Err("That is a single line or sentence, so it cannot be divided. Put each part on a line of its own."
                .into()),
            count if count > MOST_UTTERANCES => Err(too_long),
            _ => Ok(lines),
        }
    }

    /// The text decides and not the title, so that correcting either leaves the class in one conversation.
    pub fn destination(&self, corpus: &Corpus) -> Destination {
        let own = self.utterances().unwrap_or_default();
        let tasks = || corpus.collection.tasks.iter().map(|issued| &issued.task);
        // Every version that went out must fit, or corrections could add up to a text whose answers are refused.
        let has_this_text = |name: &str| {
            let known =
                corpus.position(name).map(|at| &corpus.conversations[at]).map(|known| match &known.transcript[..] {
                    [] => known.utterances as usize == own.len(),
                    transcript => is_same_or_corrected(transcript.iter().map(|said| &said.text), &own),
                });
            let versions = tasks().flat_map(|task| &task.items).filter(|item| item.name == name);
            let fits = versions.map(|item| is_same_or_corrected(item.utterances.iter().map(|line| &line.text), &own));
            fits.chain(known).reduce(|all, one| all && one)
        };
        let title = self.name();
        let exercises = tasks().filter(|task| task.instructions == INSTRUCTION).flat_map(|task| &task.items);
        let mut names = [title].into_iter().chain(exercises.map(|item| item.name.as_str()));
        let (name, why) = match names.find(|name| has_this_text(name) == Some(true)) {
            Some(name) => (name.to_owned(), "which is the name that this text had first".into()),
            None => (
                unused_name(title, |name| has_this_text(name).is_some()),
                format!("because a different text already has the name “{title}”"),
            ),
        };
        let remark = (name != title && !own.is_empty()).then(|| format!("The answers will go to “{name}”, {why}."));
        Destination { name, remark }
    }

    /// The task, with its one conversation under this name; or in sentences why there is none.
    pub fn issued(&self, name: &str) -> Result<Issued, String> {
        let lines = self.utterances().unwrap_or_default().into_iter().map(|text| Line { text, ..Line::default() });
        let instructions = Some(INSTRUCTION.into());
        let plan = Plan { title: self.name().into(), instructions, asks_descriptions: true, ..Plan::default() };
        let conversation = unlabelled(name, &Vec::from_iter(lines));
        let material = Material::<()> { conversation, recording: None, missing: None };
        Outline::new(plan, &[material]).issue(&BTreeMap::new())
    }

    /// Reads the typed answers as any file of marks is read, or says what is wrong with them.
    pub fn typed(&self) -> Result<Typed, String> {
        const NAME: &str = "Answers";
        let utterances = self.utterances().unwrap_or_default().len();
        if utterances == 0 {
            return Err("Choose the text first.".into());
        } else if self.answers.len() > MOST_BYTES || self.answers.lines().count() > MOST_ANSWERS {
            return Err(format!("At most {MOST_ANSWERS} answers are read at once. Add the rest as a second batch."));
        }
        let is_nameless =
            |line: &str| !line.trim().is_empty() && !line.contains(|it: char| it.is_alphabetic() || it == ':');
        if let Some(row) = self.answers.lines().position(is_nameless) {
            return Err(format!("{NAME}, row {}: there is no name. Write each answer like this: s1: 3, 7.", row + 1));
        }
        let mut choices = Choices::default();
        choices.lengths.insert(NAME.into(), utterances as u32);
        let file = choices.files.entry(NAME.into()).or_default();
        file.form = Some(Form::Marks);
        file.conversation = Some(NAME.into());
        // The handout counts from 1, so a 0 is a slip and no reason to shift everyone's marks.
        file.count_from = Some(CountFrom::One);
        let source = Source::new(NAME, self.answers.as_bytes().into());
        let import = read(&[source], &Corpus::default(), &choices, &mut |_| ());
        if let Some(refusal) = import.refusals.first() {
            // The reader's remedies are for files, and speak of choices that this page does not have.
            let row = refusal.place.split(',').next().filter(|row| !row.is_empty());
            let place = row.map_or(NAME.into(), |row| format!("{NAME}, {row}"));
            let found = refusal.found.split(&format!(" of '{NAME}'")).next().unwrap_or_default();
            return Err(format!("{place}: {found}. Write a name, a colon, and numbers from 1 to {utterances}."));
        }
        let answers = Vec::from_iter(import.corpus.conversations.iter().flat_map(|it| it.everyone()).cloned());
        if answers.is_empty() {
            return Err("There is no answer yet. Write each like this: s1: 3, 7.".into());
        }
        let cautions = import.notes.iter().filter(|note| note.is_caution()).map(|note| format!("{note}."));
        Ok(Typed { answers, cautions: cautions.collect() })
    }
}

impl Typed {
    pub fn summary(&self) -> String {
        let one = |it: &Annotation| format!("{} ({})", it.annotator, count(it.marks.len(), "mark"));
        let each = Vec::from_iter(self.answers.iter().map(one));
        format!("Read as {}: {}.", count(each.len(), "answer"), list(&each, 6))
    }

    /// An answer file for each student, and the task's. A later batch thus replaces only those whom it names again.
    pub fn files(&self, issued: &Issued, corpus: &Corpus, saved: &str) -> Vec<Source> {
        let file = |annotation: &Annotation| {
            let mut earlier = corpus.collection.receipts.iter().map(|receipt| &receipt.annotator);
            let typed = &annotation.annotator;
            let name = earlier.find(|name| name.to_lowercase() == typed.to_lowercase()).unwrap_or(typed);
            let marks =
                annotation.marks.iter().map(|site| Mark { at: f64::from(site + 1), description: String::new() });
            let work =
                Work { finished: true, marks: marks.collect(), item: issued.task.items[0].clone(), ..Work::default() };
            Answer::new(&issued.task, person(name, "paper"), saved, vec![work]).file()
        };
        self.answers.iter().map(file).chain([task_file(issued)]).collect()
    }
}

/// The name is part of the id, since several students may share a device.
pub fn person(name: &str, device: &str) -> Person {
    Person { id: digest(&format!("{device} {name}")), name: name.into(), former_names: Vec::new() }
}

#[cfg(test)]
mod tests;
