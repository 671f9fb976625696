//! Search, and steps to the next boundary or disputed site.

use crowdseg_analysis::questions::models::comparison::disputed;
use crowdseg_analysis::words::grouped;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::place::{Key, Place};
use crate::browser::element;
use crate::state::search::{matches, step};

#[component]
pub fn Finder(place: Place) -> impl IntoView {
    let query = RwSignal::new(String::new());
    let found = Memo::new(move |_| matches(&place.conversation(), &query.get()));
    let go = move |places: &[u32], back: bool| place.pick(step(places, place.utterance.get(), back));
    let boundary = move |back| {
        go(place.analysis().boundaries(place.index.get(), place.session.method.get()).unwrap_or_default(), back)
    };
    let dispute = move |back| go(&disputed(&place.analysis(), place.index.get()), back);
    place.on_key(move |Key { name, shift, .. }| {
        let picked = place.utterance.get();
        let last = place.conversation().sites();
        match name {
            "b" => boundary(shift),
            "d" => dispute(shift),
            "j" => place.pick(Some(picked.map_or(0, |picked| last.min(picked + 1)))),
            "k" => place.pick(Some(picked.map_or(0, |picked| picked.saturating_sub(1)))),
            "/" => element::focus("search"),
            _ => return false,
        }
        true
    });
    let on_key = move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" => go(&found.get(), event.shift_key()),
        "Escape" => place.leave_field(),
        _ => {}
    };
    let tally = move || {
        let found = found.get();
        let picked = place.utterance.get();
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
                placeholder=move || if place.has_text.get() { "Words or a number" } else { "Go to a number" }
                on:input=move |event| {
                    query.set(event_target_value(&event));
                    place.pick(found.get().first().copied());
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
