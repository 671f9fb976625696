//! What must hold after any events at all, in any order.

use std::collections::BTreeSet;

use crowdseg_analysis::project::Role;
use crowdseg_analysis::{Analysis, Method, Project, Scope, Stage, tables};
use crowdseg_formats::Cell;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::browser::Browser;
use super::{PEOPLE, at, drop_of, removal_of, small_example};
use crate::state::State;
use crate::state::editing::{Edit, Trial};
use crate::state::event::Event;
use crate::state::history::Step;
use crate::state::keeping::Kept;
use crate::state::route::{Route, View};
use crate::state::stored::Shelf;

const CONVERSATIONS: [&str; 3] = ["a", "bb", "ccc"];
/// Few, so that events often meet at one.
const SITES: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Drop,
    Remove,
    Rule,
    Note,
    Try,
    TakeBack,
    Edit,
    Undo,
    Redo,
    Example,
    Look,
    Stage,
    Cancel,
    Keep,
    Forget,
    OpenStored,
    ReplaceStored,
    Reload,
    Close,
    Fail,
    Advance,
    Settle,
}

/// Each action as often as it should be drawn.
fn actions() -> Vec<Action> {
    use Action::*;
    let rare = [Remove, TakeBack, Redo, Example, Cancel, Keep, Forget, OpenStored, ReplaceStored, Close, Fail];
    [
        &rare[..],
        &[Undo, Look, Stage, Edit, Reload].repeat(2),
        &[Drop, Rule, Note, Try, Settle].repeat(4),
        &[Advance; 24],
    ]
    .concat()
}

/// Decisions and notes, as texts.
fn review(project: &Project) -> BTreeSet<String> {
    let review = project.review();
    let mut items = BTreeSet::new();
    // Not those of the corpus, which an example lacks until it is opened again.
    for name in CONVERSATIONS.into_iter().chain([small_example().title]) {
        for site in 0..SITES {
            items.extend(review.decision(name, site).map(|is_accepted| format!("{name} {site} {is_accepted}")));
            items.extend(
                review.note(name, site).filter(|note| !note.is_empty()).map(|note| format!("{name} {site} {note}")),
            );
        }
    }
    items
}

fn review_in(state: &State<String>) -> BTreeSet<String> {
    let examples = state.work.examples.values().map(|history| history.present());
    examples.chain([state.own()]).flat_map(|document| review(&document.project)).collect()
}

/// The user's event, if the action is one. `pick` chooses among its kinds and targets.
fn event(action: Action, pick: usize, state: &State<String>) -> Option<Event<String>> {
    let conversations = state.analysis().conversations();
    let site = conversations.get(pick % conversations.len().max(1)).map(|it| at(&it.name, (pick / 3) as u32 % SITES));
    let person = PEOPLE[pick / 5 % 3].to_owned();
    let flag = pick % 2 == 1;
    Some(match (action, pick / 16 % 4) {
        (Action::Drop, _) => drop_of(CONVERSATIONS[pick % 3]),
        (Action::Remove, _) => removal_of(CONVERSATIONS[pick % 3]),
        (Action::Rule, kind) => {
            let at = site?;
            let rulings = vec![(at.site, (kind > 0).then_some(flag))];
            Event::Edit(Edit::Rule(at, rulings))
        }
        (Action::Note, _) => Event::Edit(Edit::Note(site?, format!("note {pick}"))),
        (Action::Try, 0 | 1) => Event::Edit(Edit::Try(Trial::Vote { at: site?, annotator: person, marked: flag })),
        (Action::Try, 2) => Event::Edit(Edit::Try(Trial::Without(person))),
        (Action::Try, _) => Event::Edit(Edit::Try(Trial::Threshold(if flag { 0.5 } else { 0.9 }))),
        (Action::TakeBack, 0) => Event::Edit(Edit::TakeBackTrials),
        (Action::TakeBack, _) => Event::Edit(Edit::TakeBack(state.basis().project.differences().pop()?)),
        (Action::Edit, 1) if pick.is_multiple_of(3) => Event::Edit(Edit::MakeSystems(vec![person])),
        (Action::Edit, 1) if flag => Event::Edit(Edit::Group(vec![("team".into(), vec![person])])),
        (Action::Edit, 1) => Event::Edit(Edit::Ungroup),
        (Action::Edit, 0) => Event::Edit(Edit::Rename(person, Some(["zoe", "ann"][pick % 2].into()))),
        (Action::Edit, 2) => Event::Edit(Edit::Roles(vec![(person, flag.then_some(Role::Reference))])),
        (Action::Edit, _) => {
            let mut settings = state.document().project.settings.clone();
            settings.pooled = flag;
            settings.grain = [-1.0, 0.0, 1.0][pick % 3];
            settings.near = pick as u32 / 7 % 3;
            Event::Edit(Edit::Settings("pooling", Box::new(settings)))
        }
        (Action::Undo, _) => Event::Undo,
        (Action::Redo, _) => Event::Redo,
        (Action::Example, 0 | 1) => Event::OpenExample(small_example()),
        (Action::Example, _) => Event::CloseExample,
        (Action::Look, 0) => Event::Present(flag),
        (Action::Look, 1) if state.screen() == View::Learn => Event::Play(Step::single("a flip"), pick.to_string()),
        (Action::Look, 1) => Event::Go(Route::to(View::Learn, None)),
        (Action::Look, _) => Event::Go(Route::to(View::Overview, None)),
        (Action::Stage, 0) => Event::StopStage(Stage::Consensus),
        (Action::Stage, 1) => Event::RestartStage(Stage::Consensus),
        (Action::Stage, _) => Event::Need(if flag { Stage::Others } else { Stage::Splits }),
        (Action::Cancel, _) => Event::Cancel,
        (Action::Keep, kind) => Event::Keep(kind > 0),
        (Action::Forget, _) => Event::Forget,
        (Action::OpenStored, _) => Event::OpenStored,
        (Action::ReplaceStored, _) => Event::ReplaceStored,
        _ => return None,
    })
}

