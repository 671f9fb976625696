//! Saving and sending the work, and what the browser keeps of it.

use crowdseg_analysis::words::list;
use leptos::ev;
use leptos::prelude::*;

use super::widgets::{Check, Toggle};
use crate::browser::files::Content;
use crate::browser::page;
use crate::session::{Event, Redaction, session};
use crate::state::keeping::Kept;

/// Opens over any view, so that a saved page can start on that view.
#[component]
pub fn SaveMenu() -> impl IntoView {
    let session = session();
    let without_names = RwSignal::new(false);
    let without_text = RwSignal::new(false);
    let shows_neutral_names = Memo::new(move |_| session.as_shown.read().project.edits.neutral_names);
    let save = move |as_page| {
        session.save_project(Redaction { names: without_names.get(), text: without_text.get() }, as_page)
    };
    let state = move || match session.kept.get() {
        Kept::Opening | Kept::Storing => "Storing…",
        Kept::Yes => {
            "Your work is kept in this browser, and returns after a reload. A browser may clear its storage (Safari \
             does after a week without a visit), so save a project file of anything that matters."
        }
        Kept::InTab => {
            "Your work returns after a reload, and goes when this tab is closed. Until then it is encrypted. If you keep \
             it beyond the tab, other pages that you open from disk could read it."
        }
        Kept::Off | Kept::Conflict | Kept::Unopened(_) | Kept::Failed(_) => {
            "Your work is not being kept. Save it before you close this tab."
        }
    };
    view! {
        <button popovertarget="save" hidden=move || !session.has_results.get() && !session.has_work.get()>
            "Save"
        </button>
        <section id="save" class="card save" popover="auto" aria-label="Save">
            <h2>"Send it to someone"</h2>
            <p class="caption">
                "A page is one HTML file that opens on this view, from disk, with nothing installed. A project file opens in crowdseg and on its command line."
            </p>
            <Show
                when=move || shows_neutral_names.get()
                fallback=move || view! { <Toggle label="With neutral names for annotators" is_on=without_names /> }
            >
                <p class="caption">
                    <strong>"Names are neutral on screen, so they are neutral in these files too."</strong>
                    " To save the real ones, first switch off neutral names and presentation mode."
                </p>
            </Show>
            <Toggle
                label="Without any text: transcript, descriptions, noun phrases, notes, and names of items, conditions and groups"
                is_on=without_text
            />
            <div class="toolbar">
                <button class="primary" on:click=move |_| save(true)>
                    "Save as a page"
                </button>
                <button on:click=move |_| save(false)>"Save project file"</button>
            </div>
            <h2>"On this device"</h2>
            <Check
                label="Keep my work in this browser"
                value=session.is_keeping_on
                on_change=move |on| session.send(Event::Keep(on))
            />
            <p class="caption keeping-state">{state}</p>
            <div class="toolbar">
                <button
                    disabled=move || !session.has_work.get()
                    popovertarget="save"
                    on:click=move |_| session.send(Event::Forget)
                >
                    "Forget my work"
                </button>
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

/// It floats, so that nothing moves under the pointer that has just made the first decision.
#[component]
pub fn KeepQuestion() -> impl IntoView {
    let session = session();
    view! {
        <div aria-live="polite" class="announcer">
            <Show when=move || session.asks_whether_to_keep.get()>
                <section class="notice floating keep-question" aria-label="Keeping your work">
                    <p>
                        <strong>"Keep your work after this tab is closed?"</strong>
                        " A reload loses nothing either way. Once it is kept, other pages that you open from disk could read it."
                    </p>
                    <button on:click=move |_| session.send(Event::Keep(true))>"Keep it"</button>
                    <button on:click=move |_| session.send(Event::KeepInTab)>"Only in this tab"</button>
                </section>
            </Show>
        </div>
    }
}

/// Any work that closing the tab would lose.
#[component]
pub fn KeepingNotices() -> impl IntoView {
    let session = session();
    let has_update = RwSignal::new(false);
    window_event_listener(ev::Custom::<ev::Event>::new("crowdseg:update"), move |_| has_update.set(true));
    let kept = session.kept;
    let trouble = move || {
        match kept.get() {
        Kept::Conflict => view! {
            <div class="notice error" role="alert">
                <p>"Another tab has stored other work. This tab's changes are not being kept."</p>
                <button on:click=move |_| session.send(Event::OpenStored)>"Open that work here"</button>
                <button on:click=move |_| session.send(Event::ReplaceStored)>"Replace it with this tab's"</button>
            </div>
        }
        .into_any(),
        Kept::Unopened(cause) => view! {
            <div class="notice error" role="alert">
                <p>
                    {format!(
                        "This browser holds work that cannot be opened ({}). It is left as it is, and this tab's changes are not being kept.",
                        cause.trim_end_matches('.'),
                    )}
                </p>
                <button on:click=move |_| session.save_unopened()>"Download that work"</button>
                <button on:click=move |_| session.send(Event::ReplaceStored)>"Replace it with this tab's"</button>
            </div>
        }
        .into_any(),
        Kept::Failed(cause) if !session.is_keeping_on.get() => view! {
            <p class="notice error" role="alert">
                {format!("The kept work could not be removed ({cause}). Clear this site's data.")}
            </p>
        }
        .into_any(),
        Kept::Failed(cause) => view! {
            <div class="notice error" role="alert">
                <p>
                    {format!(
                        "This browser cannot keep your work: its storage is full or denied ({cause}). Save it before you close the tab.",
                    )}
                </p>
                <button popovertarget="save" hidden=move || !session.has_work.get()>
                    "Save it"
                </button>
            </div>
        }
        .into_any(),
        Kept::Opening | Kept::Storing | Kept::Yes | Kept::InTab | Kept::Off => ().into_any(),
    }
    };
    let examples = move || list(&session.unkept_examples.get(), 3);
    view! {
        {trouble}
        <Show when=move || kept.get() == Kept::Off && session.has_unkept_work.get()>
            <div class="notice unkept">
                <p>"Your work is not being kept: it goes when this tab is closed or reloaded."</p>
                <button popovertarget="save">"Save or keep it"</button>
            </div>
        </Show>
        <Show when=move || !session.unkept_examples.read().is_empty()>
            <p class="notice unkept">
                "Decisions and notes on an example (" {examples} ") go when this tab is closed, unless you save it."
            </p>
        </Show>
        <Show when=move || has_update.get()>
            <div class="notice">
                <p>"A new version of crowdseg is ready, and starts at the next reload."</p>
                <button hidden=move || kept.get() != Kept::Yes on:click=|_| page::reload()>
                    "Reload now, with my work"
                </button>
            </div>
        </Show>
    }
}
