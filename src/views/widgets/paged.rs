//! Long lists, a page at a time.

use crowdseg_analysis::words::grouped;
use leptos::prelude::*;

/// Shows `item` for the positions below `len`, `size` at a time. A new length returns to the first page.
#[component]
pub fn Paged(
    #[prop(into)] len: Signal<usize>,
    size: usize,
    #[prop(into)] item: Callback<usize, AnyView>,
) -> impl IntoView {
    let length = Memo::new(move |_| len.get());
    let wanted = RwSignal::new(0);
    Effect::watch(move || length.get(), move |_, _, _| wanted.set(0), false);
    let page = Memo::new(move |_| wanted.get().min(len.get().saturating_sub(1) / size));
    let items = move || {
        // Leptos misses a memo's change if a view first reads another that derives from it and has not changed.
        let len = len.get();
        (page.get() * size..len).take(size).map(|place| item.run(place)).collect_view()
    };
    view! {
        <div>{items}</div>
        <Pager len size page on_turn=move |to| wanted.set(to) />
    }
}

/// Where one is among `len` items, with buttons to turn the page. It may ask for the page after the last.
#[component]
pub fn Pager(
    #[prop(into)] len: Signal<usize>,
    #[prop(into)] size: Signal<usize>,
    page: Memo<usize>,
    #[prop(into)] on_turn: Callback<usize>,
) -> impl IntoView {
    let first = move || page.get() * size.get();
    let end = move || len.get().min((page.get() + 1) * size.get());
    let position = move || {
        let all = grouped(len.get() as u64);
        format!("{}–{} of {all}", grouped(first() as u64 + 1), grouped(end() as u64))
    };
    view! {
        <div class="pager" hidden={move || len.get() <= size.get()}>
            <span>{position}</span>
            <button
                aria-label="Previous page"
                aria-disabled=move || (first() == 0).to_string()
                on:click=move |_| on_turn.run(page.get().saturating_sub(1))
            >
                "‹"
            </button>
            <button
                aria-label="Next page"
                aria-disabled=move || (end() == len.get()).to_string()
                on:click=move |_| on_turn.run(page.get() + 1)
            >
                "›"
            </button>
        </div>
    }
}
