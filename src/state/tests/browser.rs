//! A browser with no browser in it: two tabs, a storage that may fail, and effects that finish in any order.

use std::collections::BTreeMap;
use std::sync::Arc;

use crowdseg_analysis::{Analysis, Project, Stage};
use crowdseg_formats::{Source, read};

use crate::state::adding::add;
use crate::state::document::{Bytes, Document};
use crate::state::effect::{Effect, ReadJob, Write};
use crate::state::event::Event;
use crate::state::intake::Intake;
use crate::state::keeping::{Found, Written};
use crate::state::namesakes::Known;
use crate::state::reading::Reading;
use crate::state::stored::{self, Preferences, Shelf, files_id_of};
use crate::state::{Start, State};

impl Bytes for String {
    fn size(&self) -> f64 {
        self.len() as f64
    }
}

/// What is on its way to a tab.
pub enum Pending {
    Effect(Effect<String>),
    Answer(Event<String>),
}

pub struct Tab {
    pub state: State<String>,
    pub pending: Vec<Pending>,
    /// Its session storage.
    pub text: Option<String>,
}

/// As in the real one, the project is written only with new files.
struct Stored {
    revision: String,
    project: String,
    overlay: String,
    intake: Arc<Intake<String>>,
}

#[derive(Default)]
pub struct Browser {
    pub tabs: Vec<Tab>,
    pub is_failing: bool,
    /// How many times any model was fitted for the results on show.
    pub fits: usize,
    /// Each stage that was computed for them, in turn.
    pub computed: Vec<Stage>,
    pub is_on_disk: bool,
    /// Under `None` the shared shelf, and each tab's own under its position.
    shelves: BTreeMap<Option<usize>, Stored>,
    keep: Option<bool>,
    preferences: Preferences,
    loads: usize,
}

impl Browser {
    pub fn with_tabs(tabs: usize) -> Self {
        Self::default().opening(tabs)
    }

    pub fn on_disk(tabs: usize) -> Self {
        Self { is_on_disk: true, ..Self::default() }.opening(tabs)
    }

    fn opening(mut self, tabs: usize) -> Self {
        (0..tabs).for_each(|tab| self.load(tab, None));
        self.settle();
        self
    }

    /// Closes a tab, and with it the key to its shelf, and opens the page in a new one.
    pub fn reopen(&mut self, tab: usize) {
        self.shelves.remove(&Some(tab));
        self.load(tab, None);
    }

    /// Loads the page into a tab whose session storage holds `text`.
    pub fn load(&mut self, tab: usize, text: Option<String>) {
        self.loads += 1;
        let state = State::new(Start {
            tab: stored::Tab::from_texts(text.as_deref(), None).unwrap(),
            preferences: self.preferences,
            keep: self.keep,
            is_on_disk: self.is_on_disk,
            unique: self.loads.to_string(),
            ..Start::default()
        });
        let loaded = Tab { state, pending: Vec::new(), text };
        if tab < self.tabs.len() {
            self.tabs[tab] = loaded
        } else {
            self.tabs.push(loaded)
        }
        self.send(tab, Event::Started(Document::default()));
    }

    pub fn reload(&mut self, tab: usize) {
        self.load(tab, self.tabs[tab].text.clone());
    }

    pub fn send(&mut self, tab: usize, event: Event<String>) {
        for effect in self.tabs[tab].state.reduce(event, 0.0) {
            match effect {
                Effect::StoreTab(record) => self.tabs[tab].text = Some(record.to_text()),
                Effect::StorePreferences(preferences) => self.preferences = preferences,
                Effect::StoreKeep(keep) => {
                    self.keep = Some(keep);
                    self.tell_others(tab);
                }
                // Work that was stopped still answers, which the state must bear.
                effect => self.tabs[tab].pending.push(Pending::Effect(effect)),
            }
        }
    }

    pub fn focus(&mut self, tab: usize) {
        self.send(tab, Event::StorageChanged { keep: self.keep });
    }

    fn tell_others(&mut self, sender: usize) {
        for (_, other) in self.tabs.iter_mut().enumerate().filter(|(tab, _)| *tab != sender) {
            other.pending.push(Pending::Answer(Event::StorageChanged { keep: None }));
        }
    }

    /// Moves one pending thing on: an effect is carried out, or its answer arrives.
    pub fn advance(&mut self, tab: usize, which: usize) {
        let pending = &mut self.tabs[tab].pending;
        if pending.is_empty() {
            return;
        }
        match pending.remove(which % pending.len()) {
            Pending::Answer(Event::StorageChanged { .. }) => self.focus(tab),
            Pending::Answer(event) => self.send(tab, event),
            Pending::Effect(effect) => {
                let answer = self.carry_out(tab, effect);
                self.tabs[tab].pending.extend(answer.map(Pending::Answer));
            }
        }
    }

    pub fn settle(&mut self) {
        for _ in 0..10_000 {
            let Some(tab) = self.tabs.iter().position(|tab| !tab.pending.is_empty()) else { return };
            self.advance(tab, 0);
        }
        panic!("the tabs never come to rest");
    }

    /// What the shared shelf holds.
    pub fn stored(&self) -> Option<Document<String>> {
        self.stored_on(Shelf::Shared, 0)
    }

