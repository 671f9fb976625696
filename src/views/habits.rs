//! Lumpers and splitters, and what annotators called their segments.

use crowdseg_analysis::Stage;
use crowdseg_analysis::questions::answer::descriptions::{self, Described};
use crowdseg_analysis::questions::people::habits;
use crowdseg_analysis::questions::people::scores::records;
use crowdseg_plots::figures::habits::MOST_ROWS;
use leptos::prelude::*;

use super::widgets::{AnnotatorSwatch, Card, Fold, NamedFigure, NamedTable, Paged, Staged, Within};
use crate::session::session;
use crate::state::route::Route;

#[component]
pub fn Habits() -> impl IntoView {
    let session = session();
    let scope = move || session.scope.get();
    let records = Memo::new(move |_| records(&scope().analysis, scope().conversation));
    let method = Memo::new(move |_| session.method.get().name().to_owned());
    let lengths_told = move || habits::lengths_finding(scope().axis(), &records.read());
    view! {
        <h1>"Who marks early or late, much or little?"</h1>
        <super::timing::Timing />
        <Fold title=move || format!("Segment lengths, sensitivity and false alarms: {}", scope().title())>
            <NamedFigure
                name="segment-lengths"
                title="Mean segment length"
                alt=lengths_told
                caption=move || {
                    format!("{} Of more than {MOST_ROWS} annotators, an even sample is shown.", lengths_told())
                }
            />
            <NamedFigure
                name="sensitivity"
                title="Sensitivity against false alarms"
                alt="A point for each annotator. The table of habits gives the values."
                caption="Sensitivity is the share of boundaries that an annotator marked, and false alarms the share of other places. \
                Top left is best; lumpers lie low and splitters to the right."
            />
            <NamedTable
                name="habits"
                within=Within::Picked
                only=("method", method)
                title="Habits"
                caption=move || format!("Against {}.", session.method.get().in_sentence())
            />
        </Fold>
        <Staged stage=Stage::Consensus>
            <Descriptions />
        </Staged>
    }
}

#[component]
fn Descriptions() -> impl IntoView {
    let session = session();
    let scope = move || session.scope.get();
    let index = Memo::new(move |_| {
        let scope = scope();
        scope.range().find(|&index| {
            scope.analysis.conversations()[index].annotations.iter().any(|one| !one.descriptions.is_empty())
        })
    });
    let segments = Memo::new(move |_| {
        let analysis = scope().analysis;
        let index = index.get()?;
        let conversation = analysis.conversations().get(index)?;
        Some((index, conversation.name.clone(), descriptions::segments(&analysis, index, session.method.get())))
    });
    let segment = move |place: usize| {
        let (index, Described { utterances, descriptions, .. }) =
            segments.read().as_ref().and_then(|all| Some((all.0, all.2.get(place)?.clone())))?;
        let (first, last) = utterances.into_inner();
        let axis = session.analysis.with_untracked(|all| Some(all.axis_of(all.conversations().get(index)?)))?;
        let index = session.analysis.read_untracked().position_in_whole(index);
        let words = |(annotator, end, text): (String, u32, String)| {
            let elsewhere = (end != last).then(|| {
                view! {
                    " "
                    <a href=Route::to_site(index, end).href()>"ends at " {axis.site(end)}</a>
                }
            });
            view! {
                <li>
                    <span class="author">
                        <AnnotatorSwatch name=annotator.clone() />
                        {annotator}
                        {elsewhere}
                    </span>
                    <span dir="auto">{text}</span>
                </li>
            }
        };
        Some(view! {
            <div class="described">
                <a href=Route::to_site(index, last).href()>{axis.stretch(first, last)}</a>
                <ul>{descriptions.into_iter().map(words).collect_view()}</ul>
            </div>
        })
    };
    let title = move || format!("Descriptions in {}", segments.read().as_ref().map_or("", |all| &all.1));
    view! {
        <Show when=move || index.get().is_some()>
            <h2 class="part">"What annotators called the segments"</h2>
            <Card
                title
                caption="The 2015 paper's Table 1. Descriptions that tell the same story are a check on a segment."
            >
                <Paged
                    len=move || segments.read().as_ref().map_or(0, |all| all.2.len())
                    size=3
                    item=move |place| segment(place).into_any()
                />
            </Card>
            <Fold title="The descriptions as a table">
                <NamedTable name="descriptions" within=Within::Picked title="Descriptions" />
            </Fold>
        </Show>
    }
}
