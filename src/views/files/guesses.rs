//! Each guess about a file, as a control that changes it.

use crowdseg_formats::{Blank, CountFrom, FileChoices, FileReport, Form, MarkAt, Outcome, Values, limits};
use leptos::prelude::*;

use super::{Shelf, TextField};
use crate::views::widgets::{NumberField, Paged, Select};

/// The file on show, and whether a change is meant for it alone.
#[derive(Clone, Copy)]
pub struct Target {
    pub shelf: Shelf,
    pub report: Memo<FileReport>,
    pub for_all: RwSignal<bool>,
}

impl Target {
    /// `set` makes the choice, and `unset` takes back those of single files that would override a choice for all.
    pub fn choose(
        self,
        set: impl Fn(&mut FileChoices) + Send + Sync + 'static,
        unset: impl Fn(&mut FileChoices) + Send + Sync + 'static,
    ) {
        let (name, for_all) = (self.report.read_untracked().name.clone(), self.for_all.get_untracked());
        // The file stays on show when its refusal is settled.
        self.shelf.picked.set(Some(name.clone()));
        self.shelf.change("the reading choice", move |intake| match for_all {
            true => {
                intake.choices.files.values_mut().for_each(&unset);
                set(&mut intake.choices.all);
            }
            false => set(intake.choices.files.entry(name.clone()).or_default()),
        });
    }

    /// What is set where a change would go.
    fn chosen(self) -> FileChoices {
        let choices = &self.shelf.intake.get().choices;
        let chosen = if self.for_all.get() { Some(&choices.all) } else { choices.files.get(&self.report.read().name) };
        chosen.cloned().unwrap_or_default()
    }

    /// Whether a kind of choice bears on the file. Any may on a refused one.
    fn offers(self, is_set: impl Fn(&FileChoices) -> bool) -> bool {
        let is_chosen = is_set(&self.chosen());
        let (outcome, resolved) = self.report.with(|report| (report.outcome, is_set(&report.resolved)));
        outcome == Outcome::Refused || resolved || is_chosen
    }
}

/// A choice among the values of an enum, by position.
struct Menu {
    label: &'static str,
    options: fn() -> Vec<&'static str>,
    get: fn(&FileChoices) -> Option<usize>,
    set: fn(&mut FileChoices, Option<usize>),
}

macro_rules! menu {
    ($label:literal, $field:ident, $kind:ty) => {
        Menu {
            label: $label,
            options: || <$kind>::ALL.iter().map(|option| option.label()).collect(),
            get: |choices| <$kind>::ALL.iter().position(|&option| Some(option) == choices.$field),
            set: |choices, at| choices.$field = at.map(|at| <$kind>::ALL[at]),
        }
    };
}

const MENUS: &[Menu] = &[
    menu!("Form", form, Form),
    menu!("Marks", mark_at, MarkAt),
    menu!("Numbers", count_from, CountFrom),
    menu!("Blanks", blank, Blank),
    menu!("Values", values, Values),
];

fn menu(target: Target, menu: &'static Menu) -> impl IntoView {
    let chosen = move || (menu.get)(&target.chosen());
    let options = move || {
        let (labels, intake) = ((menu.options)(), target.shelf.intake.get());
        let own = intake.choices.files.get(&target.report.read().name).and_then(menu.get);
        let unset = match (chosen(), own, (menu.get)(&intake.choices.all), (menu.get)(&target.report.read().resolved)) {
            (None, Some(at), ..) => format!("{} (set for this file)", labels[at]),
            (_, _, Some(at), _) if !target.for_all.get() => format!("{} (set for all files)", labels[at]),
            (None, .., Some(at)) => format!("{} (guessed)", labels[at]),
            _ => "Guess".into(),
        };
        [unset].into_iter().chain(labels.into_iter().map(String::from)).collect::<Vec<_>>()
    };
    let change =
        move |at: usize| target.choose(move |file| (menu.set)(file, at.checked_sub(1)), |file| (menu.set)(file, None));
    view! {
        <div hidden=move || !target.offers(|choices| (menu.get)(choices).is_some())>
            <Select label=menu.label options=options value=move || chosen().map_or(0, |at| at + 1) on_change=change />
        </div>
    }
}

fn name(target: Target, label: &'static str, field: fn(&mut FileChoices) -> &mut Option<String>) -> impl IntoView {
    let of = move |choices: &FileChoices| field(&mut choices.clone()).take();
    view! {
        <div class="field" hidden=move || !target.offers(|choices| of(choices).is_some())>
            <span aria-hidden="true">{label}</span>
            <TextField
                label=format!("{label} of this file")
                value=move || of(&target.chosen()).unwrap_or_default()
                placeholder=move || of(&target.report.read().resolved).unwrap_or_default()
                on_change={move |to: Option<String>| target.choose(move |file| *field(file) = to.clone(), move |file| *field(file) = None)}
            />
        </div>
    }
}

#[component]
pub fn Guesses(target: Target) -> impl IntoView {
    let bins = move |to: Option<f64>| match to.is_none_or(|seconds| seconds > 0.0) {
        true => target.choose(move |file| file.bin_seconds = to, |file| file.bin_seconds = None),
        false => target.shelf.session.alert("A time bin must be longer than 0 seconds.".into()),
    };
    let has_times = move || matches!(target.report.read().form, Some(Form::Tiers | Form::Segments | Form::LabelStudio));
    let seconds = Memo::new(move |_| target.chosen().bin_seconds.or(target.report.read().resolved.bin_seconds));
    view! {
        <div class="guesses">
            {MENUS.iter().map(|each| menu(target, each)).collect_view()}
            {name(target, "Conversation", |file| &mut file.conversation)}
            {name(target, "Annotator", |file| &mut file.annotator)}
            <div hidden=move || !target.offers(|choices| choices.bin_seconds.is_some()) && !has_times()>
                <NumberField label="Time bins, in seconds" placeholder="none" value=seconds on_change=bins />
            </div>
        </div>
    }
}

/// A field for the number of utterances of each of the file's conversations.
#[component]
pub fn Lengths(target: Target) -> impl IntoView {
    let (shelf, names) = (target.shelf, Memo::new(move |_| target.report.read().conversations.clone()));
    let field = move |place: usize| {
        let name = StoredValue::new(names.read().get(place).cloned().unwrap_or_default());
        let given = move || shelf.intake.read().choices.lengths.get(&name.get_value()).map(u32::to_string);
        let found = move || {
            let corpus = &shelf.intake.get().import.corpus;
            corpus.position(&name.read_value()).map(|index| corpus.conversations[index].utterances.to_string())
        };
        let change = move |text: Option<String>| {
            let length =
                text.as_ref().and_then(|text| text.parse().ok()).filter(|n| (1..=limits::UTTERANCES).contains(n));
            if text.is_some() && length.is_none() {
                return shelf.session.alert(format!("A length is a whole number from 1 to {}.", limits::UTTERANCES));
            }
            let name = name.get_value();
            shelf.picked.set(Some(target.report.read_untracked().name.clone()));
            shelf.change("the length", move |intake| match length {
                Some(length) => _ = intake.choices.lengths.insert(name.clone(), length),
                None => _ = intake.choices.lengths.remove(&name),
            });
        };
        let label = format!("Utterances in {}", name.read_value());
        view! {
            <div class="field length">
                <span aria-hidden="true">{label.clone()}</span>
                <TextField label value=move || given().unwrap_or_default() placeholder=move || found().unwrap_or_default() on_change=change />
            </div>
        }
        .into_any()
    };
    view! { <Paged len=move || names.read().len() size=12 item=field /> }
}
