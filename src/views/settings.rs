//! The settings, in a panel beside the results, which follow every change.

use crowdseg_analysis::Settings;
use crowdseg_core::Noun;
use crowdseg_core::consensus::BoundaryCount;
use crowdseg_core::hazard::HazardKind;
use leptos::prelude::*;

use super::widgets::{Check, Fold, NumberField, Select, Slider, one_of, say};
use crate::browser::element;
use crate::session::{Event, session};

const HAZARDS: [(HazardKind, &str); 5] = [
    (HazardKind::Empirical, "As observed (the paper's)"),
    (HazardKind::Smoothed, "Observed, smoothed"),
    (HazardKind::Poisson, "Poisson"),
    (HazardKind::Geometric, "Geometric"),
    (HazardKind::NegativeBinomial { mean: None, sd: None }, "Negative binomial"),
];

pub fn setting<T: PartialEq + Send + Sync + 'static>(read: impl Fn(&Settings) -> T + Send + Sync + 'static) -> Memo<T> {
    let session = session();
    Memo::new(move |_| session.document.with(|document| read(&document.project.settings)))
}

/// A field for a numeric setting. `change` is what undo calls it.
pub fn number(
    label: impl Into<TextProp>,
    change: &'static str,
    read: fn(&Settings) -> f64,
    write: fn(&mut Settings, f64),
) -> AnyView {
    let session = session();
    let label = label.into();
    let name = label.clone();
    let on_change = move |value: Option<f64>| {
        let Some(value) = value else { return };
        let mut probe = Settings::default();
        write(&mut probe, value);
        // Only a setting that counts changes what it is given.
        match read(&probe) == value {
            true => session.adjust(change, |settings| write(settings, value)),
            false => session.alert(format!(
                "“{}” cannot be {value}. Give a whole number that is not negative or huge.",
                name.get()
            )),
        }
    };
    view! { <NumberField label value=setting(move |settings| Some(read(settings))) on_change /> }.into_any()
}

/// A field for a number of utterances or bins, which is shown and typed in seconds on a time axis.
#[component]
fn LengthField(
    label: &'static str,
    #[prop(into)] steps: Signal<Option<f64>>,
    #[prop(into)] on_change: Callback<Option<f64>>,
    #[prop(optional)] placeholder: &'static str,
) -> impl IntoView {
    let session = session();
    let axis = Memo::new(move |_| session.analysis.read().axis());
    view! {
        <NumberField
            label=move || format!("{label}, in {}", axis.get().units())
            placeholder
            value=move || steps.get().map(|steps| axis.get().length(steps))
            on_change={move |length: Option<f64>| on_change.run(length.map(|length| length / axis.get().length(1)))}
        />
    }
}

/// The width of the bins, where any conversation's axis is time.
#[component]
fn BinWidth() -> impl IntoView {
    let session = session();
    let width = Memo::new(move |_| {
        session.document.with(|document| {
            let as_read = document.project.corpus.conversations.iter().find_map(|one| one.timeline)?;
            Some(document.project.settings.bin_seconds.unwrap_or(as_read.bin_seconds))
        })
    });
    let change = move |to| session.adjust("the bin width", |settings| settings.bin_seconds = to);
    view! {
        <Show when=move || width.get().is_some()>
            <NumberField label="Bin width, in seconds" value=width on_change=change />
            <p class="caption">"The two HMMs and exact agreement cut time into bins of this width."</p>
        </Show>
    }
}

#[component]
pub fn DecisionRule(#[prop(into)] on_threshold: Callback<f64>, #[prop(into)] on_ties: Callback<bool>) -> impl IntoView {
    let threshold = setting(|settings| settings.threshold);
    let ties = setting(|settings| settings.ties_are_boundaries);
    view! {
        <Slider label="Threshold" range=[0.01, 0.99, 0.01] value=threshold on_change=on_threshold />
        <Check label="A tied vote is a majority" value=ties on_change=on_ties />
    }
}

/// The one control for a coarser or finer consensus.
#[component]
pub fn Grain() -> impl IntoView {
    let session = session();
    let value = setting(|settings| settings.grain);
    let on_change = move |to| session.adjust("the number of boundaries", |settings| settings.grain = to);
    let is_free = setting(|settings| settings.boundary_count.is_none());
    view! {
        <Show when=move || is_free.get()>
            <Slider label="Boundaries" ends=["fewer", "more"] range=[-1.0, 1.0, 0.1] value on_change />
        </Show>
    }
}

