//! Label Studio's JSON export: spans over paragraphs, characters or time.

use crowdseg_core::{Annotation, Order, Utterance};

use super::tree::Json;
use crate::read::document::{Document, Labels, Part, Span, Track, utterance};
use crate::read::value::{self, Value};
use crate::read::words;
use crate::report::quoted;
use crate::{Form, Note, Refusal, Role};

fn annotations(task: &Json) -> &Json {
    Some(task.get("annotations")).filter(|list| !list.is_null()).unwrap_or(task.get("completions"))
}

pub fn is_task(json: &Json) -> bool {
    matches!((json.get("data"), annotations(json)), (Json::Object(_), Json::List(_)))
}

/// What was left out of the tasks so far.
#[derive(Default)]
pub struct Tasks {
    cancelled: usize,
    predictions: usize,
    other_results: usize,
    superseded: usize,
}

/// The units of a task, and for running text the offset at which each starts, in UTF-16 units as the browser counts.
struct Content {
    transcript: Vec<Utterance>,
    offsets: Vec<usize>,
}

impl Tasks {
    pub fn add(&mut self, task: &Json, document: &mut Document) -> Result<(), Refusal> {
        document.set_form(Form::LabelStudio);
        let id = task.get("id").text().map_or_else(|| (document.parts.len() + 1).to_string(), String::from);
        self.read(task, &id, document).map_err(|refusal| refusal.at(format!("task {}", quoted(&id))))
    }

    fn read(&mut self, task: &Json, id: &str, document: &mut Document) -> Result<(), Refusal> {
        self.predictions += task.get("predictions").items().len();
        let is_cancelled = |annotation: &&Json| {
            ["was_cancelled", "skipped"]
                .iter()
                .any(|key| annotation.get(key).text().is_some_and(|text| Value::of(text).label() == Some(true)))
        };
        let mut kept: Vec<&Json> =
            annotations(task).items().iter().filter(|annotation| !is_cancelled(annotation)).collect();
        self.cancelled += annotations(task).items().len() - kept.len();
        let submitted = kept.len();
        kept.order_by_cached_key(|annotation| {
            (annotator(annotation), std::cmp::Reverse(annotation.get("updated_at").text()))
        });
        kept.dedup_by(|older, newer| {
            annotator(older) == annotator(newer) && older.get("updated_at").text() != newer.get("updated_at").text()
        });
        self.superseded += submitted - kept.len();
        let is_span =
            |result: &&Json| !result.get("value").get("start").is_null() && !result.get("value").get("end").is_null();
        let spans = || kept.iter().flat_map(|annotation| annotation.get("result").items()).filter(is_span);
        let is_timed = spans().any(|span| !span.get("original_length").is_null());
        let target = spans().find_map(|span| span.get("to_name").text()).unwrap_or_default();
        let content = if is_timed {
            Content { transcript: Vec::new(), offsets: Vec::new() }
        } else {
            content(task.get("data"), target, spans(), document)?
        };
        let mut tracks = Vec::new();
        for annotation in &kept {
            let (spans, others): (Vec<&Json>, Vec<&Json>) = annotation.get("result").items().iter().partition(is_span);
            self.other_results += others.len();
            if spans.is_empty() && !others.is_empty() {
                continue;
            }
            document.tally.add_labels(content.transcript.len())?;
            let labels = if is_timed { times(&spans)? } else { content.labels(&spans)? };
            tracks.push(Track::new(annotator(annotation), labels));
        }
        let part = if is_timed { Part::default() } else { Part::transcribed(content.transcript) };
        document.add(Part { conversation: conversation(task.get("data")).unwrap_or(id).into(), tracks, ..part })
    }

