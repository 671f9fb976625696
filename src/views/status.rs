//! What the app is doing, and what the user should know about the data on show.

use crowdseg_core::Nouns;
use leptos::prelude::*;

use super::widgets::counted_as;
use crate::session::{Event, session};
use crate::state::route::{Route, View};
use crate::state::status::Status;

const MOST_ALERTS: usize = 5;

fn files_link() -> String {
    Route::to(View::Files, None).href()
}

#[component]
pub fn StatusLine() -> impl IntoView {
    let session = session();
    let status = session.status;
    let intake = session.intake();
    let nouns = Memo::new(move |_| {
        let project = &session.document.read().project;
        Nouns { item: counted_as(&project.corpus, project.nouns().item), ..project.nouns() }
    });
    let may_quote = session.may_quote_files();
    let account = Memo::new(move |_| {
        (!intake.read().files.is_empty() && may_quote.get()).then(|| intake.read().import.summary())
    });
    view! {
        <div class="status-line">
            <span class="account">
                <span title=account>{move || account.get().map(|account| format!("Read {account}"))}</span>
                " "
                <a href=files_link() hidden=move || account.read().is_none() || session.view.get() == View::Files>
                    "Check or change"
                </a>
            </span>
            <span role="status">{move || nouns.get().reword(&status.get().to_string())}</span>
            <Show when=move || status.get().is_busy() && session.is_busy.get()>
                <progress aria-label="Progress" value=move || session.progress() />
                <button on:click=move |_| session.send(Event::Cancel)>"Cancel"</button>
            </Show>
            <Show when=move || status.get() == Status::Stopped>
                <span hidden=move || !session.has_results.get()>"The results below may be earlier ones."</span>
                <button on:click=move |_| session.send(Event::FitAgain)>"Fit again"</button>
            </Show>
        </div>
    }
}

/// What has just become of files or work.
#[component]
pub fn Remarks() -> impl IntoView {
    let session = session();
    let remarks = Memo::new(move |_| session.notices.read().remarks.join(" "));
    view! {
        <Show when=move || !remarks.read().is_empty() && !session.presenting.get()>
            <div class="notice remarks">
                <p>{remarks}</p>
                <button on:click=move |_| session.send(Event::DismissRemarks)>"Dismiss"</button>
            </div>
        </Show>
    }
}

#[component]
pub fn Notices() -> impl IntoView {
    let session = session();
    let credit = Memo::new(move |_| session.document.read().project.credit.clone());
    let lacks_labels = Memo::new(move |_| {
        let has_corpus = !session.document.read().project.corpus.conversations.is_empty();
        let is_expected = matches!(session.view.get(), View::Collect | View::Learn);
        has_corpus && !is_expected && !session.has_results.get() && session.status.get() == Status::Idle
    });
    let has_labels = move || session.document.read().project.corpus.annotations().next().is_some();
    let way_back = move || if session.has_own_data.get() { "Back to your work" } else { "Close the example" };
    let alerts = Memo::new(move |_| {
        let notices = session.notices.read();
        notices.refusal.iter().chain(&notices.alerts).take(MOST_ALERTS).cloned().collect::<Vec<_>>()
    });
    view! {
        <Show when=move || !alerts.read().is_empty()>
            <div class="notice error floating" role="alert">
                <div>{move || alerts.get().into_iter().map(|alert| view! { <p>{alert}</p> }).collect_view()}</div>
                <button on:click=move |_| session.send(Event::DismissAlerts)>"Dismiss"</button>
            </div>
        </Show>
        <ExportProgress />
        <super::files::questions::Questions />
        <Show when=move || lacks_labels.get() && has_labels()>
            <p class="notice">
                <span>
                    "Nobody is left to vote. Undo that, or let someone vote under "
                    <a href=files_link()>"Files and annotators"</a> "."
                </span>
            </p>
        </Show>
        <Show when=move || lacks_labels.get() && !has_labels()>
            <p class="notice">
                <span>
                    "There are no annotators' labels to fit yet. Add the files in which boundaries are marked, or "
                    <a href=Route::to(View::Collect, None).href()>"collect annotations"</a> "."
                </span>
            </p>
        </Show>
        <Show when=move || !credit.read().is_empty() && session.view.get().needs_results()>
            <div class="notice">
                <p>{credit}</p>
                <button hidden=move || !session.shows_example.get() on:click=move |_| session.send(Event::CloseExample)>
                    {way_back}
                </button>
            </div>
        </Show>
    }
}

/// An export goes on whichever view is open, so its progress floats above them all.
#[component]
fn ExportProgress() -> impl IntoView {
    let session = session();
    let step = Memo::new(move |_| session.export_progress().map(|step| step.0));
    view! {
        <div aria-live="polite" class="announcer">
            <Show when=move || step.get().is_some()>
                <div class="notice floating working">
                    <span>"Export: " {step} "…"</span>
                    <progress aria-label="Export" value=move || session.export_progress().map_or(0.0, |step| step.1) />
                    <button on:click=move |_| session.send(Event::CancelExport)>"Cancel the export"</button>
                </div>
            </Show>
            <Show when=move || session.has_just_copied()>
                <p class="notice floating working">"Copied to the clipboard."</p>
            </Show>
        </div>
    }
}
