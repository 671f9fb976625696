//! The class exercise: a task of one pasted text, which also goes out on paper and comes back as typed answers.

use crowdseg_analysis::words::count;
use crowdseg_learn::{INSTRUCTION, SAMPLE};
use leptos::prelude::*;

use crate::browser::{page, time};
use crate::session::{Event, Session, session};
use crate::state::exercise::Draft;
use crate::state::route::{Route, View};
use crate::views::widgets::{Card, Cautions, Check, FilePicker};

fn amend(session: Session, change: impl FnOnce(&mut Draft)) {
    let mut draft = session.exercise.get_untracked();
    change(&mut draft);
    session.send(Event::Draft(Box::new(draft)));
}

fn field(label: &'static str, slot: fn(&mut Draft) -> &mut String) -> impl IntoView {
    let session = session();
    let value = move || std::mem::take(slot(&mut session.exercise.get()));
    view! {
        <label class="field">
            <span>{label}</span>
            <input
                type="text"
                maxlength="60"
                prop:value=value
                on:input=move |event| amend(session, |draft| *slot(draft) = event_target_value(&event))
            />
        </label>
    }
}

#[component]
pub fn Class() -> impl IntoView {
    let session = session();
    let draft = session.exercise;
    let recut = move |change: &dyn Fn(&mut Draft)| {
        amend(session, |draft| {
            change(draft);
            draft.refusal = draft.exercise.set_text(&draft.text, draft.by_sentence).err();
        })
    };
    let sample = move |_| {
        recut(&|draft| (draft.text, draft.exercise.title) = (SAMPLE.into(), "The bike (invented)".into()));
    };
    let transcribed = move || {
        let open = session.scope.with(|scope| scope.analysis.conversations().get(scope.index()).cloned())?;
        let has_words = !open.transcript.is_empty() && open.transcript.iter().all(|said| !said.text.trim().is_empty());
        (session.has_results.get() && has_words).then_some(open)
    };
    let adopt = move |_| {
        let Some(open) = transcribed() else { return };
        let lines: Vec<_> = open.transcript.iter().map(|said| said.text.replace(['\r', '\n'], " ")).collect();
        recut(&|draft| {
            (draft.text, draft.exercise.title, draft.by_sentence) = (lines.join("\n"), open.name.clone(), false)
        });
    };
    let is_blank = move || draft.read().text.trim().is_empty();
    let utterances = Memo::new(move |_| draft.read().exercise.utterances().to_vec());
    let ready = Memo::new(move |_| !utterances.read().is_empty());
    let cautions = move || {
        let set_aside = Some(draft.read().exercise.ticks_set_aside()).filter(|&ticks| ticks > 0).map(|ticks| {
            format!("This edit leaves no place for {}. Undo the edit to get back what was there; changing the answer instead lets it go.", count(ticks, "tick"))
        });
        Vec::from_iter(draft.read().refusal.clone().into_iter().chain(set_aside))
    };
    let hand_out = move |_| match draft.with(|draft| draft.exercise.task()) {
        Ok(issued) => _ = session.hand_out(&issued, Vec::new(), &[]),
        Err(why) => session.alert(why),
    };
    view! {
        <div class="exercise">
            <Card title="1. Choose a text">
                <div class="toolbar" hidden=move || !is_blank()>
                    <button on:click=sample>"Use an invented story"</button>
                    <button hidden=move || transcribed().is_none() on:click=adopt>
                        "Use the open conversation"
                    </button>
                </div>
                {field("Title", |draft| &mut draft.exercise.title)}
                <textarea
                    aria-label="Text"
                    rows="6"
                    placeholder="Paste a text, with each utterance on a line of its own."
                    prop:value=move || draft.read().text.clone()
                    on:input=move |event| recut(&|draft| draft.text = event_target_value(&event))
                />
                <Check
                    label="Cut at sentences instead of lines"
                    value=move || draft.read().by_sentence
                    on_change=move |on| recut(&|draft| draft.by_sentence = on)
                />
                <div role="status">
                    <Cautions list=cautions />
                </div>
                <p class="caption">
                    "The text stays on this device and out of links. For several texts, or recordings, "
                    <a href=Route::to(View::Collect, None).href()>"make a full task"</a> "."
                </p>
            </Card>
            <section class="card handout" aria-label="Handout">
                <header>
                    <h2>"2. Hand it out, or mark it here"</h2>
                    <div class="toolbar">
                        <button disabled=move || !ready.get() on:click=hand_out>
                            "Download the students' page"
                        </button>
                        <button disabled=move || !ready.get() on:click=move |_| page::print()>
                            "Print the handout"
                        </button>
                    </div>
                </header>
                <Show
                    when=move || ready.get()
                    fallback=|| view! { <p class="waiting">"The numbered utterances will appear here."</p> }
                >
                    <Marking utterances />
                </Show>
            </section>
            <Answers ready />
        </div>
    }
}

