//! How good each annotator was.

use crowdseg_analysis::Stage;
use crowdseg_analysis::questions::people::scores::{self, correlation_matrix, records, side_by_side};
use crowdseg_core::score::Confusion;
use leptos::prelude::*;

use super::answer::CrowdWarnings;
use super::people::{Exclusion, People};
use super::widgets::{Choice, DataTable, Finding, Fold, MethodPicker, NamedFigure, NamedTable, Staged};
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
        let (_, name, score) = SCORES[score.get()];
        side_by_side(&scope().file_stem(name), &records.read(), &scope().analysis.methods(), score)
    };
    view! {
        <h1>"Annotators " <small>{move || scope().title()}</small></h1>
        <CrowdWarnings />
        <Show when=move || scope().conversation.is_none()>
            <Staged stage=Stage::People>
                <People />
            </Staged>
            <Exclusion />
            <h2 class="part">"The 2015 paper's scores"</h2>
        </Show>
        <Staged stage=Stage::Consensus>
            <Finding text=finding />
        </Staged>
        <DataTable
            title="Scores against each method"
            table
            rows=10
            caption="The 2015 paper's Table 4. Only the sites that an annotator judged count. These measure closeness to labels \
            that the same marks helped to make. Pick a conversation in the list for its own table."
        >
            <Choice label="Score" options=SCORES.map(|score| score.0) chosen=score />
        </DataTable>
        <Fold title="These scores as bars, and conversation by conversation">
            <NamedFigure
                name="annotators"
                title="Annotators, best first"
                alt=move || format!("A bar for each annotator's F-score. {}", finding.get())
                caption="Precision is the share of an annotator's marks that are boundaries, recall the share of boundaries \
                that they marked, and F balances the two. These measure closeness to a method's labels, which the \
                same marks helped to make, not to a known truth."
            >
                <MethodPicker label="Against" />
            </NamedFigure>
            <DataTable
                title="Do the methods rank annotators alike?"
                table=move || correlation_matrix(&records.read(), &scope().analysis.methods())
                caption="Pearson's correlation between the annotators' F-scores under two methods. With few annotators it is a rough guide."
            />
            <NamedTable name="annotators" title="Scores per conversation" rows=18 />
        </Fold>
    }
}
