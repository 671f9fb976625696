//! How a conversation's fits went, and what they learnt.

use crowdseg_analysis::questions::models::fits;
use leptos::prelude::*;

use crate::session::session;
use crate::views::widgets::{NamedFigure, NamedTable, Within};

#[component]
pub fn Fits() -> impl IntoView {
    let session = session();
    let scope = move || session.scope.get();
    view! {
        <NamedFigure
            name="convergence"
            title="Convergence"
            alt=move || fits::convergence(&scope().analysis, scope().index())
            caption="EM improves the annotators' rates and the posteriors in turn. Its objective, the log-likelihood plus a weak prior, never falls."
        />
        <NamedTable name="fits" within=Within::One title="Fits" />
        <NamedTable
            name="rates"
            within=Within::One
            title="What the models learnt about each annotator"
            rows=15
            caption="The DCD HMM learns its rates for the first site from that site alone, so it usually loses a minority's boundary there."
        />
    }
}
