//! One conversation, site by site: the reviewer's workbench.

mod chart;
mod cursor;
mod decide;
mod finder;
mod fits;
mod lanes;
mod player;
mod queue;
mod segment_type;
mod transcript;
mod votes;
mod what_if;
mod why;
mod workings;

use crowdseg_analysis::questions::answer::consensus;
use crowdseg_analysis::questions::models::comparison;
use crowdseg_analysis::questions::models::fits::{convergence, conversation_cautions};
use crowdseg_analysis::{Method, Scope};
use leptos::prelude::*;

use self::cursor::Cursor;
use super::answer::CrowdWarnings;
use super::widgets::{Cautions, Finding, Fold, NamedTable, Within};

#[component]
pub fn Conversation() -> impl IntoView {
    let cursor = Cursor::new();
    let analysis = move || cursor.analysis();
    let index = move || cursor.index.get();
    let finding = move || {
        let scope = Scope { analysis: analysis(), method: Method::Consensus, conversation: Some(index()) };
        consensus::answer(&scope).map(|answer| format!("{} {}", answer.headline, answer.repeat)).unwrap_or_default()
    };
    let caption = move || {
        format!(
            "The 2015 paper's Table 3. A model's number is its probability of a boundary. {}",
            comparison::conversation_finding(&analysis(), index())
        )
    };

    view! {
        <h1>{move || analysis().title_of(index())}</h1>
        <CrowdWarnings />
        <Finding text=finding />
        <Cautions list=move || conversation_cautions(&analysis(), index()) />
        <div class="chart">
            <chart::Chart cursor />
        </div>
        <div class="workbench">
            <div>
                <section id="reader" class="card reader" aria-label="Finding a place">
                    <finder::Finder cursor />
                    <Show when=move || cursor.has_text.get()>
                        <transcript::Transcript cursor />
                    </Show>
                    <player::Player cursor />
                </section>
                <what_if::WhatIf cursor />
                <Fold title="Keyboard shortcuts">
                    <Keys />
                </Fold>
            </div>
            <div>
                <section id="site" class="card" aria-label="The picked place" tabindex="-1">
                    <queue::QueueBar cursor />
                    <decide::Decide cursor />
                </section>
                <why::WhyThisSite cursor />
            </div>
        </div>
        <Show when=move || cursor.site.get().is_some()>
            <Fold title="Why this place? The two HMMs drawn">
                <workings::Workings cursor />
            </Fold>
        </Show>
        <NamedTable
            name="candidates"
            within=Within::One
            title="Places that anyone marked or any method accepted"
            rows=6
            caption
        />
        <div class="folds">
            <Fold title="The annotators' queue as a table">
                <NamedTable
                    name="queue"
                    title="The queue"
                    caption="With up to three annotators, every disagreement of place or type. With more, the places whose chance of being found again lies between 10% and 90%, nearest to even odds first, and then any tied types."
                />
            </Fold>
            <Fold title="The effect of leaving out each annotator">
                <what_if::LeaveOneOut cursor />
            </Fold>
            <Fold title=move || convergence(&analysis(), index())>
                <fits::Fits />
            </Fold>
        </div>
    }
}

#[component]
fn Keys() -> impl IntoView {
    let keys = [
        ("J", "next place"),
        ("K", "previous"),
        ("B", "boundary"),
        ("D", "disputed place (with Shift, backwards)"),
        ("U", "next in the queue"),
        ("A", "accept or add, and go on"),
        ("R", "reject and go on"),
        ("Shift+J", "move the boundary later"),
        ("Shift+K", "earlier"),
        ("1–9", "choose a type and go on"),
        ("T", "another type"),
        ("N", "note: straight after a decision, on the place just decided (with Shift, on this one)"),
        ("/", "search"),
        ("P", "play"),
        ("M", "pick the player's moment"),
    ];
    view! {
        <p class="caption keys">
            {keys
                .map(|(key, action)| {
                    view! {
                        <span>
                            <kbd>{key}</kbd>
                            " "
                            {action}
                        </span>
                        " "
                    }
                })}
        </p>
    }
}
