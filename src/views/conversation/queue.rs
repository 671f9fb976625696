//! The way through the corpus's open questions.

use crowdseg_analysis::questions::answer::queue::{Entry, Question};
use crowdseg_analysis::words::{grouped, list};
use crowdseg_core::Annotation;
use leptos::prelude::*;

use super::cursor::{Cursor, Key};
use crate::session::Event;
use crate::state::route::{Route, View};
use crate::views::widgets::Select;

#[component]
pub fn QueueBar(cursor: Cursor) -> impl IntoView {
    let session = cursor.session;
    let step = move |back: bool| {
        let queue = cursor.queue.get();
        queue.step(cursor.index.get(), cursor.utterance.get(), back).into_iter().for_each(|entry| cursor.go_to(entry));
    };
    cursor.on_key(move |Key { name, shift, .. }| {
        if name == "u" {
            step(shift);
        }
        name == "u"
    });
    let options = Memo::new(move |_| {
        let analysis = cursor.analysis();
        let are_few = analysis.has_small_crowds();
        let mut options = vec![String::from(if are_few { "Disagreements" } else { "Least sure places" })];
        options.extend(analysis.corpus().references().into_iter().map(|name| format!("Doubts on “{name}”")));
        options
    });
    let choose = move |option: usize| session.send(Event::Stay(session.route.get().in_queue(option.checked_sub(1))));
    let left = Memo::new(move |_| cursor.queue.read().left());
    let all = move || cursor.queue.read().entries.len();
    let tally = move || match all() {
        0 => "Nothing to decide".into(),
        all => format!("{} of {} left", grouped(left.get() as u64), grouped(all as u64)),
    };
    view! {
        <div class="toolbar queue">
            <Show
                when={move || options.read().len() > 1}
                fallback=move || view! { <strong>{move || options.get().into_iter().next()}</strong> }
            >
                <Select
                    label="Queue"
                    options
                    value=Signal::derive(move || cursor.reference.get().map_or(0, |reference| reference + 1))
                    on_change=choose
                />
            </Show>
            <span class="muted" aria-live="polite">
                {tally}
            </span>
            <button aria-keyshortcuts="U" hidden=move || left.get() == 0 on:click=move |_| step(false)>
                "Next in the queue"
            </button>
            <a href=Route::to(View::Export, None).href() hidden=move || left.get() != 0 || all() == 0>
                "Export the result"
            </a>
        </div>
    }
}

/// What is asked at the picked place.
pub fn question(cursor: Cursor, entry: &Entry) -> String {
    let conversation = cursor.conversation();
    let axis = cursor.axis();
    match &entry.question {
        _ if !entry.is_open => "This is settled.".into(),
        Question::Type(_) => "Which type is this segment?".into(),
        Question::Place(sites) if sites.len() > 1 => {
            let marked = |one: &Annotation| {
                let own = sites.iter().filter(|&&site| one.label(site) == Some(true));
                let own = Vec::from_iter(own.map(|&site| axis.site(site)));
                (!own.is_empty()).then(|| format!("{} {} {}", one.annotator, axis.preposition(), list(&own, 5)))
            };
            let marks = Vec::from_iter(conversation.annotations.iter().filter_map(marked));
            format!("Marked by {}. Accept one place, and the rest are rejected.", marks.join("; "))
        }
        Question::Place(_) => "Is there a boundary here?".into(),
    }
}
