//! Long lists, a page at a time.

use std::ops::Range;

use crowdseg_analysis::words::grouped;
use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct Paging {
    len: Signal<usize>,
    size: Signal<usize>,
    /// It may lie past the end of a list that has shrunk.
    wanted: RwSignal<usize>,
}

impl Paging {
    pub fn new(len: impl Fn() -> usize + Send + Sync + 'static, size: impl Into<Signal<usize>>) -> Self {
        Self { len: Signal::derive(len), size: size.into(), wanted: RwSignal::new(0) }
    }

    fn page(self) -> usize {
        self.wanted.get().min(self.len.get().saturating_sub(1) / self.size.get())
    }

    /// The positions on the page. Reactive.
    pub fn range(self) -> Range<usize> {
        let first = self.page() * self.size.get();
        first..self.len.get().min(first + self.size.get())
    }

    pub fn is_one_page(self) -> bool {
        self.len.get() <= self.size.get()
    }

    pub fn rewind(self) {
        self.wanted.set(0);
    }
}

/// Shows `item` for the positions below `len`, `size` at a time. A new length returns to the first page.
#[component]
pub fn Paged(
    #[prop(into)] len: Signal<usize>,
    size: usize,
    #[prop(into)] item: Callback<usize, AnyView>,
) -> impl IntoView {
    let paging = Paging::new(move || len.get(), size);
    let length = Memo::new(move |_| len.get());
    Effect::watch(move || length.get(), move |_, _, _| paging.rewind(), false);
    view! {
        <div>{move || paging.range().map(|place| item.run(place)).collect_view()}</div>
        <Pager paging />
    }
}

/// Where one is in a list, with buttons to turn the page.
#[component]
pub fn Pager(paging: Paging) -> impl IntoView {
    let position = move || {
        let Range { start, end } = paging.range();
        let [first, last, all] = [start + 1, end, paging.len.get()].map(|number| grouped(number as u64));
        format!("{first}–{last} of {all}")
    };
    let is_first = move || (paging.page() == 0).to_string();
    let is_last = move || (paging.range().end == paging.len.get()).to_string();
    let back = move |_| paging.wanted.set(paging.page().saturating_sub(1));
    let on = move |_| paging.wanted.set(paging.page() + 1);
    view! {
        <div class="pager" hidden=move || paging.is_one_page()>
            <span>{position}</span>
            <button aria-label="Previous page" aria-disabled=is_first on:click=back>
                "‹"
            </button>
            <button aria-label="Next page" aria-disabled=is_last on:click=on>
                "›"
            </button>
        </div>
    }
}
