//! Picking some of the annotators.

use std::collections::BTreeSet;

use leptos::prelude::*;

use super::{Check, Pager};
use crate::session::session;

const PAGE: usize = 60;

/// `picked` holds names as they are on show, and only those of voters.
#[component]
pub fn NamePicker(picked: RwSignal<BTreeSet<String>>) -> impl IntoView {
    let session = session();
    let query = RwSignal::new(String::new());
    let names =
        Memo::new(move |_| Vec::from_iter(session.analysis.read().corpus().annotators().into_iter().map(String::from)));
    Effect::watch(move || names.get(), move |_, _, _| picked.write().clear(), false);
    let listed = Memo::new(move |_| {
        let query = query.get();
        Vec::from_iter(names.get().into_iter().filter(|name| name.to_lowercase().contains(&query)))
    });
    let wanted_page = RwSignal::new(0);
    let page = Memo::new(move |_| wanted_page.get().min(listed.read().len().saturating_sub(1) / PAGE));
    let entry = move |name: String| {
        let own = StoredValue::new(name.clone());
        let change = move |on| {
            picked.update(|all| _ = if on { all.insert(own.get_value()) } else { all.remove(&own.get_value()) })
        };
        view! { <Check label=name value=move || picked.read().contains(&*own.read_value()) on_change=change /> }
    };
    view! {
        <div class="toolbar">
            <input
                type="search"
                aria-label="Find annotators"
                placeholder="Find annotators"
                on:input=move |event| query.set(event_target_value(&event).to_lowercase())
            />
            <button on:click=move |_| {
                picked.write().extend(listed.get())
            }>{move || format!("Tick these {}", listed.read().len())}</button>
            <button on:click=move |_| picked.write().clear()>"Untick all"</button>
        </div>
        <div class="names">
            <For
                each=move || listed.get().into_iter().skip(page.get() * PAGE).take(PAGE)
                key=String::clone
                children=entry
            />
        </div>
        <Pager len=move || listed.read().len() size=PAGE page on_turn=move |to| wanted_page.set(to) />
    }
}
