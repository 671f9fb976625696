//! Adjudication: ruling on the picked site, and moving down the queue of least certain ones.

use crowdseg_analysis::questions::answer::queue::doubtful;
use crowdseg_analysis::words::grouped;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::cursor::{Cursor, Key};
use super::votes::Votes;
use crate::browser::element;
use crate::session::Event;
use crate::state::editing::{Edit, Site};
use crate::state::route::{Route, View};
use crate::views::settings::{LearnFromDecisions, setting};
use crate::views::widgets::Cautions;

/// The move down the queue that followed a decision.
#[derive(Clone)]
struct Advance {
    decided: Site,
    arrived: Site,
}

#[component]
pub fn Decide(cursor: Cursor) -> impl IntoView {
    let session = cursor.session;
    let review = Memo::new(move |_| session.document.read().project.review());
    let decision = Memo::new(move |_| cursor.picked().and_then(|at| review.read().decision(&at.conversation, at.site)));
    let note = Memo::new(move |_| {
        cursor.picked().map(|at| session.document.read().project.note_at(&at.conversation, at.site)).unwrap_or_default()
    });
    let shared_bin = Memo::new(move |_| {
        cursor.picked().and_then(|at| session.document.read().project.shared_bin(&at.conversation, at.site))
    });
    let queue = Memo::new(move |_| {
        let candidates = doubtful(&cursor.analysis(), cursor.index.get()).unwrap_or_default();
        Vec::from_iter(candidates.iter().map(|candidate| candidate.site))
    });
    let open = Memo::new(move |_| {
        let review = review.get();
        let conversation = cursor.conversation();
        queue.get().into_iter().filter(|&site| review.decision(&conversation.name, site).is_none()).collect::<Vec<_>>()
    });
    let following_site = move || {
        let queue = queue.get();
        let after = queue.iter().position(|&site| Some(site) == cursor.site.get()).map_or(0, |at| at + 1);
        let open = open.get();
        queue[after..].iter().copied().find(|site| open.contains(site))
    };
    let next = move || cursor.pick(following_site().or(open.read().first().copied()));

    let advance = StoredValue::new(None);
    // A button stays on its site, so that a second click or a note does not land on another.
    let rule = move |boundary| cursor.picked().into_iter().for_each(|at| session.edit(Edit::Rule(at, boundary)));
    let rule_and_go_on = move |boundary: bool| {
        let Some(decided) = cursor.picked() else { return };
        // Sites that were skipped stay behind, until U asks for them.
        let arrived = following_site().filter(|_| open.read().contains(&decided.site));
        rule(Some(boundary));
        cursor.pick(arrived);
        advance.set_value(arrived.map(|site| Advance { arrived: Site { site, ..decided.clone() }, decided }));
    };
    // A note begun straight after a decision is on the site that was decided, and the queue goes on after it.
    let resume_at = StoredValue::new(None);
    let begin_note = move |is_here: bool| {
        let advance = advance
            .write_value()
            .take()
            .filter(|advance| !is_here && cursor.picked().as_ref() == Some(&advance.arrived));
        resume_at.set_value(advance.as_ref().map(|advance| advance.arrived.site));
        cursor.pick(advance.map(|advance| advance.decided.site));
        element::focus("note");
    };
    let end_note = move |event: KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | "Escape") && !event.is_composing() {
            cursor.pick(resume_at.get_value());
            cursor.leave_field();
        }
    };
    let leave_note = move |_| {
        resume_at.try_set_value(None);
        session.send(Event::LeaveNote);
    };
    let write_note = move |event| {
        cursor.picked().into_iter().for_each(|at| session.edit(Edit::Note(at, event_target_value(&event))))
    };
    cursor.on_key(move |Key { name, shift, is_repeat }| {
        match name {
            "a" | "r" if is_repeat => {}
            "a" => rule_and_go_on(true),
            "r" => rule_and_go_on(false),
            "u" => next(),
            "n" => begin_note(shift),
            _ => return false,
        }
        true
    });
    let is_learning = setting(|settings| settings.learn_from_decisions);
    let is = move |boundary: bool| move || (decision.get() == Some(boundary)).to_string();
    let following = move || {
        let next = cursor.index.get() + 1;
        if !open.read().is_empty() || next == cursor.analysis().conversations().len() {
            return None;
        }
        Some(view! { <a href=Route::to(View::Conversation, Some(next)).href()>"Next conversation"</a> })
    };
    let caption = move || match is_learning.get() {
        true => "Your decisions are in the boundaries and every download of them, and the models learn from them.",
        false => {
            "Your decisions are in the boundaries and every download of them. The models' own labels stay as they are."
        }
    };
    let left = move || format!("{} of {} left", grouped(open.read().len() as u64), grouped(queue.read().len() as u64));
    view! {
        <Votes cursor>
            <div class="decide toolbar" hidden=move || cursor.site.get().is_none()>
                <button aria-keyshortcuts="A" aria-pressed=is(true) on:click=move |_| rule(Some(true))>
                    "Accept"
                </button>
                <button aria-keyshortcuts="R" aria-pressed=is(false) on:click=move |_| rule(Some(false))>
                    "Reject"
                </button>
                <input
                    id="note"
                    aria-label="Note on your decision"
                    placeholder="Note"
                    prop:value=note
                    on:input=write_note
                    on:blur=leave_note
                    on:keydown=end_note
                />
                <button hidden=move || decision.read().is_none() on:click=move |_| rule(None)>
                    "Clear"
                </button>
            </div>
            <Cautions list=move || Vec::from_iter(shared_bin.get()) />
        </Votes>
        <div class="toolbar">
            <button aria-keyshortcuts="U" disabled=move || open.read().is_empty() on:click=move |_| next()>
                "Next uncertain site"
            </button>
            <span class="muted">{left}</span>
            {following}
        </div>
        <p class="caption">{caption}</p>
        <LearnFromDecisions />
    }
}
