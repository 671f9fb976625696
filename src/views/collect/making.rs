//! The form that makes a task.

use crowdseg_analysis::words::count;
use crowdseg_core::collection::{Issued, Marking};
use crowdseg_formats::collect::task_file;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Planner;
use super::choosing::Choosing;
use super::qualifying::Qualifying;
use crate::state::collecting::plan::Delivery;
use crate::state::route::Route;
use crate::views::widgets::{Card, Cautions, Check, FilePicker, Finding, Select, one_of};

pub(super) const HOSTED_LINK: &str =
    "An iPhone or iPad only previews such a file, so for those put the page on a website and send its link.";

const MARKINGS: [(Marking, &str); 2] =
    [(Marking::Ticks, "Ticks on a transcript"), (Marking::Presses, "Key presses while a recording plays")];

const DELIVERIES: [(Delivery, &str); 3] = [
    (Delivery::Inside, "Inside the page, up to 50 MB"),
    (Delivery::Picked, "Picked by the annotator"),
    (Delivery::Omitted, "Left out"),
];

#[component]
pub(super) fn Making(planner: Planner) -> impl IntoView {
    let finding = move || {
        let materials = planner.materials.read();
        let transcripts = materials.iter().filter(|material| material.suits(Marking::Ticks)).count();
        let recordings = planner.session.recordings.read().len();
        let here = match (transcripts, recordings) {
            (0, 0) => {
                return "Drop transcripts, recordings or both. They become one page to send to annotators.".into();
            }
            (_, 0) => count(transcripts, "transcript"),
            (0, _) => count(recordings, "recording"),
            _ => format!("{} and {}", count(transcripts, "transcript"), count(recordings, "recording")),
        };
        format!("You have {here}. Make one page to send to annotators, and drop their answer files here.")
    };
    let has_materials = Memo::new(move |_| !planner.materials.read().is_empty());
    view! {
        <Finding text=finding />
        <div class="toolbar">
            <FilePicker label="Add transcripts or recordings" />
            <span class="muted">
                "A recording goes with the transcript of its name. It is never stored, so add it again after a reload."
            </span>
        </div>
        <Show when=move || has_materials.get()>
            <div class="columns">
                <Asking planner />
                <Choosing planner />
                <Qualifying planner />
                <Sending planner />
            </div>
        </Show>
    }
}

#[component]
fn Asking(planner: Planner) -> impl IntoView {
    let outline = planner.outline;
    // A key in utterances means nothing in seconds.
    let mark_by = move |marking| {
        planner.amend(|plan| {
            plan.marking = Some(marking);
            plan.tolerance = None;
            plan.qualifying = None;
        })
    };
    view! {
        <Card title="1. Say what to do">
            <label class="field">
                <span>"Title"</span>
                <input
                    type="text"
                    maxlength="100"
                    placeholder="Segmentation task"
                    prop:value=move || outline.read().plan.title.clone()
                    on:input=move |event| planner.amend(|plan| plan.title = event_target_value(&event))
                />
            </label>
            {one_of("Marking", MARKINGS, move || outline.read().marking, mark_by)}
            <Check
                label="Ask for a description of each segment"
                value=move || outline.read().plan.asks_descriptions
                on_change=move |on| planner.amend(|plan| plan.asks_descriptions = on)
            />
            <label class="stacked">
                <span>"Instructions"</span>
                <textarea
                    rows="5"
                    maxlength="20000"
                    dir="auto"
                    prop:value=move || outline.read().instructions()
                    on:input=move |event| planner.amend(|plan| plan.instructions = Some(event_target_value(&event)))
                />
            </label>
        </Card>
    }
}

#[component]
fn Sending(planner: Planner) -> impl IntoView {
    let Planner { session, outline, .. } = planner;
    let outcome = RwSignal::new(None::<Result<(Issued, String), String>>);
    let is_making = RwSignal::new(false);
    // What was made of an earlier plan says nothing of this one.
    Effect::watch(move || (session.plan.track(), session.recordings.track()), move |_, _, _| outcome.set(None), false);
    let make = move |_| {
        if is_making.get() {
            return;
        }
        is_making.set(true);
        spawn_local(async move {
            let made = session.make_task(outline.get_untracked()).await;
            outcome.try_set(Some(made));
            is_making.try_set(false);
        });
    };
    let deliveries = move || {
        let offered = if outline.read().marking == Marking::Presses { &DELIVERIES[..2] } else { &DELIVERIES[..] };
        Vec::from_iter(offered.iter().map(|(_, label)| label.to_string()))
    };
    let has_recordings =
        Memo::new(move |_| planner.materials.read().iter().any(|it| it.recording.is_some() || it.missing.is_some()));
    let obstacle = move || outline.read().missing_recordings().or(outcome.get().and_then(Result::err));
    let next_steps = move || {
        let (issued, page) = outcome.get()?.ok()?;
        let holds = if issued.key.is_some() { "the texts and the answer key" } else { "the texts" };
        Some(view! {
            <p>
                "Send " <strong>{page}</strong> " to your annotators. Their files will show under "
                <a href=Route::to_answers().href()>"Answers"</a> "."
            </p>
            <p>{format!("Keep the task file for yourself, and drop it with the answers. It holds {holds}.")}</p>
            <div class="toolbar">
                <button on:click=move |_| session.save_source(&task_file(&issued))>"Download the task file"</button>
            </div>
        })
    };
    view! {
        <Card title="4. Send it out">
            <Show when=move || has_recordings.get()>
                <Select
                    label="Recordings"
                    options=deliveries
                    value=move || DELIVERIES.iter().position(|it| it.0 == outline.read().delivery()).unwrap_or(0)
                    on_change=move |at: usize| planner.amend(|plan| plan.delivery = DELIVERIES[at].0)
                />
            </Show>
            <p class="caption">
                "The page works from disk or any static host, offline. It holds nobody's marks and no answer key. "
                {HOSTED_LINK} " " {move || outline.read().travel()}
            </p>
            <div class="toolbar">
                <button class="primary" aria-disabled=move || is_making.get().to_string() on:click=make>
                    "Download the annotators' page"
                </button>
                <Show when=move || is_making.get()>
                    <progress aria-label="Making the page" />
                </Show>
            </div>
            <div role="alert">
                <Cautions list=Signal::derive(move || Vec::from_iter(obstacle())) />
            </div>
            <div role="status" class="made">
                {next_steps}
            </div>
        </Card>
    }
}
