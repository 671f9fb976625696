//! Files that were not read, with like ones told once, and the readings to choose from.

use std::sync::Arc;

use crowdseg_analysis::words::count;
use crowdseg_formats::{FileChoices, Like, Reading};
use crowdseg_plots::Frame;
use crowdseg_plots::figures::raster::thumbnail;
use leptos::prelude::*;

use crate::session::{Session, session};
use crate::state::route::{Route, View};

const MOST_GROUPS: usize = 4;

#[component]
pub fn Questions() -> impl IntoView {
    let session = session();
    let intake = session.intake();
    let may_quote = session.may_quote_files();
    move || {
        let intake = intake.get();
        let groups = intake.import.like_refusals();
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
        let untold: usize = groups.iter().skip(MOST_GROUPS).map(|group| group.files.len()).sum();
        let more = (untold > 0)
            .then(|| view! { <p class="caption">{count(untold, "more file")} " not read: see the list of files."</p> });
        view! {
            {groups.iter().take(MOST_GROUPS).map(|group| question(session, group)).collect_view()}
            {more}
        }
        .into_any()
    }
}

fn question(session: Session, group: &Like) -> AnyView {
    let files: Arc<[String]> = group.files.iter().map(|&file| file.to_owned()).collect();
    let heading = match (group.readings.is_empty(), files.len()) {
        (true, _) => "Not read, and left out of the results".to_owned(),
        (false, 1) => "How is this file meant?".to_owned(),
        (false, number) => format!("How are these {number} files meant?"),
    };
    let readings = group.readings.iter().map(|reading| offer(session, reading, files.clone())).collect_view();
    let leave_out = format!("Leave out all {}", files.len());
    let is_one = files.len() == 1;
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
            <button hidden=is_one on:click=leave_all_out>
                {leave_out}
            </button>
            <a class="button" href=Route::to(View::Files, None).href() hidden=move || session.view.get() == View::Files>
                "Look at the files"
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
    let files: Arc<[String]> = Arc::new([file]);
    view! {
        <p class="caption">"It can also be read like this:"</p>
        <div class="readings">
            {readings.iter().map(|reading| offer(session, reading, files.clone())).collect_view()}
        </div>
    }
}
