//! What a worker can be asked to do. A new job is a type with [`Job`], and a line in `any_job.rs`.

use std::sync::Arc;

use crowdseg_analysis::project::{ProjectError, conversations_json};
use crowdseg_analysis::questions::agreement::pairs::Matrix;
use crowdseg_analysis::questions::answer::close_up::{self, CloseUp};
use crowdseg_analysis::questions::answer::influence::Effect;
use crowdseg_analysis::questions::answer::why::Why;
use crowdseg_analysis::questions::answer::workings::Workings;
use crowdseg_analysis::questions::corpus::contents;
use crowdseg_analysis::{FitJob, Fits, Method, Project, Stage};
use crowdseg_core::simulate::Simulation;
use crowdseg_core::{Conversation, Corpus, Progress};
use crowdseg_formats::{Choices, Import, Source};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::packing::LongLists;
use crate::state::adding::{self, Addition};
use crate::state::collecting::media::Nature;
use crate::state::namesakes::Known;

/// A piece of work that carries all it needs, so that any worker can do it and none is missed once stopped.
pub trait Job {
    type Output: Serialize + DeserializeOwned;

    /// `files` holds the bytes of the blobs that were sent with it.
    fn work(self, files: Vec<Vec<u8>>, progress: Progress) -> Self::Output;

    /// The lists in the job that grow with the corpus.
    fn long_lists(&mut self) -> LongLists<'_> {
        Vec::new()
    }

    /// Those in its output.
    fn long_lists_in(_: &mut Self::Output) -> LongLists<'_> {
        Vec::new()
    }
}

/// Reads and fits a little simulated data. A browser optimises only code that has run for a while, and all workers
/// share that code, so the user's first real fit is several times quicker for it.
#[derive(Serialize, Deserialize)]
pub struct WarmUp;

impl Job for WarmUp {
    type Output = ();

    fn work(self, _: Vec<Vec<u8>>, progress: Progress) {
        let mut simulation = Simulation::default();
        simulation.conversations = 12;
        let csv = crowdseg_formats::write::csv_bytes(&contents::labels(&Project::new(simulation.run()).analysis()));
        let import = crowdseg_formats::read(&[Source::new("", csv)], &Corpus::default(), &Choices::default(), progress);
        let analysis = Project::new(import.corpus).analysis();
        analysis.fit(progress);
        analysis.compute(Stage::Consensus, progress);
    }
}

#[derive(Serialize, Deserialize)]
pub struct Read {
    pub names: Vec<String>,
    pub base: Corpus,
    pub choices: Choices,
}

impl Job for Read {
    type Output = Import;

    fn work(self, files: Vec<Vec<u8>>, progress: Progress) -> Import {
        crowdseg_formats::read(&sources(self.names, files), &self.base, &self.choices, progress)
    }

    fn long_lists(&mut self) -> LongLists<'_> {
        vec![&mut self.base.conversations]
    }

    fn long_lists_in(import: &mut Self::Output) -> LongLists<'_> {
        vec![&mut import.corpus.conversations, &mut import.unlabelled]
    }
}

fn sources(names: Vec<String>, files: Vec<Vec<u8>>) -> Vec<Source> {
    names.into_iter().zip(files).map(|(name, bytes)| Source::new(name, bytes)).collect()
}

/// New files, beside those that were read.
#[derive(Serialize, Deserialize)]
pub struct Add {
    pub names: Vec<String>,
    pub known: Known,
}

impl Job for Add {
    type Output = Addition;

    fn work(self, files: Vec<Vec<u8>>, progress: Progress) -> Addition {
        adding::add(self.known, sources(self.names, files), progress)
    }

    fn long_lists(&mut self) -> LongLists<'_> {
        vec![&mut self.known.base.conversations]
    }

    fn long_lists_in(addition: &mut Self::Output) -> LongLists<'_> {
        Read::long_lists_in(&mut addition.import)
    }
}

/// A zip to one without its recordings, if that is within the limit.
#[derive(Serialize, Deserialize)]
pub struct SlimZip;

impl Job for SlimZip {
    type Output = Option<Vec<u8>>;

    fn work(self, mut files: Vec<Vec<u8>>, _: Progress) -> Self::Output {
        crowdseg_formats::without_recordings(std::io::Cursor::new(files.pop()?))
    }
}

#[derive(Serialize, Deserialize)]
pub struct OpenProject {
    pub name: String,
}

impl Job for OpenProject {
    type Output = Result<Project, ProjectError>;

