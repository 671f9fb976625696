//! Changes to the files. They are read one at a time and in order, so that none loses another.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use crowdseg_analysis::Project;
use crowdseg_formats::{is_recording, path_of};

use super::State;
use super::adding::unused_name;
use super::document::{Bytes, Document};
use super::effect::{Effect, ReadJob};
use super::history::{History, Step};
use super::intake::{Intake, PASTED, Revision, is_pasted};
use super::route::{Route, View};
use super::work::AS_SHIPPED;
use crate::examples::{self, Example};

#[derive(Clone)]
enum Request<C> {
    Add {
        files: Vec<(String, C)>,
        are_systems: bool,
    },
    /// The same files again, since someone has begun or ceased to vote.
    Recast {
        example: Option<String>,
    },
    Revise {
        name: &'static str,
        revision: Revision<C>,
        example: Option<String>,
    },
    Example(&'static Example),
}

/// What came of a [`ReadJob`].
#[derive(Default)]
pub struct Reading<C> {
    pub opened: Option<Project>,
    /// `None` if no file was taken in.
    pub intake: Option<Intake<C>>,
    pub remarks: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Clone)]
struct Started {
    ticket: u64,
    /// The files that it builds on.
    files_id: String,
}

#[derive(Clone, Default)]
pub(super) struct Queue<C> {
    requests: VecDeque<Request<C>>,
    /// The first request, once it is under way.
    started: Option<Started>,
}

impl<C> Queue<C> {
    pub fn is_busy(&self) -> bool {
        !self.requests.is_empty()
    }
}

impl<C> Request<C> {
    /// The example whose files it changes. New files are always the user's own.
    fn example(&self) -> Option<&str> {
        match self {
            Self::Add { .. } => None,
            Self::Revise { example, .. } | Self::Recast { example } => example.as_deref(),
            Self::Example(example) => Some(example.title),
        }
    }
}

impl<C: Bytes> State<C> {
    pub(super) fn add_files(&mut self, files: Vec<(String, C)>, are_systems: bool) {
        if files.is_empty() {
            return;
        }
        let (recordings, files): (Vec<_>, Vec<_>) = files.into_iter().partition(|(name, _)| is_recording(name));
        // A recording takes the place of its namesake in any format.
        let new = BTreeSet::from_iter(recordings.iter().map(|(name, _)| path_of(name)));
        self.recordings.retain(|(name, _)| !new.contains(&path_of(name)));
        self.recordings.extend(recordings);
        self.request(Request::Add { files, are_systems });
    }

    /// The clipboard joins the corpus only on the screens that say so.
    pub(super) fn paste(&mut self, mut files: Vec<(String, C)>) {
        if matches!(self.screen(), View::Start | View::Files) {
            let known = &self.work.own.present().intake.files;
            for (name, _) in files.iter_mut().filter(|(name, _)| name == PASTED) {
                *name = unused_name(PASTED, |name| known.iter().any(|file| file.0 == name));
            }
            if files.iter().any(|(name, _)| is_pasted(name)) {
                self.note_own_work();
            }
            self.add_files(files, false);
        }
    }

    pub(super) fn revise(&mut self, name: &'static str, revision: Revision<C>) {
        self.request(Request::Revise { name, revision, example: self.work.open_example.clone() });
    }

    /// A voter's file may have set a length, and a system's may have been cut to one.
    pub(super) fn read_for_new_parts(&mut self) {
        if !self.document().intake.files.is_empty() {
            self.queue.requests.push_back(Request::Recast { example: self.work.open_example.clone() });
        }
    }

    /// Opens an example with whatever was done to it before.
    pub(super) fn open_example(&mut self, title: &str) {
        let is_unread = self.work.history_mut(Some(title)).present().files_id.is_empty();
        let example = examples::ALL.iter().find(|example| example.title == title);
        if let Some(example) = example.filter(|_| is_unread) {
            self.request(Request::Example(example));
        }
        self.work.open_example = (example.is_some() || !is_unread).then(|| title.into());
    }

    fn request(&mut self, request: Request<C>) {
        if !self.queue.is_busy() {
            self.notices = Default::default();
        }
        self.queue.requests.push_back(request);
    }

    pub(super) fn stop_reading(&mut self) {
        self.queue = Queue::default();
        self.close_unread_example();
        self.effects.push(Effect::StopReading);
    }

    fn close_unread_example(&mut self) {
        if self.document().files_id.is_empty() {
            self.work.open_example = None;
        }
    }

