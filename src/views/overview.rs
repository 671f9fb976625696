//! The answer, how far to believe it, what to report, and the 2015 paper's four figures.

use crowdseg_analysis::Analysis;
use crowdseg_analysis::questions::agreement::types;
use leptos::prelude::*;

use super::answer::Answer;
use super::audit::Audit;
use super::four_figures::FourFigures;
use super::widgets::{Fold, NamedTable, OneCondition, say};
use crate::session::session;

const REPORTED: &[&str] = &[
    "condition",
    "annotators",
    "near_f",
    "chance",
    "above_chance",
    "index",
    "index_sd",
    "alpha",
    "alpha_low",
    "alpha_high",
];

#[component]
pub fn Overview() -> impl IntoView {
    view! {
        <h1 class="visually-hidden">"Overview"</h1>
        <Answer />
        <Audit />
        <NamedTable
            name="summary"
            columns=REPORTED
            title="Agreement to report"
            caption=say(
                "F1 is the share of two annotators' marks that match. Report it beside what chance gives. The agreement index is \
                     Kurby & Zacks's. Krippendorff's α counts exact matches only. For both, higher is better and 1 is perfect.",
            )
        />
        <TypeAgreement />
        <section class="paper-part">
            <h2 class="part">"The four figures of Huang, Zhong & Passonneau 2015"</h2>
            <OneCondition>
                <FourFigures />
            </OneCondition>
        </section>
        <div class="folds">
            <Fold title="Every boundary, as a table">
                <NamedTable
                    name="consensus"
                    title="Consensus boundaries"
                    caption="“By luck” is the chance of being found again for a place that is picked blindly. A major boundary is of the \
                    kind that most annotators notice."
                />
            </Fold>
            <Fold title="Where another annotator would help most">
                <NamedTable
                    name="next_annotator"
                    title="Where another annotator would help"
                    caption=say(
                        "How many places a new study would be expected to decide the other way, and how many of those one more annotator \
                         would settle. A conversation with too few labels to tell comes first.",
                    )
                />
            </Fold>
            <Fold title=say("The size of the data, and each conversation")>
                <NamedTable name="corpus" title="The size of the data" />
                <NamedTable
                    name="conversations"
                    title=say("Conversations")
                    caption="The number of boundaries by each method. A place is disputed where the majority and the two HMMs do not all agree."
                />
            </Fold>
        </div>
    }
}

#[component]
fn TypeAgreement() -> impl IntoView {
    let session = session();
    let findings = Memo::new(move |_| {
        let each = |one: Analysis| Some(one.of_condition(&types::finding(&one)?));
        Vec::from_iter(session.analysis.get().each_condition().filter_map(each)).join(" ")
    });
    view! {
        <Show when=move || !findings.read().is_empty()>
            <p>{findings}</p>
            <Fold title="Which types are confused">
                <NamedTable
                    name="type_confusions"
                    title=say("Types given to the same utterance")
                    caption=say(
                        "Each pair of annotators counts once on each utterance. The confusions come first, and then the agreements.",
                    )
                />
            </Fold>
        </Show>
    }
}
