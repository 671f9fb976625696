//! The lesson on show: its question, its scenes and their text.

use crowdseg_learn::{LESSONS, Page, Scene, Situation};
use leptos::prelude::*;

use super::Lab;
use crate::views::widgets::Select;

#[component]
pub fn Picker(lab: Lab) -> impl IntoView {
    let titles = (1..).zip(LESSONS).map(|(number, lesson)| format!("{number}. {}", lesson.title));
    let options = Vec::from_iter(["None: free play".into()].into_iter().chain(titles));
    let value = move || lab.situation.read().lesson.map_or(0, |(lesson, _)| lesson + 1);
    let on_change = move |at: usize| match at.checked_sub(1) {
        Some(lesson) => lab.go(&Situation::preset(lesson, 0)),
        None => lab.go(&Situation { lesson: None, ..lab.situation.get() }),
    };
    view! { <Select label="Lesson" options value on_change /> }
}

#[component]
pub fn Lesson(lab: Lab) -> impl IntoView {
    let lesson = Memo::new(move |_| lab.situation.read().lesson.map(|(lesson, _)| lesson));
    let strayed = Memo::new(move |_| lab.situation.read().has_strayed());
    let next = move || lesson.get().map_or(0, |at| at + 1);
    let scenes = move || {
        let lesson = lesson.get()?;
        let button = move |(at, scene): (usize, &Scene)| {
            let pressed = move || (lab.situation.read().lesson == Some((lesson, at)) && !strayed.get()).to_string();
            view! {
                <button aria-pressed=pressed on:click=move |_| lab.go(&Situation::preset(lesson, at))>
                    {format!("{}. {}", at + 1, scene.action)}
                </button>
            }
        };
        Some(LESSONS[lesson].scenes.iter().enumerate().map(button).collect_view())
    };
    let words = Memo::new(move |_| {
        let situation = lab.situation.read();
        situation.scene().map_or([WELCOME, HOW], |(lesson, scene)| [lesson.question, scene.text])
    });
    view! {
        <section
            class="lesson"
            aria-label="Lesson"
            hidden=move || lesson.get().is_none() && lab.situation.read().page == Page::Em
        >
            <header>
                <h2>{move || words.get()[0]}</h2>
                <div class="toolbar">
                    {scenes}
                    <button
                        class:primary=move || lesson.get().is_none()
                        hidden=move || next() == LESSONS.len()
                        on:click=move |_| lab.go(&Situation::preset(next(), 0))
                    >
                        {move || if lesson.get().is_none() { "Start the lessons" } else { "Next lesson" }}
                    </button>
                </div>
            </header>
            <p aria-live="polite">
                {move || words.get()[1]}
                <em hidden=move || {
                    !strayed.get()
                }>" You have changed the crowd since; the step's button brings it back."</em>
            </p>
        </section>
    }
}

const WELCOME: &str = "A simulated crowd marks where segments end. Which method finds the truth?";
const HOW: &str = "Each column is a site: a place between two utterances where a segment could end. Each annotator's \
                   row shows their marks. The methods see those marks alone. Click a cell to flip a vote, or move a \
                   slider.";
