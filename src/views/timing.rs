//! Who marks early or late, and who lumps or splits.

use crowdseg_analysis::Stage;
use crowdseg_analysis::questions::people::habits;
use leptos::prelude::*;

use super::widgets::{Finding, NamedFigure, NamedTable, Staged};
use crate::session::session;

#[component]
pub fn Timing() -> impl IntoView {
    let session = session();
    let all = Memo::new(move |_| habits::manners(&session.analysis.read()));
    let finding = Memo::new(move |_| habits::timing_finding(&all.read()));
    view! {
        <Staged stage=Stage::People>
            <Finding text=finding />
            <Show when=move || !all.read().is_empty()>
                <NamedFigure
                    name="timing"
                    title="Early or late, lumper or splitter"
                    alt=move || {
                        format!("A point for each annotator, by their timing and how much they mark. {}", finding.get())
                    }
                    caption="Copies and guessers are not shown. A lumper makes few, long segments and a splitter many short \
                    ones; neither is wrong. Early and late are relative to the consensus of the others."
                />
                <NamedTable
                    name="timing"
                    title="Each annotator's timing and amount of marking"
                    rows=9
                    caption="A habit is named only where it is clear. Early and Late are shares of the marks near a boundary. A major \
                    boundary is one that many notice, a minor one fewer. False alarms are a share of the other places."
                />
            </Show>
        </Staged>
    }
}
