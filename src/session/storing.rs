//! Between documents and the browser's storage, and what a page opens with.

use std::sync::Arc;

use crowdseg_analysis::{Method, Project};
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use super::project_file::file_of;
use super::shelves::{Place, Shelves};
use super::{Document, Event, Session};
use crate::browser::files::{Content, Named};
use crate::browser::storage::{self, Files, Head, Sources, Stored, Texts};
use crate::browser::{describe, page};
use crate::state::document::Bytes;
use crate::state::effect::Write;
use crate::state::intake::Intake;
use crate::state::keeping::{Found, Unopened, Written};
use crate::state::route::Route;
use crate::state::stored::{Account, Preferences, Shelf, Tab, files_id_of};
use crate::state::{Start, saved_page};
use crate::worker;
use crate::worker::jobs::OpenProject;

/// Larger files are not stored beside the corpus that was read from them.
const MOST_SOURCE_BYTES: f64 = 64e6;

/// Where version 1 kept the class exercise.
const EXERCISE_KEY: &str = "class exercise";

const STORED_PROJECT: &str = "project.crowdseg";

/// What is known as the page loads.
pub(super) struct Opening {
    pub shelves: Shelves,
    /// A saved page's project and its attributes.
    embedded: Option<(String, [String; 3])>,
    tab: Result<Tab, String>,
}

impl Opening {
    pub fn of_this_page() -> Self {
        let embedded = page::embedded_project(saved_page::ATTRIBUTES);
        let shelves = Shelves::of_page(page::storage_key());
        let text = shelves.tab_text().map_err(String::from);
        let tab = text.and_then(|text| Tab::from_texts(text.as_deref(), Texts::OfTab.get(EXERCISE_KEY).as_deref()));
        Self { shelves, embedded, tab }
    }

    pub fn start(&self) -> Start {
        let [view, method, _] = self.embedded.as_ref().map(|(_, attributes)| attributes.clone()).unwrap_or_default();
        if page::fragment().is_empty() && !view.is_empty() {
            page::set_fragment(&Route::parse(&view).href(), false);
        }
        let as_saved = Preferences { method: Method::named(&method).unwrap_or_default(), ..Preferences::default() };
        let key = &self.shelves.shared.key;
        let chosen = Texts::Shared.get(&preferences_key(key)).and_then(|text| Preferences::from_text(&text));
        Start {
            route: Route::parse(&page::fragment()),
            tab: self.tab.clone().unwrap_or_default(),
            preferences: chosen.unwrap_or(as_saved),
            keep: keep_choice(key),
            is_on_disk: page::is_on_disk(),
            unique: page::random_word(),
        }
    }
}

fn preferences_key(key: &str) -> String {
    format!("crowdseg preferences {key}")
}

/// `web/store.js` looks here too.
fn keep_key(key: &str) -> String {
    format!("crowdseg keep {key}")
}

fn keep_choice(key: &str) -> Option<bool> {
    Texts::Shared.get(&keep_key(key))?.parse().ok()
}

impl Session {
    /// Opens the project that the page carries, if any, and from then on listens to the other tabs.
    pub(super) fn open(self, Opening { shelves, embedded, tab }: Opening) {
        if let Err(cause) = tab {
            let files =
                shelves.tab_text().ok().flatten().map(|text| ("tab.json".into(), Content::new(text.as_bytes())));
            self.send(Event::TabUnopened(Unopened { cause, files: files.into_iter().collect() }));
        }
        spawn_local(async move {
            let mut origin = Document::default();
            if let Some((json, _)) = embedded {
                match open_project("This page", Content::new(json.as_bytes())).await {
                    Ok(project) => origin = Document::of(project, "page"),
                    Err(message) => self.alert(message),
                }
            }
            self.send(Event::Started(origin));
            let keys = shelves.tab.iter().chain([&shelves.shared]).map(|place| place.key.clone()).collect();
            shelves.tab.iter().for_each(|tab| storage::sweep_all_but(&tab.key));
            storage::watch(keys, move || self.send(Event::StorageChanged { keep: keep_choice(&shelves.shared.key) }));
        });
    }

    pub(super) async fn load(self, shelf: Option<Shelf>, revision: String, known: Option<Document>) {
        let shelves = self.shelves.get_value();
        let found = async {
            let place = if let Some(shelf) = shelf { shelves.place(shelf) } else { shelves.first_in_use().await? };
            Ok(Found { shelf: place.shelf, ..find(place, &revision, known).await? })
        };
        self.send(Event::Loaded(found.await.map_err(|error: JsValue| describe(&error))));
    }

    pub(super) async fn store(self, Write { shelf, seen, revision, document, has_new_files }: Write<Content>) {
        let place = self.shelves.read_value().place(shelf).clone();
        let write = async {
            let is_done = match document {
                Some(document) => {
                    let files = if has_new_files { Some(files_of(&document).await?) } else { None };
                    place.write(&seen, &revision, document.overlay().to_json(), files).await
                }
                None => storage::remove(&place.key, &seen).await,
            };
            Ok(if is_done.map_err(|error| describe(&error))? { Written::Done } else { Written::Refused })
        };
        self.send(Event::Stored(write.await));
    }

