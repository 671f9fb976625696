//! What makes the results differ from those of the files as read, and the work that waits for its data.

use crowdseg_analysis::project::Difference;
use crowdseg_analysis::words::{capitalised, count};
use leptos::prelude::*;

use super::widgets::Paged;
use crate::session::session;
use crate::state::editing::Edit;
use crate::state::route::{Route, View};

const PAGE: usize = 20;

/// One line, which opens into a list in which each change can be taken back.
#[component]
pub fn Changes() -> impl IntoView {
    let session = session();
    let differences = Memo::new(move |_| session.basis.read().project.differences());
    let summary = Memo::new(move |_| session.basis.read().provenance().summary().to_owned());
    let unread = Memo::new(move |_| session.basis.read().intake.import.refusals.len());
    let has_data = Memo::new(move |_| !session.basis.read().project.corpus.conversations.is_empty());
    let item = move |at: usize| {
        let Some(difference) = differences.read().get(at).cloned() else { return ().into_any() };
        let corpus = session.basis.read_untracked().project.corpus.clone();
        let place = difference.place().and_then(|(name, site)| Some(Route::to_site(corpus.position(name)?, site)));
        let text = difference.text.clone();
        let label = format!("Take back: {text}");
        view! {
            <div class="change-entry">
                <span>{text}</span>
                {place.map(|place| view! { <a href=place.href()>"Show"</a> })}
                <button aria-label=label on:click=move |_| session.edit(Edit::TakeBack(difference.clone()))>
                    "Take back"
                </button>
            </div>
        }
        .into_any()
    };
    view! {
        <Show when=move || has_data.get() && !summary.read().is_empty()>
            <details class="notice changes">
                <summary>
                    <strong>"Changed from the files as read: "</strong>
                    {move || capitalised(&summary.get())}
                    "."
                </summary>
                <Paged len=move || differences.read().len() size=PAGE item />
                <div class="change-entry" hidden=move || unread.get() == 0>
                    <span>{move || count(unread.get(), "file")} " not read"</span>
                    <a href=Route::to(View::Files, None).href()>"Show"</a>
                </div>
                <button
                    hidden=move || !differences.read().iter().any(Difference::is_trial)
                    on:click=move |_| session.edit(Edit::TakeBackTrials)
                >
                    "Take back every what-if"
                </button>
            </details>
        </Show>
    }
}

#[component]
pub fn WaitingWork() -> impl IntoView {
    let session = session();
    let waiting = Memo::new(move |_| session.as_shown.read().project.waiting());
    // An example's decisions are there before its files have been read.
    let is_shown = move || !waiting.read().is_empty() && !session.document.read().files_id.is_empty();
    let summary = move || match &waiting.read()[..] {
        [] => String::new(),
        [only] => only.text.clone(),
        [first, others @ ..] => format!("{} (and {} more)", first.text, others.len()),
    };
    let item = move |at: usize| {
        let Some(one) = waiting.read().get(at).cloned() else { return ().into_any() };
        let text = one.text.clone();
        let label = format!("Discard: {text}");
        view! {
            <div class="change-entry">
                <span>{text}</span>
                <button aria-label=label on:click=move |_| session.edit(Edit::Discard(one.clone()))>
                    "Discard"
                </button>
            </div>
        }
        .into_any()
    };
    view! {
        <Show when=is_shown>
            <details class="notice set-aside">
                <summary>
                    <strong>"Work that waits: "</strong>
                    {summary}
                    "."
                </summary>
                <p>"It changes no result now, and is in force again as soon as its data is back."</p>
                <Paged len=move || waiting.read().len() size=PAGE item />
            </details>
        </Show>
    }
}
