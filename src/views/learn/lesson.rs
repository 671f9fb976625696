//! One step of a lesson: its words beside its picture.

use crowdseg_learn::{LESSONS, Page, Part, Situation, Step};
use leptos::prelude::*;

use super::dials::StepControls;
use super::panels::Panels;
use super::votes::Votes;
use super::{Lab, em, story};
use crate::state::history;
use crate::views::widgets::Select;

/// What the button last did with a question, and the picture as it was then.
#[derive(Clone, PartialEq)]
enum Attempt {
    Failed(Situation),
    GivenUp(Situation),
}

#[component]
pub fn Lecture(lab: Lab) -> impl IntoView {
    let place = Memo::new(move |_| lab.situation.read().lesson.unwrap_or_default());
    let attempt = RwSignal::new(None);
    Effect::watch(move || place.track(), move |_, _, _| attempt.set(None), false);
    let picture = move || {
        let (lesson, step) = place.get();
        let shows = |part| LESSONS[lesson].steps[step].shows.contains(&part);
        if shows(Part::Story) {
            view! { <story::Story lab /> }.into_any()
        } else if shows(Part::StoryGrid) {
            view! { <story::StoryGrid lab /> }.into_any()
        } else if shows(Part::Em) {
            view! { <em::Em lab /> }.into_any()
        } else {
            view! {
                <Votes lab>
                    <StepControls lab />
                </Votes>
                <Panels lab />
            }
            .into_any()
        }
    };
    view! {
        <div class="lecture">
            <section class="lesson" aria-label="Lesson">
                <Contents lab place />
                <Words lab place attempt />
                <Onward lab place attempt />
            </section>
            // Each step starts afresh, with nothing still playing or scrolled from the last.
            <div class="picture">
                <For each=move || [place.get()] key=|&place| place children=move |_| untrack(picture) />
            </div>
        </div>
    }
}

fn step_at((lesson, step): (usize, usize)) -> &'static Step {
    &LESSONS[lesson].steps[step]
}

fn open(lab: Lab, (lesson, step): (usize, usize)) {
    lab.go(&lab.situation.get_untracked().at_step(lesson, step));
}

#[component]
fn Contents(lab: Lab, place: Memo<(usize, usize)>) -> impl IntoView {
    let options = Vec::from_iter((1..).zip(LESSONS).map(|(number, lesson)| format!("{number}. {}", lesson.title)));
    let lesson = Memo::new(move |_| place.get().0);
    let button = move |at: usize| {
        let title = move || LESSONS[lesson.get()].steps.get(at).map(|step| format!("Step {}: {}", at + 1, step.title));
        view! {
            <button
                aria-label=title
                title=title
                aria-current=move || (place.get().1 == at).then_some("step")
                on:click=move |_| open(lab, (lesson.get(), at))
            >
                {at + 1}
            </button>
        }
    };
    view! {
        <Select label="Lesson" options value=lesson on_change=move |at| open(lab, (at, 0)) />
        <nav class="steps" aria-label="Steps">
            <For each=move || 0..LESSONS[lesson.get()].steps.len() key=|&at| at children=button />
        </nav>
    }
}

#[component]
fn Words(lab: Lab, place: Memo<(usize, usize)>, attempt: RwSignal<Option<Attempt>>) -> impl IntoView {
    let step = move || step_at(place.get());
    let is_answered = Memo::new(move |_| lab.situation.read().is_answered && !step().answer.is_empty());
    let has_strayed = Memo::new(move |_| lab.situation.read().has_strayed());
    let marked = Memo::new(move |_| {
        let has_failed = attempt.get() == Some(Attempt::Failed(lab.situation.get()));
        let question = step().question.filter(|_| is_answered.get() || has_failed)?;
        Some(question.mark(&lab.situation.read(), &lab.outcome.read()))
    });
    let verdict = move || {
        let marked = marked.get()?;
        Some(view! {
            <p class="marking" class:right=marked.is_right>
                <b hidden=attempt.get()
                    == Some(
                        Attempt::GivenUp(lab.situation.get()),
                    )>{if marked.is_right { "Right. " } else { "Not yet. " }}</b>
                {marked.remark}
            </p>
        })
    };
    view! {
        <div class="words" aria-live="polite">
            <h2>
                <span class="tag" hidden=move || step().question.is_none()>
                    "Your turn "
                </span>
                {move || step().title}
            </h2>
            <p>{move || step().text}</p>
            <Show when=move || is_answered.get() || marked.read().is_some()>
                <div class="reply">{verdict} {move || is_answered.get().then(|| view! { <p>{step().answer}</p> })}</div>
            </Show>
        </div>
        <p class="caption" hidden=move || !has_strayed.get()>
            "This is another crowd. The words tell what usually happens. "
            <button on:click=move |_| open(lab, place.get())>"Reset"</button>
        </p>
    }
}

/// One button asks for the answer and then goes on, so that one key takes a speaker through the lecture.
#[component]
fn Onward(lab: Lab, place: Memo<(usize, usize)>, attempt: RwSignal<Option<Attempt>>) -> impl IntoView {
    let places = || (0..).zip(LESSONS).flat_map(|(at, lesson)| (0..lesson.steps.len()).map(move |step| (at, step)));
    let before = move || places().take_while(|&other| other < place.get()).last();
    let after = move || places().find(|&other| other > place.get());
    let is_asking = move || !lab.situation.read().is_answered && !step_at(place.get()).answer.is_empty();
    // After a wrong answer the student may try again, or ask.
    let unchecked = move || {
        let has_failed = attempt.get() == Some(Attempt::Failed(lab.situation.get()));
        step_at(place.get()).question.filter(|_| is_asking() && !has_failed)
    };
    let label = move || match after() {
        _ if unchecked().is_some() => "Check my answer",
        _ if is_asking() => "Show the answer",
        Some((_, 0)) => "Next lesson",
        Some(_) => "Next",
        None => "Open the playground",
    };
    let showing = || history::Step::single("showing the answer");
    let go_on = move |_| match (unchecked(), after()) {
        (Some(question), _) if question.mark(&lab.situation.get(), &lab.outcome.get()).is_right => {
            lab.change(showing(), |situation| situation.is_answered = true)
        }
        (Some(_), _) => attempt.set(Some(Attempt::Failed(lab.situation.get()))),
        _ if is_asking() => {
            let mut told = lab.situation.get();
            told.answer();
            attempt.set(Some(Attempt::GivenUp(told.clone())));
            lab.change(showing(), |situation| *situation = told);
        }
        (_, Some(next)) => open(lab, next),
        (_, None) => lab.go(&Situation { page: Page::Playground, ..Situation::default() }),
    };
    view! {
        <div class="toolbar onward">
            <button
                aria-disabled=move || before().is_none().to_string()
                on:click=move |_| before().into_iter().for_each(|place| open(lab, place))
            >
                "Previous"
            </button>
            <button class="primary" on:click=go_on>
                {label}
            </button>
        </div>
    }
}