#[component]
fn NumberOfBoundaries() -> impl IntoView {
    const FIRST_NUMBER: u32 = 10;
    let session = session();
    let count = setting(|settings| settings.boundary_count);
    let choose = move |to| session.adjust("the number of boundaries", |settings| settings.boundary_count = to);
    let options = [
        (None, "As the marks suggest"),
        (Some(BoundaryCount::Median), "The median annotator's"),
        (Some(BoundaryCount::Exactly(FIRST_NUMBER)), "A given number"),
    ];
    let option = move || options.iter().position(|option| option.0 == count.get()).unwrap_or(options.len() - 1);
    let given = || {
        let read = |settings: &Settings| match settings.boundary_count {
            Some(BoundaryCount::Exactly(number)) => number.into(),
            _ => 0.0,
        };
        number(say("In each conversation"), "the number of boundaries", read, |s, to| {
            s.boundary_count = Some(BoundaryCount::Exactly(to as u32))
        })
    };
    view! {
        <Select
            label="How many"
            options=options.map(|option| option.1.to_owned()).to_vec()
            value=option
            on_change=move |at: usize| choose(options[at].0)
        />
        <Show when=move || matches!(count.get(), Some(BoundaryCount::Exactly(_)))>{given}</Show>
    }
}

/// The standard deviation of the density's kernel.
#[component]
pub fn Kernel() -> impl IntoView {
    let session = session();
    let axis = Memo::new(move |_| session.analysis.read().axis());
    move || {
        number(
            format!("Smoothing, in {}", axis.get().units()),
            "the density's smoothing",
            |s| s.kernel,
            |s, to| s.kernel = to,
        )
    }
}

#[component]
fn Timing() -> impl IntoView {
    let session = session();
    let is_timed = Memo::new(move |_| {
        session.document.read().project.corpus.conversations.iter().any(|one| one.has_timed_marks())
    });
    view! {
        <Show when=move || is_timed.get()>
            <h3>"Marks in time"</h3>
            {number(
                "Reaction time, in seconds",
                "the reaction time",
                |s| s.reaction_seconds,
                |s, to| s.reaction_seconds = to,
            )}
            <p class="caption">
                "It is taken off every annotator's marks. On a time axis your decisions on those marks move too. References and systems stay."
            </p>
            <Kernel />
        </Show>
        <BinWidth />
    }
}

#[component]
pub fn LearnFromDecisions() -> impl IntoView {
    let session = session();
    let value = setting(|settings| settings.learn_from_decisions);
    let on_change = move |to| session.adjust("learning from decisions", |settings| settings.learn_from_decisions = to);
    view! { <Check label="Learn from my decisions" value on_change /> }
}

/// What counts as near, in each of the units that the corpus has.
#[component]
pub fn Near() -> impl IntoView {
    let session = session();
    let axis = Memo::new(move |_| session.analysis.read().axis());
    let in_utterances =
        || number(say("Near, in utterances"), "what is near", |s| s.near.into(), |s, to| s.near = to.round() as u32);
    let in_seconds = || number("Near, in seconds", "what is near", |s| s.near_seconds, |s, to| s.near_seconds = to);
    view! {
        <Show when=move || axis.get().bin_seconds().is_none()>{in_utterances}</Show>
        <Show when=move || axis.get().has_time()>{in_seconds}</Show>
    }
}

#[component]
pub fn HazardChoice() -> impl IntoView {
    let session = session();
    let hazard = setting(|settings| settings.hazard);
    let choose = move |kind| session.adjust("the hazard", |settings| settings.hazard = kind);
    let shape = Memo::new(move |_| match hazard.get() {
        HazardKind::NegativeBinomial { mean, sd } => Some((mean, sd)),
        _ => None,
    });
    let mean = move || shape.get()?.0;
    let sd = move || shape.get()?.1;
    let set_mean = move |mean| choose(HazardKind::NegativeBinomial { mean, sd: sd() });
    let set_sd = move |sd| choose(HazardKind::NegativeBinomial { mean: mean(), sd });
    view! {
        <Select
            label="Segment lengths"
            options=HAZARDS.map(|hazard| hazard.1.to_owned()).to_vec()
            value=move || HAZARDS.iter().position(|known| known.0 == hazard.get()).unwrap_or(HAZARDS.len() - 1)
            on_change=move |at: usize| choose(HAZARDS[at].0)
        />
        <Show when=move || shape.get().is_some()>
            <LengthField label="Mean length" placeholder="observed" steps=mean on_change=set_mean />
            <LengthField label="Its SD" placeholder="observed" steps=sd on_change=set_sd />
        </Show>
    }
}

