//! The picture under the grid.

use crowdseg_analysis::Method;
use crowdseg_analysis::words::{count, decimals, percent};
use crowdseg_core::score::Confusion;
use crowdseg_learn::{Dial, Outcome, Panel, Part, SITES, vote};
use crowdseg_plots::Frame;
use crowdseg_plots::figures::shares::{Series, shares};
use leptos::prelude::*;

use super::Lab;
use crate::state::history::Step;
use crate::views::models::ModelFigure;
use crate::views::widgets::{Figure, Select, Slider};

#[component]
pub fn Panels(lab: Lab) -> impl IntoView {
    let panel = Memo::new(move |_| Part::panel_among(&lab.parts.read()));
    let draw = move |panel: Panel| match (panel, panel.model()) {
        (_, Some(model)) => view! { <Model lab panel model /> }.into_any(),
        (Panel::CrowdSize, _) => view! { <CrowdSize lab /> }.into_any(),
        (Panel::Annotator, _) => view! { <TwoByTwo lab /> }.into_any(),
        _ => view! { <Threshold lab panel /> }.into_any(),
    };
    view! { <For each=move || panel.get() key=|panel| panel.title() children=draw /> }
}

/// Where a click on a vote flips it, the annotator and the site are picked here.
#[component]
fn Pickers(lab: Lab) -> impl IntoView {
    let offers = move |part| lab.shows(Part::Flipping) && lab.shows(part);
    let order = Memo::new(move |_| lab.outcome.read().order(&lab.situation.read()));
    let name = move |position| lab.outcome.read().shown_name(&lab.situation.read(), position);
    let picked = move || order.read().iter().position(|&at| Some(at) == lab.situation.read().picked_annotator());
    view! {
        <Show when=move || offers(Part::PickingAnnotator)>
            <Select
                label="Annotator"
                options=move || Vec::from_iter(order.get().into_iter().map(name))
                value=move || picked().unwrap_or(0)
                on_change=move |at: usize| lab.pick(order.get().get(at).copied(), None)
            />
        </Show>
        <Show when=move || offers(Part::PickingSite)>
            <Slider
                label="Place"
                range=[1.0, SITES.into(), 1.0]
                value=move || f64::from(lab.situation.read().cell().1 + 1)
                on_change=move |to: f64| lab.pick(None, Some(to as u32 - 1))
            />
        </Show>
    }
}

#[component]
fn Model(lab: Lab, panel: Panel, model: Method) -> impl IntoView {
    let cell = Memo::new(move |_| lab.situation.read().cell());
    let workings = Memo::new(move |_| {
        let outcome = lab.outcome.read();
        let mut workings = outcome.workings(model, cell.get())?;
        for name in &mut workings.annotators {
            *name = outcome.shown_name(&lab.situation.read(), outcome.position(name)?);
        }
        Some(workings)
    });
    let unflipped = Memo::new(move |_| {
        let mut crowd = Some(lab.crowd.get()).filter(|crowd| crowd.has_flips())?;
        crowd.unflip();
        Some(Outcome::of(&crowd).chances(model))
    });
    let flip = move |(shown, site): (String, u32)| {
        let outcome = lab.outcome.get();
        let situation = lab.situation.get();
        if let Some(position) =
            outcome.order(&situation).into_iter().find(|&at| outcome.shown_name(&situation, at) == shown)
        {
            lab.flip(&outcome.annotator(position).annotator, site);
        }
    };
    view! {
        <ModelFigure
            panel
            workings
            axis=move || lab.outcome.read().analysis.axis()
            unflipped=move |site: u32| unflipped.read().as_ref()?.get(site as usize).copied()
            on_site=move |site| lab.pick(None, Some(site))
            on_flip=flip
        >
            <Pickers lab />
        </ModelFigure>
    }
}

fn points(shares: impl IntoIterator<Item = (u32, f64)>) -> Vec<(f64, f64)> {
    shares.into_iter().map(|(setting, share)| (f64::from(setting), share)).collect()
}

/// A curve in words, for those who cannot see it.
fn spelt(name: &str, points: &[(f64, f64)]) -> String {
    let points = Vec::from_iter(points.iter().map(|(setting, share)| format!("{} at {setting}", percent(*share))));
    format!("{name}: {}.", points.join(", "))
}

