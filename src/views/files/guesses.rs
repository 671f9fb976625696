//! Each guess about a file, as a control that changes it.

use crowdseg_formats::{
    Blank, CountFrom, ENCODINGS, FileChoices, FileReport, Form, MarkAt, Outcome, SplitNames, TimeUnit, Values,
};
use leptos::prelude::*;

use super::{FileList, TextField};
use crate::browser::files::Content;
use crate::state::intake::Intake;
use crate::views::widgets::{NumberField, Select};

/// The file on show, and whether a change is meant for it alone.
#[derive(Clone, Copy)]
pub struct Target {
    pub file_list: FileList,
    pub report: Memo<FileReport>,
    pub for_all: RwSignal<bool>,
    /// Whether a change is for the files like it too, whatever `for_all` says.
    pub is_for_like: bool,
}

impl Target {
    pub fn of(file_list: FileList) -> Self {
        let report = Memo::new(move |_| {
            file_list.shown().map(|at| file_list.intake.read().import.files[at].clone()).unwrap_or_default()
        });
        Self { file_list, report, for_all: RwSignal::new(false), is_for_like: false }
    }

    /// Changes how files are read, given the name of this one. It stays on show when its refusal is settled.
    pub fn revise(self, change: impl Fn(&mut Intake<Content>, &str) + Send + Sync + 'static) {
        let name = self.report.read_untracked().name.clone();
        self.file_list.session.picked_file.set(Some(name.clone()));
        self.file_list.session.revise("the reading choice", move |intake| change(intake, &name));
    }

    /// `set` makes the choice, and `unset` takes back those of single files that would override a choice for all.
    pub fn choose(
        self,
        set: impl Fn(&mut FileChoices) + Send + Sync + 'static,
        unset: impl Fn(&mut FileChoices) + Send + Sync + 'static,
    ) {
        let for_all = self.for_all.get_untracked();
        self.revise(move |intake, name| match for_all {
            _ if self.is_for_like => intake.choose_for_like(name, &set),
            true => {
                intake.choices.files.values_mut().for_each(&unset);
                set(&mut intake.choices.all);
            }
            false => set(intake.choices.files.entry(name.into()).or_default()),
        });
    }

    /// What is set where a change would go.
    fn chosen(self) -> FileChoices {
        let choices = &self.file_list.intake.get().choices;
        let chosen = if self.for_all.get() && !self.is_for_like {
            Some(&choices.all)
        } else {
            choices.files.get(&self.report.read().name)
        };
        chosen.cloned().unwrap_or_default()
    }

    /// Whether a kind of choice bears on the file. Any may on a refused one.
    fn offers(self, is_set: impl Fn(&FileChoices) -> bool) -> bool {
        let is_chosen = is_set(&self.chosen());
        let (outcome, resolved) = self.report.with(|report| (report.outcome, is_set(&report.resolved)));
        outcome == Outcome::Refused || resolved || is_chosen || self.is_for_like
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
    menu!("Times", time_unit, TimeUnit),
];

fn menu(target: Target, menu: &'static Menu) -> impl IntoView {
    let chosen = move || (menu.get)(&target.chosen());
    let options = move || {
        let labels = (menu.options)();
        let intake = target.file_list.intake.get();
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
            <Select label=menu.label options value=move || chosen().map_or(0, |at| at + 1) on_change=change />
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
                on_change={move |to: Option<String>| {
                    target.choose(move |file| *field(file) = to.clone(), move |file| *field(file) = None)
                }}
            />
        </div>
    }
}

fn encoding(target: Target) -> impl IntoView {
    let options = move || {
        let guessed = target.report.read().resolved.encoding.clone().filter(|_| target.chosen().encoding.is_none());
        let unset = guessed.map_or("Guess".into(), |label| format!("{label} (guessed)"));
        [unset]
            .into_iter()
            .chain(ENCODINGS.iter().map(|(label, script)| format!("{script}: {label}")))
            .collect::<Vec<_>>()
    };
    let chosen = move || {
        let label = target.chosen().encoding;
        ENCODINGS.iter().position(|known| Some(known.0) == label.as_deref()).map_or(0, |at| at + 1)
    };
    let change = move |at: usize| {
        let label = ENCODINGS.get(at.wrapping_sub(1)).map(|known| known.0);
        target.choose(move |file| file.encoding = label.map(String::from), |file| file.encoding = None);
    };
    view! {
        <div hidden=move || !target.offers(|choices| choices.encoding.is_some())>
            <Select label="Encoding" options value=chosen on_change=change />
        </div>
    }
}

pub fn mark_at(target: Target) -> impl IntoView {
    const PLACE: Menu = menu!("Its place", mark_at, MarkAt);
    menu(target, &PLACE)
}

pub fn split_names(target: Target) -> impl IntoView {
    const SPLIT: Menu = menu!("Names such as kitchen_p1", split_names, SplitNames);
    menu(target, &SPLIT)
}

pub fn time_unit(target: Target) -> impl IntoView {
    const TIMES: Menu = menu!("Unit", time_unit, TimeUnit);
    let set_rate =
        move |to: Option<f64>| target.choose(move |file| file.frame_rate = to.filter(|&rate| rate > 0.0), |_| ());
    view! {
        {menu(target, &TIMES)}
        <NumberField
            label="Or frames a second"
            placeholder="none"
            value=move || target.chosen().frame_rate
            on_change=set_rate
        />
    }
}

#[component]
pub fn Guesses(target: Target) -> impl IntoView {
    let bins = move |to: Option<f64>| match to.is_none_or(|seconds| seconds > 0.0) {
        true => target.choose(move |file| file.bin_seconds = to, |file| file.bin_seconds = None),
        false => target.file_list.session.alert("A time bin must be longer than 0 seconds.".into()),
    };
    // On a time axis the width is a setting. Here it turns a file with utterances, or with whole seconds, into one.
    let takes_bins = move || {
        let is_set = target.chosen().bin_seconds.is_some();
        let report = target.report.read();
        let may_have_times = matches!(report.form, Some(Form::Tiers | Form::Segments | Form::LabelStudio));
        is_set || report.outcome == Outcome::Refused || (may_have_times && report.resolved.bin_seconds.is_none())
    };
    let seconds = Memo::new(move |_| target.chosen().bin_seconds);
    view! {
        <div class="guesses">
            {MENUS.iter().map(|each| menu(target, each)).collect_view()}
            {name(target, "Item", |file| &mut file.conversation)}
            {name(target, "Annotator", |file| &mut file.annotator)} {encoding(target)}
            <div hidden=move || !takes_bins()>
                <NumberField label="Time bins, in seconds" placeholder="none" value=seconds on_change=bins />
            </div>
        </div>
    }
}
