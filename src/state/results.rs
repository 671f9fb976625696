//! Which results are on show, what they follow from, and when they must be fitted again.
//!
//! A result's *basis* is the document less all that cannot change a number, under the names that are on show.

use crowdseg_analysis::{Analysis, Project, Stage};

use super::State;
use super::document::{Bytes, Document};
use super::effect::{Addressing, Effect};
use super::status::Status;

#[derive(Clone)]
struct Fitted<C> {
    basis: Document<C>,
    analysis: Analysis,
}

#[derive(Clone)]
pub(super) struct Results<C> {
    /// The last that there were, even while `are_shown` is false.
    latest: Fitted<C>,
    are_shown: bool,
    /// The basis that was last asked for, and whether the answer is still to come.
    asked: Option<Document<C>>,
    is_awaited: bool,
    /// The results without any trial.
    baseline: Option<Fitted<C>>,
    asked_baseline: Option<Document<C>>,
    /// The document whose decisions and notes `latest` carries.
    reviewed: Option<Document<C>>,
    pub status: Status,
}

impl<C: Bytes> Default for Results<C> {
    fn default() -> Self {
        Self {
            latest: Fitted { basis: Document::default(), analysis: Project::default().analysis() },
            are_shown: false,
            asked: None,
            is_awaited: false,
            baseline: None,
            asked_baseline: None,
            reviewed: None,
            status: Status::Idle,
        }
    }
}

fn without_trials<C>(basis: &Document<C>) -> Document<C> {
    basis.with_overlay(basis.project.without_trials())
}

impl<C: Bytes> State<C> {
    /// The results on show. Only meaningful while [`has_results`](Self::has_results), and then never of an empty corpus.
    pub fn analysis(&self) -> &Analysis {
        &self.results.latest.analysis
    }

    pub fn has_results(&self) -> bool {
        self.results.are_shown
    }

    /// What the results on show follow from.
    pub fn shown_basis(&self) -> &Document<C> {
        &self.results.latest.basis
    }

    /// What they will follow from, once they are up to date.
    pub fn basis(&self) -> Document<C> {
        self.document().with_overlay(self.project_as_shown().as_fitted())
    }

    /// The open document under the names that are on show, which is what every saved file and command goes by.
    pub fn as_shown(&self) -> Document<C> {
        self.document().with_overlay(self.project_as_shown())
    }

    /// Presentation mode shows neutral names without being an edit.
    fn project_as_shown(&self) -> Project {
        let mut project = self.document().project.clone();
        project.edits.neutral_names |= self.preferences.presenting;
        project
    }

    /// The results that those on show are compared with: the same project's without its trials.
    pub fn baseline(&self) -> Option<&Analysis> {
        let baseline = self.results.baseline.as_ref()?;
        (baseline.basis == without_trials(self.shown_basis())).then_some(&baseline.analysis)
    }

    pub fn is_fitting(&self) -> bool {
        self.results.is_awaited
    }

    pub(super) fn is_up_to_date(&self) -> bool {
        self.has_results() && !self.analysis().is_provisional() && *self.shown_basis() == self.basis()
    }

    pub(super) fn start_fitting(&mut self) {
        let basis = self.basis();
        if self.results.asked.as_ref() != Some(&basis) {
            let has_new_files = self.results.asked.as_ref().is_none_or(|asked| asked.files_id != basis.files_id);
            self.results.asked = Some(basis.clone());
            self.results.is_awaited = true;
            let conversations = basis.project.corpus.conversations.len();
            if has_new_files || self.results.status == Status::Stopped {
                self.results.status = Status::Fitting { conversations };
            }
            let is_answer = |known: &&Fitted<C>| known.basis == basis && !known.analysis.is_provisional();
            let known = self.results.baseline.iter().chain([&self.results.latest]).find(is_answer);
            if conversations == 0 || known.is_some() {
                let analysis = known.filter(|_| conversations > 0).map(|known| known.analysis.clone());
                self.effects.push(Effect::StopFitting);
                self.finish_fitting(basis, Ok(analysis));
            } else {
                self.effects.push(Effect::Fit(basis));
            }
        }
        if self.is_up_to_date() {
            self.start_fitting_baseline();
            self.refresh_review();
        }
    }

    fn start_fitting_baseline(&mut self) {
        let plain = without_trials(self.shown_basis());
        let is_whole = self.baseline().is_some_and(|known| known.has(Stage::Consensus));
        if plain != *self.shown_basis() && !is_whole && self.results.asked_baseline.as_ref() != Some(&plain) {
            let earlier = self.results.baseline.as_ref().unwrap_or(&self.results.latest).analysis.clone();
            self.results.asked_baseline = Some(plain.clone());
            self.effects.push(Effect::FitBaseline { basis: plain, earlier });
        }
    }

