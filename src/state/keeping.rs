//! Keeping the browser's storage in step with the user's own work, and this tab in step with the others.
//!
//! Every write names the revision that it replaces, and is refused if another tab has written since. A tab with
//! nothing of its own to store follows what it finds; any other asks.
//!
//! All pages that are opened from disk share one storage, so there the work lies on the tab's own, sealed shelf until
//! the user wants it kept beyond the tab. It leaves one shelf only once the other has it.

use super::State;
use super::document::{Bytes, Document};
use super::effect::{Effect, Write};
use super::history::{History, Step};
use super::stored::{Journal, Question, Shelf, Tab, revision_of};

/// What a shelf holds.
#[derive(Clone, Default)]
pub struct Found<C> {
    pub shelf: Shelf,
    /// Empty if it holds nothing.
    pub revision: String,
    pub document: Option<Document<C>>,
    pub unopened: Option<Unopened<C>>,
}

/// Stored data that this version cannot open. It stays until the user replaces it.
#[derive(Clone, PartialEq)]
pub struct Unopened<C> {
    pub cause: String,
    pub files: Vec<(String, C)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Written {
    Done,
    /// Another tab has written since.
    Refused,
}

/// Whether a reload would bring back the user's own work.
#[derive(Clone, Debug, PartialEq)]
pub enum Kept {
    Opening,
    Storing,
    Yes,
    /// For as long as the tab lasts.
    InTab,
    /// Not wanted.
    Off,
    /// The browser holds other work, and nothing is stored until the user chooses.
    Conflict,
    /// The browser holds work that cannot be opened, for this reason.
    Unopened(String),
    /// Storage is full or denied, for this reason.
    Failed(String),
}

impl Kept {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Opening => "opening",
            Self::Storing => "storing",
            Self::Yes => "yes",
            Self::InTab => "tab",
            Self::Off => "off",
            Self::Conflict => "conflict",
            Self::Unopened(_) => "unopened",
            Self::Failed(_) => "failed",
        }
    }
}

#[derive(Clone, Default)]
enum Activity<C> {
    #[default]
    Starting,
    Opening,
    Idle,
    Loading,
    Writing(Box<Write<C>>),
}

#[derive(Clone, Default)]
pub(super) struct Keeping<C> {
    /// The user's choice, which all tabs share.
    keep: Option<bool>,
    is_on_disk: bool,
    /// Where the work should lie.
    shelf: Shelf,
    /// The shelf that it is leaving, until it lies on the other.
    left: Option<Found<C>>,
    pub question: Question,
    has_asked_to_persist: bool,
    /// What a reload opens where nothing is stored: a saved page's project, or nothing.
    origin: Document<C>,
    /// What the storage held when this tab last read or wrote it.
    pub found: Found<C>,
    activity: Activity<C>,
    may_be_behind: bool,
    is_in_conflict: bool,
    failure: Option<String>,
    /// What could not be written, and is not tried again until something changes.
    given_up: Option<Option<Document<C>>>,
    /// What this tab had not yet stored before it was reloaded.
    journal: Option<Journal>,
    /// What was last downloaded whole.
    pub saved: Option<Document<C>>,
}

impl<C: Bytes> Keeping<C> {
    pub fn new(keep: Option<bool>, is_on_disk: bool, tab: &Tab) -> Self {
        Self { keep, is_on_disk, journal: tab.journal.clone(), question: tab.keep_question, ..Self::default() }
    }

    pub fn is_opening(&self) -> bool {
        matches!(self.activity, Activity::Starting | Activity::Opening)
    }

    /// Whether anything is stored, on either shelf.
    pub fn is_on(&self) -> bool {
        self.is_on_disk || self.keep != Some(false)
    }

    fn is_in_tab(&self) -> bool {
        self.shelf == Shelf::Tab || self.left.as_ref().is_some_and(|left| left.shelf == Shelf::Tab)
    }

