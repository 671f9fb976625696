//! Search, and steps to the next boundary or disputed site.

use crowdseg_analysis::questions::models::comparison::disputed;
use crowdseg_analysis::words::grouped;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::cursor::{Cursor, Key};
use crate::browser::element;
use crate::state::search::{matches, numbered, step};

#[component]
pub fn Finder(cursor: Cursor) -> impl IntoView {
    let query = RwSignal::new(String::new());
    let found = Memo::new(move |_| matches(&cursor.conversation(), &query.get()));
    let named = Memo::new(move |_| numbered(&cursor.conversation(), &query.get()));
    let go = move |places: &[u32], back: bool| cursor.pick(step(places, cursor.utterance.get(), back));
    let boundary = move |back| {
        go(&cursor.analysis().adjudicated(cursor.index.get(), cursor.session.method.get()).unwrap_or_default(), back)
    };
    let dispute = move |back| go(&disputed(&cursor.analysis(), cursor.index.get()), back);
    cursor.on_key(move |Key { name, shift, .. }| {
        let picked = cursor.utterance.get();
        let last = cursor.conversation().sites();
        match name {
            "b" => boundary(shift),
            "d" => dispute(shift),
            "j" if !shift => cursor.pick(Some(picked.map_or(0, |picked| last.min(picked + 1)))),
            "k" if !shift => cursor.pick(Some(picked.map_or(0, |picked| picked.saturating_sub(1)))),
            "/" => element::focus("search"),
            _ => return false,
        }
        true
    });
    let on_key = move |event: KeyboardEvent| match event.key().as_str() {
        // A number names one place, whatever other lines have its digits.
        "Enter" if named.read().is_some() => {
            cursor.pick(named.get());
            cursor.leave_field();
        }
        "Enter" => go(&found.get(), event.shift_key()),
        "Escape" => cursor.leave_field(),
        _ => {}
    };
    let tally = move || {
        let found = found.get();
        let picked = cursor.utterance.get();
        let at = picked.and_then(|picked| found.binary_search(&picked).ok()).map(|at| format!("{} of ", at + 1));
        (!query.read().trim().is_empty())
            .then(|| format!("{}{} found", at.unwrap_or_default(), grouped(found.len() as u64)))
    };
    view! {
        <div class="toolbar">
            <input
                id="search"
                type="search"
                aria-label="Search the transcript"
                placeholder=move || if cursor.has_text.get() { "Words or a number" } else { "Go to a number or a time" }
                on:input=move |event| {
                    query.set(event_target_value(&event));
                    cursor.pick(named.get().or(found.get().first().copied()));
                }
                on:keydown=on_key
            />
            <span class="muted" aria-live="polite">
                {tally}
            </span>
            <button hidden={move || found.read().len() < 2} on:click=move |_| go(&found.get(), false)>
                "Next match"
            </button>
            <button aria-keyshortcuts="B" on:click=move |_| boundary(false)>
                "Next boundary"
            </button>
            <button aria-keyshortcuts="D" on:click=move |_| dispute(false)>
                "Next disputed"
            </button>
        </div>
    }
}
