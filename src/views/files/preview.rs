//! One file: its first rows, every guess about it, and its marks on the text.

use crowdseg_formats::{Choice, ColumnReport, Form, Outcome, Role};
use leptos::prelude::*;

use super::Shelf;
use super::guesses::{Guesses, Lengths, Target};
use super::marks::Marks;
use crate::views::widgets::{Check, Fold, Pager};

const COLUMNS: usize = 24;
const ROWS: usize = 6;

#[component]
pub fn Preview(shelf: Shelf) -> impl IntoView {
    let report =
        Memo::new(move |_| shelf.shown().map(|at| shelf.intake.read().import.files[at].clone()).unwrap_or_default());
    let target = Target { shelf, report, for_all: RwSignal::new(false) };
    let name = Memo::new(move |_| report.read().name.clone());
    let refusal = Memo::new(move |_| {
        let name = name.get();
        shelf.intake.read().import.refusals.iter().find(|refusal| refusal.file == name).cloned()
    });
    // Once asked for, the fields stay while this file is on show, so that the last answer does not take them away.
    let asked_lengths = Memo::new(move |asked: Option<&Option<String>>| {
        let asks = refusal.get().is_some_and(|refusal| refusal.choice == Some(Choice::Lengths));
        Some(name.get()).filter(|name| asks || asked.is_some_and(|asked| asked.as_ref() == Some(name)))
    });
    let notice = move || {
        let refusal = refusal.get()?;
        let hint = refusal.choice.map(|choice| view! { <strong>" " {choice.label()} "."</strong> });
        Some(view! { <div class="notice error"><p>{refusal.to_string()} {hint}</p></div> })
    };
    let has_marks =
        Memo::new(move |_| report.with(|file| file.outcome == Outcome::Read && !file.conversations.is_empty()));
    view! {
        <section class="card" id="preview" tabindex="-1" hidden=move || name.read().is_empty()>
            <header class="wrapping">
                <h2>"Reading " {name}</h2>
                <div hidden={move || shelf.intake.read().import.files.len() < 2}>
                    <Check label="Change all files at once" value=target.for_all on_change=move |to| target.for_all.set(to) />
                </div>
            </header>
            {notice}
            <Guesses target />
            {move || match asked_lengths.get() {
                Some(_) => view! { <Lengths target /> }.into_any(),
                None => view! {
                    <div hidden=move || report.read().conversations.is_empty()><Fold title="Lengths"><Lengths target /></Fold></div>
                }
                .into_any(),
            }}
            <FirstRows target />
            <Show when=move || has_marks.get()><Marks target /></Show>
        </section>
    }
}

#[component]
fn FirstRows(target: Target) -> impl IntoView {
    let (report, wanted) = (target.report, RwSignal::new(0));
    let len = Memo::new(move |_| report.read().columns.len());
    let page = Memo::new(move |_| wanted.get().min(len.get().saturating_sub(1) / COLUMNS));
    let shown = Memo::new(move |_| page.get() * COLUMNS..len.get().max(1).min((page.get() + 1) * COLUMNS));
    let headings =
        move || (0..len.get()).skip(shown.get().start).take(COLUMNS).map(|at| heading(target, at)).collect_view();
    let rows = move || {
        let row = |cells: &Vec<String>| {
            let cells = shown.get().map(|at| view! { <td>{cells.get(at).cloned()}</td> });
            view! { <tr>{cells.collect_view()}</tr> }
        };
        report.get().preview.iter().take(ROWS).map(row).collect_view()
    };
    view! {
        <div class="scroller" tabindex="0" role="group" aria-label="The file's start" hidden=move || report.read().preview.is_empty() && len.get() == 0>
            <table class="first-rows" aria-label="First rows">
                <thead hidden=move || len.get() == 0><tr>{headings}</tr></thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
        <div class="column-pager" hidden={move || len.get() <= COLUMNS}>
            <span>"Columns"</span>
            <Pager len size=COLUMNS page on_turn=move |to| wanted.set(to) />
        </div>
    }
}

fn heading(target: Target, at: usize) -> impl IntoView {
    let column = Memo::new(move |_| target.report.read().columns.get(at).cloned());
    let name = move || column.get().map(|column: ColumnReport| column.name).unwrap_or_default();
    let role = move || column.get().map_or(Role::Ignored, |column| column.role);
    let roles =
        Memo::new(move |_| if target.report.read().form == Some(Form::Tiers) { Role::OF_TIERS } else { Role::ALL });
    let option = move |&option: &Role| {
        view! { <option value=option.name() prop:selected=move || role() == option>{option.label()}</option> }
    };
    let change = move |event| {
        let (chosen, set, unset) = (Role::from_name(&event_target_value(&event)), name(), name());
        target.choose(
            move |file| match chosen {
                Some(role) => _ = file.roles.insert(set.clone(), role),
                None => _ = file.roles.remove(&set),
            },
            move |file| _ = file.roles.remove(&unset),
        );
    };
    let is_chosen = Memo::new(move |_| {
        let (choices, name) = (&target.shelf.intake.get().choices, name());
        let own = choices.files.get(&target.report.read().name).filter(|_| !target.for_all.get());
        own.into_iter().chain(target.for_all.get().then_some(&choices.all)).any(|file| file.roles.contains_key(&name))
    });
    view! {
        <th scope="col" class:unused=move || matches!(role(), Role::Ignored | Role::Sum)>
            <span>{name}</span>
            <select aria-label=move || format!("Role of {}", name()) on:change=change>
                {move || roles.get().iter().map(option).collect_view()}
                {move || is_chosen.get().then(|| view! { <option value="">"Guess again"</option> })}
            </select>
        </th>
    }
}
