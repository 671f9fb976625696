//! Labelled menus. Each shows `value`, and tells `on_change` what the user chose.

use crowdseg_analysis::Method;
use leptos::prelude::*;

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
    let choose = move |event| {
        if let Ok(at) = event_target_value(&event).parse() {
            on_change.run(at);
        }
    };
    view! {
        <label class="field">
            <span>{label}</span>
            <select on:change=choose>{move || listed.get().into_iter().map(option).collect_view()}</select>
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

/// A choice among fixed values, each with its label.
pub fn one_of<T: Copy + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    options: impl IntoIterator<Item = (T, impl Into<String>)>,
    value: impl Fn() -> T + Send + Sync + 'static,
    on_change: impl Fn(T) + Send + Sync + 'static,
) -> AnyView {
    let (values, options): (Vec<T>, Vec<String>) = options.into_iter().map(|(one, text)| (one, text.into())).unzip();
    let values = StoredValue::new(values);
    let value = move || values.read_value().iter().position(|&one| one == value()).unwrap_or(0);
    view! { <Select label options value on_change=move |at: usize| on_change(values.get_value()[at]) /> }.into_any()
}

/// A choice among fixed labels, of which `chosen` holds the position.
#[component]
pub fn Choice(label: &'static str, #[prop(into)] options: Vec<&'static str>, chosen: RwSignal<usize>) -> impl IntoView {
    one_of(label, options.into_iter().enumerate(), move || chosen.get(), move |at| chosen.set(at))
}

/// A choice of one name, or of `none`. A name that is no longer listed shows as none.
#[component]
pub fn NameSelect(
    label: &'static str,
    none: &'static str,
    names: Memo<Vec<String>>,
    #[prop(into)] value: Signal<Option<String>>,
    #[prop(into)] on_change: Callback<Option<String>>,
) -> impl IntoView {
    let options = move || [vec![none.to_owned()], names.get()].concat();
    let position = move || names.read().iter().position(|name| Some(name) == value.read().as_ref());
    let on_change = move |at: usize| on_change.run(at.checked_sub(1).and_then(|at| names.get().get(at).cloned()));
    view! { <Select label options value=move || position().map_or(0, |at| at + 1) on_change /> }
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
