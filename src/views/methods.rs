//! Which method deserves belief on these data, and how many annotators it takes.

use crowdseg_analysis::Stage;
use crowdseg_analysis::questions::checks::{advice, crowd_size, repeat, sample};
use crowdseg_plots::figures::held_out::MEASURES;
use leptos::prelude::*;

use super::widgets::{Choice, Finding, Fold, MethodPicker, NamedFigure, NamedTable, Staged};
use crate::session::{Event, Session, session};

#[component]
pub fn Methods() -> impl IntoView {
    view! {
        <h1>"Which method?"</h1>
        <Staged stage=Stage::HeldOut>
            <HeldOut />
        </Staged>
        <h2 class="part">"Does repeat come true?"</h2>
        <Staged stage=Stage::RepeatCheck>
            <Repeats />
        </Staged>
        <h2 class="part">"How many annotators?"</h2>
        <Staged stage=Stage::Stability>
            <Stability />
        </Staged>
    }
}

/// The verdict and its switch, for the Overview.
#[component]
pub fn MethodAdvice() -> impl IntoView {
    let session = session();
    view! {
        <div class="advice">
            <Staged stage=Stage::HeldOut>
                <p>{move || advice_on(session).map(|advice| advice.sentence)}</p>
                <Switch />
            </Staged>
        </div>
    }
}

fn advice_on(session: Session) -> Option<advice::Advice> {
    advice::advice(&session.analysis.read())
}

/// Makes the whole app follow the recommended method. It stays once pressed, so that the keyboard keeps its place.
#[component]
fn Switch() -> impl IntoView {
    let session = session();
    let advised = Memo::new(move |_| advice_on(session)?.method);
    move || {
        advised.get().map(|method| {
            let in_use = move || session.method.get() == method;
            view! {
                <button
                    aria-disabled=move || in_use().to_string()
                    on:click=move |_| session.send(Event::Choose(method))
                >
                    {move || format!("{} {}", if in_use() { "Using" } else { "Switch to" }, method.label())}
                </button>
            }
        })
    }
}

#[component]
fn HeldOut() -> impl IntoView {
    let session = session();
    let measure = RwSignal::new(0);
    let analysis = move || session.analysis.get();
    let check = move || analysis().held_out().cloned();
    let finding = Memo::new(move |_| advice_on(session).map(|advice| advice.sentence).unwrap_or_default());
    let details = move || {
        check().map(|check| {
            [advice::ranking(&analysis()), sample::sampling(check.sites, check.eligible_sites)]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(" ")
        })
    };
    view! {
        <Finding text=finding />
        <div class="advice">
            <p>
                "The check leaves some annotators out at a time, fits every method on the others, and predicts the left-out marks. "
                {details}
            </p>
            <Switch />
        </div>
        <Show when=move || check().is_some_and(|check| !check.methods.is_empty())>
            <div class="columns">
                <NamedFigure
                    name="held-out"
                    choice=measure
                    title="Predicting left-out annotators"
                    alt=move || format!("Each method's score with its interval. {}", finding.get())
                    caption="Near F1 asks whether boundaries fall near the left-out marks, exact F1 whether on them, average precision \
                    whether marked sites rank first, and log loss how surprising they are. Peaks are the highest points of the \
                    smoothed vote, the field's usual answer. A reference is scored only on the sites that it judged."
                >
                    <Choice label="Score" options=MEASURES.map(|one| one.label) chosen=measure />
                </NamedFigure>
                <NamedFigure
                    name="calibration"
                    title="Calibration"
                    alt="The share of left-out labels that were marks, against the chance that was predicted for them."
                    caption="On the diagonal, sites given a 30% chance are marked 30% of the time. Larger points rest on more labels. \
                    The consensus predicts marks itself; the others' probabilities are rescaled to marks along their best straight line."
                >
                    <MethodPicker label="Method" />
                </NamedFigure>
            </div>
            <Fold title="The scores and the calibration in figures">
                <NamedTable
                    name="held_out"
                    title="Scores on left-out annotators"
                    caption="From and To bound a 95% interval, from resampling stretches of the conversations. Two methods' intervals can \
                    overlap while one is clearly ahead, since both meet the same easy and hard stretches: the verdict goes by each \
                    one's near F1 over the consensus's. All this measures agreement with other people, not truth."
                />
                <NamedTable name="calibration" title="Predicted and observed marks" />
            </Fold>
        </Show>
    }
}

#[component]
fn Repeats() -> impl IntoView {
    let session = session();
    let check = move || session.analysis.read().repeat_check().cloned();
    let finding = Memo::new(move |_| repeat::finding(&session.analysis.read()).unwrap_or_default());
    let caption = move || {
        let sampled = check().and_then(|check| sample::sampling(check.sites, check.eligible_sites)).unwrap_or_default();
        format!(
            "The annotators were dealt into two halves several times, and each half's consensus was found apart. Each point is a \
             group of boundaries with about the same repeat. This tests a study of half your size. {sampled}"
        )
    };
    view! {
        <Finding text=finding />
        <Show when=move || check().is_some_and(|check| check.all.is_some())>
            <NamedFigure
                name="repeat-check"
                title="Repeat, stated and found"
                alt=move || {
                    format!("The share of boundaries that were found again, against their repeat. {}", finding.get())
                }
                caption
            />
        </Show>
    }
}

#[component]
fn Stability() -> impl IntoView {
    let session = session();
    let curve = move || session.analysis.read().stability().cloned();
    let finding =
        Memo::new(move |_| crowd_size::finding(&session.analysis.read(), session.method.get()).unwrap_or_default());
    let caption = move || {
        let sampled = curve().and_then(|curve| sample::sampling(curve.sites, curve.eligible_sites)).unwrap_or_default();
        let (draws, crowd) = curve().map_or((0, 0), |curve| (curve.draws, curve.annotators));
        format!(
            "Groups were drawn {draws} times from the conversations with {crowd} annotators or more; bars span the draws. Two groups \
             that share nobody show what a repeat of the study would give. Comparing a group with everybody flatters it, as it is \
             part of everybody. Stable labels need not be right. {sampled}"
        )
    };
    view! {
        <Finding text=finding />
        <Show when=move || curve().is_some_and(|curve| !curve.points.is_empty())>
            <NamedFigure
                name="stability"
                title="Stability of the labels"
                alt=move || format!("Agreement between groups' labels, by the size of the groups. {}", finding.get())
                caption
            >
                <MethodPicker label="Labels by" />
            </NamedFigure>
            <Fold title="The stability of every method">
                <NamedTable
                    name="crowd_size"
                    title="Annotators needed"
                    caption="Beyond half of the crowd, the number is projected from how fast the share has risen so far. A projection can be off by a factor of two."
                />
                <NamedTable name="stability" title="Stability by size of group" />
            </Fold>
        </Show>
    }
}
