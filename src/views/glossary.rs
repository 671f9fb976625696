//! The app's words: the abbreviations of the view on show, and a glossary of the rest.

use crowdseg_analysis::Method;
use leptos::prelude::*;

use super::widgets::Swatch;
use crate::session::session;
use crate::state::route::View;

type Term = (&'static str, &'static str);

const DCD: Term = ("DCD HMM", "double-chain dynamic hidden Markov model");
const ID: Term = ("ID HMM", "interval-dependent hidden Markov model");
const DC: Term = ("DC", "directional consistency");
const ISI: Term = ("I&SI", "inconsistencies and their strength");
const EM: Term = ("EM", "expectation-maximisation");
const SD: Term = ("SD", "standard deviation");

const TERMS: [Term; 17] = [
    (
        "Utterance",
        "One line of a transcript: a phrase, a sentence or a paragraph. With key presses, a bin of time takes its place.",
    ),
    ("Site", "A place where a segment could end: between two utterances, or two bins."),
    ("Mark, boundary", "A mark is one annotator's claim that a segment ends. A boundary is a method's."),
    (
        "Reference, system",
        "A segmentation that you trust, and one that a program made. Both are scored; neither votes.",
    ),
    ("Type", "What kind of segment it is, such as a verse or a claim. Free descriptions are no types."),
    ("Queue", "The places that are put to you, one by one: where a few annotators disagree, or a crowd is least sure."),
    ("Posterior", "A model's probability that a site is a boundary. It is only as good as the model."),
    ("Repeat", "The chance that as many new annotators would find a boundary near this one."),
    (
        "Chance, above chance",
        "Chance is what the same marks score when they are shifted round the conversation. Above chance, a score runs from 0, which is no better than that, to 1.",
    ),
    (
        "Condition",
        "A way in which the same material was marked, such as coarsely or finely. Each is analysed by itself.",
    ),
    ("Support", "The share of annotators who marked within a boundary's range."),
    (
        "Precision, recall",
        "The share of someone's marks that are boundaries, and the share of boundaries that they marked.",
    ),
    (
        "F, F1, near F1",
        "Precision and recall in one number, from 0 to 1. Near F1 also counts a mark that is just beside a boundary.",
    ),
    ("Hazard", "The chance that a segment ends, given how long it has lasted."),
    ("Lumper, splitter", "Someone who makes few long segments, or many short ones."),
    (
        "EM",
        "Expectation-maximisation: rating the annotators and finding the boundaries in turn, until neither changes.",
    ),
    ("DC, I&SI", "Two measures of whether the same annotators do better in every conversation."),
];

const AGREEMENT_TERMS: [Term; 6] = [
    (
        "Krippendorff's α, Fleiss's κ, Cohen's κ",
        "Site-by-site agreement beyond chance: 1 is perfect and 0 is chance. A mark one site away counts as a disagreement. α uses every label; the others need annotators who judged every site.",
    ),
    (
        "B",
        "Boundary similarity: the share of two annotators' boundaries that match, with half credit for a mark one site away.",
    ),
    (
        "S",
        "Segmentation similarity: the same edits as a share of all sites, so it is high wherever boundaries are rare.",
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
        View::Agreement | View::Density | View::Groups | View::Habits | View::Files | View::Collect | View::Start => {
            &[]
        }
    }
}

/// Spells out the view's abbreviations, and opens the glossary.
#[component]
pub fn Abbreviations() -> impl IntoView {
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
        <p class="abbreviations">
            {move || abbreviations(session.screen.get()).iter().map(entry).collect_view()}
            <button popovertarget="glossary">"Glossary"</button>
        </p>
    }
}

#[component]
pub fn Glossary() -> impl IntoView {
    let session = session();
    let term = |(term, meaning): Term| {
        view! {
            <dt>{term}</dt>
            <dd>{meaning}</dd>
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
