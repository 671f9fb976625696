//! Holds each answer against its task, and against the texts and recordings that are here.

use std::collections::{BTreeMap, BTreeSet};

use crowdseg_core::collection::{Collection, Issued, Item, Marking, Task};
use crowdseg_core::{Corpus, Utterance};

use crate::collect::Answer;
use crate::read::join::recordings::recordings_of;
use crate::read::parse::answers::transcribed;
use crate::read::parsed::ParsedFile;
use crate::report::quoted;
use crate::wording::{has_same_words, is_same_or_corrected};
use crate::{Choices, Refusal};

/// The base's tasks and the files'. A file takes the place of the base's copy, so that a key can be corrected.
pub(crate) fn tasks(parsed_files: &mut [ParsedFile], base: &Corpus) -> Vec<Issued> {
    let mut tasks = Vec::<Issued>::new();
    for parsed in parsed_files.iter_mut().filter(|parsed| parsed.is_read()) {
        let Some(issued) = &parsed.task else { continue };
        match tasks.iter().find(|known| known.task.id == issued.task.id) {
            None => tasks.push(issued.clone()),
            Some(known) if known == issued => parsed.skip("second copy of a task"),
            Some(_) => parsed.refuse(Refusal::new(
                "another file has this task with another key, pass mark or text",
                "Remove the one that is out of date.",
            )),
        }
    }
    let is_replaced = |old: &&Issued| tasks.iter().any(|new| new.task.id == old.task.id);
    let saved = Vec::from_iter(base.collection.tasks.iter().filter(|old| !is_replaced(old)).cloned());
    [saved, tasks].concat()
}

/// A conversation's words or its recording's length, and what says so.
#[derive(Default)]
struct Known {
    lines: BTreeMap<String, (Vec<String>, String)>,
    seconds: BTreeMap<String, (f64, String)>,
}

impl Known {
    fn add_transcript(&mut self, name: &str, transcript: &[Utterance], source: &str) {
        let words = || (transcript.iter().map(|said| said.text.clone()).collect(), source.into());
        if transcript.iter().any(|said| !said.text.is_empty()) {
            self.lines.entry(name.into()).or_insert_with(words);
        }
    }

    fn add_item(&mut self, item: &Item, source: &str) {
        let words = || (item.utterances.iter().map(|line| line.text.clone()).collect(), source.into());
        if !item.utterances.is_empty() {
            self.lines.entry(item.name.clone()).or_insert_with(words);
        } else if let Some(recording) = &item.recording {
            self.seconds.entry(item.name.clone()).or_insert((recording.seconds, source.into()));
        }
    }

    fn has(&self, item: &Item) -> bool {
        self.lines.contains_key(&item.name) || self.seconds.contains_key(&item.name)
    }

    /// How an item differs from what is known of its conversation, if it does.
    fn difference(&self, item: &Item, marking: Marking) -> Option<String> {
        if marking == Marking::Presses {
            let (seconds, source) = self.seconds.get(&item.name)?;
            let own = item.recording.as_ref()?.seconds;
            // Programs differ a little on the length of a compressed recording.
            let is_other = (own - seconds).abs() > (0.02 * seconds).max(1.0);
            return is_other.then(|| format!("the recording lasts {own:.1} s here, but {seconds:.1} s in {source}"));
        }
        let (lines, source) = self.lines.get(&item.name)?;
        if lines.len() != item.utterances.len() {
            return Some(format!("it has {} lines here, but {} in {source}", item.utterances.len(), lines.len()));
        }
        let is_other = |&at: &usize| !lines[at].is_empty() && !has_same_words(&lines[at], &item.utterances[at].text);
        let at = (0..lines.len()).find(is_other)?;
        let own = quoted(&item.utterances[at].text);
        Some(format!("line {} is {own} here, but {} in {source}", at + 1, quoted(&lines[at])))
    }

    /// Returns whether the answer's text has corrections, if those are allowed.
    fn check(&self, answer: &Answer, allows_corrections: bool) -> Result<bool, Refusal> {
        let mut is_corrected = false;
        for item in answer.work.iter().map(|work| &work.item) {
            let Some(difference) = self.difference(item, answer.task.marking) else { continue };
            let lines =
                self.lines.get(&item.name).filter(|_| allows_corrections && answer.task.marking == Marking::Ticks);
            if !lines.is_some_and(|(lines, _)| is_same_or_corrected(lines, item.utterances.iter().map(|it| &it.text))) {
                let remedy = "Leave it out, or add it together with only the version that the annotator was given.";
                let refusal =
                    Refusal::new(format!("this answer was made on another text or recording: {difference}"), remedy);
                return Err(refusal.at(format!("item {}", quoted(&item.name))));
            }
            is_corrected = true;
        }
        Ok(is_corrected)
    }
}

fn check_against_task(answer: &Answer, task: &Task) -> Result<(), Refusal> {
    let is_in_task =
        |item: &Item| task.items.iter().any(|own| own.name == item.name && own.qualifying == item.qualifying);
    if answer.task.marking != task.marking || !answer.work.iter().all(|work| is_in_task(&work.item)) {
        let found = format!("its items, or the way of marking them, are not those of {}", quoted(&task.title));
        return Err(Refusal::new(found, "Ask the annotator to save their answers again."));
    }
    let mut issued = Known::default();
    task.items.iter().for_each(|item| issued.add_item(item, "its task"));
    issued.check(answer, false).map(drop)
}

