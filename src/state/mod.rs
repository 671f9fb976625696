//! All that the user has, has done and has chosen, as one value that only [`State::reduce`] changes.
//!
//! It is plain Rust with no browser in it. An event changes the state; what is then out of step with it (the reading,
//! the results, the storage) is asked for as effects, whose outcomes come back as events.

pub mod adding;
pub mod collecting;
pub mod document;
pub mod editing;
pub mod effect;
pub mod event;
pub mod history;
pub mod intake;
pub mod keeping;
mod landing;
pub mod namesakes;
pub mod passage;
pub mod pointing;
pub mod reading;
mod results;
pub mod route;
pub mod saved_page;
pub mod seal;
pub mod search;
mod stages;
pub mod status;
pub mod stored;
mod stored_exercise;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod work;
pub mod zoom;

use crowdseg_analysis::Project;

use self::collecting::exercise::Exercise;
use self::collecting::plan::Plan;
use self::document::{Bytes, Document};
use self::editing::Edit;
use self::effect::{Addressing, Effect, Export};
use self::event::Event;
use self::history::{History, NextSteps, Step};
use self::keeping::Keeping;
use self::route::{Route, Site, View};
use self::status::{Notices, Status};
use self::stored::{Preferences, Question, Tab};
use self::work::{AS_SHIPPED, Work};

/// What a page knows as it loads.
#[derive(Default)]
pub struct Start {
    pub route: Route,
    pub tab: Tab,
    /// Those last chosen in any tab. The tab's own come first.
    pub preferences: Preferences,
    pub keep: Option<bool>,
    pub is_on_disk: bool,
    /// A word that no other tab has, nor this one after a reload.
    pub unique: String,
}

/// Names that no other tab gives out.
struct Ids {
    unique: String,
    given: u64,
}

impl Ids {
    fn next_number(&mut self) -> u64 {
        self.given += 1;
        self.given
    }

    fn next_name(&mut self) -> String {
        format!("{}-{}", self.next_number(), self.unique)
    }
}

/// `C` is a file's content.
pub struct State<C> {
    pub route: Route,
    pub preferences: Preferences,
    pub notices: Notices,
    pub exercise: Exercise,
    pub plan: Plan,
    /// Recordings to play, by file name. They are never stored.
    pub recordings: Vec<(String, C)>,
    pub waiting_exports: Vec<Export>,
    work: Work<C>,
    /// Learn's situation, as its link's query.
    playground: History<String>,
    queue: reading::Queue<C>,
    results: results::Results<C>,
    stages: stages::Stages,
    keeping: Keeping<C>,
    stored_tab: Tab,
    is_system_dark: bool,
    is_writing_note: bool,
    ids: Ids,
    /// In milliseconds: the time of this event, and of the one that began the reading or fitting.
    now: f64,
    busy_since: f64,
    effects: Vec<Effect<C>>,
}

impl<C: Bytes> State<C> {
    pub fn new(Start { route, tab, preferences, keep, is_on_disk, unique }: Start) -> Self {
        let mut state = Self {
            playground: History::starting_at(route.query.clone()),
            route,
            preferences: tab.preferences.unwrap_or(preferences),
            notices: Notices::default(),
            exercise: tab.exercise.clone(),
            plan: tab.plan.clone(),
            recordings: Vec::new(),
            waiting_exports: Vec::new(),
            work: Work::default(),
            queue: Default::default(),
            results: Default::default(),
            stages: Default::default(),
            keeping: Keeping::new(keep, is_on_disk, &tab),
            stored_tab: tab.clone(),
            is_system_dark: false,
            is_writing_note: false,
            ids: Ids { unique, given: 0 },
            now: 0.0,
            busy_since: 0.0,
            effects: Vec::new(),
        };
        for (title, stored) in tab.examples {
            let project = Project::from(stored);
            let files_id = if project.corpus.conversations.is_empty() { String::new() } else { state.ids.next_name() };
            state.work.examples.insert(title, History::starting_at(Document::of(project, files_id)));
        }
        tab.open_example.iter().for_each(|title| state.open_example(title));
        state
    }

    /// Takes in an event that happened at `now`, in milliseconds.
    pub fn reduce(&mut self, event: Event<C>, now: f64) -> Vec<Effect<C>> {
        self.now = now;
        if !self.is_busy() {
            self.busy_since = now;
        }
        let preferences = self.preferences;
        self.apply(event);
        if self.preferences != preferences {
            self.effects.push(Effect::StorePreferences(self.preferences));
        }
        self.start_reading();
        if !self.keeping.is_opening() {
            self.start_storing();
            self.store_tab();
            self.start_fitting();
            self.start_stages();
            self.start_exporting();
        }
        std::mem::take(&mut self.effects)
    }

