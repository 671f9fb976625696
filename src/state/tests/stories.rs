//! Particular sequences of events, each with what the user should find after it.

use crowdseg_analysis::project::Role;
use crowdseg_analysis::{Method, Stage};

use super::browser::{Browser, Pending};
use super::{at, drop_of, removal_of, small_example};
use crate::state::editing::{Edit, Trial};
use crate::state::effect::Effect;
use crate::state::event::Event;
use crate::state::history::Step;
use crate::state::keeping::Kept;
use crate::state::route::{Route, View};
use crate::state::status::Status;
use crate::state::stored::Shelf;

impl Browser {
    pub(super) fn with_conversation(tabs: usize) -> Self {
        let mut browser = Self::with_tabs(tabs);
        browser.act(0, drop_of("a"));
        browser
    }

    pub(super) fn act(&mut self, tab: usize, event: Event<String>) {
        self.send(tab, event);
        self.settle();
    }

    fn edit(&mut self, tab: usize, edit: Edit) {
        self.act(tab, Event::Edit(edit));
    }

    fn reviewed(&self, tab: usize) -> usize {
        self.tabs[tab].state.document().project.reviewed_sites()
    }

    fn changes(&self) -> String {
        self.tabs[0].state.shown_basis().provenance().summary().into()
    }
}

fn rule(at: crate::state::route::Site, is_accepted: bool) -> Edit {
    let rulings = vec![(at.site, Some(is_accepted))];
    Edit::Rule(at, rulings)
}

#[test]
fn a_rename_a_note_and_presentation_mode_refit_nothing() {
    let mut browser = Browser::with_conversation(1);
    browser.edit(0, Edit::Rename("ann".into(), Some("zoe".into())));
    browser.edit(0, Edit::Note(at("a", 3), "why".into()));
    browser.act(0, Event::Present(true));
    assert_eq!(browser.tabs[0].state.analysis().corpus().annotators(), ["Annotator 1", "Annotator 2", "Annotator 3"]);
    assert_eq!((browser.fits, &browser.computed[..]), (1, &[Stage::Consensus][..]));
    browser.edit(0, Edit::Try(Trial::Without("Annotator 3".into())));
    assert_eq!(browser.fits, 2);
    browser.edit(0, Edit::TakeBackTrials);
    assert_eq!(browser.fits, 2);
}

#[test]
fn a_stage_runs_once_and_after_those_that_it_needs() {
    let mut browser = Browser::with_conversation(1);
    for stage in [Stage::People, Stage::Systems, Stage::People] {
        browser.send(0, Event::Need(stage));
    }
    browser.edit(0, Edit::Rename("ann".into(), Some("zoe".into())));
    assert_eq!(browser.computed, [Stage::Consensus, Stage::Others, Stage::People, Stage::Systems]);
    assert!(browser.tabs[0].state.analysis().has(Stage::People) && !browser.tabs[0].state.is_computing());
}

#[test]
fn a_result_for_earlier_labels_is_not_taken_for_the_present_ones() {
    let mut browser = Browser::with_conversation(1);
    browser.send(0, Event::Need(Stage::Splits));
    let late = browser.tabs[0].pending.pop().unwrap();
    browser.edit(0, Edit::Try(Trial::Without("ann".into())));
    browser.tabs[0].pending.push(late);
    browser.settle();
    assert_eq!(browser.computed.last(), Some(&Stage::Splits));
    assert!(!browser.tabs[0].state.analysis().has(Stage::Splits));
}

#[test]
fn a_stopped_or_failed_stage_waits_for_the_user_and_holds_back_those_that_need_it() {
    for has_failed in [false, true] {
        let mut browser = Browser::with_conversation(1);
        let analysis = browser.tabs[0].state.analysis().clone();
        let failure = Event::Computed { analysis, stage: Stage::Others, outcome: Err("out of memory".into()) };
        browser.act(0, if has_failed { failure } else { Event::StopStage(Stage::Others) });
        browser.act(0, Event::Need(Stage::People));
        let state = &browser.tabs[0].state;
        assert_eq!((state.stopped_stages(), state.finished_stages()), (vec![Stage::Others], vec![Stage::Consensus]));
        assert_eq!(state.notices.alerts.len(), usize::from(has_failed));
        browser.act(0, Event::RestartStage(Stage::Others));
        assert!(browser.tabs[0].state.analysis().has(Stage::People));
        assert!(browser.tabs[0].state.notices.alerts.is_empty());
    }
}