/// The browser, and every decision and note that must still be somewhere in it.
struct Run {
    browser: Browser,
    alive: BTreeSet<String>,
}

impl Run {
    fn stored(&self) -> BTreeSet<String> {
        self.browser.stored().map(|document| review(&document.project)).unwrap_or_default()
    }

    fn act(&mut self, action: Action, tab: usize, pick: usize) {
        let state = &self.browser.tabs[tab].state;
        let before = review_in(state);
        let own_before = review(&state.own().project);
        let warns = state.has_unkept_work();
        // Even a user who ignores the warning loses nothing to a reload while only small changes are being stored.
        let is_noted = state.kept() == Kept::Storing && state.is_keeping_on() && !self.browser.is_failing;
        let is_noted = is_noted && self.browser.stored().is_some_and(|stored| stored.files_id == state.own().files_id);
        let is_noted = is_noted && self.browser.tabs.iter().all(|tab| !tab.state.keeping.is_storing_files());
        let keeps_examples = state.is_keeping_on();
        let target = event(action, pick, state);
        let place = match &target {
            Some(Event::Edit(Edit::Rule(at, _) | Edit::Note(at, _))) => format!("{} {} ", at.conversation, at.site),
            _ => String::new(),
        };

        let mut may_go = BTreeSet::new();
        match action {
            Action::Advance => return self.advance(tab, pick),
            Action::Settle => return self.settle(),
            Action::Fail => self.browser.is_failing = pick.is_multiple_of(3),
            Action::Reload | Action::Close => {
                let is_reload = action == Action::Reload;
                may_go.extend(own_before.iter().filter(|_| warns && !(is_reload && is_noted)).cloned());
                may_go.extend(before.difference(&own_before).filter(|_| !(is_reload && keeps_examples)).cloned());
                if is_reload {
                    self.browser.reload(tab)
                } else {
                    self.browser.reopen(tab)
                }
                while self.browser.tabs[tab].state.is_busy() {
                    self.browser.advance(tab, 0);
                }
            }
            _ => target.into_iter().for_each(|event| self.browser.send(tab, event)),
        }

        let after = review_in(&self.browser.tabs[tab].state);
        let gone = before.difference(&after).cloned();
        match action {
            Action::Rule => may_go.extend(gone.filter(|item| item.starts_with(&place) && !item.contains("note"))),
            Action::Note => may_go.extend(gone.filter(|item| item.starts_with(&place) && item.contains("note"))),
            Action::Undo | Action::Redo | Action::OpenStored => may_go.extend(gone),
            Action::Forget | Action::ReplaceStored => {
                may_go.extend(gone.chain(self.stored().difference(&after).cloned()))
            }
            // What no tab has open goes with the storage.
            Action::Keep if !self.browser.tabs[tab].state.is_keeping_on() => {
                may_go.extend(self.stored().difference(&after).cloned())
            }
            Action::Reload | Action::Close if !self.browser.tabs[tab].state.is_keeping_on() => may_go.extend(gone),
            _ => {}
        }
        if !matches!(action, Action::Reload | Action::Close) {
            self.alive.extend(after.difference(&before).filter(|_| !place.is_empty()).cloned());
        }
        self.alive.retain(|item| !may_go.contains(item));
        self.check_nothing_is_lost();
    }

    fn advance(&mut self, tab: usize, which: usize) {
        self.browser.advance(tab, which);
        self.check_nothing_is_lost();
    }

    fn settle(&mut self) {
        for _ in 0..10_000 {
            let Some(tab) = self.browser.tabs.iter().position(|tab| !tab.pending.is_empty()) else { return };
            self.advance(tab, 0);
        }
        panic!("the tabs never come to rest");
    }

