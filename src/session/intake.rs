//! From files to the project on the desk.

use std::sync::Arc;

use crowdseg_analysis::Project;
use crowdseg_analysis::project::is_project;
use crowdseg_core::simulate::Simulation;
use crowdseg_formats::{is_recording, limits};
use leptos::prelude::*;

use super::task::Task;
use super::{Document, Session};
use crate::browser::files::{Content, Named};
use crate::browser::{describe, time};
use crate::examples::Example;
use crate::state::desk::Change;
use crate::state::intake::Intake;
use crate::state::route::{Route, View};
use crate::state::status::Status;
use crate::worker;
use crate::worker::jobs::{OpenProject, Read};

impl Document {
    pub fn of(project: Project) -> Self {
        Self { intake: Arc::new(Intake::on(project.corpus.clone())), project }
    }

    fn reading(mut self, intake: Intake<Content>) -> Self {
        self.project.corpus = intake.import.corpus.clone();
        Self { intake: Arc::new(intake), ..self }
    }
}

impl Session {
    /// Adds files to the user's own corpus, closing any example. A project file among them is opened first.
    pub fn add_files(self, files: Vec<Named>) {
        let (recordings, files): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| is_recording(&file.0));
        self.add_recordings(recordings);
        if files.is_empty() {
            return;
        }
        self.waiting.write_value().extend(files);
        self.take_in(async move {
            let own = || self.desk.read_untracked().own().clone();
            let (mut opened, mut files) = (None, Vec::new());
            for (name, content) in self.copies(self.waiting.get_value()).await {
                if !is_project(&name, &content.start(64).await.unwrap_or_default()) {
                    files.push((name, content));
                    continue;
                }
                match worker::run_on(OpenProject { name }, &[content], |_| ()).await? {
                    Ok(project) => opened = Some(Document::of(project)),
                    Err(refusal) => self.alert(refusal.to_string()),
                }
            }
            let added = self.with_files(&opened.clone().unwrap_or_else(own).intake, files).await?;
            if opened.is_some() || added.is_some() {
                let change = Change::Files(if opened.is_some() { "opening the project" } else { "adding files" });
                // Taken only now, since settings and edits may have changed during the reading.
                let document = added.into_iter().fold(opened.unwrap_or_else(own), Document::reading);
                self.desk.write().close_example();
                self.desk.write().commit(change, document);
                self.show_results();
            }
            Ok(())
        });
    }

    fn add_recordings(self, recordings: Vec<Named>) {
        for recording in recordings {
            self.recordings.update(|known| {
                known.retain(|known| known.0 != recording.0);
                known.push(recording);
            });
        }
    }

    /// Adds pasted text as a file.
    pub fn add_text(self, text: &str) {
        if !text.trim().is_empty() {
            let name = self.desk.read_untracked().own().intake.unused_name("pasted", "txt");
            self.add_files(vec![(name, Content::new(text.as_bytes()))]);
        }
    }

    /// Reads the present document's files again after a change to them or to the choices.
    pub fn reread(self, name: &'static str, change: impl FnOnce(&mut Intake<Content>)) {
        if !self.waiting.read_value().is_empty() {
            return self.alert("New files are still being read. Make this change again when they are in.".into());
        }
        let mut intake = Intake::clone(&self.document().intake);
        change(&mut intake);
        self.take_in(async move {
            let intake = self.read(intake).await?;
            let document = self.document().reading(intake);
            self.desk.write().commit(Change::Files(name), document);
            Ok(())
        });
    }

    pub fn open_example(self, example: &'static Example) {
        self.take_in(async move {
            let base = if example.files.is_empty() { Simulation::default().run() } else { Default::default() };
            let mut intake = Intake::on(base);
            intake.add(example.files.iter().map(|(name, text)| (name.to_string(), Content::new(text.as_bytes()))));
            let mut document = Document::default().reading(self.read(intake).await?);
            (document.project.title, document.project.credit) = (example.title.into(), example.credit.into());
            self.desk.write().open_example(document);
            self.go(Route::to(View::Overview, None));
            Ok(())
        });
    }

    fn show_results(self) {
        let view = self.view.get_untracked();
        if !view.needs_results() && view != View::Files {
            self.go(Route::to(View::Overview, None));
        }
    }

    /// Runs work that may change the desk, in place of any such work under way, and then refits.
    fn take_in(self, work: impl Future<Output = Result<(), String>> + 'static) {
        let since = time::now();
        self.fitting.set_value(None);
        self.alerts.write().clear();
        self.progress.set(0.0);
        self.status.set(Status::Reading);
        self.reading.set_value(Some(Task::spawn(async move {
            self.until_restored().await;
            work.await.unwrap_or_else(|message| self.alert(message));
            self.waiting.set_value(Vec::new());
            self.refit(since);
        })));
    }

    /// Copies of those files that can be read and are within the limit.
    async fn copies(self, files: Vec<Named>) -> Vec<Named> {
        let (mut copies, mut room) = (Vec::new(), limits::BYTES as f64);
        for (name, content) in files {
            if content.size() > room {
                let limit = limits::BYTES >> 20;
                self.alert(format!(
                    "{name}: more than the limit of {limit} MB of files. Split the data into smaller parts."
                ));
                continue;
            }
            room -= content.size();
            match content.snapshot().await {
                Ok(copy) => copies.push((name, copy)),
                Err(error) => self.alert(format!("{name} cannot be opened ({}). Add it again.", describe(&error))),
            }
        }
        copies
    }

    /// `before` with those of `files` that do not cost it anything that was read; `None` if that leaves none.
    async fn with_files(
        self,
        before: &Intake<Content>,
        mut files: Vec<Named>,
    ) -> Result<Option<Intake<Content>>, String> {
        while !files.is_empty() {
            let mut next = before.clone();
            next.add(files.clone());
            let next = self.read(next).await?;
            let spoiled = before.spoiled_by(&next.import);
            if spoiled.is_empty() {
                return Ok(Some(next));
            }
            for refusal in
                next.import.refusals.iter().filter(|refusal| spoiled.iter().any(|s| refusal.file.starts_with(s)))
            {
                self.alert(format!("{refusal} What was read before stays."));
            }
            // A bad replacement is set aside. Otherwise a newcomer clashes with an old file, and which is unknown.
            let replaces = files.iter().any(|file| spoiled.contains(&file.0.as_str()));
            files.retain(|file| replaces && !spoiled.contains(&file.0.as_str()));
        }
        Ok(None)
    }

    async fn read(self, mut intake: Intake<Content>) -> Result<Intake<Content>, String> {
        let (names, contents): (_, Vec<_>) = intake.files.iter().cloned().unzip();
        let job = Read { names, base: intake.base.clone(), choices: intake.choices.clone() };
        intake.import = worker::run_on(job, &contents, |share| self.progress.set(share)).await?;
        Ok(intake)
    }
}
