//! One state of someone's work: what undo returns to, and what the browser keeps.

use std::sync::Arc;

use crowdseg_analysis::export::Provenance;
use crowdseg_analysis::export::command::{Command, Files, command};
use crowdseg_analysis::{Method, Project};
use crowdseg_core::{Annotation, Conversation, Utterance};

use super::intake::{Intake, is_pasted};

/// A file's content: in the browser, a blob.
pub trait Bytes: Clone + Default + PartialEq {
    fn size(&self) -> f64;
}

#[derive(Clone, Default)]
pub struct Document<C> {
    pub project: Project,
    pub intake: Arc<Intake<C>>,
    /// Stands for the intake and the corpus read from it, which are too large to compare. Empty before any reading.
    pub files_id: String,
}

impl<C> PartialEq for Document<C> {
    fn eq(&self, other: &Self) -> bool {
        self.files_id == other.files_id && self.overlay() == other.overlay()
    }
}

impl<C> Document<C> {
    /// The project less its corpus: small, and all that most steps change.
    pub fn overlay(&self) -> Project {
        let mut overlay = self.project.clone();
        overlay.corpus = Default::default();
        overlay
    }

    /// These files under another overlay.
    pub fn with_overlay(&self, mut overlay: Project) -> Self {
        overlay.corpus = self.project.corpus.clone();
        Self { project: overlay, intake: self.intake.clone(), files_id: self.files_id.clone() }
    }

    pub fn command(&self, method: Method) -> Command {
        let Intake { base, files, choices, import } = &*self.intake;
        let names: Vec<&str> = files.iter().map(|(name, _)| name.as_str()).collect();
        let are_on_disk = base.conversations.is_empty() && !names.iter().any(|name| is_pasted(name));
        command(&self.project, method, are_on_disk.then_some(Files { names, choices, import }))
    }

    pub fn provenance(&self) -> Provenance {
        Provenance::of(&self.project).with_unread(self.intake.import.refusals.len())
    }
}

impl<C: Bytes> Document<C> {
    /// A project that came without its files.
    pub fn of(project: Project, files_id: impl Into<String>) -> Self {
        Self { intake: Arc::new(Intake::on(project.corpus.clone())), project, files_id: files_id.into() }
    }

    /// This work on other files. What was done to data that is not in them waits for it.
    pub fn with_files(&self, intake: Intake<C>, files_id: String) -> Self {
        let mut project = self.project.clone();
        project.replace_corpus(intake.import.corpus.clone());
        if project.corpus.conversations.is_empty() && intake.files.is_empty() {
            project.title.clear();
            project.credit.clear();
        }
        Self { project, intake: Arc::new(intake), files_id }
    }

    pub fn has_data(&self) -> bool {
        !self.intake.files.is_empty() || !self.project.corpus.conversations.is_empty()
    }

    /// Whether it has data, or work that waits for some.
    pub fn has_work(&self) -> bool {
        self.has_data() || !self.project.waiting().is_empty()
    }

    pub fn is_empty(&self) -> bool {
        !self.has_data() && self.project == Project::default()
    }

    /// Roughly the memory that this needs beside `next`.
    pub fn bytes_beside(&self, next: &Self) -> usize {
        if self.files_id == next.files_id {
            return 0;
        }
        let own_files = self.intake.files.iter().filter(|file| !next.intake.files.contains(file));
        let files: f64 = own_files.map(|(_, content)| content.size()).sum();
        self.project.corpus.conversations.iter().map(|conversation| bytes_of(conversation)).sum::<usize>()
            + files as usize
    }
}

fn bytes_of(conversation: &Conversation) -> usize {
    let of_marks = |it: &Annotation| size_of_val(it) + size_of_val(&it.marks[..]) + size_of_val(&it.times[..]);
    let of_words = |it: &Utterance| size_of_val(it) + it.text.len();
    conversation.everyone().map(of_marks).chain(conversation.transcript.iter().map(of_words)).sum()
}
