//! The marks as they were read, as a raster and between the words, where an off-by-one shows at once.

use std::sync::Arc;

use crowdseg_analysis::questions::answer::sites::Markers;
use crowdseg_analysis::words::list;
use crowdseg_core::{Annotation, Conversation};
use crowdseg_plots::figures::raster::raster;
use leptos::prelude::*;

use super::guesses::Target;
use crate::views::widgets::{Figure, NameSelect, Pager, Paging, Select, cached};

const UTTERANCES: usize = 100;
const MOST_OPTIONS: usize = 200;
const MOST_CHARACTERS: usize = 240;

#[component]
pub fn Marks(target: Target) -> impl IntoView {
    let report = target.report;
    let intake = target.file_list.intake;
    let picked = RwSignal::new(String::new());
    let marker = RwSignal::new(None::<String>);
    let names = Memo::new(move |_| report.read().conversations.iter().take(MOST_OPTIONS).cloned().collect::<Vec<_>>());
    let place = Memo::new(move |_| names.read().iter().position(|name| *name == *picked.read()).unwrap_or(0));
    // The figure can be downloaded, so it has neutral names when all else does.
    let neutral_names = Memo::new(move |_| {
        let project = &target.file_list.session.document.read().project;
        project.edits.neutral_names.then(|| project.edits.shown_names(&project.corpus))
    });
    let shown_name = move |name: &String| match &*neutral_names.read() {
        Some(neutral) => neutral.get(name).cloned().unwrap_or_default(),
        None => name.clone(),
    };
    let conversation = cached(move || {
        let corpus = &intake.get().import.corpus;
        let index = names.get().get(place.get()).and_then(|name| corpus.position(name));
        let mut conversation = index.map(|index| corpus.conversations[index].clone()).unwrap_or_default();
        if neutral_names.read().is_some() {
            let renamed = Arc::make_mut(&mut conversation);
            renamed.everyone_mut().for_each(|one| one.annotator = shown_name(&one.annotator));
            renamed.sort_annotators();
        }
        conversation
    });
    // Where the file is one annotator's, it is their marks that need checking.
    let own =
        Memo::new(move |_| report.with(|file| (file.name.clone(), file.resolved.annotator.as_ref().map(shown_name))));
    Effect::new(move || marker.set(own.get().1));
    let markers = Memo::new(move |_| {
        Vec::from_iter(conversation.read().everyone().take(MOST_OPTIONS).map(|one| one.annotator.clone()))
    });
    let only = Memo::new(move |_| markers.read().iter().position(|name| Some(name) == marker.read().as_ref()));
    let paging = Paging::new(move || conversation.read().utterances as usize, UTTERANCES);
    let text = move || {
        let conversation = conversation.get();
        let only = only.get();
        let shown = conversation.everyone().enumerate().filter(|(at, _)| only.is_none_or(|only| only == *at));
        let shown: Vec<_> = shown.map(|(_, annotation)| annotation).collect();
        paging.range().map(|at| utterance(&conversation, &shown, at)).collect_view()
    };
    let has_text = Memo::new(move |_| conversation.read().transcript.iter().any(|said| !said.text.is_empty()));
    let title = move || match neutral_names.read().is_some() {
        true => "The marks in this file".into(),
        false => format!("The marks in {}", report.read().name),
    };
    view! {
        <Figure
            title
            name="marks"
            alt="A row of marks for each annotator. The table of marks under Export lists them."
            caption="The marks as they were read, with any that other files add. Grey parts were not judged."
            draw=move |frame| raster(
                &frame,
                &conversation.read(),
                intake.read().import.corpus.nouns.unit,
                own.get().1.as_deref(),
            )
        >
            <Select
                label="In"
                options=names
                value=place
                on_change=move |at: usize| picked.set(names.get().swap_remove(at))
            />
        </Figure>
        <Show when=move || has_text.get()>
            <section class="card">
                <header class="wrapping">
                    <h2>"The marks on the text"</h2>
                    <NameSelect
                        label="Marked by"
                        none="Everyone"
                        names=markers
                        value=marker
                        on_change=move |to| marker.set(to)
                    />
                </header>
                <div class="marked-text" tabindex="0" role="group" aria-label="The marks on the text">
                    {text}
                </div>
                <Pager paging />
                <p class="caption">
                    "A flag stands where a segment was read to end, with the number who marked it, and the line breaks where at \
                     least half did. If the flags are all off by one, change Marks or Numbers below."
                </p>
            </section>
        </Show>
    }
}

fn utterance(conversation: &Conversation, shown: &[&Annotation], at: usize) -> impl IntoView + use<> {
    let said = conversation.transcript.get(at).map_or("", |said| &said.text);
    // Of a long utterance it is the two ends that tell whether a boundary fits.
    let from_start = said.char_indices().nth(MOST_CHARACTERS / 2).map(|(end, _)| end);
    let from_end = said.char_indices().nth_back(MOST_CHARACTERS / 2).map(|(start, _)| start);
    let ends = from_start.zip(from_end).filter(|(end, start)| end < start);
    let text = ends.map_or(said.into(), |(end, start)| format!("{} … {}", &said[..end], &said[start..]));

    let Markers { names, votes } = Markers::at(at as u32, shown.iter().copied());
    let flag = (!names.is_empty()).then(|| {
        let label = format!("End marked by {}", list(&names, 6));
        let is_majority = votes.is_majority();
        view! {
            <span class="flag" class:most=is_majority role="img" aria-label=label.clone() title=label>
                {names.len()}
            </span>
            {is_majority.then(|| view! { <br /> })}
        }
    });
    view! {
        <span>
            <small>{at + 1}</small>
            {text}
            {flag}
        </span>
        " "
    }
}
