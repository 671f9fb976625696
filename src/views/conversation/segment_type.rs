//! Choosing the type of the segment that the picked utterance is in.

use std::ops::Range;

use crowdseg_analysis::words::count;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::cursor::{Cursor, Key};
use crate::browser::element;
use crate::state::editing::Edit;
use crate::state::route::Site;

/// One for each digit.
const MOST_BUTTONS: usize = 9;
const MOST_NAMED: usize = 6;

#[derive(Clone, PartialEq)]
struct Picked {
    units: Range<u32>,
    name: Option<String>,
    is_chosen: bool,
    /// What each annotator gave it, in a sentence.
    given: String,
    offered: Vec<String>,
}

#[component]
pub fn SegmentType(cursor: Cursor) -> impl IntoView {
    let session = cursor.session;
    let all = Memo::new(move |_| Vec::from_iter(cursor.analysis().type_names().into_iter().map(String::from)));
    let picked = Memo::new(move |_| {
        let analysis = cursor.analysis();
        let all = all.read();
        let utterance = cursor.utterance.get().filter(|_| !all.is_empty())?;
        let segments = analysis.segments(cursor.index.get(), session.method.get());
        let segment = segments.into_iter().find(|segment| segment.units.contains(&utterance))?;
        let mut offered = all.clone();
        // While all fit, each type keeps its digit throughout.
        if offered.len() > MOST_BUTTONS {
            offered.sort_by_key(|name| segment.given.iter().all(|given| given.name != name));
            offered.truncate(MOST_BUTTONS);
        }
        let more = segment.given.len().saturating_sub(MOST_NAMED);
        let mut given = Vec::from_iter(segment.given.iter().take(MOST_NAMED).map(ToString::to_string));
        given.extend((more > 0).then(|| format!("and {}", count(more, "other"))));
        Some(Picked {
            name: segment.name().map(String::from),
            is_chosen: segment.chosen.is_some(),
            given: if given.is_empty() { "Nobody gave it one".into() } else { given.join("; ") },
            units: segment.units,
            offered,
        })
    });
    let choose = move |name: Option<String>| {
        let Some((picked, site)) = picked.get().zip(cursor.utterance.get()) else { return };
        session.edit(Edit::Type(Site { conversation: cursor.conversation().name.clone(), site }, picked.units, name));
    };
    cursor.on_key(move |Key { name, is_repeat, .. }| {
        let Some(Picked { offered, .. }) = picked.get() else { return false };
        match name.parse::<usize>().ok().and_then(|digit| offered.get(digit.checked_sub(1)?)) {
            Some(_) if is_repeat => {}
            Some(name) => cursor.decide_and_go_on(|| choose(Some(name.clone()))),
            None if name == "t" => element::focus("other-type"),
            None => return false,
        }
        true
    });
    let typed = RwSignal::new(String::new());
    let enter_other = move |event: KeyboardEvent| {
        if !matches!(event.key().as_str(), "Enter" | "Escape") || event.is_composing() {
            return;
        }
        let name = typed.get().trim().to_owned();
        typed.set(String::new());
        if event.key() == "Enter" && !name.is_empty() {
            cursor.decide_and_go_on(|| choose(Some(name)));
        }
        cursor.leave_field();
    };
    let button = move |(digit, name): (usize, String)| {
        let name = StoredValue::new(name);
        let is_its = move || picked.read().as_ref().is_some_and(|it| it.name == Some(name.get_value())).to_string();
        view! {
            <button
                aria-label=format!("Type {}", name.get_value())
                aria-keyshortcuts=digit.to_string()
                aria-pressed=is_its
                on:click=move |_| choose(Some(name.get_value()))
            >
                <kbd>{digit}</kbd>
                " "
                {name.get_value()}
            </button>
        }
    };
    let offered = move || Vec::from_iter((1..).zip(picked.get().map(|it| it.offered).unwrap_or_default()));
    let sentence = move || {
        let Picked { units, name, is_chosen, given, .. } = picked.get()?;
        let chosen = name.filter(|_| is_chosen).map(|name| format!(" You chose {name}.")).unwrap_or_default();
        Some(format!("{}. {given}.{chosen}", cursor.axis().stretch(units.start, units.end - 1)))
    };
    view! {
        <Show when=move || picked.read().is_some()>
            <div class="segment-type" role="group" aria-label="The segment's type">
                <p>{sentence}</p>
                <div class="decide toolbar">
                    <For each=offered key=Clone::clone children=button />
                    <input
                        id="other-type"
                        list="types"
                        aria-label="Another type"
                        placeholder="Other"
                        prop:value=typed
                        on:input=move |event| typed.set(event_target_value(&event))
                        on:keydown=enter_other
                    />
                    <datalist id="types">
                        {move || all.get().into_iter().map(|name| view! { <option value=name /> }).collect_view()}
                    </datalist>
                    <button
                        hidden=move || picked.read().as_ref().is_none_or(|it| !it.is_chosen)
                        on:click=move |_| choose(None)
                    >
                        "Clear the type"
                    </button>
                </div>
            </div>
        </Show>
    }
}
