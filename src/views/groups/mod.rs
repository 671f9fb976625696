//! Whether groups of annotators, or conditions, differ.

mod making;

use crowdseg_analysis::Stage;
use crowdseg_analysis::questions::groups::{attributes, camps, sentences};
use leptos::prelude::*;

use super::widgets::{Cautions, Finding, Fold, NamedFigure, NamedTable, Select, Staged};
use crate::session::session;

#[component]
pub fn Groups() -> impl IntoView {
    let session = session();
    let has_conditions = move || session.analysis.read().conversations().iter().any(|one| !one.conditions.is_empty());
    view! {
        <h1>"Groups and conditions"</h1>
        <Staged stage=Stage::Groups>
            <Attributes />
        </Staged>
        <Show when=has_conditions>
            <Staged stage=Stage::Conditions>
                <Conditions />
            </Staged>
        </Show>
        <Staged stage=Stage::Camps>
            <Camps />
        </Staged>
        <making::Making />
    }
}

#[component]
pub fn Camps() -> impl IntoView {
    let session = session();
    let finding = Memo::new(move |_| {
        let analysis = session.analysis.get();
        Some(camps::finding(&camps::named(&analysis)?, analysis.corpus()))
    });
    view! {
        <Show when=move || finding.read().is_some()>
            <Finding text=move || finding.get().unwrap_or_default() />
            <Fold title="Who is in which camp">
                <NamedTable
                    name="camps"
                    title="Camps"
                    caption="Camps are found on one half of each conversation and tested on the other, without copies and guessers, \
                    among at most 300 people. Some of them may lie between the two."
                />
            </Fold>
        </Show>
    }
}

#[component]
fn Attributes() -> impl IntoView {
    let session = session();
    let scope = move || session.scope.get();
    let wanted = RwSignal::new(None::<usize>);
    let all = Memo::new(move |_| scope().analysis.groups().cloned().unwrap_or_default());
    let position = Memo::new(move |_| {
        let all = all.read();
        wanted.get().filter(|&at| at < all.len()).unwrap_or_else(|| attributes::leading(&all))
    });
    let attribute = Memo::new(move |_| all.read().get(position.get()).cloned());
    let name = Memo::new(move |_| attribute.get().map(|attribute| attribute.name).unwrap_or_default());
    let finding = Memo::new(move |_| attribute.read().as_ref().map(sentences::differences).unwrap_or_default());
    let conversation = move || scope().analysis.conversations()[scope().index()].name.clone();
    let lacking =
        || view! { <p class="explanation">"The annotators are not in two or more groups of at least two people."</p> };
    view! {
        <Show when=move || !all.read().is_empty() fallback=lacking>
            <Show when={move || all.read().len() > 1}>
                <div class="toolbar">
                    <Select
                        label="Group by"
                        options=move || Vec::from_iter(all.read().iter().map(|one| one.name.clone()))
                        value=position
                        on_change=move |to| wanted.set(Some(to))
                    />
                </div>
            </Show>
            <Finding text=finding />
            <Cautions list=move || attribute.read().as_ref().map(sentences::cautions).unwrap_or_default() />
            <NamedFigure
                name="groups"
                choice=position
                file=move || format!("groups-{}-{}", name.get(), conversation())
                title=move || format!("Each group in {}", conversation())
                alt=move || format!("A curve of marks for each group. {}", finding.get())
                caption="Each group's consensus is found without the others. A band marks a place where the group's curve is above \
                another's by more than permuting the people gives anywhere, 19 times in 20. Pick another conversation in the list."
            />
            <NamedTable name="group_summary" only=("attribute", name) title="The groups" />
            <Fold title="The tests, and where the groups differ">
                <NamedTable
                    name="group_tests"
                    only=("attribute", name)
                    title="Tests of the groups"
                    caption="Rate is marks per site, and agreement the mean near F1 within a group. Placement is the near F1 of pairs in \
                    one group minus that of pairs across the two. People are permuted among those who did the same \
                    conversations, and p is adjusted for all of these tests by Holm's method."
                />
                <NamedTable name="group_places" only=("attribute", name) title="Places where they differ" />
            </Fold>
        </Show>
    }
}

#[component]
fn Conditions() -> impl IntoView {
    let session = session();
    let scope = move || session.scope.get();
    let wanted = RwSignal::new(0);
    let all = Memo::new(move |_| scope().analysis.conditions().cloned().unwrap_or_default());
    let position = Memo::new(move |_| wanted.get().min(all.read().len().saturating_sub(1)));
    let condition = Memo::new(move |_| all.read().get(position.get()).cloned());
    let name = Memo::new(move |_| condition.get().map(|condition| condition.name).unwrap_or_default());
    let finding = Memo::new(move |_| condition.read().as_ref().map(sentences::finding).unwrap_or_default());
    let stimulus = move || scope().analysis.conversations()[scope().index()].stimulus.clone();
    let omitted = move || {
        let others = condition.get().map_or(0, |condition| condition.other_values);
        if others == 0 {
            Vec::new()
        } else {
            vec![format!("Only the first values are compared, and not the other {others}.")]
        }
    };
    view! {
        <Show when=move || !all.read().is_empty()>
            <Show when={move || all.read().len() > 1}>
                <div class="toolbar">
                    <Select
                        label="Condition"
                        options=move || Vec::from_iter(all.read().iter().map(|one| one.name.clone()))
                        value=position
                        on_change=move |to| wanted.set(to)
                    />
                </div>
            </Show>
            <Finding text=finding />
            <Cautions list=omitted />
            <NamedFigure
                name="conditions"
                choice=position
                file=move || format!("conditions-{}-{}", name.get(), stimulus())
                title=move || format!("Each {} in {}", name.get(), stimulus())
                alt=move || format!("A curve of marks for each condition. {}", finding.get())
                caption="The passes over one stimulus. Where coarse segments are made of fine ones, the peaks of the one stand over peaks of the other."
            />
            <NamedTable name="condition_summary" only=("condition", name) title="The conditions" />
            <Fold title="Coarse against fine, in figures">
                <NamedTable name="nesting" only=("condition", name) title="Coarse against fine" />
            </Fold>
        </Show>
    }
}