    /// Turns to the shelf on which the work should lie, and has that read.
    fn change_shelf(&mut self) {
        let next = self.left.take().unwrap_or(Found { shelf: self.shelf, ..Found::default() });
        let left = std::mem::replace(&mut self.found, next);
        // Work that is in conflict with this tab's is another tab's to remove.
        let is_own = !std::mem::take(&mut self.is_in_conflict);
        self.left = Some(left).filter(|left| is_own && !left.revision.is_empty());
        self.given_up = None;
        self.may_be_behind = true;
    }

    pub fn is_storing_files(&self) -> bool {
        matches!(&self.activity, Activity::Writing(write) if write.has_new_files)
    }

    /// What a reload would open, but for the journal.
    fn stored(&self) -> &Document<C> {
        self.found.document.as_ref().unwrap_or(&self.origin)
    }

    /// Whether nothing of `own` would be missed after a reload.
    fn covers(&self, own: &Document<C>) -> bool {
        own == self.stored() || (own.is_empty() && self.found.document.is_none())
    }

    fn awaits_choice(&self) -> bool {
        self.is_in_conflict || self.found.unopened.is_some()
    }

    /// What the storage should hold.
    fn wanted(&self, own: &Document<C>) -> Option<Document<C>> {
        (self.is_on() && !own.is_empty() && *own != self.origin).then(|| own.clone())
    }

    /// What to note at once, since the tab may be reloaded before the storage has it.
    pub fn journal(&self, own: &Document<C>) -> Option<Journal> {
        let writing = if let Activity::Writing(write) = &self.activity { Some(write.revision.clone()) } else { None };
        let is_settled = self.covers(own) && writing.is_none();
        let mut seen = Vec::from_iter(self.left.as_ref().map(|left| left.revision.clone()));
        if !self.is_in_conflict {
            seen.extend([self.found.revision.clone()].into_iter().chain(writing));
        }
        (!is_settled).then(|| Journal { files_id: own.files_id.clone(), seen, overlay: (&own.overlay()).into() })
    }
}

impl<C: Bytes> State<C> {
    pub fn kept(&self) -> Kept {
        let keeping = &self.keeping;
        if keeping.is_opening() {
            Kept::Opening
        } else if let Some(unopened) = &keeping.found.unopened {
            Kept::Unopened(unopened.cause.clone())
        } else if keeping.is_in_conflict {
            Kept::Conflict
        } else if let Some(cause) =
            keeping.failure.as_ref().filter(|_| keeping.is_on() || keeping.found.document.is_some())
        {
            Kept::Failed(cause.clone())
        } else if matches!(keeping.activity, Activity::Writing(_))
            || keeping.wanted(self.own()) != keeping.found.document
            || keeping.shelf != keeping.found.shelf
        {
            Kept::Storing
        } else if keeping.shelf == Shelf::Tab {
            Kept::InTab
        } else if keeping.is_on() {
            Kept::Yes
        } else {
            Kept::Off
        }
    }

    /// Whether the work is to outlast the tab.
    pub fn is_keeping_on(&self) -> bool {
        self.keeping.is_on() && self.keeping.shelf == Shelf::Shared
    }

    pub fn asks_whether_to_keep(&self) -> bool {
        self.keeping.shelf == Shelf::Tab && self.keeping.question == Question::Open && self.has_unkept_work()
    }

    /// The user has done something that dropping their files again would not restore.
    pub(super) fn note_own_work(&mut self) {
        let keeping = &mut self.keeping;
        if keeping.shelf == Shelf::Tab && keeping.question == Question::NotYet {
            keeping.question = Question::Open;
        }
        if self.is_keeping_on() && !std::mem::replace(&mut self.keeping.has_asked_to_persist, true) {
            self.effects.push(Effect::Persist);
        }
    }

    pub fn unopened(&self) -> Option<&Unopened<C>> {
        self.keeping.found.unopened.as_ref()
    }

