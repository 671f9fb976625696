//! Spans over characters, paragraphs or time, as Label Studio, doccano and Mechanical Turk write them.

use crowdseg_core::Utterance;

use super::tree::{self, Json};
use crate::read::parse::units::{self, Units};
use crate::read::parsed::ParsedFile;
use crate::read::part::{Labels, Length, Part, Region, Span, Standing, Timing, Track, utterance};
use crate::read::{value, words};
use crate::report::quoted;
use crate::{Choice, Refusal, Role};

/// What a span's edges count.
#[derive(Clone, Copy, PartialEq)]
enum Scale {
    Characters,
    /// With whether the span stops at the very start of its last one.
    Paragraphs(bool),
    Seconds,
    /// Whatever a time series' own axis counts.
    Series,
}

pub(crate) struct Selection {
    start: f64,
    end: f64,
    scale: Scale,
    /// Its labels, which may say that it marks a start or an end.
    label: String,
    /// What was typed for it, else its labels where those tell something.
    description: String,
    is_typed: bool,
    /// The length of the recording, where it is noted.
    duration: Option<f64>,
}

/// One annotator's spans on one task.
pub(crate) struct Work {
    pub annotator: String,
    pub is_reference: bool,
    pub selections: Vec<Selection>,
}

/// What the spans lie over.
pub(crate) enum Material {
    Text(String),
    Paragraphs(Vec<Utterance>),
    /// A recording, or a text that is in another file.
    Elsewhere,
}

const EDGES: [(&str, &str); 3] = [("start", "end"), ("start_offset", "end_offset"), ("startOffset", "endOffset")];

/// A span's start and end as they are written, if it is one.
fn edges(json: &Json) -> Option<(&str, &str)> {
    match json.items() {
        [start, end, Json::Scalar(label)] if value::number(label).is_none() => start.text().zip(end.text()),
        _ => EDGES.iter().find_map(|(start, end)| json.get(start).text().zip(json.get(end).text())),
    }
}

/// Whether a value is a list of spans with labels. Utterances with times have none.
pub(crate) fn is_list(json: &Json) -> bool {
    let has_label = |span: &Json| {
        span.items().len() == 3
            || span.entries().iter().any(|(key, _)| key.ends_with("label") || key.ends_with("labels"))
    };
    json.items().first().is_some_and(|first| edges(first).is_some() && has_label(first))
}

impl Selection {
    /// `result` is what Label Studio's full export wraps a span in, or else the span itself.
    pub(crate) fn of(span: &Json, result: &Json) -> Option<Result<Self, Refusal>> {
        let (start, end) = edges(span)?;
        let edge = |text: &str| {
            let odd = || {
                Refusal::new(
                    format!("a span starts or ends at {}, which crowdseg cannot place", quoted(text)),
                    "Use spans over paragraphs, plain text or audio.",
                )
            };
            value::number(text.trim()).filter(|number| (0.0..1e15).contains(number)).ok_or_else(odd)
        };
        let has = |key: &str| !span.get(key).is_null();
        let duration = result.get("original_length").text().and_then(value::number);
        let scale = match () {
            _ if has("instant") || has("timeserieslabels") => Scale::Series,
            _ if duration.is_some() || has("channel") || start.contains('.') || end.contains('.') => Scale::Seconds,
            _ if has("start") && (has("startOffset") || has("paragraphlabels")) => {
                Scale::Paragraphs(span.get("endOffset").text() == Some("0"))
            }
            _ => Scale::Characters,
        };
        let is_typed = result.get("type").text() == Some("textarea");
        let named = span
            .entries()
            .iter()
            .find(|(key, _)| if is_typed { key == "text" } else { key.ends_with("label") || key.ends_with("labels") });
        let labels = named.map(|(_, labels)| labels).or(span.items().get(2));
        let labels: Vec<&str> = labels
            .into_iter()
            .flat_map(|labels| labels.items().iter().chain([labels]))
            .filter_map(Json::text)
            .collect();
        let telling: Vec<&str> = labels.iter().copied().filter(|label| !words::is_generic(label)).collect();
        let label = if is_typed { String::new() } else { labels.join(", ") };
        let edges = edge(start).and_then(|start| Ok((start, edge(end)?)));
        Some(edges.map(|(start, end)| Self {
            start,
            end,
            scale,
            label,
            description: telling.join(", "),
            is_typed,
            duration,
        }))
    }

    pub(crate) fn is_of_characters(&self) -> bool {
        self.scale == Scale::Characters
    }

    fn region(&self) -> Region {
        Region {
            start: self.start as usize,
            end: self.end as usize,
            label: self.label.clone(),
            description: self.description.clone(),
        }
    }
}

/// The spans in a cell's JSON, however deep they lie.
pub(crate) fn in_cell(text: &str) -> Result<Vec<Selection>, Refusal> {
    fn gather(json: &Json, found: &mut Vec<Selection>) -> Result<(), Refusal> {
        if is_list(json) {
            return json
                .items()
                .iter()
                .filter_map(|span| Selection::of(span, span))
                .try_for_each(|span| span.map(|span| found.push(span)));
        }
        json.items()
            .iter()
            .chain(json.entries().iter().map(|(_, value)| value))
            .try_for_each(|inner| gather(inner, found))
    }
    let mut found = Vec::new();
    tree::each(text, &mut |json, _, is_item| match is_item {
        true => gather(&Json::List(vec![json]), &mut found),
        false => gather(&json, &mut found),
    })?;
    Ok(found)
}

