//! What if: the threshold, the tie rule and leaving out an annotator, and what such changes have done.

use crowdseg_analysis::Method;
use crowdseg_analysis::project::Difference;
use crowdseg_analysis::questions::answer::influence::{self, Shift};
use leptos::prelude::*;

use super::cursor::Cursor;
use crate::session::computed;
use crate::state::editing::{Edit, Trial};
use crate::state::route::Route;
use crate::views::settings::DecisionRule;
use crate::views::widgets::{DataTable, MethodPicker, NameSelect, say};
use crate::worker::jobs::LeaveOut;

const MOST_LINKS: usize = 12;

#[component]
pub fn WhatIf(cursor: Cursor) -> impl IntoView {
    let session = cursor.session;
    let names =
        Memo::new(move |_| cursor.conversation().annotations.iter().map(|it| it.annotator.clone()).collect::<Vec<_>>());
    let trials = Memo::new(move |_| {
        Difference::summary(
            session.basis.read().project.differences().iter().filter(|difference| difference.is_trial()),
        )
    });
    let changes = Memo::new(move |_| {
        influence::shift(&session.baseline.get()?, &cursor.analysis(), cursor.index.get(), session.method.get())
    });
    // By name, so that it falls back to nobody once they are left out.
    let candidate = RwSignal::new(None);
    let is_chosen = move || candidate.get().is_some_and(|name| names.read().contains(&name));
    let leave_out = move |_| {
        if let Some(name) = candidate.try_update(Option::take).flatten() {
            session.edit(Edit::Try(Trial::Without(name)));
        }
    };
    let links = move |verb: &str, sites: Vec<u32>| {
        let link = |&site: &u32| {
            view! {
                " "
                <a href=Route::to_site(cursor.index.get(), site).href()>{cursor.axis().site(site)}</a>
            }
        };
        let more = (sites.len() > MOST_LINKS).then(|| format!(" and {} more", sites.len() - MOST_LINKS));
        (!sites.is_empty()).then(|| {
            view! {
                <span class="change">
                    {format!("{verb} {}", cursor.axis().preposition())}
                    {sites.iter().take(MOST_LINKS).map(link).collect_view()} {more} "."
                </span>
            }
        })
    };
    let outcome = move || {
        let Shift { gained, lost } = changes.get()?;
        let none = if gained.is_empty() && lost.is_empty() { "none has moved." } else { "" };
        Some(view! {
            {none}
            {links("New", gained)}
            " "
            {links("Gone", lost)}
        })
    };
    view! {
        <section id="what-if" class="card what-if" aria-label="What if">
            <div class="toolbar">
                <h2>"What if"</h2>
                <DecisionRule
                    on_threshold=move |to| session.edit(Edit::Try(Trial::Threshold(to)))
                    on_ties=move |to| session.edit(Edit::Try(Trial::TiesAreBoundaries(to)))
                />
                <div class="toolbar">
                    <NameSelect
                        label="Without"
                        none="Choose"
                        names
                        value=candidate
                        on_change=move |to| candidate.set(to)
                    />
                    <button disabled=move || !is_chosen() on:click=leave_out>
                        "Leave out"
                    </button>
                </div>
                <MethodPicker label="Method" />
            </div>
            <p class="caption" hidden=move || session.method.get() != Method::Consensus>
                "The threshold and the rule for ties change the majority and the two HMMs. They do not change the consensus."
            </p>
            <div class="notice" hidden=move || trials.read().is_empty()>
                <p aria-live="polite">
                    <span class="tag" hidden=move || !cursor.analysis().is_provisional()>
                        "Provisional "
                    </span>
                    {move || format!("With {}. {} boundaries here: ", trials.get(), session.method.get().label())}
                    {outcome}
                </p>
                <button on:click=move |_| session.edit(Edit::TakeBackTrials)>"Take it all back"</button>
            </div>
        </section>
    }
}

#[component]
pub fn LeaveOneOut(cursor: Cursor) -> impl IntoView {
    let answer = computed(move || Some(LeaveOut(cursor.analysis().close_up(cursor.index.get()))));
    let output = answer.output;
    let progress = answer.progress;
    view! {
        <Show when=move || progress.get().is_some()>
            <div class="waiting">
                "Refitting without each annotator… Fold this to stop."
                <progress aria-label="Refitting" value=move || progress.get().unwrap_or(0.0) />
            </div>
        </Show>
        <Show when=move || progress.get().is_none()>
            <DataTable
                title="Leaving out each annotator"
                table=move || influence::of_conversation(
                    &cursor.conversation(),
                    &output.get().unwrap_or_default(),
                    cursor.session.method.get(),
                )
                shows=Callback::new(|column| column != "conversation")
                caption=say(
                    "This conversation is fitted again without one annotator at a time. What was learnt from all conversations stays as it is.",
                )
            />
        </Show>
    }
}