#[component]
fn Marking(utterances: Memo<Vec<String>>) -> impl IntoView {
    let session = session();
    let draft = session.exercise;
    let line = move |(at, text): (u32, String)| {
        let segment = Memo::new(move |_| draft.read().exercise.segment(at));
        let ends = move || segment.get().end == at + 1;
        let is_last = at as usize + 1 == utterances.read().len();
        let description = move || {
            view! {
                <input
                    type="text"
                    maxlength="200"
                    placeholder="What is the speaker doing in this segment?"
                    aria-label=format!("Description of the segment that ends with {}", at + 1)
                    prop:value=move || draft.read().exercise.description(segment.get().start).to_owned()
                    on:input=move |event| {
                        let first = segment.get().start;
                        amend(session, |draft| draft.exercise.describe(first, event_target_value(&event)));
                    }
                />
            }
        };
        view! {
            <li class:ends=ends>
                <label>
                    <span class="muted">{at + 1}</span>
                    <span dir="auto">{text}</span>
                    <input
                        type="checkbox"
                        aria-label=format!("A segment ends with {}", at + 1)
                        disabled=is_last
                        prop:checked=ends
                        on:change=move |_| amend(session, |draft| draft.exercise.toggle(at))
                    />
                </label>
                <Show when=ends>{description}</Show>
            </li>
        }
    };
    let save = move |_| {
        if draft.read().device.is_empty() {
            amend(session, |draft| draft.device = page::random_word());
        }
        match draft.with(|draft| draft.exercise.answer_file(&draft.name, &draft.device, &time::timestamp())) {
            Ok(file) => session.save_source(&file),
            Err(why) => session.alert(why),
        }
    };
    view! {
        <h3>
            {move || draft.read().exercise.name().to_owned()}
            <span class="muted">{move || format!(" · {}", count(utterances.read().len(), "utterance"))}</span>
        </h3>
        <p class="caption">{INSTRUCTION}</p>
        <ol>{move || (0..).zip(utterances.get()).map(line).collect_view()}</ol>
        <p class="on-paper">
            "Name: ____________________  My segments end with the numbers: ______________________________"
        </p>
        <div class="toolbar">
            {field("Your name", |draft| &mut draft.name)}
            <button disabled=move || draft.read().name.trim().is_empty() on:click=save>
                "Save my answer"
            </button>
        </div>
    }
}

#[component]
fn Answers(ready: Memo<bool>) -> impl IntoView {
    let session = session();
    let draft = session.exercise;
    let refusal = RwSignal::new(Vec::new());
    let analyse = move |_| match draft.with(|draft| draft.exercise.typed_files(&draft.answers, &time::timestamp())) {
        Ok(files) => session.add_sources(files),
        Err(why) => refusal.set(vec![why]),
    };
    view! {
        <Card
            title="3. Collect the answers"
            caption="A line per student: a name, and the utterances that end their segments. Each batch joins what you have open, and a name that comes again in a later one replaces its earlier line. Undo takes a batch out."
        >
            <textarea
                aria-label="Answers"
                rows="5"
                placeholder="s1: 3, 7, 12\ns2: 4, 7, 12, 16"
                prop:value=move || draft.read().answers.clone()
                on:input=move |event| {
                    amend(session, |draft| draft.answers = event_target_value(&event));
                    refusal.set(Vec::new());
                }
            />
            <div role="alert">
                <Cautions list=refusal />
            </div>
            <div class="toolbar">
                <button
                    class="primary"
                    disabled=move || !ready.get() || draft.read().answers.trim().is_empty()
                    on:click=analyse
                >
                    "Analyse the answers"
                </button>
                <FilePicker label="Add saved answers" />
            </div>
        </Card>
    }
}
