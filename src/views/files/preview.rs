//! One file: what it was taken for, its marks, and every guess about it.

use crowdseg_formats::{Choice, FileReport, Form, Outcome};
use leptos::prelude::*;

use super::columns::Columns;
use super::extents::Extents;
use super::guesses::{Guesses, Target};
use super::marks::Marks;
use super::questions::Alternatives;
use crate::views::widgets::{Fold, Toggle};

#[component]
pub fn Preview(target: Target) -> impl IntoView {
    let Target { file_list, report, .. } = target;
    let name = Memo::new(move |_| report.read().name.clone());
    let refusal = Memo::new(move |_| {
        let name = name.get();
        file_list.intake.read().import.refusals.iter().find(|refusal| refusal.file == name).cloned()
    });
    // Once asked for, the fields stay while this file is on show, so that the last answer does not take them away.
    let asked_lengths = Memo::new(move |asked: Option<&Option<String>>| {
        let asks = refusal.get().is_some_and(|refusal| refusal.choice == Some(Choice::Lengths));
        Some(name.get()).filter(|name| asks || asked.is_some_and(|asked| asked.as_ref() == Some(name)))
    });
    let account = move || match refusal.get() {
        Some(refusal) => {
            let hint = refusal.choice.map(|choice| view! { <strong>" " {choice.label()} "."</strong> });
            view! { <p>"Not read: " {refusal.found} "." {hint}</p> }.into_any()
        }
        None => view! { <p>{report.read().sentence.clone()}</p> }.into_any(),
    };
    let alternatives = move || {
        let report = report.get();
        if report.outcome != Outcome::Read || report.readings.is_empty() {
            return None;
        }
        Some(view! { <Alternatives file=report.name readings=report.readings /> })
    };
    let is_table = Memo::new(move |_| report.with(|file| !file.columns.is_empty() && file.form != Some(Form::Tiers)));
    let has_marks =
        Memo::new(move |_| report.with(|file| file.outcome == Outcome::Read && !file.conversations.is_empty()));
    let folded_extents = move || {
        view! {
            <div hidden=move || report.read().conversations.is_empty()>
                <Fold title="Lengths and durations">
                    <Extents target />
                </Fold>
            </div>
        }
    };
    view! {
        <Show when=move || has_marks.get()>
            <Marks target />
        </Show>
        <section class="card" id="preview" tabindex="-1" hidden=move || name.read().is_empty()>
            <header class="wrapping">
                <h2>"Reading " {name}</h2>
                <div hidden={move || file_list.intake.read().import.files.len() < 2}>
                    <Toggle label="Change all files at once" is_on=target.for_all />
                </div>
            </header>
            {account}
            {alternatives}
            <Guesses target />
            <Show when=move || is_table.get() fallback=move || view! { <Columns target /> }>
                <Fold title="Every column's role">
                    <Columns target />
                </Fold>
            </Show>
            <Show when=move || asked_lengths.read().is_some() fallback=folded_extents>
                <Extents target />
            </Show>
            <div hidden=move || report.read().preview.is_empty() || is_table.get()>
                <Fold title="The file's first lines">
                    <FirstLines report />
                </Fold>
            </div>
        </section>
    }
}

#[component]
fn FirstLines(report: Memo<FileReport>) -> impl IntoView {
    let row = |cells: Vec<String>| view! { <tr>{cells.into_iter().map(|cell| view! { <td>{cell}</td> }).collect_view()}</tr> };
    view! {
        <div class="scroller" tabindex="0" role="group" aria-label="The file's start">
            <table class="first-rows" aria-label="First lines">
                <tbody>{move || report.get().preview.into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
}
