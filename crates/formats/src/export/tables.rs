//! Labels as CSV.

use std::collections::{BTreeMap, BTreeSet};

use crowdseg_core::names::natural_order;
use crowdseg_core::{Annotation, Conversation, Utterance};

use super::{type_of, unusual_standings};
use crate::read::facts::{self, Facts};
use crate::read::words;
use crate::write::guarded;

struct Csv(csv::Writer<Vec<u8>>);

impl Csv {
    fn new() -> Self {
        Self(csv::Writer::from_writer(Vec::new()))
    }

    fn row<'a>(&mut self, cells: impl IntoIterator<Item = &'a str>) {
        for cell in cells {
            self.0.write_field(guarded(cell).as_bytes()).expect("writing to memory cannot fail");
        }
        self.0.write_record(None::<&[u8]>).expect("rows have equal lengths");
    }

    fn finish(self) -> Vec<u8> {
        self.0.into_inner().expect("writing to memory cannot fail")
    }
}

fn digit(label: bool) -> &'static str {
    if label { "1" } else { "0" }
}

/// By annotator, and then by attribute.
type Attributes = BTreeMap<String, BTreeMap<String, String>>;

/// The last columns, which a table needs to read back to the same results.
struct FactColumns<'a> {
    names: BTreeSet<String>,
    attributes: &'a Attributes,
}

impl<'a> FactColumns<'a> {
    fn of(conversations: &[&Conversation], attributes: &'a Attributes) -> Self {
        let mut columns = Self { names: BTreeSet::new(), attributes };
        for conversation in conversations {
            columns.names.extend(facts::of(conversation).into_keys());
            for annotation in conversation.everyone() {
                columns.names.extend(columns.groups(&annotation.annotator).into_keys());
            }
        }
        columns
    }

    fn groups(&self, annotator: &str) -> Facts {
        let own = self.attributes.get(annotator).into_iter().flatten();
        own.map(|(attribute, value)| (format!("{}{attribute}", facts::GROUP), value.clone())).collect()
    }

    fn headings(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    fn cells(&self, conversation: &Conversation, annotator: &str) -> Vec<String> {
        let mut own = facts::of(conversation);
        own.append(&mut self.groups(annotator));
        self.names.iter().map(|name| own.remove(name).unwrap_or_default()).collect()
    }
}

fn times_at(annotation: &Annotation, site: u32) -> String {
    let later = &annotation.times[annotation.times.partition_point(|mark| mark.site < site)..];
    Vec::from_iter(later.iter().take_while(|mark| mark.site == site).map(|mark| mark.seconds.to_string())).join(" ")
}

/// The columns that only some corpora need, which come after the others.
struct Extras<'a> {
    standings: BTreeMap<&'a str, &'static str>,
    has_time: bool,
}

impl<'a> Extras<'a> {
    fn of(conversations: &[&'a Conversation]) -> Self {
        Self {
            standings: unusual_standings(conversations),
            has_time: conversations.iter().any(|one| one.timeline.is_some()),
        }
    }

    fn headings(&self, times: &'static [&'static str]) -> impl Iterator<Item = &'static str> {
        times.iter().copied().filter(|_| self.has_time).chain((!self.standings.is_empty()).then_some("annotator_role"))
    }

    fn standing(&self, annotator: &str) -> Option<&str> {
        let usual = || if words::is_reference(annotator) { "reference" } else { "voter" };
        (!self.standings.is_empty()).then(|| self.standings.get(annotator).copied().unwrap_or_else(usual))
    }

    fn time(&self, seconds: impl FnOnce() -> Option<f64>) -> Option<String> {
        self.has_time.then(|| seconds().map_or(String::new(), |seconds| seconds.to_string()))
    }
}

/// Each judged site, and the last utterance as 1.
pub(crate) fn long(conversations: &[&Conversation], attributes: &Attributes) -> Vec<u8> {
    let is_described = conversations
        .iter()
        .copied()
        .flat_map(Conversation::everyone)
        .any(|annotation| !annotation.descriptions.is_empty());
    let is_typed = conversations.iter().flat_map(|one| one.everyone()).any(|annotation| !annotation.types.is_empty());
    let mut csv = Csv::new();
    let extras = Extras::of(conversations);
    let headings = ["conversation", "annotator", "utterance", "label"].into_iter();
    let headings = headings.chain(is_described.then_some("description")).chain(extras.headings(&["seconds"]));
    let timed = conversations.iter().filter(|one| one.timeline.is_some());
    let has_times = timed.flat_map(|one| one.everyone()).any(|annotation| !annotation.times.is_empty());
    let fact_columns = FactColumns::of(conversations, attributes);
    let mut headings = Vec::from_iter(headings.chain(has_times.then_some(facts::TIMES)));
    headings.extend(is_typed.then_some("segment_type"));
    headings.extend(fact_columns.headings());
    csv.row(headings);
    for conversation in conversations {
        for annotation in conversation.everyone() {
            let facts = fact_columns.cells(conversation, &annotation.annotator);
            for (site, label) in annotation.labels().chain([(conversation.sites(), true)]) {
                let description = is_described.then(|| annotation.descriptions.get(&site).map_or("", String::as_str));
                csv.row(
                    [conversation.name.as_str(), &annotation.annotator, &(site + 1).to_string(), digit(label)]
                        .into_iter()
                        .chain(description)
                        .chain(extras.time(|| conversation.seconds(site)).as_deref())
                        .chain(extras.standing(&annotation.annotator))
                        .chain(has_times.then(|| times_at(annotation, site)).as_deref())
                        .chain(is_typed.then(|| type_of(annotation, site)))
                        .chain(facts.iter().map(String::as_str)),
                );
            }
        }
    }
    csv.finish()
}

