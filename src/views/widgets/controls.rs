//! Labelled inputs. Each shows `value`, and tells `on_change` what the user chose.

use crowdseg_analysis::Method;
use leptos::prelude::*;

use crate::browser::{element, files};
use crate::session::{Event, session};

/// A longer menu would hold up the page, so it is narrowed by typing.
const MOST_OPTIONS: usize = 400;

/// A choice among `options`, by position.
#[component]
pub fn Select(
    #[prop(into)] label: TextProp,
    #[prop(into)] options: Signal<Vec<String>>,
    #[prop(into)] value: Signal<usize>,
    #[prop(into)] on_change: Callback<usize>,
) -> impl IntoView {
    let options = Memo::new(move |_| options.get());
    let value = Memo::new(move |_| value.get());
    let option = move |(position, text): (usize, String)| {
        view! {
            <option value=position prop:selected=move || value.get() == position>
                {text}
            </option>
        }
    };
    let label = super::worded(label);
    let query = RwSignal::new(String::new());
    let is_long = Memo::new(move |_| options.read().len() > MOST_OPTIONS);
    let listed = Memo::new(move |_| {
        let all = options.get().into_iter().enumerate();
        if !is_long.get() {
            return all.collect();
        }
        let query = query.read().to_lowercase();
        let mut room = 0..MOST_OPTIONS;
        let is_found = |text: &str| text.to_lowercase().contains(&query);
        Vec::from_iter(all.filter(|(at, text)| *at == value.get() || (is_found(text) && room.next().is_some())))
    });
    view! {
        <label class="field">
            <span>{label}</span>
            <select on:change=move |event| {
                event_target_value(&event).parse().into_iter().for_each(|at| on_change.run(at))
            }>{move || listed.get().into_iter().map(option).collect_view()}</select>
            <Show when=move || is_long.get()>
                <input
                    type="search"
                    aria-label=move || format!("Narrow the menu {}", label.get())
                    placeholder=move || format!("Find among {}", options.read().len())
                    prop:value=query
                    on:input=move |event| query.set(event_target_value(&event))
                />
            </Show>
        </label>
    }
}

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

/// `range` is the least value, the greatest and the step.
#[component]
pub fn Slider(
    #[prop(into)] label: TextProp,
    #[prop(into)] range: Signal<[f64; 3]>,
    #[prop(into)] value: Signal<f64>,
    #[prop(into)] on_change: Callback<f64>,
) -> impl IntoView {
    let range = Memo::new(move |_| range.get());
    let value = Memo::new(move |_| value.get());
    let places = move || (-range.get()[2].log10() - 1e-9).ceil().max(0.0) as usize;
    view! {
        <label class="field slider">
            <span>{move || label.get()}</span>
            <input
                type="range"
                min=move || range.get()[0]
                max=move || range.get()[1]
                step=move || range.get()[2]
                prop:value=value
                on:input=move |event| event_target_value(&event).parse().into_iter().for_each(|to| on_change.run(to))
            />
            <span class="reading" aria-hidden="true">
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
) -> impl IntoView {
    let entered = Trigger::new();
    let shown = move || {
        entered.track();
        value.get().map_or_else(String::new, |value| value.to_string())
    };
    let change = move |event| {
        on_change.run(event_target_value(&event).parse().ok());
        entered.notify();
    };
    view! {
        <label class="field">
            <span>{move || label.get()}</span>
            <input type="number" step="any" placeholder=placeholder prop:value=shown on:change=change />
        </label>
    }
}

/// Chooses the method that the whole app follows.
#[component]
pub fn MethodPicker(label: &'static str) -> impl IntoView {
    let session = session();
    let label_of = move |&method: &Method| {
        let state = if session.analysis.read().has_method(method) { "" } else { " (not fitted yet)" };
        format!("{}{state}", method.label())
    };
    view! {
        <Select
            label=label
            options=move || Vec::from_iter(Method::ALL.iter().map(label_of))
            value=move || session.method.get() as usize
            on_change=move |at: usize| session.send(Event::Choose(Method::ALL[at]))
        />
    }
}

/// A button that adds files, or with `folder` a whole folder, to the corpus.
#[component]
pub fn FilePicker(
    label: &'static str,
    #[prop(optional)] folder: bool,
    #[prop(optional)] primary: bool,
) -> impl IntoView {
    view! {
        <button class:primary=primary on:click=move |_| element::click(INPUTS[usize::from(folder)])>
            {label}
        </button>
    }
}

const INPUTS: [&str; 2] = ["file-input", "folder-input"];

/// What every [`FilePicker`] opens. They outlive the views, or a view that changed behind the dialog would lose the choice.
#[component]
pub fn FileInputs() -> impl IntoView {
    let session = session();
    [false, true].map(|folder| {
        let add = move |event| session.send(Event::AddFiles(files::chosen(&event)));
        view! { <input id=INPUTS[usize::from(folder)] type="file" hidden multiple on:change=add /> }
            .attr("webkitdirectory", folder)
    })
}