#[test]
fn an_alert_goes_when_the_user_moves_on_and_not_before() {
    let outlives = |event| {
        let mut browser = Browser::with_conversation(1);
        browser.act(0, Event::Alert("That will not do.".into()));
        browser.act(0, event);
        !browser.tabs[0].state.notices.alerts.is_empty()
    };
    assert!(!outlives(Event::Edit(Edit::NeutralNames(true))) && !outlives(Event::Undo) && !outlives(Event::FitAgain));
    assert!(!outlives(Event::Plan(Box::default())) && !outlives(Event::Go(Route::to(View::Learn, None))));
    assert!(outlives(Event::Edit(Edit::Note(at("a", 3), "w".into()))) && outlives(Event::Need(Stage::People)));
}

#[test]
fn after_cancel_the_same_files_or_the_same_example_are_fitted() {
    let mut browser = Browser::with_conversation(1);
    browser.send(0, Event::Edit(Edit::Try(Trial::Without("ann".into()))));
    browser.act(0, Event::Cancel);
    assert_eq!(browser.tabs[0].state.status(), Status::Stopped);
    browser.send(0, drop_of("a"));
    let Some(Pending::Effect(Effect::Read { ticket, .. })) = browser.tabs[0].pending.pop() else { panic!("no read") };
    // Files that are all here already give no new intake.
    browser.act(0, Event::Read { ticket, outcome: Ok(Box::default()) });
    assert!(browser.tabs[0].state.is_up_to_date());

    browser.send(0, Event::OpenExample(small_example()));
    while !browser.tabs[0].state.is_fitting() || browser.tabs[0].state.status() == Status::Reading {
        browser.advance(0, 0);
    }
    browser.act(0, Event::Cancel);
    assert_eq!(browser.tabs[0].state.status(), Status::Stopped);
    browser.act(0, Event::OpenExample(small_example()));
    assert!(browser.tabs[0].state.is_up_to_date());
}

#[test]
fn an_idle_tab_follows_and_a_busy_one_asks() {
    let mut browser = Browser::with_conversation(2);
    browser.edit(1, rule(at("a", 1), true));
    browser.edit(0, rule(at("a", 2), true));
    assert_eq!([browser.reviewed(0), browser.reviewed(1)], [2, 2]);

    browser.send(0, Event::Edit(rule(at("a", 3), true)));
    browser.send(1, Event::Edit(rule(at("a", 4), true)));
    browser.send(1, Event::Edit(rule(at("a", 5), true)));
    browser.settle();
    browser.reload(1);
    browser.settle();
    assert_eq!((browser.tabs[1].state.kept(), browser.reviewed(1)), (Kept::Conflict, 4));
    browser.act(1, Event::OpenStored);
    assert_eq!((browser.tabs[1].state.kept(), browser.reviewed(1)), (Kept::Yes, 3));
    browser.act(1, Event::Undo);
    assert_eq!([browser.reviewed(0), browser.reviewed(1)], [4, 4]);
}

#[test]
fn forgetting_empties_every_tab_and_unticking_none() {
    let mut browser = Browser::with_conversation(2);
    browser.act(0, Event::Choose(Method::Final));
    browser.act(0, Event::Forget);
    assert_eq!(browser.tabs[0].state.preferences.method, Method::Consensus);
    assert!(!browser.tabs[1].state.has_results() && browser.tabs[1].state.notices.remarks[0].contains("forgot"));
    browser.act(1, Event::Undo);
    browser.act(0, Event::Keep(false));
    assert!(browser.stored().is_none());
    assert!(browser.tabs.iter().all(|tab| tab.state.has_results() && tab.state.has_unkept_work()));
}

