//! What one file or sheet says, before it is joined with the others.

use crowdseg_core::{Annotation, NounPhrase, Utterance};

use crate::report::excerpt;
use crate::{Choice, Choices, FileChoices, FileReport, Form, MarkAt, Note, Outcome, Refusal, limits};

/// How many rows a report shows, and how many characters of a cell.
pub(super) const PREVIEW_ROWS: usize = 12;
pub(super) const PREVIEW_WIDTH: usize = 120;

/// One file or sheet, while it is read and afterwards.
#[derive(Default)]
pub(super) struct Document {
    pub report: FileReport,
    pub choices: FileChoices,
    /// Its folders and stem, from which names come where the content has none.
    pub path: String,
    pub parts: Vec<Part>,
    pub notes: Vec<Note>,
    pub refusal: Option<Refusal>,
    /// Whether an utterance is numbered 0.
    pub has_zero: bool,
    /// What this document and those before it hold.
    pub tally: Tally,
}

impl Document {
    pub fn new(name: &str, source: &str, choices: &Choices, tally: Tally) -> Self {
        let report = FileReport { name: name.into(), source: source.into(), ..FileReport::default() };
        Self { report, choices: choices.for_file(name), path: super::naming::path_of(name), tally, ..Self::default() }
    }

    pub fn note(&mut self, note: Note) {
        let note = note.in_file(&self.report.name);
        if !self.notes.iter().rev().take(50).any(|known| *known == note) {
            self.notes.push(note);
        }
    }

    /// Notes these rows, if there are any.
    pub fn note_rows(&mut self, rows: &[u32], noun: &str, text: &str) {
        if !rows.is_empty() {
            self.note(Note::on_rows(rows, noun, text));
        }
    }

    pub fn refuse(&mut self, refusal: Refusal) {
        self.report.outcome = Outcome::Refused;
        self.refusal = Some(Refusal { file: self.report.name.clone(), ..refusal });
    }

    /// Passes over a file that holds no data: `noun` says what it is.
    pub fn skip(&mut self, noun: &str) {
        self.report.outcome = Outcome::Skipped;
        self.note(Note::counted(1, noun, "skipped"));
    }

    pub fn is_read(&self) -> bool {
        self.report.outcome == Outcome::Read
    }

    pub fn set_form(&mut self, form: Form) {
        (self.report.form, self.report.resolved.form) = (Some(form), Some(form));
    }

    /// Settles where marks stand: as chosen, else as guessed.
    pub fn resolve_mark_at(&mut self, guess: MarkAt) {
        if self.choices.mark_at.is_none() && guess == MarkAt::Start {
            self.note(Note::new("marks taken to start segments, as the heading suggests"));
        }
        self.report.resolved.mark_at = Some(self.choices.mark_at.unwrap_or(guess));
    }

    pub fn preview_lines(&mut self, text: &str) {
        let lines = super::decode::lines(text).take(PREVIEW_ROWS);
        self.report.preview = lines.map(|(_, line)| vec![excerpt(line, PREVIEW_WIDTH)]).collect();
    }

    pub fn add(&mut self, part: Part) -> Result<(), Refusal> {
        limits::check(part.transcript.len(), limits::UTTERANCES as usize, "utterances in a conversation")?;
        limits::check(self.parts.len() + 1, limits::CONVERSATIONS, "conversations")?;
        self.tally.annotations += part.tracks.len();
        limits::check(self.tally.annotations, limits::ANNOTATIONS, "pairs of a conversation and an annotator")?;
        self.parts.push(part);
        Ok(())
    }
}

/// Running totals, held against the limits.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    labels: usize,
    entries: usize,
    annotations: usize,
}

impl Tally {
    pub fn add_labels(&mut self, more: usize) -> Result<(), Refusal> {
        self.labels = self.labels.saturating_add(more);
        limits::check(self.labels, limits::LABELS, "labels")
    }

    pub fn add_entries(&mut self, more: usize) -> Result<(), Refusal> {
        self.entries = self.entries.saturating_add(more);
        limits::check(self.entries, limits::ENTRIES, "transcribed utterances, listed marks and descriptions")
    }
}

/// What one document says about one conversation.
#[derive(Default)]
pub(super) struct Part {
    /// Empty until naming, where the content has no name.
    pub conversation: String,
    /// Whether that name came from the file's name, and so may give way to a better one.
    pub is_named_by_file: bool,
    pub length: Length,
    /// The length of the recording in seconds, where the file states it.
    pub duration: Option<f64>,
    /// The utterances' names, where positions are indices into these.
    pub ids: Vec<String>,
    pub transcript: Vec<Utterance>,
    pub noun_phrases: Vec<NounPhrase>,
    pub tracks: Vec<Track>,
}

impl Part {
    /// A whole transcript, which fixes the length.
    pub fn transcribed(transcript: Vec<Utterance>) -> Self {
        Self { length: Length::Exactly(transcript.len() as u32), transcript, ..Self::default() }
    }
}

/// What a part knows of its conversation's length.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Length {
    #[default]
    Unknown,
    /// A likely value, used with a note when nothing else gives one.
    Perhaps(u32),
    AtLeast(u32),
    Exactly(u32),
}

impl Length {
    pub fn known(self) -> Option<u32> {
        match self {
            Self::AtLeast(length) | Self::Exactly(length) => Some(length),
            Self::Unknown | Self::Perhaps(_) => None,
        }
    }
}

/// One annotator's work on one conversation.
pub(super) struct Track {
    /// Empty until naming, where the content has no name.
    pub annotator: String,
    pub is_reference: bool,
    pub labels: Labels,
}

impl Track {
    pub fn new(annotator: impl Into<String>, labels: Labels) -> Self {
        Self { annotator: annotator.into(), is_reference: false, labels }
    }
}

/// Labels as a file gives them.
pub(super) enum Labels {
    /// A label on each judged utterance, the last one too. A description may be on any utterance of its segment.
    Judged(Annotation),
    /// The same, but every site without a mark is 0, however long the conversation turns out to be.
    Ticks(Annotation),
    /// The marked utterances, numbered as the file numbers them; every other site is 0.
    Marks(Vec<Mark>),
    /// Segments in time, in order; a point has no duration.
    Times(Vec<Span>),
}

impl Labels {
    /// Every one of `length` utterances judged, with these marked.
    pub fn complete(length: u32, marks: impl IntoIterator<Item = u32>) -> Self {
        Self::Judged(Annotation::complete("", length, marks))
    }
}

pub(super) struct Mark {
    pub number: u32,
    pub row: u32,
    pub description: String,
}

#[derive(Clone)]
pub(super) struct Span {
    pub start: f64,
    pub end: f64,
    pub text: String,
}

/// An utterance with these words.
pub(super) fn utterance(speaker: &str, text: &str) -> Utterance {
    let mut utterance = Utterance::default();
    (utterance.speaker, utterance.text) = (speaker.into(), text.into());
    utterance
}

/// The position, from 0, of the utterance that a file numbers `number`.
#[inline]
pub(super) fn position(number: u64, origin: u32) -> Result<u32, Refusal> {
    match number.checked_sub(origin.into()) {
        Some(position) if position < limits::UTTERANCES.into() => Ok(position as u32),
        Some(_) => Err(Refusal::new(
            format!("utterance {number} is past the limit of 1,000,000 utterances in a conversation"),
            "Correct the number; or, if these numbers are only names, give the column the role of utterance names.",
        )
        .settled_by(Choice::Roles)),
        None => Err(Refusal::new("utterance 0, where utterances count from 1", "Count from 0, or correct the number.")
            .settled_by(Choice::CountFrom)),
    }
}
