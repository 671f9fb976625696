//! The answer: the consensus in every conversation, and how far to trust it.

use crowdseg_analysis::questions::agreement::types;
use crowdseg_analysis::questions::answer::queue::Queue;
use crowdseg_analysis::questions::answer::{cautions, consensus};
use crowdseg_analysis::questions::checks::repeat;
use crowdseg_analysis::words::count;
use crowdseg_analysis::{Analysis, Scope, Stage};
use crowdseg_plots::figures::consensus::strips;
use leptos::prelude::*;

use super::settings::Grain;
use super::widgets::{Cautions, Figure, Finding, Fold, MethodPicker, NamedTable, Pager, Paging, Staged};
use crate::session::{Event, session};
use crate::state::effect::Export;
use crate::state::route::{Route, View};

const STRIPS_ON_A_PAGE: usize = 8;

/// Copies, guessers and marks that look like chance, to be read before any result.
#[component]
pub fn CrowdWarnings() -> impl IntoView {
    let session = session();
    view! { <Cautions list=move || cautions::warnings(&session.analysis.read()) /> }
}

/// The children stand between the answer's sentence and its figure.
#[component]
pub fn Answer(children: Children) -> impl IntoView {
    let session = session();
    let findings = Memo::new(move |_| consensus::findings(&session.analysis.read()));
    let finding = move || findings.read().join(" ");
    let each_finding = move || findings.get().into_iter().map(|text| view! { <Finding text /> }).collect_view();
    let paging = Paging::new(move || session.analysis.read().conversations().len(), STRIPS_ON_A_PAGE);
    let draw = move |frame| strips(&frame, &session.analysis.get(), paging.range());
    let way_in = move || {
        let queue = Queue::of_annotators(&Scope::whole(&session.analysis.read(), session.method.get()));
        let first = queue.entries.iter().find(|entry| entry.is_open)?;
        let href = Route::to_site(first.conversation, first.utterance).href();
        let text = match session.analysis.read().has_small_crowds() {
            true => format!("Settle {}", count(queue.left(), "disagreement")),
            false => format!("Review {}", count(queue.left(), "unsure place")),
        };
        Some(view! { <a href=href>{text}</a> })
    };
    view! {
        <CrowdWarnings />
        <div class="answer">
            <Staged stage=Stage::Consensus>{each_finding}</Staged>
        </div>
        <div class="toolbar">
            <button class="primary" on:click=move |_| session.send(Event::Export(Export::Boundaries))>
                "Download boundaries"
            </button>
            <MethodPicker label="by" />
            <Grain />
            {way_in}
        </div>
        {children()}
        <Figure
            title="Where the boundaries are"
            name="consensus"
            alt=move || format!("A strip for each conversation, with a bar at each boundary. {}", finding())
            caption="A bar's height is its repeat: the chance that as many new annotators would find a boundary near it. Below each \
            line are the boundaries that both of the 2015 paper's hidden Markov models accept. Both rows have any decisions of yours laid over them. Click a strip to open it."
            draw
            on_pick=move |index| session.send(Event::Go(Route::to(View::Conversation, Some(index as usize))))
        >
            <Pager paging />
        </Figure>
        <ToReport />
        <TypeAgreement />
        <Fold title="Every boundary, with its range, grade, support and repeat">
            <NamedTable
                name="consensus"
                title="Consensus boundaries"
                caption="Support is the share of annotators who marked within the range. By luck is the share of the conversation that is \
                near some boundary: what repeat would be if the boundaries fell anywhere. A major boundary is of the kind that more of them notice."
            />
        </Fold>
        <Fold title="Where another annotator would help most">
            <NamedTable
                name="next_annotator"
                title="Where another annotator would help"
                caption="By repeat: how many places a new study would be expected to decide the other way, and by how many one more \
                annotator would lower that. A conversation without those figures has too few labels to learn from, and comes first."
            />
        </Fold>
    }
}

const REPORTED: &[&str] = &[
    "condition",
    "annotators",
    "near_f",
    "chance",
    "above_chance",
    "index",
    "index_sd",
    "alpha",
    "alpha_low",
    "alpha_high",
];

/// Whether the consensus has been in. Slower work waits for that, so as not to hold it back.
fn was_answered() -> Memo<bool> {
    let session = session();
    Memo::new(move |before: Option<&bool>| before == Some(&true) || session.has(Stage::Consensus))
}

#[component]
fn ToReport() -> impl IntoView {
    let session = session();
    let was_answered = was_answered();
    let caption = move || {
        format!(
            "Near F1 is the share of two annotators' marks that match within {}, and chance is the same with one's marks shifted. \
             The agreement index is Kurby & Zacks's, over people and conversations. α counts exact matches only; its 95% interval \
             allows for other material and other annotators.",
            session.analysis.read().near()
        )
    };
    view! {
        <Show when=move || was_answered.get()>
            <NamedTable name="summary" columns=REPORTED title="Agreement to report" caption />
        </Show>
    }
}

#[component]
fn TypeAgreement() -> impl IntoView {
    let session = session();
    let findings = Memo::new(move |_| {
        let each = |one: Analysis| Some(one.of_condition(&types::finding(&one)?));
        Vec::from_iter(session.analysis.get().each_condition().filter_map(each)).join(" ")
    });
    view! {
        <Show when=move || !findings.read().is_empty()>
            <p>{findings}</p>
            <Fold title="Which types are confused">
                <NamedTable
                    name="type_confusions"
                    title="Types given to the same unit"
                    caption="Each pair of annotators counts once on each unit. The confusions come first, and then the agreements."
                />
            </Fold>
        </Show>
    }
}

/// What the two checks found.
#[component]
pub fn Trust() -> impl IntoView {
    let session = session();
    let was_answered = was_answered();
    let repeats = move || repeat::finding(&session.analysis.read());
    view! {
        <section class="card trust">
            <header>
                <h2>"How far to trust it"</h2>
                <a href=Route::to(View::Methods, None).href()>"See the evidence"</a>
            </header>
            <Show when=move || was_answered.get()>
                <Staged stage=Stage::RepeatCheck>
                    <p>{repeats}</p>
                </Staged>
                <super::methods::MethodAdvice />
            </Show>
        </section>
    }
}
