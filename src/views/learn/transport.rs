//! The buttons and the slider that take EM through its steps.

use crowdseg_learn::Phase;
use leptos::prelude::*;

use super::Lab;
use super::showing::Showing;
use crate::browser::time;
use crate::session::Task;
use crate::state::history::Step;

#[component]
pub fn Transport(lab: Lab, showing: Showing) -> impl IntoView {
    let playing = RwSignal::new(false);
    let moment = showing.moment;
    let go = move |to: u32| lab.change(Step::in_run("stepping through EM", ""), |situation| situation.moment = to);
    let seek = move |to: u32| {
        playing.set(false);
        go(to.min(showing.end()));
    };
    Effect::new(move |_: Option<Option<Task>>| {
        let now = playing.get().then(|| moment.get())?;
        if now >= showing.end() {
            playing.set(false);
            return None;
        }
        Some(Task::spawn(async move {
            // Slow while much changes, and quick through the long tail.
            time::sleep((3600 / (3 + now as i32)).max(120)).await;
            if !playing.is_disposed() {
                go(now + 1);
            }
        }))
    });
    let play = move |_| {
        if moment.get() == showing.end() {
            go(0);
        }
        playing.update(|playing| *playing = !*playing);
    };
    let status = move || match (Phase::at(moment.get()), moment.get().div_ceil(2), showing.end() / 2) {
        (Phase::Start, ..) => "The first guess".into(),
        (phase, iteration, of) => format!("{phase:?} step {iteration} of {of}"),
    };
    view! {
        <button class="primary play" on:click=play>
            {move || if playing.get() { "Pause" } else { "Play" }}
        </button>
        <button on:click=move |_| seek(moment.get().saturating_sub(1))>"Back"</button>
        <button on:click=move |_| seek(moment.get() + 1)>"Step"</button>
        <input
            type="range"
            aria-label="Steps of EM"
            aria-valuetext=status
            max=move || showing.end()
            prop:value=move || (moment.get(), showing.end()).0
            on:input=move |event| event_target_value(&event).parse().into_iter().for_each(seek)
        />
        <strong class="moment" aria-live=move || if playing.get() { "off" } else { "polite" }>
            {status}
        </strong>
    }
}