    pub fn finish(self, document: &mut Document) -> Result<(), Refusal> {
        if let Some(form) = document.choices.form.filter(|&form| form != Form::LabelStudio) {
            return Err(crate::read::not_of_form(form));
        } else if self.other_results > 0 && document.parts.iter().all(|part| part.tracks.is_empty()) {
            return Err(Refusal::new(
                "the annotations have no spans",
                "Mark segments as spans of paragraphs or text, or export choices as CSV.",
            ));
        }
        for (count, noun, text) in [
            (self.cancelled, "cancelled annotation", "left out"),
            (self.predictions, "prediction", "left out"),
            (self.superseded, "annotation", "left out for a later one by the same person"),
            (self.other_results, "result", "other than a span left out"),
        ] {
            if count > 0 {
                document.note(Note::counted(count, noun, text));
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

fn conversation(data: &Json) -> Option<&str> {
    let rank = |key: &str| match words::hint(key)? {
        hint if hint.role == Role::Conversation => Some(hint.rank),
        _ => words::among(&key.to_ascii_lowercase(), "name title id").then_some(1_000),
    };
    let is_name =
        |text: &&str| !text.is_empty() && text.len() <= 200 && !text.contains('\n') && text.split(' ').count() <= 8;
    let named = data.entries().iter().filter_map(|(key, value)| Some((rank(key)?, value.text().filter(is_name)?)));
    // An uploaded recording is named by its address.
    named.min().map(|(_, name)| {
        if name.starts_with('/') || name.contains("://") { name.rsplit('/').next().unwrap_or(name) } else { name }
            .trim()
    })
}

fn content<'a>(
    data: &Json,
    target: &str,
    mut spans: impl Iterator<Item = &'a Json>,
    document: &mut Document,
) -> Result<Content, Refusal> {
    let values = || std::iter::once(data.get(target)).chain(data.entries().iter().map(|(_, value)| value));
    let is_paragraphs = spans.next().is_none_or(|span| {
        !span.get("value").get("startOffset").is_null() || span.get("type").text() == Some("paragraphlabels")
    });
    let paragraphs =
        values().map(Json::items).find(|items| items.first().is_some_and(|first| !first.entries().is_empty()));
    if let Some(paragraphs) = paragraphs.filter(|_| is_paragraphs) {
        document.tally.add_entries(paragraphs.len())?;
        return Ok(Content { transcript: paragraphs.iter().map(paragraph).collect(), offsets: Vec::new() });
    }
    let longest = || values().filter_map(Json::text).max_by_key(|text| text.len());
    let text = data.get(target).text().or_else(longest).filter(|text| !text.trim().is_empty());
    let text = text.ok_or_else(|| {
        Refusal::new("the task has no text or paragraphs", "Export the project as JSON, with its data.")
    })?;
    let has_lines = text.trim().contains('\n');
    if !has_lines {
        document.note(Note::new("text with no line breaks cut into sentences"));
    }
    let (mut offsets, mut units, mut offset, mut previous) = (Vec::new(), Vec::new(), 0, ' ');
    let is_break = |character: char| {
        let ends_sentence = ".!?".contains(std::mem::replace(&mut previous, character)) && character == ' ';
        if has_lines { character == '\n' } else { ends_sentence }
    };
    for unit in text.split_inclusive(is_break) {
        if !unit.trim().is_empty() {
            crate::limits::check(units.len(), crate::limits::UTTERANCES as usize, "utterances in a conversation")?;
            offsets.push(offset);
            units.push(unit.trim());
        }
        offset += unit.encode_utf16().count();
    }
    offsets.push(offset);
    Ok(Content { transcript: crate::read::text::spoken(units.into_iter(), document)?, offsets })
}

fn paragraph(json: &Json) -> Utterance {
    let field = |role: Role| {
        json.entries()
            .iter()
            .find(|(key, _)| words::hint(key).is_some_and(|hint| hint.role == role))
            .and_then(|(_, value)| value.text())
    };
    let text = field(Role::Text).or(field(Role::Utterance)).unwrap_or_default();
    let mut spoken = utterance(field(Role::Speaker).or(field(Role::Annotator)).unwrap_or_default().trim(), text.trim());
    spoken.start = field(Role::Start).and_then(value::seconds);
    spoken.end = field(Role::End)
        .and_then(value::seconds)
        .or_else(|| Some(spoken.start? + value::seconds(json.get("duration").text()?)?));
    spoken
}

fn edge(span: &Json, key: &str) -> Result<f64, Refusal> {
    let text = span.get("value").get(key).text().unwrap_or_default();
    let odd = || {
        Refusal::new(format!("a span's {key} is {}", quoted(text)), "Use spans over paragraphs, plain text or audio.")
    };
    value::number(text.trim()).filter(|number| (0.0..1e12).contains(number)).ok_or_else(odd)
}

/// What was typed for a region, else the name of its label where that tells something.
fn description(span: &Json) -> String {
    let value = span.get("value");
    let texts = if span.get("type").text() == Some("textarea") {
        value.get("text")
    } else {
        value.get(span.get("type").text().unwrap_or_default())
    };
    texts.items().iter().filter_map(Json::text).filter(|text| !words::is_generic(text)).collect::<Vec<_>>().join(", ")
}

fn times(spans: &[&Json]) -> Result<Labels, Refusal> {
    let timed =
        |span: &&Json| Ok(Span { start: edge(span, "start")?, end: edge(span, "end")?, text: description(span) });
    let mut spans = spans.iter().map(timed).collect::<Result<Vec<_>, Refusal>>()?;
    spans.order_by(|left, right| left.start.total_cmp(&right.start));
    Ok(Labels::Times(spans))
}

impl Content {
    /// The first and last utterance of a span.
    fn extent(&self, span: &Json) -> Result<(usize, usize), Refusal> {
        let (start, end) = (edge(span, "start")? as usize, edge(span, "end")? as usize);
        let limit = self.offsets.last().copied().unwrap_or(self.transcript.len() - 1);
        if start > end || end > limit + self.offsets.len().min(1) * (limit / 50) {
            return Err(Refusal::new(
                format!("a span from {start} to {end} does not fit a text that ends at {limit}"),
                "Export the project again.",
            ));
        } else if self.offsets.is_empty() {
            // A selection dragged to the very start of the next paragraph does not include it.
            let is_before = end > start
                && span.get("value").get("endOffset").text() == Some("0")
                && !self.transcript[end].text.is_empty();
            return Ok((start, end - usize::from(is_before)));
        }
        let nearest = |offset: usize| {
            let after = self.offsets.partition_point(|&edge| edge <= offset).clamp(1, self.offsets.len() - 1);
            if offset.abs_diff(self.offsets[after - 1]) <= offset.abs_diff(self.offsets[after]) {
                after - 1
            } else {
                after
            }
        };
        let within =
            self.offsets.partition_point(|&edge| edge <= (start + end) / 2).clamp(1, self.transcript.len()) - 1;
        Ok(if nearest(start) < nearest(end) { (nearest(start), nearest(end) - 1) } else { (within, within) })
    }

    /// A span is a segment, unless its label says that it marks a boundary.
    fn labels(&self, spans: &[&Json]) -> Result<Labels, Refusal> {
        let (mut marks, mut described) = (Vec::new(), Vec::new());
        for span in spans {
            let (first, last) = self.extent(span)?;
            let label = span.get("value").get(span.get("type").text().unwrap_or_default()).cell().unwrap_or_default();
            let (is_start, is_end) =
                (words::mentions(&label, "start new begin"), words::mentions(&label, "boundary end break"));
            let is_marker = first == last && span.get("type").text() != Some("textarea");
            marks.extend((first as u32).checked_sub(1).filter(|_| !(is_marker && is_end && !is_start)));
            marks.extend(Some(last as u32).filter(|_| !(is_marker && is_start)));
            described.push((span.get("type").text() == Some("textarea"), last as u32, description(span)));
        }
        described.order();
        let mut annotation = Annotation::complete("", self.transcript.len() as u32, marks);
        annotation.descriptions =
            described.into_iter().filter(|(.., text)| !text.is_empty()).map(|(_, last, text)| (last, text)).collect();
        Ok(Labels::Judged(annotation))
    }
}