    fn check_nothing_is_lost(&self) {
        let mut present = self.stored();
        present.extend(self.browser.tabs.iter().flat_map(|tab| review_in(&tab.state)));
        assert_eq!(self.alive.difference(&present).next(), None, "lost");
    }

    fn check_undo_then_redo(&mut self, tab: usize) {
        let look = |state: &State<String>| (state.document().clone(), state.route.clone(), state.next_steps());
        let before = look(&self.browser.tabs[tab].state);
        if before.2.undo.is_some() {
            self.browser.send(tab, Event::Undo);
            self.browser.send(tab, Event::Redo);
            assert!(look(&self.browser.tabs[tab].state) == before);
        }
    }

    fn check_at_rest(&mut self) {
        self.browser.is_failing = false;
        for tab in 0..2 {
            self.browser.send(tab, Event::LeaveNote);
            self.browser.send(tab, Event::FitAgain);
            self.browser.send(tab, Event::RestartStage(Stage::Consensus));
            self.browser.focus(tab);
        }
        self.settle();
        for tab in &self.browser.tabs {
            let state = &tab.state;
            assert!(!state.is_busy() && !state.status().is_busy());
            let mut project = state.document().project.clone();
            project.edits.neutral_names |= state.preferences.presenting;
            assert_eq!(state.has_results(), project.analysis().corpus().annotations().next().is_some());
            if state.has_results() {
                assert!(!state.is_computing());
                assert_eq!(cells(state.analysis()), fresh_cells(project.analysis()));
                assert_eq!(state.analysis().review(), &project.review());
                let baseline = state.baseline().expect("a baseline").with_review(Default::default());
                assert_eq!(cells(&baseline), fresh_cells(Analysis::of(project.without_trials().input())));
            }
            match state.kept() {
                Kept::Yes => {
                    assert!(self.browser.stored().map_or(state.own().is_empty(), |stored| stored == *state.own()
                        && stored.project == state.own().project))
                }
                Kept::Off => {
                    assert!(self.browser.stored().is_none() && state.has_unkept_work() == state.own().has_work())
                }
                Kept::Conflict => assert!(state.has_unkept_work() || !state.own().has_work()),
                other => panic!("{other:?} at rest"),
            }
        }
    }
}

/// The labels, and every method's numbers at every site, from the results that are in.
fn cells(analysis: &Analysis) -> Vec<Cell> {
    let scope = Scope::whole(analysis, Method::default());
    let tables = ["labels", "sites", "boundaries"].map(|name| tables::find(name).unwrap().build(&scope));
    tables.iter().flat_map(|table| table.rows().flatten()).collect()
}

fn fresh_cells(analysis: Analysis) -> Vec<Cell> {
    analysis.compute(Stage::Consensus, &mut |_| ());
    cells(&analysis)
}

/// From disk, whatever is under way: a reload keeps every decision and note on files that have been stored.
fn reloads_from_disk_lose_nothing(steps: Vec<(Action, usize, usize)>) {
    let mut browser = Browser::on_disk(2);
    (0..2).for_each(|tab| browser.send(tab, drop_of("a")));
    browser.settle();
    for (action, tab, pick) in steps {
        let state = &browser.tabs[tab].state;
        match action {
            Action::Advance => browser.advance(tab, pick),
            Action::Settle => browser.settle(),
            // Only one tab keeps its work beyond itself, so that neither follows the other.
            Action::Keep if tab == 0 => browser.send(tab, Event::Keep(pick % 2 == 0)),
            Action::Rule | Action::Note => event(action, pick, state).into_iter().for_each(|it| browser.send(tab, it)),
            Action::Reload => {
                let before = review(&state.own().project);
                browser.reload(tab);
                browser.settle();
                assert_eq!(review(&browser.tabs[tab].state.own().project), before);
                assert!(matches!(browser.tabs[tab].state.kept(), Kept::Yes | Kept::InTab));
            }
            _ => {}
        }
    }
    browser.settle();
    for (tab, own) in browser.tabs.iter().enumerate() {
        let shelf = if own.state.is_keeping_on() { Shelf::Shared } else { Shelf::Tab };
        assert!(browser.stored_on(shelf, tab).as_ref() == Some(own.state.own()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_events_lose_work_or_leave_stale_results(
        steps in prop::collection::vec((prop::sample::select(actions()), 0..2usize, 0..960usize), 0..120),
    ) {
        let mut run = Run { browser: Browser::with_tabs(2), alive: BTreeSet::new() };
        for (action, tab, pick) in steps {
            run.act(action, tab, pick);
            if action == Action::Look {
                run.check_undo_then_redo(tab);
            }
        }
        run.check_undo_then_redo(0);
        run.check_at_rest();
    }

    #[test]
    fn nor_does_a_reload_from_disk(
        steps in prop::collection::vec((prop::sample::select([actions(), vec![Action::Keep; 4]].concat()), 0..2usize, 0..960usize), 0..120),
    ) {
        reloads_from_disk_lose_nothing(steps);
    }
}
