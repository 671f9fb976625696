//! The controls of the simulated crowd.

use crowdseg_learn::{Dial, Part, Prior};
use leptos::prelude::*;

use super::Lab;
use crate::state::history::Step;
use crate::views::widgets::{Check, Slider, one_of};

fn set(lab: Lab, dial: Dial, value: u32) {
    lab.change(Step::in_run("changing the crowd", dial.label()), |situation| situation.crowd.set(dial, value))
}

fn slider(lab: Lab, dial: Dial) -> impl IntoView {
    let [least, most] = dial.range().map(f64::from);
    view! {
        <div class="dial" title=dial.about()>
            <Slider
                label=dial.label()
                range=[least, most, 1.0]
                value=move || f64::from(lab.crowd.read()[dial])
                on_change=move |to: f64| set(lab, dial, to as u32)
            />
        </div>
    }
}

fn guest(lab: Lab, dial: Dial) -> impl IntoView {
    let count = move || lab.crowd.read()[dial];
    let button = move |verb: &str, sign: &'static str, by: i32, limit: u32| {
        view! {
            <button
                aria-label=format!("{verb} a {}", dial.label().to_lowercase())
                aria-disabled=move || (count() == limit).to_string()
                on:click=move |_| set(lab, dial, count().saturating_add_signed(by))
            >
                {sign}
            </button>
        }
    };
    view! {
        <div class="guest" title=dial.about()>
            <span>{dial.label()} "s"</span>
            {button("Remove", "−", -1, 0)}
            <span>{count}</span>
            {button("Add", "+", 1, dial.range()[1])}
        </div>
    }
}

fn new_crowd(lab: Lab) -> impl IntoView {
    let redraw = move |_| lab.change(Step::single("the new crowd"), |situation| situation.crowd.redraw());
    view! { <button on:click=redraw>"New crowd"</button> }
}

fn undo_flips(lab: Lab) -> impl IntoView {
    let unflip = move |_| lab.change(Step::single("taking back the flips"), |situation| situation.crowd.unflip());
    view! {
        <button aria-disabled=move || (!lab.crowd.read().has_flips()).to_string() on:click=unflip>
            "Undo flips"
        </button>
    }
}

/// Those that the step on show has.
#[component]
pub fn StepControls(lab: Lab) -> impl IntoView {
    let control = move |part: Part| match part {
        Part::Dial(dial) if Dial::GUESTS.contains(&dial) => Some(guest(lab, dial).into_any()),
        Part::Dial(dial) => Some(slider(lab, dial).into_any()),
        Part::NewCrowd => Some(new_crowd(lab).into_any()),
        Part::Flipping => Some(undo_flips(lab).into_any()),
        _ => None,
    };
    lab.parts.get_untracked().into_iter().filter_map(control).collect_view()
}

#[component]
pub fn Dials(lab: Lab) -> impl IntoView {
    let priors = Prior::ALL.map(|(prior, _, label)| (prior, label));
    let set_prior = move |to| lab.change(Step::single("choosing a prior"), |situation| situation.crowd.prior = to);
    let show_truth =
        move |to| lab.change(Step::single("showing or hiding the truth"), |situation| situation.truth = to);
    view! {
        <section class="card dials" aria-label="The crowd">
            {Dial::SLIDERS.map(|dial| slider(lab, dial))}
            <div class="guests">{Dial::GUESTS.map(|dial| guest(lab, dial))}</div>
            {one_of("ID HMM's lengths", priors, move || lab.crowd.read().prior, set_prior)}
            <Check label="Show the truth" value=move || lab.situation.read().truth on_change=show_truth />
            <div class="toolbar">{new_crowd(lab)} {undo_flips(lab)}</div>
        </section>
    }
}
