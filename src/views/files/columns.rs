//! What each of a file's columns or tiers is, set one by one or many at once.

use std::collections::BTreeSet;

use crowdseg_analysis::words::count;
use crowdseg_formats::{Form, Role};
use leptos::ev::MouseEvent;
use leptos::prelude::*;

use super::guesses::Target;
use crate::views::widgets::{Pager, Paging, Search};

const PAGE: usize = 96;
const SAMPLE_CELLS: usize = 4;
const GUESS_AGAIN: &str = "guess";

#[component]
pub fn Columns(target: Target) -> impl IntoView {
    let report = target.report;
    let query = RwSignal::new(String::new());
    let ticked = RwSignal::new(BTreeSet::<usize>::new());
    let last_ticked = StoredValue::new(None::<usize>);
    let file = Memo::new(move |_| report.read().name.clone());
    Effect::watch(move || file.get(), move |_, _, _| ticked.write().clear(), false);

    let listed = Memo::new(move |_| {
        let query = query.get();
        let columns = &report.read().columns;
        (0..columns.len()).filter(|&at| columns[at].name.to_lowercase().contains(&query)).collect::<Vec<_>>()
    });
    let paging = Paging::new(move || listed.read().len(), PAGE);
    let roles = Memo::new(move |_| if report.read().form == Some(Form::Tiers) { Role::OF_TIERS } else { Role::ALL });

    let tick = move |at: usize, event: MouseEvent| {
        let from = last_ticked.write_value().replace(at).filter(|_| event.shift_key()).unwrap_or(at);
        let range = listed.get().into_iter().filter(|column| (from.min(at)..=from.max(at)).contains(column));
        ticked.update(|ticked| match event_target_checked(&event) {
            true => ticked.extend(range),
            false => range.for_each(|column| _ = ticked.remove(&column)),
        });
    };
    let column = move |at: usize| {
        let own = Memo::new(move |_| report.read().columns.get(at).cloned());
        let name = move || own.get().map(|column| column.name).unwrap_or_default();
        let role = move || own.get().map_or(Role::Ignored, |column| column.role);
        let sample = move || {
            let rows = &report.read().preview;
            Vec::from_iter(rows.iter().take(SAMPLE_CELLS).filter_map(|row| row.get(at).cloned())).join(" · ")
        };
        let option = move |&option: &Role| {
            view! {
                <option value=option.name() prop:selected=move || role() == option>
                    {option.label()}
                </option>
            }
        };
        view! {
            <li class:unused=move || matches!(role(), Role::Ignored | Role::Sum)>
                <label title=name>
                    <input
                        type="checkbox"
                        prop:checked=move || ticked.read().contains(&at)
                        on:click=move |event| tick(at, event)
                    />
                    <strong>{name}</strong>
                    <span class="muted" aria-hidden="true">
                        {sample}
                    </span>
                </label>
                <select
                    aria-label=move || format!("Role of {}", name())
                    on:change=move |event| give(target, &[at], &event_target_value(&event))
                >
                    {move || roles.get().iter().map(option).collect_view()}
                    <option value=GUESS_AGAIN>"Guess again"</option>
                </select>
            </li>
        }
    };
    let give_ticked = move |event| {
        give(target, &Vec::from_iter(ticked.get()), &event_target_value(&event));
        ticked.write().clear();
    };
    let on_page = move || listed.get()[paging.range()].to_vec();
    let tick_listed = move |_| ticked.write().extend(listed.get());
    let option = |role: &Role| view! { <option value=role.name()>{role.label()}</option> };
    let noun = move || if roles.get() == Role::OF_TIERS { "tier" } else { "column" };
    view! {
        <div hidden=move || report.read().columns.is_empty()>
            <div class="toolbar">
                <h3>{move || count(report.read().columns.len(), noun())}</h3>
                <Search label="Find a column" needed={move || report.read().columns.len() > 12} query />
                <button on:click=tick_listed>{move || format!("Tick these {}", listed.read().len())}</button>
                <Show when=move || !ticked.read().is_empty()>
                    <select aria-label="Role of the ticked columns" on:change=give_ticked>
                        <option value="">{move || format!("Make the {} ticked…", ticked.read().len())}</option>
                        {move || roles.get().iter().map(option).collect_view()}
                        <option value=GUESS_AGAIN>"Guess again"</option>
                    </select>
                    <button on:click=move |_| ticked.write().clear()>"Untick all"</button>
                </Show>
                <span class="muted">"Shift-click ticks a range."</span>
            </div>
            <ul class="column-list">
                <For each=on_page key=|at| *at children=column />
            </ul>
            <Pager paging />
        </div>
    }
}

/// Gives some columns the role of this name, or with any other name leaves them to a guess.
fn give(target: Target, columns: &[usize], role: &str) {
    let role = Role::from_name(role);
    let report = target.report.read_untracked();
    let names: Vec<String> = columns.iter().filter_map(|&at| Some(report.columns.get(at)?.name.clone())).collect();
    let unset = names.clone();
    drop(report);
    target.choose(
        move |file| match role {
            Some(role) => file.roles.extend(names.iter().map(|name| (name.clone(), role))),
            None => file.roles.retain(|name, _| !names.contains(name)),
        },
        move |file| file.roles.retain(|name, _| !unset.contains(name)),
    );
}
