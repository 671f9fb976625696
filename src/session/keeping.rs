//! Keeping the user's work across reloads, and opening what a saved page carries.

use std::sync::{Arc, Weak};

use crowdseg_analysis::{Method, Project};
use crowdseg_formats::{Choices, Import};
use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::task::SETTLING_MILLISECONDS;
use super::{Document, Session};
use crate::browser::files::Content;
use crate::browser::storage::{self, Kept, Sources};
use crate::browser::{describe, page, time};
use crate::state::desk::{Change, Desk};
use crate::state::intake::Intake;
use crate::state::route::Route;
use crate::state::saved_page;
use crate::state::status::Status;
use crate::worker;
use crate::worker::jobs::{OpenProject, WriteProject};

/// Larger files are not stored beside the corpus that was read from them.
const MOST_SOURCE_BYTES: f64 = 64e6;

/// How long the status line waits for slow storage.
const PATIENCE_MILLISECONDS: f64 = 3000.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Keeping {
    Restoring,
    /// Not wanted, or on disk not yet asked for.
    Off,
    Saving,
    Kept,
    /// The browser holds work that this tab has not seen, and this tab stores nothing until the user chooses.
    Conflict,
    /// Storage is full or denied, for this reason.
    Failed(String),
}

#[derive(Default)]
pub(super) struct Keeper {
    key: String,
    /// The revision that this tab last read or wrote; `None` to overwrite whatever is there.
    seen: Option<String>,
    project: Option<Project>,
    intake: Weak<Intake<Content>>,
}

/// The files' names, the choices, and what reading reported.
type Account = (Vec<String>, Choices, Import);

impl Session {
    /// Opens the work that is kept for this page, or else the project that it carries.
    pub fn restore(self) {
        self.keeping.set(Keeping::Restoring);
        spawn_local(async move {
            let (since, embedded) = (time::now(), page::embedded_project(saved_page::ATTRIBUTES));
            let id = embedded.as_ref().map_or("", |(_, [.., id])| id);
            let key = format!("{}#{id}", page::path().trim_end_matches("index.html"));
            self.keeper.set_value(Keeper { key: key.clone(), seen: Some(String::new()), ..Keeper::default() });

            let (mut keeping, mut document) = (if page::is_on_disk() { Keeping::Off } else { Keeping::Kept }, None);
            match storage::read(&key).await {
                Ok(None) => {}
                Ok(Some(kept)) => {
                    document = self.open_kept(kept).await;
                    keeping = if document.is_some() { Keeping::Kept } else { Keeping::Conflict };
                }
                Err(_) if keeping == Keeping::Off => {}
                Err(error) => keeping = Keeping::Failed(describe(&error)),
            }
            if let Some((project, [view, method, _])) = embedded {
                if document.is_none() {
                    document = self.open("This page", Content::new(project.as_bytes())).await.map(Document::of);
                }
                self.chosen_method.set(Method::named(&method).unwrap_or_default());
                if page::fragment().is_empty() {
                    self.stay(Route::parse(&view));
                }
            }

            let mut desk = Desk::with(document.unwrap_or_default());
            self.keeper.write_value().project = Some(desk.own().project.clone());
            if let Some(example) = storage::tab_text(&key).and_then(|text| Project::from_json("", text.as_bytes()).ok())
            {
                desk.open_example(Document::of(example));
            }
            self.desk.set(desk);
            self.keeping.set(keeping);
            if self.reading.read_value().is_none() || self.status.get_untracked() != Status::Reading {
                self.refit(since);
            }
        });
    }

    async fn open(self, name: &str, content: Content) -> Option<Project> {
        let opened = worker::run_on(OpenProject { name: name.into() }, &[content], |_| ()).await;
        opened
            .and_then(|project| project.map_err(|refusal| refusal.to_string()))
            .map_err(|message| self.alert(message))
            .ok()
    }

    async fn open_kept(self, kept: Kept) -> Option<Document> {
        let mut document = Document::of(self.open("The work kept in this browser", kept.project).await?);
        if let Some(sources) = kept.sources
            && let Ok((names, choices, mut import)) = serde_json::from_str::<Account>(&sources.account)
            && let Some(base) = self.open("The corpus kept in this browser", sources.base).await
        {
            import.corpus = document.project.corpus.clone();
            let files = names.into_iter().zip(sources.files).collect();
            document.intake = Arc::new(Intake { base: base.corpus, files, choices, import });
        }
        self.keeper.update_value(|keeper| {
            (keeper.seen, keeper.intake) = (Some(kept.revision), Arc::downgrade(&document.intake))
        });
        Some(document)
    }

    pub(super) async fn until_restored(self) {
        while self.keeping.get_untracked() == Keeping::Restoring {
            time::sleep(5).await;
        }
    }

