//! The buttons that move a plot's view along a conversation.

use leptos::prelude::*;

use crate::state::zoom::Zoom;

/// Zooming centres on the `picked` site, if that is in view.
#[component]
pub fn ZoomButtons(zoom: RwSignal<Zoom>, sites: Memo<u32>, #[prop(into)] picked: Signal<Option<u32>>) -> impl IntoView {
    let button = move |label: &'static str, symbol: &'static str, factor: f64, shift: f64| {
        let change = move |_| zoom.update(|zoom| *zoom = zoom.changed(factor, shift, picked.get(), sites.get()));
        let idle = move || (factor >= 1.0 && zoom.read().is_whole()).to_string();
        view! {
            <button aria-label=label title=label aria-disabled=idle on:click=change>
                {symbol}
            </button>
        }
    };
    view! {
        {button("Zoom in", "+", 0.5, 0.0)}
        {button("Zoom out", "−", 2.0, 0.0)}
        {button("Earlier", "‹", 1.0, -0.5)}
        {button("Later", "›", 1.0, 0.5)}
        {button("Show all", "Show all", 1e9, 0.0)}
    }
}
