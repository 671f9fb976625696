//! One conversation, site by site.

mod chart;
mod fits;

use crowdseg_analysis::findings;
use crowdseg_analysis::tables::sites::{candidate_sites, candidates};
use leptos::prelude::*;

use super::widgets::{Cautions, DataTable, Finding, Fold};
use crate::session::session;

#[component]
pub fn Conversation() -> impl IntoView {
    let session = session();
    let scope = move || session.scope.get();
    let sites = move || {
        let (analysis, index) = (scope().analysis, scope().index());
        candidates(&analysis, vec![(index, candidate_sites(&analysis, index))])
    };
    let hide = move || {
        let undecided = scope().analysis.decisions().count() == 0;
        ["conversation", "tie", "graded_major", "graded_best"]
            .into_iter()
            .chain(["decision", "note"].into_iter().filter(|_| undecided))
            .collect::<Vec<_>>()
    };
    view! {
        <h1>"Conversation " <small>{move || scope().analysis.conversations()[scope().index()].name.clone()}</small></h1>
        <Finding text=move || findings::conversation(&scope().analysis, scope().index()) />
        <Cautions list=move || findings::conversation_cautions(&scope().analysis, scope().index()) />
        <chart::Chart />
        <DataTable
            title="Sites that anyone marked or any method accepted"
            table=sites
            hide
            caption="The 2015 paper's Table 3. A site lies after an utterance; a model's number is its probability of a boundary there."
        />
        <Fold title=move || findings::convergence(&scope().analysis, scope().index())><fits::Fits /></Fold>
    }
}
