//! What has come back: who has done what, and the way on to the next task.

use std::sync::Arc;

use crowdseg_analysis::Stage;
use crowdseg_analysis::questions::corpus::tasks::{Round, rounds};
use crowdseg_analysis::words::list;
use crowdseg_core::collection::{Collection, Issued};
use crowdseg_formats::Table;
use crowdseg_formats::collect::{tag, task_file};
use leptos::prelude::*;

use super::Planner;
use super::choosing::whole;
use super::rekeying::Rekeying;
use crate::session::Event;
use crate::state::collecting::materials::by_need;
use crate::state::collecting::outline::Outline;
use crate::state::collecting::plan::Plan;
use crate::state::route::{Route, View};
use crate::views::widgets::{Card, DataTable, FilePicker, Finding, Fold, NumberField, Select, Staged};

#[derive(Clone, Copy)]
struct Shown {
    collection: Memo<Arc<Collection>>,
    position: Memo<usize>,
}

impl Shown {
    fn with<T>(self, read: impl FnOnce(&Round) -> T) -> Option<T> {
        let collection = self.collection.get();
        rounds(&collection).get(self.position.get()).map(read)
    }

    fn issued(self) -> Option<Issued> {
        self.with(|round| self.collection.read().task(round.id).cloned())?
    }

    fn table(self, make: impl FnOnce(&Round) -> Table) -> Table {
        self.with(make).unwrap_or_else(|| Table::new("", Vec::new(), Vec::new()))
    }
}

#[component]
pub(super) fn Answers(planner: Planner) -> impl IntoView {
    let session = planner.session;
    let collection = Memo::new(move |_| session.document.read().project.corpus.collection.clone());
    let picked = RwSignal::new(None::<String>);
    let position = Memo::new(move |_| {
        let collection = collection.get();
        let rounds = rounds(&collection);
        let picked = rounds.iter().position(|round| Some(round.id) == picked.read().as_deref());
        picked.or_else(|| (0..rounds.len()).max_by_key(|&at| rounds[at].last_saved())).unwrap_or(0)
    });
    let shown = Shown { collection, position };
    let titles = Memo::new(move |_| {
        Vec::from_iter(rounds(&collection.read()).iter().map(|round| format!("{} ({})", round.title, tag(round.id))))
    });
    let pick = move |at: usize| picked.set(rounds(&collection.get()).get(at).map(|round| round.id.to_owned()));
    let is_neutral = Memo::new(move |_| session.as_shown.read().project.edits.neutral_names);
    let finding = Memo::new(move |_| match shown.with(|round| round.finding()) {
        None => "No task and no answer is here. Drop the task file and the answer files, in any order.".into(),
        Some(_) if is_neutral.get() => "Answers name annotators, so they are hidden while names are neutral.".into(),
        Some(finding) => finding,
    });
    let has_grid = Memo::new(move |_| !is_neutral.get() && shown.with(|it| it.last_saved().is_some()) == Some(true));
    let has_file = Memo::new(move |_| shown.issued().is_some());
    let has_shares = Memo::new(move |_| shown.issued().is_some_and(|issued| !issued.task.shares.is_empty()));
    let keyed = Memo::new(move |_| shown.issued().filter(|issued| issued.key.is_some()));
    let save = move |_| shown.issued().iter().for_each(|issued| session.save_source(&task_file(issued)));
    view! {
        <Finding text=finding />
        <div class="toolbar">
            <a
                class="button primary"
                hidden=move || !session.has_results.get()
                href=Route::to(View::Overview, None).href()
            >
                "See the results"
            </a>
            <FilePicker label="Add answer files" />
            <button hidden=move || !has_file.get() on:click=save>
                "Download the task file"
            </button>
            <Show when={move || titles.read().len() > 1}>
                <Select label="Task" options=titles value=position on_change=pick />
            </Show>
        </div>
        <Show when=move || has_grid.get()>
            <DataTable
                title="Who has done what"
                table=move || shown.table(|round| round.grid())
                caption="Each person's latest answer. Where it is only begun, a transcript is judged as far as the last tick, and a \
                recording not at all. A dash is outside their share. A pause counts for at most a minute."
            />
            <Waiver planner shown />
        </Show>
        <Show when=move || keyed.read().is_some()>
            <Fold title="Correct the answer key or the pass mark">
                <For
                    each=move || keyed.get()
                    key=|issued| format!("{} {:?}", issued.task.id, issued.key)
                    children=|issued| view! { <Rekeying issued /> }
                />
            </Fold>
        </Show>
        <Show when=move || has_shares.get()>
            <Fold title="The shares">
                <DataTable
                    title="Shares"
                    table=move || shown.table(|round| round.shares())
                    caption="Tell each person their number. A link to a hosted page can carry it: add #share=3 to the address."
                />
            </Fold>
        </Show>
        <Show when=move || session.has_results.get()>
            <NextTask planner shown />
        </Show>
    }
}

