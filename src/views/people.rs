//! Who deserves a second look, and leaving them out by a rule.

use crowdseg_analysis::Stage;
use crowdseg_analysis::project::exclusion::{self, FLAGS, Flag, Rule};
use crowdseg_analysis::questions::people::standings;
use crowdseg_analysis::words::{capitalised, count, list};
use leptos::prelude::*;

use super::widgets::{Card, Check, Finding, Fold, NamedFigure, NamedTable, NumberField, say};
use crate::session::session;
use crate::state::editing::Edit;

const MOST_PREVIEWED: usize = 30;

#[component]
pub fn Verdict() -> impl IntoView {
    let session = session();
    let people = Memo::new(move |_| standings::named(&session.analysis.read()).unwrap_or_default());
    view! {
        <Finding text=move || standings::lowest(&people.read()).unwrap_or_default() />
        <p class="second-look">{move || standings::second_look(&people.read())}</p>
    }
}

#[component]
pub fn People() -> impl IntoView {
    view! {
        <NamedFigure
            name="people"
            title="Each annotator against the others"
            alt="Each annotator's score with its interval, the best first. The table above gives the scores."
            caption="Where two people's intervals overlap widely, the data cannot tell them apart. If someone is steadily early or \
            late, that is allowed for. The grey tick is what their marks would score by chance."
        />
        <Fold title="The scores in detail">
            <NamedTable
                name="people"
                title="Annotators against the others"
                caption="A p of .01 or less means that someone agrees with the others better than chance. Weight is what their vote \
                counts for in the consensus. The agreement index is 1 where someone marks the very places that most others \
                mark, and 0 where they mark those that fewest do."
            />
            <NamedTable name="agreement_index" title=say("Agreement index in each conversation") />
        </Fold>
    }
}

/// It stands outside the stage, so that the rule and the focus outlive the results that it changes.
#[component]
pub fn Exclusion() -> impl IntoView {
    let session = session();
    // Someone who is steadily late still finds the boundaries.
    let flags = FLAGS.map(|flag| flag.0).into_iter().filter(|&flag| flag != Flag::Off).collect();
    let rule = RwSignal::new(Rule { flags, least_index: None });
    let people =
        move || if session.has(Stage::People) { standings::named(&session.whole_analysis.read()) } else { None };
    let caught = Memo::new(move |_| {
        let people = people().filter(|_| !session.is_busy.get())?;
        let names = Vec::from_iter(rule.read().catches(&people).into_iter().map(String::from));
        Some((names, exclusion::names(&people).len()))
    });
    let number = move || caught.read().as_ref().map_or(0, |(names, _)| names.len());
    let preview = move || match caught.get() {
        None => "Waiting for the scores…".into(),
        Some((names, _)) if names.is_empty() => "This rule leaves nobody out.".into(),
        Some((names, all)) => {
            let has_conditions = session.whole_analysis.read().has_conditions();
            let reach = if has_conditions { " Whoever it catches in one condition is left out of all." } else { "" };
            format!("This rule leaves out {} of {all}: {}.{reach}", names.len(), list(&names, MOST_PREVIEWED))
        }
    };
    let apply = move |_| {
        if let Some(people) = people().filter(|_| number() > 0) {
            session.edit(Edit::Exclude(rule.get(), people.into()));
        }
    };
    let check = move |(flag, _, words): (Flag, &str, &str)| {
        let change =
            move |on| rule.update(|rule| _ = if on { rule.flags.insert(flag) } else { rule.flags.remove(&flag) });
        view! { <Check label=capitalised(words) value=move || rule.read().flags.contains(&flag) on_change=change /> }
    };
    view! {
        <Card
            title=move || {
                if session.whole_analysis.read().has_conditions() {
                    "Leave out whoever, in any condition…"
                } else {
                    "Leave out whoever…"
                }
            }
            caption="Undo takes this back. The methods paragraph will state your rule. Choose the rule before you look at \
            what it does to your results: leaving out those who disagree always raises agreement."
        >
            <div class="toolbar spaced">
                {FLAGS.map(check)}
                <NumberField
                    label="Scored an agreement index below"
                    value=move || rule.read().least_index
                    on_change={move |to: Option<f64>| {
                        rule.write().least_index = to.filter(|to| (0.0..=1.0).contains(to));
                    }}
                    placeholder="0 to 1"
                    live=true
                />
            </div>
            <div class="advice">
                <p role="status">{preview}</p>
                <button aria-disabled=move || (number() == 0).to_string() on:click=apply>
                    {move || format!("Leave out {}", count(number(), "annotator"))}
                </button>
            </div>
        </Card>
    }
}
