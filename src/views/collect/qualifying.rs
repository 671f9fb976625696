//! The qualifying conversation, its answer key and its pass mark.

use crowdseg_core::collection::Marking;
use leptos::prelude::*;

use super::Planner;
use crate::views::widgets::{Card, Check, Fold, NameSelect, NumberField, Paged};

const ON_A_PAGE: usize = 15;

#[component]
pub(super) fn Qualifying(planner: Planner) -> impl IntoView {
    let outline = planner.outline;
    let names = Memo::new(move |_| Vec::from_iter(outline.read().suitable.iter().map(|it| it.name().to_owned())));
    let chosen = move || outline.read().plan.qualifying.clone();
    let choose = move |name| {
        planner.amend(|plan| {
            plan.qualifying = name;
            plan.key.clear();
        })
    };
    let is_chosen = Memo::new(move |_| chosen().is_some_and(|name| names.read().contains(&name)));
    let by_ticks = Memo::new(move |_| outline.read().marking == Marking::Ticks);
    view! {
        <Card
            title="3. Test the annotators, if you wish"
            caption="Everyone does it first, and it is scored here when the answer comes back: the F-score of their marks against \
            your key. Those below the pass mark are left out, unless you say otherwise."
        >
            <NameSelect label="Test them on" none="None" names value=chosen on_change=choose />
            <Show when=move || is_chosen.get()>
                <label class="field">
                    <span>"Answer key"</span>
                    <input
                        type="text"
                        placeholder=move || {
                            if by_ticks.get() { "Last lines: 3, 7, 12" } else { "Times: 12.5, 40, 1:05" }
                        }
                        prop:value=move || outline.read().plan.key.clone()
                        on:input=move |event| planner.amend(|plan| plan.key = event_target_value(&event))
                    />
                </label>
                <p class="caption" role="status">
                    {move || outline.read().key_as_read()}
                </p>
                <Show when=move || by_ticks.get()>
                    <Fold title="Tick the key on the transcript">
                        <KeyTicks planner />
                    </Fold>
                </Show>
                <div class="toolbar">
                    <NumberField
                        label="Pass mark, %"
                        value=move || Some(outline.read().plan.pass_percent)
                        on_change={move |to: Option<f64>| {
                            planner.amend(|plan| plan.pass_percent = to.unwrap_or(plan.pass_percent))
                        }}
                    />
                    <NumberField
                        label=move || if by_ticks.get() { "Tolerance, lines" } else { "Tolerance, seconds" }
                        value=move || Some(outline.with(|it| it.plan.tolerance(it.marking)))
                        on_change={move |to: Option<f64>| planner.amend(|plan| plan.tolerance = to)}
                    />
                </div>
            </Show>
        </Card>
    }
}

#[component]
fn KeyTicks(planner: Planner) -> impl IntoView {
    let outline = planner.outline;
    let lines = Memo::new(move |_| outline.read().qualifying().map(|it| it.lines()).unwrap_or_default());
    // Nothing while the typed key has a slip in it, which a tick must not wipe.
    let marks = Memo::new(move |_| outline.read().plan.key_marks(Marking::Ticks).ok());
    let entry = move |at: usize| {
        let Some(line) = lines.read().get(at).cloned() else { return ().into_any() };
        let number = (at + 1) as f64;
        let tick = move |on: bool| {
            let Some(mut marks) = marks.get() else { return };
            marks.retain(|&mark| mark != number);
            marks.extend(on.then_some(number));
            marks.sort_by(f64::total_cmp);
            planner.amend(|plan| plan.key = Vec::from_iter(marks.iter().map(f64::to_string)).join(", "));
        };
        let speaker = if line.speaker.is_empty() { String::new() } else { format!("{}: ", line.speaker) };
        let is_ticked = move || marks.read().as_ref().is_some_and(|marks| marks.contains(&number));
        view! { <Check label=format!("{number}. {speaker}{}", line.text) value=is_ticked on_change=tick /> }.into_any()
    };
    view! {
        <Show
            when=move || marks.read().is_some()
            fallback=|| view! { <p class="caption">"Correct the typed key first: it has more than numbers in it."</p> }
        >
            <Paged len=move || lines.read().len() size=ON_A_PAGE item=entry />
        </Show>
    }
}
