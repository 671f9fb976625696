//! Picking some of the annotators.

use std::collections::BTreeSet;

use leptos::prelude::*;

use super::{Check, Pager, Paging, Search};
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
    let paging = Paging::new(move || listed.read().len(), PAGE);
    let entry = move |name: String| {
        let own = StoredValue::new(name.clone());
        let change = move |on| {
            picked.update(|all| _ = if on { all.insert(own.get_value()) } else { all.remove(&own.get_value()) })
        };
        view! { <Check label=name value=move || picked.read().contains(&*own.read_value()) on_change=change /> }
    };
    let tick_listed = move |_| picked.write().extend(listed.get());
    view! {
        <div class="toolbar">
            <Search label="Find annotators" needed=true query />
            <button on:click=tick_listed>{move || format!("Tick these {}", listed.read().len())}</button>
            <button on:click=move |_| picked.write().clear()>"Untick all"</button>
        </div>
        <div class="names">
            <For each=move || listed.get()[paging.range()].to_vec() key=String::clone children=entry />
        </div>
        <Pager paging />
    }
}
