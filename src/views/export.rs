//! Labels, tables, figures and a methods paragraph, on their way out.

use crowdseg_analysis::export::{Product, RESULT_STAGES, TableFormat, omissions, paragraph};
use crowdseg_analysis::questions::answer::queue;

use crowdseg_analysis::{Scope, tables};
use crowdseg_formats::Export as Format;
use crowdseg_plots::catalogue::MOST_DRAWN_UNASKED;
use leptos::prelude::*;

use super::widgets::{Card, Cautions, Check, Choice, Fold, MethodPicker, Select, Staged, say};
use crate::session::{Event, Redaction, Session, session};
use crate::state::effect;

fn export(session: Session, product: Product, each_conversation: bool) {
    session.send(Event::Export(effect::Export::Product { product, each_conversation }));
}

#[component]
pub fn Export() -> impl IntoView {
    let session = session();
    let asked = RwSignal::new(None);
    let conversations = Memo::new(move |_| session.analysis.read().conversations().len());
    let each = move || asked.get().unwrap_or(conversations.get() <= MOST_DRAWN_UNASKED);
    view! {
        <h1>"What would you like to take away?"</h1>
        <p class="finding">
            "Most people need the boundaries and the report. To keep your work, or to send all of it to someone, use Save at the top."
        </p>
        <div class="toolbar">
            <MethodPicker label="Method to export and report" />
        </div>
        <div class="offers">
            <Card title="Boundaries">
                <p>"A spreadsheet with a row for each boundary, with your decisions in it."</p>
                <button class="primary" on:click=move |_| session.send(Event::Export(effect::Export::Boundaries))>
                    "Download boundaries"
                </button>
            </Card>
            <Card title="Report">
                <p>
                    "A page or two for an editor or a co-author. Open it in any browser to print it, or to save it as a PDF."
                </p>
                <button on:click=move |_| export(session, Product::Report, false)>"Download report"</button>
            </Card>
            <Card title="Figures">
                <p>"A zip of every figure as SVG, each with its numbers."</p>
                <button on:click=move |_| export(session, Product::Figures, each())>"Download figures"</button>
            </Card>
            <Card title="Everything">
                <p>"A zip of all tables and figures, with the settings. The workbook has the tables alone."</p>
                <div class="toolbar">
                    <button on:click=move |_| export(session, Product::Bundle, each())>"Download zip"</button>
                    <button on:click=move |_| export(session, Product::Workbook, false)>"Download workbook"</button>
                </div>
            </Card>
        </div>
        <Check
            label=say("Put each conversation's own figures in the zips")
            value=each
            on_change=move |to| asked.set(Some(to))
        />
        {move || omissions::left_out(&session.analysis.read()).map(|note| view! { <p class="caption">{note}</p> })}
        <Labels />
        <Methods />
        <Fold title="One table">
            <OneTable />
        </Fold>
        <Fold title="The same from a script">
            <AsCommand />
        </Fold>
    }
}

#[derive(Clone, PartialEq)]
enum Whose {
    Answer,
    Annotators,
    /// Without the decisions.
    Method,
    /// With the decisions.
    Reference(String),
}

