//! Labels as CSV.

use std::collections::BTreeMap;

use crowdseg_core::names::natural_order;
use crowdseg_core::{Conversation, Order, Utterance};

use super::everyone;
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

/// Each judged site, and the last utterance as 1.
pub fn long(conversations: &[&Conversation]) -> Vec<u8> {
    let is_described =
        conversations.iter().copied().flat_map(everyone).any(|annotation| !annotation.descriptions.is_empty());
    let mut csv = Csv::new();
    csv.row(
        ["conversation", "annotator", "utterance", "label"].into_iter().chain(is_described.then_some("description")),
    );
    for conversation in conversations {
        for annotation in everyone(conversation) {
            for (site, label) in annotation.labels().chain([(conversation.sites(), true)]) {
                let description = is_described.then(|| annotation.descriptions.get(&site).map_or("", String::as_str));
                csv.row(
                    [conversation.name.as_str(), &annotation.annotator, &(site + 1).to_string(), digit(label)]
                        .into_iter()
                        .chain(description),
                );
            }
        }
    }
    csv.finish()
}

/// `NA` where a site is unjudged, and blank where the annotator skipped the conversation.
pub fn wide(conversations: &[&Conversation]) -> Vec<u8> {
    let mut names: Vec<&str> =
        conversations.iter().copied().flat_map(everyone).map(|annotation| annotation.annotator.as_str()).collect();
    names.order_by(|left, right| natural_order(left, right));
    names.dedup();
    let headings: Vec<String> = names.iter().map(|name| words::annotator_heading(name)).collect();
    let has_text = conversations
        .iter()
        .flat_map(|conversation| &conversation.transcript)
        .any(|utterance| !utterance.text.is_empty());
    let (mut csv, leading, unknown) = (Csv::new(), if has_text { 4 } else { 2 }, Utterance::default());
    csv.row(
        ["conversation", "utterance", "speaker", "text"]
            .into_iter()
            .take(leading)
            .chain(headings.iter().map(String::as_str)),
    );
    for conversation in conversations {
        let by_name: BTreeMap<_, _> =
            everyone(conversation).map(|annotation| (annotation.annotator.as_str(), annotation)).collect();
        let columns: Vec<_> = names.iter().map(|name| by_name.get(name)).collect();
        for site in 0..conversation.utterances {
            let (spoken, number) =
                (conversation.transcript.get(site as usize).unwrap_or(&unknown), (site + 1).to_string());
            let labels = columns.iter().map(|column| match column {
                None => "",
                Some(_) if site == conversation.sites() => "1",
                Some(annotation) => annotation.label(site).map_or("NA", digit),
            });
            csv.row(
                [conversation.name.as_str(), &number, &spoken.speaker, &spoken.text]
                    .into_iter()
                    .take(leading)
                    .chain(labels),
            );
        }
    }
    csv.finish()
}

/// A row per segment, with its words.
pub fn segments(conversations: &[&Conversation]) -> Vec<u8> {
    let mut csv = Csv::new();
    csv.row(["conversation", "annotator", "first_utterance", "last_utterance", "description", "text"]);
    for conversation in conversations {
        for annotation in everyone(conversation) {
            for (first, last) in super::segments(conversation, annotation) {
                let spoken = conversation.transcript.get(first as usize..=last as usize).unwrap_or_default();
                let turn = |said: &Utterance| {
                    if said.speaker.is_empty() { said.text.clone() } else { format!("{}: {}", said.speaker, said.text) }
                };
                let text = spoken.iter().filter(|said| !said.text.is_empty()).map(turn).collect::<Vec<_>>().join(" ");
                let description = annotation.descriptions.get(&last).map_or("", String::as_str);
                csv.row([
                    conversation.name.as_str(),
                    &annotation.annotator,
                    &(first + 1).to_string(),
                    &(last + 1).to_string(),
                    description,
                    &text,
                ]);
            }
        }
    }
    csv.finish()
}