    fn work(self, mut files: Vec<Vec<u8>>, _: Progress) -> Self::Output {
        Project::from_json(&self.name, &files.pop().unwrap_or_default())
    }

    fn long_lists_in(project: &mut Self::Output) -> LongLists<'_> {
        project.as_mut().map_or(Vec::new(), |project| vec![&mut project.corpus.conversations])
    }
}

impl Job for FitJob {
    type Output = Vec<Fits>;

    fn work(self, _: Vec<Vec<u8>>, progress: Progress) -> Vec<Fits> {
        self.run(progress)
    }
}

/// One edited conversation, with all that is corpus-wide as it was.
#[derive(Serialize, Deserialize)]
pub struct Refit {
    pub close_up: CloseUp,
    pub changed: Arc<Conversation>,
}

impl Job for Refit {
    type Output = close_up::Refit;

    fn work(self, _: Vec<Vec<u8>>, _: Progress) -> Self::Output {
        self.close_up.refit(&self.changed)
    }
}

/// Why a site is a boundary, or is not.
#[derive(Serialize, Deserialize)]
pub struct Explain {
    pub close_up: CloseUp,
    pub method: Method,
    pub site: u32,
}

impl Job for Explain {
    type Output = Option<Why>;

    fn work(self, _: Vec<Vec<u8>>, _: Progress) -> Self::Output {
        self.close_up.explain(self.method, self.site)
    }
}

/// What an HMM holds around a site.
#[derive(Serialize, Deserialize)]
pub struct OpenUp {
    pub close_up: CloseUp,
    pub method: Method,
    pub site: u32,
    pub annotator: String,
}

impl Job for OpenUp {
    type Output = Option<Workings>;

    fn work(self, _: Vec<Vec<u8>>, _: Progress) -> Self::Output {
        self.close_up.workings(self.method, self.site, &self.annotator)
    }
}

/// The effect of leaving out each annotator of one conversation.
#[derive(Serialize, Deserialize)]
pub struct LeaveOut(pub CloseUp);

impl Job for LeaveOut {
    type Output = Vec<Effect>;

    fn work(self, _: Vec<Vec<u8>>, progress: Progress) -> Vec<Effect> {
        self.0.leave_each_out(progress)
    }
}

/// Each pair of annotators in some conversations.
#[derive(Serialize, Deserialize)]
pub struct ComparePairs(pub Vec<Arc<Conversation>>);

impl Job for ComparePairs {
    type Output = Matrix;

    fn work(self, _: Vec<Vec<u8>>, _: Progress) -> Matrix {
        Matrix::of(&self.0)
    }

    fn long_lists(&mut self) -> LongLists<'_> {
        vec![&mut self.0]
    }
}

/// A project to one with less in it.
#[derive(Serialize, Deserialize)]
pub struct Redact {
    pub project: Project,
    pub without_names: bool,
    pub without_text: bool,
}

impl Job for Redact {
    type Output = Project;

    fn work(self, _: Vec<Vec<u8>>, _: Progress) -> Project {
        let project = if self.without_names { self.project.without_names() } else { self.project };
        if self.without_text { project.without_text() } else { project }
    }

    fn long_lists(&mut self) -> LongLists<'_> {
        vec![&mut self.project.corpus.conversations]
    }

    fn long_lists_in(project: &mut Project) -> LongLists<'_> {
        vec![&mut project.corpus.conversations]
    }
}

/// Some conversations to their part of a project file.
#[derive(Serialize, Deserialize)]
pub struct WriteConversations(pub Vec<Arc<Conversation>>);

impl Job for WriteConversations {
    type Output = String;

    fn work(self, _: Vec<Vec<u8>>, _: Progress) -> String {
        conversations_json(&self.0)
    }
}

/// Files, under these names, to one zip.
#[derive(Serialize, Deserialize)]
pub struct Zip(pub Vec<String>);

impl Job for Zip {
    type Output = Result<Vec<u8>, String>;

    fn work(self, files: Vec<Vec<u8>>, _: Progress) -> Self::Output {
        crowdseg_formats::write::zip(self.0.into_iter().zip(files)).map_err(|error| error.to_string())
    }
}

/// The start and the end of a recording, to what they say of it.
#[derive(Serialize, Deserialize)]
pub struct Examine {
    pub file: String,
    pub length: u64,
}

impl Job for Examine {
    type Output = Nature;

    fn work(self, files: Vec<Vec<u8>>, _: Progress) -> Nature {
        let [start, end] = files.try_into().unwrap_or_default();
        Nature::of(&self.file, self.length, start, end)
    }
}