    pub(super) async fn vacate(self, shelf: Shelf, revision: String) {
        let key = self.shelves.read_value().place(shelf).key.clone();
        if let Err(error) = storage::remove(&key, &revision).await {
            let remedy = "To remove it, clear this page's data in the browser's settings.";
            self.alert(format!(
                "The work that this browser keeps could not be removed ({}). {remedy}",
                describe(&error)
            ));
        }
    }

    pub(super) fn store_tab(self, tab: &Tab) {
        self.shelves.read_value().set_tab_text((*tab != Tab::default()).then(|| tab.to_text()));
        Texts::OfTab.set(EXERCISE_KEY, None);
    }

    pub(super) fn store_preferences(self, preferences: Preferences) {
        Texts::Shared.set(&preferences_key(&self.shelves.read_value().shared.key), Some(&preferences.to_text()));
    }

    pub(super) fn store_keep(self, keep: bool) {
        Texts::Shared.set(&keep_key(&self.shelves.read_value().shared.key), Some(&keep.to_string()));
    }
}

async fn open_project(name: &str, content: Content) -> Result<Project, String> {
    worker::run_on(OpenProject { name: name.into() }, &[content], |_| ()).await?.map_err(|refusal| refusal.to_string())
}

/// Every focus and every write of another tab leads here, so the files are read only if they are not `known`.
async fn find(place: &Place, seen: &str, known: Option<Document>) -> Result<Found<Content>, JsValue> {
    let Some(Head { revision, overlay }) = place.read_head().await? else { return Ok(Found::default()) };
    if revision == seen {
        return Ok(Found { revision, document: known, ..Found::default() });
    }
    if let Some((known, overlay)) = known.zip(overlay)
        && known.files_id == files_id_of(&revision)
        && let Ok(overlay) = open_overlay(&overlay)
    {
        return Ok(Found { revision, document: Some(known.with_overlay(overlay)), ..Found::default() });
    }
    let Some(stored) = place.read().await? else { return Ok(Found::default()) };
    Ok(open_stored(stored).await)
}

fn open_overlay(text: &str) -> Result<Project, String> {
    Project::from_json(STORED_PROJECT, text.as_bytes()).map_err(|error| error.to_string())
}

/// As much of it as can be opened. If that is not all, every part is offered as a file.
async fn open_stored(stored: Stored) -> Found<Content> {
    let mut document = None;
    let open = async {
        let project = open_project(STORED_PROJECT, stored.project.clone().ok_or("it has no project")?).await?;
        let opened = document.insert(Document::of(project, files_id_of(&stored.head.revision)));
        if let Some(overlay) = &stored.head.overlay {
            *opened = opened.with_overlay(open_overlay(overlay)?);
        }
        if let Some(sources) = &stored.sources {
            opened.intake = Arc::new(intake_of(sources, &opened.project).await?);
        }
        Ok(())
    };
    let unopened = open.await.err().map(|cause| Unopened { cause, files: parts_as_files(&stored) });
    Found { revision: stored.head.revision, document, unopened, ..Found::default() }
}

async fn intake_of(sources: &Sources, project: &Project) -> Result<Intake<Content>, String> {
    let Account { names, choices, mut import } = Account::from_text(&sources.account)?;
    import.corpus = project.corpus.clone();
    let mut files = Vec::new();
    for (name, content) in names.into_iter().zip(&sources.files) {
        // In Safari, a blob that version 1 stored is lost once the storage is written again.
        files.push((name, content.snapshot().await.map_err(|error| describe(&error))?));
    }
    Ok(Intake { base: open_project("base.crowdseg", sources.base.clone()).await?.corpus, files, choices, import })
}

fn parts_as_files(stored: &Stored) -> Vec<Named> {
    let of_text = |name: &str, text: &str| (name.to_owned(), Content::new(text.as_bytes()));
    let mut files = Vec::from_iter(stored.project.clone().map(|project| (STORED_PROJECT.to_owned(), project)));
    files.extend(stored.head.overlay.as_ref().map(|overlay| of_text("latest-changes.json", overlay)));
    if let Some(sources) = &stored.sources {
        files.push(of_text("files.json", &sources.account));
        files.push(("base.crowdseg".into(), sources.base.clone()));
        files.extend(sources.files.iter().enumerate().map(|(at, file)| (format!("files/{}", at + 1), file.clone())));
    }
    files
}

async fn files_of(Document { project, intake, .. }: &Document) -> Result<Files, String> {
    let project = file_of(project).await?;
    let (names, files): (Vec<_>, Vec<_>) = intake.files.iter().cloned().unzip();
    if files.is_empty() || files.iter().map(Content::size).sum::<f64>() > MOST_SOURCE_BYTES {
        return Ok(Files { project, sources: None });
    }
    let mut import = intake.import.clone();
    import.corpus = Default::default();
    let account = Account { names, choices: intake.choices.clone(), import }.to_text();
    Ok(Files {
        project,
        sources: Some(Sources { account, base: file_of(&Project::new(intake.base.clone())).await?, files }),
    })
}