    /// Whether closing the tab now would lose any of the user's own work.
    pub fn has_unkept_work(&self) -> bool {
        let is_saved = self.keeping.saved.as_ref() == Some(self.own());
        let is_leaving =
            matches!(&self.keeping.activity, Activity::Writing(write) if write.document.as_ref() != Some(self.own()));
        let would_go = match self.keeping.is_in_tab() {
            true => self.keeping.question != Question::NotYet && *self.own() != self.keeping.origin,
            false => !self.keeping.covers(self.own()) || is_leaving,
        };
        would_go && !is_saved && self.own().has_work()
    }

    /// The titles of the examples whose decisions and notes closing the tab would lose.
    pub fn unkept_examples(&self) -> Vec<String> {
        let unsaved =
            self.work.reviewed_examples().filter(|(_, document)| self.keeping.saved.as_ref() != Some(document));
        unsaved.map(|(title, _)| title.clone()).collect()
    }

    pub(super) fn start(&mut self, origin: Document<C>) {
        self.keeping.origin = origin;
        self.keeping.activity = Activity::Opening;
        self.effects.push(Effect::Load { shelf: None, revision: String::new(), known: None });
    }

    pub(super) fn set_keep(&mut self, keep: bool) {
        self.keeping.keep = Some(keep);
        self.keeping.given_up = None;
        self.effects.push(Effect::StoreKeep(keep));
        if self.keeping.is_on_disk {
            self.keeping.shelf = if keep { Shelf::Shared } else { Shelf::Tab };
            self.keeping.question = Question::Declined;
        }
        self.note_own_work();
    }

    pub(super) fn note_storage_changed(&mut self, keep: Option<bool>) {
        self.keeping.keep = keep.or(self.keeping.keep);
        self.keeping.may_be_behind = true;
        if self.keeping.is_on_disk && keep == Some(false) && self.keeping.shelf == Shelf::Shared {
            self.keeping.shelf = Shelf::Tab;
            self.keeping.question = if self.own().has_work() { Question::Open } else { Question::NotYet };
        }
    }

    pub(super) fn open_stored(&mut self) {
        if self.keeping.is_in_conflict {
            self.keeping.is_in_conflict = false;
            self.take_stored(Step::holding("opening the stored work", self.own().bytes_beside(self.keeping.stored())));
            self.work.open_example = None;
            self.notices.remarks =
                vec!["The work that the browser had stored is now open. Undo brings back what was in this tab.".into()];
        }
    }

    pub(super) fn replace_stored(&mut self) {
        self.keeping.is_in_conflict = false;
        self.keeping.given_up = None;
        if self.keeping.found.unopened.take().is_some() {
            // Nothing of it can be built on.
            self.keeping.found.document = None;
        }
    }

    fn take_stored(&mut self, step: Step) {
        self.work.own.commit(step, self.keeping.stored().clone());
    }

    pub(super) fn start_storing(&mut self) {
        let own = self.own().clone();
        let keeping = &mut self.keeping;
        if !matches!(keeping.activity, Activity::Idle) {
            return;
        }
        if keeping.shelf != keeping.found.shelf && keeping.found.unopened.is_none() {
            keeping.change_shelf();
        }
        keeping.is_in_conflict &= !keeping.covers(&own);
        let wanted = keeping.wanted(&own);
        let is_stored = wanted == keeping.found.document && wanted.is_none() == keeping.found.revision.is_empty();
        if std::mem::take(&mut keeping.may_be_behind) {
            keeping.activity = Activity::Loading;
            // Work that opened only in part is no base for another tab's changes.
            let known = keeping.found.document.clone().filter(|_| keeping.found.unopened.is_none());
            let Found { shelf, revision, .. } = keeping.found.clone();
            self.effects.push(Effect::Load { shelf: Some(shelf), revision, known });
        } else if is_stored {
            self.effects.extend(keeping.left.take().map(|left| Effect::Vacate(left.shelf, left.revision)));
        } else if !keeping.awaits_choice() && keeping.given_up.as_ref() != Some(&wanted) {
            let has_same_files = keeping.found.document.as_ref().is_some_and(|stored| stored.files_id == own.files_id);
            let write = Write {
                shelf: keeping.found.shelf,
                seen: keeping.found.revision.clone(),
                revision: wanted
                    .as_ref()
                    .map(|_| revision_of(&own.files_id, &self.ids.next_name()))
                    .unwrap_or_default(),
                has_new_files: wanted.is_some() && !has_same_files,
                document: wanted,
            };
            keeping.activity = Activity::Writing(Box::new(write.clone()));
            self.effects.push(Effect::Store(write));
        }
    }

