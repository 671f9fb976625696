//! The running app. It holds the [`State`], runs the effects that it asks for, and shows it as read-only signals.
//!
//! Views read the signals and [`send`](Session::send) events.

mod collecting;
mod condition;
mod effects;
mod exporting;
mod fitting;
mod project_file;
mod reading;
mod saving;
mod shelves;
mod stages;
mod storing;
mod task;

use std::sync::Arc;

use crowdseg_analysis::{Analysis, Method, Scope, Settings, Stage};
use crowdseg_plots::Theme;
use leptos::prelude::*;

use crate::browser::files::{Content, Named};
use crate::browser::{page, time};
use crate::state::State;
use crate::state::collecting::exercise::Exercise;
use crate::state::collecting::plan::Plan;
use crate::state::editing::Edit;
use crate::state::history::NextSteps;
use crate::state::intake::Intake;
use crate::state::keeping::Kept;
use crate::state::route::{Route, View};
use crate::state::status::{Notices, Status};

pub use self::saving::Redaction;
pub use self::task::{Task, computed};

pub type Document = crate::state::document::Document<Content>;
pub type Event = crate::state::event::Event<Content>;

/// Brings one signal up to date with the state.
type Publisher = Box<dyn Fn(&State<Content>) + Send + Sync>;

/// Each signal shows the [`State`] method or field of its name.
#[derive(Clone, Copy)]
pub struct Session {
    pub document: ReadSignal<Document>,
    pub as_shown: ReadSignal<Document>,
    pub basis: ReadSignal<Document>,
    /// Within a view of one condition, it and `scope` are that condition's.
    pub analysis: Signal<Analysis>,
    pub whole_analysis: ReadSignal<Analysis>,
    pub has_results: ReadSignal<bool>,
    pub baseline: ReadSignal<Option<Analysis>>,
    pub route: ReadSignal<Route>,
    pub view: ReadSignal<View>,
    pub screen: ReadSignal<View>,
    pub status: ReadSignal<Status>,
    pub is_busy: ReadSignal<bool>,
    pub notices: ReadSignal<Notices>,
    pub next_steps: ReadSignal<NextSteps>,
    /// The method that the user follows, whose results may not be in yet.
    pub method: ReadSignal<Method>,
    pub stopped_stages: ReadSignal<Vec<Stage>>,
    pub dark: ReadSignal<bool>,
    pub presenting: ReadSignal<bool>,
    pub recordings: ReadSignal<Vec<Named>>,
    pub exercise: ReadSignal<Exercise>,
    pub plan: ReadSignal<Plan>,
    pub shows_example: ReadSignal<bool>,
    pub has_own_data: ReadSignal<bool>,
    pub has_work: ReadSignal<bool>,
    pub kept: ReadSignal<Kept>,
    pub is_keeping_on: ReadSignal<bool>,
    pub asks_whether_to_keep: ReadSignal<bool>,
    pub has_unkept_work: ReadSignal<bool>,
    pub unkept_examples: ReadSignal<Vec<String>>,
    pub is_export_waiting: ReadSignal<bool>,

    /// The analysis and the picked conversation change together here, so the position is always valid.
    pub scope: Memo<Scope>,
    pub theme: Memo<Theme>,
    /// The condition that views show, unless a conversation of another is picked.
    pub wanted_condition: RwSignal<usize>,
    /// The file that the view of the files shows, by its report's name.
    pub picked_file: RwSignal<Option<String>>,

    state: StoredValue<State<Content>>,
    publishers: StoredValue<Vec<Publisher>>,
    tasks: StoredValue<effects::Tasks>,
    finished_stages: ReadSignal<Vec<Stage>>,
    has_stage_running: ReadSignal<bool>,
    progress: effects::Progress,
    shelves: StoredValue<shelves::Shelves>,
    /// Whether the first of a run of quick clicks has changed the work or saved a file.
    has_acted: StoredValue<bool>,
}

/// The session of the app that the calling component is in.
pub fn session() -> Session {
    expect_context()
}

struct Signals<'a> {
    state: &'a State<Content>,
    publishers: Vec<Publisher>,
}

impl Signals<'_> {
    /// A signal that is set whenever `read` gives something new.
    fn of<T: PartialEq + Send + Sync + 'static>(&mut self, read: fn(&State<Content>) -> T) -> ReadSignal<T> {
        let (shown, show) = signal(read(self.state));
        self.publishers.push(Box::new(move |state| {
            let value = read(state);
            if *shown.read_untracked() != value {
                show.set(value);
            }
        }));
        shown
    }
}

