//! Whether a file that is dropped is a newer version of one that is there.

use std::collections::BTreeSet;

use crowdseg_core::collection::Receipt;
use crowdseg_core::{Annotation, Conversation, Corpus};
use crowdseg_formats::collect::task_id;
use crowdseg_formats::{Choices, FileChoices, FileReport, Import, Outcome, Source, read};
use serde::{Deserialize, Serialize};

/// A zip is opened again for each comparison with one of its members. People mend a few files, not hundreds.
const MOST_MEMBERS_COMPARED: usize = 50;

/// So many marks in the same places show one conversation under two names. Fewer may be chance.
const TELLING_MARKS: usize = 5;

/// The files that are there, and how they were read.
#[derive(Default, Serialize, Deserialize)]
pub struct Known {
    pub base: Corpus,
    pub choices: Choices,
    pub reports: Vec<FileReport>,
    /// How many of the sources these are. The newcomers follow them.
    pub files: usize,
    pub newcomers_are_systems: bool,
}

/// What a newcomer is to the files that are there.
pub enum Relation {
    /// None has its name.
    None,
    Identical,
    /// It takes the place of the source at this position.
    Succeeds(usize),
    SucceedsMember(Member),
    /// One has its very name, but other conversations or other people's marks.
    Stranger,
}

/// A file in a zip.
pub struct Member {
    zip: String,
    /// Such as `round.zip/call01.csv`.
    pub name: String,
}

impl Member {
    /// A name for its successor from which the same conversation and annotator follow.
    pub fn name_outside(&self) -> String {
        self.name.replace(".zip/", "/")
    }

    /// What was chosen for it, or for its zip.
    pub fn choices(&self, all: &Choices) -> FileChoices {
        let mut own = FileChoices::default();
        [&self.zip, &self.name].into_iter().filter_map(|name| all.files.get(name)).for_each(|it| own.overlay(it));
        own
    }
}

/// The reports on a file: its own, or those of its sheets or members.
fn reports_on<'a>(reports: &'a [FileReport], file: &str) -> impl Iterator<Item = &'a FileReport> {
    let is_of_it = move |rest: &str| rest.is_empty() || rest.starts_with('/');
    reports.iter().filter(move |report| report.name.strip_prefix(file).is_some_and(is_of_it))
}

pub struct Namesakes<'a> {
    known: &'a Known,
    members_compared: usize,
}

impl<'a> Namesakes<'a> {
    pub fn new(known: &'a Known) -> Self {
        Self { known, members_compared: 0 }
    }

    pub fn relation(&mut self, sources: &[Source], staying: &[usize], newcomer: usize) -> Relation {
        let new = &sources[newcomer];
        // A task with a corrected key replaces its earlier file, whatever a browser has called that.
        let same_task =
            task_id(new).and_then(|id| staying.iter().find(|&&at| task_id(&sources[at]).as_ref() == Some(&id)));
        if let Some(&at) = same_task.filter(|&&at| at < self.known.files && sources[at].bytes != new.bytes) {
            return Relation::Succeeds(at);
        }
        if let Some(at) = staying.iter().copied().find(|&at| sources[at].name == new.name) {
            return self.against_source(sources, at, new).unwrap_or(Relation::Stranger);
        }
        let Some((path, source)) = self.inner_namesake(&new.name) else { return Relation::None };
        let Some(at) = staying.iter().copied().find(|&at| sources[at].name == source) else { return Relation::None };
        let relation = if path == source {
            self.against_source(sources, at, new)
        } else {
            self.against_member(&sources[at], Member { zip: source.into(), name: path.into() }, new)
        };
        relation.unwrap_or(Relation::None)
    }

    fn was_read(&self, file: &str) -> bool {
        reports_on(&self.known.reports, file).any(|report| report.outcome == Outcome::Read)
    }

    /// The one file of this name in a folder or a zip, or the one refused file among several; with its source.
    fn inner_namesake(&self, name: &str) -> Option<(&'a str, &'a str)> {
        let ending = format!("/{name}");
        let mut found = BTreeSet::new();
        for report in self.known.reports.iter().filter(|it| matches!(it.outcome, Outcome::Read | Outcome::Refused)) {
            let Some(end) = report.name.rfind(&ending).map(|start| start + ending.len()) else { continue };
            let (path, rest) = report.name.split_at(end);
            if rest.is_empty() || rest.starts_with('/') {
                found.insert((path, report.source.as_str()));
            }
        }
        if found.len() > 1 {
            found.retain(|(path, _)| !self.was_read(path));
        }
        let (path, source) = found.pop_first().filter(|_| found.is_empty())?;
        // Where a folder said whose marks they are, or on what, a file from elsewhere may be somebody else's.
        let owes_names_to_folders = |report: &FileReport| {
            let guessed = [&report.resolved.annotator, &report.resolved.conversation];
            report.outcome == Outcome::Read && guessed.into_iter().flatten().any(|guess| !name.contains(guess.as_str()))
        };
        (!reports_on(&self.known.reports, path).any(owes_names_to_folders)).then_some((path, source))
    }

