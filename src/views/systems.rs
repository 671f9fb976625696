//! Whether an automatic segmenter is as good as a person.

use std::collections::BTreeSet;

use crowdseg_analysis::Stage;
use crowdseg_analysis::questions::systems;
use crowdseg_analysis::words::{capitalised, count, list};
use crowdseg_formats::Role;
use leptos::prelude::*;

use super::references::References;
use super::widgets::{
    Card, FilePicker, Finding, Fold, NamePicker, NamedFigure, NamedTable, Picking, Select, Staged, say,
};
use crate::session::session;
use crate::state::editing::Edit;

#[component]
pub fn Systems() -> impl IntoView {
    let session = session();
    let has_systems =
        Memo::new(move |_| session.analysis.read().conversations().iter().any(|one| !one.systems.is_empty()));
    let lacking = || {
        view! {
            <Finding text=String::from(
                "To see whether a segmenter or a language model is as good as a person, add its output below. If it is here already as an annotator, tick it.",
            ) />
            <Marking />
        }
    };
    let against_reference =
        move || format!("Methods and annotators against a reference: {}", session.scope.read().title());
    view! {
        <h1>"Is a program as good as a person?"</h1>
        <super::answer::CrowdWarnings />
        <IgnoredColumns />
        <Show when=move || has_systems.get() fallback=lacking>
            <Staged stage=Stage::Systems>
                <Ranking />
            </Staged>
            <Fold title="Add another system">
                <Marking />
            </Fold>
        </Show>
        <Show
            when=move || has_systems.get()
            fallback=move || {
                view! {
                    <h2 class="part">{against_reference}</h2>
                    <References />
                }
            }
        >
            <Fold title=against_reference>
                <References />
            </Fold>
        </Show>
    }
}

#[component]
fn Ranking() -> impl IntoView {
    let session = session();
    let wanted = RwSignal::new(0);
    let all = Memo::new(move |_| systems::named(&session.analysis.read()));
    let position = Memo::new(move |_| wanted.get().min(all.read().len().saturating_sub(1)));
    let against =
        Memo::new(move |_| all.read().get(position.get()).map(|one| one.against.name().to_owned()).unwrap_or_default());
    let finding = Memo::new(move |_| {
        all.read().get(position.get()).map(|one| systems::finding(&session.analysis.read(), one)).unwrap_or_default()
    });
    let targets = move || Vec::from_iter(all.read().iter().map(|one| capitalised(&systems::target(&one.against))));
    let caption = move || {
        format!(
            "Systems and people are scored alike, on the material that a system did, by marks that match within {}. Anyone who marks \
             often gets more matches by luck, so the figure shows agreement beyond chance: 0 is luck, and 1 is perfect.",
            session.analysis.read().near()
        )
    };
    view! {
        <Finding text=finding />
        <NamedFigure
            name="systems"
            choice=position
            title="Systems among the annotators"
            alt=move || {
                format!(
                    "Each system's and annotator's agreement beyond chance, with its interval, the best first. {}",
                    finding.get(),
                )
            }
            caption
        >
            <Select label="Against" options=targets value=position on_change=move |to| wanted.set(to) />
        </NamedFigure>
        <NamedTable
            name="systems"
            only=("against", against)
            title="The systems' scores"
            rows=8
            caption="Cutting at a fixed spacing ignores the material, so a system should beat it. Pk and WindowDiff count windows in error, so lower is better. B is boundary similarity, and higher is better."
        />
        <Fold title="Each difference, with its interval">
            <NamedTable
                name="system_differences"
                only=("against", against)
                title="Paired differences"
                caption=say(
                    "Differences are taken on the same conversations. Beside the mean annotator, the interval also allows for how much \
                people differ, so a system is better or worse only outside their range. They are not adjusted for their number.",
                )
            />
        </Fold>
    }
}

#[component]
fn Marking() -> impl IntoView {
    let session = session();
    let picked = RwSignal::new(BTreeSet::<String>::new());
    let mark = move |_| {
        if !picked.read().is_empty() {
            session.edit(Edit::MakeSystems(Vec::from_iter(picked.get())));
        }
    };
    view! {
        <Card title="Which of these are systems?">
            <NamePicker picked />
            <div class="toolbar">
                <button aria-disabled=move || picked.read().is_empty().to_string() on:click=mark>
                    {move || format!("Mark the {} ticked as systems", picked.read().len())}
                </button>
                <FilePicker label="Add a system's output" picking=Picking::Systems />
            </div>
        </Card>
    }
}

/// A table can hold its algorithms' marks beside its annotators', in columns that were not read.
#[component]
fn IgnoredColumns() -> impl IntoView {
    let session = session();
    let intake = session.intake();
    let columns = Memo::new(move |_| intake.read().ignored_label_columns());
    let score = move |_| {
        let columns = columns.get();
        session.revise("reading the systems", move |intake| {
            for (file, column) in &columns {
                intake.choices.files.entry(file.clone()).or_default().roles.insert(column.clone(), Role::System);
            }
        });
    };
    let may_quote = session.may_quote_files();
    let names = move || Vec::from_iter(BTreeSet::from_iter(columns.get().into_iter().map(|(_, column)| column)));
    view! {
        <Show when=move || !columns.read().is_empty() && may_quote.get()>
            <div class="notice">
                <span>
                    {move || {
                        format!("Not read so far, and often 0 in the first rows, as marks are: {}.", list(&names(), 10))
                    }}
                </span>
                <button on:click=score>{move || format!("Score as {}", count(names().len(), "system"))}</button>
            </div>
        </Show>
    }
}
