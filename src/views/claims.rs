//! Each claim of the two papers beside the open corpus.

use crowdseg_analysis::questions::claims::{self, Claim, Outcome, Verdict};
use crowdseg_analysis::questions::people::consistency::MOST_UNASKED;
use crowdseg_analysis::{Scope, Stage, tables};
use leptos::prelude::*;

use super::answer::CrowdWarnings;
use super::widgets::{Card, Finding, Staged, Toggle, say};
use crate::session::{Session, session};
use crate::state::route::Route;

fn stages_of(claim: &Claim) -> impl Iterator<Item = Stage> {
    [Stage::Consensus].into_iter().chain(claim.stages.iter().copied())
}

fn outcome_of(session: Session, claim: &'static Claim) -> Memo<Option<Outcome>> {
    Memo::new(move |_| {
        // Asking is what has this run again when a stage comes in.
        stages_of(claim).for_each(|stage| _ = session.has(stage));
        claim.outcome(&session.analysis.read())
    })
}

#[component]
pub fn Claims() -> impl IntoView {
    let session = session();
    let shows_rules = RwSignal::new(false);
    let mut outcomes = Vec::new();
    let sections = claims::ALL.map(|(source, claims)| {
        let row = |claim| {
            let outcome = outcome_of(session, claim);
            outcomes.push(outcome);
            view! { <Row claim outcome shows_rules /> }
        };
        let rows = claims.iter().map(row).collect_view();
        view! {
            <Card title=source>
                <table class="claims" aria-label=source>
                    <thead>
                        <tr>
                            {["Claim", "In the paper", "Here", "Verdict"]
                                .map(|heading| view! { <th scope="col">{heading}</th> })}
                        </tr>
                    </thead>
                    <tbody>{rows}</tbody>
                </table>
            </Card>
        }
    });
    let verdicts = Memo::new(move |_| Vec::from_iter(outcomes.iter().map(|outcome| Some(outcome.get()?.verdict))));
    let table = move || {
        tables::find("claims")
            .expect("it is listed")
            .build(&Scope::whole(&session.analysis.read(), session.method.get()))
    };
    let is_waiting = move || verdicts.read().contains(&None);
    view! {
        <h1>"Do the papers' claims hold here?"</h1>
        <CrowdWarnings />
        <Finding text=move || claims::summary(&verdicts.read()) />
        <div class="toolbar">
            <Toggle label="Show the rule behind each verdict" is_on=shows_rules />
            <button disabled=is_waiting on:click=move |_| session.save_csv("claims".into(), table())>
                "Download as CSV"
            </button>
        </div>
        {sections}
        <p class="caption">
            "The papers studied fifty telephone calls and twenty spoken narratives. A claim that does not hold on other \
             material may still be true of theirs. The rules are crowdseg's own. Each verdict links to its evidence."
        </p>
    }
}

#[component]
fn Row(claim: &'static Claim, outcome: Memo<Option<Outcome>>, shows_rules: RwSignal<bool>) -> impl IntoView {
    let session = session();
    let asked = RwSignal::new(false);
    let is_slow = Memo::new(move |_| {
        claim.stages.contains(&Stage::Consistency) && session.analysis.read().corpus().annotators().len() > MOST_UNASKED
    });
    let awaited = Memo::new(move |_| stages_of(claim).find(|&stage| !session.has(stage)));
    let here = move || match (outcome.get(), awaited.get()) {
        (None, _) if is_slow.get() && !asked.get() => {
            view! { <button on:click=move |_| asked.set(true)>"Run this slow test"</button> }.into_any()
        }
        (None, Some(stage)) => view! { <Staged stage>""</Staged> }.into_any(),
        (outcome, _) => outcome.map(|outcome| outcome.here).into_any(),
    };
    let verdict = move || {
        let verdict = outcome.get()?.verdict;
        let look = match verdict {
            Verdict::Holds => "verdict holds",
            Verdict::Partly => "verdict partly",
            Verdict::Fails => "verdict fails",
            Verdict::CannotTell => "verdict",
        };
        Some(view! {
            <a class=look href=Route::parse(claim.view).href()>
                {verdict.label()}
            </a>
        })
    };
    view! {
        <tr>
            <th scope="row">
                {say(claim.says)} <small hidden=move || !shows_rules.get()>"Rule: " {say(claim.rule)}</small>
            </th>
            <td class="there">{claim.there}</td>
            <td class="here">{here}</td>
            <td>{verdict}</td>
        </tr>
    }
}