#[test]
fn a_reload_before_the_storage_has_answered_keeps_a_note_and_the_choices() {
    let mut browser = Browser::with_conversation(1);
    browser.send(0, Event::Choose(Method::Final));
    browser.send(0, Event::Edit(Edit::Note(at("a", 3), "why".into())));
    browser.reload(0);
    browser.settle();
    assert_eq!(browser.stored().unwrap().project.review().note("a", 3), Some("why"));
    assert_eq!(browser.tabs[0].state.preferences.method, Method::Final);
}

#[test]
fn exclusions_are_no_trials_and_wait_for_their_data() {
    let mut browser = Browser::with_conversation(1);
    browser.edit(0, Edit::Roles(vec![("ann".into(), Some(Role::LeftOut))]));
    browser.edit(0, Edit::Try(Trial::Vote { at: at("a", 9), annotator: "bob".into(), marked: true }));
    assert_eq!(browser.changes(), "1 vote flipped and 1 annotator left out");
    browser.edit(0, Edit::TakeBackTrials);
    browser.edit(0, rule(at("a", 3), false));
    browser.act(0, removal_of("a"));
    browser.reload(0);
    browser.settle();
    let waiting = browser.tabs[0].state.own().project.waiting().into_iter().map(|waiting| waiting.text);
    assert_eq!(Vec::from_iter(waiting), ["ann is not in the files: left out", "a is not in the files: 1 decision"]);
    browser.act(0, drop_of("a"));
    assert_eq!((browser.changes().as_str(), browser.reviewed(0)), ("1 annotator left out", 1));
    assert!(browser.tabs[0].state.notices.remarks[0].contains("apply again"));
}

#[test]
fn a_voter_who_is_made_a_system_no_longer_sets_the_length_and_undo_is_one_step() {
    let grid = format!(
        "conversation,annotator,utterance,label\n{}",
        String::from_iter((1..=20).map(|at| format!("a,grid,{at},{}\n", at % 2)))
    );
    let length = |browser: &Browser| browser.tabs[0].state.analysis().conversations()[0].utterances;
    let mut browser = Browser::with_conversation(1);
    browser.act(0, Event::AddFiles(vec![("grid.csv".into(), grid.clone())]));
    browser.edit(0, Edit::MakeSystems(vec!["grid".into()]));
    assert_eq!(length(&browser), 12);
    browser.act(0, Event::Undo);
    assert_eq!((length(&browser), browser.changes().as_str()), (20, ""));

    browser.act(0, Event::Undo);
    browser.act(0, Event::AddSystems(vec![("grid.csv".into(), grid)]));
    assert_eq!((length(&browser), browser.tabs[0].state.analysis().corpus().systems()), (12, vec!["grid"]));
    assert!(browser.tabs[0].state.as_shown().command(Method::default()).line.contains("--system grid"));
}

#[test]
fn a_merged_person_plays_one_part() {
    let of = |name: &str, conversation: &str| {
        let text =
            format!("conversation,annotator,utterance,label\n{conversation},{name},1,1\n{conversation},{name},12,1\n");
        Event::AddFiles(vec![(format!("{name}.csv"), text)])
    };
    let mut browser = Browser::with_conversation(1);
    for event in [of("anne", "bb"), of("dee", "bb"), of("truth", "bb")] {
        browser.act(0, event);
    }
    browser.edit(0, Edit::Rename("truth".into(), Some("bob".into())));
    assert!(browser.tabs[0].state.notices.refusal.as_ref().unwrap().contains("different roles"));

    browser.edit(0, Edit::Rename("anne".into(), Some("ann".into())));
    for name in ["ann", "anne"] {
        for (role, references) in [(Role::LeftOut, &["truth"][..]), (Role::Reference, &["ann", "truth"])] {
            browser.edit(0, Edit::Roles(vec![(name.into(), Some(role))]));
            let corpus = browser.tabs[0].state.analysis().corpus();
            assert_eq!((corpus.annotators(), &corpus.references()[..]), (vec!["bob", "cy", "dee"], references));
            browser.edit(0, Edit::Roles(vec![("ann".into(), None)]));
            assert!(browser.tabs[0].state.own().project.edits.roles.is_empty());
        }
    }
}

