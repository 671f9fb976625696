//! The exercise as a task of one conversation, and the students' answers as answer files.

use crowdseg_core::collection::{Issued, Item, Line, Task};
use crowdseg_core::{Annotation, Corpus};
use crowdseg_formats::collect::{Answer, Mark, Person, Work, digest, issue, task_file};
use crowdseg_formats::{Choices, CountFrom, Form, Source, read};

use super::{Exercise, MOST_BYTES};

const MOST_ANSWERS: usize = 500;
const NO_ANSWERS: &str = "There are no answers. Write each like this: s1: 3, 7, 12.";

pub const INSTRUCTION: &str = "Divide the text into segments, so that in each the speaker is doing one thing. Mark the \
                               last utterance of each segment, and say in a few words what the segment does.";

impl Exercise {
    /// The exercise as a task, or in a sentence why it is none.
    pub fn task(&self) -> Result<Issued, String> {
        let lines = self.utterances.iter().map(|text| Line { text: text.clone(), ..Line::default() });
        let task = Task {
            title: self.name().into(),
            instructions: INSTRUCTION.into(),
            asks_descriptions: true,
            items: vec![Item { name: self.name().into(), utterances: lines.collect(), ..Item::default() }],
            ..Task::default()
        };
        issue(task, None).map_err(|_| "There is no text to be marked. Paste one first.".into())
    }

    /// The answer that was marked on screen. `device` tells this student from a namesake, and `saved` is the time.
    pub fn answer_file(&self, name: &str, device: &str, saved: &str) -> Result<Source, String> {
        let Issued { task, .. } = self.task()?;
        let words = |end: u32| self.description(self.segment(end).start).to_owned();
        let work = Work {
            finished: true,
            marks: self.marks.iter().map(|&site| Mark { at: f64::from(site + 1), description: words(site) }).collect(),
            last_description: words(self.utterances.len() as u32 - 1),
            item: task.items[0].clone(),
            ..Work::default()
        };
        Ok(Answer::new(&task, person(name.trim(), device), saved, vec![work]).file())
    }

    /// The task's file, and an answer file for each line such as `s1: 3, 7, 12`; or what is wrong with the lines.
    /// A later batch thus joins this one, and replaces only the answers of those whom it names again.
    pub fn typed_files(&self, answers: &str, saved: &str) -> Result<Vec<Source>, String> {
        let issued = self.task()?;
        let file_of = |annotation: &Annotation| {
            let marks =
                annotation.marks.iter().map(|site| Mark { at: f64::from(site + 1), description: String::new() });
            let item = issued.task.items[0].clone();
            let work = Work { finished: true, marks: marks.collect(), item, ..Work::default() };
            Answer::new(&issued.task, person(&annotation.annotator, "paper"), saved, vec![work]).file()
        };
        let typed = self.read_typed(answers)?;
        let everyone = typed.conversations.iter().flat_map(|conversation| conversation.everyone());
        Ok(everyone.map(file_of).chain([task_file(&issued)]).collect())
    }

    fn read_typed(&self, answers: &str) -> Result<Corpus, String> {
        if answers.len() > MOST_BYTES || answers.lines().count() > MOST_ANSWERS {
            return Err(format!(
                "At most {MOST_ANSWERS} answers can be pasted at once. Add the rest as a second batch."
            ));
        }
        let mut choices = Choices::default();
        choices.lengths.insert(self.name().into(), self.utterances.len() as u32);
        let file = choices.files.entry("Answers".into()).or_default();
        file.form = Some(Form::Marks);
        file.conversation = Some(self.name().into());
        // The handout counts from 1, so a 0 is a slip and no reason to shift everyone's marks.
        file.count_from = Some(CountFrom::One);
        let sources = [Source::new("Answers", answers.as_bytes().into())];
        let import = read(&sources, &Corpus::default(), &choices, &mut |_| ());
        match import.refusals.first() {
            Some(refusal) => Err(refusal.to_string()),
            None if import.corpus.names().is_empty() => Err(NO_ANSWERS.into()),
            None => Ok(import.corpus),
        }
    }
}

/// The name is part of the id, since several students may take turns at one device.
fn person(name: &str, device: &str) -> Person {
    Person { id: digest(&format!("{device} {name}")), name: name.into(), former_names: Vec::new() }
}
