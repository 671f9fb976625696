//! Why the picked site has its result.

use crowdseg_analysis::Method;
use crowdseg_analysis::questions::answer::why::{self, Why};
use crowdseg_plots::figures::consensus::gains;
use crowdseg_plots::figures::reasons::waterfall;
use crowdseg_plots::{Frame, Plot, note};
use leptos::prelude::*;

use super::cursor::Cursor;
use crate::session::computed;
use crate::views::widgets::{DataTable, Figure, Fold, one_of};
use crate::worker::jobs::Explain;

#[component]
pub fn WhyThisSite(cursor: Cursor) -> impl IntoView {
    let asked = RwSignal::new(cursor.session.method.get_untracked());
    Effect::new(move || asked.set(cursor.session.method.get()));
    // Of the two HMMs, the one that is less sure decides for both.
    let model = Memo::new(move |_| {
        let chance = |model| cursor.analysis().probability(cursor.index.get(), model, cursor.site.get()?);
        match asked.get() {
            Method::Final if chance(Method::DcdHmm) < chance(Method::IdHmm) => Method::DcdHmm,
            Method::Final => Method::IdHmm,
            other => other,
        }
    });
    let verdict = move || Some(why::verdict(&cursor.analysis(), cursor.index.get(), asked.get(), cursor.site.get()?));
    let is_consensus = Memo::new(move |_| model.get() == Method::Consensus);
    let answer = computed(move || {
        Some(Explain {
            site: cursor.site.get()?,
            close_up: cursor.analysis().close_up(cursor.index.get()),
            method: model.get(),
        })
    });
    let progress = answer.progress;
    // The last answer stays up while the next is on its way, but not under another kind of model's caption.
    let reasons = Memo::new(move |_| match answer.output.get()? {
        Some(Why::Odds(reasons)) if reasons.method == model.get() => Some(reasons),
        _ => None,
    });
    let around = Memo::new(move |_| match answer.output.get().flatten() {
        Some(Why::Gains(around)) if is_consensus.get() => around,
        _ => Vec::new(),
    });
    let weighed = Memo::new(move |_| around.read().iter().copied().find(|one| Some(one.site) == cursor.site.get()));

    let sentence = move || {
        let of_odds = reasons.get().map(|reasons| {
            let is_known = cursor.conversation().known.label(reasons.site).is_some();
            format!(
                "{}: {}these add up to log-odds of {:.2}, a probability of {:.3}, {}.",
                reasons.method.label(),
                if is_known { "this place's label is known, and is held. Were it not, " } else { "" },
                reasons.log_odds,
                reasons.probability(),
                cursor.axis().place(reasons.site)
            )
        });
        of_odds
            .or_else(|| Some(why::ground(cursor.axis(), &weighed.get()?)))
            .unwrap_or_else(|| "No reasons to show.".into())
    };
    let caption = move || {
        let how = match model.get() {
            Method::Majority => return String::new(),
            Method::Consensus => {
                "Merit is the chance of a new annotator's mark near a place, and a little more for one exactly on it."
            }
            _ => "Context is what the model expects from all the other places. A reliable annotator pushes further.",
        };
        format!("{} {how}", sentence())
    };
    let draw = move |frame: Frame| -> Plot {
        let around = around.get();
        match (reasons.get(), weighed.get()) {
            (Some(reasons), _) => waterfall(&frame, &reasons),
            (None, Some(picked)) => gains(&frame, cursor.axis(), &around, picked.site),
            _ if model.get() == Method::Majority => {
                note(&frame, "The vote weighs everyone alike, and has no other reasons.")
            }
            _ if progress.get().is_some() => note(&frame, "Working it out…"),
            _ => note(&frame, "This model has not been fitted here."),
        }
    };
    let terms = move || {
        let table = why::terms(&reasons.get()?);
        Some(view! { <DataTable title="Terms of the log-odds" table rows=14 /> })
    };
    view! {
        <Show when=move || cursor.site.get().is_some()>
            <Figure
                title="Why this place?"
                name=move || cursor.session.scope.get().file_stem("why")
                alt=sentence
                caption
                draw
                on_pick=move |site| cursor.point_at(site)
            >
                <p class="why-lead">{verdict}</p>
                {one_of(
                    "Model",
                    Method::ALL.iter().map(|&one| (one, one.label())),
                    move || asked.get(),
                    move |to| asked.set(to),
                )}
            </Figure>
            <Show when=move || Method::FITTED.contains(&model.get())>
                <Fold title="The sum as a table">{terms}</Fold>
            </Show>
        </Show>
    }
}
