//! Whether groups of annotators, or conditions, differ.

mod making;

use std::sync::Arc;

use crowdseg_analysis::Stage;
use crowdseg_analysis::questions::groups::factor::Factor;
use crowdseg_analysis::questions::groups::{attributes, sentences};
use crowdseg_analysis::words::list;
use leptos::prelude::*;

use super::widgets::{Cautions, Finding, Fold, NamedFigure, NamedTable, OneCondition, Select, Staged, say};
use crate::session::session;

const TESTS: &str = "Each difference is taken within conversations. Rate is how often people mark. Agreement is their near F1, beyond \
    chance. Placement is how much better two people on the same side agree than two on different sides. Each p-value comes from \
    shuffling people between the sides, or from exchanging the two passes of someone who made both. It is adjusted for the \
    number of tests by Holm's method.";

#[component]
pub fn Groups() -> impl IntoView {
    let session = session();
    view! {
        <h1>"Do groups or conditions differ?"</h1>
        <Show when=move || session.analysis.read().has_conditions()>
            <Staged stage=Stage::Conditions>
                <Conditions />
            </Staged>
            <h2 class="part">"Groups within a condition"</h2>
        </Show>
        <OneCondition>
            <Staged stage=Stage::Groups>
                <Attributes />
            </Staged>
        </OneCondition>
        <making::Making />
    }
}

/// The one of some factors that is on show.
#[derive(Clone, Copy)]
struct Shown {
    all: Memo<Arc<Vec<Factor>>>,
    wanted: RwSignal<usize>,
    position: Memo<usize>,
    name: Memo<String>,
    finding: Memo<String>,
}

impl Shown {
    fn among(all: Memo<Arc<Vec<Factor>>>) -> Self {
        let session = session();
        let wanted = RwSignal::new(0);
        let position = Memo::new(move |_| wanted.get().min(all.read().len().saturating_sub(1)));
        let name = Memo::new(move |_| all.read().get(position.get()).map(|one| one.name.clone()).unwrap_or_default());
        let finding = Memo::new(move |_| {
            let told = |one| {
                [
                    vec![sentences::differences(&session.analysis.read(), one)],
                    sentences::nesting(&session.analysis.read(), one),
                ]
                .concat()
            };
            all.read().get(position.get()).map(told).unwrap_or_default().join(" ")
        });
        Self { all, wanted, position, name, finding }
    }
}

#[component]
fn Verdict(shown: Shown, label: &'static str) -> impl IntoView {
    let Shown { all, wanted, position, finding, .. } = shown;
    view! {
        <Show when={move || all.read().len() > 1}>
            <div class="toolbar">
                <Select
                    label
                    options=move || Vec::from_iter(all.read().iter().map(|one| one.name.clone()))
                    value=position
                    on_change=move |to| wanted.set(to)
                />
            </div>
        </Show>
        <Finding text=finding />
        <Cautions list=move || all.read().get(position.get()).map(sentences::cautions).unwrap_or_default() />
    }
}

#[component]
fn Attributes() -> impl IntoView {
    let session = session();
    let scope = move || session.scope.get();
    let shown = Shown::among(Memo::new(move |_| scope().analysis.groups().cloned().unwrap_or_default()));
    let Shown { all, position, name, finding, .. } = shown;
    let conversation = move || scope().analysis.conversations()[scope().index()].name.clone();
    let scattered = move || {
        let analysis = session.analysis.get();
        let names = attributes::too_scattered(analysis.corpus());
        let sentence =
            format!("Not compared, for having too many values or too few people in each: {}.", list(&names, 6));
        (!names.is_empty()).then(|| view! { <p class="explanation">{sentence}</p> })
    };
    let lacking = || {
        view! {
            <p class="explanation">
                "To compare groups of annotators, put them into two to six groups of at least two people each."
            </p>
        }
    };
    view! {
        <Show when=move || !all.read().is_empty() fallback=lacking>
            <Verdict shown label="Group by" />
            <NamedFigure
                name="groups"
                choice=position
                file=move || format!("groups-{}-{}", name.get(), conversation())
                title=move || format!("Each group in {}", conversation())
                alt=move || format!("A curve of marks for each group. {}", finding.get())
                caption=say(
                    "Each curve shows how many of a group marked near each place. A band is a place that one group marked clearly \
                more than another: shuffling people between the groups gives so large a gap less than 1 time in 20. Pick another conversation in the list.",
                )
            />
            <NamedTable name="group_summary" only=("attribute", name) title="The groups" />
            <Fold title="The tests, and where the groups differ">
                <NamedTable
                    name="group_tests"
                    only=("attribute", name)
                    title="Tests of the groups"
                    caption=say(TESTS)
                />
                <NamedTable name="group_places" only=("attribute", name) title="Places where they differ" />
            </Fold>
        </Show>
        {scattered}
    }
}

#[component]
fn Conditions() -> impl IntoView {
    let session = session();
    let scope = move || session.scope.get();
    let shown = Shown::among(Memo::new(move |_| scope().analysis.conditions().cloned().unwrap_or_default()));
    let Shown { all, position, name, finding, .. } = shown;
    let stimulus = move || scope().analysis.conversations()[scope().index()].stimulus.clone();
    view! {
        <Show when=move || !all.read().is_empty()>
            <Verdict shown label="Compare by" />
            <NamedFigure
                name="conditions"
                choice=position
                file=move || format!("conditions-{}-{}", name.get(), stimulus())
                title=move || format!("Each {} in {}", name.get(), stimulus())
                alt=move || format!("A curve of marks for each condition. {}", finding.get())
                caption="The same material, marked under each condition. Where coarse segments are made of fine ones, the peaks of the one stand over peaks of the other."
            />
            <NamedTable name="condition_summary" only=("condition", name) title="The conditions" />
            <Fold title="The tests of the conditions">
                <NamedTable
                    name="group_tests"
                    only=("attribute", name)
                    title="Tests of the conditions"
                    caption=say(TESTS)
                />
                <NamedTable name="nesting" only=("condition", name) title="Coarse against fine" />
            </Fold>
        </Show>
    }
}
