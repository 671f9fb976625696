//! The way through the corpus's open questions.

use std::collections::BTreeSet;

use crowdseg_analysis::questions::answer::queue::{Entry, Question};
use crowdseg_analysis::words::{grouped, list};
use crowdseg_core::Annotation;
use crowdseg_core::consensus::MOST_IN_SMALL_CROWD;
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
            <a
                href=move || Route::to(View::Export, None).in_queue(cursor.reference.get()).href()
                hidden=move || left.get() != 0 || all() == 0
            >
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
        Question::Place(_) if conversation.annotations.len() > MOST_IN_SMALL_CROWD => {
            "Is there a boundary here?".into()
        }
        Question::Place(sites) => {
            let marked = |one: &Annotation| {
                let site = *sites.iter().find(|&&site| one.label(site) == Some(true))?;
                // Two marks a moment apart can fall in different bins.
                let time = one.times.iter().find(|mark| mark.site == site).filter(|_| conversation.timeline.is_some());
                let place = time.map_or(axis.site(site), |mark| format!("{:.2} s", mark.seconds));
                Some((site, format!("{} {} {place}", one.annotator, axis.preposition())))
            };
            let (places, marks): (BTreeSet<u32>, Vec<String>) =
                conversation.annotations.iter().filter_map(marked).unzip();
            match places.len() {
                0 => "Is there a boundary here?".into(),
                1 => format!("Marked by {}. Is there a boundary?", list(&marks, marks.len())),
                _ => format!("Marked by {}. Accept one place, and the rest are rejected.", list(&marks, marks.len())),
            }
        }
    }
}
