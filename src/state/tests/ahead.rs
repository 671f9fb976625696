//! Stages that are computed before any view asks for them.

use crowdseg_analysis::Stage;

use super::browser::Browser;
use crate::state::State;
use crate::state::editing::{Edit, Trial};
use crate::state::effect::Effect;
use crate::state::event::Event;
use crate::state::route::{Route, View};

/// What an event does about stages.
#[derive(Debug, Default, PartialEq)]
struct Reaction {
    started: Vec<Stage>,
    stopped: Vec<Stage>,
    awaits_quiet: bool,
}

fn react(state: &mut State<String>, event: Event<String>) -> Reaction {
    let mut reaction = Reaction::default();
    for effect in state.reduce(event, 0.0) {
        match effect {
            Effect::Compute { stage, .. } => reaction.started.push(stage),
            Effect::StopComputing(stage) => reaction.stopped.push(stage),
            Effect::AwaitQuiet => reaction.awaits_quiet = true,
            _ => {}
        }
    }
    reaction
}

fn on_overview(mut browser: Browser) -> State<String> {
    browser.act(0, Event::Go(Route::to(View::Overview, None)));
    browser.tabs.remove(0).state
}

/// With the agreement under way.
fn working_ahead() -> State<String> {
    let mut state = on_overview(Browser::with_conversation(1));
    assert_eq!(react(&mut state, Event::Quiet).started, [Stage::Agreement]);
    state
}

fn finish(state: &mut State<String>, stage: Stage) -> Reaction {
    let analysis = state.analysis().clone();
    analysis.compute(stage, &mut |_| ());
    let outcome = Ok(analysis.result(stage).unwrap());
    react(state, Event::Computed { analysis, stage, outcome })
}

#[test]
fn one_stage_follows_another_whenever_it_is_quiet_and_none_counts_as_computing() {
    let mut state = working_ahead();
    assert!(!state.is_computing());
    assert_eq!(react(&mut state, Event::Quiet), Reaction::default());
    assert_eq!(finish(&mut state, Stage::Agreement), Reaction { awaits_quiet: true, ..Reaction::default() });
    while let [stage] = react(&mut state, Event::Quiet).started[..] {
        assert!(!state.is_computing());
        finish(&mut state, stage);
    }
    assert!([Stage::People, Stage::Consistency, Stage::Stability].iter().all(|&stage| state.analysis().has(stage)));
    assert!(!state.analysis().has(Stage::Influence));
    assert_eq!(react(&mut state, Event::DismissAlerts), Reaction::default());
}

#[test]
fn a_view_takes_over_the_stage_that_it_needs() {
    let mut state = working_ahead();
    assert_eq!(react(&mut state, Event::Need(Stage::Agreement)), Reaction::default());
    assert!(state.is_computing());
}

#[test]
fn it_gives_way_to_another_stage_and_is_taken_up_again() {
    let mut state = working_ahead();
    let reaction = react(&mut state, Event::Need(Stage::Splits));
    assert_eq!(
        reaction,
        Reaction { started: vec![Stage::Splits], stopped: vec![Stage::Agreement], awaits_quiet: false }
    );
    assert_eq!(react(&mut state, Event::Quiet), Reaction::default());
    assert!(finish(&mut state, Stage::Splits).awaits_quiet);
    assert_eq!(react(&mut state, Event::Quiet).started, [Stage::Agreement]);
}

#[test]
fn it_gives_way_to_a_refit_and_to_a_view_without_results() {
    for event in [Event::Edit(Edit::Try(Trial::Without("ann".into()))), Event::Go(Route::to(View::Learn, None))] {
        let mut state = working_ahead();
        assert_eq!(react(&mut state, event).stopped, [Stage::Agreement]);
        assert_eq!(react(&mut state, Event::Quiet), Reaction::default());
    }
}

#[test]
fn a_failure_is_silent_and_is_tried_again_only_for_a_view() {
    let mut state = working_ahead();
    let analysis = state.analysis().clone();
    react(&mut state, Event::Computed { analysis, stage: Stage::Agreement, outcome: Err("out of memory".into()) });
    assert!(state.notices.alerts.is_empty() && state.stopped_stages().is_empty());
    assert_eq!(react(&mut state, Event::Quiet).started, [Stage::Splits]);
    assert_eq!(react(&mut state, Event::Need(Stage::Agreement)).started, [Stage::Agreement]);
}

#[test]
fn nothing_is_computed_ahead_once_the_user_has_stopped_a_stage() {
    let mut state = on_overview(Browser::with_conversation(1));
    react(&mut state, Event::StopStage(Stage::HeldOut));
    assert_eq!(react(&mut state, Event::Quiet), Reaction::default());
}

#[test]
fn nothing_is_computed_ahead_for_a_huge_crowd() {
    let rows = (0..501).flat_map(|who| (1..=4).map(move |at| format!("talk,p{who},{at},{}\n", u8::from(at == 2))));
    let text = format!("conversation,annotator,utterance,label\n{}", String::from_iter(rows));
    let mut browser = Browser::with_tabs(1);
    browser.act(0, Event::AddFiles(vec![("crowd.csv".into(), text)]));
    let mut state = on_overview(browser);
    assert!(state.analysis().has(Stage::Consensus));
    assert_eq!(react(&mut state, Event::Quiet), Reaction::default());
}