    pub(super) fn finish_storing(&mut self, outcome: Result<Written, String>) {
        let keeping = &mut self.keeping;
        let Activity::Writing(write) = std::mem::replace(&mut keeping.activity, Activity::Idle) else { return };
        keeping.given_up = outcome.is_err().then(|| write.document.clone());
        keeping.failure = outcome.clone().err();
        match outcome {
            Ok(Written::Done) => {
                keeping.found =
                    Found { shelf: write.shelf, revision: write.revision, document: write.document, unopened: None }
            }
            Ok(Written::Refused) => keeping.may_be_behind = true,
            Err(_) => {}
        }
    }

    pub(super) fn finish_loading(&mut self, outcome: Result<Found<C>, String>) {
        let is_opening = self.keeping.is_opening();
        self.keeping.activity = Activity::Idle;
        let has_failed = outcome.is_err();
        self.keeping.failure = outcome.as_ref().err().cloned();
        if is_opening {
            self.restore(outcome.unwrap_or_default());
        } else if let Some(found) = outcome.ok().filter(|found| found.revision != self.keeping.found.revision) {
            self.follow(found);
        }
        self.keeping.given_up = has_failed.then(|| self.keeping.wanted(self.own()));
    }

    fn restore(&mut self, found: Found<C>) {
        let keeping = &mut self.keeping;
        // Version 1 stored work from disk without noting the choice.
        let is_kept_beyond = keeping.keep.unwrap_or(!found.revision.is_empty());
        let stays_shared = found.shelf == Shelf::Shared && (is_kept_beyond || !keeping.is_on_disk);
        keeping.shelf = if stays_shared { Shelf::Shared } else { Shelf::Tab };
        if found.shelf != keeping.shelf && found.document.is_some() {
            keeping.question = Question::Open;
        }
        keeping.found = Found { unopened: found.unopened.or(keeping.found.unopened.take()), ..found };
        let mut own = keeping.stored().clone();
        if let Some(journal) = keeping.journal.take().filter(|journal| journal.files_id == own.files_id) {
            own = own.with_overlay(journal.overlay.into());
            keeping.is_in_conflict = !journal.seen.contains(&keeping.found.revision);
        }
        self.work.own = History::starting_at(own);
    }

    fn follow(&mut self, found: Found<C>) {
        let own = self.own().clone();
        let keeping = &mut self.keeping;
        let was_idle = keeping.covers(&own) && !keeping.is_in_conflict;
        let is_same_work = found.document == keeping.found.document;
        keeping.found = found;
        // Unticking "Keep my work" empties the storage, and no tab. Nor does the sweeping of a tab's own shelf.
        let is_switched_off = (!keeping.is_on() || keeping.shelf == Shelf::Tab) && keeping.found.document.is_none();
        if keeping.found.unopened.is_some() || is_switched_off {
            keeping.is_in_conflict = false;
        } else if is_same_work {
            // It has only a new revision.
        } else if !was_idle {
            keeping.is_in_conflict = true;
        } else if keeping.stored().files_id == own.files_id {
            self.take_stored(Step::in_run("another tab's changes", ""));
        } else {
            let done = if keeping.found.document.is_some() { "changed the files" } else { "forgot the work" };
            let step = Step::holding("another tab's changes", own.bytes_beside(keeping.stored()));
            self.take_stored(step);
            if own.has_data() {
                self.notices.remarks = vec![format!(
                    "You {done} in another tab, so this tab now shows the same. Undo brings back what was here."
                )];
            }
        }
    }
}
