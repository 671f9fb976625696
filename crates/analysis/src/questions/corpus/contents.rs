//! What the files say: the corpus in figures, its labels and marks, its conditions and groups.

use crowdseg_core::{Annotation, Conversation};
use crowdseg_formats::{Cell, Kind, Table, row};

use crate::Analysis;
use crate::columns::{ANNOTATOR, CONVERSATION, MEAN_LENGTH, SECONDS, UTTERANCE, columns, in_groups, seconds};

/// Segment lengths are not pooled, so with several conditions they are left to `summary`.
pub fn figures(analysis: &Analysis) -> Table {
    let corpus = analysis.corpus();
    let lengths = analysis.only_condition().and_then(|condition| condition.intervals.summary());
    let columns = columns(&[
        ("conversations", "Conversations", Kind::Count),
        ("utterances", "Utterances", Kind::Count),
        ("annotators", "Annotators", Kind::Count),
        ("labels", "Labels", Kind::Count),
        ("marks", "Marks", Kind::Count),
        MEAN_LENGTH,
        ("length_sd", "Segment SD", Kind::MeanLength(seconds("seconds_sd", "Segment SD, s"))),
    ]);
    let row = row![
        corpus.conversations.len(),
        corpus.conversations.iter().map(|conversation| u64::from(conversation.utterances)).sum::<u64>(),
        corpus.annotators().len(),
        corpus.labels(),
        corpus.annotations().map(Annotation::marks_as_given).sum::<usize>(),
        lengths.map(|lengths| lengths.mean),
        lengths.and_then(|lengths| lengths.sd()),
    ];
    Table::new("corpus", columns, vec![row])
}

/// The labels as read: each judged site, and the last utterance as 1.
pub fn labels(analysis: &Analysis) -> Table {
    let mut runs = Vec::new();
    for (index, conversation) in analysis.conversations().iter().enumerate() {
        for (annotator, annotation) in conversation.annotations.iter().enumerate() {
            let last = conversation.sites()..conversation.utterances;
            runs.extend(annotation.judged.iter().chain([&last]).map(|range| (index, annotator, range.clone())));
        }
    }
    let sizes = Vec::from_iter(runs.iter().map(|run| run.2.len()));
    let corpus = analysis.corpus().clone();
    let columns = columns(&[CONVERSATION, ANNOTATOR, UTTERANCE, ("label", "Label", Kind::Count)]);
    in_groups("labels", columns, sizes, move |run, offset| {
        let conversation = &corpus.conversations[runs[run].0];
        let site = runs[run].2.start + offset as u32;
        let annotation = &conversation.annotations[runs[run].1];
        row![&*conversation.name, &*annotation.annotator, site + 1, annotation.label(site).unwrap_or(true)]
    })
}

/// Each voter's mark as read. Two presses in one bin are two rows.
pub fn marks(analysis: &Analysis) -> Table {
    let corpus = analysis.corpus().clone();
    let mut places = Vec::new();
    for (index, conversation) in corpus.conversations.iter().enumerate() {
        places.extend((0..conversation.annotations.len()).map(|annotator| (index, annotator)));
    }
    let sizes: Vec<usize> = corpus.annotations().map(Annotation::marks_as_given).collect();
    in_groups("marks", columns(&[CONVERSATION, ANNOTATOR, UTTERANCE, SECONDS]), sizes, move |group, position| {
        let (index, annotator) = places[group];
        let conversation = &corpus.conversations[index];
        let annotation = &conversation.annotations[annotator];
        let (site, seconds) = match annotation.times.get(position) {
            Some(mark) => (mark.site, Some(mark.seconds)),
            None => (annotation.marks[position], conversation.seconds(annotation.marks[position])),
        };
        row![&*conversation.name, &*annotation.annotator, site + 1, seconds]
    })
}

pub fn conditions(analysis: &Analysis) -> Table {
    fn rows_of(conversation: &Conversation) -> impl Iterator<Item = Vec<Cell>> {
        let conditions = conversation.conditions.iter();
        conditions.map(|(name, value)| row![&*conversation.name, &*conversation.stimulus, &**name, &**value])
    }
    let header = columns(&[
        CONVERSATION,
        ("stimulus", "Stimulus", Kind::Text),
        ("condition", "Condition", Kind::Text),
        ("value", "Value", Kind::Text),
    ]);
    Table::new("conditions", header, analysis.conversations().iter().flat_map(|one| rows_of(one)).collect())
}

pub fn groups(analysis: &Analysis) -> Table {
    let corpus = analysis.corpus();
    let mut rows = Vec::new();
    for annotator in corpus.annotators() {
        let attributes = corpus.attributes.get(annotator).into_iter().flatten();
        rows.extend(attributes.map(|(attribute, value)| row![annotator, &**attribute, &**value]));
    }
    let header = columns(&[ANNOTATOR, ("attribute", "Attribute", Kind::Text), ("value", "Group", Kind::Text)]);
    Table::new("groups", header, rows)
}