impl Session {
    pub fn start() -> Self {
        let opening = storing::Opening::of_this_page();
        let state = State::new(opening.start());
        let mut signals = Signals { state: &state, publishers: Vec::new() };
        let analysis = signals.of(|state| state.analysis().clone());
        let route = signals.of(|state| state.route.clone());
        let method = signals.of(|state| state.preferences.method);
        let dark = signals.of(State::is_dark);
        let annotators = Memo::new(move |before| Theme::roster(analysis.read().corpus(), before));
        let session = Self {
            document: signals.of(|state| state.document().clone()),
            as_shown: signals.of(State::as_shown),
            basis: signals.of(State::basis),
            analysis: analysis.into(),
            whole_analysis: analysis,
            wanted_condition: RwSignal::new(0),
            picked_file: RwSignal::default(),
            has_results: signals.of(State::has_results),
            baseline: signals.of(|state| state.baseline().cloned()),
            route,
            view: signals.of(|state| state.route.view),
            screen: signals.of(State::screen),
            status: signals.of(State::status),
            is_busy: signals.of(State::is_busy),
            notices: signals.of(|state| state.notices.clone()),
            next_steps: signals.of(State::next_steps),
            method,
            stopped_stages: signals.of(State::stopped_stages),
            finished_stages: signals.of(State::finished_stages),
            has_stage_running: signals.of(State::is_computing),
            dark,
            presenting: signals.of(|state| state.preferences.presenting),
            recordings: signals.of(|state| state.recordings.clone()),
            exercise: signals.of(|state| state.exercise.clone()),
            plan: signals.of(|state| state.plan.clone()),
            shows_example: signals.of(State::shows_example),
            has_own_data: signals.of(|state| state.own().has_work()),
            has_work: signals.of(State::has_work),
            kept: signals.of(State::kept),
            is_keeping_on: signals.of(State::is_keeping_on),
            asks_whether_to_keep: signals.of(State::asks_whether_to_keep),
            has_unkept_work: signals.of(State::has_unkept_work),
            unkept_examples: signals.of(State::unkept_examples),
            is_export_waiting: signals.of(|state| !state.waiting_exports.is_empty()),
            scope: Memo::new(move |_| {
                let analysis = analysis.get();
                let conversation = route.read().conversation.filter(|&index| index < analysis.conversations().len());
                Scope { analysis, method: method.get(), conversation }
            }),
            theme: Memo::new(move |_| Theme { dark: dark.get(), annotators: annotators.get() }),
            publishers: StoredValue::new(signals.publishers),
            state: StoredValue::new(state),
            tasks: StoredValue::default(),
            progress: Default::default(),
            shelves: StoredValue::new(opening.shelves.clone()),
            has_acted: StoredValue::new(false),
        };
        provide_context(session);
        crate::worker::warm_up();
        let is_dark = page::watch_media("(prefers-color-scheme: dark)", move |is| session.send(Event::SystemDark(is)));
        session.send(Event::SystemDark(is_dark));
        // By the second click of a double-click the button shows something else, or another has moved into its place.
        page::screen_clicks(move |number| {
            let mut has_acted = session.has_acted.write_value();
            *has_acted &= number > 1;
            *has_acted
        });
        session.open(opening);
        session
    }

    pub fn send(self, event: Event) {
        if matches!(event, Event::Edit(_) | Event::Revise(..) | Event::AddMade(_) | Event::Export(_)) {
            self.has_acted.set_value(true);
        }
        let effects = self.state.write_value().reduce(event, time::now());
        // Tasks run in the order in which they are woken, and workers should have their jobs before the views are drawn.
        let (stages, effects): (Vec<_>, Vec<_>) = effects.into_iter().partition(|effect| effect.is_about_a_stage());
        stages.into_iter().for_each(|effect| self.run(effect));
        self.publishers.read_value().iter().for_each(|publish| publish(&self.state.read_value()));
        effects.into_iter().for_each(|effect| self.run(effect));
    }

    pub fn edit(self, edit: Edit) {
        self.send(Event::Edit(edit));
    }

    /// Changes the settings. `name` is what undo calls the change.
    pub fn adjust(self, name: &'static str, adjust: impl FnOnce(&mut Settings)) {
        let mut settings = self.document.read_untracked().project.settings.clone();
        adjust(&mut settings);
        self.edit(Edit::Settings(name, Box::new(settings)));
    }

    /// Has the open document's files read again after a change to them or to the choices.
    pub fn revise(self, name: &'static str, revision: impl Fn(&mut Intake<Content>) + Send + Sync + 'static) {
        self.send(Event::Revise(name, Arc::new(revision)));
    }

    pub fn alert(self, message: String) {
        self.send(Event::Alert(message));
    }

    /// Files' names, notes and refusals can name annotators. Under neutral names only the view of the files has them.
    pub fn may_quote_files(self) -> Memo<bool> {
        Memo::new(move |_| {
            let is_neutral = self.as_shown.read().project.edits.neutral_names;
            !is_neutral || (!self.presenting.get() && self.screen.get() == View::Files)
        })
    }

    /// The files of the open document.
    pub fn intake(self) -> Memo<Arc<Intake<Content>>> {
        Memo::new_with_compare(
            move |_| self.document.read().intake.clone(),
            |old, new| old.map(Arc::as_ptr) != new.map(Arc::as_ptr),
        )
    }
}
