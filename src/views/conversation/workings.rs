//! The two HMMs drawn at the picked site.

use crowdseg_learn::Panel;
use leptos::prelude::*;

use super::cursor::Cursor;
use crate::session::computed;
use crate::state::editing::{Edit, Trial};
use crate::state::route::Site;
use crate::views::models::ModelFigure;
use crate::views::widgets::{Select, one_of};
use crate::worker::jobs::OpenUp;

#[component]
pub fn Workings(cursor: Cursor) -> impl IntoView {
    let panel = RwSignal::new(Panel::Chain);
    let model = Memo::new(move |_| panel.get().model());
    let names =
        Memo::new(move |_| Vec::from_iter(cursor.conversation().annotations.iter().map(|it| it.annotator.clone())));
    let chosen = RwSignal::new(0);
    let position = Memo::new(move |_| chosen.get().min(names.read().len().saturating_sub(1)));
    let annotator = Memo::new(move |_| names.read().get(position.get()).cloned().unwrap_or_default());
    let answer = computed(move || {
        Some(OpenUp {
            site: cursor.site.get()?,
            close_up: cursor.analysis().close_up(cursor.index.get()),
            method: model.get()?,
            annotator: annotator.get(),
        })
    });
    let progress = answer.progress;
    let workings = Memo::new(move |_| answer.output.get().flatten().filter(|it| Some(it.method) == model.get()));
    let unflipped = move |site| cursor.session.baseline.get()?.probability(cursor.index.get(), model.get()?, site);
    let flip = move |(annotator, site): (String, u32)| {
        let conversation = cursor.conversation();
        let Some(labels) = conversation.annotations.iter().find(|one| one.annotator == annotator) else { return };
        let marked = labels.label(site) != Some(true);
        let at = Site { conversation: conversation.name.clone(), site };
        cursor.session.edit(Edit::Try(Trial::Vote { at, annotator, marked }));
    };
    let pictures = Panel::ALL.into_iter().filter(|it| it.0.model().is_some()).map(|(panel, _, title)| (panel, title));
    view! {
        <ModelFigure
            panel
            workings
            axis=move || cursor.axis()
            unflipped
            on_site=move |site| cursor.point_at(site)
            on_flip=flip
            is_waiting=move || progress.get().is_some()
        >
            {one_of("Picture", pictures, move || panel.get(), move |to| panel.set(to))}
            <Select label="Annotator" options=names value=position on_change=move |at| chosen.set(at) />
            <button on:click=move |_| {
                cursor.site.get().into_iter().for_each(|site| flip((annotator.get(), site)))
            }>"Flip their vote here"</button>
        </ModelFigure>
    }
}
