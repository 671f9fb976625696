//! The corpus at a glance.

use crowdseg_analysis::columns::{shown, with_seconds};
use crowdseg_analysis::questions::corpus::contents;
use crowdseg_analysis::questions::corpus::names::look_alikes;
use crowdseg_analysis::questions::models::{comparison, fits};
use crowdseg_analysis::words::{capitalised, grouped};
use crowdseg_formats::{Cell, Column};
use leptos::prelude::*;

use super::widgets::{Cautions, Finding, Fold, NamedFigure, NamedTable, OneCondition, cached};
use crate::session::session;

#[component]
pub fn Overview() -> impl IntoView {
    view! {
        <h1>"Overview"</h1>
        <super::answer::Answer>
            <super::audit::Audit />
        </super::answer::Answer>
        <OneCondition>
            <super::answer::Trust />
            <PapersMethods />
        </OneCondition>
    }
}

#[component]
fn PapersMethods() -> impl IntoView {
    let session = session();
    let analysis = move || session.analysis.get();
    let finding = Memo::new(move |_| comparison::overview(&analysis()));
    view! {
        <h2 class="part">"The papers' methods"</h2>
        <Finding text=finding />
        <Cautions list=move || [look_alikes(analysis().corpus()), fits::cautions(&analysis())].concat() />
        <Figures />
        <Fold title="Each conversation">
            <NamedTable
                name="conversations"
                title="Conversations"
                caption="Boundaries by each method. A site is disputed where the majority and the two HMMs do not all agree."
            />
        </Fold>
        <Fold title="Where the methods differ">
            <Finding text=move || comparison::nesting(&analysis()) />
            <NamedFigure
                name="boundaries-per-method"
                title="Boundaries per method"
                alt=move || format!("A bar for each method's number of boundaries. {}", finding.get())
                caption="A model can accept a site that only a minority marked, when those few have proved reliable. The glossary says what each method does."
            />
            <NamedTable name="methods" title="Totals by method" caption="The 2015 paper's Table 2." />
            <NamedTable name="differences" title="Boundaries shared and not" rows=15 />
            <NamedTable name="exceptions" title="Exceptions" />
        </Fold>
        <Fold title="Convergence of every fit">
            <NamedTable name="fits" title="Fits" />
        </Fold>
    }
}

#[component]
fn Figures() -> impl IntoView {
    let session = session();
    let table = cached(move || session.analysis.with(|analysis| with_seconds(contents::figures(analysis), analysis)));
    let figure = |(cell, column): (Cell, Column)| {
        let value = if let Cell::Integer(count) = cell { grouped(count as u64) } else { cell.display(column.style) };
        view! {
            <div>
                <dt>{column.heading}</dt>
                <dd>{value}</dd>
            </div>
        }
    };
    let figures = move || {
        let table = table.get();
        let row = table.row(0);
        let shown = shown(&table, session.analysis.read_untracked().axis());
        shown.into_iter().map(|shown| figure((row[shown.at].clone(), table.columns[shown.at].clone()))).collect_view()
    };
    view! {
        <section class="card">
            <header>
                <h2>{move || session.analysis.read().condition_label().map_or("The corpus".into(), capitalised)}</h2>
                <div class="downloads">
                    <button
                        aria-label="Download CSV: The corpus"
                        on:click=move |_| session.save_csv("corpus".into(), table.get())
                    >
                        "CSV"
                    </button>
                </div>
            </header>
            <dl class="figures">{figures}</dl>
        </section>
    }
}
