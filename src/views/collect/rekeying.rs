//! Corrects the key of a task that has gone out. Pages hold no key, so nobody has to answer again.

use crowdseg_core::collection::Issued;
use crowdseg_formats::collect::task_file;
use leptos::prelude::*;

use crate::session::session;
use crate::state::collecting::plan::Plan;
use crate::views::widgets::{Cautions, NumberField};

#[component]
pub(super) fn Rekeying(issued: Issued) -> impl IntoView {
    let session = session();
    let plan = RwSignal::new(Plan::following(&issued));
    let present = StoredValue::new(issued);
    let corrected = Memo::new(move |_| plan.read().rekeyed(&present.read_value()));
    let changed = move || corrected.get().ok().filter(|corrected| *corrected != present.get_value());
    view! {
        <div class="toolbar">
            <label class="field">
                <span>"Answer key"</span>
                <input
                    type="text"
                    prop:value=move || plan.read().key.clone()
                    on:input=move |event| plan.write().key = event_target_value(&event)
                />
            </label>
            <NumberField
                label="Pass mark, %"
                live=true
                value=move || Some(plan.read().pass_percent)
                on_change={move |to: Option<f64>| plan.update(|it| it.pass_percent = to.unwrap_or(it.pass_percent))}
            />
            <NumberField
                label="Tolerance"
                live=true
                value=move || plan.read().tolerance
                on_change={move |to: Option<f64>| plan.update(|it| it.tolerance = to.or(it.tolerance))}
            />
            <button
                disabled=move || changed().is_none()
                on:click=move |_| session.add_sources(changed().iter().map(task_file).collect())
            >
                "Score everyone again"
            </button>
        </div>
        <div role="status">
            <Cautions list=move || Vec::from_iter(corrected.get().err()) />
        </div>
        <p class="caption">
            "Download the task file again afterwards. A project file holds only the labels that count, so after opening \
            one, add again the answer files of those who now pass."
        </p>
    }
}
