//! How long each of a file's conversations is: in utterances, or in seconds where its axis is time.

use crowdseg_formats::limits;
use leptos::prelude::*;

use super::TextField;
use super::guesses::Target;
use crate::views::widgets::Paged;

#[component]
pub fn Extents(target: Target) -> impl IntoView {
    let names = Memo::new(move |_| target.report.read().conversations.clone());
    let is_timed = Memo::new(move |_| target.report.read().resolved.bin_seconds.is_some());
    let field = move |place: usize| {
        let name = names.read().get(place).cloned().unwrap_or_default();
        if is_timed.get() { duration(target, Some(name)) } else { length(target, name) }
    };
    view! {
        {move || is_timed.get().then(|| duration(target, None))}
        <Paged len=move || names.read().len() size=12 item=field />
    }
}

fn length(target: Target, name: String) -> AnyView {
    let file_list = target.file_list;
    let label = format!("Length of {name}");
    let name = StoredValue::new(name);
    let given = move || file_list.intake.read().choices.lengths.get(&name.get_value()).map(u32::to_string);
    let found = move || {
        let corpus = &file_list.intake.get().import.corpus;
        corpus.position(&name.read_value()).map(|index| corpus.conversations[index].utterances.to_string())
    };
    let change = move |text: Option<String>| {
        let length = text.as_ref().and_then(|text| text.parse().ok()).filter(|n| (1..=limits::UTTERANCES).contains(n));
        if text.is_some() && length.is_none() {
            return file_list.session.alert(format!("A length is a whole number from 1 to {}.", limits::UTTERANCES));
        }
        let name = name.get_value();
        file_list.session.picked_file.set(Some(target.report.read_untracked().name.clone()));
        file_list.session.revise("the length", move |intake| match length {
            Some(length) => _ = intake.choices.lengths.insert(name.clone(), length),
            None => _ = intake.choices.lengths.remove(&name),
        });
    };
    field(label, Signal::derive(given), Signal::derive(found), Callback::new(change))
}

/// With no name, the duration of every recording that is given none of its own.
fn duration(target: Target, name: Option<String>) -> AnyView {
    let file_list = target.file_list;
    let label = format!("Seconds in {}", name.as_deref().unwrap_or("every recording"));
    let name = StoredValue::new(name);
    let given = move || {
        let choices = &file_list.intake.get().choices;
        name.get_value().map_or(choices.duration, |name| choices.durations.get(&name).copied()).map(|to| to.to_string())
    };
    let found = move || {
        let corpus = &file_list.intake.get().import.corpus;
        Some(corpus.conversations[corpus.position(&name.get_value()?)?].timeline?.duration.to_string())
    };
    let change = move |text: Option<String>| {
        let typed = text.as_ref().and_then(|text| text.replace(',', ".").parse::<f64>().ok());
        let seconds = typed.filter(|seconds| seconds.is_finite() && *seconds > 0.0);
        if text.is_some() && seconds.is_none() {
            return file_list.session.alert("A duration is a number of seconds above 0.".into());
        }
        let name = name.get_value();
        file_list.session.picked_file.set(Some(target.report.read_untracked().name.clone()));
        file_list.session.revise("the duration", move |intake| match (&name, seconds) {
            (None, _) => intake.choices.duration = seconds,
            (Some(name), Some(seconds)) => _ = intake.choices.durations.insert(name.clone(), seconds),
            (Some(name), None) => _ = intake.choices.durations.remove(name),
        });
    };
    field(label, Signal::derive(given), Signal::derive(found), Callback::new(change))
}

fn field(
    label: String,
    given: Signal<Option<String>>,
    found: Signal<Option<String>>,
    on_change: Callback<Option<String>>,
) -> AnyView {
    view! {
        <div class="field length">
            <span aria-hidden="true">{label.clone()}</span>
            <TextField
                label
                value=move || given.get().unwrap_or_default()
                placeholder=move || found.get().unwrap_or_default()
                on_change
            />
        </div>
    }
    .into_any()
}