#[test]
fn from_disk_work_outlives_a_reload_and_the_first_piece_asks_once() {
    let asks = |browser: &Browser| browser.tabs[0].state.asks_whether_to_keep();
    let mut browser = Browser::on_disk(2);
    browser.act(0, drop_of("a"));
    assert!(!asks(&browser) && !browser.tabs[0].state.has_unkept_work());
    browser.edit(0, rule(at("a", 3), true));
    browser.reload(0);
    browser.settle();
    assert!(asks(&browser) && browser.reviewed(0) == 1);
    assert!(browser.stored().is_none() && !browser.tabs[1].state.own().has_data());

    browser.act(0, Event::KeepInTab);
    browser.edit(0, rule(at("a", 4), true));
    browser.reload(0);
    browser.settle();
    assert!(!asks(&browser) && browser.tabs[0].state.has_unkept_work() && browser.reviewed(0) == 2);
}

#[test]
fn from_disk_work_moves_between_the_shelves_and_another_tabs_stays_its_own() {
    let mut browser = Browser::on_disk(2);
    browser.act(0, drop_of("a"));
    browser.act(1, drop_of("bb"));
    browser.edit(0, rule(at("a", 3), true));
    browser.act(0, Event::Keep(true));
    assert!(browser.stored_on(Shelf::Tab, 0).is_none());
    assert_eq!([0, 1].map(|tab| browser.tabs[tab].state.kept()), [Kept::Yes, Kept::InTab]);
    browser.reopen(0);
    browser.reload(1);
    browser.settle();
    assert_eq!([browser.reviewed(0), browser.reviewed(1)], [1, 0]);

    browser.act(0, Event::Keep(false));
    browser.reload(0);
    browser.settle();
    assert!(browser.stored().is_none() && browser.reviewed(0) == 1);
}

#[test]
fn a_merge_of_two_who_differ_is_refused() {
    let mut browser = Browser::with_conversation(1);
    browser.edit(0, Edit::Rename("bob".into(), Some("ann".into())));
    let state = &browser.tabs[0].state;
    assert!(state.notices.refusal.as_ref().unwrap().contains("cannot be one person"));
    assert!(state.document().project.edits.names.is_empty());
}

#[test]
fn in_learn_undo_and_paste_leave_the_files_alone() {
    let mut browser = Browser::with_conversation(1);
    browser.act(0, Event::Go(Route::to(View::Learn, None)));
    browser.act(0, Event::Play(Step::single("a flip"), "flip=1".into()));
    (0..3).for_each(|_| browser.act(0, Event::Undo));
    browser.act(0, Event::Paste(vec![("pasted.txt".into(), "x".into())]));
    assert_eq!(browser.tabs[0].state.route.query, "");
    assert_eq!(browser.stored().unwrap().intake.files.len(), 1);
}

#[test]
fn an_example_keeps_its_decisions_when_files_come_and_after_a_reload() {
    let mut browser = Browser::with_tabs(1);
    browser.act(0, Event::OpenExample(small_example()));
    let name = browser.tabs[0].state.analysis().conversations()[0].name.clone();
    browser.edit(0, rule(at(&name, 2), false));
    browser.act(0, drop_of("a"));
    browser.reload(0);
    browser.act(0, Event::OpenExample(small_example()));
    assert_eq!(browser.reviewed(0), 1);
    assert_eq!(browser.tabs[0].state.unkept_examples(), ["Stargazer"]);
}

#[test]
fn changes_to_files_queue_up_and_can_all_be_undone() {
    let mut browser = Browser::with_tabs(1);
    (1..=8).for_each(|length| browser.send(0, drop_of(&"x".repeat(length))));
    browser.act(0, removal_of("xx"));
    assert_eq!(browser.tabs[0].state.analysis().conversations().len(), 7);
    (0..9).for_each(|_| browser.act(0, Event::Undo));
    assert!(browser.stored().is_none());
}