/// The name of the file at an address, without its extension and the eight digits that Label Studio puts before an upload.
pub(crate) fn address(text: &str) -> Option<String> {
    let is_address = (text.starts_with('/') || text.contains("://")) && !text.contains([' ', '\n']);
    let file = text.split('?').next_back()?.rsplit('/').next().filter(|_| is_address)?;
    let file = if text.contains("://") { text.split('?').next()?.rsplit('/').next()? } else { file };
    let is_prefix = |prefix: &str| prefix.len() == 8 && prefix.bytes().all(|byte| byte.is_ascii_hexdigit());
    let file = file.split_once('-').filter(|(prefix, _)| is_prefix(prefix)).map_or(file, |(_, rest)| rest);
    Some(crate::read::paths::path_of(file)).filter(|name| !name.is_empty())
}

impl Material {
    pub(crate) fn of(json: &Json) -> Self {
        match json {
            Json::Scalar(text) if !text.trim().is_empty() && address(text).is_none() => Self::Text(text.clone()),
            Json::List(items) if items.first().is_some_and(|first| !first.entries().is_empty()) => {
                Self::Paragraphs(items.iter().map(paragraph).collect())
            }
            _ => Self::Elsewhere,
        }
    }

    pub(crate) fn of_cell(text: &str) -> Self {
        let mut items = Vec::new();
        let collect = &mut |item, _, _| {
            items.push(item);
            Ok(())
        };
        let is_json = text.starts_with("[{") && tree::each(text, collect).is_ok();
        Self::of(&if is_json { Json::List(items) } else { Json::Scalar(text.into()) })
    }
}

fn paragraph(json: &Json) -> Utterance {
    let field = |role: Role| {
        let named = json.entries().iter().find(|(key, _)| words::hint(key).is_some_and(|hint| hint.role == role));
        named.and_then(|(_, value)| value.text())
    };
    let text = field(Role::Text).or(field(Role::Utterance)).unwrap_or_default();
    let mut spoken = utterance(field(Role::Speaker).or(field(Role::Annotator)).unwrap_or_default().trim(), text.trim());
    spoken.start = field(Role::Start).and_then(value::seconds);
    let after_duration = || Some(spoken.start? + value::seconds(json.get("duration").text()?)?);
    spoken.end = field(Role::End).and_then(value::seconds).or_else(after_duration);
    spoken
}

/// Adds a task to a file. `part` knows which conversation it is.
pub(crate) fn add(
    mut part: Part,
    material: Material,
    works: Vec<Work>,
    parsed: &mut ParsedFile,
) -> Result<(), Refusal> {
    let selections = || works.iter().flat_map(|work| &work.selections);
    let scale = selections().next().map(|selection| selection.scale);
    if scale == Some(Scale::Series) && parsed.choices.bin_seconds.is_none() {
        let found = "the spans lie over a time series, and the export does not say what its axis counts";
        let remedy = "Choose a width for time bins: 1 if the axis counts the rows of the series.";
        return Err(Refusal::new(found, remedy).settled_by(Choice::BinSeconds));
    }
    let is_timed = matches!(scale, Some(Scale::Seconds | Scale::Series));
    let units = match material {
        Material::Paragraphs(paragraphs) if scale != Some(Scale::Characters) => {
            parsed.tally.add_entries(paragraphs.len())?;
            part.transcript = paragraphs;
            None
        }
        Material::Text(text) if !is_timed => {
            let edges: Vec<usize> = selections().flat_map(|span| [span.start as usize, span.end as usize]).collect();
            let Units { transcript, offsets } = Units::of(&text, &edges, parsed)?;
            part.transcript = transcript;
            Some(offsets)
        }
        _ => None,
    };
    if is_timed && part.transcript.iter().all(|said| said.start.is_none()) {
        part.transcript.clear();
    }
    part.duration = selections().find_map(|selection| selection.duration);
    let length = part.transcript.len();
    part.length = if length > 0 { Length::Exactly(length as u32) } else { Length::Unknown };
    for mut work in works {
        parsed.tally.add_labels(length)?;
        // What was typed for a span comes last, and so is its description.
        work.selections.sort_by_key(|selection| selection.is_typed);
        let regions = || work.selections.iter().map(Selection::region).collect::<Vec<_>>();
        let labels = match &units {
            _ if is_timed => times(&work.selections),
            Some(offsets) => Labels::Judged(units::annotation(&regions(), offsets)?),
            None if length > 0 => {
                Labels::Judged(units::over_units(&by_paragraph(&work.selections, &part.transcript)?, length))
            }
            None if scale.is_none() => times(&[]),
            None => Labels::Regions(regions()),
        };
        let standing = work.is_reference.then_some(Standing::Reference);
        part.tracks.push(Track { standing, ..Track::new(work.annotator, labels) });
    }
    parsed.add(part)
}

fn times(selections: &[Selection]) -> Labels {
    let span = |one: &Selection| Span::new(one.start, one.end.max(one.start), &one.description);
    let mut spans: Vec<Span> = selections.iter().map(span).collect();
    spans.sort_by(|left, right| left.start.total_cmp(&right.start));
    Labels::Times(spans, Timing::Tier)
}

/// Each span from its first paragraph to its last.
fn by_paragraph(selections: &[Selection], paragraphs: &[Utterance]) -> Result<Vec<Region>, Refusal> {
    let placed = |selection: &Selection| {
        let mut region = selection.region();
        if region.start > region.end || region.end >= paragraphs.len() {
            return Err(units::misfit(&region, paragraphs.len() - 1));
        }
        // A selection dragged to the very start of the next paragraph does not include it.
        let stops_before = selection.scale == Scale::Paragraphs(true) && !paragraphs[region.end].text.is_empty();
        region.end -= usize::from(stops_before && region.end > region.start);
        Ok(region)
    };
    selections.iter().map(placed).collect()
}
