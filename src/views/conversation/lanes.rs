//! Choosing what the plot of marks and posteriors shows.

use crowdseg_analysis::Method;
use crowdseg_analysis::questions::answer::lanes::{MOST_NAMED, MOST_NAMED_UNASKED, Selection, orders};
use crowdseg_analysis::words::capitalised;
use leptos::prelude::*;

use super::cursor::Cursor;
use crate::state::zoom::Zoom;
use crate::views::widgets::{Check, NumberField, Select};

#[component]
pub fn Lanes(cursor: Cursor, selection: RwSignal<Selection>, zoom: RwSignal<Zoom>) -> impl IntoView {
    let method = move |method: Method| {
        let change = move |on| {
            selection.update(|it| _ = if on { it.methods.insert(method) } else { it.methods.remove(&method) })
        };
        view! { <Check label=method.label() value=move || selection.read().methods.contains(&method) on_change=change /> }
    };
    let has_others = move || cursor.conversation().everyone().count() > cursor.conversation().annotations.len();
    let can_name = move || (MOST_NAMED_UNASKED + 1..=MOST_NAMED).contains(&cursor.conversation().annotations.len());
    let possible = Memo::new(move |_| orders(cursor.analysis().corpus()));
    let order = move || {
        let order = selection.read().order_in(&cursor.analysis(), cursor.index.get());
        possible.read().iter().position(|other| *other == order).unwrap_or(0)
    };
    let sites = move || cursor.conversation().sites();
    let ends = move || {
        let range = zoom.read().range(sites());
        [range.start + 1, range.end].map(|steps| Some(cursor.axis().length(steps)))
    };
    let show =
        move |[from, to]: [Option<f64>; 2]| zoom.set(Zoom::of(cursor.axis().sites_between(from, to, sites()), sites()));
    let unit = move || {
        if cursor.axis().bin_seconds().is_some() { "second" } else { cursor.analysis().nouns().unit.singular() }
    };
    view! {
        <div class="toolbar spaced">
            <Check
                label="Annotators"
                value=move || selection.read().annotators
                on_change=move |on| selection.write().annotators = on
            />
            <Show when=has_others>
                <Check
                    label="References and systems"
                    value=move || selection.read().others
                    on_change=move |on| selection.write().others = on
                />
            </Show>
            {Method::ALL.iter().copied().map(method).collect_view()}
        </div>
        <div class="toolbar spaced">
            <Select
                label="Annotators by"
                options=move || Vec::from_iter(possible.read().iter().map(|order| capitalised(order.name())))
                value=order
                on_change=move |at: usize| selection.write().order = possible.read().get(at).cloned()
            />
            <Show when=can_name>
                <Check
                    label="With names"
                    value=move || selection.read().names_everyone
                    on_change=move |on| selection.write().names_everyone = on
                />
            </Show>
            <NumberField
                label=move || format!("From {}", unit())
                value=move || ends()[0]
                on_change=move |from| show([from, ends()[1]])
            />
            <NumberField label="To" value=move || ends()[1] on_change=move |to| show([ends()[0], to]) />
        </div>
    }
}
