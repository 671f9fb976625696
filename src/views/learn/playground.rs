//! Free play, with every method, column, control and picture.

use crowdseg_analysis::Method;
use crowdseg_learn::{Dial, Panel};
use leptos::prelude::*;

use super::Lab;
use super::dials::Dials;
use super::panels::Panels;
use super::votes::Votes;
use crate::state::history::Step;
use crate::views::widgets::{Fold, one_of};

#[component]
pub fn Playground(lab: Lab) -> impl IntoView {
    let term = |(term, meaning): (&'static str, &'static str)| {
        view! {
            <dt>{term}</dt>
            <dd>{meaning}</dd>
        }
    };
    let terms = move || {
        let dials = Dial::SLIDERS.into_iter().chain(Dial::GUESTS).map(|dial| (dial.label(), dial.about()));
        let methods = Method::ALL.iter().map(|method| (method.label(), method.about()));
        TERMS.into_iter().chain(dials).chain(methods).map(term).collect_view()
    };
    let panels = [(None, "None")].into_iter().chain(Panel::ALL.map(|(panel, _, title)| (Some(panel), title)));
    let open = move |to| lab.change(Step::single("choosing a picture"), |situation| situation.panel = to);
    view! {
        <div class="playground">
            <div class="picture">
                <Votes lab />
                {one_of("Add a picture", panels, move || lab.situation.read().panel, open)}
                <Panels lab />
            </div>
            <Dials lab />
        </div>
        <Fold title="What the words mean">
            <dl class="glossary">{terms}</dl>
        </Fold>
    }
}

const TERMS: [(&str, &str); 5] = [
    ("Found, False", "How many marks are on a true boundary, and how many are not. One place off counts as false."),
    ("F1", "Twice the boundaries found, over the marks plus the true boundaries: 1 is perfect."),
    ("Trust", "The hit rate less the false-alarm rate, as Dawid-Skene learns them without the truth: 0 for a guesser."),
    ("Usual", "F1 over 50 crowds with these settings and no flips. One crowd can be luck; this is the rule."),
    (
        "Accepted",
        "A model accepts a place where its probability of a boundary is above a half. “Both HMMs” keeps the places that both accept. The consensus takes one place for each boundary, and its bar is the chance that another crowd finds that again.",
    ),
];