/// `NA` where a site is unjudged, and blank where the annotator skipped the conversation.
pub(crate) fn wide(conversations: &[&Conversation]) -> Vec<u8> {
    let mut names: Vec<&str> = conversations
        .iter()
        .copied()
        .flat_map(Conversation::everyone)
        .map(|annotation| annotation.annotator.as_str())
        .collect();
    names.sort_by(|left, right| natural_order(left, right));
    names.dedup();
    let extras = Extras::of(conversations);
    let heading = |name: &&str| match extras.standings.get(name) {
        Some(part) => format!("{part}:{name}"),
        // Beside others, it could be read back as made from their votes.
        None if names.len() > 1 && words::is_verdict(name) && !words::is_reference(name) => {
            format!("{}{name}", words::ANNOTATOR_PREFIX)
        }
        None => words::annotator_heading(name),
    };
    let headings: Vec<String> = names.iter().map(heading).chain(extras.has_time.then(|| "seconds".into())).collect();
    let has_text = conversations
        .iter()
        .flat_map(|conversation| &conversation.transcript)
        .any(|utterance| !utterance.text.is_empty());
    let mut csv = Csv::new();
    let leading = if has_text { 4 } else { 2 };
    let unknown = Utterance::default();
    // A row is nobody's, so it has no place for groups.
    let no_groups = Attributes::new();
    let fact_columns = FactColumns::of(conversations, &no_groups);
    csv.row(
        ["conversation", "utterance", "speaker", "text"]
            .into_iter()
            .take(leading)
            .chain(headings.iter().map(String::as_str))
            .chain(fact_columns.headings()),
    );
    for conversation in conversations {
        let by_name: BTreeMap<_, _> =
            conversation.everyone().map(|annotation| (annotation.annotator.as_str(), annotation)).collect();
        let columns: Vec<_> = names.iter().map(|name| by_name.get(name)).collect();
        let facts = fact_columns.cells(conversation, "");
        for site in 0..conversation.utterances {
            let spoken = conversation.transcript.get(site as usize).unwrap_or(&unknown);
            let number = (site + 1).to_string();
            let labels = columns.iter().map(|column| match column {
                None => "",
                Some(_) if site == conversation.sites() => "1",
                Some(annotation) => annotation.label(site).map_or("NA", digit),
            });
            csv.row(
                [conversation.name.as_str(), &number, &spoken.speaker, &spoken.text]
                    .into_iter()
                    .take(leading)
                    .chain(labels)
                    .chain(extras.time(|| conversation.seconds(site)).as_deref())
                    .chain(facts.iter().map(String::as_str)),
            );
        }
    }
    csv.finish()
}

/// A row per segment, with its words.
pub(crate) fn segments(conversations: &[&Conversation], attributes: &Attributes) -> Vec<u8> {
    let mut csv = Csv::new();
    let extras = Extras::of(conversations);
    let headings = ["conversation", "annotator", "first_utterance", "last_utterance", "description", "text"];
    let fact_columns = FactColumns::of(conversations, attributes);
    let mut headings = Vec::from_iter(headings.into_iter().chain(extras.headings(&["start_seconds", "end_seconds"])));
    headings.push("type");
    headings.extend(fact_columns.headings());
    csv.row(headings);
    for conversation in conversations {
        for annotation in conversation.everyone() {
            let facts = fact_columns.cells(conversation, &annotation.annotator);
            for (first, last) in super::segments(conversation, annotation) {
                let spoken = conversation.transcript.get(first as usize..=last as usize).unwrap_or_default();
                let turn = |said: &Utterance| {
                    if said.speaker.is_empty() { said.text.clone() } else { format!("{}: {}", said.speaker, said.text) }
                };
                let text = spoken.iter().filter(|said| !said.text.is_empty()).map(turn).collect::<Vec<_>>().join(" ");
                let times = [extras.time(|| conversation.start(first)), extras.time(|| conversation.seconds(last))];
                let description = annotation.descriptions.get(&last).map_or("", String::as_str);
                csv.row(
                    [
                        conversation.name.as_str(),
                        &annotation.annotator,
                        &(first + 1).to_string(),
                        &(last + 1).to_string(),
                        description,
                        &text,
                    ]
                    .into_iter()
                    .chain(times.iter().flatten().map(String::as_str))
                    .chain(extras.standing(&annotation.annotator))
                    .chain([type_of(annotation, last)])
                    .chain(facts.iter().map(String::as_str)),
                );
            }
        }
    }
    csv.finish()
}
