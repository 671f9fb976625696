//! The corpus and its conversations, at the side of every view of the results.

use crowdseg_analysis::words::grouped;
use crowdseg_core::Conversation;
use leptos::prelude::*;

use super::widgets::{FilePicker, Select, Tab, say};
use crate::session::{Event, session};
use crate::state::route::{Route, View};

/// A longer list is narrowed by typing.
const MOST_LISTED: usize = 120;

/// Its duration, or its number of utterances.
fn extent(conversation: &Conversation) -> String {
    let duration = conversation.timeline.map(|timeline| format!("{} s", grouped(timeline.duration.round() as u64)));
    duration.unwrap_or_else(|| grouped(conversation.utterances.into()))
}

#[component]
pub fn Sidebar() -> impl IntoView {
    let session = session();
    let all = say("All conversations");
    let filter = RwSignal::new(String::new());
    let names = Memo::new(move |_| {
        session.analysis.read().conversations().iter().map(|one| (one.name.clone(), extent(one))).collect::<Vec<_>>()
    });
    let current = Memo::new(move |_| match session.view.get() {
        View::Conversation => Some(session.scope.read().index()),
        view => session.scope.read().conversation.filter(|_| view.follows_conversation()),
    });
    let destination = move |conversation: Option<usize>| match (session.view.get(), conversation) {
        (View::Conversation | View::Files | View::Export, None) => Route::to(View::Overview, None),
        (view, Some(_)) if !view.follows_conversation() => Route::to(View::Conversation, conversation),
        (view, _) => Route::to(view, conversation),
    };
    let matching = Memo::new(move |_| {
        let filter = filter.read().to_lowercase();
        let names = names.read();
        (0..names.len())
            .filter(|&index| filter.is_empty() || names[index].0.to_lowercase().contains(&filter))
            .collect::<Vec<_>>()
    });
    let listed = Memo::new(move |_| {
        let mut listed: Vec<usize> = matching.read().iter().copied().take(MOST_LISTED).collect();
        listed.extend(current.get().filter(|current| !listed.contains(current)));
        listed.into_iter().map(|index| (index, names.read()[index].clone())).collect::<Vec<_>>()
    });
    let entry = move |conversation: Option<usize>, name: String, detail: String| {
        let is_aside = move || matches!(session.view.get(), View::Files | View::Export);
        let is_current = move || (current.get() == conversation && !is_aside()).then_some("true");
        view! {
            <li>
                <a href=move || destination(conversation).href() aria-current=is_current>
                    <span>{name}</span>
                    <small>{detail}</small>
                </a>
            </li>
        }
    };
    let entries = move || {
        let conversation = |(index, (name, extent)): (usize, (String, String))| entry(Some(index), name, extent);
        let whole = entry(None, all(), String::new());
        std::iter::once(whole).chain(listed.get().into_iter().map(conversation)).collect_view()
    };
    let link = move |view: View| {
        view! { <Tab title=view.title() to=Route::to(view, None) is_open=move || session.view.get() == view /> }
    };
    let title = move || session.document.with(|document| document.project.title.clone());
    let unlisted = move || matching.read().len().saturating_sub(MOST_LISTED);
    let options =
        move || Vec::from_iter([all()].into_iter().chain(listed.get().into_iter().map(|(_, (name, _))| name)));
    let value = move || listed.read().iter().position(|entry| Some(entry.0) == current.get()).map_or(0, |at| at + 1);
    let on_change = move |at: usize| {
        session.send(Event::Go(destination(listed.get().get(at.wrapping_sub(1)).map(|entry| entry.0))))
    };
    view! {
        <nav class="sidebar" aria-label=say("Conversations")>
            <p class="corpus-name">{move || if title().is_empty() { "Your data".into() } else { title() }}</p>
            <div class="corpus-links">{[View::Files, View::Collect].map(link)} <FilePicker label="Add files" /></div>
            <input
                type="search"
                aria-label=say("Find a conversation")
                placeholder=move || format!("Find among {}", grouped(names.read().len() as u64))
                hidden={move || names.read().len() <= 12}
                class:needed={move || names.read().len() > MOST_LISTED}
                on:input=move |event| filter.set(event_target_value(&event))
            />
            <div class="phone-only">
                <Select label="Show" options value on_change />
            </div>
            <ul>{entries}</ul>
            <p class="muted" hidden=move || unlisted() == 0>
                {move || format!("Type to find {} more.", grouped(unlisted() as u64))}
            </p>

        </nav>
    }
}