    pub(super) fn start_reading(&mut self) {
        let is_free = self.queue.started.is_none() && !self.keeping.is_opening();
        let Some(request) = self.queue.requests.front().filter(|_| is_free).cloned() else { return };
        let onto = self.work.history_mut(request.example()).present().clone();
        let mut intake = Intake::clone(&onto.intake);
        intake.choices.recast = onto.project.edits.recast();
        let job = match request {
            Request::Add { files, are_systems } => {
                ReadJob::Add { onto: Arc::new(intake), files, are_systems, recordings: self.recordings.clone() }
            }
            Request::Recast { .. } => ReadJob::Again(Box::new(intake)),
            Request::Revise { revision, .. } => {
                revision(&mut intake);
                ReadJob::Again(Box::new(intake))
            }
            Request::Example(example) => ReadJob::Example(example),
        };
        let ticket = self.ids.next_number();
        self.queue.started = Some(Started { ticket, files_id: onto.files_id });
        self.effects.push(Effect::Read { ticket, job });
    }

    pub(super) fn finish_reading(&mut self, ticket: u64, outcome: Result<Box<Reading<C>>, String>) {
        let Some(started) = self.queue.started.take_if(|started| started.ticket == ticket) else { return };
        let Some(request) = self.queue.requests.pop_front() else { return };
        let before = self.work.history_mut(request.example()).present().clone();
        if before.files_id != started.files_id {
            // Undo or another tab has changed the files meanwhile, so it starts again on the new ones.
            if !matches!(request, Request::Example(_)) {
                self.queue.requests.push_front(request);
            }
            return;
        }
        let Reading { opened, intake, remarks, warnings } = match outcome {
            Ok(reading) => *reading,
            Err(message) => {
                self.close_unread_example();
                return self.notices.alert(message);
            }
        };
        warnings.into_iter().for_each(|warning| self.notices.alert(warning));
        self.notices.remarks.extend(remarks);
        self.resume_fitting();
        match (request, opened, intake) {
            (Request::Add { files, .. }, None, None) if files.is_empty() => self.land_with_recordings(),
            (_, None, None) => {}
            (Request::Add { .. }, Some(project), intake) => self.open_project(project, intake),
            (Request::Add { .. }, None, Some(intake)) => {
                self.change_files(None, "adding files", intake);
                self.close_example();
                self.land(&before.project.corpus);
            }
            (Request::Revise { name, example, .. }, _, Some(intake)) => {
                if example.is_none() {
                    self.note_own_work();
                }
                self.change_files(example.as_deref(), name, intake)
            }
            (Request::Recast { example }, _, Some(intake)) => {
                let is_current = intake.choices.recast == before.project.edits.recast();
                if is_current && intake.import.corpus != before.project.corpus {
                    let after = before.with_files(intake, self.ids.next_name());
                    self.work.history_mut(example.as_deref()).amend(after);
                }
            }
            (Request::Example(example), _, Some(intake)) => {
                let mut project = before.project;
                project.corpus = intake.import.corpus.clone();
                project.title = example.title.into();
                project.credit = example.credit.into();
                let document = Document { project, intake: Arc::new(intake), files_id: AS_SHIPPED.into() };
                *self.work.history_mut(Some(example.title)) = History::starting_at(document);
            }
            (_, Some(_), None) => {}
        }
    }

    fn change_files(&mut self, example: Option<&str>, name: &'static str, intake: Intake<C>) {
        let files_id = self.ids.next_name();
        let history = self.work.history_mut(example);
        let after = history.present().with_files(intake, files_id);
        let is_any_back = after.project.waiting().len() < history.present().project.waiting().len();
        history.commit(Step::holding(name, history.present().bytes_beside(&after)), after);
        if is_any_back {
            self.notices
                .remarks
                .push("The changes and decisions that you made earlier on this data apply again.".into());
        }
    }

    fn open_project(&mut self, project: Project, intake: Option<Intake<C>>) {
        let mut after = Document::of(project, self.ids.next_name());
        if let Some(intake) = intake {
            after = after.with_files(intake, after.files_id.clone());
        }
        let before = self.work.own.present();
        if before.has_data() {
            self.notices
                .remarks
                .push("The project has taken the place of the work that was here. Undo brings that back.".into());
        }
        self.work.own.commit(Step::holding("opening the project", before.bytes_beside(&after)), after);
        self.close_example();
        if matches!(self.route.view, View::Start | View::Learn | View::Collect) {
            let corpus = &self.own().project.corpus;
            let awaits_answers = corpus.annotations().next().is_none() && !corpus.collection.tasks.is_empty();
            self.go(if awaits_answers { Route::to_answers() } else { Route::to(View::Overview, None) });
        }
    }

    fn close_example(&mut self) {
        let has_review = self.document().project.reviewed_sites() > 0;
        if let Some(title) = self.work.open_example.take().filter(|_| has_review) {
            self.notices
                .remarks
                .push(format!("Your decisions on “{title}” stay with that example, which opens from the start page."));
        }
    }
}
