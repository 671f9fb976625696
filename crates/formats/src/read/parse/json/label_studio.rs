//! Label Studio's full JSON export: tasks, each with its data and its annotations.

use super::spans::{self, Material, Selection, Work};
use super::tree::Json;
use crate::read::parsed::ParsedFile;
use crate::read::part::Part;
use crate::read::value::Value;
use crate::read::words;
use crate::report::quoted;
use crate::{Form, Note, Refusal, Role};

fn annotations(task: &Json) -> &Json {
    Some(task.get("annotations")).filter(|list| !list.is_null()).unwrap_or(task.get("completions"))
}

pub(crate) fn is_task(json: &Json) -> bool {
    matches!((json.get("data"), annotations(json)), (Json::Object(_), Json::List(_)))
}

fn is_true(annotation: &Json, key: &str) -> bool {
    annotation.get(key).text().is_some_and(|text| Value::of(text).label() == Some(true))
}

/// What was left out of the tasks so far.
#[derive(Default)]
pub(crate) struct Tasks {
    cancelled: usize,
    predictions: usize,
    other_results: usize,
    superseded: usize,
    truths: usize,
}

impl Tasks {
    pub(crate) fn add(&mut self, task: &Json, parsed: &mut ParsedFile) -> Result<(), Refusal> {
        parsed.set_form(Form::LabelStudio);
        let id = task.get("id").text().map_or_else(|| (parsed.parts.len() + 1).to_string(), String::from);
        self.read(task, &id, parsed).map_err(|refusal| refusal.at(format!("task {}", quoted(&id))))
    }

    fn read(&mut self, task: &Json, id: &str, parsed: &mut ParsedFile) -> Result<(), Refusal> {
        self.predictions += task.get("predictions").items().len();
        let mut works = Vec::new();
        let mut target = None;
        for annotation in self.latest(annotations(task).items()) {
            let results = annotation.get("result").items();
            let found = results.iter().filter_map(|result| Selection::of(result.get("value"), result));
            let selections = found.collect::<Result<Vec<_>, _>>()?;
            self.other_results += results.len() - selections.len();
            target = target.or(results.iter().find_map(|result| result.get("to_name").text()));
            let is_reference = is_true(annotation, "ground_truth");
            self.truths += usize::from(is_reference);
            if !selections.is_empty() || results.is_empty() {
                let annotator = if is_reference { "ground truth" } else { annotator(annotation) };
                works.push(Work { annotator: annotator.into(), is_reference, selections });
            }
        }
        let is_of_characters = works.iter().flat_map(|work| &work.selections).any(Selection::is_of_characters);
        let material = material(task.get("data"), target.unwrap_or_default(), is_of_characters);
        let conversation = conversation(task.get("data")).unwrap_or_else(|| id.into());
        spans::add(Part { conversation, ..Part::default() }, material, works, parsed)
    }

    /// Each person's latest annotation that is not cancelled.
    fn latest<'a>(&mut self, all: &'a [Json]) -> Vec<&'a Json> {
        let is_cancelled =
            |annotation: &Json| is_true(annotation, "was_cancelled") || is_true(annotation, "was skipped");
        let mut kept: Vec<&Json> = all.iter().filter(|annotation| !is_cancelled(annotation)).collect();
        self.cancelled += all.len() - kept.len();
        let submitted = kept.len();
        let author = |annotation: &'a Json| (annotator(annotation), is_true(annotation, "ground_truth"));
        let updated = |annotation: &'a Json| annotation.get("updated_at").text();
        kept.sort_by_cached_key(|annotation| (author(annotation), std::cmp::Reverse(updated(annotation))));
        kept.dedup_by(|older, newer| author(older) == author(newer) && updated(older) != updated(newer));
        self.superseded += submitted - kept.len();
        kept
    }

    pub(crate) fn finish(self, parsed: &mut ParsedFile) -> Result<(), Refusal> {
        if let Some(form) = parsed.choices.form.filter(|&form| form != Form::LabelStudio) {
            return Err(Refusal::not_of_form(form));
        } else if self.other_results > 0 && parsed.tracks().next().is_none() {
            return Err(Refusal::new(
                "the annotations have no spans",
                "Mark segments as spans of paragraphs or text, or export choices as CSV.",
            ));
        }
        for (count, noun, text) in [
            (self.cancelled, "cancelled annotation", "was left out"),
            (self.predictions, "prediction", "was left out"),
            (self.superseded, "annotation", "was left out, because the same person made a later one"),
            (self.other_results, "result", "other than a span was left out"),
            (self.truths, "annotation", "marked as ground truth was read as a reference"),
        ] {
            if count > 0 {
                parsed.note(Note::counted(count, noun, text));
            }
        }
        Ok(())
    }
}

fn annotator(annotation: &Json) -> &str {
    let by = annotation.get("completed_by");
    // This is like " ann@example.org, 3".
    let in_username = annotation
        .get("created_username")
        .text()
        .and_then(|name| name.split([' ', ',']).find(|word| word.contains('@')));
    let known =
        by.get("email").text().filter(|email| !email.is_empty()).or(in_username).or(by.get("id").text()).or(by.text());
    known.or(annotation.get("id").text()).unwrap_or_default().trim()
}

/// The field that is most like a conversation's name, else the name of the file that the task is about.
fn conversation(data: &Json) -> Option<String> {
    let rank = |key: &str, text: &str| match words::hint(key) {
        Some(hint) if hint.role == Role::Conversation => Some(hint.rank),
        _ if words::among(&key.to_ascii_lowercase(), "name title id") => Some(1_000),
        _ => spans::address(text).map(|_| 2_000),
    };
    let is_name =
        |text: &&str| !text.is_empty() && text.len() <= 200 && !text.contains('\n') && text.split(' ').count() <= 8;
    let texts = data.entries().iter().filter_map(|(key, value)| Some((key, value.text().filter(is_name)?)));
    let (_, name) = texts.filter_map(|(key, text)| Some((rank(key, text)?, text))).min()?;
    Some(spans::address(name).unwrap_or_else(|| name.trim().into()))
}

/// The field that the spans name, if it fits them; else the paragraphs, or the longest text.
fn material(data: &Json, target: &str, is_of_characters: bool) -> Material {
    let values = || std::iter::once(data.get(target)).chain(data.entries().iter().map(|(_, value)| value));
    let paragraphs = values().filter(|value| !value.items().is_empty()).map(Material::of);
    let paragraphs =
        paragraphs.filter(|_| !is_of_characters).find(|material| matches!(material, Material::Paragraphs(_)));
    let is_address = |value: &&Json| value.text().and_then(spans::address).is_some();
    let longest = || values().max_by_key(|value| value.text().map_or(0, str::len));
    let text = Some(data.get(target))
        .filter(|value| value.text().is_some())
        .or_else(|| values().find(is_address).filter(|_| !is_of_characters))
        .or_else(longest);
    paragraphs.or(text.map(Material::of)).unwrap_or(Material::Elsewhere)
}