/// Lets in those who did not qualify. That takes their files, since a project holds only the labels that count.
#[component]
fn Waiver(planner: Planner, shown: Shown) -> impl IntoView {
    let session = planner.session;
    let barred = Memo::new(move |_| shown.with(|round| round.barred()).unwrap_or_default());
    let button = move |name: String| {
        let label = format!("Count {name} all the same");
        let waive = move |_| {
            let name = name.clone();
            session.revise("counting an annotator", move |intake| {
                _ = intake.choices.references.insert(name.clone(), false)
            });
        };
        view! { <button on:click=waive>{label}</button> }
    };
    view! {
        <Show when=move || !barred.read().is_empty()>
            <Fold title=move || format!("Overrule the qualifying test for {}", list(&barred.get(), 3))>
                <div class="toolbar">{move || barred.get().into_iter().map(button).collect_view()}</div>
                <p class="caption">
                    "A project file holds only the labels that count, so after opening one, add their answer file again."
                </p>
            </Fold>
        </Show>
    }
}

#[component]
fn NextTask(planner: Planner, shown: Shown) -> impl IntoView {
    let session = planner.session;
    let wanted = RwSignal::new(5);
    let plan = Memo::new(move |_| shown.issued().as_ref().map_or_else(|| session.plan.get(), Plan::following));
    let neediest = Memo::new(move |_| {
        let outline = Outline::new(plan.get(), &planner.materials.read());
        by_need(outline.candidates().map(|material| material.name().to_owned()).collect(), &session.analysis.read())
    });
    let number = Memo::new(move |_| wanted.get().min(neediest.read().len()));
    let says = Memo::new(move |_| match number.get() {
        0 => Outline::new(plan.get(), &planner.materials.read())
            .missing_recordings()
            .unwrap_or("A next task needs the transcripts or the recordings. Add them first.".into()),
        number => format!("Another annotator is needed most on {}.", list(&neediest.read()[..number], 8)),
    });
    let go_on = move |_| {
        let left_out = neediest.get().into_iter().skip(number.get()).collect();
        session.send(Event::Plan(Box::new(Plan { left_out, ..plan.get() })));
        session.send(Event::Go(Route::to(View::Collect, None)));
    };
    view! {
        <Card
            title="The next task"
            caption="Those that nobody has marked come first, and then those where one more annotator would settle most. Send it to people who have not done them."
        >
            <Staged stage=Stage::Consensus>
                <p>{says}</p>
                <div class="toolbar" hidden=move || number.get() == 0>
                    <NumberField
                        label="How many"
                        live=true
                        value=move || Some(number.get() as f64)
                        on_change={move |to: Option<f64>| wanted.set(to.map_or(1, whole))}
                    />
                    <button on:click=go_on>"Make a task of these"</button>
                </div>
            </Staged>
        </Card>
    }
}
