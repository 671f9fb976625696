//! Methods and annotators against a segmentation that the user trusts.

use crowdseg_analysis::Stage;
use crowdseg_analysis::questions::reference::scores as reference;
use leptos::prelude::*;

use super::settings::Near;
use super::widgets::{Finding, Fold, NamedFigure, NamedTable, Select, Staged, Within};
use crate::session::session;

#[component]
pub fn References() -> impl IntoView {
    let session = session();
    let wanted = RwSignal::new(None::<String>);
    let scope = move || session.scope.get();
    let all = Memo::new(move |_| reference::by_reference(&scope()));
    let names = Memo::new(move |_| Vec::from_iter(all.read().iter().map(|scores| scores[0].reference.clone())));
    let position = Memo::new(move |_| {
        let wanted = names.read().iter().position(|name| Some(name) == wanted.read().as_ref());
        wanted.unwrap_or_else(|| reference::leading(&all.read()))
    });
    let name = Memo::new(move |_| names.read().get(position.get()).cloned().unwrap_or_default());
    let finding =
        Memo::new(move |_| reference::finding(&scope(), all.read().get(position.get()).map_or(&[], Vec::as_slice)));
    let lacking = || {
        view! {
            <p class="explanation">
                "To score every method and annotator against a segmentation that you trust, add its labels like any other \
                 annotator's, under the name “reference”, “truth” or “gold”. It will not vote."
            </p>
        }
    };
    view! {
        <Show when=move || !names.read().is_empty() fallback=lacking>
            <Staged stage=Stage::Consensus>
                <Finding text=finding />
            </Staged>
            <NamedFigure
                name="reference"
                choice=position
                title="Closeness to the reference"
                alt=move || format!("The F-score of each method and annotator against the reference. {}", finding.get())
                caption="Methods first, then the closest annotators. A mark counts if it is near a boundary of the reference that no \
                other mark has claimed. The consensus goes by the same setting."
            >
                <Show when={move || names.read().len() > 1}>
                    <Select
                        label="Reference"
                        options=names
                        value=position
                        on_change=move |to: usize| wanted.set(names.read().get(to).cloned())
                    />
                </Show>
                <Near />
            </NamedFigure>
            <Fold title="The scores, exact and near">
                <NamedTable
                    name="references_overall"
                    within=Within::Picked
                    only=("reference", name)
                    title="Scores against the reference"
                    rows=18
                />
            </Fold>
        </Show>
    }
}
