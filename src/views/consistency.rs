//! Whether the same annotators do better in conversation after conversation.

use crowdseg_analysis::questions::people::consistency::{self, MOST_UNASKED};
use crowdseg_analysis::words::count;
use crowdseg_analysis::{Method, Stage};
use crowdseg_core::consistency::{MOST_EXACT, Null};
use crowdseg_plots::figures::consistency::MOST_SHOWN;
use crowdseg_plots::figures::habits;
use leptos::prelude::*;

use super::settings::setting;
use super::widgets::{
    Cautions, Choice, Finding, Fold, NamedFigure, NamedTable, NumberField, Staged, pick_conversation, say,
};
use crate::session::session;

#[component]
pub fn Consistency() -> impl IntoView {
    let session = session();
    let lacking = || {
        view! {
            <p class="explanation">
                {say("This takes two or more conversations with annotators in common. Add their labels to see it.")}
            </p>
        }
    };
    view! {
        <h1>"Are the same annotators better throughout?"</h1>
        <Show when={move || session.analysis.read().conversations().len() > 1} fallback=lacking>
            <Staged stage=Stage::Rankings>
                <Ranking />
            </Staged>
        </Show>
    }
}

#[component]
fn Ranking() -> impl IntoView {
    let session = session();
    let asked = RwSignal::new(false);
    let analysis = move || session.analysis.get();
    let finding = Memo::new(move |_| {
        let analysis = analysis();
        let method = session.method.get();
        let shuffle = if session.has(Stage::Consistency) { analysis.null_test(method, Null::Shuffle) } else { None };
        analysis.ranked(method).map(|ranked| consistency::finding(&ranked, shuffle)).unwrap_or_default()
    });
    let cautions = move || {
        let analysis = analysis();
        let Some(ranked) = analysis.ranked(session.method.get()) else { return Vec::new() };
        let ranking = &ranked.ranking;
        let many = count(ranked.names.len(), "annotator");
        let mut cautions = Vec::new();
        if !ranking.exact {
            let worth = if ranking.inconsistencies == 0 {
                ", but this one has no pair the wrong way round"
            } else {
                ", so a better one may exist"
            };
            cautions
                .push(format!("With {many}, not every order could be tried{worth}. It is exact up to {MOST_EXACT}."));
        }
        if ranked.names.len() > MOST_SHOWN {
            cautions.push(format!("The matrix shows {MOST_SHOWN} of them, evenly spaced from best to worst."));
        }
        if ranking.left_out > 0 {
            cautions
                .push(format!("The {} with the fewest scores are not ranked.", count(ranking.left_out, "annotator")));
        }
        cautions
    };
    let few = move || {
        let analysis = analysis();
        Method::ALL
            .iter()
            .all(|&method| analysis.ranked(method).is_some_and(|ranked| ranked.names.len() <= MOST_UNASKED))
    };
    let offer = move || {
        view! {
            <p class="explanation">
                "With this many annotators, comparing the order with chance can take a minute, and uses fewer draws. "
                <button on:click=move |_| asked.set(true)>"Run the test"</button>
            </p>
        }
    };
    view! {
        <Finding text=finding />
        <Cautions list=cautions />
        <NamedFigure
            name="dominance"
            title="Who beats whom"
            alt=move || format!("The dominance matrix as a heat map. {}", finding.get())
            caption=say(
                "In how many conversations the row's annotator has a higher F than the column's, best annotator first. In a \
            pair with a marked corner, the lower-ranked one won more often.",
            )
        />
        <Show when=move || few() || asked.get() || session.has(Stage::Consistency) fallback=offer>
            <Tests />
        </Show>
        <Fold title=say("Each annotator's F across conversations")>

            <NamedFigure
                name="f-across-conversations"
                title=say("F in each conversation")
                alt=say(
                    "A row of dots for each annotator, one per conversation. The table of scores per conversation gives the values.",
                )
                caption=format!(
                    "Rows that overlap belong to annotators who often change places. Of more than {} annotators, an even sample is shown.",
                    habits::MOST_ROWS,
                )
                on_pick=pick_conversation()
            />

        </Fold>
        <Fold title="The order and the matrix as tables">
            <NamedTable name="ranking" title="Best order" />
            <NamedTable name="dominance" title="Dominance matrix" />
        </Fold>
    }
}

#[component]
fn Tests() -> impl IntoView {
    let session = session();
    let statistic = RwSignal::new(0);
    let analysis = move || session.analysis.get();
    let caption = move || {
        let draws = analysis()
            .null_test(session.method.get(), Null::Shuffle)
            .map(|test| format!(", in {}", count(test.draws, "draw")));
        format!(
            "What equally good annotators would give{}. Trust the shuffle, which deals the \
             scores out again among the annotators. Coin tosses can go round in circles, as real scores cannot, so they make noise look consistent.",
            draws.unwrap_or_default()
        )
    };
    let set_draws =
        move |to: Option<f64>| session.adjust("the draws", |settings| settings.draws = to.map(|to| to as u32));
    view! {
        <NamedTable
            name="consistency"
            title="Consistency of annotators"
            caption="The 2015 paper's Table 5. I counts the pairs that the best order has the wrong way round, and SI how far \
            apart they stand. DC runs from 0, where every pair splits its wins, to 1, where one of each pair always \
            wins. A small p under the shuffle means more consistency than chance."
        />
        <Fold title="The observed consistency beside chance">
            <NamedFigure
                name="consistency-dc"
                choice=statistic
                file="consistency-nulls"
                title="Consistency by chance"
                alt="Histograms of the simulated statistic under each null, with the observed value. The table above has the p-values."
                caption
            >
                <Choice label="Statistic" options=["DC", "I&SI"] chosen=statistic />
                <NumberField
                    label="Draws"
                    placeholder="automatic"
                    value=setting(|settings| settings.draws.map(f64::from))
                    on_change=set_draws
                />
            </NamedFigure>
        </Fold>
    }
}
