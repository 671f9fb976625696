//! What else can be said in answer to the question at hand.

use crowdseg_analysis::words::count;
use crowdseg_formats::{ColumnReport, Form, Role};
use leptos::prelude::*;

use super::{Pointer, label};
use crate::state::pointing::Question;
use crate::views::files::guesses::{self, Target};
use crate::views::widgets::{Check, Select};

/// What columns of marks can hold: the wording, the form, and the roles of the first and the second column.
const KINDS: [(&str, Form, [Role; 2]); 8] = [
    ("Times", Form::Presses, [Role::Time; 2]),
    ("Numbers of the marked units", Form::Marks, [Role::List; 2]),
    ("Each segment's start and end, as times", Form::Segments, [Role::Start, Role::End]),
    ("Each segment's first and last unit", Form::Segments, [Role::First, Role::Last]),
    ("Lengths of segments", Form::Lengths, [Role::List; 2]),
    ("A label on each row", Form::Long, [Role::Label; 2]),
    ("Labels, in a column for each person", Form::Wide, [Role::Labels; 2]),
    ("Labels, in a column for each unit", Form::Rows, [Role::Site; 2]),
];

#[component]
pub(super) fn Details(pointer: Pointer) -> impl IntoView {
    let has_marks = Memo::new(move |_| pointer.is_table() && !pointer.columns_of(Question::Where).is_empty());
    let has_joint_names = Memo::new(move |_| {
        let is_joint = |column: &ColumnReport| {
            let at = pointer.first.read().columns.iter().position(|own| own.name == column.name);
            at.and_then(|at| pointer.first.read().preview.first()?.get(at).cloned())
                .is_some_and(|name| name.contains(['_', '-', ' ']))
        };
        pointer.question.get() != Question::Where && pointer.columns_of(Question::Who).iter().any(is_joint)
    });
    let is_about_item = move || matches!(pointer.question.get(), Question::Item | Question::Condition);
    let values = move || {
        let column = pointer.listed.get().filter(|_| pointer.question.get() == Question::Rows)?;
        let values = pointer.values(&column);
        let lead = if values.is_empty() {
            format!("{} has too many values to choose rows by.", label(&column))
        } else {
            format!("Values of {}:", label(&column))
        };
        Some(view! {
            <div class="toolbar values">
                <span>{lead}</span>
                {values.into_iter().map(|value| row_value(pointer, column.clone(), value)).collect_view()}
            </div>
        })
    };
    let set_condition = move |is_on| pointer.ask(if is_on { Question::Condition } else { Question::Item });
    view! {
        {values}
        <div class="toolbar" hidden=move || !is_about_item()>
            <Check
                label="Point at a condition instead"
                value=move || pointer.question.get() == Question::Condition
                on_change=set_condition
            />
        </div>
        <Show when=move || has_joint_names.get()>
            <div class="toolbar">
                {guesses::split_names(Target {
                    is_for_like: true,
                    ..pointer.target
                })}
            </div>
        </Show>
        <Show when=move || has_marks.get()>
            <AboutMarks pointer />
        </Show>
    }
}

/// A value by which rows are kept.
pub(super) fn row_value(pointer: Pointer, column: String, value: String) -> AnyView {
    let is_kept = pointer.chosen().keep.get(&column).is_some_and(|values| values.contains(&value));
    let (name, text) = (format!("Rows with {value} in {}", label(&column)), value.clone());
    let toggle = move |_| {
        let (column, value) = (column.clone(), value.clone());
        pointer.target.revise(move |intake, name| intake.toggle_rows(name, &column, &value));
    };
    view! {
        <button class="asks-rows" aria-label=name aria-pressed=is_kept.to_string() on:click=toggle>
            {text}
        </button>
    }
    .into_any()
}

