//! Whether each reference can be believed, and the way to its doubtful places.

use crowdseg_analysis::questions::answer::queue::Queue;
use crowdseg_analysis::questions::reference::audit::audits;
use crowdseg_analysis::words::count;
use crowdseg_analysis::{Analysis, Stage};
use leptos::prelude::*;

use super::widgets::{Fold, NamedTable, Select, Staged};
use crate::session::session;
use crate::state::route::Route;

const OF_PLACES: &[&str] =
    &["conversation", "utterance", "kind", "votes", "marked_near", "judged", "context", "decision", "note"];

#[component]
pub fn Audit() -> impl IntoView {
    let session = session();
    let names =
        Memo::new(move |_| Vec::from_iter(session.analysis.read().corpus().references().into_iter().map(String::from)));
    let wanted = RwSignal::new(0);
    let position = Memo::new(move |_| wanted.get().min(names.read().len().saturating_sub(1)));
    let name = Memo::new(move |_| names.read().get(position.get()).cloned().unwrap_or_default());
    let of_condition = move |one: Analysis| {
        let audit = audits(&one).into_iter().find(|audit| audit.reference == *name.read())?;
        Some(view! {
            <p>
                <b>{one.of_condition(&audit.verdict())}</b>
                " "
                {audit.details().join(" ")}
            </p>
        })
    };
    let verdicts = move || session.analysis.get().each_condition().filter_map(of_condition).collect_view();
    let way_in = move || {
        let queue = Queue::of_reference(&session.analysis.read(), &name.read());
        let first = queue.entries.iter().find(|entry| entry.is_open)?;
        let route = Route::to_site(first.conversation, first.utterance).in_queue(Some(position.get()));
        Some(view! { <a href=route.href()>{format!("Decide on {}", count(queue.left(), "doubtful place"))}</a> })
    };
    let caption = move || {
        format!(
            "Unsupported: the consensus has no boundary within {0}, or nobody marked the place and under half marked near it. \
             Missed: the reference has no boundary within {0} of the consensus's. The worst of each kind come first. Click a \
             place to open it.",
            session.analysis.read().near()
        )
    };
    view! {
        <Show when=move || !names.read().is_empty()>
            <section class="card audit" aria-label="The reference">
                <header>
                    <h2>"Can your reference (gold standard) be believed?"</h2>
                    <Show when={move || names.read().len() > 1}>
                        <Select label="Reference" options=names value=position on_change=move |to| wanted.set(to) />
                    </Show>
                    {way_in}
                </header>
                <Staged stage=Stage::References>{verdicts}</Staged>
                <Fold title="The reference's doubtful places">
                    <NamedTable
                        name="reference_places"
                        title="The reference's doubtful places"
                        only=("reference", name)
                        columns=OF_PLACES
                        rows=5
                        empty="None of its places is in doubt."
                        caption
                    />
                </Fold>
            </section>
        </Show>
    }
}
