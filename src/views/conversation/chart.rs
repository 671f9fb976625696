//! The posterior plot with its zoom.

use crowdseg_analysis::questions::answer::lanes::Selection;
use crowdseg_analysis::questions::models::comparison;
use crowdseg_plots::figures::posteriors::posteriors;
use leptos::prelude::*;

use super::cursor::Cursor;
use super::lanes::Lanes;
use crate::state::zoom::Zoom;
use crate::views::widgets::{Figure, ZoomButtons};

#[component]
pub fn Chart(cursor: Cursor) -> impl IntoView {
    let zoom = RwSignal::new(Zoom::default());
    let index = cursor.index;
    let picked = cursor.site;
    let scope = move || cursor.session.scope.get();
    let sites = Memo::new(move |_| cursor.conversation().sites());
    let range = Memo::new(move |_| zoom.read().range(sites.get()));
    Effect::watch(move || index.get(), move |_, _, _| zoom.set(Zoom::default()), false);
    Effect::new(move || {
        if let Some(site) = picked.get() {
            zoom.update(|zoom| *zoom = zoom.showing(site, sites.get_untracked()));
        }
    });

    let selection = RwSignal::new(Selection::default());
    let is_choosing = RwSignal::new(false);
    let finding = move || comparison::conversation_finding(&scope().analysis, index.get());
    let draw = move |frame| posteriors(&frame, &scope(), &selection.read(), range.get(), picked.get());
    view! {
        <Figure
            title="Marks and probabilities"
            name=move || scope().file_stem("posteriors")
            alt=move || format!("Each annotator's marks above each method's probabilities. {}", finding())
            caption="Marks, above each method's probability. Solid bars are boundaries, and pale ones are not. The consensus counts nearby marks too. Drag to zoom."
            draw
            on_pick=move |site| cursor.point_at(site)
            on_brush=move |ends| zoom.set(Zoom::between(ends, sites.get()))
        >
            <ZoomButtons zoom sites picked />
            <button
                aria-expanded=move || is_choosing.get().to_string()
                on:click=move |_| is_choosing.update(|is| *is = !*is)
            >
                "Choose rows"
            </button>
            <Show when=move || is_choosing.get()>
                <Lanes cursor selection zoom />
            </Show>
        </Figure>
    }
}