#[component]
fn Labels() -> impl IntoView {
    let session = session();
    let format = RwSignal::new(0);
    let options = Memo::new(move |_| {
        let analysis = session.analysis.get();
        let method = session.method.get().label();
        let decided = analysis.decided(0..analysis.conversations().len()) + analysis.review().chosen_types();
        let answer = if decided == 0 { method.into() } else { format!("{method}, with your decisions") };
        let mut options = vec![(Whose::Answer, answer), (Whose::Annotators, "The annotators".into())];
        if decided > 0 {
            options.push((Whose::Method, format!("{method}, without your decisions")));
            let corrected = |name: &str| (Whose::Reference(name.into()), format!("“{name}”, with your decisions"));
            options.extend(analysis.corpus().references().into_iter().map(corrected));
        }
        options
    });
    // Whoever comes from a reference's queue has been correcting that reference.
    let from_queue = session.route.read_untracked().reference();
    let from_queue =
        from_queue.and_then(|at| Some(session.analysis.read_untracked().corpus().references().get(at)?.to_string()));
    let whose = RwSignal::new(from_queue.map_or(Whose::Answer, Whose::Reference));
    let chosen = Memo::new(move |_| options.read().iter().position(|option| option.0 == *whose.read()).unwrap_or(0));
    let cautions = move || match chosen.get() {
        0 => queue::cautions(&Scope::whole(&session.analysis.read(), session.method.get())),
        _ => Vec::new(),
    };
    let download = move |_| {
        let format = Format::ALL[format.get()];
        let product = match options.get().swap_remove(chosen.get()).0 {
            Whose::Answer => Product::Labels(format),
            Whose::Annotators => Product::Annotations(format),
            Whose::Method => Product::OwnLabels(format),
            Whose::Reference(name) => Product::Corrected(name, format),
        };
        export(session, product, false);
    };
    view! {
        <Card title="Labels for another program">
            <div class="toolbar">
                <Select
                    label="Labels of"
                    options=move || Vec::from_iter(options.get().into_iter().map(|option| option.1))
                    value=chosen
                    on_change=move |at: usize| whose.set(options.get().swap_remove(at).0)
                />
                <Choice
                    label="Format"
                    options=Vec::from_iter(Format::ALL.iter().map(|one| one.label()))
                    chosen=format
                />
                <button on:click=download>"Download labels"</button>
            </div>
            <Cautions list=cautions />
            <p class="caption">
                {say(
                    "Tiers, label tracks and events need times, and come as a file for each conversation. The wide table and segeval's JSON leave out the types of segments.",
                )}
            </p>
        </Card>
    }
}

#[component]
fn OneTable() -> impl IntoView {
    let session = session();
    let chosen = RwSignal::new(0);
    let table = move || &tables::ALL[chosen.get()];
    let button = move |(text, format): (&'static str, TableFormat)| {
        view! { <button on:click=move |_| export(session, Product::Table(table().name.into(), format), false)>{text}</button> }
    };
    let actions =
        [("Download CSV", TableFormat::Csv), ("Download LaTeX", TableFormat::Latex), ("Copy table", TableFormat::Tsv)];
    view! {
        <Card title="Choose a table">
            <Select
                label="Table"
                options=move || Vec::from_iter(
                    tables::ALL.iter().map(|table| session.analysis.read().reword(table.about)),
                )
                value=chosen
                on_change=move |to| chosen.set(to)
            />
            <div class="toolbar">{actions.map(button)}</div>
            <p class="caption">
                "Its name in files and on the command line is “" {move || table().name}
                "”. LaTeX is rounded and uses booktabs; a copy pastes into a spreadsheet."
            </p>
        </Card>
    }
}

#[component]
fn Methods() -> impl IntoView {
    let session = session();
    let awaited = Memo::new(move |_| RESULT_STAGES.into_iter().find(|&stage| !session.has(stage)));
    let text = move || paragraph(&session.analysis.read(), session.method.get(), &session.provenance());
    let content = move || match awaited.get() {
        Some(stage) => view! { <Staged stage>""</Staged> }.into_any(),
        None => view! {
            <p class="paragraph" tabindex="0">
                {text}
            </p>
        }
        .into_any(),
    };
    view! {
        <Card
            title="Methods and results, in words"
            caption="Filled in from this run. Add who the annotators were and what they were asked to do."
        >
            {content}
            <div class="toolbar">
                <button disabled=move || awaited.get().is_some() on:click=move |_| session.copy(text())>
                    "Copy paragraph"
                </button>
                <button on:click=move |_| export(session, Product::Methods, false)>"Download paragraph"</button>
            </div>
        </Card>
    }
}

#[component]
fn AsCommand() -> impl IntoView {
    let session = session();
    let command = Memo::new(move |_| session.as_shown.read().command(session.method.get()));
    let place = move || match command.read().needs_project_file {
        true => "This work takes more than files and flags can say. Save the project file, and run this in its folder.",
        false => "Run this in the folder that holds your files, under the names that Files lists.",
    };
    view! {
        <Card title="The command">
            <pre class="command">{move || command.get().line}</pre>
            <div class="toolbar">
                <button on:click=move |_| session.copy(command.get().line)>"Copy as a command"</button>
                <button
                    hidden=move || !command.read().needs_project_file
                    on:click=move |_| session.save_project(Redaction::default(), false)
                >
                    "Save the file that it reads"
                </button>
            </div>
            <p class="caption">{place} " It needs the crowdseg command line, and writes the zip of all results."</p>
        </Card>
    }
}