    fn against_source(&self, sources: &[Source], at: usize, new: &Source) -> Option<Relation> {
        let old = &sources[at];
        if old.bytes == new.bytes {
            return Some(Relation::Identical);
        } else if at >= self.known.files {
            return None;
        }
        let choices = &self.known.choices;
        let is_successor = !self.was_read(&old.name) || {
            let new = Source::new(old.name.clone(), new.bytes.clone());
            succeeds(&alone(&new, choices), &alone(old, choices), &self.known.reports)
        };
        is_successor.then_some(Relation::Succeeds(at))
    }

    fn against_member(&mut self, zip: &Source, member: Member, new: &Source) -> Option<Relation> {
        if member.name_outside() == member.name {
            return None;
        } else if !self.was_read(&member.name) {
            return Some(Relation::SucceedsMember(member));
        } else if self.members_compared == MOST_MEMBERS_COMPARED {
            return None;
        }
        self.members_compared += 1;
        let reports = &self.known.reports;
        let mut choices = self.known.choices.clone();
        choices.files.insert(member.name_outside(), member.choices(&self.known.choices));
        choices.left_out.extend(reports_on(reports, &zip.name).map(|report| report.name.clone()));
        reports_on(reports, &member.name).for_each(|report| _ = choices.left_out.remove(&report.name));
        let old = alone(zip, &choices);
        let new = alone(&Source::new(member.name_outside(), new.bytes.clone()), &choices);
        if new.corpus.conversations.is_empty() {
            // What was read stays, and the newcomer is refused under its own name.
            None
        } else if new.corpus == old.corpus {
            Some(Relation::Identical)
        } else {
            succeeds(&new, &old, reports).then_some(Relation::SucceedsMember(member))
        }
    }
}

fn alone(source: &Source, choices: &Choices) -> Import {
    let mut choices = choices.clone();
    choices.is_piece_of_study = true;
    read(std::slice::from_ref(source), &Corpus::default(), &choices, &mut |_| ())
}

/// Whether the new file has one of the old one's people, and all of its conversations under their names or mended ones.
fn succeeds(new: &Import, old: &Import, reports: &[FileReport]) -> bool {
    if let [earlier] = &old.corpus.collection.receipts[..] {
        // An older answer, or somebody else's, must not take this one's place.
        let signed = |it: &Receipt| (it.person.clone(), it.annotator.clone(), it.task_id.clone());
        return new
            .corpus
            .collection
            .receipts
            .iter()
            .any(|it| signed(it) == signed(earlier) && it.saved > earlier.saved);
    }
    let [old_people, new_people] = [old, new].map(|import| BTreeSet::from_iter(import.corpus.names()));
    let has_same_people = old_people.is_empty() || new_people.is_empty() || !old_people.is_disjoint(&new_people);
    let [old_names, new_names] =
        [old, new].map(|import| BTreeSet::from_iter(import.files.iter().flat_map(|file| &file.conversations)));
    let is_renamed = |name: &&String| {
        let Some(misnamed) = old.corpus.position(name).map(|at| &old.corpus.conversations[at]) else { return false };
        let marks: usize = misnamed.everyone().map(|annotation| annotation.marks.len()).sum();
        let is_telling = marks >= TELLING_MARKS || misnamed.transcript.iter().any(|line| !line.text.is_empty());
        // Less is enough where the mended name is one that the old file, or another, had already.
        let is_likely = |mended: &String| {
            old_names.contains(mended) || marks > 0 && reports.iter().any(|file| file.conversations.contains(mended))
        };
        new.corpus.conversations.iter().any(|other| holds(other, misnamed) && (is_telling || is_likely(&other.name)))
    };
    has_same_people && (new_names.is_empty() || old_names.difference(&new_names).all(is_renamed))
}

/// Whether a conversation has all that another says, whatever the two are called.
fn holds(whole: &Conversation, part: &Conversation) -> bool {
    let has_labels = |own: &Annotation| {
        let Some(other) = whole.everyone().find(|other| other.annotator == own.annotator) else { return false };
        match own.times.is_empty() {
            true => own.labels().all(|(site, label)| other.label(site) == Some(label)),
            false => own.times.iter().all(|mark| other.times.iter().any(|it| it.seconds == mark.seconds)),
        }
    };
    let mut texts = part.transcript.iter().zip(&whole.transcript);
    part.utterances <= whole.utterances
        && part.transcript.len() <= whole.transcript.len()
        && texts.all(|(own, other)| own.text.is_empty() || own.text == other.text)
        && part.everyone().all(has_labels)
}
