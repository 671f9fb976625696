//! The marks that the answers so far give.

use std::collections::BTreeSet;

use crowdseg_analysis::words::count;
use crowdseg_core::{Annotation, Conversation, count_distinct};
use crowdseg_formats::{Outcome, Strip};
use crowdseg_plots::Frame;
use crowdseg_plots::figures::raster::thumbnail;
use leptos::prelude::*;

use super::Pointer;
use crate::browser::files::Content;
use crate::state::intake::Intake;

const MOST_STRIPS: usize = 10;
const MOST_MARKS: usize = 300;

#[derive(Clone, Default, PartialEq)]
struct Sketch {
    title: String,
    strips: Vec<Strip>,
    outcome: String,
}

fn strip(annotation: &Annotation, conversation: &Conversation) -> Strip {
    let marks = annotation.marks.iter().step_by(annotation.marks.len().div_ceil(MOST_MARKS).max(1));
    let marks = marks.map(|&site| f64::from(site + 1) / f64::from(conversation.utterances));
    Strip { annotator: annotation.annotator.clone(), marks: marks.collect() }
}

/// Of the conversations that like files feed, or of their likeliest reading while they are not read.
fn sketch(intake: &Intake<Content>, name: &str) -> Sketch {
    let corpus = &intake.import.corpus;
    let read = intake.files_like(name).filter(|file| file.outcome == Outcome::Read);
    let positions =
        BTreeSet::from_iter(read.flat_map(|file| &file.conversations).filter_map(|name| corpus.position(name)));
    let fed = || positions.iter().map(|&at| &corpus.conversations[at]);
    // That of the table's first rows, unless it has nobody to compare.
    let first = intake.files_like(name).find_map(|file| file.conversations.first());
    let Some(fullest) = fed().rev().max_by_key(|one| (one.everyone().count().min(2), Some(&one.name) == first)) else {
        return match intake.files_like(name).find_map(|file| file.likeliest.clone()).filter(|it| !it.strips.is_empty())
        {
            Some(reading) => {
                Sketch { title: "Not yet read. It would give".into(), strips: reading.strips, outcome: reading.outcome }
            }
            None => Sketch {
                title: "No marks yet".into(),
                outcome: "They are drawn here as you answer".into(),
                strips: Vec::new(),
            },
        };
    };
    let everyone = || fed().flat_map(|one| one.everyone());
    let marks: usize = everyone().map(|own| own.marks.len().max(own.times.len())).sum();
    let counts = [
        corpus.nouns.item.count(positions.len()),
        count(count_distinct(everyone().map(|own| &own.annotator)), "annotator"),
        count(marks, "mark"),
    ];
    let extent =
        fullest.timeline.map_or(corpus.nouns.unit.count(fullest.utterances), |axis| format!("{:.0} s", axis.duration));
    let strips = fullest.everyone().take(MOST_STRIPS).map(|own| strip(own, fullest)).collect();
    Sketch { title: format!("{}, {extent}", fullest.name), strips, outcome: format!("In all: {}", counts.join(", ")) }
}

#[component]
pub(super) fn Picture(pointer: Pointer) -> impl IntoView {
    let super::super::FileList { session, intake, .. } = pointer.target.file_list;
    let sketch = Memo::new(move |_| sketch(&intake.read(), &pointer.first.read().name));
    let accept = move |_| {
        let choices = pointer.suggestion().unwrap_or_default();
        pointer.target.revise(move |intake, name| intake.choose_for_like(name, |own| own.overlay(&choices)));
    };
    let picture = move || thumbnail(&Frame::new(300.0, session.theme.get()), &sketch.read().strips).svg;
    view! {
        <div class="sketch">
            <strong>{move || sketch.get().title}</strong>
            <div aria-hidden="true" inner_html=picture></div>
            <p role="status">{move || sketch.get().outcome} "."</p>
            <button class="primary" hidden=move || pointer.suggestion().is_none() on:click=accept>
                "Read it this way"
            </button>
        </div>
    }
}
