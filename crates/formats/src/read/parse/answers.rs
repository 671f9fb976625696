//! What one task file or answer file says about each conversation.

use std::collections::BTreeMap;
use std::sync::Arc;

use crowdseg_core::collection::{Issued, Item, Line, Marking};
use crowdseg_core::{Annotation, Utterance};

use crate::collect::{self, Answer, Work};
use crate::read::parsed::ParsedFile;
use crate::read::part::{Labels, Part, Span, Timing, Track, utterance};
use crate::{Form, Refusal};

/// Reads a text if it is a task's or an answer's.
pub(crate) fn read(text: &str, parsed: &mut ParsedFile) -> Option<Result<(), Refusal>> {
    let form = if Answer::is_in(text) {
        Form::Answer
    } else if collect::is_task(text) {
        Form::Task
    } else if text.starts_with('<') && text.contains("<script id=\"crowdseg-task\"") {
        let remedy = "Ask the annotator to open it, press 'Save my answers', and send the file that this gives.";
        return Some(Err(Refusal::new("this is a task's page, which holds no answers", remedy)));
    } else {
        return None;
    };
    parsed.set_form(form);
    Some(match parsed.choices.form {
        Some(chosen) if chosen != form => Err(Refusal::not_of_form(chosen)),
        _ if form == Form::Answer => Answer::open(text).and_then(|answer| add_answer(answer, parsed)),
        _ => collect::open_task(text).and_then(|issued| add_task(issued, parsed)),
    })
}

/// A task gives the transcripts of its conversations, so that they are there before any answer is.
fn add_task(issued: Issued, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    for item in issued.task.items.iter().filter(|item| !item.qualifying && issued.task.marking == Marking::Ticks) {
        parsed.tally.add_entries(item.utterances.len())?;
        parsed.add(transcribed(item))?;
    }
    parsed.task = Some(issued);
    Ok(())
}

fn add_answer(answer: Answer, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    for work in &answer.work {
        parsed.tally.add_entries(work.marks.len())?;
        let (part, labels) = match answer.task.marking {
            _ if work.item.qualifying => continue,
            // The words follow once it is known which answers count.
            Marking::Ticks => (Part { transcript: Vec::new(), ..transcribed(&work.item) }, ticks(work)),
            Marking::Presses => (recorded(&work.item), presses(work)),
        };
        let Some(labels) = labels else { continue };
        parsed.add(Part { tracks: vec![Track::new(&answer.annotator.name, labels)], ..part })?;
    }
    parsed.answer = Some(answer);
    Ok(())
}

/// Makes an answer share the texts that are `known` from earlier ones, so that only a new text counts against the limit.
pub(crate) fn share_texts(parsed: &mut ParsedFile, known: &mut BTreeMap<String, Arc<[Line]>>) -> Result<(), Refusal> {
    for item in parsed.answer.iter_mut().flat_map(|answer| &mut answer.work).map(|work| &mut work.item) {
        match known.get(&item.name).filter(|lines| **lines == item.utterances) {
            Some(lines) => item.utterances = lines.clone(),
            None => {
                parsed.tally.add_entries(item.utterances.len())?;
                known.insert(item.name.clone(), item.utterances.clone());
            }
        }
    }
    Ok(())
}

pub(crate) fn transcribed(item: &Item) -> Part {
    let said = |line: &Line| -> Utterance {
        let mut said = utterance(&line.speaker, &line.text);
        said.start = line.start;
        said.end = line.end;
        said
    };
    Part { conversation: item.name.clone(), ..Part::transcribed(item.utterances.iter().map(said).collect()) }
}

fn recorded(item: &Item) -> Part {
    let duration = item.recording.as_ref().map(|recording| recording.seconds);
    Part { conversation: item.name.clone(), duration, ..Part::default() }
}

/// Unfinished work is judged as far as its last tick.
fn ticks(work: &Work) -> Option<Labels> {
    let length = work.item.utterances.len() as u32;
    let judged = if work.finished { length } else { work.marks.last()?.at as u32 };
    let positions = || work.marks.iter().map(|mark| mark.at as u32 - 1);
    let mut annotation = Annotation::complete("", judged, positions());
    annotation.descriptions.extend(positions().zip(work.marks.iter().map(|mark| mark.description.trim().into())));
    if work.finished {
        annotation.descriptions.insert(length - 1, work.last_description.trim().into());
    }
    Some(Labels::Judged(annotation))
}

/// An unfinished recording is unjudged throughout, as marks in time speak for the whole of it.
fn presses(work: &Work) -> Option<Labels> {
    let seconds = work.item.recording.as_ref().filter(|_| work.finished)?.seconds;
    let mut spans = Vec::from_iter(work.marks.iter().map(|mark| Span::point(mark.at, mark.description.trim())));
    if spans.iter().all(|span| span.text.is_empty()) && work.last_description.trim().is_empty() {
        return Some(Labels::Times(spans, Timing::Presses));
    }
    // Only segments, and not points, have room for the words on the last one.
    spans.push(Span::point(seconds, work.last_description.trim()));
    let starts = std::iter::once(0.0).chain(work.places());
    spans.iter_mut().zip(starts).for_each(|(span, start)| span.start = start);
    Some(Labels::Times(spans, Timing::LabelTrack))
}
