//! Saving and sending the work, and what the browser keeps of it.

use leptos::ev;
use leptos::prelude::*;

use super::widgets::Check;
use crate::browser::files::Content;
use crate::browser::page;
use crate::session::{Keeping, session};
use crate::worker::jobs::WriteProject;

/// Opens over any view, so that a saved page can start on that view.
#[component]
pub fn SaveMenu() -> impl IntoView {
    let (session, without_names, without_text) = (session(), RwSignal::new(false), RwSignal::new(false));
    let save = move |as_page: bool| {
        let project = session.with_document(|document| document.project.clone());
        let job = WriteProject { project, without_names: without_names.get(), without_text: without_text.get() };
        session.save_project(job, as_page.then(|| session.route.get()));
    };
    let keeping = Memo::new(move |_| session.keeping.get());
    let is_on = move || !matches!(keeping.get(), Keeping::Off | Keeping::Conflict);
    let state = move || match keeping.get() {
        Keeping::Restoring | Keeping::Saving => "Storing…",
        Keeping::Kept => "Your work is kept in this browser, and returns after a reload.",
        Keeping::Off if page::is_on_disk() => {
            "Off: pages opened from disk share their storage, so any of them could read it."
        }
        Keeping::Off | Keeping::Conflict | Keeping::Failed(_) => {
            "Your work is not being kept. Save it before you close this tab."
        }
    };
    let has_work = Memo::new(move |_| !session.desk.read().own().project.corpus.conversations.is_empty());
    view! {
        <button popovertarget="save" hidden=move || !session.has_results.get() && !has_work.get()>"Save"</button>
        <section id="save" class="card save" popover="auto" aria-label="Save">
            <h2>"Send it to someone"</h2>
            <p class="caption">"A page is one HTML file that opens on this view, from disk, with nothing installed. A project file opens in crowdseg and on its command line."</p>
            <Check label="With neutral names for annotators" value=without_names on_change=move |on| without_names.set(on) />
            <Check label="Without any text: transcript, descriptions, noun phrases, notes, and names of files and conversations" value=without_text on_change=move |on| without_text.set(on) />
            <div class="toolbar">
                <button class="primary" on:click=move |_| save(true)>"Save as a page"</button>
                <button on:click=move |_| save(false)>"Save project file"</button>
            </div>
            <h2>"On this device"</h2>
            <Check label="Keep my work in this browser" value=is_on on_change=move |on| if on { session.start_keeping(false) } else { session.stop_keeping() } />
            <p class="caption keeping-state">{state}</p>
            <div class="toolbar">
                <button disabled=move || !has_work.get() popovertarget="save" on:click=move |_| session.forget()>"Forget my work"</button>
                <button on:click=move |_| download_app(session)>"Download the app alone"</button>
            </div>
        </section>
    }
}

fn download_app(session: crate::session::Session) {
    session.save("crowdseg.html", &Content::new(page::blank_page().as_bytes()));
}

#[component]
pub fn AppDownload() -> impl IntoView {
    let session = session();
    view! {
        <div class="toolbar">
            <button on:click=move |_| download_app(session)>"Download the app"</button>
            <span class="muted">"One HTML file that runs from disk, with no network and nothing to install."</span>
        </div>
    }
}

#[component]
pub fn KeepingNotices() -> impl IntoView {
    let (session, has_update) = (session(), RwSignal::new(false));
    window_event_listener(ev::Custom::<ev::Event>::new("crowdseg:update"), move |_| has_update.set(true));
    let keeping = Memo::new(move |_| session.keeping.get());
    // A failure stays on show while the next attempt runs, so that the page does not jump.
    let trouble = Memo::new(move |before: Option<&Keeping>| match keeping.get() {
        Keeping::Saving => before.cloned().unwrap_or(Keeping::Kept),
        settled => settled,
    });
    let trouble = move || {
        match trouble.get() {
        Keeping::Conflict => view! {
            <div class="notice error" role="alert">
                <p>"This browser holds other work, from another tab or a newer version. This tab's changes are not being kept."</p>
                <button on:click=move |_| session.restore()>"Open that work here"</button>
                <button on:click=move |_| session.start_keeping(true)>"Replace it with this tab's"</button>
            </div>
        }
        .into_any(),
        Keeping::Failed(cause) => view! {
            <div class="notice error" role="alert">
                {format!("This browser cannot keep your work: its storage is full or denied ({cause}). Everything else works. Use Save before you close the tab.")}
            </div>
        }
        .into_any(),
        _ => ().into_any(),
    }
    };
    view! {
        {trouble}
        <Show when=move || has_update.get()>
            <div class="notice">
                <p>"A new version of crowdseg is ready, and starts at the next reload."</p>
                <button hidden=move || keeping.get() != Keeping::Kept on:click=|_| page::reload()>"Reload now, with my work"</button>
            </div>
        </Show>
    }
}