/// What sentences, headings and figures call an item and a unit.
#[component]
fn Wording() -> impl IntoView {
    let session = session();
    let nouns = Memo::new(move |_| session.analysis.read().nouns());
    let options = |nouns: &'static [Noun]| nouns.iter().map(|&noun| (noun, noun.singular()));
    let set_item = move |to| session.adjust("the wording", |settings| settings.item_noun = Some(to));
    let set_unit = move |to| session.adjust("the wording", |settings| settings.unit_noun = Some(to));
    view! {
        <Show when=move || session.has_results.get()>
            <h3>"Your words"</h3>
            {one_of("Annotators divided each", options(Noun::ITEMS), move || nouns.get().item, set_item)}
            <Show when=move || {
                nouns.get().unit != Noun::BIN
            }>{one_of("They could mark after each", options(Noun::UNITS), move || nouns.get().unit, set_unit)}</Show>
        </Show>
    }
}

/// Resets what the panel shows, and nothing that is set elsewhere.
fn reset(settings: &mut Settings) {
    let defaults = Settings::default();
    settings.threshold = defaults.threshold;
    settings.ties_are_boundaries = defaults.ties_are_boundaries;
    settings.grain = defaults.grain;
    settings.boundary_count = defaults.boundary_count;
    settings.reaction_seconds = defaults.reaction_seconds;
    settings.kernel = defaults.kernel;
    settings.near = defaults.near;
    settings.near_seconds = defaults.near_seconds;
    settings.learn_from_decisions = defaults.learn_from_decisions;
    settings.hazard = defaults.hazard;
    settings.pooled = defaults.pooled;
    settings.em = defaults.em;
    settings.seed = defaults.seed;
    settings.splits = defaults.splits;
}

#[component]
pub fn SettingsPanel(open: RwSignal<bool>) -> impl IntoView {
    let session = session();
    Effect::new(|| element::focus("settings"));
    let reset = move |_| session.adjust("resetting the settings", reset);
    view! {
        <aside
            id="settings"
            class="settings"
            aria-label="Settings"
            tabindex="-1"
            on:keydown=move |event| open.set(event.key() != "Escape")
        >
            <header>
                <h2>"Settings"</h2>
                <button on:click=move |_| open.set(false)>"Close"</button>
            </header>
            <Wording />
            <h3>"Consensus"</h3>
            <NumberOfBoundaries />
            <Grain />
            <Near />
            <p class="caption">"Marks this near each other can mean one boundary, and count as a match in F1."</p>
            <Timing />
            <h3>"The papers' methods"</h3>
            <DecisionRule
                on_threshold=move |to| session.adjust("the threshold", |settings| settings.threshold = to)
                on_ties=move |to| session.adjust("the tie rule", |settings| settings.ties_are_boundaries = to)
            />
            <p class="caption">
                "The two HMMs and Dawid-Skene accept a place where their probability is above the threshold. The consensus does not use it."
            </p>
            <h3>"Models"</h3>
            <HazardChoice />
            <p class="caption">"What the ID HMM expects of the lengths of segments."</p>
            <Check
                label=say("Learn each annotator's error rates from all conversations together")
                value=setting(|settings| settings.pooled)
                on_change=move |to| session.adjust("pooling", |settings| settings.pooled = to)
            />
            <p class="caption">
                {say(
                    "The paper learns them afresh in each conversation. Learning them together helps where conversations are short.",
                )}
            </p>
            <LearnFromDecisions />
            <p class="caption">
                "Every model then takes your decisions as true, and learns from them how reliable each annotator is."
            </p>
            {number("Random restarts", "the restarts", |s| s.em.restarts.into(), |s, to| s.em.restarts = to as u32)}
            {number("Seed", "the seed", |s| s.seed as f64, |s, to| s.seed = to as u64)}
            <Fold title="Finer points">
                {number("Pseudo-count", "the pseudo-count", |s| s.em.pseudo_count, |s, to| s.em.pseudo_count = to)}
                {number("Tolerance of EM", "the tolerance", |s| s.em.tolerance, |s, to| s.em.tolerance = to)}
                {number(
                    "Cap on iterations",
                    "the cap",
                    |s| s.em.max_iterations.into(),
                    |s, to| s.em.max_iterations = to as u32,
                )}
                {number(
                    "Random splits of the segments",
                    "the splits",
                    |s| s.splits.into(),
                    |s, to| s.splits = to as u32,
                )}
            </Fold>
            <button on:click=reset>"Reset to the defaults"</button>
            <h3>"Display"</h3>
            <Check label="Dark" value=session.dark on_change=move |dark| session.send(Event::Dark(dark)) />
            <Check
                label="Presentation mode: large type, neutral names"
                value=session.presenting
                on_change=move |on| session.send(Event::Present(on))
            />
        </aside>
    }
}
