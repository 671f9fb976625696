//! Adjudication: accepting, rejecting, moving or adding a boundary at the picked site, with a note.

use crowdseg_analysis::Scope;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::cursor::{Cursor, Key};
use super::queue::question;
use super::segment_type::SegmentType;
use super::votes::Votes;
use crate::browser::element;
use crate::session::Event;
use crate::state::editing::Edit;
use crate::views::settings::{LearnFromDecisions, setting};
use crate::views::widgets::Cautions;

#[component]
pub fn Decide(cursor: Cursor) -> impl IntoView {
    let session = cursor.session;
    let review = Memo::new(move |_| session.document.read().project.review());
    let decision = Memo::new(move |_| cursor.picked().and_then(|at| review.read().decision(&at.conversation, at.site)));
    let shared_bin = Memo::new(move |_| {
        cursor.picked().and_then(|at| session.document.read().project.shared_bin(&at.conversation, at.site))
    });
    let is_boundary = Memo::new(move |_| {
        let by_method = |site| cursor.analysis().accepts(cursor.index.get(), session.method.get(), site);
        decision.get().or_else(|| by_method(cursor.site.get()?)) == Some(true)
    });

    // A button stays on its site, so that a second click or a note does not land on another.
    let rule = move |boundary| {
        let Some(at) = cursor.picked() else { return };
        let rulings = cursor.queue.read().rulings(&cursor.as_decided(), cursor.index.get(), at.site, boundary);
        session.edit(Edit::Rule(at, rulings));
    };
    let neighbour = move |later: bool| {
        let site = cursor.site.get().filter(|_| is_boundary.get())?;
        let to = if later { site + 1 } else { site.checked_sub(1)? };
        (to < cursor.conversation().sites()).then_some(to)
    };
    let shift_boundary = move |later: bool| {
        let Some((at, to)) = cursor.picked().zip(neighbour(later)) else { return };
        let scope =
            Scope { analysis: cursor.as_decided(), conversation: Some(cursor.index.get()), ..session.scope.get() };
        let rulings = cursor.queue.read().moving(&scope, at.site, to);
        session.edit(Edit::Rule(at, rulings));
        cursor.pick(Some(to));
    };
    cursor.on_key(move |Key { name, shift, is_repeat }| {
        match name {
            "a" | "r" if is_repeat => {}
            "a" | "r" => cursor.decide_and_go_on(|| rule(Some(name == "a"))),
            "j" | "k" if shift => shift_boundary(name == "j"),
            _ => return false,
        }
        true
    });
    let is_learning = setting(|settings| settings.learn_from_decisions);
    let is = move |boundary: bool| move || (decision.get() == Some(boundary)).to_string();
    let caption = move || match is_learning.get() {
        true => "Your decisions are in the boundaries and every download of them, and the models learn from them.",
        false => {
            "Your decisions are in the boundaries and every download of them. The models' own labels stay as they are."
        }
    };
    let asked = move || match cursor.entry.get() {
        Some(entry) if entry.is_open || !entry.is_of_type() || Some(entry.utterance) == cursor.utterance.get() => {
            question(cursor, &entry)
        }
        _ if cursor.site.get().is_some() && !is_boundary.get() && decision.get().is_none() => {
            "To add a boundary here, accept it.".into()
        }
        _ => String::new(),
    };
    let mover = move |(label, keys, later): (&'static str, &'static str, bool)| {
        view! {
            <button
                aria-keyshortcuts=keys
                disabled=move || neighbour(later).is_none()
                on:click=move |_| shift_boundary(later)
            >
                {label}
            </button>
        }
    };
    view! {
        <Votes cursor>
            <div id="decision" class="decision">
                <p class="question">{asked}</p>
                <div class="decide toolbar" hidden=move || cursor.site.get().is_none()>
                    <button aria-keyshortcuts="A" aria-pressed=is(true) on:click=move |_| rule(Some(true))>
                        "Accept"
                    </button>
                    <button aria-keyshortcuts="R" aria-pressed=is(false) on:click=move |_| rule(Some(false))>
                        "Reject"
                    </button>
                    {[("Move earlier", "Shift+K", false), ("Move later", "Shift+J", true)].map(mover)}
                    <Note cursor />
                    <button hidden=move || decision.read().is_none() on:click=move |_| rule(None)>
                        "Clear"
                    </button>
                </div>
                <p
                    class="caption by-key"
                    hidden=move || cursor.entry.read().as_ref().is_none_or(|entry| !entry.is_open)
                >
                    {move || match cursor.entry.read().as_ref().is_some_and(|entry| entry.is_of_type()) {
                        true => "A type's digit chooses it, and goes on to the next question.",
                        false => "The key A accepts and R rejects, and both go on to the next question.",
                    }}
                </p>
                <Cautions list=move || Vec::from_iter(shared_bin.get()) />
                <SegmentType cursor />
            </div>
        </Votes>
        <p class="caption">{caption}</p>
        <LearnFromDecisions />
    }
}

/// A note begun by key straight after a decision is on the site that was decided, and the queue goes on after it.
#[component]
fn Note(cursor: Cursor) -> impl IntoView {
    let session = cursor.session;
    let note = Memo::new(move |_| {
        cursor.picked().map(|at| session.document.read().project.note_at(&at.conversation, at.site)).unwrap_or_default()
    });
    let resume_at = StoredValue::new(None);
    cursor.on_key(move |Key { name, shift, .. }| {
        if name != "n" {
            return false;
        }
        let here = session.route.get();
        let decided = cursor.take_just_decided().filter(|_| !shift);
        resume_at.set_value(decided.is_some().then_some(here));
        decided.into_iter().for_each(|route| session.send(Event::Stay(route)));
        element::focus("note");
        true
    });
    let end = move |event: KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | "Escape") && !event.is_composing() {
            resume_at.get_value().into_iter().for_each(|route| session.send(Event::Stay(route)));
            cursor.leave_field();
        }
    };
    let leave = move |_| {
        resume_at.try_set_value(None);
        session.send(Event::LeaveNote);
    };
    let write = move |event| {
        cursor.picked().into_iter().for_each(|at| session.edit(Edit::Note(at, event_target_value(&event))))
    };
    view! {
        <input
            id="note"
            aria-label="Note on your decision"
            placeholder="Note"
            prop:value=note
            on:input=write
            on:blur=leave
            on:keydown=end
        />
    }
}
