//! The first screen.

use leptos::prelude::*;

use super::widgets::{FilePicker, Picking};
use crate::browser::files::{self, Content};
use crate::examples::{self, Example};
use crate::session::{Event, session};
use crate::state::route::{Route, View};

#[component]
pub fn Welcome() -> impl IntoView {
    let session = session();
    let pasted = RwSignal::new(String::new());
    let example = move |example: &'static Example| {
        view! {
            <button class="example" on:click=move |_| session.send(Event::OpenExample(example))>
                <span class="tag">{example.kind}</span>
                <strong>{example.title}</strong>
                <span>{example.blurb}</span>
            </button>
        }
    };
    let read = move |_| session.send(Event::Paste(files::of_text(&pasted.get())));
    view! {
        <div class="welcome">
            <h1>"Where do the segments really end?"</h1>
            <p class="lead">
                "Several people mark the boundaries in a conversation or text, and they disagree. crowdseg says where \
                 the boundaries most likely are, how sure that is, and how good each annotator was. "
                <strong>"Your files never leave this device."</strong>
            </p>
            <div class="columns">
                <section class="drop-area">
                    <h2>"Drop annotation files here"</h2>
                    <p class="muted">
                        "Tables of labels or button presses, workbooks, label tracks, Mechanical Turk, Label Studio, ELAN, Praat, segeval, zips, or a saved project."
                    </p>
                    <div class="toolbar">
                        <FilePicker label="Choose files" primary=true />
                        <FilePicker label="Choose a folder" picking=Picking::Folder />
                    </div>
                    <details>
                        <summary>"Or paste a table"</summary>
                        <textarea
                            aria-label="Pasted labels"
                            rows="5"
                            on:input=move |event| pasted.set(event_target_value(&event))
                        />
                        <button on:click=read>"Read it"</button>
                    </details>
                </section>
                <Template />
            </div>
            <h2>"Or open an example"</h2>
            <div class="examples">{examples::ALL.iter().map(example).collect_view()}</div>
            <super::keeping::AppDownload />
            <p>
                "No annotations yet? "
                <a href=Route::to(View::Collect, None).href()>"Collect them from your transcripts or recordings"</a> "."
            </p>
            <p>
                "New to this, or teaching it? "
                <a href=Route::to(View::Learn, None).href()>"Learn how it works, in twelve short lessons"</a> "."
            </p>
            <p class="caption">
                "The methods are those of Huang, Zhong & Passonneau (2015) and Passonneau & Litman (1993). Version "
                {env!("CARGO_PKG_VERSION")} "."
            </p>
        </div>
    }
}

#[component]
fn Template() -> impl IntoView {
    let session = session();
    let cells = |line: &'static str| {
        let (number, rest) = line.split_once(',').unwrap_or_default();
        let mut cells: Vec<_> = rest.rsplitn(4, ',').map(|cell| cell.trim_matches('"')).chain([number]).collect();
        cells.reverse();
        cells.into_iter()
    };
    let mut lines = examples::TEMPLATE.lines();
    let header =
        lines.next().into_iter().flat_map(cells).map(|cell| view! { <th scope="col">{cell}</th> }).collect_view();
    let cell = |(at, cell): (usize, &'static str)| view! { <td class:marked={at > 1 && cell == "1"}>{cell}</td> };
    let save = move |_| session.save("template.csv", &Content::new(examples::TEMPLATE.as_bytes()));
    let rows = lines.map(|line| view! { <tr>{cells(line).enumerate().map(cell).collect_view()}</tr> }).collect_view();
    view! {
        <section class="card template">
            <header>
                <h2>"A file can be this simple"</h2>
                <button on:click=save>"Download template"</button>
            </header>
            <table aria-label="A valid file">
                <thead>
                    <tr>{header}</tr>
                </thead>
                <tbody>{rows}</tbody>
            </table>
            <p class="caption">"A row per utterance and a column per annotator. A 1 says that a segment ends here."</p>
        </section>
    }
}
