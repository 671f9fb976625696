//! The open conversation and the picked utterance, which every part of the workbench follows.

use std::sync::Arc;

use crowdseg_analysis::{Analysis, Axis};
use crowdseg_core::Conversation;
use leptos::ev;
use leptos::prelude::*;

use crate::browser::element;
use crate::session::{Event, Session, session};
use crate::state::editing::Site;
use crate::state::route::{Route, View};

#[derive(Clone, Copy)]
pub struct Cursor {
    pub session: Session,
    pub index: Memo<usize>,
    /// The picked utterance, which may be the last.
    pub utterance: Memo<Option<u32>>,
    /// The site after it, if it has one.
    pub site: Memo<Option<u32>>,
    /// Whether there are words or descriptions to list.
    pub has_text: Memo<bool>,
    /// An utterance from which the recording is asked to play.
    pub play: RwSignal<Option<u32>>,
    pub can_play: RwSignal<bool>,
    /// The last utterance picked by a click, which must not scroll the page under the pointer.
    pointed_at: StoredValue<Option<u32>>,
}

impl Cursor {
    pub fn new() -> Self {
        let session = session();
        let index = Memo::new(move |_| session.scope.read().index());
        let length =
            Memo::new(move |_| session.scope.with(|scope| scope.analysis.conversations()[scope.index()].utterances));
        let utterance =
            Memo::new(move |_| session.route.with(|route| route.site).filter(|&picked| picked < length.get()));
        let site = Memo::new(move |_| utterance.get().filter(|&picked| picked + 1 < length.get()));
        let has_text = Memo::new(move |_| {
            let scope = session.scope.get();
            let conversation = &scope.analysis.conversations()[scope.index()];
            conversation.transcript.iter().any(|utterance| !utterance.text.is_empty())
                || conversation.annotations.iter().any(|one| !one.descriptions.is_empty())
        });
        let pointed_at = StoredValue::new(None);
        Effect::new(move || {
            if utterance.get().is_some_and(|picked| pointed_at.write_value().take() != Some(picked)) {
                // After the shell has scrolled a new view to its top, and the plot has taken its room.
                request_animation_frame(|| request_animation_frame(|| element::reveal("site", "chart")));
            }
        });
        let play = RwSignal::new(None);
        let can_play = RwSignal::new(false);
        Self { session, index, utterance, site, has_text, play, can_play, pointed_at }
    }

    pub fn analysis(self) -> Analysis {
        // Before any memo that is derived from it: see `cached`.
        self.index.track();
        self.session.analysis.get()
    }

    pub fn conversation(self) -> Arc<Conversation> {
        self.analysis().conversations()[self.index.get()].clone()
    }

    /// The picked site, as an edit names it.
    pub fn picked(self) -> Option<Site> {
        Some(Site { conversation: self.conversation().name.clone(), site: self.site.get()? })
    }

    pub fn axis(self) -> Axis {
        Axis::of(&self.conversation())
    }

    pub fn pick(self, utterance: Option<u32>) {
        if let Some(picked) = utterance {
            self.session.send(Event::Stay(Route::to_site(self.index.get_untracked(), picked)));
        }
    }

    /// Picks an utterance without scrolling the page to the transcript.
    pub fn point_at(self, utterance: u32) {
        self.pointed_at.set_value(Some(utterance));
        self.pick(Some(utterance));
    }

    /// Takes the keyboard out of a field, so that its letters are shortcuts again.
    pub fn leave_field(self) {
        element::focus(if self.has_text.get_untracked() { "transcript" } else { "site" });
    }

    /// Tells `answer` each plain key that is not typed into a field. It says whether the key was its own.
    pub fn on_key(self, answer: impl Fn(Key) -> bool + 'static) {
        let listener = window_event_listener(ev::keydown, move |event| {
            let is_plain = !(event.ctrl_key() || event.meta_key() || event.alt_key() || element::is_typing(&event));
            let is_here = self.session.view.get_untracked() == View::Conversation;
            // A list of names takes letters for its options, and a panel hides what a key would act on.
            let is_elsewhere = element::comes_from(&event, ".by-name select, .settings *, :popover-open *");
            let is_in_menu = element::comes_from(&event, "select");
            let key = Key { name: &event.key().to_lowercase(), shift: event.shift_key(), is_repeat: event.repeat() };
            // A menu keeps the focus after a choice, so the keys that move work from it. Those that decide never do.
            let is_for_menu = is_in_menu && matches!(key.name, "a" | "r");
            let is_move = is_in_menu && matches!(key.name, "j" | "k" | "b" | "d" | "u");
            if is_plain && is_here && !is_elsewhere && !is_for_menu && answer(key) {
                event.prevent_default();
                if is_move {
                    self.leave_field();
                }
            }
        });
        on_cleanup(move || listener.remove());
    }
}

pub struct Key<'a> {
    /// In lower case.
    pub name: &'a str,
    pub shift: bool,
    /// Whether it is being held down.
    pub is_repeat: bool,
}
