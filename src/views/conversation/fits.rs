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
            caption="The fit improves the annotators' error rates and the probabilities of a boundary in turn (EM). A flat curve has settled. Its height is the log-likelihood plus a weak prior."
        />
        <NamedTable name="fits" within=Within::One title="Fits" />
        <NamedTable
            name="rates"
            within=Within::One
            title="What the models learnt about each annotator"
            rows=15
            caption="The DCD HMM learns its rates for the first place from that place alone, so it usually loses a minority's boundary there."
        />
    }
}
