//! The open conversation, the picked utterance and the queue, which every part of the workbench follows.

use std::sync::Arc;

use crowdseg_analysis::questions::answer::queue::{Entry, Queue};
use crowdseg_analysis::{Analysis, Axis, Method, Scope};
use crowdseg_core::Conversation;
use leptos::ev;
use leptos::prelude::*;

use crate::browser::element;
use crate::session::{Event, Session, session};
use crate::state::route::{Route, Site, View};

#[derive(Clone, Copy)]
pub struct Cursor {
    pub session: Session,
    pub index: Memo<usize>,
    /// The picked utterance, which may be the last.
    pub utterance: Memo<Option<u32>>,
    /// The site after it, if it has one.
    pub site: Memo<Option<u32>>,
    pub has_text: Memo<bool>,
    /// The position of the reference whose doubtful places are the queue, if it is not the annotators'.
    pub reference: Memo<Option<usize>>,
    pub queue: Memo<Arc<Queue>>,
    /// The queue's entry at the picked utterance.
    pub entry: Memo<Option<Entry>>,
    /// Where the last decision by key was made, and where the queue went on to.
    advance: StoredValue<Option<[Route; 2]>>,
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
        });
        let reference = Memo::new(move |_| {
            let wanted = session.route.read().reference()?;
            (wanted < session.analysis.read().corpus().references().len()).then_some(wanted)
        });
        let queue =
            Memo::new(move |_| Arc::new(queue_of(&session.analysis.get(), session.method.get(), reference.get())));
        let entry = Memo::new(move |_| {
            let (queue, index) = (queue.get(), index.get());
            queue.at(index, utterance.get()?).cloned()
        });
        let pointed_at = StoredValue::new(None);
        Effect::new(move || {
            index.track();
            if utterance.get().is_some_and(|picked| pointed_at.write_value().take() != Some(picked)) {
                // After the shell has scrolled a new view to its top, and the plot has taken its room.
                let reveal = || ["decision", "reader"].into_iter().for_each(element::reveal);
                request_animation_frame(move || request_animation_frame(reveal));
            }
        });
        let advance = StoredValue::new(None);
        Self { session, index, utterance, site, has_text, reference, queue, entry, advance, pointed_at }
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
        self.analysis().axis_of(&self.conversation())
    }

    pub fn pick(self, utterance: Option<u32>) {
        if let Some(picked) = utterance {
            self.go(self.index.get_untracked(), picked);
        }
    }

    pub fn go_to(self, entry: &Entry) {
        self.go(entry.conversation, entry.utterance);
    }

    fn go(self, conversation: usize, utterance: u32) {
        self.session
            .send(Event::Stay(Route::to_site(conversation, utterance).in_queue(self.reference.get_untracked())));
    }

    /// The results with the very latest decisions, which those on show lack while they are being refitted.
    pub fn as_decided(self) -> Analysis {
        self.analysis().with_review(self.session.as_shown.read().project.review())
    }

    /// Makes a decision and, if an open entry was picked, goes to what is then the next.
    pub fn decide_and_go_on(self, decide: impl FnOnce()) {
        let asked = self.entry.get().filter(|entry| entry.is_open);
        let here = self.session.route.get();
        decide();
        let Some(asked) = asked else { return };
        if let Some(next) =
            queue_of(&self.as_decided(), self.session.method.get(), self.reference.get()).next_from(&asked)
        {
            self.go_to(next);
            self.advance.set_value(Some([here, self.session.route.get()]));
        }
    }

    /// Where the last decision was made, if the queue went on from it and nothing has been picked since.
    pub fn take_just_decided(self) -> Option<Route> {
        let [decided, arrived] = self.advance.write_value().take()?;
        (arrived == self.session.route.get()).then_some(decided)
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
            let is_for_menu =
                is_in_menu && (matches!(key.name, "a" | "r") || key.shift || key.name.parse::<u8>().is_ok());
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

fn queue_of(analysis: &Analysis, method: Method, reference: Option<usize>) -> Queue {
    match reference.and_then(|position| analysis.corpus().references().get(position).copied()) {
        Some(name) => Queue::of_reference(analysis, name),
        None => Queue::of_annotators(&Scope::whole(analysis, method)),
    }
}

pub struct Key<'a> {
    /// In lower case.
    pub name: &'a str,
    pub shift: bool,
    /// Whether it is being held down.
    pub is_repeat: bool,
}
