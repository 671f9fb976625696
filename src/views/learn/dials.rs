//! The controls of the simulated crowd.

use crowdseg_learn::{Dial, Prior};
use leptos::prelude::*;

use super::Lab;
use crate::state::history::Step;
use crate::views::widgets::{Check, Select, Slider};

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
    view! {
        <section class="card dials" aria-label="The crowd">
            {Dial::SLIDERS.map(slider)}
            <div class="guests">{Dial::GUESTS.map(guest)}</div>
            <Select
                label="ID HMM's lengths"
                options={Prior::ALL.map(|prior| prior.2.to_owned()).to_vec()}
                value=move || lab.crowd.read().prior as usize
                on_change=move |at: usize| {
                    lab.change(Step::single("choosing a prior"), |situation| situation.crowd.prior = Prior::ALL[at].0)
                }
            />
            <Check
                label="Show the truth"
                value=move || lab.situation.read().truth
                on_change=move |on| {
                    lab.change(Step::single("showing or hiding the truth"), |situation| situation.truth = on)
                }
            />
            <div class="toolbar">
                <button on:click=move |_| {
                    lab.change(Step::single("the new crowd"), |situation| situation.crowd.redraw())
                }>"New crowd"</button>
                <button
                    aria-disabled=move || (!lab.crowd.read().has_flips()).to_string()
                    on:click=move |_| {
                        lab.change(Step::single("taking back the flips"), |situation| situation.crowd.unflip())
                    }
                >
                    "Undo flips"
                </button>
            </div>
        </section>
    }
}
