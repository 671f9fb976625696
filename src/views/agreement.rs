//! How far the annotators agree, and whether chance could explain it.

use crowdseg_analysis::Stage;
use crowdseg_analysis::questions::agreement::pairs::{B, MEASURES, MOST_IN_MATRIX};
use crowdseg_analysis::questions::agreement::{coefficients, votes};
use crowdseg_core::Conversation;
use crowdseg_plots::figures::agreement as plots;
use leptos::prelude::*;

use super::widgets::{
    Choice, DataTable, Figure, Finding, Fold, NamedFigure, NamedTable, Staged, Within, pick_conversation, say,
};
use crate::session::{computed, session};

use crate::worker::jobs::ComparePairs;

const BEYOND_CHANCE: &[&str] = &[
    "conversation",
    "alpha",
    "fleiss_kappa",
    "cohen_kappa",
    "b",
    "s",
    "pi_star",
    "kappa_star",
    "pk",
    "window_diff",
    "alpha_low",
    "alpha_high",
];

#[component]
pub fn Agreement() -> impl IntoView {
    let session = session();
    view! {
        <h1>"How far do the annotators agree? " <small>{move || session.scope.read().title()}</small></h1>
        <Staged stage=Stage::Agreement>
            <Coefficients />
        </Staged>
        <Fold title="Who agrees with whom">
            <Pairs />
        </Fold>
        <h2 class="part">"How many votes make a boundary?"</h2>
        <Staged stage=Stage::VoteTests>
            <Votes />
        </Staged>
        <Fold title="Cochran's Q and its parts, as in the 1993 paper">

            <NamedTable
                name="agreement"
                within=Within::Picked
                columns=&["conversation", "sites", "q", "df", "p"]
                title="Cochran's Q"
                caption="Q grows as votes gather on the same places; a small p rules out chance. It is undefined unless two annotators \
                judged every place and one of them marked some but not all."
            />
            <NamedTable
                name="strength"
                within=Within::Picked
                title="Parts of Q by boundary strength"
                caption="These p-values are the paper's, but they are no valid test: the places were chosen by their votes, so even \
                random marks nearly always give a significant part. Rely on the shuffle test above."
            />

        </Fold>
    }
}

#[component]
fn Coefficients() -> impl IntoView {
    let session = session();
    let scope = move || session.scope.get();
    let measured = move || scope().analysis.agreement().map(|output| output.of(scope().conversation).clone());
    let finding = Memo::new(move |_| measured().as_ref().map(coefficients::finding).unwrap_or_default());
    let paradox = Memo::new(move |_| coefficients::paradox(&measured()?));
    view! {
        <Finding text=finding />
        <p class="explanation" hidden=move || paradox.read().is_none()>
            {paradox}
        </p>
        <NamedFigure
            name="agreement"
            title="Agreement, three ways"
            alt=move || format!("Percent agreement, α and B on one scale. {}", finding.get())
            caption="The first three rows are the share of labels that side with the majority. α discounts the agreement that \
            chance would bring. B is the share of two annotators' boundaries that match, a near miss counting half."
            on_pick=pick_conversation()
        />
        <NamedTable
            name="agreement"
            within=Within::Picked
            columns=&[
                "conversation",
                "sites",
                "all",
                "boundary",
                "non_boundary",
                "alpha",
                "b",
                "boundary_sites",
                "note",
            ]
            title=say("Agreement per conversation")
            rows=8
            caption="The 1993 paper's Table 1, with α and B. The downloads have every coefficient."
        />
        <Fold title="Every coefficient">
            <NamedTable
                name="agreement_summary"
                title=say("Coefficients of all conversations together")
                caption=say("The mean, variance and range are over the conversations in which a measure is defined.")
            />
            <NamedTable
                name="agreement"
                within=Within::Picked
                columns=BEYOND_CHANCE
                title=say("Coefficients per conversation")
            />
            <div class="toolbar">
                <button popovertarget="glossary">"What they mean"</button>
            </div>
        </Fold>
    }
}

#[component]
fn Pairs() -> impl IntoView {
    let session = session();
    let measure = RwSignal::new(MEASURES.iter().position(|one| one.0 == B.0).unwrap_or(0));
    let scope = move || session.scope.get();
    let compared =
        computed(move || Some(ComparePairs(scope().conversations().iter().map(Conversation::without_text).collect())));
    let matrix = Memo::new(move |_| compared.output.get().unwrap_or_default());
    let caption = move || {
        let cut =
            (matrix.read().left_out > 0).then(|| format!(" Only the {MOST_IN_MATRIX} with the most labels are shown."));
        format!(
            "Stronger colour means more alike; a blank pair never marked the same material. For Pk and WindowDiff the row's \
             annotator sets the window.{}",
            cut.unwrap_or_default()
        )
    };
    view! {
        <Show
            when=move || compared.output.read().is_some()
            fallback=|| view! { <div class="waiting">"Comparing…" <progress aria-label="Comparing" /></div> }
        >
            <Figure
                title="Each pair of annotators"
                name=move || scope().file_stem(&format!("pairs-{}", MEASURES[measure.get()].0))
                alt="A heat map of agreement between pairs of annotators. The table below gives its values."
                caption
                draw=move |frame| plots::pairs(&frame, &matrix.read(), MEASURES[measure.get()])
            >
                <Choice label="Measure" options=MEASURES.map(|one| one.1) chosen=measure />
            </Figure>
            <DataTable
                title="Pairs"
                table=move || matrix.read().table()
                caption="All but κ need two annotators who judged every place."
            />
        </Show>
        <Fold title=say("Every pair in every conversation")>
            <NamedTable name="pairs" title=say("Pairs per conversation") />
        </Fold>
    }
}

#[component]
fn Votes() -> impl IntoView {
    let session = session();
    let scope = move || session.scope.get();
    let finding = move || {
        let scope = scope();
        scope
            .analysis
            .vote_tests()
            .map(|tests| votes::finding(scope.analysis.nouns().item, &tests[scope.range()]))
            .unwrap_or_default()
    };
    let name = move || scope().analysis.title_of(scope().index());
    view! {
        <Finding text=finding />
        <NamedFigure
            name="votes"
            title=move || format!("Votes against chance in {}", name())
            alt="The number of places that reach each number of votes, as observed and with shuffled marks."
            caption=say(
                "Each annotator's marks are scattered at random many times. The diamond is the first point at which the real \
            marks beat 99% of those shuffles. That does not make each such place real: the dashed line shows how \
            many chance alone would give. Pick another conversation in the list.",
            )
        />
        <Fold title="The shuffle test in numbers">
            <NamedTable
                name="vote_thresholds"
                within=Within::Picked
                title="Votes that make a boundary"
                caption="p is the chance that shuffled marks coincide as often as these do. It must be .01 or less for there to be an answer."
            />
            <NamedTable name="vote_levels" within=Within::Picked title="Places at each number of votes" />
        </Fold>
    }
}
