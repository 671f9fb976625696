//! The files behind the corpus, how each was read, and who the annotators are.

mod columns;
mod extents;
mod guesses;
mod list;
mod marks;
mod people;
mod pointing;
mod preview;
pub mod questions;

use std::sync::Arc;

use crowdseg_analysis::words::count;
use crowdseg_formats::{FileReport, Form, Outcome};
use leptos::prelude::*;

use super::widgets::{FilePicker, Finding, Picking};
use crate::browser::files::Content;
use crate::session::{Session, session};
use crate::state::intake::Intake;

#[derive(Clone, Copy)]
struct FileList {
    session: Session,
    intake: Memo<Arc<Intake<Content>>>,
}

impl FileList {
    fn of(session: Session) -> Self {
        Self { session, intake: session.intake() }
    }

    /// The position of the report on show: the picked one, else the first that was refused, else the first that was read.
    fn shown(self) -> Option<usize> {
        let intake = self.intake.get();
        let picked = self.session.picked_file.get();
        let files = &intake.import.files;
        let first = |outcome| files.iter().position(|file| file.outcome == outcome);
        let picked = files.iter().position(|file| Some(&file.name) == picked.as_ref());
        picked.or_else(|| first(Outcome::Refused)).or_else(|| first(Outcome::Read))
    }
}

/// Whether the four questions apply: to any table, and to another file where its path names its annotator.
fn can_point_at(file: &FileReport) -> bool {
    let is_table = !file.columns.is_empty() && file.form != Some(Form::Tiers);
    is_table || (!file.path_columns.is_empty() && (file.resolved.annotator.is_some() || file.form == Some(Form::Tiers)))
}

#[component]
pub fn Files() -> impl IntoView {
    let session = session();
    let file_list = FileList::of(session);
    let intake = file_list.intake;
    let target = guesses::Target::of(file_list);
    let can_point = Memo::new(move |_| can_point_at(&target.report.read()));
    let finding = move || {
        let intake = intake.get();
        let number = |outcome| intake.import.files.iter().filter(|file| file.outcome == outcome).count();
        let read = number(Outcome::Read);
        let refused = number(Outcome::Refused);
        let has_base = !intake.base.conversations.is_empty();
        match (read, refused) {
            (0, 0) if has_base => {
                "These data come from a project or a simulation. Files that you add will join them.".into()
            }
            (0, 0) => "No file has been read yet. Add those in which boundaries are marked.".into(),
            (_, 0) => format!("{} read. Check below that each mark stands where it was meant.", count(read, "file")),
            _ => format!("{} read and {refused} not. The questions below may settle that.", count(read, "file")),
        }
    };
    let hidden =
        || view! { <p class="notice">"Files can name annotators, so they are hidden in presentation mode."</p> };
    view! {
        <h1>"Files and annotators"</h1>
        <Finding text=finding />
        <div class="toolbar">
            <FilePicker label="Add more files" />
            <FilePicker label="Add a folder" picking=Picking::Folder />
            <span class="muted">"Or drop them here, or paste a table."</span>
        </div>
        <Show when=move || !session.presenting.get() fallback=hidden>
            <Show when=move || can_point.get()>
                <pointing::Pointing target />
            </Show>
            <list::FileList file_list />
            <preview::Preview target />
        </Show>
        <people::People file_list />
    }
}

/// A line of text that is taken up when the user leaves it. Empty means `placeholder`.
#[component]
fn TextField(
    label: String,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] placeholder: Signal<String>,
    #[prop(into)] on_change: Callback<Option<String>>,
) -> impl IntoView {
    // Cached, so that a result coming in does not wipe what is being typed.
    let value = Memo::new(move |_| value.get());
    // What the owner does not take up is put back.
    let entered = Trigger::new();
    let shown = move || {
        entered.track();
        value.get()
    };
    let change = move |event| {
        on_change.run(Some(event_target_value(&event).trim().to_owned()).filter(|text| !text.is_empty()));
        entered.notify();
    };
    view! { <input type="text" aria-label=label placeholder=placeholder prop:value=shown on:change=change /> }
}