#[component]
fn AboutMarks(pointer: Pointer) -> impl IntoView {
    let columns = Memo::new(move |_| pointer.columns_of(Question::Where));
    let kind = Memo::new(move |_| {
        let (form, role) = (pointer.first.read().form, columns.read().first().map(|column| column.role));
        KINDS.iter().position(|(_, own, roles)| Some(*own) == form && role.is_some_and(|role| roles.contains(&role)))
    });
    // A form that has no line here, as a tool's own has not, is listed last.
    let kinds = move || {
        let other = pointer.first.read().form.map_or("Not yet known", Form::label);
        Vec::from_iter(KINDS.iter().map(|kind| kind.0).chain(kind.get().is_none().then_some(other)).map(String::from))
    };
    let set_kind = move |at: usize| {
        if let Some(&(_, form, roles)) = KINDS.get(at) {
            pointer.target.revise(move |intake, name| intake.set_kind(name, form, roles));
        }
    };
    let siblings = Memo::new(move |_| like_columns(&pointer.first.read().columns, &columns.read()));
    let codes = Memo::new(move |_| {
        let are_labels =
            columns.read().iter().all(|it| [Role::Label, Role::Labels, Role::Site, Role::Marks].contains(&it.role));
        let values = std::collections::BTreeSet::from_iter(columns.get().into_iter().flat_map(|column| column.values));
        Vec::from_iter(values.into_iter().filter(|_| are_labels))
    });
    let code_options = move || Vec::from_iter(["Yes, 1 or a tick".to_owned()].into_iter().chain(codes.get()));
    let code = move || {
        codes
            .read()
            .iter()
            .position(|it| {
                Some(it) == pointer.chosen().mark_value.or(pointer.suggestion().and_then(|it| it.mark_value)).as_ref()
            })
            .map_or(0, |at| at + 1)
    };
    let for_like = Target { is_for_like: true, ..pointer.target };
    let set_code = move |at: usize| {
        let value = at.checked_sub(1).map(|at| codes.get().swap_remove(at));
        for_like.choose(move |file| file.mark_value = value.clone(), |_| ());
    };
    view! {
        <div class="toolbar">
            <Select
                label="The marks are"
                options=Signal::derive(kinds)
                value=move || kind.get().unwrap_or(KINDS.len())
                on_change=set_kind
            />
            <div hidden=move || codes.read().is_empty()>
                <Select label="A boundary is" options=Signal::derive(code_options) value=code on_change=set_code />
            </div>
            <Show when=move || !codes.read().is_empty()>{guesses::mark_at(for_like)}</Show>
            <Show when=move || {
                columns.read().iter().any(|it| [Role::Time, Role::Start].contains(&it.role))
            }>{guesses::time_unit(for_like)}</Show>
            <button
                hidden=move || siblings.read().is_empty()
                on:click=move |_| {
                    pointer
                        .point(
                            Question::Where,
                            [Vec::from_iter(columns.get().into_iter().map(|it| it.name)), siblings.get()].concat(),
                        )
                }
            >
                {move || format!("Add {} like it", count(siblings.read().len(), "more column"))}
            </button>
        </div>
    }
}

/// The unused columns that are numbered as those of the marks are, or have the same few values.
fn like_columns(all: &[ColumnReport], marks: &[ColumnReport]) -> Vec<String> {
    let stem = |column: &ColumnReport| column.name.replace(char::is_numeric, "");
    let is_like = |column: &ColumnReport, mark: &ColumnReport| {
        let has_few = |own: &ColumnReport| (1..=2).contains(&own.values.len());
        let has_same_values =
            has_few(column) && has_few(mark) && column.values.iter().all(|it| mark.values.contains(it));
        has_same_values || (stem(column) == stem(mark) && stem(mark) != "column ")
    };
    let unused = all.iter().filter(|column| column.role == Role::Ignored);
    unused
        .filter(|column| marks.iter().take(5).any(|mark| is_like(column, mark)))
        .map(|column| column.name.clone())
        .collect()
}
