//! Why the picked site has its posterior.

use crowdseg_analysis::Method;
use crowdseg_analysis::questions::answer::why::{self, METHODS, Why};
use crowdseg_plots::figures::consensus::gains;
use crowdseg_plots::figures::reasons::waterfall;
use crowdseg_plots::{Frame, Plot, note};
use leptos::prelude::*;

use super::place::Place;
use crate::session::computed;
use crate::views::widgets::{DataTable, Figure, Fold, Select};
use crate::worker::jobs::Explain;

#[component]
pub fn WhyThisSite(place: Place) -> impl IntoView {
    let followed = place.session.method.get_untracked();
    let model = RwSignal::new(if METHODS.contains(&followed) { followed } else { Method::IdHmm });
    let is_consensus = Memo::new(move |_| model.get() == Method::Consensus);
    let answer = computed(move || {
        Some(Explain {
            site: place.site.get()?,
            close_up: place.analysis().close_up(place.index.get()),
            method: model.get(),
        })
    });
    let progress = answer.progress;
    // The last answer stays up while the next is on its way, but not under another kind of model's caption.
    let reasons = Memo::new(move |_| match answer.output.get()? {
        Some(Why::Odds(reasons)) if !is_consensus.get() => Some(reasons),
        _ => None,
    });
    let around = Memo::new(move |_| match answer.output.get().flatten() {
        Some(Why::Gains(around)) if is_consensus.get() => around,
        _ => Vec::new(),
    });
    let weighed = Memo::new(move |_| around.read().iter().copied().find(|one| Some(one.site) == place.site.get()));

    let sentence = move || {
        let of_odds = reasons.get().map(|reasons| {
            let is_known = place.conversation().known.label(reasons.site).is_some();
            format!(
                "{}: {}these add up to log-odds of {:.2}, a probability of {:.3}, {}.",
                reasons.method.label(),
                if is_known { "this site's label is known, and is held. Were it not, " } else { "" },
                reasons.log_odds,
                reasons.probability(),
                place.axis().place(reasons.site)
            )
        });
        of_odds
            .or_else(|| Some(why::ground(place.axis(), &weighed.get()?)))
            .unwrap_or_else(|| "No reasons to show.".into())
    };
    let caption = move || {
        let how = match is_consensus.get() {
            true => {
                "Gain is the chance of a new annotator's mark near a site, and a little more for one exactly on it."
            }
            false => {
                "Context is what the model expects from the rest of the conversation. A reliable annotator pushes further."
            }
        };
        format!("{} {how}", sentence())
    };
    let draw = move |frame: Frame| -> Plot {
        let around = around.get();
        match (reasons.get(), weighed.get()) {
            (Some(reasons), _) => waterfall(&frame, &reasons),
            (None, Some(picked)) => gains(&frame, place.axis(), &around, picked.site),
            _ if progress.get().is_some() => note(&frame, "Working it out…"),
            _ => note(&frame, "This model has not been fitted here."),
        }
    };
    view! {
        <Show when=move || place.site.get().is_some()>
            <Figure
                title="Why this site?"
                name=move || place.session.scope.get().file_stem("why")
                alt=sentence
                caption
                draw
                on_pick=move |site| place.point_at(site)
            >
                <Select
                    label="Model"
                    options=Vec::from_iter(METHODS.iter().map(|model| model.label().to_owned()))
                    value=move || METHODS.iter().position(|&one| one == model.get()).unwrap_or(0)
                    on_change=move |at: usize| model.set(METHODS[at])
                />
            </Figure>
            <Show when=move || !is_consensus.get()>
                <Fold title="The sum as a table">
                    {move || {
                        reasons
                            .get()
                            .map(|reasons| {
                                view! { <DataTable title="Terms of the log-odds" table=why::terms(&reasons) rows=14 /> }
                            })
                    }}
                </Fold>
            </Show>
        </Show>
    }
}
