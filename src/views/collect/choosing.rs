//! Which conversations go out, and how they are dealt.

use crowdseg_analysis::words::count;
use leptos::prelude::*;

use super::Planner;
use crate::browser::files::Content;
use crate::state::collecting::materials::Material;
use crate::views::widgets::{Cautions, Check, NumberField, Paged};

const ON_A_PAGE: usize = 5;

fn described(material: &Material<Content>) -> String {
    let conversation = &material.conversation;
    let mut facts = Vec::new();
    facts.extend((!conversation.transcript.is_empty()).then(|| count(conversation.transcript.len(), "line")));
    facts.extend(material.recording.as_ref().map(|(file, _)| file.clone()));
    facts.extend((!conversation.annotations.is_empty()).then(|| count(conversation.annotations.len(), "annotator")));
    format!("{} ({})", material.name(), facts.join(", "))
}

/// A count of at least one, from what was typed.
pub(super) fn whole(number: f64) -> usize {
    number.round().clamp(1.0, 1e6) as usize
}

#[component]
pub(super) fn Choosing(planner: Planner) -> impl IntoView {
    let outline = planner.outline;
    let candidates = Memo::new(move |_| Vec::from_iter(outline.read().candidates().cloned()));
    let entry = move |at: usize| {
        let Some(material) = candidates.read().get(at).cloned() else { return ().into_any() };
        let name = StoredValue::new(material.name().to_owned());
        let choose = move |on: bool| {
            planner.amend(|plan| match on {
                true => _ = plan.left_out.remove(&name.get_value()),
                false => _ = plan.left_out.insert(name.get_value()),
            })
        };
        let is_chosen = move || !outline.read().plan.left_out.contains(&name.get_value());
        view! { <Check label=described(&material) value=is_chosen on_change=choose /> }.into_any()
    };
    let leave_all = move |_| {
        planner.amend(|plan| plan.left_out.extend(candidates.read().iter().map(|it| it.name().to_owned())));
    };
    view! {
        <section class="card">
            <header>
                <h2>"2. Choose the texts or recordings"</h2>
                <div class="downloads">
                    <button on:click=move |_| planner.amend(|plan| plan.left_out.clear())>"All"</button>
                    <button on:click=leave_all>"None"</button>
                </div>
            </header>
            <Paged len=move || candidates.read().len() size=ON_A_PAGE item=entry />
            <Cautions list=move || outline.read().cautions() />
            <div class="toolbar">
                <NumberField
                    label="Most for one person"
                    live=true
                    placeholder="all"
                    value=move || outline.read().plan.most_each.map(|most| most as f64)
                    on_change={move |most: Option<f64>| planner.amend(|plan| plan.most_each = most.map(whole))}
                />
                <Show when=move || outline.read().plan.most_each.is_some()>
                    <NumberField
                        label="Annotators for each"
                        live=true
                        value=move || Some(outline.read().plan.annotators as f64)
                        on_change={move |to: Option<f64>| {
                            planner.amend(|plan| plan.annotators = to.map_or(plan.annotators, whole))
                        }}
                    />
                </Show>
            </div>
            <p class="caption" role="status">
                {Memo::new(move |_| outline.read().dealing())}
            </p>
        </section>
    }
}
