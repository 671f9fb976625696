//! What the app is doing, and what the user should know about the data on show.

use leptos::prelude::*;

use crate::browser::time;
use crate::session::session;
use crate::state::desk::Desk;
use crate::state::status::Status;

const MOST_REFUSALS: usize = 5;

#[component]
pub fn StatusLine() -> impl IntoView {
    let session = session();
    let status = Memo::new(move |_| session.status.get());
    let account = Memo::new(move |_| {
        session.with_document(|document| (!document.intake.files.is_empty()).then(|| document.intake.import.summary()))
    });
    view! {
        <div class="status-line">
            <span class="account">{move || account.get().map(|account| format!("Read {account}"))}</span>
            <span role="status">{move || status.get().to_string()}</span>
            <Show when=move || status.get().is_busy()>
                <progress aria-label="Progress" value=session.progress />
                <button on:click=move |_| session.cancel()>"Cancel"</button>
            </Show>
            <Show when=move || status.get() == Status::Stopped>
                <span hidden=move || !session.has_results.get()>"The results below may be earlier ones."</span>
                <button on:click=move |_| session.refit(time::now())>"Fit again"</button>
            </Show>
        </div>
    }
}

#[component]
pub fn Notices() -> impl IntoView {
    let session = session();
    let refusals = Memo::new(move |_| {
        session.with_document(|document| {
            document.intake.import.refusals.iter().map(ToString::to_string).collect::<Vec<_>>()
        })
    });
    let credit = Memo::new(move |_| session.with_document(|document| document.project.credit.clone()));
    let is_example = Memo::new(move |_| session.desk.read().shows_example());
    let lacks_labels = Memo::new(move |_| {
        let corpus = session.with_document(|document| document.project.corpus.clone());
        !corpus.conversations.is_empty() && !session.has_results.get() && session.status.get() == Status::Idle
    });
    let way_back = move || {
        if session.desk.read().own().project.corpus.conversations.is_empty() {
            "Close the example"
        } else {
            "Back to your work"
        }
    };
    let refused = move || {
        let (refusals, more) = (refusals.get(), refusals.read().len().saturating_sub(MOST_REFUSALS));
        (!refusals.is_empty()).then(|| view! {
            <div class="notice error" role="alert">
                <div>
                    <strong>"Not read, and left out of the results"</strong>
                    {refusals.into_iter().take(MOST_REFUSALS).map(|refusal| view! { <p>{refusal}</p> }).collect_view()}
                    {(more > 0).then(|| view! { <p>{format!("And {more} more.")}</p> })}
                </div>
            </div>
        })
    };
    let alerts = move || {
        let alerts = session.alerts.get();
        (!alerts.is_empty()).then(|| view! {
            <div class="notice error floating" role="alert">
                <div>{alerts.into_iter().take(MOST_REFUSALS).map(|alert| view! { <p>{alert}</p> }).collect_view()}</div>
                <button on:click=move |_| session.alerts.write().clear()>"Dismiss"</button>
            </div>
        })
    };
    view! {
        {alerts}
        {refused}
        <Show when=move || lacks_labels.get()>
            <div class="notice">"There are no annotators' labels to fit yet. Add the files in which boundaries are marked."</div>
        </Show>
        <Show when=move || !credit.read().is_empty() && session.view.get().needs_results()>
            <div class="notice">
                <p>{credit}</p>
                <button hidden=move || !is_example.get() on:click=move |_| session.change_desk(Desk::close_example)>{way_back}</button>
            </div>
        </Show>
    }
}