    fn refresh_review(&mut self) {
        // Every view would be drawn again for each letter of a note.
        if !self.is_writing_note && self.results.reviewed.as_ref() != Some(self.document()) {
            self.results.latest.analysis = self.with_review(self.analysis());
            self.results.reviewed = Some(self.document().clone());
        }
    }

    fn with_review(&self, analysis: &Analysis) -> Analysis {
        let review = self.project_as_shown().review();
        if *analysis.review() == review { analysis.clone() } else { analysis.with_review(review) }
    }

    fn is_awaited(&self, basis: &Document<C>) -> bool {
        self.results.is_awaited && self.results.asked.as_ref() == Some(basis)
    }

    pub(super) fn note_fitting(&mut self) {
        if self.results.is_awaited && self.results.status != Status::Provisional {
            self.results.status = Status::Fitting { conversations: self.document().project.corpus.conversations.len() };
        }
    }

    pub(super) fn show_provisional(&mut self, basis: Document<C>, analysis: Analysis) {
        if self.is_awaited(&basis) {
            self.show(basis, analysis);
            self.results.status = Status::Provisional;
        }
    }

    pub(super) fn finish_fitting(&mut self, basis: Document<C>, outcome: Result<Option<Analysis>, String>) {
        if !self.is_awaited(&basis) {
            return;
        }
        self.results.is_awaited = false;
        match outcome {
            Ok(Some(analysis)) => {
                if !matches!(self.results.status, Status::Fitted { .. }) {
                    let seconds = (self.now - self.busy_since) / 1000.0;
                    self.results.status = Status::Fitted { conversations: analysis.conversations().len(), seconds };
                }
                if !basis.project.has_trials() {
                    self.results.baseline = Some(Fitted { basis: basis.clone(), analysis: analysis.clone() });
                    self.results.asked_baseline = None;
                }
                self.show(basis, analysis);
            }
            Ok(None) => {
                self.results.are_shown = false;
                self.results.status = Status::Idle;
            }
            Err(message) => {
                self.notices.alert(message);
                self.results.status = Status::Stopped;
            }
        }
    }

    pub(super) fn finish_fitting_baseline(&mut self, basis: Document<C>, analysis: Analysis) {
        if self.results.asked_baseline.as_ref() == Some(&basis) {
            self.results.baseline = Some(Fitted { basis, analysis: analysis.renewed() });
        }
    }

    fn show(&mut self, basis: Document<C>, analysis: Analysis) {
        self.keep_picked_time(&analysis);
        self.results.latest = Fitted { basis, analysis: self.with_review(&analysis) };
        self.results.reviewed = Some(self.document().clone());
        self.results.are_shown = true;
    }

    /// Where the bins have changed, picks the site that now lies at the picked time.
    fn keep_picked_time(&mut self, next: &Analysis) {
        let index = self.route.conversation.unwrap_or(0);
        let Some((old, new)) = self.analysis().conversations().get(index).zip(next.conversations().get(index)) else {
            return;
        };
        if let (Some(site), Some(before), Some(after)) = (self.route.site, old.timeline, new.timeline)
            && old.name == new.name
            && before != after
        {
            self.route.site = Some(after.site(before.seconds(site)));
            self.effects.push(Effect::Address(self.route.clone(), Addressing::Replace));
        }
    }

    /// Views compare analyses by identity, and go through a list of methods that has just grown.
    pub(super) fn renew_results(&mut self) {
        self.results.latest.analysis = self.analysis().renewed();
    }

    pub(super) fn stop_fitting(&mut self) {
        if self.results.is_awaited {
            self.results.is_awaited = false;
            self.results.status = Status::Stopped;
            self.effects.push(Effect::StopFitting);
        }
    }

    pub(super) fn fit_again(&mut self) {
        self.results.asked = None;
    }

    /// To give the same data again is to ask for the fit that was stopped.
    pub(super) fn resume_fitting(&mut self) {
        if self.results.status == Status::Stopped {
            self.fit_again();
        }
    }

    /// An export waits until the results on show are the project's, so that none has earlier names or settings.
    pub(super) fn start_exporting(&mut self) {
        if self.waiting_exports.is_empty() || self.queue.is_busy() || self.is_fitting() {
            return;
        }
        let exports = std::mem::take(&mut self.waiting_exports);
        if self.is_up_to_date() {
            for export in exports {
                let analysis = self.with_review(self.analysis());
                let method = self.preferences.method;
                self.effects.push(Effect::Export { export, basis: self.basis(), analysis, method });
            }
        } else {
            self.notices.alert(
                "The results are not up to date, so nothing was exported. Press “Fit again”, and then export.".into(),
            );
        }
    }
}
