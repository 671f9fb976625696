//! Content that waits for slow stages.

use crowdseg_analysis::Stage;
use leptos::prelude::*;

use crate::session::{Event, session};

/// Asks for a stage, and shows its progress until the result is in `session.analysis`.
///
/// The children are built anew for each result. They may run once more just after it has gone, so they must not panic
/// on its absence.
#[component]
pub fn Staged(stage: Stage, children: ChildrenFn) -> impl IntoView {
    after_stages(move || vec![stage], move || children())
}

/// Asks for some stages, and shows their progress and then the content.
pub(super) fn after_stages(
    stages: impl Fn() -> Vec<Stage> + Copy + Send + Sync + 'static,
    content: impl Fn() -> AnyView + Send + Sync + 'static,
) -> impl IntoView {
    let session = session();
    Effect::new(move || {
        let analysis = session.analysis.get();
        stages().into_iter().filter(|&stage| !analysis.has(stage)).for_each(|stage| session.send(Event::Need(stage)));
    });
    let awaited = Memo::new(move |_| stages().into_iter().find_map(|stage| session.next_towards(stage)));
    move || match awaited.get() {
        Some(stage) => view! { <Waiting stage /> }.into_any(),
        None => content(),
    }
}

#[component]
fn Waiting(stage: Stage) -> impl IntoView {
    let session = session();
    let stopped = move || {
        view! {
            <span>{stage.label()} ": stopped."</span>
            <button on:click=move |_| session.send(Event::RestartStage(stage))>"Start again"</button>
        }
    };
    view! {
        <div class="waiting">
            <Show when=move || !session.stopped_stages.read().contains(&stage) fallback=stopped>
                <span>{stage.label()} "…"</span>
                <progress aria-label=stage.label() value=move || session.stage_progress(stage) />
                <button on:click=move |_| session.send(Event::StopStage(stage))>"Stop"</button>
            </Show>
        </div>
    }
}
