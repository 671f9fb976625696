//! Putting annotators in groups.

use std::collections::BTreeSet;

use crowdseg_analysis::questions::corpus::names::by_stem;
use crowdseg_analysis::words::list;
use leptos::prelude::*;

use crate::session::session;
use crate::state::editing::Edit;
use crate::views::widgets::NamePicker;

#[component]
pub fn Making() -> impl IntoView {
    let session = session();
    let picked = RwSignal::new(BTreeSet::<String>::new());
    let name = RwSignal::new(String::new());
    let has_made = move || !session.document.read().project.edits.groups.is_empty();
    let stems = Memo::new(move |_| by_stem(&session.analysis.read().corpus().annotators()));
    let offer = move || {
        let groups = Vec::from_iter(stems.read().iter().map(|(stem, names)| format!("{stem} ({})", names.len())));
        let label = format!("Group by name: {}", list(&groups, usize::MAX));
        (!groups.is_empty() && !has_made()).then(|| {
            view! {
                <button class="primary" on:click=move |_| session.edit(Edit::Group(stems.get()))>
                    {label}
                </button>
            }
        })
    };
    let is_ready = move || !picked.read().is_empty() && !name.read().trim().is_empty();
    let make = move |_| {
        if is_ready() {
            session.edit(Edit::Group(vec![(name.read().trim().into(), Vec::from_iter(picked.get()))]));
            picked.write().clear();
            name.write().clear();
        }
    };
    let made = move || {
        let sizes = session.document.read().project.edits.group_sizes();
        let groups = Vec::from_iter(sizes.into_iter().map(|(group, size)| format!("{group} ({size})")));
        if groups.is_empty() { String::new() } else { format!("Made so far: {}.", list(&groups, 8)) }
    };
    view! {
        <div class="toolbar">{offer}</div>
        <details class="fold">
            <summary>"Make groups by picking annotators"</summary>
            <section class="card">
                <NamePicker picked />
                <div class="toolbar">
                    <input
                        type="text"
                        aria-label="The group's name"
                        placeholder="The group's name"
                        prop:value=name
                        on:input=move |event| name.set(event_target_value(&event))
                    />
                    <button aria-disabled=move || (!is_ready()).to_string() on:click=make>
                        {move || format!("Put the {} ticked in it", picked.read().len())}
                    </button>
                    <span role="status">{made}</span>
                    <button hidden=move || !has_made() on:click=move |_| session.edit(Edit::Ungroup)>
                        "Remove these groups"
                    </button>
                </div>
                <p class="caption">
                    "Groups are also read from files: a column that is constant for each person, or a table with a row for each."
                </p>
            </section>
        </details>
    }
}
