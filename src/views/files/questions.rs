//! Files that were not read, with like ones told once, and the readings to choose from.

use std::sync::Arc;

use crowdseg_analysis::words::count;
use crowdseg_formats::{Choice, FileChoices, Like, Reading};
use crowdseg_plots::Frame;
use crowdseg_plots::figures::raster::thumbnail;
use leptos::prelude::*;

use crate::session::{Session, session};
use crate::state::route::{Route, View};

const MOST_GROUPS: usize = 4;

#[component]
pub fn Questions() -> impl IntoView {
    let session = session();
    let file_list = super::FileList::of(session);
    let intake = file_list.intake;
    let may_quote = session.may_quote_files();
    move || {
        let intake = intake.get();
        let mut groups = intake.import.like_refusals();
        if !may_quote.get() {
            let files = count(intake.import.refusals.len(), "file");
            let notice = view! {
                <div class="notice error" role="alert">
                    {files}
                    " not read, and left out of the results."
                </div>
            };
            return (!groups.is_empty()).then_some(notice).into_any();
        }
        // The view of the files has the question about the file on show beside its table.
        let shown = file_list.shown().map(|at| &intake.import.files[at]).filter(|file| super::can_point_at(file));
        groups.retain(|group| {
            session.view.get() != View::Files || shown.is_none_or(|file| !group.files.contains(&&*file.name))
        });
        let untold: usize = groups.iter().skip(MOST_GROUPS).map(|group| group.files.len()).sum();
        let more = (untold > 0)
            .then(|| view! { <p class="caption">{count(untold, "more file")} " not read: see the list of files."</p> });
        view! {
            {groups.iter().take(MOST_GROUPS).map(|group| question(session, group, false)).collect_view()}
            {more}
        }
        .into_any()
    }
}

/// Why one file was not read, if it was not.
#[component]
pub fn QuestionAbout(file: Memo<String>) -> impl IntoView {
    let session = session();
    let intake = session.intake();
    move || {
        let intake = intake.get();
        let groups = intake.import.like_refusals();
        groups
            .iter()
            .find(|group| group.files.contains(&file.read().as_str()))
            .map(|group| question(session, group, true))
    }
}

fn question(session: Session, group: &Like, is_beside_table: bool) -> AnyView {
    let files: Arc<[String]> = group.files.iter().map(|&file| file.to_owned()).collect();
    let heading = match (group.readings.is_empty(), files.len()) {
        (true, _) => "Not read, and left out of the results".to_owned(),
        (false, 1) => "How is this file meant?".to_owned(),
        (false, number) => format!("How are these {number} files meant?"),
    };
    let readings = group.readings.iter().map(|reading| offer(session, reading, files.clone())).collect_view();
    let leave_out = if files.len() == 1 { "Leave it out".into() } else { format!("Leave out all {}", files.len()) };
    let first = files[0].clone();
    let look = match (group.readings.is_empty(), group.refusal.choice) {
        (false, _) => "None of these: point at the table",
        (true, Some(Choice::Roles)) => "Point at the table",
        (true, _) => "Look at the files",
    };
    let leave_all_out = move |_| {
        let files = files.clone();
        session.revise("leaving files out", move |intake| intake.choices.left_out.extend(files.iter().cloned()));
    };
    view! {
        <div class="notice question" class:error=group.readings.is_empty() role="alert">
            <div>
                <strong>{heading}</strong>
                <p>{group.to_string()}</p>
            </div>
            <button on:click=leave_all_out>{leave_out}</button>
            <a
                class="button"
                href=Route::to(View::Files, None).href()
                hidden=is_beside_table
                on:click=move |_| session.picked_file.set(Some(first.clone()))
            >
                {look}
            </a>
            <div class="readings">{readings}</div>
        </div>
    }
    .into_any()
}

fn offer(session: Session, reading: &Reading, files: Arc<[String]>) -> AnyView {
    let strips = reading.strips.clone();
    let picture = move || thumbnail(&Frame::new(300.0, session.theme.get()), &strips).svg;
    let choices = Arc::new(reading.choices.clone());
    view! {
        <button class="reading-offer" on:click=move |_| take(session, choices.clone(), files.clone())>
            <span aria-hidden="true" inner_html=picture></span>
            <span>{reading.sentence.clone()}</span>
            <span class="muted">{reading.outcome.clone()}</span>
        </button>
    }
    .into_any()
}

fn take(session: Session, choices: Arc<FileChoices>, files: Arc<[String]>) {
    session.revise("the reading choice", move |intake| {
        files.iter().for_each(|file| intake.choices.files.entry(file.clone()).or_default().overlay(&choices));
    });
}

/// The other ways in which a file that was read could be.
#[component]
pub fn Alternatives(file: String, readings: Vec<Reading>) -> impl IntoView {
    let session = session();
    let files: Arc<[String]> =
        session.intake().read_untracked().files_like(&file).map(|like| like.name.clone()).collect();
    view! {
        <p class="caption">"It can also be read like this:"</p>
        <div class="readings">
            {readings.iter().map(|reading| offer(session, reading, files.clone())).collect_view()}
        </div>
    }
}
