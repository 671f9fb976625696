//! The app's words: the abbreviations of the view on show, and a glossary of the rest.

use crowdseg_analysis::Method;
use leptos::prelude::*;

use super::widgets::{Swatch, say};
use crate::session::session;
use crate::state::route::{Route, View};

type Term = (&'static str, &'static str);

const DCD: Term = ("DCD HMM", "double-chain dynamic hidden Markov model");
const ID: Term = ("ID HMM", "interval-dependent hidden Markov model");
const DC: Term = ("DC", "directional consistency");
const ISI: Term = ("I&SI", "inconsistencies and their strength");
const EM: Term = ("EM", "expectation-maximisation");
const SD: Term = ("SD", "standard deviation");

const TERMS: [Term; 15] = [
    ("Mark, boundary", "A mark is where one annotator says that a segment ends. A boundary is where a method says so."),
    ("Place", "Anywhere that a segment could end: between one utterance and the next."),
    (
        "Consensus",
        "crowdseg's answer: one boundary for each cluster of marks that a new annotator would be likely to share.",
    ),
    (
        "Chance of being found again",
        "The chance that a new study, with the same number of people, would have a boundary near this one. A boundary is \
         called sure from 90%. In downloads, the column is named “repeat”.",
    ),
    ("Major, minor", "A major boundary is of the kind that most annotators notice. A minor one is noticed by fewer."),
    (
        "F-score, F1",
        "How well two sets of marks match, from 0 to 1. It balances precision, the share of someone's marks that are \
         boundaries, and recall, the share of the boundaries that they marked. Near F1 also counts a mark that close as a match.",
    ),
    (
        "Beyond chance",
        "Chance is what the same marks score when they are all moved along the conversation. Agreement beyond chance is 0 \
         at that level, and 1 for a perfect match.",
    ),
    (
        "Reference, system",
        "A reference is a segmentation that you trust. A system is a program's. Both are scored, and neither votes.",
    ),
    (
        "Condition",
        "A way in which the same material was marked, such as coarsely or finely. Each is analysed by itself.",
    ),
    ("Type", "What kind of segment it is, such as a verse or a claim."),
    ("Queue", "The places that are put to you, one by one: where a few annotators disagree, or a crowd is least sure."),
    ("Posterior", "A model's probability that a place is a boundary. It is only as good as the model."),
    ("Hazard", "The chance that a segment ends, given how long it has lasted."),
    ("Lumper, splitter", "Someone who makes few long segments, or many short ones."),
    (
        "EM",
        "Expectation-maximisation: rating the annotators and finding the boundaries in turn, until neither changes.",
    ),
];

const AGREEMENT_TERMS: [Term; 6] = [
    (
        "Krippendorff's α, Fleiss's κ, Cohen's κ",
        "Place-by-place agreement beyond chance: 1 is perfect and 0 is chance. A mark one place away counts as a disagreement. α uses every label; the others need annotators who judged every place.",
    ),
    (
        "B",
        "Boundary similarity: the share of two annotators' boundaries that match, with half credit for a mark one place away.",
    ),
    (
        "S",
        "Segmentation similarity: the same edits as a share of all places, so it is high wherever boundaries are rare.",
    ),
    ("π* and κ*", "B beyond chance, supposing that everyone marks at one rate (π*) or each at their own (κ*)."),
    ("Pk", "The share of short windows in which only one of two annotators has a boundary. Lower is better."),
    ("WindowDiff", "The share of those windows in which their numbers of boundaries differ. Lower is better."),
];

fn abbreviations(view: View) -> &'static [Term] {
    match view {
        View::Overview | View::Intervals | View::Annotators | View::Methods => &[DCD, ID, SD],
        View::Conversation | View::Learn => &[DCD, ID, EM],
        View::Claims | View::Consistency => &[DCD, ID, DC, ISI],
        View::Systems | View::Cues => &[DCD, ID],
        View::Export => &[DCD, ID, DC, ISI, SD],
        View::Agreement | View::Groups => &[SD],
        _ => &[],
    }
}

/// Spells out the view's abbreviations, and leads to the glossary and the notices.
#[component]
pub fn Footer() -> impl IntoView {
    let session = session();
    let entry = |&(short, long): &Term| {
        view! {
            <span>
                <b>{short}</b>
                " "
                {long}
            </span>
            " "
        }
    };
    view! {
        <p class="foot">
            {move || abbreviations(session.screen.get()).iter().map(entry).collect_view()}
            <button popovertarget="glossary">"Glossary"</button>
            <a href=Route::to(View::About, None).href()>"About, and how to cite"</a>
        </p>
    }
}

#[component]
pub fn Glossary() -> impl IntoView {
    let session = session();
    let term = |(term, meaning): Term| {
        view! {
            <dt>{term}</dt>
            <dd>{say(meaning)}</dd>
        }
    };
    let method = move |&method: &Method| {
        view! {
            <dt>
                <Swatch colour=session.theme.read().method(method) />
                {method.label()}
            </dt>
            <dd>{method.about()}</dd>
        }
    };
    view! {
        <section id="glossary" class="card" popover="auto" aria-label="Glossary" tabindex="0">
            <header>
                <h2>"Glossary"</h2>
                <button popovertarget="glossary">"Close the glossary"</button>
            </header>
            <dl class="glossary">{TERMS.map(term)}</dl>
            <h3>"Methods"</h3>
            <dl class="glossary">{move || Method::ALL.iter().map(method).collect_view()}</dl>
            <h3>"Measures of agreement"</h3>
            <dl class="glossary">{AGREEMENT_TERMS.map(term)}</dl>
        </section>
    }
}
