//! How long segments are, and whether there are enough of them to know.

use crowdseg_analysis::Stage;
use crowdseg_analysis::columns::with_seconds;
use crowdseg_analysis::questions::intervals::{lengths, splits};
use crowdseg_core::hazard::HazardKind;
use crowdseg_core::splits::SplitBy;
use crowdseg_plots::figures::histogram;
use leptos::prelude::*;

use super::settings::{HazardChoice, setting};
use super::widgets::{
    Cautions, Check, DataTable, Figure, Finding, Fold, NameSelect, NamedFigure, NamedTable, Slider, Staged, say,
};
use crate::session::session;

#[component]
pub fn Intervals() -> impl IntoView {
    let session = session();
    let wanted = RwSignal::new(None::<String>);
    let scope = move || session.scope.get();
    let analysis = move || session.analysis.get();
    let names = Memo::new(move |_| match scope().conversation {
        Some(index) => {
            scope().analysis.conversations()[index].annotations.iter().map(|a| a.annotator.clone()).collect()
        }
        None => Vec::from_iter(analysis().corpus().annotators().into_iter().map(String::from)),
    });
    let annotator = Memo::new(move |_| wanted.get().filter(|name| names.read().contains(name)));
    let intervals =
        Memo::new(move |_| lengths::of(&scope().analysis, scope().conversation, annotator.get().as_deref()));
    let finding = Memo::new(move |_| lengths::finding(scope().axis(), &intervals.read()));
    let whose = Memo::new(move |_| {
        let parts = [annotator.get(), scope().conversation.map(|_| scope().title())];
        parts.into_iter().flatten().reduce(|annotator, conversation| format!("{annotator} in {conversation}"))
    });
    let smooth = move |_| session.adjust("the hazard", |settings| settings.hazard = HazardKind::Smoothed);
    let draw = move |frame| {
        histogram::histogram(&frame, &intervals.read(), whose.read().as_deref(), analysis().hazard(), scope().axis())
    };
    let name =
        move || scope().file_stem(&annotator.get().map_or("intervals".into(), |name| format!("intervals-{name}")));
    let split_by = move |on| {
        let to = if on { SplitBy::Conversation } else { SplitBy::Interval };
        session.adjust("the splits", |settings| settings.split_by = to)
    };
    view! {
        <h1>"How long are the segments? " <small>{move || scope().title()}</small></h1>
        <Finding text=finding />
        <Cautions list=move || lengths::cautions(&analysis())>
            <button hidden=move || !lengths::hazard_is_spiky(&analysis()) on:click=smooth>
                "Smooth the lengths"
            </button>
        </Cautions>
        <Figure
            title="Lengths of segments"
            name
            alt=move || format!("A histogram of the lengths of segments. {}", finding.get())
            caption=say(
                "The 2015 paper's Figure 4, which calls them intervals. Each runs from a mark back to the same annotator's previous \
            mark, or to the start. What the ID HMM expects always comes from all conversations together.",
            )
            draw
        >
            <NameSelect label="Annotator" none="Everyone" names value=annotator on_change=move |to| wanted.set(to) />
            <HazardChoice />
        </Figure>
        <Fold title="The chance that a segment ends, and the table of lengths">
            <NamedFigure
                name="hazard"
                empty="No segment is longer than the shortest possible."
                title="The chance that a segment ends (the hazard)"
                alt="The chance that a segment ends, by its length so far. The table below gives its values."
                caption="The ID HMM's chance of a boundary, given how long the segment has lasted. Far out it rests on few segments."
            />
            <DataTable
                title="Lengths"
                table=move || with_seconds(lengths::table_of(&analysis(), &intervals.read()), &analysis())
            />
        </Fold>
        <h2 class="part">"Are there enough segments to learn from?"</h2>
        <Check
            label=say("Split by whole conversations")
            value=setting(|settings| settings.split_by == SplitBy::Conversation)
            on_change=split_by
        />
        <Staged stage=Stage::Splits>
            <Splits />
        </Staged>
    }
}

#[component]
fn Splits() -> impl IntoView {
    let session = session();
    let wanted = RwSignal::new(0);
    let analysis = move || session.analysis.get();
    let all = move || analysis().splits().cloned().unwrap_or_default();
    let count = Memo::new(move |_| all().len());
    let current = Memo::new(move |_| wanted.get() % count.get().max(1));
    let alt = move || {
        let gap = all()
            .get(current.get())
            .map(|split| format!(" The largest gap is {:.4}, with p = {:.2}.", split.max_gap, split.p));
        format!("The cumulative distributions of two random halves of the segments.{}", gap.unwrap_or_default())
    };
    view! {
        <Finding text=move || splits::finding(&all()) />
        <Show when={move || count.get() > 0}>
            <NamedFigure
                name="splits"
                choice=current
                file=move || format!("cdf-split-{}", current.get() + 1)
                title="Two random halves, compared"
                alt
                caption=say(
                    "The 2015 paper's Figure 5, for all conversations together. Curves that lie close together mean that the lengths \
                are well estimated. The p-value is from the Kolmogorov-Smirnov test, and errs on the high side, as many lengths are equal.",
                )
            >
                <button aria-label="Previous split" on:click=move |_| wanted.set(current.get() + count.get() - 1)>
                    "‹"
                </button>
                <button aria-label="Next split" on:click=move |_| wanted.set(current.get() + 1)>
                    "›"
                </button>
                <Slider
                    label="Split"
                    range=move || [1.0, count.get() as f64, 1.0]
                    value=move || current.get() as f64 + 1.0
                    on_change=move |to: f64| wanted.set(to as usize - 1)
                />
            </NamedFigure>
            <NamedTable name="splits_summary" title="Over all splits" />
            <Fold title="Each split">
                <NamedTable name="splits" title="Splits" />
            </Fold>
        </Show>
    }
}
