//! The first screen.

use crowdseg_analysis::questions::answer::consensus;
use crowdseg_analysis::questions::answer::lanes::Selection;
use crowdseg_analysis::{Analysis, Method, Scope, Settings, Stage};
use crowdseg_formats::{Choices, Source};
use crowdseg_plots::figures::posteriors::posteriors;
use crowdseg_plots::{Frame, Theme};
use leptos::prelude::*;

use super::widgets::{Card, Figure, FilePicker, Picking};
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
                "Several people mark the boundaries in a text or a recording, and they disagree. crowdseg says where \
                 the boundaries most likely are, how sure that is, and how good each annotator was. "
                <strong>"Your files never leave this device."</strong>
            </p>
            <div class="opening">
                <section class="drop-area">
                    <h2>"Drop your annotators' files here"</h2>
                    <p class="muted">
                        "It reads spreadsheets, logs of key presses, ELAN, Praat, Label Studio and more. It asks when it is unsure."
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
                <Sample />
            </div>
            <h2 class="part">"Or open an example"</h2>
            <div class="examples">{examples::ALL.iter().map(example).collect_view()}</div>
            <div class="columns">
                <Template />
                <Card title="More ways in">
                    <p>
                        "No annotations yet? "
                        <a href=Route::to(View::Collect, None)
                            .href()>"Collect them from your transcripts or recordings"</a> "."
                    </p>
                    <p>
                        "New to this, or teaching it? "
                        <a href=Route::to(View::Learn, None).href()>"Learn how it works, in twelve short lessons"</a>
                        "."
                    </p>
                    <super::keeping::AppDownload />
                </Card>
            </div>
        </div>
    }
}

/// The first story of the first example, analysed here and now.
#[component]
fn Sample() -> impl IntoView {
    let session = session();
    let example = &examples::ALL[0];
    let labels = example.files.iter().filter(|(name, _)| name.ends_with("labels.csv"));
    let files = Vec::from_iter(labels.map(|(name, text)| Source::new(*name, text.as_bytes().to_vec())));
    let corpus = crowdseg_formats::read(&files, &example.base(), &Choices::default(), &mut |_| ()).corpus;
    let analysis = Analysis::new(corpus, Settings::default());
    analysis.compute(Stage::Consensus, &mut |_| ());
    let scope = Scope { conversation: Some(0), ..Scope::whole(&analysis, Method::Consensus) };
    let answer = consensus::answer(&scope).map(|answer| format!("{} {}", answer.headline, answer.repeat));
    let answer = answer.unwrap_or_default();
    let selection = Selection { methods: [Method::Consensus].into(), ..Selection::default() };
    let draw = move |frame: Frame| {
        let theme = Theme { dark: frame.theme.dark, ..Theme::of(analysis.corpus()) };
        posteriors(&Frame { theme, ..frame }, &scope, &selection, 0..analysis.conversations()[0].sites(), None)
    };
    let open = move |_| session.send(Event::OpenExample(example));
    view! {
        <Figure
            title="What you get"
            name="sample"
            alt=format!("The annotators' marks above their consensus. {answer}")
            caption=format!("Simulated annotators divided a story. {answer}")
            draw
            corner=ViewFn::from(move || view! { <button on:click=open>"Open this example"</button> })
        />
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
            <p class="caption">
                "Each line of the text has a row, and each annotator a column. A 1 says that a segment ends after this line."
            </p>
        </section>
    }
}
