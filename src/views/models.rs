//! The HMMs drawn at one site, for the lessons and for the user's own data.

use crowdseg_analysis::Axis;
use crowdseg_analysis::questions::answer::workings::Workings;
use crowdseg_analysis::words::{chance, odds};
use crowdseg_learn::Panel;
use crowdseg_plots::figures::chain::{chain, vote_at};
use crowdseg_plots::figures::ladder::ladder;
use crowdseg_plots::figures::messages::messages;
use crowdseg_plots::{Frame, note};
use leptos::prelude::*;

use super::widgets::Figure;

#[component]
pub fn ModelFigure(
    /// One that draws a model.
    #[prop(into)]
    panel: Signal<Panel>,
    workings: Memo<Option<Workings>>,
    #[prop(into)] axis: Signal<Axis>,
    /// A site's posterior from before any vote was flipped.
    #[prop(into)]
    unflipped: Callback<u32, Option<f64>>,
    #[prop(into)] on_site: Callback<u32>,
    #[prop(into)] on_flip: Callback<(String, u32)>,
    #[prop(optional, into)] is_waiting: Signal<bool>,
    children: Children,
) -> impl IntoView {
    let draw = move |frame: Frame| match (workings.read().as_ref(), panel.get()) {
        (None, _) if is_waiting.get() => note(&frame, "Working it out…"),
        (None, _) => note(&frame, "This model has not been fitted here."),
        (Some(workings), Panel::Chain) => chain(&frame, axis.get(), workings),
        (Some(workings), Panel::Ladder) => ladder(&frame, axis.get(), workings),
        (Some(workings), _) => messages(&frame, axis.get(), workings, |site| unflipped.run(site)),
    };
    let pick = move |key: u32| {
        if panel.get() != Panel::Chain {
            on_site.run(key);
        } else if let Some((name, site)) = workings.get().as_ref().and_then(|workings| vote_at(workings, key)) {
            on_flip.run((name.into(), site));
        }
    };
    let alt = move || workings.get().map_or("Nothing is drawn.".into(), |it| described(panel.get(), axis.get(), &it));
    view! {
        <Figure
            title=move || panel.get().title()
            name=move || panel.get().key()
            alt
            caption=move || caption(panel.get())
            draw
            on_pick=pick
        >
            {children()}
        </Figure>
    }
}

fn caption(panel: Panel) -> &'static str {
    match panel {
        Panel::Chain => {
            "After Figure 3 of the 2015 paper. The top circles hold the posteriors, and the arrows between them the \
             chance of a boundary next. A filled circle below is a mark, and a click flips it. The arrow into it \
             carries that person's rates, which depend on their label before."
        }
        Panel::Ladder => {
            "At each place the segment climbs a rung, or ends with the chance called the hazard. The fuller a rung, the \
             likelier the segment is that long, going by the earlier votes."
        }
        _ => {
            "Read down the shaded column. The forward odds, the factor of the place's own votes and the backward factor \
             multiply to its odds of a boundary. After a flip, dashes show where each posterior was."
        }
    }
}

fn described(panel: Panel, axis: Axis, workings: &Workings) -> String {
    let place = workings.picked();
    let at = axis.place(workings.site);
    let [forward, own, backward] = [place.messages.forward, place.messages.own, place.messages.backward];
    match panel {
        Panel::Chain => {
            let rates = workings.annotators.iter().zip(&place.labels).filter_map(|(name, label)| {
                let rates = (*label)?.rates;
                Some(format!("{name}: hit rate {}, false alarms {}.", chance(rates.hit), chance(rates.false_alarm)))
            });
            format!("The rates {at}. {}", Vec::from_iter(rates).join(" "))
        }
        Panel::Ladder => {
            let hazards = Vec::from_iter(workings.ladder.iter().take(10).map(|&hazard| chance(hazard)));
            let expected = chance(forward / (1.0 + forward));
            format!("The hazard starts {}. Before its own votes, a boundary {at} has {expected}.", hazards.join(", "))
        }
        _ => {
            let [forward, own, backward] = [forward, own, backward].map(|factor| odds(factor, 3));
            let posterior = chance(place.messages.posterior());
            format!("Forward {forward} × votes {own} × backward {backward} give a posterior of {posterior} {at}.")
        }
    }
}