    pub fn stored_on(&self, shelf: Shelf, tab: usize) -> Option<Document<String>> {
        let stored = self.shelves.get(&key(shelf, tab))?;
        let [project, overlay] =
            [&stored.project, &stored.overlay].map(|text| Project::from_json("", text.as_bytes()).unwrap());
        let files_id = files_id_of(&stored.revision).into();
        Some(Document { project, intake: stored.intake.clone(), files_id }.with_overlay(overlay))
    }

    fn revision(&self, shelf: Shelf, tab: usize) -> String {
        self.shelves.get(&key(shelf, tab)).map(|stored| stored.revision.clone()).unwrap_or_default()
    }

    fn carry_out(&mut self, tab: usize, effect: Effect<String>) -> Option<Event<String>> {
        Some(match effect {
            Effect::Read { ticket, job } => Event::Read { ticket, outcome: Ok(Box::new(reading(job))) },
            Effect::Fit(basis) => {
                let analysis = revised(self.tabs[tab].state.analysis(), &basis);
                self.fits += usize::from(analysis.as_ref().is_some_and(|it| !it.fit_jobs(1).is_empty()));
                analysis.iter().for_each(|analysis| analysis.fit(&mut |_| ()));
                Event::Fitted { basis, outcome: Ok(analysis) }
            }
            Effect::FitBaseline { basis, earlier } => {
                let analysis = revised(&earlier, &basis)?;
                analysis.compute(Stage::Consensus, &mut |_| ());
                Event::BaselineFitted { analysis, basis }
            }
            Effect::Compute { analysis, stage } => {
                assert_eq!(analysis.next_towards(stage).unwrap_or(stage), stage, "it started before what it needs");
                self.computed.push(stage);
                // As in a worker, apart from the page's analysis.
                let apart = Analysis::of(analysis.input_for(stage));
                apart.compute(stage, &mut |_| ());
                Event::Computed { analysis, stage, outcome: Ok(apart.result(stage)?) }
            }
            Effect::Load { .. } if self.is_failing => Event::Loaded(Err("denied".into())),
            Effect::Load { shelf, .. } => {
                let first_in_use = if self.shelves.contains_key(&Some(tab)) { Shelf::Tab } else { Shelf::Shared };
                let shelf = shelf.unwrap_or(first_in_use);
                let (revision, document) = (self.revision(shelf, tab), self.stored_on(shelf, tab));
                Event::Loaded(Ok(Found { shelf, revision, document, unopened: None }))
            }
            Effect::Vacate(shelf, seen) if seen == self.revision(shelf, tab) => {
                self.shelves.remove(&key(shelf, tab));
                self.tell_others(tab);
                return None;
            }
            Effect::Store(_) if self.is_failing => Event::Stored(Err("full".into())),
            Effect::Store(write) if write.seen != self.revision(write.shelf, tab) => {
                Event::Stored(Ok(Written::Refused))
            }
            Effect::Store(write) => {
                self.write(tab, write);
                self.tell_others(tab);
                Event::Stored(Ok(Written::Done))
            }
            _ => return None,
        })
    }

    fn write(&mut self, tab: usize, Write { shelf, revision, document, has_new_files, .. }: Write<String>) {
        let before = self.shelves.remove(&key(shelf, tab)).filter(|_| !has_new_files);
        let stored = document.map(|document| {
            let overlay = document.overlay().to_json();
            match before {
                Some(before) => Stored { revision, overlay, ..before },
                None if has_new_files => {
                    Stored { revision, overlay, project: document.project.to_json(), intake: document.intake }
                }
                None => panic!("an overlay was written over nothing"),
            }
        });
        self.shelves.extend(stored.map(|stored| (key(shelf, tab), stored)));
    }
}

fn key(shelf: Shelf, tab: usize) -> Option<usize> {
    if shelf == Shelf::Tab { Some(tab) } else { None }
}

fn revised(earlier: &Analysis, basis: &Document<String>) -> Option<Analysis> {
    let input = basis.project.input();
    input.corpus.annotations().next()?;
    Some(earlier.revised(input))
}

fn reading(job: ReadJob<String>) -> Reading<String> {
    let sources = |files: &[(String, String)]| {
        Vec::from_iter(files.iter().map(|(name, text)| Source::new(name, text.clone().into())))
    };
    let mut intake = match job {
        ReadJob::Again(intake) => *intake,
        ReadJob::Example(example) => Intake {
            files: example.files.iter().map(|&(name, text)| (name.into(), text.into())).collect(),
            ..Intake::default()
        },
        ReadJob::Add { onto, files, are_systems, .. } => {
            let all = [onto.files.clone(), files].concat();
            let known = Known {
                base: onto.base.clone(),
                choices: onto.choices.clone(),
                reports: onto.import.files.clone(),
                files: onto.files.len(),
                newcomers_are_systems: are_systems,
            };
            let addition = add(known, sources(&all), &mut |_| ());
            let files = addition.files.into_iter().map(|(name, at)| (name, all[at].1.clone())).collect();
            Intake { base: onto.base.clone(), files, choices: addition.choices, ..Intake::default() }
        }
    };
    intake.import = read(&sources(&intake.files), &intake.base, &intake.choices, &mut |_| ());
    Reading { intake: Some(intake), ..Reading::default() }
}