    fn apply(&mut self, event: Event<C>) {
        match event {
            Event::Edit(ref edit) => self.is_writing_note = matches!(edit, Edit::Note(..)),
            Event::LeaveNote | Event::Undo | Event::Redo | Event::Arrived(_) => self.is_writing_note = false,
            _ => {}
        }
        if self.moves_on(&event) {
            self.notices.dismiss_alerts();
        }
        match event {
            Event::AddFiles(files) => self.add_files(files, false),
            Event::AddSystems(files) => self.add_files(files, true),
            Event::AddMade(files) => {
                self.note_own_work();
                self.add_files(files, false);
            }
            Event::Paste(files) => self.paste(files),
            Event::Revise(name, revision) => self.revise(name, revision),
            Event::OpenExample(example) => {
                self.open_example(example.title);
                self.resume_fitting();
                self.go(Route::to(View::Overview, None));
            }
            Event::CloseExample => self.work.open_example = None,
            Event::Edit(edit) => self.edit(edit),
            Event::LeaveNote => {}
            Event::Undo => self.travel(History::undo, History::undo),
            Event::Redo => self.travel(History::redo, History::redo),
            Event::Cancel => {
                if self.queue.is_busy() {
                    self.notices
                        .remarks
                        .push("Reading was cancelled, so that change to the files was not made.".into());
                }
                self.stop_reading();
                self.stop_fitting();
            }
            Event::FitAgain => self.fit_again(),
            Event::Need(stage) => _ = self.need(stage),
            Event::StopStage(stage) => self.stop_stage(stage),
            Event::RestartStage(stage) => self.restart_stage(stage),
            Event::Export(export) => self.waiting_exports.push(export),
            Event::CancelExport => {
                self.waiting_exports.clear();
                self.effects.push(Effect::StopExporting);
            }

            Event::Go(route) => self.go(route),
            Event::Stay(route) => self.move_to(route, Some(Addressing::Replace)),
            Event::Arrived(route) => self.move_to(route, None),
            Event::Play(step, query) => {
                self.playground.commit(step, query);
                self.show_playground();
            }
            Event::Exercise(exercise) => self.exercise = *exercise,
            Event::Plan(plan) => self.plan = *plan,

            Event::Choose(method) => self.preferences.method = method,
            Event::Present(on) => self.preferences.presenting = on,
            Event::Dark(dark) if dark == self.is_system_dark => self.preferences.dark = None,
            Event::Dark(dark) => self.preferences.dark = Some(dark),
            Event::SystemDark(dark) => self.is_system_dark = dark,
            Event::Alert(message) => self.notices.alert(message),
            Event::DismissAlerts => self.notices.dismiss_alerts(),
            Event::DismissRemarks => self.notices.remarks.clear(),

            Event::Keep(keep) => self.set_keep(keep),
            Event::KeepInTab => self.keeping.question = Question::Declined,
            Event::Forget => self.forget(),
            Event::OpenStored => self.open_stored(),
            Event::ReplaceStored => self.replace_stored(),
            Event::Saved(document) => self.keeping.saved = Some(document),

            Event::Started(origin) => self.start(origin),
            Event::TabUnopened(unopened) => self.keeping.found.unopened = Some(unopened),
            Event::StorageChanged { keep } => self.note_storage_changed(keep),
            Event::Loaded(outcome) => self.finish_loading(outcome),
            Event::Stored(outcome) => self.finish_storing(outcome),
            Event::Read { ticket, outcome } => self.finish_reading(ticket, outcome),
            Event::Fitting => self.note_fitting(),
            Event::Provisional { basis, analysis } => self.show_provisional(basis, analysis),
            Event::Fitted { basis, outcome } => self.finish_fitting(basis, outcome),
            Event::BaselineFitted { basis, analysis } => self.finish_fitting_baseline(basis, analysis),
            Event::Computed { analysis, stage, outcome } => self.finish_stage(&analysis, stage, outcome),
            Event::Quiet => self.compute_ahead(),
        }
    }

    /// Whether the user has tried again or gone on to something else, so that the alerts are out of date. Whatever is
    /// still wrong raises its alert anew.
    fn moves_on(&self, event: &Event<C>) -> bool {
        match event {
            // The next letter of a note would take away an alert before it was read.
            Event::Edit(edit) => !matches!(edit, Edit::Note(..)),
            Event::Go(route) | Event::Arrived(route) => route.view != self.route.view,
            Event::Undo | Event::Redo | Event::OpenExample(_) | Event::CloseExample | Event::OpenStored => true,
            Event::FitAgain | Event::RestartStage(_) | Event::Export(_) | Event::Saved(_) => true,
            Event::Play(..) | Event::Exercise(_) | Event::Plan(_) => true,
            _ => false,
        }
    }

