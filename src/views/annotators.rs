//! How good each annotator was.

use crowdseg_analysis::questions::people::scores::{self, correlation_matrix, lowest_first, records};
use crowdseg_analysis::{Method, Stage};
use crowdseg_core::score::Confusion;
use leptos::prelude::*;

use super::answer::CrowdWarnings;
use super::people::{Exclusion, People, Verdict};
use super::widgets::{Choice, DataTable, Finding, Fold, MethodPicker, NamedFigure, NamedTable, Staged, Toggle, say};
use crate::session::session;

type Score = fn(&Confusion) -> Option<f64>;

const SCORES: [(&str, &str, Score); 3] = [
    ("F-score", "f-scores", Confusion::f_score),
    ("Precision", "precision", Confusion::precision),
    ("Recall", "recall", Confusion::recall),
];

#[component]
pub fn Annotators() -> impl IntoView {
    let session = session();
    let score = RwSignal::new(0);
    let scope = move || session.scope.get();
    let records = Memo::new(move |_| records(&scope().analysis, scope().conversation));
    let finding = Memo::new(move |_| scores::finding(&records.read(), session.method.get()));
    let table = move || {
        let (_, name, measure) = SCORES[score.get()];
        // Asking is what brings the scores in when they are ready.
        _ = session.has(Stage::People);
        lowest_first(&scope().file_stem(name), &scope(), measure)
    };
    let shows_every_method = RwSignal::new(false);
    let shows = move |column: String| match Method::named(&column) {
        Some(method @ (Method::DawidSkene | Method::Final)) => {
            shows_every_method.get() || session.method.get() == method
        }
        _ => column != "conversations" || scope().conversation.is_none(),
    };
    let is_whole = move || scope().conversation.is_none();
    let caption = move || {
        let score =
            "The score is each person's near F1, against the consensus of the other annotators: 1 is a perfect match. ";
        let methods = "The methods' columns are the 2015 paper's Table 4. They count exact matches only, with boundaries that the \
             same marks helped to make. They show agreement, and not who is right.";
        scope().analysis.reword(&[if is_whole() { score } else { "" }, methods].concat())
    };
    view! {
        <h1>"How good was each annotator? " <small>{move || scope().title()}</small></h1>
        <CrowdWarnings />
        <Show
            when=is_whole
            fallback=move || {
                view! {
                    <Staged stage=Stage::Consensus>
                        <Finding text=finding />
                    </Staged>
                }
            }
        >
            <Staged stage=Stage::People>
                <Verdict />
            </Staged>
        </Show>
        <div class:scores=is_whole>
            <DataTable title="F-scores, the lowest first" table shows=Callback::new(shows) rows=10 caption>
                <Choice label="The methods' columns show" options=SCORES.map(|score| score.0) chosen=score />
                <Toggle label="Every method" is_on=shows_every_method />
            </DataTable>
        </div>
        <Show when=is_whole>
            <People />
            <Exclusion />
        </Show>
        <Fold title=say("The F-scores as bars, and conversation by conversation")>
            <NamedFigure
                name="annotators"
                title="Annotators, best first"
                alt=move || format!("A bar for each annotator's F-score. {}", finding.get())
                caption="Precision is the share of an annotator's marks that are boundaries. Recall is the share of the boundaries \
                that they marked. The F-score balances the two."
            >
                <MethodPicker label="Against" />
            </NamedFigure>
            <DataTable
                title="Do the methods rank annotators alike?"
                table=move || correlation_matrix(&records.read(), &scope().analysis.methods())
                caption="Pearson's correlation between the annotators' F-scores under two methods. With few annotators it is a rough guide."
            />
            <NamedTable name="annotators" title=say("Scores per conversation") rows=18 />
        </Fold>
    }
}