    pub(super) async fn until_kept(self) {
        let since = time::now();
        while self.keeping.get_untracked() == Keeping::Saving && time::now() - since < PATIENCE_MILLISECONDS {
            time::sleep(2).await;
        }
    }

    /// Stores whatever has changed, if work is being kept.
    pub(super) fn keep(self) {
        let keeping = self.keeping.get_untracked();
        if keeping != Keeping::Restoring {
            let desk = self.desk.read_untracked();
            let example = (desk.shows_example() && keeping != Keeping::Off).then(|| desk.present().project.to_json());
            storage::set_tab_text(&self.keeper.read_value().key, example.as_deref());
        }
        if !matches!(keeping, Keeping::Kept | Keeping::Failed(_)) || self.unkept().is_none() {
            return;
        }
        self.keeping.set(Keeping::Saving);
        spawn_local(async move {
            time::sleep(SETTLING_MILLISECONDS).await;
            let mut outcome = Keeping::Kept;
            while let Some(document) = self.unkept().filter(|_| outcome == Keeping::Kept) {
                outcome = self.store(document).await.unwrap_or_else(Keeping::Failed);
            }
            self.keeping.set(outcome);
        });
    }

    fn unkept(self) -> Option<Document> {
        let (document, keeper) = (self.desk.read_untracked().own().clone(), self.keeper.read_value());
        let has_new_files =
            !document.intake.files.is_empty() && keeper.intake.as_ptr() != Arc::as_ptr(&document.intake);
        (has_new_files || keeper.project.as_ref() != Some(&document.project)).then_some(document)
    }

    async fn store(self, Document { project, intake }: Document) -> Result<Keeping, String> {
        let (key, seen, known) =
            self.keeper.with_value(|k| (k.key.clone(), k.seen.clone(), k.intake.as_ptr() == Arc::as_ptr(&intake)));
        let written = if project == Project::default() && intake.files.is_empty() {
            storage::remove(&key, seen).await
        } else {
            let sources = if known { None } else { Some(sources_of(&intake).await?) };
            storage::write(&key, seen, &file_of(project.clone()).await?, sources).await
        };
        let Some(revision) = written.map_err(|error| describe(&error))? else { return Ok(Keeping::Conflict) };
        self.keeper.set_value(Keeper {
            key,
            seen: Some(revision),
            project: Some(project),
            intake: Arc::downgrade(&intake),
        });
        Ok(Keeping::Kept)
    }

    /// Starts keeping this tab's work. With `overwrite`, it takes the place of work that this tab has not seen.
    pub fn start_keeping(self, overwrite: bool) {
        self.keeper.update_value(|keeper| {
            (keeper.project, keeper.intake) = Default::default();
            keeper.seen.take_if(|_| overwrite);
        });
        self.keeping.set(Keeping::Kept);
        self.keep();
    }

    /// Removes the work from the browser. It stays in this tab, and nothing more is stored.
    pub fn stop_keeping(self) {
        spawn_local(async move {
            while self.keeping.get_untracked() == Keeping::Saving {
                time::sleep(5).await;
            }
            self.keeping.set(Keeping::Off);
            self.keep();
            let (key, seen) = self.keeper.with_value(|keeper| (keeper.key.clone(), keeper.seen.clone()));
            match storage::remove(&key, seen).await {
                Ok(Some(none)) => self.keeper.write_value().seen = Some(none),
                Ok(None) => self.keeping.set(Keeping::Conflict),
                Err(error) => self.alert(format!(
                    "The kept work could not be removed ({}). Clear this site's data.",
                    describe(&error)
                )),
            }
        });
    }

    /// Empties the app, and with it the browser's storage. Undo brings the work back until the tab closes.
    pub fn forget(self) {
        self.recordings.write().clear();
        self.change_desk(|desk| {
            desk.close_example();
            desk.commit(Change::Files("forgetting the work"), Document::default());
        });
    }
}

async fn file_of(project: Project) -> Result<Content, String> {
    let job = WriteProject { project, without_names: false, without_text: false };
    Ok(Content::new(worker::run(job, |_| ()).await?.as_bytes()))
}

async fn sources_of(intake: &Intake<Content>) -> Result<Option<Sources>, String> {
    let (names, files): (Vec<_>, Vec<_>) = intake.files.iter().cloned().unzip();
    if files.is_empty() || files.iter().map(Content::size).sum::<f64>() > MOST_SOURCE_BYTES {
        return Ok(None);
    }
    let mut import = intake.import.clone();
    import.corpus = Default::default();
    let account = serde_json::to_string::<Account>(&(names, intake.choices.clone(), import))
        .map_err(|error| error.to_string())?;
    Ok(Some(Sources { account, base: file_of(Project::new(intake.base.clone())).await?, files }))
}
