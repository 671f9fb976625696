//! The class exercise: a task of one pasted text, which also goes out on paper and comes back as typed answers.

use crowdseg_analysis::words::count;
use crowdseg_learn::story;
use leptos::prelude::*;

use super::making::HOSTED_LINK;
use crate::browser::{page, time};
use crate::session::{Event, Session, session};
use crate::state::collecting::exercise::{Exercise, INSTRUCTION};
use crate::state::route::{Route, View};
use crate::views::widgets::{Card, Cautions, Check, FilePicker};

fn amend(session: Session, change: impl FnOnce(&mut Exercise)) {
    let mut exercise = session.exercise.get_untracked();
    change(&mut exercise);
    session.send(Event::Exercise(Box::new(exercise)));
}

#[component]
pub fn Class() -> impl IntoView {
    let session = session();
    let utterances = Memo::new(move |_| session.exercise.read().utterances());
    view! {
        <Unsent />
        <div class="exercise">
            <Text utterances />
            <Handout utterances=Memo::new(move |_| utterances.get().unwrap_or_default()) />
            <Answers />
        </div>
    }
}

#[component]
fn Unsent() -> impl IntoView {
    let session = session();
    let save = move |_| {
        if let Some(mut answer) = session.exercise.get().unsent {
            answer.saved = time::timestamp();
            session.save_source(&answer.file());
        }
    };
    view! {
        <Show when=move || session.exercise.read().unsent.is_some()>
            <div class="notice unsent">
                <p>"An answer that was ticked here is still stored. New ones are ticked on the students' page."</p>
                <button on:click=save>"Save that answer"</button>
                <button on:click=move |_| amend(session, |exercise| exercise.unsent = None)>"Discard it"</button>
            </div>
        </Show>
    }
}

#[component]
fn Text(utterances: Memo<Result<Vec<String>, String>>) -> impl IntoView {
    let session = session();
    let exercise = session.exercise;
    let take = move |title: &str, text: String| {
        amend(session, |exercise| {
            exercise.title = title.into();
            exercise.text = text;
            exercise.by_sentence = false;
        })
    };
    let transcribed = move || {
        let open = session.scope.with(|scope| scope.analysis.conversations().get(scope.index()).cloned())?;
        let has_words = !open.transcript.is_empty() && open.transcript.iter().all(|said| !said.text.trim().is_empty());
        (session.has_results.get() && has_words).then_some(open)
    };
    let adopt = move |_| {
        let Some(open) = transcribed() else { return };
        let lines = Vec::from_iter(open.transcript.iter().map(|said| said.text.replace(['\r', '\n'], " ")));
        take(&open.name, lines.join("\n"));
    };
    let cautions = move || {
        let elsewhere = exercise.read().destination(&session.own_corpus()).remark;
        Vec::from_iter(utterances.get().err().or(elsewhere))
    };
    view! {
        <Card title="1. Choose a text">
            <div class="toolbar" hidden=move || !exercise.read().text.trim().is_empty()>
                <button on:click=move |_| take(story::TITLE, story::lines().join("\n"))>"Use an invented story"</button>
                <button hidden=move || transcribed().is_none() on:click=adopt>
                    "Use the open text"
                </button>
            </div>
            <label class="field">
                <span>"Title"</span>
                <input
                    type="text"
                    maxlength="60"
                    prop:value=move || exercise.read().title.clone()
                    on:input=move |event| amend(session, |exercise| exercise.title = event_target_value(&event))
                />
            </label>
            <textarea
                aria-label="Text"
                rows="6"
                placeholder="Paste a text, with a line for each part that could end a segment."
                prop:value=move || exercise.read().text.clone()
                on:input=move |event| amend(session, |exercise| exercise.text = event_target_value(&event))
            />
            <Check
                label="Cut at sentences instead of lines"
                value=move || exercise.read().by_sentence
                on_change=move |on| amend(session, |exercise| exercise.by_sentence = on)
            />
            <div role="status">
                <Cautions list=cautions />
            </div>
            <p class="caption">
                "The text stays on this device and out of links. For several texts, or recordings, "
                <a href=Route::to(View::Collect, None).href()>"make a full task"</a> "."
            </p>
        </Card>
    }
}

#[component]
fn Handout(utterances: Memo<Vec<String>>) -> impl IntoView {
    let session = session();
    let is_empty = move || utterances.read().is_empty();
    let hand_out = move |_| {
        let exercise = session.exercise.get();
        match exercise.issued(&exercise.destination(&session.own_corpus()).name) {
            Ok(issued) => _ = session.hand_out(&issued, Vec::new(), &[]),
            Err(why) => session.alert(why),
        }
    };
    let line = |text: String| view! { <li dir="auto">{text}</li> };
    view! {
        <section class="card handout" aria-label="Handout">
            <header>
                <h2>"2. Hand it out"</h2>
                <div class="toolbar">
                    <button disabled=is_empty on:click=hand_out>
                        "Download the students' page"
                    </button>
                    <button disabled=is_empty on:click=move |_| page::print()>
                        "Print the handout"
                    </button>
                </div>
                <p class="caption">
                    "Students tick on their page, and send you the file that it saves. " {HOSTED_LINK}
                </p>
            </header>
            <Show
                when=move || !is_empty()
                fallback=|| view! { <p class="waiting">"The numbered lines will appear here."</p> }
            >
                <h3>
                    {move || session.exercise.read().name().to_owned()}
                    <span class="muted">{move || format!(" · {}", count(utterances.read().len(), "line"))}</span>
                </h3>
                <p class="caption">{INSTRUCTION}</p>
                <ol>{move || utterances.get().into_iter().map(line).collect_view()}</ol>
                <p class="on-paper">
                    "Name: ____________________  My segments end with the numbers: ______________________________"
                </p>
            </Show>
        </section>
    }
}

#[component]
fn Answers() -> impl IntoView {
    let session = session();
    let exercise = session.exercise;
    let typed = Memo::new(move |_| exercise.with(|it| (!it.answers.trim().is_empty()).then(|| it.typed())));
    let understood = move || typed.get()?.ok();
    let analyse = move |_| {
        let Some(typed) = understood() else { return };
        let corpus = session.own_corpus();
        match exercise.with(|exercise| exercise.issued(&exercise.destination(&corpus).name)) {
            Ok(issued) => session.add_sources(typed.files(&issued, &corpus, &time::timestamp())),
            Err(why) => session.alert(why),
        }
    };
    let cautions = move || match typed.get() {
        Some(Ok(typed)) => typed.cautions,
        Some(Err(why)) => vec![why],
        None => Vec::new(),
    };
    view! {
        <Card
            title="3. Collect the answers"
            caption="A line per student: a name, a colon, and the numbers that end their segments. A name that is typed again, here or in a later batch, replaces its earlier line. Undo takes a batch out."
        >
            <textarea
                aria-label="Answers"
                rows="5"
                placeholder="s1: 3, 7, 10\ns2: 4, 7"
                prop:value=move || exercise.read().answers.clone()
                on:input=move |event| amend(session, |exercise| exercise.answers = event_target_value(&event))
            />
            <div role="status">
                <p class="caption">{move || understood().map(|typed| typed.summary())}</p>
                <Cautions list=cautions />
            </div>
            <div class="toolbar">
                <button class="primary" disabled=move || understood().is_none() on:click=analyse>
                    "Analyse the answers"
                </button>
                <FilePicker label="Add saved answers" />
            </div>
        </Card>
    }
}
