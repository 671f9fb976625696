//! Which method deserves belief on these data, and how many annotators it takes.

use crowdseg_analysis::Stage;
use crowdseg_analysis::questions::checks::{advice, crowd_size, repeat, sample};
use crowdseg_analysis::questions::models::comparison;
use crowdseg_plots::figures::held_out::MEASURES;
use leptos::prelude::*;

use super::widgets::{Finding, Fold, MethodPicker, NamedFigure, NamedTable, Select, Staged};
use crate::session::{Event, Session, session};

#[component]
pub fn Methods() -> impl IntoView {
    view! {
        <h1>"Which method predicts your annotators best?"</h1>
        <Staged stage=Stage::HeldOut>
            <HeldOut />
        </Staged>
        <div class="columns">
            <section class="stack">
                <h2 class="part">"Are the stated chances right?"</h2>
                <Staged stage=Stage::RepeatCheck>
                    <Repeats />
                </Staged>
            </section>
            <section class="stack">
                <h2 class="part">"How many annotators does it take?"</h2>
                <Staged stage=Stage::Stability>
                    <Stability />
                </Staged>
            </section>
        </div>
        <Fold title="Where the methods differ">
            <Differences />
        </Fold>
        <Fold title="How every fit settled">
            <NamedTable name="fits" title="Fits" />
        </Fold>
    }
}

#[component]
fn Differences() -> impl IntoView {
    let session = session();
    view! {
        <Finding text=move || comparison::nesting(&session.analysis.read()) />
        <NamedFigure
            name="boundaries-per-method"
            title="Boundaries per method"
            alt="A bar for each method's number of boundaries. The table below gives the numbers."
            caption="A model can accept a place that only a minority marked, when those few have proved reliable. The glossary says what each method does."
        />
        <NamedTable name="methods" title="Totals by method" caption="The 2015 paper's Table 2." />
        <NamedTable name="differences" title="Boundaries shared and not" rows=15 />
        <NamedTable name="exceptions" title="Exceptions" />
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
                "The test leaves some annotators out, runs every method on the rest, and sees how well it predicts the marks that were left out. "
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
                    caption="F1 asks whether boundaries match the left-out marks. Average precision asks whether the marked places are \
                    ranked first, and log loss how surprising they are. “Peaks” are the highest points of the smoothed vote, which \
                    many studies use."
                >
                    <Select
                        label="Score"
                        options=move || MEASURES.map(|one| analysis().reword(one.label)).to_vec()
                        value=measure
                        on_change=move |to| measure.set(to)
                    />
                </NamedFigure>
                <NamedFigure
                    name="calibration"
                    title="Predicted against observed marks"
                    alt="The share of left-out labels that were marks, against the chance that was predicted for them."
                    caption="On the diagonal, places given a 30% chance are marked 30% of the time. Larger points rest on more labels. \
                    The consensus predicts marks itself; the other methods' probabilities are rescaled to marks by a straight line."
                >
                    <MethodPicker label="Method" />
                </NamedFigure>
            </div>
            <Fold title="These two figures as tables">
                <NamedTable
                    name="held_out"
                    title="Scores on left-out annotators"
                    caption="From and To bound a 95% interval, from resampling stretches of the data. Two methods' intervals can \
                    overlap while one is clearly ahead, since both meet the same easy and hard stretches: the verdict goes by each one's lead over the consensus. All this measures agreement with other people, not truth."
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
             group of boundaries with about the same stated chance. Points on the diagonal were found as often as stated. This tests a study of half your size. {sampled}"
        )
    };
    view! {
        <Finding text=finding />
        <Show when=move || check().is_some_and(|check| check.all.is_some())>
            <NamedFigure
                name="repeat-check"
                title="Stated chances against what was found"
                alt=move || {
                    format!(
                        "The share of boundaries that were found again, against their stated chance. {}",
                        finding.get(),
                    )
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
            "Groups of annotators were drawn {draws} times from the {} with {crowd} annotators or more. The bars span those draws. Two \
             groups that share nobody show what a new study would give. A group looks better against everybody, since it is part \
             of everybody. Boundaries that stay the same need not be right. {sampled}",
            session.analysis.read().nouns().item.plural()
        )
    };
    view! {
        <Finding text=finding />
        <Show when=move || curve().is_some_and(|curve| !curve.points.is_empty())>
            <NamedFigure
                name="stability"
                title="Agreement between two groups, by their size"
                alt=move || format!("Agreement between groups' labels, by the size of the groups. {}", finding.get())
                caption
            >
                <MethodPicker label="Method" />
            </NamedFigure>
            <Fold title="The annotators that each method needs">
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
