//! What one file or sheet says, before it is joined with the others.

use std::collections::{BTreeMap, BTreeSet};

use crowdseg_core::Corpus;
use crowdseg_core::collection::Issued;

use super::grid::Grid;
use super::lines::lines;
use super::part::{Extent, Part, Standing, Track};
use super::paths::{component, path_of};
use crate::collect::Answer;
use crate::report::excerpt;
use crate::{Choices, FileChoices, FileReport, Form, MarkAt, Note, Outcome, Reading, Refusal, limits};

/// How many rows a report shows, and how many characters of a cell.
pub(crate) const PREVIEW_ROWS: usize = 12;
pub(crate) const PREVIEW_WIDTH: usize = 120;

/// One file or sheet, while it is read and afterwards.
#[derive(Default)]
pub(crate) struct ParsedFile {
    pub report: FileReport,
    pub choices: FileChoices,
    /// Its folders and stem, from which names come where the content has none.
    pub path: String,
    /// A table's cells, until a reading is chosen.
    pub grid: Option<Grid>,
    pub parts: Vec<Part>,
    /// Whether neither the user nor the file says whose marks these are and where, so that the outcome must bear it out.
    pub is_guessed: bool,
    /// The readings to offer if it does not.
    pub offers: Vec<Reading>,
    /// What it says of annotators, by name and then by attribute.
    pub attributes: BTreeMap<String, BTreeMap<String, String>>,
    /// Who it says is a voter, a reference or a system.
    pub standings: BTreeMap<String, Standing>,
    /// What a table of lengths says of conversations.
    pub extents: Vec<(String, Extent)>,
    /// The whole of a task file, or of an answer file.
    pub task: Option<Issued>,
    pub answer: Option<Answer>,
    pub notes: Vec<Note>,
    pub refusal: Option<Refusal>,
    /// Whether an utterance is numbered 0.
    pub has_zero: bool,
    /// What this file and those before it hold.
    pub tally: Tally,
}

impl ParsedFile {
    pub(crate) fn new(name: &str, source: &str, choices: &Choices, tally: Tally) -> Self {
        let report = FileReport { name: name.into(), source: source.into(), ..FileReport::default() };
        Self { report, choices: choices.for_file(name), path: path_of(name), tally, ..Self::default() }
    }

    /// Keeps a table's cells. All tables are held at once, so one limit is for all.
    pub(crate) fn hold(&mut self, mut grid: Grid) -> Result<(), Refusal> {
        grid.finish();
        if grid.len() == 0 {
            return Err(Refusal::empty_file());
        }
        self.tally.cells += grid.size();
        limits::check(self.tally.cells, limits::CELLS, "cells in tables")?;
        self.grid = Some(grid);
        Ok(())
    }

    /// This file with nothing read yet, for trying a reading on.
    pub(crate) fn blank(&self) -> Self {
        let report = FileReport { name: self.report.name.clone(), ..FileReport::default() };
        Self { report, choices: self.choices.clone(), path: self.path.clone(), tally: self.tally, ..Self::default() }
    }

    /// Takes over what a reading made of a [`blank`](Self::blank).
    pub(crate) fn adopt(&mut self, read: Self) {
        let encoding = self.report.resolved.encoding.take();
        self.report.resolved = FileChoices { encoding, ..read.report.resolved };
        self.report.form = read.report.form;
        self.parts = read.parts;
        self.attributes = read.attributes;
        self.standings.extend(read.standings);
        self.extents = read.extents;
        self.notes.extend(read.notes);
        self.has_zero = read.has_zero;
        self.choices = read.choices;
    }

    /// The file's name, without folders and extension.
    pub(crate) fn stem(&self) -> &str {
        component(&self.path, 0).unwrap_or("conversation")
    }

    /// Fills in the names that are still empty.
    pub(crate) fn fill_names(&mut self, conversation: Option<&str>, annotator: Option<&str>, is_guess: bool) {
        for part in &mut self.parts {
            if let Some(name) = conversation.filter(|_| part.conversation.is_empty()) {
                part.conversation = name.into();
                part.is_named_by_file = is_guess;
                self.report.resolved.conversation = Some(name.into());
            }
            for track in part.tracks.iter_mut().filter(|track| track.annotator.is_empty()) {
                track.annotator = annotator.unwrap_or_default().into();
                self.report.resolved.annotator = annotator.map(String::from);
            }
        }
    }

    pub(crate) fn report_conversations(&mut self) {
        let mut seen = BTreeSet::new();
        let names = self.parts.iter().map(|part| &part.conversation).filter(|name| seen.insert(*name));
        self.report.conversations = names.cloned().collect();
    }

    pub(crate) fn tracks(&self) -> impl Iterator<Item = &Track> + Clone {
        self.parts.iter().flat_map(|part| &part.tracks)
    }

    pub(crate) fn note(&mut self, note: Note) {
        let note = note.in_file(&self.report.name);
        if !self.notes.iter().rev().take(50).any(|known| *known == note) {
            self.notes.push(note);
        }
    }

