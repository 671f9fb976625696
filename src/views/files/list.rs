//! Every file and folder, with what became of it.

use crowdseg_analysis::words::{count, sentence};
use crowdseg_formats::{EqualNames, FileReport, Outcome};
use leptos::prelude::*;

use super::FileList;
use crate::browser::element;
use crate::browser::files::Content;
use crate::state::intake::Intake;
use crate::views::widgets::{Check, Fold, Paged, Search, cached, counted_as, one_of};

const PAGE: usize = 8;
const MOST_NOTES: usize = 30;

#[component]
pub fn FileList(file_list: FileList) -> impl IntoView {
    let FileList { session, intake, .. } = file_list;
    let query = RwSignal::new(String::new());
    let listed = cached(move || {
        let intake = intake.get();
        let query = query.get();
        let files = &intake.import.files;
        let mut listed: Vec<_> =
            (0..files.len()).filter(|&at| files[at].name.to_lowercase().contains(&query)).collect();
        listed.sort_by_key(|&at| files[at].outcome != Outcome::Refused);
        listed
    });
    let shown = Memo::new(move |_| file_list.shown());
    let file = move |place: usize| {
        let at = listed.read().get(place).copied();
        let row = |file: &FileReport| file_row(file_list, file, Signal::derive(move || shown.get() == at));
        at.and_then(|at| intake.get().import.files.get(at).map(row)).into_any()
    };
    let base = move || {
        let conversations = intake.read().base.conversations.len();
        let remove = move |_| session.revise("removing the project's data", |intake| intake.base = Default::default());
        (conversations > 0).then(|| {
            view! {
                <div class="entry">
                    <strong>"The project's data"</strong>
                    <span class="muted">{count(conversations, "item")} ", as they were when it was made"</span>
                    <button aria-label="Remove the project's data" on:click=remove>
                        "Remove"
                    </button>
                </div>
            }
        })
    };
    let folders = Memo::new(move |_| intake.read().folders());
    let folder =
        move |place: usize| folders.read().get(place).cloned().map(|folder| folder_row(file_list, folder)).into_any();
    let notes = move || {
        let intake = intake.get();
        let general = intake.import.notes.iter().filter(|note| note.file.is_empty());
        general
            .take(MOST_NOTES)
            .map(|note| view! { <p class="caption">{sentence(&note.to_string())}</p> })
            .collect_view()
    };
    let meanings = EqualNames::ALL.iter().map(|&meaning| (meaning, meaning.label()));
    let set_meaning =
        move |to| session.revise("the choice on equal names", move |intake| intake.choices.equal_names = to);
    let swap = move |to| session.revise("swapping the names", move |intake| intake.choices.swap_names = to);
    let files = Memo::new(move |_| intake.read().import.files.len());
    view! {
        <section class="card" hidden=move || intake.read().base.conversations.is_empty() && files.get() == 0>
            <header>
                <h2>"Files"</h2>
                <Search label="Find a file" needed={move || files.get() > PAGE} query />
            </header>
            {base}
            <Paged len=move || listed.read().len() size=PAGE item=file />
            {notes}
            <div hidden=move || folders.read().is_empty()>
                <Fold title="Folders">
                    <Paged len=move || folders.read().len() size=PAGE item=folder />
                </Fold>
            </div>
            <div class="toolbar" hidden={move || files.get() < 2}>
                {one_of("Names", meanings, move || intake.read().choices.equal_names, set_meaning)}
                <Check
                    label="Swap annotator and item in the files' names"
                    value=move || intake.read().choices.swap_names
                    on_change=swap
                />
            </div>
        </section>
    }
}

fn file_row(file_list: FileList, file: &FileReport, is_shown: Signal<bool>) -> AnyView {
    let name = StoredValue::new(file.name.clone());
    let intake = file_list.intake.get();
    let (outcome, mut details) = match file.outcome {
        Outcome::Read => (
            "Read",
            vec![counted_as(&intake.import.corpus, intake.import.corpus.nouns.item).count(file.conversations.len())],
        ),
        Outcome::Refused => ("Not read", Vec::new()),
        Outcome::LeftOut => ("Left out", Vec::new()),
        _ => ("Skipped", Vec::new()),
    };
    let prefix = format!("{}: ", file.name);
    let notes = intake.import.notes.iter().filter(|note| note.file == file.name).map(ToString::to_string);
    details.extend(notes.map(|note| note.strip_prefix(&prefix).unwrap_or(&note).to_owned()));

    type Act = fn(&mut Intake<Content>, String);
    let (action, step, act): (_, _, Act) = if file.outcome == Outcome::LeftOut {
        ("Take in", "taking a file in", |intake, name| _ = intake.choices.left_out.remove(&name))
    } else if file.name == file.source {
        ("Remove", "removing a file", |intake, name| intake.remove(&name))
    } else {
        // A sheet or a member of a zip cannot be taken out of its file, only passed over.
        ("Leave out", "leaving a file out", |intake, name| _ = intake.choices.left_out.insert(name))
    };
    let act = move |_| {
        let name = name.get_value();
        file_list.session.revise(step, move |intake| act(intake, name.clone()));
    };
    let pick = move |_| {
        file_list.session.picked_file.set(Some(name.get_value()));
        element::focus("preview");
        element::focus("pointing");
    };
    view! {
        <div class="entry" class:refused={file.outcome == Outcome::Refused}>
            <button class="name" aria-pressed=move || is_shown.get().to_string() on:click=pick>
                {file.name.clone()}
            </button>
            <span>
                <span class="tag">{outcome}</span>
                " "
                {details.join("; ")}
            </span>
            <button aria-label=format!("{action} {}", file.name) on:click=act>
                {action}
            </button>
        </div>
    }
    .into_any()
}

fn folder_row(file_list: FileList, (name, files): (String, usize)) -> impl IntoView {
    let label = format!("Remove all of {name}");
    let shown = name.clone();
    let remove = move |_| {
        let name = name.clone();
        file_list.session.revise("removing a folder", move |intake| intake.remove(&name));
    };
    view! {
        <div class="entry">
            <strong>{shown}</strong>
            <span class="muted">{count(files, "file")}</span>
            <button aria-label=label on:click=remove>
                "Remove all"
            </button>
        </div>
    }
}
