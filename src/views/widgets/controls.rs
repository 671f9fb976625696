//! Labelled inputs. Each shows `value`, and tells `on_change` what the user chose.

use leptos::prelude::*;

use crate::browser::{element, files};
use crate::session::{Event, session};

#[component]
pub fn Check(
    #[prop(into)] label: TextProp,
    #[prop(into)] value: Signal<bool>,
    #[prop(into)] on_change: Callback<bool>,
) -> impl IntoView {
    view! {
        <label class="check">
            <input
                type="checkbox"
                prop:checked=value
                on:change=move |event| on_change.run(event_target_checked(&event))
            />
            <span>{move || label.get()}</span>
        </label>
    }
}

/// A [`Check`] that only sets a signal.
#[component]
pub fn Toggle(label: &'static str, is_on: RwSignal<bool>) -> impl IntoView {
    view! { <Check label value=is_on on_change=move |to| is_on.set(to) /> }
}

/// A box that narrows a list. `query` is in lower case.
#[component]
pub fn Search(label: &'static str, #[prop(into)] needed: Signal<bool>, query: RwSignal<String>) -> impl IntoView {
    view! {
        <input
            type="search"
            aria-label=label
            placeholder=label
            hidden=move || !needed.get() && query.read().is_empty()
            on:input=move |event| query.set(event_target_value(&event).to_lowercase())
        />
    }
}

/// `range` is the least value, the greatest and the step.
#[component]
pub fn Slider(
    #[prop(into)] label: TextProp,
    #[prop(into)] range: Signal<[f64; 3]>,
    #[prop(into)] value: Signal<f64>,
    #[prop(into)] on_change: Callback<f64>,
    /// Words for its two ends, which take the place of the number.
    #[prop(optional)]
    ends: Option<[&'static str; 2]>,
) -> impl IntoView {
    let range = Memo::new(move |_| range.get());
    let value = Memo::new(move |_| value.get());
    let places = move || (-range.get()[2].log10() - 1e-9).ceil().max(0.0) as usize;
    view! {
        <label class="field slider">
            <span>{move || label.get()}</span>
            {ends.map(|[low, _]| view! { <small>{low}</small> })}
            <input
                type="range"
                min=move || range.get()[0]
                max=move || range.get()[1]
                step=move || range.get()[2]
                prop:value=value
                on:input=move |event| event_target_value(&event).parse().into_iter().for_each(|to| on_change.run(to))
            />
            {ends.map(|[_, high]| view! { <small>{high}</small> })}
            <span class="reading" aria-hidden="true" hidden=ends.is_some()>
                {move || format!("{:.*}", places(), value.get())}
            </span>
        </label>
    }
}

/// `None` is an empty field. What the owner does not take up is put back to `value`.
#[component]
pub fn NumberField(
    #[prop(into)] label: TextProp,
    #[prop(into)] value: Signal<Option<f64>>,
    #[prop(into)] on_change: Callback<Option<f64>>,
    #[prop(optional)] placeholder: &'static str,
    /// Whether each letter counts at once. It must, where a button or a sentence shows what the number would do.
    #[prop(optional)]
    live: bool,
) -> impl IntoView {
    let entered = Trigger::new();
    let is_typing = StoredValue::new(false);
    let settled = Memo::new(move |before: Option<&Option<f64>>| {
        entered.track();
        let value = value.get();
        before.copied().filter(|_| is_typing.get_value()).unwrap_or(value)
    });
    let shown = move || {
        entered.track();
        settled.get().map_or_else(String::new, |value| value.to_string())
    };
    let input = move |event| {
        if live {
            is_typing.set_value(true);
            on_change.run(event_target_value(&event).parse().ok());
        }
    };
    let change = move |event| {
        is_typing.set_value(false);
        on_change.run(event_target_value(&event).parse().ok());
        entered.notify();
    };
    view! {
        <label class="field">
            <span>{move || label.get()}</span>
            <input type="number" step="any" placeholder=placeholder prop:value=shown on:input=input on:change=change />
        </label>
    }
}

/// What a [`FilePicker`] adds.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Picking {
    #[default]
    Files,
    Folder,
    /// Files in which everyone is a system.
    Systems,
}

impl Picking {
    fn input(self) -> &'static str {
        match self {
            Self::Files => "file-input",
            Self::Folder => "folder-input",
            Self::Systems => "systems-input",
        }
    }
}

#[component]
pub fn FilePicker(
    label: &'static str,
    #[prop(optional)] picking: Picking,
    #[prop(optional)] primary: bool,
) -> impl IntoView {
    view! {
        <button class:primary=primary on:click=move |_| element::click(picking.input())>
            {label}
        </button>
    }
}

/// What every [`FilePicker`] opens. They outlive the views, or a view that changed behind the dialog would lose the choice.
#[component]
pub fn FileInputs() -> impl IntoView {
    let session = session();
    [Picking::Files, Picking::Folder, Picking::Systems].map(|picking| {
        let event = if picking == Picking::Systems { Event::AddSystems } else { Event::AddFiles };
        let add = move |change| session.send(event(files::chosen(&change)));
        view! { <input id=picking.input() type="file" hidden multiple on:change=add /> }
            .attr("webkitdirectory", picking == Picking::Folder)
    })
}
