//! Labels, tables, figures and a methods paragraph, on their way out.

use crowdseg_analysis::export::{Product, RESULT_STAGES, TableFormat, omissions, paragraph};
use crowdseg_analysis::questions::answer::types;
use crowdseg_analysis::tables;
use crowdseg_analysis::words::count;
use crowdseg_formats::Export as Format;
use crowdseg_plots::catalogue::MOST_DRAWN_UNASKED;
use leptos::prelude::*;

use super::widgets::{Card, Cautions, Check, Choice, MethodPicker, Select, Staged};
use crate::session::{Event, Redaction, Session, session};
use crate::state::effect;

fn export(session: Session, product: Product, each_conversation: bool) {
    session.send(Event::Export(effect::Export::Product { product, each_conversation }));
}

#[component]
pub fn Export() -> impl IntoView {
    let session = session();
    view! {
        <h1>"Export"</h1>
        <p class="finding">
            "Take the results elsewhere. To send the whole project as a page, or to keep it, use Save at the top."
        </p>
        <div class="toolbar">
            <MethodPicker label="Method to export and report" />
        </div>
        <div class="columns">
            <Labels />
            <Card
                title="Report"
                caption="A page or two for an editor or a co-author: what was read, the agreement, the verdict on any reference, the \
                doubtful places with your notes, what was changed, and the figures. Open it in any browser, and print it or save it as a PDF."
            >
                <div class="toolbar">
                    <button on:click=move |_| export(session, Product::Report, false)>"Download report"</button>
                </div>
            </Card>
        </div>
        <Everything />
        <OneTable />
        <Methods />
        <AsCommand />
    }
}

#[component]
fn Everything() -> impl IntoView {
    let session = session();
    let asked = RwSignal::new(None);
    let conversations = Memo::new(move |_| session.analysis.read().conversations().len());
    let each = move || asked.get().unwrap_or(conversations.get() <= MOST_DRAWN_UNASKED);
    let sheets = move || count(omissions::included(&session.analysis.read()).len(), "table");
    view! {
        <Card title="All results">
            <div class="toolbar">
                <button class="primary" on:click=move |_| export(session, Product::Bundle, each())>
                    "Download zip"
                </button>
                <button on:click=move |_| export(session, Product::Workbook, false)>"Download workbook"</button>
                <Check
                    label="Put each conversation's figures in the zip"
                    value=each
                    on_change=move |to| asked.set(Some(to))
                />
            </div>
            <p class="caption">
                "The workbook has a sheet for each of " {sheets}
                ". The zip has them as CSV, with the figures as SVG and their numbers, the method's labels, the methods paragraph, and the \
                 settings, seed and version. Any test that has not run yet runs first. "
                {move || omissions::left_out(&session.analysis.read())}
            </p>
        </Card>
    }
}

#[component]
fn Labels() -> impl IntoView {
    let session = session();
    let format = RwSignal::new(0);
    let whose = RwSignal::new(0);
    let decided = Memo::new(move |_| {
        session
            .analysis
            .with(|analysis| analysis.decided(0..analysis.conversations().len()) + analysis.review().chosen_types())
    });
    let options = move || {
        let method = session.method.get().label();
        match decided.get() {
            0 => vec![method.to_owned(), "The annotators".into()],
            sites => {
                let answer = format!("{method}, after your {}", count(sites, "decision"));
                vec![answer, "The annotators".into(), format!("{method}, without your decisions")]
            }
        }
    };
    let chosen = Memo::new(move |_| if whose.get() < options().len() { whose.get() } else { 0 });
    let ties = move || {
        Vec::from_iter(types::caution(&session.analysis.read(), session.method.get()).filter(|_| chosen.get() == 0))
    };
    let download = move |_| {
        let product = [Product::Labels, Product::Annotations, Product::OwnLabels][chosen.get()];
        export(session, product(Format::ALL[format.get()]), false);
    };
    view! {
        <Card title="Labels">
            <div class="toolbar">
                <Select label="Labels of" options value=chosen on_change=move |at| whose.set(at) />
                <Choice
                    label="Format"
                    options=Vec::from_iter(Format::ALL.iter().map(|one| one.label()))
                    chosen=format
                />
            </div>
            <div class="toolbar">
                <button on:click=download>"Download labels"</button>
            </div>
            <Cautions list=ties />
            <p class="caption">
                "Tiers, label tracks and events need times, and come as a file for each conversation. The wide table and segeval's \
                 JSON have no place for types."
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
        <Card title="One table">
            <Choice label="Table" options=Vec::from_iter(tables::ALL.iter().map(|table| table.about)) chosen />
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
        <Card title="The same from a script">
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
