//! The answer: the consensus in every conversation, and how far to trust it.

use crowdseg_analysis::questions::answer::queue::Queue;
use crowdseg_analysis::questions::answer::{cautions, consensus};
use crowdseg_analysis::questions::checks::repeat;
use crowdseg_analysis::questions::corpus::names::look_alikes;
use crowdseg_analysis::questions::people::standings;
use crowdseg_analysis::words::{capitalised, count};
use crowdseg_analysis::{Analysis, Method, Scope, Stage};
use crowdseg_plots::Frame;
use crowdseg_plots::figures::consensus::strips;
use leptos::prelude::*;

use super::settings::Grain;
use super::widgets::{Cautions, Figure, MethodPicker, Pager, Paging, Staged, say};
use crate::session::{Event, session};
use crate::state::effect::Export;
use crate::state::route::{Route, View};

const STRIPS_ON_A_PAGE: usize = 6;

/// Copies, guessers and marks that look like chance, to be read before any result.
#[component]
pub fn CrowdWarnings() -> impl IntoView {
    let session = session();
    view! { <Cautions list=move || cautions::warnings(&session.analysis.read()) /> }
}

#[component]
pub fn Answer() -> impl IntoView {
    let session = session();
    let answers = for_each_condition(|one| consensus::answer(&Scope::whole(one, Method::Consensus)));
    let headline = |(condition, answer): (Option<String>, consensus::Answer)| {
        view! {
            <div>
                {condition.map(|label| view! { <p class="tag">{label}</p> })} <p class="headline">{answer.headline}</p>
                <p class="finding">{answer.repeat}</p>
            </div>
        }
    };
    // Beside the sentences on several conditions there is room for more.
    let on_a_page =
        move || if session.analysis.read().has_conditions() { STRIPS_ON_A_PAGE + 2 } else { STRIPS_ON_A_PAGE };
    let paging = Paging::new(move || session.analysis.read().conversations().len(), Signal::derive(on_a_page));
    let draw = move |frame: Frame| {
        let analysis = session.analysis.get();
        let shown = if frame.stands_alone { 0..analysis.conversations().len() } else { paging.range() };
        strips(&frame, &analysis, shown)
    };
    let way_in = move || {
        let queue = Queue::of_annotators(&Scope::whole(&session.analysis.read(), session.method.get()));
        let first = queue.entries.iter().find(|entry| entry.is_open)?;
        let href = Route::to_site(first.conversation, first.utterance).href();
        let text = match session.analysis.read().has_small_crowds() {
            true => format!("Settle {}", count(queue.left(), "disagreement")),
            false => format!("Review {}, kept or not", count(queue.left(), "close call")),
        };
        Some(view! { <a href=href>{text}</a> })
    };
    let about = say("A strip for each conversation, with a bar at each boundary.");
    view! {
        <CrowdWarnings />
        <Cautions list=move || look_alikes(session.analysis.read().corpus()) />
        <div class="answer">
            <Staged stage=Stage::Consensus>{move || answers.get().into_iter().map(headline).collect_view()}</Staged>
        </div>
        <div class="toolbar spaced">
            <button class="primary" on:click=move |_| session.send(Event::Export(Export::Boundaries))>
                "Download boundaries"
            </button>
            <MethodPicker label="Method" />
            <Grain />
            {way_in}
        </div>
        <div class="answer-in-full">
            <Figure
                title="Where the boundaries are"
                name="consensus"
                alt=move || format!("{} {}", about(), consensus::findings(&session.analysis.read()).join(" "))
                caption=say(
                    "Each bar is a boundary. The taller it is, the likelier a new study would find it again. Click a conversation to open it.",
                )
                draw
                on_pick=move |index| session.send(Event::Go(Route::to(View::Conversation, Some(index as usize))))
            >
                <Pager paging />
            </Figure>
            <div>
                <Trust />
                <Lowest />
            </div>
        </div>
    }
}

/// What is said of each condition, with its label if there are several. It follows the stages as they come in.
fn for_each_condition<T: PartialEq + Send + Sync + 'static>(
    tell: fn(&Analysis) -> Option<T>,
) -> Memo<Vec<(Option<String>, T)>> {
    let session = session();
    Memo::new(move |_| {
        _ = [Stage::RepeatCheck, Stage::People].map(|stage| session.has(stage));
        let told = |one: Analysis| Some((one.condition_label().map(capitalised), tell(&one)?));
        session.analysis.get().each_condition().filter_map(told).collect()
    })
}

fn paragraphs(told: Memo<Vec<(Option<String>, String)>>) -> impl IntoView {
    let paragraph = |(condition, text): (Option<String>, String)| {
        view! { <p>{condition.map(|label| view! { <b>{label} ": "</b> })} {text}</p> }
    };
    move || match &told.get()[..] {
        // What holds in every condition is said once.
        [(_, first), rest @ ..] if !rest.is_empty() && rest.iter().all(|(_, text)| text == first) => {
            vec![paragraph((Some("In each condition".into()), first.clone()))]
        }
        all => all.iter().cloned().map(paragraph).collect(),
    }
}

#[component]
fn Trust() -> impl IntoView {
    let beliefs = for_each_condition(|one| Some(consensus::answer(&Scope::whole(one, Method::Consensus))?.belief));
    let checks = for_each_condition(repeat::verdict);
    view! {
        <section class="card trust">
            <header>
                <h2>"Can you believe them?"</h2>
                <a href=Route::to(View::Methods, None).href()>"The evidence"</a>
            </header>
            {paragraphs(beliefs)}
            <div class="muted">
                <Staged stage=Stage::RepeatCheck>{paragraphs(checks)}</Staged>
            </div>
        </section>
    }
}

#[component]
fn Lowest() -> impl IntoView {
    let told = for_each_condition(|one| Some(standings::in_brief(&standings::named(one)?)));
    view! {
        <section class="card">
            <header>
                <h2>"Who agrees least?"</h2>
                <a href=Route::to(View::Annotators, None).href()>"All annotators"</a>
            </header>
            <Staged stage=Stage::People>{paragraphs(told)}</Staged>
        </section>
    }
}