    /// The open document: an example, or else the user's own.
    pub fn document(&self) -> &Document<C> {
        self.work.open().present()
    }

    /// The user's own work, even while an example is open.
    pub fn own(&self) -> &Document<C> {
        self.work.own.present()
    }

    pub fn shows_example(&self) -> bool {
        self.work.open_example.is_some()
    }

    /// Whether Forget would remove anything.
    pub fn has_work(&self) -> bool {
        let has_drafts = self.exercise != Exercise::default() || self.plan != Plan::default();
        let has_other_work = has_drafts || self.work.reviewed_examples().next().is_some();
        !self.keeping.is_opening() && (self.own().has_work() || has_other_work)
    }

    /// The view on show, which is the start page where the route's has nothing to show.
    pub fn screen(&self) -> View {
        if self.route.view.needs_results() && !self.has_results() { View::Start } else { self.route.view }
    }

    pub fn is_dark(&self) -> bool {
        self.preferences.dark.unwrap_or(self.is_system_dark)
    }

    /// Whether the document or its results are about to change with no further event from the user.
    pub fn is_busy(&self) -> bool {
        self.keeping.is_opening() || self.queue.is_busy() || self.is_fitting()
    }

    pub fn status(&self) -> Status {
        if self.queue.is_busy() {
            Status::Reading
        } else if self.keeping.is_storing_files() && self.results.status != Status::Stopped {
            // Once the status line speaks of fitting, a reload loses nothing.
            Status::Storing
        } else {
            self.results.status
        }
    }

    pub fn next_steps(&self) -> NextSteps {
        if self.screen() == View::Learn { self.playground.next_steps() } else { self.work.open().next_steps() }
    }

    /// Undo and redo act on what is on screen. The workbench goes to the site that they change.
    fn travel(
        &mut self,
        in_playground: fn(&mut History<String>) -> Option<Site>,
        in_work: fn(&mut History<Document<C>>) -> Option<Site>,
    ) {
        if self.screen() == View::Learn {
            in_playground(&mut self.playground);
            self.show_playground();
        } else {
            if let Some(at) = in_work(self.work.open_mut()).filter(|_| self.screen() == View::Conversation)
                && let Some(index) = self.analysis().corpus().position(&at.conversation)
            {
                let route = Route::to_site(index, at.site).in_queue(self.route.reference());
                self.move_to(route, Some(Addressing::Replace));
            }
            self.notices.remarks.clear();
        }
    }

    fn go(&mut self, route: Route) {
        let addressing = if route == self.route { Addressing::Replace } else { Addressing::Push };
        self.move_to(route, Some(addressing));
    }

    fn move_to(&mut self, route: Route, addressing: Option<Addressing>) {
        if route.query != *self.playground.present() {
            self.playground = History::starting_at(route.query.clone());
        }
        self.effects.extend(addressing.map(|addressing| Effect::Address(route.clone(), addressing)));
        self.route = route;
    }

    fn show_playground(&mut self) {
        let route = Route { query: self.playground.present().clone(), ..self.route.clone() };
        self.move_to(route, Some(Addressing::ReplaceAtRest));
    }

    /// Undo brings back the user's own work, until the tab closes.
    fn forget(&mut self) {
        if self.keeping.is_opening() {
            return;
        }
        let nothing = Document::default();
        self.stop_reading();
        self.work.own.commit(Step::holding("forgetting the work", self.own().bytes_beside(&nothing)), nothing);
        self.work.examples.clear();
        self.work.open_example = None;
        self.exercise = Exercise::default();
        self.plan = Plan::default();
        self.preferences.method = Preferences::default().method;
        self.recordings.clear();
        self.keeping.question = Question::NotYet;
        self.notices = Notices::default();
        self.replace_stored();
    }

    fn store_tab(&mut self) {
        let has_chosen = self.preferences != Preferences::default() || self.stored_tab.preferences.is_some();
        let mut tab = Tab { preferences: has_chosen.then_some(self.preferences), ..Tab::default() };
        if self.keeping.is_on() {
            tab.journal = self.keeping.journal(self.own());
            tab.keep_question = self.keeping.question;
            tab.open_example = self.work.open_example.clone();
            tab.exercise = self.exercise.clone();
            tab.plan = self.plan.clone();
            for (title, history) in &self.work.examples {
                let example = history.present();
                let project = if example.files_id == AS_SHIPPED { example.overlay() } else { example.project.clone() };
                tab.examples.insert(title.clone(), (&project).into());
            }
        }
        if tab != self.stored_tab {
            self.effects.push(Effect::StoreTab(Box::new(tab.clone())));
            self.stored_tab = tab;
        }
    }
}