#[component]
fn CrowdSize(lab: Lab) -> impl IntoView {
    const FOUND: &str = "Share of the boundaries that the majority finds";
    let share = move |dial| f64::from(lab.crowd.read()[dial]) / 100.0;
    let rate = move || share(Dial::Recall) * (1.0 - share(Dial::Slip));
    let curve = Memo::new(move |_| points(vote::majority_by_size(rate())));
    let draw = move |frame: Frame| {
        let series = Series { name: FOUND, colour: frame.theme.accent(), points: curve.get() };
        shares(&frame, "Annotators", &[series], None)
    };
    view! {
        <Figure
            title=Panel::CrowdSize.title()
            name="crowd-size"
            alt=move || spelt(FOUND, &curve.read())
            caption=move || {
                format!(
                    "For people who each mark {} of the boundaries on the very place, independently.",
                    percent(rate()),
                )
            }
            draw
        />
    }
}

#[component]
fn Threshold(lab: Lab, panel: Panel) -> impl IntoView {
    let everyone = Memo::new(move |_| lab.crowd.read().names().len() as u32);
    let needed = Memo::new(move |_| f64::from(lab.situation.read().threshold()));
    let set = move |to: f64| {
        let to = (to.round() as u32).clamp(1, everyone.get());
        lab.change(Step::in_run("moving the threshold", ""), |situation| situation.needed = Some(to));
    };
    let curves = Memo::new(move |_| {
        if panel == Panel::TrueShare {
            return vec![("Probability of a boundary", points(vote::true_share_by_marks(&lab.crowd.read())))];
        }
        let outcome = lab.outcome.read();
        let score = |needed| outcome.score(&vote::accepted(outcome.conversation(), needed));
        let curve = |measure: fn(&Confusion) -> Option<f64>| {
            points((1..=everyone.get()).filter_map(|needed| Some((needed, measure(&score(needed))?))))
        };
        vec![("Precision", curve(Confusion::precision)), ("Recall", curve(Confusion::recall))]
    });
    let (setting, caption) = match panel {
        Panel::TrueShare => ("Votes at the place", "Counted over 50 crowds with these settings."),
        _ => ("Votes needed", "Of this crowd. Where no place has enough votes, there is no precision."),
    };
    let draw = move |frame: Frame| {
        let colours = [frame.theme.accent(), frame.theme.contrast()];
        let series =
            curves.get().into_iter().zip(colours).map(|((name, points), colour)| Series { name, colour, points });
        shares(&frame, setting, &Vec::from_iter(series), Some(needed.get()))
    };
    view! {
        <Figure
            title=panel.title()
            name="threshold"
            alt=move || Vec::from_iter(curves.read().iter().map(|(name, points)| spelt(name, points))).join(" ")
            caption
            draw
            on_slide=set
        >
            <Slider label="Threshold" range=move || [1.0, everyone.get().into(), 1.0] value=needed on_change=set />
        </Figure>
    }
}

#[component]
fn TwoByTwo(lab: Lab) -> impl IntoView {
    let position = Memo::new(move |_| lab.situation.read().cell().0);
    let name = move || lab.outcome.read().shown_name(&lab.situation.read(), position.get());
    let row = |truth: &'static str, [marked, silent]: [u64; 2], [mark, silence]: [&str; 2], rate: &str| {
        let share = crowdseg_core::score::share(marked, marked + silent).map_or("–".into(), |it| decimals(it, 2));
        let cell = |number: u64, noun: &str| match noun {
            "miss" => format!("{number} {}", if number == 1 { "miss" } else { "misses" }),
            _ => count(number, noun),
        };
        view! {
            <tr>
                <th scope="row">{truth}</th>
                <td class="quadrant marked">{cell(marked, mark)}</td>
                <td class="quadrant">{cell(silent, silence)}</td>
                <td>{format!("{rate} = {marked} ÷ {} = ", marked + silent)} <b>{share}</b></td>
            </tr>
        }
    };
    let rows = move || {
        let outcome = lab.outcome.read();
        let Confusion { hits, misses, false_alarms, rejections } =
            outcome.score(&outcome.annotator(position.get()).marks);
        [
            row("At a boundary", [hits, misses], ["hit", "miss"], "Hit rate"),
            row("Elsewhere", [false_alarms, rejections], ["false alarm", "right silence"], "False-alarm rate"),
        ]
    };
    view! {
        <section class="card two-by-two" aria-label=Panel::Annotator.title()>
            <header>
                <h2 aria-live="polite">{move || format!("The table of {}", name())}</h2>
                <Pickers lab />
            </header>
            <table>
                <thead>
                    <tr>
                        <th scope="col">"Truth"</th>
                        <th scope="col">"Marked"</th>
                        <th scope="col">"Silent"</th>
                        <th scope="col">"Share marked"</th>
                    </tr>
                </thead>
                <tbody>{rows}</tbody>
            </table>
        </section>
    }
}