    /// Notes these rows, if there are any.
    pub(crate) fn note_rows(&mut self, rows: &[u32], noun: &str, text: &str) {
        if !rows.is_empty() {
            self.note(Note::on_rows(rows, noun, text));
        }
    }

    /// Notes a count, adding it to any of the same kind.
    pub(crate) fn count(&mut self, count: usize, noun: &str, text: &str) {
        let note = Note::counted(count, noun, text).in_file(&self.report.name);
        if count > 0 && !self.notes.iter_mut().any(|known| known.absorb(&note)) {
            self.notes.push(note);
        }
    }

    pub(crate) fn refuse(&mut self, refusal: Refusal) {
        self.report.outcome = Outcome::Refused;
        self.refusal = Some(Refusal { file: self.report.name.clone(), ..refusal });
    }

    /// Passes over a file that holds no data: `noun` says what it is.
    pub(crate) fn skip(&mut self, noun: &str) {
        self.report.outcome = Outcome::Skipped;
        self.parts.clear();
        self.refusal = None;
        self.notes.clear();
        self.note(Note::counted(1, noun, "was skipped"));
    }

    pub(crate) fn is_read(&self) -> bool {
        self.report.outcome == Outcome::Read
    }

    pub(crate) fn set_form(&mut self, form: Form) {
        self.report.form = Some(form);
        self.report.resolved.form = Some(form);
    }

    /// Settles where marks stand: as chosen, else as guessed.
    pub(crate) fn resolve_mark_at(&mut self, guess: MarkAt) {
        if self.choices.mark_at.is_none() && guess == MarkAt::Start {
            self.note(Note::new("each mark was read as the start of a segment, as the heading suggests"));
        }
        self.report.resolved.mark_at = Some(self.choices.mark_at.unwrap_or(guess));
    }

    pub(crate) fn preview_lines(&mut self, text: &str) {
        let lines = lines(text).take(PREVIEW_ROWS);
        self.report.preview = lines.map(|(_, line)| vec![excerpt(line, PREVIEW_WIDTH)]).collect();
    }

    pub(crate) fn add(&mut self, part: Part) -> Result<(), Refusal> {
        limits::check(part.transcript.len(), limits::UTTERANCES as usize, "units in one item")?;
        limits::check(self.parts.len() + 1, limits::CONVERSATIONS, "items")?;
        self.tally.annotations += part.tracks.len();
        limits::check(self.tally.annotations, limits::ANNOTATIONS, "pairs of an item and an annotator")?;
        self.parts.push(part);
        Ok(())
    }
}

/// The conversations that the base, the user or a file's content names.
pub(crate) fn known_conversations(parsed_files: &[ParsedFile], base: &Corpus, choices: &Choices) -> BTreeSet<String> {
    let saved = base.conversations.iter().map(|conversation| &conversation.name);
    let listed = parsed_files.iter().flat_map(|parsed| &parsed.extents).map(|(name, _)| name);
    let stated = parsed_files.iter().flat_map(|parsed| &parsed.parts).filter(|part| !part.is_named_by_file);
    let all = saved.chain(choices.lengths.keys()).chain(choices.durations.keys()).chain(listed);
    all.chain(stated.map(|part| &part.conversation)).filter(|name| !name.is_empty()).cloned().collect()
}

/// Refuses like files with one question. Only the first needs the pictures.
pub(crate) fn ask(files: &mut [&mut ParsedFile], question: &Refusal, mut offers: Vec<Reading>) {
    for file in files {
        file.refuse(question.clone());
        file.report.readings = offers.clone();
        offers.iter_mut().for_each(|offer| offer.strips.clear());
    }
}

/// Running totals, held against the limits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    cells: usize,
    labels: usize,
    entries: usize,
    annotations: usize,
}

impl Tally {
    pub(crate) fn add_labels(&mut self, more: usize) -> Result<(), Refusal> {
        self.labels = self.labels.saturating_add(more);
        limits::check(self.labels, limits::LABELS, "labels")
    }

    pub(crate) fn add_entries(&mut self, more: usize) -> Result<(), Refusal> {
        self.entries = self.entries.saturating_add(more);
        limits::check(self.entries, limits::ENTRIES, "lines of text, listed marks and descriptions")
    }
}

/// A file's index, and that of one of its parts.
pub(crate) type PartIndex = (usize, usize);

/// The parts of all files that are not refused or skipped, by their conversation.
pub(crate) fn by_conversation(parsed_files: &[ParsedFile]) -> BTreeMap<&str, Vec<PartIndex>> {
    let mut parts = BTreeMap::<_, Vec<_>>::new();
    for (index, parsed) in parsed_files.iter().enumerate().filter(|(_, parsed)| parsed.is_read()) {
        parsed
            .parts
            .iter()
            .enumerate()
            .for_each(|(number, part)| parts.entry(part.conversation.as_str()).or_default().push((index, number)));
    }
    parts
}