/// Refuses the answers that do not fit. The owner's own files are believed first, then answers to the tasks that are
/// here, then those tasks, and then whichever answer comes first.
pub(crate) fn compare(parsed_files: &mut [ParsedFile], base: &Corpus, collection: &Collection, choices: &Choices) {
    let (tasked, stray): (Vec<usize>, Vec<usize>) = (0..parsed_files.len())
        .filter(|&at| parsed_files[at].is_read() && parsed_files[at].answer.is_some())
        .partition(|&at| parsed_files[at].answer.as_ref().is_some_and(|it| collection.task(&it.task.id).is_some()));
    if tasked.is_empty() && stray.is_empty() {
        return;
    }
    let mut known = of_owner(parsed_files, base, choices);
    for at in tasked {
        admit(&mut parsed_files[at], &mut known, |answer, _| {
            collection.task(&answer.task.id).map_or(Ok(()), |issued| check_against_task(answer, &issued.task))
        });
    }
    for task in collection.tasks.iter().map(|issued| &issued.task) {
        task.items.iter().for_each(|item| known.add_item(item, &format!("the task {}", quoted(&task.title))));
    }
    // A task that came after some answers is no reason to refuse them.
    let sets_the_scope =
        |parsed: &ParsedFile| parsed.task.is_some() && !choices.giving_way.contains(&parsed.report.source);
    let has_scope = !base.collection.tasks.is_empty() || parsed_files.iter().any(sets_the_scope);
    for at in stray {
        admit(&mut parsed_files[at], &mut known, |answer, known| {
            if !has_scope || answer.work.iter().any(|work| known.has(&work.item)) {
                return Ok(());
            }
            let found =
                format!("this answer belongs to another task, {}, which has other items", quoted(&answer.task.title));
            Err(Refusal::new(found, "Leave it out. If it does belong here, add that task's file or transcripts."))
        });
    }
}

/// Refuses an answer that fails `check` or differs from what is known; else its texts become known.
fn admit(parsed: &mut ParsedFile, known: &mut Known, check: impl Fn(&Answer, &Known) -> Result<(), Refusal>) {
    let Some(answer) = &parsed.answer else { return };
    match check(answer, known).and_then(|()| known.check(answer, true)) {
        Ok(is_corrected) => {
            answer.work.iter().for_each(|work| known.add_item(&work.item, &parsed.report.name));
            parsed.count(is_corrected.into(), "answer", "was used, though a few words of the text were different");
        }
        Err(refusal) => parsed.refuse(refusal),
    }
}

/// What the project, the recordings and the files that are neither tasks nor answers say.
fn of_owner(parsed_files: &[ParsedFile], base: &Corpus, choices: &Choices) -> Known {
    let mut known = Known::default();
    for conversation in &base.conversations {
        known.add_transcript(&conversation.name, &conversation.transcript, "the saved project");
        let timeline = conversation.timeline.map(|timeline| (timeline.duration, "the saved project".into()));
        known.seconds.extend(timeline.map(|timeline| (conversation.name.clone(), timeline)));
    }
    let names = parsed_files.iter().flat_map(|parsed| &parsed.parts).map(|part| part.conversation.as_str());
    let recordings = recordings_of(names, choices.recordings.iter().map(|(file, &seconds)| (file, (seconds, file))));
    for parsed in parsed_files.iter().filter(|parsed| parsed.is_read() && parsed.task.is_none()) {
        for part in &parsed.parts {
            if parsed.answer.is_none() {
                known.add_transcript(&part.conversation, &part.transcript, &parsed.report.name);
            } else if let Some(&(seconds, file)) = recordings.get(&part.conversation) {
                known.seconds.insert(part.conversation.clone(), (seconds, file.clone()));
            }
        }
    }
    known
}

/// The latest answer that counts on a conversation gives its words, as the likeliest to have them corrected.
pub(crate) fn give_transcripts(parsed_files: &mut [ParsedFile]) {
    let mut given = BTreeSet::new();
    let mut read = Vec::from_iter(parsed_files.iter_mut().filter(|parsed| parsed.is_read()));
    read.sort_by_cached_key(|parsed| std::cmp::Reverse(parsed.answer.as_ref().map(|answer| answer.saved.clone())));
    for parsed in read {
        let items =
            BTreeMap::from_iter(parsed.answer.iter().flat_map(|it| &it.work).map(|work| (&work.item.name, &work.item)));
        for part in &mut parsed.parts {
            if let Some(item) = items.get(&part.conversation).filter(|item| given.insert(item.name.clone())) {
                part.transcript = transcribed(item).transcript;
            }
        }
    }
}

/// A task's transcript only stands in until something else gives the conversation, perhaps in a corrected text.
pub(crate) fn drop_spare_transcripts(parsed_files: &mut [ParsedFile], base: &Corpus) {
    let (tasks, others): (Vec<_>, Vec<_>) =
        parsed_files.iter_mut().filter(|parsed| parsed.is_read()).partition(|parsed| parsed.task.is_some());
    if tasks.is_empty() {
        return;
    }
    let parts = others.iter().flat_map(|parsed| &parsed.parts);
    let mut given = BTreeSet::from_iter(parts.map(|part| part.conversation.clone()));
    given.extend(base.conversations.iter().map(|conversation| conversation.name.clone()));
    for parsed in tasks {
        parsed.parts.retain(|part| given.insert(part.conversation.clone()));
    }
}
