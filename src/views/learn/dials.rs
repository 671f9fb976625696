//! The controls of the simulated crowd.

use crowdseg_learn::{Dial, Prior};
use leptos::prelude::*;

use super::Lab;
use crate::state::history::Step;
use crate::views::widgets::{Check, Slider, one_of};

#[component]
pub fn Dials(lab: Lab) -> impl IntoView {
    let set = move |dial: Dial, value| {
        lab.change(Step::in_run("changing the crowd", dial.label()), |situation| situation.crowd.set(dial, value))
    };
    let slider = move |dial: Dial| {
        let [least, most] = dial.range().map(f64::from);
        view! {
            <div title=dial.about()>
                <Slider
                    label=dial.label()
                    range=[least, most, 1.0]
                    value=move || f64::from(lab.crowd.read()[dial])
                    on_change=move |to: f64| set(dial, to as u32)
                />
            </div>
        }
    };
    let guest = move |dial: Dial| {
        let count = move || lab.crowd.read()[dial];
        let button = move |verb: &str, sign: &'static str, by: i32, limit: u32| {
            view! {
                <button
                    aria-label=format!("{verb} a {}", dial.label().to_lowercase())
                    aria-disabled=move || (count() == limit).to_string()
                    on:click=move |_| set(dial, count().saturating_add_signed(by))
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
    };
    let priors = Prior::ALL.map(|(prior, _, label)| (prior, label));
    let set_prior = move |to| lab.change(Step::single("choosing a prior"), |situation| situation.crowd.prior = to);
    let show_truth =
        move |to| lab.change(Step::single("showing or hiding the truth"), |situation| situation.truth = to);
    let redraw = move |_| lab.change(Step::single("the new crowd"), |situation| situation.crowd.redraw());
    let unflip = move |_| lab.change(Step::single("taking back the flips"), |situation| situation.crowd.unflip());
    view! {
        <section class="card dials" aria-label="The crowd">
            {Dial::SLIDERS.map(slider)}
            <div class="guests">{Dial::GUESTS.map(guest)}</div>
            {one_of("ID HMM's lengths", priors, move || lab.crowd.read().prior, set_prior)}
            <Check label="Show the truth" value=move || lab.situation.read().truth on_change=show_truth />
            <div class="toolbar">
                <button on:click=redraw>"New crowd"</button>
                <button aria-disabled=move || (!lab.crowd.read().has_flips()).to_string() on:click=unflip>
                    "Undo flips"
                </button>
            </div>
        </section>
    }
}
